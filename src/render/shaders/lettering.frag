#version 450
// The sheet of text, laid over the frame.
#include "stamp.glsl"

layout(binding = 4) readonly buffer Sheet {
    uint argb[];
};

layout(location = 0) out vec4 result;

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy) - frame.lettering.xy;
    ivec2 on_sheet = clamp(pixel, ivec2(0), frame.lettering.zw - 1);
    uint color = argb[on_sheet.y * frame.lettering.z + on_sheet.x];
    result = unpackUnorm4x8(pixel == on_sheet ? color : 0).bgra;
}
