#include "stage/set_furniture.h"

#include "base/rng.h"
#include "show/layout.h"
#include "stage/set_ring.h"

static const float contact_opacity = 0.18f, contact_spread_m = 0.05f;

typedef struct {
    mat4s moved;
    float scale;
} Copy;

static Copy copy_of(const SkitRepeats *repeats, size_t number, SkitRng *rng)
{
    SkitVec3 offset = glms_vec3_zero();
    float sweep_deg = 0, scale = 1;
    SKIT_EACH (const SkitRepeat, repeat, *repeats) {
        float place = (float)(number % (size_t)repeat->count);
        number /= (size_t)repeat->count;
        offset = skit_along(offset, repeat->step_m, place);
        for (int axis = 0; axis < 3; axis++)
            offset.raw[axis] += skit_rng_between(rng, -1, 1) * repeat->scatter_m.raw[axis];
        sweep_deg += repeat->sweep_deg * place;
        scale *= 1 - skit_rng_between(rng, 0, repeat->shrink);
    }
    return (Copy){glms_translate(glms_rotate_y(glms_mat4_identity(), glm_rad(sweep_deg)), offset),
                  scale};
}

mat4s skit_element_matrix(const SkitElement *element, const SkitFurniture *kind)
{
    mat4s to_set = glms_translate_make(element->position);
    to_set = glms_rotate_y(to_set, glm_rad(element->facing_deg));
    return glms_scale(to_set, glms_vec3_div(element->size_m, kind->size_m));
}

bool skit_piece_is_seen(const SkitBrush *brush, const SkitPiece *piece)
{
    return piece->when != (brush->night ? SKIT_SEEN_BY_DAY : SKIT_SEEN_AT_NIGHT);
}

SkitPlacedPiece skit_place_piece(const SkitBrush *brush, const SkitElement *element,
                                 const SkitPiece *piece, mat4s to_set, size_t copy)
{
    to_set = glms_translate(to_set, piece->position);
    to_set = glms_rotate_y(to_set, glm_rad(piece->turn_deg.y));
    to_set = glms_rotate_x(to_set, glm_rad(piece->turn_deg.x));
    to_set = glms_rotate_z(to_set, glm_rad(piece->turn_deg.z));

    const char *paint =
        piece->colors.count ? piece->colors.items[copy % piece->colors.count] : piece->color;
    if (!paint)
        paint = element->color ? element->color : skit_furniture_of(brush->library, element)->color;
    const SkitDecor *decor = &brush->decor;
    SkitColor color = skit_toned_color(skit_paint_color(decor, paint, decor->wood), piece->tone);
    /* Solids darken a little toward the foot, which keeps a broad face from looking blank. */
    bool solid = piece->shape < SKIT_PIECE_PANEL;
    SkitColor foot = skit_paint_color(decor, piece->fade_to,
                                      solid ? skit_color_times(color, 0.92f, 0.92f, 0.95f) : color);
    if (piece->lit && piece->when == SKIT_SEEN_BY_DAY) {
        SkitVec3 by = brush->light->clouds;
        color = skit_color_times(color, by.x, by.y, by.z);
        foot = skit_color_times(foot, by.x, by.y, by.z);
    }
    if (piece->shape == SKIT_PIECE_GLOW)
        return (SkitPlacedPiece){piece, to_set, color, foot};
    if (piece->lit)
        return (SkitPlacedPiece){piece, to_set, skit_shining_color(brush, color),
                                 skit_shining_color(brush, foot)};
    SkitVec3 place = glms_vec3(to_set.col[3]);
    return (SkitPlacedPiece){piece, to_set, skit_lit_color(brush, color, place),
                             skit_lit_color(brush, foot, place)};
}

/* A solid shrinks toward its base, so that a short book still stands on the shelf. */
static void shrink(SkitPlacedPiece *placed, float scale)
{
    float drop_m = placed->piece->size_m.y * (1 - scale) / 2;
    placed->to_set = glms_scale_uni(glms_translate_y(placed->to_set, -drop_m), scale);
}

static void paint_chest(const SkitBrush *brush, const SkitElement *element,
                        const SkitFurniture *kind, mat4s to_set)
{
    SkitPiece chest;
    skit_record_init(&skit_piece_record, &chest);
    chest.size_m = kind->size_m;
    chest.position.y = kind->size_m.y / 2;
    SkitPlacedPiece placed = skit_place_piece(brush, element, &chest, to_set, 0);
    skit_paint_piece(brush, &placed);
}

static void paint_pieces(const SkitBrush *brush, const SkitElement *element,
                         const SkitFurniture *kind, mat4s to_set, SkitRng seeds)
{
    SkitPlacedPiece window = {0};
    SkitMask mask;
    SKIT_EACH (const SkitPiece, piece, kind->pieces) {
        SkitRng rng = {skit_rng_next(&seeds)};
        if (!skit_piece_is_seen(brush, piece))
            continue;
        SkitBrush own = *brush;
        if (piece->inside && window.piece) {
            skit_piece_mask(brush, &window, &mask);
            own.mask = &mask;
        }
        for (size_t i = 0; i < skit_repeat_count(&piece->repeat); i++) {
            Copy copy = copy_of(&piece->repeat, i, &rng);
            SkitPlacedPiece placed =
                skit_place_piece(brush, element, piece, glms_mat4_mul(to_set, copy.moved), i);
            shrink(&placed, copy.scale);
            skit_paint_piece(&own, &placed);
            if (!piece->inside &&
                (piece->shape == SKIT_PIECE_PANEL || piece->shape == SKIT_PIECE_DISC))
                window = placed;
        }
    }
}

static void paint_contact_shadow(SkitBrush brush, const SkitFurniture *kind, mat4s to_set)
{
    SkitVec3 base = glms_vec3(to_set.col[3]);
    if (!kind->solid || kind->door || base.y > 0)
        return;
    SkitVec2 size_m = glms_vec2_adds(skit_v2(kind->size_m.x, kind->size_m.z), 2 * contact_spread_m);
    float round_m = fminf(size_m.x, size_m.y) * (kind->size_m.x < 1 ? 0.5f : 0.25f);
    SkitRing ring = skit_rounded_ring(size_m, round_m, 6);
    SkitVertex corners[SKIT_MAX_RING];
    for (size_t i = 0; i < ring.count; i++)
        corners[i] = (SkitVertex){
            .position = glms_mat4_mulv3(to_set, skit_v3(ring.points[i].x, 0, ring.points[i].y), 1),
            .color = skit_color_faded(SKIT_SHADOW_COLOR, contact_opacity)};
    brush.layer = SKIT_LAYER_BACKDROP;
    skit_paint_polygon(&brush, corners, ring.count);
}

typedef enum { PIECES, SHADOWS } Pass;

static void paint_element(const SkitBrush *brush, const SkitElement *element, Pass pass)
{
    const SkitFurniture *kind = skit_furniture_of(brush->library, element);
    /* Dressing has no id, so its place tells two of a kind apart. */
    SkitRng rng =
        skit_rng_for((int32_t)(element->position.x * 997 + element->position.z * 131), kind->id);
    for (size_t i = 0; i < skit_repeat_count(&element->repeat); i++) {
        Copy copy = copy_of(&element->repeat, i, &rng);
        SkitRng seeds = {skit_rng_next(&rng)};
        mat4s to_set = glms_mat4_mul(copy.moved, skit_element_matrix(element, kind));
        to_set = glms_scale_uni(to_set, copy.scale);
        if (pass == SHADOWS)
            paint_contact_shadow(*brush, kind, to_set);
        else if (kind->pieces.count || kind->door)
            paint_pieces(brush, element, kind, to_set, seeds);
        else
            paint_chest(brush, element, kind, to_set);
    }
}

void skit_paint_furniture(const SkitBrush *brush)
{
    /* Shadows come second, so that they fall on the rugs. */
    for (Pass pass = PIECES; pass <= SHADOWS; pass++) {
        SKIT_EACH (const SkitElement, item, brush->set->dressing)
            paint_element(brush, item, pass);
        SKIT_EACH (const SkitElement, element, brush->set->elements)
            paint_element(brush, element, pass);
    }
}
