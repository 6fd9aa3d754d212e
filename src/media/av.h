/* What every use of FFmpeg's libraries shares. */
#pragma once

#include <libavcodec/avcodec.h>

#include "base/diag.h"

/* From here on FFmpeg prints nothing. */
void skit_av_quiet(void);

/* A context to fill in and open. NULL, and an error, where this FFmpeg lacks the encoder. It
 * quiets FFmpeg too. */
AVCodecContext *skit_av_encoder(const char *name, SkitDiags *diags);

/* Whether an FFmpeg result is a success. If not, it reports that we could not `deed`. */
bool skit_av_ok(int result, const char *deed, SkitDiags *diags);

/* Running out of memory aborts, as it does in an arena. */
void *skit_av_must(void *allocated) __attribute__((returns_nonnull));
