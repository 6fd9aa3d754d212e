// A frame's window onto the panorama: SkitWindow, in panorama.h.

struct Window {
    mat3 homography;
    vec4 vignette;
};

// Where a place in the frame, from -1 to 1, is on the panorama, from 0 to 1; and what a nearness
// there is multiplied by to give the frame's.
vec3 through(Window window, vec2 place)
{
    vec3 ray = window.homography * vec3(place, 1);
    return vec3(ray.xy / ray.z, ray.z);
}
