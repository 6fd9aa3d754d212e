/* Gets one passage of a scene staged: from the cache, else from the model, in a few tries. */
#pragma once

#include "direct/model/menu.h"
#include "direct/model/server.h"

typedef struct {
    SkitServer server;
    const char *cache_dir; /* NULL for none. */
    SkitMoves moves;
    const char *brief;
    int32_t silences; /* Requests in a row that the server has not answered. */
    bool given_up;    /* Only the cache is asked now. */
    bool stopped;     /* By the caller. */
} SkitAsker;

/* Appends the passage's acts to those of the passages before, and returns NULL; else says why not.
 */
const char *skit_ask_for_passage(SkitAsker *asker, SkitArena *arena, const SkitOutline *outline,
                                 SkitPassage passage, SkitActs *acts);
