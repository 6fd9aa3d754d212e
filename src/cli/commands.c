#include <stdio.h>
#include <string.h>

#include "cli/cli.h"

static bool complain(const char *path, const char *message)
{
    fprintf(stderr, "%s: error: %s\n", path, message);
    return false;
}

bool cli_emit(Cli *cli, char *text)
{
    const char *path = cli->options.output;
    bool written = text && !cli_has_failed(cli) && !cli_stopped_by();
    if (written && !path)
        written = cli_print(text);
    else if (written && cli->project)
        written = skit_project_write_text(cli->project, text, path);
    else if (written)
        written = skit_write_text(text, path, cli->diags);
    skit_free(text);
    return written;
}

bool cli_may_draw(Cli *cli)
{
    return !cli->options.strict || (skit_project_check(cli->project) && !cli_has_failed(cli));
}

static bool run_parse(Cli *cli)
{
    return cli_emit(cli, skit_project_script_json(cli->project));
}

static bool run_init(Cli *cli)
{
    const CliOptions *o = &cli->options;
    char *text = skit_project_show_json(cli->project);
    if (!o->update && !o->output)
        return cli_emit(cli, text);

    /* A show is added to only on request, and never replaced. */
    g_autofree char *beside =
        g_build_filename(skit_project_show_folder(cli->project), "show.json", NULL);
    const char *show = skit_project_show_path(cli->project);
    const char *path = o->output ? o->output : show ? show : beside;
    g_autofree char *old = NULL;
    bool written = text && !cli_has_failed(cli);
    if (written && !o->update && g_file_get_contents(path, &old, NULL, NULL) && *old &&
        strcmp(old, text) != 0)
        written =
            complain(path, "this file exists, and would be lost\n  hint: add to it with --update");
    written = written && skit_write_text(text, path, cli->diags);
    skit_free(text);
    return written;
}

static bool run_compile(Cli *cli)
{
    return cli_emit(cli, skit_project_timeline_json(cli->project));
}

static bool run_lines(Cli *cli)
{
    return cli_emit(cli, skit_project_lines_csv(cli->project));
}

static bool run_sample(Cli *cli)
{
    const CliOptions *o = &cli->options;
    int32_t frames = skit_project_frames(cli->project);
    int32_t end = MAX(o->end_frame ? MIN(o->end_frame, frames) : frames,
                      MIN(o->first_frame, INT32_MAX - 1) + 1);
    g_autoptr(GString) all = g_string_new(NULL);
    for (int32_t frame = o->first_frame; frame < end; frame++) {
        char *line = cli_has_failed(cli) || cli_stopped_by()
                         ? NULL
                         : skit_project_sample_json(cli->project, frame);
        if (!line)
            return false;
        if (o->output)
            g_string_append(all, line);
        bool heard = o->output || cli_print(line);
        skit_free(line);
        if (!heard)
            return false;
    }
    return !o->output || skit_project_write_text(cli->project, all->str, o->output);
}

static bool run_still(Cli *cli)
{
    return cli_may_draw(cli) &&
           skit_project_write_still(cli->project, cli->options.frame, cli->options.output);
}

static bool run_strip(Cli *cli)
{
    SkitStripDesc desc = {sizeof desc, cli->options.output, cli->options.scene, cli->options.cue};
    return cli_may_draw(cli) && skit_project_write_strip(cli->project, &desc);
}

static bool run_sheet(Cli *cli)
{
    return skit_project_write_sheet(cli->project, cli->options.character, cli->options.output);
}

static bool run_check(Cli *cli)
{
    return skit_project_check(cli->project);
}

static bool run_schema(Cli *cli)
{
    return cli_emit(cli, skit_schema_json(cli->options.words[0], cli->diags));
}

static bool run_list(Cli *cli)
{
    return cli_emit(cli, skit_list_json(cli->options.words[0], cli->diags));
}

static const CliCommand check_command = {"check",
                                         "INPUT|show.json",
                                         "List what is wrong, and what was not played.",
                                         "skit check kettle.fountain",
                                         COMPILES | TAKES_JSON | TAKES_OUTPUT,
                                         1,
                                         1,
                                         true,
                                         run_check};
static const CliCommand strip_command = {"strip",
                                         "INPUT -o OUT.png",
                                         "Draw a labelled frame for each shot, or across one cue.",
                                         "skit strip kettle.fountain -o shots.png",
                                         COMPILES | NEEDS_OUTPUT | TAKES_SCENE | TAKES_CUE,
                                         1,
                                         1,
                                         true,
                                         run_strip};
static const CliCommand still_command = {"still",
                                         "INPUT --frame N -o OUT.png",
                                         "Draw one frame.",
                                         "skit still kettle.fountain --frame 48 -o frame.png",
                                         COMPILES | NEEDS_OUTPUT | TAKES_FRAME,
                                         1,
                                         1,
                                         true,
                                         run_still};
static const CliCommand sheet_command = {"sheet",
                                         "INPUT|show.json -o OUT.png",
                                         "Draw a line-up of the cast, or one model sheet.",
                                         "skit sheet kettle.fountain --character otto -o otto.png",
                                         NEEDS_OUTPUT | TAKES_SHOW | TAKES_CHARACTER,
                                         1,
                                         1,
                                         true,
                                         run_sheet};
static const CliCommand init_command = {"init",
                                        "SCRIPT",
                                        "Write the automatic casting, as a show to edit.",
                                        "skit init pilot.fountain -o show.json",
                                        TAKES_OUTPUT | TAKES_SHOW | TAKES_UPDATE,
                                        1,
                                        1,
                                        true,
                                        run_init};
static const CliCommand lines_command = {
    "lines",
    "INPUT",
    "List the lines for actors to record, with a file name for each.",
    "skit lines kettle.fountain -o lines.csv",
    TAKES_OUTPUT | TAKES_SHOW | TAKES_DIRECTOR,
    1,
    1,
    true,
    run_lines};
static const CliCommand parse_command = {"parse",
                                         "SCRIPT",
                                         "Write the Script: the screenplay's elements.",
                                         "skit parse kettle.fountain",
                                         TAKES_OUTPUT | TAKES_SHOW,
                                         1,
                                         1,
                                         true,
                                         run_parse};
static const CliCommand compile_command = {
    "compile",
    "INPUT",
    "Write the Timeline: when and where it happens.",
    "skit compile kettle.episode.json -o kettle.timeline.json",
    COMPILES | TAKES_OUTPUT,
    1,
    1,
    true,
    run_compile};
static const CliCommand sample_command = {
    "sample",
    "INPUT",
    "Write what the renderer is given, a line for each frame.",
    "skit sample kettle.fountain --frames 0:24",
    COMPILES | TAKES_OUTPUT | TAKES_FRAMES,
    1,
    1,
    true,
    run_sample};
static const CliCommand schema_command = {
    "schema",
    "KIND",
    "Write a JSON Schema: show, script, episode, timeline, clips, edit or outline.",
    "skit schema show",
    TAKES_OUTPUT,
    1,
    1,
    false,
    run_schema};
static const CliCommand list_command = {
    "list",
    "KIND",
    "List the stock sets, furniture, props, wardrobe, gestures, expressions, gaits, sounds, "
    "voices or verbs.",
    "skit list sets",
    TAKES_OUTPUT,
    1,
    1,
    false,
    run_list};

const CliCommand *const cli_commands[] = {
    &cli_render_command, &cli_studio_command, &check_command,      &strip_command,
    &still_command,      &sheet_command,      &cli_export_command, &init_command,
    &lines_command,      &parse_command,      &cli_direct_command, &compile_command,
    &sample_command,     &cli_edit_command,   &cli_mcp_command,    &cli_farm_command,
    &cli_join_command,   &cli_clip_command,   &schema_command,     &list_command};
const size_t cli_command_count = G_N_ELEMENTS(cli_commands);
