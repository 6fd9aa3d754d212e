/* FFmpeg is held to plain files in plain formats. Left to itself it would follow a playlist to
 * other files, or to the network. */
#include "media/audio_file.h"

#include <glib.h>
#include <libavformat/avformat.h>
#include <libswresample/swresample.h>

#include "media/av.h"

static const char *const not_sound = "it is not WAV, FLAC, AIFF, MP3, Ogg or M4A sound";
static const char *const damaged = "it is damaged";

typedef struct {
    const SkitAudioFileDesc *desc;
    AVFormatContext *format;
    AVCodecContext *decoder;
    SwrContext *resampler;
    int stream;
    GArray *samples;
} Reader;

static bool open_stream(Reader *reader)
{
    AVDictionary *limits = NULL;
    av_dict_set(&limits, "protocol_whitelist", "file", 0);
    av_dict_set(&limits, "format_whitelist", "wav,flac,aiff,mp3,ogg,m4a", 0);
    g_autofree char *url = g_strconcat("file:", reader->desc->path, NULL);
    int opened = avformat_open_input(&reader->format, url, NULL, &limits);
    av_dict_free(&limits);
    if (opened < 0 || avformat_find_stream_info(reader->format, NULL) < 0)
        return false;

    const AVCodec *codec = NULL;
    reader->stream = av_find_best_stream(reader->format, AVMEDIA_TYPE_AUDIO, -1, -1, &codec, 0);
    if (reader->stream < 0)
        return false;
    const AVStream *stream = reader->format->streams[reader->stream];
    reader->decoder = skit_av_must(avcodec_alloc_context3(codec));
    reader->decoder->flags |= AV_CODEC_FLAG_BITEXACT;
    reader->decoder->pkt_timebase = stream->time_base;
    return avcodec_parameters_to_context(reader->decoder, stream->codecpar) >= 0 &&
           avcodec_open2(reader->decoder, codec, NULL) >= 0;
}

/* With no `decoded`, it takes what the resampler has held back. */
static bool append(Reader *reader, AVFrame *decoded)
{
    if (decoded && decoded->ch_layout.order == AV_CHANNEL_ORDER_UNSPEC)
        av_channel_layout_default(&decoded->ch_layout, decoded->ch_layout.nb_channels);
    AVFrame *frame = skit_av_must(av_frame_alloc());
    frame->format = AV_SAMPLE_FMT_S16;
    frame->sample_rate = reader->desc->sample_rate;
    av_channel_layout_default(&frame->ch_layout, reader->desc->channels);
    bool converted = swr_convert_frame(reader->resampler, frame, decoded) >= 0;
    if (converted)
        g_array_append_vals(reader->samples, frame->data[0], (guint)frame->nb_samples);
    av_frame_free(&frame);
    return converted;
}

static bool decode(Reader *reader, const AVPacket *packet)
{
    /* A player skips a bad packet, and many an MP3 ends in one. */
    avcodec_send_packet(reader->decoder, packet);
    AVFrame *frame = skit_av_must(av_frame_alloc());
    bool sound = true;
    while (sound && avcodec_receive_frame(reader->decoder, frame) >= 0)
        sound = append(reader, frame);
    av_frame_free(&frame);
    return sound;
}

static const char *read_samples(Reader *reader, size_t most)
{
    if (!g_file_test(reader->desc->path, G_FILE_TEST_IS_REGULAR))
        return "there is no such file";
    if (!open_stream(reader))
        return not_sound;

    AVPacket *packet = skit_av_must(av_packet_alloc());
    bool sound = true;
    while (sound && reader->samples->len <= most && av_read_frame(reader->format, packet) >= 0) {
        sound = packet->stream_index != reader->stream || decode(reader, packet);
        av_packet_unref(packet);
    }
    av_packet_free(&packet);
    if (!sound || !decode(reader, NULL))
        return damaged;
    if (!reader->samples->len)
        return "it holds no sound";
    append(reader, NULL);
    return NULL;
}

SkitPcm skit_audio_file_read(const SkitAudioFileDesc *desc)
{
    skit_av_quiet();
    g_autoptr(GArray) samples =
        g_array_new(FALSE, FALSE, (guint)desc->channels * (guint)sizeof(int16_t));
    Reader reader = {desc, .resampler = skit_av_must(swr_alloc()), .samples = samples};
    size_t most = (size_t)((double)desc->most_sec * desc->sample_rate);
    SkitPcm pcm = {.fault = read_samples(&reader, most)};
    if (!pcm.fault) {
        pcm.count = MIN(samples->len, most);
        pcm.cut = samples->len > most;
        pcm.samples = g_array_steal(samples, NULL);
    }
    swr_free(&reader.resampler);
    avcodec_free_context(&reader.decoder);
    avformat_close_input(&reader.format);
    return pcm;
}
