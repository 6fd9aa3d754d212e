/* The end of each call in skit/edit.h: writing the file, and saying what was done. */
#pragma once

#include "episode/changes.h"
#include "pipeline/edit_history.h"

/* A report with nothing in it, of a rewrite or else of ops. */
json_t *skit_report_new(bool directed);

/* Appends a change to one of the report's lists, and returns its entry. */
json_t *skit_report_add(json_t *report, const char *list, const SkitChange *change);

/* Fills `changes` and `newIds`. Across a rewrite, where ids say nothing, they are the script's. */
void skit_report_changes(SkitArena *arena, json_t *report, json_t *before, json_t *after);

/* Makes `after` the file's content, as a step that can be undone, unless it equals `before` or this
 * is a dry run. Under `strict`, a warning refuses it. */
bool skit_report_write(json_t *report, SkitHistory *history, json_t *before, json_t *after,
                       bool dry_run, bool strict);

/* The report's text, for the caller. */
char *skit_report_text(json_t *report, const SkitHistory *history);
