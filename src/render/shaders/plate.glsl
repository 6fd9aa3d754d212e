// What the plate's shaders share.
#include "vignette.glsl"

layout(push_constant) uniform Shot {
    vec3 eye;
    float near_m;
    vec3 right, down, forward; // The first two are scaled to span the frame from -1 to 1.
    vec4 vignette;
    vec2 pixel_size;
    ivec2 panel_size; // From here, SkitPanelPaint, in panel.h.
    uint panel_first, panel_black;
} shot;

// Paint is tested as if it were a little nearer, so that it shows on the solid it lies on. One
// depth stands for all the pixel's samples, so it is that of the nearest.
float lifted(float nearness, float slope)
{
    const float lift_m = 0.005;
    nearness = min(nearness + 0.4 * slope, 1);
    return clamp(nearness / (1 - nearness * (lift_m / shot.near_m)), 0, 1);
}

// Tinting every layer with the vignette comes to the same as tinting their blend, and saves a pass.
vec4 premultiplied(vec4 color, vec2 glow, vec2 pixel)
{
    // A pixel's centre can lie outside its triangle, where the colours overshoot.
    color = clamp(color, 0, 1);
    float opacity = color.a * (1 - smoothstep(0, 1, length(glow)));
    vec3 tinted = vignetted(color.rgb, shot.vignette, pixel * shot.pixel_size - 1);
    return vec4(tinted, 1) * opacity + dither(pixel);
}
