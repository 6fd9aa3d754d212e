#include "media/canvas.h"

#include <glib.h>

#include "media/yuv.h"

enum { side = SKIT_MACROBLOCK_PX, pixel_bytes = 4 };

static int side_in(int plane)
{
    return plane ? side / 2 : side;
}

static SkitPlanes new_planes(int columns, int rows)
{
    SkitPlanes planes;
    for (int i = 0; i < SKIT_PLANE_COUNT; i++) {
        planes.strides[i] = (size_t)columns * (size_t)side_in(i);
        planes.planes[i] = g_malloc0_n(planes.strides[i], (size_t)rows * (size_t)side_in(i));
    }
    return planes;
}

void skit_canvas_init(SkitCanvas *canvas, int width, int height)
{
    int columns = (width + side - 1) / side, rows = (height + side - 1) / side;
    *canvas = (SkitCanvas){
        .width = width,
        .height = height,
        .columns = columns,
        .rows = rows,
        .picture = new_planes(columns, rows),
        .strip = new_planes(columns, 2),
        .small_luma = g_malloc0((size_t)columns * side / 2 + 1),
        .changed = g_new0(bool, (size_t)columns *(size_t)rows),
    };
}

void skit_canvas_clear(SkitCanvas *canvas)
{
    for (int i = 0; i < SKIT_PLANE_COUNT; i++) {
        g_free(canvas->picture.planes[i]);
        g_free(canvas->strip.planes[i]);
    }
    g_free(canvas->small_luma);
    g_free(canvas->changed);
}

/* Of macroblocks. */
typedef struct {
    int first, end;
} Columns;

/* Whether that changed it. */
static inline bool copy_block(uint8_t *to, const uint8_t *from, size_t stride, size_t size)
{
    uint64_t differences = 0;
    for (size_t y = 0; y < size; y++, to += stride, from += stride)
        for (size_t x = 0; x < size; x += sizeof differences) {
            uint64_t was, is;
            memcpy(&was, to + x, sizeof was);
            memcpy(&is, from + x, sizeof is);
            memcpy(to + x, &is, sizeof is);
            differences |= was ^ is;
        }
    return differences != 0;
}

static void keep_strip(SkitCanvas *canvas, int row, Columns columns)
{
    /* Under the picture's last line, the strip holds whatever it last did. */
    int lines = MIN(side, canvas->height - row * side);
    for (int i = 0; lines < side && i < SKIT_PLANE_COUNT; i++) {
        size_t stride = canvas->strip.strides[i], own = (size_t)(lines * side_in(i) / side);
        memset(canvas->strip.planes[i] + own * stride, 0, ((size_t)side_in(i) - own) * stride);
    }
    for (int column = columns.first; column < columns.end; column++) {
        bool changed = false;
        for (int i = 0; i < SKIT_PLANE_COUNT; i++) {
            size_t stride = canvas->picture.strides[i], size = (size_t)side_in(i);
            uint8_t *to =
                canvas->picture.planes[i] + ((size_t)row * stride + (size_t)column) * size;
            const uint8_t *from = canvas->strip.planes[i] + (size_t)column * size;
            changed |=
                i ? copy_block(to, from, stride, side / 2) : copy_block(to, from, stride, side);
        }
        canvas->changed[row * canvas->columns + column] |= changed;
    }
}

static void fill_strip(SkitCanvas *canvas, const SkitPatch *frame, int row, Columns columns)
{
    size_t left = (size_t)columns.first * side, top = (size_t)row * side;
    skit_yuv_convert(&(SkitYuvArea){
        .rgba = frame->rgba + top * frame->stride + left * pixel_bytes,
        .rgba_stride = frame->stride,
        .luma = canvas->strip.planes[0] + left,
        .cb = canvas->strip.planes[1] + left / 2,
        .cr = canvas->strip.planes[2] + left / 2,
        .luma_stride = canvas->strip.strides[0],
        .chroma_stride = canvas->strip.strides[1],
        .width = (size_t)MIN(columns.end * side, canvas->width) - left,
        .height = MIN(side, (size_t)canvas->height - top),
    });
}

/* These two go a macroblock at a time, which the compiler vectorizes. */
static void widen(uint8_t *restrict wide, const uint8_t *restrict small, Columns columns)
{
    for (size_t at = (size_t)columns.first * side / 2; at < (size_t)columns.end * side / 2;
         at += side / 2)
        for (size_t i = 0; i < side / 2; i++) {
            wide[2 * (at + i)] = small[at + i];
            wide[2 * (at + i) + 1] = (uint8_t)((small[at + i] + small[at + i + 1] + 1) / 2);
        }
}

static void blend(uint8_t *restrict between, const uint8_t *restrict above,
                  const uint8_t *restrict below, Columns columns)
{
    for (size_t at = (size_t)columns.first * side; at < (size_t)columns.end * side; at += side)
        for (size_t i = 0; i < side; i++)
            between[at + i] = (uint8_t)((above[at + i] + below[at + i] + 1) / 2);
}

/* Each of the frame's pixels is one sample of chroma, and one of luma with three blended ones to
 * its right and below. So one more column and one more line of the frame are read. */
static void fill_strip_doubled(SkitCanvas *canvas, const SkitPatch *frame, int row, Columns columns)
{
    const SkitPlanes *strip = &canvas->strip;
    size_t width = (size_t)canvas->width / 2, height = (size_t)canvas->height / 2;
    size_t left = (size_t)columns.first * side / 2, end = (size_t)columns.end * side / 2;
    size_t count = MIN(end + 1, width) - left, stride = strip->strides[0];
    for (size_t line = 0; line <= side / 2; line++) {
        size_t y = MIN((size_t)row * side / 2 + line, height - 1);
        size_t chroma = line * strip->strides[1] + left;
        uint8_t *small = canvas->small_luma, *wide = strip->planes[0] + 2 * line * stride;
        skit_yuv_convert_row(
            frame->rgba + y * frame->stride + left * pixel_bytes, count,
            (uint8_t *const[]){small + left, strip->planes[1] + chroma, strip->planes[2] + chroma});
        memset(small + left + count, small[left + count - 1], end + 1 - left - count);
        widen(wide, small, columns);
        if (line)
            blend(wide - stride, wide - 2 * stride, wide, columns);
    }
}

/* `reach` is in the canvas's own pixels. */
static void paint(SkitCanvas *canvas, const SkitPatch *reach,
                  void (*fill)(SkitCanvas *, const SkitPatch *, int row, Columns))
{
    Columns columns = {reach->x / side, (reach->x + reach->width + side - 1) / side};
    for (int row = reach->y / side; row * side < reach->y + reach->height; row++) {
        fill(canvas, reach, row, columns);
        keep_strip(canvas, row, columns);
    }
}

void skit_canvas_paint(SkitCanvas *canvas, const SkitPatch *patch)
{
    paint(canvas, patch, fill_strip);
}

void skit_canvas_paint_doubled(SkitCanvas *canvas, const SkitPatch *patch)
{
    int x = MAX(2 * patch->x - 1, 0), y = MAX(2 * patch->y - 1, 0);
    paint(canvas,
          &(SkitPatch){patch->rgba, patch->stride, x, y, 2 * (patch->x + patch->width) - x,
                       2 * (patch->y + patch->height) - y},
          fill_strip_doubled);
}
