/* Pictures of clips. This is part of libskit, and not of libskit-motion. */
#ifndef SKIT_CLIP_STRIP_H
#define SKIT_CLIP_STRIP_H

#include "skit/clips.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    size_t size;        /* sizeof(SkitClipStripDesc) */
    const char *output; /* The path of a PNG. */
    const SkitClip *const *clips;
    size_t clip_count;
} SkitClipStripDesc;

/* Draws a row of poses for each clip: the rig's mesh from the front and from its left side. */
SKIT_API bool skit_clips_write_strip(const SkitClips *clips, const SkitClipStripDesc *desc,
                                     SkitDiags *diags);

#ifdef __cplusplus
}
#endif

#endif
