/* The commands that write an Episode: skit direct and skit edit. */
#include "skit/edit.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

#include "cli/cli.h"

static gboolean dry_run, as_json, fresh, undo, redo, list;

static size_t print_list(const json_t *report, const char *key, const char *label)
{
    const json_t *changes = json_object_get(report, key);
    for (size_t i = 0; i < json_array_size(changes); i++) {
        g_autofree char *line =
            g_strdup_printf("%s%s\n", label,
                            json_string_value(json_object_get(json_array_get(changes, i), "text")));
        cli_print(line);
    }
    return json_array_size(changes);
}

/* Frees the text. A rewrite speaks only of edits, unless it is a dry run, and those that it drops
 * unasked are among the warnings. */
static bool print_report(char *text, bool directing)
{
    if (!text)
        return false;
    json_auto_t *report = json_loads(text, 0, NULL);
    if (as_json) {
        cli_print(text);
    } else {
        size_t lines = !directing || dry_run ? print_list(report, "changes", "") : 0;
        print_list(report, "kept", "kept ");
        if (fresh)
            print_list(report, "dropped", "dropped ");
        if (!lines && !directing && !json_is_true(json_object_get(report, "changed")))
            puts(list ? "There are no edits." : "Nothing changed.");
        if (dry_run)
            puts("This was a dry run: nothing was written.");
    }
    skit_free(text);
    return true;
}

static bool run_direct(Cli *cli)
{
    const CliOptions *o = &cli->options;
    if (!o->output)
        return cli_emit(cli, skit_project_episode_json(cli->project));
    SkitDirectDesc desc = {sizeof desc, o->output, fresh, dry_run, o->strict};
    return print_report(skit_project_direct_onto(cli->project, &desc), true);
}

static bool understand_direct(const CliOptions *options)
{
    return options->output || !(fresh || dry_run || as_json) ||
           cli_bad_usage("direct", "--fresh, --dry-run and --json go with -o");
}

/* A word is ops itself, or names a file of them; - is standard input. For g_free. */
static char *ops_in(const char *word, SkitDiags *diags)
{
    const char *path = cli_input_path(word + (*word == '@'));
    if (path == word && !g_file_test(word, G_FILE_TEST_EXISTS) && !g_str_has_suffix(word, ".json"))
        return g_strdup(word);
    return skit_read_text_file(path, diags);
}

static bool run_edit(Cli *cli)
{
    const CliOptions *o = &cli->options;
    g_auto(GStrv) ops = g_new0(char *, o->word_count);
    for (size_t i = 1; i < o->word_count; i++)
        if (!(ops[i - 1] = ops_in(o->words[i], cli->diags)))
            return false;
    if (cli_stopped_by())
        return false;
    SkitEditDesc desc = {sizeof desc,       o->words[0], o->show,  NULL, (const char *const *)ops,
                         o->word_count - 1, dry_run,     o->strict};
    char *(*call)(const SkitEditDesc *, SkitDiags *) = undo   ? skit_edit_undo
                                                       : redo ? skit_edit_redo
                                                       : list ? skit_edit_list
                                                              : skit_edit_apply;
    return print_report(call(&desc, cli->diags), false);
}

static bool understand_edit(const CliOptions *options)
{
    if (g_str_equal(options->words[0], "-"))
        return cli_bad_usage("edit", "edit changes a file in place, so its EPISODE cannot be -");
    return (options->word_count > 1) + undo + redo + list == 1 ||
           cli_bad_usage("edit",
                         "edit takes EPISODE OP..., or else one of --undo, --redo and --list");
}

#define FLAG(name, variable, help)                                                                 \
    {                                                                                              \
        name, 0, 0, G_OPTION_ARG_NONE, &(variable), help                                           \
    }
#define REPORT_FLAGS                                                                               \
    FLAG("dry-run", dry_run, "Show the change, and write nothing"),                                \
        FLAG("json", as_json, "Print the report as JSON")

static const GOptionEntry direct_options[] = {
    FLAG("fresh", fresh, "Keep none of the edits in the file that -o names"), REPORT_FLAGS, {0}};

static const GOptionEntry edit_options[] = {
    FLAG("undo", undo, "Take back the last edit or rewrite"),
    FLAG("redo", redo, "Make the last one that was undone again"),
    FLAG("list", list, "Show how the episode differs from what was directed"),
    REPORT_FLAGS,
    {0}};

const CliCommand cli_direct_command = {
    "direct",
    "SCRIPT",
    "Write the Episode: what happens, as cues. Edits in the output are kept.",
    "skit direct kettle.fountain -o kettle.episode.json",
    TAKES_OUTPUT | TAKES_SHOW | TAKES_DIRECTOR,
    1,
    1,
    true,
    run_direct,
    direct_options,
    understand_direct};

const CliCommand cli_edit_command = {
    "edit",
    "EPISODE OP...",
    "Change an Episode in place, by all of the ops or none. An OP is JSON, a file of it, or -.",
    "skit edit kettle.episode.json '{\"op\": \"set_float\", \"heightM\": 1}'\n\n"
    "`skit schema edit` describes every op.",
    TAKES_SHOW,
    1,
    SIZE_MAX,
    false,
    run_edit,
    edit_options,
    understand_edit};
