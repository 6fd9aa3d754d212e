/* The shape of a head, and the places on it where features sit. Lengths are in R, with y up. */
#include "stage/card_head.h"

static const float jaw_y = -0.33f;
/* The jaw juts toward the way that the head faces, and narrows. */
static const float jaw_jut = 0.19f, jaw_narrowing = 0.15f;
static const float cheek_deg = 42, cheek_y = -0.5f;
static const float near_mouth = 1.12f, far_mouth = 1.4f; /* Of the width that a head gives it. */
static const SkitVec3 left_ear = {{1.04f, -0.25f, -0.12f}};

static const SkitHeadStyle *style_of(const SkitCard *card)
{
    return &card->wears[SKIT_WEAR_HEAD]->head;
}

float skit_skull_nod(const SkitCard *card)
{
    return -sinf(card->head.pitch) * fmaxf(cosf(card->head.surface_yaw), 0);
}

static float chin_y(const SkitCard *card)
{
    static const float jaw_drops[SKIT_MOUTH_H + 1] = {[SKIT_MOUTH_C] = 0.05f,
                                                      [SKIT_MOUTH_D] = 0.11f,
                                                      [SKIT_MOUTH_E] = 0.05f,
                                                      [SKIT_MOUTH_F] = 0.02f,
                                                      [SKIT_MOUTH_H] = 0.07f};
    SkitMouth mouth = card->actor->mouth;
    bool gaping = card->mood.mouth == SKIT_REST_OPEN || card->mood.mouth == SKIT_REST_ROUND;
    if (mouth == SKIT_MOUTH_X && !card->actor->state->line && gaping)
        mouth = SKIT_MOUTH_D;
    return -card->body->chin - jaw_drops[mouth] + skit_skull_nod(card) * 0.15f;
}

static float jaw_x(const SkitCard *card)
{
    return jaw_jut * sinf(card->head.yaw);
}

static float jaw_width(const SkitCard *card)
{
    return style_of(card)->jaw * (1 - jaw_narrowing * fabsf(sinf(card->head.yaw)));
}

static SkitMount nose_mount(const SkitCard *card)
{
    SkitMount mount = card->head;
    float side = sinf(mount.yaw), reach = 0.86f + 0.16f * side * side * side * side;
    mount.origin =
        skit_mount_at(&mount, reach * side, skit_skull_nod(card) - style_of(card)->nose_drop);
    mount.nearness = cosf(mount.yaw) + 0.3f;
    mount.yaw = mount.surface_yaw * 0.75f;
    return mount;
}

SkitForm skit_skull_nose(const SkitCard *card)
{
    const SkitHeadStyle *style = style_of(card);
    SkitMount mount = nose_mount(card);
    float side = sinf(card->head.yaw), radius = skit_mount_px(&mount, style->nose);
    SkitVec2 bridge = skit_mount_at(&mount, -side * (0.08f + style->nose_length * 0.5f),
                                    style->nose_length + 0.01f);
    return skit_capsule(bridge, radius * glm_lerp(1, 0.5f, glm_clamp_zo(style->nose_length * 5)),
                        mount.origin, radius);
}

SkitForms skit_skull_forms(const SkitCard *card)
{
    const SkitMount *head = &card->head;
    float x = jaw_x(card), width = jaw_width(card), chin = chin_y(card),
          square = style_of(card)->square;
    SkitForms face = {.count = 0};
    skit_forms_add(&face, skit_mount_oval(head, 0, 0, 0.96f, 1));
    skit_forms_add(&face, skit_mount_oval(head, x, jaw_y, width, jaw_y - chin));
    if (square > 0) {
        float corner = glm_lerp(width, 0.6f, square);
        SkitVec2 corners[] = {skit_mount_at(head, corner - 0.94f, -0.1f),
                              skit_mount_at(head, 0.94f - corner, -0.1f),
                              skit_mount_at(head, x - width + corner, jaw_y),
                              skit_mount_at(head, x + width - corner, jaw_y),
                              skit_mount_at(head, x - (width - corner) * 0.72f, chin + corner),
                              skit_mount_at(head, x + (width - corner) * 0.72f, chin + corner)};
        skit_forms_add(&face,
                       skit_polygon(corners, SKIT_COUNT(corners), skit_mount_px(head, corner)));
    }
    return face;
}

SkitForms skit_skull_nape(const SkitCard *card)
{
    SkitForms nape = {.count = 0};
    float away = glm_smoothstep(95, 150, fabsf(glm_deg(card->head.yaw)));
    if (away > 0)
        skit_forms_add(&nape, skit_mount_oval(&card->head, -0.7f * sinf(card->head.yaw), -0.8f,
                                              0.02f + 0.76f * away, 1.4f));
    return nape;
}

static bool shows_ears(const SkitCard *card)
{
    const SkitWardrobeItem *hair = card->wears[SKIT_WEAR_HAIR];
    return !hair || !hair->covers_ears;
}

/* Its x runs away from the nose. */
static SkitMount ear_mount(const SkitMount *head, SkitSide side)
{
    float out = side == SKIT_LEFT ? 1 : -1;
    SkitVec3 at =
        skit_turn_y(skit_v3(out * left_ear.x, left_ear.y, left_ear.z), glm_deg(head->yaw));
    float away = out * cosf(head->yaw) - sinf(head->yaw) * 0.8f;
    /* It stands out as it passes behind the head, so that little of it is hidden at once. */
    float nearness = at.z + 0.2f,
          x = at.x * (1.06f - 0.06f * glm_smoothstep(0, 0.3f, fabsf(nearness)));
    SkitMount ear = skit_mount_on(head, x, at.y - at.z * sinf(head->pitch), copysignf(1, away));
    ear.nearness = nearness;
    return ear;
}

/* What is worn over the eyes is fitted to them, so that two lenses meet and do not cross. */
static void fit_lenses(SkitMount eyes[2])
{
    const float lens_radius = 0.385f, widest = 1.08f;
    float wanted_px = lens_radius * (glms_vec2_norm(eyes[0].right) + glms_vec2_norm(eyes[1].right));
    float share = fminf(glms_vec2_distance(eyes[0].origin, eyes[1].origin) / wanted_px, widest);
    for (size_t i = 0; i < 2; i++)
        eyes[i].right = glms_vec2_scale(eyes[i].right, share);
}

size_t skit_skull_anchors(const SkitCard *card, const SkitMount *head, SkitArtAnchor anchor,
                          SkitMount mounts[2])
{
    if (anchor == SKIT_ANCHOR_EAR) {
        for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++)
            mounts[side] = ear_mount(head, side);
        return shows_ears(card) ? 2 : 0;
    }
    mounts[0] = anchor == SKIT_ANCHOR_NOSE ? nose_mount(card) : *head;
    if (anchor == SKIT_ANCHOR_CHIN)
        mounts[0].origin =
            skit_mount_at(head, jaw_x(card) * 0.5f, chin_y(card) - skit_skull_nod(card) * 0.6f);
    if (anchor != SKIT_ANCHOR_EYE && anchor != SKIT_ANCHOR_CHEEK)
        return 1;
    size_t count = 0;
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++)
        count += anchor == SKIT_ANCHOR_EYE
                     ? skit_eye_mount(card, side, &mounts[count])
                     : skit_face_mount(card, side == SKIT_LEFT ? cheek_deg : -cheek_deg, cheek_y,
                                       &mounts[count]);
    if (anchor == SKIT_ANCHOR_EYE && count == 2)
        fit_lenses(mounts);
    return count;
}

/* `ear` has its x away from the nose. From behind, an ear is plain and inked all round. */
static void draw_ear(const SkitPen *pen, const SkitMount *ear, bool from_behind)
{
    SkitColor skin = pen->colors[SKIT_PAINT_SKIN];
    SkitForm lobe = skit_mount_oval(ear, 0, 0, 0.17f, 0.22f);
    SkitForm root = skit_mount_oval(ear, -0.22f, -0.02f, 0.15f, 0.17f);
    SkitPart part =
        skit_pen_part(pen, (SkitShape){&lobe, 1}, skin, 0.85f, skit_mount_px(ear, 0.05f));
    part.ink_without = (SkitShape){&root, !from_behind};
    skit_pen_draw(pen, part);
    if (from_behind)
        return;
    float radius = pen->ink_px * 0.32f;
    const SkitVec2 points[] = {skit_v2(-0.02f, 0.1f), skit_v2(0.14f, 0.06f), skit_v2(0.01f, -0.1f)};
    SkitForm fold = skit_mount_curve(ear, points, skit_v3(radius, radius, radius));
    skit_pen_fill(pen, SKIT_SHAPE(fold), skit_color_mix(skit_skin_shade(skin), SKIT_INK, 0.35f),
                  SKIT_ANYWHERE);
}

void skit_skull_draw_ears(const SkitCard *card, const SkitPen *pen, bool near)
{
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT && shows_ears(card); side++) {
        SkitMount ear = ear_mount(&card->head, side);
        if ((ear.nearness > 0) == near)
            draw_ear(pen, &ear, cosf(card->head.yaw + (side == SKIT_LEFT ? 1.1f : -1.1f)) < -0.5f);
    }
}

void skit_skull_draw_blush(const SkitCard *card, const SkitPen *pen, SkitShape face)
{
    SkitMount cheeks[2];
    SkitForms blush = {.count = 0};
    size_t count = skit_skull_anchors(card, &card->head, SKIT_ANCHOR_CHEEK, cheeks);
    for (size_t i = 0; i < count; i++)
        skit_forms_add(&blush, skit_mount_oval(&cheeks[i], 0, 0, 0.19f, 0.11f));
    /* As much red would look painted on a dark skin. */
    float fairness = fminf((float)pen->colors[SKIT_PAINT_SKIN].g / 180, 1);
    skit_pen_fill(pen, skit_shape(&blush),
                  skit_color_faded(SKIT_RGB(0xF0505A),
                                   style_of(card)->blush * fairness * (1 - card->actor->pallor)),
                  face);
}

void skit_skull_draw_nose(const SkitCard *card, const SkitPen *pen)
{
    SkitMount mount = nose_mount(card);
    if (mount.nearness < 0)
        return;
    const SkitHeadStyle *style = style_of(card);
    float size = style->nose, side = sinf(card->head.yaw);
    SkitColor skin = pen->colors[SKIT_PAINT_SKIN];
    SkitForm nose = skit_skull_nose(card);
    SkitPart part = skit_pen_part(
        pen, (SkitShape){&nose, 1},
        skit_color_mix(skin, SKIT_RGB(0xE05048), 0.22f * (1 - card->actor->pallor)), 0.65f, 0);
    /* It is inked below, and along the side that stands off the face. */
    float length = style->nose_length;
    SkitForm joined = skit_mount_oval(&mount, -side * (size * 1.3f + length * 0.6f),
                                      size * 0.9f * (1 - 0.5f * fabsf(side)) + length, size * 1.6f,
                                      size * 1.25f + length * 0.5f);
    part.ink_without = (SkitShape){&joined, 1};
    skit_pen_draw(pen, part);
    skit_pen_fill(
        pen,
        SKIT_SHAPE(skit_mount_oval(&mount, size * 0.3f, size * 0.3f, size * 0.3f, size * 0.2f)),
        skit_color_mix(skin, SKIT_WHITE, 0.45f), SKIT_ANYWHERE);
}

void skit_skull_draw_mouth(const SkitCard *card, const SkitPen *pen)
{
    const SkitHeadStyle *style = style_of(card);
    float side = sinf(card->head.yaw);
    float width =
        (1 - 0.32f * side * side) * (1 - glm_smoothstep(95, 120, fabsf(glm_deg(card->head.yaw))));
    if (width < 0.1f)
        return;
    /* A frown is widest at its foot, where the jaw is narrow, and so sits higher and further in. */
    float frown = glm_clamp_zo(-card->mood.smile);
    float y = skit_skull_nod(card) * 0.72f - style->mouth_drop + 0.03f * frown;
    float down = glm_clamp_zo((jaw_y - y + 0.12f + 0.17f * frown) / (jaw_y - chin_y(card)));
    float edge = fabsf(jaw_x(card)) +
                 jaw_width(card) * glm_lerp(sqrtf(1 - down * down), 0.9f, style->square * 0.7f);
    float size = style->mouth * glm_lerp(near_mouth, far_mouth, card->boldness);
    float x = copysignf(glm_clamp(edge - 0.29f * width * size, 0, 0.72f * fabsf(side)), side);
    SkitMount mouth = skit_mount_on(&card->head, x, y, width * size);
    /* It has less room to grow down than across. */
    mouth.up = glms_vec2_scale(mouth.up, (style->mouth + size) / 2);
    /* Far off, a mouth at the edge of a beard is lost in it. */
    if (card->wears[SKIT_WEAR_FACIAL_HAIR] && card->boldness > 0) {
        SkitForms face = skit_skull_forms(card);
        skit_pen_fill(pen,
                      SKIT_SHAPE(skit_mount_oval(&mouth, 0, -0.04f, 0.33f * card->boldness,
                                                 0.17f * card->boldness)),
                      pen->colors[SKIT_PAINT_SKIN], skit_shape(&face));
    }
    skit_card_draw_mouth(card, pen, &mouth);
}
