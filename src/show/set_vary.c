/* Each place is varied against those before it in the show that have the same base, so adding a
 * place at the end changes no other. */
#include "show/set_vary.h"

#include <glib.h>

#include "base/names.h"
#include "base/rng.h"
#include "show/layout.h"

static const SkitPattern wallpapers[] = {SKIT_PATTERN_PLAIN, SKIT_PATTERN_STRIPES,
                                         SKIT_PATTERN_DOTS};
/* Of the woodwork and the floor. */
static const float stains[] = {1, 0.84f, 1.12f, 0.92f};

/* Each of these hangs, in turn, where another of them did. */
static const char *const pictures[] = {"portrait", "boat-picture", "picture", "poster", "photos"};
static const char *const rug_paints[] = {NULL, "accent", "dado"};
static const float rug_height_m = 0.02f;

void skit_sets_rank(SkitSets sets)
{
    g_autoptr(GHashTable) latest = g_hash_table_new(g_str_hash, g_str_equal);
    SKIT_EACH (SkitSet, set, sets) {
        if (!set->base)
            continue;
        const SkitSet *before = g_hash_table_lookup(latest, set->base);
        set->rank = before ? before->rank + 1 : 0;
        set->first_alike = before ? before->first_alike : set->id;
        g_hash_table_insert(latest, (char *)set->base, set);
    }
}

static void refurbish(const SkitDecor *base, size_t rank, SkitDecor *decor)
{
    for (size_t i = 0; i < SKIT_COUNT(wallpapers); i++)
        if (base->wall_pattern == wallpapers[i] && !decor->wall_pattern)
            decor->wall_pattern = wallpapers[(i + rank) % SKIT_COUNT(wallpapers)];
    float stain = stains[rank % SKIT_COUNT(stains)];
    if (!decor->wood.a)
        decor->wood = skit_color_times(base->wood, stain, stain, stain);
    if (!decor->floor.a)
        decor->floor = skit_color_times(base->floor, stain, stain, stain);
}

size_t skit_vary_decor(const SkitShow *show, const SkitSet *base, SkitSet *set)
{
    size_t rank = set->rank, count = base->variations.count;
    /* The walls come from one variation and the upholstery from another, so that few places match.
     */
    SkitRng rng = skit_rng_for(skit_seed_of(rank ? set->first_alike : set->id), "decor");
    set->decor = base->variations.items[(skit_rng_below(&rng, count) + rank) % count];
    set->decor.accent = base->variations.items[(skit_rng_below(&rng, count) + rank) % count].accent;

    /* A show's own base, or a set that places anything itself, is laid out as its author meant. */
    bool stock_room = !base->outdoor && !base->seated && !SKIT_FIND(show->sets, set->base);
    if (stock_room)
        refurbish(&base->decor, rank, &set->decor);
    return stock_room && !set->dressing.count && !set->marks.count && !set->cameras.count ? rank
                                                                                          : 0;
}

/* Zero stays as it is, so that it is not written with a sign. */
static void negate(float *value)
{
    *value = 0 - *value;
}

static SkitElements mirrored(SkitArena *arena, SkitElements elements)
{
    SkitElements copy = {0};
    SKIT_EACH (const SkitElement, source, elements) {
        SkitElement element = *source;
        negate(&element.position.x);
        negate(&element.facing_deg);
        element.repeat = (SkitRepeats){0};
        SKIT_EACH (const SkitRepeat, repeat, source->repeat) {
            SKIT_PUSH(arena, element.repeat, *repeat);
            negate(&SKIT_LAST(element.repeat)->step_m.x);
            negate(&SKIT_LAST(element.repeat)->sweep_deg);
        }
        SKIT_PUSH(arena, copy, element);
    }
    return copy;
}

static void mirror(SkitArena *arena, SkitSet *set)
{
    const SkitSet was = *set;
    set->elements = mirrored(arena, was.elements);
    set->dressing = mirrored(arena, was.dressing);
    set->marks.count = set->marks.capacity = set->cameras.count = set->cameras.capacity = 0;
    SKIT_EACH (const SkitMark, mark, was.marks) {
        SKIT_PUSH(arena, set->marks, *mark);
        negate(&SKIT_LAST(set->marks)->position.x);
        negate(&SKIT_LAST(set->marks)->facing_deg);
    }
    SKIT_EACH (const SkitSetup, setup, was.cameras) {
        SKIT_PUSH(arena, set->cameras, *setup);
        negate(&SKIT_LAST(set->cameras)->camera.position.x);
        negate(&SKIT_LAST(set->cameras)->camera.target.x);
    }
}

/* It is scaled to the longer side of the one before, about the same middle. */
static void rehang(const SkitShow *show, SkitElement *picture, const char *kind)
{
    SkitVec3 was_m = picture->size_m;
    picture->kind = kind;
    picture->color = NULL;
    SkitVec3 size_m = skit_furniture_of(show, picture)->size_m;
    float scale = fmaxf(was_m.x, was_m.y) / fmaxf(size_m.x, size_m.y);
    picture->size_m = skit_round_v3(skit_v3(size_m.x * scale, size_m.y * scale, was_m.z));
    picture->position.y = skit_round(picture->position.y + (was_m.y - picture->size_m.y) / 2);
}

void skit_rearrange(SkitArena *arena, const SkitShow *show, size_t rank, SkitSet *set)
{
    if (rank % 2)
        mirror(arena, set);
    SkitElements dressing = {0};
    SKIT_EACH (const SkitElement, source, set->dressing) {
        SkitElement item = *source;
        for (size_t i = 0; i < SKIT_COUNT(pictures); i++)
            if (skit_same(source->kind, pictures[i]))
                rehang(show, &item, pictures[(i + rank) % SKIT_COUNT(pictures)]);
        const char *paint = rug_paints[rank % SKIT_COUNT(rug_paints)];
        if (paint && item.size_m.y <= rug_height_m && item.position.y == 0)
            item.color = paint;
        SKIT_PUSH(arena, dressing, item);
    }
    set->dressing = dressing;
}
