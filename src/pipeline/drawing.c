#include "pipeline/drawing.h"

#include "export/subtitles.h"
#include "stage/caption.h"
#include "stage/stage.h"
#include "timeline/keys.h"

void skit_burn_in(SkitBurnIn *burn_in, SkitArena *arena, const SkitTimeline *timeline)
{
    if (!burn_in->wanted || timeline->scenes.count <= burn_in->scene_count)
        return;
    SkitTimeline gained = *timeline;
    gained.scenes.items += burn_in->scene_count;
    gained.scenes.count -= burn_in->scene_count;
    SkitSubtitles added = skit_subtitles_for(arena, &gained, (SkitSpan){0, timeline->frames});
    SKIT_EACH (const SkitSubtitle, subtitle, added)
        SKIT_PUSH(arena, burn_in->subtitles, *subtitle);
    burn_in->scene_count = timeline->scenes.count;
}

SkitDrawing skit_drawing_of(const SkitSample *sample, const SkitBurnIn *burn_in)
{
    const SkitSubtitles *subtitles = &burn_in->subtitles;
    int32_t frame = sample->scene->start_frame + sample->frame;
    size_t begun = SKIT_BEGUN(*subtitles, frame);
    const SkitSubtitle *last = begun ? &subtitles->items[begun - 1] : NULL;
    SkitDrawing drawing = {sample->shot, sample->caption,
                           last && frame < last->end_frame ? last : NULL, sample->stepped_frame,
                           sample->camera};
    for (size_t i = 0; i < sample->actor_count; i++)
        drawing.mouths[i] = sample->actors[i].mouth;
    return drawing;
}

bool skit_same_lens(const SkitDrawing *a, const SkitDrawing *b)
{
    return glms_vec3_eqv(a->camera.target, b->camera.target) &&
           a->camera.fov_deg == b->camera.fov_deg;
}

bool skit_same_mouths(const SkitDrawing *a, const SkitDrawing *b)
{
    return memcmp(a->mouths, b->mouths, sizeof a->mouths) == 0;
}

bool skit_same_action(const SkitDrawing *a, const SkitDrawing *b)
{
    return a->caption == b->caption && a->subtitle == b->subtitle &&
           a->stepped_frame == b->stepped_frame && skit_same_mouths(a, b);
}

/* At any time while it is up, so that it does not jump as it is read. */
static bool meets_a_caption(const SkitSubtitle *subtitle, const SkitTimedScene *scene)
{
    SKIT_EACH (const SkitCaption, caption, scene->captions)
        if (!caption->card && scene->start_frame + caption->start_frame < subtitle->end_frame &&
            scene->start_frame + caption->end_frame > subtitle->start_frame)
            return true;
    return false;
}

void skit_stage_drawing(const SkitDrawing *drawing, const SkitPosedFrame *posed, SkitDrawList *list)
{
    const SkitSubtitle *subtitle = drawing->subtitle;
    skit_stage_moving(posed, list);
    if (subtitle)
        skit_stage_subtitle(subtitle->text, meets_a_caption(subtitle, posed->sample->scene), list);
}
