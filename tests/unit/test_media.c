#include <cairo.h>
#include <glib.h>
#include <signal.h>
#include <sys/resource.h>

#include "base/rng.h"
#include "media/audio.h"
#include "media/png.h"
#include "media/video.h"
#include "media/yuv.h"
#include "support/movie.h"

enum { side_px = 32, fps = 24, sample_rate = 48000, click_sample = 5000, grey_a_frame = 6 };

static SkitYuvArea area_for(const uint8_t *rgba, size_t width, size_t height)
{
    uint8_t *planes = SKIT_NEW_ARRAY(arena, uint8_t, width * height * 3 / 2);
    return (SkitYuvArea){rgba,
                         width * 4,
                         planes,
                         planes + width * height,
                         planes + width * height * 5 / 4,
                         width,
                         width / 2,
                         width,
                         height};
}

static void colours_are_those_of_bt709(void **state)
{
    static const uint8_t bars[][6] = {
        {0, 0, 0, 16, 128, 128},  {255, 255, 255, 235, 128, 128}, {255, 0, 0, 63, 102, 240},
        {0, 255, 0, 173, 42, 26}, {0, 0, 255, 32, 240, 118},
    };
    for (size_t i = 0; i < SKIT_COUNT(bars); i++) {
        uint8_t rgba[16 * 2][4] = {0};
        for (size_t k = 0; k < SKIT_COUNT(rgba); k++)
            memcpy(rgba[k], bars[i], 3);
        SkitYuvArea area = area_for(rgba[0], 16, 2);
        skit_yuv_convert(&area);
        assert_memory_equal(((uint8_t[]){*area.luma, *area.cb, *area.cr}), bars[i] + 3, 3);
    }
}

static void every_processor_converts_alike(void **state)
{
    SkitRng rng = skit_rng_for(1, "pixels");
    for (size_t width = 2, height = 6; width < 100; width += 2) {
        g_autofree uint8_t *rgba = g_malloc(width * height * 4);
        for (size_t i = 0; i < width * height * 4; i++)
            rgba[i] = skit_rng_chance(&rng, 0.3f) ? UINT8_MAX : skit_rng_next(&rng);
        SkitYuvArea fast = area_for(rgba, width, height), plain = area_for(rgba, width, height);
        skit_yuv_convert(&fast);
        skit_yuv_convert_plain(&plain);
        assert_memory_equal(fast.luma, plain.luma, width * height * 3 / 2);
    }
}

static bool read_click(void *user, int64_t first, size_t count, float *stereo)
{
    for (size_t i = 0; i < count; i++) {
        float from_click = (float)(first + (int64_t)i - click_sample);
        stereo[2 * i] = stereo[2 * i + 1] = 0.8f * expf(-from_click * from_click / 16);
    }
    return true;
}

typedef struct {
    const int *lengths; /* Of its segments, ending with 0. */
    bool draft;
    SkitSubtitles subtitles;
    const char *path;
} Sample;

/* Each frame is a lighter grey than the last, so its number can be read off it. */
static bool encode_greys(const Sample *sample, SkitSpool *spool, SkitReel *reels, int *frames)
{
    SkitVideo *video = skit_video_new(&(SkitVideoDesc){side_px, side_px, fps, sample->draft});
    bool encoded = true;
    for (size_t i = 0; encoded && sample->lengths[i]; i++) {
        encoded = skit_video_begin_segment(video, spool, &reels[i], diags);
        for (int k = 0; encoded && k < sample->lengths[i]; k++) {
            uint8_t rgba[side_px * side_px * 4];
            memset(rgba, grey_a_frame * (*frames)++, sizeof rgba);
            skit_video_paint(video, rgba, sizeof rgba / side_px, 0, 0, side_px, side_px);
            encoded = skit_video_add_frame(video, diags);
        }
        encoded = encoded && skit_video_end_segment(video, diags);
    }
    skit_video_free(video);
    return encoded;
}

static bool write_sample(const Sample *sample)
{
    SkitOutput output;
    assert_true(skit_output_begin(&output, sample->path, diags));
    SkitSpool *spool = skit_spool_new(sample->path, diags);
    SkitReel reels[8] = {0}, sound = {0};
    SkitMp4Desc mp4 = {"Greys", fps, reels, 0, &sound, sample->subtitles};
    while (sample->lengths[mp4.segment_count])
        mp4.segment_count++;
    int frames = 0;
    bool whole =
        encode_greys(sample, spool, reels, &frames) &&
        skit_audio_encode(&(SkitAudioDesc){sample_rate, frames * sample_rate / fps, read_click},
                          spool, &sound, diags) &&
        skit_mp4_write(&mp4, &output, diags);
    for (size_t i = 0; i < SKIT_COUNT(reels); i++)
        skit_reel_clear(&reels[i]);
    skit_reel_clear(&sound);
    skit_spool_free(spool);
    return skit_output_finish(&output, whole, diags);
}

static Movie played(Sample sample)
{
    sample.path = scratch_path("take: one/film.mp4");
    require(write_sample(&sample), "%s", skit_diags_text(diags, SKIT_ERROR));
    return read_movie(sample.path, fps);
}

static void every_frame_is_shown_once_and_on_time(void **state)
{
    static const int cuts[][8] = {{1}, {2}, {12, 2, 3, 9, 1}, {2, 20, 2, 2}};
    for (size_t run = 0; run < 2 * SKIT_COUNT(cuts); run++) {
        const int *lengths = cuts[run / 2];
        Movie movie = played((Sample){lengths, .draft = run % 2});
        size_t frames = 0;
        for (size_t i = 0; lengths[i]; frames += lengths[i++])
            assert_true(frames < movie.pictures.count && movie.pictures.items[frames].key);
        assert_int_equal(movie.pictures.count, frames);
        for (size_t i = 0; i < frames; i++) {
            assert_int_equal(movie.pictures.items[i].frame, i);
            assert_near(movie.pictures.items[i].luma, 16 + grey_a_frame * (double)i * 219 / 255,
                        2.5);
        }
        assert_near(movie.picture_sec, (double)frames / fps, 1e-6);
        assert_near(movie.sound_sec, (double)frames / fps, 1e-6);
        assert_true(movie.bt709);
    }
}

static void a_click_is_heard_on_its_own_sample(void **state)
{
    Movie movie = played((Sample){(int[]){6, 0}});
    size_t loudest = 0;
    for (size_t i = 0; i < movie.left.count; i++)
        if (movie.left.items[i] > movie.left.items[loudest])
            loudest = i;
    assert_int_equal(loudest, click_sample);
}

static void subtitles_keep_their_frames_and_stay_text(void **state)
{
    SkitSubtitle given[] = {
        {2, 5, "<b>Thé</b> {100%s}\n花"}, {5, 7, "{\\an8}a\\Nb"}, {20, 30, "End"}};
    Movie movie = played((Sample){(int[]){10, 20, 0}, .subtitles = {given, SKIT_COUNT(given)}});
    given[1].text = "{\u2060\\an8}a\\\u2060Nb";
    assert_int_equal(movie.subtitles.count, SKIT_COUNT(given));
    for (size_t i = 0; i < SKIT_COUNT(given); i++) {
        assert_int_equal(movie.subtitles.items[i].start_frame, given[i].start_frame);
        assert_int_equal(movie.subtitles.items[i].end_frame, given[i].end_frame);
        assert_string_equal(movie.subtitles.items[i].text, given[i].text);
    }
}

static void a_disk_that_fills_at_any_point_leaves_no_file(void **state)
{
    Sample sample = {(int[]){5, 5, 0}, .path = scratch_path("full/film.mp4")};
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_true(signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    size_t failures = 0;
    for (bool whole = false; !whole; failures += !whole) {
        assert_int_equal(skit_diags_count(diags, SKIT_ERROR), failures);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){failures * 200, usual.rlim_max});
        whole = write_sample(&sample);
        setrlimit(RLIMIT_FSIZE, &usual);
        g_autoptr(GDir) folder = g_dir_open(scratch_path("full"), 0, NULL);
        assert_int_equal(g_dir_read_name(folder) != NULL, whole);
    }
    assert_reported("file.unwritable");
    assert_int_equal(read_movie(sample.path, fps).pictures.count, 10);
}

static void a_png_loses_nothing(void **state)
{
    const uint8_t rgba[] = {1, 2, 3, 255, 250, 128, 0, 255};
    const char *path = scratch_path("still.png");
    assert_true(skit_png_write(&(SkitPngDesc){rgba, 4, 1, 2}, path, diags));
    cairo_surface_t *read = cairo_image_surface_create_from_png(path);
    assert_int_equal(cairo_image_surface_get_height(read), 2);
    assert_memory_equal(cairo_image_surface_get_data(read), ((uint32_t[]){0xFF010203, 0xFFFA8000}),
                        8);
    cairo_surface_destroy(read);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(colours_are_those_of_bt709),
        TEST(every_processor_converts_alike),
        TEST(every_frame_is_shown_once_and_on_time),
        TEST(a_click_is_heard_on_its_own_sample),
        TEST(subtitles_keep_their_frames_and_stay_text),
        TEST(a_disk_that_fills_at_any_point_leaves_no_file),
        TEST(a_png_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
