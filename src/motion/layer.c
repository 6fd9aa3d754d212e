#include "motion/layer.h"

#include "base/ease.h"
#include "motion/ik.h"
#include "skit/clips.h"

typedef struct {
    size_t from, to;
    float share; /* Eased. */
} Between;

/* Every kind of key begins with its place along the clip. There is at least one. */
#define BETWEEN(list, along, once)                                                                 \
    between(&(list).items->at, (list).count, sizeof *(list).items / sizeof(float), along, once)

static Between between(const float *places, size_t count, size_t stride, float along, bool once)
{
    size_t next = 0, last = count - 1;
    while (next < count && places[next * stride] <= along)
        next++;
    if (next > 0 && next < count) {
        float start = places[(next - 1) * stride], length = places[next * stride] - start;
        return (Between){next - 1, next, skit_ease(SKIT_EASE_IN_OUT, (along - start) / length)};
    }
    float gap = places[0] + 1 - places[last * stride];
    if (once || gap <= 0)
        return next ? (Between){last, last} : (Between){0};
    float since = along + (next ? 0.0f : 1.0f) - places[last * stride];
    return (Between){last, 0, skit_ease(SKIT_EASE_IN_OUT, since / gap)};
}

static float place_in_keys(const SkitLayerTiming *timing, float along, bool following)
{
    float place = along * (float)timing->repeat - (following ? timing->lag : 0);
    bool wraps = place > 1 || (place < 0 && !timing->once);
    return wraps ? place - ceilf(place) + 1 : place;
}

static float weight_at(const SkitLayerTiming *timing, float place)
{
    if (!timing->keys.count)
        return 1;
    Between at = BETWEEN(timing->keys, place, timing->once);
    return glm_lerp(timing->keys.items[at.from].weight, timing->keys.items[at.to].weight, at.share);
}

static SkitVec3 offset_at(const SkitReachLayer *reach, float place)
{
    if (!reach->path.count)
        return reach->by;
    Between at = BETWEEN(reach->path, place, reach->timing.once);
    const SkitPathKey *a = &reach->path.items[at.from], *b = &reach->path.items[at.to];
    return glms_vec3_add(
        reach->by, glms_vec3_lerp(skit_v3(a->x, a->y, a->z), skit_v3(b->x, b->y, b->z), at.share));
}

static SkitQuat turn_by(const SkitTurn *turn, float weight, bool mirrored)
{
    SkitQuat whole = glms_quat_identity();
    for (size_t i = 0; i < turn->count; i++) {
        SkitVec3 axis = glms_vec3_zero();
        axis.raw[turn->steps[i].axis] = mirrored && turn->steps[i].axis ? -1 : 1;
        whole = glms_quat_mul(skit_turn_about(axis, turn->steps[i].angle_deg * weight), whole);
    }
    return whole;
}

static void play_add(const SkitClipLayer *layer, const SkitPlay *play, bool mirrored, float weight,
                     SkitPose *pose)
{
    const SkitAddLayer *add = &layer->row->add;
    int32_t joint = layer->joints[mirrored];
    SkitFooting footing = add->plant_feet ? skit_footing_of(pose) : (SkitFooting){0};
    if (layer->turn.count)
        skit_pose_turn(pose, joint,
                       skit_turn_within(play->axes, turn_by(&layer->turn, weight, mirrored)));
    if (glms_vec3_norm2(add->move) > 0) {
        const float units_m[] = {[SKIT_UNIT_METRE] = 1,
                                 [SKIT_UNIT_LEG] = pose->rig->body.hip_height_m,
                                 [SKIT_UNIT_TORSO] = pose->rig->body.torso_m};
        SkitVec3 way = skit_rotate(play->axes, skit_mirror_if(mirrored, add->move));
        skit_pose_move(pose, joint, glms_vec3_scale(way, units_m[add->unit] * weight));
    }
    if (add->plant_feet)
        skit_footing_restore(pose, &footing);
}

/* The chest and the head are taken as they are at rest, or every breath and nod would slide the
 * whole body along the floor. */
static float steady_rear_m(SkitPose *pose)
{
    const SkitRig *rig = pose->rig;
    const int32_t joints[] = {rig->stock[SKIT_CHEST], rig->stock[SKIT_HEAD]};
    SkitTransform posed[SKIT_COUNT(joints)] = {0};
    for (size_t i = 0; i < SKIT_COUNT(joints); i++) {
        if (joints[i] == SKIT_NO_JOINT)
            continue;
        posed[i] = pose->locals[joints[i]];
        pose->locals[joints[i]] = rig->joints[joints[i]].rest;
    }
    float rear_m = skit_body_rear_m(pose);
    for (size_t i = 0; i < SKIT_COUNT(joints); i++)
        if (joints[i] != SKIT_NO_JOINT)
            pose->locals[joints[i]] = posed[i];
    return rear_m;
}

static void play_ground(const SkitClipLayer *layer, const SkitPlay *play, float along,
                        SkitPose *pose)
{
    const SkitGroundLayer *ground = &layer->row->ground;
    int32_t hips = pose->rig->stock[SKIT_HIPS];
    float weight = play->weight * (play->mask ? play->mask[hips] : 1) *
                   weight_at(&ground->timing, place_in_keys(&ground->timing, along, false));
    if (weight == 0 || layer->joints[play->mirrored] == SKIT_NO_JOINT)
        return;
    SkitJoint joint = play->mirrored ? skit_mirrored(layer->stock) : layer->stock;
    if (ground->on == SKIT_ON_WALL) {
        float rear_m = ground->to ? skit_rear_m(pose, joint) : steady_rear_m(pose);
        skit_pose_move(pose, hips, skit_v3(0, 0, (rear_m - SKIT_WALL_M) * weight));
        return;
    }
    float underside_m = ground->to
                            ? skit_underside_m(pose->rig, joint, skit_pose_place(pose, joint))
                            : skit_body_underside_m(pose);
    float surface_m = ground->on == SKIT_ON_SEAT ? play->seat_m : 0;
    skit_pose_move(pose, hips, skit_v3(0, (surface_m - underside_m) * weight, 0));
    skit_lift_feet(pose, 0);
}

static void play_face(const SkitFaceLayer *layer, bool mirrored, float weight, SkitFacePose *face)
{
    face->eyes_shut = glm_clamp(layer->eyes_shut * weight, face->eyes_shut, 1);
    face->mouth_open = glm_clamp(layer->mouth_open * weight, face->mouth_open, 1);
    face->look_away = glm_clamp(layer->look_away * weight, face->look_away, 1);
    face->wink = glm_clamp(layer->wink * weight, face->wink, 1);
    face->pucker = glm_clamp(layer->pucker * weight, face->pucker, 1);
    face->close_in = glm_clamp(layer->close_in * weight, face->close_in, 1);
    face->glance.x += layer->glance.x * (mirrored ? -weight : weight);
    face->glance.y += layer->glance.y * weight;
    SkitVec3 brows = layer->brows;
    brows.z = mirrored ? -brows.z : brows.z;
    face->brows = skit_along(face->brows, brows, weight);
    face->smile += layer->smile * weight;
    face->squint += layer->squint * weight;
}

/* One side of a layer that has keys. */
static void play_keyed(const SkitClipLayer *layer, const SkitLayerTiming *timing,
                       const SkitPlay *play, float along, bool following, SkitPose *pose)
{
    bool mirrored = play->mirrored != following;
    int32_t joint = layer->joints[mirrored];
    if (joint == SKIT_NO_JOINT || (play->mask && play->mask[joint] == 0))
        return;
    float place = place_in_keys(timing, along, following);
    float weight = play->weight * (play->mask ? play->mask[joint] : 1) * weight_at(timing, place);
    if (weight == 0)
        return;
    if (layer->kind == SKIT_LAYER_ADD)
        play_add(layer, play, mirrored, weight, pose);
    else if (layer->kind == SKIT_LAYER_REACH)
        skit_reach_play(layer, play, mirrored, offset_at(&layer->row->reach, place), weight, pose);
    else
        play_face(&layer->row->face, mirrored, weight, &pose->face);
}

void skit_layer_play(const SkitClipLayer *layer, const SkitPlay *play, float along, SkitPose *pose)
{
    const SkitLayerRow *row = layer->row;
    const SkitLayerTiming *timing = &row->add.timing;
    switch (layer->kind) {
    case SKIT_LAYER_GROUND: play_ground(layer, play, along, pose); return;
    case SKIT_LAYER_STEP: skit_step_play(&row->step, play, along, pose); return;
    case SKIT_LAYER_REACH: timing = &row->reach.timing; break;
    case SKIT_LAYER_FACE: timing = &row->face.timing; break;
    case SKIT_LAYER_ADD: break;
    }
    play_keyed(layer, timing, play, along, false, pose);
    if (timing->mirror)
        play_keyed(layer, timing, play, along, true, pose);
}
