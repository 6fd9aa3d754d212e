/* The trousers are one shape from the waist down, so there is no seam at the hips. The nearer leg
 * is then drawn again, to have its own line where it crosses the other. */
#include "stage/card_parts.h"

static const float shade_m = 0.036f;
static const float clearance_m = 0.06f;
static const float trouser_end = 0.965f;
/* A toe that points at the camera would be a stub, so feet are drawn turned out, and then turned
 * further to whichever side they point. */
static const float splay_deg = 10, cheat_deg = 30, dangling_cheat_deg = 55, cheat_within_deg = 5;
static const float sole_m = 0.027f;
/* How far a knee comes up or forward, in thigh lengths, before it covers the torso. */
static const float raised_knee = 0.55f;
static const float longest_jacket = 0.35f; /* In thigh lengths; anything longer covers the lap. */
static const float shortest_dress = 0.75f,
                   longest_dress = 0.9f; /* The longest hang down the shins. */

typedef struct {
    const SkitCard *card;
    SkitSide side;
    SkitPen pen;
    SkitLimb trouser, bare;
    float covered; /* The share of it that has trouser on. */
} Leg;

static Leg leg_of(const SkitCard *card, SkitSide side)
{
    float radius_m = card->body->leg_m;
    SkitJoint root = skit_sided(SKIT_THIGH_L, side);
    Leg leg = {card,
               side,
               card->pen,
               .trouser = skit_limb_of(
                   card, root, skit_v3(radius_m * 1.08f, radius_m * 0.9f, radius_m * 0.78f)),
               .bare = skit_limb_of(card, root,
                                    skit_v3(radius_m * 0.92f, radius_m * 0.72f, radius_m * 0.5f)),
               .covered = fminf(card->outfit->legs, trouser_end)};
    leg.pen.depth_m = fminf(leg.trouser.depth_m - clearance_m, card->torso_depth_m);
    return leg;
}

/* A point of the shoe, in metres from the ankle: up, and toward the toe. */
static SkitVec2 shoe_point(const Leg *leg, SkitQuat rotation, float up_m, float ahead_m)
{
    SkitVec3 ankle = leg->card->actor->joints[skit_sided(SKIT_FOOT_L, leg->side)];
    return skit_pen_spot(&leg->pen, glms_vec3_add(ankle, glms_quat_rotatev(
                                                             rotation, skit_v3(0, up_m, ahead_m))))
        .at;
}

static SkitQuat shoe_rotation(const Leg *leg)
{
    SkitJoint foot = skit_sided(SKIT_FOOT_L, leg->side);
    SkitQuat rotation = leg->card->actor->rotations[foot];
    /* Its heading comes from its side, which stays level when the toes point down. */
    SkitVec3 left = skit_pen_facing(&leg->pen, leg->card->actor->joints[foot],
                                    glms_quat_rotatev(rotation, skit_v3(1, 0, 0)));
    float out = glm_rad(leg->side == SKIT_LEFT ? splay_deg : -splay_deg) * left.x * left.x;
    float heading = atan2f(-left.z, left.x) + out;
    float cheat = glm_rad(glm_lerp(cheat_deg, dangling_cheat_deg, leg->pen.float_weight)) *
                  tanhf(sinf(heading) / glm_rad(cheat_within_deg)) * left.x * fabsf(left.x);
    SkitVec3 up = glms_quat_rotatev(leg->card->actor->rotations[SKIT_HIPS], skit_v3(0, 1, 0));
    return glms_quat_mul(glms_quatv(out + cheat, up), rotation);
}

static void draw_shoe(const Leg *leg)
{
    const SkitCard *card = leg->card;
    SkitJoint foot = skit_sided(SKIT_FOOT_L, leg->side);
    SkitQuat rotation = shoe_rotation(leg);

    float length_m = card->body->foot_m, radius_m = fminf(length_m * 0.215f, 0.058f);
    float scale = card->joints[foot].px_per_m, radius = radius_m * scale;
    float low_m = radius_m - SKIT_ANKLE_M, toe_m = length_m * 0.78f - radius_m,
          heel_m = -length_m * 0.04f;
    SkitVec2 ankle = card->joints[foot].at;
    SkitVec2 heel = shoe_point(leg, rotation, low_m, heel_m),
             toe = shoe_point(leg, rotation, low_m, toe_m);
    SkitVec2 lift = glms_vec2_sub(shoe_point(leg, rotation, low_m + sole_m, heel_m), heel);

    SkitPen pen = leg->pen;
    pen.depth_m = fminf(pen.depth_m, card->joints[foot].depth_m - length_m);
    SkitColor leather = pen.colors[SKIT_PAINT_SHOES];
    SkitColor sole = skit_color_mix(leather, SKIT_RGB(0xEADBC0), leather.g < 0x30 ? 0.3f : 0.9f);
    SkitForm underside = skit_capsule(heel, radius, toe, radius);
    SkitForm vamp = skit_capsule(skit_step(heel, lift, 0.8f), radius, skit_step(toe, lift, 0.62f),
                                 radius * 0.92f);
    SkitVec2 instep[] = {skit_step(ankle, lift, 0.35f), skit_step(heel, lift, 0.8f),
                         skit_step(glms_vec2_lerp(heel, toe, 0.6f), lift, 0.7f)};
    SkitForm collar = skit_polygon(instep, SKIT_COUNT(instep), radius * 0.92f);
    skit_pen_draw(&pen, skit_pen_part(&pen, SKIT_SHAPE(underside, vamp, collar), sole, 1, 0));
    skit_pen_draw(&pen,
                  skit_pen_part(&pen, SKIT_SHAPE(vamp, collar), leather, 0.5f, radius * 0.35f));
}

static void draw_shin(const Leg *leg, float from)
{
    if (leg->covered >= trouser_end)
        return;
    SkitForms bare = {.count = 0};
    skit_limb_add(&leg->bare, fmaxf(from, leg->covered - 0.06f), 1, &bare);
    SkitPart part = skit_pen_part(&leg->pen, skit_shape(&bare),
                                  skit_pen_color(&leg->pen, leg->card->outfit->shins), 1,
                                  leg->bare.radii[1] * 0.45f);
    skit_pen_draw(&leg->pen, part);
}

/* Draws a leg from `from` down, with its trouser joined to `cloth` and trimmed as `trim` is. */
static void draw_leg(const Leg *leg, float from, SkitForms cloth, SkitPart trim)
{
    const SkitCard *card = leg->card;
    const SkitPen *pen = &leg->pen;
    const SkitSpot *knee = &card->joints[skit_sided(SKIT_SHIN_L, leg->side)];
    bool sole_first = knee[1].depth_m < knee->depth_m - card->body->hip_height_m * 0.25f;
    draw_shin(leg, from);
    if (!sole_first)
        draw_shoe(leg);

    SkitForms turn_up = {.count = 0};
    if (leg->covered > from)
        skit_forms_add(&turn_up, skit_limb_add_hemmed(&leg->trouser, from, leg->covered, &cloth));
    SkitPart part =
        skit_pen_part(pen, skit_shape(&cloth), skit_pen_color(pen, card->outfit->bottom), 1,
                      shade_m * knee->px_per_m);
    part.within = trim.within;
    part.without = trim.without;
    skit_pen_draw(pen, part);
    SkitColor color = skit_pen_color(pen, card->outfit->turn_ups);
    if (color.a)
        skit_pen_draw(pen, skit_pen_part(pen, skit_shape(&turn_up), color, 0.8f,
                                         leg->trouser.radii[2] * 0.25f));
    if (sole_first)
        draw_shoe(leg);
}

static SkitSide near_side(const SkitCard *card)
{
    const SkitSpot *left = &card->joints[SKIT_THIGH_L], *right = &card->joints[SKIT_THIGH_R];
    return left->depth_m + left[1].depth_m * 0.3f < right->depth_m + right[1].depth_m * 0.3f
               ? SKIT_LEFT
               : SKIT_RIGHT;
}

static SkitSide other(SkitSide side)
{
    return side == SKIT_LEFT ? SKIT_RIGHT : SKIT_LEFT;
}

static SkitForm haunch(const Leg *leg)
{
    float t = fminf(0.14f, leg->covered * 0.3f);
    return skit_card_haunch(leg->card, skit_limb_at(&leg->trouser, t),
                            skit_limb_radius(&leg->trouser, t));
}

void skit_card_draw_legs(const SkitCard *card)
{
    Leg near = leg_of(card, near_side(card)), far = leg_of(card, other(near.side));
    far.pen.depth_m = near.pen.depth_m = fminf(far.pen.depth_m, near.pen.depth_m);

    SkitForms both = {.count = 0};
    skit_card_pelvis(card, &both);
    if (near.covered > 0) {
        skit_forms_add(&both, haunch(&near));
        skit_forms_add(&both, haunch(&far));
        skit_limb_add(&near.trouser, 0, near.covered * 0.5f, &both);
    }
    draw_leg(&far, 0, both, (SkitPart){0});

    float seat_px = near.trouser.radii[0] + card->pen.ink_px * 1.5f;
    SkitForms seat = {.count = 0};
    skit_forms_add(&seat, skit_capsule(near.trouser.at[0], seat_px, far.trouser.at[0], seat_px));
    draw_leg(&near, 0, (SkitForms){.count = 0}, (SkitPart){.without = skit_shape(&seat)});
}

static bool covers_torso(const SkitCard *card, SkitSide side)
{
    const SkitVec3 *thigh = &card->actor->joints[skit_sided(SKIT_THIGH_L, side)];
    SkitVec3 along = glms_vec3_normalize(glms_vec3_sub(thigh[1], thigh[0]));
    SkitVec3 down = glms_quat_rotatev(card->actor->rotations[SKIT_HIPS], skit_v3(0, -1, 0));
    float toward = skit_pen_facing(&card->pen, *thigh, along).z;
    return toward > (glms_vec3_dot(along, down) < raised_knee ? 0.3f : 0.75f);
}

/* A jacket rests on the lap, and does not hang between the knees. */
static void draw_lap(const SkitCard *card)
{
    Leg left = leg_of(card, SKIT_LEFT), right = leg_of(card, SKIT_RIGHT);
    float t = card->outfit->skirt / 2, radius = skit_limb_radius(&left.trouser, t) * 0.95f;
    SkitForm lap = skit_capsule(skit_limb_at(&left.trouser, t), radius,
                                skit_limb_at(&right.trouser, t), radius);
    skit_pen_draw(&left.pen, skit_pen_part(&left.pen, (SkitShape){&lap, 1},
                                           skit_pen_color(&left.pen, card->outfit->bottom), 0.9f,
                                           radius * 0.5f));
}

/* Its hem lies over the tops of the thighs, which would otherwise look stuck on to it. */
static void draw_hem_on_lap(const SkitCard *card)
{
    Leg left = leg_of(card, SKIT_LEFT), right = leg_of(card, SKIT_RIGHT);
    const SkitLimb *a = &left.trouser, *b = &right.trouser;
    float t = card->outfit->skirt / 2, radius = skit_limb_radius(a, t);
    SkitVec2 up = glms_vec2_scale(glms_vec2_normalize(card->torso.up), radius * 0.7f);
    SkitVec2 corners[] = {glms_vec2_add(a->at[0], up), glms_vec2_add(b->at[0], up),
                          glms_vec2_add(skit_limb_at(a, t), up),
                          glms_vec2_add(skit_limb_at(b, t), up)};
    SkitPen pen = left.pen;
    pen.depth_m = fminf(left.pen.depth_m, right.pen.depth_m);
    SkitPart part =
        skit_pen_part(&pen, SKIT_SHAPE(skit_polygon(corners, SKIT_COUNT(corners), radius * 0.9f)),
                      skit_pen_color(&pen, card->outfit->top), 0.9f, radius * 0.3f);
    SkitForm waist = skit_capsule(skit_step(a->at[0], up, 2), radius * 1.25f,
                                  skit_step(b->at[0], up, 2), radius * 1.25f);
    part.ink_without = (SkitShape){&waist, 1};
    skit_pen_draw(&pen, part);
}

/* A dress lies across both knees, and the shins come out from under it. */
static void draw_dress_over_knees(const SkitCard *card)
{
    Leg left = leg_of(card, SKIT_LEFT), right = leg_of(card, SKIT_RIGHT);
    const SkitLimb *a = &left.trouser, *b = &right.trouser;
    float radius = fmaxf(a->radii[1], b->radii[1]) * 1.15f;
    bool hangs = card->outfit->skirt >= longest_dress;
    float hem = hangs ? 0.68f : 0.47f;
    SkitVec2 corners[] = {skit_limb_at(a, 0.2f),  skit_limb_at(b, 0.2f), skit_limb_at(a, 0.47f),
                          skit_limb_at(b, 0.47f), skit_limb_at(a, hem),  skit_limb_at(b, hem)};
    SkitPen pen = left.pen;
    pen.depth_m = fminf(left.pen.depth_m, right.pen.depth_m);
    SkitPart part =
        skit_pen_part(&pen, SKIT_SHAPE(skit_polygon(corners, SKIT_COUNT(corners), radius)),
                      skit_pen_color(&pen, card->outfit->top), 1, radius * 0.4f);
    /* From the side it runs back into the waist with no line across it, as a long one always
     * does. */
    float side_on = glm_smoothstep(0.5f, 2, glms_vec2_distance(a->at[0], a->at[1]) / radius);
    float joined = radius * (hangs ? fmaxf(1.9f * side_on, 1.5f) : 1.9f * side_on);
    SkitForm hips = skit_capsule(a->at[0], joined, b->at[0], joined);
    part.ink_without = (SkitShape){&hips, 1};
    skit_pen_draw(&pen, part);
}

void skit_card_draw_knees(const SkitCard *card)
{
    const SkitSide sides[] = {other(near_side(card)), near_side(card)};
    float from = fmaxf(card->outfit->skirt / 2 + 0.08f, 0.22f);
    bool jacket = card->outfit->skirt > 0 && card->outfit->skirt < longest_jacket;
    bool dress = card->outfit->skirt >= shortest_dress;
    bool both = covers_torso(card, SKIT_LEFT) && covers_torso(card, SKIT_RIGHT);
    if (dress && !both)
        return;
    if (jacket && both)
        draw_lap(card);
    for (size_t i = 0; i < SKIT_COUNT(sides); i++) {
        if (!covers_torso(card, sides[i]))
            continue;
        Leg leg = leg_of(card, sides[i]);
        /* Seen end on, a knee is inked all round; from further round, the thigh runs back into the
         * lap with no line across it. */
        SkitForms thigh = {.count = 0},
                  beyond = skit_limb_beyond(&leg.trouser, from, leg.pen.ink_px);
        bool end_on =
            glms_vec2_distance(leg.trouser.at[0], leg.trouser.at[1]) < 1.6f * leg.trouser.radii[0];
        if (!end_on && leg.covered > from)
            skit_limb_add(&leg.trouser, 0, from, &thigh);
        draw_leg(&leg, from, thigh,
                 (SkitPart){.within = thigh.count ? skit_shape(&beyond) : SKIT_ANYWHERE});
    }
    if (jacket && both)
        draw_hem_on_lap(card);
    if (dress)
        draw_dress_over_knees(card);
}
