/* Where a figure is solid, where his blood lies and where his prompt hangs. All are taken from the
 * flesh of his rig, so they fit a body of any build. */
#include "motion/figure.h"

/* A clip's bounds are those of this many poses along it. */
enum { bounding_poses = 16 };
static const float prompt_gap_m = 0.15f; /* Above the top of the head. */

/* The wound is in the belly, to his right: a direction from the middle of the flesh there. */
static const SkitVec3 wound_way = {{-0.3f, 0.1f, 0.95f}};
static const float stain_of_torso = 0.22f;
/* It has run down the same side. These are in heights of the hips. */
static const SkitVec3 pool_centre = {{-0.16f, 0, 0.16f}};
static const float pool_radius = 0.48f;
static const SkitColor stain_color = {0x8E, 0x2F, 0x3C}, pool_color = {0x7E, 0x2C, 0x3A};

static SkitBounds flesh_bounds(const SkitPose *pose, SkitJoint joint)
{
    const SkitFlesh *part = &pose->rig->parts[joint];
    SkitPlace place = skit_pose_place(pose, joint);
    SkitVec3 centre = skit_place_point(place, part->centre_m), reach;
    bool shoe = joint == SKIT_FOOT_L || joint == SKIT_FOOT_R;
    for (size_t axis = 0; axis < 3; axis++) {
        SkitVec3 way = glms_vec3_zero();
        way.raw[axis] = 1;
        SkitVec3 depth = glms_vec3_mul(skit_unrotate(place.axes, way), part->radii_m);
        reach.raw[axis] = shoe ? glms_vec3_norm_one(depth) : glms_vec3_norm(depth);
    }
    return (SkitBounds){glms_vec3_sub(centre, reach), glms_vec3_add(centre, reach)};
}

static SkitBounds both(SkitBounds a, SkitBounds b)
{
    return (SkitBounds){glms_vec3_minv(a.low, b.low), glms_vec3_maxv(a.high, b.high)};
}

static SkitBounds clip_bounds(const SkitFigure *figure, const SkitClip *clip, int first_pose)
{
    SkitBounds bounds = {glms_vec3_fill(INFINITY), glms_vec3_fill(-INFINITY)};
    for (int i = first_pose; i <= bounding_poses; i++) {
        float time_sec = clip->duration_sec * ((float)i / bounding_poses);
        SkitPose pose = skit_clips_pose(figure->clips, clip, time_sec, figure->spare);
        for (SkitJoint joint = 0; joint < SKIT_JOINT_COUNT; joint++)
            if (figure->rig->stock[joint] != SKIT_NO_JOINT)
                bounds = both(bounds, flesh_bounds(&pose, joint));
    }
    return bounds;
}

/* The living box holds the whole idle, so that his breathing does not jostle a neighbour. */
void skit_figure_measure(SkitFigure *figure)
{
    figure->living_bounds = clip_bounds(figure, figure->idle, 0);
    figure->dead_bounds = clip_bounds(figure, figure->death, bounding_poses);
    /* A head that drops away from the wall opens no way behind him. */
    if (figure->facts.seated)
        figure->dead_bounds = both(figure->dead_bounds, figure->living_bounds);
}

static SkitBounds bounds_now(const SkitFigure *figure)
{
    const SkitBounds *living = &figure->living_bounds, *dead = &figure->dead_bounds;
    if (skit_figure_state(figure) != SKIT_FIGURE_DYING)
        return figure->facts.dead ? *dead : *living;
    /* It grows as he falls, and so eases a bystander aside. */
    float share = figure->dead_for_sec / figure->death->duration_sec;
    return (SkitBounds){glms_vec3_lerp(living->low, dead->low, share),
                        glms_vec3_lerp(living->high, dead->high, share)};
}

static void put(SkitVec3 v, float out[3])
{
    glm_vec3_copy(v.raw, out);
}

SkitFigureBox skit_figure_box(const SkitFigure *figure)
{
    SkitBounds bounds = bounds_now(figure);
    SkitFigureBox box = {.facing_deg = figure->facts.facing_deg};
    put(skit_figure_to_world(figure, glms_vec3_center(bounds.low, bounds.high)), box.centre);
    put(glms_vec3_scale(glms_vec3_sub(bounds.high, bounds.low), 0.5f), box.half_size);
    return box;
}

bool skit_figure_push_out(const SkitFigure *figure, float walker[3], float radius_m)
{
    SkitFigureBox box = skit_figure_box(figure);
    SkitVec3 from_centre = skit_v3(walker[0] - box.centre[0], 0, walker[2] - box.centre[2]);
    SkitVec3 at = skit_turn_y(from_centre, -box.facing_deg);
    float beyond_x = fabsf(at.x) - box.half_size[0], beyond_z = fabsf(at.z) - box.half_size[2];

    /* Outside, it is away from the nearest point; inside, it is through the nearest side. */
    SkitVec3 way = skit_v3(fmaxf(beyond_x, 0), 0, fmaxf(beyond_z, 0));
    float clear_m = glms_vec3_norm(way);
    if (clear_m > 0) {
        way = glms_vec3_divs(way, clear_m);
    } else {
        way = beyond_x > beyond_z ? skit_v3(1, 0, 0) : skit_v3(0, 0, 1);
        clear_m = fmaxf(beyond_x, beyond_z);
    }
    if (!(clear_m < radius_m))
        return false;
    way = skit_turn_y(skit_v3(copysignf(way.x, at.x), 0, copysignf(way.z, at.z)), box.facing_deg);
    glm_vec3_muladds(way.raw, radius_m - clear_m, walker);
    return true;
}

bool skit_figure_search_prompt(const SkitFigure *figure, float anchor[3])
{
    if (skit_figure_state(figure) != SKIT_FIGURE_DEAD)
        return false;
    SkitBounds head = flesh_bounds(&figure->pose, SKIT_HEAD);
    SkitVec3 over = glms_vec3_center(head.low, head.high);
    over.y = head.high.y + prompt_gap_m;
    put(skit_figure_to_world(figure, over), anchor);
    return true;
}

static SkitBlood blood_at(const SkitFigure *figure, int32_t joint, SkitVec3 centre, SkitVec3 normal,
                          float radius_m, SkitColor color)
{
    SkitBlood blood = {.joint = joint, .radius_m = radius_m};
    put(skit_figure_to_world(figure, centre), blood.centre);
    put(skit_turn_y(normal, figure->facts.facing_deg), blood.normal);
    put(glms_vec3_divs(skit_v3(color.r, color.g, color.b), UINT8_MAX), blood.color);
    return blood;
}

static SkitBlood stain_of(const SkitFigure *figure)
{
    const SkitRig *rig = figure->rig;
    SkitJoint belly = rig->stock[SKIT_SPINE] != SKIT_NO_JOINT ? SKIT_SPINE : SKIT_HIPS;
    const SkitFlesh *part = &rig->parts[belly];
    SkitPlace place = skit_pose_place(&figure->pose, belly);
    SkitVec3 way = glms_vec3_normalize(wound_way);
    SkitVec3 surface = glms_vec3_add(part->centre_m, glms_vec3_mul(way, part->radii_m));
    return blood_at(figure, rig->stock[belly], skit_place_point(place, surface),
                    skit_rotate(place.axes, way), stain_of_torso * rig->body.torso_m, stain_color);
}

bool skit_figure_blood(const SkitFigure *figure, SkitBloodKind kind, SkitBlood *blood)
{
    if (!figure->facts.wounded || kind > SKIT_BLOOD_POOL)
        return false;
    float leg_m = figure->rig->body.hip_height_m;
    *blood = kind == SKIT_BLOOD_STAIN
                 ? stain_of(figure)
                 : blood_at(figure, SKIT_NO_JOINT, glms_vec3_scale(pool_centre, leg_m),
                            skit_v3(0, 1, 0), pool_radius * leg_m, pool_color);
    return true;
}
