/* Pictures into closed H.264 segments, any of which can follow any other. */
#pragma once

#include "media/spool.h"

typedef struct {
    int width, height; /* Even. */
    int fps;
    bool draft;
    bool doubles; /* It is painted from frames of half its width and height. */
} SkitVideoDesc;

/* All that decides a segment's bytes apart from its pictures, as text for the caller to free. */
char *skit_video_settings(const SkitVideoDesc *desc);

/* It keeps a picture, which is painted over where it changes and encoded once for each frame. */
typedef struct SkitVideo SkitVideo;

SkitVideo *skit_video_new(const SkitVideoDesc *desc);
void skit_video_free(SkitVideo *video);

/* Takes a rectangle from the whole frame at `rgba`, all of which must be up to date. */
void skit_video_paint(SkitVideo *video, const uint8_t *rgba, size_t stride, int x, int y, int width,
                      int height);

/* Each segment has a fresh encoder, so its bytes depend on its own pictures alone. The reel gets a
 * packet for each frame, and is the caller's to clear. */
bool skit_video_begin_segment(SkitVideo *video, SkitSpool *spool, SkitReel *reel, SkitDiags *diags);
bool skit_video_add_frame(SkitVideo *video, SkitDiags *diags);
bool skit_video_end_segment(SkitVideo *video, SkitDiags *diags);
