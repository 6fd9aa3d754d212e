#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "cli/cli.h"

static void print_help(FILE *to)
{
    fputs("Skit turns a screenplay into a voiced cartoon.\n\nUsage: skit COMMAND [OPTION...]\n\n",
          to);
    for (size_t i = 0; i < cli_command_count; i++)
        fprintf(to, "  %s %s\n      %s\n", cli_commands[i]->name, cli_commands[i]->usage,
                cli_commands[i]->summary);
    fputs("\nA SCRIPT is a .fountain, .txt, .spmd or .fdx file. An INPUT is a script, an\n"
          ".episode.json or a .timeline.json. Either may be -, for standard input.\n"
          "`skit COMMAND --help` gives a command's options, and an example.\n",
          to);
}

bool cli_has_failed(const Cli *cli)
{
    return skit_diags_count(cli->diags, SKIT_ERROR) > 0 ||
           (cli->options.strict && skit_diags_count(cli->diags, SKIT_WARNING) > 0);
}

const char *cli_input_path(const char *word)
{
    return g_strcmp0(word, "-") == 0 ? "/dev/stdin" : word;
}

SkitProjectDesc cli_project_desc(const CliOptions *o)
{
    /* The show that --update writes to is the one that it adds to. */
    bool updates_output = o->update && o->output && g_file_test(o->output, G_FILE_TEST_EXISTS);
    return (SkitProjectDesc){
        .size = sizeof(SkitProjectDesc),
        .input = cli_input_path(o->words[0]),
        .show = !o->show && updates_output ? o->output : o->show,
        .width = o->width,
        .height = o->height,
        .jobs = o->jobs,
        .cache_dir = o->cache,
        .no_cache = o->no_cache,
        .progress = cli_progress,
        .unplayed = o->unplayed,
        .model_url = o->model_url,
        .model = o->model,
        .model_api = o->model_api,
        .model_timeout_sec = o->model_timeout_sec,
        .cache_limit_mb = o->cache_limit_mb,
    };
}

/* `check` says everything; the other commands keep the notes to themselves. */
static void report(const Cli *cli, bool checking)
{
    const CliOptions *o = &cli->options;
    size_t errors = skit_diags_count(cli->diags, SKIT_ERROR);
    if (o->json) {
        char *json = skit_diags_json(cli->diags);
        if (!o->output || !cli->project)
            cli_print(json);
        else
            skit_project_write_text(cli->project, json, o->output);
        skit_free(json);
        if (skit_diags_count(cli->diags, SKIT_ERROR) == errors)
            return;
    }
    char *text = skit_diags_text(cli->diags, checking ? SKIT_NOTE : SKIT_WARNING);
    fputs(checking && !*text ? "There is nothing to report.\n" : text, stderr);
    skit_free(text);
}

static int run(const CliCommand *command, char **argv)
{
    Cli cli = {0};
    if (!cli_parse(command, argv, &cli.options)) {
        cli_free_options(&cli.options);
        return EXIT_USAGE;
    }
    cli.diags = skit_diags_new();
    if (command->opens_input) {
        SkitProjectDesc desc = cli_project_desc(&cli.options);
        cli.project = skit_project_open(&desc, cli.diags);
    }
    /* Until now there was nothing to tidy away, and Ctrl-C ended a wait for input at once. */
    cli_catch_signals();
    bool done = (cli.project || !command->opens_input) && command->run(&cli);
    cli_wipe_progress();
    report(&cli, command->takes & TAKES_JSON);
    if (!done && cli_stopped_by())
        fputs("skit: interrupted; what was unfinished has been thrown away\n", stderr);

    int status = done && !cli_has_failed(&cli) ? EXIT_DONE : EXIT_REFUSED;
    if (skit_diags_has(cli.diags, "kind.unknown"))
        status = EXIT_USAGE;
    skit_project_close(cli.project);
    skit_diags_free(cli.diags);
    cli_free_options(&cli.options);
    return status;
}

static int run_named(char **argv)
{
    g_autofree const char **names = g_new0(const char *, cli_command_count + 1);
    for (size_t i = 0; i < cli_command_count; i++) {
        if (g_str_equal(argv[0], cli_commands[i]->name))
            return run(cli_commands[i], argv);
        names[i] = cli_commands[i]->name;
    }
    if (*argv[0] == '-')
        cli_unknown_name(NULL, "option", argv[0], (const char *[]){"--help", "--version", NULL});
    else if (g_file_test(argv[0], G_FILE_TEST_IS_REGULAR))
        cli_bad_usage(NULL, "a command comes first, as in: skit render %s -o film.mp4", argv[0]);
    else
        cli_unknown_name(NULL, "command", argv[0], names);
    return EXIT_USAGE;
}

static int dispatch(int argc, char **argv)
{
    const char *name = argc > 1 ? argv[1] : NULL;
    if (argc > 2 && !strcmp(name, "help"))
        return run_named((char *[]){argv[2], (char[]){"--help"}, NULL});
    if (!name || !strcmp(name, "--help") || !strcmp(name, "-h") || !strcmp(name, "help")) {
        print_help(name ? stdout : stderr);
        return name ? EXIT_DONE : EXIT_USAGE;
    }
    if (!strcmp(name, "--version")) {
        printf("skit %s\n", skit_version());
        return EXIT_DONE;
    }
    return run_named(argv + 1);
}

int main(int argc, char **argv)
{
    /* GLib writes its help and its messages in the user's character set. */
    setlocale(LC_CTYPE, "");
    /* Every job has its own renderer, so lavapipe's threads would only compete with the jobs. */
    g_setenv("LP_NUM_THREADS", "0", false);
    int status = dispatch(argc, argv);
    if (!cli_finish_printing())
        status = EXIT_REFUSED;
    /* Now that the drafts are gone, end as the shell expects an interrupted program to. */
    if (cli_stopped_by())
        raise(cli_stopped_by());
    return status;
}
