#include "mcp/worker.h"

#include <ftw.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <unistd.h>

static const gint64 report_every_usec = G_TIME_SPAN_SECOND / 4;

static volatile sig_atomic_t stopped;

typedef struct {
    int pipe;
    const char *stage;
    double percent, stage_percent; /* Now, and as the stage began. */
    gint64 reported_usec;
} Reporter;

static void tell(const Reporter *reporter, const char *key, json_t *value)
{
    json_t *report = json_pack("{so}", key, value);
    g_autofree char *line = mcp_json_text(report);
    dprintf(reporter->pipe, "%s\n", line);
    json_decref(report);
}

static void on_signal(int number)
{
    stopped = number;
}

/* Being told twice, as by the server and then by its death, still lets the drafts be removed. */
static void catch_signals(pid_t server)
{
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGHUP, &action, NULL);
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    stopped = getppid() != server;
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

/* MCP wants one number that only rises. The library's stages each count from zero, and which will
 * come is not known, so each is given a share of what is left. */
static double share_of(const char *stage)
{
    static const struct {
        const char *stage;
        double share;
    } shares[] = {{"frames", 0.95}, {"pages", 0.95},    {"stems", 0.7},
                  {"Piper", 0.3},   {"directing", 0.3}, {NULL, 0.05}};
    size_t i = 0;
    while (shares[i].stage && !g_str_equal(shares[i].stage, stage))
        i++;
    return shares[i].share;
}

static void tell_progress(Reporter *reporter, double percent, json_t *message)
{
    reporter->percent = percent;
    reporter->reported_usec = g_get_monotonic_time();
    tell(reporter, MCP_PROGRESS,
         json_pack("{sf si so}", "progress", percent, "total", 100, "message", message));
}

static bool report_progress(void *user, const char *stage, size_t done, size_t total)
{
    const double least_rise = 0.001;
    Reporter *reporter = user;
    bool begins = g_strcmp0(stage, reporter->stage) != 0;
    if (begins) {
        reporter->stage = g_intern_string(stage);
        reporter->stage_percent = reporter->percent;
    }
    if (begins || g_get_monotonic_time() - reporter->reported_usec > report_every_usec) {
        /* It creeps on where a stage cannot count, since a client may give up on silence. */
        double part = total ? fmin((double)done / (double)total, 1) : 0;
        double percent =
            reporter->stage_percent + part * share_of(stage) * (100 - reporter->stage_percent);
        percent = least_rise * round(fmax(percent, reporter->percent + least_rise) / least_rise);
        if (percent < 100)
            tell_progress(reporter, percent,
                          total ? json_sprintf("%s: %zu of %zu", stage, done, total)
                                : json_string(stage));
    }
    return !stopped;
}

static void report_input_read(void *user)
{
    tell(user, MCP_HAS_INPUT, json_true());
}

static char *scratch_of(const SkitProjectDesc *settings, pid_t worker)
{
    return g_strdup_printf("%s/" SKIT_ROOT_CACHE "/call-%d", settings->root, (int)worker);
}

/* Speech engines keep temporary files, and the graphics driver and the font library keep caches. */
static void keep_libraries_inside(const SkitProjectDesc *settings, const char *scratch)
{
    g_autofree char *usual = g_path_get_dirname(scratch);
    const char *cache = settings->cache_dir ? settings->cache_dir : usual;
    g_setenv("XDG_CACHE_HOME", settings->no_cache ? scratch : cache, TRUE);
    g_setenv("TMPDIR", scratch, TRUE);
}

_Noreturn void mcp_work(const SkitProjectDesc *settings, const McpTool *tool, json_t *args,
                        pid_t server, int pipe)
{
    catch_signals(server);
    Reporter reporter = {pipe};
    McpCall call = {
        .settings = *settings,
        .args = args,
        .scratch = scratch_of(settings, getpid()),
        .input_read = tool->effect == MCP_EDITS ? NULL : report_input_read,
    };
    call.settings.progress = report_progress;
    call.settings.user = &reporter;
    keep_libraries_inside(settings, call.scratch);
    json_t *result = mcp_run_tool(tool, &call);
    if (reporter.stage && !mcp_flag(result, "isError"))
        tell_progress(&reporter, 100, json_string("done"));
    tell(&reporter, MCP_RESULT, result);
    if (getppid() != server)
        mcp_remove_scratch(settings, getpid());
    _exit(EXIT_SUCCESS);
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                        int kind G_GNUC_UNUSED, struct FTW *walk G_GNUC_UNUSED)
{
    remove(path);
    return 0;
}

void mcp_remove_scratch(const SkitProjectDesc *settings, pid_t worker)
{
    const int most_open = 8;
    g_autofree char *scratch = scratch_of(settings, worker);
    SkitDiags *unheeded = skit_diags_new();
    if (skit_path_in_root(settings->root, scratch, unheeded))
        nftw(scratch, remove_entry, most_open, FTW_DEPTH | FTW_PHYS);
    skit_diags_free(unheeded);
}
