/* Flashes, crashes, blasts, smoke and dust. Each is a function of the time since it began. */
#include "stage/card_prop.h"

#define FLAME SKIT_RGB(0xFF8A2B)
#define GLOW SKIT_RGB(0xFFD84A)
#define SMOKE SKIT_RGB(0x6E6478)
#define DUST SKIT_RGB(0xEFE3CE)

static const float flash_sec = 0.2f, impact_sec = 0.45f, blast_sec = 1.5f, call_sec = 0.8f;
static const float least_blast_m = 0.9f;

/* A number from 0.6 to 1 that differs from one ray or puff to the next. */
static float uneven(int index)
{
    return 0.8f + 0.2f * sinf((float)index * 2.4f + 1);
}

static SkitVec2 out_at(float angle)
{
    return skit_v2(cosf(angle), -sinf(angle));
}

static void draw_star(const SkitPen *pen, SkitVec2 at, float radius_px, SkitColor fill, float ink)
{
    enum { rays = 9 };
    SkitForms star = {.count = 0};
    for (int i = 0; i < rays; i++) {
        SkitVec2 way = out_at(2 * GLM_PIf * ((float)i + 0.2f) / rays);
        SkitVec2 ray[] = {skit_step(at, skit_across(way), 0.36f * radius_px),
                          skit_step(at, skit_across(way), -0.36f * radius_px),
                          skit_step(at, way, uneven(i) * radius_px)};
        skit_forms_add(&star, skit_polygon(ray, SKIT_COUNT(ray), 0));
    }
    skit_pen_draw(pen, skit_pen_part(pen, skit_shape(&star), fill, ink, 0));
}

static void draw_bang(const SkitPen *pen, SkitVec2 at, float radius_px)
{
    draw_star(pen, at, radius_px, FLAME, 0.8f);
    draw_star(pen, at, 0.68f * radius_px, GLOW, 0);
    draw_star(pen, at, 0.34f * radius_px, SKIT_WHITE, 0);
}

/* A ring of puffs, inked as one. */
static void draw_cloud(const SkitPen *pen, SkitVec2 at, float ring_px, float puff_px,
                       SkitColor fill, float ink)
{
    enum { puffs = 8 };
    if (puff_px < 1)
        return;
    SkitForms cloud = {.count = 0};
    skit_forms_add(&cloud, skit_disc(at, 1.3f * puff_px));
    for (int i = 0; i < puffs; i++)
        skit_forms_add(&cloud,
                       skit_disc(skit_step(at, out_at(2 * GLM_PIf * (float)i / puffs + 0.3f),
                                           ring_px * uneven(i + 3)),
                                 puff_px * uneven(i)));
    skit_pen_draw(pen, skit_pen_part(pen, skit_shape(&cloud), fill, ink, ink * puff_px * 0.3f));
}

/* A star, then a fireball that burns out from its edge and rises as smoke. */
static void draw_blast(const SkitPen *pen, SkitVec2 at, float radius_px, float age)
{
    float grown = skit_ease(SKIT_EASE_OUT, age / 0.22f) * 0.6f + 0.4f + 0.25f * age;
    float smoke = 1 - glm_smoothstep(0.6f, 1, age), fire = 1 - glm_smoothstep(0.25f, 0.7f, age);
    if (age < 0.25f)
        draw_bang(pen, at, 1.7f * radius_px * grown);
    at.y -= 0.7f * radius_px * age * age;
    float ring_px = 0.62f * radius_px * grown, puff_px = 0.42f * radius_px * grown;
    draw_cloud(pen, at, ring_px, puff_px * smoke,
               skit_color_mix(SKIT_RGB(0xE2543E), SMOKE, glm_smoothstep(0.15f, 0.4f, age)), 1);
    draw_cloud(pen, at, 0.75f * ring_px * fire, 0.85f * puff_px * fire, FLAME, 0);
    draw_cloud(pen, at, 0.42f * ring_px * fire, 0.6f * puff_px * fire * fire, GLOW, 0);
}

/* Three strokes that spring from a mouth or a horn. */
static void draw_call(const SkitPen *pen, const SkitMount *mount, SkitVec2 from, float unit,
                      float age)
{
    SkitForms strokes = {.count = 0};
    float near = unit * (0.06f + 0.08f * fmodf(2 * age, 1)), far = near + 0.13f * unit;
    for (int i = 0; i < 3; i++) {
        SkitVec2 way = skit_v2(cosf(0.55f * (float)i - 0.25f), sinf(0.55f * (float)i - 0.25f));
        skit_forms_add(
            &strokes,
            skit_capsule(skit_mount_at(mount, from.x + way.x * near, from.y + way.y * near),
                         0.5f * pen->ink_px,
                         skit_mount_at(mount, from.x + way.x * far, from.y + way.y * far),
                         1.3f * pen->ink_px));
    }
    skit_pen_draw(pen, skit_pen_part(pen, skit_shape(&strokes), SKIT_WHITE, 0.5f, 0));
}

void skit_stage_burst(const SkitPen *from, const SkitMount *mount, const SkitPropSample *prop)
{
    if (!prop->burst)
        return;
    SkitPen pen = *from;
    pen.light = glms_vec3_one(); /* It is as bright by night. */
    const SkitPropKind *kind = prop->kind;
    float unit_m = skit_prop_unit_m(kind), metre_px = skit_mount_px(mount, 1 / unit_m);
    SkitVec2 size = glms_vec2_scale(kind->size_m, 1 / unit_m);
    float sec = prop->burst_sec;

    if (prop->burst->kind == SKIT_BURST_FLASH && sec < flash_sec && skit_given(kind->muzzle.x)) {
        float radius_m = 0.21f * (1 - 0.5f * sec / flash_sec);
        draw_bang(&pen,
                  skit_mount_at(mount, kind->muzzle.x + 0.7f * radius_m / unit_m, kind->muzzle.y),
                  radius_m * metre_px);
    } else if (prop->burst->kind == SKIT_BURST_IMPACT && sec < impact_sec) {
        pen.order_m -= 0.2f;
        float swell = sinf(GLM_PIf * (0.25f + 0.7f * sec / impact_sec));
        draw_bang(&pen, skit_mount_at(mount, size.x / 2, size.y * 0.4f),
                  glm_clamp(0.25f * unit_m, 0.25f, 0.9f) * swell * metre_px);
    } else if (prop->burst->kind == SKIT_BURST_BLAST && sec < blast_sec) {
        pen.order_m -= 0.2f;
        draw_blast(&pen, skit_mount_at(mount, 0, size.y / 2),
                   fmaxf(0.5f * unit_m, least_blast_m) * metre_px, sec / blast_sec);
    } else if (prop->burst->kind == SKIT_BURST_CALL && sec < call_sec) {
        draw_call(&pen, mount,
                  skit_v2(size.x / 2, size.y * (kind->travel == SKIT_DRIVES ? 0.4f : 0.8f)),
                  fminf(1.4f / unit_m, 1), sec / call_sec);
    }
}

/* Puffs that swell along a way, and thin to nothing at its end. */
static void draw_trail(const SkitPen *pen, const SkitMount *mount, SkitVec2 from, SkitVec2 way,
                       float radius, float cycles, SkitColor fill)
{
    enum { puffs = 6 };
    SkitForms trail = {.count = 0};
    for (int i = 0; i < puffs; i++) {
        float born = floorf(cycles * puffs) - (float)i, age = cycles - born / puffs;
        float size = radius * uneven((int)born) * (0.3f + age) * (1 - glm_smoothstep(0.6f, 1, age));
        SkitVec2 at = skit_step(from, way, age);
        at = skit_step(at, skit_across(way), 0.5f * age * (uneven((int)born + 1) - 0.8f));
        skit_forms_add(&trail,
                       skit_disc(skit_mount_at(mount, at.x, at.y), skit_mount_px(mount, size)));
    }
    skit_pen_draw(pen, skit_pen_part(pen, skit_shape(&trail), fill, 0.5f,
                                     0.25f * skit_mount_px(mount, radius)));
}

void skit_stage_smoke(const SkitPen *pen, const SkitMount *mount, const SkitPropSample *prop)
{
    float metre = 1 / skit_prop_unit_m(prop->kind);
    SkitVec2 size = glms_vec2_scale(prop->kind->size_m, metre);
    draw_trail(pen, mount, skit_v2(0.3f * size.x, 0.45f * size.y),
               skit_v2(-0.3f * metre, 1.9f * metre), 0.36f * metre, prop->state_sec / 2, SMOKE);
}

void skit_stage_dust(const SkitPen *pen, const SkitMount *mount, const SkitPropSample *prop)
{
    float metre = 1 / skit_prop_unit_m(prop->kind);
    draw_trail(pen, mount, skit_v2(-0.48f * prop->kind->size_m.x * metre, 0.16f * metre),
               skit_v2(-1.1f * metre, 0.2f * metre), 0.2f * metre * prop->pace, prop->state_sec * 2,
               DUST);
}
