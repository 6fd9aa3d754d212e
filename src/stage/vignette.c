#include "stage/vignette.h"

/* The falloff is that of render/shaders/plate.glsl. */
SkitColor skit_under_vignette(SkitColor color, SkitVec2 place)
{
    SkitVec2 from_middle = glms_vec2_subs(glms_vec2_scale(place, 2), 1);
    float outward = glm_clamp(0.6f * glms_vec2_norm2(from_middle) - 0.2f, 0, 1);
    SkitColor dark = SKIT_VIGNETTE_COLOR;
    float opacity = (float)dark.a / 255 * outward * outward * (2 - outward);
    dark.a = color.a;
    return skit_color_mix(color, dark, opacity);
}
