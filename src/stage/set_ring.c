#include "stage/set_ring.h"

size_t skit_quarter_steps(float radius_px)
{
    /* This keeps each step within a quarter of a pixel of the curve. */
    static const size_t most = SKIT_MAX_RING / 4 - 1;
    return radius_px < 1.5f ? 0 : (size_t)fminf(ceilf(1.1f * sqrtf(radius_px)), (float)most);
}

SkitRing skit_rounded_ring(SkitVec2 size_m, float round_m, size_t quarter_steps)
{
    SkitRing ring = {0};
    float radius_m = quarter_steps ? fminf(round_m, fminf(size_m.x, size_m.y) / 2) : 0;
    for (size_t corner = 0; corner < 4; corner++) {
        float x = (corner == 0 || corner == 3 ? 1.0f : -1.0f) * (size_m.x / 2 - radius_m);
        float y = (corner < 2 ? 1.0f : -1.0f) * (size_m.y / 2 - radius_m);
        for (size_t step = 0; step <= quarter_steps; step++) {
            float angle =
                GLM_PI_2f * ((float)corner + (float)step / fmaxf((float)quarter_steps, 1));
            ring.points[ring.count++] =
                skit_v2(x + radius_m * cosf(angle), y + radius_m * sinf(angle));
        }
    }
    return ring;
}

SkitRing skit_oval_ring(SkitVec2 size_m, size_t quarter_steps)
{
    SkitRing ring = {.count = quarter_steps < 2 ? 6 : 4 * quarter_steps};
    for (size_t i = 0; i < ring.count; i++) {
        float angle = 2 * GLM_PIf * (float)i / (float)ring.count;
        ring.points[i] = skit_v2(size_m.x / 2 * cosf(angle), size_m.y / 2 * sinf(angle));
    }
    return ring;
}

SkitRing skit_ring_through(const SkitVec2 *points, size_t count)
{
    float area = 0;
    for (size_t i = 0; i < count; i++)
        area += glms_vec2_cross(points[i], points[(i + 1) % count]);
    SkitRing ring = {.count = count};
    for (size_t i = 0; i < count; i++)
        ring.points[i] = points[area < 0 ? count - 1 - i : i];
    return ring;
}
