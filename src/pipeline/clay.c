#include "pipeline/clay.h"

#include <glib.h>

#include "skit/clips.h"

/* Samples along each side of a pixel. */
enum { fineness = 3 };

/* Colours are linear. */
static const SkitVec3 air_color = {{0.78f, 0.8f, 0.72f}}, floor_color = {{0.42f, 0.3f, 0.22f}},
                      wall_color = {{0.22f, 0.38f, 0.4f}}, ink_color = {{0.02f, 0.01f, 0.03f}},
                      warning_color = {{0.9f, 0.02f, 0.02f}};
static const SkitVec3 toward_lamp = {{-0.42f, 0.64f, 0.64f}};
static const float ambient = 0.3f, display_gamma = 2.2f;
/* Ink goes where the depth jumps by this many samples' widths from one to the next. */
static const float edge_steepness = 12;
/* A figure is tinted where it is this far into the floor or the wall. */
static const float buried_m = 0.005f;

typedef struct {
    SkitVec3 color;
    float depth; /* In samples, toward the eye. */
} Sample;

typedef struct {
    const SkitClayView *view;
    int width, height;
    float sample_m;
    Sample *samples;
} Canvas;

/* To the right, up, and toward the eye. */
static SkitVec3 as_seen(const Canvas *canvas, SkitVec3 v)
{
    return canvas->view->from_side ? skit_v3(-v.z, v.y, v.x) : v;
}

static SkitVec3 on_canvas(const Canvas *canvas, SkitVec3 point)
{
    SkitVec3 seen = glms_vec3_divs(as_seen(canvas, glms_vec3_sub(point, canvas->view->centre_m)),
                                   canvas->sample_m);
    return skit_v3((float)canvas->width / 2 + seen.x, (float)canvas->height / 2 - seen.y, seen.z);
}

static void draw_room(const Canvas *canvas)
{
    SkitVec3 corner = on_canvas(canvas, skit_v3(0, 0, -SKIT_WALL_M));
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            bool on_wall = canvas->view->wall && (!canvas->view->from_side || (float)x >= corner.x);
            SkitVec3 color = (float)y >= corner.y ? floor_color : on_wall ? wall_color : air_color;
            canvas->samples[y * canvas->width + x] = (Sample){color, -INFINITY};
        }
    }
}

static SkitVec3 mix_of(const SkitVec3 *values, const uint32_t corners[3], SkitVec3 shares)
{
    SkitVec3 mix = glms_vec3_zero();
    for (size_t i = 0; i < 3; i++)
        mix = skit_along(mix, values[corners[i]], shares.raw[i]);
    return mix;
}

static SkitVec3 shade(const Canvas *canvas, const SkitClayFigure *figure, const uint32_t corners[3],
                      SkitVec3 shares, bool facing)
{
    SkitVec3 point = mix_of(figure->points, corners, shares);
    SkitVec3 normal =
        as_seen(canvas, glms_vec3_normalize(mix_of(figure->normals, corners, shares)));
    float lit = glms_vec3_dot(normal, toward_lamp) * (facing ? 0.5f : -0.5f) + 0.5f;
    SkitVec3 color = figure->skin->vertices.items[corners[0]].color;
    if (point.y < -buried_m || (canvas->view->wall && point.z < -SKIT_WALL_M - buried_m))
        color = warning_color;
    return glms_vec3_scale(color, ambient + (1 - ambient) * lit * lit * lit);
}

/* Twice the area of a triangle on the canvas; negative where it runs against the clock. */
static float area_of(SkitVec3 a, SkitVec3 b, SkitVec3 c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static int within(float place, int size)
{
    return (int)fminf(fmaxf(place, 0), (float)size);
}

static void draw_triangle(const Canvas *canvas, const SkitClayFigure *figure,
                          const uint32_t corners[3])
{
    SkitVec3 a = on_canvas(canvas, figure->points[corners[0]]);
    SkitVec3 b = on_canvas(canvas, figure->points[corners[1]]);
    SkitVec3 c = on_canvas(canvas, figure->points[corners[2]]);
    float area = area_of(a, b, c);
    if (area == 0 || !isfinite(area))
        return;
    SkitVec3 low = glms_vec3_minv(a, glms_vec3_minv(b, c)),
             high = glms_vec3_maxv(a, glms_vec3_maxv(b, c));
    int left = within(low.x, canvas->width), right = within(high.x + 1, canvas->width);
    int top = within(low.y, canvas->height), bottom = within(high.y + 1, canvas->height);
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) {
            SkitVec3 p = skit_v3((float)x + 0.5f, (float)y + 0.5f, 0);
            SkitVec3 shares =
                glms_vec3_divs(skit_v3(area_of(p, b, c), area_of(p, c, a), area_of(p, a, b)), area);
            float depth = glms_vec3_dot(shares, skit_v3(a.z, b.z, c.z));
            Sample *sample = &canvas->samples[y * canvas->width + x];
            if (glms_vec3_min(shares) >= 0 && depth > sample->depth)
                *sample = (Sample){shade(canvas, figure, corners, shares, area < 0), depth};
        }
    }
}

/* The ink lies on whatever is behind an edge. */
static SkitVec3 inked(const Canvas *canvas, int x, int y)
{
    static const int round_it[][2] = {{2, 0}, {-2, 0}, {0, 2}, {0, -2}};
    const Sample *sample = &canvas->samples[y * canvas->width + x];
    for (size_t i = 0; i < SKIT_COUNT(round_it); i++) {
        int near_x = CLAMP(x + round_it[i][0], 0, canvas->width - 1);
        int near_y = CLAMP(y + round_it[i][1], 0, canvas->height - 1);
        if (canvas->samples[near_y * canvas->width + near_x].depth > sample->depth + edge_steepness)
            return ink_color;
    }
    return sample->color;
}

static void develop(const Canvas *canvas, uint8_t *rgba)
{
    for (int y = 0; y < canvas->height; y += fineness) {
        for (int x = 0; x < canvas->width; x += fineness, rgba += 4) {
            SkitVec3 sum = glms_vec3_zero();
            for (int i = 0; i < fineness * fineness; i++)
                sum = glms_vec3_add(sum, inked(canvas, x + i % fineness, y + i / fineness));
            for (size_t i = 0; i < 3; i++) {
                float light = fminf(fmaxf(sum.raw[i] / (fineness * fineness), 0), 1);
                rgba[i] = (uint8_t)lroundf(UINT8_MAX * powf(light, 1 / display_gamma));
            }
            rgba[3] = UINT8_MAX;
        }
    }
}

void skit_clay_draw(const SkitClayFigure *figure, const SkitClayView *view, uint8_t *rgba)
{
    Canvas canvas = {view, view->width * fineness, view->height * fineness,
                     view->metres_a_pixel / fineness};
    canvas.samples = g_new0(Sample, (size_t)canvas.width * (size_t)canvas.height);
    draw_room(&canvas);
    for (size_t i = 0; i < figure->skin->corners.count; i += 3)
        draw_triangle(&canvas, figure, figure->skin->corners.items + i);
    develop(&canvas, rgba);
    g_free(canvas.samples);
}
