/* Tests a finished Timeline against the rules that its shots were chosen by. It sees what a viewer
 * would, so it also judges shots that were asked for, and Timelines that were edited. */
#include "compile/compiler.h"
#include "compile/sightlines.h"

static const float establishing_sec = 2, shortest_sec = 1, longest_sec = 15;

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

/* In a script, the line of the cue that is playing. */
static SkitWhere where_at(const Judge *j, int32_t frame)
{
    SkitWhere where = j->scene->where;
    SKIT_EACH (const SkitTimedCue, cue, j->scene->cues)
        if (!where.pointer && cue->source_line && cue->start_frame <= frame)
            where.line = cue->source_line;
    return where;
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
    skit_note(j->diags, where_at(j, shot->start_frame), code, "shot %s of scene %s %s", shot->id,
              j->scene->id, fault);
}

static void check_shot(const Judge *j, const SkitShot *shot)
{
    if (seconds_of(j, shot) < shortest_sec - 0.05f)
        note_shot(j, shot, "grammar.too_short", "lasts under a second");
    if (seconds_of(j, shot) > longest_sec)
        note_shot(j, shot, "grammar.too_long", "holds still for over 15 s");
    if (skit_wall_clearance_m(&j->scene->set, shot->camera.position) < 0 ||
        shot->camera.position.y > skit_or(j->scene->set.ceiling_m, INFINITY))
        note_shot(j, shot, "grammar.outside_set", "is taken from outside the set");
    if (shot == j->scene->shots.items)
        return;

    SkitMoment moment;
    pose_at(j, shot->start_frame, &moment);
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
        skit_note(j->diags, where_at(j, line->start_frame), "grammar.speaker_hidden",
                  "%s is not seen to say line %s of scene %s", line->character, line->id,
                  j->scene->id);
}

void skit_check_grammar(const SkitTimeline *timeline, const SkitPoser *poser, SkitDiags *diags)
{
    SKIT_EACH (const SkitTimedScene, scene, timeline->scenes) {
        Judge j = {timeline, poser, scene, diags};
        if (scene == timeline->scenes.items || !skit_same(scene->set.id, scene[-1].set.id))
            check_establishing(&j);
        SKIT_EACH (const SkitShot, shot, scene->shots)
            check_shot(&j, shot);
        SKIT_EACH (const SkitLine, line, scene->lines)
            if (!line->offscreen)
                check_speaker(&j, line);
    }
}
