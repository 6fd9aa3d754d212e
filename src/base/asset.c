#include "base/asset.h"

#include <glib.h>
#include <stdio.h>

bool skit_asset_path_check(const char *path, SkitWhere where, SkitDiags *diags)
{
    if (!path)
        return true;
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    if (*path && *path != '/' && !g_uri_peek_scheme(path) &&
        !g_strv_contains((const char *const *)parts, ".."))
        return true;
    skit_error(diags, where, "file.not_local", "\"%s\" is not a path inside the show's folder",
               path);
    skit_hint(diags,
              "copy or link it there, and name it as in \"audio/theme.wav\" or \"art/sign.svg\"");
    return false;
}

const char *skit_asset_hash(SkitArena *arena, const char *path)
{
    enum { digits = 16 };
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : NULL;
    if (!file)
        return NULL;
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    guchar chunk[1 << 14];
    for (size_t got = sizeof chunk; got == sizeof chunk;) {
        got = fread(chunk, 1, sizeof chunk, file);
        g_checksum_update(sum, chunk, (gssize)got);
    }
    bool read = !ferror(file);
    fclose(file);
    return read ? skit_strndup(arena, g_checksum_get_string(sum), digits) : NULL;
}
