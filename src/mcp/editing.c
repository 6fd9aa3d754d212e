/* The tools that make an episode and change it. */
#include "mcp/tools.h"
#include "skit/edit.h"

static const char *const episode_ending = ".episode.json";

enum { list_bytes = 4000 };

/* A long list gives way to its first rows and its length. An empty one is left out. */
static void bound(json_t *report, const char *key, const char *count_key)
{
    json_t *rows = json_object_get(report, key);
    size_t count = json_array_size(rows);
    if (!count)
        json_object_del(report, key);
    else if (mcp_keep_page(rows, 0, list_bytes))
        json_object_set_new(report, count_key, json_integer((json_int_t)count));
}

/* Each change has a sentence that says it, so the rows before and after are not sent as well. */
static json_t *brief_changes(json_t *report, const char *key)
{
    json_t *changes = json_object_get(report, key);
    for (size_t i = 0; i < json_array_size(changes); i++) {
        json_object_del(json_array_get(changes, i), "before");
        json_object_del(json_array_get(changes, i), "after");
    }
    return report;
}

static json_t *brief_report(char *text)
{
    json_t *report = mcp_parse(text);
    bound(brief_changes(report, "changes"), "changes", "changeCount");
    bound(brief_changes(report, "kept"), "kept", "keptCount");
    bound(brief_changes(report, "dropped"), "dropped", "droppedCount");
    bound(report, "newIds", "newIdCount");
    return report;
}

static SkitEditDesc edit_desc(const McpCall *call)
{
    return (SkitEditDesc){
        .size = sizeof(SkitEditDesc),
        .path = mcp_text(call->args, "episode"),
        .show = call->settings.show,
        .root = call->settings.root,
        .dry_run = mcp_flag(call->args, "dryRun"),
    };
}

static bool is_episode(McpCall *call, const char *path)
{
    if (mcp_ends_in(path, ".json"))
        return true;
    return mcp_error(call, "input.not_episode",
                     "%s is not an episode: direct_script makes one of a script", path);
}

static json_t *edit_episode(McpCall *call)
{
    SkitEditDesc desc = edit_desc(call);
    g_autofree char *ops = mcp_json_text(json_object_get(call->args, "ops"));
    desc.ops = (const char *[]){ops};
    desc.op_count = 1;
    return is_episode(call, desc.path) ? brief_report(skit_edit_apply(&desc, call->diags)) : NULL;
}

const McpTool mcp_edit_tool = {
    "edit_episode",
    "Edit an episode",
    "Applies ops to an episode, all or none, and says what changed. Take ids from read_outline, "
    "and names from list_stock. An op gives only the fields that change, null resets one, and "
    "`scene` may be left out where only one fits. Example: {\"op\":\"set_float\",\"id\":\"a05u1\","
    "\"heightM\":1,\"landing\":\"settle\"}. A refusal says what stands in the way, such as a cue "
    "timed from the one being removed. To change a shot that has no `asked` id in the outline, "
    "give set_shot an `at` with its cue.",
    MCP_EDITS,
    (const McpParam[]){
        MCP_EPISODE_PARAM, {"ops", MCP_OPS, .required = true}, MCP_DRY_RUN_PARAM, {0}},
    edit_episode,
};

static json_t *undo_edit(McpCall *call)
{
    SkitEditDesc desc = edit_desc(call);
    if (!is_episode(call, desc.path))
        return NULL;
    return brief_report(mcp_flag(call->args, "redo") ? skit_edit_redo(&desc, call->diags)
                                                     : skit_edit_undo(&desc, call->diags));
}

const McpTool mcp_undo_tool = {
    "undo_edit",
    "Undo an edit",
    "Takes back the last change to an episode: a whole batch of ops, or a directing. Call it again "
    "to go further back.",
    MCP_EDITS,
    (const McpParam[]){MCP_EPISODE_PARAM,
                       {"redo", MCP_BOOLEAN, "Put back what was last undone."},
                       MCP_DRY_RUN_PARAM,
                       {0}},
    undo_edit,
};

static json_t *read_changes(McpCall *call)
{
    SkitEditDesc desc = edit_desc(call);
    json_t *report =
        is_episode(call, desc.path) ? mcp_parse(skit_edit_list(&desc, call->diags)) : NULL;
    if (!report)
        return NULL;
    json_t *result =
        json_pack("{sO}", "changes", json_object_get(brief_changes(report, "changes"), "changes"));
    json_decref(report);
    return mcp_paged(result, "changes", mcp_integer(call->args, "offset"));
}

const McpTool mcp_edits_tool = {
    "read_changes",
    "Read an episode's edits",
    "Lists the ways in which an episode differs from its script, whoever edited it.",
    MCP_READS,
    (const McpParam[]){MCP_EPISODE_PARAM, MCP_OFFSET_PARAM, {0}},
    read_changes,
};

static void add_summary(json_t *result, json_t *episode)
{
    json_t *characters = json_object_get(episode, "characters"), *ids = json_array();
    for (size_t i = 0; i < json_array_size(characters); i++)
        json_array_append(ids, json_object_get(json_array_get(characters, i), "id"));
    json_object_update_new(
        result, json_pack("{sO* sI so}", "title", json_object_get(episode, "title"), "sceneCount",
                          (json_int_t)json_array_size(json_object_get(episode, "scenes")),
                          "characters", ids));
    bound(result, "characters", "characterCount");
    json_decref(episode);
}

static json_t *direct_onto(McpCall *call, const char *script, const char *episode, bool dry_run)
{
    if (!mcp_open(call, script))
        return NULL;
    SkitDirectDesc desc = {sizeof desc, episode, mcp_flag(call->args, "fresh"), dry_run};
    json_t *report = brief_report(skit_project_direct_onto(call->project, &desc));
    if (!report)
        return NULL;
    json_t *result = json_pack("{ss}", "episode", episode);
    add_summary(result, mcp_parse(skit_project_episode_json(call->project)));
    json_object_update_new(result, report);
    return result;
}

static bool may_save(McpCall *call, const char *text, const char *script)
{
    if (!skit_path_in_root(call->settings.root, script, call->diags))
        return false;
    if (!mcp_is_script(script))
        return mcp_error(call, "argument.invalid", "\"script\" must end in .fountain");
    g_autofree char *old = NULL;
    if (mcp_flag(call->args, "replace") || !g_file_get_contents(script, &old, NULL, NULL) ||
        g_str_equal(old, text))
        return true;
    return mcp_error(call, "script.exists",
                     "%s exists, and would be lost: give another \"script\", or \"replace\": true",
                     script);
}

/* Directs a copy of the text, with the show that the script will have. */
static json_t *rehearse(McpCall *call, const char *text, const char *script, const char *episode)
{
    g_autofree char *folder = g_path_get_dirname(script), *name = g_path_get_basename(script);
    g_autofree char *beside = g_build_filename(folder, "show.json", NULL);
    g_autofree char *copy = g_build_filename(call->scratch, name, NULL);
    const char *show = call->settings.show;
    if (!show && g_file_test(beside, G_FILE_TEST_EXISTS))
        call->settings.show = beside;
    json_t *result = skit_path_in_root(call->settings.root, copy, call->diags) &&
                             skit_write_text(text, copy, call->diags)
                         ? direct_onto(call, copy, episode, true)
                         : NULL;
    call->settings.show = show;
    return result;
}

/* The text is saved only once it is known to make an episode. */
static json_t *direct_text(McpCall *call, const char *text, const char *script, const char *episode)
{
    json_t *result = may_save(call, text, script) ? rehearse(call, text, script, episode) : NULL;
    if (result && !mcp_flag(call->args, "dryRun")) {
        json_decref(result);
        mcp_start_again(call);
        result = skit_write_text(text, script, call->diags)
                     ? direct_onto(call, script, episode, false)
                     : NULL;
    }
    json_object_set_new(result, "script", json_string(script));
    return result;
}

static json_t *direct_script(McpCall *call)
{
    const char *text = mcp_text(call->args, "text"), *given = mcp_text(call->args, "script");
    const char *named = mcp_text(call->args, "episode");
    if (!text && !given)
        return mcp_error(call, "argument.missing", "direct_script needs \"script\" or \"text\"");
    if (named && !mcp_ends_in(named, episode_ending))
        return mcp_error(call, "argument.invalid", "\"episode\" must end in %s", episode_ending);
    g_autofree char *script =
        given ? g_strdup(given) : mcp_sibling(named ? named : "untitled", ".fountain");
    g_autofree char *episode = named ? g_strdup(named) : mcp_sibling(script, episode_ending);
    call->with_notes = true;
    return text ? direct_text(call, text, script, episode)
                : direct_onto(call, script, episode, mcp_flag(call->args, "dryRun"));
}

const McpTool mcp_direct_tool = {
    "direct_script",
    "Direct a script",
    "Casts and stages a screenplay, from a file or from `text`, and writes the episode that the "
    "other tools take. An episode that is there already keeps each edit whose paragraph is still "
    "in the script; `dropped` lists the rest. Diagnostics give the lines that were not played. "
    "The show.json beside the script, if any, gives its cast and sets.",
    MCP_EDITS,
    (const McpParam[]){
        {"script", MCP_STRING, "A .fountain, .txt or .fdx file; with `text`, where to save that."},
        {"text", MCP_STRING, "A whole screenplay, in Fountain."},
        {"replace", MCP_BOOLEAN, "Let `text` take the place of a script that exists."},
        {"episode", MCP_STRING, "Where to write. Default NAME.episode.json beside the script."},
        {"fresh", MCP_BOOLEAN, "Keep none of the episode's edits."},
        MCP_DRY_RUN_PARAM,
        {0},
    },
    direct_script,
};
