/* An mp4 as a player finds it: decoded, and in the order shown. */
#pragma once

#include "media/mp4.h"
#include "support/check.h"

typedef struct {
    int32_t frame;        /* When it is shown. */
    uint8_t luma, cb, cr; /* Of its first pixel. */
    bool key;
} MoviePicture;

typedef struct {
    SKIT_LIST(MoviePicture) pictures;
    SKIT_LIST(float) left; /* The left channel, from the moment that the film starts. */
    SkitSubtitles subtitles;
    double picture_sec, sound_sec; /* As the tracks say. */
    bool bt709;
} Movie;

Movie read_movie(const char *path, int fps);
