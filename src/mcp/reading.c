/* The tools that list things: faults, the stock library, files, and a script's lines. */
#include "mcp/tools.h"

enum { deepest_folder = 6, most_files = 5000 };

static json_t *count_by_code(const json_t *diagnostics)
{
    json_t *counts = json_object();
    for (size_t i = 0; i < json_array_size(diagnostics); i++) {
        const char *code = mcp_text(json_array_get(diagnostics, i), "code");
        json_object_set_new(counts, code, json_integer(mcp_integer(counts, code) + 1));
    }
    return counts;
}

/* Keeps, and gives back, the rows that hold the arguments' `find`. */
static json_t *found_in(const McpCall *call, json_t *rows)
{
    const char *words = mcp_text(call->args, "find");
    for (size_t i = json_array_size(rows); words && i-- > 0;)
        if (!mcp_mentions(json_array_get(rows, i), words))
            json_array_remove(rows, i);
    return rows;
}

static json_t *check(McpCall *call)
{
    call->with_notes = true;
    bool passed = mcp_open(call, mcp_text(call->args, "episode")) &&
                  skit_project_check(call->project) && !skit_diags_count(call->diags, SKIT_ERROR);
    json_t *diagnostics = mcp_diagnostics(call), *counts = count_by_code(diagnostics);
    return mcp_paged(json_pack("{sb so so}", "passed", passed, "counts", counts, "diagnostics",
                               passed ? found_in(call, diagnostics) : diagnostics),
                     "diagnostics", mcp_integer(call->args, "offset"));
}

const McpTool mcp_check_tool = {
    "check",
    "Check an episode or a script",
    "Lists what is wrong, worst first, with hints: errors, warnings, and notes on staging and film "
    "grammar. Given a script, it also lists each sentence that was not played.",
    MCP_READS,
    (const McpParam[]){MCP_INPUT_PARAM,
                       {"find", MCP_STRING, "Only those that hold this text, such as a code."},
                       MCP_OFFSET_PARAM,
                       {0}},
    check,
};

/* Ids alone, under what sorts them where anything does, as `kind` does the wardrobe. */
static json_t *ids_of(const json_t *rows)
{
    json_t *groups = json_object();
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const char *kind = mcp_text(row, "kind"), *plays = mcp_text(row, "plays");
        const char *key = kind ? kind : plays ? plays : "ids";
        if (!json_object_get(groups, key))
            json_object_set_new(groups, key, json_array());
        json_array_append(json_object_get(groups, key), json_object_get(row, "id"));
    }
    return groups;
}

static json_t *list_stock(McpCall *call)
{
    json_t *rows = mcp_parse(skit_list_json(mcp_text(call->args, "kind"), call->diags));
    if (!rows)
        return NULL;
    if (mcp_text(call->args, "find") || mcp_text(json_array_get(rows, 0), "description"))
        return mcp_paged(json_pack("{so}", "rows", found_in(call, rows)), "rows",
                         mcp_integer(call->args, "offset"));
    json_t *ids = ids_of(rows);
    json_decref(rows);
    return ids;
}

const McpTool mcp_stock_tool = {
    "list_stock",
    "List the stock library",
    "Gives the ids of one kind of thing that scripts and ops can name. `wardrobe` is the parts of "
    "a look, and `verbs` the wordings that a script's action can use.",
    MCP_READS,
    (const McpParam[]){
        {"kind", MCP_STRING, NULL, true,
         (const char *const[]){"sets", "furniture", "props", "wardrobe", "gestures", "expressions",
                               "gaits", "sounds", "voices", "verbs", NULL}},
        {"find", MCP_STRING, "Whole rows that hold this text, with their aliases and phrases."},
        MCP_OFFSET_PARAM,
        {0},
    },
    list_stock,
};

static int by_name(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* It follows no link to a folder, and passes over names that JSON cannot hold. */
static void gather_files(const char *root, const char *folder, int depth, GPtrArray *paths)
{
    g_autoptr(GDir) dir = g_dir_open(*folder ? folder : ".", 0, NULL);
    SkitDiags *unheeded = skit_diags_new();
    for (const char *name; dir && paths->len < most_files && (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (*name == '.' || !g_utf8_validate(name, -1, NULL))
            continue;
        if (mcp_is_script(name) || mcp_ends_in(name, ".episode.json") ||
            mcp_ends_in(name, ".timeline.json") || g_str_equal(name, "show.json")) {
            if (skit_path_in_root(root, path, unheeded))
                g_ptr_array_add(paths, g_steal_pointer(&path));
        } else if (depth < deepest_folder && !g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
            gather_files(root, path, depth + 1, paths);
        }
    }
    skit_diags_free(unheeded);
}

static json_t *find_files(McpCall *call)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    gather_files(call->settings.root, "", 0, paths);
    g_ptr_array_sort(paths, by_name);
    json_t *files = json_array();
    for (size_t i = 0; i < paths->len; i++)
        json_array_append_new(files, json_string(paths->pdata[i]));
    g_autofree char *root = g_filename_display_name(call->settings.root);
    return mcp_paged(json_pack("{ss so}", "root", root, "files", files), "files",
                     mcp_integer(call->args, "offset"));
}

const McpTool mcp_find_tool = {
    "find_files",
    "Find scripts and episodes",
    "Names the folder that paths start from, and the scripts, episodes and shows under it.",
    MCP_READS,
    (const McpParam[]){MCP_OFFSET_PARAM, {0}},
    find_files,
};

static const char *past_line(const char *text)
{
    text += strcspn(text, "\r\n");
    text += *text == '\r';
    return text + (*text == '\n');
}

/* Whole lines, never clipped, since they may be sent back as a rewrite. */
static json_t *page_of_lines(McpCall *call, const char *text, int32_t first)
{
    const char *start = text;
    int32_t line = 1;
    for (; line < first && *start; line++)
        start = past_line(start);
    const char *end = start;
    for (; *end && past_line(end) - start <= MCP_PAGE_BYTES; line++)
        end = past_line(end);
    if (*end && end == start)
        return mcp_error(call, "script.long_line", "line %d is too long to send; ask for line %d",
                         line, line + 1);
    return json_pack("{si ss% so*}", "line", first, "text", start, (size_t)(end - start),
                     "nextLine", *end ? json_integer(line) : NULL);
}

static json_t *read_script(McpCall *call)
{
    const char *path = mcp_text(call->args, "script");
    if (!mcp_is_script(path))
        return mcp_error(call, "input.not_script", "%s is not a script", path);
    g_autofree char *text = NULL;
    g_autoptr(GError) error = NULL;
    if (!mcp_open(call, path)) /* It holds the file to the root, and to being text. */
        return NULL;
    if (!g_file_get_contents(path, &text, NULL, &error))
        return mcp_error(call, "file.unreadable", "%s", error->message);
    return page_of_lines(call, text, MAX(mcp_integer(call->args, "line"), 1));
}

const McpTool mcp_read_tool = {
    "read_screenplay",
    "Read a screenplay",
    "Gives a script's text, a page at a time.",
    MCP_READS,
    (const McpParam[]){
        {"script", MCP_STRING, .required = true},
        {"line", MCP_INTEGER, "Where to start, such as a sourceLine or a nextLine.", .least = 1},
        {0},
    },
    read_script,
};
