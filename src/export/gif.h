/* A GIF that loops. Each of its images holds only the pixels that changed, and stays up for as many
 * frames as nothing does. */
#pragma once

#include "base/file.h"
#include "export/palette.h"

typedef struct SkitGif SkitGif;

/* It writes the output's draft. NULL after an error. */
SkitGif *skit_gif_open(const SkitOutput *output, int width, int height, int fps, SkitDiags *diags);

/* The next frame: a place among SKIT_PALETTE_COLORS `colors` for each pixel. With no places, it is
 * the frame before again. */
bool skit_gif_add(SkitGif *gif, const uint8_t *places, const uint32_t *colors);

/* Frees it, too. True where it was `whole`, and is all written. */
bool skit_gif_close(SkitGif *gif, bool whole);
