#include "render/piles.h"

#include <string.h>

/* It fills from its end toward its start, so the stamps that arrive last are drawn first. */
typedef struct {
    uint8_t *bytes;
    size_t capacity, used;
} Pile;

static void clear_pile(void *pile)
{
    g_free(((Pile *)pile)->bytes);
}

void skit_piles_init(SkitPiles *piles)
{
    *piles = (SkitPiles){g_array_new(false, true, sizeof(Pile))};
    g_array_set_clear_func(piles->piles, clear_pile);
}

void skit_piles_clear(SkitPiles *piles)
{
    g_array_unref(piles->piles);
}

void skit_piles_empty(SkitPiles *piles)
{
    for (size_t i = 0; i < piles->count; i++)
        g_array_index(piles->piles, Pile, i).used = 0;
    piles->count = 0;
}

static uint8_t *top_of(const Pile *pile)
{
    return pile->bytes + pile->capacity - pile->used;
}

static void grow(Pile *pile, size_t capacity)
{
    Pile larger = {g_malloc(capacity), capacity, pile->used};
    if (pile->used)
        memcpy(top_of(&larger), top_of(pile), pile->used);
    g_free(pile->bytes);
    *pile = larger;
}

uint32_t skit_piles_add(SkitPiles *piles, const SkitStamp *stamp, SkitStampKind kind,
                        uint32_t earliest)
{
    const uint32_t kinds = SKIT_STAMP_KIND_COUNT;
    uint32_t index = earliest + (kind + kinds - earliest % kinds) % kinds;
    if (index >= piles->piles->len)
        g_array_set_size(piles->piles, index + 1);
    piles->count = MAX(piles->count, index + 1);

    Pile *pile = &g_array_index(piles->piles, Pile, index);
    size_t size = skit_stamp_size(kind);
    if (pile->used + size > pile->capacity)
        grow(pile, 2 * (pile->capacity + size));
    pile->used += size;
    memcpy(top_of(pile), stamp, size);
    return index;
}

SkitBatch skit_piles_batch(const SkitPiles *piles, size_t turn)
{
    size_t index = piles->count - 1 - turn;
    const Pile *pile = &g_array_index(piles->piles, Pile, index);
    SkitStampKind kind = (SkitStampKind)(index % SKIT_STAMP_KIND_COUNT);
    return (SkitBatch){kind, pile->used ? top_of(pile) : NULL, pile->used,
                       pile->used / skit_stamp_size(kind)};
}

void skit_piles_keep(SkitPiles *piles, SkitGrid grid, const bool *cells)
{
    for (size_t i = 0; i < piles->count; i++) {
        Pile *pile = &g_array_index(piles->piles, Pile, i);
        size_t size = skit_stamp_size((SkitStampKind)(i % SKIT_STAMP_KIND_COUNT));
        size_t was_used = pile->used;
        pile->used = 0;
        for (size_t from_end = size; from_end <= was_used; from_end += size) {
            const uint8_t *stamp = pile->bytes + pile->capacity - from_end;
            uint16_t corner[2];
            memcpy(corner, stamp + offsetof(SkitStamp, x), sizeof corner);
            if (!cells[corner[1] / SKIT_CELL_PX * grid.columns + corner[0] / SKIT_CELL_PX])
                continue;
            pile->used += size;
            memmove(top_of(pile), stamp, size);
        }
    }
}
