/* Hair is a mass round the whole head, with an opening for the face that slides as the head turns.
 * Lengths are in R, with y up. */
#include "stage/card_head.h"

static const float fringe_shade = 0.09f;
static const float hairline_ink = 0.75f;
static const float ear_deg = 84, shoulder_deg = 104,
                   nape_deg = 122; /* Round the head from the nose. */
static const float temple_corner = 0.52f;

SkitForms skit_hair_opening(const SkitCard *card, float inset, float drop)
{
    const SkitWardrobeItem *hair = card->wears[SKIT_WEAR_HAIR];
    const SkitMount *head = &card->head;
    float yaw = head->surface_yaw, temple = glm_rad(hair->temple_deg);
    float top = hair->hairline + skit_skull_nod(card) * 0.85f - drop - inset;
    SkitForms forms = {.count = 0};
    skit_forms_add(&forms, skit_mount_box(head, skit_v2(skit_wrap_x(yaw - temple) + inset, -4),
                                          skit_v2(skit_wrap_x(yaw + temple) - inset, top),
                                          temple_corner - inset));
    /* Lower down it widens: back to the nape, or so that long hair falls behind the shoulders. */
    float from = hair->covers_ears ? temple : glm_rad(ear_deg),
          from_y = hair->covers_ears ? -0.75f : -0.42f;
    float nape = glm_rad(hair->covers_ears ? shoulder_deg : nape_deg), corner = 0.25f;
    SkitVec2 corners[] = {skit_mount_at(head, skit_wrap_x(yaw - from) + corner, from_y),
                          skit_mount_at(head, skit_wrap_x(yaw + from) - corner, from_y),
                          skit_mount_at(head, skit_wrap_x(yaw - nape) + corner, from_y - 0.9f),
                          skit_mount_at(head, skit_wrap_x(yaw + nape) - corner, from_y - 0.9f),
                          skit_mount_at(head, skit_wrap_x(yaw - nape) + corner, -4),
                          skit_mount_at(head, skit_wrap_x(yaw + nape) - corner, -4)};
    skit_forms_add(&forms,
                   skit_polygon(corners, SKIT_COUNT(corners), skit_mount_px(head, corner - inset)));
    return forms;
}

SkitForms skit_hair_forms(const SkitCard *card, const SkitMount *mount, SkitArtLayer layer)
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

void skit_hair_draw_shadow(const SkitCard *card, const SkitPen *pen, SkitShape face, SkitShape hair)
{
    SkitColor color = skit_skin_shade(pen->colors[SKIT_PAINT_SKIN]);
    SkitForms lit = skit_hair_opening(card, 0, fringe_shade);
    skit_pen_draw(
        pen, (SkitPart){.shape = face, .fill = color, .within = hair, .without = skit_shape(&lit)});
    SkitMount lower = card->head;
    lower.origin = skit_mount_at(&lower, -0.03f, -fringe_shade);
    SkitForms fringe = skit_hair_forms(card, &lower, SKIT_ART_FRINGE);
    skit_pen_fill(pen, skit_shape(&fringe), color, face);
}

void skit_hair_draw_line(const SkitCard *card, const SkitPen *pen, SkitShape face, SkitShape hair)
{
    SkitForms inked = {.count = 0};
    skit_forms_add_all(&inked, face);
    /* Long hair has an edge over the shoulders too, once the head has turned enough to bring it
     * there. From the front it would be a line across the hair behind. */
    float edge_y = glm_lerp(-2.2f, -0.75f, glm_smoothstep(35, 65, fabsf(glm_deg(card->head.yaw))));
    if (card->wears[SKIT_WEAR_HAIR]->covers_ears)
        skit_forms_add(&inked, skit_mount_box(&card->head, skit_v2(-2, -4), skit_v2(2, edge_y), 0));
    float width = fminf(pen->ink_px * hairline_ink / skit_mount_px(&card->head, 1), 0.2f);
    SkitForms bare = skit_hair_opening(card, width, 0);
    skit_pen_draw(pen, (SkitPart){.shape = hair,
                                  .fill = SKIT_INK,
                                  .within = skit_shape(&inked),
                                  .without = skit_shape(&bare)});
}
