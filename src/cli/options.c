#include <stdio.h>
#include <string.h>

#include "cli/cli.h"

/* Options as they are typed, before they are understood. */
typedef struct {
    char *size, *frames, *frame, *scene, *jobs, *director, *model_api, *model_timeout, *unplayed;
    char *cache_limit;
} Typed;

static bool to_number(const char *text, int32_t least, int32_t *number)
{
    gint64 value = 0;
    bool read = g_ascii_string_to_signed(text, 10, least, INT32_MAX, &value, NULL);
    *number = (int32_t)value;
    return read;
}

static bool read_size(const char *text, CliOptions *options)
{
    g_auto(GStrv) sides = g_strsplit_set(text, "xX", 0);
    return g_strv_length(sides) == 2 && to_number(sides[0], 1, &options->width) &&
           to_number(sides[1], 1, &options->height);
}

/* Either end may be left out. */
static bool read_frames(const char *text, CliOptions *options)
{
    g_auto(GStrv) ends = g_strsplit(text, ":", 0);
    return g_strv_length(ends) == 2 &&
           (!*ends[0] || to_number(ends[0], 0, &options->first_frame)) &&
           (!*ends[1] || (to_number(ends[1], 1, &options->end_frame) &&
                          options->end_frame > options->first_frame));
}

/* Whether an option's value, if it is given, is one of its choices. */
static bool is_choice(const char *command, const char *option, const char *typed,
                      const char *const *choices)
{
    return !typed || g_strv_contains(choices, typed) ||
           cli_unknown_name(command, option, typed, choices);
}

static bool understand_director(const char *name, const Typed *typed, CliOptions *options)
{
    if (!is_choice(name, "--unplayed", typed->unplayed,
                   (const char *[]){"caption", "narrate", "skip", NULL}) ||
        !is_choice(name, "--director", typed->director,
                   (const char *[]){"heuristic", "model", NULL}) ||
        !is_choice(name, "--model-api", typed->model_api,
                   (const char *[]){"openai", "anthropic", NULL}))
        return false;
    if (g_strcmp0(typed->unplayed, "narrate") == 0)
        options->unplayed = SKIT_UNPLAYED_NARRATE;
    else if (g_strcmp0(typed->unplayed, "skip") == 0)
        options->unplayed = SKIT_UNPLAYED_SKIP;

    bool by_model = g_strcmp0(typed->director, "model") == 0;
    if (by_model && !(options->model_url && options->model))
        return cli_bad_usage(name, "--director model needs --model-url and --model");
    if (!by_model &&
        (options->model_url || options->model || typed->model_api || typed->model_timeout))
        return cli_bad_usage(name, "the --model options are for --director model");
    if (g_strcmp0(typed->model_api, "openai") == 0)
        options->model_api = SKIT_MODEL_API_OPENAI;
    else if (g_strcmp0(typed->model_api, "anthropic") == 0)
        options->model_api = SKIT_MODEL_API_ANTHROPIC;
    if (typed->model_timeout && !to_number(typed->model_timeout, 1, &options->model_timeout_sec))
        return cli_bad_usage(name, "--model-timeout takes a number of seconds, from 1");
    return true;
}

static bool understand(const CliCommand *command, const Typed *typed, CliOptions *options)
{
    const char *name = command->name;
    if (options->word_count < command->least_words || options->word_count > command->most_words)
        return cli_bad_usage(name, "%s takes %s\n  as in: %.*s", name, command->usage,
                             (int)strcspn(command->example, "\n"), command->example);
    if (g_strcmp0(options->output, "-") == 0)
        g_clear_pointer(&options->output, g_free); /* Standard output, where the command allows. */
    if ((command->takes & NEEDS_OUTPUT) && !options->output)
        return cli_bad_usage(name, "%s needs -o, and the name of the file to write", name);
    if ((command->takes & TAKES_FRAME) &&
        !(typed->frame && to_number(typed->frame, INT32_MIN, &options->frame)))
        return cli_bad_usage(name, "%s needs --frame, and a frame's number", name);
    if (typed->size && !read_size(typed->size, options))
        return cli_bad_usage(name, "--size takes a width and a height, such as 1920x1080");
    if (typed->frames && !read_frames(typed->frames, options))
        return cli_bad_usage(name, "--frames takes a first frame and a later end, such as 0:48");
    if (typed->scene && !to_number(typed->scene, 1, &options->scene))
        return cli_bad_usage(name, "--scene takes a scene's number, from 1");
    if (typed->jobs && !to_number(typed->jobs, 1, &options->jobs))
        return cli_bad_usage(name, "--jobs takes a number, from 1");
    if (typed->cache_limit && !to_number(typed->cache_limit, 1, &options->cache_limit_mb))
        return cli_bad_usage(name, "--cache-limit takes a number of megabytes, from 1");
    return understand_director(name, typed, options) &&
           (!command->understand || command->understand(options));
}

static void add_entries(GArray *entries, unsigned takes, Typed *typed, CliOptions *options)
{
    /* Every value is taken as bytes, so that no locale gets between a name and its file. */
    const GOptionArg text = G_OPTION_ARG_FILENAME, flag = G_OPTION_ARG_NONE;
    const struct {
        unsigned when;
        GOptionEntry entry;
    } all[] = {
        {TAKES_OUTPUT | NEEDS_OUTPUT,
         {"output", 'o', 0, text, &options->output, "The file to write", "FILE"}},
        {TAKES_SHOW,
         {"show", 0, 0, text, &options->show, "The show, if not the show.json beside the input",
          "FILE"}},
        {TAKES_UPDATE,
         {"update", 0, 0, flag, &options->update, "Add to the show file that is there"}},
        {TAKES_DIRECTOR,
         {"director", 0, 0, text, &typed->director, "Who directs: heuristic, or model", "NAME"}},
        {TAKES_DIRECTOR,
         {"model-url", 0, 0, text, &options->model_url,
          "The model's server; any key is in $SKIT_MODEL_KEY", "URL"}},
        {TAKES_DIRECTOR, {"model", 0, 0, text, &options->model, "The model to ask for", "NAME"}},
        {TAKES_DIRECTOR,
         {"model-api", 0, 0, text, &typed->model_api, "openai or anthropic (by the URL)", "API"}},
        {TAKES_DIRECTOR,
         {"model-timeout", 0, 0, text, &typed->model_timeout,
          "The longest wait for an answer (120)", "SEC"}},
        {TAKES_DIRECTOR,
         {"unplayed", 0, 0, text, &typed->unplayed,
          "Action that cannot be played: caption, narrate or skip", "HOW"}},
        {TAKES_FILM, {"size", 0, 0, text, &typed->size, "The frame (1280x720)", "WxH"}},
        {TAKES_DRAFT,
         {"draft", 0, 0, flag, &options->draft, "Draw and encode quickly, to a softer picture"}},
        {TAKES_DRAFT,
         {"subtitles", 0, 0, flag, &options->subtitles, "Burn the subtitles into the picture"}},
        {TAKES_SCENE, {"scene", 0, 0, text, &typed->scene, "Only this scene, counted from 1", "N"}},
        {TAKES_FRAMES,
         {"frames", 0, 0, text, &typed->frames, "Only frames from A up to, but without, B", "A:B"}},
        {TAKES_FRAME, {"frame", 0, 0, text, &typed->frame, "The frame, counted from 0", "N"}},
        {TAKES_CUE,
         {"cue", 0, 0, text, &options->cue, "Frames across this cue, not one for each shot", "ID"}},
        {TAKES_RIG, {"rig", 0, 0, text, &options->rig, "Your own rig: a .gltf or .glb", "FILE"}},
        {TAKES_RIG, {"stock", 0, 0, flag, &options->stock, "Take every stock clip as a row, too"}},
        {TAKES_CHARACTER,
         {"character", 0, 0, text, &options->character, "A model sheet of this one, not a line-up",
          "ID"}},
        {TAKES_JSON, {"json", 0, 0, flag, &options->json, "Print the diagnostics as JSON"}},
        {TAKES_FILM, {"jobs", 0, 0, text, &typed->jobs, "How many processors to use (all)", "N"}},
        {TAKES_FILM | TAKES_DIRECTOR,
         {"cache", 0, 0, text, &options->cache, "Where finished work is kept (~/.cache/skit)",
          "DIR"}},
        {TAKES_FILM,
         {"cache-limit", 0, 0, text, &typed->cache_limit, "The most that is kept there (2000)",
          "MB"}},
        {TAKES_FILM | TAKES_DIRECTOR,
         {"no-cache", 0, 0, flag, &options->no_cache, "Keep nothing, and use nothing kept"}},
        {~0u, {"strict", 0, 0, flag, &options->strict, "Fail on warnings"}},
        {~0u, {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->words}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++)
        if (all[i].when == ~0u || (all[i].when & takes))
            g_array_append_val(entries, all[i].entry);
}

/* GLib names an unknown option only in a sentence, so it is looked for again. */
static bool report_options(const char *command, char **argv, const GOptionEntry *entries,
                           const GError *error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "--help");
    for (; entries->long_name; entries++) {
        g_autofree char *name = g_strconcat("--", entries->long_name, NULL);
        if (*entries->long_name)
            g_strv_builder_add(builder, name);
    }
    g_auto(GStrv) names = g_strv_builder_end(builder);
    for (; error->code == G_OPTION_ERROR_UNKNOWN_OPTION && *argv; argv++) {
        g_autofree char *typed = g_strndup(*argv, strcspn(*argv, "="));
        if (*typed == '-' && strlen(typed) > 2 &&
            !g_strv_contains((const char *const *)names, typed))
            return cli_unknown_name(command, "option", typed, (const char *const *)names);
    }
    return cli_bad_usage(command, "%s", error->message);
}

bool cli_parse(const CliCommand *command, char **argv, CliOptions *options)
{
    g_autofree char *name = g_strconcat("skit ", command->name, NULL);
    g_autofree char *example = g_strdup_printf("Example:\n  %s\n", command->example);
    g_autoptr(GOptionContext) context = g_option_context_new(command->usage);
    g_set_prgname(name);
    g_option_context_set_summary(context, command->summary);
    g_option_context_set_description(context, example);

    Typed typed = {0};
    g_autoptr(GArray) entries = g_array_new(TRUE, TRUE, sizeof(GOptionEntry));
    for (const GOptionEntry *own = command->options; own && own->long_name; own++)
        g_array_append_vals(entries, own, 1);
    add_entries(entries, command->takes, &typed, options);
    const GOptionEntry *all = (const void *)entries->data;
    g_option_context_add_main_entries(context, all, NULL);
    g_auto(GStrv) args = g_strdupv(argv);
    g_autoptr(GError) error = NULL;
    bool parsed = g_option_context_parse_strv(context, &args, &error);
    options->word_count = options->words ? g_strv_length(options->words) : 0;
    parsed = parsed ? understand(command, &typed, options)
                    : report_options(command->name, argv, all, error);

    char *texts[] = {typed.size,     typed.frames,     typed.frame,     typed.scene,
                     typed.jobs,     typed.director,   typed.model_api, typed.model_timeout,
                     typed.unplayed, typed.cache_limit};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    return parsed;
}

void cli_free_options(CliOptions *options)
{
    g_strfreev(options->words);
    g_free(options->output);
    g_free(options->show);
    g_free(options->cache);
    g_free(options->cue);
    g_free(options->character);
    g_free(options->model_url);
    g_free(options->model);
    g_free(options->rig);
}
