#include "pipeline/painter.h"

#include <glib.h>

#include "stage/stage.h"

/* Two frames that agree on these show the same picture. */
typedef struct {
    const SkitShot *shot;
    const SkitCaption *caption;
    int32_t stepped_frame;
} Drawing;

struct SkitPainter {
    const SkitTimeline *timeline;
    const SkitPoser *poser;
    SkitRenderer *renderer;
    SkitDrawList *list;
    SkitSample sample;
    SkitPosedFrame posed;
    Drawing shown;
    SkitPixels pixels;
};

SkitPainter *skit_painter_new(const SkitPictureDesc *desc, SkitDiags *diags)
{
    SkitRenderer *renderer = skit_renderer_new(desc->width, desc->height, diags);
    if (!renderer)
        return NULL;
    SkitPainter *painter = g_new0(SkitPainter, 1);
    painter->timeline = desc->timeline;
    painter->poser = desc->poser;
    painter->renderer = renderer;
    painter->list = skit_draw_list_new(desc->width, desc->height);
    return painter;
}

void skit_painter_free(SkitPainter *painter)
{
    if (!painter)
        return;
    skit_draw_list_free(painter->list);
    skit_renderer_free(painter->renderer);
    g_free(painter);
}

static bool draw(SkitPainter *painter, bool new_shot, SkitDiags *diags)
{
    if (new_shot) {
        skit_stage_still(&painter->sample, painter->list);
        if (!skit_render_plate(painter->renderer, painter->list, diags))
            return false;
    }
    skit_pose_frame(painter->poser, &painter->sample, &painter->posed);
    skit_stage_moving(&painter->posed, painter->list);
    return skit_render_frame(painter->renderer, painter->list, &painter->pixels, diags);
}

bool skit_paint(SkitPainter *painter, int32_t frame, SkitPixels *pixels, SkitDiags *diags)
{
    const SkitSample *sample = &painter->sample;
    skit_sample_frame(painter->timeline, frame, &painter->sample);
    g_assert(sample->shot);

    Drawing before = painter->shown, now = {sample->shot, sample->caption, sample->stepped_frame};
    bool held = now.shot == before.shot && now.caption == before.caption &&
                now.stepped_frame == before.stepped_frame;
    if (held)
        painter->pixels.changed_count = 0;
    else if (!draw(painter, now.shot != before.shot, diags))
        return false;
    painter->shown = now;
    *pixels = painter->pixels;
    return true;
}

const SkitSample *skit_painter_sample(const SkitPainter *painter)
{
    return &painter->sample;
}
