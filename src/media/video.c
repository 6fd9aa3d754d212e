/* x264 is called directly, since libavcodec cannot tell it which macroblocks have not changed. It
 * is shown the drawings alone, and the frames that hold one are written between its own. */
#include "media/video.h"

#include <glib.h>
#include <malloc.h>
#include <stdint.h>
#include <x264.h>

#include "media/canvas.h"
#include "media/held_frame.h"

/* The first three keep the bytes the same on every machine, and the headers the same in every
 * segment. A segment is one shot, so there is no cut to look for. x264 heeds what has not changed
 * only in unweighted P-frames. Each frame of lookahead is memory, in every job. Our chroma is the
 * mean of four pixels, and so sits at their centre. */
static const char shared_options[] =
    "threads=1:cpu-independent=1:stitchable=1:scenecut=0:keyint=infinite:ref=1:bframes=0:"
    "weightp=0:force-cfr=1:sar=1/1:chromaloc=1:colorprim=bt709:transfer=bt709:colormatrix=bt709";

typedef struct {
    const char *preset, *tune, *options;
} Quality;

static const Quality film = {"veryfast", "animation", "crf=20:rc-lookahead=6"};
static const Quality draft = {"ultrafast", "animation", "qp=27"};

struct SkitVideo {
    SkitVideoDesc desc;
    SkitCanvas canvas;
    x264_t *encoder;
    SkitReel *reel;
    GByteArray *banner; /* x264's note of its settings, which opens a segment. */
    GByteArray *held;
    int frames_added;
};

static const Quality *quality_of(const SkitVideoDesc *desc)
{
    return desc->draft ? &draft : &film;
}

char *skit_video_settings(const SkitVideoDesc *desc)
{
    const Quality *quality = quality_of(desc);
    return g_strdup_printf("x264 %s %dx%d fps=%d preset=%s tune=%s %s:%s", X264_POINTVER,
                           desc->width, desc->height, desc->fps, quality->preset, quality->tune,
                           quality->options, shared_options);
}

SkitVideo *skit_video_new(const SkitVideoDesc *desc)
{
    SkitVideo *video = g_new(SkitVideo, 1);
    *video = (SkitVideo){.desc = *desc, .banner = g_byte_array_new()};
    skit_canvas_init(&video->canvas, desc->width, desc->height);
    return video;
}

void skit_video_free(SkitVideo *video)
{
    if (!video)
        return;
    g_clear_pointer(&video->encoder, x264_encoder_close);
    g_byte_array_unref(video->banner);
    g_clear_pointer(&video->held, g_byte_array_unref);
    skit_canvas_clear(&video->canvas);
    g_free(video);
}

void skit_video_paint(SkitVideo *video, const uint8_t *rgba, size_t stride, int x, int y, int width,
                      int height)
{
    SkitPatch patch = {rgba, stride, x, y, width, height};
    if (video->desc.doubles)
        skit_canvas_paint_doubled(&video->canvas, &patch);
    else
        skit_canvas_paint(&video->canvas, &patch);
}

static size_t macroblock_count(const SkitVideo *video)
{
    return (size_t)video->canvas.columns * (size_t)video->canvas.rows;
}

static bool x264_ok(bool ok, const char *deed, SkitDiags *diags)
{
    return skit_av_ok(ok ? 0 : AVERROR_EXTERNAL, deed, diags);
}

static bool set_options(x264_param_t *settings, const char *options)
{
    g_auto(GStrv) pairs = g_strsplit(options, ":", -1);
    for (char **pair = pairs; *pair; pair++) {
        g_auto(GStrv) parts = g_strsplit(*pair, "=", 2);
        if (x264_param_parse(settings, parts[0], parts[1]) < 0)
            return false;
    }
    return true;
}

static bool open_encoder(SkitVideo *video)
{
    const Quality *quality = quality_of(&video->desc);
    x264_param_t settings;
    if (x264_param_default_preset(&settings, quality->preset, quality->tune) < 0 ||
        !set_options(&settings, shared_options) || !set_options(&settings, quality->options))
        return false;
    settings.i_width = video->desc.width;
    settings.i_height = video->desc.height;
    settings.i_fps_num = (uint32_t)video->desc.fps;
    settings.i_fps_den = 1;
    settings.i_log_level = X264_LOG_NONE;
    settings.b_repeat_headers = false;
    settings.analyse.b_mb_info = true;
    if (!video->held)
        video->held =
            skit_held_frame(&(SkitHeldFrameDesc){(int)macroblock_count(video), settings.b_cabac});

    /* x264 fills in tables that all its encoders share as each one opens. */
    static GMutex opening;
    g_mutex_lock(&opening);
    /* Told what has not changed, x264 reads deblocking strengths that it has yet to write. So that
     * a segment does not depend on what the heap last held, glibc is made to hand it zeroes. */
    mallopt(M_PERTURB, 0xFF);
    video->encoder = x264_encoder_open(&settings);
    mallopt(M_PERTURB, 0);
    g_mutex_unlock(&opening);
    return video->encoder != NULL;
}

static AVCodecParameters *format_of(const SkitVideoDesc *desc, const GByteArray *headers)
{
    AVCodecParameters *format = skit_av_must(avcodec_parameters_alloc());
    format->codec_type = AVMEDIA_TYPE_VIDEO;
    format->codec_id = AV_CODEC_ID_H264;
    format->format = AV_PIX_FMT_YUV420P;
    format->width = desc->width;
    format->height = desc->height;
    format->sample_aspect_ratio = (AVRational){1, 1};
    format->color_space = AVCOL_SPC_BT709;
    format->color_primaries = AVCOL_PRI_BT709;
    format->color_trc = AVCOL_TRC_BT709;
    format->color_range = AVCOL_RANGE_MPEG;
    format->extradata = skit_av_must(av_mallocz(headers->len + AV_INPUT_BUFFER_PADDING_SIZE));
    format->extradata_size = (int)headers->len;
    memcpy(format->extradata, headers->data, headers->len);
    return format;
}

bool skit_video_begin_segment(SkitVideo *video, SkitSpool *spool, SkitReel *reel, SkitDiags *diags)
{
    g_assert(!video->encoder);
    x264_nal_t *units = NULL;
    int count = 0;
    if (!x264_ok(open_encoder(video) && x264_encoder_headers(video->encoder, &units, &count) > 0,
                 "start the H.264 encoder", diags))
        return false;
    g_autoptr(GByteArray) headers = g_byte_array_new();
    g_byte_array_set_size(video->banner, 0);
    for (int i = 0; i < count; i++)
        g_byte_array_append(units[i].i_type == NAL_SEI ? video->banner : headers,
                            units[i].p_payload, (guint)units[i].i_payload);
    AVCodecParameters *format = format_of(&video->desc, headers);
    *reel = skit_reel_begin_as(spool, format);
    avcodec_parameters_free(&format);
    video->reel = reel;
    video->frames_added = 0;
    return true;
}

static bool add_packet(SkitVideo *video, uint8_t *bytes, size_t size, SkitDiags *diags)
{
    int32_t frame = video->reel->packet_count;
    if (frame)
        skit_number_frame(bytes, frame);
    AVPacket packet = {.data = bytes,
                       .size = (int)size,
                       .pts = frame,
                       .duration = 1,
                       .flags = frame ? 0 : AV_PKT_FLAG_KEY};
    return skit_reel_add(video->reel, &packet, diags);
}

/* x264 answers some frames late, so held frames are written when a gap shows in its answers. */
static bool hold_until(SkitVideo *video, int64_t frame, SkitDiags *diags)
{
    bool added = true;
    while (added && video->reel->packet_count < frame)
        added = add_packet(video, video->held->data, video->held->len, diags);
    return added;
}

/* With no picture, it takes one of the frames that the encoder still has. */
static bool encode(SkitVideo *video, x264_picture_t *picture, SkitDiags *diags)
{
    x264_nal_t *units;
    int count;
    x264_picture_t made;
    int size = x264_encoder_encode(video->encoder, &units, &count, picture, &made);
    if (size <= 0)
        return x264_ok(size == 0, "encode the film", diags);
    if (!hold_until(video, made.i_pts, diags))
        return false;
    if (made.i_pts)
        return add_packet(video, units->p_payload, (size_t)size, diags);
    g_byte_array_append(video->banner, units->p_payload, (guint)size);
    return add_packet(video, video->banner->data, video->banner->len, diags);
}

static bool encode_canvas(SkitVideo *video, SkitDiags *diags)
{
    const SkitCanvas *canvas = &video->canvas;
    x264_picture_t picture;
    x264_picture_init(&picture);
    picture.i_pts = video->frames_added;
    picture.img.i_csp = X264_CSP_I420;
    picture.img.i_plane = SKIT_PLANE_COUNT;
    for (int i = 0; i < SKIT_PLANE_COUNT; i++) {
        picture.img.plane[i] = canvas->picture.planes[i];
        picture.img.i_stride[i] = (int)canvas->picture.strides[i];
    }
    if (video->frames_added) {
        picture.prop.mb_info = g_malloc(macroblock_count(video));
        picture.prop.mb_info_free = g_free;
        for (size_t i = 0; i < macroblock_count(video); i++)
            picture.prop.mb_info[i] = (uint8_t)(!canvas->changed[i] * X264_MBINFO_CONSTANT);
    }
    return encode(video, &picture, diags);
}

bool skit_video_add_frame(SkitVideo *video, SkitDiags *diags)
{
    bool held =
        video->frames_added && !memchr(video->canvas.changed, true, macroblock_count(video));
    bool added = held || encode_canvas(video, diags);
    memset(video->canvas.changed, false, macroblock_count(video));
    video->frames_added++;
    return added;
}

bool skit_video_end_segment(SkitVideo *video, SkitDiags *diags)
{
    bool ended = true;
    while (ended && x264_encoder_delayed_frames(video->encoder))
        ended = encode(video, NULL, diags);
    g_clear_pointer(&video->encoder, x264_encoder_close);
    /* An encoder's frames leave holes in the heap that the next one's do not quite fit. */
    malloc_trim(0);
    return ended && hold_until(video, video->frames_added, diags);
}
