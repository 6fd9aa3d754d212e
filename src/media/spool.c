#include "media/spool.h"

#include <errno.h>
#include <glib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "base/file.h"

struct SkitSpool {
    int file;
    int64_t size;
    const char *path;
};

typedef struct {
    int64_t pts, duration;
    int32_t size, flags;
} PacketHeader;

/* The format's extradata follows it, and then the packets, as they lie in a spool. */
typedef struct {
    int32_t packet_count, extradata_size;
    int32_t codec, pixels, width, height, profile, level, video_delay, field_order;
    int32_t range, primaries, transfer, space, chroma_location;
    AVRational pixel_shape;
} SavedHeader;

static bool fail(const char *path, SkitDiags *diags)
{
    skit_report_unwritable(path, g_strerror(errno), diags);
    skit_hint(diags, "while it is being made, a film needs twice its own size on that disk");
    return false;
}

SkitSpool *skit_spool_new(const char *path, SkitDiags *diags)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_build_filename(folder, ".skit-spool-XXXXXX", NULL);
    int file = g_mkstemp(name);
    if (file < 0) {
        fail(path, diags);
        return NULL;
    }
    g_unlink(name);
    SkitSpool *spool = g_new(SkitSpool, 1);
    *spool = (SkitSpool){.file = file, .path = path};
    return spool;
}

void skit_spool_free(SkitSpool *spool)
{
    if (spool)
        close(spool->file);
    g_free(spool);
}

static bool append(SkitSpool *spool, const void *bytes, size_t size, SkitDiags *diags)
{
    for (size_t done = 0; done < size;) {
        ssize_t written =
            TEMP_FAILURE_RETRY(write(spool->file, (const char *)bytes + done, size - done));
        if (written < 0)
            return fail(spool->path, diags);
        done += (size_t)written;
    }
    spool->size += (int64_t)size;
    return true;
}

SkitReel skit_reel_begin(SkitSpool *spool, const AVCodecContext *encoder)
{
    SkitReel reel = {spool, spool->size, .format = skit_av_must(avcodec_parameters_alloc())};
    if (avcodec_parameters_from_context(reel.format, encoder) < 0)
        g_abort();
    return reel;
}

SkitReel skit_reel_begin_as(SkitSpool *spool, const AVCodecParameters *format)
{
    SkitReel reel = {spool, spool->size, .format = skit_av_must(avcodec_parameters_alloc())};
    if (avcodec_parameters_copy(reel.format, format) < 0)
        g_abort();
    return reel;
}

void skit_reel_clear(SkitReel *reel)
{
    avcodec_parameters_free(&reel->format);
}

bool skit_reel_add(SkitReel *reel, const AVPacket *packet, SkitDiags *diags)
{
    PacketHeader header = {packet->pts, packet->duration, packet->size, packet->flags};
    reel->packet_count++;
    reel->size += (int64_t)sizeof header + packet->size;
    return append(reel->spool, &header, sizeof header, diags) &&
           append(reel->spool, packet->data, (size_t)packet->size, diags);
}

bool skit_reel_encode(SkitReel *reel, AVCodecContext *encoder, const AVFrame *frame,
                      SkitDiags *diags)
{
    AVPacket *packet = skit_av_must(av_packet_alloc());
    int result = avcodec_send_frame(encoder, frame);
    bool kept = true;
    while (kept && result >= 0 && (result = avcodec_receive_packet(encoder, packet)) >= 0)
        kept = skit_reel_add(reel, packet, diags);
    av_packet_free(&packet);
    bool drained = result == AVERROR(EAGAIN) || result == AVERROR_EOF;
    return kept && (drained || skit_av_ok(result, "encode the film", diags));
}

static bool take(SkitReel *rest, void *bytes, size_t size, SkitDiags *diags)
{
    errno = EIO; /* For a short read, which sets none. */
    if (pread(rest->spool->file, bytes, size, rest->offset) != (ssize_t)size)
        return fail(rest->spool->path, diags);
    rest->offset += (int64_t)size;
    rest->size -= (int64_t)size;
    return true;
}

bool skit_reel_read(SkitReel *rest, AVPacket *packet, SkitDiags *diags)
{
    PacketHeader header;
    av_packet_unref(packet);
    if (!take(rest, &header, sizeof header, diags) ||
        !skit_av_ok(av_new_packet(packet, header.size), "join the film", diags))
        return false;
    packet->pts = header.pts;
    packet->duration = header.duration;
    packet->flags = header.flags;
    rest->packet_count--;
    return take(rest, packet->data, (size_t)header.size, diags);
}

GBytes *skit_reel_save(const SkitReel *reel, SkitDiags *diags)
{
    const AVCodecParameters *format = reel->format;
    SavedHeader header = {
        .packet_count = reel->packet_count,
        .extradata_size = format->extradata_size,
        .codec = (int32_t)format->codec_id,
        .pixels = format->format,
        .width = format->width,
        .height = format->height,
        .profile = format->profile,
        .level = format->level,
        .video_delay = format->video_delay,
        .field_order = (int32_t)format->field_order,
        .range = (int32_t)format->color_range,
        .primaries = (int32_t)format->color_primaries,
        .transfer = (int32_t)format->color_trc,
        .space = (int32_t)format->color_space,
        .chroma_location = (int32_t)format->chroma_location,
        .pixel_shape = format->sample_aspect_ratio,
    };
    size_t front = sizeof header + (size_t)format->extradata_size;
    size_t size = front + (size_t)reel->size;
    g_autofree char *bytes = g_malloc(size);
    memcpy(bytes, &header, sizeof header);
    memcpy(bytes + sizeof header, format->extradata, (size_t)format->extradata_size);
    SkitReel rest = *reel;
    return take(&rest, bytes + front, (size_t)reel->size, diags)
               ? g_bytes_new_take(g_steal_pointer(&bytes), size)
               : NULL;
}

bool skit_reel_load(SkitSpool *spool, GBytes *saved, SkitReel *reel, SkitDiags *diags)
{
    size_t size = 0;
    const uint8_t *bytes = g_bytes_get_data(saved, &size);
    SavedHeader header;
    memcpy(&header, bytes, sizeof header);
    AVCodecParameters format = {
        .codec_type = AVMEDIA_TYPE_VIDEO,
        .codec_id = (enum AVCodecID)header.codec,
        .extradata = (uint8_t *)bytes + sizeof header,
        .extradata_size = header.extradata_size,
        .format = header.pixels,
        .width = header.width,
        .height = header.height,
        .profile = header.profile,
        .level = header.level,
        .video_delay = header.video_delay,
        .field_order = (enum AVFieldOrder)header.field_order,
        .color_range = (enum AVColorRange)header.range,
        .color_primaries = (enum AVColorPrimaries)header.primaries,
        .color_trc = (enum AVColorTransferCharacteristic)header.transfer,
        .color_space = (enum AVColorSpace)header.space,
        .chroma_location = (enum AVChromaLocation)header.chroma_location,
        .sample_aspect_ratio = header.pixel_shape,
    };
    size_t front = sizeof header + (size_t)header.extradata_size;
    *reel = skit_reel_begin_as(spool, &format);
    reel->packet_count = header.packet_count;
    reel->size = (int64_t)(size - front);
    return append(spool, bytes + front, size - front, diags);
}
