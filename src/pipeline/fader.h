/* Fades and dissolves, made from frames that are already drawn. */
#pragma once

#include "render/render.h"

/* Zeroed, it is ready. It takes no memory until it has something to mix. */
typedef struct {
    uint8_t *outgoing, *mixed;
    int own_weight, outgoing_weight; /* Of the last mix, out of 256. */
    SkitRect whole;
} SkitFader;

void skit_fader_clear(SkitFader *fader);

/* Keeps a copy, to dissolve from. */
void skit_fader_keep(SkitFader *fader, const SkitPixels *outgoing);

/* The frame with a share of the kept one, and then darkened by a share. Every frame goes through
 * here, so that `changed` is true of what comes out. */
SkitPixels skit_fade(SkitFader *fader, const SkitPixels *frame, float dissolve, float black);
