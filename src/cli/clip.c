/* skit clip: the motion kit. */
#include <stdio.h>
#include <string.h>

#include "cli/cli.h"
#include "skit/clip_strip.h"

enum { verb_word, table_word, first_name_word };

typedef struct {
    Cli *cli;
    SkitClips *clips;
    GPtrArray *chosen; /* The clips that are named, or else the table's rows. */
} Kit;

typedef struct {
    const char *name, *usage;
    bool needs_output;
    size_t least_names, most_names;
    bool (*run)(const Kit *kit);
} Verb;

static bool build(const Kit *kit)
{
    return !cli_has_failed(kit->cli) &&
           skit_clips_write_glb(kit->clips, kit->cli->options.output, kit->cli->diags);
}

/* The measures are wanted most when a check has failed, so they are always written. */
static bool bench(const Kit *kit)
{
    g_autoptr(GString) all = g_string_new(NULL);
    size_t failed = 0;
    for (size_t i = 0; i < kit->chosen->len; i++) {
        size_t errors = skit_diags_count(kit->cli->diags, SKIT_ERROR);
        char *report = skit_clips_bench(kit->clips, kit->chosen->pdata[i], kit->cli->diags);
        g_string_append_printf(all, "%s\n", report);
        skit_free(report);
        failed += skit_diags_count(kit->cli->diags, SKIT_ERROR) > errors;
    }
    g_string_append_printf(all, "clips: %u, with faults: %zu\n", kit->chosen->len, failed);
    const char *path = kit->cli->options.output;
    return path ? skit_write_text(all->str, path, kit->cli->diags) : cli_print(all->str);
}

static bool sample(const Kit *kit)
{
    return cli_emit(kit->cli,
                    skit_clips_sample_json(kit->clips, kit->chosen->pdata[0], kit->cli->diags));
}

static bool strip(const Kit *kit)
{
    SkitClipStripDesc desc = {sizeof desc, kit->cli->options.output,
                              (const SkitClip *const *)kit->chosen->pdata, kit->chosen->len};
    return !cli_has_failed(kit->cli) && skit_clips_write_strip(kit->clips, &desc, kit->cli->diags);
}

/* Which of the rig's joints were taken for the stock ones, and what it can be based on. */
static bool describe_rig(const Kit *kit)
{
    return cli_emit(kit->cli, skit_clips_rig_json(kit->clips));
}

static const Verb verbs[] = {
    {"build", "TABLE -o OUT.glb", true, 0, 0, build},
    {"bench", "TABLE [NAME...]", false, 0, SIZE_MAX, bench},
    {"sample", "TABLE NAME", false, 1, 1, sample},
    {"strip", "TABLE [NAME...] -o OUT.png", true, 0, SIZE_MAX, strip},
    {"rig", "TABLE", false, 0, 0, describe_rig},
};

static const Verb *verb_of(const CliOptions *options)
{
    for (size_t i = 0; i < G_N_ELEMENTS(verbs); i++)
        if (strcmp(verbs[i].name, options->words[verb_word]) == 0)
            return &verbs[i];
    return NULL;
}

static bool understand(const CliOptions *options)
{
    const Verb *verb = verb_of(options);
    if (!verb) {
        const char *known[G_N_ELEMENTS(verbs) + 1] = {0};
        for (size_t i = 0; i < G_N_ELEMENTS(verbs); i++)
            known[i] = verbs[i].name;
        return cli_unknown_name("clip", "clip command", options->words[verb_word], known);
    }
    size_t names = options->word_count - first_name_word;
    if (names < verb->least_names || names > verb->most_names ||
        (verb->needs_output && !options->output))
        return cli_bad_usage("clip", "clip %s takes %s", verb->name, verb->usage);
    return true;
}

static bool choose(const Kit *kit)
{
    const CliOptions *options = &kit->cli->options;
    size_t names = options->word_count - first_name_word;
    for (size_t i = 0; i < (names ? names : skit_clips_count(kit->clips)); i++) {
        const SkitClip *clip =
            names
                ? skit_clips_find(kit->clips, options->words[first_name_word + i], kit->cli->diags)
                : skit_clips_at(kit->clips, i);
        if (!clip)
            return false;
        g_ptr_array_add(kit->chosen, (void *)clip);
    }
    return true;
}

static bool run_clip(Cli *cli)
{
    const CliOptions *options = &cli->options;
    SkitClipsDesc desc = {sizeof desc, cli_input_path(options->words[table_word]), options->rig,
                          options->stock};
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    Kit kit = {cli, skit_clips_open(&desc, cli->diags), chosen};
    bool done =
        kit.clips &&
        (!options->output || skit_clips_may_write(kit.clips, options->output, cli->diags)) &&
        choose(&kit) && verb_of(options)->run(&kit);
    skit_clips_close(kit.clips);
    return done;
}

const CliCommand cli_clip_command = {
    "clip",
    "build|bench|sample|strip|rig TABLE [NAME...]",
    "Play a clip table on a rig: write a .glb, check it, print its poses, draw them, or say "
    "what was made of the rig.",
    "skit clip build clips.json --rig knight.glb -o knight-animated.glb",
    TAKES_OUTPUT | TAKES_RIG,
    2,
    SIZE_MAX,
    false,
    run_clip,
    NULL,
    understand};
