/* Stereo sound into AAC. */
#pragma once

#include "media/spool.h"

typedef struct {
    int sample_rate;
    int64_t sample_count;
    /* Fills `stereo` with interleaved samples from `first`. False stops the encoding. */
    bool (*read)(void *user, int64_t first, size_t count, float *stereo);
    void *user;
} SkitAudioDesc;

/* Packets are timed in samples. The encoder's priming comes before zero, where a player skips it.
 * The reel is the caller's to clear. */
bool skit_audio_encode(const SkitAudioDesc *desc, SkitSpool *spool, SkitReel *reel,
                       SkitDiags *diags);
