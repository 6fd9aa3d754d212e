/* Hands have three fingers and a thumb. They are drawn flat whichever way they are turned, since a
 * hand seen edge on reads as a stump. */
#include "stage/card_parts.h"

/* From the wrist, in hand lengths: x toward the thumb, and y toward the fingertips. */
typedef struct {
    SkitVec2 root, tip;
} Digit;

typedef struct {
    Digit digits[4]; /* The thumb is last. */
    Digit creases[3];
} HandDrawing;

// clang-format off
#define DIGIT(x0, y0, x1, y1) {{{x0, y0}}, {{x1, y1}}}
static const HandDrawing drawings[] = {
    [SKIT_HAND_RELAXED] = {
        {DIGIT(.16f, .42f, .19f, .85f), DIGIT(-.02f, .42f, .02f, .9f),
         DIGIT(-.18f, .42f, -.16f, .8f), DIGIT(.18f, .22f, .42f, .5f)},
        {DIGIT(.08f, .66f, .11f, .92f), DIGIT(-.09f, .64f, -.07f, .87f)}},
    [SKIT_HAND_OPEN] = {
        {DIGIT(.15f, .45f, .31f, .88f), DIGIT(0, .5f, -.01f, .96f),
         DIGIT(-.15f, .45f, -.33f, .83f), DIGIT(.15f, .22f, .54f, .38f)},
        {DIGIT(0, 0, 0, 0)}},
    [SKIT_HAND_FIST] = {
        {DIGIT(.18f, .45f, .18f, .6f), DIGIT(0, .45f, 0, .63f),
         DIGIT(-.18f, .45f, -.18f, .59f), DIGIT(.2f, .2f, .29f, .38f)},
        {DIGIT(.09f, .54f, .09f, .69f), DIGIT(-.09f, .54f, -.09f, .69f),
         DIGIT(.3f, .49f, .12f, .38f)}},
    [SKIT_HAND_POINT] = {
        {DIGIT(.19f, .4f, .3f, 1.04f), DIGIT(-.01f, .45f, -.01f, .62f),
         DIGIT(-.19f, .45f, -.2f, .58f), DIGIT(.16f, .2f, .2f, .3f)},
        {DIGIT(.1f, .54f, .11f, .69f), DIGIT(-.1f, .54f, -.1f, .68f),
         DIGIT(.24f, .36f, .02f, .42f)}},
    [SKIT_HAND_HOLD] = {
        {DIGIT(.17f, .42f, .17f, .66f), DIGIT(0, .42f, 0, .7f),
         DIGIT(-.17f, .42f, -.17f, .64f), DIGIT(.18f, .2f, .4f, .42f)},
        {DIGIT(.085f, .52f, .085f, .75f), DIGIT(-.085f, .52f, -.085f, .73f)}},
    [SKIT_HAND_THUMB] = {
        {DIGIT(.18f, .45f, .18f, .6f), DIGIT(0, .45f, 0, .63f),
         DIGIT(-.18f, .45f, -.18f, .59f), DIGIT(.2f, .27f, .66f, .25f)},
        {DIGIT(.09f, .48f, .09f, .69f), DIGIT(-.09f, .48f, -.09f, .69f)}},
};
// clang-format on

static const float finger_radius = 0.105f, palm_radius = 0.28f;
static const float shortest = 0.75f;     /* However much it points at the camera. */
static const float least_crease_px = 14; /* Of hand length. */

static SkitVec2 on_screen(const SkitCard *card, SkitJoint hand, SkitVec3 direction)
{
    SkitVec3 turned = glms_quat_rotatev(card->actor->rotations[hand], direction);
    SkitVec3 seen = skit_pen_facing(&card->pen, card->actor->joints[hand], turned);
    return skit_v2(seen.x, -seen.y);
}

static SkitMount hand_mount(const SkitCard *card, SkitSide side)
{
    SkitJoint hand = skit_sided(SKIT_HAND_L, side);
    const SkitSpot *wrist = &card->joints[hand];
    SkitVec2 fingers = on_screen(card, hand, skit_v3(0, -1, 0));
    /* Edge on, the thumb shows on the palm's side. */
    SkitVec2 thumb = on_screen(card, hand, skit_v3(side == SKIT_LEFT ? -0.6f : 0.6f, 0, 1));
    SkitVec2 along = skit_direction_or(fingers, skit_v2(0, 1)), across = skit_across(along);
    float length_px = card->body->hand_m * wrist->px_per_m;
    return (SkitMount){
        .origin = wrist->at,
        .right = glms_vec2_scale(across, copysignf(length_px, glms_vec2_dot(thumb, across))),
        .up = glms_vec2_scale(along, length_px * glm_lerp(shortest, 1, glms_vec2_norm(fingers))),
    };
}

static SkitForm digit_form(const SkitMount *mount, Digit digit, float root_px, float tip_px)
{
    return skit_capsule(skit_mount_at(mount, digit.root.x, digit.root.y), root_px,
                        skit_mount_at(mount, digit.tip.x, digit.tip.y), tip_px);
}

void skit_card_draw_hand(const SkitCard *card, const SkitPen *pen, SkitSide side, SkitForms *forms,
                         SkitShape ink_without)
{
    const HandDrawing *drawing = &drawings[card->actor->hands[side]];
    SkitMount mount = hand_mount(card, side);
    float length_px = glms_vec2_norm(mount.right), finger_px = finger_radius * length_px;
    skit_forms_add(forms, digit_form(&mount, (Digit){skit_v2(0, 0.06f), skit_v2(0, 0.35f)},
                                     0.2f * length_px, palm_radius * length_px));
    for (size_t i = 0; i < SKIT_COUNT(drawing->digits); i++)
        skit_forms_add(forms, digit_form(&mount, drawing->digits[i], finger_px * 1.08f, finger_px));
    SkitPart part = skit_pen_part(pen, skit_shape(forms), pen->colors[SKIT_PAINT_SKIN], 0.9f,
                                  0.08f * length_px);
    part.ink_without = ink_without;
    skit_pen_draw(pen, part);

    SkitForms creases = {.count = 0};
    for (size_t i = 0; i < SKIT_COUNT(drawing->creases); i++)
        if (drawing->creases[i].tip.y > 0 && length_px > least_crease_px)
            skit_forms_add(&creases, digit_form(&mount, drawing->creases[i], pen->ink_px * 0.2f,
                                                pen->ink_px * 0.32f));
    skit_pen_fill(pen, skit_shape(&creases), SKIT_INK, SKIT_ANYWHERE);
}
