#include "stage/door.h"

#include "base/names.h"
#include "show/layout.h"
#include "stage/set_furniture.h"
#include "stage/set_pattern.h"

static const float passage_m = 1.5f; /* From the doorway to the wall that is seen through it. */
static const float swing_deg = 88;
/* A card's parts lie within this of its floor point, along the view. */
static const float body_reach_m = 0.7f;

static SkitVec2 doorway_of(const SkitFurniture *kind)
{
    return skit_given(kind->doorway_m.x) ? kind->doorway_m : glms_vec2(kind->size_m);
}

bool skit_doorway_corners(const SkitShow *library, const SkitElement *element, SkitVec3 corners[4])
{
    const SkitFurniture *kind = skit_furniture_of(library, element);
    if (!kind->door)
        return false;
    SkitVec2 size_m = doorway_of(kind);
    for (size_t i = 0; i < 4; i++) {
        SkitVec3 corner =
            skit_v3(size_m.x * (i == 0 || i == 3 ? -0.5f : 0.5f), i < 2 ? 0 : size_m.y, 0);
        corners[i] = skit_element_point(element, kind, corner);
    }
    return true;
}

static bool doorway_in_view(const SkitBrush *brush, const SkitElement *element, SkitVec3 corners[4])
{
    if (!skit_doorway_corners(brush->library, element, corners))
        return false;
    SkitVec3 to_eye = glms_vec3_sub(brush->view.eye, element->position);
    return glms_vec3_dot(to_eye, skit_facing_vector(element->facing_deg)) > 0 &&
           skit_ball_in_view(&brush->view, glms_vec3_center(corners[0], corners[2]),
                             glms_vec3_distance(corners[0], corners[2]) / 2);
}

/* A dim corridor that runs past the door, long and tall enough to fill it from any angle. */
static void paint_passage(SkitBrush brush, const SkitElement *door, const SkitVec3 doorway[4])
{
    static const float length_m = 300, dado_m = 0.85f, overlap_m = 0.02f, dimness = -0.34f;
    const SkitDecor *decor = &brush.decor;
    SkitMask mask;
    skit_mask_through(&brush, doorway, 4, &mask);
    brush.mask = &mask;
    brush.layer = SKIT_LAYER_BACKDROP;

    SkitVec3 out = skit_facing_vector(door->facing_deg + 180);
    SkitVec3 across = skit_facing_vector(door->facing_deg + 90);
    SkitSheet floor = {skit_along(door->position, across, -length_m / 2), across, out,
                       skit_v2(length_m, passage_m)};
    SkitSheet wall = {skit_along(floor.corner, out, passage_m), across, skit_v3(0, 1, 0),
                      floor.size_m};
    SkitColor ground = skit_lit_color(&brush, brush.set->outdoor ? decor->wood : decor->floor, out);
    SkitColor lower = skit_toned_color(skit_lit_color(&brush, decor->dado, out), dimness);
    SkitColor upper = skit_toned_color(skit_lit_color(&brush, decor->wall, out), dimness);
    skit_paint_band(&brush, &floor, -overlap_m, passage_m + overlap_m,
                    skit_toned_color(ground, -0.12f), skit_toned_color(ground, 1.3f * dimness));
    /* Outdoors there is scenery behind it, which only a solid wall will hide. */
    brush.layer = brush.set->outdoor ? SKIT_LAYER_SOLID : SKIT_LAYER_BACKDROP;
    skit_paint_band(&brush, &wall, 0, dado_m, lower, lower);
    skit_paint_band(&brush, &wall, dado_m, length_m, upper, upper);
    brush.layer = brush.set->outdoor ? SKIT_LAYER_DECAL : SKIT_LAYER_BACKDROP;
    skit_paint_glow(&brush, skit_sheet_point(&wall, length_m / 2, doorway[2].y),
                    glms_vec3_scale(across, 2.2f), skit_v3(0, 1.6f, 0),
                    skit_color_faded(SKIT_RGB(0xFFDF9A), 0.3f));
}

void skit_paint_passages(const SkitBrush *brush)
{
    SkitVec3 doorway[4];
    SKIT_EACH (const SkitElement, element, brush->set->elements)
        if (doorway_in_view(brush, element, doorway))
            paint_passage(*brush, element, doorway);
}

static float openness(const SkitSample *sample, const SkitElement *door)
{
    for (size_t i = 0; i < sample->door_count; i++)
        if (skit_same(sample->doors[i].id, door->id))
            return sample->doors[i].open;
    return 0;
}

/* The hinge is on the left, and a sliding leaf goes that way too. */
static mat4s leaf_matrix(const SkitElement *door, const SkitFurniture *kind, float open)
{
    mat4s to_set = skit_element_matrix(door, kind);
    float width_m = doorway_of(kind).x;
    if (kind->slides)
        return glms_translate_x(to_set, -width_m * open);
    to_set = glms_rotate_y(glms_translate_x(to_set, -width_m / 2), glm_rad(swing_deg * open));
    return glms_translate_x(to_set, width_m / 2);
}

/* Depth alone would put somebody who waits behind a door in a side wall in front of its leaf. So
 * the leaf comes forward of whoever it stands between the eye and. */
static float leaf_order_m(const SkitBrush *brush, const SkitPosedFrame *posed,
                          const SkitElement *door, mat4s leaf)
{
    SkitVec3 middle = glms_vec3(leaf.col[3]), inward = skit_facing_vector(door->facing_deg);
    SkitVec3 face = glms_vec3_cross(glms_vec3(leaf.col[0]), skit_v3(0, 1, 0));
    float eye_side = glms_vec3_dot(glms_vec3_sub(brush->view.eye, middle), face);
    float behind_m = skit_pixel_of(brush, middle).z, order_m = INFINITY;
    for (size_t i = 0; i < posed->sample->actor_count; i++) {
        const SkitActorState *actor = &posed->sample->actors[i];
        if (!actor->visible || skit_floor_distance(actor->position, door->position) > passage_m)
            continue;
        float depth_m = skit_pixel_of(brush, actor->position).z;
        bool outside = glms_vec3_dot(glms_vec3_sub(actor->position, door->position), inward) < 0;
        if (outside && glms_vec3_dot(glms_vec3_sub(actor->position, middle), face) * eye_side < 0)
            order_m = fminf(order_m, depth_m - body_reach_m);
        else
            behind_m = fmaxf(behind_m, depth_m + body_reach_m);
    }
    return fminf(order_m, behind_m);
}

static SkitForm leaf_form(const SkitBrush *brush, const SkitPlacedPiece *placed)
{
    SkitVec2 half_m = glms_vec2_scale(placed->piece->face_m, 0.5f);
    SkitVec3 centre = glms_vec3(placed->to_set.col[3]);
    SkitVec3 x = glms_vec3_scale(glms_vec3(placed->to_set.col[0]), half_m.x);
    SkitVec3 y = glms_vec3_scale(glms_vec3(placed->to_set.col[1]), half_m.y);
    if (placed->piece->shape == SKIT_PIECE_DISC)
        return skit_ellipse_in_view(brush, centre, x, y);

    /* Corners stay circular on screen, so they take the radius of the more foreshortened side. */
    SkitVec2 middle = glms_vec2(skit_pixel_of(brush, centre)), half_px, corners[4];
    half_px.x =
        glms_vec2_distance(middle, glms_vec2(skit_pixel_of(brush, glms_vec3_add(centre, x))));
    half_px.y =
        glms_vec2_distance(middle, glms_vec2(skit_pixel_of(brush, glms_vec3_add(centre, y))));
    half_px = glms_vec2_maxv(half_px, skit_v2(0.01f, 0.01f));
    float round_m = fminf(placed->piece->round_m, fminf(half_m.x, half_m.y));
    float round_px = round_m * fminf(half_px.x / half_m.x, half_px.y / half_m.y);
    for (size_t i = 0; i < 4; i++) {
        SkitVec3 corner =
            skit_along(centre, x, (i % 2 ? 1.0f : -1.0f) * (1 - round_px / half_px.x));
        corner = skit_along(corner, y, (i < 2 ? 1.0f : -1.0f) * (1 - round_px / half_px.y));
        corners[i] = glms_vec2(skit_pixel_of(brush, corner));
    }
    return skit_polygon(corners, 4, round_px);
}

static void stage_door(const SkitBrush *brush, const SkitPosedFrame *posed, const SkitElement *door,
                       const SkitVec3 doorway[4])
{
    const SkitFurniture *kind = skit_furniture_of(brush->library, door);
    float open = openness(posed->sample, door);
    mat4s leaf = leaf_matrix(door, kind, open);
    SkitVec2 corners[4];
    SkitPart part = {.order_m = leaf_order_m(brush, posed, door, leaf)};
    for (size_t i = 0; i < 4; i++) {
        SkitVec3 corner = skit_pixel_of(brush, doorway[i]);
        corners[i] = glms_vec2(corner);
        /* Behind all of the door's frame, so that the frame trims the leaf's edges. */
        part.depth_m = fmaxf(part.depth_m, corner.z + door->size_m.z);
    }
    SkitForm opening = skit_polygon(corners, 4, 1), form;
    part.within = (SkitShape){&opening, 1};
    part.shape = (SkitShape){&form, 1};

    SkitVec3 middle = glms_vec3_center(doorway[0], doorway[2]);
    SKIT_EACH (const SkitPiece, piece, kind->leaf) {
        if (!skit_piece_is_seen(brush, piece))
            continue;
        SkitPlacedPiece placed = skit_place_piece(brush, door, piece, leaf, 0);
        SkitColor color = skit_toned_color(placed.color, kind->slides ? 0 : -0.2f * open);
        form = leaf_form(brush, &placed);
        part.fill = skit_under_vignette(brush, color, middle);
        part.ink = skit_color_mix(part.fill, skit_outline_color(part.fill), 0.7f);
        part.ink_px = piece->ink ? SKIT_SET_INK * skit_draw_list_size(brush->list).y : 0;
        skit_draw_part(brush->list, &part);
    }
}

void skit_stage_doors(const SkitBrush *brush, const SkitPosedFrame *posed)
{
    SkitVec3 doorway[4];
    SKIT_EACH (const SkitElement, element, brush->set->elements)
        if (doorway_in_view(brush, element, doorway))
            stage_door(brush, posed, element, doorway);
}
