#include "episode/changes.h"

#include <glib.h>

#include "base/names.h"

const char *skit_rows_key(SkitRowKind kind)
{
    static const char *const keys[SKIT_ROW_COUNT] = {
        "", "characters", "sets", "scenes", "furniture", "cast", "props", "cues", "shots"};
    return keys[kind];
}

json_t *skit_rows(const json_t *owner, SkitRowKind kind)
{
    return json_object_get(owner, skit_rows_key(kind));
}

const char *skit_row_id(const json_t *row, SkitRowKind kind)
{
    return skit_row_text(row, kind == SKIT_ROW_START ? "character" : "id");
}

static bool is_compared(const json_t *row, const char *key)
{
    static const char *const never[] = {"id",       "key", "sourceLine", "schemaVersion",
                                        "directed", NULL};
    bool is_episode = skit_rows(row, SKIT_ROW_SCENE), is_scene = skit_rows(row, SKIT_ROW_CUE);
    for (SkitRowKind kind = SKIT_ROW_CHARACTER; kind < SKIT_ROW_COUNT; kind++)
        if ((kind > SKIT_ROW_SCENE ? is_scene : is_episode) && skit_same(skit_rows_key(kind), key))
            return false;
    return skit_name_index(never, key) < 0;
}

json_t *skit_changed_fields(json_t *before, json_t *after)
{
    json_t *fields = json_object(), *value = NULL;
    const char *key = NULL;
    json_object_foreach (after, key, value)
        if (!json_equal(value, json_object_get(before, key)) && is_compared(after, key))
            json_object_set(fields, key, value);
    json_object_foreach (before, key, value)
        if (!json_object_get(after, key) && is_compared(before, key))
            json_object_set_new(fields, key, json_null());
    return fields;
}

typedef struct {
    SkitArena *arena;
    SkitChanges changes;
} Diff;

/* Marks the longest run of rows that are still in their old order. The others have moved. `was`
 * holds each row's old place, counted from 1, or 0 for a new row. A paragraph counts once, however
 * many acts it has: they join the run afterwards, where they fit. */
static bool *find_unmoved(SkitArena *arena, const json_t *rows, const size_t *was)
{
    size_t count = json_array_size(rows);
    bool *unmoved = SKIT_NEW_ARRAY(arena, bool, count);
    size_t *ends = SKIT_NEW_ARRAY(arena, size_t, count); /* Of the best run of each length. */
    size_t *previous = SKIT_NEW_ARRAY(arena, size_t, count), longest = 0;
    for (size_t i = 0; i < count; i++) {
        if (!was[i] || json_object_get(json_array_get(rows, i), "from"))
            continue;
        size_t length = 0;
        for (size_t most = longest; length < most;) {
            size_t middle = length + (most - length) / 2;
            if (was[ends[middle]] < was[i])
                length = middle + 1;
            else
                most = middle;
        }
        previous[i] = length ? ends[length - 1] : 0;
        ends[length] = i;
        longest = MAX(longest, length + 1);
    }
    for (size_t i = longest ? ends[longest - 1] : 0; longest-- > 0; i = previous[i])
        unmoved[i] = true;

    for (size_t i = 0, next = 0, last = 0; i < count; i++) {
        while (next < count && (next < i || !unmoved[next]))
            next++;
        unmoved[i] |= was[i] > last && (next == count || was[i] < was[next]);
        last = unmoved[i] ? was[i] : last;
    }
    return unmoved;
}

static void compare_rows(Diff *d, SkitChange change);

static void compare_lists(Diff *d, SkitRowKind kind, const char *scene, const json_t *before,
                          json_t *after)
{
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    size_t *numbers = SKIT_NEW_ARRAY(d->arena, size_t, json_array_size(before));
    for (size_t i = 0; i < json_array_size(before); i++) {
        numbers[i] = i + 1;
        g_hash_table_insert(places, (char *)skit_row_id(json_array_get(before, i), kind),
                            &numbers[i]);
    }
    size_t count = json_array_size(after), *was = SKIT_NEW_ARRAY(d->arena, size_t, count);
    for (size_t i = 0; i < count; i++) {
        size_t *number = g_hash_table_lookup(places, skit_row_id(json_array_get(after, i), kind));
        if (number) {
            was[i] = *number;
            *number = 0;
        }
    }

    const bool *unmoved = find_unmoved(d->arena, after, was);
    for (size_t i = 0; i < count; i++) {
        SkitChange change = {kind,
                             was[i] ? SKIT_MOVED : SKIT_ADDED,
                             scene,
                             was[i] ? json_array_get(before, was[i] - 1) : NULL,
                             json_array_get(after, i),
                             after,
                             i};
        if (!unmoved[i])
            SKIT_PUSH(d->arena, d->changes, change);
        if (was[i])
            compare_rows(d, change);
    }
    for (size_t i = 0; i < json_array_size(before); i++)
        if (numbers[i])
            SKIT_PUSH(d->arena, d->changes,
                      (SkitChange){kind, SKIT_REMOVED, scene, json_array_get(before, i)});
}

static void compare_rows(Diff *d, SkitChange change)
{
    json_auto_t *fields = skit_changed_fields(change.before, change.after);
    change.action = SKIT_CHANGED;
    if (json_object_size(fields))
        SKIT_PUSH(d->arena, d->changes, change);

    bool is_scene = change.kind == SKIT_ROW_SCENE;
    for (SkitRowKind kind = SKIT_ROW_CHARACTER; kind < SKIT_ROW_COUNT; kind++)
        if (kind > SKIT_ROW_SCENE ? is_scene : change.kind == SKIT_ROW_EPISODE)
            compare_lists(d, kind, is_scene ? skit_row_text(change.after, "id") : NULL,
                          skit_rows(change.before, kind), skit_rows(change.after, kind));
}

SkitChanges skit_changes_between(SkitArena *arena, json_t *before, json_t *after)
{
    Diff d = {arena};
    compare_rows(&d, (SkitChange){SKIT_ROW_EPISODE, .before = before, .after = after});
    return d.changes;
}
