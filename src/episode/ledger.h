/* One of an Episode's lists, held open while it is changed. Finding a row or its place, and putting
 * one in or taking it out, cost the logarithm of the list's length. A row keeps its address. */
#pragma once

#include <glib.h>

#include "base/fields.h"
#include "base/names.h"
#include "episode/changes.h"

typedef struct SkitLedger SkitLedger;

/* The ways in which a cue or a shot names something, as bits. */
typedef enum {
    SKIT_TIE_TIME = 1,    /* Its `at`. */
    SKIT_TIE_ACT = 2,     /* Its `from`. */
    SKIT_TIE_END = 4,     /* Its `until`, or its `through`. */
    SKIT_TIE_ENTRANT = 8, /* The character who enters. */
    SKIT_TIES_TO_CUES = SKIT_TIE_TIME | SKIT_TIE_ACT | SKIT_TIE_END,
} SkitTie;

/* `owner` is an episode or a scene. It lends its rows, and its own list is stale from now on.
 * `holders` is optional, and may be shared: it is kept as a GQueue of owners for each id. */
SkitLedger *skit_ledger_open(SkitArena *arena, SkitRowKind kind, void *owner, GHashTable *holders);

/* Gives this owner a copy of the rows as they now stand. */
void skit_ledger_write(const SkitLedger *ledger, SkitArena *arena, void *owner);

const SkitRecord *skit_ledger_record(const SkitLedger *ledger);
size_t skit_ledger_count(const SkitLedger *ledger);
size_t skit_ledger_place(const SkitLedger *ledger, const void *row);

/* These give NULL where there is no such row. A NULL id finds nothing. */
void *skit_ledger_find(const SkitLedger *ledger, const char *id);
void *skit_ledger_at(const SkitLedger *ledger, size_t place);
void *skit_ledger_next(const SkitLedger *ledger, const void *row);

#define SKIT_EACH_ROW(T, row, ledger)                                                              \
    for (T *row = skit_ledger_at(ledger, 0); row; row = skit_ledger_next(ledger, row))

/* The row itself goes in, so it must last. No other may have its id. */
void skit_ledger_put(SkitLedger *ledger, void *row, size_t place);
/* The same with a copy, which it returns. */
void *skit_ledger_add(SkitLedger *ledger, const void *row, size_t place);
void skit_ledger_take_out(SkitLedger *ledger, const void *row);

/* Must follow any change to what a row names. */
void skit_ledger_retie(SkitLedger *ledger, const void *row);

/* The id of each row that has been opened, put in, taken out or retied, in that order. It only
 * grows, so whatever is worked out from the rows can catch up from where it last read. */
const SkitStrings *skit_ledger_journal(const SkitLedger *ledger);

/* The rows that name this by any of these ties, in order, for g_ptr_array_unref. A NULL name gives
 * the shots that are timed from no cue. */
GPtrArray *skit_ledger_tied(const SkitLedger *ledger, const char *name, unsigned ties);
bool skit_ledger_has_tied(const SkitLedger *ledger, const char *name, unsigned ties);

/* Which of two of its rows comes first, as a GCompareDataFunc. */
int skit_ledger_compare(const void *a, const void *b, void *ledger);
/* Puts some of its rows in order, once each. */
void skit_ledger_sort(const SkitLedger *ledger, GPtrArray *rows);

/* Hints at the id that may have been meant. */
void skit_ledger_hint(const SkitLedger *ledger, const char *wanted, SkitDiags *diags);
