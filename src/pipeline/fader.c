#include "pipeline/fader.h"

#include <glib.h>

enum { PIXEL_SIZE = 4, WHOLE = 256 };

void skit_fader_clear(SkitFader *fader)
{
    g_free(fader->outgoing);
    g_free(fader->mixed);
}

static size_t size_of(const SkitPixels *pixels)
{
    return pixels->stride * (size_t)pixels->height;
}

void skit_fader_keep(SkitFader *fader, const SkitPixels *outgoing)
{
    g_free(fader->outgoing);
    fader->outgoing = g_memdup2(outgoing->rgba, size_of(outgoing));
    fader->own_weight = -1;
}

static void mix_rect(SkitFader *fader, const SkitPixels *frame, SkitRect rect)
{
    const uint8_t *restrict own = frame->rgba;
    const uint8_t *restrict other = fader->outgoing_weight ? fader->outgoing : own;
    uint8_t *restrict mixed = fader->mixed;
    int own_weight = fader->own_weight, other_weight = fader->outgoing_weight;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        size_t start = (size_t)y * frame->stride + (size_t)rect.x * PIXEL_SIZE;
        size_t end = start + (size_t)rect.width * PIXEL_SIZE;
        for (size_t i = start; i < end; i++)
            mixed[i] =
                (uint8_t)((own[i] * own_weight + other[i] * other_weight + WHOLE / 2) / WHOLE);
        for (size_t i = start; i < end; i += PIXEL_SIZE)
            mixed[i + 3] = UINT8_MAX;
    }
}

SkitPixels skit_fade(SkitFader *fader, const SkitPixels *frame, float dissolve, float black)
{
    int light = (int)lroundf(WHOLE * (1 - black));
    int outgoing_weight = (int)lroundf((float)light * dissolve);
    int own_weight = light - outgoing_weight;
    SkitPixels result = *frame;
    if (own_weight != fader->own_weight || outgoing_weight != fader->outgoing_weight ||
        (own_weight < WHOLE && !fader->mixed)) {
        fader->own_weight = own_weight;
        fader->outgoing_weight = outgoing_weight;
        fader->whole = (SkitRect){0, 0, frame->width, frame->height};
        result.changed = &fader->whole;
        result.changed_count = 1;
    }
    if (own_weight == WHOLE)
        return result;

    if (!fader->mixed)
        fader->mixed = g_malloc(size_of(frame));
    for (size_t i = 0; i < result.changed_count; i++)
        mix_rect(fader, frame, result.changed[i]);
    result.rgba = fader->mixed;
    return result;
}
