/* The ops on shots, and on how a scene opens. */
#include <glib.h>

#include "base/json.h"
#include "episode/edit_ops.h"

/* Reports that the scene lacks the row which the op would remove. Always false. */
static bool lacks(SkitEdit *e, const char *code, const char *what, const SkitLedger *rows)
{
    const char *id = e->op.id ? e->op.id : "without an id";
    skit_error(e->diags, e->where, code, "scene %s has no %s %s", e->scene->id, what, id);
    skit_ledger_hint(rows, id, e->diags);
    return false;
}

/* Gives a row of the list the op's fields, or with no `old` adds `fresh` with them. */
static void *patch_or_add(SkitEdit *e, SkitLedger *rows, void *old, void *fresh)
{
    const SkitRecord *record = skit_ledger_record(rows);
    if (old)
        memcpy(fresh, old, record->size);
    if (!skit_edit_patch(e, record, fresh))
        return NULL;
    if (!old)
        return skit_ledger_add(rows, fresh, skit_ledger_count(rows));
    memcpy(old, fresh, record->size);
    skit_ledger_retie(rows, old);
    return old;
}

/* The last of those that cut in at this time, or NULL. */
static SkitShotRequest *shot_at(const SkitLedger *shots, const SkitAnchor *at)
{
    g_autoptr(GPtrArray) tied = skit_ledger_tied(shots, skit_anchor_cue(at), SKIT_TIE_TIME);
    for (guint i = tied->len; i-- > 0;) {
        SkitShotRequest *shot = tied->pdata[i];
        if (!shot->at.with == !at->with && shot->at.offset_sec == at->offset_sec)
            return shot;
    }
    return NULL;
}

bool skit_op_remove_shot(SkitEdit *e)
{
    SkitShotRequest *shot = skit_ledger_find(e->scene->shots, e->op.id);
    if (!shot)
        return lacks(e, "shot.unknown", "request for a shot", e->scene->shots);
    skit_ledger_take_out(e->scene->shots, shot);
    return true;
}

bool skit_op_set_shot(SkitEdit *e)
{
    if (e->op.remove)
        return skit_op_remove_shot(e);
    SkitShotRequest *old = skit_ledger_find(e->scene->shots, e->op.id), shot;
    if (!old) {
        skit_record_init(&skit_shot_request_record, &shot);
        shot.id = e->op.id ? e->op.id : skit_edit_unused_shot_id(e);
        if (!skit_edit_patch(e, &skit_shot_request_record, &shot))
            return false;
        old = e->op.id ? NULL : shot_at(e->scene->shots, &shot.at);
    }
    if (old)
        return patch_or_add(e, e->scene->shots, old, &shot) != NULL;
    /* The Timeline numbers its shots so, and one of those is no request. */
    if (!skit_edit_gives(e, "at") && g_regex_match_simple("^sh\\d+$", shot.id, 0, 0)) {
        skit_error(e->diags, skit_edit_where(e, "id"), "shot.unknown",
                   "%s is a shot that Skit chose, and the next edit may renumber it", shot.id);
        skit_hint(e->diags, "say when to cut instead: \"at\": {\"with\": CUE}");
        return false;
    }
    if (!skit_edit_gives(e, "size")) {
        skit_error(e->diags, e->where, "json.missing_field", "a new shot needs \"size\"");
        return false;
    }
    skit_ledger_add(e->scene->shots, &shot, skit_ledger_count(e->scene->shots));
    return true;
}

/* A scene with no cast opens on whoever acts without entering, and they must not be lost. */
static void write_down_cast(SkitOpenScene *scene)
{
    if (skit_ledger_count(scene->cast))
        return;
    SkitArena *scratch = skit_arena_new();
    SkitScene now = {0};
    skit_ledger_write(scene->cues, scratch, &now);
    SkitOpenings cast = skit_scene_openings(scratch, &now);
    for (size_t i = 0; i < cast.count; i++)
        skit_ledger_add(scene->cast, &cast.items[i], i);
    skit_arena_free(scratch);
}

bool skit_op_set_start(SkitEdit *e)
{
    write_down_cast(e->scene);
    SkitOpening *opening = skit_ledger_find(e->scene->cast, e->op.id);
    if (e->op.remove && !opening)
        return lacks(e, "character.unknown", "start for", e->scene->cast);
    if (e->op.remove) {
        skit_ledger_take_out(e->scene->cast, opening);
        return true;
    }
    /* Whoever is given a place no longer stays where an earlier scene left them. */
    if (opening && (skit_edit_gives(e, "at") || skit_edit_gives(e, "posture")))
        opening->stays = false;
    return patch_or_add(e, e->scene->cast, opening, &(SkitOpening){e->op.id}) != NULL;
}

bool skit_op_set_prop(SkitEdit *e)
{
    SkitPropPlacement *prop = skit_ledger_find(e->scene->props, e->op.id);
    if (e->op.remove && !prop)
        return lacks(e, "prop.unknown", "prop", e->scene->props);
    if (e->op.remove) {
        skit_ledger_take_out(e->scene->props, prop);
        return true;
    }
    bool names_kind = !prop || skit_edit_gives(e, "kind");
    /* It is in one place at a time. */
    if (prop && (skit_edit_gives(e, "heldBy") || skit_edit_gives(e, "on"))) {
        prop->held_by = prop->on = NULL;
        prop->stays = false;
    }
    prop = patch_or_add(e, e->scene->props, prop, &(SkitPropPlacement){e->op.id});
    if (!prop)
        return false;
    const char *kind = prop->kind ? prop->kind : prop->id;
    return !names_kind || SKIT_LOOKUP(e->show, props, kind) ||
           SKIT_REPORT_UNKNOWN(e->diags, skit_edit_where(e, "kind"), "prop", e->show, props, kind);
}

/* An Episode may name any set or prop, and a stock one stands in. In an op that would hide a slip.
 */
static bool set_exists(SkitEdit *e, const char *id)
{
    if (!id || skit_ledger_find(e->episode->sets, id) || SKIT_LOOKUP(e->show, sets, id))
        return true;
    return SKIT_REPORT_UNKNOWN(e->diags, skit_edit_where(e, "set"), "set", e->show, sets, id);
}

bool skit_op_set_scene(SkitEdit *e)
{
    SkitScene scene;
    skit_record_init(&skit_scene_record, &scene);
    scene.id = e->scene->id;
    if (!skit_edit_patch(e, &skit_scene_record, &scene) || !set_exists(e, scene.set))
        return false;
    /* Field by field, so that the scene's rows keep their places in the file. */
    for (size_t i = 0; i < skit_scene_record.field_count; i++) {
        const SkitField *field = &skit_scene_record.fields[i];
        if (json_object_get(e->fields, field->key))
            memcpy((char *)e->scene->row + field->offset, (char *)&scene + field->offset,
                   skit_field_item_size(field));
    }
    return true;
}
