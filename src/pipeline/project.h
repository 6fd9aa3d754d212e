/* A project's stages. Each is run on first use and kept; NULL means that it failed, and said why.
 */
#pragma once

#include "direct/direct.h"
#include "pipeline/film.h"
#include "script/script.h"
#include "skit/skit.h"
#include "voice/booth.h"

typedef struct SkitAssembly SkitAssembly;

struct SkitProject {
    SkitArena *arena;
    SkitDiags *diags;
    SkitProjectDesc desc; /* With its defaults filled in, and strings of its own. */
    SkitProgress progress;
    bool jobs_given;
    bool failed; /* A stage did, so none is tried again to say the same. */

    const SkitScript *script;
    const SkitShow *show;
    const SkitEpisode *episode;
    SkitDirecting directing;
    const SkitShow *cast;
    SkitAssembly *assembly;
    SkitAssembly *excerpt;        /* Of the last scene that was filmed by itself. */
    const SkitTimeline *timeline; /* Whole. */
    const SkitPoser *poser;
    SkitBooth *booth;
    SkitCache *cache;
    char *render_report;

    const char *show_text; /* It is read once, as it may come down a pipe. */
    SkitStrings assets;    /* The files that the show and a stored Timeline name. */
    bool assets_listed;
};

/* Whether the project's root allows the path. Ask before opening any but the input and the show. */
bool skit_project_may_open(SkitProject *project, const char *path);
/* The same for a file that a document names from the show's folder. NULL passes. */
bool skit_project_may_open_asset(SkitProject *project, const char *name, SkitWhere where);
/* The same for an output, which may not be an input, and must have this `ending` if one is given.
 */
bool skit_project_may_write(SkitProject *project, const char *path, const char *ending);

const SkitShow *skit_project_show(SkitProject *project);
/* The show file without its pictures, or NULL where there is none that can be read. It reports
 * nothing, and is no stage. */
const SkitShow *skit_project_written_show(SkitProject *project);
const SkitEpisode *skit_project_episode(SkitProject *project);
const SkitShow *skit_project_cast(SkitProject *project);
/* The show's own people and sets, cast with no episode. */
const SkitShow *skit_project_regulars(SkitProject *project);
/* NULL where it is to use none. */
SkitCache *skit_project_cache(SkitProject *project);
SkitBooth *skit_project_booth(SkitProject *project);
/* Of the whole episode, with however many scenes it has so far. */
SkitAssembly *skit_project_assembly(SkitProject *project);
/* Its poser is ready too. */
const SkitTimeline *skit_project_timeline(SkitProject *project);

/* Of the whole episode, at the project's size. */
SkitPictureDesc skit_project_picture(const SkitProject *project, const char *path);

/* Reports a scene's number that is not from 1 to `count`, or zero. */
bool skit_project_has_scene(SkitProject *project, int32_t number, size_t count);

/* Whether there is a cache for shards and their join to meet in. If not, it says so. */
bool skit_project_shares_cache(SkitProject *project, bool writes);

/* Compiles, and reports a frame that the film does not have. */
bool skit_project_has_frame(SkitProject *project, int32_t frame);

/* Reports that a stage's document cannot be had from this input, which comes after it. */
void skit_project_too_late(SkitProject *project, const char *wanted);
