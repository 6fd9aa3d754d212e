/* The streams, and the one loop that waits on them. Nothing here blocks: tools run in processes of
 * their own (jobs.h), and output waits in memory for a client that is busy writing. */
#include "mcp/server.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "mcp/protocol.h"

enum { longest_line_mb = 32, glance_ms = 200 };
enum { INPUT, OUTPUT, SIGNALS, STREAM_COUNT };

typedef struct {
    int streams[STREAM_COUNT];
    McpSession session;
    GString *line; /* As much as has come of the next message. */
    bool overlong;
    bool input_ended;
    bool abandoned; /* Nobody is left to answer. */
} Server;

/* The protocol moves to descriptors of its own, so that whatever a library or a child program
 * prints goes to standard error, and none of them can read a request. */
static bool take_streams(Server *s)
{
    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGINT);
    sigaddset(&stops, SIGTERM);
    sigaddset(&stops, SIGHUP);
    sigprocmask(SIG_BLOCK, &stops, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGCHLD, SIG_DFL);

    s->streams[INPUT] = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    s->streams[OUTPUT] = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    int nowhere = open("/dev/null", O_RDWR); /* It becomes standard error, if that was closed. */
    s->streams[SIGNALS] = signalfd(-1, &stops, SFD_CLOEXEC);
    bool taken = s->streams[INPUT] >= 0 && s->streams[OUTPUT] >= 0 && s->streams[SIGNALS] >= 0 &&
                 nowhere >= 0 && dup2(nowhere, STDIN_FILENO) >= 0 &&
                 dup2(STDERR_FILENO, STDOUT_FILENO) >= 0;
    if (nowhere > STDERR_FILENO)
        close(nowhere);
    return taken;
}

static void end_line(Server *s)
{
    if (s->overlong)
        mcp_refuse_overlong(&s->session, longest_line_mb);
    else if (strspn(s->line->str, " \t\r") < s->line->len)
        mcp_receive(&s->session, s->line->str, s->line->len);
    g_string_truncate(s->line, 0);
    s->overlong = false;
}

static void read_input(Server *s)
{
    char chunk[1 << 16];
    ssize_t got = read(s->streams[INPUT], chunk, sizeof chunk);
    if (got < 0 && errno == EAGAIN)
        return;
    if (got <= 0) {
        end_line(s);
        s->input_ended = true;
        mcp_jobs_wind_down(s->session.jobs);
        return;
    }
    for (const char *at = chunk, *end = chunk + got; at < end;) {
        const char *newline = memchr(at, '\n', (size_t)(end - at));
        s->overlong |= s->line->len > (size_t)longest_line_mb << 20;
        if (!s->overlong)
            g_string_append_len(s->line, at, (newline ? newline : end) - at);
        if (newline)
            end_line(s);
        at = newline ? newline + 1 : end;
    }
}

static void abandon(Server *s)
{
    s->abandoned = s->input_ended = true;
    mcp_jobs_cancel(s->session.jobs, NULL);
    g_string_truncate(s->session.output, 0);
}

/* A pipe that polls as writable is sure to take only PIPE_BUF without blocking. */
static void write_output(Server *s)
{
    GString *output = s->session.output;
    ssize_t sent = write(s->streams[OUTPUT], output->str, MIN(output->len, PIPE_BUF));
    if (sent >= 0)
        g_string_erase(output, 0, sent);
    else if (errno != EAGAIN)
        abandon(s);
}

static void take_turn(Server *s)
{
    struct pollfd waits[STREAM_COUNT + MCP_MOST_JOBS] = {
        [INPUT] = {s->input_ended ? -1 : s->streams[INPUT], POLLIN},
        [OUTPUT] = {s->abandoned ? -1 : s->streams[OUTPUT], s->session.output->len ? POLLOUT : 0},
        [SIGNALS] = {s->abandoned ? -1 : s->streams[SIGNALS], POLLIN},
    };
    size_t job_count = mcp_jobs_watch(s->session.jobs, waits + STREAM_COUNT);
    poll(waits, STREAM_COUNT + job_count, job_count ? glance_ms : -1);

    if (waits[SIGNALS].revents || (waits[OUTPUT].revents & ~POLLOUT))
        abandon(s);
    if (waits[OUTPUT].revents && !s->abandoned)
        write_output(s);
    /* A cancellation is heard before the answer that it makes needless. */
    if (waits[INPUT].revents && !s->abandoned)
        read_input(s);
    mcp_jobs_tend(s->session.jobs);
}

bool mcp_serve(const SkitProjectDesc *settings)
{
    Server s = {0};
    if (!take_streams(&s))
        return false;
    s.line = g_string_new(NULL);
    s.session.settings = settings;
    s.session.output = g_string_new(NULL);
    s.session.jobs = mcp_jobs_new(settings, s.streams, STREAM_COUNT);
    while (!s.input_ended || !mcp_jobs_idle(s.session.jobs) ||
           (s.session.output->len && !s.abandoned))
        take_turn(&s);
    mcp_jobs_free(s.session.jobs);
    g_string_free(s.session.output, TRUE);
    g_string_free(s.line, TRUE);
    return true;
}
