/* Piper takes seconds to load a model, so it is run once for all the lines that share a model and a
 * pace. It writes a file for each line of its input, named by the time, so the folder shows how far
 * it has got. */
#include "voice/piper.h"

#include <fcntl.h>
#include <glib.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/asset.h"
#include "base/names.h"
#include "voice/worker.h"

static const double usual_patience_sec = 180; /* For one line. */
static const gulong glance_usec = G_USEC_PER_SEC / 25;

typedef struct {
    SkitArena *arena;
    const char *folder;
    SkitProgress progress;
    SkitDiags *diags;
    size_t done, total;
    SKIT_LIST(const SkitRecipe *) batch;
} Run;

static const char *home(SkitArena *arena)
{
    const char *chosen = g_getenv("SKIT_PIPER_HOME");
    return skit_adopt(arena, chosen && *chosen
                                 ? g_canonicalize_filename(chosen, NULL)
                                 : g_build_filename(g_get_user_data_dir(), "skit", "piper", NULL));
}

static const char *model_path(SkitArena *arena, const char *name)
{
    return skit_format(arena, "%s/voices/%s.onnx", home(arena), name);
}

bool skit_piper_has_model(const char *name)
{
    SkitArena *arena = skit_arena_new();
    bool has = g_file_test(model_path(arena, name), G_FILE_TEST_IS_REGULAR);
    skit_arena_free(arena);
    return has;
}

const char *skit_piper_model_hash(SkitArena *arena, const SkitRecipe *recipe, SkitDiags *diags)
{
    const char *path = model_path(arena, recipe->voice.piper), *hash = skit_asset_hash(arena, path);
    if (hash)
        return hash;
    skit_report_unsaid(recipe, "piper.no_model",
                       skit_format(arena, "there is no voice model %s", path), diags);
    skit_hint(diags, "run scripts/setup-piper %s", recipe->voice.piper);
    return NULL;
}

/* The length scale, in hundredths, at which a model reads dialogue at 160 to 170 words a minute. */
static float unhurried(const char *model)
{
    if (skit_same(model, "en_US-bryce-medium"))
        return 90;
    return skit_same(model, "en_GB-cori-high") ? 120 : 110;
}

/* In hundredths, and rounded so that more lines share a run. Playing a voice slower to make it
 * bigger is allowed for. */
static long length_scale(const SkitRecipe *recipe)
{
    const long step = 5;
    return lroundf(unhurried(recipe->voice.piper) / (recipe->voice.rate * recipe->voice.size) /
                   (float)step) *
           step;
}

static bool share_a_run(const SkitRecipe *a, const SkitRecipe *b)
{
    return skit_same(a->voice.piper, b->voice.piper) && length_scale(a) == length_scale(b);
}

static int by_time(const void *a, const void *b)
{
    return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

/* The files that Piper has begun, in order. */
static GPtrArray *files_begun(const char *folder)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));)
        if (g_str_has_suffix(name, ".wav"))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    g_ptr_array_sort(paths, by_time);
    return paths;
}

static size_t count_begun(const Run *run)
{
    g_autoptr(GPtrArray) paths = files_begun(run->folder);
    return paths->len;
}

static bool report(const Run *run, const char *reason)
{
    size_t line = CLAMP(count_begun(run), 1, run->batch.count) - 1;
    skit_report_unsaid(run->batch.items[line], "piper.failed", reason, run->diags);
    skit_hint(run->diags, "run scripts/setup-piper again, or use the built-in voices");
    return false;
}

/* Piper speaks any argument that it does not know, and a line might look like one that it does. So
 * the text goes only on its standard input. */
static int open_script(const Run *run, GError **error)
{
    g_autoptr(GString) script = g_string_new(NULL);
    SKIT_EACH (const SkitRecipe *, recipe, run->batch)
        g_string_append_printf(script, "%s\n",
                               g_strdelimit(skit_strdup(run->arena, (*recipe)->text), "\r\n", ' '));
    const char *path = skit_format(run->arena, "%s/lines.txt", run->folder);
    return g_file_set_contents(path, script->str, -1, error) ? open(path, O_RDONLY | O_CLOEXEC)
                                                             : -1;
}

static bool start(const Run *run, const char *log_path, GPid *pid)
{
    const SkitRecipe *first = run->batch.items[0];
    long scale = length_scale(first);
    // clang-format off
    const char *command[] = {
        skit_format(run->arena, "%s/venv/bin/piper", home(run->arena)),
        "--model", model_path(run->arena, first->voice.piper),
        "--output-dir", run->folder,
        "--length-scale", skit_format(run->arena, "%ld.%02ld", scale / 100, scale % 100),
        "--sentence-silence", "0.2",
        "--noise-scale", "0", "--noise-w-scale", "0", /* It has no seed. */
        NULL,
    };
    // clang-format on
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "PYTHONUTF8", "1", TRUE);
    g_autoptr(GError) error = NULL;
    int script = open_script(run, &error);
    int log = open(log_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    bool started = script >= 0 && log >= 0 &&
                   g_spawn_async_with_fds(run->folder, (char **)command, environment,
                                          G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, pid, script, log,
                                          log, &error);
    if (script >= 0)
        close(script);
    if (log >= 0)
        close(log);
    return started || report(run, error ? error->message : "Piper's files cannot be opened");
}

static double patience_sec(void)
{
    const char *chosen = g_getenv("SKIT_PIPER_PATIENCE_SEC");
    double sec = chosen ? g_ascii_strtod(chosen, NULL) : 0;
    return sec > 0 ? sec : usual_patience_sec;
}

/* False where it had to be stopped. */
static bool wait_for(const Run *run, GPid pid, int *status)
{
    g_autoptr(GTimer) idle = g_timer_new();
    size_t begun = 0;
    while (waitpid(pid, status, WNOHANG) == 0) {
        size_t now = MIN(count_begun(run), run->batch.count);
        if (now > begun)
            g_timer_start(idle);
        begun = now;
        bool stuck = g_timer_elapsed(idle, NULL) > patience_sec();
        if (stuck || !skit_progress(run->progress, "Piper", run->done + begun, run->total)) {
            kill(pid, SIGKILL);
            TEMP_FAILURE_RETRY(waitpid(pid, status, 0));
            return stuck && report(run, "Piper took too long");
        }
        g_usleep(glance_usec);
    }
    return true;
}

static bool report_exit(const Run *run, const char *log_path, int status)
{
    g_autofree char *log = NULL;
    const char *last = "";
    if (g_file_get_contents(log_path, &log, NULL, NULL))
        last = strrchr(g_strchomp(log), '\n') ? strrchr(log, '\n') + 1 : log;
    g_autofree char *words =
        g_utf8_make_valid(WIFSIGNALED(status) ? g_strsignal(WTERMSIG(status)) : last, -1);
    return report(run, skit_format(run->arena, "Piper stopped short: %s", words));
}

static bool speak_batch(const Run *run)
{
    const SkitRecipe *first = run->batch.items[0];
    const char *hash = skit_piper_model_hash(run->arena, first, run->diags);
    if (!hash)
        return false;
    if (first->source_hash && !skit_same(first->source_hash, hash)) {
        skit_report_unsaid(first, "piper.model_changed",
                           skit_format(run->arena, "%s has changed since this Timeline was made",
                                       model_path(run->arena, first->voice.piper)),
                           run->diags);
        skit_hint(run->diags, "compile the Timeline again from its script or Episode");
        return false;
    }
    const char *log_path = skit_format(run->arena, "%s/log.txt", run->folder);
    GPid pid;
    int status = 0;
    if (!start(run, log_path, &pid) || !wait_for(run, pid, &status))
        return false;
    return (status == 0 && count_begun(run) == run->batch.count) ||
           report_exit(run, log_path, status);
}

const char **skit_piper_speak(SkitArena *arena, const SkitRecipe *const *recipes, size_t count,
                              const char *folder, SkitProgress progress, SkitDiags *diags)
{
    const char **paths = SKIT_NEW_ARRAY(arena, const char *, count);
    Run run = {arena, folder, progress, diags, .total = count};
    for (size_t first = 0; first < count; first++) {
        if (paths[first])
            continue;
        run.batch.count = 0;
        SKIT_PUSH(arena, run.batch, recipes[first]);
        for (size_t i = first + 1; i < count; i++)
            if (share_a_run(recipes[first], recipes[i]))
                SKIT_PUSH(arena, run.batch, recipes[i]);
        if (!speak_batch(&run))
            return NULL;

        /* They are renamed out of the next run's way. */
        g_autoptr(GPtrArray) written = files_begun(folder);
        for (size_t i = first, taken = 0; i < count && taken < written->len; i++) {
            if (!share_a_run(recipes[first], recipes[i]))
                continue;
            paths[i] = skit_format(arena, "%s/%zu.line", folder, i);
            g_rename(written->pdata[taken++], paths[i]);
        }
        run.done += run.batch.count;
    }
    return paths;
}
