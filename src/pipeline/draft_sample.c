#include "pipeline/draft_sample.h"

#include <glib.h>

static const int32_t fewest_drawings_a_sec = 6;
static const float calm_mps = 0.2f; /* Faster than a floater bobs, and slower than any walk. */

static bool stays_near(SkitVec3 a, SkitVec3 b, float reach_m)
{
    return glms_vec3_distance(a, b) < reach_m;
}

static bool gestures(const SkitActorState *actor)
{
    for (size_t i = 0; i < actor->gesture_count; i++)
        if (!actor->gestures[i].span->held)
            return true;
    return false;
}

/* A death's clip is not among the gestures. */
static bool actor_is_calm(const SkitActorState *was, const SkitActorState *is, float reach_m)
{
    if (!was->visible || !is->visible)
        return was->visible == is->visible;
    return stays_near(was->position, is->position, reach_m) &&
           stays_near(was->lift_m, is->lift_m, reach_m) && was->facing_deg == is->facing_deg &&
           was->posture.weight == is->posture.weight && was->squash == is->squash &&
           was->hands[0].reach_weight == is->hands[0].reach_weight &&
           was->hands[1].reach_weight == is->hands[1].reach_weight && was->line == is->line &&
           !gestures(is) && !is->dead;
}

static bool prop_is_calm(const SkitPropSample *was, const SkitPropSample *is, float reach_m)
{
    return was->place.now == is->place.now && was->place.weight == is->place.weight &&
           was->state == is->state && was->burst == is->burst &&
           stays_near(was->lift_m, is->lift_m, reach_m);
}

static bool is_calm(const SkitSample *was, const SkitSample *is, float reach_m)
{
    bool calm = stays_near(was->camera.target, is->camera.target, FLT_MIN) &&
                was->camera.fov_deg == is->camera.fov_deg;
    for (size_t i = 0; i < is->actor_count; i++)
        calm &= actor_is_calm(&was->actors[i], &is->actors[i], reach_m);
    for (size_t i = 0; i < is->prop_count; i++)
        calm &= prop_is_calm(&was->props[i], &is->props[i], reach_m);
    for (size_t i = 0; i < is->door_count; i++)
        calm &= was->doors[i].open == is->doors[i].open;
    return calm;
}

void skit_sample_draft(const SkitTimeline *timeline, int32_t episode_frame, SkitSample *sample)
{
    skit_sample_frame(timeline, episode_frame, sample);
    int32_t step = timeline->style.character_step, cut_frame = sample->shot->start_frame;
    bool is_second = (sample->stepped_frame / step - cut_frame / step) % 2;
    if (!is_second || 2 * step * fewest_drawings_a_sec > timeline->fps)
        return;

    SkitSample before;
    skit_sample_scene(timeline, sample->scene, sample->stepped_frame - 1, &before);
    if (!is_calm(&before, sample, calm_mps * (float)step / (float)timeline->fps))
        return;
    for (size_t i = 0; i < sample->actor_count; i++) {
        before.actors[i].mouth = sample->actors[i].mouth;
        sample->actors[i] = before.actors[i];
    }
    memcpy(sample->props, before.props, sample->prop_count * sizeof *sample->props);
    sample->stepped_frame = before.stepped_frame;
    sample->shot_sec = before.shot_sec;
}
