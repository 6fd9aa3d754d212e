/* PNG and SVG files, decoded and painted. An SVG is given no address of its own, so it can load
 * no other file and nothing from the network. */
#pragma once

#include <cairo.h>

#include "draw/draw.h"

enum { SKIT_MAX_PNG_SIDE = 4096 };

/* Its width over its height. Zero where it cannot be drawn, with the reason, for g_free. */
float skit_artwork_measure(const char *base64, char **reason);

/* Keeps each artwork decoded, by its name. */
typedef struct SkitGallery SkitGallery;

SkitGallery *skit_gallery_new(void);
void skit_gallery_free(SkitGallery *gallery);

/* Premultiplied pixels, for g_free. `to_pixels` places the artwork, which is a unit square. */
uint32_t *skit_gallery_paint(SkitGallery *gallery, SkitArtwork artwork,
                             const cairo_matrix_t *to_pixels, int width, int height);
