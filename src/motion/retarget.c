#include "motion/retarget.h"

#include "base/names.h"
#include "motion/ik.h"
#include "motion/joint_map.h"

/* A figure that is within this of one of the file's axes is taken to be square to it. */
static const float square_deg = 15;
/* In lengths of its legs: feet this far from the floor, or hips from the origin, were put there
 * on purpose or by the armature's own place in the scene. */
static const float highest_ankle = 0.45f, furthest_hips = 0.3f;
/* In lengths of the legs, where no mesh says. */
static const float usual_ankle = 0.1f;
static const float widest_hang_deg = 40;
/* Legs longer than this are taken for centimetres. */
static const float longest_legs_m = 20;
static const float largest_scale = 1e6f;

// clang-format off
#define JOINT(key, joint) {key, SKIT_MEMBER(SkitJointMap, names[joint])}
#define JOINTS(key, left) JOINT(key ".L", left), JOINT(key ".R", left + SKIT_SHOULDER_R - SKIT_SHOULDER_L)
static const SkitField map_fields[] = {
    JOINT("hips", SKIT_HIPS), JOINT("spine", SKIT_SPINE), JOINT("chest", SKIT_CHEST),
    JOINT("neck", SKIT_NECK), JOINT("head", SKIT_HEAD),
    JOINTS("shoulder", SKIT_SHOULDER_L), JOINTS("upper_arm", SKIT_UPPER_ARM_L),
    JOINTS("forearm", SKIT_FOREARM_L), JOINTS("hand", SKIT_HAND_L),
    JOINTS("thigh", SKIT_THIGH_L), JOINTS("shin", SKIT_SHIN_L),
    JOINTS("foot", SKIT_FOOT_L), JOINTS("toe", SKIT_TOE_L),
};
// clang-format on
const SkitRecord skit_joint_map_record = {"joint map", SKIT_RECORD(SkitJointMap, map_fields),
                                          SKIT_KEEPS_WHERE(SkitJointMap)};

static int32_t find_named(const SkitRig *rig, const char *name, SkitWhere where, SkitDiags *diags)
{
    SkitSuggestion suggestion = {.wanted = name};
    for (size_t i = 1; i < rig->joint_count; i++)
        if (skit_same(rig->joints[i].name, name))
            return (int32_t)i;
    for (size_t i = 1; i < rig->joint_count; i++)
        skit_suggest(&suggestion, rig->joints[i].name);
    skit_error(diags, where, "clip.unknown_joint", "the rig has no joint called \"%s\"", name);
    skit_hint_suggestion(diags, &suggestion);
    return SKIT_NO_JOINT;
}

static bool read_map(const SkitRig *rig, const SkitJointMap *map, int32_t *told, SkitDiags *diags)
{
    size_t errors = skit_diags_count(diags, SKIT_ERROR);
    for (SkitJoint joint = 0; joint < SKIT_JOINT_COUNT; joint++) {
        told[joint] = SKIT_NO_JOINT;
        if (!map->names[joint])
            continue;
        SkitWhere where = skit_where_field(diags, map->where, skit_joint_names[joint]);
        told[joint] = find_named(rig, map->names[joint], where, diags);
        for (SkitJoint other = 0; other < joint; other++) {
            if (!skit_same(map->names[other], map->names[joint]))
                continue;
            skit_error(diags, where, "clip.joint_twice", "\"%s\" is already the %s",
                       map->names[joint], skit_joint_names[other]);
            skit_hint(diags, "leave out a stock joint that the rig does not have");
        }
    }
    return skit_diags_count(diags, SKIT_ERROR) == errors;
}

/* What the table says overrules what was found. */
static const char *map_joints(SkitArena *arena, const SkitJointSearch *search, const int32_t *told,
                              bool by_shape)
{
    SkitRig *rig = search->rig;
    for (SkitJoint joint = 0; joint < SKIT_JOINT_COUNT; joint++)
        rig->stock[joint] = SKIT_NO_JOINT;
    if (by_shape)
        skit_map_by_shape(arena, search);
    else
        skit_map_by_names(search);
    for (SkitJoint joint = 0; joint < SKIT_JOINT_COUNT; joint++) {
        if (told[joint] == SKIT_NO_JOINT)
            continue;
        SkitJoint was = skit_rig_stock_joint(rig, told[joint]);
        if (was < SKIT_JOINT_COUNT)
            rig->stock[was] = SKIT_NO_JOINT;
        rig->stock[joint] = told[joint];
    }
    skit_map_trunk(search);
    return skit_unlike_a_person(arena, search);
}

/* The sum of a line on the left of the body and its twin on the right; zero where there is none. */
static SkitVec3 both_lines(const SkitRig *rig, SkitJoint from, SkitJoint to)
{
    const SkitJoint ends[] = {to, skit_mirrored(to), from, skit_mirrored(from)};
    SkitVec3 sum = glms_vec3_zero();
    for (size_t i = 0; i < SKIT_COUNT(ends); i++) {
        if (rig->stock[ends[i]] == SKIT_NO_JOINT)
            return glms_vec3_zero();
        sum = skit_along(sum, skit_rig_rest(rig, rig->stock[ends[i]]).translation, i < 2 ? 1 : -1);
    }
    return sum;
}

static SkitVec3 across(const SkitRig *rig, SkitJoint left)
{
    int32_t a = rig->stock[left], b = rig->stock[skit_mirrored(left)];
    if (a == SKIT_NO_JOINT || b == SKIT_NO_JOINT)
        return glms_vec3_zero();
    return glms_vec3_sub(skit_rig_rest(rig, a).translation, skit_rig_rest(rig, b).translation);
}

static SkitVec3 squared_up(SkitVec3 way, SkitVec3 otherwise)
{
    way = glms_vec3_normalize(way);
    for (size_t i = 0; i < 3; i++) {
        SkitVec3 axis = glms_vec3_zero();
        axis.raw[i] = copysignf(1, way.raw[i]);
        if (fabsf(way.raw[i]) > cosf(glm_rad(square_deg)))
            return axis;
    }
    return glms_vec3_norm2(way) > 0 ? way : otherwise;
}

/* Turns the whole scene so that the figure is upright and faces +Z. */
static void face_forward(const SkitRig *rig, SkitTransform *scene, bool person)
{
    SkitVec3 up = skit_v3(0, 1, 0);
    if (person)
        up = squared_up(both_lines(rig, SKIT_FOOT_L, SKIT_HEAD), up);
    SkitVec3 left = glms_vec3_add(across(rig, SKIT_THIGH_L), across(rig, SKIT_UPPER_ARM_L));
    left = squared_up(skit_along(left, up, -glms_vec3_dot(left, up)), skit_v3(1, 0, 0));
    scene->rotation = glms_quat_conjugate(skit_turn_onto(left, up));
}

static SkitVec3 middle_of(const SkitRig *rig, SkitJoint left)
{
    return skit_along(skit_rig_rest(rig, rig->stock[left]).translation, across(rig, left), -0.5f);
}

static void stand_on_origin(const SkitRig *rig, SkitTransform *scene)
{
    SkitVec3 hips = middle_of(rig, SKIT_THIGH_L), ankles = middle_of(rig, SKIT_FOOT_L);
    float leg_m = hips.y - ankles.y;
    if (ankles.y < 0 || ankles.y > highest_ankle * leg_m)
        scene->translation.y = usual_ankle * leg_m - ankles.y;
    if (hypotf(hips.x, hips.z) > furthest_hips * leg_m)
        scene->translation = glms_vec3_sub(scene->translation, skit_flat(hips));
}

/* A slim adult of this skeleton's size, for a file with no mesh to measure. */
static SkitBody guess_body(const SkitRig *rig)
{
    float hips_m = skit_rig_rest(rig, rig->stock[SKIT_HIPS]).translation.y;
    float head_m = skit_rig_rest(rig, rig->stock[SKIT_HEAD]).translation.y;
    float legs_m = middle_of(rig, SKIT_THIGH_L).y;
    float torso_m = (middle_of(rig, SKIT_UPPER_ARM_L).y + head_m) / 2 - hips_m;
    return (SkitBody){.hip_height_m = legs_m,
                      .torso_m = torso_m,
                      .neck_m = head_m - hips_m - torso_m,
                      .head_m = 0.065f * head_m,
                      .chin = 1.1f,
                      .shoulder_m = 0.125f * head_m,
                      .waist_m = 0.09f * head_m,
                      .hip_m = 0.105f * head_m,
                      .arm_m = 0.03f * head_m,
                      .leg_m = 0.05f * head_m,
                      .hand_m = 0.115f * head_m,
                      .foot_m = 0.16f * head_m};
}

/* How far out an arm must hang for its elbow and wrist to clear the trunk. */
static float hang_deg(const SkitPose *pose, SkitJoint arm)
{
    const SkitFlesh *parts = pose->rig->parts;
    float wide_m = fmaxf(parts[SKIT_HIPS].radii_m.x, parts[SKIT_SPINE].radii_m.x);
    float out_m = wide_m + parts[arm + 1].radii_m.x - fabsf(skit_pose_place(pose, arm).position.x);
    float angle_deg = glm_deg(atan2f(out_m, parts[arm].length_m + parts[arm + 1].length_m));
    return glm_clamp(angle_deg, 0, widest_hang_deg);
}

/* Rows start from a figure whose arms and legs hang straight, whether it was modelled in a T or an
 * A, so that is made the rest pose. */
static void let_limbs_hang(SkitArena *arena, const SkitRig *rig, SkitRigJoint *joints)
{
    SkitPose pose = skit_pose_rest(rig, SKIT_NEW_ARRAY(arena, SkitTransform, rig->joint_count));
    float ankle_m = skit_pose_place(&pose, SKIT_FOOT_L).position.y;
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
        SkitJoint arm = skit_sided(SKIT_UPPER_ARM_L, side), leg = skit_sided(SKIT_THIGH_L, side);
        SkitVec3 outward = skit_v3(0, 0, side == SKIT_LEFT ? 1 : -1);
        SkitQuat hanging = skit_turn_about(outward, hang_deg(&pose, arm));
        for (SkitJoint i = 0; i < 3; i++) {
            skit_pose_set_axes(&pose, arm + i, hanging);
            skit_pose_set_axes(&pose, leg + i, glms_quat_identity());
        }
    }
    ankle_m -= skit_pose_place(&pose, SKIT_FOOT_L).position.y;
    skit_pose_move(&pose, rig->stock[SKIT_HIPS], skit_v3(0, ankle_m, 0));
    for (size_t i = 0; i < rig->joint_count; i++)
        joints[i].rest = pose.locals[i];
}

static bool is_of_usable_size(const SkitJointSearch *search, const char *path, SkitDiags *diags)
{
    for (size_t i = 0; i < search->rig->joint_count; i++) {
        const SkitTransform *model = &search->models[i];
        if (glms_vec3_norm(model->translation) + glms_vec3_norm(model->scale) < largest_scale)
            continue;
        skit_error(diags, skit_where_file(path), "rig.too_large",
                   "%s is placed or scaled by over a million", search->rig->joints[i].name);
        skit_hint(diags, "export the rig in metres");
        return false;
    }
    return true;
}

const SkitRig *skit_rig_from_gltf(SkitArena *arena, SkitGltf *gltf, const SkitJointMap *map,
                                  const char **unlike, SkitDiags *diags)
{
    SkitRig *rig = SKIT_NEW(arena, SkitRig);
    *rig = (SkitRig){.joints = gltf->joints, .joint_count = gltf->joint_count};
    SkitTransform *models = SKIT_NEW_ARRAY(arena, SkitTransform, rig->joint_count);
    bool *bones = SKIT_NEW_ARRAY(arena, bool, rig->joint_count);
    for (size_t i = 0; i < rig->joint_count; i++) {
        models[i] = skit_rig_rest(rig, (int32_t)i);
        bones[i] = gltf->sources[i].bone;
    }
    SkitJointSearch search = {rig, models, bones};
    int32_t told[SKIT_JOINT_COUNT];
    if (!is_of_usable_size(&search, gltf->path, diags) || !read_map(rig, map, told, diags))
        return NULL;

    /* Shape is trusted only where it finds a whole person, and names do not. */
    *unlike = map_joints(arena, &search, told, false);
    if (*unlike && map_joints(arena, &search, told, true))
        map_joints(arena, &search, told, false);
    else
        *unlike = NULL;

    face_forward(rig, &gltf->joints[0].rest, !*unlike);
    if (*unlike) {
        rig->body = (SkitBody){.hip_height_m = 1, .torso_m = 1};
        skit_rig_measure(rig);
        return rig;
    }
    stand_on_origin(rig, &gltf->joints[0].rest);
    rig->body = guess_body(rig);
    if (rig->body.hip_height_m > longest_legs_m) {
        skit_warn(diags, skit_where_file(gltf->path), "rig.not_metres",
                  "this figure's legs are %ld m long, which the bench's limits are not meant for",
                  lroundf(rig->body.hip_height_m));
        skit_hint(diags, "if it is in centimetres, scale its armature by 0.01");
    }
    skit_rig_measure(rig);
    skit_flesh_from_skin(arena, rig, &gltf->skin);
    let_limbs_hang(arena, rig, gltf->joints);
    return rig;
}
