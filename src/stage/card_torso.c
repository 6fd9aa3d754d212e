/* The torso is drawn through a ring at each joint of the spine, so it bends with the pose, and its
 * clothes bend with it. */
#include "stage/card_parts.h"
#include "stage/wound.h"

enum { hip_ring, waist_ring, chest_ring, shoulder_ring };

/* How deep the body is at each ring, for its width. */
static const float ring_depths[SKIT_RING_COUNT] = {0.78f, 0.86f, 0.78f, 0.62f};
/* A collar lies close about the neck, so it hardly moves as the shoulders turn. */
static const float collar_depth = 0.22f;
static const float shoulder_slope = 0.22f;
static const float shade_m = 0.042f;
/* A seat's back or a wall this near must not cut into somebody; a desk before them is farther. */
static const float clearance_m = 0.05f, front_clearance_m = 0.08f;
/* Bands sag by this much even at eye level, so that a body reads as round. */
static const float least_pitch = 0.12f;

void skit_card_mount_torso(SkitCard *card)
{
    const SkitBody *body = card->body;
    const SkitPosedActor *actor = card->actor;
    const float widths_m[] = {body->hip_m, glm_lerp(body->waist_m, body->hip_m, 0.25f),
                              glm_lerp(body->waist_m, body->shoulder_m, 0.45f), body->shoulder_m};
    float length_m = 0, nearest_m = INFINITY;
    for (SkitJoint joint = SKIT_HIPS; joint <= SKIT_NECK; joint++) {
        if (joint != SKIT_HIPS)
            length_m += glms_vec3_distance(actor->joints[joint - 1], actor->joints[joint]);
        /* The neck turns with the head, but the shoulders stay with the chest. */
        SkitQuat rotation = actor->rotations[joint == SKIT_NECK ? SKIT_CHEST : joint];
        SkitMount slice =
            skit_mount_of(&card->pen, actor->joints[joint], rotation, widths_m[joint]);
        float seen = hypotf(cosf(slice.yaw), ring_depths[joint] * sinf(slice.yaw)) *
                     (1 + actor->state->squash / 2);
        float depth = joint == SKIT_NECK ? collar_depth : ring_depths[joint];
        card->rings[joint] = (SkitRing){length_m, slice.origin, glms_vec2_scale(slice.right, seen),
                                        depth, atan2f(depth * sinf(slice.yaw), cosf(slice.yaw))};
        nearest_m = fminf(nearest_m, card->joints[joint].depth_m);
    }
    for (size_t i = 0; i < SKIT_RING_COUNT; i++)
        card->rings[i].y /= length_m;

    card->torso = skit_mount_of(&card->pen, actor->joints[SKIT_CHEST], actor->rotations[SKIT_CHEST],
                                body->torso_m);
    card->torso.rings = card->rings;
    card->torso.pitch = glm_clamp(card->torso.pitch + least_pitch, -1, 1);
    float facing = cosf(card->torso.yaw);
    card->torso_depth_m =
        nearest_m - clearance_m - front_clearance_m * fmaxf(facing, 0) -
        glm_lerp(body->hip_m, body->waist_m * ring_depths[waist_ring], fabsf(facing));
}

static float px(const SkitCard *card, float length_m)
{
    return length_m * card->joints[SKIT_CHEST].px_per_m;
}

/* How round its corners are. */
static float corner_px(const SkitCard *card)
{
    float radius = px(card, 0.085f);
    for (size_t i = 0; i < SKIT_RING_COUNT; i++)
        radius = fminf(radius, glms_vec2_norm(card->rings[i].right) * 0.65f);
    return radius;
}

/* A point on a ring, `inset` from its right edge or its left, and `drop` toward the feet. */
static SkitVec2 ring_edge(const SkitRing *ring, float side, float inset, float drop)
{
    SkitVec2 right = skit_direction_or(ring->right, skit_v2(1, 0));
    SkitVec2 edge = skit_step(ring->centre, right, side * (glms_vec2_norm(ring->right) - inset));
    return skit_step(edge, skit_across(right), drop);
}

static SkitForm between_rings(const SkitRing *low, float radius)
{
    SkitVec2 corners[] = {ring_edge(low, -1, radius, 0), ring_edge(low, 1, radius, 0),
                          ring_edge(low + 1, -1, radius, 0), ring_edge(low + 1, 1, radius, 0)};
    return skit_polygon(corners, SKIT_COUNT(corners), radius);
}

static SkitForm shoulders(const SkitCard *card, float radius)
{
    const SkitRing *chest = &card->rings[chest_ring], *top = &card->rings[shoulder_ring];
    float width = glms_vec2_norm(top->right), upright = cosf(card->torso.pitch);
    float drop = (radius + width * shoulder_slope) * upright, neck_drop = radius * upright * 0.92f;
    SkitVec2 corners[] = {
        ring_edge(chest, -1, radius, 0),
        ring_edge(chest, 1, radius, 0),
        ring_edge(top, -1, radius, drop),
        ring_edge(top, 1, radius, drop),
        ring_edge(top, -1, width * 0.8f, neck_drop),
        ring_edge(top, 1, width * 0.8f, neck_drop),
    };
    return skit_polygon(corners, SKIT_COUNT(corners), radius);
}

/* From the neck to the arm's socket, so that it follows a shrug. */
static SkitForm shoulder_line(const SkitCard *card, SkitSide side)
{
    const SkitSpot *socket = &card->joints[skit_sided(SKIT_UPPER_ARM_L, side)];
    float radius = card->body->arm_m * SKIT_SHOULDER_SWELL * socket->px_per_m;
    return skit_capsule(ring_edge(&card->rings[shoulder_ring], 0, 0, radius * 0.9f), radius,
                        socket->at, radius);
}

/* It rounds out a stout waist, and gives the torso its depth when it is seen end on. */
static SkitForm belly(const SkitCard *card)
{
    SkitRing ring = skit_ring_at(&card->torso, 0.36f);
    float stout = glm_smoothstep(0.9f, 1.1f, card->body->waist_m / card->body->hip_m);
    float length =
        glms_vec2_distance(card->rings[hip_ring].centre, card->rings[shoulder_ring].centre);
    SkitVec2 down = skit_across(ring.right);
    SkitVec2 axes[] = {glms_vec2_scale(ring.right, glm_lerp(0.85f, 1.06f, stout)),
                       glms_vec2_scale(glms_vec2_normalize(down), length * 0.4f),
                       glms_vec2_scale(down, sinf(card->torso.pitch) * ring_depths[waist_ring])};
    return skit_ellipse_of_axes(ring.centre, axes, SKIT_COUNT(axes));
}

void skit_card_pelvis(const SkitCard *card, SkitForms *forms)
{
    float radius = corner_px(card);
    skit_forms_add(forms, between_rings(&card->rings[hip_ring], radius));
    skit_forms_add(forms, between_rings(&card->rings[waist_ring], radius));
    skit_forms_add(forms, belly(card));
}

SkitForm skit_card_haunch(const SkitCard *card, SkitVec2 thigh, float radius)
{
    const SkitRing *hips = &card->rings[hip_ring];
    float inset = fminf(radius, glms_vec2_norm(hips->right));
    SkitVec2 corners[] = {ring_edge(hips, -1, inset, 0), ring_edge(hips, 1, inset, 0), thigh};
    return skit_polygon(corners, SKIT_COUNT(corners), radius);
}

/* It hangs from the waist to a hem round both thighs, so it follows a stride and lies on a lap. */
static SkitForm skirt(const SkitCard *card)
{
    float radius = px(card, 0.025f), length = card->outfit->skirt;
    float spread = px(card, card->body->leg_m * 1.12f + length * 0.06f) - radius;
    const SkitRing *hips = &card->rings[hip_ring], *waist = &card->rings[waist_ring];
    SkitVec2 corners[SKIT_MAX_CORNERS] = {
        ring_edge(waist, -1, radius, 0), ring_edge(waist, 1, radius, 0),
        ring_edge(hips, -1, radius * 0.7f, 0), ring_edge(hips, 1, radius * 0.7f, 0)};
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
        const SkitSpot *thigh = &card->joints[skit_sided(SKIT_THIGH_L, side)];
        SkitVec2 along = glms_vec2_sub(thigh[1].at, thigh->at);
        SkitVec2 hem = skit_step(thigh->at, along, length);
        SkitVec2 across =
            skit_direction_or(skit_step(skit_across(along), hips->right, -0.5f), skit_v2(1, 0));
        corners[4 + 2 * side] = skit_step(hem, across, spread);
        corners[5 + 2 * side] = skit_step(hem, across, -spread);
    }
    return skit_polygon(corners, SKIT_MAX_CORNERS, radius);
}

/* Where a thigh points at the camera, the skirt is round with it. */
static SkitForm lap(const SkitCard *card, const SkitSpot *thigh)
{
    float radius = px(card, card->body->leg_m * 1.1f), length = card->outfit->skirt;
    float thigh_px = px(card, card->body->hip_height_m / 2);
    SkitVec2 end = glms_vec2_lerp(thigh->at, thigh[1].at, length - radius / thigh_px);
    return skit_disc(end, radius * glm_smoothstep(0.35f, 0.6f, length));
}

/* Everything below the top's hem, where the trousers show. */
static SkitForm below_hem(const SkitCard *card, float drop)
{
    SkitRing hem = skit_ring_at(&card->torso, card->outfit->waist);
    float radius = skit_mount_px(&card->torso, (card->outfit->waist + 0.4f) / 2);
    float sag = glms_vec2_norm(hem.right) * glm_clamp(card->torso.pitch, -0.3f, 0.3f);
    float outside = -glms_vec2_norm(hem.right) * 0.25f;
    SkitVec2 middle = ring_edge(&hem, 0, 0, radius + drop + sag * hem.depth);
    return skit_curve_through(ring_edge(&hem, -1, outside, radius + drop - sag * 0.2f), middle,
                              ring_edge(&hem, 1, outside, radius + drop - sag * 0.2f), radius);
}

/* Over the clothes, which would leave a hairline across it. Where a neckline leaves skin bare, the
 * neck runs into that with no line, and its round end is the chin's shadow. */
static void draw_neck(const SkitCard *card, const SkitPen *pen, SkitArt outfit)
{
    float radius = px(card, glm_clamp(card->body->arm_m * 1.05f, 0.04f, 0.1f));
    SkitVec2 root = skit_ring_at(&card->torso, 1).centre,
             top = skit_mount_at(&card->head, 0, -0.55f);
    root = skit_step(root, skit_direction_or(glms_vec2_sub(top, root), skit_v2(0, -1)),
                     radius * 0.55f);
    SkitPart neck = skit_pen_part(pen, SKIT_SHAPE(skit_capsule(root, radius, top, radius)),
                                  skit_skin_shade(pen->colors[SKIT_PAINT_SKIN]), 0.9f, 0);
    SkitForms bare = {.count = 0};
    SKIT_EACH (const SkitArtPiece, piece, outfit)
        if (piece->paint.slot == SKIT_PAINT_SKIN && piece->layer == SKIT_ART_SURFACE &&
            bare.count + 2 * piece->forms.count <= SKIT_MAX_FORMS)
            skit_mount_forms(pen, &card->torso, piece, piece->forms, &bare);
    neck.ink_without = skit_shape(&bare);
    skit_pen_draw(pen, neck);
}

static SkitPen torso_pen(const SkitCard *card)
{
    SkitPen pen = card->pen;
    pen.depth_m = card->torso_depth_m;
    return pen;
}

void skit_card_draw_torso_back(const SkitCard *card)
{
    SkitPen pen = torso_pen(card);
    SkitArt art = card->wears[SKIT_WEAR_OUTFIT]->art;
    SKIT_EACH (const SkitArtPiece, piece, art)
        if (!piece->inside && skit_mount_is_behind(&card->torso, piece))
            skit_mount_draw(&pen, &card->torso, art, piece, (SkitPart){0});
}

void skit_card_draw_torso(const SkitCard *card, SkitShape joins)
{
    SkitPen pen = torso_pen(card);
    SkitForms top = {.count = 0}, trousers = {.count = 0}, past_hem = {.count = 0};
    skit_card_pelvis(card, &top);
    skit_forms_add(&top, shoulders(card, corner_px(card)));
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++)
        skit_forms_add(&top, shoulder_line(card, side));
    if (card->outfit->skirt > 0) {
        skit_forms_add(&top, skirt(card));
        /* A hem on a lap must not sink into the seat. */
        for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
            const SkitSpot *thigh = &card->joints[skit_sided(SKIT_THIGH_L, side)];
            skit_forms_add(&top, lap(card, thigh));
            pen.depth_m =
                fminf(pen.depth_m, glm_lerp(thigh->depth_m, thigh[1].depth_m, card->outfit->skirt) -
                                       card->body->leg_m);
        }
    } else {
        skit_forms_add(&trousers, below_hem(card, 0));
        /* A bib in the trousers' colour must cover all of the hem's line. */
        skit_forms_add(&past_hem, below_hem(card, 1));
    }

    SkitPart cloth =
        skit_pen_part(&pen, skit_shape(&top), skit_pen_color(&pen, card->outfit->top), 1, 0);
    cloth.without = skit_shape(&trousers);
    cloth.ink_without = joins;
    skit_pen_draw(&pen, cloth);
    SkitPart hem = skit_pen_part(&pen, cloth.without, (SkitColor){0}, 0.8f, 0);
    hem.within = cloth.shape;
    skit_pen_draw(&pen, hem);
    draw_neck(card, &pen, (SkitArt){0});

    SkitArt art = card->wears[SKIT_WEAR_OUTFIT]->art;
    SkitPart trim = {.within = cloth.shape, .without = skit_shape(&past_hem)};
    SKIT_EACH (const SkitArtPiece, piece, art)
        if (!piece->inside && piece->layer == SKIT_ART_SURFACE)
            skit_mount_draw(&pen, &card->torso, art, piece, trim);

    skit_card_draw_stain(card, &pen, cloth.shape);

    /* One wash shades the cloth and all that is on it. */
    SkitPart wash = skit_pen_part(&pen, cloth.shape, (SkitColor){0}, 0, px(card, shade_m));
    wash.shade = SKIT_SHADE_WASH;
    /* Where an arm grows out from behind, the shoulder has no edge to be shaded. */
    SkitForms unshaded = trousers;
    skit_forms_add_all(&unshaded, joins);
    wash.without = skit_shape(&unshaded);
    skit_pen_draw(&pen, wash);
    draw_neck(card, &pen, art);

    SKIT_EACH (const SkitArtPiece, piece, art)
        if (!piece->inside && piece->layer != SKIT_ART_SURFACE &&
            !skit_mount_is_behind(&card->torso, piece))
            skit_mount_draw(&pen, &card->torso, art, piece, (SkitPart){0});
}
