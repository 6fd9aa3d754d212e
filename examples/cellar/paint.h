/* Flat, inked shapes with soft edges, painted into memory from their distance fields. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

enum { WIDTH = 1024, HEIGHT = 576, MOST_BLOBS = 32 };

typedef uint32_t Color; /* 0xRRGGBB */
enum { INK = 0x2B1B33, PAPER = 0xFFF9EE, SHADOW = 0x4A3555, LAMPLIGHT = 0xFFDF9A };

Color mixed(Color from, Color to, float share);

typedef struct {
    Color pixels[HEIGHT][WIDTH];
} Canvas;

/* Metres in the room. On the screen, x and y are pixels, and z is how many of them a metre covers.
 */
typedef struct {
    float x, y, z;
} Vec;

static inline Vec vec_of(const float v[3])
{
    return (Vec){v[0], v[1], v[2]};
}

static inline Vec moved(Vec from, Vec way, float amount)
{
    return (Vec){from.x + way.x * amount, from.y + way.y * amount, from.z + way.z * amount};
}

static inline Vec minus(Vec a, Vec b)
{
    return moved(a, b, -1);
}

static inline Vec between(Vec a, Vec b, float share)
{
    return moved(a, minus(b, a), share);
}

static inline float dot(Vec a, Vec b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec unit(Vec v)
{
    return moved((Vec){0}, v, 1 / sqrtf(dot(v, v)));
}

static inline float facing_of(Vec way)
{
    return atan2f(way.x, way.z) * 180 / (float)M_PI;
}

Vec on_screen(Vec point);
Vec toward_camera(Vec point);

/* A tapered capsule on the screen, flattened from top to bottom by `squash`. */
typedef struct {
    Vec a, b;
    float a_px, b_px, squash;
} Blob;

/* The union of some blobs and of a convex polygon, which `round_px` swells. */
typedef struct {
    Blob blobs[MOST_BLOBS];
    int blob_count;
    Vec points[4];
    int point_count;
    float round_px;
} Shape;

void add_blob(Shape *shape, Blob blob);

/* These take places in the room. */
void add_capsule(Shape *shape, Vec a, float a_m, Vec b, float b_m);
Shape capsule(Vec a, float a_m, Vec b, float b_m);
Shape oval(Vec centre, float radius_m, float squash);
Shape floor_disc(Vec centre, float radius_m);
Shape quad(Vec a, Vec b, Vec c, Vec d);

/* On the screen, about its middle. */
Shape panel(float x, float y, float width, float height, float round_px);

typedef struct {
    Color fill, ink;
    float ink_px;
    float shade_px; /* The width of the cel shade, on the side away from the lamp. */
    float clear;    /* 0 is opaque. */
    float blur_px;
    const Shape *within; /* It is painted only inside this. */
    const Shape *joined; /* It has no ink inside this. */
} Brush;

/* People and what they carry have plum ink. The room has a thin line, near its own colour. */
Brush inked(Color fill, float shade_px);
Brush lined(Color fill);

void paint(Canvas *canvas, Shape shape, Brush brush);
