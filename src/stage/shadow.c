/* A shadow stays where the body was standing, which is how the audience tells a float from a walk
 * upstage. */
#include "stage/shadow.h"

#include "show/layout.h"
#include "stage/intruder.h"

static const float projected_darkness = 0.8f;
static const float blob_margin_m = 0.16f; /* Beyond the widest part of the body. */
static const float blob_flatness = 0.9f;  /* Its depth over its width. */
static const float seat_blob_m = 0.23f;

/* The light that casts projected shadows is to the right, as it is for cel shade, and a little
 * upstage, so that they fall on open floor and not behind the furniture. */
static const float light_facing_deg = 120, light_rise_deg = 40;

static const float before_all_m = 1e4f; /* As an order, and as a depth that any solid hides. */

static SkitVec3 cast_on_floor(SkitVec3 point)
{
    float run_m = fmaxf(point.y, 0) / tanf(glm_rad(light_rise_deg));
    return skit_along(skit_flat(point), skit_facing_vector(light_facing_deg), -run_m);
}

static void draw_shadow(const SkitBrush *brush, SkitShape shape, float darkness, float depth_m)
{
    skit_draw_part(brush->list, &(SkitPart){.shape = shape,
                                            .fill = skit_color_faded(brush->shadow, darkness),
                                            .depth_m = depth_m,
                                            .order_m = before_all_m});
}

/* `length` is its longer radius, and `width_m` the other. */
static void draw_blob(const SkitBrush *brush, SkitVec3 centre, SkitVec3 length, float width_m,
                      float darkness)
{
    SkitVec3 width = glms_vec3_scale_as(skit_v3(-length.z, 0, length.x), width_m);
    SkitVec3 ahead = brush->view.forward;
    float near_m = skit_pixel_of(brush, centre).z -
                   hypotf(glms_vec3_dot(length, ahead), glms_vec3_dot(width, ahead));
    if (near_m <= SKIT_NEAR_M || brush->view.eye.y <= centre.y)
        return;
    /* The floor has no depth, so whatever overlaps a shadow there is in front of it. On a seat or
     * a table, the shadow has to be nearer than the top that it lies on. */
    SkitForm form = skit_ellipse_in_view(brush, centre, length, width);
    draw_shadow(brush, (SkitShape){&form, 1}, darkness,
                centre.y > 0 ? near_m - 0.02f : before_all_m);
}

static void draw_round_blob(const SkitBrush *brush, SkitVec3 centre, float radius_m, float darkness)
{
    draw_blob(brush, centre, glms_vec3_scale(brush->view.right, radius_m), radius_m * blob_flatness,
              darkness);
}

/* A sitter's own is on the seat, so the feet have another. It goes as they leave the floor. */
static void draw_feet_blob(const SkitBrush *brush, const SkitPosedActor *actor)
{
    const float gone_m = 0.25f;
    SkitVec3 left = glms_vec3_center(actor->joints[SKIT_FOOT_L], actor->joints[SKIT_TOE_L]);
    SkitVec3 right = glms_vec3_center(actor->joints[SKIT_FOOT_R], actor->joints[SKIT_TOE_R]);
    float darkness = (1 - glm_smoothstep(0.1f, gone_m, fminf(left.y, right.y))) *
                     (1 - actor->state->float_weight);
    if (darkness > 0)
        draw_round_blob(brush, skit_flat(glms_vec3_center(left, right)),
                        skit_floor_distance(left, right) / 2 + blob_margin_m, darkness);
}

static void draw_actor_blob(const SkitBrush *brush, const SkitPosedActor *actor)
{
    const SkitActorState *state = actor->state;
    const SkitBody *body = &state->character->look.body;
    const SkitPostureKey *posture =
        state->posture.weight < 0.5f ? state->posture.before : state->posture.now;
    float radius_m = fmaxf(body->shoulder_m, fmaxf(body->waist_m, body->hip_m)) + blob_margin_m;
    if (skit_is_creature(state->character))
        radius_m = state->character->creature.size_m.x * 0.45f;
    SkitVec3 centre = skit_flat(glms_vec3_add(state->position, state->lift_m));
    centre.y = posture->seat_m;

    /* Under somebody who lies on a bed, a shadow would make them seem to hover. */
    if (posture->posture == SKIT_LIE && posture->seat_m > 0 && state->float_weight == 0)
        return;
    if (posture->posture == SKIT_LIE && !skit_is_creature(state->character)) {
        SkitVec3 feet = glms_vec3_center(actor->joints[SKIT_TOE_L], actor->joints[SKIT_TOE_R]);
        SkitVec3 length = skit_flat(glms_vec3_sub(actor->crown, feet));
        centre = glms_vec3_center(actor->crown, feet);
        centre.y = posture->seat_m;
        length = glms_vec3_scale_as(length, fmaxf(glms_vec3_norm(length) * 0.55f, radius_m));
        draw_blob(brush, centre, glms_vec3_scale(length, state->shadow_scale),
                  radius_m * state->shadow_scale, state->shadow_darkness);
        return;
    }
    if (posture->posture == SKIT_SIT && centre.y > 0 && !skit_is_creature(state->character))
        draw_feet_blob(brush, actor);
    /* A sitter who has drifted clear of the seat shades the floor. */
    if (hypotf(state->lift_m.x, state->lift_m.z) > seat_blob_m)
        centre.y = 0;
    draw_round_blob(brush, centre, (centre.y > 0 ? seat_blob_m : radius_m) * state->shadow_scale,
                    state->shadow_darkness);
}

typedef struct {
    const SkitBrush *brush;
    SkitForm forms[SKIT_MAX_FORMS];
    size_t count;
} Silhouette;

/* A limb's shadow is a stadium on the floor. Perspective flattens it, so it is no capsule. */
static void add_limb(Silhouette *shadow, SkitVec3 from, SkitVec3 to, float radius_m)
{
    enum { end_corners = SKIT_MAX_CORNERS / 2 };
    SkitVec3 ends[2] = {cast_on_floor(from), cast_on_floor(to)};
    float facing_deg = skit_facing_toward(ends[1], ends[0]);
    SkitVec2 corners[SKIT_MAX_CORNERS];
    for (size_t i = 0; i < SKIT_MAX_CORNERS; i++) {
        SkitVec3 out = skit_facing_vector(facing_deg - 67.5f + 45 * (float)i);
        SkitVec3 corner =
            skit_pixel_of(shadow->brush, skit_along(ends[i / end_corners], out, radius_m));
        if (corner.z < SKIT_NEAR_M)
            return;
        corners[i] = glms_vec2(corner);
    }
    shadow->forms[shadow->count++] = skit_polygon(corners, SKIT_MAX_CORNERS, 1);
}

/* One part, so that it is no darker where the limbs cross. */
static void draw_actor_silhouette(const SkitBrush *brush, const SkitPosedActor *actor)
{
    const SkitBody *body = &actor->state->character->look.body;
    const SkitVec3 *joints = actor->joints;
    Silhouette shadow = {.brush = brush};
    add_limb(&shadow, joints[SKIT_HIPS], joints[SKIT_CHEST], fmaxf(body->waist_m, body->hip_m));
    add_limb(&shadow, joints[SKIT_UPPER_ARM_L], joints[SKIT_UPPER_ARM_R], body->waist_m * 0.7f);
    add_limb(&shadow, joints[SKIT_CHEST], actor->cranium, body->arm_m * 1.4f);
    add_limb(&shadow, joints[SKIT_HEAD], actor->cranium, body->head_m * 1.1f);
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
        SkitVec3 elbow = joints[skit_sided(SKIT_FOREARM_L, side)];
        SkitVec3 knee = joints[skit_sided(SKIT_SHIN_L, side)];
        SkitVec3 ankle = joints[skit_sided(SKIT_FOOT_L, side)];
        add_limb(&shadow, joints[skit_sided(SKIT_UPPER_ARM_L, side)], elbow, body->arm_m * 1.2f);
        add_limb(&shadow, elbow, actor->palms[side], body->arm_m * 1.2f);
        add_limb(&shadow, joints[skit_sided(SKIT_THIGH_L, side)], knee, body->leg_m * 1.1f);
        add_limb(&shadow, knee, ankle, body->leg_m);
        add_limb(&shadow, ankle, joints[skit_sided(SKIT_TOE_L, side)], body->leg_m * 1.1f);
    }
    if (shadow.count)
        draw_shadow(brush, (SkitShape){shadow.forms, shadow.count}, projected_darkness,
                    before_all_m);
}

static float higher_if_under(float height_m, SkitVec3 top, SkitVec3 point)
{
    static const float slack_m = 0.02f;
    return top.y <= point.y + slack_m ? fmaxf(height_m, top.y) : height_m;
}

/* The height of the table top, shelf or seat beneath a point, or of the floor. */
static float surface_under_m(const SkitBrush *brush, SkitVec3 point)
{
    float height_m = 0;
    SKIT_EACH (const SkitElement, element, brush->set->elements) {
        if (skit_element_clearance_m(element, point) > 0)
            continue;
        const SkitFurniture *kind = skit_furniture_of(brush->library, element);
        SKIT_EACH (const SkitVec3, spot, kind->spots)
            height_m = higher_if_under(height_m, skit_element_point(element, kind, *spot), point);
        SKIT_EACH (const SkitSeat, seat, kind->seats)
            height_m =
                higher_if_under(height_m, skit_element_point(element, kind, seat->position), point);
    }
    return height_m;
}

static void draw_prop_shadow(const SkitBrush *brush, const SkitPosedProp *prop, bool projected)
{
    SkitVec3 centre = prop->position;
    centre.y = surface_under_m(brush, prop->position);
    float height_m = prop->position.y - centre.y, radius_m = prop->state->kind->size_m.x * 0.6f;
    SkitBrush on_top = *brush; /* A table is pale, however dark the floor. */
    on_top.shadow = SKIT_PALE_SHADOW;
    if (projected && centre.y == 0)
        draw_round_blob(brush, cast_on_floor(prop->position), radius_m, projected_darkness);
    else
        draw_round_blob(centre.y > 0 ? &on_top : brush, centre,
                        radius_m * skit_shadow_scale(height_m), skit_shadow_darkness(height_m));
}

void skit_stage_shadows(const SkitBrush *brush, const SkitPosedFrame *posed)
{
    const SkitSample *sample = posed->sample;
    SkitGroundShadow style = sample->timeline->style.ground_shadow;
    if (style == SKIT_SHADOW_NONE)
        return;
    for (size_t i = 0; i < sample->actor_count; i++) {
        if (!sample->actors[i].visible || sample->actors[i].ride ||
            skit_is_intruder(sample, &sample->actors[i]))
            continue;
        if (style == SKIT_SHADOW_PROJECTED && !skit_is_creature(sample->actors[i].character))
            draw_actor_silhouette(brush, &posed->actors[i]);
        else
            draw_actor_blob(brush, &posed->actors[i]);
    }
    for (size_t i = 0; i < sample->prop_count; i++)
        if (!posed->props[i].holder && !sample->props[i].hidden &&
            !skit_is_mover(sample->props[i].kind)) /* A mover draws its own. */
            draw_prop_shadow(brush, &posed->props[i], style == SKIT_SHADOW_PROJECTED);
}
