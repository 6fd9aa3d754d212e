/* Outputs, which appear under their names only when they are whole. */
#include <errno.h>
#include <glib.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"

bool skit_report_unwritable(const char *path, const char *reason, SkitDiags *diags)
{
    /* A file in a folder of drafts goes by the name that it was to have. */
    g_auto(GStrv) parts =
        g_regex_split_simple("\\" SKIT_DRAFT_KIND "-[^/]*/", path, G_REGEX_RAW, 0);
    g_autofree char *name = g_strjoinv("", parts);
    skit_error(diags, skit_where_file(name), "file.unwritable", "cannot write here: %s", reason);
    return false;
}

bool skit_output_begin(SkitOutput *output, const char *path, SkitDiags *diags)
{
    *output = (SkitOutput){.path = path};
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return skit_report_unwritable(path, "the name belongs to a folder or a device", diags);

    /* Written through a link, it is the file at the other end that is replaced. */
    g_autofree char *real = realpath(path, NULL);
    g_autofree char *folder = g_path_get_dirname(real ? real : path);
    if (g_mkdir_with_parents(folder, 0777) != 0 ||
        !(output->scratch = skit_scratch_file(folder, SKIT_DRAFT_KIND)))
        return skit_report_unwritable(path, g_strerror(errno), diags);
    output->draft = g_strdup(output->scratch->path);
    return true;
}

bool skit_output_finish(SkitOutput *output, bool whole, SkitDiags *diags)
{
    g_autofree char *draft = g_steal_pointer(&output->draft);
    if (!draft)
        return false;
    g_autofree char *real = realpath(output->path, NULL);
    GStatBuf old;
    if (real && g_stat(real, &old) == 0)
        g_chmod(draft, (int)(old.st_mode & 0777));
    if (whole && g_rename(draft, real ? real : output->path) != 0)
        whole = skit_report_unwritable(output->path, g_strerror(errno), diags);
    if (!whole)
        g_unlink(draft);
    g_clear_pointer(&output->scratch, skit_scratch_free);
    return whole;
}

bool skit_write_file(const char *path, const void *bytes, size_t size, SkitDiags *diags)
{
    SkitOutput output;
    if (!skit_output_begin(&output, path, diags))
        return false;
    FILE *file = fopen(output.draft, "wbe");
    bool whole = (file && fwrite(bytes, 1, size, file) == size && fflush(file) == 0 &&
                  fsync(fileno(file)) == 0) ||
                 skit_report_unwritable(path, g_strerror(errno), diags);
    if (file)
        fclose(file);
    return skit_output_finish(&output, whole, diags);
}

bool skit_same_file(const char *a, const char *b)
{
    GStatBuf first, second;
    return a && b && g_stat(a, &first) == 0 && g_stat(b, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

bool skit_report_output_is_input(const char *path, SkitDiags *diags)
{
    skit_error(diags, skit_where_file(path), "output.is_input",
               "this file is one of the inputs, and would be lost");
    skit_hint(diags, "give the output another name");
    return false;
}
