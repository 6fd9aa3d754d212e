#include "pipeline/segment_encoder.h"

#include "media/video.h"
#include "pipeline/painter.h"

struct SkitSegmentEncoder {
    SkitPainter *painter;
    SkitVideo *video;
    bool rough;
    atomic_size_t *frames_done;
    const atomic_bool *stop;
};

SkitPictureDesc skit_picture_drawn_for(const SkitFilmDesc *desc)
{
    const int least_drawn_px = 270; /* With less, a face in a wide shot cannot be read. */
    SkitPictureDesc drawn = desc->picture;
    if (desc->draft && MIN(drawn.width, drawn.height) / 2 >= least_drawn_px) {
        drawn.width /= 2;
        drawn.height /= 2;
    }
    return drawn;
}

SkitSegmentEncoder *skit_segment_encoder_new(const SkitFilmDesc *desc, atomic_size_t *frames_done,
                                             const atomic_bool *stop, SkitDiags *diags)
{
    const SkitPictureDesc *picture = &desc->picture;
    SkitPictureDesc drawn = skit_picture_drawn_for(desc);
    bool rough = drawn.width < picture->width;
    SkitPainter *painter = skit_painter_new(&drawn, diags);
    if (!painter)
        return NULL;
    SkitVideo *video = skit_video_new(&(SkitVideoDesc){
        picture->width, picture->height, picture->timeline->fps, desc->draft, .doubles = rough});
    SkitSegmentEncoder *encoder = g_new(SkitSegmentEncoder, 1);
    *encoder = (SkitSegmentEncoder){painter, video, rough, frames_done, stop};
    return encoder;
}

void skit_segment_encoder_free(SkitSegmentEncoder *encoder)
{
    if (!encoder)
        return;
    skit_video_free(encoder->video);
    skit_painter_free(encoder->painter);
    g_free(encoder);
}

static bool add_frame(SkitSegmentEncoder *encoder, int32_t frame, SkitDiags *diags)
{
    SkitPixels pixels;
    if (*encoder->stop || !skit_paint(encoder->painter, frame, &pixels, diags))
        return false;
    for (size_t i = 0; i < pixels.changed_count; i++) {
        SkitRect r = pixels.changed[i];
        skit_video_paint(encoder->video, pixels.rgba, pixels.stride, r.x, r.y, r.width, r.height);
    }
    ++*encoder->frames_done;
    return skit_video_add_frame(encoder->video, diags);
}

bool skit_encode_segment(SkitSegmentEncoder *encoder, const SkitTimeline *timeline, SkitSpan frames,
                         SkitSpool *spool, SkitReel *reel, SkitDiags *diags)
{
    skit_painter_follow(encoder->painter, timeline);
    if (!skit_video_begin_segment(encoder->video, spool, reel, diags))
        return false;
    if (encoder->rough)
        skit_painter_begin_draft(encoder->painter);
    for (int32_t frame = frames.start_frame; frame < frames.end_frame; frame++)
        if (!add_frame(encoder, frame, diags))
            return false;
    return skit_video_end_segment(encoder->video, diags);
}
