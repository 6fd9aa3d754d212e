/* Eyes and brows. Each is drawn on a flat mount whose x runs outward, so one drawing serves both.
 * Lengths are in R. */
#include "stage/card_head.h"

static const float eye_y = -0.1f, face_reach = 0.9f;
/* A feature narrows to nothing between these angles from the camera. */
static const float narrowing_deg = 70, gone_deg = 86;
static const float shut_lid = 0.85f;
static const float lid_radius = 0.35f; /* Of the stroke that a lid is the lower edge of. */
static const float stress_lift = 0.07f, bold_lift = 0.04f;
/* What a far face adds to the size of its eyes, and to the length and least radius of its brows. */
static const float bold_eye = 0.1f, bold_brow = 0.2f, least_brow = 0.044f, least_bold_brow = 0.064f;
/* Narrow or beady eyes open to at least this much far off, where only their whites are seen. */
static const SkitVec2 least_bold_eye = {{0.21f, 0.25f}};
static const float least_glint_px = 0.5f;

bool skit_face_mount(const SkitCard *card, float round_deg, float y, SkitMount *mount)
{
    const SkitMount *head = &card->head;
    float angle = glm_rad(skit_wrap_deg(round_deg + glm_deg(head->surface_yaw)));
    float width = (0.4f + 0.6f * cosf(angle)) *
                  (1 - glm_smoothstep(narrowing_deg, gone_deg, fabsf(glm_deg(angle))));
    /* Toward the edge it is held in, or its far half would hang off the face. */
    float x = face_reach * sinf(angle) * (1 - 0.07f * sinf(angle) * sinf(angle));
    *mount = skit_mount_on(head, x, y + skit_skull_nod(card), copysignf(width, round_deg));
    return width > 0.15f;
}

static const SkitEyeStyle *style_of(const SkitCard *card)
{
    return &card->wears[SKIT_WEAR_EYES]->eyes;
}

static SkitVec2 resting_radii(const SkitCard *card)
{
    SkitVec2 radii = style_of(card)->radii;
    return glms_vec2_lerp(radii, glms_vec2_maxv(radii, least_bold_eye), card->boldness);
}

bool skit_eye_mount(const SkitCard *card, SkitSide side, SkitMount *mount)
{
    float apart_deg = style_of(card)->apart_deg;
    return skit_face_mount(card, side == SKIT_LEFT ? apart_deg : -apart_deg, eye_y, mount);
}

typedef struct {
    const SkitCard *card;
    const SkitPen *pen;
    SkitMount mount;
    SkitVec2 radii;
    float line_px; /* The lid's. */
} Eye;

/* The white, grown by some pixels. */
static SkitForm eyeball(const Eye *eye, float y, float grow_px)
{
    SkitMount slanted = skit_mount_turned(eye->mount, style_of(eye->card)->slant_deg);
    return skit_mount_oval(&slanted, 0, y, eye->radii.x + grow_px / glms_vec2_norm(slanted.right),
                           eye->radii.y + grow_px / glms_vec2_norm(slanted.up));
}

static void draw_lash(const Eye *eye, float x, float y, float flick)
{
    if (!style_of(eye->card)->lashes)
        return;
    SkitForm lash =
        skit_capsule(skit_mount_at(&eye->mount, x, y), eye->line_px * 0.62f,
                     skit_mount_at(&eye->mount, x + 0.13f, y + flick), eye->line_px * 0.18f);
    skit_pen_fill(eye->pen, SKIT_SHAPE(lash), SKIT_INK, SKIT_ANYWHERE);
}

/* It curves down in sleep or a blink, and up when the cheeks are lifted in a laugh. */
static void draw_shut_eye(const Eye *eye)
{
    bool laughing = eye->card->mood.lower_lid > 0.1f && eye->card->mood.smile > 0.5f;
    float width = eye->radii.x, radius = eye->line_px / 2;
    const SkitVec2 arc[] = {skit_v2(-width, -0.05f), skit_v2(0, laughing ? 0.16f : -0.24f),
                            skit_v2(width, -0.05f)};
    skit_pen_fill(eye->pen,
                  SKIT_SHAPE(skit_mount_curve(
                      &eye->mount, arc, skit_v3(radius * 0.7f, radius * 1.4f, radius * 0.8f))),
                  SKIT_INK, SKIT_ANYWHERE);
    draw_lash(eye, width * 0.9f, -0.07f, -0.02f);
}

/* A pupil in the middle of the white looks at the lens, whichever way the head is turned. */
static void draw_pupil(const Eye *eye, SkitShape white)
{
    const SkitCard *card = eye->card;
    const SkitEyeStyle *style = style_of(card);
    SkitVec3 gaze = skit_pen_facing(eye->pen, card->actor->eyes, card->actor->gaze);
    SkitVec2 look = skit_v2(gaze.x, -gaze.y);
    float width = style->radii.x * style->pupil * card->mood.pupil_scale;
    float height = fminf(width * 1.2f, style->radii.y * 0.95f);
    float x = glms_vec2_dot(look, glms_vec2_normalize(eye->mount.right)) *
                  (eye->radii.x - width * 0.72f) -
              0.02f;
    float y =
        glms_vec2_dot(look, glms_vec2_normalize(eye->mount.up)) * (eye->radii.y - height * 0.5f) -
        0.01f;

    SkitPart dark = {.shape = SKIT_SHAPE(skit_mount_oval(&eye->mount, x, y, width, height)),
                     .fill = SKIT_INK,
                     .within = white};
    if (style->iris > 0) {
        SkitPart iris =
            skit_pen_part(eye->pen, dark.shape, eye->pen->colors[SKIT_PAINT_EYES], 0.25f, 0);
        iris.within = white;
        skit_pen_draw(eye->pen, iris);
        float pupil = 1 - style->iris;
        skit_pen_fill(eye->pen,
                      SKIT_SHAPE(skit_mount_oval(&eye->mount, x, y, width * pupil, height * pupil)),
                      SKIT_INK, white);
    } else {
        skit_pen_draw(eye->pen, dark);
    }

    float glint_px = skit_mount_px(&eye->mount, width * 0.3f);
    SkitVec2 toward_light = skit_v2(glms_vec2_norm(eye->mount.right) * width * 0.34f,
                                    -skit_mount_px(&eye->mount, height * 0.38f));
    if (glint_px > least_glint_px)
        skit_pen_fill(eye->pen,
                      SKIT_SHAPE(skit_disc(
                          glms_vec2_add(skit_mount_at(&eye->mount, x, y), toward_light), glint_px)),
                      SKIT_RGB(0xFFFFFF), SKIT_ANYWHERE);
}

/* A lid is skin with an inked edge, laid over the eye and its outline. */
static void draw_lid(const Eye *eye, SkitForm lid, SkitColor color, float line_px)
{
    SkitPart part =
        skit_pen_part(eye->pen, (SkitShape){&lid, 1}, color, line_px / eye->pen->ink_px, 0);
    SkitForm socket =
        eyeball(eye, 0.016f, eye->pen->ink_px * 0.5f + skit_mount_px(&eye->mount, 0.018f) + 0.6f);
    part.within = (SkitShape){&socket, 1};
    skit_pen_draw(eye->pen, part);
}

void skit_card_draw_eye(const SkitCard *card, const SkitPen *pen, SkitSide side)
{
    const SkitEyeStyle *style = style_of(card);
    const SkitExpression *mood = &card->mood;
    float scale = mood->eye_scale * (1 + bold_eye * card->boldness);
    Eye eye = {card, pen, .radii = glms_vec2_scale(resting_radii(card), scale)};
    if (!skit_eye_mount(card, side, &eye.mount))
        return;
    eye.line_px = fmaxf(pen->ink_px, skit_mount_px(&eye.mount, 0.05f));
    /* Eyes that widen lose their resting droop. */
    float resting = style->lid * (1 - glm_smoothstep(1, 1.15f, mood->eye_scale));
    float lid = 1 - (1 - fmaxf(mood->lid, resting)) * card->actor->eyes_open;
    bool nearer = (side == SKIT_RIGHT) == (card->head.yaw > 0);
    if (lid >= shut_lid || (nearer && card->actor->wink > 0.5f)) {
        draw_shut_eye(&eye);
        return;
    }

    /* The outline is heavier above, where the lashes are. */
    SkitForm white = eyeball(&eye, 0, 0);
    skit_pen_fill(
        pen,
        SKIT_SHAPE(eyeball(&eye, 0.016f, pen->ink_px * 0.45f + skit_mount_px(&eye.mount, 0.016f))),
        SKIT_INK, SKIT_ANYWHERE);
    skit_pen_fill(pen, (SkitShape){&white, 1}, SKIT_WHITE, SKIT_ANYWHERE);
    /* Trimmed to the white's own edge, a pupil would leave a pale hairline between it and the ink.
     */
    draw_pupil(&eye, SKIT_SHAPE(eyeball(&eye, 0, fminf(1, pen->ink_px * 0.3f))));

    SkitColor skin = pen->colors[SKIT_PAINT_SKIN];
    float tall = eye.radii.y;
    if (mood->lower_lid > 0.02f)
        draw_lid(&eye,
                 skit_mount_oval(&eye.mount, 0, tall * (2 * mood->lower_lid - 2.1f),
                                 eye.radii.x * 2, tall),
                 skin, pen->ink_px * 0.55f);
    float edge_y = tall * (1 - 2 * lid), lash_y = tall * 0.6f;
    if (lid > 0.04f) {
        SkitMount edge = skit_mount_on(&eye.mount, 0, edge_y, 1);
        edge = skit_mount_turned(edge, style->slant_deg - glm_deg(atanf(mood->lid_slope)));
        float line = eye.line_px / skit_mount_px(&edge, 1);
        /* A lid at rest arches over the eye, and one that is lowered or scowling runs straight. */
        float arch = 0.3f * glm_clamp_zo(1 - 2.4f * lid - 2 * fabsf(mood->lid_slope));
        float y = line / 2 + lid_radius, radius_px = skit_mount_px(&edge, lid_radius);
        const SkitVec2 spine[] = {skit_v2(-0.6f, y - arch), skit_v2(0, y + arch),
                                  skit_v2(0.6f, y - arch)};
        draw_lid(&eye, skit_mount_curve(&edge, spine, skit_v3(radius_px, radius_px, radius_px)),
                 skit_color_mix(skin, skit_skin_shade(skin), 0.7f), eye.line_px);
        lash_y = fminf(lash_y, edge_y - mood->lid_slope * eye.radii.x * 0.85f);
    }
    float rise = glm_clamp(lash_y / tall, -1, 1);
    draw_lash(&eye, eye.radii.x * sqrtf(1 - rise * rise), lash_y + 0.02f, 0.08f);
}

static float brow_thickness(const SkitCard *card)
{
    return card->wears[SKIT_WEAR_HEAD]->head.brow;
}

/* False once it has gone round the head. */
static bool brow_form(const SkitCard *card, SkitSide side, float raised, SkitForm *brow)
{
    const SkitExpression *mood = &card->mood;
    SkitMount mount;
    if (!skit_eye_mount(card, side, &mount))
        return false;
    float thickness = brow_thickness(card), tilt = mood->brow_tilt;
    float skew = mood->brow_skew * (side == SKIT_RIGHT ? 0.8f : -0.3f);
    float y = resting_radii(card).y + 0.12f + thickness * 0.6f + mood->brow_lift + skew +
              stress_lift * card->actor->state->stress + raised;
    /* Heavy brows that sat as low would scowl. */
    y += bold_lift * card->boldness * glm_smoothstep(-0.1f, 0, tilt);
    float length = 1 + bold_brow * card->boldness;
    const SkitVec2 arch[] = {skit_v2(-0.17f * length, y + tilt * 0.7f),
                             skit_v2(0, y + 0.09f - fabsf(tilt) * 0.4f),
                             skit_v2(0.21f * length, y - 0.04f - tilt * 0.6f)};
    float radius = skit_mount_px(
        &mount, fmaxf(thickness, glm_lerp(least_brow, least_bold_brow, card->boldness)));
    *brow = skit_mount_curve(&mount, arch, skit_v3(radius, radius * 1.2f, radius * 0.55f));
    return true;
}

void skit_card_draw_brow_ridge(const SkitCard *card, const SkitPen *pen, SkitShape face)
{
    const float above_brow = 0.085f, strongest = 0.7f;
    SkitColor skin = pen->colors[SKIT_PAINT_SKIN];
    float strength = strongest * card->boldness * (1 - glm_smoothstep(80, 130, skin.g));
    SkitForms ridge = {.count = 0};
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT && strength > 0; side++)
        ridge.count += brow_form(card, side, above_brow, &ridge.forms[ridge.count]);
    skit_pen_fill(pen, skit_shape(&ridge), skit_color_faded(skit_skin_gleam(skin), strength), face);
}

void skit_card_draw_brow(const SkitCard *card, const SkitPen *pen, SkitSide side)
{
    SkitForm brow;
    if (!brow_form(card, side, 0, &brow))
        return;
    /* Bushy brows are the hair's colour, and inked; fine ones must be dark to be seen at all. */
    bool bushy = brow_thickness(card) > 0.07f;
    SkitColor hair = pen->colors[SKIT_PAINT_HAIR];
    skit_pen_draw(
        pen,
        skit_pen_part(pen, (SkitShape){&brow, 1},
                      bushy ? hair : skit_color_mix(hair, SKIT_INK, 0.7f + 0.3f * card->boldness),
                      bushy ? 0.55f : 0, 0));
}
