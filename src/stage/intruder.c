/* It goes by the tracks over the whole shot, and not by this frame's pose, so that nobody can wink
 * in or out part way through. */
#include "stage/intruder.h"

#include "base/names.h"
#include "timeline/keys.h"

/* Somebody whose middle is less than this far inside the frame shows half a face at most. */
static const float sliver_m = 0.03f;

static bool overlaps(const SkitShot *shot, int32_t start_frame, int32_t end_frame)
{
    return start_frame < shot->end_frame && end_frame > shot->start_frame;
}

static bool keeps_still(const SkitActor *track, const SkitShot *shot)
{
    const SkitPostureKey *key = skit_posture_at(track, shot->end_frame - 1);
    if (key->posture == SKIT_LIE || (track->death.clip && track->death.frame < shot->end_frame) ||
        (key->frame > 0 && overlaps(shot, key->frame, key->frame + key->blend_frames)) ||
        SKIT_BEGUN(track->position, shot->start_frame) !=
            SKIT_BEGUN(track->position, shot->end_frame - 1) ||
        !glms_vec3_eqv(skit_vec3_at(&track->position, shot->start_frame),
                       skit_vec3_at(&track->position, shot->end_frame - 1)))
        return false;
    SKIT_EACH (const SkitFloatSpan, span, track->floats)
        if (overlaps(shot, span->start_frame, span->end_frame))
            return false;
    SKIT_EACH (const SkitReachSpan, span, track->reaches)
        if (overlaps(shot, span->start_frame, span->end_frame))
            return false;
    return true;
}

/* A hand on a shoulder or a pointed gun belongs in the shot, and so does whoever it is for. */
static bool acts_with_anybody(const SkitTimedScene *scene, const SkitActor *track,
                              const SkitShot *shot)
{
    SKIT_EACH (const SkitActor, actor, scene->actors)
        SKIT_EACH (const SkitGestureSpan, span, actor->gestures)
            if (span->target.actor && overlaps(shot, span->start_frame, span->end_frame) &&
                (actor == track || skit_same(span->target.actor, track->id)))
                return true;
    return false;
}

static bool is_the_subject(const SkitSample *sample, const SkitActor *track)
{
    const SkitShot *shot = sample->shot;
    SKIT_EACH (const SkitProp, prop, sample->scene->props)
        if (SKIT_FIND(shot->subjects, prop->id))
            SKIT_EACH (const SkitPropKey, key, prop->places)
                if (skit_same(key->held_by, track->id))
                    return true;
    return SKIT_FIND(shot->subjects, track->id) || skit_same(shot->over, track->id);
}

/* -1 beyond the left edge, 1 beyond the right, and 0 in frame or behind the camera. */
static int edge_beyond(const SkitSample *sample, SkitCamera camera, SkitVec3 point)
{
    SkitView view = skit_view_of(&camera, sample->timeline->aspect);
    point.y = camera.target.y;
    if (skit_view_project(&view, point).z <= SKIT_NEAR_M)
        return 0;
    if (skit_view_project(&view, skit_along(point, view.right, -sliver_m)).x < 0)
        return -1;
    return skit_view_project(&view, skit_along(point, view.right, sliver_m)).x > 1;
}

bool skit_is_intruder(const SkitSample *sample, const SkitActorState *state)
{
    const SkitShot *shot = sample->shot;
    if (!shot || shot->size > SKIT_MS || !shot->subjects.count)
        return false;
    int edge = edge_beyond(sample, shot->camera, state->position);
    SKIT_EACH (const SkitCameraMove, move, shot->moves)
        if (edge_beyond(sample, skit_camera_at(shot, move->end_frame), state->position) != edge)
            return false;
    return edge && !is_the_subject(sample, state->track) && keeps_still(state->track, shot) &&
           !acts_with_anybody(sample->scene, state->track, shot);
}
