/* Props are flat cards, so they tilt on the screen and not in the set. */
#include "base/names.h"
#include "pose/puppet.h"

/* A weightless prop rocks between these two tilts. */
static const float least_tilt_deg = 13, most_tilt_deg = 25, rock_sec = 2.9f;

static float floating_tilt_deg(const SkitPropSample *prop, float weight, float sec)
{
    if (weight == 0)
        return 0;
    SkitRng rng = skit_rng_for(skit_seed_of(prop->track->id), "tilt");
    float way = skit_rng_chance(&rng, 0.5f) ? 1 : -1;
    float rock = sinf(2 * GLM_PIf * (sec / rock_sec + skit_rng_between(&rng, 0, 1)));
    return way * weight * glm_lerp(least_tilt_deg, most_tilt_deg, (rock + 1) / 2);
}

/* A cup tips back toward the face, and in from the hand's side. Seen from where that is straight
 * toward the lens, the card stays upright. A jug or a hammer tips the way that the body faces. */
float skit_puppet_tipped_deg(const SkitPuppet *puppet, const SkitPosedActor *holder, SkitSide hand)
{
    float tip_deg = puppet->pose.tip_deg[hand];
    if (tip_deg == 0)
        return 0;
    SkitVec3 right = skit_view_of(&puppet->sample->camera, puppet->sample->timeline->aspect).right;
    if (tip_deg < 0) {
        SkitVec3 ahead = skit_facing_vector(puppet->state->facing_deg);
        return -tip_deg * glm_clamp(4 * glms_vec3_dot(ahead, right), -1, 1);
    }
    SkitVec3 toward = skit_rotate(holder->rotations[SKIT_HEAD],
                                  skit_v3(hand == SKIT_LEFT ? -0.6f : 0.6f, 0, -0.8f));
    return tip_deg * glm_clamp(2 * glms_vec3_dot(toward, right), -1, 1);
}

static SkitPosedProp at_key(const SkitPuppet *puppets, const SkitPosedFrame *frame,
                            const SkitView *view, const SkitPropSample *prop,
                            const SkitPropKey *key)
{
    for (size_t i = 0; key->held_by && i < frame->sample->actor_count; i++) {
        const SkitActorState *state = puppets[i].state;
        if (!skit_same(state->track->id, key->held_by))
            continue;
        const SkitPosedActor *holder = &frame->actors[i];
        float tilt_deg = skit_puppet_tipped_deg(&puppets[i], holder, key->hand) +
                         floating_tilt_deg(prop, state->float_weight, state->float_sec);
        SkitVec3 up = glms_vec3_scale(view->right, sinf(glm_rad(tilt_deg)));
        up.y += cosf(glm_rad(tilt_deg));
        return (SkitPosedProp){prop, skit_along(holder->palms[key->hand], up, -prop->kind->grip_m),
                               tilt_deg, holder, key->hand};
    }
    float nose_down_deg = prop->place.now->leftward ? -key->tilt_deg : key->tilt_deg;
    return (SkitPosedProp){prop, glms_vec3_add(key->position, prop->lift_m),
                           nose_down_deg +
                               floating_tilt_deg(prop, prop->float_weight, prop->float_sec)};
}

void skit_pose_props(const SkitPuppet *puppets, SkitPosedFrame *frame)
{
    const SkitSample *sample = frame->sample;
    SkitView view = skit_view_of(&sample->camera, sample->timeline->aspect);
    for (size_t i = 0; i < sample->prop_count; i++) {
        const SkitPropSample *prop = &sample->props[i];
        SkitPosedProp *posed = &frame->props[i];
        *posed = at_key(puppets, frame, &view, prop, prop->place.now);
        if (prop->place.weight >= 1)
            continue;

        const SkitPropKey *key = prop->place.now;
        SkitPosedProp was = at_key(puppets, frame, &view, prop, prop->place.before);
        float t = prop->place.weight, eased = skit_ease(key->ease, t);
        posed->position = glms_vec3_lerp(was.position, posed->position, eased);
        posed->position.y += 4 * key->arc_m * t * (1 - t);
        posed->tilt_deg =
            glm_lerp(was.tilt_deg, posed->tilt_deg, eased) + 360 * (float)key->turns * eased;
        if (key->arc_m > 0)
            posed->holder = NULL; /* It is in the air until it is caught. */
    }
}
