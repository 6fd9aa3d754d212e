#include "export/batch.h"

#include <errno.h>
#include <glib.h>
#include <glib/gstdio.h>

bool skit_batch_begin(SkitBatch *batch, const char *folder, SkitDiags *diags)
{
    *batch = (SkitBatch){folder, .made_folder = !g_file_test(folder, G_FILE_TEST_EXISTS)};
    if (!batch->made_folder && !g_file_test(folder, G_FILE_TEST_IS_DIR))
        return skit_report_unwritable(folder, "this is a file, and the output is a folder of them",
                                      diags);
    if (g_mkdir_with_parents(folder, 0777) != 0 ||
        !(batch->scratch = skit_scratch_folder(folder, SKIT_DRAFT_KIND)))
        return skit_report_unwritable(folder, g_strerror(errno), diags);
    batch->draft = batch->scratch->path;
    return true;
}

static GPtrArray *names_in(const char *folder)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        g_ptr_array_add(names, g_strdup(name));
    return names;
}

bool skit_batch_finish(SkitBatch *batch, bool whole, SkitDiags *diags)
{
    const char *draft = g_steal_pointer(&batch->draft);
    if (!draft)
        return false;
    g_autoptr(GPtrArray) names = names_in(draft);
    /* The one likely reason for a move to fail is found before any is made. */
    for (guint i = 0; whole && i < names->len; i++) {
        g_autofree char *to = g_build_filename(batch->folder, names->pdata[i], NULL);
        if (g_file_test(to, G_FILE_TEST_IS_DIR))
            whole = skit_report_unwritable(to, "the name belongs to a folder", diags);
    }
    for (guint i = 0; whole && i < names->len; i++) {
        g_autofree char *from = g_build_filename(draft, names->pdata[i], NULL);
        g_autofree char *to = g_build_filename(batch->folder, names->pdata[i], NULL);
        if (g_rename(from, to) != 0)
            whole = skit_report_unwritable(to, g_strerror(errno), diags);
    }
    g_clear_pointer(&batch->scratch, skit_scratch_free);
    if (!whole && batch->made_folder)
        g_rmdir(batch->folder);
    return whole;
}
