/* Chooses the few colours that best stand for some pictures, and finds the nearest of them. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { SKIT_PALETTE_COLORS = 255 }; /* A GIF's last is kept for "as it was". */

typedef struct SkitPalette SkitPalette;

SkitPalette *skit_palette_new(void);
void skit_palette_free(SkitPalette *palette);

/* Counts a row of pixels. */
void skit_palette_count(SkitPalette *palette, const uint8_t *rgba, size_t count);

/* Chooses from what has been counted, which is at least one pixel, and starts the count afresh.
 * Colours are 0xRRGGBB, and last until the next choice. */
const uint32_t *skit_palette_choose(SkitPalette *palette);

/* Gives each pixel of a row its place among the chosen colours. */
void skit_palette_map(SkitPalette *palette, const uint8_t *rgba, size_t count, uint8_t *places);
