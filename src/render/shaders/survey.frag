#version 450
// The nearest and farthest of the plate's solids in each cell. One sample of each pixel will do,
// with a border to catch an edge that only grazes the cell.

layout(constant_id = 0) const int cell_px = 16;

layout(binding = 0) uniform sampler2DMS depths;
layout(location = 0) out vec2 range;

void main()
{
    ivec2 corner = ivec2(gl_FragCoord.xy) * cell_px, last = textureSize(depths) - 1;
    float nearest = 0, farthest = 1;
    for (int y = -1; y <= cell_px; y++)
        for (int x = -1; x <= cell_px; x++) {
            float nearness = texelFetch(depths, clamp(corner + ivec2(x, y), ivec2(0), last), 0).r;
            nearest = max(nearest, nearness);
            farthest = min(farthest, nearness);
        }
    range = vec2(nearest, farthest);
}
