#include "support/rehearsal.h"

#include <string.h>

#include "compile/sightlines.h"
#include "episode/casting.h"
#include "support/directing.h"

static SkitTake take_of(const SkitRecipe *recipe)
{
    SkitTake take = {.hash = "0"};
    for (const char *at = recipe->text; at; at = strchr(at + 1, ' ')) {
        SKIT_PUSH(arena, take.phones, (SkitPhone){take.duration_sec + WORD_SEC / 2, SKIT_MOUTH_A});
        take.duration_sec += WORD_SEC;
        SKIT_PUSH(arena, take.phones, (SkitPhone){take.duration_sec, SKIT_MOUTH_D, true});
    }
    return take;
}

static Rehearsal stage(const char *show_json, const SkitEpisode *episode, float aspect)
{
    Rehearsal r = {episode};
    const SkitShow *show = show_json
                               ? skit_show_read(arena, json_from(show_json), "show.json", diags)
                               : skit_show_new(arena);
    const SkitShow *cast =
        show && r.episode ? skit_cast_episode(arena, show, r.episode, diags) : NULL;
    if (!cast || !skit_check_names(r.episode, cast, diags))
        return r;

    SkitRecipes recipes = skit_episode_recipes(arena, r.episode, cast);
    SkitTake *takes = SKIT_NEW_ARRAY(arena, SkitTake, recipes.count);
    for (size_t i = 0; i < recipes.count; i++)
        takes[i] = take_of(&recipes.items[i]);
    r.timeline = skit_compile(
        arena, &(SkitCompileDesc){r.episode, cast, recipes.items, takes, aspect}, diags);
    if (r.timeline) {
        require(skit_timeline_check(r.timeline, diags), "%s", skit_diags_text(diags, SKIT_ERROR));
        r.poser = skit_poser_new(arena, &r.timeline->library, diags);
        r.scene = r.timeline->scenes.items;
    }
    return r;
}

Rehearsal try_to_rehearse(const char *show_json, const char *episode_json, float aspect)
{
    return stage(show_json,
                 skit_episode_read(arena, json_from(episode_json), "test.episode.json", diags),
                 aspect);
}

Rehearsal rehearse_directed(const SkitEpisode *episode)
{
    Rehearsal r = stage(NULL, episode, 16.0f / 9);
    assert_no_errors();
    return r;
}

Rehearsal rehearse_episode(const char *show, const char *episode)
{
    Rehearsal r = try_to_rehearse(show, episode, 16.0f / 9);
    require(r.timeline && r.poser, "%s", skit_diags_text(diags, SKIT_ERROR));
    return r;
}

static Rehearsal rehearse_scene(const char *show_fields, const char *fields)
{
    const char *hall =
        "'sets': [{'id': 'hall', 'sizeM': [10, 10], 'ceilingM': 5, 'elements': ["
        "{'id': 'door', 'position': [-3, 0, -5]}, {'id': 'chair', 'position': [-3.5, 0, -2]},"
        "{'id': 'table', 'position': [3.5, 0, -2]}, {'id': 'shelf', 'position': [1, 0, -4.7]}],"
        "'marks': [{'id': 'centre', 'position': [0, 0, -2]}, {'id': 'left', 'position': [-0.6, 0, "
        "-2]},"
        "{'id': 'right', 'position': [0.6, 0, -2]}, {'id': 'far', 'position': [3, 0, 0.5]}]}]";
    bool own_sets = strstr(show_fields, "'sets'");
    return rehearse_episode(
        skit_format(arena, "{%s%s%s}", own_sets ? "" : hall, *show_fields && !own_sets ? ", " : "",
                    show_fields),
        skit_format(
            arena,
            "{'schemaVersion': '1.15', 'characters': [{'id': 'ada'}, {'id': 'bo'}, {'id': 'cy'}],"
            "'scenes': [{'id': 's01', %s %s}]}",
            strstr(fields, "'set'") ? "" : "'set': 'hall',", fields));
}

Rehearsal rehearse(const char *fields, ...)
{
    va_list args;
    va_start(args, fields);
    const char *text = skit_vformat(arena, fields, args);
    va_end(args);
    return rehearse_scene("", text);
}

Rehearsal rehearse_in(const char *show_fields, const char *fields, ...)
{
    va_list args;
    va_start(args, fields);
    const char *text = skit_vformat(arena, fields, args);
    va_end(args);
    return rehearse_scene(show_fields, text);
}

static const void *found(const void *row, const char *id)
{
    require(row, "the scene has no %s", id);
    return row;
}

const SkitTimedCue *cue_of(const Rehearsal *r, const char *id)
{
    return found(SKIT_FIND(r->scene->cues, id), id);
}

const SkitActor *track_of(const Rehearsal *r, const char *id)
{
    return found(SKIT_FIND(r->scene->actors, id), id);
}

const SkitProp *prop_track_of(const Rehearsal *r, const char *id)
{
    return found(SKIT_FIND(r->scene->props, id), id);
}

const SkitShot *shot_at(const Rehearsal *r, int32_t frame)
{
    return &r->scene->shots.items[SKIT_BEGUN(r->scene->shots, frame) - 1];
}

int32_t last_frame(const Rehearsal *r)
{
    return r->scene->end_frame - r->scene->start_frame - 1;
}

const SkitPosedFrame *frame_at(const Rehearsal *r, int32_t frame)
{
    static SkitSample samples[8];
    static SkitPosedFrame frames[8];
    static size_t next;
    next = (next + 1) % SKIT_COUNT(frames);
    skit_sample_scene(r->timeline, r->scene, frame, &samples[next]);
    skit_pose_frame(r->poser, &samples[next], &frames[next]);
    return &frames[next];
}

const SkitPosedActor *actor_at(const Rehearsal *r, const char *id, int32_t frame)
{
    return found(skit_posed_actor(frame_at(r, frame), id), id);
}

const SkitPosedProp *prop_at(const Rehearsal *r, const char *id, int32_t frame)
{
    return &frame_at(r, frame)->props[prop_track_of(r, id) - r->scene->props.items];
}

SkitVec3 floor_point(const Rehearsal *r, const char *id, int32_t frame)
{
    return skit_vec3_at(&track_of(r, id)->position, frame);
}

SkitVec3 on_screen(const Rehearsal *r, int32_t frame, SkitVec3 point)
{
    SkitSample sample;
    skit_sample_scene(r->timeline, r->scene, frame, &sample);
    SkitView view = skit_view_of(&sample.camera, r->timeline->aspect);
    return skit_view_project(&view, point);
}

Rehearsal played(const char *script)
{
    Rehearsal r = rehearse_directed(directed(script, NULL));
    size_t notes = skit_diags_count(diags, SKIT_NOTE);
    skit_check_staging(r.timeline, diags);
    skit_check_grammar(r.timeline, r.poser, diags);
    require(skit_diags_count(diags, SKIT_NOTE) == notes, "%s\n%s", script,
            skit_diags_text(diags, SKIT_NOTE));
    return r;
}

const char *talk(int lines)
{
    const char *cues = "{'type': 'pause', 'id': 'p', 'durationSec': 2}";
    for (int i = 0; i < lines; i++)
        cues = skit_format(arena,
                           "%s, {'type': 'line', 'id': 'd%d', 'character': '%s', 'text': 'this is "
                           "line number %d of ours'}",
                           cues, i, i % 2 ? "bo" : "ada", i);
    return cues;
}
