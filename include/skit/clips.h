/* The motion kit: a table of clips, played on the stock rig or on your own glTF rig.
 *
 * Poses are in the figure's space: metres, +Y up, the floor at y = 0, facing +Z with its left at
 * +X. A call that takes a `const SkitClips *` may be made from many threads at once. */
#ifndef SKIT_CLIPS_H
#define SKIT_CLIPS_H

#include <stdbool.h>

#include "skit/diagnostics.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A figure that sits against a wall has it this far behind its origin, whatever its rig. */
#define SKIT_WALL_M 0.283f

/* A table and its rig. It owns every clip and name that it gives out. */
typedef struct SkitClips SkitClips;
typedef struct SkitClip SkitClip;

typedef struct {
    size_t size;       /* sizeof(SkitClipsDesc) */
    const char *table; /* The path of a clip table; NULL is an empty one. */
    const char *rig;   /* The path of a .gltf or .glb file; NULL is the stock rig. */
    bool stock;        /* Every stock clip counts as a row of the table. */
} SkitClipsDesc;

/* NULL after an error. */
SKIT_API SkitClips *skit_clips_open(const SkitClipsDesc *desc, SkitDiags *diags);
SKIT_API void skit_clips_close(SkitClips *clips);

/* The table's rows, in order. */
SKIT_API size_t skit_clips_count(const SkitClips *clips);
SKIT_API const SkitClip *skit_clips_at(const SkitClips *clips, size_t index);

/* A row, else one of the rig's own animations, else a stock clip. NULL after an error. */
SKIT_API const SkitClip *skit_clips_find(SkitClips *clips, const char *name, SkitDiags *diags);

SKIT_API const char *skit_clip_name(const SkitClip *clip);
SKIT_API float skit_clip_duration_sec(const SkitClip *clip);
SKIT_API bool skit_clip_loops(const SkitClip *clip);

/* Joints are numbered with parents before their children. On a glTF rig every node is one, under a
 * joint 0 that stands the file's scene in the figure's space. */
SKIT_API size_t skit_clips_joint_count(const SkitClips *clips);

/* The rig's own name for a joint. A node that has none is called node_N, by its place in the
 * file. */
SKIT_API const char *skit_clips_joint_name(const SkitClips *clips, size_t joint);

/* -1 for the root. */
SKIT_API int skit_clips_joint_parent(const SkitClips *clips, size_t joint);

/* By its stock name ("head", "hand.L") or the rig's own; -1 where there is none. */
SKIT_API int skit_clips_find_joint(const SkitClips *clips, const char *name);

/* What was made of the rig: `{humanoid, whyNot, scene: {position, rotation}, joints: {STOCK: OWN},
 * otherJoints, animations}`. `scene` is joint 0. */
SKIT_API char *skit_clips_rig_json(const SkitClips *clips);

/* Scaled, then turned, then moved, as a glTF node is. */
typedef struct {
    float position[3];
    float rotation[4]; /* x, y, z, w */
    float scale[3];
} SkitJointPose;

/* Writes each joint's pose, from its parent, into `locals`. A loop wraps round, and any other clip
 * holds its ends. It allocates nothing. */
SKIT_API void skit_clips_sample(const SkitClips *clips, const SkitClip *clip, float time_sec,
                                SkitJointPose *locals);

/* The same poses in the figure's space. The two arrays may be one. */
SKIT_API void skit_clips_to_figure(const SkitClips *clips, const SkitJointPose *locals,
                                   SkitJointPose *poses);

/* A line of JSON for each pose, 24 to the second: `{frame, joints: {NAME: {position, rotation}}}`.
 * NULL after an error. */
SKIT_API char *skit_clips_sample_json(const SkitClips *clips, const SkitClip *clip,
                                      SkitDiags *diags);

/* What the bench measures of a clip, as text. Each of the row's checks that fails is an error. */
SKIT_API char *skit_clips_bench(const SkitClips *clips, const SkitClip *clip, SkitDiags *diags);

/* False, with an error, for an output that is the table, the rig or a file of the rig's. */
SKIT_API bool skit_clips_may_write(const SkitClips *clips, const char *path, SkitDiags *diags);

/* Writes the rig as a .glb, with an animation for each row beside its own. */
SKIT_API bool skit_clips_write_glb(const SkitClips *clips, const char *path, SkitDiags *diags);

#ifdef __cplusplus
}
#endif

#endif
