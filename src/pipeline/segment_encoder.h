/* Frames of a film, drawn and encoded as one closed segment. */
#pragma once

#include <stdatomic.h>

#include "media/spool.h"
#include "pipeline/film.h"

/* What is drawn of a film. A large draft is drawn at half its width and height, and enlarged. */
SkitPictureDesc skit_picture_drawn_for(const SkitFilmDesc *desc);

/* One thread uses an encoder at a time. */
typedef struct SkitSegmentEncoder SkitSegmentEncoder;

/* It counts each frame in `frames_done`, and gives up, with nothing to report, once `stop` is set.
 * NULL after an error. */
SkitSegmentEncoder *skit_segment_encoder_new(const SkitFilmDesc *desc, atomic_size_t *frames_done,
                                             const atomic_bool *stop, SkitDiags *diags);
void skit_segment_encoder_free(SkitSegmentEncoder *encoder);

/* The bytes depend on these frames alone. The Timeline is the encoder's own, as it was at any time
 * since it had them. The reel is the caller's to clear. */
bool skit_encode_segment(SkitSegmentEncoder *encoder, const SkitTimeline *timeline, SkitSpan frames,
                         SkitSpool *spool, SkitReel *reel, SkitDiags *diags);
