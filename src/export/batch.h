/* Many files for one folder, which appear there only when all of them are whole. */
#pragma once

#include "base/file.h"

/* Write the files into `draft`, a hidden folder inside `folder`, then finish. */
typedef struct {
    const char *folder;
    const char *draft;
    bool made_folder;
    SkitScratch *scratch;
} SkitBatch;

bool skit_batch_begin(SkitBatch *batch, const char *folder, SkitDiags *diags);

/* Moves a `whole` batch's files to the folder, and removes any other's. True where they now stand.
 * Files of other names that were in the folder are left alone. */
bool skit_batch_finish(SkitBatch *batch, bool whole, SkitDiags *diags);
