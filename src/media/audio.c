#include "media/audio.h"

#include <glib.h>
#include <libavutil/opt.h>

enum { channels = 2, bits_a_second = 128000, packets_a_read = 48 };

static bool encode_samples(AVCodecContext *encoder, const float *stereo, int64_t first, int count,
                           SkitReel *reel, SkitDiags *diags)
{
    AVFrame *frame = skit_av_must(av_frame_alloc());
    frame->format = encoder->sample_fmt;
    frame->ch_layout = encoder->ch_layout;
    frame->nb_samples = count;
    frame->pts = first;
    if (av_frame_get_buffer(frame, 0) < 0)
        g_abort();
    for (int channel = 0; channel < channels; channel++)
        for (int i = 0; i < count; i++)
            ((float *)frame->data[channel])[i] = stereo[i * channels + channel];
    bool encoded = skit_reel_encode(reel, encoder, frame, diags);
    av_frame_free(&frame);
    return encoded;
}

static bool encode_all(const SkitAudioDesc *desc, AVCodecContext *encoder, SkitReel *reel,
                       SkitDiags *diags)
{
    const int64_t packet_samples = encoder->frame_size, block = packet_samples * packets_a_read;
    g_autofree float *stereo = g_new(float, (size_t)block *channels);
    for (int64_t first = 0; first < desc->sample_count; first += block) {
        int64_t count = MIN(block, desc->sample_count - first);
        if (!desc->read(desc->user, first, (size_t)count, stereo))
            return false;
        for (int64_t at = 0; at < count; at += packet_samples)
            if (!encode_samples(encoder, stereo + at * channels, first + at,
                                (int)MIN(packet_samples, count - at), reel, diags))
                return false;
    }
    return skit_reel_encode(reel, encoder, NULL, diags);
}

bool skit_audio_encode(const SkitAudioDesc *desc, SkitSpool *spool, SkitReel *reel,
                       SkitDiags *diags)
{
    AVCodecContext *encoder = skit_av_encoder("aac", diags);
    if (!encoder)
        return false;
    encoder->sample_fmt = AV_SAMPLE_FMT_FLTP;
    encoder->sample_rate = desc->sample_rate;
    encoder->time_base = (AVRational){1, desc->sample_rate};
    encoder->bit_rate = bits_a_second;
    av_channel_layout_default(&encoder->ch_layout, channels);
    av_opt_set(encoder->priv_data, "aac_coder", "fast", 0);
    /* Noise that the decoder makes up has peaks that the limiter never saw. */
    av_opt_set_int(encoder->priv_data, "aac_pns", 0, 0);

    bool encoded = skit_av_ok(avcodec_open2(encoder, NULL, NULL), "start the AAC encoder", diags);
    if (encoded) {
        *reel = skit_reel_begin(spool, encoder);
        encoded = encode_all(desc, encoder, reel, diags);
    }
    avcodec_free_context(&encoder);
    return encoded;
}
