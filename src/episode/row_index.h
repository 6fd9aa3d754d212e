/* Finds, takes out and puts in the rows of Episodes' JSON, each in constant time. A list is indexed
 * when it is first asked about, and from then on must last, and change only through here. */
#pragma once

#include "episode/changes.h"

typedef struct SkitRowIndex SkitRowIndex;

SkitRowIndex *skit_row_index_new(SkitArena *arena);

/* NULL where there is none, or the owner or the id is NULL. */
json_t *skit_row_named(SkitRowIndex *index, const json_t *owner, SkitRowKind kind, const char *id);

/* The row that follows this one, or NULL. */
json_t *skit_row_after(SkitRowIndex *index, const json_t *owner, SkitRowKind kind, const char *id);

void skit_row_take_out(SkitRowIndex *index, const json_t *owner, SkitRowKind kind, const char *id);

/* With no `previous`, it goes first. The caller keeps the row alive until it is written. */
void skit_row_put(SkitRowIndex *index, json_t *owner, SkitRowKind kind, const char *previous,
                  json_t *row);

/* Only now does the JSON show what was taken out and put in. The index is of no use afterwards. */
void skit_row_index_write(SkitRowIndex *index);
