/* FNV-1a feeds SplitMix64. Stored films depend on these exact streams. */
#include "base/rng.h"

static uint64_t hash_text(const char *text)
{
    uint64_t hash = 0xcbf29ce484222325u;
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * 0x100000001b3u;
    return hash;
}

uint64_t skit_rng_next(SkitRng *rng)
{
    rng->state += 0x9e3779b97f4a7c15u;
    uint64_t bits = rng->state;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
    return bits ^ (bits >> 31);
}

SkitRng skit_rng_for(int32_t seed, const char *purpose)
{
    SkitRng mixer = {(uint64_t)seed};
    return (SkitRng){skit_rng_next(&mixer) ^ hash_text(purpose)};
}

int32_t skit_seed_of(const char *name)
{
    SkitRng rng = skit_rng_for(0, name);
    return (int32_t)(skit_rng_next(&rng) >> 33);
}

float skit_rng_between(SkitRng *rng, float low, float high)
{
    return low + (high - low) * ((float)(skit_rng_next(rng) >> 40) / 16777216.0f);
}

size_t skit_rng_below(SkitRng *rng, size_t count)
{
    return (size_t)(skit_rng_next(rng) % count);
}

bool skit_rng_chance(SkitRng *rng, float probability)
{
    return skit_rng_between(rng, 0, 1) < probability;
}
