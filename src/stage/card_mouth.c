/* The nine mouths of speech, and a mood's own. They are swapped, never blended, but the corners of
 * every one follow the mood, so that somebody sad talks sadly. Lengths are in R, with y up. */
#include "stage/card_head.h"

typedef enum { TEETH_NONE, TEETH_UPPER, TEETH_CLENCHED } Teeth;
typedef enum { TONGUE_NONE, TONGUE_LOW, TONGUE_RAISED } Tongue;

typedef struct {
    float width, top, bottom; /* From its middle. */
    float moodiness;          /* How far its corners follow the mood; rounded lips hardly do. */
    Teeth teeth;
    Tongue tongue;
} Opening;

static const Opening spoken[] = {
    [SKIT_MOUTH_B] = {0.235f, 0.05f, -0.105f, 1, TEETH_CLENCHED, TONGUE_NONE},
    [SKIT_MOUTH_C] = {0.27f, 0.08f, -0.21f, 1, TEETH_UPPER, TONGUE_LOW},
    [SKIT_MOUTH_D] = {0.29f, 0.12f, -0.33f, 1, TEETH_UPPER, TONGUE_LOW},
    [SKIT_MOUTH_E] = {0.17f, 0.11f, -0.21f, 0.3f, TEETH_NONE, TONGUE_LOW},
    [SKIT_MOUTH_F] = {0.07f, 0.05f, -0.1f, 0, TEETH_NONE, TONGUE_NONE},
    [SKIT_MOUTH_G] = {0.22f, 0.04f, -0.075f, 0.6f, TEETH_UPPER, TONGUE_NONE},
    [SKIT_MOUTH_H] = {0.24f, 0.09f, -0.25f, 0.8f, TEETH_UPPER, TONGUE_RAISED},
};
static const Opening resting[] = {
    [SKIT_REST_OPEN] = {0.34f, 0.05f, -0.26f, 1, TEETH_UPPER, TONGUE_LOW},
    [SKIT_REST_ROUND] = {0.16f, 0.13f, -0.27f, 0, TEETH_NONE, TONGUE_LOW},
    [SKIT_REST_TEETH] = {0.3f, 0.04f, -0.16f, 1, TEETH_CLENCHED, TONGUE_NONE},
};

static const float lip_radius = 0.04f;
/* How far a whole smile lifts the corners of a shut mouth. */
static const float smile_lift = 0.12f;

typedef struct {
    const SkitPen *pen;
    SkitMount mount;
    float smile;
    float boldness;
    float line_px; /* The radius of a shut mouth's stroke. */
    SkitColor lips;
    float lipstick; /* At 0, the lips show only where speech presses or purses them. */
} Mouth;

static SkitForm stroke(const Mouth *m, SkitVec2 a, SkitVec2 control, SkitVec2 b, float weight)
{
    float radius = m->line_px * weight;
    return skit_mount_curve(&m->mount, (SkitVec2[]){a, control, b},
                            skit_v3(radius * 0.8f, radius * 1.25f, radius * 0.8f));
}

/* Across the mouth, bent by the mood. */
static SkitForm lip_line(const Mouth *m, float width, float y, float bend, float weight)
{
    return stroke(m, skit_v2(-width, y + bend / 2), skit_v2(0, y - bend * 1.5f),
                  skit_v2(width, y + bend / 2), weight);
}

/* A crease at each corner, bowed outward. */
static void draw_dimples(const Mouth *m, float x, float y, float height, float bow)
{
    SkitForms dimples = {.count = 0};
    for (int side = -1; side <= 1; side += 2)
        skit_forms_add(&dimples, stroke(m, skit_v2((float)side * x, y + height),
                                        skit_v2((float)side * (x + bow), y),
                                        skit_v2((float)side * x, y - height), 0.6f));
    skit_pen_fill(m->pen, skit_shape(&dimples), SKIT_INK, SKIT_ANYWHERE);
}

static void draw_shut(const Mouth *m)
{
    /* Far off, a faint smile or frown is drawn as a clear one. */
    float width = 0.19f + (0.06f + 0.05f * m->boldness) * fabsf(m->smile);
    float bend = smile_lift * glm_lerp(m->smile, tanhf(2.2f * m->smile), 0.3f + 0.7f * m->boldness);
    /* Light on the lower lip, without which a line of ink is lost on a dark face or a beard. */
    SkitColor gleam = skit_skin_gleam(m->pen->colors[SKIT_PAINT_SKIN]);
    skit_pen_fill(m->pen,
                  SKIT_SHAPE(lip_line(m, width * 0.8f, -0.085f - 0.03f * m->boldness - 0.15f * bend,
                                      bend * 0.8f, 1 + 0.3f * m->boldness)),
                  gleam, SKIT_ANYWHERE);
    if (m->lipstick > 0) {
        SkitForm lips = lip_line(m, width * 0.85f, -0.05f, bend, 1);
        lips.radii[1] = skit_mount_px(&m->mount, 0.15f);
        skit_pen_fill(m->pen, SKIT_SHAPE(lips), m->lips, SKIT_ANYWHERE);
    }
    skit_pen_fill(m->pen, SKIT_SHAPE(lip_line(m, width, -0.04f, bend, 1 - 0.25f * m->lipstick)),
                  SKIT_INK, SKIT_ANYWHERE);
}

static void draw_pressed(const Mouth *m)
{
    float bend = m->smile * smile_lift * 0.4f;
    skit_pen_fill(m->pen,
                  SKIT_SHAPE(skit_mount_oval(&m->mount, 0, -0.045f - bend / 2, 0.2f, 0.075f)),
                  m->lips, SKIT_ANYWHERE);
    skit_pen_fill(m->pen, SKIT_SHAPE(lip_line(m, 0.25f, -0.04f, bend, 1.1f)), SKIT_INK,
                  SKIT_ANYWHERE);
    draw_dimples(m, 0.245f, bend / 2 - 0.04f, 0.055f, 0.05f);
}

static float corner_y(const Mouth *m, const Opening *o)
{
    float half = (o->top - o->bottom) / 2 - lip_radius;
    /* A level mouth opens downward, with the jaw. A faint smile must not become a grin as it does,
     * or every line would be good news; but far off, talk with no smile at all is a shout. */
    float smile = m->smile * (m->smile > 0 ? glm_lerp(m->smile, 1, m->boldness) : 1);
    float level = o->teeth == TEETH_CLENCHED ? 0 : 0.2f;
    float lift = glm_clamp(smile * 1.2f + level, -1, 1) * o->moodiness;
    return (o->top + o->bottom) / 2 + lift * half + smile * o->moodiness * 0.035f;
}

/* Four lips, from each corner to the top and the bottom, and all between them. */
static SkitForms opening_forms(const Mouth *m, const Opening *o)
{
    float radius = skit_mount_px(&m->mount, lip_radius), width = o->width - lip_radius;
    SkitForms forms = {.count = 0};
    SkitVec2 inside[SKIT_MAX_CORNERS];
    float corner = corner_y(m, o);
    for (size_t i = 0; i < 4; i++) {
        float x = i % 2 ? width : -width, y = i / 2 ? o->top - lip_radius : o->bottom + lip_radius;
        /* A lip that travels far from its corner is round, and one that hardly does is a shallow
         * arc. */
        float fullness =
            glm_lerp(0.45f, 0.85f, glm_smoothstep(0, 0.08f, (y - corner) * (i / 2 ? 1.0f : -1.0f)));
        SkitVec2 lip[] = {skit_v2(x, corner), skit_v2(x * fullness, y), skit_v2(0, y)};
        skit_forms_add(&forms, skit_mount_curve(&m->mount, lip, skit_v3(radius, radius, radius)));
        SkitVec2 middle = glms_vec2_lerp(lip[1], glms_vec2_lerp(lip[0], lip[2], 0.5f), 0.5f);
        SkitVec2 end = i == 0 || i == 3 ? lip[0] : lip[2];
        inside[2 * i] = skit_mount_at(&m->mount, middle.x, middle.y);
        inside[2 * i + 1] = skit_mount_at(&m->mount, end.x, end.y);
    }
    skit_forms_add(&forms, skit_polygon(inside, SKIT_MAX_CORNERS, radius * 0.5f));
    return forms;
}

static void draw_open(const Mouth *m, const Opening *o)
{
    const SkitPen *pen = m->pen;
    const SkitMount *mount = &m->mount;
    SkitForms forms = opening_forms(m, o);
    SkitShape inside = skit_shape(&forms);
    if (m->lipstick > 0)
        skit_pen_draw(pen, (SkitPart){.shape = inside,
                                      .ink = skit_pen_lit(pen, m->lips),
                                      .ink_px = pen->ink_px * 0.7f + skit_mount_px(mount, 0.03f)});
    skit_pen_draw(pen, skit_pen_part(pen, inside,
                                     o->teeth == TEETH_CLENCHED ? SKIT_WHITE : SKIT_RGB(0x5E1F35),
                                     0.7f, 0));

    SkitColor tongue = SKIT_RGB(0xF0707A);
    if (o->tongue == TONGUE_LOW)
        skit_pen_fill(pen,
                      SKIT_SHAPE(skit_mount_oval(mount, 0.03f, o->bottom, o->width * 0.68f,
                                                 (o->top - o->bottom) * 0.38f)),
                      tongue, inside);
    if (o->tongue == TONGUE_RAISED)
        skit_pen_fill(
            pen,
            SKIT_SHAPE(skit_mount_oval(mount, 0, o->bottom, 0.13f, o->top - o->bottom - 0.07f)),
            tongue, inside);
    if (o->teeth == TEETH_UPPER)
        skit_pen_fill(pen,
                      SKIT_SHAPE(skit_mount_box(mount, skit_v2(-o->width * 0.8f, o->top - 0.09f),
                                                skit_v2(o->width * 0.8f, o->top + 0.2f), 0.04f)),
                      SKIT_WHITE, inside);
    if (o->teeth == TEETH_CLENCHED) {
        float middle = (o->top + o->bottom) / 2, bend = (corner_y(m, o) - middle) * 0.7f;
        skit_pen_fill(pen, SKIT_SHAPE(lip_line(m, o->width, middle + bend / 2, bend, 0.4f)),
                      /* Far off, the line would only turn the teeth grey. */
                      skit_color_faded(SKIT_INK, 1 - 0.75f * m->boldness), inside);
    }
}

static void draw_spoken(const Mouth *m, SkitMouth shape)
{
    if (shape == SKIT_MOUTH_F) {
        SkitForm ring = skit_mount_oval(&m->mount, 0, -0.025f, 0.14f, 0.145f);
        skit_pen_draw(m->pen, skit_pen_part(m->pen, SKIT_SHAPE(ring), m->lips, 0.4f, 0));
    }
    draw_open(m, &spoken[shape]);
    if (shape == SKIT_MOUTH_G) {
        /* The lower lip is drawn up under the teeth. */
        SkitForm lip =
            lip_line(m, 0.15f, -0.105f, 0.015f, skit_mount_px(&m->mount, 0.045f) / m->line_px);
        skit_pen_fill(m->pen, SKIT_SHAPE(lip), m->lips, SKIT_ANYWHERE);
    }
}

void skit_card_draw_mouth(const SkitCard *card, const SkitPen *pen, const SkitMount *mount)
{
    const SkitExpression *mood = &card->mood;
    const SkitActorState *state = card->actor->state;
    float lipstick = card->wears[SKIT_WEAR_HEAD]->head.lips * (1 - card->actor->pallor);
    SkitMount shifted = skit_mount_on(mount, mood->smirk * 0.06f, 0, 1);
    Mouth m = {
        .pen = pen,
        .mount = skit_mount_turned(shifted, mood->smirk * 12),
        .smile = mood->smile,
        .boldness = card->boldness,
        .line_px = skit_mount_px(mount, glm_lerp(0.024f, 0.044f, card->boldness)),
        .lips = skit_color_mix(skit_skin_shade(pen->colors[SKIT_PAINT_SKIN]), SKIT_RGB(0xC8384E),
                               glm_lerp(0.4f, 1, lipstick)),
        .lipstick = lipstick,
    };
    if (card->actor->mouth == SKIT_MOUTH_A)
        draw_pressed(&m);
    else if (card->actor->mouth != SKIT_MOUTH_X)
        draw_spoken(&m, card->actor->mouth);
    else if (state->line || mood->mouth == SKIT_REST_CLOSED)
        draw_shut(&m); /* A pause in a line must look like silence. */
    else
        draw_open(&m, &resting[mood->mouth]);
}
