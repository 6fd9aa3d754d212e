#include "export/webm.h"

#include <libavformat/avformat.h>
#include <libavutil/opt.h>

#include "export/batch.h"
#include "export/subtitle_files.h"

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
    const char *path;
    SkitDiags *diags;
    AVFormatContext *file;
    AVCodecContext *opus;
    AVPacket *packet;
    int64_t frames, samples; /* Those that are done. */
    size_t subtitles;
} Muxer;

static bool written(const Muxer *m, int result)
{
    int fault = result < 0 || !m->file->pb ? result : m->file->pb->error;
    return fault >= 0 || skit_unwritable(m->path, av_err2str(fault), m->diags);
}

static bool put_packet(Muxer *m, int track, int ticks_a_second)
{
    m->packet->stream_index = track;
    av_packet_rescale_ts(m->packet, (AVRational){1, ticks_a_second},
                         m->file->streams[track]->time_base);
    return written(m, av_write_frame(m->file, m->packet));
}

static bool write_header(Muxer *m)
{
    const SkitWebmDesc *desc = m->desc;
    AVStream *picture = skit_av_must(avformat_new_stream(m->file, NULL));
    AVStream *sound = skit_av_must(avformat_new_stream(m->file, NULL));
    picture->avg_frame_rate = (AVRational){desc->fps, 1};
    if (desc->subtitles.count) {
        AVStream *text = skit_av_must(avformat_new_stream(m->file, NULL));
        text->codecpar->codec_type = AVMEDIA_TYPE_SUBTITLE;
        text->codecpar->codec_id = AV_CODEC_ID_WEBVTT;
    }
    av_dict_set(&m->file->metadata, "title", desc->title, 0);
    m->file->flags |= AVFMT_FLAG_BITEXACT;
    return written(m, avcodec_parameters_copy(picture->codecpar, desc->segments[0].format)) &&
           written(m, avcodec_parameters_from_context(sound->codecpar, m->opus)) &&
           written(m, avio_open(&m->file->pb, m->file->url, AVIO_FLAG_WRITE)) &&
           written(m, avformat_write_header(m->file, NULL));
}

/* A NULL frame takes what the encoder still holds. */
static bool encode_sound(Muxer *m, const AVFrame *frame)
{
    int result = avcodec_send_frame(m->opus, frame);
    while (result >= 0 && (result = avcodec_receive_packet(m->opus, m->packet)) >= 0)
        if (!put_packet(m, sound_track, m->opus->sample_rate))
            return false;
    return result == AVERROR(EAGAIN) || result == AVERROR_EOF ||
           skit_av_ok(result, "encode the sound", m->diags);
}

static bool write_sound(Muxer *m)
{
    const SkitAudioDesc *sound = &m->desc->sound;
    int64_t due = MIN(m->frames * sound->sample_rate / m->desc->fps, sound->sample_count);
    bool well = true;
    while (well && m->samples < due) {
        AVFrame *frame = skit_av_must(av_frame_alloc());
        frame->nb_samples = (int)MIN(m->opus->frame_size, sound->sample_count - m->samples);
        frame->format = m->opus->sample_fmt;
        frame->ch_layout = m->opus->ch_layout;
        frame->pts = m->samples + (muxer_adds_priming ? 0 : m->opus->initial_padding);
        well = skit_av_ok(av_frame_get_buffer(frame, 0), "encode the sound", m->diags) &&
               sound->read(sound->user, m->samples, (size_t)frame->nb_samples,
                           (float *)frame->data[0]) &&
               encode_sound(m, frame);
        m->samples += frame->nb_samples;
        av_frame_free(&frame);
    }
    return well;
}

static bool write_subtitles(Muxer *m)
{
    const SkitSubtitles *all = &m->desc->subtitles;
    while (m->subtitles < all->count && all->items[m->subtitles].start_frame < m->frames) {
        const SkitSubtitle *subtitle = &all->items[m->subtitles++];
        g_autofree char *text = skit_vtt_escape(subtitle->text);
        av_packet_unref(m->packet);
        m->packet->data = (uint8_t *)text;
        m->packet->size = (int)strlen(text);
        m->packet->pts = m->packet->dts = subtitle->start_frame;
        m->packet->duration = subtitle->end_frame - subtitle->start_frame;
        bool well = put_packet(m, subtitle_track, m->desc->fps);
        av_packet_unref(m->packet);
        if (!well)
            return false;
    }
    return true;
}

static bool write_tracks(Muxer *m)
{
    for (size_t i = 0; i < m->desc->segment_count; i++) {
        for (SkitReel rest = m->desc->segments[i]; rest.packet_count;) {
            if (!skit_reel_read(&rest, m->packet, m->diags))
                return false;
            m->packet->pts = m->packet->dts = m->frames++;
            m->packet->duration = 1;
            if (!put_packet(m, picture_track, m->desc->fps) || !write_subtitles(m) ||
                !write_sound(m))
                return false;
        }
    }
    return encode_sound(m, NULL);
}

bool skit_webm_write(const SkitWebmDesc *desc, const SkitOutput *output, SkitDiags *diags)
{
    Muxer m = {desc, output->path, diags};
    g_autofree char *url = g_strconcat("file:", output->draft, NULL);
    if (!skit_av_ok(avformat_alloc_output_context2(&m.file, NULL, "webm", url), "write WebM",
                    diags))
        return false;
    m.packet = skit_av_must(av_packet_alloc());
    m.opus = opus_encoder(desc->sound.sample_rate, diags);
    bool whole = m.opus && write_header(&m) && write_tracks(&m) &&
                 written(&m, av_write_trailer(m.file)) && written(&m, avio_closep(&m.file->pb));
    avcodec_free_context(&m.opus);
    avio_closep(&m.file->pb);
    avformat_free_context(m.file);
    av_packet_free(&m.packet);
    return whole;
}
