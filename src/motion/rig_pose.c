#include "motion/rig_pose.h"

SkitPose skit_pose_rest(const SkitRig *rig, SkitTransform *locals)
{
    for (size_t i = 0; i < rig->joint_count; i++)
        locals[i] = rig->joints[i].rest;
    return (SkitPose){.rig = rig, .locals = locals};
}

void skit_pose_blend(SkitPose *pose, const SkitPose *other, float share)
{
    if (share == 0)
        return;
    for (size_t i = 0; i < pose->rig->joint_count; i++) {
        SkitTransform *local = &pose->locals[i];
        const SkitTransform *wanted = &other->locals[i];
        local->translation = glms_vec3_lerp(local->translation, wanted->translation, share);
        local->rotation = glms_quat_nlerp(local->rotation, wanted->rotation, share);
        local->scale = glms_vec3_lerp(local->scale, wanted->scale, share);
    }
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
        pose->tip_deg[side] = glm_lerp(pose->tip_deg[side], other->tip_deg[side], share);
        if (share >= 0.5f)
            pose->hands[side] = other->hands[side];
    }
    pose->face.eyes_shut = glm_lerp(pose->face.eyes_shut, other->face.eyes_shut, share);
    pose->face.mouth_open = glm_lerp(pose->face.mouth_open, other->face.mouth_open, share);
    pose->face.look_away = glm_lerp(pose->face.look_away, other->face.look_away, share);
    pose->face.wink = glm_lerp(pose->face.wink, other->face.wink, share);
    pose->face.pucker = glm_lerp(pose->face.pucker, other->face.pucker, share);
    pose->face.close_in = glm_lerp(pose->face.close_in, other->face.close_in, share);
    pose->face.glance = glms_vec2_lerp(pose->face.glance, other->face.glance, share);
    pose->face.brows = glms_vec3_lerp(pose->face.brows, other->face.brows, share);
    pose->face.smile = glm_lerp(pose->face.smile, other->face.smile, share);
    pose->face.squint = glm_lerp(pose->face.squint, other->face.squint, share);
}

void skit_pose_models(const SkitPose *pose, SkitTransform *models)
{
    for (size_t i = 0; i < pose->rig->joint_count; i++) {
        int32_t parent = pose->rig->joints[i].parent;
        models[i] = parent == SKIT_NO_JOINT
                        ? pose->locals[i]
                        : skit_transform_under(&models[parent], &pose->locals[i]);
    }
}

SkitTransform skit_pose_model(const SkitPose *pose, int32_t joint)
{
    if (joint == SKIT_NO_JOINT)
        return skit_transform_at(glms_vec3_zero());
    SkitTransform model = pose->locals[joint];
    while ((joint = pose->rig->joints[joint].parent) != SKIT_NO_JOINT)
        model = skit_transform_under(&pose->locals[joint], &model);
    return model;
}

SkitQuat skit_pose_rotation(const SkitPose *pose, int32_t joint)
{
    SkitQuat rotation = glms_quat_identity();
    for (; joint != SKIT_NO_JOINT; joint = pose->rig->joints[joint].parent)
        rotation = glms_quat_mul(pose->locals[joint].rotation, rotation);
    return rotation;
}

static SkitQuat undo_parent(const SkitPose *pose, int32_t joint)
{
    return glms_quat_conjugate(skit_pose_rotation(pose, pose->rig->joints[joint].parent));
}

void skit_pose_turn(SkitPose *pose, int32_t joint, SkitQuat turn)
{
    SkitQuat *local = &pose->locals[joint].rotation;
    *local = glms_quat_mul(skit_turn_within(undo_parent(pose, joint), turn), *local);
}

void skit_pose_move(SkitPose *pose, int32_t joint, SkitVec3 by_m)
{
    SkitTransform parent = skit_pose_model(pose, pose->rig->joints[joint].parent);
    SkitVec3 *local = &pose->locals[joint].translation;
    if (parent.scale.x * parent.scale.y * parent.scale.z != 0)
        *local = glms_vec3_add(*local,
                               glms_vec3_div(skit_unrotate(parent.rotation, by_m), parent.scale));
}

SkitPlace skit_pose_place(const SkitPose *pose, SkitJoint joint)
{
    SkitTransform model = skit_pose_model(pose, pose->rig->stock[joint]);
    return (SkitPlace){model.translation,
                       glms_quat_mul(model.rotation, pose->rig->parts[joint].axes)};
}

void skit_pose_set_axes(SkitPose *pose, SkitJoint joint, SkitQuat axes)
{
    int32_t own = pose->rig->stock[joint];
    SkitQuat model = glms_quat_mul(axes, glms_quat_conjugate(pose->rig->parts[joint].axes));
    pose->locals[own].rotation = glms_quat_normalize(glms_quat_mul(undo_parent(pose, own), model));
}
