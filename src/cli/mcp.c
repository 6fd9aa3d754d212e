/* skit mcp. */
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "cli/cli.h"
#include "mcp/server.h"

static char *root;

static const GOptionEntry options[] = {
    {"root", 0, 0, G_OPTION_ARG_FILENAME, &root,
     "The only folder that it reads and writes, with the cache in it (this one)", "DIR"},
    {0},
};

static bool understand(const CliOptions *given)
{
    if (given->strict)
        return cli_bad_usage("mcp", "mcp takes no --strict: warnings come with each result");
    /* Some clients start their servers at the top of the disk. */
    g_autofree char *here = g_get_current_dir();
    if (!root && g_str_equal(here, "/"))
        return cli_bad_usage("mcp", "mcp needs --root, and the folder to work in");
    return true;
}

static char *absolute(const char *path)
{
    return path ? g_canonicalize_filename(path, NULL) : NULL;
}

static bool run_mcp(Cli *cli)
{
    CliOptions without_input = cli->options;
    without_input.words = (char *[]){NULL};
    SkitProjectDesc settings = cli_project_desc(&without_input);
    g_autofree char *show = absolute(settings.show), *cache = absolute(settings.cache_dir);
    g_autofree char *given = root ? g_steal_pointer(&root) : g_strdup(".");
    if (!skit_path_in_root(given, show ? show : given, cli->diags))
        return false;

    g_autofree char *folder = realpath(given, NULL);
    settings.root = folder;
    settings.show = show;
    settings.cache_dir = cache;
    if (isatty(STDIN_FILENO))
        fputs("skit mcp is for an assistant's program to start, and is waiting to hear from one.\n",
              stderr);
    if (folder && chdir(folder) == 0 && mcp_serve(&settings))
        return true;
    fprintf(stderr, "skit: cannot serve %s: %s\n", given, g_strerror(errno));
    return false;
}

const CliCommand cli_mcp_command = {
    .name = "mcp",
    .usage = "[--root DIR]",
    .summary = "Serve an assistant over the Model Context Protocol, on standard input and output.",
    .example = "skit mcp --root ~/cartoons",
    .takes = COMPILES,
    .run = run_mcp,
    .options = options,
    .understand = understand,
};
