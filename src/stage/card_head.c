/* The head, in layers from the hair behind it to the hat. Lengths are in R, with y up. Nothing here
 * swaps drawings as the head turns: features slide round it, and narrow to nothing at its edge. */
#include "stage/card_head.h"
#include "base/ease.h"

/* Features lag the turn by this share, so that both eyes stay in view at three-quarter. */
static const float surface_lag = 0.22f;
static const float pitch_share = 0.62f, most_down_deg = 32, most_up_deg = 18;
static const float clearance_m = 0.08f;
static const float shade = 0.13f, hat_shade = 0.12f;
/* R in frame heights, in a long shot and in a medium one. */
static const float far_head = 0.065f, near_head = 0.17f;
/* In a long shot a head is drawn larger by this share. It grows from the mouth, which stays where
 * a cup or a kiss is aimed. Closer shots are framed by the crown, and keep its true size. */
static const float far_growth = 0.17f, true_head = 0.105f, mouth_y = -0.7f;
enum { most_shadow_forms = 6 };

static SkitExpression blended_mood(const SkitPosedActor *actor)
{
    const SkitExpression *before = actor->expression.before, *now = actor->expression.now;
    float t = skit_ease(SKIT_EASE_IN_OUT, actor->expression.weight);
    SkitExpression mood = t < 0.5f ? *before : *now;
    for (size_t i = 0; i < skit_expression_record.field_count; i++) {
        const SkitField *field = &skit_expression_record.fields[i];
        if (field->kind == SKIT_FIELD_NUMBER)
            *(float *)((char *)&mood + field->offset) =
                glm_lerp(*(const float *)((const char *)before + field->offset),
                         *(const float *)((const char *)now + field->offset), t);
    }
    mood.brow_lift += actor->brows.x;
    mood.brow_tilt += actor->brows.y;
    mood.brow_skew += actor->brows.z;
    mood.smile = glm_clamp(mood.smile + actor->smile, -1, 1);
    float narrow = glm_clamp_zo(actor->squint), wide = glm_clamp_zo(-actor->squint);
    mood.lid = fmaxf(mood.lid, 0.4f * narrow);
    mood.lower_lid = fmaxf(mood.lower_lid, 0.2f * narrow);
    mood.eye_scale = glm_lerp(mood.eye_scale, fmaxf(mood.eye_scale, 1.16f), wide);
    mood.pupil_scale *= 1 - 0.25f * wide;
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
    head->pitch =
        glm_clamp(head->pitch * pitch_share, -glm_rad(most_up_deg), glm_rad(most_down_deg));
    card->mood = blended_mood(actor);

    /* Far off, the brows have to say what the lids say close to. */
    float size = skit_mount_px(head, 1) / skit_draw_list_size(card->pen.list).y;
    card->boldness = 1 - glm_smoothstep(far_head, near_head, size);
    card->mood.brow_tilt *= 1 + 0.4f * card->boldness;
    card->mood.brow_skew *= 1 + 0.4f * card->boldness;
    card->mood.lid_slope *= 1 + 0.3f * card->boldness;

    const SkitShot *shot = card->frame->sample->shot;
    if (!shot || shot->size < SKIT_LS)
        return;
    float growth = far_growth * (1 - glm_smoothstep(far_head, true_head, size));
    head->origin = skit_mount_at(head, 0, -mouth_y * growth);
    head->right = glms_vec2_scale(head->right, 1 + growth);
    head->up = glms_vec2_scale(head->up, 1 + growth);
}

static SkitPen head_pen(const SkitCard *card)
{
    SkitPen pen = card->pen;
    float centre_m = skit_pen_spot(&pen, card->actor->cranium).depth_m;
    pen.lag = glms_quat_rotatev(glms_quat_conjugate(card->actor->rotations[SKIT_HEAD]),
                                card->actor->hair_lag);
    pen.depth_m = fminf(centre_m - card->body->head_m - clearance_m, card->torso_depth_m);
    return pen;
}

/* A hat lifts in a float, and keeps clear of eyes that slide up the face. */
static SkitMount row_mount(const SkitCard *card, const SkitWardrobeItem *row)
{
    SkitMount mount = card->head;
    float lift = row->lift * card->pen.float_weight;
    if (row->kind == SKIT_WEAR_HAT)
        mount.origin =
            skit_mount_at(&mount, -0.15f * lift, lift + fmaxf(skit_skull_nod(card), 0) * 0.5f);
    return mount;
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
        size_t count = piece->inside ? 0 : skit_skull_anchors(card, head, piece->anchor, mounts);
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

/* The hair is drawn twice: whole behind the body, and here over it, less the opening. So long hair
 * goes from behind the shoulders to over the back with no jump. */
static void draw_hair(const SkitCard *card, const SkitPen *pen, SkitShape face, SkitShape hair)
{
    skit_hair_draw_line(card, pen, face, hair);
    draw_worn(card, pen, FRINGE, (SkitPart){.within = hair});
    SkitForms bare = skit_hair_opening(card, 0, 0);
    draw_worn(card, pen, HAIR, (SkitPart){.without = skit_shape(&bare)});
}

/* A brim or a peak shades the forehead: it is the hat's own shape, a little lower. */
static void draw_hat_shadow(const SkitCard *card, const SkitPen *pen, SkitShape face)
{
    const SkitWardrobeItem *hat = card->wears[SKIT_WEAR_HAT];
    if (!hat)
        return;
    SkitMount lower = row_mount(card, hat);
    lower.origin = skit_mount_at(&lower, -0.03f, -hat_shade);
    SkitForms shadow = {.count = 0};
    SKIT_EACH (const SkitArtPiece, piece, hat->art) {
        SkitForms forms = {.count = 0};
        if (!piece->inside && piece->ink > 0 && piece->anchor == SKIT_ANCHOR_CENTRE &&
            piece->layer != SKIT_ART_SURFACE)
            skit_mount_forms(pen, &lower, piece, piece->forms, &forms);
        if (shadow.count + forms.count <= most_shadow_forms)
            skit_forms_add_all(&shadow, skit_shape(&forms));
    }
    skit_pen_fill(pen, skit_shape(&shadow), skit_skin_shade(pen->colors[SKIT_PAINT_SKIN]), face);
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
    SkitForms face = skit_skull_forms(card), outline = face;
    SkitForms hair = skit_hair_forms(card, &card->head, SKIT_ART_HAIR);
    skit_forms_add(&outline, skit_skull_nose(card));

    skit_skull_draw_ears(card, &pen, false);
    skit_pen_draw(&pen, skit_pen_part(&pen, skit_shape(&outline), pen.colors[SKIT_PAINT_SKIN], 1,
                                      skit_mount_px(&card->head, shade)));
    skit_skull_draw_blush(card, &pen, skit_shape(&face));
    if (hair.count)
        skit_hair_draw_shadow(card, &pen, skit_shape(&face), skit_shape(&hair));
    draw_hat_shadow(card, &pen, skit_shape(&face));
    skit_card_draw_brow_ridge(card, &pen, skit_shape(&face));
    SkitForms nape = skit_skull_nape(card);
    draw_worn(card, &pen, ON_SKIN,
              (SkitPart){.within = skit_shape(&face), .without = skit_shape(&nape)});
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++)
        skit_card_draw_eye(card, &pen, side);
    if (hair.count)
        draw_hair(card, &pen, skit_shape(&face), skit_shape(&hair));
    draw_rows(card, &pen, SKIT_WEAR_HAIR, IN_FRONT, (SkitPart){0});
    skit_skull_draw_ears(card, &pen, true);
    skit_skull_draw_mouth(card, &pen);
    for (size_t i = 0; i < SKIT_COUNT(worn); i++) {
        if (worn[i] != SKIT_WEAR_HAIR)
            draw_rows(card, &pen, worn[i], IN_FRONT, (SkitPart){0});
        if (worn[i] == SKIT_WEAR_FACIAL_HAIR)
            skit_skull_draw_nose(card, &pen);
    }
    /* Over a peak or a frame, since the brows carry the mood. */
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++)
        skit_card_draw_brow(card, &pen, side);
    draw_art(card, &pen, &card->head, card->mood.art, IN_FRONT, (SkitPart){0});
}
