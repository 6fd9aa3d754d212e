/* The head, in layers from the hair behind it to the hat. Lengths are in R, with y up. Nothing here
 * swaps drawings as the head turns: features slide round it, and narrow to nothing at its edge. */
#include "base/ease.h"
#include "stage/card_parts.h"

/* Features lag the turn by this share, so that both eyes stay in view at three-quarter. */
static const float surface_lag = 0.22f;
static const float pitch_share = 0.62f, steepest_pitch_deg = 32;
static const float clearance_m = 0.08f;
static const float shade = 0.13f, fringe_shade = 0.09f;
static const float jaw_y = -0.33f;
static const float cheek_deg = 42, cheek_y = -0.5f;

static SkitExpression blended_mood(const SkitActorState *state)
{
    const SkitExpression *before = state->expression.before, *now = state->expression.now;
    float t = skit_ease(SKIT_EASE_IN_OUT, state->expression.weight);
    SkitExpression mood = t < 0.5f ? *before : *now;
    for (size_t i = 0; i < skit_expression_record.field_count; i++) {
        const SkitField *field = &skit_expression_record.fields[i];
        if (field->kind == SKIT_FIELD_NUMBER)
            *(float *)((char *)&mood + field->offset) =
                glm_lerp(*(const float *)((const char *)before + field->offset),
                         *(const float *)((const char *)now + field->offset), t);
    }
    return mood;
}

void skit_card_mount_head(SkitCard *card)
{
    const SkitPosedActor *actor = card->actor;
    SkitMount *head = &card->head;
    *head =
        skit_mount_of(&card->pen, actor->cranium, actor->rotations[SKIT_HEAD], card->body->head_m);
    head->surface_yaw =
        head->yaw -
        surface_lag * copysignf(fminf(fabsf(head->yaw), GLM_PIf - fabsf(head->yaw)), head->yaw);
    head->pitch = glm_clamp(head->pitch * pitch_share, -glm_rad(steepest_pitch_deg),
                            glm_rad(steepest_pitch_deg));
    card->mood = blended_mood(actor->state);
}

static SkitPen head_pen(const SkitCard *card)
{
    SkitPen pen = card->pen;
    float centre_m = skit_pen_spot(&pen, card->actor->cranium).depth_m;
    pen.depth_m = fminf(centre_m - card->body->head_m - clearance_m, card->torso_depth_m);
    return pen;
}

static const SkitHeadStyle *style_of(const SkitCard *card)
{
    return &card->wears[SKIT_WEAR_HEAD]->head;
}

/* How far the front of the face has slid up, as the head tips back. */
static float nod(const SkitCard *card)
{
    return -sinf(card->head.pitch) * fmaxf(cosf(card->head.surface_yaw), 0);
}

static float chin_y(const SkitCard *card)
{
    return -card->body->chin + nod(card) * 0.15f;
}

static float jaw_x(const SkitCard *card)
{
    return 0.19f * sinf(card->head.yaw);
}

static float jaw_width(const SkitCard *card)
{
    return style_of(card)->jaw * (1 - 0.15f * fabsf(sinf(card->head.yaw)));
}

static SkitMount nose_mount(const SkitCard *card)
{
    SkitMount mount = card->head;
    float side = sinf(mount.yaw), reach = 0.86f + 0.16f * side * side * side * side;
    mount.origin = skit_mount_at(&mount, reach * side, nod(card) - style_of(card)->nose_drop);
    mount.nearness = cosf(mount.yaw) + 0.3f;
    mount.yaw = mount.surface_yaw * 0.75f;
    return mount;
}

static SkitForm nose_form(const SkitCard *card)
{
    const SkitHeadStyle *style = style_of(card);
    SkitMount mount = nose_mount(card);
    float side = sinf(card->head.yaw), radius = skit_mount_px(&mount, style->nose);
    SkitVec2 bridge = skit_mount_at(&mount, -side * (0.08f + style->nose_length * 0.5f),
                                    style->nose_length + 0.01f);
    return skit_capsule(bridge, radius * glm_lerp(1, 0.5f, glm_clamp_zo(style->nose_length * 5)),
                        mount.origin, radius);
}

static SkitForms face_forms(const SkitCard *card)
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

/* A hat lifts and tips in a float. */
static SkitMount row_mount(const SkitCard *card, const SkitWardrobeItem *row)
{
    SkitMount mount = card->head;
    if (row->kind == SKIT_WEAR_HAT)
        mount.origin = skit_mount_at(&mount, -0.15f * row->lift * card->pen.float_weight,
                                     row->lift * card->pen.float_weight);
    return mount;
}

/* Where a piece is drawn: nowhere, once, or once on each side of the face. */
static size_t anchor_mounts(const SkitCard *card, const SkitMount *head, SkitArtAnchor anchor,
                            SkitMount mounts[2])
{
    mounts[0] = anchor == SKIT_ANCHOR_NOSE ? nose_mount(card) : *head;
    if (anchor == SKIT_ANCHOR_CHIN)
        mounts[0].origin = skit_mount_at(head, jaw_x(card) * 0.5f, chin_y(card) - nod(card) * 0.6f);
    if (anchor != SKIT_ANCHOR_EYE && anchor != SKIT_ANCHOR_CHEEK)
        return 1;
    size_t count = 0;
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++)
        count += anchor == SKIT_ANCHOR_EYE
                     ? skit_eye_mount(card, side, &mounts[count])
                     : skit_face_mount(card, side == SKIT_LEFT ? cheek_deg : -cheek_deg, cheek_y,
                                       &mounts[count]);
    return count;
}

/* The moments in drawing a head at which art goes on. */
typedef enum { BEHIND, ON_SKIN, FRINGE, HAIR, IN_FRONT } Pass;

static Pass pass_of(const SkitMount *mount, const SkitArtPiece *piece)
{
    switch (piece->layer) {
    case SKIT_ART_SURFACE: return ON_SKIN;
    case SKIT_ART_FRINGE: return FRINGE;
    case SKIT_ART_HAIR: return HAIR;
    default: return skit_mount_is_behind(mount, piece) ? BEHIND : IN_FRONT;
    }
}

static void draw_art(const SkitCard *card, const SkitPen *pen, const SkitMount *head, SkitArt art,
                     Pass pass, SkitPart trim)
{
    SKIT_EACH (const SkitArtPiece, piece, art) {
        SkitMount mounts[2];
        size_t count = piece->inside ? 0 : anchor_mounts(card, head, piece->anchor, mounts);
        for (size_t i = 0; i < count; i++)
            if (pass_of(&mounts[i], piece) == pass)
                skit_mount_draw(pen, &mounts[i], art, piece, trim);
    }
}

static void draw_rows(const SkitCard *card, const SkitPen *pen, SkitWearKind kind, Pass pass,
                      SkitPart trim)
{
    const SkitWardrobeItem *row = card->wears[kind];
    if (!row)
        return;
    SkitMount head = row_mount(card, row);
    draw_art(card, pen, &head, row->art, pass, trim);
}

/* What is worn on the head, from the skin outward. */
static const SkitWearKind worn[] = {SKIT_WEAR_HEAD,        SKIT_WEAR_EYES,    SKIT_WEAR_HAIR,
                                    SKIT_WEAR_FACIAL_HAIR, SKIT_WEAR_GLASSES, SKIT_WEAR_HAT};

static void draw_worn(const SkitCard *card, const SkitPen *pen, Pass pass, SkitPart trim)
{
    for (size_t i = 0; i < SKIT_COUNT(worn); i++)
        draw_rows(card, pen, worn[i], pass, trim);
}

/* An ear shows in front of the head from when it reaches the outline. */
static void draw_ears(const SkitCard *card, const SkitPen *pen, bool near)
{
    const SkitWardrobeItem *hair = card->wears[SKIT_WEAR_HAIR];
    if (hair && hair->covers_ears)
        return;
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
        float out = side == SKIT_LEFT ? 1 : -1;
        SkitVec3 at = skit_turn_y(skit_v3(out * 1.04f, -0.25f, -0.12f), glm_deg(card->head.yaw));
        if ((at.z > -0.2f) != near)
            continue;
        /* It opens toward the nose. */
        float facing = cosf(card->head.yaw + out * 1.1f) + 0.5f;
        float away = out * cosf(card->head.yaw) - sinf(card->head.yaw) * 0.8f;
        SkitMount ear = skit_mount_on(&card->head, at.x, at.y - at.z * sinf(card->head.pitch),
                                      copysignf(1, away));
        SkitColor skin = pen->colors[SKIT_PAINT_SKIN];
        SkitPart part = skit_pen_part(pen, SKIT_SHAPE(skit_mount_oval(&ear, 0, 0, 0.17f, 0.22f)),
                                      skin, 0.85f, skit_mount_px(&ear, 0.05f));
        SkitForm root = skit_mount_oval(&ear, -0.22f, -0.02f, 0.15f, 0.17f);
        if (facing > 0)
            part.ink_without = (SkitShape){&root, 1};
        skit_pen_draw(pen, part);
        float line_px = pen->ink_px * 0.32f;
        const SkitVec2 fold[] = {skit_v2(-0.02f, 0.1f), skit_v2(0.14f, 0.06f),
                                 skit_v2(0.01f, -0.1f)};
        if (facing > 0)
            skit_pen_fill(
                pen, SKIT_SHAPE(skit_mount_curve(&ear, fold, skit_v3(line_px, line_px, line_px))),
                skit_color_mix(skit_skin_shade(skin), SKIT_INK, 0.35f), SKIT_ANYWHERE);
    }
}

/* What the hair leaves bare, `inset` from its edge and `drop` lower. */
static SkitForms opening(const SkitCard *card, float inset, float drop)
{
    const SkitWardrobeItem *hair = card->wears[SKIT_WEAR_HAIR];
    const SkitMount *head = &card->head;
    float yaw = head->surface_yaw, temple = glm_rad(hair->temple_deg);
    float top = hair->hairline + nod(card) * 0.85f - drop - inset;
    SkitForms forms = {.count = 0};
    skit_forms_add(&forms,
                   skit_mount_box(head, skit_v2(skit_wrap_x(yaw - temple) + inset, -4),
                                  skit_v2(skit_wrap_x(yaw + temple) - inset, top), 0.52f - inset));
    if (!hair->covers_ears) {
        /* Below the ears it goes back to the nape. */
        const float ear = glm_rad(84), nape = glm_rad(122), corner = 0.25f;
        SkitVec2 corners[] = {skit_mount_at(head, skit_wrap_x(yaw - ear) + corner, -0.42f),
                              skit_mount_at(head, skit_wrap_x(yaw + ear) - corner, -0.42f),
                              skit_mount_at(head, skit_wrap_x(yaw - nape) + corner, -1.35f),
                              skit_mount_at(head, skit_wrap_x(yaw + nape) - corner, -1.35f)};
        skit_forms_add(&forms, skit_polygon(corners, SKIT_COUNT(corners),
                                            skit_mount_px(head, corner - inset)));
    }
    return forms;
}

/* The first piece of its kind in the hair's art, as it lies on screen. */
static SkitForms hair_forms(const SkitCard *card, const SkitMount *mount, SkitArtLayer layer)
{
    SkitForms forms = {.count = 0};
    const SkitWardrobeItem *hair = card->wears[SKIT_WEAR_HAIR];
    for (size_t i = 0; hair && i < hair->art.count && !forms.count; i++) {
        const SkitArtPiece *piece = &hair->art.items[i];
        if (piece->layer == layer && !piece->inside)
            skit_mount_forms(&card->pen, mount, piece, piece->forms, &forms);
    }
    return forms;
}

static void shade_forehead(const SkitCard *card, const SkitPen *pen, SkitShape face, SkitShape hair)
{
    SkitColor color = skit_skin_shade(pen->colors[SKIT_PAINT_SKIN]);
    SkitForms lit = opening(card, 0, fringe_shade);
    skit_pen_draw(
        pen, (SkitPart){.shape = face, .fill = color, .within = hair, .without = skit_shape(&lit)});
    SkitMount lower = card->head;
    lower.origin = skit_mount_at(&lower, -0.03f, -fringe_shade);
    SkitForms fringe = hair_forms(card, &lower, SKIT_ART_FRINGE);
    skit_pen_fill(pen, skit_shape(&fringe), color, face);
}

/* The hair is drawn twice: whole behind the body, and here over it, less the opening. So long hair
 * goes from behind the shoulders to over the back with no jump. */
static void draw_hair(const SkitCard *card, const SkitPen *pen, SkitForms face, SkitShape hair)
{
    const float line = 0.75f;
    if (card->wears[SKIT_WEAR_HAIR]->covers_ears)
        skit_forms_add(&face, skit_mount_box(&card->head, skit_v2(-2, -4), skit_v2(2, -0.75f), 0));
    SkitForms within_line =
        opening(card, fminf(pen->ink_px * line / skit_mount_px(&card->head, 1), 0.2f), 0);
    skit_pen_draw(pen, (SkitPart){.shape = hair,
                                  .fill = SKIT_INK,
                                  .within = skit_shape(&face),
                                  .without = skit_shape(&within_line)});
    draw_worn(card, pen, FRINGE, (SkitPart){.within = hair});
    SkitForms bare = opening(card, 0, 0);
    draw_worn(card, pen, HAIR, (SkitPart){.without = skit_shape(&bare)});
}

static void draw_blush(const SkitCard *card, const SkitPen *pen, SkitShape face)
{
    SkitMount cheeks[2];
    SkitForms blush = {.count = 0};
    size_t count = anchor_mounts(card, &card->head, SKIT_ANCHOR_CHEEK, cheeks);
    for (size_t i = 0; i < count; i++)
        skit_forms_add(&blush, skit_mount_oval(&cheeks[i], 0, 0, 0.19f, 0.11f));
    skit_pen_fill(
        pen, skit_shape(&blush),
        skit_color_faded(SKIT_RGB(0xF0505A), style_of(card)->blush * (1 - card->actor->pallor)),
        face);
}

static void draw_nose(const SkitCard *card, const SkitPen *pen)
{
    SkitMount mount = nose_mount(card);
    if (mount.nearness < 0)
        return;
    const SkitHeadStyle *style = style_of(card);
    float size = style->nose, side = sinf(card->head.yaw);
    SkitColor skin = pen->colors[SKIT_PAINT_SKIN];
    SkitForm nose = nose_form(card);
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

/* The mouth keeps inside the jaw, and stays in view until the face has turned well away. */
static void draw_mouth(const SkitCard *card, const SkitPen *pen)
{
    const SkitHeadStyle *style = style_of(card);
    float side = sinf(card->head.yaw);
    float width =
        (1 - 0.32f * side * side) * (1 - glm_smoothstep(95, 120, fabsf(glm_deg(card->head.yaw))));
    if (width < 0.1f)
        return;
    float y = nod(card) * 0.72f - style->mouth_drop;
    float down = glm_clamp_zo((jaw_y - y + 0.12f) / (jaw_y - chin_y(card)));
    float edge = fabsf(jaw_x(card)) +
                 jaw_width(card) * glm_lerp(sqrtf(1 - down * down), 0.9f, style->square * 0.7f);
    float x = copysignf(fminf(0.72f * fabsf(side), edge - 0.29f * width * style->mouth), side);
    SkitMount mouth = skit_mount_on(&card->head, x, y, width * style->mouth);
    mouth.up = glms_vec2_scale(mouth.up, style->mouth);
    skit_card_draw_mouth(card, pen, &mouth);
}

void skit_card_draw_head_back(const SkitCard *card)
{
    SkitPen pen = head_pen(card);
    draw_worn(card, &pen, BEHIND, (SkitPart){0});
    const SkitWardrobeItem *hair = card->wears[SKIT_WEAR_HAIR];
    for (size_t i = 0; hair && i < hair->art.count; i++) {
        /* Whatever lies inside it is drawn in front. */
        SkitArt alone = {&hair->art.items[i], 1, 1};
        draw_art(card, &pen, &card->head, alone, HAIR, (SkitPart){0});
    }
}

void skit_card_draw_head(const SkitCard *card)
{
    SkitPen pen = head_pen(card);
    SkitForms face = face_forms(card), outline = face;
    SkitForms hair = hair_forms(card, &card->head, SKIT_ART_HAIR);
    skit_forms_add(&outline, nose_form(card));

    draw_ears(card, &pen, false);
    skit_pen_draw(&pen, skit_pen_part(&pen, skit_shape(&outline), pen.colors[SKIT_PAINT_SKIN], 1,
                                      skit_mount_px(&card->head, shade)));
    draw_blush(card, &pen, skit_shape(&face));
    if (hair.count)
        shade_forehead(card, &pen, skit_shape(&face), skit_shape(&hair));
    draw_worn(card, &pen, ON_SKIN, (SkitPart){.within = skit_shape(&face)});
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++)
        skit_card_draw_eye(card, &pen, side);
    if (hair.count)
        draw_hair(card, &pen, face, skit_shape(&hair));
    draw_rows(card, &pen, SKIT_WEAR_HAIR, IN_FRONT, (SkitPart){0});
    draw_ears(card, &pen, true);
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++)
        skit_card_draw_brow(card, &pen, side);
    draw_mouth(card, &pen);
    for (size_t i = 0; i < SKIT_COUNT(worn); i++) {
        if (worn[i] != SKIT_WEAR_HAIR)
            draw_rows(card, &pen, worn[i], IN_FRONT, (SkitPart){0});
        if (worn[i] == SKIT_WEAR_FACIAL_HAIR)
            draw_nose(card, &pen);
    }
    draw_art(card, &pen, &card->head, card->mood.art, IN_FRONT, (SkitPart){0});
}
