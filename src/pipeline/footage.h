/* A film's segments, and where each comes from: the cache, or a painter and an encoder. Either way
 * its packets are copied to a spool, so nothing that happens to the cache later can spoil the film.
 */
#pragma once

#include <stdatomic.h>

#include "media/spool.h"
#include "pipeline/film.h"
#include "pipeline/segments.h"

typedef enum {
    /* It takes from the cache what this machine's Vulkan driver would draw the same, and draws the
     * rest. */
    SKIT_FOR_THIS_FILM,
    /* Likewise, but every segment must reach the cache, and is held there. */
    SKIT_FOR_A_JOIN,
    /* It takes each from the cache, whichever machine drew it, or names those that it cannot. */
    SKIT_FROM_SHARDS,
} SkitFootageUse;

typedef struct {
    const SkitFilmDesc *film; /* It is copied, and its Timeline need have no scenes yet. */
    SkitFootageUse use;
    /* Lines are being spoken until it is closed. So there will be frames to draw, and Vulkan is
     * started at once; and half of the jobs wait, to leave the voices their cores and memory. */
    bool beside_speech;
    atomic_bool *stop; /* Work gives up once this is set, and sets it if it fails. */
} SkitFootageDesc;

typedef struct SkitFootage SkitFootage;

/* Its threads work on segments as they are added. Spools lie beside the picture's path. */
SkitFootage *skit_footage_begin(const SkitFootageDesc *desc);

/* Segments of the film as it is now known. They come in order, and need not be all of it. */
void skit_footage_add(SkitFootage *footage, const SkitFilmDesc *film, SkitSegments segments);
/* There will be no more. */
void skit_footage_close(SkitFootage *footage);

/* Waits for one that is closed, and says whether it is whole. Always call it before the rest. */
bool skit_footage_finish(SkitFootage *footage, SkitDiags *diags);
void skit_footage_free(SkitFootage *footage);

/* They no longer wait for a join. */
void skit_footage_release(const SkitFootage *footage);

/* One for each segment. */
const SkitReel *skit_footage_reels(SkitFootage *footage, size_t *count);

/* How many were reused, and which were encoded, as JSON for g_free. */
char *skit_footage_json(const SkitFootage *footage);
