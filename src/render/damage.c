#include "render/damage.h"

#include <string.h>

/* What a bare cell's hash is, so that it differs from a forgotten one, which is zero. */
static const uint64_t bare = 1;

void skit_damage_init(SkitDamage *damage, SkitGrid grid)
{
    size_t count = skit_grid_cell_count(grid);
    *damage = (SkitDamage){
        .grid = grid,
        .hashes = g_new0(uint64_t, count),
        .last_hashes = g_new0(uint64_t, count),
        .stamp_hashes = g_new0(uint64_t, count),
        .dirty = g_new0(bool, count),
        .rects = g_array_new(false, false, sizeof(SkitRect)),
        .tracker = skit_tracker_new(),
        .moved_px = g_new0(float, count),
        .behind_px = g_new0(float, count),
    };
}

void skit_damage_clear(SkitDamage *damage)
{
    g_free(damage->hashes);
    g_free(damage->last_hashes);
    g_free(damage->stamp_hashes);
    g_free(damage->dirty);
    skit_tracker_free(damage->tracker);
    g_free(damage->moved_px);
    g_free(damage->behind_px);
    g_array_unref(damage->rects);
}

void skit_damage_forget(SkitDamage *damage)
{
    memset(damage->last_hashes, 0, skit_grid_cell_count(damage->grid) * sizeof(uint64_t));
    memset(damage->stamp_hashes, 0, skit_grid_cell_count(damage->grid) * sizeof(uint64_t));
    damage->frame_behind_px = INFINITY;
}

static void touch(SkitDamage *damage, SkitRect rect, SkitTrack track)
{
    const uint64_t odd_mixer = 0x9e3779b97f4a7c15;
    if (rect.width <= 0 || rect.height <= 0)
        return;
    for (int y = rect.y / SKIT_CELL_PX; y * SKIT_CELL_PX < rect.y + rect.height; y++)
        for (int x = rect.x / SKIT_CELL_PX; x * SKIT_CELL_PX < rect.x + rect.width; x++) {
            int i = y * damage->grid.columns + x;
            uint64_t *cell = &damage->hashes[i];
            *cell = ((*cell ^ *cell >> 32) + track.identity) * odd_mixer;
            damage->moved_px[i] = MAX(damage->moved_px[i], track.moved_px);
        }
}

/* A run of cells lengthens the rectangle that ends just above it, if that is exactly as wide. */
static void add_run(SkitDamage *damage, int row, int first, int end)
{
    SkitRect run = {first * SKIT_CELL_PX, row * SKIT_CELL_PX};
    run.width = MIN(end * SKIT_CELL_PX, damage->grid.width) - run.x;
    run.height = MIN(SKIT_CELL_PX, damage->grid.height - run.y);
    for (guint i = damage->rects->len; i-- > 0;) {
        SkitRect *above = &g_array_index(damage->rects, SkitRect, i);
        if (above->x == run.x && above->width == run.width && above->y + above->height == run.y) {
            above->height += run.height;
            return;
        }
    }
    g_array_append_val(damage->rects, run);
}

void skit_damage_gather_rects(SkitDamage *damage)
{
    g_array_set_size(damage->rects, 0);
    const bool *dirty = damage->dirty;
    for (int row = 0; row < damage->grid.rows; row++, dirty += damage->grid.columns)
        for (int first = 0, end; first < damage->grid.columns; first = end + 1) {
            for (end = first; end < damage->grid.columns && dirty[end];)
                end++;
            if (end > first)
                add_run(damage, row, first, end);
        }
}

/* Whether the whole frame is within its slack. */
static bool holds(SkitDamage *damage, const SkitTrack *tracks, size_t count, uint64_t lettering)
{
    uint64_t cast = lettering;
    float moved_px = 0;
    for (size_t i = 0; i < count; i++) {
        cast += tracks[i].identity;
        moved_px = MAX(moved_px, tracks[i].moved_px);
    }
    damage->frame_behind_px += moved_px;
    bool held = cast == damage->last_cast && damage->frame_behind_px < damage->slack.frame_px;
    damage->last_cast = cast;
    if (!held)
        damage->frame_behind_px = 0;
    return held;
}

bool skit_damage_find(SkitDamage *damage, const SkitDrawList *list, const SkitSprite *lettering)
{
    size_t count = skit_grid_cell_count(damage->grid);
    for (size_t i = 0; i < count; i++) {
        damage->hashes[i] = bare;
        damage->moved_px[i] = 0;
    }
    const SkitTrack *tracks = damage->slack.cell_px > 0 ? skit_track(damage->tracker, list) : NULL;
    for (guint i = 0; i < list->parts->len; i++) {
        const SkitListedPart *part = &g_array_index(list->parts, SkitListedPart, i);
        touch(damage, skit_pixels_in(part->bounds), tracks ? tracks[i] : (SkitTrack){part->hash});
    }
    touch(damage, lettering->rect, (SkitTrack){lettering->hash});

    bool held = tracks && holds(damage, tracks, list->parts->len, lettering->hash);
    for (size_t i = 0; i < count; i++) {
        damage->behind_px[i] += damage->moved_px[i];
        damage->dirty[i] = !held && (damage->hashes[i] != damage->last_hashes[i] ||
                                     damage->behind_px[i] > damage->slack.cell_px);
        if (damage->dirty[i]) {
            damage->behind_px[i] = 0;
            damage->last_hashes[i] = damage->hashes[i];
        }
    }
    return memchr(damage->dirty, true, count) != NULL;
}

void skit_damage_confirm(SkitDamage *damage, size_t cell, uint64_t stamps_hash)
{
    if (!damage->dirty[cell])
        return;
    damage->dirty[cell] = (stamps_hash | bare) != damage->stamp_hashes[cell];
    damage->stamp_hashes[cell] = stamps_hash | bare;
}
