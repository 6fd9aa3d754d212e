#include "support/rigs.h"

#include <glib.h>
#include <stdio.h>

#include "support/check.h"

static SkitClips *open_clips;

static const char *name_of(const TestRig *test, SkitJoint joint)
{
    if (!test->names)
        return "";
    SkitSide side = skit_side_of(joint);
    g_autoptr(GString) name = g_string_new(test->names[side ? skit_mirrored(joint) : joint]);
    g_string_replace(name, "%s", test->sides[side], 1);
    return skit_strdup(arena, name->str);
}

static void bind_bone(SkitSkinBone *bone, const SkitTransform *model)
{
    SkitVec3 columns[] = {
        {{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}, glms_vec3_negate(model->translation)};
    for (size_t i = 0; i < SKIT_COUNT(columns); i++) {
        SkitVec3 column = glms_vec3_div(skit_unrotate(model->rotation, columns[i]), model->scale);
        memcpy(bone->inverse_bind + 4 * i, column.raw, sizeof column);
    }
}

static SkitTransform placing_of(const TestRig *test)
{
    SkitTransform placing = skit_transform_at(test->at_m);
    SkitTurn turn = {0};
    assert_true(!test->turn || skit_turn_parse(test->turn, &turn));
    for (size_t i = 0; i < turn.count; i++) {
        SkitVec3 axis = glms_vec3_zero();
        axis.raw[turn.steps[i].axis] = 1;
        placing.rotation =
            glms_quat_mul(skit_turn_about(axis, turn.steps[i].angle_deg), placing.rotation);
    }
    return placing;
}

static void spread_limbs(const TestRig *test, SkitPose *pose)
{
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
        SkitVec3 outward = skit_v3(0, 0, side == SKIT_LEFT ? 1 : -1);
        skit_pose_turn(pose, skit_sided(SKIT_UPPER_ARM_L, side),
                       skit_turn_about(outward, test->arms_out_deg));
        skit_pose_turn(pose, skit_sided(SKIT_THIGH_L, side),
                       skit_turn_about(outward, test->legs_out_deg));
        skit_pose_set_axes(pose, skit_sided(SKIT_FOOT_L, side), glms_quat_identity());
    }
    float sole_m = skit_pose_place(pose, SKIT_FOOT_L).position.y - SKIT_ANKLE_M;
    skit_pose_move(pose, SKIT_HIPS, skit_v3(0, -sole_m, 0));
}

const char *write_rig(const TestRig *test)
{
    const SkitRig *stock = skit_rig_stock(arena, test->body ? test->body : &skit_usual_body);
    SkitTransform locals[SKIT_JOINT_COUNT], models[SKIT_JOINT_COUNT];
    SkitPose pose = skit_pose_rest(stock, locals);
    spread_limbs(test, &pose);
    skit_pose_models(&pose, models);
    SkitSkin skin = skit_mannequin(arena, stock);
    for (size_t i = 0; i < skin.vertices.count; i++)
        skin.vertices.items[i].position = skit_skin_point(&skin, i, models);

    float unit_m = test->bone_unit_m ? test->bone_unit_m : 1;
    SkitRigJoint joints[SKIT_JOINT_COUNT + 1] = {
        {"Armature",
         SKIT_NO_JOINT,
         {glms_vec3_zero(), skit_turn_to(0, 90), glms_vec3_fill(unit_m)}}};
    SkitRig rig = {.joints = joints, .joint_count = 1};
    uint32_t bone_of[SKIT_JOINT_COUNT] = {0};
    skin.bones.count = 0;
    for (SkitJoint i = 0; i < SKIT_JOINT_COUNT; i++) {
        int32_t above = stock->joints[i].parent;
        if (test->without & 1u << i) {
            bone_of[i] = bone_of[above];
            continue;
        }
        int32_t parent = above == SKIT_NO_JOINT ? 0 : (int32_t)bone_of[above] + 1;
        SkitTransform from = skit_rig_rest(&rig, parent);
        SkitVec3 offset = glms_vec3_sub(models[i].translation, from.translation);
        joints[rig.joint_count] =
            (SkitRigJoint){name_of(test, i),
                           parent,
                           {glms_vec3_divs(skit_unrotate(from.rotation, offset), unit_m),
                            skit_turn_to(41 * (float)i, 67 * (float)i), glms_vec3_one()}};
        bone_of[i] = skin.bones.count++;
        SkitSkinBone *bone = &skin.bones.items[bone_of[i]];
        bone->joint = (int32_t)rig.joint_count++;
        SkitTransform model = skit_rig_rest(&rig, bone->joint);
        bind_bone(bone, &model);
    }
    SKIT_EACH (SkitSkinVertex, vertex, skin.vertices)
        vertex->bones[0] = bone_of[vertex->bones[0]];
    SkitTransform placing = placing_of(test);
    joints[0].rest = skit_transform_under(&placing, &joints[0].rest);

    SkitGltf *gltf = skit_gltf_of_rig(arena, &rig, &skin);
    if (test->bare)
        json_object_clear(json_array_get(json_object_get(gltf->json, "nodes"), rig.joint_count));
    const char *path = scratch_path("rig.glb");
    assert_true(skit_gltf_write(gltf, NULL, 0, path, diags));
    skit_gltf_close(gltf);
    return path;
}

const char *write_scratch(const char *name, const void *bytes, size_t size)
{
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return path;
}

SkitClips *open_table(const char *table, const char *rig)
{
    const char *text = table ? json_from(table) : NULL;
    SkitClipsDesc desc = {sizeof desc,
                          text ? write_scratch("table.json", text, strlen(text)) : NULL, rig};
    skit_clips_close(open_clips);
    open_clips = skit_clips_open(&desc, diags);
    return open_clips;
}

const SkitClip *clip_of(SkitClips *clips, const char *name)
{
    const SkitClip *clip = clips ? skit_clips_find(clips, name, diags) : NULL;
    require(clip, "%s", skit_diags_text(diags, SKIT_ERROR));
    return clip;
}

SkitPose pose_at(SkitClips *clips, const char *name, float step)
{
    const SkitClip *clip = clip_of(clips, name);
    return skit_clips_pose(clips, clip, step / SKIT_CLIP_FPS,
                           SKIT_NEW_ARRAY(arena, SkitTransform, clips->rig->joint_count));
}

SkitVec3 joint_at(SkitClips *clips, const char *name, float step, const char *joint)
{
    SkitPose pose = pose_at(clips, name, step);
    int index = skit_clips_find_joint(clips, joint);
    require(index >= 0, "there is no %s", joint);
    return skit_pose_model(&pose, index).translation;
}

SkitMeasures measure(SkitClips *clips, const char *name)
{
    return skit_measure_clip(arena, clips, clip_of(clips, name));
}

const char *bench(SkitClips *clips, const char *name)
{
    return skit_adopt(arena, skit_clips_bench(clips, clip_of(clips, name), diags));
}

void mesh_bounds(SkitClips *clips, const char *name, float step, SkitVec3 *low, SkitVec3 *high)
{
    SkitPose pose = pose_at(clips, name, step);
    skit_pose_models(&pose, pose.locals);
    const SkitSkin *skin = &clips->gltf->skin;
    *low = glms_vec3_fill(INFINITY);
    *high = glms_vec3_negate(*low);
    for (size_t i = 0; i < skin->vertices.count; i++) {
        const SkitSkinBone *bone = skit_skin_main_bone(skin, i);
        bool helmet = clips->rig->joints[bone->joint].parent == clips->rig->stock[SKIT_HEAD];
        if (bone->rigid && !helmet)
            continue;
        SkitVec3 point = skit_skin_point(skin, i, pose.locals);
        *low = glms_vec3_minv(*low, point);
        *high = glms_vec3_maxv(*high, point);
    }
}

const char *death_row(const char *base, const char *more_layers)
{
    return skit_format(
        arena,
        "{'clips': [{'name': 'it', 'base': '%s', 'hold': 0, 'frames': 36, 'loop': false,"
        " 'check': 'seated_death', 'layers': ["
        " {'add': {'to': 'head', 'turn': 'X54 Y-3 Z-5', 'once': true,"
        "  'keys': [[0, 0], [0.08, 0], [0.62, 1.06], [0.8, 0.97], [1, 1]]}},"
        " {'add': {'to': 'upper_arm.R', 'turn': 'X4', 'once': true,"
        "  'keys': [[0, 0], [0.2, 0], [0.85, 1]]}}%s]}]}",
        base, more_layers);
}
