/* Vehicles, animals and boulders. Each is a card that is seen side on, and lies along X, so that
 * its riders stay in their seats from any camera. Wheels and legs are phased by where it is, so
 * they keep up with the ground without remembering anything. */
#include "stage/brush.h"
#include "stage/card_prop.h"

static const float thickness_m = 0.3f; /* Whoever is this near its plane is inside it. */
static const float narrowest = 0.45f;  /* However nearly end on it is seen. */
static const float wag_hz = 1.4f, flap_hz = 3.7f, rotor_hz = 2.6f, call_sec = 0.8f;
static const SkitVec3 charred = {{0.58f, 0.52f, 0.58f}};

/* The x of the part of it that the camera is aimed at, where a flat drawing has to be truest. */
static float aimed_x(const SkitView *view, const SkitPosedProp *posed)
{
    float half_m = posed->state->kind->size_m.x / 2, x = posed->position.x;
    float run = (posed->position.z - view->eye.z) / view->forward.z;
    return run > 0 && isfinite(run)
               ? glm_clamp(view->eye.x + view->forward.x * run, x - half_m, x + half_m)
               : x;
}

static SkitMount upright_mount(const SkitPen *pen, const SkitPosedProp *posed, SkitVec3 anchor)
{
    const float step_m = 0.1f;
    const SkitPropKind *kind = posed->state->kind;
    SkitSpot spot = skit_pen_spot(pen, anchor);
    SkitVec2 ahead = skit_pen_spot(pen, skit_along(anchor, skit_v3(1, 0, 0), step_m)).at;
    SkitVec2 metre = glms_vec2_scale(glms_vec2_sub(ahead, spot.at), 1 / step_m);
    if (!kind->seats.count)
        metre = skit_v2(copysignf(spot.px_per_m, metre.x), 0);
    metre.x = copysignf(fmaxf(fabsf(metre.x), narrowest * spot.px_per_m), metre.x);

    float unit_m = skit_prop_unit_m(kind), way = posed->state->place.now->leftward ? -1 : 1;
    return (SkitMount){skit_step(spot.at, metre, posed->position.x - anchor.x),
                       glms_vec2_scale(metre, way * unit_m), skit_v2(0, -unit_m * spot.px_per_m),
                       .flat = true};
}

typedef struct {
    float front_m, back_m;
} Order;

/* Its riders are painted between its two sides, and anybody else before or after both. */
static Order order_among(const SkitPen *pen, const SkitPosedFrame *frame,
                         const SkitPosedProp *posed)
{
    const float gap_m = 0.01f;
    float middle_m = skit_pen_spot(pen, posed->position).depth_m;
    float nearest_m = 0, furthest_m = INFINITY;
    Order riders = {INFINITY, 0};
    for (size_t i = 0; i < frame->sample->actor_count; i++) {
        const SkitPosedActor *actor = &frame->actors[i];
        SkitVec3 off = glms_vec3_sub(actor->state->position, posed->position);
        if (!actor->state->visible || fabsf(off.x) > posed->state->kind->size_m.x / 2 + 1)
            continue;
        float depth_m = skit_pen_spot(pen, actor->joints[SKIT_HIPS]).depth_m;
        bool seated = actor->state->ride == posed->state->track || actor->state->position.y > 0;
        if (seated && fabsf(off.z) < thickness_m)
            riders = (Order){fminf(riders.front_m, depth_m), fmaxf(riders.back_m, depth_m)};
        else if ((off.z > 0) == (pen->view->eye.z > posed->position.z))
            nearest_m = fmaxf(nearest_m, depth_m);
        else
            furthest_m = fminf(furthest_m, depth_m);
    }
    if (riders.back_m > 0)
        return (Order){riders.front_m - gap_m, riders.back_m + gap_m};
    middle_m = fmaxf(fminf(middle_m, furthest_m - gap_m), nearest_m + gap_m);
    return (Order){middle_m, middle_m};
}

/* How far it has come, in units of its art, the way that it faces. */
static float travelled(const SkitPosedProp *posed)
{
    float along_m = posed->state->place.now->leftward ? -posed->position.x : posed->position.x;
    if (posed->state->kind->travel == SKIT_WALKS)
        along_m += posed->position.z;
    return along_m / skit_prop_unit_m(posed->state->kind);
}

static bool is_aloft(const SkitPosedProp *posed)
{
    return posed->state->kind->travel == SKIT_FLIES && posed->position.y > 0.02f &&
           !posed->state->place.now->wrecked;
}

static float wave(float cycles)
{
    return sinf(2 * GLM_PIf * cycles);
}

/* Strides are drawn long enough that a drawing held for two frames can follow them. */
static float stride_cycles(const SkitPosedProp *posed)
{
    return travelled(posed) * skit_prop_unit_m(posed->state->kind) /
           (0.6f + 0.9f * posed->state->kind->size_m.x);
}

static SkitMount scaled_about(const SkitMount *mount, SkitVec2 pivot, float width, float height)
{
    SkitMount scaled = skit_mount_on(mount, pivot.x, pivot.y, width);
    scaled.up = glms_vec2_scale(scaled.up, height);
    return skit_mount_on(&scaled, -pivot.x, -pivot.y, 1);
}

static float away_from_zero(float share, float least)
{
    return copysignf(fmaxf(fabsf(share), least), share);
}

static SkitMount part_mount(const SkitMount *mount, const SkitPosedProp *posed,
                            const SkitMovingPart *part)
{
    const SkitPropSample *prop = posed->state;
    float sec = prop->state_sec, turn_deg = 0;
    bool aloft = is_aloft(posed);
    bool calls = prop->burst && prop->burst->kind == SKIT_BURST_CALL && prop->burst_sec < call_sec;
    switch (part->motion) {
    case SKIT_PART_STILL: break;
    case SKIT_PART_ROLLS:
        turn_deg = -glm_deg(travelled(posed) / fmaxf(part->pivot.y, 0.01f));
        break;
    case SKIT_PART_STRIDES:
        turn_deg =
            part->swing_deg * (aloft ? -2 : prop->pace * wave(stride_cycles(posed) + part->phase));
        break;
    case SKIT_PART_WAGS: turn_deg = part->swing_deg * wave(sec * wag_hz + part->phase); break;
    case SKIT_PART_FLAPS:
        return scaled_about(mount, part->pivot, 1,
                            aloft ? away_from_zero(wave(sec * flap_hz + part->phase), 0.4f)
                                  : -0.3f);
    case SKIT_PART_WHIRLS:
        return scaled_about(mount, part->pivot,
                            aloft || prop->pace > 0 ? 0.65f + 0.35f * wave(2 * sec * rotor_hz) : 1,
                            1);
    case SKIT_PART_SPINS: turn_deg = aloft || prop->pace > 0 ? 360 * rotor_hz * sec : 0; break;
    case SKIT_PART_CALLS:
        turn_deg = calls ? part->swing_deg * fabsf(wave(prop->burst_sec / call_sec)) : 0;
        break;
    }
    return skit_mount_turned_about(mount, part->pivot, turn_deg);
}

static void draw_parts(const SkitPen *pen, const SkitMount *level, const SkitMount *sprung,
                       const SkitPosedProp *posed, bool behind)
{
    SKIT_EACH (const SkitMovingPart, part, posed->state->kind->parts) {
        if (part->behind != behind)
            continue;
        SkitMount mount = part_mount(part->motion == SKIT_PART_ROLLS ? level : sprung, posed, part);
        skit_stage_art(pen, &mount, part->art);
    }
}

/* How far its body rides above its wheels or its place, in metres. */
static float bounce_m(const SkitPosedProp *posed)
{
    const SkitPropSample *prop = posed->state;
    if (is_aloft(posed) || prop->kind->travel == SKIT_SAILS)
        return 0.035f * wave(prop->state_sec / 1.7f);
    if (prop->kind->travel == SKIT_WALKS)
        return 0.03f * prop->kind->size_m.y * prop->pace * fabsf(wave(stride_cycles(posed)));
    return prop->kind->travel == SKIT_DRIVES ? 0.018f * prop->pace * wave(prop->state_sec * 3.3f)
                                             : 0;
}

static void draw_shadow(const SkitPen *pen, const SkitMount *mount, const SkitPosedProp *posed,
                        SkitColor color)
{
    const float behind_all_m = 1e4f;
    const SkitPropKind *kind = posed->state->kind;
    float height_m = posed->position.y, scale = skit_shadow_scale(height_m / kind->size_m.x);
    SkitSpot floor = skit_pen_spot(pen, skit_flat(posed->position));
    SkitSpot base = skit_pen_spot(pen, posed->position);
    float width_m = fminf(0.3f * kind->size_m.x, 0.6f);
    SkitVec2 axes[] = {
        glms_vec2_scale(mount->right, 0.54f * scale * kind->size_m.x / skit_prop_unit_m(kind)),
        skit_v2(0, scale * width_m * floor.px_per_m * pen->view->eye.y / floor.depth_m)};
    SkitForm blob = skit_ellipse_of_axes(
        glms_vec2_add(mount->origin, glms_vec2_sub(floor.at, base.at)), axes, SKIT_COUNT(axes));
    skit_draw_part(pen->list, &(SkitPart){.shape = {&blob, 1},
                                          .fill = skit_color_faded(color, scale),
                                          .depth_m = behind_all_m,
                                          .order_m = behind_all_m});
}

static void draw_mover(SkitPen pen, const SkitPosedFrame *frame, const SkitPosedProp *posed)
{
    const SkitPropSample *prop = posed->state;
    const SkitPropKind *kind = prop->kind;
    float unit_m = skit_prop_unit_m(kind);
    SkitVec3 anchor = skit_v3(aimed_x(pen.view, posed), posed->position.y, posed->position.z);
    if (!skit_pen_sees(&pen, anchor, 2 * unit_m + 1))
        return;
    pen.depth_m = skit_pen_spot(&pen, anchor).depth_m - thickness_m;
    skit_pen_load_prop(&pen, prop);
    SkitMount upright = upright_mount(&pen, posed, anchor);
    if (prop->hidden) {
        skit_stage_burst(&pen, &upright, prop);
        return;
    }
    bool grounded = posed->position.y >= 0 && kind->travel != SKIT_SAILS;
    if (grounded && frame->sample->timeline->style.ground_shadow != SKIT_SHADOW_NONE)
        draw_shadow(&pen, &upright, posed, skit_ground_shadow(frame->sample->scene));

    SkitVec2 pivot =
        kind->seats.count ? kind->seats.items[0] : skit_v2(0, kind->size_m.y / 2 / unit_m);
    float turn_deg = prop->place.now->leftward ? posed->tilt_deg : -posed->tilt_deg;
    if (kind->travel == SKIT_ROLLS)
        turn_deg -= glm_deg(travelled(posed) / pivot.y);
    SkitMount level = skit_mount_turned_about(&upright, pivot, turn_deg);
    SkitMount sprung = skit_mount_on(&level, 0, bounce_m(posed) / unit_m, 1);

    Order order = order_among(&pen, frame, posed);
    pen.order_m = order.back_m;
    if (prop->place.now->wrecked)
        skit_stage_smoke(&pen, &upright, prop);
    else if (prop->pace > 0 && posed->position.y == 0 && kind->seats.count && grounded)
        skit_stage_dust(&pen, &upright, prop);
    if (prop->place.now->wrecked)
        pen.light = glms_vec3_mul(pen.light, charred);
    draw_parts(&pen, &level, &sprung, posed, true);
    pen.order_m = kind->astride ? order.back_m : order.front_m;
    skit_stage_prop_body(&pen, &sprung, prop);
    draw_parts(&pen, &level, &sprung, posed, false);
    pen.order_m = order.front_m;
    skit_stage_burst(&pen, &upright, prop);
}

void skit_stage_loose_prop(const SkitPen *from, const SkitPosedFrame *frame,
                           const SkitPosedProp *posed)
{
    if (skit_is_mover(posed->state->kind))
        draw_mover(*from, frame, posed);
    else
        skit_stage_prop(from, posed);
}
