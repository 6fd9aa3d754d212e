/* From painted pixels to H.264: what is found to have changed, and the frames that hold. */
#include <stdint.h>
#include <x264.h>

#include "base/rng.h"
#include "media/canvas.h"
#include "media/held_frame.h"
#include "media/video.h"
#include "media/yuv.h"
#include "support/check.h"

/* Neither is a whole number of macroblocks, and half of each is odd. */
enum { width = 106, height = 58, stride = width * 4 };

static SkitPatch scribble(uint8_t *rgba, int across, int down, SkitRng *rng)
{
    SkitPatch patch = {rgba, stride};
    patch.x = (int)skit_rng_below(rng, across);
    patch.y = (int)skit_rng_below(rng, down);
    patch.width = 1 + (int)skit_rng_below(rng, MIN(across - patch.x, 30));
    patch.height = 1 + (int)skit_rng_below(rng, MIN(down - patch.y, 30));
    uint32_t color = skit_rng_next(rng);
    for (int y = patch.y; y < patch.y + patch.height; y++)
        for (int x = patch.x; x < patch.x + patch.width; x++)
            memcpy(&rgba[y * stride + x * 4], &color, 4);
    return patch;
}

static bool same_macroblock(const SkitCanvas *a, const SkitCanvas *b, int index)
{
    for (int i = 0; i < SKIT_PLANE_COUNT; i++) {
        size_t side = i ? 8 : 16, pitch = a->picture.strides[i];
        size_t at = (index / a->columns * pitch + index % a->columns) * side;
        for (size_t y = 0; y < side; y++, at += pitch)
            if (memcmp(a->picture.planes[i] + at, b->picture.planes[i] + at, side) != 0)
                return false;
    }
    return true;
}

static void patches_add_up_to_the_whole_and_mark_just_what_changed(void **state)
{
    SkitRng rng = skit_rng_for(1, "patches");
    for (int scale = 1; scale <= 2; scale++) {
        void (*paint)(SkitCanvas *, const SkitPatch *) =
            scale == 1 ? skit_canvas_paint : skit_canvas_paint_doubled;
        uint8_t *rgba = SKIT_NEW_ARRAY(arena, uint8_t, (size_t)stride * height);
        SkitPatch whole = {rgba, stride, 0, 0, width / scale, height / scale};
        SkitCanvas patched, repainted;
        skit_canvas_init(&patched, width, height);
        skit_canvas_init(&repainted, width, height);
        paint(&patched, &whole);
        paint(&repainted, &whole);
        int count = patched.columns * patched.rows;
        for (int round = 0; round < 200; round++) {
            memset(patched.changed, false, count);
            SkitPatch patch = scribble(rgba, whole.width, whole.height, &rng);
            paint(&patched, &patch);
            for (int i = 0; i < count; i++)
                assert_int_equal(patched.changed[i], !same_macroblock(&patched, &repainted, i));
            paint(&repainted, &whole);
            for (int i = 0; i < count; i++)
                assert_true(same_macroblock(&patched, &repainted, i));
        }
        skit_canvas_clear(&patched);
        skit_canvas_clear(&repainted);
    }
}

static void a_doubled_ramp_is_a_ramp(void **state)
{
    uint8_t *rgba = SKIT_NEW_ARRAY(arena, uint8_t, (size_t)stride * height);
    for (int y = 0; y < height / 2; y++)
        for (int x = 0; x < width / 2; x++)
            memset(&rgba[y * stride + x * 4], 2 * x + 4 * y, 4);
    SkitCanvas canvas;
    skit_canvas_init(&canvas, width, height);
    skit_canvas_paint_doubled(&canvas, &(SkitPatch){rgba, stride, 0, 0, width / 2, height / 2});
    for (int y = 0; y < height - 1; y++)
        for (int x = 0; x < width - 1; x++)
            assert_near(canvas.picture.planes[0][y * canvas.picture.strides[0] + x],
                        16 + (x + 2 * y) * 219.0 / 255, 1.5);
    skit_canvas_clear(&canvas);
}

static void every_processor_converts_a_row_alike(void **state)
{
    SkitRng rng = skit_rng_for(1, "row");
    uint8_t rgba[stride], fast[3][width], plain[3][width];
    for (size_t i = 0; i < sizeof rgba; i++)
        rgba[i] = skit_rng_chance(&rng, 0.3f) ? UINT8_MAX : skit_rng_next(&rng);
    skit_yuv_convert_row(rgba, width, (uint8_t *const[]){fast[0], fast[1], fast[2]});
    skit_yuv_convert_row_plain(rgba, width, (uint8_t *const[]){plain[0], plain[1], plain[2]});
    assert_memory_equal(fast, plain, sizeof fast);
}

/* A decoder forgives a slice that does not end where it should, so x264 is the judge. */
static void a_held_frame_skips_as_x264_would(void **state)
{
    for (int columns = 1; columns < 200; columns += 1 + columns / 4) {
        int rows = 1 + columns / 3;
        x264_param_t settings;
        x264_param_default_preset(&settings, "ultrafast", "zerolatency");
        settings.i_width = 16 * columns;
        settings.i_height = 16 * rows;
        settings.i_threads = settings.b_cabac = settings.b_stitchable = 1;
        settings.i_log_level = X264_LOG_NONE;
        x264_param_parse(&settings, "qp", "51");
        x264_t *encoder = x264_encoder_open(&settings);
        x264_picture_t grey, made;
        x264_picture_alloc(&grey, X264_CSP_I420, settings.i_width, settings.i_height);
        memset(grey.img.plane[0], 128, (size_t)columns * rows * 384);
        x264_nal_t *unit;
        int count;
        for (int frame = 0; frame < 2; frame++, grey.i_pts++)
            assert_true(x264_encoder_encode(encoder, &unit, &count, &grey, &made) > 0);

        const size_t header_bytes = 9;
        g_autoptr(GByteArray) held = skit_held_frame(&(SkitHeldFrameDesc){columns * rows, true});
        assert_int_equal(held->len, unit->i_payload);
        assert_memory_equal(held->data + header_bytes, unit->p_payload + header_bytes,
                            held->len - header_bytes);
        x264_picture_clean(&grey);
        x264_encoder_close(encoder);
    }
}

static AVCodecContext *strict_decoder(const AVCodecParameters *format)
{
    AVCodecContext *decoder = avcodec_alloc_context3(avcodec_find_decoder(AV_CODEC_ID_H264));
    assert_true(avcodec_parameters_to_context(decoder, format) >= 0);
    decoder->err_recognition = AV_EF_EXPLODE | AV_EF_BITSTREAM | AV_EF_AGGRESSIVE;
    assert_int_equal(avcodec_open2(decoder, NULL, NULL), 0);
    return decoder;
}

/* Long enough for the frame number to wrap, with holds of every length up to four. */
static void drawings_are_held_for_just_their_frames(void **state)
{
    enum { frames = 90 };
    for (int draft = 0; draft < 2; draft++) {
        SkitRng rng = skit_rng_for(draft, "holds");
        SkitSpool *spool = skit_spool_new(scratch_path("film.mp4"), diags);
        SkitVideo *video = skit_video_new(&(SkitVideoDesc){width, height, 24, draft});
        SkitReel reel;
        assert_true(skit_video_begin_segment(video, spool, &reel, diags));
        uint8_t rgba[stride * height], greys[frames];
        memset(rgba, 0, sizeof rgba);
        for (int frame = 0, due = 0; frame < frames; frame++) {
            if (frame == due) {
                due += 1 + (int)skit_rng_below(&rng, 4);
                memset(rgba, (rgba[0] + 70) % 256, (size_t)stride * 16);
                skit_video_paint(video, rgba, stride, 0, 0, width, height);
            }
            greys[frame] = rgba[0];
            assert_true(skit_video_add_frame(video, diags));
        }
        assert_true(skit_video_end_segment(video, diags));
        assert_int_equal(reel.packet_count, frames);

        AVCodecContext *decoder = strict_decoder(reel.format);
        AVPacket *packet = av_packet_alloc();
        AVFrame *shown = av_frame_alloc();
        SkitReel rest = reel;
        int held = 0;
        for (int frame = 0; frame < frames; frame++) {
            assert_true(skit_reel_read(&rest, packet, diags));
            held += packet->size < 13;
            assert_int_equal(avcodec_send_packet(decoder, packet), 0);
            assert_int_equal(avcodec_receive_frame(decoder, shown), 0);
            assert_int_equal(shown->decode_error_flags, 0);
            assert_int_equal(shown->pts, frame);
            assert_near(shown->data[0][0], 16 + greys[frame] * 219.0 / 255, 4);
            assert_near(shown->data[0][(size_t)40 * shown->linesize[0]], 16, 2);
        }
        assert_true(held > frames / 2);
        av_frame_free(&shown);
        av_packet_free(&packet);
        avcodec_free_context(&decoder);
        skit_reel_clear(&reel);
        skit_video_free(video);
        skit_spool_free(spool);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(patches_add_up_to_the_whole_and_mark_just_what_changed),
        TEST(a_doubled_ramp_is_a_ramp),
        TEST(every_processor_converts_a_row_alike),
        TEST(a_held_frame_skips_as_x264_would),
        TEST(drawings_are_held_for_just_their_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
