/* One film on many machines that share a cache folder. Each draws a shard, and then one joins them.
 * All of them need the same build of Skit, input, size and SkitRenderDesc. */
#ifndef SKIT_FARM_H
#define SKIT_FARM_H

#include "skit/skit.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Draws one share of the film's segments, counted from 1, into the cache. It writes no film, and
 * needs no path. */
SKIT_API bool skit_project_render_shard(SkitProject *project, const SkitRenderDesc *desc,
                                        int32_t shard, int32_t shard_count);

/* Mixes the sound, and writes the film from segments in the cache. It draws nothing, so it needs no
 * Vulkan driver, and a segment that is missing is an error that names it. */
SKIT_API bool skit_project_join(SkitProject *project, const SkitRenderDesc *desc);

/* The same on Slurm: a job array of shards, and a job that waits for it, submits again any task
 * that failed or was killed, and joins. The cache, the output's folder, the show's and the program
 * must have the same paths on every node. */
typedef struct SkitFarm SkitFarm;

typedef struct {
    size_t size;
    const char *program;               /* The skit command. NULL: the one on the nodes' PATH. */
    int32_t tasks;                     /* Zero: one for each 30 s of film, up to 1,000. */
    int32_t tries;                     /* How often a task may run. Zero: 3. */
    const char *const *sbatch_options; /* Each is one argument: "--partition=render". */
    size_t sbatch_option_count;
} SkitFarmDesc;

/* Speaks and compiles, and writes the Timeline and the scripts into a new folder beside the output.
 * Each job gets the project's `jobs` processors, or one. The project must outlive the farm. NULL
 * after an error. */
SKIT_API SkitFarm *skit_farm_new(SkitProject *project, const SkitRenderDesc *render,
                                 const SkitFarmDesc *desc);
/* The jobs run on, and the folder stays. */
SKIT_API void skit_farm_free(SkitFarm *farm);

/* These last as long as the farm. All of its Slurm jobs have the one name. */
SKIT_API const char *skit_farm_folder(const SkitFarm *farm);
SKIT_API const char *skit_farm_job_name(const SkitFarm *farm);
SKIT_API int32_t skit_farm_task_count(const SkitFarm *farm);
/* The scripts one after another, each under its path. */
SKIT_API const char *skit_farm_scripts(const SkitFarm *farm);

/* If Slurm refuses, the folder is removed. */
SKIT_API bool skit_farm_submit(SkitFarm *farm);
/* True once the film is there. If the project's `progress` asks to stop, the jobs are cancelled. */
SKIT_API bool skit_farm_wait(SkitFarm *farm);

#ifdef __cplusplus
}
#endif

#endif
