#include "media/png.h"

#include <glib.h>
#include <libavutil/opt.h>

#include "base/file.h"
#include "media/av.h"

static AVFrame *without_alpha(const SkitPngDesc *image)
{
    AVFrame *frame = skit_av_must(av_frame_alloc());
    frame->format = AV_PIX_FMT_RGB24;
    frame->width = image->width;
    frame->height = image->height;
    if (av_frame_get_buffer(frame, 0) < 0)
        g_abort();
    size_t red = image->blue_first ? 2 : 0;
    for (size_t y = 0; y < (size_t)image->height; y++) {
        const uint8_t *from = image->bytes + y * image->stride;
        uint8_t *to = frame->data[0] + y * (size_t)frame->linesize[0];
        for (int x = 0; x < image->width; x++, from += 4, to += 3) {
            to[0] = from[red];
            to[1] = from[1];
            to[2] = from[2 - red];
        }
    }
    return frame;
}

bool skit_png_write(const SkitPngDesc *image, const char *path, SkitDiags *diags)
{
    const char *deed = "encode a PNG";
    AVCodecContext *encoder = skit_av_encoder("png", diags);
    if (!encoder)
        return false;
    AVFrame *frame = without_alpha(image);
    AVPacket *packet = skit_av_must(av_packet_alloc());
    encoder->width = image->width;
    encoder->height = image->height;
    encoder->pix_fmt = AV_PIX_FMT_RGB24;
    encoder->time_base = (AVRational){1, 1};
    av_opt_set(encoder->priv_data, "pred", "up", 0);

    bool whole = skit_av_ok(avcodec_open2(encoder, NULL, NULL), deed, diags) &&
                 skit_av_ok(avcodec_send_frame(encoder, frame), deed, diags) &&
                 skit_av_ok(avcodec_receive_packet(encoder, packet), deed, diags) &&
                 skit_write_file(path, packet->data, (size_t)packet->size, diags);
    av_packet_free(&packet);
    av_frame_free(&frame);
    avcodec_free_context(&encoder);
    return whole;
}
