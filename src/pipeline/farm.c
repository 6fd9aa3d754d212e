/* A film on Slurm. Once it is submitted the scripts see it through, so nothing here need stay. */
#include "skit/farm.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "base/desc.h"
#include "base/json.h"
#include "pipeline/film_mp4.h"
#include "pipeline/glyphs.h"
#include "pipeline/segments.h"
#include "pipeline/slurm_scripts.h"
#include "pipeline/soundtrack.h"

/* Slurm refuses a longer array, unless its MaxArraySize has been raised. */
enum { usual_most_tasks = 1000, usual_task_sec = 30, usual_tries = 3 };

struct SkitFarm {
    SkitArena *arena;
    SkitProject *project;
    SkitSlurmPlan plan;
    SkitSlurmScripts scripts;
};

static const char *inside(const SkitFarm *farm, const char *name)
{
    return skit_format(farm->arena, "%s/%s", farm->plan.folder, name);
}

/* A ".." is left for the system to follow, since it may come after a link. */
static const char *absolute(SkitArena *arena, const char *path)
{
    g_autofree char *here = g_get_current_dir();
    return g_path_is_absolute(path) ? skit_strdup(arena, path)
                                    : skit_format(arena, "%s/%s", here, path);
}

static int32_t task_count(SkitArena *arena, const SkitFilmDesc *film, int32_t wanted)
{
    const SkitTimeline *timeline = film->picture.timeline;
    int32_t frames = film->frames.end_frame - film->frames.start_frame;
    int32_t usual = MIN(1 + (frames - 1) / (usual_task_sec * timeline->fps), usual_most_tasks);
    return MIN(wanted > 0 ? wanted : usual,
               (int32_t)skit_plan_segments(arena, timeline, film->frames).count);
}

static void plan_options(SkitFarm *farm, const SkitFilmDesc *film, const SkitFarmDesc *desc)
{
    SkitArena *arena = farm->arena;
    SkitProject *p = farm->project;
    int32_t jobs = p->jobs_given ? p->desc.jobs : 1;
    /* With a Timeline the show is not read. It says where sound files are. */
    const char *show = skit_format(arena, "%s/show.json", skit_project_show_folder(p));
    const char *options[] = {
        skit_format(arena, "--size=%dx%d", p->desc.width, p->desc.height),
        skit_format(arena, "--frames=%d:%d", film->frames.start_frame, film->frames.end_frame),
        skit_format(arena, "--jobs=%d", jobs),
        skit_format(arena, "--show=%s", absolute(arena, p->desc.show ? p->desc.show : show)),
        skit_format(arena, "--cache=%s", absolute(arena, p->desc.cache_dir)),
        p->desc.cache_limit_mb > 0 ? skit_format(arena, "--cache-limit=%d", p->desc.cache_limit_mb)
                                   : NULL,
        film->draft ? "--draft" : NULL,
        film->picture.subtitles ? "--subtitles" : NULL,
    };
    for (size_t i = 0; i < SKIT_COUNT(options); i++)
        if (options[i])
            SKIT_PUSH(arena, farm->plan.film_options, options[i]);

    SKIT_PUSH(arena, farm->plan.sbatch_options, skit_format(arena, "--cpus-per-task=%d", jobs));
    for (size_t i = 0; i < desc->sbatch_option_count; i++)
        SKIT_PUSH(arena, farm->plan.sbatch_options, skit_strdup(arena, desc->sbatch_options[i]));
}

/* An output that the join could not write is refused now, and not after the night's work. */
static bool make_folder(SkitFarm *farm)
{
    SkitDiags *diags = farm->project->diags;
    if (!skit_can_write_film(farm->plan.output, diags))
        return false;

    char *folder = skit_format(farm->arena, "%s.farm-XXXXXX", farm->plan.output);
    if (g_mkdtemp_full(folder, 0777)) {
        farm->plan.folder = folder;
        farm->plan.job_name = skit_format(farm->arena, "skit%s", strrchr(folder, '-'));
        if (g_mkdir(inside(farm, "logs"), 0777) == 0 && g_mkdir(inside(farm, "done"), 0777) == 0)
            return true;
    }
    skit_error(diags, skit_where_file(folder), "file.unwritable", "cannot make this folder: %s",
               g_strerror(errno));
    return false;
}

/* Before any job has run in it. */
static void remove_folder(const SkitFarm *farm)
{
    if (!farm->plan.folder)
        return;
    SKIT_EACH (const SkitSlurmScript, script, farm->scripts)
        g_unlink(inside(farm, script->file));
    g_unlink(inside(farm, SKIT_SLURM_TIMELINE));
    g_rmdir(inside(farm, "logs"));
    g_rmdir(inside(farm, "done"));
    g_rmdir(farm->plan.folder);
}

static bool write_files(SkitFarm *farm, const SkitTimeline *timeline)
{
    SkitDiags *diags = farm->project->diags;
    g_autofree char *json = skit_json_text(skit_json_write(&skit_timeline_record, timeline));
    bool whole = skit_write_text(json, inside(farm, SKIT_SLURM_TIMELINE), diags);
    farm->scripts = skit_slurm_scripts(farm->arena, &farm->plan);
    SKIT_EACH (const SkitSlurmScript, script, farm->scripts)
        whole = whole && skit_write_text(script->text, inside(farm, script->file), diags);
    return whole;
}

SkitFarm *skit_farm_new(SkitProject *project, const SkitRenderDesc *render,
                        const SkitFarmDesc *desc)
{
    SkitRenderDesc asked = {0};
    SkitFarmDesc own = {0};
    SKIT_READ_DESC(asked, render);
    SKIT_READ_DESC(own, desc);
    SkitFilmDesc film;
    if (!skit_project_may_write(project, asked.path, ".mp4") ||
        !skit_project_shares_cache(project, true) ||
        !skit_project_plan_film(project, &asked, &film) ||
        !skit_soundtrack_record(&film, project->diags))
        return NULL;
    skit_check_glyphs(&film.picture, film.frames, project->diags);

    SkitArena *arena = skit_arena_new();
    SkitFarm *farm = SKIT_NEW(arena, SkitFarm);
    const char *program = own.program ? own.program : "skit";
    *farm = (SkitFarm){arena, project};
    farm->plan = (SkitSlurmPlan){
        .program = strchr(program, '/') ? absolute(arena, program) : skit_strdup(arena, program),
        .output = absolute(arena, asked.path),
        .task_count = task_count(arena, &film, own.tasks),
        .tries = own.tries > 0 ? own.tries : usual_tries,
    };
    plan_options(farm, &film, &own);
    if (make_folder(farm) && write_files(farm, film.picture.timeline))
        return farm;
    remove_folder(farm);
    skit_farm_free(farm);
    return NULL;
}

void skit_farm_free(SkitFarm *farm)
{
    if (farm)
        skit_arena_free(farm->arena);
}

const char *skit_farm_folder(const SkitFarm *farm)
{
    return farm->plan.folder;
}

const char *skit_farm_job_name(const SkitFarm *farm)
{
    return farm->plan.job_name;
}

int32_t skit_farm_task_count(const SkitFarm *farm)
{
    return farm->plan.task_count;
}

const char *skit_farm_scripts(const SkitFarm *farm)
{
    const char *all = "";
    SKIT_EACH (const SkitSlurmScript, script, farm->scripts)
        all = skit_format(farm->arena, "%s%s==> %s <==\n%s", all, *all ? "\n" : "",
                          inside(farm, script->file), script->text);
    return all;
}

/* Whether it exits with 0. What it printed, or its complaint if it failed, is for g_free. */
static bool run(const char *const *command, char **said)
{
    g_autofree char *output = NULL, *complaint = NULL;
    g_autoptr(GError) error = NULL;
    int status = 0;
    bool done = g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output,
                             &complaint, &status, &error) &&
                g_spawn_check_wait_status(status, &error);
    *said = g_strchomp(g_strdup(done                      ? output
                                : complaint && *complaint ? complaint
                                                          : error->message));
    return done;
}

bool skit_farm_submit(SkitFarm *farm)
{
    SkitDiags *diags = farm->project->diags;
    g_autofree char *sbatch = g_find_program_in_path("sbatch");
    g_autofree char *said = NULL;
    if (!sbatch) {
        skit_error(diags, (SkitWhere){0}, "farm.no_slurm", "there is no sbatch on the PATH");
        skit_hint(diags, "run this on a machine that submits to Slurm, or give `skit render "
                         "--shard K/N` and `skit join` to another farm manager");
    } else if (run((const char *[]){"/bin/sh", inside(farm, SKIT_SLURM_SUBMIT), NULL}, &said)) {
        return true;
    } else {
        skit_error(diags, (SkitWhere){0}, "farm.refused", "Slurm did not take the jobs: %s", said);
    }
    remove_folder(farm);
    return false;
}

static size_t count_files(const char *folder)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    size_t count = 0;
    while (dir && g_dir_read_name(dir))
        count++;
    return count;
}

/* A controller that does not answer may only be busy. */
static bool has_left_the_queue(const SkitFarm *farm)
{
    g_autofree char *jobs = NULL;
    return run((const char *[]){"squeue", "--all", "--noheader", "--format=%i", "--name",
                                farm->plan.job_name, NULL},
               &jobs) &&
           !*jobs;
}

static bool report_join(const SkitFarm *farm, bool joined)
{
    SkitDiags *diags = farm->project->diags;
    SkitWhere output = skit_where_file(farm->plan.output);
    g_autofree char *said = NULL;
    g_file_get_contents(inside(farm, "logs/join.log"), &said, NULL, NULL);
    const char *text = said ? g_strchomp(said) : "";
    if (joined && *text)
        skit_warn(diags, output, "farm.join_warned", "the join says:\n%s", text);
    if (!joined) {
        skit_error(diags, output, "farm.failed", "the join failed:\n%s", text);
        skit_hint(diags, "what each task said is in %s", inside(farm, "logs"));
    }
    return joined;
}

bool skit_farm_wait(SkitFarm *farm)
{
    /* The folder is looked at often, and the controller seldom. A shared folder can lag behind. */
    enum { look_usec = G_USEC_PER_SEC / 5, looks_an_ask = 10, asks_to_give_up = 3 };
    const char *status_file = inside(farm, "status"), *done = inside(farm, "done");
    for (int looks = 1, gone = 0; gone < asks_to_give_up; looks++) {
        g_autofree char *status = NULL;
        if (g_file_get_contents(status_file, &status, NULL, NULL) && strchr(status, '\n'))
            return report_join(farm, g_str_equal(status, "0\n"));
        if (!skit_progress(farm->project->progress, "tasks", count_files(done),
                           (size_t)farm->plan.task_count)) {
            g_autofree char *said = NULL;
            run((const char *[]){"scancel", "--name", farm->plan.job_name, NULL}, &said);
            return false;
        }
        if (looks % looks_an_ask == 0)
            gone = has_left_the_queue(farm) ? gone + 1 : 0;
        g_usleep(look_usec);
    }
    SkitDiags *diags = farm->project->diags;
    skit_error(diags, skit_where_file(farm->plan.output), "farm.failed",
               "the jobs have left Slurm's queue without making the film");
    skit_hint(diags, "if nobody cancelled them, see %s, and check that the nodes share that folder",
              inside(farm, "logs"));
    return false;
}
