#include "stage/stage.h"

#include "show/layout.h"
#include "stage/caption.h"
#include "stage/card.h"
#include "stage/door.h"
#include "stage/set_furniture.h"
#include "stage/set_shell.h"
#include "stage/shadow.h"

/* Warm light on the acting floor, which draws the eye to the people. */
static void paint_light_pool(SkitPainter painter)
{
    painter.layer = SKIT_LAYER_BACKDROP;
    skit_paint_glow(&painter, skit_set_centre(painter.set), skit_v3(3, 0, 0), skit_v3(0, 0, 1.9f),
                    skit_color_faded(SKIT_RGB(0xFFE6B0), 0.3f));
}

void skit_stage_still(const SkitSample *sample, SkitDrawList *list)
{
    skit_draw_begin_still(list, &sample->camera);
    SkitPainter painter = skit_painter_for(sample, list);
    if (painter.set->outdoor)
        skit_paint_landscape(&painter);
    else
        skit_paint_room(&painter);
    skit_paint_furniture(&painter);
    paint_light_pool(painter);
    skit_paint_passages(&painter);
    skit_draw_vignette(list, skit_vignette_color(&painter));
}

void skit_stage_moving(const SkitPosedFrame *posed, SkitDrawList *list)
{
    const SkitCaption *caption = posed->sample->caption;
    skit_draw_begin_moving(list);
    if (!caption || !caption->card) {
        SkitPainter painter = skit_painter_for(posed->sample, list);
        skit_stage_shadows(&painter, posed);
        skit_stage_doors(&painter, posed);
        skit_stage_cards(posed, &painter.view, list);
    }
    if (caption)
        skit_stage_caption(caption, list);
}
