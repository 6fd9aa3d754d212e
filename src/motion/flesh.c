/* A rig's flesh, measured from its mesh, so that a knight in armour sits on the floor and a hand
 * lands on the belly that the rig really has. */
#include "motion/ik.h"
#include "motion/retarget.h"

/* A hull is the outermost point toward each node of a cubic grid. */
enum {
    grid_reach = 4,
    grid_side = 2 * grid_reach + 1,
    hull_ways = grid_side * grid_side * grid_side
};

/* Fewer points than this say nothing of a shape. */
enum { least_points = 4 };

typedef SKIT_LIST(SkitVec3) Points;

static SkitVec3 hull_way(size_t index)
{
    size_t x = index % grid_side, y = index / grid_side % grid_side,
           z = index / grid_side / grid_side;
    return glms_vec3_subs(skit_v3((float)x, (float)y, (float)z), grid_reach);
}

/* The stock joint whose flesh a joint's vertices are: a finger's are the hand's. */
static SkitJoint owner_of(const SkitRig *rig, int32_t joint)
{
    while (joint != SKIT_NO_JOINT && skit_rig_stock_joint(rig, joint) == SKIT_JOINT_COUNT)
        joint = rig->joints[joint].parent;
    SkitJoint stock = joint == SKIT_NO_JOINT ? SKIT_JOINT_COUNT : skit_rig_stock_joint(rig, joint);
    return stock == SKIT_TOE_L || stock == SKIT_TOE_R ? stock - 1 : stock;
}

/* Each joint's vertices, in its standard axes. On a skinned figure a helmet counts as head, but a
 * cape or a sword is no part of the body. */
static void gather(SkitArena *arena, const SkitRig *rig, const SkitSkin *skin, Points *points)
{
    SkitTransform *models = SKIT_NEW_ARRAY(arena, SkitTransform, rig->joint_count);
    SkitJoint *owners = SKIT_NEW_ARRAY(arena, SkitJoint, rig->joint_count);
    for (int32_t i = 0; (size_t)i < rig->joint_count; i++) {
        models[i] = skit_rig_rest(rig, i);
        owners[i] = owner_of(rig, i);
    }
    bool skinned = skit_skin_has_weights(skin);
    for (size_t i = 0; i < skin->vertices.count; i++) {
        const SkitSkinBone *bone = skit_skin_main_bone(skin, i);
        SkitJoint owner = owners[bone->joint];
        if (owner == SKIT_JOINT_COUNT || (skinned && bone->rigid && owner != SKIT_HEAD))
            continue;
        const SkitTransform *joint = &models[rig->stock[owner]];
        SkitQuat axes = glms_quat_mul(joint->rotation, rig->parts[owner].axes);
        SkitVec3 offset = glms_vec3_sub(skit_skin_point(skin, i, models), joint->translation);
        SKIT_PUSH(arena, points[owner], skit_unrotate(axes, offset));
    }
}

static void wrap(SkitArena *arena, SkitFlesh *part, Points points)
{
    bool *taken = SKIT_NEW_ARRAY(arena, bool, points.count);
    for (size_t i = 0; i < hull_ways; i++) {
        SkitVec3 way = hull_way(i);
        size_t furthest = 0;
        for (size_t k = 1; k < points.count; k++)
            if (glms_vec3_dot(points.items[k], way) > glms_vec3_dot(points.items[furthest], way))
                furthest = k;
        if (!taken[furthest])
            SKIT_PUSH(arena, part->hull_m, points.items[furthest]);
        taken[furthest] = true;
    }
}

static void box(SkitFlesh *part, Points points)
{
    SkitVec3 low = points.items[0], high = low;
    SKIT_EACH (const SkitVec3, point, points) {
        low = glms_vec3_minv(low, *point);
        high = glms_vec3_maxv(high, *point);
    }
    part->centre_m = glms_vec3_center(low, high);
    part->radii_m = glms_vec3_scale(glms_vec3_sub(high, low), 0.5f);
}

static SkitVec3 rest_point(const SkitRig *rig, SkitJoint joint)
{
    return skit_rig_rest(rig, rig->stock[joint]).translation;
}

/* Rigs share out a trunk among its joints in every way, so the hips, the belly and the chest keep
 * their usual heights, and are as wide and deep as the whole trunk is there. */
static void slice_trunk(SkitArena *arena, SkitRig *rig, const Points *points, SkitJoint joint)
{
    SkitFlesh *part = &rig->parts[joint], usual = *part;
    Points slice = {0};
    for (SkitJoint owner = SKIT_HIPS; owner <= SKIT_CHEST; owner++) {
        if (!points[owner].count)
            continue;
        SkitVec3 offset = glms_vec3_sub(rest_point(rig, owner), rest_point(rig, joint));
        SKIT_EACH (const SkitVec3, point, points[owner])
            if (fabsf(point->y + offset.y - usual.centre_m.y) <= usual.radii_m.y)
                SKIT_PUSH(arena, slice, glms_vec3_add(*point, offset));
    }
    if (slice.count < least_points)
        return;
    box(part, slice);
    part->centre_m.y = usual.centre_m.y;
    part->radii_m.y = usual.radii_m.y;
}

static float mean_radius_m(Points points)
{
    double sum_m = 0;
    SKIT_EACH (const SkitVec3, point, points)
        sum_m += hypotf(point->x, point->z);
    return (float)(sum_m / (double)points.count);
}

/* One sits on the tops of the thighs as much as on what the hips alone carry. */
static void add_haunches(SkitArena *arena, const SkitRig *rig, Points *hips)
{
    SkitVec3 origin = rest_point(rig, SKIT_HIPS);
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
        SkitJoint thigh = skit_sided(SKIT_THIGH_L, side);
        SkitVec3 socket = glms_vec3_sub(rest_point(rig, thigh), origin);
        for (size_t i = 0; i < hull_ways; i++)
            SKIT_PUSH(
                arena, *hips,
                skit_along(socket, glms_vec3_normalize(hull_way(i)), rig->parts[thigh].radii_m.x));
    }
}

void skit_flesh_from_skin(SkitArena *arena, SkitRig *rig, const SkitSkin *skin)
{
    Points points[SKIT_JOINT_COUNT] = {0};
    gather(arena, rig, skin, points);
    for (SkitJoint joint = 0; joint < SKIT_JOINT_COUNT; joint++)
        if (rig->parts[joint].length_m > 0 && points[joint].count >= least_points)
            rig->parts[joint].radii_m = glms_vec3_fill(mean_radius_m(points[joint]));
    for (SkitJoint joint = SKIT_HIPS; joint <= SKIT_CHEST; joint++)
        if (rig->stock[joint] != SKIT_NO_JOINT)
            slice_trunk(arena, rig, points, joint);
    if (points[SKIT_HIPS].count >= least_points)
        add_haunches(arena, rig, &points[SKIT_HIPS]);

    for (SkitJoint joint = 0; joint < SKIT_JOINT_COUNT; joint++) {
        SkitFlesh *part = &rig->parts[joint];
        if (part->length_m > 0 || points[joint].count < least_points)
            continue;
        wrap(arena, part, points[joint]);
        if (joint > SKIT_CHEST)
            box(part, points[joint]);
        /* A reach takes the palm to be in line with the wrist, wherever the thumb sticks out. */
        if (skit_is_hand(joint))
            part->centre_m = skit_v3(0, part->centre_m.y, 0);
    }
}
