#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { largest_text_mb = 256 };

static int32_t line_at(const char *text, const char *place)
{
    int32_t line = 1;
    for (; text < place; text++)
        line += *text == '\n';
    return line;
}

static void report_not_text(const char *path, const char *bytes, size_t size, const char *fault,
                            SkitDiags *diags)
{
    bool wide = g_str_has_prefix(bytes, "\xff\xfe") || g_str_has_prefix(bytes, "\xfe\xff");
    if (!wide && memchr(bytes, 0, size)) {
        skit_error(diags, skit_where_file(path), "file.binary", "this is a binary file, not text");
        skit_hint(diags, "save or export it as plain text in UTF-8");
        return;
    }
    skit_error(diags, (SkitWhere){.file = path, .line = line_at(bytes, fault)}, "file.not_utf8",
               "this file is not UTF-8 text: byte 0x%02X cannot stand here", (unsigned char)*fault);
    skit_hint(diags, "save it again with the encoding set to UTF-8");
}

const char *skit_read_text(SkitArena *arena, const char *path, SkitDiags *diags)
{
    SkitWhere where = skit_where_file(path);
    GStatBuf status;
    if (g_stat(path, &status) != 0) {
        skit_error(diags, where, "file.unreadable", "cannot read this file: %s", g_strerror(errno));
        return NULL;
    }
    if (status.st_size > (off_t)largest_text_mb << 20) {
        skit_error(diags, where, "file.too_large", "this file is over the limit of %d MB",
                   largest_text_mb);
        return NULL;
    }

    g_autofree char *bytes = NULL;
    g_autoptr(GError) error = NULL;
    size_t size = 0;
    if (!g_file_get_contents(path, &bytes, &size, &error)) {
        skit_error(diags, where, "file.unreadable", "%s", error->message);
        return NULL;
    }
    const char *fault = NULL;
    if (!g_utf8_validate_len(bytes, size, &fault)) {
        report_not_text(path, bytes, size, fault, diags);
        return NULL;
    }
    const char *text = bytes + (g_str_has_prefix(bytes, "\xef\xbb\xbf") ? 3 : 0);
    if (!text[strspn(text, " \t\r\n")]) {
        skit_error(diags, where, "file.empty", "this file is empty");
        return NULL;
    }
    return skit_strdup(arena, text);
}

static bool cannot_write(const char *path, const char *reason, SkitDiags *diags)
{
    skit_error(diags, skit_where_file(path), "file.unwritable", "cannot write this file: %s",
               reason);
    return false;
}

bool skit_output_begin(SkitOutput *output, const char *path, SkitDiags *diags)
{
    *output = (SkitOutput){.path = path};
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return cannot_write(path, "the name belongs to a folder or a device", diags);

    /* Written through a link, it is the file at the other end that is replaced. */
    g_autofree char *real = realpath(path, NULL);
    g_autofree char *folder = g_path_get_dirname(real ? real : path);
    g_autofree char *draft = g_build_filename(folder, ".skit-draft-XXXXXX", NULL);
    int file = g_mkdir_with_parents(folder, 0777) == 0 ? g_mkstemp_full(draft, O_WRONLY, 0666) : -1;
    if (file < 0)
        return cannot_write(path, g_strerror(errno), diags);
    close(file);
    output->draft = g_steal_pointer(&draft);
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
        whole = cannot_write(output->path, g_strerror(errno), diags);
    if (!whole)
        g_unlink(draft);
    return whole;
}

bool skit_write_file(const char *path, const void *bytes, size_t size, SkitDiags *diags)
{
    SkitOutput output;
    if (!skit_output_begin(&output, path, diags))
        return false;
    g_autoptr(GError) error = NULL;
    bool whole = g_file_set_contents_full(output.draft, bytes, (gssize)size,
                                          G_FILE_SET_CONTENTS_DURABLE, 0666, &error);
    if (!whole)
        cannot_write(path, error->message, diags);
    return skit_output_finish(&output, whole, diags);
}

bool skit_same_file(const char *a, const char *b)
{
    GStatBuf first, second;
    return a && b && g_stat(a, &first) == 0 && g_stat(b, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}
