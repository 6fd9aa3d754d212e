/* A change, for people and for programs. */
#include <glib.h>

#include "base/json.h"
#include "base/names.h"
#include "episode/changes.h"

const char *const skit_row_kind_names[] = {"episode", "character", "set", "scene", "furniture",
                                           "start",   "prop",      "cue", "shot",  NULL};
static const char *const action_names[] = {"added", "changed", "moved", "removed"};

static void append_value(GString *text, json_t *value)
{
    g_autofree char *line = skit_json_line(json_incref(value));
    g_string_append(text, g_strchomp(line));
}

/* Enough of a cue to know it by when its id has changed: (otto salute). */
static void append_gist(GString *text, const json_t *row)
{
    enum { most_letters = 40 };
    static const char *const keys[] = {"character", "action",  "gesture", "expression", "posture",
                                       "prop",      "element", "sound",   "music",      "size"};
    const char *joint = " (";
    for (size_t i = 0; i < SKIT_COUNT(keys); i++) {
        if (skit_row_text(row, keys[i])) {
            g_string_append_printf(text, "%s%s", joint, skit_row_text(row, keys[i]));
            joint = " ";
        }
    }
    const char *words = skit_row_text(row, skit_row_text(row, "heading") ? "heading" : "text");
    if (words) {
        glong length = g_utf8_strlen(words, -1);
        g_autofree char *opening = g_utf8_substring(words, 0, MIN(length, most_letters));
        g_string_append_printf(text, "%s\"%s%s\"", joint, opening,
                               length > most_letters ? "..." : "");
        joint = " ";
    }
    if (!joint[1])
        g_string_append_c(text, ')');
}

/* `heightM 0.3 to 1, look.hat set to "cap", until cleared`. */
static void append_fields(GString *text, const char **joint, const char *path, json_t *before,
                          json_t *after)
{
    json_auto_t *fields = skit_changed_fields(before, after);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (fields, key, value) {
        json_t *was = json_object_get(before, key);
        if (!skit_same(key, "at") && (json_is_object(value) || json_is_object(was))) {
            g_autofree char *inner = g_strconcat(path, key, ".", NULL);
            append_fields(text, joint, inner, was, json_object_get(after, key));
            continue;
        }
        g_string_append_printf(text, "%s%s%s ", *joint, path, key);
        *joint = ", ";
        if (json_is_null(value)) {
            g_string_append(text, "cleared");
            continue;
        }
        if (was)
            append_value(text, was);
        g_string_append(text, was ? " to " : "set to ");
        append_value(text, value);
    }
}

static json_t *in_words(const SkitChange *change)
{
    json_t *row = change->before ? change->before : change->after;
    const char *id = skit_row_id(row, change->kind), *type = skit_row_text(row, "type");
    g_autoptr(GString) text = g_string_new(NULL);
    if (change->scene)
        g_string_append_printf(text, "%s: ", change->scene);
    g_string_append_printf(text, "%s %s%s%s", action_names[change->action],
                           change->kind == SKIT_ROW_START     ? "the start of"
                           : change->kind == SKIT_ROW_EPISODE ? "the episode"
                           : type                             ? type
                                                              : skit_row_kind_names[change->kind],
                           id ? " " : "", id ? id : "");

    const char *joint = ": ";
    bool reworded = change->before && change->after &&
                    g_strcmp0(skit_row_text(row, "text"), skit_row_text(change->after, "text"));
    if (change->kind != SKIT_ROW_START && !(change->action == SKIT_CHANGED && reworded))
        append_gist(text, row);
    if (change->action == SKIT_CHANGED)
        append_fields(text, &joint, "", change->before, change->after);
    if (change->list && change->action != SKIT_CHANGED &&
        (change->kind == SKIT_ROW_CUE || change->action == SKIT_MOVED)) {
        const json_t *previous = json_array_get(change->list, change->index - 1);
        g_string_append_printf(text, previous ? " after %s" : " first%s",
                               previous ? skit_row_id(previous, change->kind) : "");
    }

    /* One line, and safe on a terminal. */
    g_autoptr(GRegex) controls = g_regex_new("\\p{Cc}+", 0, 0, NULL);
    g_autofree char *line = g_regex_replace_literal(controls, text->str, -1, 0, " ", 0, NULL);
    return json_string(line);
}

/* A scene or an episode that is on both sides stands for its own fields alone. */
static json_t *shown(const SkitChange *change, json_t *row)
{
    if (!row || !change->before || !change->after ||
        (change->kind != SKIT_ROW_SCENE && change->kind != SKIT_ROW_EPISODE))
        return row ? json_deep_copy(row) : json_null();
    return skit_changed_fields(NULL, row);
}

json_t *skit_change_json(const SkitChange *change)
{
    const char *id = skit_row_id(change->after ? change->after : change->before, change->kind);
    return json_pack("{ss ss ss* ss* so so so}", "kind", skit_row_kind_names[change->kind],
                     "action", action_names[change->action], "scene",
                     change->kind == SKIT_ROW_SCENE ? id : change->scene, "id", id, "text",
                     in_words(change), "before", shown(change, change->before), "after",
                     shown(change, change->after));
}
