/* An H.264 frame that repeats the one before. x264 would take a third of a drawing's time to find
 * that nothing had changed; written here, it costs a few microseconds and about 30 bytes. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* The stream must be x264's with `stitchable`, and with one reference frame, and without B-frames
 * or weighted prediction. */
typedef struct {
    int macroblock_count;
    bool cabac;
} SkitHeldFrameDesc;

/* In Annex B form, and numbered 0. It takes the place of the frame that it repeats as the next
 * one's reference, and since the two are the same picture, x264 need not know of it. */
GByteArray *skit_held_frame(const SkitHeldFrameDesc *desc);

/* Gives a P-frame, held or x264's own, its place after the key frame, which is 0. */
void skit_number_frame(uint8_t *annex_b, int number);
