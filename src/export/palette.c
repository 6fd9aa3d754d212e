/* The colours are split into boxes, always cutting the box that is worst served by its mean. There
 * is no dithering: in a cartoon's flat fills it is noise, and it would crawl as figures move. */
#include "export/palette.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

enum { kept_bits = 7, dropped_bits = 8 - kept_bits, bin_count = 1 << 3 * kept_bits };

/* The eye minds green the most, and blue the least. */
static const int channel_weights[3] = {3, 5, 2};

/* A bin of like colours. Those of a flat fill are all one, and so come out exact. */
typedef struct {
    uint32_t bin;
    double pixels, sums[3];
} Shade;

typedef struct {
    Shade *shades;
    size_t count;
    double mean[3], error;
    int widest; /* The channel that most of the error is in. */
} Box;

struct SkitPalette {
    GArray *shades;
    uint32_t colors[SKIT_PALETTE_COLORS];
    size_t color_count;
    uint32_t shade_of[bin_count]; /* From 1. */
    uint8_t place_of[bin_count];  /* From 1, once it has been asked for. */
};

SkitPalette *skit_palette_new(void)
{
    SkitPalette *palette = g_new0(SkitPalette, 1);
    palette->shades = g_array_new(false, false, sizeof(Shade));
    return palette;
}

void skit_palette_free(SkitPalette *palette)
{
    g_array_unref(palette->shades);
    g_free(palette);
}

static uint32_t bin_of(const uint8_t *rgb)
{
    return (uint32_t)(rgb[0] >> dropped_bits << 2 * kept_bits |
                      rgb[1] >> dropped_bits << kept_bits | rgb[2] >> dropped_bits);
}

void skit_palette_count(SkitPalette *palette, const uint8_t *rgba, size_t count)
{
    for (; count--; rgba += 4) {
        uint32_t bin = bin_of(rgba);
        if (!palette->shade_of[bin]) {
            g_array_append_vals(palette->shades, &(Shade){bin}, 1);
            palette->shade_of[bin] = palette->shades->len;
        }
        Shade *shade = &g_array_index(palette->shades, Shade, palette->shade_of[bin] - 1);
        shade->pixels++;
        for (int c = 0; c < 3; c++)
            shade->sums[c] += rgba[c];
    }
}

static double value_of(const Shade *shade, int channel)
{
    return shade->sums[channel] / shade->pixels;
}

static Box box_of(Shade *shades, size_t count)
{
    Box box = {shades, count};
    double pixels = 0, errors[3] = {0};
    for (size_t i = 0; i < count; i++) {
        pixels += shades[i].pixels;
        for (int c = 0; c < 3; c++)
            box.mean[c] += shades[i].sums[c];
    }
    for (int c = 0; c < 3; c++) {
        box.mean[c] /= pixels;
        for (size_t i = 0; i < count; i++) {
            double off = value_of(&shades[i], c) - box.mean[c];
            errors[c] += channel_weights[c] * shades[i].pixels * off * off;
        }
        box.error += count > 1 ? errors[c] : 0;
        box.widest = errors[c] > errors[box.widest] ? c : box.widest;
    }
    return box;
}

/* At its mean, across its widest channel. It returns the upper part. */
static Box split(Box *box)
{
    g_assert(box->shades && box->count > 1);
    size_t lower = 0;
    for (size_t i = 0; i < box->count; i++) {
        Shade shade = box->shades[i];
        if (value_of(&shade, box->widest) < box->mean[box->widest]) {
            box->shades[i] = box->shades[lower];
            box->shades[lower++] = shade;
        }
    }
    lower = CLAMP(lower, 1, box->count - 1);
    Box upper = box_of(box->shades + lower, box->count - lower);
    *box = box_of(box->shades, lower);
    return upper;
}

const uint32_t *skit_palette_choose(SkitPalette *palette)
{
    Shade *shades = &g_array_index(palette->shades, Shade, 0);
    for (guint i = 0; i < palette->shades->len; i++)
        palette->shade_of[shades[i].bin] = 0;
    Box boxes[SKIT_PALETTE_COLORS] = {box_of(shades, palette->shades->len)};
    size_t count = 1;
    while (count < SKIT_PALETTE_COLORS) {
        Box *worst = boxes;
        for (Box *box = boxes; box < boxes + count; box++)
            worst = box->error > worst->error ? box : worst;
        if (worst->error <= 0)
            break;
        boxes[count++] = split(worst);
    }

    memset(palette->colors, 0, sizeof palette->colors);
    for (size_t i = 0; i < count; i++)
        for (int c = 0; c < 3; c++)
            palette->colors[i] = palette->colors[i] << 8 | (uint32_t)lround(boxes[i].mean[c]);
    palette->color_count = count;
    memset(palette->place_of, 0, sizeof palette->place_of);
    g_array_set_size(palette->shades, 0);
    return palette->colors;
}

static size_t nearest(const SkitPalette *palette, const uint8_t *rgb)
{
    size_t best = 0;
    int least = INT32_MAX;
    for (size_t i = 0; i < palette->color_count; i++) {
        int distance = 0;
        for (int c = 0; c < 3; c++) {
            int off = (int)(palette->colors[i] >> (16 - 8 * c) & 255) - rgb[c];
            distance += channel_weights[c] * off * off;
        }
        if (distance < least) {
            least = distance;
            best = i;
        }
    }
    return best;
}

void skit_palette_map(SkitPalette *palette, const uint8_t *rgba, size_t count, uint8_t *places)
{
    for (; count--; rgba += 4) {
        uint8_t *place = &palette->place_of[bin_of(rgba)];
        if (!*place)
            *place = (uint8_t)(nearest(palette, rgba) + 1);
        *places++ = *place - 1;
    }
}
