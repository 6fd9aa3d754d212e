/* Temporary files and folders that do not pile up. One that a killed program leaves behind is
 * removed when the next of its kind is made in the same place. */
#pragma once

/* What a hidden output that is not yet whole is called. */
#define SKIT_DRAFT_KIND ".skit-draft"

typedef struct {
    char *path;
    int lock;
} SkitScratch;

/* Each is empty, and has a name that starts with `kind`. NULL, with errno set, where it cannot be
 * made. A folder is its owner's alone. */
SkitScratch *skit_scratch_file(const char *parent, const char *kind);
SkitScratch *skit_scratch_folder(const char *parent, const char *kind);

/* Removes it, unless it has been given another name. NULL is allowed. */
void skit_scratch_free(SkitScratch *scratch);
