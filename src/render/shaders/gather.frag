#version 450
// A tile's four samples a pixel, packed into one of the panorama's two images.

layout(constant_id = 0) const bool writes_depths = false;

layout(push_constant) uniform Tile {
    ivec2 corner;
} tile;

layout(binding = 0) uniform sampler2DMS colors;
layout(binding = 1) uniform sampler2DMS depths;
layout(location = 0) out vec4 result;

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy) - tile.corner;
    vec3 color = vec3(0);
    vec4 nearness;
    for (int k = 0; k < 4; k++) {
        color += texelFetch(colors, pixel, k).rgb / 4;
        nearness[k] = texelFetch(depths, pixel, k).r;
    }
    float nearest = max(max(nearness.x, nearness.y), max(nearness.z, nearness.w));
    float farthest = min(min(nearness.x, nearness.y), min(nearness.z, nearness.w));
    float near_share = dot(step((nearest + farthest) / 2, nearness), vec4(0.25));
    result = writes_depths ? vec4(nearest, farthest, 0, 0) : vec4(color, near_share);
}
