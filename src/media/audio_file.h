/* A user's sound file into samples. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *path;
    int sample_rate, channels;
    float most_sec; /* Any more is left unread. */
} SkitAudioFileDesc;

typedef struct {
    int16_t *samples;  /* Interleaved, for g_free. NULL where the file cannot be used. */
    size_t count;      /* In each channel. */
    bool cut;          /* There was more. */
    const char *fault; /* Why there are no samples. */
} SkitPcm;

SkitPcm skit_audio_file_read(const SkitAudioFileDesc *desc);
