/* A scratch folder, for the library's callers. */
#include <errno.h>
#include <glib/gstdio.h>

#include "base/scratch.h"
#include "skit/skit.h"

struct SkitTemporary {
    SkitScratch *scratch;
    char *path;
};

/* The caller is given a folder inside it, since editing an Episode locks the folder that it is in,
 * and the scratch folder is locked already. */
SkitTemporary *skit_temporary_new(const char *kind)
{
    SkitScratch *scratch = skit_scratch_folder(g_get_tmp_dir(), kind);
    if (!scratch)
        return NULL;
    SkitTemporary *folder = g_new(SkitTemporary, 1);
    *folder =
        (SkitTemporary){scratch, g_strconcat(scratch->path, strrchr(scratch->path, '/'), NULL)};
    if (g_mkdir(folder->path, 0700) == 0)
        return folder;
    int fault = errno;
    skit_temporary_free(folder);
    errno = fault;
    return NULL;
}

const char *skit_temporary_path(const SkitTemporary *folder)
{
    return folder->path;
}

void skit_temporary_free(SkitTemporary *folder)
{
    if (!folder)
        return;
    skit_scratch_free(folder->scratch);
    g_free(folder->path);
    g_free(folder);
}
