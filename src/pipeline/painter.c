#include "pipeline/painter.h"

#include <glib.h>

#include "pipeline/draft_sample.h"
#include "pipeline/drawing.h"
#include "pipeline/fader.h"
#include "pipeline/plates.h"
#include "stage/stage.h"

struct SkitPainter {
    const SkitTimeline *timeline;
    const SkitPoser *poser;
    SkitArena *arena;
    SkitBurnIn burn_in;
    SkitRenderer *renderer;
    SkitDrawList *list;
    SkitSample sample;
    SkitPosedFrame posed;
    bool drafts;
    SkitDrawing shown;
    SkitPixels pixels;
    SkitSpan panorama_frames; /* Those of the shown shot that the renderer's panorama serves. */
    SkitFader fader;
    const SkitTimedScene *incoming; /* The fader keeps the frame before this scene. */
};

SkitPainter *skit_painter_new(const SkitPictureDesc *desc, SkitDiags *diags)
{
    SkitRenderer *renderer = skit_renderer_new(desc->width, desc->height, diags);
    if (!renderer)
        return NULL;
    SkitPainter *painter = g_new0(SkitPainter, 1);
    painter->poser = desc->poser;
    painter->arena = skit_arena_new();
    painter->burn_in.wanted = desc->subtitles;
    skit_painter_follow(painter, desc->timeline);
    painter->renderer = renderer;
    painter->list = skit_draw_list_new(desc->width, desc->height);
    return painter;
}

void skit_painter_free(SkitPainter *painter)
{
    if (!painter)
        return;
    skit_fader_clear(&painter->fader);
    skit_draw_list_free(painter->list);
    skit_renderer_free(painter->renderer);
    skit_arena_free(painter->arena);
    g_free(painter);
}

void skit_painter_follow(SkitPainter *painter, const SkitTimeline *timeline)
{
    painter->timeline = timeline;
    skit_burn_in(&painter->burn_in, painter->arena, timeline);
}

void skit_painter_begin_draft(SkitPainter *painter)
{
    painter->drafts = true;
    skit_draw_list_flatten(painter->list);
    painter->shown.stepped_frame = -1;
    painter->incoming = NULL;
    skit_renderer_forget(painter->renderer);
}

/* A mouth may be too small to count as moving, and must keep time all the same. */
static void slacken(SkitPainter *painter, bool spoke)
{
    const float frame_share = 1 / 240.0f, cell_share = 1 / 600.0f;
    float high_px = skit_draw_list_size(painter->list).y;
    skit_renderer_slacken(painter->renderer,
                          (SkitSlack){spoke ? 0 : frame_share * high_px, cell_share * high_px});
}

static bool draw_panorama(SkitPainter *painter, SkitDiags *diags)
{
    const SkitSample *sample = &painter->sample;
    SkitVec2 size_px = skit_draw_list_size(painter->list);
    SkitPanoramaPlan plan =
        skit_plan_panorama(sample->shot, sample->frame, (int)size_px.x, (int)size_px.y,
                           skit_renderer_longest_side(painter->renderer));
    SkitDrawList *list = skit_draw_list_new(plan.width, plan.height);
    skit_stage_panorama(sample, &plan.camera, plan.ink_fov_deg, list);
    bool drawn = skit_render_panorama(painter->renderer, list, diags);
    skit_draw_list_free(list);
    painter->panorama_frames = plan.frames;
    return drawn;
}

/* A shot that moves at all is warped throughout, so nothing changes as a move starts or stops. */
static bool draw_plate(SkitPainter *painter, bool new_set, SkitDiags *diags)
{
    const SkitSample *sample = &painter->sample;
    if (!sample->shot->moves.count) {
        skit_stage_still(sample, painter->list);
        return skit_render_plate(painter->renderer, painter->list, diags);
    }
    return (!new_set || draw_panorama(painter, diags)) &&
           skit_render_view(painter->renderer, &sample->camera, diags);
}

/* The sample, before any fade or dissolve. */
static bool draw(SkitPainter *painter, SkitDiags *diags)
{
    const SkitSample *sample = &painter->sample;
    g_assert(sample->shot);
    SkitDrawing before = painter->shown;
    SkitDrawing now = skit_drawing_of(sample, &painter->burn_in);
    SkitSpan served = painter->panorama_frames;
    bool new_set = now.shot != before.shot ||
                   (now.shot->moves.count &&
                    (sample->frame < served.start_frame || sample->frame >= served.end_frame));
    /* A card hides the whole set, so a move that runs on behind it need not be followed. */
    if (!new_set && now.caption && now.caption->card)
        now.camera = before.camera;
    bool new_plate = new_set || !skit_same_lens(&now, &before);
    if (!(painter->drafts ? new_set : new_plate) && skit_same_action(&now, &before)) {
        painter->pixels.changed_count = 0;
        return true;
    }
    painter->shown = now;
    if (new_plate && !draw_plate(painter, new_set, diags))
        return false;
    skit_pose_frame(painter->poser, sample, &painter->posed);
    skit_stage_drawing(&now, &painter->posed, painter->list);
    if (painter->drafts)
        slacken(painter, !skit_same_mouths(&now, &before));
    return skit_render_frame(painter->renderer, painter->list, &painter->pixels, diags);
}

static void take_sample(SkitPainter *painter, int32_t frame)
{
    (painter->drafts ? skit_sample_draft : skit_sample_frame)(painter->timeline, frame,
                                                              &painter->sample);
}

static bool keep_outgoing(SkitPainter *painter, const SkitTimedScene *incoming, SkitDiags *diags)
{
    take_sample(painter, incoming->start_frame - 1);
    if (!draw(painter, diags))
        return false;
    SkitPixels outgoing = skit_fade(&painter->fader, &painter->pixels, 0, painter->sample.black);
    skit_fader_keep(&painter->fader, &outgoing);
    painter->incoming = incoming;
    return true;
}

bool skit_paint(SkitPainter *painter, int32_t frame, SkitPixels *pixels, SkitDiags *diags)
{
    SkitSample *sample = &painter->sample;
    take_sample(painter, frame);
    if (sample->dissolve > 0 && painter->incoming != sample->scene) {
        if (!keep_outgoing(painter, sample->scene, diags))
            return false;
        take_sample(painter, frame);
    }
    if (!draw(painter, diags))
        return false;
    *pixels = skit_fade(&painter->fader, &painter->pixels, sample->dissolve, sample->black);
    return true;
}

const SkitSample *skit_painter_sample(const SkitPainter *painter)
{
    return &painter->sample;
}
