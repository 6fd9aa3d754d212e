/* What the studio's threads share. The server's threads change the sources and say what the page
 * wants; the builder's thread turns those into a cut and its films; the page waits on `version`. */
#pragma once

#include <jansson.h>
#include <sys/stat.h>

#include "studio/studio.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SkitDiags, skit_diags_free)

typedef enum { STUDIO_FOUNTAIN, STUDIO_FDX, STUDIO_EPISODE, STUDIO_TIMELINE } StudioKind;

typedef enum { STUDIO_INPUT, STUDIO_SHOW, STUDIO_EDITS, STUDIO_SOURCE_COUNT } StudioSourceRole;

/* A digest of a file's bytes. It is empty for one that cannot be read. */
typedef struct {
    char digest[65];
} StudioRevision;

/* A file that the film is made from. */
typedef struct {
    char *path;             /* NULL: this kind of input has no such file. */
    struct stat seen, read; /* At the last poll, and when `revision` was taken. */
    StudioRevision revision;
} StudioSource;

/* JSON that is too long to send with every change, and is fetched when its number moves. */
typedef struct {
    int number;
    char *json;
} StudioDocument;

typedef struct {
    StudioDesc desc;
    StudioKind kind;
    SkitTemporary *folder; /* For films and pictures. */

    GMutex editing; /* Held, before `lock`, to change the Episode file and then read it. */

    GMutex lock; /* Over all that follows. */
    GCond changed;
    int version;
    bool closing;

    StudioSource sources[STUDIO_SOURCE_COUNT];
    char *text; /* Of a Fountain script, as its revision has it. NULL where it is not text. */

    int wanted_scene; /* From 1. */
    json_t *wanted_people;
    bool wants_rebuild;

    StudioDocument cut;    /* The last that compiled. */
    int scenes_left;       /* That it has yet to grow by. */
    StudioDocument report; /* On the last attempt, which may have failed. */
    json_t *reels;         /* The cut's films: file names by scene number, with 0 for the whole. */
    json_t *portraits;     /* File names by character. */
    json_t *work;          /* What the builder is doing, or NULL. */
} StudioSession;

/* Takes one of a session's mutexes, until the end of the block. */
#define STUDIO_HOLD(session, mutex)                                                                \
    G_GNUC_UNUSED g_autoptr(GMutexLocker) holding_##mutex = g_mutex_locker_new(&(session)->mutex)

StudioSession *studio_session_new(const StudioDesc *desc, GError **error);
void studio_session_free(StudioSession *s);

/* Wakes whoever waits, for the last time. */
void studio_session_end(StudioSession *s);

/* The state for the page, once its version is other than `known`, or after a long wait. */
json_t *studio_session_await(StudioSession *s, int known);

/* The rest are called with the lock held. */

void studio_announce(StudioSession *s);

/* Each takes the JSON. The second leaves the document's number as it is. */
void studio_publish(StudioSession *s, StudioDocument *document, json_t *json);
void studio_republish(StudioSession *s, StudioDocument *document, json_t *json);

/* Parses and frees what the library returned. NULL stays NULL. */
json_t *studio_take_json(char *text);

/* The list itself, without the object round it. */
json_t *studio_diagnostics(const SkitDiags *diags);
