#include "mcp/jobs.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "mcp/worker.h"

static const gint64 last_call_usec = 5 * G_TIME_SPAN_SECOND;
static const gint64 stopping_usec = 20 * G_TIME_SPAN_SECOND; /* To remove its drafts. */

typedef struct {
    McpJobDesc desc; /* All zero once it has been answered or cancelled. */
    pid_t pid;       /* Zero until it starts. It leads a process group. */
    int pipe;
    GString *heard;
    json_t *result;
    bool has_input;
    gint64 stop_at_usec, kill_at_usec; /* Zero: never. */
} Job;

struct McpJobs {
    const SkitProjectDesc *settings;
    const int *private;
    size_t private_count;
    GQueue waiting;
    GPtrArray *running;
    bool winding_down;
};

McpJobs *mcp_jobs_new(const SkitProjectDesc *settings, const int *private, size_t private_count)
{
    McpJobs *jobs = g_new(McpJobs, 1);
    *jobs = (McpJobs){settings, private, private_count, G_QUEUE_INIT, g_ptr_array_new()};
    return jobs;
}

void mcp_jobs_free(McpJobs *jobs)
{
    g_ptr_array_unref(jobs->running);
    g_free(jobs);
}

void mcp_jobs_add(McpJobs *jobs, const McpJobDesc *desc)
{
    Job *job = g_new0(Job, 1);
    job->desc = *desc;
    g_queue_push_tail(&jobs->waiting, job);
}

static Job *running_at(const McpJobs *jobs, size_t index)
{
    return jobs->running->pdata[index];
}

bool mcp_jobs_has(const McpJobs *jobs, const json_t *id)
{
    bool found = false;
    for (const GList *link = jobs->waiting.head; link; link = link->next)
        found |= json_equal(((Job *)link->data)->desc.id, id);
    for (size_t i = 0; i < jobs->running->len; i++)
        found |= json_equal(running_at(jobs, i)->desc.id, id);
    return found;
}

bool mcp_jobs_idle(const McpJobs *jobs)
{
    return !jobs->waiting.length && !jobs->running->len;
}

static void answer(Job *job, json_t *result)
{
    if (job->desc.done)
        job->desc.done(job->desc.user, result);
    else
        json_decref(result);
    job->desc = (McpJobDesc){0};
}

static void stop(Job *job)
{
    if (job->kill_at_usec)
        return;
    kill(job->pid, SIGTERM);
    job->kill_at_usec = g_get_monotonic_time() + stopping_usec;
}

void mcp_jobs_cancel(McpJobs *jobs, const json_t *id)
{
    for (GList *link = jobs->waiting.head, *next; link; link = next) {
        Job *job = link->data;
        next = link->next;
        if (id && !json_equal(job->desc.id, id))
            continue;
        answer(job, NULL);
        g_free(job);
        g_queue_delete_link(&jobs->waiting, link);
    }
    for (size_t i = 0; i < jobs->running->len; i++) {
        Job *job = running_at(jobs, i);
        if (id && !json_equal(job->desc.id, id))
            continue;
        answer(job, NULL);
        stop(job);
    }
}

void mcp_jobs_wind_down(McpJobs *jobs)
{
    jobs->winding_down = true;
}

size_t mcp_jobs_watch(const McpJobs *jobs, struct pollfd *waits)
{
    for (size_t i = 0; i < jobs->running->len; i++)
        waits[i] = (struct pollfd){running_at(jobs, i)->pipe, POLLIN};
    return jobs->running->len;
}

static void start(McpJobs *jobs, Job *job)
{
    int ends[2];
    pid_t server = getpid();
    bool piped = pipe2(ends, O_CLOEXEC) == 0;
    job->pid = piped ? fork() : -1;
    if (job->pid == 0) {
        for (size_t i = 0; i < jobs->private_count; i++)
            close(jobs->private[i]);
        for (size_t i = 0; i < jobs->running->len; i++)
            close(running_at(jobs, i)->pipe);
        close(ends[0]);
        mcp_work(jobs->settings, job->desc.tool, job->desc.args, server, ends[1]);
    }
    if (job->pid < 0) {
        answer(job, mcp_failure("call.failed", g_strerror(errno)));
        g_free(job);
        if (piped)
            close(ends[0]);
    } else {
        job->pipe = ends[0];
        fcntl(job->pipe, F_SETFL, O_NONBLOCK);
        job->heard = g_string_new(NULL);
        g_ptr_array_add(jobs->running, job);
    }
    if (piped)
        close(ends[1]);
}

static void hear(Job *job, json_t *report)
{
    json_t *progress = json_object_get(report, MCP_PROGRESS);
    if (progress && job->desc.progress)
        job->desc.progress(job->desc.user, json_incref(progress));
    job->has_input |= json_object_get(report, MCP_HAS_INPUT) != NULL;
    if (!job->result)
        job->result = json_incref(json_object_get(report, MCP_RESULT));
    json_decref(report);
}

/* False once the process has no more to say. */
static bool listen_to(Job *job)
{
    char chunk[1 << 16];
    ssize_t got = read(job->pipe, chunk, sizeof chunk);
    if (got <= 0)
        return got < 0 && errno == EAGAIN;
    g_string_append_len(job->heard, chunk, got);
    for (const char *end; (end = memchr(job->heard->str, '\n', job->heard->len));) {
        hear(job, json_loadb(job->heard->str, (size_t)(end - job->heard->str), 0, NULL));
        g_string_erase(job->heard, 0, end - job->heard->str + 1);
    }
    return true;
}

static void reap(const McpJobs *jobs, Job *job)
{
    int status = 0;
    close(job->pipe);
    waitpid(job->pid, &status, 0);
    mcp_remove_scratch(jobs->settings, job->pid);
    if (!job->result) {
        g_autofree char *reason = g_strdup_printf(
            "the call ended without a result: %s",
            WIFSIGNALED(status) ? g_strsignal(WTERMSIG(status)) : "see the server's log");
        job->result = mcp_failure("call.failed", reason);
    }
    answer(job, job->result);
    g_string_free(job->heard, TRUE);
    g_free(job);
}

static void keep_time(const McpJobs *jobs, Job *job)
{
    gint64 now_usec = g_get_monotonic_time();
    if (jobs->winding_down && job->desc.tool && job->desc.tool->effect == MCP_MAKES_FILES &&
        !job->stop_at_usec)
        job->stop_at_usec = now_usec + last_call_usec;
    if (job->stop_at_usec && now_usec > job->stop_at_usec)
        stop(job);
    if (job->kill_at_usec && now_usec > job->kill_at_usec)
        kill(-job->pid, SIGKILL);
}

static bool has_room(const McpJobs *jobs)
{
    size_t count = jobs->running->len;
    return !count || (count < MCP_MOST_JOBS && running_at(jobs, count - 1)->has_input);
}

void mcp_jobs_tend(McpJobs *jobs)
{
    for (guint i = 0; i < jobs->running->len;) {
        keep_time(jobs, running_at(jobs, i));
        if (listen_to(running_at(jobs, i)))
            i++;
        else
            reap(jobs, g_ptr_array_steal_index(jobs->running, i));
    }
    while (jobs->waiting.length && has_room(jobs))
        start(jobs, g_queue_pop_head(&jobs->waiting));
}
