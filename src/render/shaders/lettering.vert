#version 450
#include "stamp.glsl"
#include "square.glsl"

void main()
{
    place_square();
}
