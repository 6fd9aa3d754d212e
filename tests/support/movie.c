#include "support/movie.h"

#include <libavformat/avformat.h>

static AVCodecContext *open_decoder(const AVStream *track)
{
    AVCodecContext *decoder =
        avcodec_alloc_context3(avcodec_find_decoder(track->codecpar->codec_id));
    assert_true(avcodec_parameters_to_context(decoder, track->codecpar) >= 0);
    decoder->pkt_timebase = track->time_base;
    decoder->err_recognition = AV_EF_EXPLODE;
    assert_int_equal(avcodec_open2(decoder, NULL, NULL), 0);
    return decoder;
}

static int32_t frame_at(int64_t time, AVRational unit, int fps)
{
    return (int32_t)av_rescale_q(time, unit, (AVRational){1, fps});
}

static void decode(AVCodecContext *decoder, const AVPacket *packet, int fps, Movie *movie)
{
    AVFrame *frame = av_frame_alloc();
    assert_int_equal(avcodec_send_packet(decoder, packet), 0);
    while (avcodec_receive_frame(decoder, frame) == 0) {
        for (int i = 0; i < frame->nb_samples; i++)
            SKIT_PUSH(arena, movie->left, ((float *)frame->data[0])[i]);
        if (decoder->codec_type != AVMEDIA_TYPE_VIDEO)
            continue;
        SKIT_PUSH(arena, movie->pictures,
                  (MoviePicture){frame_at(frame->pts, decoder->pkt_timebase, fps), *frame->data[0],
                                 *frame->data[1], *frame->data[2], frame->key_frame});
        movie->bt709 =
            frame->format == AV_PIX_FMT_YUV420P && frame->colorspace == AVCOL_SPC_BT709 &&
            frame->color_primaries == AVCOL_PRI_BT709 && frame->color_trc == AVCOL_TRC_BT709 &&
            frame->color_range == AVCOL_RANGE_MPEG;
    }
    av_frame_free(&frame);
}

static void read_subtitle(const AVPacket *packet, AVRational unit, int fps, Movie *movie)
{
    size_t length = packet->data[0] << 8 | packet->data[1];
    if (length)
        SKIT_PUSH(arena, movie->subtitles,
                  (SkitSubtitle){frame_at(packet->pts, unit, fps),
                                 frame_at(packet->pts + packet->duration, unit, fps),
                                 skit_strndup(arena, (const char *)packet->data + 2, length)});
}

Movie read_movie(const char *path, int fps)
{
    AVFormatContext *file = NULL;
    require(avformat_open_input(&file, path, NULL, NULL) == 0, "cannot open %s", path);
    AVStream **tracks = file->streams;
    AVCodecContext *decoders[] = {open_decoder(tracks[0]), open_decoder(tracks[1])};
    Movie movie = {.picture_sec = (double)tracks[0]->duration * av_q2d(tracks[0]->time_base),
                   .sound_sec = (double)tracks[1]->duration * av_q2d(tracks[1]->time_base)};

    AVPacket *packet = av_packet_alloc();
    for (; av_read_frame(file, packet) == 0; av_packet_unref(packet)) {
        size_t track = packet->stream_index;
        if (track < SKIT_COUNT(decoders))
            decode(decoders[track], packet, fps, &movie);
        else
            read_subtitle(packet, tracks[track]->time_base, fps, &movie);
    }
    for (size_t i = 0; i < SKIT_COUNT(decoders); i++) {
        decode(decoders[i], NULL, fps, &movie);
        avcodec_free_context(&decoders[i]);
    }
    av_packet_free(&packet);
    avformat_close_input(&file);
    return movie;
}
