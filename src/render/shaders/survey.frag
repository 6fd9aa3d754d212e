#version 450
// The nearest and farthest of the plate's samples in each cell.

layout(constant_id = 0) const int cell_px = 16;

layout(binding = 0) uniform sampler2DMS depths;
layout(location = 0) out vec2 range;

void main()
{
    ivec2 corner = ivec2(gl_FragCoord.xy) * cell_px;
    float nearest = 0, farthest = 1;
    for (int i = 0; i < cell_px * cell_px; i++) {
        ivec2 pixel = corner + ivec2(uint(i) % cell_px, uint(i) / cell_px);
        for (int k = 0; k < 4; k++) {
            float nearness = texelFetch(depths, pixel, k).r;
            nearest = max(nearest, nearness);
            farthest = min(farthest, nearness);
        }
    }
    range = vec2(nearest, farthest);
}
