/* An artist's lay figure: each part is the very flesh that rows rest on the floor and reach for. */
#include "motion/ik.h"
#include "motion/skin.h"

/* The rings are even in number, so that a shape can be drawn out between its two halves. */
enum { rings = 14, meridians = 20 };

static const SkitVec3 skin_color = {{0.78f, 0.42f, 0.25f}}, coat_color = {{0.5f, 0.33f, 0.11f}},
                      trouser_color = {{0.08f, 0.12f, 0.26f}}, dark_color = {{0.05f, 0.03f, 0.04f}};

/* Under 1, an ellipsoid swells toward its box. */
static const float shoe_roundness = 0.45f;

typedef struct {
    SkitJoint joint;
    SkitVec3 color;
    SkitVec3 centre_m, radii_m; /* In the joint's standard axes. */
    float length_m;             /* How far its lower half is drawn down. */
    float roundness;            /* 0 is taken for 1. */
} Blob;

static SkitVec3 blob_point(const Blob *blob, size_t ring, size_t meridian)
{
    bool lower = ring >= rings / 2;
    float down = blob->length_m > 0 ? GLM_PIf * (float)(ring - lower) / (rings - 2)
                                    : GLM_PIf * (float)ring / (rings - 1);
    float round = 2 * GLM_PIf * (float)meridian / meridians;
    SkitVec3 unit = skit_v3(sinf(down) * sinf(round), cosf(down), sinf(down) * cosf(round));
    for (size_t i = 0; blob->roundness > 0 && i < 3; i++)
        unit.raw[i] = copysignf(powf(fabsf(unit.raw[i]), blob->roundness), unit.raw[i]);
    SkitVec3 point = glms_vec3_add(blob->centre_m, glms_vec3_mul(unit, blob->radii_m));
    point.y -= lower ? blob->length_m : 0;
    return point;
}

static void add_blob(SkitArena *arena, SkitSkin *skin, const SkitPose *rest, Blob blob)
{
    SkitPlace place = skit_pose_place(rest, blob.joint);
    uint32_t bone = (uint32_t)rest->rig->stock[blob.joint];
    /* Each pole is one vertex, so that every triangle has an area. */
    uint32_t grid[rings][meridians];
    for (size_t ring = 0; ring < rings; ring++) {
        bool pole = ring == 0 || ring == rings - 1;
        for (size_t i = 0; i < meridians; i++) {
            if (!pole || i == 0)
                SKIT_PUSH(arena, skin->vertices,
                          (SkitSkinVertex){skit_place_point(place, blob_point(&blob, ring, i)),
                                           blob.color,
                                           {bone},
                                           {1}});
            grid[ring][i] = (uint32_t)skin->vertices.count - 1;
        }
    }
    for (size_t ring = 0; ring + 1 < rings; ring++) {
        for (size_t i = 0; i < meridians; i++) {
            size_t next = (i + 1) % meridians;
            const uint32_t *above = grid[ring], *below = grid[ring + 1];
            const uint32_t corners[] = {above[i], below[i],    below[next],
                                        above[i], below[next], above[next]};
            for (size_t k = ring + 2 == rings ? 3 : 0; k < (ring == 0 ? 3 : 6); k++)
                SKIT_PUSH(arena, skin->corners, corners[k]);
        }
    }
}

static Blob flesh_of(const SkitRig *rig, SkitJoint joint, SkitVec3 color)
{
    const SkitFlesh *part = &rig->parts[joint];
    return (Blob){joint,         color,          part->centre_m,
                  part->radii_m, part->length_m, skit_is_foot(joint) ? shoe_roundness : 0};
}

/* Eyes and a nose, so that a nod can be seen. They are placed and sized in radii of the head. */
static void add_face(SkitArena *arena, SkitSkin *skin, const SkitPose *rest)
{
    const Blob features[] = {
        {SKIT_HEAD, dark_color, {{0.36f, 0.05f, 0.88f}}, {{0.1f, 0.13f, 0.1f}}},
        {SKIT_HEAD, dark_color, {{-0.36f, 0.05f, 0.88f}}, {{0.1f, 0.13f, 0.1f}}},
        {SKIT_HEAD, skin_color, {{0, -0.2f, 0.97f}}, {{0.13f, 0.13f, 0.2f}}},
    };
    const SkitFlesh *head = &rest->rig->parts[SKIT_HEAD];
    for (size_t i = 0; i < SKIT_COUNT(features); i++) {
        Blob blob = features[i];
        blob.centre_m = glms_vec3_add(head->centre_m, glms_vec3_mul(blob.centre_m, head->radii_m));
        blob.radii_m = glms_vec3_mul(blob.radii_m, head->radii_m);
        add_blob(arena, skin, rest, blob);
    }
}

/* What joins the measured parts: a neck, and a shoulder on each side. */
static void add_joins(SkitArena *arena, SkitSkin *skin, const SkitPose *rest)
{
    const SkitBody *body = &rest->rig->body;
    float thick_m = 1.1f * body->arm_m;
    add_blob(arena, skin, rest,
             (Blob){SKIT_NECK, skin_color, skit_v3(0, 2 * thick_m, 0), glms_vec3_fill(thick_m),
                    3 * thick_m});
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
        SkitJoint shoulder = skit_sided(SKIT_SHOULDER_L, side);
        SkitVec3 out_m = rest->rig->joints[shoulder + 1].rest.translation;
        add_blob(arena, skin, rest,
                 (Blob){shoulder, coat_color, skit_v3(out_m.x / 3, out_m.y * 0.8f, 0),
                        skit_v3(fabsf(out_m.x), 1.3f * thick_m, 1.3f * thick_m)});
    }
}

SkitSkin skit_mannequin(SkitArena *arena, const SkitRig *rig)
{
    SkitSkin skin = {0};
    SkitTransform locals[SKIT_JOINT_COUNT];
    SkitPose rest = skit_pose_rest(rig, locals);
    for (int32_t joint = 0; joint < SKIT_JOINT_COUNT; joint++) {
        SkitVec3 at = skit_rig_rest(rig, joint).translation;
        SKIT_PUSH(
            arena, skin.bones,
            (SkitSkinBone){joint, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -at.x, -at.y, -at.z, 1}});
    }

    const struct {
        SkitJoint joint;
        SkitVec3 color;
    } parts[] = {
        {SKIT_HIPS, trouser_color}, {SKIT_SPINE, coat_color},       {SKIT_CHEST, coat_color},
        {SKIT_HEAD, skin_color},    {SKIT_UPPER_ARM_L, coat_color}, {SKIT_FOREARM_L, coat_color},
        {SKIT_HAND_L, skin_color},  {SKIT_THIGH_L, trouser_color},  {SKIT_SHIN_L, trouser_color},
        {SKIT_FOOT_L, dark_color},
    };
    for (size_t i = 0; i < SKIT_COUNT(parts); i++) {
        SkitJoint joint = parts[i].joint;
        add_blob(arena, &skin, &rest, flesh_of(rig, joint, parts[i].color));
        if (skit_mirrored(joint) != joint)
            add_blob(arena, &skin, &rest, flesh_of(rig, skit_mirrored(joint), parts[i].color));
    }
    add_joins(arena, &skin, &rest);
    add_face(arena, &skin, &rest);
    return skin;
}
