#include "mcp/json.h"

#include "skit/diagnostics.h"

enum { dump_flags = JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15) };
enum { longest_text = 2000 };

const char *mcp_text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

int32_t mcp_integer(const json_t *object, const char *key)
{
    return (int32_t)json_number_value(json_object_get(object, key));
}

bool mcp_flag(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}

json_t *mcp_parse(char *text)
{
    json_t *json = text ? json_loads(text, 0, NULL) : NULL;
    skit_free(text);
    return json;
}

char *mcp_json_text(const json_t *json)
{
    return json_dumps(json, dump_flags);
}

size_t mcp_json_size(const json_t *json)
{
    return json_dumpb(json, NULL, 0, dump_flags);
}

/* Visits each string until one makes `visit` true, and says whether any did. */
static bool any_string(json_t *json, bool (*visit)(json_t *string, const char *words),
                       const char *words)
{
    bool found = json_is_string(json) && visit(json, words);
    for (size_t i = 0; !found && i < json_array_size(json); i++)
        found = any_string(json_array_get(json, i), visit, words);
    for (void *at = json_object_iter(json); !found && at; at = json_object_iter_next(json, at))
        found = any_string(json_object_iter_value(at), visit, words);
    return found;
}

static bool shorten(json_t *string, const char *mark)
{
    if (g_utf8_strlen(json_string_value(string), -1) > longest_text) {
        g_autofree char *opening = g_utf8_substring(json_string_value(string), 0, longest_text);
        g_autofree char *marked = g_strconcat(opening, mark, NULL);
        json_string_set(string, marked);
    }
    return false;
}

void mcp_clip(json_t *json)
{
    any_string(json, shorten, " [cut short]");
}

static bool holds(json_t *string, const char *folded_words)
{
    g_autofree char *folded = g_utf8_casefold(json_string_value(string), -1);
    return strstr(folded, folded_words) != NULL;
}

bool mcp_mentions(json_t *json, const char *words)
{
    g_autofree char *folded = g_utf8_casefold(words, -1);
    return any_string(json, holds, folded);
}

size_t mcp_keep_page(json_t *rows, size_t offset, size_t bytes)
{
    json_t *page = json_array();
    size_t count = json_array_size(rows), next = offset;
    for (size_t used = 0; next < count; next++) {
        json_t *row = json_array_get(rows, next);
        mcp_clip(row);
        used += mcp_json_size(row) + 1;
        if (used > bytes && next > offset)
            break;
        json_array_append(page, row);
    }
    json_array_clear(rows);
    json_array_extend(rows, page);
    json_decref(page);
    return next < count ? next : 0;
}

json_t *mcp_paged(json_t *result, const char *key, int32_t offset)
{
    size_t next = mcp_keep_page(json_object_get(result, key), (size_t)offset, MCP_PAGE_BYTES);
    if (next)
        json_object_set_new(result, "nextOffset", json_integer((json_int_t)next));
    return result;
}
