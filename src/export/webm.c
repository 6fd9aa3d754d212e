#include "export/webm.h"

#include <libavutil/opt.h>

#include "export/subtitle_files.h"
#include "media/muxer.h"

enum { picture_track, sound_track, subtitle_track };
enum { channels = 2, opus_bits_a_second = 112000 };

/* WebM's times include Opus's priming, which a player takes off them again. */
static const bool muxer_adds_priming = LIBAVFORMAT_VERSION_MAJOR >= 60;

static AVCodecContext *opened(AVCodecContext *encoder, const char *deed, SkitDiags *diags)
{
    if (!skit_av_ok(avcodec_open2(encoder, NULL, NULL), deed, diags))
        avcodec_free_context(&encoder);
    return encoder;
}

AVCodecContext *skit_vp9_encoder(int width, int height, int fps, bool draft, SkitDiags *diags)
{
    AVCodecContext *encoder = skit_av_encoder("libvpx-vp9", diags);
    if (!encoder)
        return NULL;
    encoder->width = width;
    encoder->height = height;
    encoder->framerate = (AVRational){fps, 1};
    encoder->time_base = av_inv_q(encoder->framerate);
    encoder->pix_fmt = AV_PIX_FMT_YUV420P;
    encoder->color_range = AVCOL_RANGE_MPEG;
    encoder->colorspace = AVCOL_SPC_BT709;
    encoder->color_primaries = AVCOL_PRI_BT709;
    encoder->color_trc = AVCOL_TRC_BT709;
    encoder->chroma_sample_location = AVCHROMA_LOC_CENTER;
    encoder->bit_rate = 0;         /* So the quality is constant. */
    encoder->gop_size = INT16_MAX; /* A segment is short enough to seek in. */
    av_opt_set(encoder->priv_data, "deadline", "realtime", 0);
    av_opt_set_int(encoder->priv_data, "cpu-used", draft ? 8 : 6, 0);
    av_opt_set_int(encoder->priv_data, "crf", 28, 0);
    av_opt_set_int(encoder->priv_data, "lag-in-frames", 0, 0);
    return opened(encoder, "start the VP9 encoder", diags);
}

static AVCodecContext *opus_encoder(int sample_rate, SkitDiags *diags)
{
    AVCodecContext *encoder = skit_av_encoder("libopus", diags);
    if (!encoder)
        return NULL;
    av_channel_layout_default(&encoder->ch_layout, channels);
    encoder->sample_fmt = AV_SAMPLE_FMT_FLT;
    encoder->sample_rate = sample_rate;
    encoder->time_base = (AVRational){1, sample_rate};
    encoder->bit_rate = opus_bits_a_second;
    return opened(encoder, "start the Opus encoder", diags);
}

typedef struct {
    const SkitWebmDesc *desc;
    SkitMuxer out;
    AVCodecContext *opus;
    int64_t frames, samples; /* Those that are done. */
    size_t subtitles;
} Writer;

static bool write_header(Writer *w)
{
    const SkitWebmDesc *desc = w->desc;
    AVStream *picture = skit_muxer_add_track(&w->out, desc->segments[0].format);
    AVStream *sound = skit_muxer_add_track(&w->out, NULL);
    picture->avg_frame_rate = (AVRational){desc->fps, 1};
    if (desc->subtitles.count) {
        AVStream *text = skit_muxer_add_track(&w->out, NULL);
        text->codecpar->codec_type = AVMEDIA_TYPE_SUBTITLE;
        text->codecpar->codec_id = AV_CODEC_ID_WEBVTT;
    }
    return skit_av_ok(avcodec_parameters_from_context(sound->codecpar, w->opus), "encode the sound",
                      w->out.diags) &&
           skit_muxer_begin(&w->out);
}

/* A NULL frame takes what the encoder still holds. */
static bool encode_sound(Writer *w, const AVFrame *frame)
{
    int result = avcodec_send_frame(w->opus, frame);
    while (result >= 0 && (result = avcodec_receive_packet(w->opus, w->out.packet)) >= 0)
        if (!skit_muxer_write(&w->out, sound_track, w->opus->sample_rate))
            return false;
    return result == AVERROR(EAGAIN) || result == AVERROR_EOF ||
           skit_av_ok(result, "encode the sound", w->out.diags);
}

static bool write_sound(Writer *w)
{
    const SkitAudioDesc *sound = &w->desc->sound;
    int64_t due = MIN(w->frames * sound->sample_rate / w->desc->fps, sound->sample_count);
    bool well = true;
    while (well && w->samples < due) {
        AVFrame *frame = skit_av_must(av_frame_alloc());
        frame->nb_samples = (int)MIN(w->opus->frame_size, sound->sample_count - w->samples);
        frame->format = w->opus->sample_fmt;
        frame->ch_layout = w->opus->ch_layout;
        frame->pts = w->samples + (muxer_adds_priming ? 0 : w->opus->initial_padding);
        well = skit_av_ok(av_frame_get_buffer(frame, 0), "encode the sound", w->out.diags) &&
               sound->read(sound->user, w->samples, (size_t)frame->nb_samples,
                           (float *)frame->data[0]) &&
               encode_sound(w, frame);
        w->samples += frame->nb_samples;
        av_frame_free(&frame);
    }
    return well;
}

static bool write_subtitles(Writer *w)
{
    const SkitSubtitles *all = &w->desc->subtitles;
    while (w->subtitles < all->count && all->items[w->subtitles].start_frame < w->frames) {
        const SkitSubtitle *subtitle = &all->items[w->subtitles++];
        g_autofree char *text = skit_vtt_escape(subtitle->text);
        av_packet_unref(w->out.packet);
        w->out.packet->data = (uint8_t *)text;
        w->out.packet->size = (int)strlen(text);
        w->out.packet->pts = w->out.packet->dts = subtitle->start_frame;
        w->out.packet->duration = subtitle->end_frame - subtitle->start_frame;
        bool well = skit_muxer_write(&w->out, subtitle_track, w->desc->fps);
        av_packet_unref(w->out.packet);
        if (!well)
            return false;
    }
    return true;
}

static bool write_tracks(Writer *w)
{
    for (size_t i = 0; i < w->desc->segment_count; i++) {
        for (SkitReel rest = w->desc->segments[i]; rest.packet_count;) {
            if (!skit_reel_read(&rest, w->out.packet, w->out.diags))
                return false;
            w->out.packet->pts = w->out.packet->dts = w->frames++;
            w->out.packet->duration = 1;
            if (!skit_muxer_write(&w->out, picture_track, w->desc->fps) || !write_subtitles(w) ||
                !write_sound(w))
                return false;
        }
    }
    return encode_sound(w, NULL);
}

bool skit_webm_write(const SkitWebmDesc *desc, const SkitOutput *output, SkitDiags *diags)
{
    Writer w = {desc, .opus = opus_encoder(desc->sound.sample_rate, diags)};
    bool whole = w.opus && skit_muxer_open(&w.out, "webm", output, desc->title, diags) &&
                 write_header(&w) && write_tracks(&w) && skit_muxer_end(&w.out);
    avcodec_free_context(&w.opus);
    skit_muxer_close(&w.out);
    return whole;
}
