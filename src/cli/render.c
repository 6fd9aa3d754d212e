/* skit render and skit join. */
#include <stdio.h>

#include "cli/cli.h"
#include "cli/render.h"
#include "skit/farm.h"

static struct {
    char *typed_shard;
    int32_t shard, shard_count;
    gboolean stats;
} own;

SkitRenderDesc cli_render_desc(const CliOptions *o)
{
    return (SkitRenderDesc){sizeof(SkitRenderDesc), o->output, o->scene,    o->first_frame,
                            o->end_frame,           o->draft,  o->subtitles};
}

static bool read_shard(const char *text)
{
    g_auto(GStrv) parts = g_strsplit(text, "/", 0);
    gint64 shard = 0, count = 0;
    bool read = g_strv_length(parts) == 2 &&
                g_ascii_string_to_signed(parts[1], 10, 1, INT32_MAX, &count, NULL) &&
                g_ascii_string_to_signed(parts[0], 10, 1, count, &shard, NULL);
    own.shard = (int32_t)shard;
    own.shard_count = (int32_t)count;
    return read;
}

static bool understand_render(const CliOptions *options)
{
    if (!own.typed_shard)
        return options->output ||
               cli_bad_usage("render", "render needs -o, and the name of the file to write");
    if (!read_shard(own.typed_shard))
        return cli_bad_usage("render", "--shard takes K/N, with K from 1 to N, such as 3/8");
    return !options->no_cache ||
           cli_bad_usage("render", "a shard is drawn into the cache, so it cannot have --no-cache");
}

static bool run_render(Cli *cli)
{
    SkitRenderDesc desc = cli_render_desc(&cli->options);
    if (!cli_may_draw(cli) ||
        !(own.shard ? skit_project_render_shard(cli->project, &desc, own.shard, own.shard_count)
                    : skit_project_render(cli->project, &desc)))
        return false;
    char *report = own.stats ? skit_project_render_json(cli->project) : NULL;
    cli_wipe_progress();
    fputs(report ? report : "", stdout);
    skit_free(report);
    return true;
}

static const GOptionEntry render_options[] = {
    {"shard", 0, 0, G_OPTION_ARG_FILENAME, &own.typed_shard,
     "Write no film: draw share K of N into the cache, for skit join", "K/N"},
    {"stats", 0, 0, G_OPTION_ARG_NONE, &own.stats,
     "Print, as JSON, how many segments were reused and which were not"},
    {0},
};

const CliCommand cli_render_command = {
    "render",
    "INPUT -o OUT",
    "Make the film: an .mp4, .webm or .gif, or PNGs such as frames/%04d.png.",
    "skit render kettle.fountain -o kettle.mp4",
    CLI_FILMS | TAKES_OUTPUT,
    1,
    1,
    true,
    run_render,
    render_options,
    understand_render};

static bool understand_join(const CliOptions *options)
{
    return !options->no_cache ||
           cli_bad_usage("join", "the shards are in the cache, so join cannot have --no-cache");
}

static bool run_join(Cli *cli)
{
    SkitRenderDesc desc = cli_render_desc(&cli->options);
    return cli_may_draw(cli) && skit_project_join(cli->project, &desc);
}

const CliCommand cli_join_command = {
    "join",
    "INPUT -o OUT.mp4",
    "Make the film from what `render --shard` has drawn, given the same options.",
    "skit render kettle.fountain --cache shared --shard 1/2\n"
    "  skit render kettle.fountain --cache shared --shard 2/2\n"
    "  skit join kettle.fountain --cache shared -o kettle.mp4",
    CLI_FILMS | NEEDS_OUTPUT,
    1,
    1,
    true,
    run_join,
    .understand = understand_join};
