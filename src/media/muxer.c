#include "media/muxer.h"

#include <glib.h>

static bool written(const SkitMuxer *m, int result)
{
    int fault = result < 0 || !m->file->pb ? result : m->file->pb->error;
    return fault >= 0 || skit_report_unwritable(m->path, av_err2str(fault), m->diags);
}

bool skit_muxer_open(SkitMuxer *m, const char *format, const SkitOutput *output, const char *title,
                     SkitDiags *diags)
{
    *m = (SkitMuxer){NULL, skit_av_must(av_packet_alloc()), output->path, diags};
    /* Without the prefix, FFmpeg takes a folder's name that has a colon for a protocol. */
    g_autofree char *url = g_strconcat("file:", output->draft, NULL);
    if (!skit_av_ok(avformat_alloc_output_context2(&m->file, NULL, format, url),
                    "write this kind of film", diags))
        return false;
    m->file->flags |= AVFMT_FLAG_BITEXACT;
    av_dict_set(&m->file->metadata, "title", title, 0);
    return true;
}

AVStream *skit_muxer_add_track(SkitMuxer *m, const AVCodecParameters *format)
{
    AVStream *track = skit_av_must(avformat_new_stream(m->file, NULL));
    if (format && avcodec_parameters_copy(track->codecpar, format) < 0)
        g_abort();
    return track;
}

bool skit_muxer_begin(SkitMuxer *m)
{
    return written(m, avio_open(&m->file->pb, m->file->url, AVIO_FLAG_WRITE)) &&
           written(m, avformat_write_header(m->file, NULL));
}

bool skit_muxer_write(SkitMuxer *m, int track, int ticks_a_second)
{
    m->packet->stream_index = track;
    av_packet_rescale_ts(m->packet, (AVRational){1, ticks_a_second},
                         m->file->streams[track]->time_base);
    return written(m, av_write_frame(m->file, m->packet));
}

bool skit_muxer_end(SkitMuxer *m)
{
    return written(m, av_write_trailer(m->file)) && written(m, avio_closep(&m->file->pb));
}

void skit_muxer_close(SkitMuxer *m)
{
    av_packet_free(&m->packet);
    if (m->file)
        avio_closep(&m->file->pb);
    avformat_free_context(m->file);
}
