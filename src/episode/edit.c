/* Reads each op of a batch, finds its scene, and hands it on. */
#include <glib.h>

#include "base/json.h"
#include "episode/edit_ops.h"
#include "episode/links.h"
#include "episode/version.h"

SkitWhere skit_edit_where(const SkitEdit *e, const char *key)
{
    return skit_where_field(e->diags, e->where, key);
}

bool skit_edit_gives(const SkitEdit *e, const char *key)
{
    const json_t *value = json_object_get(e->fields, key);
    return value && !json_is_null(value);
}

/* Colours and measures are changed one by one. A time is one thing, and is replaced. */
static void overlay(json_t *row, json_t *fields)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (fields, key, value) {
        if (json_is_null(value)) {
            json_object_del(row, key);
        } else if (json_is_object(value)) {
            if (skit_same(key, "at") || !json_is_object(json_object_get(row, key)))
                json_object_set_new(row, key, json_object());
            overlay(json_object_get(row, key), value);
        } else {
            json_object_set(row, key, value);
        }
    }
}

bool skit_edit_patch(SkitEdit *e, const SkitRecord *record, void *row)
{
    json_auto_t *json = skit_json_write(record, row);
    overlay(json, e->fields);
    return skit_json_read(e->arena, record, json, e->where, row, e->diags);
}

/* Whether the key is one that the op takes. A misspelt one is reported, even if it is null. */
static bool check_key(SkitEdit *e, const char *key)
{
    const SkitOpKind *kind = &skit_op_kinds[e->op.name];
    SkitSuggestion suggestion = {.wanted = key};
    for (size_t i = 0; kind->record && i < kind->record->field_count; i++) {
        const SkitField *field = &kind->record->fields[i];
        if (skit_op_takes(kind, field) && skit_same(field->key, key))
            return true;
        if (skit_op_takes(kind, field))
            skit_suggest(&suggestion, field->key);
    }
    for (size_t i = 0; i < skit_op_record.field_count; i++)
        if (skit_field_in_tag(&skit_op_record.fields[i], e->op.name))
            skit_suggest(&suggestion, skit_op_record.fields[i].key);
    skit_error(e->diags, skit_edit_where(e, key), "json.unknown_field",
               "%s has no field called \"%s\"", skit_op_record.fields[0].choices[e->op.name], key);
    skit_hint_suggestion(e->diags, &suggestion);
    return false;
}

/* Parts the op's own fields from the row's, which may also stand under the row's name. */
static bool read_op(SkitEdit *e, json_t *json)
{
    const char *name = json_string_value(json_object_get(json, "op"));
    int32_t tag = name ? skit_name_index(skit_op_record.fields[0].choices, name) : -1;
    if (tag < 0)
        return skit_json_read(e->arena, &skit_op_record, json, e->where, &e->op, e->diags);

    const SkitRecord *row = skit_op_kinds[tag].record;
    json_object_update(e->fields, json);
    json_object_del(e->fields, "$schema");
    if (row && json_is_object(json_object_get(json, row->name))) {
        json_object_del(e->fields, row->name);
        json_object_update_missing(e->fields, json_object_get(json, row->name));
    }
    json_auto_t *own = json_object();
    for (size_t i = 0; i < skit_op_record.field_count; i++) {
        const SkitField *field = &skit_op_record.fields[i];
        if (!skit_field_in_tag(field, (unsigned)tag))
            continue;
        if (skit_edit_gives(e, field->key))
            json_object_set(own, field->key, json_object_get(e->fields, field->key));
        json_object_del(e->fields, field->key);
    }
    bool read = skit_json_read(e->arena, &skit_op_record, own, e->where, &e->op, e->diags);
    if (e->op.id && !*e->op.id)
        e->op.id = NULL;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (e->fields, key, value)
        read &= check_key(e, key);
    return read;
}

static bool nothing_dangles(const SkitEdit *e)
{
    bool clear = true;
    SKIT_EACH (const SkitRemoval, gone, e->removals) {
        const SkitOpenScene *scene = skit_find_open_scene(e->episode, gone->scene);
        if (!scene || skit_ledger_find(scene->cues, gone->id))
            continue;
        g_autofree char *users = skit_cue_dependents(scene, gone->id);
        if (!users)
            continue;
        skit_error(e->diags, gone->where, "edit.in_use",
                   "%s %s cannot be taken out while these depend on it: %s",
                   skit_cue_type_names[gone->type], gone->id, users);
        skit_hint(e->diags, "change or remove them in the same batch, or let remove_cue see to "
                            "them with \"force\": true");
        clear = false;
    }
    return clear;
}

static bool apply_all(SkitEdit *e, const SkitOpText *ops, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        json_auto_t *fields = json_object();
        e->fields = fields;
        e->where = ops[i].where;
        e->where.pointer = e->where.pointer ? e->where.pointer : "";
        if (!read_op(e, ops[i].json))
            return false;
        const SkitOpKind *kind = &skit_op_kinds[e->op.name];
        if ((kind->subject != SKIT_ROW_EPISODE && !skit_edit_choose_scene(e)) || !kind->apply(e))
            return false;
    }
    return nothing_dangles(e);
}

bool skit_episode_edit(SkitArena *arena, SkitEpisode *episode, const SkitShow *show,
                       const SkitOpText *ops, size_t count, SkitDiags *diags)
{
    SkitArena *scratch = skit_arena_new();
    SkitEdit e = {arena, skit_open_episode(scratch, episode), show, diags};
    bool applied = apply_all(&e, ops, count);
    if (applied)
        skit_close_episode(e.episode, arena);
    skit_arena_free(scratch);
    if (!applied)
        return false;
    episode->schema_version = skit_episode_needed_version(episode);
    return skit_episode_check(episode, diags);
}
