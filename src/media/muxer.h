/* A container that is being written into an output's draft. A false result has been reported. */
#pragma once

#include <libavformat/avformat.h>

#include "base/file.h"
#include "media/av.h"

typedef struct {
    AVFormatContext *file;
    AVPacket *packet; /* The one to write next. */
    const char *path;
    SkitDiags *diags;
} SkitMuxer;

/* Add the tracks to `file`, begin, write, and end. Close it, whatever has happened. */
bool skit_muxer_open(SkitMuxer *muxer, const char *format, const SkitOutput *output,
                     const char *title, SkitDiags *diags);
bool skit_muxer_begin(SkitMuxer *muxer);
bool skit_muxer_write(SkitMuxer *muxer, int track, int ticks_a_second);
bool skit_muxer_end(SkitMuxer *muxer);
void skit_muxer_close(SkitMuxer *muxer);

/* Without a `format`, the caller describes the track. */
AVStream *skit_muxer_add_track(SkitMuxer *muxer, const AVCodecParameters *format);
