/* An arm is drawn behind the torso, or in front of it, or behind and then one bone of it again in
 * front: folded arms, hands behind the back, or the far hand on the heart. */
#include "stage/card_parts.h"

static const float widest_wrist = 0.21f; /* In hand lengths. */
/* A hand on a desk or a door is not cut by it. */
static const float clearance_m = 0.12f;
static const float touching_m = 0.3f;
/* In arm radii: the ink that is dropped round a joint, so that the arm grows out of the body. */
static const float join_reach = 1.55f;

typedef struct {
    const SkitCard *card;
    SkitSide side;
    SkitPen pen;
    SkitLimb sleeve, bare;
    bool upper_in_front, fore_in_front;
    bool toward_camera; /* The hand then covers the sleeve. */
} Arm;

static float sleeve_end(const Arm *arm)
{
    return fminf(arm->card->outfit->sleeves, 0.98f);
}

/* Whether the palm is nearer than the sleeve, and falls on it. */
static bool palm_covers_sleeve(const Arm *arm)
{
    const SkitCard *card = arm->card;
    SkitSpot palm = skit_pen_spot(&card->pen, card->actor->palms[arm->side]);
    if (palm.depth_m >= card->joints[skit_sided(SKIT_FOREARM_L, arm->side)].depth_m)
        return false;
    /* A hand is always next to a long sleeve's cuff, but only touches a short one by folding. */
    float reach_px = sleeve_end(arm) > 0.5f ? 0 : card->body->hand_m * palm.px_per_m / 2;
    enum { tries = 6 };
    for (int i = 0; i <= tries; i++) {
        float t = sleeve_end(arm) * (float)i / tries;
        if (glms_vec2_distance(palm.at, skit_limb_at(&arm->sleeve, t)) <
            skit_limb_radius(&arm->sleeve, t) + reach_px)
            return true;
    }
    return false;
}

static Arm arm_of(const SkitCard *card, SkitSide side)
{
    const SkitBody *body = card->body;
    SkitJoint root = skit_sided(SKIT_UPPER_ARM_L, side);
    float radius_m = body->arm_m, wrist_m = fminf(radius_m * 0.7f, widest_wrist * body->hand_m);
    Arm arm = {
        card, side, card->pen,
        .sleeve = skit_limb_of(
            card, root, skit_v3(radius_m * SKIT_SHOULDER_SWELL, radius_m * 1.04f, radius_m * 0.9f)),
        .bare = skit_limb_of(card, root, skit_v3(radius_m * 0.9f, radius_m * 0.9f, wrist_m))};
    arm.pen.depth_m = fminf(arm.sleeve.depth_m - clearance_m, card->torso_depth_m);

    /* Measured along the line of sight, which at the frame's edge is not the view's own. */
    const SkitVec3 *joints = card->actor->joints;
    float nearness_m[3];
    for (size_t i = 0; i < SKIT_COUNT(nearness_m); i++) {
        SkitVec3 spine = joints[i == 0 ? SKIT_NECK : SKIT_SPINE];
        SkitVec3 offset = skit_flat(glms_vec3_sub(joints[root + i], spine));
        nearness_m[i] = skit_pen_facing(&card->pen, spine, offset).z;
    }
    arm.upper_in_front = glm_lerp(nearness_m[0], nearness_m[1], 0.3f) > -0.25f * body->shoulder_m;
    arm.fore_in_front = nearness_m[2] > (arm.upper_in_front ? -0.45f : 0.3f) * body->waist_m;
    float forearm_px = glms_vec2_distance(arm.sleeve.at[1], arm.sleeve.at[2]);
    arm.toward_camera = (card->outfit->sleeves > 0.5f && nearness_m[2] > nearness_m[1] &&
                         forearm_px < 1.4f * arm.sleeve.radii[1]) ||
                        palm_covers_sleeve(&arm);
    return arm;
}

/* What a gesture is made with is no prop of the scene, so it is given the makings of one. */
static void draw_tool(const Arm *arm, const SkitTool *tool)
{
    const SkitPropKind *kind = tool->kind;
    const SkitPosedActor *actor = arm->card->actor;
    SkitProp track = {kind->id, kind->id};
    SkitPropKey key = {.held_by = actor->state->track->id, .hand = arm->side};
    SkitPropSample state = {&track, kind, {&key, &key, 1}, kind->states.items};
    SkitVec3 up = glms_vec3_scale(arm->pen.view->right, sinf(glm_rad(tool->tilt_deg)));
    up.y += cosf(glm_rad(tool->tilt_deg));
    SkitVec3 base = skit_along(actor->palms[arm->side], up, -kind->grip_m);
    skit_stage_prop(&arm->pen, &(SkitPosedProp){&state, base, tool->tilt_deg, actor, arm->side});
}

static void draw_held_props(const Arm *arm)
{
    if (arm->card->actor->tools[arm->side].kind)
        draw_tool(arm, &arm->card->actor->tools[arm->side]);
    const SkitPosedFrame *frame = arm->card->frame;
    for (size_t i = 0; i < frame->sample->prop_count; i++)
        if (frame->props[i].holder == arm->card->actor && frame->props[i].hand == arm->side)
            skit_stage_prop(&arm->pen, &frame->props[i]);
}

static void draw_skin(const Arm *arm, float from, float to, SkitShape join)
{
    SkitForms skin = {.count = 0};
    float start = fmaxf(from, sleeve_end(arm) - 0.04f);
    if (start < to)
        skit_limb_add(&arm->bare, start, to, &skin);
    if (to < 1) {
        SkitPart part =
            skit_pen_part(&arm->pen, skit_shape(&skin), arm->pen.colors[SKIT_PAINT_SKIN], 1,
                          arm->bare.radii[1] * 0.4f);
        part.ink_without = join;
        skit_pen_draw(&arm->pen, part);
        return;
    }
    skit_card_draw_hand(arm->card, &arm->pen, arm->side, &skin, join);
}

/* Where a sleeve gives way to the torso, so that neither it nor its shade runs on over a strap or
 * a lapel. An arm that crosses the chest, or is seen from the side, keeps all of itself. */
static SkitForm inside_shoulder(const Arm *arm)
{
    SkitVec2 socket = arm->sleeve.at[0], neck = arm->card->joints[SKIT_NECK].at;
    SkitVec2 inward = glms_vec2_normalize(glms_vec2_sub(neck, socket));
    SkitVec2 along = glms_vec2_normalize(glms_vec2_sub(arm->sleeve.at[1], socket));
    float radius = arm->sleeve.radii[0];
    float clear = (1 - glm_smoothstep(-0.3f, 0.2f, glms_vec2_dot(along, inward))) *
                  glm_smoothstep(0.3f, 0.7f, fabsf(cosf(arm->card->torso.yaw)));
    /* So does a short sleeve that is seen end on, or the bare arm would show through. */
    if (sleeve_end(arm) < 0.5f)
        clear *= glm_smoothstep(2.2f, 3.2f, glms_vec2_distance(socket, arm->sleeve.at[1]) / radius);
    /* It tapers to the armpit, and the shade with it. */
    SkitVec2 across = skit_across(along);
    SkitVec2 armpit = skit_step(skit_step(socket, along, radius * 1.5f), across,
                                copysignf(radius, glms_vec2_dot(across, inward)));
    float hanging = glm_smoothstep(0.78f, 0.95f,
                                   -glms_vec2_dot(along, glms_vec2_normalize(arm->card->torso.up)));
    SkitVec2 centre = skit_step(socket, inward, radius * 1.25f);
    /* Under an arm that is held out, it has to be fuller, or the shade smears across the chest. */
    SkitVec2 flank = skit_step(skit_step(socket, inward, radius * 0.95f),
                               glms_vec2_normalize(arm->card->torso.up), -radius * 1.25f);
    return skit_capsule(centre, radius * 1.1f * clear,
                        glms_vec2_lerp(centre, glms_vec2_lerp(flank, armpit, hanging), clear),
                        radius * 0.8f * clear * (1 - hanging));
}

/* A hand goes over the wheel that it holds, but the sleeve stays behind it. */
static SkitPen sleeve_pen(const Arm *arm)
{
    const SkitCard *card = arm->card;
    SkitPen pen = arm->pen;
    if (card->actor->working) {
        const SkitSpot *elbow = &card->joints[skit_sided(SKIT_FOREARM_L, arm->side)];
        float end_m = glm_lerp(elbow->depth_m, elbow[1].depth_m, 2 * sleeve_end(arm) - 1);
        pen.depth_m = fminf(fminf(end_m, elbow->depth_m) - card->body->arm_m, card->torso_depth_m);
    }
    return pen;
}

static void draw_sleeve(const Arm *arm, float from, float to, SkitShape join)
{
    const SkitPen own = sleeve_pen(arm), *pen = &own;
    float end = sleeve_end(arm);
    if (from >= end)
        return;
    SkitForms sleeve = {.count = 0}, cuff = {.count = 0};
    if (end <= to)
        skit_forms_add(&cuff, skit_limb_add_hemmed(&arm->sleeve, 0, end, &sleeve));
    else
        skit_limb_add(&arm->sleeve, 0, to, &sleeve);

    SkitPart part =
        skit_pen_part(pen, skit_shape(&sleeve), skit_pen_color(pen, arm->card->outfit->top), 1,
                      arm->sleeve.radii[1] * 0.5f);
    SkitForms forearm = skit_limb_beyond(&arm->sleeve, from, pen->ink_px);
    if (from > 0)
        part.within = skit_shape(&forearm);
    else
        part.ink_without = join;
    SkitForm shoulder = inside_shoulder(arm);
    if (join.count && from == 0 && shoulder.radii[0] > 1)
        part.without = (SkitShape){&shoulder, 1};
    skit_pen_draw(pen, part);

    SkitColor color = skit_pen_color(pen, arm->card->outfit->cuffs);
    if (color.a)
        skit_pen_draw(pen, skit_pen_part(pen, skit_shape(&cuff), color, 0.75f, 0));
}

static SkitForm round_shoulder(const Arm *arm)
{
    /* From the side, the line is all that tells the arm from the body, so it comes up further. */
    float side_on = powf(sinf(arm->card->torso.yaw), 2), radius = arm->sleeve.radii[0];
    SkitVec2 back = glms_vec2_normalize(glms_vec2_sub(arm->sleeve.at[0], arm->sleeve.at[1]));
    return skit_disc(skit_step(arm->sleeve.at[0], back, radius * 0.7f * side_on),
                     radius * glm_lerp(join_reach, 1.3f, side_on));
}

/* An arm that is folded right up needs a line where the forearm lies on the upper arm. */
static void draw_fold(const Arm *arm)
{
    const SkitLimb *limb = sleeve_end(arm) > 0.5f ? &arm->sleeve : &arm->bare;
    SkitVec2 upper = glms_vec2_normalize(glms_vec2_sub(limb->at[0], limb->at[1]));
    SkitVec2 fore = glms_vec2_normalize(glms_vec2_sub(limb->at[2], limb->at[1]));
    if (glms_vec2_dot(upper, fore) < 0.5f)
        return;
    SkitForms forearm = {.count = 0}, upper_arm = {.count = 0};
    skit_limb_add(limb, 0.5f, 1, &forearm);
    skit_limb_add(&arm->sleeve, 0, 0.5f, &upper_arm);
    SkitForm ends[] = {skit_disc(limb->at[1], limb->radii[1] * 1.35f),
                       skit_disc(limb->at[2], limb->radii[2] * 1.3f)};
    SkitPen pen = sleeve_pen(arm);
    SkitPart line = skit_pen_part(&pen, skit_shape(&forearm), (SkitColor){0}, 0.7f, 0);
    line.within = skit_shape(&upper_arm);
    line.ink_without = (SkitShape){ends, SKIT_COUNT(ends)};
    skit_pen_draw(&pen, line);
}

static void draw_stretch(const Arm *arm, float from, float to, SkitShape join)
{
    bool hand_last = arm->toward_camera && to >= 1;
    /* A bare elbow comes out from under its sleeve, though the forearm goes back over it. */
    bool bare_elbow = hand_last && from < 0.5f && sleeve_end(arm) < 0.5f;
    if (bare_elbow)
        draw_skin(arm, from, 0.5f, join);
    if (hand_last)
        draw_sleeve(arm, from, to, join);
    if (to >= 1)
        draw_held_props(arm);
    if (bare_elbow)
        draw_skin(arm, 0.5f, to,
                  SKIT_SHAPE(skit_disc(arm->bare.at[1], arm->bare.radii[1] + 2 * arm->pen.ink_px)));
    else
        draw_skin(arm, from, to, join);
    if (!hand_last)
        draw_sleeve(arm, from, to, join);
    if (from == 0 && to >= 1 && !bare_elbow)
        draw_fold(arm);
}

void skit_card_draw_arm_back(const SkitCard *card, SkitSide side, SkitForms *joins)
{
    Arm arm = arm_of(card, side);
    float root_end = fminf(sleeve_end(&arm) * 0.6f, 0.2f);
    SkitForms root = {.count = 0};
    if (arm.upper_in_front && arm.fore_in_front) {
        /* Only the outline of the shoulder, where the arm in front drops its own. */
        skit_limb_add_hemmed(&arm.sleeve, 0, fminf(sleeve_end(&arm), 0.5f), &root);
        SkitPart outline = skit_pen_part(&arm.pen, skit_shape(&root),
                                         skit_pen_color(&arm.pen, card->outfit->top), 1, 0);
        SkitForm reach = skit_disc(arm.sleeve.at[0], arm.sleeve.radii[0] * (join_reach + 0.3f));
        outline.within = (SkitShape){&reach, 1};
        skit_pen_draw(&arm.pen, outline);
        return;
    }
    draw_stretch(&arm, 0, 1, SKIT_ANYWHERE);
    if (!arm.upper_in_front)
        skit_limb_add(&arm.sleeve, 0, root_end * 0.3f, joins);
}

/* How far along a far arm comes in front. That is at the elbow, unless the forearm runs out from
 * behind the torso, where a round elbow with no outline would lie on the chest. */
static float comes_in_front(const Arm *arm)
{
    const SkitRing *waist = &arm->card->rings[SKIT_SPINE];
    SkitVec2 across = glms_vec2_normalize(waist->right);
    float elbow_px = glms_vec2_dot(glms_vec2_sub(arm->sleeve.at[1], waist->centre), across);
    float wrist_px = glms_vec2_dot(glms_vec2_sub(arm->sleeve.at[2], waist->centre), across);
    float edge_px = glms_vec2_norm(waist->right) + arm->sleeve.radii[1];
    if (elbow_px * wrist_px <= 0 || fabsf(elbow_px) >= edge_px || fabsf(wrist_px) <= edge_px)
        return 0.5f;
    return glm_lerp(0.5f, 0.98f, glm_percent(fabsf(elbow_px), fabsf(wrist_px), edge_px));
}

static void draw_far_forearm(const Arm *arm)
{
    float from = comes_in_front(arm);
    SkitForm join = skit_disc(skit_limb_at(&arm->sleeve, from), arm->sleeve.radii[1] * join_reach);
    draw_stretch(arm, from, 1, SKIT_SHAPE(join));
}

void skit_card_draw_arm_front(const SkitCard *card, SkitSide side)
{
    Arm arm = arm_of(card, side);
    /* A hand that is on somebody else goes over their card. */
    if (card->actor->touching[side] && arm.upper_in_front)
        arm.pen.order_m -= touching_m;
    if (arm.upper_in_front)
        draw_stretch(&arm, 0, arm.fore_in_front ? 1 : 0.5f, SKIT_SHAPE(round_shoulder(&arm)));
    else if (arm.fore_in_front)
        draw_far_forearm(&arm);
}
