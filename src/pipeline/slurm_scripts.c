/* A user's text reaches a script only as a quoted word, and only after its first command, where
 * sbatch has stopped looking for #SBATCH lines. */
#include "pipeline/slurm_scripts.h"

#include <glib.h>

static const char *quoted(SkitArena *arena, const char *word)
{
    return skit_adopt(arena, g_shell_quote(word));
}

static const char *quoted_all(SkitArena *arena, SkitStrings words)
{
    GString *line = g_string_new(NULL);
    SKIT_EACH (const char *, word, words)
        g_string_append_printf(line, " \\\n    %s", quoted(arena, *word));
    return skit_adopt(arena, g_string_free(line, false));
}

static const char *script(SkitArena *arena, const SkitSlurmPlan *plan, const char *purpose,
                          const char *body)
{
    return skit_format(arena, "#!/bin/sh\n# %s\nset -u\ncd %s || exit 1\n%s", purpose,
                       quoted(arena, plan->folder), body);
}

/* Slurm takes a log's name for a pattern, folder and all. A backslash anywhere turns that off. */
static const char *slurm_log(SkitArena *arena, const SkitSlurmPlan *plan)
{
    GString *name = g_string_new(plan->folder);
    if (!g_string_replace(name, "\\", "\\\\", 0))
        g_string_replace(name, "%", "%%", 0);
    g_string_append(name, "/logs/slurm.log");
    return quoted(arena, skit_adopt(arena, g_string_free(name, false)));
}

static const char *submit_script(SkitArena *arena, const SkitSlurmPlan *plan)
{
    const char *body = skit_format(
        arena,
        "tasks=${1:-1-%d}\n"
        "try=${2:-1}\n"
        "submit() {\n"
        "  sbatch --requeue%s \\\n"
        "    --output=%s --open-mode=append \\\n"
        "    --job-name=%s --parsable \"$@\"\n"
        "}\n"
        "array=$(submit --array=\"$tasks\" task.sh) || exit 1\n"
        "array=${array%%%%;*}\n"
        "submit --dependency=\"afterany:$array\" join.sh \"$try\" >/dev/null && exit 0\n"
        "scancel \"$array\"\n"
        "exit 1\n",
        plan->task_count, quoted_all(arena, plan->sbatch_options), slurm_log(arena, plan),
        plan->job_name);
    return script(arena, plan, "Submits the tasks, and a job that follows however they end.", body);
}

static const char *task_script(SkitArena *arena, const SkitSlurmPlan *plan)
{
    const char *body = skit_format(
        arena,
        "task=$SLURM_ARRAY_TASK_ID\n"
        "exec >>\"logs/task-$task.log\" 2>&1\n"
        "%s render " SKIT_SLURM_TIMELINE " --shard \"$task/%d\" --stats%s &&\n"
        "  : >\"done/$task\"\n",
        quoted(arena, plan->program), plan->task_count, quoted_all(arena, plan->film_options));
    return script(arena, plan, "Draws one shard into the cache, less what is there already.", body);
}

/* Slurm requeues a task whose node fails, but not one that exits, times out or is cancelled. */
static const char *join_script(SkitArena *arena, const SkitSlurmPlan *plan)
{
    const char *body =
        skit_format(arena,
                    "try=${1:-1}\n"
                    "unfinished=$(for task in $(seq %d); do\n"
                    "  [ -e \"done/$task\" ] || echo \"$task\"\n"
                    "done | paste -s -d , -)\n"
                    "if [ -n \"$unfinished\" ] && [ \"$try\" -lt %d ]; then\n"
                    "  echo \"Running these tasks again: $unfinished\"\n"
                    "  sh " SKIT_SLURM_SUBMIT " \"$unfinished\" $((try + 1)) && exit 0\n"
                    "fi\n"
                    "%s join " SKIT_SLURM_TIMELINE " --output=%s%s 2>logs/join.log\n"
                    "status=$?\n"
                    "[ $status = 0 ] && rm " SKIT_SLURM_TIMELINE "\n"
                    "echo $status >status\n"
                    "exit $status\n",
                    plan->task_count, plan->tries, quoted(arena, plan->program),
                    quoted(arena, plan->output), quoted_all(arena, plan->film_options));
    return script(arena, plan, "Runs unfinished tasks again, or else joins the film.", body);
}

SkitSlurmScripts skit_slurm_scripts(SkitArena *arena, const SkitSlurmPlan *plan)
{
    SkitSlurmScripts scripts = {0};
    SKIT_PUSH(arena, scripts, (SkitSlurmScript){SKIT_SLURM_SUBMIT, submit_script(arena, plan)});
    SKIT_PUSH(arena, scripts, (SkitSlurmScript){"task.sh", task_script(arena, plan)});
    SKIT_PUSH(arena, scripts, (SkitSlurmScript){"join.sh", join_script(arena, plan)});
    return scripts;
}
