#include "stage/stage.h"

#include "base/names.h"
#include "show/layout.h"
#include "stage/caption.h"
#include "stage/card.h"
#include "stage/door.h"
#include "stage/set_furniture.h"
#include "stage/set_shell.h"
#include "stage/shadow.h"
#include "stage/wound.h"

/* Warm light on the acting floor, which draws the eye to the people. */
static void paint_light_pool(SkitBrush brush)
{
    brush.layer = SKIT_LAYER_BACKDROP;
    skit_paint_glow(&brush, skit_set_centre(brush.set), skit_v3(3, 0, 0), skit_v3(0, 0, 1.9f),
                    skit_color_faded(SKIT_RGB(0xFFE6B0), 0.3f));
}

void skit_stage_still(const SkitSample *sample, SkitDrawList *list)
{
    skit_stage_panorama(sample, &sample->camera, sample->camera.fov_deg, list);
}

void skit_stage_panorama(const SkitSample *sample, const SkitCamera *camera, float ink_fov_deg,
                         SkitDrawList *list)
{
    skit_draw_begin_still(list, camera);
    SkitBrush brush = skit_brush_for(sample, list);
    brush.view = skit_view_of(camera, brush.view.aspect);
    brush.ink_spread = SKIT_SET_INK * 2 * tanf(glm_rad(ink_fov_deg) / 2);
    if (brush.set->outdoor)
        skit_paint_landscape(&brush);
    else
        skit_paint_room(&brush);
    skit_paint_furniture(&brush);
    paint_light_pool(brush);
    skit_paint_passages(&brush);
    skit_draw_vignette(list, skit_vignette_color(&brush));
}

void skit_stage_moving(const SkitPosedFrame *posed, SkitDrawList *list)
{
    const SkitShow *library = &posed->sample->timeline->library;
    const SkitCaption *caption = posed->sample->caption;
    skit_draw_begin_moving(list);
    if (!caption || !caption->card) {
        SkitBrush brush = skit_brush_for(posed->sample, list);
        skit_stage_pools(&brush, posed);
        skit_stage_shadows(&brush, posed);
        skit_stage_doors(&brush, posed);
        skit_stage_cards(posed, &brush.view, list);
    }
    if (caption)
        skit_stage_caption(caption, SKIT_FIND(library->pictures, library->logo), list);
}
