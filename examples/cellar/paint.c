#include "paint.h"

#include <assert.h>

/* The camera looks along -Z and a little down, and never moves. */
static const Vec eye = {0, 2.55f, 6.6f}, forward = {0, -0.2334f, -0.9724f},
                 up = {0, 0.9724f, -0.2334f};
static const float focal_px = 1270;
static const Vec to_lamp = {0.77f, -0.64f, 0};

Vec on_screen(Vec point)
{
    Vec way = minus(point, eye);
    float scale = focal_px / dot(way, forward);
    return (Vec){WIDTH / 2.0f + way.x * scale, HEIGHT / 2.0f - dot(way, up) * scale, scale};
}

Vec toward_camera(Vec point)
{
    return unit(minus(eye, point));
}

static float clamped(float share)
{
    return share < 0 ? 0 : share > 1 ? 1 : share;
}

Color mixed(Color from, Color to, float share)
{
    Color part = (Color)(clamped(share) * 256), rest = 256 - part;
    return (((from & 0xFF00FF) * rest + (to & 0xFF00FF) * part) >> 8 & 0xFF00FF) |
           (((from & 0xFF00) * rest + (to & 0xFF00) * part) >> 8 & 0xFF00);
}

void add_blob(Shape *shape, Blob blob)
{
    assert(shape->blob_count < MOST_BLOBS);
    shape->blobs[shape->blob_count++] = blob;
}

void add_capsule(Shape *shape, Vec a, float a_m, Vec b, float b_m)
{
    a = on_screen(a);
    b = on_screen(b);
    add_blob(shape, (Blob){a, b, a_m * a.z, b_m * b.z, 1});
}

Shape capsule(Vec a, float a_m, Vec b, float b_m)
{
    Shape shape = {0};
    add_capsule(&shape, a, a_m, b, b_m);
    return shape;
}

Shape oval(Vec centre, float radius_m, float squash)
{
    Shape shape = capsule(centre, radius_m, centre, radius_m);
    shape.blobs[0].squash = squash;
    return shape;
}

Shape floor_disc(Vec centre, float radius_m)
{
    return oval(centre, radius_m, toward_camera(centre).y);
}

Shape quad(Vec a, Vec b, Vec c, Vec d)
{
    return (Shape){.points = {on_screen(a), on_screen(b), on_screen(c), on_screen(d)},
                   .point_count = 4};
}

Shape panel(float x, float y, float width, float height, float round_px)
{
    float w = width / 2 - round_px, h = height / 2 - round_px;
    return (Shape){.points = {{x - w, y - h}, {x + w, y - h}, {x + w, y + h}, {x - w, y + h}},
                   .point_count = 4,
                   .round_px = round_px};
}

Brush inked(Color fill, float shade_px)
{
    return (Brush){.fill = fill, .ink = INK, .ink_px = 2.1f, .shade_px = shade_px};
}

Brush lined(Color fill)
{
    return (Brush){.fill = fill, .ink = mixed(fill, 0x2C3550, 0.45f), .ink_px = 1.2f};
}

static float blob_distance(const Blob *blob, float x, float y)
{
    float run_x = blob->b.x - blob->a.x, run_y = blob->b.y - blob->a.y;
    x -= blob->a.x;
    y -= blob->a.y;
    float along = clamped((x * run_x + y * run_y) / (run_x * run_x + run_y * run_y + 1e-6f));
    x -= run_x * along;
    y = (y - run_y * along) / blob->squash;
    float from_spine = sqrtf(x * x + y * y);
    float distance = from_spine - (blob->a_px + (blob->b_px - blob->a_px) * along);
    if (blob->squash == 1)
        return distance;
    /* Squashing steepens the field, which would thin the ink at the top and the bottom. */
    y /= blob->squash;
    return distance * (from_spine + 1e-3f) / (sqrtf(x * x + y * y) + 1e-3f);
}

static float polygon_distance(const Shape *shape, float x, float y)
{
    float nearest = INFINITY;
    int lefts = 0, rights = 0;
    for (int i = 0; i < shape->point_count; i++) {
        Vec a = shape->points[i], b = shape->points[(i + 1) % shape->point_count];
        float distance = blob_distance(&(Blob){a, b, 0, 0, 1}, x, y);
        float side = (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
        nearest = distance < nearest ? distance : nearest;
        lefts += side > 0;
        rights += side < 0;
    }
    bool inside = (!lefts || !rights) && lefts + rights > 2;
    return (inside ? -nearest : nearest) - shape->round_px;
}

/* In pixels; negative inside. */
static float distance_to(const Shape *shape, float x, float y)
{
    float nearest = polygon_distance(shape, x, y);
    for (int i = 0; i < shape->blob_count; i++) {
        float distance = blob_distance(&shape->blobs[i], x, y);
        nearest = distance < nearest ? distance : nearest;
    }
    return nearest;
}

typedef struct {
    float left, top, right, bottom;
} Extent;

static void take_in(Extent *extent, Vec point, float wide_px, float high_px)
{
    *extent =
        (Extent){fminf(extent->left, point.x - wide_px), fminf(extent->top, point.y - high_px),
                 fmaxf(extent->right, point.x + wide_px), fmaxf(extent->bottom, point.y + high_px)};
}

static Extent extent_of(const Shape *shape, float margin_px)
{
    Extent extent = {WIDTH, HEIGHT, 0, 0};
    for (int i = 0; i < shape->point_count; i++)
        take_in(&extent, shape->points[i], shape->round_px + margin_px,
                shape->round_px + margin_px);
    for (const Blob *blob = shape->blobs; blob < shape->blobs + shape->blob_count; blob++) {
        take_in(&extent, blob->a, blob->a_px + margin_px, blob->a_px * blob->squash + margin_px);
        take_in(&extent, blob->b, blob->b_px + margin_px, blob->b_px * blob->squash + margin_px);
    }
    return (Extent){fmaxf(extent.left, 0), fmaxf(extent.top, 0), fminf(extent.right, WIDTH),
                    fminf(extent.bottom, HEIGHT)};
}

static float cover(const Shape *shape, float x, float y)
{
    return clamped(0.5f - distance_to(shape, x, y));
}

static void paint_pixel(Color *pixel, const Shape *shape, const Brush *brush, float x, float y)
{
    float distance = distance_to(shape, x, y);
    if (distance > brush->ink_px + brush->blur_px + 1)
        return;
    float opacity = (1 - brush->clear) * (brush->within ? cover(brush->within, x, y) : 1);
    if (brush->ink_px > 0) {
        float bare = brush->joined ? cover(brush->joined, x, y) : 0;
        *pixel = mixed(*pixel, brush->ink,
                       clamped(0.5f + brush->ink_px - distance) * opacity * (1 - bare));
    }
    Color fill = brush->fill;
    if (brush->shade_px > 0) {
        float lit = cover(shape, x - to_lamp.x * brush->shade_px, y - to_lamp.y * brush->shade_px);
        fill = mixed(fill, 0x5A2A55, 0.2f * (1 - lit));
    }
    float share = clamped(0.5f - distance / (1 + 2 * brush->blur_px));
    *pixel = mixed(*pixel, fill, share * share * (3 - 2 * share) * opacity);
}

void paint(Canvas *canvas, Shape shape, Brush brush)
{
    Extent extent = extent_of(&shape, brush.ink_px + brush.blur_px + 2);
    for (int y = (int)extent.top; y < (int)extent.bottom; y++)
        for (int x = (int)extent.left; x < (int)extent.right; x++)
            paint_pixel(&canvas->pixels[y][x], &shape, &brush, (float)x + 0.5f, (float)y + 0.5f);
}
