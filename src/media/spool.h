/* Encoded packets wait on disk until the film is joined, so memory does not grow with its length.
 * A spool has no name there, so nothing is left behind however the program ends. */
#pragma once

#include <glib.h>

#include "media/av.h"

/* One thread uses a spool at a time. */
typedef struct SkitSpool SkitSpool;

/* On the same disk as the output at `path`, whose name a failure is reported under. */
SkitSpool *skit_spool_new(const char *path, SkitDiags *diags);
void skit_spool_free(SkitSpool *spool);

/* All that one encoder made: a segment of picture, or the sound. Its times start from zero. */
typedef struct {
    SkitSpool *spool;
    int64_t offset, size;
    int32_t packet_count;
    AVCodecParameters *format;
} SkitReel;

/* An empty reel for an open encoder. It is the spool's last until another is begun. */
SkitReel skit_reel_begin(SkitSpool *spool, const AVCodecContext *encoder);
/* The same, for packets that come from elsewhere. It copies `format`. */
SkitReel skit_reel_begin_as(SkitSpool *spool, const AVCodecParameters *format);
void skit_reel_clear(SkitReel *reel);

bool skit_reel_add(SkitReel *reel, const AVPacket *packet, SkitDiags *diags);

/* Encodes a frame onto the reel. A NULL frame takes what the encoder still holds. */
bool skit_reel_encode(SkitReel *reel, AVCodecContext *encoder, const AVFrame *frame,
                      SkitDiags *diags);

/* Takes the first packet off `rest`, which starts as a copy of a reel. */
bool skit_reel_read(SkitReel *rest, AVPacket *packet, SkitDiags *diags);

/* A reel of pictures, format and all, as bytes that this build can load again. NULL after an
 * error. */
GBytes *skit_reel_save(const SkitReel *reel, SkitDiags *diags);

/* Makes a reel of what was saved, as the spool's last. */
bool skit_reel_load(SkitSpool *spool, GBytes *saved, SkitReel *reel, SkitDiags *diags);
