/* How one Episode differs from another, row by row. These work on an Episode's JSON as
 * skit_json_write gives it, so that a field which is added to a table needs nothing here. */
#pragma once

#include <jansson.h>

#include "base/list.h"

typedef enum {
    SKIT_ROW_EPISODE,
    SKIT_ROW_CHARACTER,
    SKIT_ROW_SET,
    SKIT_ROW_SCENE,
    SKIT_ROW_FURNITURE, /* From here on, they are a scene's. */
    SKIT_ROW_START,
    SKIT_ROW_PROP,
    SKIT_ROW_CUE,
    SKIT_ROW_SHOT,
    SKIT_ROW_COUNT,
} SkitRowKind;
extern const char *const skit_row_kind_names[];

typedef enum { SKIT_ADDED, SKIT_CHANGED, SKIT_MOVED, SKIT_REMOVED } SkitChangeAction;

/* It borrows from both documents. */
typedef struct {
    SkitRowKind kind;
    SkitChangeAction action;
    const char *scene;      /* The id of the scene that it is in, or NULL. */
    json_t *before, *after; /* The row; NULL on the side that lacks it. */
    json_t *list;           /* That `after` stands in, */
    size_t index;           /* and where. */
} SkitChange;

typedef SKIT_LIST(SkitChange) SkitChanges;

/* Rows are paired by id. Each list's changes come in `after`'s order, and then its removals. */
SkitChanges skit_changes_between(SkitArena *arena, json_t *before, json_t *after);

/* The fields in which two rows differ, each with its later value or null. It leaves out the lists
 * that hold rows of their own, and what only says where a row came from. */
json_t *skit_changed_fields(json_t *before, json_t *after);

/* An episode's or a scene's list of a kind of row, or NULL; and the key that it stands under. */
json_t *skit_rows(const json_t *owner, SkitRowKind kind);
const char *skit_rows_key(SkitRowKind kind);
const char *skit_row_id(const json_t *row, SkitRowKind kind);

static inline const char *skit_row_text(const json_t *row, const char *key)
{
    return json_string_value(json_object_get(row, key));
}

/* change_words.c: {"kind", "action", "scene", "id", "text", "before", "after"}. */
json_t *skit_change_json(const SkitChange *change);
