/* What a camera sees of a posed frame. The framing solver and the grammar check ask the same
 * questions, so that they cannot disagree. */
#pragma once

#include "pose/pose.h"

/* With `margin`, a share of the frame, to spare on each side; negative allows it to be outside. */
bool skit_in_frame(const SkitView *view, SkitVec3 point, float margin);

/* Whether furniture or another person stands between a camera and a point of `owner`. */
bool skit_is_hidden(const SkitPosedFrame *posed, const SkitPosedActor *owner, SkitVec3 point,
                    SkitVec3 eye);

/* How far one head, with its hair or hat, lies over another's face, in radii of that face. It is
 * negative by the gap between them, and takes no account of which is the nearer. */
float skit_overlap_of_face(const SkitPosedActor *face, const SkitPosedActor *head,
                           const SkitView *view);
/* Whether the frame has part of somebody, but not the whole of their face. */
bool skit_is_cut_by_frame(const SkitPosedActor *actor, const SkitView *view);
/* The radius of a head with its hair or hat. */
float skit_head_bulk_m(const SkitPosedActor *actor);

/* Whether a camera sees this actor's eyes and mouth, from in front. */
bool skit_sees_face(const SkitPosedFrame *posed, const SkitPosedActor *actor, const SkitView *view);

/* Whether a cut from one camera to the other crosses the line between two actors, or between a
 * shot's pair as they stand in this frame. While either floats there is no line. */
bool skit_crosses_between(const SkitActorState *a, const SkitActorState *b, SkitVec3 before,
                          SkitVec3 after);
bool skit_crosses_line(const SkitPosedFrame *posed, const SkitStrings *axis, SkitVec3 before,
                       SkitVec3 after);

/* In proportion to how large something at a point looks. */
float skit_apparent_size(const SkitCamera *camera, SkitVec3 point);

/* Whether a cut between two shots of the same subjects changes too little to read as a cut. */
bool skit_is_jump_cut(const SkitPosedFrame *posed, const SkitShot *before, const SkitShot *after);

/* The lowest point of a body that a shot of this size shows. */
float skit_cut_off_m(const SkitPosedActor *actor, SkitShotSize size);

const SkitPosedActor *skit_posed_actor(const SkitPosedFrame *posed, const char *id);

/* The rules of framing are for heads that are upright. */
static inline bool skit_is_lying(const SkitPosedActor *actor)
{
    return actor->state->posture.now->posture == SKIT_LIE;
}
