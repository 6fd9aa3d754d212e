#include "episode/edit.h"

#include <glib.h>

#include "base/json.h"
#include "base/names.h"
#include "episode/version.h"

/* What an op says beside the fields of its cue. */
typedef struct {
    enum { SET_FLOAT } op;
    const char *scene, *id;
    bool remove;
} Op;

static const SkitField op_fields[] = {
    {"op", SKIT_MEMBER(Op, op), .choices = (const char *const[]){"set_float", NULL},
     .required = true},
    {"scene", SKIT_MEMBER(Op, scene), .doc = "It may be left out where only one scene fits."},
    {"id", SKIT_MEMBER(Op, id),
     .doc = "The cue to change or to add. A new float is uNN unless named."},
    {"remove", SKIT_MEMBER(Op, remove)},
};
static const SkitRecord op_record = {"edit", SKIT_RECORD(Op, op_fields)};

typedef struct {
    SkitArena *arena;
    SkitEpisode *episode;
    SkitWhere where;
    SkitDiags *diags;
    Op op;
    json_t *fields; /* The cue's. */
    SkitScene *scene;
} Edit;

json_t *skit_edit_schema(void)
{
    json_t *schema = skit_json_schema(&op_record), *cues = skit_json_schema(&skit_cue_record);
    json_t *fields = json_object_get(json_array_get(json_object_get(cues, "oneOf"), SKIT_CUE_FLOAT),
                                     "properties");
    json_object_del(fields, "type");
    json_object_update_missing(json_object_get(schema, "properties"), fields);
    json_object_set(schema, "$defs", json_object_get(cues, "$defs"));
    json_decref(cues);
    return schema;
}

static bool read_op(Edit *e, json_t *json)
{
    json_t *own = json_is_object(json) ? json_object() : json_incref(json);
    e->fields = json_copy(json);
    for (size_t i = 0; i < SKIT_COUNT(op_fields); i++) {
        json_object_set(own, op_fields[i].key, json_object_get(json, op_fields[i].key));
        json_object_del(e->fields, op_fields[i].key);
    }
    bool read = skit_json_read(e->arena, &op_record, own, e->where, &e->op, e->diags);
    json_decref(own);
    return read;
}

static const char *field_text(const Edit *e, const char *key, const char *inner)
{
    json_t *value = json_object_get(e->fields, key);
    return json_string_value(inner ? json_object_get(value, inner) : value);
}

/* Whether the scene has every cue that the op names, and its own cue too if any scene does. */
static bool fits(const Edit *e, const SkitScene *scene, bool changes)
{
    const char *named[] = {changes ? e->op.id : NULL, field_text(e, "until", NULL),
                           field_text(e, "at", "with"), field_text(e, "at", "after")};
    for (size_t i = 0; i < SKIT_COUNT(named); i++)
        if (named[i] && !SKIT_FIND(scene->cues, named[i]))
            return false;
    return true;
}

static bool find_scene(Edit *e)
{
    g_assert(e->episode->scenes.items);
    if (e->op.scene || e->episode->scenes.count == 1) {
        e->scene =
            e->op.scene ? SKIT_FIND(e->episode->scenes, e->op.scene) : e->episode->scenes.items;
        if (!e->scene) {
            skit_error(e->diags, skit_where_field(e->diags, e->where, "scene"), "scene.unknown",
                       "this episode has no scene %s", e->op.scene);
            SkitSuggestion suggestion = {.wanted = e->op.scene};
            SKIT_SUGGEST_ALL(&suggestion, e->episode->scenes);
            skit_hint_suggestion(e->diags, &suggestion);
        }
        return e->scene != NULL;
    }

    bool changes = e->op.remove;
    SKIT_EACH (const SkitScene, scene, e->episode->scenes)
        changes |= SKIT_FIND(scene->cues, e->op.id) != NULL;
    size_t count = 0;
    SKIT_EACH (SkitScene, scene, e->episode->scenes) {
        if (fits(e, scene, changes)) {
            e->scene = scene;
            count++;
        }
    }
    if (count == 0) {
        skit_error(e->diags, e->where, "cue.unknown", "no scene has the cues that this edit names");
    } else if (count > 1) {
        skit_error(e->diags, e->where, "edit.which_scene", "this edit fits %zu scenes", count);
        skit_hint(e->diags, "name one, such as \"scene\": \"%s\"", e->scene->id);
    }
    return count == 1;
}

static bool is_timed_from(const SkitAnchor *anchor, const char *id)
{
    return skit_same(anchor->with, id) || skit_same(anchor->after, id);
}

static void take_out(SkitScene *scene, SkitCue *cue)
{
    memmove(cue, cue + 1, (size_t)(SKIT_LAST(scene->cues) - cue) * sizeof *cue);
    scene->cues.count--;
}

static bool remove_cue(Edit *e, SkitCue *cue)
{
    g_autoptr(GString) users = g_string_new(NULL);
    SKIT_EACH (const SkitCue, other, e->scene->cues)
        if (other != cue && (is_timed_from(&other->at, cue->id) ||
                             skit_same(other->until, cue->id) || skit_same(other->from, cue->id)))
            g_string_append_printf(users, "%scue %s", users->len ? ", " : "", other->id);
    SKIT_EACH (const SkitShotRequest, shot, e->scene->shots)
        if (is_timed_from(&shot->at, cue->id) || skit_same(shot->through, cue->id))
            g_string_append_printf(users, "%sshot %s", users->len ? ", " : "", shot->id);
    if (users->len) {
        skit_error(e->diags, e->where, "edit.in_use",
                   "float %s cannot be removed while something is timed from it: %s", cue->id,
                   users->str);
        skit_hint(e->diags, "time that from another cue first, or take it out of the Episode");
        return false;
    }
    take_out(e->scene, cue);
    return true;
}

static const char *unused_id(const Edit *e)
{
    for (int number = 1;; number++) {
        const char *id = skit_format(e->arena, "u%02d", number);
        if (!SKIT_FIND(e->scene->cues, id))
            return id;
    }
}

/* A float whose names are wrong would only warn and float nobody, so an edit refuses it instead. */
static bool names_exist(Edit *e, const SkitCue *cue)
{
    size_t errors = skit_diags_count(e->diags, SKIT_ERROR);
    if (field_text(e, "until", NULL) && !SKIT_FIND(e->scene->cues, cue->until))
        skit_error(e->diags, skit_where_field(e->diags, e->where, "until"), "cue.unknown",
                   "scene %s has no cue %s to land on", e->scene->id, cue->until);
    SKIT_EACH (const char *const, id, cue->characters) {
        if (!json_object_get(e->fields, "characters") ||
            skit_is_character(e->episode, e->scene, *id))
            continue;
        skit_error(e->diags, skit_where_field(e->diags, e->where, "characters"),
                   "character.unknown", "there is no character called %s", *id);
        SkitSuggestion suggestion = {.wanted = *id};
        SKIT_SUGGEST_ALL(&suggestion, e->episode->characters);
        skit_hint_suggestion(e->diags, &suggestion);
    }
    return skit_diags_count(e->diags, SKIT_ERROR) == errors;
}

/* Just after the cue that it is timed from. With no time, a new float goes where one cue plays
 * under it before it lands, or else last. One that is there already moves only if it has to. */
static size_t place_for(const SkitScene *scene, const SkitCue *cue, const size_t *was)
{
    const SkitCue *anchor = SKIT_FIND(scene->cues, cue->at.with ? cue->at.with : cue->at.after);
    const SkitCue *until = SKIT_FIND(scene->cues, cue->until);
    size_t earliest = anchor ? (size_t)(anchor - scene->cues.items) + 1 : 0;
    size_t latest = until ? (size_t)(until - scene->cues.items) : scene->cues.count;
    if (was)
        return MAX(anchor ? MIN(*was, latest) : *was, earliest);
    return anchor ? earliest : until && latest > 0 ? latest - 1 : latest;
}

static bool set_float(Edit *e, SkitCue *old)
{
    SkitCue cue = old ? *old : skit_cue(SKIT_CUE_FLOAT);
    cue.id = e->op.id && *e->op.id ? e->op.id : unused_id(e);
    if (json_object_get(e->fields, "at"))
        cue.at = (SkitAnchor){0};
    /* `until` and `durationSec` replace each other. */
    if (json_object_get(e->fields, "durationSec"))
        cue.until = NULL;
    if (skit_same(field_text(e, "type", NULL), "float"))
        json_object_del(e->fields, "type");
    if (json_object_get(e->fields, "type")) {
        skit_error(e->diags, e->where, "edit.not_a_float",
                   "set_float cannot make another type of cue");
        return false;
    }
    if (!skit_json_update(e->arena, &skit_cue_record, e->fields, e->where, &cue, e->diags) ||
        !names_exist(e, &cue))
        return false;
    if (json_object_get(e->fields, "until"))
        cue.duration_sec = SKIT_UNSET;

    size_t was = old ? (size_t)(old - e->scene->cues.items) : 0;
    if (old)
        take_out(e->scene, old);
    size_t place = place_for(e->scene, &cue, old ? &was : NULL);
    SKIT_INSERT(e->arena, e->scene->cues, place, cue);
    return true;
}

static bool apply(Edit *e)
{
    SkitCue *cue = SKIT_FIND(e->scene->cues, e->op.id);
    if (cue && cue->type != SKIT_CUE_FLOAT) {
        skit_error(e->diags, skit_where_field(e->diags, e->where, "id"), "edit.not_a_float",
                   "cue %s is not a float: its type is %s", cue->id,
                   skit_cue_type_names[cue->type]);
        return false;
    }
    if (!e->op.remove)
        return set_float(e, cue);
    if (cue)
        return remove_cue(e, cue);
    skit_error(e->diags, e->where, "cue.unknown", "scene %s has no float %s to remove",
               e->scene->id, e->op.id ? e->op.id : "without an id");
    return false;
}

bool skit_episode_edit(SkitArena *arena, SkitEpisode *episode, json_t *op, SkitWhere where,
                       SkitDiags *diags)
{
    Edit e = {arena, episode, where, diags};
    bool applied = read_op(&e, op) && find_scene(&e) && apply(&e);
    json_decref(e.fields);
    episode->schema_version = skit_episode_needed_version(episode);
    return applied && skit_episode_check(episode, diags);
}
