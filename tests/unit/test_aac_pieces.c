/* Sound that is encoded in pieces plays as well at the seams as sound that is encoded whole. */
#include "base/rng.h"
#include "media/audio.h"
#include "support/check.h"

enum { rate_hz = 48000, packet = SKIT_AAC_PACKET_SAMPLES, sample_count = 60 * packet + 300 };

static float wave[sample_count];

/* Knocks on a hum. Each makes the encoder change its window, and they fall all over the packets. */
static void make_wave(void)
{
    SkitRng rng = skit_rng_for(1, "knocks");
    float knock = 0;
    for (int i = 0; i < sample_count; i++) {
        knock = skit_rng_chance(&rng, 1.0f / (3 * packet)) ? 0.5f : knock * 0.99f;
        wave[i] = 0.2f * sinf((float)i * 0.03f) + knock * sinf((float)i * 0.7f);
    }
}

static bool read_wave(void *user, int64_t first, size_t count, float *stereo)
{
    for (size_t i = 0; i < 2 * count; i++)
        stereo[i] = wave[first + (int64_t)i / 2];
    return true;
}

/* The root of the mean squared error, in the packet where it is greatest. */
static double worst_error(int64_t piece_samples)
{
    SkitSpool *spool = skit_spool_new(scratch_path("sound"), diags);
    AVCodecContext *decoder = avcodec_alloc_context3(avcodec_find_decoder(AV_CODEC_ID_AAC));
    AVPacket *coded = av_packet_alloc();
    AVFrame *heard = av_frame_alloc();
    double worst = 0;
    int64_t at = -packet;
    for (int64_t first = 0; first < sample_count; first += piece_samples) {
        SkitAudioDesc desc = {rate_hz, sample_count, read_wave, NULL, first, first + piece_samples};
        SkitReel reel = {0};
        assert_true(skit_audio_encode(&desc, spool, &reel, diags));
        if (!first)
            assert_true(avcodec_parameters_to_context(decoder, reel.format) >= 0 &&
                        avcodec_open2(decoder, NULL, NULL) == 0);
        for (SkitReel rest = reel; rest.packet_count; at += packet) {
            assert_true(skit_reel_read(&rest, coded, diags));
            assert_int_equal(coded->pts, at);
            assert_true(!avcodec_send_packet(decoder, coded) &&
                        !avcodec_receive_frame(decoder, heard));
            double sum = 0;
            for (int i = 0; at >= 0 && i < packet && at + i < sample_count; i++)
                sum += pow(((const float *)heard->data[0])[i] - wave[at + i], 2);
            worst = fmax(worst, sqrt(sum / packet));
        }
        skit_reel_clear(&reel);
    }
    assert_between(at, sample_count, sample_count + packet - 1);
    av_frame_free(&heard);
    av_packet_free(&coded);
    avcodec_free_context(&decoder);
    skit_spool_free(spool);
    return worst;
}

static void a_seam_anywhere_is_as_true_as_none(void **state)
{
    make_wave();
    double whole = worst_error(sample_count);
    assert_between(whole, 1e-5, 0.02);
    assert_between(worst_error(packet), 0, 1.5 * whole);
    assert_between(worst_error((int64_t)7 * packet), 0, 1.5 * whole);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(a_seam_anywhere_is_as_true_as_none)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
