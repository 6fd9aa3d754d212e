#include "media/video.h"

#include <glib.h>
#include <libavutil/opt.h>
#include <malloc.h>

#include "media/yuv.h"

/* The first three keep the bytes the same on every machine, and the headers the same in every
 * segment. A segment is one shot, so there is no cut to look for. Our chroma is the mean of four
 * pixels, and so sits at their centre. Each frame of lookahead is memory, in every job. */
static const char x264_options[] =
    "threads=1:cpu-independent=1:stitchable=1:scenecut=0:chromaloc=1:rc-lookahead=6";

struct SkitVideo {
    SkitVideoDesc desc;
    AVFrame *picture;
    AVCodecContext *encoder;
    SkitReel *reel;
};

char *skit_video_settings(const SkitVideoDesc *desc)
{
    return g_strdup_printf("%dx%d fps=%d draft=%d %s %s", desc->width, desc->height, desc->fps,
                           desc->draft, x264_options, LIBAVCODEC_IDENT);
}

SkitVideo *skit_video_new(const SkitVideoDesc *desc)
{
    AVFrame *picture = skit_av_must(av_frame_alloc());
    picture->format = AV_PIX_FMT_YUV420P;
    picture->width = desc->width;
    picture->height = desc->height;
    if (av_frame_get_buffer(picture, 0) < 0)
        g_abort();
    SkitVideo *video = g_new(SkitVideo, 1);
    *video = (SkitVideo){.desc = *desc, .picture = picture};
    return video;
}

void skit_video_free(SkitVideo *video)
{
    if (!video)
        return;
    avcodec_free_context(&video->encoder);
    av_frame_free(&video->picture);
    g_free(video);
}

void skit_video_paint(SkitVideo *video, const uint8_t *rgba, size_t stride, int x, int y, int width,
                      int height)
{
    AVFrame *picture = video->picture;
    if (av_frame_make_writable(picture) < 0)
        g_abort();
    size_t left = (size_t)x, top = (size_t)y;
    size_t luma_stride = (size_t)picture->linesize[0], chroma_stride = (size_t)picture->linesize[1];
    size_t chroma = top / 2 * chroma_stride + left / 2;
    skit_yuv_convert(&(SkitYuvArea){
        .rgba = rgba + top * stride + left * 4,
        .rgba_stride = stride,
        .luma = picture->data[0] + top * luma_stride + left,
        .cb = picture->data[1] + chroma,
        .cr = picture->data[2] + chroma,
        .luma_stride = luma_stride,
        .chroma_stride = chroma_stride,
        .width = (size_t)width,
        .height = (size_t)height,
    });
}

static void configure(AVCodecContext *encoder, const SkitVideoDesc *desc)
{
    encoder->width = desc->width;
    encoder->height = desc->height;
    encoder->sample_aspect_ratio = (AVRational){1, 1};
    encoder->time_base = (AVRational){1, desc->fps};
    encoder->framerate = (AVRational){desc->fps, 1};
    encoder->pix_fmt = AV_PIX_FMT_YUV420P;
    encoder->colorspace = AVCOL_SPC_BT709;
    encoder->color_primaries = AVCOL_PRI_BT709;
    encoder->color_trc = AVCOL_TRC_BT709;
    encoder->color_range = AVCOL_RANGE_MPEG;
    av_opt_set(encoder->priv_data, "preset", desc->draft ? "ultrafast" : "veryfast", 0);
    av_opt_set(encoder->priv_data, "tune", "animation", 0);
    av_opt_set(encoder->priv_data, "crf", "20", 0);
    av_opt_set(encoder->priv_data, "x264-params", x264_options, 0);
}

bool skit_video_begin_segment(SkitVideo *video, SkitSpool *spool, SkitReel *reel, SkitDiags *diags)
{
    g_assert(!video->encoder);
    video->encoder = skit_av_encoder("libx264", diags);
    if (!video->encoder)
        return false;
    configure(video->encoder, &video->desc);
    if (!skit_av_ok(avcodec_open2(video->encoder, NULL, NULL), "start the H.264 encoder", diags))
        return false;
    *reel = skit_reel_begin(spool, video->encoder);
    video->reel = reel;
    video->picture->pts = 0;
    return true;
}

bool skit_video_add_frame(SkitVideo *video, SkitDiags *diags)
{
    bool added = skit_reel_encode(video->reel, video->encoder, video->picture, diags);
    video->picture->pts++;
    return added;
}

bool skit_video_end_segment(SkitVideo *video, SkitDiags *diags)
{
    bool ended = skit_reel_encode(video->reel, video->encoder, NULL, diags);
    avcodec_free_context(&video->encoder);
    /* An encoder's frames leave holes in the heap that the next one's do not quite fit. */
    malloc_trim(0);
    return ended;
}
