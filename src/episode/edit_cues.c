/* The ops on cues. */
#include <glib.h>

#include "base/json.h"
#include "episode/edit_ops.h"
#include "episode/links.h"

static SkitCue *find_in(SkitEdit *e, const SkitOpenScene *scene, const char *field, const char *id)
{
    SkitCue *cue = skit_ledger_find(scene->cues, id);
    if (cue)
        return cue;
    skit_error(e->diags, skit_edit_where(e, field), "cue.unknown", "scene %s has no cue %s",
               scene->id, id ? id : "without an id");
    skit_ledger_hint(scene->cues, id ? id : "", e->diags);
    return NULL;
}

SkitCue *skit_edit_find_cue(SkitEdit *e, const char *field, const char *id)
{
    return find_in(e, e->scene, field, id);
}

/* An op for one type of cue neither changes another, nor makes one. */
static bool is_for(SkitEdit *e, const SkitCue *cue, SkitCueType type, const char *code)
{
    const char *name = skit_cue_type_names[type];
    const json_t *given = json_object_get(e->fields, "type");
    if (cue && cue->type != type)
        skit_error(e->diags, skit_edit_where(e, "id"), code, "cue %s is not a %s: its type is %s",
                   cue->id, name, skit_cue_type_names[cue->type]);
    else if (given && !skit_same(json_string_value(given), name))
        skit_error(e->diags, skit_edit_where(e, "type"), code,
                   "set_%s cannot make another type of cue", name);
    else
        return true;
    skit_hint(e->diags, "add_cue and change_cue take every type");
    return false;
}

/* Whether the episode lists somebody with this id, or the scene puts them on stage. */
static bool is_character(const SkitEdit *e, const char *id)
{
    return skit_ledger_find(e->episode->characters, id) || skit_ledger_find(e->scene->cast, id) ||
           skit_ledger_has_tied(e->scene->cues, id, SKIT_TIE_ENTRANT);
}

/* A float whose names are wrong would only warn and float nobody, so an edit refuses it instead. */
static bool names_exist(SkitEdit *e, const SkitCue *cue)
{
    bool exist = !skit_edit_gives(e, "until") || skit_edit_find_cue(e, "until", cue->until);
    SKIT_EACH (const char *const, id, cue->characters) {
        if (!skit_edit_gives(e, "characters") || is_character(e, *id))
            continue;
        skit_error(e->diags, skit_edit_where(e, "characters"), "character.unknown",
                   "there is no character called %s", *id);
        skit_ledger_hint(e->episode->characters, *id, e->diags);
        exist = false;
    }
    return exist;
}

static bool patch_cue(SkitEdit *e, SkitCue *cue)
{
    /* A cue that changes its type keeps the fields that both types have. */
    const char *name = json_string_value(json_object_get(e->fields, "type"));
    int32_t type = name ? skit_name_index(skit_cue_type_names, name) : -1;
    if (type >= 0)
        cue->type = (SkitCueType)type;
    /* `until` and `durationSec` replace each other. */
    if (skit_edit_gives(e, "durationSec"))
        cue->until = NULL;
    if (!skit_edit_patch(e, &skit_cue_record, cue) || !names_exist(e, cue))
        return false;
    if (skit_edit_gives(e, "until"))
        cue->duration_sec = SKIT_UNSET;
    return true;
}

/* Just after the cue that it is timed from. With no time, a new cue goes where one cue plays under
 * it before it ends, or else last. One that is there already moves only if it has to. */
static size_t place_by_time(const SkitOpenScene *scene, const SkitCue *cue, const size_t *was)
{
    const SkitCue *anchor = skit_ledger_find(scene->cues, skit_anchor_cue(&cue->at));
    const SkitCue *until = skit_ledger_find(scene->cues, cue->until);
    size_t earliest = anchor ? skit_ledger_place(scene->cues, anchor) + 1 : 0;
    size_t latest = until ? skit_ledger_place(scene->cues, until) : skit_ledger_count(scene->cues);
    if (was)
        return MAX(anchor ? MIN(*was, latest) : *was, earliest);
    return anchor ? earliest : until && latest > 0 ? latest - 1 : latest;
}

bool skit_edit_place(SkitEdit *e, const SkitOpenScene *scene, size_t *place)
{
    const SkitCue *cue = e->op.before ? find_in(e, scene, "before", e->op.before)
                                      : find_in(e, scene, "after", e->op.after);
    if (!cue)
        return false;
    *place = skit_ledger_place(scene->cues, cue);
    for (const SkitCue *next = cue; e->op.after && next;
         next = skit_ledger_next(scene->cues, next)) {
        if (next == cue || skit_same(next->from, cue->id))
            *place = skit_ledger_place(scene->cues, next) + 1;
        else if (!skit_anchor_cue(&next->at))
            break;
    }
    return true;
}

static void put_cue(SkitEdit *e, const SkitCue *cue, size_t place)
{
    SkitLedger *cues = e->scene->cues;
    skit_ledger_add(cues, cue, place);
    const SkitCue *anchor = skit_ledger_find(cues, skit_anchor_cue(&cue->at));
    const SkitCue *until = skit_ledger_find(cues, cue->until);
    if (skit_ledger_has_tied(cues, cue->id, SKIT_TIES_TO_CUES) ||
        skit_ledger_has_tied(e->scene->shots, cue->id, SKIT_TIES_TO_CUES) ||
        (anchor && skit_ledger_place(cues, anchor) >= place) ||
        (until && skit_ledger_place(cues, until) <= place))
        skit_settle_cues(e->scene, skit_edit_gives(e, "until") ? cue->id : NULL);
}

static bool add_cue(SkitEdit *e, SkitCueType type)
{
    SkitCue cue = skit_cue(type);
    cue.id = e->op.id ? e->op.id : skit_edit_unused_cue_id(e);
    if (!patch_cue(e, &cue))
        return false;
    size_t place = place_by_time(e->scene, &cue, NULL);
    if (e->op.before || e->op.after) {
        if (!skit_edit_place(e, e->scene, &place))
            return false;
    } else if (e->op.name == SKIT_OP_ADD_CUE && !skit_anchor_cue(&cue.at) && place > 1 &&
               place == skit_ledger_count(e->scene->cues)) {
        const SkitCue *last = skit_ledger_at(e->scene->cues, place - 1);
        place -= last->card && last->implied; /* Nothing follows "The End". */
    }
    put_cue(e, &cue, place);
    return true;
}

static bool change_cue(SkitEdit *e, SkitCue *old)
{
    SkitCue cue = *old;
    if (!patch_cue(e, &cue))
        return false;
    if (!json_object_get(e->fields, "at") && !json_object_get(e->fields, "until") &&
        cue.type == old->type) {
        *old = cue;
        skit_ledger_retie(e->scene->cues, old);
        return true;
    }
    size_t was = skit_ledger_place(e->scene->cues, old);
    skit_ledger_take_out(e->scene->cues, old);
    put_cue(e, &cue, place_by_time(e->scene, &cue, &was));
    return true;
}

bool skit_op_set_float(SkitEdit *e)
{
    SkitCue *cue = skit_ledger_find(e->scene->cues, e->op.id);
    if (!is_for(e, cue, SKIT_CUE_FLOAT, "edit.not_a_float"))
        return false;
    if (e->op.remove)
        return skit_op_remove_cue(e);
    return cue ? change_cue(e, cue) : add_cue(e, SKIT_CUE_FLOAT);
}

bool skit_op_add_cue(SkitEdit *e)
{
    if (skit_ledger_find(e->scene->cues, e->op.id)) {
        skit_error(e->diags, skit_edit_where(e, "id"), "json.duplicate_id",
                   "scene %s already has a cue %s", e->scene->id, e->op.id);
        skit_hint(e->diags, "leave the id out, or use change_cue");
        return false;
    }
    /* Read alone, a new cue is told of a required field that has a default in C. */
    json_auto_t *alone = json_pack("{ss}", "id", "new");
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (e->fields, key, value)
        if (!json_is_null(value) && !json_is_object(value))
            json_object_set(alone, key, value);
    SkitCue cue;
    return skit_json_read(e->arena, &skit_cue_record, alone, e->where, &cue, e->diags) &&
           add_cue(e, cue.type);
}

bool skit_op_change_cue(SkitEdit *e)
{
    SkitCue *cue = skit_edit_find_cue(e, "id", e->op.id);
    return cue && change_cue(e, cue);
}

bool skit_op_retime_cue(SkitEdit *e)
{
    if (!skit_op_change_cue(e))
        return false;
    if (!skit_given(e->op.by_sec))
        return true;
    SkitCue *cue = skit_ledger_find(e->scene->cues, e->op.id);
    cue->at.offset_sec = roundf(1000 * (cue->at.offset_sec + e->op.by_sec)) / 1000;
    json_object_clear(e->fields);
    return skit_edit_patch(e, &skit_cue_record, cue); /* The sum has a range, too. */
}

bool skit_op_set_line(SkitEdit *e)
{
    SkitCue *line = skit_edit_find_cue(e, "id", e->op.id);
    if (!line || !is_for(e, line, SKIT_CUE_LINE, "edit.not_a_line"))
        return false;
    const char *was = line->character;
    if (!change_cue(e, line))
        return false;
    /* The face and the gestures that go with a line go to its new speaker, who cannot address it to
     * themselves. */
    line = skit_ledger_find(e->scene->cues, e->op.id);
    g_autoptr(GPtrArray) acts = skit_ledger_tied(e->scene->cues, line->id, SKIT_TIE_ACT);
    for (guint i = 0; i < acts->len; i++) {
        SkitCue *act = acts->pdata[i];
        if (skit_same(act->character, was))
            act->character = line->character;
        skit_ledger_retie(e->scene->cues, act);
    }
    if (!skit_edit_gives(e, "to") && !skit_same(was, line->character) &&
        skit_same(line->to, line->character))
        line->to = was;
    return true;
}

bool skit_op_remove_cue(SkitEdit *e)
{
    SkitCue *cue = skit_edit_find_cue(e, "id", e->op.id);
    if (!cue)
        return false;
    skit_edit_note_removal(e, e->scene, cue);
    if (e->op.force)
        skit_force_out_cues(e->scene, (SkitStrings){&e->op.id, 1});
    else
        skit_ledger_take_out(e->scene->cues, cue);
    return true;
}
