/* The inside of skit/clips.h: a table, its rig, and the clips that have been built from them. */
#pragma once

#include "motion/retarget.h"
#include "skit/clips.h"

typedef struct {
    SkitJointMap joints;
    SkitClipRows clips;
} SkitClipTable;

extern const SkitRecord skit_clip_table_record;

struct SkitClips {
    SkitArena *arena;
    const char *table_path;
    const SkitRig *rig;
    SkitGltf *gltf;     /* NULL for the stock rig. */
    const char *unlike; /* Why the rig cannot play stock clips; NULL where it can. */
    SkitClipTable table, stock;
    SkitClipSource source;
    const SkitClip *stand; /* What gestures are played over. */
    SKIT_LIST(const SkitClip *) rows;
};

/* The build of the stock rig. */
extern const SkitBody skit_usual_body;

/* As skit_clips_sample. */
SkitPose skit_clips_pose(const SkitClips *clips, const SkitClip *clip, float time_sec,
                         SkitTransform *locals);

/* How many steps of 1/24 s a clip has, and so one fewer than its poses. The last step of a rig's
 * own animation may be a short one. */
int32_t skit_clip_steps(const SkitClip *clip);
float skit_clip_step_sec(const SkitClip *clip, int32_t step);

/* Whether a joint is part of the figure, and not a mesh's node or the scene's. */
bool skit_clips_is_bone(const SkitClips *clips, size_t joint);

/* The stock name where it has one, and otherwise the rig's own. */
const char *skit_clips_label(const SkitClips *clips, size_t joint);

/* A rig's own animation can scale a joint until a pose is no longer numbers, which is an error. */
bool skit_transforms_are_finite(const SkitTransform *transforms, size_t count);
void skit_clips_report_overflow(const SkitClips *clips, const SkitClip *clip, SkitDiags *diags);
