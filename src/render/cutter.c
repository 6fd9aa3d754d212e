#include "render/cutter.h"

/* A part is surveyed a tract at a time to find its cells, then in each cell to find its blocks, and
 * last in any block that too many edges cross, to find its pixels. */
typedef enum { TRACT, CELL, BLOCK, LEVEL_COUNT } Level;

enum { TRACT_PX = SKIT_CELL_PX * SKIT_BLOCKS_A_SIDE, QUARTERS = 4 };

typedef struct {
    SkitBlocks open;          /* Where more can still show. None, in a cell that is not dirty. */
    uint32_t piles[QUARTERS]; /* Of the hindmost stamp so far in each quarter. */
    uint64_t hash;            /* Of its stamps so far. */
} Cell;

struct SkitCutter {
    SkitGrid grid;
    Cell *cells;
    const SkitCellDepth *depths;
    SkitPiles piles;
    SkitGallery *gallery;
    SkitSprites sprites;
    SkitAtlas *atlas;

    /* The part being cut. */
    SkitStamp common;
    SkitEdge edges[SKIT_MAX_EDGES];
    SkitSurvey surveys[LEVEL_COUNT];
    const SkitEdge *whole[SKIT_MAX_EDGES], *selected[SKIT_MAX_EDGES];
};

/* A cell, or one of its blocks, that has been surveyed. */
typedef struct {
    Level level;
    SkitSquare square;
    SkitBlocks open;
    Cell *cell;
    bool half_hidden;
} Site;

SkitCutter *skit_cutter_new(SkitGrid grid, SkitGallery *gallery, SkitAtlas *atlas)
{
    SkitCutter *cutter = g_new0(SkitCutter, 1);
    cutter->grid = grid;
    cutter->gallery = gallery;
    cutter->atlas = atlas;
    cutter->cells = g_new(Cell, skit_grid_cell_count(grid));
    skit_piles_init(&cutter->piles);
    return cutter;
}

void skit_cutter_free(SkitCutter *cutter)
{
    skit_piles_clear(&cutter->piles);
    skit_sprites_clear(&cutter->sprites);
    g_free(cutter->cells);
    g_free(cutter);
}

/* A patch is a square that is measured in blocks, from a surveyed square's top left. */
typedef SkitSquare Patch;

static const Patch whole_patch = {0, 0, SKIT_BLOCKS_A_SIDE};

static SkitBlocks blocks_of(Patch patch)
{
    static const SkitBlocks at_top_left[] = {0, 0x1, 0x33, 0x777, 0xffff};
    return at_top_left[patch.size] << (patch.y * SKIT_BLOCKS_A_SIDE + patch.x);
}

static Patch quarter_of(Patch patch, int i)
{
    int half = patch.size / 2;
    return (Patch){patch.x + i % 2 * half, patch.y + i / 2 * half, half};
}

/* The smallest patch in `outer` that holds some blocks. */
static Patch patch_round(SkitBlocks blocks, Patch outer)
{
    SkitBlocks columns = (blocks | blocks >> 4 | blocks >> 8 | blocks >> 12) & 0xf;
    int left = __builtin_ctz(columns), right = 31 - __builtin_clz(columns);
    int top = __builtin_ctz(blocks) / SKIT_BLOCKS_A_SIDE;
    int bottom = (31 - __builtin_clz(blocks)) / SKIT_BLOCKS_A_SIDE;
    int size = MAX(right - left, bottom - top) + 1;
    return (Patch){MIN(left, outer.x + outer.size - size), MIN(top, outer.y + outer.size - size),
                   size};
}

static SkitSquare pixels_of(Patch patch, SkitSquare surveyed)
{
    int block_px = surveyed.size / SKIT_BLOCKS_A_SIDE;
    return (SkitSquare){surveyed.x + patch.x * block_px, surveyed.y + patch.y * block_px,
                        patch.size * block_px};
}

static void file_stamp(SkitCutter *cutter, Cell *cell, const SkitStamp *stamp, SkitStampKind kind)
{
    const int half = SKIT_CELL_PX / 2;
    int x = stamp->x % SKIT_CELL_PX, y = stamp->y % SKIT_CELL_PX, last = stamp->size - 1;
    int left = x / half, right = (x + last) / half, top = y / half * 2,
        bottom = (y + last) / half * 2;
    cell->hash = skit_stamp_hash(stamp, kind, cell->hash);
    uint32_t *piles = cell->piles;
    uint32_t earliest = MAX(MAX(piles[top + left], piles[top + right]),
                            MAX(piles[bottom + left], piles[bottom + right]));
    piles[top + left] = piles[top + right] = piles[bottom + left] = piles[bottom + right] =
        skit_piles_add(&cutter->piles, stamp, kind, earliest);
}

static float stamp_cost(Patch patch, SkitStampKind kind)
{
    return 1 + (float)(patch.size * patch.size) * skit_stamp_traits[kind].block_cost;
}

/* About what a cell would cost as a stamp in each quarter, where fewer edges cross. */
static float quartered_cost(const SkitSurvey *survey, SkitBlocks wanted, SkitStampKind kind)
{
    if (kind == SKIT_STAMP_FOUR_CONES || kind == SKIT_STAMP_ANY_EDGES)
        kind = SKIT_STAMP_TWO_CONES;
    float cost = 0;
    for (int i = 0; i < QUARTERS; i++) {
        Patch quarter = quarter_of(whole_patch, i);
        SkitBlocks own = wanted & blocks_of(quarter);
        bool plain = !(own & ~survey->plain) && kind != SKIT_STAMP_HALF_HIDDEN;
        if (own)
            cost += stamp_cost(patch_round(own, quarter), plain ? SKIT_STAMP_OPAQUE : kind);
    }
    return cost;
}

static bool is_worth_quartering(const SkitSurvey *survey, SkitBlocks wanted, SkitStampKind kind)
{
    Patch patch = patch_round(wanted, whole_patch);
    return patch.size > 1 && quartered_cost(survey, wanted, kind) < stamp_cost(patch, kind);
}

/* Stamps a patch whole if it can, else by quarters, and a single block by its pixels. */
static void cut_patch(SkitCutter *cutter, const Site *site, Patch outer)
{
    const SkitSurvey *survey = &cutter->surveys[site->level];
    SkitBlocks wanted = survey->shown & site->open & blocks_of(outer);
    if (!wanted)
        return;
    Patch patch = patch_round(wanted, outer);
    SkitSquare square = pixels_of(patch, site->square);
    SkitCrossing crossing = {cutter->selected};
    if (square.size == 1)
        skit_survey_select_pixel(survey, __builtin_ctz(wanted), &crossing);
    else
        skit_survey_select(survey, site->open & blocks_of(patch), &crossing);

    if (crossing.count <= SKIT_STAMP_EDGES) {
        SkitStampKind kind = skit_stamp_kind(&cutter->common, &crossing, site->half_hidden);
        bool whole_cell = site->level == CELL && outer.size == whole_patch.size;
        if (!whole_cell || !is_worth_quartering(survey, wanted, kind)) {
            SkitStamp stamp;
            if (skit_stamp_make(&stamp, &cutter->common, kind, square, &crossing))
                file_stamp(cutter, site->cell, &stamp, kind);
            return;
        }
    }
    if (patch.size > 1) {
        for (int i = 0; i < QUARTERS; i++)
            cut_patch(cutter, site, quarter_of(outer, i));
        return;
    }
    skit_survey(&cutter->surveys[BLOCK], &crossing, square, cutter->common.ink_px);
    cut_patch(cutter, &(Site){BLOCK, square, SKIT_ALL_BLOCKS, site->cell, site->half_hidden},
              whole_patch);
}

static int cell_index(const SkitCutter *cutter, SkitSquare square)
{
    return square.y / SKIT_CELL_PX * cutter->grid.columns + square.x / SKIT_CELL_PX;
}

static void cut_cell(SkitCutter *cutter, SkitSquare square, const SkitCrossing *crossing)
{
    const SkitStamp *common = &cutter->common;
    int index = cell_index(cutter, square);
    Cell *cell = &cutter->cells[index];
    bool half_hidden = cutter->depths[index].nearest > common->nearness;
    SkitSurvey *survey = &cutter->surveys[CELL];
    skit_survey(survey, crossing, square, common->ink_px);
    if (!common->shade.a) /* An outline. */
        survey->shown &= ~survey->filled;
    cut_patch(cutter, &(Site){CELL, square, cell->open, cell, half_hidden}, whole_patch);
    if (common->fill.a == 255 && !half_hidden)
        cell->open &= ~survey->filled;
}

/* A tract's blocks are cells. These are the ones in `rect` where the part could be seen. */
static SkitBlocks open_cells(const SkitCutter *cutter, SkitSquare tract, SkitRect rect)
{
    int columns = MIN((rect.x + rect.width - 1 - tract.x) / SKIT_CELL_PX + 1, SKIT_BLOCKS_A_SIDE);
    int rows = MIN((rect.y + rect.height - 1 - tract.y) / SKIT_CELL_PX + 1, SKIT_BLOCKS_A_SIDE);
    SkitBlocks open = 0;
    for (int y = 0; y < rows; y++)
        for (int x = 0; x < columns; x++) {
            int i = cell_index(cutter, tract) + y * cutter->grid.columns + x;
            if (cutter->cells[i].open && cutter->depths[i].farthest <= cutter->common.nearness)
                open |= blocks_of((Patch){x, y, 1});
        }
    return open;
}

static void cut_tract(SkitCutter *cutter, SkitSquare tract, SkitBlocks open,
                      const SkitCrossing *whole)
{
    SkitSurvey *survey = &cutter->surveys[TRACT];
    skit_survey(survey, whole, tract, cutter->common.ink_px);
    for (SkitBlocks left = open & survey->shown; left; left &= left - 1) {
        int i = __builtin_ctz(left);
        Patch cell = {i % SKIT_BLOCKS_A_SIDE, i / SKIT_BLOCKS_A_SIDE, 1};
        SkitCrossing crossing = {cutter->selected};
        skit_survey_select(survey, blocks_of(cell), &crossing);
        cut_cell(cutter, pixels_of(cell, tract), &crossing);
    }
}

static SkitCrossing whole_part(SkitCutter *cutter, const SkitPart *part)
{
    SkitCrossing whole = {
        .edges = cutter->whole,
        .count = skit_edges_of(part, cutter->edges),
        .covering = (part->within.count ? 0 : 1u << SKIT_ROLE_WITHIN) |
                    (part->shade.a ? 0 : 1u << SKIT_ROLE_LIT),
    };
    for (size_t i = 0; i < whole.count; i++)
        whole.edges[i] = &cutter->edges[i];
    return whole;
}

static int cell_start(int pixel)
{
    return pixel / SKIT_CELL_PX * SKIT_CELL_PX;
}

static void cut_sprite(SkitCutter *cutter, const SkitSprite *sprite, float depth_m)
{
    SkitRect rect = sprite->rect;
    uint32_t first;
    if (!rect.width || !rect.height ||
        !skit_atlas_add(cutter->atlas, sprite->argb, rect.width, rect.height, &first))
        return;
    SkitStamp stamp = skit_stamp_for_sprite(rect, first, depth_m);
    for (int y = cell_start(rect.y); y < rect.y + rect.height; y += SKIT_CELL_PX)
        for (int x = cell_start(rect.x); x < rect.x + rect.width; x += SKIT_CELL_PX) {
            int i = cell_index(cutter, (SkitSquare){x, y});
            if (!cutter->cells[i].open || cutter->depths[i].farthest > stamp.nearness)
                continue;
            stamp.x = (uint16_t)x;
            stamp.y = (uint16_t)y;
            bool half_hidden = cutter->depths[i].nearest > stamp.nearness;
            cutter->cells[i].hash += sprite->hash;
            file_stamp(cutter, &cutter->cells[i], &stamp,
                       half_hidden ? SKIT_STAMP_HALF_HIDDEN_SPRITE : SKIT_STAMP_SPRITE);
        }
}

static void cut_part(SkitCutter *cutter, const SkitListedPart *listed)
{
    SkitRect rect = skit_pixels_in(listed->bounds);
    if (!rect.width || !rect.height)
        return;
    if (listed->cutout) {
        cut_sprite(cutter, skit_sprite_of(&cutter->sprites, cutter->gallery, listed),
                   listed->part.depth_m);
        return;
    }
    cutter->common = skit_stamp_for(&listed->part);
    SkitCrossing whole = {0};
    for (int y = cell_start(rect.y); y < rect.y + rect.height; y += TRACT_PX)
        for (int x = cell_start(rect.x); x < rect.x + rect.width; x += TRACT_PX) {
            SkitSquare tract = {x, y, TRACT_PX};
            SkitBlocks open = open_cells(cutter, tract, rect);
            if (open && !whole.edges)
                whole = whole_part(cutter, &listed->part);
            if (open)
                cut_tract(cutter, tract, open, &whole);
        }
}

const SkitPiles *skit_cut(SkitCutter *cutter, const SkitDrawList *list, const SkitSprite *lettering,
                          SkitDamage *damage, const SkitCellDepth *depths)
{
    skit_piles_empty(&cutter->piles);
    cutter->depths = depths;
    for (size_t i = 0; i < skit_grid_cell_count(cutter->grid); i++)
        cutter->cells[i] = (Cell){damage->dirty[i] ? SKIT_ALL_BLOCKS : 0};

    cut_sprite(cutter, lettering, 0);
    for (guint i = list->parts->len; i-- > 0;)
        cut_part(cutter, &g_array_index(list->parts, SkitListedPart, i));

    for (size_t i = 0; i < skit_grid_cell_count(cutter->grid); i++)
        skit_damage_confirm(damage, i, cutter->cells[i].hash);
    skit_piles_keep(&cutter->piles, cutter->grid, damage->dirty);
    return &cutter->piles;
}
