/* The ops on shots, and on how a scene opens. */
#include <glib.h>

#include "base/json.h"
#include "episode/edit_ops.h"
#include "episode/links.h"

/* Reports that the scene lacks the row which the op would remove. Always false. */
#define LACKS(e, code, what, rows)                                                                 \
    lacks(e, code, what, (rows).items, (rows).count, sizeof *(rows).items)

static bool lacks(SkitEdit *e, const char *code, const char *what, const void *rows, size_t count,
                  size_t size)
{
    const char *id = e->op.id ? e->op.id : "without an id";
    skit_error(e->diags, e->where, code, "scene %s has no %s %s", e->scene->id, what, id);
    SkitSuggestion suggestion = {.wanted = id};
    for (size_t i = 0; i < count; i++)
        skit_suggest(&suggestion, *(const char *const *)((const char *)rows + i * size));
    skit_hint_suggestion(e->diags, &suggestion);
    return false;
}

static bool cut_in_together(const SkitAnchor *a, const SkitAnchor *b)
{
    return !a->with == !b->with && a->offset_sec == b->offset_sec &&
           (skit_anchor_cue(a) == skit_anchor_cue(b) ||
            skit_same(skit_anchor_cue(a), skit_anchor_cue(b)));
}

bool skit_op_remove_shot(SkitEdit *e)
{
    SkitShotRequest *shot = SKIT_FIND(e->scene->shots, e->op.id);
    if (!shot)
        return LACKS(e, "shot.unknown", "request for a shot", e->scene->shots);
    SKIT_TAKE_OUT(e->scene->shots, shot);
    return true;
}

bool skit_op_set_shot(SkitEdit *e)
{
    if (e->op.remove)
        return skit_op_remove_shot(e);
    SkitShotRequest *old = SKIT_FIND(e->scene->shots, e->op.id), shot;
    if (!old) {
        skit_record_init(&skit_shot_request_record, &shot);
        shot.id = e->op.id ? e->op.id : skit_edit_unused_shot_id(e);
        if (!skit_edit_patch(e, &skit_shot_request_record, &shot))
            return false;
        SKIT_EACH (SkitShotRequest, other, e->scene->shots)
            if (!e->op.id && cut_in_together(&other->at, &shot.at))
                old = other;
    }
    if (old)
        return skit_edit_patch(e, &skit_shot_request_record, old);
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
    SKIT_PUSH(e->arena, e->scene->shots, shot);
    return true;
}

bool skit_op_set_start(SkitEdit *e)
{
    e->scene->cast = skit_scene_openings(e->arena, e->scene);
    SkitOpening *opening = SKIT_FIND(e->scene->cast, e->op.id);
    if (e->op.remove && !opening)
        return LACKS(e, "character.unknown", "start for", e->scene->cast);
    if (e->op.remove) {
        SKIT_TAKE_OUT(e->scene->cast, opening);
        return true;
    }
    if (!opening) {
        SKIT_PUSH(e->arena, e->scene->cast, (SkitOpening){e->op.id});
        opening = SKIT_LAST(e->scene->cast);
    }
    /* Whoever is given a place no longer stays where an earlier scene left them. */
    opening->stays &= !skit_edit_gives(e, "at") && !skit_edit_gives(e, "posture");
    return skit_edit_patch(e, &skit_opening_record, opening);
}

bool skit_op_set_prop(SkitEdit *e)
{
    SkitPropPlacement *prop = SKIT_FIND(e->scene->props, e->op.id);
    if (e->op.remove && !prop)
        return LACKS(e, "prop.unknown", "prop", e->scene->props);
    if (e->op.remove) {
        SKIT_TAKE_OUT(e->scene->props, prop);
        return true;
    }
    bool names_kind = !prop || skit_edit_gives(e, "kind");
    if (!prop) {
        SKIT_PUSH(e->arena, e->scene->props, (SkitPropPlacement){e->op.id});
        prop = SKIT_LAST(e->scene->props);
    }
    /* It is in one place at a time. */
    if (skit_edit_gives(e, "heldBy") || skit_edit_gives(e, "on")) {
        prop->held_by = prop->on = NULL;
        prop->stays = false;
    }
    if (!skit_edit_patch(e, &skit_prop_placement_record, prop))
        return false;
    const char *kind = prop->kind ? prop->kind : prop->id;
    return !names_kind || SKIT_LOOKUP(e->show, props, kind) ||
           SKIT_REPORT_UNKNOWN(e->diags, skit_edit_where(e, "kind"), "prop", e->show, props, kind);
}

/* An Episode may name any set or prop, and a stock one stands in. In an op that would hide a slip.
 */
static bool set_exists(SkitEdit *e, const char *id)
{
    if (!id || SKIT_FIND(e->episode->sets, id) || SKIT_LOOKUP(e->show, sets, id))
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
            memcpy((char *)e->scene + field->offset, (char *)&scene + field->offset,
                   skit_field_item_size(field));
    }
    return true;
}
