#include "pipeline/outline.h"

#include <glib.h>

#include "base/json.h"
#include "base/names.h"
#include "pipeline/assembly.h"

typedef struct {
    SkitCue cue; /* First, so that the Episode's own table describes it. */
    int32_t start_frame, end_frame;
} Cue;

typedef struct {
    const char *id;
    SkitShotSize size;
    SkitStrings subjects;
    int32_t start_frame, end_frame;
    const char *over, *cue, *asked;
    bool push;
} Shot;

typedef struct {
    const char *id, *heading, *set;
    int32_t number, source_line, start_frame, end_frame;
    SkitStrings cast, props, places;
    SKIT_LIST(Cue) cues;
    SKIT_LIST(Shot) shots;
} Scene;

typedef struct {
    const char *title;
    int32_t fps, frames;
    SkitCharacters characters;
    SKIT_LIST(Scene) scenes;
} Outline;

#define FRAME(key, T, m, text)                                                                     \
    {                                                                                              \
        key, SKIT_MEMBER(T, m), .required = true, .max = SKIT_MAX_FRAMES, .doc = (text)            \
    }
#define SPAN(T)                                                                                    \
    FRAME("startFrame", T, start_frame, "From the film's start."),                                 \
        FRAME("endFrame", T, end_frame, "The first frame after it.")

static const SkitField cue_span_fields[] = {SPAN(Cue)};

static const SkitField shot_fields[] = {
    {"id", SKIT_MEMBER(Shot, id), .required = true},
    {"size", SKIT_MEMBER(Shot, size), .choices = skit_shot_size_names, .required = true},
    {"subjects", SKIT_MEMBERS(Shot, subjects), .doc = "Whom, or what, it is framed on."},
    {"over", SKIT_MEMBER(Shot, over), .doc = "Whose shoulder it looks over."},
    SPAN(Shot),
    {"cue", SKIT_MEMBER(Shot, cue), .doc = "The cue that it starts in, else the nearest."},
    {"asked", SKIT_MEMBER(Shot, asked),
     .doc = "The id of the Episode's shot that asked for it. Left out, the compiler chose it."},
    {"push", SKIT_MEMBER(Shot, push), .doc = "It was asked to move in."},
};
static const SkitRecord shot_record = {"shot", SKIT_RECORD(Shot, shot_fields)};

/* The rows of cues and of scenes are given their records by outline_record(). */
static const SkitField scene_fields[] = {
    {"id", SKIT_MEMBER(Scene, id), .required = true},
    {"number", SKIT_MEMBER(Scene, number), .required = true, .doc = "From 1."},
    {"heading", SKIT_MEMBER(Scene, heading)},
    {"set", SKIT_MEMBER(Scene, set)},
    {"sourceLine", SKIT_MEMBER(Scene, source_line), .max = INT32_MAX},
    SPAN(Scene),
    {"cast", SKIT_MEMBERS(Scene, cast), .doc = "Everybody who is seen in it, apart from extras."},
    {"props", SKIT_MEMBERS(Scene, props)},
    {"places", SKIT_MEMBERS(Scene, places), .doc = "The set's elements and marks."},
    {"shots", SKIT_ROWS(Scene, shots, shot_record), .always = true},
    {"cues", .offset = offsetof(Scene, cues), .kind = SKIT_FIELD_RECORD, .list = true,
     .always = true, .doc = "As in the Episode. A Timeline keeps only who, and what is said."},
};

static const SkitField outline_fields[] = {
    {"title", SKIT_MEMBER(Outline, title)},
    {"fps", SKIT_MEMBER(Outline, fps), .required = true},
    FRAME("frames", Outline, frames, "The film's length."),
    {"characters", SKIT_ROWS(Outline, characters, skit_character_record), .always = true,
     .doc = "As they were cast."},
    {"scenes", .offset = offsetof(Outline, scenes), .kind = SKIT_FIELD_RECORD, .list = true,
     .always = true},
};

/* A record of these fields, the last of which is a list of `rows`. */
static const SkitRecord *holding(SkitArena *arena, SkitRecord record, const SkitRecord *rows)
{
    SkitField *fields = SKIT_NEW_ARRAY(arena, SkitField, record.field_count);
    memcpy(fields, record.fields, record.field_count * sizeof *fields);
    fields[record.field_count - 1].record = rows;
    record.fields = fields;
    return memcpy(SKIT_NEW(arena, SkitRecord), &record, sizeof record);
}

/* Without `whole_cues`, only a cue's type and id are sure to be known. */
static const SkitRecord *outline_record(SkitArena *arena, bool whole_cues)
{
    const size_t sure_count = 2;
    SKIT_LIST(SkitField) fields = {0};
    for (size_t i = 0; i < skit_cue_record.field_count; i++) {
        SkitField field = skit_cue_record.fields[i];
        if (!whole_cues && i >= sure_count)
            field.required = field.always = false;
        SKIT_PUSH(arena, fields, field);
    }
    for (size_t i = 0; i < SKIT_COUNT(cue_span_fields); i++)
        SKIT_PUSH(arena, fields, cue_span_fields[i]);
    SkitRecord *cue = SKIT_NEW(arena, SkitRecord);
    *cue = (SkitRecord){"cue", sizeof(Cue), fields.items, fields.count, .tagged = true};
    return holding(arena, (SkitRecord){"outline", SKIT_RECORD(Outline, outline_fields)},
                   holding(arena, (SkitRecord){"scene", SKIT_RECORD(Scene, scene_fields)}, cue));
}

static SkitCue stored_cue(const SkitTimedScene *scene, const SkitTimedCue *timed)
{
    int type = skit_name_index(skit_cue_type_names, timed->type);
    SkitCue cue = skit_cue(type < 0 ? SKIT_CUE_ACTION : (SkitCueType)type);
    cue.id = timed->id;
    cue.character = timed->character;
    cue.source_line = timed->source_line;
    SKIT_EACH (const SkitLine, line, scene->lines)
        if (skit_same(line->id, timed->id))
            cue.text = line->text;
    return cue;
}

/* A paragraph's own cue comes before those that are made from it, and so wins a tie. */
static const char *cue_at(const SkitTimedScene *scene, int32_t frame)
{
    const char *nearest = NULL;
    int64_t least = INT64_MAX;
    SKIT_EACH (const SkitTimedCue, cue, scene->cues) {
        bool during = cue->start_frame <= frame && frame < cue->end_frame;
        int64_t cost = labs(frame - cue->start_frame) + (during ? 0 : SKIT_MAX_FRAMES);
        if (cost < least) {
            least = cost;
            nearest = cue->id;
        }
    }
    return nearest;
}

/* The compiler may bring a cut forward, so it is the shot on screen at the time that was asked. */
static SkitShotRequest asked_by(const SkitTimeline *timeline, const SkitTimedScene *scene,
                                const SkitScene *written, const SkitShot *shot)
{
    SkitShotRequest asked = {0};
    int32_t step = timeline->style.character_step;
    SKIT_EACH (const SkitShotRequest, request, written->shots) {
        const SkitTimedCue *with = SKIT_FIND(scene->cues, request->at.with);
        const SkitTimedCue *after = SKIT_FIND(scene->cues, request->at.after);
        int32_t frame = with ? with->start_frame : after ? after->end_frame : 0;
        frame +=
            step * (int32_t)lroundf(request->at.offset_sec * (float)timeline->fps / (float)step);
        if (request->size == shot->size && shot->start_frame <= MAX(frame, 0) &&
            frame < shot->end_frame)
            asked = *request;
    }
    return asked;
}

static void name_contents(SkitArena *arena, const SkitTimedScene *timed, Scene *scene)
{
    SKIT_EACH (const SkitActor, actor, timed->actors)
        if (!actor->extra)
            SKIT_PUSH(arena, scene->cast, actor->id);
    SKIT_EACH (const SkitProp, prop, timed->props)
        SKIT_PUSH(arena, scene->props, prop->id);
    SKIT_EACH (const SkitElement, element, timed->set.elements)
        SKIT_PUSH(arena, scene->places, element->id);
    SKIT_EACH (const SkitMark, mark, timed->set.marks)
        SKIT_PUSH(arena, scene->places, mark->id);
}

static Scene outline_scene(SkitArena *arena, const SkitProject *p, const SkitTimeline *timeline,
                           size_t index)
{
    const SkitTimedScene *timed = &timeline->scenes.items[index];
    const SkitScene *written = p->episode ? &p->episode->scenes.items[index] : NULL;
    int32_t start = timed->start_frame;
    Scene scene = {timed->id,          written ? written->heading : NULL,  timed->set.id,
                   (int32_t)index + 1, written ? written->source_line : 0, start,
                   timed->end_frame};
    name_contents(arena, timed, &scene);
    for (size_t i = 0; i < timed->cues.count; i++) {
        const SkitTimedCue *times = &timed->cues.items[i];
        SkitCue cue = written ? written->cues.items[i] : stored_cue(timed, times);
        cue.key = NULL;
        SKIT_PUSH(arena, scene.cues,
                  (Cue){cue, start + times->start_frame, start + times->end_frame});
    }
    SKIT_EACH (const SkitShot, shot, timed->shots) {
        SkitShotRequest asked =
            written ? asked_by(timeline, timed, written, shot) : (SkitShotRequest){0};
        SKIT_PUSH(arena, scene.shots,
                  (Shot){shot->id, shot->size, shot->subjects, start + shot->start_frame,
                         start + shot->end_frame, shot->over, cue_at(timed, shot->start_frame),
                         asked.id, asked.push});
    }
    return scene;
}

static char *outline_json(const SkitProject *project, const SkitTimeline *timeline)
{
    SkitArena *arena = skit_arena_new();
    Outline outline = {timeline->title, timeline->fps, timeline->frames,
                       timeline->library.characters};
    for (size_t i = 0; i < timeline->scenes.count; i++)
        SKIT_PUSH(arena, outline.scenes, outline_scene(arena, project, timeline, i));
    json_t *json = skit_json_write(outline_record(arena, project->episode != NULL), &outline);
    skit_arena_free(arena);
    return skit_json_line(json);
}

char *skit_project_outline_json(SkitProject *project)
{
    return skit_project_timeline(project) ? outline_json(project, project->timeline) : NULL;
}

char *skit_project_outline_so_far_json(SkitProject *project)
{
    return project->assembly ? outline_json(project, skit_assembly_timeline(project->assembly))
                             : skit_project_outline_json(project);
}

json_t *skit_outline_schema(void)
{
    SkitArena *arena = skit_arena_new();
    json_t *schema = skit_json_schema(outline_record(arena, false));
    skit_arena_free(arena);
    return schema;
}
