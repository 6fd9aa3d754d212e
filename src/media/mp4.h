/* Joins segments, sound and subtitles into an mp4, without encoding anything again. */
#pragma once

#include "base/file.h"
#include "media/spool.h"

typedef struct {
    int32_t start_frame, end_frame;
    const char *text; /* Plain, with \n between lines. */
} SkitSubtitle;
typedef SKIT_LIST(SkitSubtitle) SkitSubtitles;

typedef struct {
    const char *title; /* Optional. */
    int fps;
    const SkitReel *segments; /* In order: at least one, all of one SkitVideoDesc. */
    size_t segment_count;
    const SkitReel *sound;
    SkitSubtitles subtitles; /* In order, and not overlapping. With none there is no such track. */
} SkitMp4Desc;

/* Writes the output's draft. */
bool skit_mp4_write(const SkitMp4Desc *desc, const SkitOutput *output, SkitDiags *diags);
