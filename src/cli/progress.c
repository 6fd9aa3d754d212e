#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "cli/cli.h"

enum { bar_width = 28, redraw_usec = 100000 };

static volatile sig_atomic_t stopped_by;

static struct {
    bool shown;
    char stage[32];
    gint64 began_usec, drawn_usec;
} bar;

static void on_signal(int number)
{
    stopped_by = number;
}

static void carry_on(int number)
{
    (void)number;
}

void cli_catch_signals(void)
{
    /* A second Ctrl-C is not caught, and ends the program at once. */
    struct sigaction action = {.sa_handler = on_signal,
                               .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    /* Closing the terminal tidies up too, except under nohup. */
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &action, NULL);

    /* A closed pipe and a limit on files' size become failed writes, which are reported. Ignoring
     * the signals would do that too, but would be handed down to other programs. */
    struct sigaction survive = {.sa_handler = carry_on, .sa_flags = SA_RESTART};
    sigaction(SIGPIPE, &survive, NULL);
    sigaction(SIGXFSZ, &survive, NULL);
}

static void draw(size_t done, size_t total, gint64 elapsed_usec)
{
    double share = (double)done / (double)total;
    fprintf(stderr, "\r%-10s [", bar.stage);
    for (int i = 0; i < bar_width; i++)
        fputc(i < share * bar_width ? '#' : '.', stderr);
    fprintf(stderr, "] %3.0f%%", 100 * share);
    if (done > 0) {
        long left_sec = (long)((double)elapsed_usec / 1e6 * (1 - share) / share + 0.5);
        fprintf(stderr, "  %ld:%02ld left", left_sec / 60, left_sec % 60);
    }
    fputs("\033[K", stderr);
    bar.shown = true;
}

bool cli_progress(void *user, const char *stage, size_t done, size_t total)
{
    (void)user;
    gint64 now_usec = g_get_monotonic_time();
    if (strcmp(stage, bar.stage) != 0) {
        g_strlcpy(bar.stage, stage, sizeof bar.stage);
        bar.began_usec = now_usec;
    }
    if (total > 0 && now_usec - bar.drawn_usec > redraw_usec && isatty(STDERR_FILENO)) {
        bar.drawn_usec = now_usec;
        draw(done, total, now_usec - bar.began_usec);
    }
    return !stopped_by;
}

int cli_stopped_by(void)
{
    return stopped_by;
}

void cli_wipe_progress(void)
{
    if (bar.shown)
        fputs("\r\033[K", stderr);
    bar.shown = false;
}
