#include "show/layout.h"
#include "stage/door.h"
#include "stage/set_pattern.h"
#include "stage/set_piece.h"
#include "stage/set_shell.h"

static const float skirting_m = 0.1f, dado_m = 0.84f, rail_m = 0.07f, cornice_m = 0.13f;
static const float corner_shade_m = 0.55f;
/* Stretches of wall overlap by this much, so that no crack opens between them. */
static const float overlap_m = 0.002f;

typedef struct {
    SkitSheet sheet;
    SkitVec3 inward;
} Wall;

/* Each wall takes the light a little differently, which is what turns the corners. */
static SkitColor wall_color(const SkitBrush *brush, const Wall *wall, SkitColor color)
{
    float dim = 0.05f * fabsf(wall->inward.x) + 0.035f * wall->inward.x;
    color = skit_color_times(color, 1 - dim, 1 - dim, 1 - 0.6f * dim);
    return skit_lit_color(brush, color, wall->sheet.corner);
}

static SkitSheet band_of(const Wall *wall, float low_m, float high_m)
{
    SkitSheet band = wall->sheet;
    band.corner.y = low_m;
    band.size_m.y = high_m - low_m;
    return band;
}

static void paint_strip(const SkitBrush *brush, const Wall *wall, float low_m, float high_m,
                        SkitColor color)
{
    const SkitSheet *sheet = &wall->sheet;
    color = wall_color(brush, wall, color);
    skit_paint_band(brush, sheet, low_m, high_m, color, color);
    for (int edge = 0; edge < 2; edge++)
        skit_paint_line(brush, skit_sheet_point(sheet, 0, edge ? high_m : low_m),
                        skit_sheet_point(sheet, sheet->size_m.x, edge ? high_m : low_m), 0,
                        skit_color_mix(color, skit_outline_color(color), 0.7f));
}

static void shade_corners(const SkitBrush *brush, const Wall *wall)
{
    const SkitSheet *sheet = &wall->sheet;
    for (int end = 0; end < 2; end++) {
        SkitSheet corner = {
            .corner = skit_sheet_point(sheet, end ? sheet->size_m.x : 0, 0),
            .across = sheet->up,
            .up = glms_vec3_scale(sheet->across, end ? -1 : 1),
            .size_m = skit_v2(sheet->size_m.y, corner_shade_m),
        };
        skit_paint_band(brush, &corner, 0, corner_shade_m,
                        skit_color_faded(SKIT_SHADOW_COLOR, 0.1f),
                        skit_color_faded(SKIT_SHADOW_COLOR, 0));
        skit_paint_line(brush, corner.corner, skit_sheet_point(&corner, corner.size_m.x, 0), 0,
                        skit_color_faded(SKIT_SHADOW_COLOR, 0.16f));
    }
}

/* The whole wall is painted through a mask, so its pattern runs on unbroken past a door. */
static void paint_stretch(SkitBrush brush, const Wall *wall, float from_m, float to_m,
                          float above_m)
{
    const SkitSheet *sheet = &wall->sheet;
    const SkitDecor *decor = &brush.decor;
    SkitVec3 corners[4] = {
        skit_sheet_point(sheet, from_m - overlap_m, above_m - overlap_m),
        skit_sheet_point(sheet, to_m + overlap_m, above_m - overlap_m),
        skit_sheet_point(sheet, to_m + overlap_m, sheet->size_m.y + overlap_m),
        skit_sheet_point(sheet, from_m - overlap_m, sheet->size_m.y + overlap_m)};
    SkitMask mask;
    skit_mask_through(&brush, corners, 4, &mask);
    brush.mask = &mask;
    brush.face = &(SkitPlane){wall->inward, sheet->corner};

    SkitSheet wide = *sheet;
    wide.corner = skit_sheet_point(sheet, -overlap_m, 0);
    wide.size_m.x += 2 * overlap_m;
    SkitColor top = skit_color_mix(decor->wall, decor->ceiling, 0.55f);
    brush.layer = SKIT_LAYER_SOLID;
    skit_paint_band(&brush, &wide, dado_m, sheet->size_m.y, wall_color(&brush, wall, decor->wall),
                    wall_color(&brush, wall, top));
    skit_paint_band(&brush, &wide, 0, dado_m,
                    wall_color(&brush, wall, skit_toned_color(decor->dado, -0.12f)),
                    wall_color(&brush, wall, decor->dado));

    brush.layer = SKIT_LAYER_DECAL;
    SkitSheet upper = band_of(wall, dado_m + rail_m, sheet->size_m.y - cornice_m);
    SkitSheet lower = band_of(wall, skirting_m, dado_m);
    skit_paint_pattern(&brush, &upper, decor->wall_pattern);
    skit_paint_pattern(&brush, &lower, decor->dado_pattern);
    paint_strip(&brush, wall, 0, skirting_m, skit_toned_color(decor->dado, -0.28f));
    paint_strip(&brush, wall, dado_m, dado_m + rail_m, decor->trim);
    shade_corners(&brush, wall);
}

static void paint_cornice(const SkitBrush *brush, const Wall *wall)
{
    const SkitSheet *sheet = &wall->sheet;
    SkitPiece beam = {.size_m = skit_v3(sheet->size_m.x, cornice_m, 0.16f), .ink = true};
    SkitVec3 centre = skit_sheet_point(sheet, sheet->size_m.x / 2, sheet->size_m.y - cornice_m / 2);
    SkitColor color =
        wall_color(brush, wall, skit_color_mix(brush->decor.wall, brush->decor.ceiling, 0.68f));
    mat4s to_set =
        glms_rotate_y(glms_translate_make(centre), atan2f(wall->inward.x, wall->inward.z));
    skit_paint_piece(brush, &(SkitPlacedPiece){&beam, to_set, color, color});
}

typedef struct {
    float from_m, to_m, height_m;
} Opening;

/* The first doorway in the wall that ends past `after_m`; with none, an empty one at its end. */
static Opening next_opening(const SkitBrush *brush, const Wall *wall, float after_m)
{
    const SkitSheet *sheet = &wall->sheet;
    Opening next = {sheet->size_m.x, sheet->size_m.x, 0};
    SKIT_EACH (const SkitElement, element, brush->set->elements) {
        SkitVec3 doorway[4];
        if (!skit_doorway_corners(brush->library, element, doorway) ||
            fabsf(glms_vec3_dot(glms_vec3_sub(element->position, sheet->corner), wall->inward)) >
                0.05f)
            continue;
        Opening opening = {glms_vec3_dot(glms_vec3_sub(doorway[0], sheet->corner), sheet->across),
                           glms_vec3_dot(glms_vec3_sub(doorway[1], sheet->corner), sheet->across),
                           fminf(doorway[2].y, sheet->size_m.y)};
        if (opening.to_m > fmaxf(after_m, opening.from_m) && opening.from_m < next.from_m)
            next = opening;
    }
    next.from_m = fmaxf(next.from_m, after_m);
    return next;
}

static void paint_wall(const SkitBrush *brush, SkitVec3 start, SkitVec3 end)
{
    SkitVec3 across = glms_vec3_normalize(glms_vec3_sub(end, start));
    Wall wall = {
        .sheet = {start, across, skit_v3(0, 1, 0),
                  skit_v2(skit_floor_distance(start, end), brush->set->ceiling_m)},
        .inward = skit_v3(-across.z, 0, across.x),
    };
    /* A camera that has backed out through a wall still sees the room. */
    if (glms_vec3_dot(glms_vec3_sub(brush->view.eye, start), wall.inward) <= 0)
        return;
    for (float done_m = 0; done_m < wall.sheet.size_m.x;) {
        Opening opening = next_opening(brush, &wall, done_m);
        if (opening.from_m > done_m)
            paint_stretch(*brush, &wall, done_m, opening.from_m, 0);
        if (opening.to_m > opening.from_m)
            paint_stretch(*brush, &wall, opening.from_m, opening.to_m, opening.height_m);
        done_m = opening.to_m;
    }
    paint_cornice(brush, &wall);
}

static void paint_floor_and_ceiling(SkitBrush brush)
{
    const SkitSet *set = brush.set;
    /* They reach at least as far forward as the camera. */
    float depth_m = fmaxf(set->size_m.y, brush.view.eye.z + set->size_m.y / 2);
    SkitSheet floor = {skit_v3(-set->size_m.x / 2, 0, -set->size_m.y / 2), skit_v3(1, 0, 0),
                       skit_v3(0, 0, 1), set->size_m};
    SkitSheet under = floor, ceiling;
    under.corner.x -= 0.05f;
    under.size_m.x += 0.1f;
    ceiling = under;
    ceiling.corner.y = set->ceiling_m;

    SkitColor near = skit_lit_color(&brush, brush.decor.floor, floor.corner);
    SkitColor far = skit_color_times(near, 0.92f, 0.91f, 0.96f);
    SkitColor above =
        skit_lit_color(&brush, skit_toned_color(brush.decor.ceiling, -0.14f), floor.corner);
    brush.layer = SKIT_LAYER_BACKDROP;
    skit_paint_band(&brush, &ceiling, -0.05f, depth_m + 0.05f, above, above);
    skit_paint_band(&brush, &under, -0.05f, set->size_m.y / 3, far, near);
    skit_paint_band(&brush, &under, set->size_m.y / 3, depth_m + 0.05f, near, near);
    skit_paint_pattern(&brush, &floor, brush.decor.floor_pattern);
}

void skit_paint_room(const SkitBrush *brush)
{
    paint_floor_and_ceiling(*brush);
    SkitVec3 corners[SKIT_MAX_WALLS];
    size_t count = skit_set_outline(brush->set, corners);
    for (size_t i = 0; i < count; i++)
        paint_wall(brush, corners[i], corners[(i + 1) % count]);
}
