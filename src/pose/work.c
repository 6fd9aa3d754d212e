/* Hands that type or steer find what is in front of them: a part of the furniture, a prop that has
 * been put down, or a table top. With none of those, the work is held. */
#include "pose/puppet.h"
#include "show/workplace.h"
#include "timeline/keys.h"

/* Somebody who has moved or turned this far has taken their hands off it. */
static const float left_behind_m = 0.3f, turned_away_deg = 45;

static bool find_prop(const SkitSample *sample, const SkitClipRow *row, int32_t frame,
                      SkitVec3 from, float facing_deg, SkitWorkplace *found)
{
    for (size_t i = 0; i < sample->prop_count; i++) {
        const SkitPropKind *kind = sample->props[i].kind;
        const SkitPropKey *key = skit_prop_place_at(sample->props[i].track, frame);
        if (SKIT_FIND(row->works_at, kind->id) && !key->held_by &&
            skit_is_to_hand(key->position, from, facing_deg)) {
            *found = (SkitWorkplace){skit_along(key->position, skit_v3(0, 1, 0), kind->grip_m),
                                     skit_facing_toward(from, key->position), kind->size_m.x};
            return true;
        }
    }
    return false;
}

bool skit_puppet_work(const SkitPuppet *puppet, const SkitGestureSpan *span, SkitWork *work,
                      bool *own)
{
    const SkitClipRow *row = skit_poser_clip(puppet->poser, span->gesture)->row;
    if (!skit_works_at_something(row))
        return false;
    *work = skit_work_in_hand(&puppet->pose);

    /* It is looked for once, as the hands arrive, so that it cannot change under them. */
    const SkitSample *sample = puppet->sample;
    const SkitActorState *state = puppet->state;
    const SkitShow *library = &sample->timeline->library;
    int32_t frame = span->start_frame + row->fade * sample->timeline->fps / SKIT_CLIP_FPS;
    SkitVec3 from = skit_vec3_at(&state->track->position, frame);
    float facing_deg = skit_angle_at(&state->track->facing, frame);
    SkitWorkplace place = {.width_m = 2 * work->half_width_m};
    *own = !find_prop(sample, row, frame, from, facing_deg, &place) &&
           !skit_find_handhold(library, &sample->scene->set, row, from, facing_deg, &place);
    if (*own &&
        !(row->on_top && skit_find_worktop(library, &sample->scene->set, from, facing_deg, &place)))
        return true;

    float gone = fmaxf(skit_floor_distance(from, state->position) / left_behind_m,
                       fabsf(skit_wrap_deg(facing_deg - state->facing_deg)) / turned_away_deg);
    float there = 1 - skit_ease(SKIT_EASE_IN_OUT, fmaxf(gone, state->float_weight));
    work->place.position =
        glms_vec3_lerp(work->place.position, skit_puppet_from_set(puppet, place.point), there);
    work->place.axes = glms_quat_nlerp(
        work->place.axes, skit_turn_to(skit_wrap_deg(place.facing_deg - state->facing_deg), 0),
        there);
    work->half_width_m = glm_lerp(work->half_width_m, place.width_m / 2, there);
    return true;
}
