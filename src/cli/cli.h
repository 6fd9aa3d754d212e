/* The command line: one more user of the public headers. */
#pragma once

#include <glib.h>

#include "skit/skit.h"

enum { EXIT_DONE = 0, EXIT_REFUSED = 1, EXIT_USAGE = 2 };

/* The options that a command takes. */
enum {
    TAKES_OUTPUT = 1 << 0,
    NEEDS_OUTPUT = 1 << 1,
    TAKES_SHOW = 1 << 2,
    TAKES_FILM = 1 << 3, /* --size, --jobs and the cache: whatever compiles. */
    TAKES_SCENE = 1 << 4,
    TAKES_FRAMES = 1 << 5,
    TAKES_FRAME = 1 << 6,
    TAKES_CUE = 1 << 7,
    TAKES_DRAFT = 1 << 8,
    TAKES_JSON = 1 << 9,
    TAKES_UPDATE = 1 << 10,
    TAKES_DIRECTOR = 1 << 11,
    TAKES_RIG = 1 << 12, /* --rig and --stock */
    TAKES_CHARACTER = 1 << 13,
    COMPILES = TAKES_SHOW | TAKES_DIRECTOR | TAKES_FILM,
};

typedef struct {
    char **words; /* What is not an option. */
    size_t word_count;
    char *output, *show, *cache, *cue, *rig, *character;
    int32_t width, height, jobs, scene, frame;
    int32_t cache_limit_mb;
    int32_t first_frame, end_frame; /* An end of zero is the film's. */
    char *model_url, *model;
    SkitModelApi model_api;
    int32_t model_timeout_sec;
    gboolean no_cache, draft, subtitles, json, update, strict, stock;
    SkitUnplayed unplayed;
} CliOptions;

/* One run of a command. */
typedef struct {
    CliOptions options;
    SkitDiags *diags;
    SkitProject *project; /* Open on the first word, for a command that reads an INPUT. */
} Cli;

typedef struct {
    const char *name;
    const char *usage; /* Its words: "INPUT". */
    const char *summary;
    const char *example;
    unsigned takes;
    size_t least_words, most_words;
    bool opens_input;
    bool (*run)(Cli *cli);       /* False where it failed, and the diagnostics say why. */
    const GOptionEntry *options; /* Those that are its alone, or NULL. */
    bool (*understand)(const CliOptions *options); /* False, with a message, for bad usage. */
} CliCommand;

/* In the order that --help lists them. */
extern const CliCommand *const cli_commands[];
extern const size_t cli_command_count;

/* Those that have a file of their own. */
extern const CliCommand cli_render_command, cli_direct_command, cli_edit_command, cli_clip_command;
extern const CliCommand cli_export_command, cli_studio_command, cli_mcp_command;
extern const CliCommand cli_farm_command, cli_join_command;

/* `argv` starts at the command's name. False, with a message printed, for bad usage. */
bool cli_parse(const CliCommand *command, char **argv, CliOptions *options);
void cli_free_options(CliOptions *options);

/* The file that a word names: - is standard input. */
const char *cli_input_path(const char *word);

/* Whether the diagnostics so far fail the run. */
bool cli_has_failed(const Cli *cli);

/* To the file that -o names, else to standard output. It frees the text. */
bool cli_emit(Cli *cli, char *text);

/* Under --strict, a warning stops a picture before it is drawn. */
bool cli_may_draw(Cli *cli);

/* The project that the options describe, on the first word. */
SkitProjectDesc cli_project_desc(const CliOptions *options);

/* terminal.c */

/* To standard output, with control characters escaped. False once that cannot be written to. */
bool cli_print(const char *text);
/* False, with a message, where some of standard output was lost. */
bool cli_finish_printing(void);

/* Each prints what was wrong and where to find help, and is false. `names` ends in NULL. */
bool cli_bad_usage(const char *command, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool cli_unknown_name(const char *command, const char *kind, const char *typed,
                      const char *const *names);

/* progress.c: a bar with the time left, on a terminal. It stops the work after Ctrl-C. */

bool cli_progress(void *user, const char *stage, size_t done, size_t total);
void cli_wipe_progress(void);
void cli_catch_signals(void);
/* The signal that asked for the work to stop, or 0. */
int cli_stopped_by(void);
