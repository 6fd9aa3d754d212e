/* Stereo sound into AAC. */
#pragma once

#include "media/spool.h"

enum { SKIT_AAC_PACKET_SAMPLES = 1024 };

typedef struct {
    int sample_rate;
    int64_t sample_count;
    /* Fills `stereo` with interleaved samples from `first`. False stops the encoding. */
    bool (*read)(void *user, int64_t first, size_t count, float *stereo);
    void *user;
    /* With an end, only this piece is encoded, in whole packets. Pieces that are encoded apart
     * follow one another without a seam. */
    int64_t first_sample, end_sample;
    bool draft; /* Quicker, and a little rougher. */
} SkitAudioDesc;

/* Packets are timed in samples. The encoder's priming comes before zero, where a player skips it.
 * The reel is the caller's to clear. */
bool skit_audio_encode(const SkitAudioDesc *desc, SkitSpool *spool, SkitReel *reel,
                       SkitDiags *diags);
