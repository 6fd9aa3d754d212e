/* What the tree of joints says for itself, where names say nothing. */
#include "motion/joint_map.h"

enum { limb_joints = 3 };

/* Two limbs are twins where the shorter is this share of the longer. */
static const float alike_share = 0.9f;
/* In lengths of the thigh. */
static const float biggest_foot = 1.8f;
/* A back that is further than this from the line of the legs belongs to an animal on all fours. */
static const float upright_deg = 50;

/* The longest way from a joint down to a tip. */
typedef struct {
    float length;
    size_t joints;
    int32_t next;
} Branch;

typedef struct {
    int32_t fork, roots[2];
    float length;
} Twins;

static SkitVec3 position(const SkitJointSearch *search, int32_t joint)
{
    return search->models[joint].translation;
}

static float apart(const SkitJointSearch *search, int32_t a, int32_t b)
{
    return glms_vec3_distance(position(search, a), position(search, b));
}

static SkitVec3 stock_line(const SkitJointSearch *search, SkitJoint from, SkitJoint to)
{
    const int32_t *stock = search->rig->stock;
    return glms_vec3_sub(position(search, stock[to]), position(search, stock[from]));
}

/* From the feet to the hips. */
static SkitVec3 up_the_legs(const SkitJointSearch *search)
{
    return glms_vec3_normalize(glms_vec3_add(stock_line(search, SKIT_FOOT_L, SKIT_THIGH_L),
                                             stock_line(search, SKIT_FOOT_R, SKIT_THIGH_R)));
}

bool skit_hangs_from(const SkitRig *rig, int32_t joint, int32_t above)
{
    while (above != SKIT_NO_JOINT && joint > above)
        joint = rig->joints[joint].parent;
    return above != SKIT_NO_JOINT && joint == above;
}

static const Branch *measure_branches(SkitArena *arena, const SkitJointSearch *search)
{
    const SkitRig *rig = search->rig;
    Branch *branches = SKIT_NEW_ARRAY(arena, Branch, rig->joint_count);
    for (size_t i = 0; i < rig->joint_count; i++)
        branches[i] = (Branch){0, 1, SKIT_NO_JOINT};
    for (int32_t i = (int32_t)rig->joint_count - 1; i > 0; i--) {
        int32_t parent = rig->joints[i].parent;
        float length = branches[i].length + apart(search, i, parent);
        if (search->bones[i] && length >= branches[parent].length)
            branches[parent] = (Branch){length, branches[i].joints + 1, i};
    }
    return branches;
}

/* The two longest pairs of like branches. */
static void find_twins(const SkitJointSearch *search, const Branch *branches, Twins best[2])
{
    const SkitRig *rig = search->rig;
    for (int32_t a = 1; (size_t)a < rig->joint_count; a++) {
        for (int32_t b = a + 1; (size_t)b < rig->joint_count; b++) {
            Twins twins = {
                rig->joints[a].parent, {a, b}, fminf(branches[a].length, branches[b].length)};
            if (rig->joints[b].parent != twins.fork || branches[a].joints < limb_joints ||
                branches[a].joints != branches[b].joints ||
                twins.length < alike_share * fmaxf(branches[a].length, branches[b].length))
                continue;
            if (twins.length > best[0].length) {
                best[1] = best[0];
                best[0] = twins;
            } else if (twins.length > best[1].length) {
                best[1] = twins;
            }
        }
    }
}

/* A limb's own bones are the longest two that meet, though a cartoon's foot may outdo its thigh. */
static void map_limb(const SkitJointSearch *search, const Branch *branches, int32_t root,
                     SkitJoint upper)
{
    int32_t *stock = search->rig->stock;
    bool leg = upper == skit_sided(SKIT_THIGH_L, skit_side_of(upper));
    float longest = -1;
    for (int32_t joint = root; branches[joint].joints >= limb_joints;
         joint = branches[joint].next) {
        int32_t middle = branches[joint].next, end = branches[middle].next;
        float length = apart(search, joint, middle) * apart(search, middle, end);
        if (length <= longest * (leg ? biggest_foot : 1))
            continue;
        longest = length;
        stock[upper] = joint;
        stock[upper + 1] = middle;
        stock[upper + 2] = end;
        if (leg)
            stock[upper + 3] = branches[end].next;
        else
            stock[upper - 1] = joint == root ? SKIT_NO_JOINT : search->rig->joints[joint].parent;
    }
}

/* Puts one pair of limbs on its true sides: by a name, else by the way that the toes point. */
static void settle_sides(const SkitJointSearch *search, SkitJoint first, SkitJoint last,
                         SkitJoint upper, SkitVec3 left)
{
    int32_t *stock = search->rig->stock;
    SkitSide side = glms_vec3_dot(stock_line(search, skit_mirrored(upper), upper), left) >= 0
                        ? SKIT_LEFT
                        : SKIT_RIGHT;
    skit_name_has_side(search->rig->joints[stock[upper]].name, &side);
    for (SkitJoint joint = first; side == SKIT_RIGHT && joint <= last; joint++) {
        int32_t was = stock[joint];
        stock[joint] = stock[skit_mirrored(joint)];
        stock[skit_mirrored(joint)] = was;
    }
}

void skit_map_by_shape(SkitArena *arena, const SkitJointSearch *search)
{
    SkitRig *rig = search->rig;
    const Branch *branches = measure_branches(arena, search);
    Twins twins[2] = {0};
    find_twins(search, branches, twins);
    bool legs_first = twins[0].fork < twins[1].fork;
    const Twins *legs = &twins[!legs_first], *arms = &twins[legs_first];
    if (twins[1].length == 0 || legs->fork == arms->fork)
        return;
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
        map_limb(search, branches, legs->roots[side], skit_sided(SKIT_THIGH_L, side));
        map_limb(search, branches, arms->roots[side], skit_sided(SKIT_UPPER_ARM_L, side));
    }

    SkitVec3 ahead = skit_v3(0, 0, 1);
    if (rig->stock[SKIT_TOE_L] != SKIT_NO_JOINT && rig->stock[SKIT_TOE_R] != SKIT_NO_JOINT)
        ahead = glms_vec3_add(stock_line(search, SKIT_FOOT_L, SKIT_TOE_L),
                              stock_line(search, SKIT_FOOT_R, SKIT_TOE_R));
    SkitVec3 left = glms_vec3_cross(up_the_legs(search), ahead);
    settle_sides(search, SKIT_THIGH_L, SKIT_TOE_L, SKIT_THIGH_L, left);
    settle_sides(search, SKIT_SHOULDER_L, SKIT_HAND_L, SKIT_UPPER_ARM_L, left);
}

/* The nearest joint that a stock joint and its twin both hang from. */
static int32_t fork_of(const SkitRig *rig, SkitJoint left)
{
    int32_t joint = rig->stock[left];
    while (joint != SKIT_NO_JOINT && !skit_hangs_from(rig, rig->stock[skit_mirrored(left)], joint))
        joint = rig->joints[joint].parent;
    return joint;
}

/* The child of `above` that `joint` is, or hangs from. */
static int32_t step_toward(const SkitRig *rig, int32_t above, int32_t joint)
{
    if (joint == above || !skit_hangs_from(rig, joint, above))
        return SKIT_NO_JOINT;
    while (rig->joints[joint].parent != above)
        joint = rig->joints[joint].parent;
    return joint;
}

/* The top of the spine: of the joints beyond the chest that are on no arm, the one furthest up. */
static int32_t find_head(const SkitJointSearch *search, int32_t chest)
{
    const SkitRig *rig = search->rig;
    int32_t hips = rig->stock[SKIT_HIPS], head = SKIT_NO_JOINT;
    if (hips == SKIT_NO_JOINT || chest == SKIT_NO_JOINT)
        return head;
    int32_t left = step_toward(rig, chest, rig->stock[SKIT_UPPER_ARM_L]);
    int32_t right = step_toward(rig, chest, rig->stock[SKIT_UPPER_ARM_R]);
    SkitVec3 up = glms_vec3_sub(position(search, chest), position(search, hips));
    float highest = glms_vec3_dot(position(search, chest), up);
    for (int32_t i = chest + 1; (size_t)i < rig->joint_count; i++) {
        int32_t step = step_toward(rig, chest, i);
        float height = glms_vec3_dot(position(search, i), up);
        if (search->bones[i] && step != SKIT_NO_JOINT && step != left && step != right &&
            height > highest) {
            highest = height;
            head = i;
        }
    }
    /* A face's joints hang from the head, which is the first joint on the way there to fork. */
    for (int32_t i = (int32_t)rig->joint_count - 1; i > chest; i--) {
        int32_t parent = rig->joints[i].parent;
        if (search->bones[i] && parent > chest && skit_hangs_from(rig, head, parent) &&
            !skit_hangs_from(rig, head, i))
            head = parent;
    }
    return head;
}

static void fill(SkitRig *rig, SkitJoint stock, int32_t joint)
{
    if (rig->stock[stock] == SKIT_NO_JOINT && joint > 0 &&
        skit_rig_stock_joint(rig, joint) == SKIT_JOINT_COUNT)
        rig->stock[stock] = joint;
}

void skit_map_trunk(const SkitJointSearch *search)
{
    SkitRig *rig = search->rig;
    const int32_t *stock = rig->stock;
    int32_t arms = fork_of(rig, SKIT_UPPER_ARM_L);
    fill(rig, SKIT_HIPS, fork_of(rig, SKIT_THIGH_L));
    fill(rig, SKIT_CHEST, arms);
    if (stock[SKIT_NECK] != SKIT_NO_JOINT) /* The arms may hang from the neck. */
        fill(rig, SKIT_CHEST, rig->joints[stock[SKIT_NECK]].parent);
    fill(rig, SKIT_SPINE, step_toward(rig, stock[SKIT_HIPS], stock[SKIT_CHEST]));
    fill(rig, SKIT_HEAD, find_head(search, arms));
    fill(rig, SKIT_NECK, step_toward(rig, arms, stock[SKIT_HEAD]));
}

const char *skit_unlike_a_person(SkitArena *arena, const SkitJointSearch *search)
{
    static const struct {
        SkitJoint joint, above;
    } needed[] = {
        {SKIT_HIPS, SKIT_HIPS},
        {SKIT_CHEST, SKIT_HIPS},
        {SKIT_HEAD, SKIT_CHEST},
        {SKIT_UPPER_ARM_L, SKIT_CHEST},
        {SKIT_UPPER_ARM_R, SKIT_CHEST},
        {SKIT_FOREARM_L, SKIT_UPPER_ARM_L},
        {SKIT_FOREARM_R, SKIT_UPPER_ARM_R},
        {SKIT_HAND_L, SKIT_FOREARM_L},
        {SKIT_HAND_R, SKIT_FOREARM_R},
        {SKIT_THIGH_L, SKIT_HIPS},
        {SKIT_THIGH_R, SKIT_HIPS},
        {SKIT_SHIN_L, SKIT_THIGH_L},
        {SKIT_SHIN_R, SKIT_THIGH_R},
        {SKIT_FOOT_L, SKIT_SHIN_L},
        {SKIT_FOOT_R, SKIT_SHIN_R},
    };
    const SkitRig *rig = search->rig;
    const char *missing = NULL, *loose = NULL;
    for (size_t i = 0; i < SKIT_COUNT(needed); i++) {
        SkitJoint joint = needed[i].joint, above = needed[i].above;
        const char *name = skit_joint_names[joint];
        if (rig->stock[joint] == SKIT_NO_JOINT)
            missing = missing ? skit_format(arena, "%s, %s", missing, name) : name;
        else if (!skit_hangs_from(rig, rig->stock[joint], rig->stock[above]))
            loose = skit_format(arena, "its %s does not hang from its %s", name,
                                skit_joint_names[above]);
    }
    if (missing)
        return skit_format(arena, "it has no joint known as %s", missing);
    if (loose)
        return loose;
    SkitVec3 back = glms_vec3_normalize(stock_line(search, SKIT_HIPS, SKIT_HEAD));
    return glms_vec3_dot(back, up_the_legs(search)) > cosf(glm_rad(upright_deg))
               ? NULL
               : "it does not stand upright on two legs";
}
