/* A film's segments, and where each comes from: the cache, or a painter and an encoder. Either way
 * its packets are copied to a spool, so nothing that happens to the cache later can spoil the film.
 */
#pragma once

#include <stdatomic.h>

#include "media/spool.h"
#include "pipeline/film.h"
#include "pipeline/segments.h"

typedef struct SkitFootage SkitFootage;

/* The segments are in order, and need not be all of the film's. Spools lie beside the picture's
 * path. Work gives up once `stop` is set, and sets it if it fails. */
SkitFootage *skit_footage_new(const SkitFilmDesc *desc, SkitSegments segments, atomic_bool *stop);
void skit_footage_free(SkitFootage *footage);

/* Takes from the cache what this machine's Vulkan driver would draw the same, and draws the rest.
 * For a join elsewhere, every segment must reach the cache, and is held there. */
typedef enum { SKIT_FOR_THIS_FILM, SKIT_FOR_A_JOIN } SkitFootageUse;
bool skit_footage_make(SkitFootage *footage, SkitFootageUse use, SkitDiags *diags);

/* Takes every segment from the cache, whichever machine drew it, or names those that it cannot. */
bool skit_footage_gather(SkitFootage *footage, SkitDiags *diags);

/* They no longer wait for a join. */
void skit_footage_release(const SkitFootage *footage);

/* One for each segment. */
const SkitReel *skit_footage_reels(const SkitFootage *footage);

/* How many were reused, and which were encoded, as JSON for g_free. */
char *skit_footage_json(const SkitFootage *footage);
