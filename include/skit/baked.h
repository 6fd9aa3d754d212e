/* Clips baked for a game's frame loop: a time goes in, and a matrix for each joint comes out.
 * Playing allocates nothing and remembers nothing, so any thread may ask for any time. */
#ifndef SKIT_BAKED_H
#define SKIT_BAKED_H

#include "skit/clips.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Column by column, as in glTF: m[12], m[13] and m[14] are the position. */
typedef struct {
    float m[16];
} SkitMatrix;

typedef struct SkitBaked SkitBaked;

/* Bakes the clip that skit_clips_find gives for this name. The result may outlive `clips`. NULL
 * after an error. */
SKIT_API SkitBaked *skit_baked_new(SkitClips *clips, const char *name, SkitDiags *diags);
SKIT_API void skit_baked_free(SkitBaked *baked);

SKIT_API float skit_baked_duration_sec(const SkitBaked *baked);

/* Writes skit_clips_joint_count matrices, in the figure's space. A loop wraps round, and any other
 * clip holds its ends. */
SKIT_API void skit_baked_sample(const SkitBaked *baked, float time_sec, SkitMatrix *models);

/* The same for a mix of two clips of one rig: a weight of 0 is `from`, and 1 is `to`. False, with
 * nothing written, where they have different numbers of joints. */
SKIT_API bool skit_baked_blend(const SkitBaked *from, float from_sec, const SkitBaked *to,
                               float to_sec, float weight, SkitMatrix *models);

#ifdef __cplusplus
}
#endif

#endif
