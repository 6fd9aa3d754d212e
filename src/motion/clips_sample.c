/* Posing the rig of a table, and saying what came of it. */
#include <glib.h>

#include "base/json.h"
#include "motion/clips.h"

_Static_assert(sizeof(SkitJointPose) == sizeof(SkitTransform) &&
                   offsetof(SkitJointPose, rotation) == offsetof(SkitTransform, rotation) &&
                   offsetof(SkitJointPose, scale) == offsetof(SkitTransform, scale),
               "a caller's poses are used as they are");
_Static_assert(_Alignof(SkitTransform) == sizeof(float), "and may be aligned as floats are");

int32_t skit_clip_steps(const SkitClip *clip)
{
    const float rounding_steps = 0.01f;
    return (int32_t)ceilf(clip->duration_sec * SKIT_CLIP_FPS - rounding_steps);
}

float skit_clip_step_sec(const SkitClip *clip, int32_t step)
{
    return step < skit_clip_steps(clip) ? (float)step / SKIT_CLIP_FPS : clip->duration_sec;
}

SkitPose skit_clips_pose(const SkitClips *clips, const SkitClip *clip, float time_sec,
                         SkitTransform *locals)
{
    const SkitClip *first = clip;
    while (first->base)
        first = first->base;
    bool standing = clips->stand && first->row && first->row->role == SKIT_ROLE_GESTURE;

    SkitPlay play = skit_play(time_sec);
    SkitPose pose = skit_clip_pose(standing ? clips->stand : clip, clips->rig, &play, locals);
    if (standing)
        skit_clip_play(clip, &play, &pose);

    /* A rig's own animation keeps its own fingers, until a layer gives the hand a shape. */
    for (SkitSide side = SKIT_LEFT; clips->gltf && !clips->unlike && side <= SKIT_RIGHT; side++) {
        if (!first->animation)
            skit_shape_fingers(&pose, side, (SkitGrip){{[SKIT_HAND_RELAXED] = 1}});
        skit_shape_fingers(&pose, side, pose.grips[side]);
    }
    return pose;
}

void skit_clips_sample(const SkitClips *clips, const SkitClip *clip, float time_sec,
                       SkitJointPose *locals)
{
    skit_clips_pose(clips, clip, isfinite(time_sec) ? time_sec : 0, (SkitTransform *)locals);
}

void skit_clips_to_figure(const SkitClips *clips, const SkitJointPose *locals, SkitJointPose *poses)
{
    SkitPose pose = {.rig = clips->rig, .locals = (SkitTransform *)locals};
    skit_pose_models(&pose, (SkitTransform *)poses);
}

/* To a thousandth of a millimetre, which is all that a float holds of a figure's size. */
static json_t *numbers_json(const float *numbers, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list,
                              skit_json_number((float)(round(numbers[i] * 1e6) / 1e6) + 0.0f));
    return list;
}

static json_t *place_json(const SkitTransform *place)
{
    SkitQuat rotation = glms_quat_normalize(place->rotation);
    return json_pack("{so so}", "position", numbers_json(place->translation.raw, 3), "rotation",
                     numbers_json(rotation.raw, 4));
}

static json_t *joints_json(const SkitClips *clips, const SkitTransform *models)
{
    json_t *joints = json_object();
    for (size_t i = 0; i < clips->rig->joint_count; i++) {
        const char *label = skit_clips_label(clips, i);
        /* A stock name means the stock joint, even where another has it for its own. */
        if (!skit_clips_is_bone(clips, i) || skit_clips_find_joint(clips, label) != (int)i)
            continue;
        json_object_set_new(joints, label, place_json(&models[i]));
    }
    return joints;
}

char *skit_clips_sample_json(const SkitClips *clips, const SkitClip *clip, SkitDiags *diags)
{
    g_autofree SkitTransform *locals = g_new(SkitTransform, clips->rig->joint_count);
    g_autoptr(GString) text = g_string_new(NULL);
    for (int32_t step = 0; step <= skit_clip_steps(clip); step++) {
        SkitPose pose = skit_clips_pose(clips, clip, skit_clip_step_sec(clip, step), locals);
        skit_pose_models(&pose, locals);
        if (!skit_transforms_are_finite(locals, clips->rig->joint_count)) {
            skit_clips_report_overflow(clips, clip, diags);
            return NULL;
        }
        g_autofree char *line = skit_json_line(
            json_pack("{si so}", "frame", step, "joints", joints_json(clips, locals)));
        g_string_append(text, line);
    }
    return g_string_free(g_steal_pointer(&text), FALSE);
}

char *skit_clips_rig_json(const SkitClips *clips)
{
    const SkitRig *rig = clips->rig;
    json_t *mapped = json_object(), *others = json_array(), *animations = json_array();
    for (SkitJoint joint = 0; joint < SKIT_JOINT_COUNT; joint++)
        if (rig->stock[joint] != SKIT_NO_JOINT)
            json_object_set_new(mapped, skit_joint_names[joint],
                                json_string(rig->joints[rig->stock[joint]].name));
    for (size_t i = 0; i < rig->joint_count; i++)
        if (skit_clips_is_bone(clips, i) &&
            skit_rig_stock_joint(rig, (int32_t)i) == SKIT_JOINT_COUNT)
            json_array_append_new(others, json_string(rig->joints[i].name));
    for (size_t i = 0; i < clips->source.animation_count; i++)
        json_array_append_new(animations, json_string(clips->source.animations[i].name));
    SkitTransform scene = clips->gltf ? rig->joints[0].rest : skit_transform_at(glms_vec3_zero());
    return skit_json_text(json_pack("{sb ss* so so so so}", "humanoid", !clips->unlike, "whyNot",
                                    clips->unlike, "scene", place_json(&scene), "joints", mapped,
                                    "otherJoints", others, "animations", animations));
}

bool skit_transforms_are_finite(const SkitTransform *transforms, size_t count)
{
    for (const SkitTransform *t = transforms; t < transforms + count; t++)
        if (!isfinite(glms_vec3_norm2(t->translation) + glms_quat_dot(t->rotation, t->rotation) +
                      glms_vec3_norm2(t->scale)))
            return false;
    return true;
}

void skit_clips_report_overflow(const SkitClips *clips, const SkitClip *clip, SkitDiags *diags)
{
    skit_error(diags, skit_where_file(clips->gltf ? clips->gltf->path : NULL), "clip.overflow",
               "\"%s\" moves or scales a joint further than can be measured", clip->name);
    skit_hint(diags, "look for a scale of zero, or a huge one, in the rig and its animation");
}
