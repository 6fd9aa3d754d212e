/* Skit: a screenplay goes in, and a voiced cartoon comes out.
 *
 * Documents cross this interface as JSON text, which the caller frees with skit_free. An option
 * struct begins with its own size, so that it can grow: set `.size = sizeof desc`, and leave
 * whatever you do not need zero. A call that fails says why in the diagnostics. */
#ifndef SKIT_SKIT_H
#define SKIT_SKIT_H

#include <stdbool.h>
#include <stdint.h>

#include "skit/diagnostics.h"

#ifdef __cplusplus
extern "C" {
#endif

SKIT_API const char *skit_version(void);

/* The name of the cache's folder in a project's `root`. */
#define SKIT_ROOT_CACHE ".skit-cache"

/* What becomes of action that Skit cannot play. */
typedef enum { SKIT_UNPLAYED_CAPTION, SKIT_UNPLAYED_NARRATE, SKIT_UNPLAYED_SKIP } SkitUnplayed;

/* One input and its show. Each call runs whichever earlier stages it needs, once. One thread uses
 * a project at a time. */
typedef struct SkitProject SkitProject;

/* How a language model's server is spoken to. */
typedef enum {
    SKIT_MODEL_API_BY_URL, /* Anthropic's at its own host or at /messages, and else OpenAI's. */
    SKIT_MODEL_API_OPENAI,
    SKIT_MODEL_API_ANTHROPIC,
} SkitModelApi;

typedef struct {
    size_t size;
    /* A .fountain, .txt, .spmd, .fdx, .episode.json or .timeline.json file. A pipe such as
     * /dev/stdin is known by what it holds, and counts as being in the working folder. */
    const char *input;
    const char *show;      /* NULL: the show.json beside the input, if there is one. */
    int32_t width, height; /* Zero: 1280 by 720. Shots are framed for this shape. */
    int32_t jobs;          /* Zero: one for each processor. */
    const char *cache_dir; /* NULL: skit, in the user's cache folder. */
    bool no_cache;
    /* Called on the caller's thread during long work. Return false to stop it. */
    bool (*progress)(void *user, const char *stage, size_t done, size_t total);
    void *user;
    /* With both of these a language model directs, and the script is sent to that address, with
     * any key in the environment's SKIT_MODEL_KEY. Without them Skit uses no network. */
    const char *model_url, *model;
    SkitModelApi model_api;
    int32_t model_timeout_sec; /* For one request. Zero: 120. */
    SkitUnplayed unplayed;
    int32_t cache_limit_mb; /* Zero: 2,000. */
    /* With this, the input, the show, the files that they name and the outputs must all be under
     * that folder once links are followed, and the cache is by default in it too. Relative
     * paths still start from the working folder. */
    const char *root;
} SkitProjectDesc;

/* Reads the input. `diags` must outlive the project. NULL after an error. */
SKIT_API SkitProject *skit_project_open(const SkitProjectDesc *desc, SkitDiags *diags);
SKIT_API void skit_project_close(SkitProject *project);

/* Whether a path, which need not exist, is one that `root` allows. A NULL root allows any. */
SKIT_API bool skit_path_in_root(const char *root, const char *path, SkitDiags *diags);

/* The show file that goes with the input, or NULL. */
SKIT_API const char *skit_project_show_path(const SkitProject *project);

/* What the show's files are named from: its own folder, or with no show the one that it would be
 * in. It lives as long as the project. */
SKIT_API const char *skit_project_show_folder(SkitProject *project);

/* Each is NULL after an error, or where the input is from a later stage. */
SKIT_API char *skit_project_script_json(SkitProject *project);
SKIT_API char *skit_project_episode_json(SkitProject *project);
SKIT_API char *skit_project_timeline_json(SkitProject *project);
/* The show as it is written, with the people and places that it lacks cast and added. */
SKIT_API char *skit_project_show_json(SkitProject *project);

/* The episode as it was compiled, in brief: its characters, and each scene's cues and shots with
 * their frames from the film's start. Its schema is "outline". NULL after an error. */
SKIT_API char *skit_project_outline_json(SkitProject *project);

/* For a program that shows a film's start before its end has been spoken: speaks and compiles one
 * more scene, and returns how many are left. It is -1 after an error, or after a stop, which the
 * next call carries on from. So does any call that needs the whole. Meanwhile a scene that has been
 * compiled can be rendered, with the sound that it would have if the film ended where they do. */
SKIT_API int32_t skit_project_compile_scene(SkitProject *project);
/* The outline of the scenes that those calls have compiled; without any, of the whole. */
SKIT_API char *skit_project_outline_so_far_json(SkitProject *project);

/* Compiles, and tests the film's grammar; or checks a show that is the input. False after an error.
 */
SKIT_API bool skit_project_check(SkitProject *project);

/* The film's length. Zero after an error. */
SKIT_API int32_t skit_project_frames(SkitProject *project);

/* What the renderer is given for one frame, on one line. */
SKIT_API char *skit_project_sample_json(SkitProject *project, int32_t frame);

/* An output appears under its name only when it is whole, and never takes an input's place. */

SKIT_API bool skit_project_write_text(SkitProject *project, const char *text, const char *path);
SKIT_API bool skit_project_write_still(SkitProject *project, int32_t frame, const char *path);

typedef struct {
    size_t size;
    const char *path;
    int32_t scene;   /* From 1. Zero: the whole episode. */
    const char *cue; /* Frames across this cue. NULL: one for each shot. */
} SkitStripDesc;

SKIT_API bool skit_project_write_strip(SkitProject *project, const SkitStripDesc *desc);

typedef struct {
    size_t size;
    const char *path;    /* An .mp4, .webm or .gif, or PNGs as in frames/%04d.png. */
    int32_t scene;       /* From 1. Zero: the whole episode. */
    int32_t first_frame; /* From the start of the scene, if one is given. */
    int32_t end_frame;   /* The first that is left out. Zero: none is. */
    bool draft;          /* Quicker, rougher and larger. */
    bool subtitles;      /* Burnt into the picture, in place of the subtitle track. */
} SkitRenderDesc;

SKIT_API bool skit_project_render(SkitProject *project, const SkitRenderDesc *desc);
/* How many segments of the last mp4 came from the cache, and which were encoded. NULL if none was
 * made. */
SKIT_API char *skit_project_render_json(const SkitProject *project);

/* A model sheet of one character; with NULL, a line-up of everybody. For this call alone, the
 * project's input may be a show.json. */
SKIT_API bool skit_project_write_sheet(SkitProject *project, const char *character,
                                       const char *path);

/* Reads a file as any input is read: UTF-8, less any byte-order mark. NULL after an error. */
SKIT_API char *skit_read_text_file(const char *path, SkitDiags *diags);

/* Writes a document that is no project's, or a show back to its own file. */
SKIT_API bool skit_write_text(const char *text, const char *path, SkitDiags *diags);

/* A folder in $TMPDIR for outputs that are wanted only for a while. Freeing it removes it, and one
 * that a killed program left is removed when the next of the same `kind` is made. NULL, with errno
 * set, where it cannot be made. */
typedef struct SkitTemporary SkitTemporary;
SKIT_API SkitTemporary *skit_temporary_new(const char *kind);
SKIT_API const char *skit_temporary_path(const SkitTemporary *folder);
SKIT_API void skit_temporary_free(SkitTemporary *folder);

/* The JSON Schema of a kind of document, and the stock library's rows of a kind. For a kind that
 * there is not, the diagnostic lists those that there are. */
SKIT_API char *skit_schema_json(const char *kind, SkitDiags *diags);
SKIT_API char *skit_list_json(const char *kind, SkitDiags *diags);

/* The episode's lines for actors to record, as CSV, each with the name to give its file. */
SKIT_API char *skit_project_lines_csv(SkitProject *project);

#ifdef __cplusplus
}
#endif

#endif
