/* The JSON under data/, which is built into the binary. */
#pragma once

#include "base/fields.h"

/* Reads each file of data/FOLDER, in the order of their names, as one `record`, and appends its
 * lists to those of `value`. A fault in one is a bug of ours, and aborts with the diagnostics. */
void skit_data_read(SkitArena *arena, const char *folder, const SkitRecord *record, void *value);
