/* Blood is flat and uninked, and the same on the living and the dead. */
#include "stage/wound.h"

#define STAIN_COLOR SKIT_RGB(0x8E2F3C)
#define POOL_COLOR SKIT_RGB(0x7E2C3A)

typedef struct {
    float x, y, radius;
} Blot;

/* In lengths of the torso, from the wound, which is under the right hand of one who holds it. */
static const Blot stain_blots[] = {
    {0, 0, 0.18f},          {-0.03f, 0.11f, 0.12f}, {0.13f, 0.03f, 0.09f}, {-0.08f, -0.13f, 0.11f},
    {0.09f, -0.17f, 0.05f}, {0.09f, -0.23f, 0.04f}, {0.15f, 0.21f, 0.025f}};
static const float wound_height = 0.36f, wound_turn_deg = -12;

/* In metres, to the left of and ahead of the hips. */
static const Blot pool_blots[] = {
    {0, 0.14f, 0.33f}, {-0.32f, 0.22f, 0.22f}, {0.3f, 0.28f, 0.24f}, {-0.08f, 0.48f, 0.18f}};
static const float pool_sec = 4;
static const float before_shadows_m = 2e4f;

void skit_card_draw_stain(const SkitCard *card, const SkitPen *pen, SkitShape cloth)
{
    float spread = card->actor->state->wound;
    if (spread == 0)
        return;
    SkitRing ring = skit_ring_at(&card->torso, wound_height);
    /* It lags as the body turns, so that it still shows in profile. */
    const float lag = 0.8f;
    float across = skit_wrap_x(ring.yaw * lag + glm_rad(wound_turn_deg));
    SkitVec2 centre = skit_step(ring.centre, ring.right, across);
    SkitVec2 right = skit_direction_or(ring.right, skit_v2(1, 0));
    float unit_px = skit_mount_px(&card->torso, spread);
    SkitForms forms = {.count = 0};
    for (size_t i = 0; i < SKIT_COUNT(stain_blots); i++) {
        const Blot *blot = &stain_blots[i];
        SkitVec2 at = skit_step(skit_step(centre, right, blot->x * unit_px), skit_across(right),
                                -blot->y * unit_px);
        skit_forms_add(&forms, skit_disc(at, blot->radius * unit_px));
    }
    skit_pen_fill(pen, skit_shape(&forms), STAIN_COLOR, cloth);
}

/* A pool spreads from when somebody who is wounded comes to rest, so that it never follows them
 * about. Nobody who is on their feet has one. */
static float pool_spread(const SkitSample *sample, const SkitActorState *state)
{
    const SkitPostureKey *key = state->posture.now;
    if (key->posture != SKIT_SIT && key->posture != SKIT_SIT_FLOOR && key->posture != SKIT_LIE)
        return 0;
    if (key == state->track->postures.items)
        return state->wound;
    int32_t frames = sample->stepped_frame - key->frame - key->blend_frames;
    float rested_sec = (float)frames / (float)sample->timeline->fps;
    return state->wound * skit_ease(SKIT_EASE_OUT, rested_sec / pool_sec);
}

static void draw_pool(const SkitBrush *brush, const SkitPosedActor *actor, float spread)
{
    const SkitActorState *state = actor->state;
    SkitVec3 under = skit_flat(glms_vec3_sub(actor->joints[SKIT_HIPS], state->lift_m));
    SkitForms forms = {.count = 0};
    for (size_t i = 0; i < SKIT_COUNT(pool_blots); i++) {
        const Blot *blot = &pool_blots[i];
        SkitVec3 way = skit_turn_y(skit_v3(blot->x, 0, blot->y), state->facing_deg);
        SkitVec3 centre = skit_along(under, way, spread);
        float radius_m = blot->radius * spread;
        if (skit_pixel_of(brush, centre).z - radius_m > SKIT_NEAR_M)
            skit_forms_add(&forms, skit_ellipse_in_view(brush, centre, skit_v3(radius_m, 0, 0),
                                                        skit_v3(0, 0, radius_m)));
    }
    if (forms.count)
        skit_draw_part(brush->list, &(SkitPart){.shape = skit_shape(&forms),
                                                .fill = POOL_COLOR,
                                                .depth_m = before_shadows_m,
                                                .order_m = before_shadows_m});
}

void skit_stage_pools(const SkitBrush *brush, const SkitPosedFrame *posed)
{
    const SkitSample *sample = posed->sample;
    for (size_t i = 0; i < sample->actor_count; i++) {
        const SkitActorState *state = &sample->actors[i];
        float spread = pool_spread(sample, state);
        if (state->visible && spread > 0 && brush->view.eye.y > 0)
            draw_pool(brush, &posed->actors[i], spread);
    }
}
