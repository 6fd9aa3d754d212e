/* Loose hair trails behind a head that moves, swings past when it stops, and settles. That is a
 * damped spring, and a spring's answer is a weighted sum of the last second's moves: so it needs no
 * memory, and any frame can be posed alone. */
#include "pose/puppet.h"
#include "timeline/keys.h"

enum { taps = 10 };
static const float tap_sec = 0.085f, swing_sec = 0.62f, settling_sec = 0.3f;
static const float lag_per_m = 3.2f, most_lag = 0.7f;
static const float hangs_back_m = 0.2f;
/* It bounces with each step of a walk, and with each nod of a line. */
static const float step_bounce = 0.25f, step_m = 0.53f, nod_bounce = 0.12f;

static SkitVec3 root_at(const SkitActor *track, int32_t frame)
{
    SkitVec3 body =
        glms_vec3_add(skit_vec3_at(&track->position, frame), skit_lift_at(&track->floats, frame));
    return skit_along(body, skit_facing_vector(skit_angle_at(&track->facing, frame)),
                      -hangs_back_m);
}

SkitVec3 skit_puppet_hair_lag(const SkitPuppet *puppet)
{
    const SkitActorState *state = puppet->state;
    SkitVec3 lag = glms_vec3_zero();
    if (state->dead)
        return lag;
    int32_t frame = puppet->sample->stepped_frame;
    SkitVec3 later = root_at(state->track, frame);
    for (int i = 1; i <= taps; i++) {
        float sec = (float)i * tap_sec, middle_sec = sec - tap_sec / 2;
        int32_t back = (int32_t)lroundf(sec * (float)puppet->sample->timeline->fps);
        SkitVec3 earlier = root_at(state->track, frame - back);
        float answer =
            expf(-middle_sec / settling_sec) * cosf(2 * GLM_PIf * middle_sec / swing_sec);
        lag = skit_along(lag, glms_vec3_sub(earlier, later), answer * lag_per_m);
        later = earlier;
    }
    lag.y +=
        step_bounce * state->walk.weight * sinf(2 * GLM_PIf * state->walk.distance_m / step_m) +
        nod_bounce * state->stress;
    return glms_vec3_scale(lag, most_lag / fmaxf(glms_vec3_norm(lag), most_lag));
}
