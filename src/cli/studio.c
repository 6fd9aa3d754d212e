/* skit studio. */
#include <stdio.h>

#include "cli/cli.h"
#include "studio/studio.h"

enum { poll_usec = 100000 };

static int port;

static const GOptionEntry options[] = {
    {"port", 0, 0, G_OPTION_ARG_INT, &port, "The port to listen on (any that is free)", "N"},
    {0},
};

static bool understand(const CliOptions *given)
{
    (void)given;
    return (port >= 0 && port <= UINT16_MAX) ||
           cli_bad_usage("studio", "--port takes a number up to %d", UINT16_MAX);
}

/* A Fountain script that is empty, or not there yet, is one still to be written. Any other file
 * that cannot be read ends the run, and is read a second time to say why; what is wrong further in
 * is for the page to show. */
static bool can_open(Cli *cli, const SkitProjectDesc *desc)
{
    SkitDiags *diags = skit_diags_new();
    SkitProject *project = skit_project_open(desc, diags);
    g_autofree char *folder = g_path_get_dirname(desc->input);
    bool is_new =
        !g_file_test(desc->input, G_FILE_TEST_EXISTS) && g_file_test(folder, G_FILE_TEST_IS_DIR);
    bool opens = project || ((is_new || skit_diags_has(diags, "file.empty")) &&
                             g_str_has_suffix(desc->input, ".fountain"));
    skit_project_close(project);
    skit_diags_free(diags);
    if (!opens)
        cli->project = skit_project_open(desc, cli->diags);
    return opens;
}

static bool run_studio(Cli *cli)
{
    const CliOptions *o = &cli->options;
    StudioDesc desc = {cli_project_desc(o), (uint16_t)port, o->draft, o->subtitles};
    if (!can_open(cli, &desc.project))
        return false;
    g_autoptr(GError) error = NULL;
    Studio *studio = studio_open(&desc, &error);
    if (!studio) {
        fprintf(stderr, "skit: %s\n", error->message);
        return false;
    }
    printf("%s\n", studio_url(studio));
    fflush(stdout);
    fputs("Open that address in a browser. Ctrl-C stops the studio.\n", stderr);
    for (; !cli_stopped_by(); g_usleep(poll_usec))
        studio_poll(studio);
    studio_close(studio);
    return true;
}

const CliCommand cli_studio_command = {
    .name = "studio",
    .usage = "INPUT",
    .summary = "Edit a script beside its film, in a browser.",
    .example = "skit studio kettle.fountain",
    .takes = COMPILES | TAKES_DRAFT,
    .least_words = 1,
    .most_words = 1,
    .run = run_studio,
    .options = options,
    .understand = understand,
};
