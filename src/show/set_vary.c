/* Each place is varied against those before it in the show that have the same base, so adding a
 * place at the end changes no other. */
#include "show/set_vary.h"

#include "base/names.h"
#include "base/rng.h"

static const SkitPattern wallpapers[] = {SKIT_PATTERN_PLAIN, SKIT_PATTERN_STRIPES,
                                         SKIT_PATTERN_DOTS};
/* Of the woodwork and the floor. */
static const float stains[] = {1, 0.84f, 1.12f, 0.92f};

/* How many places with its base come before it, and the first of them all. */
static size_t rank_of(const SkitShow *show, const SkitSet *set, const SkitSet **first)
{
    size_t rank = 0;
    *first = set;
    SKIT_EACH (const SkitSet, other, show->sets) {
        if (skit_same(other->id, set->id))
            return rank;
        if (skit_same(other->base, set->base) && rank++ == 0)
            *first = other;
    }
    *first = set;
    return 0;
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

bool skit_vary_decor(const SkitShow *show, const SkitSet *base, SkitSet *set)
{
    const SkitSet *first = NULL;
    size_t rank = rank_of(show, set, &first), count = base->variations.count;
    /* The walls come from one variation and the upholstery from another, so that few places match.
     */
    SkitRng rng = skit_rng_for(skit_seed_of(first->id), "decor");
    set->decor = base->variations.items[(skit_rng_below(&rng, count) + rank) % count];
    set->decor.accent = base->variations.items[(skit_rng_below(&rng, count) + rank) % count].accent;

    /* A show's own base, or a set that places anything itself, is laid out as its author meant. */
    bool stock_room = !base->outdoor && !base->seated && !SKIT_FIND(show->sets, set->base);
    if (stock_room)
        refurbish(&base->decor, rank, &set->decor);
    return stock_room && rank % 2 && !set->dressing.count && !set->marks.count &&
           !set->cameras.count;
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

void skit_mirror_set(SkitArena *arena, SkitSet *set)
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
