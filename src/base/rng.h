/* Seeded streams. Seeds come from ids, never from a scene's number or a time in the episode, so
 * an edit in one place changes nothing in another. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} SkitRng;

/* The seed that a name has when nobody chose one: 0 to INT32_MAX. */
int32_t skit_seed_of(const char *name);

/* A stream of its own for each seed and purpose. */
SkitRng skit_rng_for(int32_t seed, const char *purpose);

uint64_t skit_rng_next(SkitRng *rng);
float skit_rng_between(SkitRng *rng, float low, float high);
size_t skit_rng_below(SkitRng *rng, size_t count);
bool skit_rng_chance(SkitRng *rng, float probability);
