#include <glib.h>
#include <glib/gstdio.h>
#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/check.h"
#include "support/hearing.h"

enum { line_count = 4 };
static const char *const texts[line_count] = {"Fish first.", "She sells.", "Fish first.", "No."};

/* Shared, since workers are forked by the nursery, and not by this process. */
static struct {
    pid_t tester;
    int workers_started;
    enum { NOBODY, WORKERS, NURSERY } who_dies;
} * forks;

static void after_fork(void)
{
    bool is_nursery = getppid() == forks->tester;
    if (forks->who_dies == (is_nursery ? NURSERY : WORKERS))
        raise(SIGKILL);
}

static void count_worker(void)
{
    forks->workers_started += getpid() != forks->tester;
}

static SkitRecipe recipe_of(size_t line)
{
    return (SkitRecipe){plain_voice("slt", 190), texts[line]};
}

typedef struct {
    const char *hashes[line_count];
    int spoken; /* How many lines it took a worker to get. */
} Recording;

static bool record_in(SkitBooth *booth, bool backwards, SkitTake *takes, SkitProgress progress)
{
    SkitRecipe recipes[line_count];
    for (size_t i = 0; i < line_count; i++)
        recipes[i] = recipe_of(backwards ? line_count - 1 - i : i);
    forks->workers_started = 0;
    return skit_booth_record(booth, recipes, line_count, takes, progress, diags);
}

static Recording recording(const char *cache_dir, int jobs, bool backwards)
{
    srand(jobs); /* A take must not depend on what the program has done with rand(). */
    SkitBooth *booth = skit_booth_open(cache_dir, jobs, diags);
    SkitTake takes[line_count];
    assert_true(record_in(booth, backwards, takes, (SkitProgress){0}));
    Recording result = {.spoken = forks->workers_started};
    for (size_t i = 0; i < line_count; i++)
        result.hashes[i] = skit_strdup(arena, takes[backwards ? line_count - 1 - i : i].hash);
    skit_booth_close(booth);
    return result;
}

static void assert_same_takes(Recording a, Recording b)
{
    for (size_t i = 0; i < line_count; i++)
        assert_string_equal(a.hashes[i], b.hashes[i]);
}

static void takes_depend_on_neither_order_nor_jobs(void **state)
{
    Recording alone = recording(NULL, 1, false);
    assert_same_takes(alone, recording(NULL, 3, true));
    assert_string_not_equal(alone.hashes[0], alone.hashes[1]);
}

static void a_line_is_spoken_once_and_then_found_in_the_cache(void **state)
{
    Recording cold = recording(scratch_path("cache"), 4, false);
    Recording warm = recording(scratch_path("cache"), 4, false);
    assert_int_equal(cold.spoken, 3);
    assert_int_equal(warm.spoken, 0);
    assert_same_takes(cold, warm);
}

/* Flips a byte of every kept take, or cuts it off there. A negative place is from the end. */
static void damage_all(long place, bool cut)
{
    const char *folder = scratch_path("cache/takes");
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(dir));) {
        const char *path = skit_format(arena, "%s/%s", folder, name);
        g_autofree char *bytes = NULL;
        size_t size = 0;
        assert_true(g_file_get_contents(path, &bytes, &size, NULL));
        size_t at = place < 0 ? size + place : (size_t)place;
        bytes[at] ^= 0x40;
        assert_true(g_file_set_contents(path, bytes, cut ? at : size, NULL));
    }
}

static void a_damaged_take_is_made_again(void **state)
{
    Recording first = recording(scratch_path("cache"), 2, false);
    const struct {
        long place;
        bool cut;
    } damages[] = {{0, true}, {-2, true}, {23, false}, {27, false}, {33, false}, {50, false}};
    for (size_t i = 0; i < SKIT_COUNT(damages); i++) {
        damage_all(damages[i].place, damages[i].cut);
        Recording again = recording(scratch_path("cache"), 2, false);
        assert_int_equal(again.spoken, 3);
        assert_same_takes(first, again);
    }
}

static Sound cached_audio(void)
{
    SkitBooth *booth = skit_booth_open(scratch_path("cache"), 1, diags);
    SkitRecipe recipe = recipe_of(0);
    size_t count;
    float *samples = skit_booth_audio(booth, &recipe, &count, diags);
    skit_booth_close(booth);
    return sound_adopted(samples, count);
}

static void damaged_audio_is_not_read_for_timing_and_is_never_heard(void **state)
{
    recording(scratch_path("cache"), 2, false);
    Sound before = cached_audio();
    damage_all(-1001, false);
    assert_int_equal(recording(scratch_path("cache"), 2, false).spoken, 0);

    Sound after = cached_audio();
    assert_int_equal(after.count, before.count);
    assert_memory_equal(after.samples, before.samples, before.count * sizeof(float));
    cached_audio();
    assert_int_equal(forks->workers_started, 1);
}

static void two_renders_can_share_a_cache(void **state)
{
    const char *cache_dir = scratch_path("cache");
    pid_t other = fork();
    if (other == 0) {
        SkitTake takes[line_count];
        _exit(!record_in(skit_booth_open(cache_dir, 2, diags), false, takes, (SkitProgress){0}));
    }
    Recording ours = recording(cache_dir, 2, false);
    int status = -1;
    waitpid(other, &status, 0);
    assert_int_equal(status, 0);

    Recording later = recording(cache_dir, 2, false);
    assert_int_equal(later.spoken, 0);
    assert_same_takes(ours, later);
}

static void assert_no_worker_is_left(void)
{
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
}

static void assert_death_is_an_error_that_quotes_the_line(int who)
{
    SkitBooth *booth = skit_booth_open(NULL, 1, diags);
    SkitTake takes[line_count];
    forks->who_dies = who;
    bool recorded = record_in(booth, false, takes, (SkitProgress){0});
    forks->who_dies = NOBODY;
    assert_false(recorded);
    const SkitDiag *diag = skit_diags_find(diags, "voice.failed");
    assert_non_null(diag);
    assert_non_null(strstr(diag->message, texts[0]));
    assert_no_worker_is_left();
    skit_booth_close(booth);
}

static void a_dead_worker_is_an_error_that_quotes_its_line(void **state)
{
    assert_death_is_an_error_that_quotes_the_line(WORKERS);
}

static void so_is_a_dead_nursery(void **state)
{
    assert_death_is_an_error_that_quotes_the_line(NURSERY);
}

static void the_first_takes_are_ready_before_the_last_line_is_begun(void **state)
{
    SkitBooth *booth = skit_booth_open(NULL, 1, diags);
    SkitRecipe recipes[] = {recipe_of(0), recipe_of(1), recipe_of(3)};
    SkitTake takes[SKIT_COUNT(recipes)] = {0};
    forks->workers_started = 0;
    SkitSession *session = skit_booth_begin(booth, recipes, SKIT_COUNT(recipes), takes, diags);
    assert_true(skit_session_await(session, 1, 1, (SkitProgress){0}));
    assert_non_null(takes[0].hash);
    assert_int_equal(forks->workers_started, 2); /* The next is being spoken meanwhile. */
    skit_session_end(session);
    assert_no_worker_is_left();
    skit_booth_close(booth);
}

static bool stop(void *user, const char *stage, size_t done, size_t total)
{
    return false;
}

static void a_stopped_booth_ends_its_workers_and_can_go_on(void **state)
{
    SkitBooth *booth = skit_booth_open(NULL, 2, diags);
    SkitTake takes[line_count];
    assert_false(record_in(booth, false, takes, (SkitProgress){stop}));
    assert_no_errors();
    assert_no_worker_is_left();
    assert_true(record_in(booth, false, takes, (SkitProgress){0}));
    assert_non_null(takes[0].hash);
    skit_booth_close(booth);
}

static void a_cache_that_cannot_be_written_says_so(void **state)
{
    assert_true(g_file_set_contents(scratch_path("file"), "", 0, NULL));
    assert_null(skit_booth_open(scratch_path("file/cache"), 1, diags));
    assert_reported("cache.unwritable");
}

static void a_cache_that_is_taken_away_says_so(void **state)
{
    SkitBooth *booth = skit_booth_open(scratch_path("cache"), 2, diags);
    assert_int_equal(g_rmdir(scratch_path("cache/takes")), 0);
    SkitTake takes[line_count];
    assert_false(record_in(booth, false, takes, (SkitProgress){0}));
    assert_reported("cache.unwritable");
    assert_no_worker_is_left();
    skit_booth_close(booth);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(takes_depend_on_neither_order_nor_jobs),
        TEST(a_line_is_spoken_once_and_then_found_in_the_cache),
        TEST(a_damaged_take_is_made_again),
        TEST(damaged_audio_is_not_read_for_timing_and_is_never_heard),
        TEST(two_renders_can_share_a_cache),
        TEST(a_dead_worker_is_an_error_that_quotes_its_line),
        TEST(so_is_a_dead_nursery),
        TEST(the_first_takes_are_ready_before_the_last_line_is_begun),
        TEST(a_stopped_booth_ends_its_workers_and_can_go_on),
        TEST(a_cache_that_cannot_be_written_says_so),
        TEST(a_cache_that_is_taken_away_says_so),
    };
    forks = mmap(NULL, sizeof *forks, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    forks->tester = getpid();
    pthread_atfork(NULL, count_worker, after_fork);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
