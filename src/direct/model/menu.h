/* All that a model may answer: a list of acts, each a row of choices. There is no free text in it,
 * so it has no way to touch a line. */
#pragma once

#include <jansson.h>

#include "direct/model/outline.h"

#define SKIT_MENU_NONE "-"
#define SKIT_MENU_EVERYONE "(everyone)"

typedef enum { SKIT_MOVE_CUE, SKIT_MOVE_LAND, SKIT_MOVE_TOWARD, SKIT_MOVE_AWAY } SkitMoveKind;

/* Something that can be done. */
typedef struct {
    const char *name; /* "gesture:wave" */
    SkitMoveKind kind;
    SkitCue cue; /* With as much filled in as the name says. */
} SkitMove;

typedef SKIT_LIST(SkitMove) SkitMoves;

typedef struct {
    size_t beat;
    const SkitMove *move;
    const char *who; /* NULL for nobody, and for everyone. */
    bool everyone;
    const char *target, *prop;
    int32_t amount;
    bool meanwhile;
    SkitWhere where; /* In the answer. */
} SkitAct;

typedef SKIT_LIST(SkitAct) SkitActs;

typedef struct SkitMenu SkitMenu;

/* What a show's people can do in any scene. */
SkitMoves skit_show_moves(SkitArena *arena, const SkitShow *show);

const SkitMenu *skit_menu_new(SkitArena *arena, const SkitMoves *moves, const SkitOutline *outline,
                              SkitPassage passage);

/* The part of JSON Schema that every server holds a model to. */
json_t *skit_menu_schema(const SkitMenu *menu);

/* Appends an answer's acts in the order of their beats, and returns it with nothing in it but
 * choices from the menu. NULL, with errors, where it is not such an answer. */
const char *skit_menu_read(SkitArena *arena, const SkitMenu *menu, const char *answer,
                           SkitActs *acts, SkitDiags *diags);
