/* A file that a show brings with it, such as music or a recording. A document names one by its path
 * from the show's folder, and cannot reach outside that folder. */
#pragma once

#include "base/diag.h"

/* Reports a URL, an absolute path, or one that goes up. NULL passes. */
bool skit_asset_path_check(const char *path, SkitWhere where, SkitDiags *diags);

/* The hash of a plain file's bytes, in hex. NULL for anything else, or one that cannot be read. */
const char *skit_asset_hash(SkitArena *arena, const char *path);
