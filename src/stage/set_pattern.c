#include "stage/set_pattern.h"

#include "base/rng.h"
#include "stage/set_ring.h"

enum { most_cells = 44 }; /* Along one side. On a huge sheet the pattern grows instead. */

static const float seam_tone = -0.16f;

typedef struct {
    const SkitBrush *brush;
    const SkitSheet *sheet;
    SkitRng rng;
    size_t column, row;
    SkitVec2 from, size_m;
} Cell;

SkitVec3 skit_sheet_point(const SkitSheet *sheet, float across_m, float up_m)
{
    return skit_along(skit_along(sheet->corner, sheet->across, across_m), sheet->up, up_m);
}

void skit_paint_band(const SkitBrush *brush, const SkitSheet *sheet, float low_m, float high_m,
                     SkitColor low, SkitColor high)
{
    SkitVertex quad[4];
    for (size_t i = 0; i < 4; i++)
        quad[i] =
            (SkitVertex){.position = skit_sheet_point(sheet, i == 0 || i == 3 ? 0 : sheet->size_m.x,
                                                      i < 2 ? low_m : high_m),
                         .color = i < 2 ? low : high};
    skit_paint_polygon(brush, quad, 4);
}

/* A wash that lightens or, below zero, darkens. */
static SkitColor wash(const Cell *cell, float tone)
{
    SkitColor light = skit_lit_color(cell->brush, SKIT_RGB(0xFFF3DC), glms_vec3_zero());
    return skit_color_faded(tone > 0 ? light : SKIT_RGB(0x3A2F50), fabsf(tone));
}

/* By shares of the cell, stopping at the sheet's edge. */
static SkitVec3 cell_point(const Cell *cell, float x, float y)
{
    SkitVec2 at = glms_vec2_muladd(skit_v2(x, y), cell->size_m, cell->from);
    return skit_sheet_point(cell->sheet, glm_clamp(at.x, 0, cell->sheet->size_m.x),
                            glm_clamp(at.y, 0, cell->sheet->size_m.y));
}

static void wash_cell(const Cell *cell, SkitVec2 from, SkitVec2 to, float tone)
{
    SkitVec3 quad[4] = {cell_point(cell, from.x, from.y), cell_point(cell, to.x, from.y),
                        cell_point(cell, to.x, to.y), cell_point(cell, from.x, to.y)};
    skit_paint_quad(cell->brush, quad, wash(cell, tone));
}

static void seam(const Cell *cell, SkitVec2 from, SkitVec2 to)
{
    skit_paint_line(cell->brush, cell_point(cell, from.x, from.y), cell_point(cell, to.x, to.y), 0,
                    wash(cell, seam_tone));
}

/* The ring is in metres, about a point given by shares of the cell. */
static void paint_ring(const Cell *cell, const SkitRing *ring, SkitVec2 at, float tone, bool seamed)
{
    SkitVec3 centre = cell_point(cell, at.x, at.y);
    SkitVertex corners[SKIT_MAX_RING];
    for (size_t i = 0; i < ring->count; i++) {
        SkitVec3 point = skit_along(centre, cell->sheet->across, ring->points[i].x);
        corners[i] = (SkitVertex){.position = skit_along(point, cell->sheet->up, ring->points[i].y),
                                  .color = wash(cell, tone)};
    }
    skit_paint_polygon(cell->brush, corners, ring->count);
    for (size_t i = 0; seamed && i < ring->count; i++)
        skit_paint_line(cell->brush, corners[i].position, corners[(i + 1) % ring->count].position,
                        0, wash(cell, seam_tone));
}

static SkitVec2 anywhere(Cell *cell)
{
    float x = skit_rng_between(&cell->rng, 0.1f, 0.9f);
    return skit_v2(x, skit_rng_between(&cell->rng, 0.1f, 0.9f));
}

static void paint_board(Cell *cell)
{
    float joint = skit_rng_between(&cell->rng, 0.1f, 0.9f);
    seam(cell, skit_v2(0, 0), skit_v2(0, 1));
    if (cell->sheet->size_m.y > 2)
        seam(cell, skit_v2(0, joint), skit_v2(1, joint));
    else
        joint = 0;
    if (skit_rng_chance(&cell->rng, 0.6f))
        wash_cell(cell, skit_v2(0, joint), skit_v2(1, 1),
                  skit_rng_between(&cell->rng, -0.05f, 0.06f));
}

static void paint_stripe(Cell *cell)
{
    wash_cell(cell, skit_v2(0.25f, 0), skit_v2(0.75f, 1), 0.14f);
}

static void paint_panel(Cell *cell)
{
    static const float margin_m = 0.14f;
    SkitVec2 size_m = glms_vec2_maxv(glms_vec2_subs(cell->size_m, margin_m), skit_v2(0.01f, 0.01f));
    SkitRing ring = skit_rounded_ring(size_m, 0.06f, 3);
    paint_ring(cell, &ring, skit_v2(0.5f, 0.5f), 0.04f, true);
}

static void paint_tile(Cell *cell)
{
    seam(cell, skit_v2(0, 0), skit_v2(0, 1));
    seam(cell, skit_v2(0, 0), skit_v2(1, 0));
    if (skit_rng_chance(&cell->rng, 0.25f))
        wash_cell(cell, skit_v2(0, 0), skit_v2(1, 1), 0.1f);
}

static void paint_check(Cell *cell)
{
    if ((cell->column + cell->row) % 2)
        wash_cell(cell, skit_v2(0, 0), skit_v2(1, 1), 0.3f);
}

/* As an artist would, it picks out a few bricks and leaves the rest to be imagined. */
static void paint_brick(Cell *cell)
{
    float start = cell->row % 2 ? 0.5f : 0;
    if (skit_rng_chance(&cell->rng, 0.45f))
        wash_cell(cell, skit_v2(start + 0.04f, 0.08f), skit_v2(start + 0.96f, 0.92f),
                  skit_rng_chance(&cell->rng, 0.5f) ? 0.1f : -0.08f);
}

static void paint_dot(Cell *cell)
{
    SkitRing ring = skit_oval_ring(skit_v2(0.05f, 0.07f), 2);
    paint_ring(cell, &ring, skit_v2(cell->row % 2 ? 0.25f : 0.75f, 0.5f), 0.3f, false);
}

static void paint_speck(Cell *cell)
{
    float size_m = skit_rng_between(&cell->rng, 0.04f, 0.13f);
    SkitRing ring = skit_oval_ring(skit_v2(size_m, size_m * 0.8f), 2);
    SkitVec2 at = anywhere(cell);
    paint_ring(cell, &ring, at, skit_rng_chance(&cell->rng, 0.5f) ? 0.16f : -0.09f, false);
}

/* Three blades, which stand square to the view from wherever it is. */
static void paint_tuft(Cell *cell)
{
    SkitVec2 at = anywhere(cell);
    SkitVec3 root = cell_point(cell, at.x, at.y), right = cell->brush->view.right;
    float height_m = skit_rng_between(&cell->rng, 0.06f, 0.12f);
    SkitColor color = wash(cell, skit_rng_chance(&cell->rng, 0.3f) ? 0.25f : -0.15f);
    for (int blade = -1; blade <= 1; blade++) {
        SkitVec3 base = skit_along(root, right, 0.025f * (float)blade);
        SkitVec3 tip = skit_along(base, right, 0.035f * (float)blade);
        tip.y += height_m * (blade ? 0.7f : 1);
        SkitVertex corners[3] = {{.position = skit_along(base, right, -0.012f), .color = color},
                                 {.position = skit_along(base, right, 0.012f), .color = color},
                                 {.position = tip, .color = color}};
        skit_paint_polygon(cell->brush, corners, 3);
    }
}

static const struct {
    void (*paint)(Cell *cell);
    SkitVec2 wall_cell_m, floor_cell_m;
} patterns[] = {
    [SKIT_PATTERN_BOARDS] = {paint_board, {{0.26f, 4}}, {{0.42f, 2.6f}}},
    [SKIT_PATTERN_STRIPES] = {paint_stripe, {{0.32f, 50}}, {{1.6f, 200}}},
    [SKIT_PATTERN_PANELS] = {paint_panel, {{0.64f, 1.1f}}, {{1.2f, 1.2f}}},
    [SKIT_PATTERN_TILES] = {paint_tile, {{0.26f, 0.26f}}, {{0.7f, 0.7f}}},
    [SKIT_PATTERN_CHECKS] = {paint_check, {{0.2f, 0.2f}}, {{0.55f, 0.55f}}},
    [SKIT_PATTERN_BRICKS] = {paint_brick, {{0.36f, 0.15f}}, {{0.7f, 0.45f}}},
    [SKIT_PATTERN_DOTS] = {paint_dot, {{0.4f, 0.25f}}, {{0.6f, 0.4f}}},
    [SKIT_PATTERN_SPECKLE] = {paint_speck, {{0.7f, 0.7f}}, {{0.6f, 0.6f}}},
    [SKIT_PATTERN_GRASS] = {paint_tuft, {{0.7f, 0.7f}}, {{0.8f, 0.8f}}},
};

void skit_paint_pattern(const SkitBrush *brush, const SkitSheet *sheet, SkitPattern pattern)
{
    if (!patterns[pattern].paint)
        return;
    SkitVec2 usual_m =
        sheet->up.y > 0 ? patterns[pattern].wall_cell_m : patterns[pattern].floor_cell_m;
    float columns = glm_clamp(roundf(sheet->size_m.x / usual_m.x), 1, most_cells);
    float rows = glm_clamp(roundf(sheet->size_m.y / usual_m.y), 1, most_cells);
    Cell cell = {.brush = brush,
                 .sheet = sheet,
                 .rng = skit_rng_for(0, "pattern"),
                 .size_m = glms_vec2_div(sheet->size_m, skit_v2(columns, rows))};
    for (cell.row = 0; cell.row < (size_t)rows; cell.row++) {
        for (cell.column = 0; cell.column < (size_t)columns; cell.column++) {
            cell.from = glms_vec2_mul(skit_v2((float)cell.column, (float)cell.row), cell.size_m);
            patterns[pattern].paint(&cell);
        }
    }
}
