/* A user's file as text, or why it is not. */
#include "base/file.h"

#include <errno.h>
#include <glib.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>

#include "base/names.h"

enum { largest_text_mb = 256 };

static int32_t line_at(const char *text, const char *place)
{
    int32_t line = 1;
    for (; text < place; text++)
        line += *text == '\n';
    return line;
}

static bool starts_with(const GString *file, const char *mark)
{
    return g_str_has_prefix(file->str, mark);
}

/* A PDF or an RTF file may be valid UTF-8, and would be read as a very strange script. */
static bool report_document(const char *path, const GString *file, SkitDiags *diags)
{
    static const char as_text[] =
        "in the program that made it, choose Save As or Export, then plain text (.txt) in UTF-8";
    static const struct {
        const char *mark, *what, *hint;
    } kinds[] = {
        {"%PDF-", "a PDF",
         "export the script from the program that made it, as Fountain, Final Draft (.fdx) or "
         "plain text in UTF-8"},
        {"{\\rtf", "a rich text (RTF) document", as_text},
        {"\xd0\xcf\x11\xe0", "a Word document", as_text},
        {"PK\x03\x04", "a Word or other zipped document", as_text},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (!starts_with(file, kinds[i].mark))
            continue;
        skit_error(diags, skit_where_file(path), "file.binary", "this is %s, not plain text",
                   kinds[i].what);
        skit_hint(diags, "%s", kinds[i].hint);
        return true;
    }
    return false;
}

static void report_not_text(const char *path, const GString *file, const char *fault,
                            SkitDiags *diags)
{
    SkitWhere where = skit_where_file(path);
    if (starts_with(file, "\xff\xfe") || starts_with(file, "\xfe\xff"))
        skit_error(diags, where, "file.not_utf8", "this file is UTF-16 (\"Unicode\"), not UTF-8");
    else if (memchr(file->str, 0, file->len))
        skit_error(diags, where, "file.binary", "this is a binary file, not UTF-8 text");
    else
        skit_error(diags, (SkitWhere){.file = path, .line = line_at(file->str, fault)},
                   "file.not_utf8", "this file is not UTF-8 text: byte 0x%02X cannot stand here",
                   (unsigned char)*fault);
    skit_hint(diags, "save it again as plain text, with the encoding set to UTF-8");
}

/* Zero, or an errno. A pipe has no size to ask for beforehand, and need not end. */
static int read_all(const char *path, GString *bytes)
{
    const size_t most = (size_t)largest_text_mb << 20;
    GStatBuf status;
    if (g_stat(path, &status) == 0 && (size_t)status.st_size > most)
        return EFBIG;
    /* Standard input may be a socket or another user's pipe, which cannot be opened by name. */
    FILE *file = g_str_equal(path, "/dev/stdin") ? stdin : fopen(path, "rbe");
    if (!file)
        return errno;
    char chunk[1 << 14];
    while (!feof(file) && !ferror(file) && bytes->len <= most)
        g_string_append_len(bytes, chunk, (gssize)fread(chunk, 1, sizeof chunk, file));
    int fault = ferror(file) ? errno : bytes->len > most ? EFBIG : 0;
    if (file != stdin)
        fclose(file);
    return fault;
}

/* At a file of that folder whose name is a slip of the finger away, or has an ending as well. */
static void hint_at_neighbour(const char *path, SkitDiags *diags)
{
    const size_t most_slips = 2;
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    size_t length = strlen(name), least = MIN(most_slips, strcspn(name, ".") / 3) + 1;
    g_autofree char *meant = NULL;
    for (const char *other; dir && (other = g_dir_read_name(dir));) {
        SkitSuggestion suggestion = {.wanted = name};
        skit_suggest(&suggestion, other);
        bool longer = strncmp(other, name, length) == 0 && strrchr(other, '.') == other + length;
        size_t slips = longer ? 0 : suggestion.distance;
        if (slips < least || (slips == least && meant && strcmp(other, meant) < 0)) {
            g_free(meant);
            meant = g_strdup(other);
            least = slips;
        }
    }
    if (meant && strcmp(meant, name) != 0 && g_utf8_validate(meant, -1, NULL))
        skit_hint(diags, "did you mean \"%s\"?", meant);
}

const char *skit_read_text(SkitArena *arena, const char *path, SkitDiags *diags)
{
    SkitWhere where = skit_where_file(path);
    g_autoptr(GString) file = g_string_new(NULL);
    int fault = read_all(path, file);
    if (fault == EFBIG)
        skit_error(diags, where, "file.too_large", "this file is over the limit of %d MB",
                   largest_text_mb);
    else if (fault)
        skit_error(diags, where, "file.unreadable", "cannot read this file: %s", g_strerror(fault));
    if (fault == ENOENT)
        hint_at_neighbour(path, diags);
    if (fault || report_document(path, file, diags))
        return NULL;

    const char *bad_byte = NULL;
    if (!g_utf8_validate_len(file->str, file->len, &bad_byte)) {
        report_not_text(path, file, bad_byte, diags);
        return NULL;
    }
    const char *text = file->str + (starts_with(file, "\xef\xbb\xbf") ? 3 : 0);
    if (!text[strspn(text, " \t\r\n")]) {
        skit_error(diags, where, "file.empty", "this file is empty");
        return NULL;
    }
    return skit_strdup(arena, text);
}
