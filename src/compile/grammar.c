/* Tests a finished Timeline against the rules that its shots were chosen by. It sees what a viewer
 * would, so it also judges shots that were asked for, and Timelines that were edited. */
#include "compile/compiler.h"
#include "compile/sightlines.h"

static const float establishing_sec = 2, shortest_sec = 1, longest_sec = 15;
static const float quickest_pace_sec = 2.5f, slowest_pace_sec = 6;
static const float highest_eyes = 0.25f, lowest_eyes = 0.42f; /* From the top of the frame. */
static const float least_headroom = 0.02f, most_headroom = 0.15f;
static const float sideways = 0.25f; /* The sine of a look that needs room. */

typedef struct {
    const SkitTimeline *timeline;
    const SkitPoser *poser;
    const SkitTimedScene *scene;
    SkitDiags *diags;
} Judge;

static float seconds_of(const Judge *j, const SkitShot *shot)
{
    return (float)(shot->end_frame - shot->start_frame) / (float)j->timeline->fps;
}

static void pose_at(const Judge *j, int32_t frame, SkitMoment *moment)
{
    skit_sample_scene(j->timeline, j->scene, frame, &moment->sample);
    skit_pose_frame(j->poser, &moment->sample, &moment->posed);
}

static void check_establishing(const Judge *j)
{
    for (size_t i = 0; i < MIN(j->scene->shots.count, 2); i++)
        if (j->scene->shots.items[i].size >= SKIT_LS &&
            seconds_of(j, &j->scene->shots.items[i]) >= establishing_sec - 0.1f)
            return;
    skit_warn(j->diags, j->scene->where, "grammar.no_establishing",
              "scene %s opens in a new place with no long shot of %.0f s in its first two",
              j->scene->id, (double)establishing_sec);
    skit_hint(j->diags, "ask for closer shots later in the scene");
}

static void note_shot(const Judge *j, const SkitShot *shot, const char *code, const char *fault)
{
    skit_note(j->diags, skit_where_at(j->scene, shot->start_frame), code, "shot %s of scene %s %s",
              shot->id, j->scene->id, fault);
}

/* By whoever stands highest in its first frame, since that is whom a shot of several is hung from.
 */
static void check_framing(const Judge *j, const SkitShot *shot, const SkitPosedFrame *posed)
{
    SkitView view = skit_view_of(&shot->camera, j->timeline->aspect);
    const SkitPosedActor *highest = NULL;
    float crown_y = INFINITY;
    SKIT_EACH (const char *const, id, shot->subjects) {
        const SkitPosedActor *actor = skit_posed_actor(posed, *id);
        if (actor && actor->state->visible && skit_view_project(&view, actor->crown).y < crown_y) {
            crown_y = skit_view_project(&view, actor->crown).y;
            highest = actor;
        }
    }
    if (!highest || skit_is_lying(highest) || shot->size == SKIT_ECU || shot->size >= SKIT_LS)
        return;
    SkitVec3 eyes = skit_view_project(&view, highest->eyes);
    if (shot->size <= SKIT_MS && (eyes.y < highest_eyes || eyes.y > lowest_eyes))
        note_shot(j, shot, "grammar.eye_line", "does not have the eyes in the upper third");
    if (shot->size >= SKIT_MCU && (crown_y < least_headroom || crown_y > most_headroom))
        note_shot(j, shot, "grammar.headroom", "has too much or too little room overhead");
    float looking = glms_vec3_dot(highest->gaze, view.right);
    if (shot->subjects.count == 1 && fabsf(looking) > sideways &&
        (eyes.x - 0.5f) * copysignf(1, looking) > 0.01f)
        note_shot(j, shot, "grammar.look_room", "has less than half its width ahead of a look");
}

static void check_shot(const Judge *j, const SkitShot *shot)
{
    if (seconds_of(j, shot) < shortest_sec - 0.05f)
        note_shot(j, shot, "grammar.too_short", "lasts under a second");
    if (seconds_of(j, shot) > longest_sec && shot->moves.count == 0)
        note_shot(j, shot, "grammar.too_long", "holds still for over 15 s");
    if (skit_wall_clearance_m(&j->scene->set, shot->camera.position) < 0 ||
        shot->camera.position.y > skit_or(j->scene->set.ceiling_m, INFINITY))
        note_shot(j, shot, "grammar.outside_set", "is taken from outside the set");
    SkitMoment moment;
    pose_at(j, shot->start_frame, &moment);
    check_framing(j, shot, &moment.posed);
    if (shot == j->scene->shots.items)
        return;
    if (skit_crosses_line(&moment.posed, &shot->axis, shot[-1].camera.position,
                          shot->camera.position))
        note_shot(j, shot, "grammar.crossed_line", "crosses the line between its pair");
    if (skit_is_jump_cut(&moment.posed, shot - 1, shot))
        note_shot(j, shot, "grammar.jump_cut", "is too like the one before to read as a cut");
}

/* For most of a line, that is: somebody may pass in front, or a speaker spin. */
static void check_speaker(const Judge *j, const SkitLine *line)
{
    enum { looks = 5 };
    int seen = 0;
    for (int i = 0; i < looks; i++) {
        SkitMoment moment;
        pose_at(j,
                line->start_frame +
                    (line->end_frame - line->start_frame) * (2 * i + 1) / (2 * looks),
                &moment);
        SkitView view = skit_view_of(&moment.sample.camera, j->timeline->aspect);
        const SkitPosedActor *actor = skit_posed_actor(&moment.posed, line->character);
        seen += actor && actor->state->visible && skit_sees_face(&moment.posed, actor, &view);
    }
    if (2 * seen < looks)
        skit_note(j->diags, skit_where_at(j->scene, line->start_frame), "grammar.speaker_hidden",
                  "%s is not seen to say line %s of scene %s", line->character, line->id,
                  j->scene->id);
}

/* A film of a few shots has no pace to speak of. */
static void check_pace(const SkitTimeline *timeline, SkitDiags *diags)
{
    size_t shots = 0;
    SKIT_EACH (const SkitTimedScene, scene, timeline->scenes)
        shots += scene->shots.count;
    float mean_sec = (float)timeline->frames / (float)timeline->fps / (float)shots;
    if (shots >= 8 && (mean_sec < quickest_pace_sec || mean_sec > slowest_pace_sec))
        skit_note(diags, timeline->where, "grammar.pace",
                  "its shots last %.1f s on average, outside %.1f to %.0f s", (double)mean_sec,
                  (double)quickest_pace_sec, (double)slowest_pace_sec);
}

/* One that was cut away from for a single scene is still in mind. */
static bool is_new_place(const SkitTimeline *timeline, const SkitTimedScene *scene)
{
    for (ptrdiff_t back = 1; back <= MIN(scene - timeline->scenes.items, 2); back++)
        if (skit_same(scene->set.id, scene[-back].set.id))
            return false;
    return true;
}

void skit_check_grammar(const SkitTimeline *timeline, const SkitPoser *poser, SkitDiags *diags)
{
    check_pace(timeline, diags);
    SKIT_EACH (const SkitTimedScene, scene, timeline->scenes) {
        Judge j = {timeline, poser, scene, diags};
        if (is_new_place(timeline, scene))
            check_establishing(&j);
        SKIT_EACH (const SkitShot, shot, scene->shots)
            check_shot(&j, shot);
        SKIT_EACH (const SkitLine, line, scene->lines)
            if (!line->offscreen)
                check_speaker(&j, line);
    }
}
