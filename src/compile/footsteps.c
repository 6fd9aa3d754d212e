/* Footsteps are keyed once the bodies are final, by watching the posed feet through each walk. So
 * any gait, stock or a show's own, is heard on the drawing where it is seen to land. */
#include "compile/compiler.h"

/* A foot that has been this high lands when it is next this low. */
static const float lifted_m = 0.015f, landed_m = 0.006f;
/* A step is as hard as the walk is fast, so a sneak is soft and a run is loud. */
static const float ordinary_mps = 1.1f, softest_gain = 0.2f, hardest_gain = 1.6f;

typedef struct {
    SkitVec3 ankle;
    float toe_m;
} Foot;

typedef struct {
    Foot feet[2];
    bool afoot;
} Drawing;

static Drawing drawing_at(const SkitCompiler *c, const SkitActor *track, int32_t frame)
{
    SkitMoment moment;
    skit_moment_at(c, frame, &moment);
    const SkitPosedActor *actor = &moment.posed.actors[track - c->out->actors.items];
    const SkitVec3 *joints = actor->joints;
    return (Drawing){
        {{joints[SKIT_FOOT_L], joints[SKIT_TOE_L].y}, {joints[SKIT_FOOT_R], joints[SKIT_TOE_R].y}},
        actor->state->visible && !skit_float_at(&track->floats, frame),
    };
}

static void key_step(SkitCompiler *c, const SkitActor *track, int32_t frame, SkitVec3 foot,
                     float gain)
{
    const char *sound = skit_use_sound(c, c->set->sounds.footstep)->id;
    const char *id = skit_format(c->arena, "%s@%d", track->id, frame);
    SKIT_PUSH(c->arena, c->out->footsteps,
              (SkitSoundCue){frame, id, sound, skit_round(gain), skit_round_v3(skit_flat(foot))});
}

static float gain_of(const SkitCompiler *c, const SkitActor *track, const SkitWalkSpan *walk)
{
    float distance_m = 0;
    for (int32_t frame = walk->start_frame; frame < walk->end_frame; frame++)
        distance_m += skit_floor_distance(skit_vec3_at(&track->position, frame),
                                          skit_vec3_at(&track->position, frame + 1));
    float pace = distance_m / skit_seconds(c, walk->end_frame - walk->start_frame) / ordinary_mps;
    return glm_clamp(pace * sqrtf(pace), softest_gain, hardest_gain);
}

static void key_walk(SkitCompiler *c, const SkitActor *track, const SkitWalkSpan *walk)
{
    int32_t step = c->timeline->style.character_step;
    int32_t count = (MIN(walk->end_frame, c->frames - 1) - walk->start_frame) / step + 1;
    if (count < 2)
        return;
    g_autofree Drawing *drawings = g_new(Drawing, (size_t)count);
    for (int32_t i = 0; i < count; i++)
        drawings[i] = drawing_at(c, track, walk->start_frame + i * step);

    float gain = gain_of(c, track, walk);
    for (size_t side = 0; side < 2; side++) {
        /* The heel or the toe, whichever comes down first, against where it started. */
        const Foot *rest = &drawings[0].feet[side];
        bool lifted = false;
        for (int32_t i = 0; i < count; i++) {
            const Foot *foot = &drawings[i].feet[side];
            float height_m = fminf(foot->ankle.y - rest->ankle.y, foot->toe_m - rest->toe_m);
            if (lifted && height_m < landed_m && drawings[i].afoot)
                key_step(c, track, walk->start_frame + i * step, foot->ankle, gain);
            lifted = drawings[i].afoot && height_m >= (lifted ? landed_m : lifted_m);
        }
    }
}

void skit_key_footsteps(SkitCompiler *c)
{
    if (!c->set->sounds.footstep || skit_same(c->set->sounds.footstep, SKIT_NO_SOUND))
        return;
    SKIT_EACH (const SkitActor, track, c->out->actors)
        SKIT_EACH (const SkitWalkSpan, walk, track->walks)
            key_walk(c, track, walk);
    SKIT_SORT_BY_FRAME(c->out->footsteps);
}
