#include "pipeline/edit_report.h"

#include "base/json.h"
#include "episode/directed.h"
#include "episode/match.h"

json_t *skit_report_new(bool directed)
{
    return json_pack("{sb sb sb sb sb s[] s[] s[] s[]}", "changed", false, "written", false,
                     "directed", directed, "canUndo", false, "canRedo", false, "changes", "newIds",
                     "kept", "dropped");
}

json_t *skit_report_add(json_t *report, const char *list, const SkitChange *change)
{
    json_t *entry = skit_change_json(change);
    json_array_append_new(json_object_get(report, list), entry);
    return entry;
}

static json_t *as_directed(SkitArena *arena, const json_t *episode)
{
    const SkitEpisode *directed = skit_episode_as_directed(
        arena, &(SkitEpisode){.directed = skit_row_text(episode, "directed")});
    return directed ? skit_json_write(&skit_episode_record, directed) : NULL;
}

void skit_report_changes(SkitArena *arena, json_t *report, json_t *before, json_t *after)
{
    bool rewritten = g_strcmp0(skit_row_text(before, "directed"), skit_row_text(after, "directed"));
    json_auto_t *old_draft = rewritten ? as_directed(arena, before) : NULL;
    json_auto_t *new_draft = rewritten ? as_directed(arena, after) : NULL;
    SkitChanges changes = !rewritten ? skit_changes_between(arena, before, after)
                                     : skit_changes_of_script(arena, old_draft ? old_draft : before,
                                                              new_draft ? new_draft : after);
    SKIT_EACH (const SkitChange, change, changes) {
        json_t *entry = skit_report_add(report, "changes", change);
        if (!rewritten && change->action == SKIT_ADDED)
            json_array_append_new(json_object_get(report, "newIds"),
                                  json_pack("{sO sO* sO}", "kind", json_object_get(entry, "kind"),
                                            "scene", json_object_get(entry, "scene"), "id",
                                            json_object_get(entry, "id")));
    }
}

/* A `$schema` is no part of the Episode, but its author's editor wants it there. */
static char *episode_text(const SkitHistory *history, json_t *episode)
{
    const char *start = history->bytes ? strchr(history->bytes, '{') : NULL;
    json_auto_t *old = start && strstr(start, "\"$schema\"") ? json_loads(start, 0, NULL) : NULL;
    json_t *whole = json_pack("{ss*}", "$schema", skit_row_text(old, "$schema"));
    json_object_update(whole, episode);
    return skit_json_text(whole);
}

bool skit_report_write(json_t *report, SkitHistory *history, json_t *before, json_t *after,
                       bool dry_run, bool strict)
{
    if (strict && skit_diags_count(history->diags, SKIT_WARNING))
        return false;
    bool changed = !json_equal(before, after), writes = changed && !dry_run;
    json_object_set_new(report, "changed", json_boolean(changed));
    json_object_set_new(report, "written", json_boolean(writes));
    g_autofree char *text = writes ? episode_text(history, after) : NULL;
    return !writes ||
           skit_history_write(history, text, json_is_true(json_object_get(report, "directed")));
}

char *skit_report_text(json_t *report, const SkitHistory *history)
{
    json_object_set_new(report, "canUndo", json_boolean(skit_history_peek(history, true, NULL)));
    json_object_set_new(report, "canRedo", json_boolean(skit_history_peek(history, false, NULL)));
    return skit_json_text(json_incref(report));
}
