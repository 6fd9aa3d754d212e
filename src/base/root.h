/* A folder that reading and writing are held to. Whatever has one asks here before it opens a path,
 * so `..`, absolute paths and symbolic links are judged alike. A NULL root holds everything. */
#pragma once

#include "base/diag.h"

/* Whether the path, which need not exist, leads to somewhere under `root`. If not, it reports
 * `file.outside_root` at `where`, in the same words whether or not anything is there. It
 * refuses a pipe or a device too. */
bool skit_root_check(const char *root, const char *path, SkitWhere where, SkitDiags *diags);

/* The same for a folder whose files have names of our own. No link in it may lead out of it. */
bool skit_root_check_tree(const char *root, const char *folder, SkitDiags *diags);
