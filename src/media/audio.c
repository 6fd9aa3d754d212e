#include "media/audio.h"

#include <glib.h>
#include <libavutil/opt.h>

enum { channels = 2, bits_a_second = 128000, packet_samples = SKIT_AAC_PACKET_SAMPLES };

/* A packet overlaps its neighbours, in a window whose shape the sound on both sides decides. With
 * this much of that sound, the encoders on the two sides of a seam decide alike. */
enum { run_up_samples = 8 * packet_samples, run_out_samples = 3 * packet_samples };

typedef struct {
    AVCodecContext *encoder;
    AVFrame *frame;
    AVPacket *packet;
    int64_t first_pts, end_pts; /* Of the packets that are kept. */
    SkitReel *reel;
    SkitDiags *diags;
} Piece;

/* A NULL frame takes what the encoder still holds. */
static bool encode_frame(Piece *piece, const AVFrame *frame)
{
    int result = avcodec_send_frame(piece->encoder, frame);
    while (result >= 0 && (result = avcodec_receive_packet(piece->encoder, piece->packet)) >= 0)
        if (piece->packet->pts >= piece->first_pts && piece->packet->pts < piece->end_pts &&
            !skit_reel_add(piece->reel, piece->packet, piece->diags))
            return false;
    return result == AVERROR(EAGAIN) || result == AVERROR_EOF ||
           skit_av_ok(result, "encode the sound", piece->diags);
}

static bool encode_samples(Piece *piece, const float *stereo, int64_t first, int count)
{
    AVFrame *frame = piece->frame;
    av_frame_unref(frame);
    frame->format = piece->encoder->sample_fmt;
    frame->ch_layout = piece->encoder->ch_layout;
    frame->nb_samples = count;
    frame->pts = first;
    if (av_frame_get_buffer(frame, 0) < 0)
        g_abort();
    for (int channel = 0; channel < channels; channel++)
        for (int i = 0; i < count; i++)
            ((float *)frame->data[channel])[i] = stereo[i * channels + channel];
    return encode_frame(piece, frame);
}

static bool encode_piece(const SkitAudioDesc *desc, AVCodecContext *encoder, SkitReel *reel,
                         SkitDiags *diags)
{
    g_assert(encoder->frame_size == packet_samples && desc->first_sample % packet_samples == 0);
    bool last = !desc->end_sample || desc->end_sample >= desc->sample_count;
    Piece piece = {encoder,
                   skit_av_must(av_frame_alloc()),
                   skit_av_must(av_packet_alloc()),
                   desc->first_sample - encoder->initial_padding,
                   last ? INT64_MAX : desc->end_sample - encoder->initial_padding,
                   reel,
                   diags};
    int64_t end =
        last ? desc->sample_count : MIN(desc->end_sample + run_out_samples, desc->sample_count);
    bool whole = true;
    for (int64_t at = MAX(desc->first_sample - run_up_samples, 0); whole && at < end;
         at += packet_samples) {
        float stereo[packet_samples * channels];
        int count = (int)MIN(packet_samples, end - at);
        whole = desc->read(desc->user, at, (size_t)count, stereo) &&
                encode_samples(&piece, stereo, at, count);
    }
    whole = whole && encode_frame(&piece, NULL);
    av_packet_free(&piece.packet);
    av_frame_free(&piece.frame);
    return whole;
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
    if (desc->draft)
        av_opt_set_from_string(encoder->priv_data, "aac_tns=0:aac_is=0:aac_ms=0", NULL, "=", ":");

    bool encoded = skit_av_ok(avcodec_open2(encoder, NULL, NULL), "start the AAC encoder", diags);
    if (encoded) {
        *reel = skit_reel_begin(spool, encoder);
        encoded = encode_piece(desc, encoder, reel, diags);
    }
    avcodec_free_context(&encoder);
    return encoded;
}
