/* Pixels that the processor has painted, end to end in one buffer for a shader to read. */
#pragma once

#include <glib.h>

#include "render/pass.h"

/* All that every device can bind at once. */
enum { SKIT_ATLAS_PIXELS = 1 << 25 };

typedef struct {
    GArray *pixels; /* Premultiplied ARGB. */
    SkitBuffer buffer;
} SkitAtlas;

void skit_atlas_init(SkitAtlas *atlas, SkitGpu *gpu);
void skit_atlas_clear(SkitAtlas *atlas, SkitGpu *gpu);

/* Says where they start. False where there is no room left. */
bool skit_atlas_add(SkitAtlas *atlas, const uint32_t *argb, int width, int height, uint32_t *first);

/* Hands all that has been added to the pass that reads it, and starts afresh. */
void skit_atlas_upload(SkitAtlas *atlas, SkitGpu *gpu, const SkitPass *reader);
