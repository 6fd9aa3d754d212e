#include "stage/card.h"

#include "stage/figure.h"

/* How far past its joints a figure reaches, with a hat, a hand or what is in it. */
static const float figure_margin_m = 0.6f;
/* A head any nearer than this is inside the camera. */
static const float nearest_head_m = 0.25f;
static const float full_pallor = 0.68f;

static bool is_in_frame(const SkitPen *pen, const SkitPosedActor *actor)
{
    if (skit_pen_spot(pen, actor->cranium).depth_m < nearest_head_m)
        return false;
    for (size_t i = 0; i < SKIT_JOINT_COUNT; i++)
        if (skit_pen_sees(pen, actor->joints[i], figure_margin_m))
            return true;
    return false;
}

static void load_colors(SkitPen *pen, const SkitLookColors *colors, float pallor)
{
    pen->colors[SKIT_PAINT_MAIN] = colors->main;
    pen->colors[SKIT_PAINT_SECOND] = colors->second;
    pen->colors[SKIT_PAINT_ACCENT] = colors->accent;
    pen->colors[SKIT_PAINT_SKIN] =
        skit_color_mix(colors->skin, SKIT_RGB(0xD8DEDC), pallor * full_pallor);
    pen->colors[SKIT_PAINT_HAIR] = colors->hair;
    pen->colors[SKIT_PAINT_EYES] = colors->eyes;
    pen->colors[SKIT_PAINT_HAT] = colors->hat;
    pen->colors[SKIT_PAINT_SHOES] = colors->shoes;
}

static void set_up(SkitFigure *figure)
{
    const SkitPosedActor *actor = figure->actor;
    const SkitLook *look = &actor->state->character->look;
    load_colors(&figure->pen, &look->colors, actor->pallor);
    figure->pen.float_weight = actor->state->float_weight;
    figure->body = &look->body;
    for (SkitWearKind kind = 0; kind < SKIT_WEAR_COUNT; kind++)
        figure->wears[kind] = skit_look_row(&figure->frame->sample->timeline->library, look, kind);
    figure->outfit = &figure->wears[SKIT_WEAR_OUTFIT]->outfit;
    for (size_t i = 0; i < SKIT_JOINT_COUNT; i++)
        figure->joints[i] = skit_pen_spot(&figure->pen, actor->joints[i]);
    skit_figure_mount_torso(figure);
    skit_figure_mount_head(figure);
}

static float wrist_depth_m(const SkitFigure *figure, SkitSide side)
{
    return figure->joints[skit_sided(SKIT_HAND_L, side)].depth_m;
}

/* A hand at the face covers it, but an arm that is only raised passes behind the head. */
static bool is_before_head(const SkitFigure *figure, SkitSide side)
{
    float head_m = skit_pen_spot(&figure->pen, figure->actor->cranium).depth_m;
    return wrist_depth_m(figure, side) < head_m - figure->body->head_m * 0.3f;
}

static void draw_figure(const SkitFigure *figure)
{
    SkitSide near = wrist_depth_m(figure, SKIT_LEFT) < wrist_depth_m(figure, SKIT_RIGHT)
                        ? SKIT_LEFT
                        : SKIT_RIGHT;
    const SkitSide arms[] = {near == SKIT_LEFT ? SKIT_RIGHT : SKIT_LEFT, near};

    skit_figure_draw_head_back(figure);
    skit_figure_draw_torso_back(figure);
    SkitForms joins = {.count = 0};
    for (size_t i = 0; i < SKIT_COUNT(arms); i++)
        skit_figure_draw_arm_back(figure, arms[i], &joins);
    skit_figure_draw_legs(figure);
    skit_figure_draw_torso(figure, skit_shape(&joins));
    skit_figure_draw_knees(figure);
    for (size_t i = 0; i < SKIT_COUNT(arms); i++)
        if (!is_before_head(figure, arms[i]))
            skit_figure_draw_arm_front(figure, arms[i]);
    skit_figure_draw_head(figure);
    for (size_t i = 0; i < SKIT_COUNT(arms); i++)
        if (is_before_head(figure, arms[i]))
            skit_figure_draw_arm_front(figure, arms[i]);
}

void skit_stage_cards(const SkitPosedFrame *posed, const SkitView *view, SkitDrawList *list)
{
    for (size_t i = 0; i < posed->sample->actor_count; i++) {
        const SkitPosedActor *actor = &posed->actors[i];
        SkitFigure figure = {.pen = skit_pen_at(list, view, actor->joints[SKIT_HIPS]),
                             .frame = posed,
                             .actor = actor};
        if (actor->state->visible && is_in_frame(&figure.pen, actor)) {
            set_up(&figure);
            draw_figure(&figure);
        }
    }
    for (size_t i = 0; i < posed->sample->prop_count; i++) {
        const SkitPosedProp *prop = &posed->props[i];
        SkitPen pen = skit_pen_at(list, view, prop->position);
        if (!prop->holder)
            skit_stage_prop(&pen, prop);
    }
}
