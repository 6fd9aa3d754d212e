#include "media/spool.h"

#include <errno.h>
#include <glib.h>
#include <glib/gstdio.h>
#include <unistd.h>

struct SkitSpool {
    int file;
    int64_t size;
    const char *path;
};

typedef struct {
    int64_t pts, duration;
    int32_t size, flags;
} PacketHeader;

static bool fail(const char *path, SkitDiags *diags)
{
    skit_error(diags, skit_where_file(path), "file.unwritable", "cannot write this file: %s",
               g_strerror(errno));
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

void skit_reel_clear(SkitReel *reel)
{
    avcodec_parameters_free(&reel->format);
}

bool skit_reel_encode(SkitReel *reel, AVCodecContext *encoder, const AVFrame *frame,
                      SkitDiags *diags)
{
    AVPacket *packet = skit_av_must(av_packet_alloc());
    int result = avcodec_send_frame(encoder, frame);
    bool kept = true;
    while (kept && result >= 0 && (result = avcodec_receive_packet(encoder, packet)) >= 0) {
        PacketHeader header = {packet->pts, packet->duration, packet->size, packet->flags};
        kept = append(reel->spool, &header, sizeof header, diags) &&
               append(reel->spool, packet->data, (size_t)packet->size, diags);
        reel->packet_count++;
    }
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
