#include "pipeline/drawing.h"

#include "stage/caption.h"
#include "stage/stage.h"
#include "timeline/keys.h"

SkitDrawing skit_drawing_of(const SkitSample *sample, const SkitSubtitles *subtitles)
{
    int32_t frame = sample->scene->start_frame + sample->frame;
    size_t begun = SKIT_BEGUN(*subtitles, frame);
    const SkitSubtitle *last = begun ? &subtitles->items[begun - 1] : NULL;
    return (SkitDrawing){sample->shot, sample->caption,
                         last && frame < last->end_frame ? last : NULL, sample->stepped_frame,
                         sample->camera};
}

bool skit_same_lens(const SkitDrawing *a, const SkitDrawing *b)
{
    return glms_vec3_eqv(a->camera.target, b->camera.target) &&
           a->camera.fov_deg == b->camera.fov_deg;
}

bool skit_same_action(const SkitDrawing *a, const SkitDrawing *b)
{
    return a->caption == b->caption && a->subtitle == b->subtitle &&
           a->stepped_frame == b->stepped_frame;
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
