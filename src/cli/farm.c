/* skit farm. */
#include "skit/farm.h"

#include <stdio.h>

#include "cli/render.h"

static struct {
    char *partition, *account, *time, *mem, *tasks, *tries;
    char **sbatch;
    gboolean wait, dry_run;
    SkitFarmDesc desc;
} own;

static bool read_count(const char *text, int32_t *count)
{
    gint64 value = 0;
    bool read = !text || g_ascii_string_to_signed(text, 10, 1, INT32_MAX, &value, NULL);
    *count = (int32_t)value;
    return read;
}

static bool understand(const CliOptions *options)
{
    if (!read_count(own.tasks, &own.desc.tasks))
        return cli_bad_usage("farm", "--tasks takes a number, from 1");
    if (!read_count(own.tries, &own.desc.tries))
        return cli_bad_usage("farm", "--tries takes a number, from 1");
    /* sbatch would take a bare word for the script to run. */
    for (char **option = own.sbatch; option && *option; option++)
        if (**option != '-')
            return cli_bad_usage("farm", "--sbatch takes one option, such as --sbatch=--qos=low");
    if (own.wait && own.dry_run)
        return cli_bad_usage("farm", "--dry-run submits nothing to --wait for");
    return !options->no_cache ||
           cli_bad_usage("farm", "the machines share the cache, so farm cannot have --no-cache");
}

static GPtrArray *sbatch_options(void)
{
    const char *const named[][2] = {{"partition", own.partition},
                                    {"account", own.account},
                                    {"time", own.time},
                                    {"mem", own.mem}};
    GPtrArray *options = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < G_N_ELEMENTS(named); i++)
        if (named[i][1])
            g_ptr_array_add(options, g_strdup_printf("--%s=%s", named[i][0], named[i][1]));
    for (char **option = own.sbatch; option && *option; option++)
        g_ptr_array_add(options, g_strdup(*option));
    return options;
}

static bool submit(SkitFarm *farm)
{
    if (!skit_farm_submit(farm))
        return false;
    const char *name = skit_farm_job_name(farm);
    printf("Submitted %s: an array of %d, and its join.\n"
           "  logs:   %s/logs\n"
           "  watch:  squeue --name %s\n"
           "  cancel: scancel --name %s\n",
           name, skit_farm_task_count(farm), skit_farm_folder(farm), name, name);
    fflush(stdout);
    return !own.wait || skit_farm_wait(farm);
}

static bool run_farm(Cli *cli)
{
    g_autoptr(GPtrArray) options = sbatch_options();
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    SkitRenderDesc render = cli_render_desc(&cli->options);
    SkitFarmDesc desc = own.desc;
    desc.size = sizeof desc;
    desc.program = program;
    desc.sbatch_options = (const char *const *)options->pdata;
    desc.sbatch_option_count = options->len;
    SkitFarm *farm = cli_may_draw(cli) ? skit_farm_new(cli->project, &render, &desc) : NULL;
    cli_wipe_progress();
    bool done = farm && (own.dry_run ? fputs(skit_farm_scripts(farm), stdout) >= 0 : submit(farm));
    skit_farm_free(farm);
    return done;
}

static const GOptionEntry options[] = {
    {"tasks", 0, 0, G_OPTION_ARG_FILENAME, &own.tasks,
     "How many tasks share the film (one for each 30 s)", "N"},
    {"tries", 0, 0, G_OPTION_ARG_FILENAME, &own.tries,
     "How often a task that fails or is killed may run (3)", "N"},
    {"partition", 0, 0, G_OPTION_ARG_FILENAME, &own.partition, "Slurm's partition", "NAME"},
    {"account", 0, 0, G_OPTION_ARG_FILENAME, &own.account, "Slurm's account", "NAME"},
    {"time", 0, 0, G_OPTION_ARG_FILENAME, &own.time, "Each job's time limit", "MINUTES"},
    {"mem", 0, 0, G_OPTION_ARG_FILENAME, &own.mem, "Each job's memory, such as 1G", "SIZE"},
    {"sbatch", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &own.sbatch,
     "Any other option for sbatch; give as many as you need", "OPTION"},
    {"wait", 0, 0, G_OPTION_ARG_NONE, &own.wait, "Stay until the film is made, or has failed"},
    {"dry-run", 0, 0, G_OPTION_ARG_NONE, &own.dry_run,
     "Write the scripts and print them, but submit nothing"},
    {0},
};

const CliCommand cli_farm_command = {
    "farm",
    "INPUT -o OUT.mp4",
    "Make the film on Slurm, whose nodes share the cache and the output's folder.",
    "skit farm kettle.fountain -o /shared/kettle.mp4 --cache /shared/cache --wait",
    CLI_FILMS | NEEDS_OUTPUT,
    1,
    1,
    true,
    run_farm,
    options,
    understand};
