/* Nobody stands plumb. The weight is on one leg and the head tips against the shoulders, and every
 * few lines both go over to the other side. The rows are played square to the lens, where a tilt
 * shows; about the body's own axes it would be lost in a three-quarter view. */
#include "base/names.h"
#include "pose/puppet.h"
#include "timeline/keys.h"

static const float shift_sec = 0.6f, free_heel_deg = 8;
/* How many lines a side is kept for, and how many shifts may be under way at once. */
enum { fewest_lines = 2, most_lines = 4, recent_shifts = 3 };

/* Somebody whose stance is `none` stands square. */
static const SkitNamedClip *row_for(const SkitPuppet *puppet, const char *name)
{
    bool square = SKIT_FIND(puppet->state->character->stances, SKIT_WEAR_NONE);
    return square ? NULL : SKIT_FIND(puppet->poser->poises, name);
}

/* From 1, for the rows as they are written, to -1 for their mirror image. */
static float side_of(const SkitPuppet *puppet)
{
    const SkitTimedScene *scene = puppet->sample->scene;
    SkitRng rng = skit_puppet_rng(puppet, "poise");
    size_t period = fewest_lines + skit_rng_below(&rng, most_lines - fewest_lines + 1);
    size_t head_start = skit_rng_below(&rng, period);
    size_t shifts = (SKIT_BEGUN(scene->lines, puppet->sample->stepped_frame) + head_start) / period;
    /* Neighbours in the cast begin on opposite sides. */
    size_t place = (size_t)(puppet->state - puppet->sample->actors);
    size_t done = shifts > recent_shifts ? shifts - recent_shifts : 0;
    float side = (place + done) % 2 ? -1 : 1;
    for (size_t shift = done + 1; shift <= shifts; shift++) {
        const SkitLine *line = &scene->lines.items[shift * period - head_start - 1];
        float sec = skit_puppet_sec_since(puppet, line->start_frame);
        side = glm_lerp(side, (place + shift) % 2 ? -1 : 1,
                        skit_ease(SKIT_EASE_IN_OUT, sec / shift_sec));
    }
    return side;
}

static SkitPlay play_of(const SkitPuppet *puppet, float turn_deg, float weight)
{
    float side = side_of(puppet);
    SkitPlay play = skit_play(puppet->sample->shot_sec);
    play.mirrored = side < 0;
    play.weight = fabsf(side) * weight;
    play.axes = skit_turn_to(turn_deg, 0);
    return play;
}

void skit_pose_poise(SkitPuppet *puppet, SkitPosture posture, float weight)
{
    const SkitNamedClip *row = row_for(puppet, skit_posture_names[posture]);
    if (!row)
        return;
    SkitPlay play = play_of(puppet, skit_puppet_open_deg(puppet), weight);
    skit_clip_play(row->clip, &play, &puppet->pose);
}

void skit_pose_free_heel(SkitPuppet *puppet, float weight)
{
    if (!row_for(puppet, skit_posture_names[SKIT_STAND]))
        return;
    float side = side_of(puppet);
    SkitSide free = side > 0 ? SKIT_RIGHT : SKIT_LEFT;
    SkitFooting footing = skit_footing_of(&puppet->pose);
    footing.feet[free] = skit_foot_rolled(&puppet->pose.rig->parts[skit_sided(SKIT_FOOT_L, free)],
                                          footing.feet[free], free_heel_deg * fabsf(side) * weight);
    skit_footing_restore(&puppet->pose, &footing);
}

void skit_pose_head_tilt(SkitPuppet *puppet)
{
    const SkitNamedClip *row = row_for(puppet, "head");
    if (!row)
        return;
    /* A floater has a tilt already, and a head that is closing on another has no room for one. */
    float weight = (1 - puppet->state->float_weight) * (1 - puppet->pose.face.close_in) *
                   (1 - skit_puppet_in(puppet, SKIT_LIE)) * (1 - skit_puppet_slack(puppet));
    SkitPlay play = play_of(puppet, skit_puppet_lens_deg(puppet), weight);
    skit_clip_play(row->clip, &play, &puppet->pose);
}
