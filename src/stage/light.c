#include "stage/light.h"

// clang-format off
#define WHITE {{1, 1, 1}}
#define NIGHT_SKY .sky = {0x1F, 0x22, 0x50, 0xFF}, .horizon = {0x56, 0x53, 0x8F, 0xFF}
#define DAWN_SKY .clouds = {{1, 0.89f, 0.9f}}, .sun = {0xFF, 0xF4, 0xD2, 0xFF},                    \
                 .sky = {0x93, 0xA6, 0xD8, 0xFF}, .horizon = {0xFF, 0xD0, 0xB2, 0xFF}
#define DUSK_SKY .clouds = {{1, 0.76f, 0.72f}}, .sun = {0xFF, 0xE2, 0x9A, 0xFF},                   \
                 .sky = {0x6C, 0x5C, 0xA8, 0xFF}, .horizon = {0xFF, 0xAE, 0x72, 0xFF}

/* The lighter a set, the less vignette it can take before its corners look dirty. */
static const SkitLight indoors[] = {
    [SKIT_DAY] = {WHITE, WHITE, WHITE, .vignette = 0.32f},
    [SKIT_NIGHT] = {{{0.87f, 0.79f, 0.83f}}, {{1, 0.95f, 0.92f}}, WHITE, NIGHT_SKY, .vignette = 0.4f},
    [SKIT_DAWN] = {{{0.95f, 0.9f, 0.94f}}, {{1, 0.97f, 0.97f}}, DAWN_SKY, .vignette = 0.36f},
    [SKIT_DUSK] = {{{0.95f, 0.86f, 0.83f}}, {{1, 0.95f, 0.89f}}, DUSK_SKY, .vignette = 0.38f},
};
static const SkitLight outdoors[] = {
    [SKIT_DAY] = {WHITE, WHITE, WHITE, .vignette = 0.16f},
    [SKIT_NIGHT] = {{{0.52f, 0.55f, 0.72f}}, {{0.92f, 0.9f, 0.98f}}, WHITE,
                    .wash = {0x5A, 0x64, 0xC0, 0x33}, NIGHT_SKY, .vignette = 0.4f},
    [SKIT_DAWN] = {{{0.9f, 0.85f, 0.92f}}, {{1, 0.96f, 0.97f}},
                   .wash = {0xC8, 0xA0, 0xC8, 0x1C}, DAWN_SKY, .vignette = 0.22f},
    [SKIT_DUSK] = {{{0.9f, 0.78f, 0.76f}}, {{1, 0.94f, 0.88f}},
                   .wash = {0x90, 0x68, 0xA8, 0x22}, DUSK_SKY, .vignette = 0.32f},
};
// clang-format on

const SkitLight *skit_light_of(const SkitTimedScene *scene)
{
    return &(scene->set.outdoor ? outdoors : indoors)[scene->time];
}

SkitColor skit_light_on_set(const SkitLight *light, SkitColor color)
{
    SkitColor wash = light->wash;
    wash.a = color.a;
    return skit_color_mix(skit_color_times(color, light->set.x, light->set.y, light->set.z), wash,
                          (float)light->wash.a / 255);
}

/* A dark floor is nearly the colour of the usual shadow, and so gets a deeper one. */
SkitColor skit_ground_shadow(const SkitTimedScene *scene)
{
    const float dark_luma = 0.45f, pale_luma = 0.75f, dark_opacity = 0.58f;
    SkitColor floor = skit_light_on_set(skit_light_of(scene), scene->set.decor.floor);
    float pale = glm_smoothstep(dark_luma, pale_luma, skit_color_luma(floor));
    return skit_color_mix(skit_color_faded(SKIT_RGB(0x1E1230), dark_opacity), SKIT_PALE_SHADOW,
                          pale);
}
