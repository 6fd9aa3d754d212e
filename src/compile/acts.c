/* How close a shot can be and still show an act. It is measured on the posed body, so a gesture
 * that a show adds is cut as well as a stock one. */
#include "compile/beats.h"

static const float moves_m = 0.13f, leaves_floor_m = 0.17f;
static const float by_face_heads = 2.3f;

static float rise_m(const SkitPosedActor *from, const SkitPosedActor *to, SkitJoint joint)
{
    return to->joints[joint].y - from->joints[joint].y;
}

SkitShotSize skit_size_of_act(const SkitCompiler *c, const SkitEvent *event)
{
    enum { looks = 3 };
    if (__builtin_popcount(event->who) != 1)
        return SKIT_MS;
    int who = __builtin_ctz(event->who);
    SkitMoment first, later;
    skit_moment_at(c, event->start_frame, &first);
    const SkitPosedActor *from = &first.posed.actors[who], *to = &later.posed.actors[who];
    float by_face_m = by_face_heads * from->state->character->look.body.head_m;
    float furthest_m[2] = {moves_m, moves_m};
    SkitShotSize hands[2] = {SKIT_CU, SKIT_CU};
    for (int look = 1; look <= looks; look++) {
        skit_moment_at(
            c, event->start_frame + (event->end_frame - event->start_frame) * look / (looks + 1),
            &later);
        if (to->state->walk.gait)
            return SKIT_MS;
        for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
            if (rise_m(from, to, skit_sided(SKIT_TOE_L, side)) > leaves_floor_m &&
                to->state->float_weight == 0)
                return SKIT_LS;
            if (to->state->hands[side].reach_weight > 0)
                return SKIT_MS;
            /* A hand that only falls back to rest is not part of it. */
            float moved_m = glms_vec3_distance(from->palms[side], to->palms[side]);
            if (moved_m <= furthest_m[side] || to->palms[side].y < from->palms[side].y - moves_m)
                continue;
            furthest_m[side] = moved_m;
            hands[side] =
                glms_vec3_distance(to->palms[side], to->cranium) < by_face_m ? SKIT_MCU : SKIT_MS;
        }
    }
    return MAX(hands[SKIT_LEFT], hands[SKIT_RIGHT]);
}
