#include "stage/card.h"

#include "stage/card_prop.h"
#include "stage/creature.h"
#include "stage/intruder.h"
#include "stage/light.h"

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

/* A leg that is 2% short of straight already bends by 20 degrees, which in profile reads as a sag.
 * So a slight bend is drawn slighter. */
static SkitVec3 drawn_knee(const SkitVec3 leg[3])
{
    const float slight = 0.15f, deep = 0.5f, kept = 0.35f; /* The first two in thigh lengths. */
    SkitVec3 straight = glms_vec3_center(leg[0], leg[2]);
    float bend = glms_vec3_distance(leg[1], straight) / glms_vec3_distance(leg[1], leg[0]);
    return glms_vec3_lerp(straight, leg[1], glm_lerp(kept, 1, glm_smoothstep(slight, deep, bend)));
}

static void set_up(SkitCard *card)
{
    const SkitPosedActor *actor = card->actor;
    const SkitLook *look = &actor->state->character->look;
    load_colors(&card->pen, &look->colors, actor->pallor);
    card->pen.float_weight = actor->state->float_weight;
    card->body = &look->body;
    for (SkitWearKind kind = 0; kind < SKIT_WEAR_COUNT; kind++)
        card->wears[kind] = skit_look_row(&card->frame->sample->timeline->library, look, kind);
    card->outfit = &card->wears[SKIT_WEAR_OUTFIT]->outfit;
    for (size_t i = 0; i < SKIT_JOINT_COUNT; i++)
        card->joints[i] = skit_pen_spot(&card->pen, actor->joints[i]);
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
        SkitJoint thigh = skit_sided(SKIT_THIGH_L, side);
        card->joints[thigh + 1] = skit_pen_spot(&card->pen, drawn_knee(&actor->joints[thigh]));
    }
    skit_card_mount_torso(card);
    skit_card_mount_head(card);
}

static float wrist_depth_m(const SkitCard *card, SkitSide side)
{
    return card->joints[skit_sided(SKIT_HAND_L, side)].depth_m;
}

static float arm_depth_m(const SkitCard *card, SkitSide side)
{
    const SkitSpot *arm = &card->joints[skit_sided(SKIT_UPPER_ARM_L, side)];
    return (arm[0].depth_m + arm[1].depth_m + 2 * arm[2].depth_m) / 4;
}

/* A hand at the face covers it, but an arm that is only raised passes behind the head. */
static bool is_before_head(const SkitCard *card, SkitSide side)
{
    float head_m = skit_pen_spot(&card->pen, card->actor->cranium).depth_m;
    return wrist_depth_m(card, side) < head_m - card->body->head_m * 0.3f;
}

static void draw_card(const SkitCard *card)
{
    SkitSide near =
        arm_depth_m(card, SKIT_LEFT) < arm_depth_m(card, SKIT_RIGHT) ? SKIT_LEFT : SKIT_RIGHT;
    const SkitSide arms[] = {near == SKIT_LEFT ? SKIT_RIGHT : SKIT_LEFT, near};

    skit_card_draw_workpiece(card, false);
    skit_card_draw_head_back(card);
    skit_card_draw_torso_back(card);
    SkitForms joins = {.count = 0};
    for (size_t i = 0; i < SKIT_COUNT(arms); i++)
        skit_card_draw_arm_back(card, arms[i], &joins);
    skit_card_draw_legs(card);
    skit_card_draw_torso(card, skit_shape(&joins));
    skit_card_draw_knees(card);
    skit_card_draw_workpiece(card, true);
    for (size_t i = 0; i < SKIT_COUNT(arms); i++)
        if (!is_before_head(card, arms[i]))
            skit_card_draw_arm_front(card, arms[i]);
    skit_card_draw_head(card);
    for (size_t i = 0; i < SKIT_COUNT(arms); i++)
        if (is_before_head(card, arms[i]))
            skit_card_draw_arm_front(card, arms[i]);
}

static SkitPen lit_pen(const SkitPosedFrame *posed, const SkitView *view, SkitDrawList *list,
                       SkitVec3 point)
{
    SkitPen pen = skit_pen_at(list, view, point);
    pen.light = skit_light_of(posed->sample->scene)->people;
    return pen;
}

void skit_stage_head(const SkitPosedFrame *posed, const SkitPosedActor *actor, const SkitView *view,
                     SkitDrawList *list)
{
    SkitCard card = {lit_pen(posed, view, list, actor->cranium), posed, actor};
    set_up(&card);
    skit_card_draw_head_back(&card);
    skit_card_draw_head(&card);
}

void skit_stage_cards(const SkitPosedFrame *posed, const SkitView *view, SkitDrawList *list)
{
    for (size_t i = 0; i < posed->sample->actor_count; i++) {
        const SkitPosedActor *actor = &posed->actors[i];
        SkitCard card = {.pen = lit_pen(posed, view, list, actor->joints[SKIT_HIPS]),
                         .frame = posed,
                         .actor = actor};
        if (!actor->state->visible || skit_is_intruder(posed->sample, actor->state))
            continue;
        if (skit_is_creature(actor->state->character)) {
            skit_stage_creature(&card.pen, posed, actor);
        } else if (is_in_frame(&card.pen, actor)) {
            set_up(&card);
            draw_card(&card);
        }
    }
    for (size_t i = 0; i < posed->sample->prop_count; i++) {
        const SkitPosedProp *prop = &posed->props[i];
        SkitPen pen = lit_pen(posed, view, list, prop->position);
        if (!prop->holder)
            skit_stage_loose_prop(&pen, posed, prop);
    }
}
