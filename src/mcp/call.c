#include "mcp/call.h"

static const char *const severities[] = {"error", "warning", "note"};

enum { diagnostics_bytes = 4000 };

void mcp_begin(McpCall *call)
{
    call->diags = skit_diags_new();
    call->errors = json_array();
}

static void clear(McpCall *call)
{
    g_clear_pointer(&call->project, skit_project_close);
    g_clear_pointer(&call->input, g_free);
    g_clear_pointer(&call->png, g_bytes_unref);
    skit_diags_free(call->diags);
    json_decref(call->errors);
}

void mcp_start_again(McpCall *call)
{
    clear(call);
    mcp_begin(call);
}

static json_t *error_row(const char *code, const char *message)
{
    g_autofree char *text = g_utf8_make_valid(message, -1);
    return json_pack("{ss ss ss}", "severity", "error", "code", code, "message", text);
}

void *mcp_error(McpCall *call, const char *code, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *message = g_strdup_vprintf(format, args);
    va_end(args);
    json_array_append_new(call->errors, error_row(code, message));
    return NULL;
}

/* Leaves out what says nothing, and the name of a file that is only the call's own. */
static void trim_place(const McpCall *call, json_t *row, bool is_error)
{
    const char *file = mcp_text(row, "file");
    if (file &&
        (g_str_has_prefix(file, call->scratch) || (!is_error && g_strcmp0(file, call->input) == 0)))
        json_object_del(row, "file");
    if (!mcp_integer(row, "line"))
        json_object_del(row, "line");
    if (g_strcmp0(mcp_text(row, "pointer"), "") == 0)
        json_object_del(row, "pointer");
}

json_t *mcp_diagnostics(const McpCall *call)
{
    json_t *said = mcp_parse(skit_diags_json(call->diags)), *sorted = json_copy(call->errors);
    json_t *rows = json_object_get(said, "diagnostics");
    for (int severity = 0; severity <= (call->with_notes ? SKIT_NOTE : SKIT_WARNING); severity++) {
        for (size_t i = 0; i < json_array_size(rows); i++) {
            json_t *row = json_array_get(rows, i);
            if (!g_str_equal(mcp_text(row, "severity"), severities[severity]))
                continue;
            trim_place(call, row, severity == SKIT_ERROR);
            json_array_append(sorted, row);
        }
    }
    json_decref(said);
    return sorted;
}

/* The text repeats the structured content, for clients that show an assistant only the text. */
static json_t *result_of(json_t *made, GBytes *png, bool failed)
{
    g_autofree char *text = mcp_json_text(made);
    json_t *content = json_pack("[{ss ss}]", "type", "text", "text", text);
    if (png) {
        g_autofree char *data = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
        json_array_insert_new(
            content, 0,
            json_pack("{ss ss ss}", "type", "image", "mimeType", "image/png", "data", data));
    }
    return json_pack("{so so sb}", "content", content, "structuredContent", made, "isError",
                     failed);
}

json_t *mcp_failure(const char *code, const char *message)
{
    return result_of(json_pack("{s[o]}", "diagnostics", error_row(code, message)), NULL, true);
}

static void add_diagnostics(const McpCall *call, json_t *made)
{
    json_t *rows = mcp_diagnostics(call);
    size_t count = json_array_size(rows), kept = mcp_keep_page(rows, 0, diagnostics_bytes);
    if (count)
        json_object_set(made, "diagnostics", rows);
    if (kept)
        json_object_set_new(made, "moreDiagnostics", json_integer((json_int_t)(count - kept)));
    json_decref(rows);
}

json_t *mcp_end(McpCall *call, json_t *made)
{
    bool failed = !made || json_is_false(json_object_get(made, "passed"));
    if (!made && !skit_diags_count(call->diags, SKIT_ERROR) && !json_array_size(call->errors))
        mcp_error(call, "call.stopped", "the work was stopped before it was done");
    made = made ? made : json_object();
    if (!json_object_get(made, "diagnostics"))
        add_diagnostics(call, made);
    json_t *result = result_of(made, call->png, failed);
    clear(call);
    return result;
}

/* A root that cannot be written to is reported by whatever then tries, and else does no harm. */
static bool make_scratch(McpCall *call)
{
    if (!skit_path_in_root(call->settings.root, call->scratch, call->diags))
        return false;
    g_mkdir_with_parents(call->scratch, 0777);
    return true;
}

static bool read_size(McpCall *call, SkitProjectDesc *desc)
{
    const char *size = mcp_text(call->args, "size");
    if (!size)
        return true;
    g_auto(GStrv) sides = g_strsplit_set(size, "xX", 0);
    guint64 width = 0, height = 0;
    if (g_strv_length(sides) != 2 ||
        !g_ascii_string_to_unsigned(sides[0], 10, 1, INT32_MAX, &width, NULL) ||
        !g_ascii_string_to_unsigned(sides[1], 10, 1, INT32_MAX, &height, NULL))
        return mcp_error(call, "argument.invalid", "\"size\" must be such as 1920x1080");
    desc->width = (int32_t)width;
    desc->height = (int32_t)height;
    return true;
}

bool mcp_open(McpCall *call, const char *input)
{
    SkitProjectDesc desc = call->settings;
    desc.input = call->input = g_strdup(input);
    if (!read_size(call, &desc) || !make_scratch(call))
        return false;
    call->project = skit_project_open(&desc, call->diags);
    if (call->input_read)
        call->input_read(desc.user);
    return call->project != NULL;
}

int32_t mcp_scene(McpCall *call)
{
    const char *id = mcp_text(call->args, "scene");
    if (!id)
        return mcp_integer(call->args, "scene");

    /* The Episode is the quicker to get, since nothing is spoken for it. */
    bool has_episode = mcp_is_script(call->input) || mcp_ends_in(call->input, ".episode.json");
    json_t *whole = mcp_parse(has_episode ? skit_project_episode_json(call->project)
                                          : skit_project_outline_json(call->project));
    if (!whole)
        return -1;
    const json_t *scenes = json_object_get(whole, "scenes");
    size_t count = json_array_size(scenes);
    guint64 number = 0;
    for (size_t i = 0; !number && i < count; i++)
        if (g_str_equal(mcp_text(json_array_get(scenes, i), "id"), id))
            number = i + 1;
    if (!number && !g_ascii_string_to_unsigned(id, 10, 1, INT32_MAX, &number, NULL))
        mcp_error(call, "scene.unknown", "there is no scene \"%s\": they run from %s to %s", id,
                  mcp_text(json_array_get(scenes, 0), "id"),
                  mcp_text(json_array_get(scenes, count - 1), "id"));
    json_decref(whole);
    return number ? (int32_t)number : -1;
}

bool mcp_ends_in(const char *path, const char *ending)
{
    g_autofree char *name = g_ascii_strdown(path, -1);
    return g_str_has_suffix(name, ending);
}

bool mcp_is_script(const char *path)
{
    return g_regex_match_simple("\\.(fountain|txt|spmd|fdx)\\z", path, G_REGEX_CASELESS, 0);
}

char *mcp_sibling(const char *path, const char *ending)
{
    g_autoptr(GRegex) old =
        g_regex_new("(\\.(episode|timeline))?\\.\\w+\\z", G_REGEX_CASELESS, 0, NULL);
    g_autofree char *stem = g_regex_replace_literal(old, path, -1, 0, "", 0, NULL);
    return g_strconcat(stem, ending, NULL);
}
