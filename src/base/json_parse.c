/* Text into JSON, with help for whoever typed it. */
#include <glib.h>
#include <string.h>

#include "base/json.h"

enum { most_values = 20000000 };

/* The slips of somebody who types JSON, or pastes it from a chat or a word processor. */
static const char *syntax_hint(const char *text, const json_error_t *error)
{
    static const struct {
        const char *ending, *hint; /* Of the text, up to where the parser stopped. */
    } slips[] = {
        {",[ \t\r\n]*[]}]$", "take out the comma after the last item"},
        {"[/#]$", "JSON has no comments"},
        {"`$", "take out the ``` lines round it"},
        {"('|\u201c|\u201d)$", "put text in plain double quotes"},
    };
    const int looked_at = 256;
    int start = MAX(error->position - looked_at, 0);
    g_autofree char *before = g_strndup(text + start, (size_t)(error->position - start));
    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++)
        if (g_regex_match_simple(slips[i].ending, before, G_REGEX_RAW, 0))
            return slips[i].hint;
    return NULL;
}

bool skit_json_fits(const char *text, size_t size, const char *file, SkitDiags *diags)
{
    size_t values = 0;
    bool quoted = false;
    for (size_t i = 0; i < size && values <= most_values; i++) {
        if (quoted && text[i] == '\\')
            i++;
        else if (text[i] == '"')
            quoted = !quoted;
        else
            values += !quoted && (text[i] == ',' || text[i] == '[' || text[i] == '{');
    }
    if (values > most_values)
        skit_error(diags, skit_where_file(file), "json.too_large",
                   "this JSON is over the limit of %d values", most_values);
    return values <= most_values;
}

json_t *skit_json_parse(const char *text, const char *file, SkitDiags *diags)
{
    if (!skit_json_fits(text, strlen(text), file, diags))
        return NULL;
    json_error_t error;
    json_t *json = json_loads(text, JSON_REJECT_DUPLICATES, &error);
    if (json)
        return json;
    enum json_error_code code = json_error_code(&error);
    if (code == json_error_stack_overflow) {
        skit_error(diags, (SkitWhere){.file = file, .line = error.line}, "json.too_deep",
                   "this is nested more than %d deep", SKIT_JSON_DEEPEST);
        return NULL;
    }
    skit_error(diags, (SkitWhere){.file = file, .line = error.line}, "json.syntax",
               "this is not valid JSON: %s, at column %d",
               code == json_error_null_character ? "text cannot hold \\u0000" : error.text,
               error.column);
    const char *hint = code == json_error_invalid_syntax ? syntax_hint(text, &error) : NULL;
    if (hint)
        skit_hint(diags, "%s", hint);
    return NULL;
}
