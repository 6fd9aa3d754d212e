#include "base/format_version.h"

#include <glib.h>

#include "base/json.h"

int32_t skit_version_minor(const char *version)
{
    g_auto(GStrv) parts = g_strsplit(version, ".", 3);
    guint64 major = 0, minor = 0;
    if (g_strv_length(parts) != 2 ||
        !g_ascii_string_to_unsigned(parts[0], 10, 0, INT32_MAX, &major, NULL) ||
        !g_ascii_string_to_unsigned(parts[1], 10, 0, INT32_MAX, &minor, NULL))
        return -1;
    return major == 1 ? (int32_t)minor : major > 1 ? INT32_MAX : 0;
}

json_t *skit_json_parse_versioned(const char *text, const char *file, const char *what,
                                  int32_t newest_minor, SkitDiags *diags)
{
    json_t *json = skit_json_parse(text, file, diags);
    const char *version = json_string_value(json_object_get(json, "schemaVersion"));
    if (!version)
        return json; /* Its field table says what is wrong. */

    SkitWhere where = {.file = file, .pointer = "/schemaVersion"};
    int32_t minor = skit_version_minor(version);
    if (minor < 0) {
        skit_error(diags, where, "version.invalid", "\"%s\" is not a version", version);
        skit_hint(diags, "write two whole numbers, such as \"1.%d\"", SKIT_BASE_MINOR);
    } else if (minor > newest_minor) {
        skit_error(diags, where, "version.too_new",
                   "this %s is version %s, newer than this Skit, which reads up to 1.%d", what,
                   version, newest_minor);
        skit_hint(diags, "open it with a newer Skit");
    } else if (minor < SKIT_BASE_MINOR) {
        skit_error(diags, where, "version.too_low", "version %s is too low: the first %s is 1.%d",
                   version, what, SKIT_BASE_MINOR);
    } else {
        return json;
    }
    json_decref(json);
    return NULL;
}
