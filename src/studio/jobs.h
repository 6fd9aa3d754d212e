/* What the builder does next, and when it breaks off. The session's lock is held for all of it. */
#pragma once

#include "studio/session.h"

enum { STUDIO_WHOLE_FILM = 0 };

/* One that takes long to speak is published with its first scenes, and then grows. */
typedef struct {
    SkitDiags *diags;
    SkitProject *project;
    int scene_count, compiled_count;
    json_t *outline; /* As published, which may be short of what is compiled. */
    json_t *script, *show;
    json_t *about;           /* What its report says, apart from the diagnostics. */
    StudioRevision revision; /* Of its input. */
    int number;              /* As published. */
    bool stunted;            /* Its next scene has an error. */
    bool checked;            /* Its grammar has been tested. */
    bool unfilmable;         /* A render failed, and the same sources would fail again. */
} StudioCut;

typedef struct {
    enum {
        STUDIO_REST,
        STUDIO_COMPILE,
        STUDIO_GROW,
        STUDIO_PORTRAIT,
        STUDIO_FILM,
        STUDIO_CHECK
    } kind;
    int scene;            /* To film, or to grow as far as. */
    const json_t *person; /* For a portrait: a row of the outline. */
} StudioJob;

typedef struct {
    StudioSession *s;
    StudioCut *cut; /* The last good one, or NULL. */
    bool latest;    /* No attempt has failed since, so the report is that cut's. */
    StudioRevision compiled[STUDIO_SOURCE_COUNT];
    bool rewritten; /* The script is other than it was at the attempt before. */
    StudioJob job;
    const StudioCut *growing; /* The one whose scenes are being compiled, or NULL. */
    bool cancelled, paused;
    gint64 began_usec, reported_usec;
} StudioBuilder;

StudioJob studio_next_job(const StudioBuilder *b);

/* Whether the job under way is no longer wanted. */
bool studio_is_overtaken(const StudioBuilder *b);

/* Whether the page should be given the scenes that are compiled, before any more are. */
bool studio_has_enough_to_show(const StudioBuilder *b);

const char *studio_id_of(const json_t *row);

/* For g_free. It needs no lock. */
char *studio_portrait_name(const StudioBuilder *b, const json_t *person);
