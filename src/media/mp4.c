#include "media/mp4.h"

#include <glib.h>
#include <libavutil/intreadwrite.h>
#include <libavutil/opt.h>

#include "media/muxer.h"

enum { picture_track, sound_track, subtitle_track };

typedef struct {
    const SkitMp4Desc *desc;
    SkitMuxer out;
    int64_t frames_written, samples_written;
    SkitReel sound_left;
    size_t subtitles_written;
} Joiner;

static AVStream *add_track(Joiner *j, const AVCodecParameters *format, int ticks_a_second)
{
    AVStream *track = skit_muxer_add_track(&j->out, format);
    track->time_base = (AVRational){1, ticks_a_second};
    return track;
}

/* The sample description of 3GPP timed text. */
static void add_subtitle_track(Joiner *j)
{
    const int lines_a_picture = 20;
    const AVCodecParameters *picture = j->desc->segments[0].format;
    uint8_t size_px = (uint8_t)MIN(MAX(picture->height / lines_a_picture, 1), UINT8_MAX);
    // clang-format off
    const uint8_t description[] = {
        0, 0, 0, 0,                        /* No scrolling or karaoke. */
        1, 0xFF,                           /* Centred, at the bottom. */
        0, 0, 0, 0,                        /* No background. */
        0, 0, 0, 0, 0, 0, 0, 0,            /* The player's own text box. */
        0, 0, 0, 0, 0, 1, 0, size_px,      /* All in font 1, regular, */
        0xFF, 0xFF, 0xFF, 0xFF,            /* and white. */
        0, 0, 0, 23, 'f', 't', 'a', 'b',   /* A font table of 23 bytes, */
        0, 1, 0, 1, 10,                    /* with one font, number 1, whose name has 10 letters. */
        'S', 'a', 'n', 's', '-', 'S', 'e', 'r', 'i', 'f',
    };
    // clang-format on
    AVCodecParameters *format = add_track(j, NULL, j->desc->fps)->codecpar;
    format->codec_type = AVMEDIA_TYPE_SUBTITLE;
    format->codec_id = AV_CODEC_ID_MOV_TEXT;
    format->width = picture->width;
    format->height = picture->height;
    format->extradata = skit_av_must(av_mallocz(sizeof description + AV_INPUT_BUFFER_PADDING_SIZE));
    format->extradata_size = sizeof description;
    memcpy(format->extradata, description, sizeof description);
}

static bool begin(Joiner *j)
{
    const SkitMp4Desc *desc = j->desc;
    int sample_rate = desc->sound->format->sample_rate;
    add_track(j, desc->segments[0].format, desc->fps)->avg_frame_rate = (AVRational){desc->fps, 1};
    add_track(j, desc->sound->format, sample_rate);
    if (desc->subtitles.count)
        add_subtitle_track(j);

    av_opt_set(j->out.file->priv_data, "movflags", "+faststart", 0);
    /* Where the tracks start and stop is written in these units. */
    av_opt_set_int(j->out.file->priv_data, "movie_timescale", sample_rate, 0);
    return skit_muxer_begin(&j->out);
}

static bool write_sound_until(Joiner *j, int64_t sample)
{
    while (j->sound_left.packet_count && j->samples_written < sample) {
        if (!skit_reel_read(&j->sound_left, j->out.packet, j->out.diags))
            return false;
        j->out.packet->dts = j->out.packet->pts;
        j->samples_written = j->out.packet->pts + j->out.packet->duration;
        if (!skit_muxer_write(&j->out, sound_track, j->sound_left.format->sample_rate))
            return false;
    }
    return true;
}

/* Timed text has no markup, but players built on FFmpeg pass it on as ASS, in which {\ opens a
 * command and \N breaks the line. An invisible word joiner parts such pairs. */
static GString *without_commands(const char *text)
{
    GString *safe = g_string_new(NULL);
    for (; *text; text++) {
        g_string_append_c(safe, *text);
        if (text[1] &&
            ((*text == '{' && text[1] == '\\') || (*text == '\\' && strchr("Nnh", text[1]))))
            g_string_append(safe, "\u2060");
    }
    return safe;
}

/* The muxer fills the gaps with empty samples. */
static bool write_subtitle(Joiner *j, const SkitSubtitle *subtitle)
{
    const int length_bytes = 2;
    g_autoptr(GString) text = without_commands(subtitle->text);
    const char *end;
    g_utf8_validate_len(text->str, MIN(text->len, UINT16_MAX), &end);
    uint16_t length = (uint16_t)(end - text->str);

    av_packet_unref(j->out.packet);
    if (!skit_av_ok(av_new_packet(j->out.packet, length_bytes + length), "write a subtitle",
                    j->out.diags))
        return false;
    AV_WB16(j->out.packet->data, length);
    memcpy(j->out.packet->data + length_bytes, text->str, length);
    j->out.packet->pts = j->out.packet->dts = subtitle->start_frame;
    j->out.packet->duration = subtitle->end_frame - subtitle->start_frame;
    j->out.packet->flags = AV_PKT_FLAG_KEY;
    return skit_muxer_write(&j->out, subtitle_track, j->desc->fps);
}

/* Sound and subtitles lie in the file beside their pictures, so that it plays as it arrives. */
static bool catch_up(Joiner *j)
{
    const SkitSubtitles *subtitles = &j->desc->subtitles;
    while (j->subtitles_written < subtitles->count &&
           subtitles->items[j->subtitles_written].start_frame < j->frames_written)
        if (!write_subtitle(j, &subtitles->items[j->subtitles_written++]))
            return false;
    return write_sound_until(j,
                             j->frames_written * j->sound_left.format->sample_rate / j->desc->fps);
}

/* Decoding runs ahead of showing by the depth of the reordering. An encoder works that out from its
 * first frames, and gets less for a segment of one or two, so here it is counted afresh. */
static bool write_segment(Joiner *j, SkitReel rest)
{
    int64_t first_frame = j->frames_written;
    while (rest.packet_count) {
        if (!skit_reel_read(&rest, j->out.packet, j->out.diags))
            return false;
        j->out.packet->pts += first_frame;
        j->out.packet->dts = j->frames_written++ - rest.format->video_delay;
        j->out.packet->duration = 1;
        if (!skit_muxer_write(&j->out, picture_track, j->desc->fps) || !catch_up(j))
            return false;
    }
    return true;
}

/* One header serves them all, and on a farm they may come from different builds of x264. */
static bool segments_match(Joiner *j)
{
    const AVCodecParameters *first = j->desc->segments[0].format;
    for (size_t i = 1; i < j->desc->segment_count; i++) {
        const AVCodecParameters *other = j->desc->segments[i].format;
        if (other->extradata_size == first->extradata_size &&
            memcmp(other->extradata, first->extradata, (size_t)first->extradata_size) == 0)
            continue;
        skit_error(j->out.diags, skit_where_file(j->out.path), "join.mismatch",
                   "segment %zu has another H.264 header than the first, so it cannot follow it",
                   i + 1);
        skit_hint(j->out.diags, "install the same x264 on every machine, and run the shards again");
        return false;
    }
    return true;
}

static bool write_all(Joiner *j)
{
    if (!segments_match(j) || !begin(j))
        return false;
    for (size_t i = 0; i < j->desc->segment_count; i++)
        if (!write_segment(j, j->desc->segments[i]))
            return false;
    return write_sound_until(j, INT64_MAX) && skit_muxer_end(&j->out);
}

bool skit_mp4_write(const SkitMp4Desc *desc, const SkitOutput *output, SkitDiags *diags)
{
    Joiner j = {.desc = desc, .sound_left = *desc->sound};
    bool whole = skit_muxer_open(&j.out, "mp4", output, desc->title, diags) && write_all(&j);
    skit_muxer_close(&j.out);
    return whole;
}
