/* An H.264 frame that repeats the one before. x264 would take a third of a drawing's time to find
 * that nothing had changed; written here, it costs a few microseconds and about 30 bytes. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The stream must be x264's with `stitchable`, and without B-frames or weighted prediction. */
typedef struct {
    int macroblock_count;
    bool cabac;
    int frames_since_key; /* Of x264's own, with the key frame. */
} SkitHeldFrameDesc;

/* In Annex B form. No frame refers to it, so x264's own need not know of it; but in such a stream
 * two of these may not come in a row (H.264, 7.4.2.1.1, on pic_order_cnt_type). */
GByteArray *skit_held_frame(const SkitHeldFrameDesc *desc);
