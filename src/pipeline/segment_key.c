#include "pipeline/segment_key.h"

#include <glib.h>

#include "media/video.h"
#include "pipeline/draft_sample.h"
#include "pipeline/drawing.h"
#include "pipeline/plates.h"
#include "pipeline/provenance.h"
#include "pipeline/segment_encoder.h"
#include "stage/stage.h"

struct SkitKeyer {
    SkitPictureDesc drawn;
    bool rough;
    char *settings;
    SkitArena *arena;
    SkitBurnIn burn_in;
    SkitDigest *digest;
    SkitDrawList *list;
    SkitSample sample;
    SkitPosedFrame posed;

    /* What the segment's key has taken in last. */
    SkitDrawing shown;
    SkitSpan set_frames; /* Of the scene: those that the shot's set was drawn for. */
};

SkitKeyer *skit_keyer_new(const SkitFilmDesc *desc)
{
    const SkitPictureDesc *picture = &desc->picture;
    const SkitTimeline *timeline = picture->timeline;
    g_autofree char *encoder = skit_video_settings(
        &(SkitVideoDesc){picture->width, picture->height, timeline->fps, desc->draft});
    SkitKeyer *keyer = g_new0(SkitKeyer, 1);
    keyer->drawn = skit_picture_drawn_for(desc);
    keyer->rough = keyer->drawn.width < picture->width;
    keyer->arena = skit_arena_new();
    keyer->settings = skit_format(keyer->arena, "%" G_GINT64_MODIFIER "x %d %s",
                                  skit_program_hash(), desc->draft, encoder);
    keyer->burn_in.wanted = picture->subtitles;
    keyer->digest = skit_digest_new();
    keyer->list = skit_draw_list_new(keyer->drawn.width, keyer->drawn.height);
    return keyer;
}

void skit_keyer_free(SkitKeyer *keyer)
{
    if (!keyer)
        return;
    skit_draw_list_free(keyer->list);
    skit_digest_free(keyer->digest);
    skit_arena_free(keyer->arena);
    g_free(keyer);
}

/* A device with little room splits a panorama further, at frames that the whole shot decides. */
static void add_panorama(SkitKeyer *keyer)
{
    const int any_side = INT16_MAX;
    const SkitSample *sample = &keyer->sample;
    const SkitShot *shot = sample->shot;
    SkitPanoramaPlan plan =
        skit_plan_panorama(shot, sample->frame, keyer->drawn.width, keyer->drawn.height, any_side);
    SkitDrawList *list = skit_draw_list_new(plan.width, plan.height);
    skit_stage_panorama(sample, &plan.camera, plan.ink_fov_deg, list);
    skit_digest_still(keyer->digest, list);
    skit_draw_list_free(list);
    keyer->set_frames = plan.frames;

    SKIT_DIGEST(keyer->digest, shot->camera);
    SKIT_EACH (const SkitCameraMove, move, shot->moves) {
        SkitCameraMove from_here = *move;
        from_here.start_frame -= sample->frame;
        from_here.end_frame -= sample->frame;
        SKIT_DIGEST(keyer->digest, from_here);
    }
}

static void add_set(SkitKeyer *keyer)
{
    const SkitShot *shot = keyer->sample.shot;
    if (shot->moves.count) {
        add_panorama(keyer);
        return;
    }
    skit_stage_still(&keyer->sample, keyer->list);
    skit_digest_still(keyer->digest, keyer->list);
    keyer->set_frames = (SkitSpan){shot->start_frame, shot->end_frame};
}

static void add_frame(SkitKeyer *keyer, int32_t frame)
{
    SkitSample *sample = &keyer->sample;
    (keyer->rough ? skit_sample_draft : skit_sample_frame)(keyer->drawn.timeline, frame, sample);
    const float fades[] = {sample->black, sample->dissolve};
    SKIT_DIGEST(keyer->digest, fades);
    SKIT_DIGEST(keyer->digest, sample->camera);

    SkitDrawing now = skit_drawing_of(sample, &keyer->burn_in);
    if (now.shot != keyer->shown.shot || sample->frame >= keyer->set_frames.end_frame)
        add_set(keyer);
    else if (skit_same_lens(&now, &keyer->shown) && skit_same_action(&now, &keyer->shown))
        return;
    keyer->shown = now;

    skit_pose_frame(keyer->drawn.poser, sample, &keyer->posed);
    skit_stage_drawing(&now, &keyer->posed, keyer->list);
    skit_digest_moving(keyer->digest, keyer->list);
    /* A draft holds a drawing for longer where no mouth has changed, in frame or out of it. */
    if (keyer->rough)
        SKIT_DIGEST(keyer->digest, now.mouths);
}

SkitDigested skit_segment_key(SkitKeyer *keyer, const SkitTimeline *timeline, SkitSpan frames)
{
    keyer->drawn.timeline = timeline;
    skit_burn_in(&keyer->burn_in, keyer->arena, timeline);
    skit_digest_text(keyer->digest, keyer->settings);
    keyer->shown.shot = NULL;
    const SkitTimedScene *dissolved = NULL;
    for (int32_t frame = frames.start_frame; frame < frames.end_frame; frame++) {
        add_frame(keyer, frame);
        if (keyer->sample.dissolve > 0 && dissolved != keyer->sample.scene) {
            dissolved = keyer->sample.scene;
            add_frame(keyer, dissolved->start_frame - 1);
        }
    }
    return skit_digest_take(keyer->digest);
}
