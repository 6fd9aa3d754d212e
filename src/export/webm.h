/* WebM: VP9 segments, joined with Opus sound and WebVTT subtitles. */
#pragma once

#include "media/audio.h"
#include "media/mp4.h"

/* A fresh encoder for one segment of BT.709 pictures, timed in frames. NULL after an error. */
AVCodecContext *skit_vp9_encoder(int width, int height, int fps, bool draft, SkitDiags *diags);

typedef struct {
    const char *title; /* Optional. */
    int fps;
    const SkitReel *segments; /* In order, each timed from its own start. */
    size_t segment_count;
    SkitAudioDesc sound;
    SkitSubtitles subtitles; /* With none there is no such track. */
} SkitWebmDesc;

/* Writes the output's draft, encoding the sound as it goes. */
bool skit_webm_write(const SkitWebmDesc *desc, const SkitOutput *output, SkitDiags *diags);
