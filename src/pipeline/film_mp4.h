/* An mp4, made of segments. Each of these gives a report of them, as JSON for g_free, or NULL if it
 * fails. */
#pragma once

#include "pipeline/film_plan.h"

/* Makes the output's folder and tries it, so that a fault shows before the work. The draft itself
 * is begun only for the join, so a render that is killed leaves none behind. */
bool skit_can_write_film(const char *path, SkitDiags *diags);

/* It draws each scene as soon as the plan has it. One that `joins` draws nothing: every segment
 * must be in the cache. */
bool skit_write_film(SkitFilmPlan *plan, bool joins, char **report, SkitDiags *diags);

/* One share of the segments, counted from 0, into the cache. */
bool skit_write_shard(const SkitFilmDesc *desc, size_t shard, size_t shard_count, char **report,
                      SkitDiags *diags);
