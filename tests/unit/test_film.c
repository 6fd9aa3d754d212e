/* The film's workers, as a program that links the library meets them. */
#include <glib.h>

#include "base/file.h"
#include "skit/skit.h"
#include "support/movie.h"

enum { fps = 24 };

typedef struct {
    GThread *caller;
    bool cancels, strayed;
    size_t done, total;
} Watcher;

static bool watch(void *user, const char *stage, size_t done, size_t total)
{
    Watcher *watcher = user;
    if (strcmp(stage, "frames") != 0)
        return true;
    watcher->strayed |= g_thread_self() != watcher->caller || done < watcher->done;
    watcher->done = done;
    watcher->total = total;
    return !watcher->cancels;
}

static bool render(Watcher *watcher)
{
    const char script[] = "INT. HALL - DAY\n\nADA\nIn.\n\nEXT. YARD - DAY\n\nADA\nOut.\n";
    const char *input = scratch_path("in-and-out.fountain");
    assert_true(skit_write_file(input, script, strlen(script), diags));
    watcher->caller = g_thread_self();
    SkitProjectDesc desc = {sizeof desc,       input,          .width = 128,
                            .height = 72,      .jobs = 2,      .no_cache = true,
                            .progress = watch, .user = watcher};
    SkitProject *project = skit_project_open(&desc, diags);
    assert_non_null(project);
    SkitRenderDesc film = {sizeof film, scratch_path("out/film.mp4")};
    bool rendered = skit_project_render(project, &film);
    skit_project_close(project);
    assert_no_errors();
    return rendered;
}

static void progress_counts_every_frame_on_the_thread_that_asked(void **state)
{
    Watcher watcher = {0};
    assert_true(render(&watcher));
    Movie movie = read_movie(scratch_path("out/film.mp4"), fps);
    assert_false(watcher.strayed);
    assert_int_equal(watcher.done, movie.pictures.count);
    assert_int_equal(watcher.total, movie.pictures.count);
    assert_int_equal(movie.subtitles.count, 2);
}

static void a_cancelled_film_leaves_no_file(void **state)
{
    assert_false(render(&(Watcher){.cancels = true}));
    g_autoptr(GDir) folder = g_dir_open(scratch_path("out"), 0, NULL);
    assert_null(g_dir_read_name(folder));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(progress_counts_every_frame_on_the_thread_that_asked),
        TEST(a_cancelled_film_leaves_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
