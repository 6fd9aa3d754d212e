/* One film on many machines that share a cache folder. Each draws a shard, and then one joins them.
 * All of them need the same build of Skit, input, size and SkitRenderDesc. */
#ifndef SKIT_FARM_H
#define SKIT_FARM_H

#include "skit/skit.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Draws one share of the film's segments, counted from 1, into the cache. It writes no film, and
 * needs no path. */
SKIT_API bool skit_project_render_shard(SkitProject *project, const SkitRenderDesc *desc,
                                        int32_t shard, int32_t shard_count);

/* Mixes the sound, and writes the film from segments in the cache. It draws nothing, so it needs no
 * Vulkan driver, and a segment that is missing is an error that names it. */
SKIT_API bool skit_project_join(SkitProject *project, const SkitRenderDesc *desc);

#ifdef __cplusplus
}
#endif

#endif
