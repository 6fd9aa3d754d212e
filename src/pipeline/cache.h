/* The folder where finished work is kept, which any number of runs on any number of machines may
 * share. A file appears there whole or not at all, and its time is when it was last used.
 *
 *   takes/     voice/booth.c's
 *   model/     direct/model's
 *   segments/  encoded pictures
 *   running/   a locked file for each run that has the cache open */
#pragma once

#include <glib.h>

#include "base/diag.h"

/* Any thread may use an open cache. */
typedef struct SkitCache SkitCache;

/* A folder that cannot be written to is a warning, and is still read. A limit of zero is the usual
 * one. */
SkitCache *skit_cache_open(const char *folder, int32_t limit_mb, SkitDiags *diags);

/* Then it trims the folder to its limit, unless segments were held for a join. It may be NULL. */
void skit_cache_close(SkitCache *cache);

const char *skit_cache_folder(const SkitCache *cache);
bool skit_cache_is_writable(const SkitCache *cache);

typedef struct {
    char picture[33]; /* In hex: what it shows, and which program made it. */
    char machine[17]; /* The driver, libraries and fonts that it was drawn with. */
} SkitSegmentName;

/* NULL where there is none, or where it is `damaged`. It counts as a use. */
GBytes *skit_cache_read(SkitCache *cache, const SkitSegmentName *name, bool *damaged);

/* The same picture from whichever machine has drawn it, which `name` is changed to. */
GBytes *skit_cache_read_any(SkitCache *cache, SkitSegmentName *name, bool *damaged);

bool skit_cache_write(SkitCache *cache, const SkitSegmentName *name, GBytes *segment,
                      GError **error);

/* A segment that waits for a join is spared by every trim until it is released, or for a week. */
void skit_cache_hold(SkitCache *cache, const SkitSegmentName *name);
void skit_cache_release(SkitCache *cache, const SkitSegmentName *name);
