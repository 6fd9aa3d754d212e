#include "render/stamps.h"

#include <string.h>

enum {
    ROOT_PX = 64, /* Cutting starts from squares of this size, and halves them. */
    HALVINGS = 7,
    BLOCK_PX = 4,
    /* In a stamp's recipe: the edge and the next are corners of one polygon; it is not used. */
    MEETS_NEXT = 7,
    NO_ROLE = 6,
    COVERING_SHIFT = 24,
};

/* Four pixels square. */
typedef struct {
    uint32_t pile : 31;    /* The one that holds its hindmost stamp so far. */
    uint32_t finished : 1; /* Nothing more can show there. */
} Block;

/* Parts are cut from the front, so a pile fills from its end toward its start. */
typedef struct {
    uint8_t *bytes;
    size_t capacity, used;
} Pile;

struct SkitCutter {
    SkitGrid grid;
    /* For each block of pixels, the pile that holds its hindmost stamp so far. Piles are drawn from
     * the last, and take the kinds in turn, so stamps that do not overlap share a draw call. */
    Block *blocks;
    int blocks_a_row;
    GArray *piles;
    size_t pile_count;

    /* The part being cut. */
    const SkitCellDepth *depths;
    SkitRect rect;
    SkitStamp stamp;
    SkitEdge edges[SKIT_MAX_EDGES];
    const SkitEdge *crossings[HALVINGS + 1][SKIT_MAX_EDGES];
};

size_t skit_stamp_edge_count(SkitStampKind kind)
{
    static const size_t counts[SKIT_STAMP_KIND_COUNT] = {
        [SKIT_STAMP_ONE_EDGE] = 1,  [SKIT_STAMP_TWO_EDGES] = 2,   [SKIT_STAMP_FOUR_EDGES] = 4,
        [SKIT_STAMP_SIX_EDGES] = 6, [SKIT_STAMP_HALF_HIDDEN] = 6,
    };
    return counts[kind];
}

size_t skit_stamp_size(SkitStampKind kind)
{
    return offsetof(SkitStamp, edges) + skit_stamp_edge_count(kind) * sizeof(SkitEdgeShape);
}

static void clear_pile(void *pile)
{
    g_free(((Pile *)pile)->bytes);
}

SkitCutter *skit_cutter_new(SkitGrid grid)
{
    const int blocks_a_side = SKIT_CELL_PX / BLOCK_PX;
    SkitCutter *cutter = g_new0(SkitCutter, 1);
    cutter->grid = grid;
    cutter->blocks_a_row = grid.columns * blocks_a_side;
    cutter->blocks =
        g_new(Block, skit_grid_cell_count(grid) * (size_t)(blocks_a_side * blocks_a_side));
    cutter->piles = g_array_new(false, true, sizeof(Pile));
    g_array_set_clear_func(cutter->piles, clear_pile);
    return cutter;
}

void skit_cutter_free(SkitCutter *cutter)
{
    g_array_unref(cutter->piles);
    g_free(cutter->blocks);
    g_free(cutter);
}

static Block *block_at(const SkitCutter *cutter, int x, int y)
{
    return &cutter->blocks[y / BLOCK_PX * cutter->blocks_a_row + x / BLOCK_PX];
}

static void set_blocks(SkitCutter *cutter, SkitSquare square, uint32_t pile, bool finished)
{
    for (int y = 0; y < square.size; y += BLOCK_PX) {
        Block *block = block_at(cutter, square.x, square.y + y);
        for (int x = 0; x < square.size; x += BLOCK_PX, block++)
            if (!block->finished)
                *block = (Block){pile & INT32_MAX, finished};
    }
}

typedef struct {
    int open_count; /* Blocks that are not finished. */
    uint32_t last_pile;
} Blocks;

static Blocks look_at_blocks(const SkitCutter *cutter, SkitSquare square)
{
    Blocks blocks = {0};
    for (int y = 0; y < square.size; y += BLOCK_PX) {
        const Block *block = block_at(cutter, square.x, square.y + y);
        for (int x = 0; x < square.size; x += BLOCK_PX, block++) {
            blocks.open_count += !block->finished;
            blocks.last_pile = MAX(blocks.last_pile, (uint32_t)block->pile);
        }
    }
    return blocks;
}

static void *add_to_pile(SkitCutter *cutter, uint32_t index, size_t size)
{
    if (index >= cutter->piles->len)
        g_array_set_size(cutter->piles, index + 1);
    cutter->pile_count = MAX(cutter->pile_count, index + 1);
    Pile *pile = &g_array_index(cutter->piles, Pile, index);
    if (pile->used + size > pile->capacity) {
        size_t capacity = 2 * (pile->capacity + size);
        pile->bytes = g_realloc(pile->bytes, capacity);
        memmove(pile->bytes + capacity - pile->used, pile->bytes + pile->capacity - pile->used,
                pile->used);
        pile->capacity = capacity;
    }
    pile->used += size;
    return pile->bytes + pile->capacity - pile->used;
}

/* Files the stamp in the first pile of its kind that is drawn before all that lies over it. */
static void file_stamp(SkitCutter *cutter, SkitStamp *stamp, SkitStampKind kind, SkitSquare square,
                       Blocks blocks)
{
    const uint32_t kinds = SKIT_STAMP_KIND_COUNT;
    uint32_t pile = blocks.last_pile + (kind + kinds - blocks.last_pile % kinds) % kinds;
    stamp->x = (uint16_t)square.x;
    stamp->y = (uint16_t)square.y;
    stamp->size = (uint16_t)square.size;
    size_t size = skit_stamp_size(kind);
    memcpy(add_to_pile(cutter, pile, size), stamp, size);
    bool hides = kind == SKIT_STAMP_PLAIN && stamp->fill.a == 255 && square.size >= BLOCK_PX;
    set_blocks(cutter, square, pile, hides);
}

static bool covers(const SkitCrossing *crossing, SkitRole role)
{
    return crossing->covering >> role & 1;
}

static void stamp_square(SkitCutter *cutter, SkitSquare square, const SkitCrossing *crossing,
                         bool half_hidden, Blocks blocks)
{
    SkitStampKind kind = half_hidden ? SKIT_STAMP_HALF_HIDDEN : SKIT_STAMP_PLAIN;
    while (skit_stamp_edge_count(kind) < crossing->count)
        kind++;

    SkitStamp *stamp = &cutter->stamp;
    SkitColor fill = stamp->fill;
    stamp->recipe = crossing->covering << COVERING_SHIFT;
    for (size_t i = 0; i < skit_stamp_edge_count(kind); i++) {
        uint32_t role = NO_ROLE;
        stamp->edges[i] = (SkitEdgeShape){0};
        if (i < crossing->count) {
            const SkitEdge *edge = crossing->edges[i];
            bool meets = i + 1 < crossing->count && crossing->edges[i + 1]->form == edge->form;
            role = meets ? MEETS_NEXT : edge->role;
            stamp->edges[i] = edge->shape;
        }
        stamp->recipe |= role << 3 * i;
    }
    if (!crossing->count && !covers(crossing, SKIT_ROLE_LIT))
        stamp->fill = stamp->shade;
    if (crossing->count || stamp->fill.a)
        file_stamp(cutter, stamp, kind, square, blocks);
    stamp->fill = fill;
}

/* A stamp costs about as much as a hundred pixels do, and each edge adds to every pixel. */
static bool is_worth_halving(SkitSquare square, SkitRect overlap, size_t edge_count, Blocks blocks)
{
    if (square.size < SKIT_CELL_PX)
        return edge_count > SKIT_STAMP_EDGES;
    if (!edge_count)
        return false;
    return edge_count > 2 || blocks.open_count <= 8 ||
           overlap.width * overlap.height <= SKIT_CELL_PX * SKIT_CELL_PX / 2;
}

static SkitRect overlap_of(SkitRect rect, SkitSquare square)
{
    int x = MAX(rect.x, square.x), y = MAX(rect.y, square.y);
    return (SkitRect){x, y, MIN(rect.x + rect.width, square.x + square.size) - x,
                      MIN(rect.y + rect.height, square.y + square.size) - y};
}

static void cut_square(SkitCutter *cutter, SkitSquare square, const SkitCrossing *outer, int level)
{
    SkitRect overlap = overlap_of(cutter->rect, square);
    if (overlap.width <= 0 || overlap.height <= 0)
        return;
    Blocks blocks = {0};
    SkitCellDepth depth = {0};
    bool in_a_cell = square.size <= SKIT_CELL_PX;
    if (in_a_cell) {
        blocks = look_at_blocks(cutter, square);
        depth =
            cutter
                ->depths[square.y / SKIT_CELL_PX * cutter->grid.columns + square.x / SKIT_CELL_PX];
        if (!blocks.open_count || depth.farthest > cutter->stamp.nearness)
            return;
    }
    SkitCrossing crossing = {cutter->crossings[level]};
    if (!skit_edges_narrow(outer, square, cutter->stamp.ink_px, &crossing))
        return;
    if (in_a_cell && !is_worth_halving(square, overlap, crossing.count, blocks)) {
        stamp_square(cutter, square, &crossing, depth.nearest > cutter->stamp.nearness, blocks);
        return;
    }
    int half = square.size / 2;
    for (int i = 0; i < 4; i++)
        cut_square(cutter, (SkitSquare){square.x + i % 2 * half, square.y + i / 2 * half, half},
                   &crossing, level + 1);
}

static SkitColor premultiplied(SkitColor color)
{
    float opacity = (float)color.a / 255;
    return skit_color_times(color, opacity, opacity, opacity);
}

/* A thin shade tints the fill. In a part that is fading, the two are equally thin. */
static SkitColor shaded_fill(const SkitPart *part)
{
    uint8_t opacity = MAX(part->fill.a, part->shade.a);
    SkitColor color =
        skit_color_mix(part->fill, part->shade, (float)part->shade.a / (float)MAX(opacity, 1));
    color.a = opacity;
    return color;
}

static bool is_dirty(const SkitDamage *damage, SkitRect rect)
{
    for (int y = rect.y / SKIT_CELL_PX; y * SKIT_CELL_PX < rect.y + rect.height; y++)
        for (int x = rect.x / SKIT_CELL_PX; x * SKIT_CELL_PX < rect.x + rect.width; x++)
            if (damage->dirty[y * damage->grid.columns + x])
                return true;
    return false;
}

static void cut_part(SkitCutter *cutter, const SkitPart *part, SkitRect rect)
{
    cutter->rect = rect;
    cutter->stamp = (SkitStamp){
        .fill = premultiplied(part->fill),
        .shade = premultiplied(shaded_fill(part)),
        .ink = premultiplied(part->ink),
        .ink_px = part->ink_px,
        .nearness = SKIT_NEAR_M / fmaxf(part->depth_m, SKIT_NEAR_M),
    };
    SkitCrossing whole = {
        .edges = cutter->crossings[0],
        .count = skit_edges_of(part, cutter->edges),
        .covering = (part->within.count ? 0 : 1u << SKIT_ROLE_WITHIN) |
                    (part->shade.a ? 0 : 1u << SKIT_ROLE_LIT),
    };
    for (size_t i = 0; i < whole.count; i++)
        whole.edges[i] = &cutter->edges[i];

    int size = SKIT_CELL_PX;
    while (size < ROOT_PX && 2 * size < MAX(rect.width, rect.height))
        size *= 2;
    for (int y = rect.y / size * size; y < rect.y + rect.height; y += size)
        for (int x = rect.x / size * size; x < rect.x + rect.width; x += size)
            cut_square(cutter, (SkitSquare){x, y, size}, &whole, 1);
}

static void cut_lettering(SkitCutter *cutter, const SkitLettering *sheet)
{
    const int size = SKIT_CELL_PX;
    if (!sheet->width || !sheet->height)
        return;
    for (int y = sheet->y / size * size; y < sheet->y + sheet->height; y += size)
        for (int x = sheet->x / size * size; x < sheet->x + sheet->width; x += size) {
            SkitSquare cell = {x, y, size};
            Blocks blocks = look_at_blocks(cutter, cell);
            if (blocks.open_count)
                file_stamp(cutter, &(SkitStamp){0}, SKIT_STAMP_LETTERING, cell, blocks);
        }
}

/* A clean cell counts as finished from the start. */
static void open_dirty_cells(SkitCutter *cutter, const SkitDamage *damage)
{
    const int blocks_a_side = SKIT_CELL_PX / BLOCK_PX;
    size_t row_size = (size_t)cutter->blocks_a_row * sizeof(Block);
    for (int row = 0; row < cutter->grid.rows; row++) {
        Block *blocks = block_at(cutter, 0, row * SKIT_CELL_PX);
        for (int i = 0; i < cutter->blocks_a_row; i++)
            blocks[i] =
                (Block){0, !damage->dirty[row * cutter->grid.columns + i / blocks_a_side]};
        for (int y = BLOCK_PX; y < SKIT_CELL_PX; y += BLOCK_PX)
            memcpy(block_at(cutter, 0, row * SKIT_CELL_PX + y), blocks, row_size);
    }
}

size_t skit_cut(SkitCutter *cutter, const SkitDrawList *list, const SkitLettering *lettering,
                const SkitDamage *damage, const SkitCellDepth *depths)
{
    for (size_t i = 0; i < cutter->pile_count; i++)
        g_array_index(cutter->piles, Pile, i).used = 0;
    cutter->pile_count = 0;
    cutter->depths = depths;
    open_dirty_cells(cutter, damage);

    cut_lettering(cutter, lettering);
    for (guint i = list->parts->len; i-- > 0;) {
        const SkitListedPart *listed = &g_array_index(list->parts, SkitListedPart, i);
        SkitRect rect = skit_pixels_in(listed->bounds);
        if (is_dirty(damage, rect))
            cut_part(cutter, &listed->part, rect);
    }
    return cutter->pile_count;
}

SkitBatch skit_cutter_batch(const SkitCutter *cutter, size_t index)
{
    index = cutter->pile_count - 1 - index;
    const Pile *pile = &g_array_index(cutter->piles, Pile, index);
    SkitStampKind kind = (SkitStampKind)(index % SKIT_STAMP_KIND_COUNT);
    return (SkitBatch){kind, pile->used ? pile->bytes + pile->capacity - pile->used : NULL,
                       pile->used / skit_stamp_size(kind)};
}
