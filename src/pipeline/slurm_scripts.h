/* The shell scripts that make a film on Slurm. They run in a folder of their own, which holds:
 *
 *   film.timeline.json  until the film is made
 *   logs/               task-K.log, join.log, and slurm.log for what Slurm itself says
 *   done/K              for each task that has finished
 *   status              the join's exit status, written last */
#pragma once

#include "base/list.h"

/* Any of these strings may hold any bytes. Paths are absolute. */
typedef struct {
    const char *folder, *job_name, *program, *output;
    SkitStrings film_options; /* For the shards and the join alike. */
    SkitStrings sbatch_options;
    int32_t task_count, tries;
} SkitSlurmPlan;

typedef struct {
    const char *file, *text;
} SkitSlurmScript;
typedef SKIT_LIST(SkitSlurmScript) SkitSlurmScripts;

#define SKIT_SLURM_TIMELINE "film.timeline.json"
#define SKIT_SLURM_SUBMIT "submit.sh"

SkitSlurmScripts skit_slurm_scripts(SkitArena *arena, const SkitSlurmPlan *plan);
