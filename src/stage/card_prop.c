/* Props, in the cards' own ink and colour, so that they come forward from the set as people do. */
#include "stage/card_prop.h"

#include "base/rng.h"
#include "motion/transform.h"

static const uint32_t palette[] = {0x25B0A8, 0xE2543E, 0xF7B731, 0x8560C8,
                                   0x3F6CCB, 0xF2718A, 0x5EA855};
/* Whatever it stands on, or beside, must not cut into it. */
static const float clearance_m = 0.1f;
static const float rattle_hz = 5.3f;
static const float puff_sec = 1.5f;
enum { puff_count = 12 };

static SkitColor color_of(const SkitPropSample *prop)
{
    if (prop->track->color.a)
        return prop->track->color;
    uint32_t own = palette[(size_t)skit_seed_of(prop->track->id) % SKIT_COUNT(palette)];
    return prop->kind->color.a ? prop->kind->color : SKIT_RGB(own);
}

void skit_pen_load_prop(SkitPen *pen, const SkitPropSample *prop)
{
    for (SkitPaintSlot slot = 0; slot < SKIT_PAINT_WHITE; slot++)
        pen->colors[slot] = slot == SKIT_PAINT_SKIN ? (SkitColor){0} : color_of(prop);
}

static SkitVec3 fingers_of(const SkitPosedProp *prop)
{
    return glms_quat_rotatev(prop->holder->rotations[skit_sided(SKIT_HAND_L, prop->hand)],
                             skit_v3(0, -1, 0));
}

/* How far it points to the right, from -1 to 1: along the hand that holds it, and otherwise in
 * toward the middle of the set. */
static float pointing(const SkitPen *pen, const SkitPosedProp *prop)
{
    if (!prop->holder && prop->state->picture)
        return 1; /* It may have lettering on it. */
    if (!prop->holder) {
        SkitVec3 inward = skit_v3(prop->state->place.now->position.x > 0 ? -1 : 1, 0, 0);
        return copysignf(1, skit_pen_facing(pen, prop->position, inward).x);
    }
    SkitVec3 ahead =
        skit_along(fingers_of(prop),
                   glms_quat_rotatev(prop->holder->rotations[SKIT_HIPS], skit_v3(0, 0, 1)), 0.3f);
    return tanhf(6 * skit_pen_facing(pen, prop->position, ahead).x);
}

/* How far a gun or a broom turns about its grip, to lie along the fingers. Fingers that point at
 * the lens leave it level, and its far end is kept out of the floor. */
static float turn_with_hand_deg(const SkitPen *pen, const SkitPosedProp *prop, float side)
{
    const SkitPropKind *kind = prop->state->kind;
    SkitVec3 seen = skit_pen_facing(pen, prop->position, fingers_of(prop));
    float climb = atan2f(seen.y, seen.x * side + 0.5f * fabsf(seen.z));
    float turn = climb - glm_rad(kind->points_deg);

    float above_m = kind->size_m.y - kind->grip_m;
    SkitVec2 far_end = kind->size_m.x > kind->size_m.y
                           ? skit_v2(kind->size_m.x * 0.75f, 0)
                           : skit_v2(0, above_m > kind->grip_m ? above_m : -kind->grip_m);
    float reach_m = glms_vec2_norm(far_end), drop_m = fmaxf(prop->holder->palms[prop->hand].y, 0);
    if (reach_m > drop_m)
        turn = fmaxf(turn, -asinf(drop_m / reach_m) - atan2f(far_end.y, far_end.x));
    return glm_deg(turn);
}

SkitMount skit_mount_turned_about(const SkitMount *mount, SkitVec2 pivot, float turn_deg)
{
    SkitMount turned = skit_mount_turned(skit_mount_on(mount, pivot.x, pivot.y, 1), turn_deg);
    return skit_mount_on(&turned, -pivot.x, -pivot.y, 1);
}

static SkitMount turned_about(const SkitMount *mount, float y, float turn_deg)
{
    return skit_mount_turned_about(mount, skit_v2(0, y), turn_deg);
}

/* A knife or a sword is not left standing on its hilt, nor a pen or a flower on its end. */
static bool lies_down(const SkitPropKind *kind)
{
    const float pen_m = 0.4f; /* A broom or a cane, which points down too, is left leaning. */
    const float slender = 2.05f;
    if (kind->flat)
        return kind->size_m.y > slender * kind->size_m.x;
    return (kind->points_deg > 0 || (kind->points_deg < 0 && kind->size_m.y < pen_m)) &&
           kind->size_m.y > kind->size_m.x;
}

/* From 0 in a hand or in the air, to 1 once it has been put down. */
static float settled(const SkitPropSample *prop)
{
    const SkitPropKey *from = prop->place.before, *to = prop->place.now;
    if (to->arc_m > 0 && prop->place.weight < 1)
        return 0;
    return glm_lerp(from->held_by ? 0 : 1, to->held_by ? 0 : 1, prop->place.weight) *
           (1 - prop->float_weight);
}

/* Tips a card back about its base. The slant shows that it lies, and has not merely shrunk; and it
 * keeps more height than perspective would leave it, so that a letter can be told from a map. */
static SkitMount tipped_back(SkitMount mount, float height, float share)
{
    const float kept = 0.34f, slant = 0.3f, forward = 0.25f;
    SkitVec2 lying = skit_step(glms_vec2_scale(mount.up, kept), mount.right, slant);
    mount.origin = skit_step(mount.origin, mount.right, -slant * height / 2 * share);
    mount.origin = skit_step(mount.origin, mount.up, -forward * kept * height * share);
    mount.up = glms_vec2_lerp(mount.up, lying, share);
    return mount;
}

void skit_stage_art(const SkitPen *pen, const SkitMount *mount, SkitArt art)
{
    SKIT_EACH (const SkitArtPiece, piece, art)
        if (!piece->inside)
            skit_mount_draw(pen, mount, art, piece, (SkitPart){0});
}

static void draw_picture(const SkitPen *pen, const SkitMount *mount, const SkitPicture *picture,
                         SkitVec2 room)
{
    SkitVec2 size = skit_picture_fit(picture, room);
    SkitCutout cutout = {
        .artwork = {picture->id, picture->base64},
        .corner = skit_mount_at(mount, -size.x / 2, size.y),
        .across = glms_vec2_scale(mount->right, size.x),
        .down = glms_vec2_scale(mount->up, -size.y),
        .depth_m = pen->depth_m,
        .order_m = pen->order_m,
    };
    skit_draw_cutout(pen->list, &cutout);
}

void skit_stage_prop_body(const SkitPen *pen, const SkitMount *mount, const SkitPropSample *prop)
{
    if (prop->picture)
        draw_picture(pen, mount, prop->picture,
                     glms_vec2_scale(prop->kind->size_m, 1 / skit_prop_unit_m(prop->kind)));
    skit_stage_art(pen, mount, prop->kind->art);
    if (prop->state)
        skit_stage_art(pen, mount, prop->state->art);
}

/* It grows out of a pocket, and shrinks into one. */
static float pocket_scale(const SkitPropSample *prop)
{
    const float smallest = 0.3f;
    const SkitPropKey *from = prop->place.before, *to = prop->place.now;
    if (!to->held_by || from->hidden == to->hidden)
        return 1;
    return glm_lerp(smallest, 1, to->hidden ? 1 - prop->place.weight : prop->place.weight);
}

/* Puffs swell as they rise from the spout, curl back over the prop, and thin away. */
static void draw_steam(const SkitPen *pen, const SkitMount *upright, float since_sec)
{
    /* The oldest first, so that each billows out from behind the next. */
    float puffs = since_sec / puff_sec * puff_count;
    for (int back = puff_count - 1; back >= 0; back--) {
        float number = floorf(puffs) - (float)back;
        if (number < 0)
            continue;
        float age = (puffs - number) / puff_count, wobble = sinf(number * 2.4f);
        float x = age * (0.55f - 1.35f * age * age) + wobble * 0.2f * age;
        float y = 1.6f * age * (1 - 0.32f * age);
        float radius =
            (0.045f + 0.36f * age) * (1 - glm_smoothstep(0.6f, 1, age)) * (1 + 0.15f * wobble);
        float radius_px = skit_mount_px(upright, radius);
        SkitForm puff = skit_disc(skit_mount_at(upright, x, y), radius_px);
        SkitPart part = skit_pen_part(pen, (SkitShape){&puff, 1}, SKIT_WHITE, 0, radius_px * 0.25f);
        part.shade = SKIT_RGB(0xDDE0DA);
        skit_pen_draw(pen, part);
    }
}

static void draw_rattle_lines(const SkitPen *pen, const SkitMount *mount, SkitVec2 size, float rock)
{
    SkitForms lines = {.count = 0};
    for (int i = 0; i < 2; i++) {
        float x = -size.x / 2 - 0.1f * (float)i - 0.025f * rock, radius = pen->ink_px * 0.45f;
        const SkitVec2 arc[] = {skit_v2(x, size.y * 0.65f), skit_v2(x - 0.13f, size.y * 0.45f),
                                skit_v2(x - 0.05f, size.y * 0.22f)};
        skit_forms_add(
            &lines, skit_mount_curve(mount, arc, skit_v3(radius / 2, radius * 1.5f, radius / 2)));
    }
    skit_pen_fill(pen, skit_shape(&lines), SKIT_WHITE, SKIT_ANYWHERE);
}

/* Round drops leave the rim as a float begins, and wobble above it. */
static void draw_drops(const SkitPen *pen, const SkitMount *rim, const SkitPropSample *prop)
{
    static const SkitVec3 drops[] = {
        {{0, 0.32f, 0.15f}}, {{0.18f, 0.68f, 0.09f}}, {{-0.04f, 0.92f, 0.055f}}};
    SkitForms beads = {.count = 0}, glints = {.count = 0};
    for (size_t i = 0; i < SKIT_COUNT(drops); i++) {
        float wobble = sinf(prop->float_sec * 3.1f + (float)i * 2), weight = prop->float_weight;
        float x = (drops[i].x + wobble * 0.04f) * weight, y = drops[i].y * weight,
              radius = drops[i].z * weight;
        skit_forms_add(&beads, skit_mount_oval(rim, x, y, radius * (1 - 0.1f * wobble),
                                               radius * (1 + 0.1f * wobble)));
        float radius_px = skit_mount_px(rim, radius);
        skit_forms_add(
            &glints, skit_disc(skit_step(skit_mount_at(rim, x, y), skit_v2(0.3f, -0.4f), radius_px),
                               radius_px * 0.28f));
    }
    skit_pen_draw(pen, skit_pen_part(pen, skit_shape(&beads), prop->kind->drink, 0.6f, 0));
    skit_pen_fill(pen, skit_shape(&glints), SKIT_WHITE, SKIT_ANYWHERE);
}

static bool is_at_ear(const SkitPosedProp *prop)
{
    const SkitPosedActor *holder = prop->holder;
    if (!holder)
        return false;
    SkitVec3 palm = skit_unrotate(holder->rotations[SKIT_HEAD],
                                  glms_vec3_sub(holder->palms[prop->hand], holder->cranium));
    return glms_vec3_norm(palm) < 1.8f * holder->state->character->look.body.head_m &&
           fabsf(palm.x) > palm.z;
}

void skit_stage_prop(const SkitPen *from, const SkitPosedProp *posed)
{
    SkitPropSample prop = *posed->state;
    SkitVec2 size_m = prop.kind->size_m;
    float unit_m = skit_prop_unit_m(prop.kind);
    if (!skit_pen_sees(from, posed->position, unit_m * 2.5f + (prop.burst ? 2.f : 0.f)))
        return;
    SkitSpot base = skit_pen_spot(from, posed->position);
    SkitPen pen = *from;
    pen.depth_m = fminf(pen.depth_m, base.depth_m - size_m.x / 2 - clearance_m);
    skit_pen_load_prop(&pen, &prop);

    float unit_px = unit_m * base.px_per_m, way = pointing(&pen, posed), side = copysignf(1, way);
    float held = posed->holder && prop.place.now->held_by ? prop.place.weight : 0;
    if (posed->holder && prop.place.before->hidden != prop.place.now->hidden)
        held = 1;
    base.at.x += way * prop.kind->overhang_m * held * base.px_per_m;
    SkitVec2 size = glms_vec2_scale(size_m, 1 / unit_m);
    SkitMount upright = {base.at, skit_v2(unit_px * side, 0), skit_v2(0, -unit_px), .flat = true};
    float rock = prop.state ? sinf(prop.state_sec * rattle_hz * 2 * GLM_PIf) : 0;
    float rattle_deg = prop.state ? prop.state->rattle_deg : 0;
    /* The poser has already swung the base of a held one round its grip. */
    float pivot = posed->holder ? 0 : size.y / 2;
    SkitMount mount = skit_mount_on(&upright, 0, fabsf(rock) * rattle_deg * 0.006f, 1);
    mount = turned_about(&mount, pivot, rock * rattle_deg - posed->tilt_deg * side);
    float grip = prop.kind->grip_m / unit_m;
    float lain = settled(&prop);
    bool folded = prop.kind->laid.count && lain > 0.5f && !(prop.state && prop.state->art.count);
    if (!folded && lies_down(prop.kind)) {
        float down = prop.kind->flat ? lain : 1 - held;
        mount =
            skit_mount_on(&mount, (grip - size.y / 2) * down, (size.x * 0.35f - grip) * down, 1);
        mount = turned_about(&mount, grip, -90 * down);
    } else if (!folded && prop.kind->flat) {
        mount = tipped_back(mount, size.y, lain);
    }
    if (held > 0 && skit_given(prop.kind->points_deg))
        mount = turned_about(
            &mount, grip, held * (turn_with_hand_deg(&pen, posed, side) + posed->tilt_deg * side));

    if (prop.hidden) {
        skit_stage_burst(&pen, &upright, &prop);
        return;
    }
    float scale = pocket_scale(&prop);
    mount = skit_mount_on(&mount, 0, grip * (1 - scale), scale);
    mount.up = glms_vec2_scale(mount.up, scale);

    if (prop.state && skit_given(prop.state->steam.x)) {
        SkitMount spout = skit_mount_on(&upright, prop.state->steam.x, prop.state->steam.y, 1);
        spout.origin = skit_mount_at(&mount, prop.state->steam.x, prop.state->steam.y);
        draw_steam(&pen, &spout, prop.state_sec);
    }
    if (prop.kind->back.count && is_at_ear(posed))
        skit_stage_art(&pen, &mount, prop.kind->back);
    else if (folded)
        skit_stage_art(&pen, &mount, prop.kind->laid);
    else
        skit_stage_prop_body(&pen, &mount, &prop);
    skit_stage_burst(&pen, &mount, &prop);
    if (rattle_deg > 0)
        draw_rattle_lines(&pen, &upright, size, rock);

    if (posed->holder) {
        prop.float_weight = posed->holder->state->float_weight;
        prop.float_sec = posed->holder->state->float_sec;
    }
    if (prop.kind->drink.a && prop.float_weight > 0.05f) {
        SkitMount rim = skit_mount_on(&mount, 0, size.y, 1);
        draw_drops(&pen, &rim, &prop);
    }
}
