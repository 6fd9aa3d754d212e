#include "episode/match.h"

#include "base/names.h"
#include "base/table.h"
#include "episode/links.h"
#include "episode/paragraphs.h"
#include "episode/row_index.h"

static bool agree(const json_t *a, const json_t *b, const char *key)
{
    const json_t *x = json_object_get(a, key), *y = json_object_get(b, key);
    return x == y || json_equal(x, y);
}

bool skit_same_paragraph(const json_t *a, const json_t *b)
{
    return agree(a, b, "type") && agree(a, b, "character") && agree(a, b, "text");
}

static void link_rows(SkitMatch *match, json_t *old_row, json_t *new_row)
{
    g_hash_table_insert(match->later, old_row, new_row);
    g_hash_table_insert(match->earlier, new_row, old_row);
}

enum { wholly_alike = 100 };

/* Zero where they cannot be one act; else more, the more they share beside the cues they name. */
static size_t act_likeness(json_t *a, json_t *b)
{
    static const char *const essence[] = {"type", "character", "gesture", "expression", "posture",
                                          "prop", "element",   "action",  "sound",      "music"};
    for (size_t i = 0; i < SKIT_COUNT(essence); i++)
        if (!agree(a, b, essence[i]))
            return 0;
    json_auto_t *differences = skit_changed_fields(a, b);
    for (size_t i = 0; i < SKIT_LINK_COUNT; i++)
        json_object_del(differences, skit_links[i].key);
    return wholly_alike - json_object_size(differences);
}

static size_t shot_likeness(json_t *a, json_t *b)
{
    return (size_t)wholly_alike - !agree(a, b, "size") - !agree(a, b, "subjects");
}

/* Each of the old rows takes the likest of the new ones, out of their queue; of equals, the first.
 * It looks only so far, since a paragraph may have thousands of acts. */
static void link_likest(SkitMatch *match, const GQueue *old_rows, GQueue *new_rows,
                        size_t (*likeness)(json_t *, json_t *))
{
    const size_t reach = 256;
    for (const GList *old = old_rows && new_rows ? old_rows->head : NULL; old; old = old->next) {
        GList *best = NULL;
        size_t most = 0, seen = 0;
        for (GList *row = new_rows->head; row && most < wholly_alike && seen++ < reach;
             row = row->next) {
            size_t like = likeness(old->data, row->data);
            best = like > most ? row : best;
            most = MAX(most, like);
        }
        if (best) {
            link_rows(match, old->data, best->data);
            g_queue_delete_link(new_rows, best);
        }
    }
}

/* Files each act under its paragraph, and each shot under its cue or else its scene. */
static void index_draft(SkitArena *arena, SkitMatch *match, json_t *draft, GHashTable *acts,
                        GHashTable *shots)
{
    SkitRowIndex *rows = skit_row_index_new(arena);
    size_t i = 0, k = 0;
    json_t *scene = NULL, *row = NULL;
    json_array_foreach (skit_rows(draft, SKIT_ROW_SCENE), i, scene) {
        json_array_foreach (skit_rows(scene, SKIT_ROW_CUE), k, row) {
            const json_t *lead =
                skit_row_named(rows, scene, SKIT_ROW_CUE, skit_row_text(row, "from"));
            g_hash_table_insert(match->scenes, row, scene);
            if (lead)
                g_queue_push_tail(skit_table_queue(arena, acts, lead), row);
        }
        json_array_foreach (skit_rows(scene, SKIT_ROW_SHOT), k, row) {
            const json_t *cue = skit_row_named(rows, scene, SKIT_ROW_CUE, skit_row_anchor(row));
            g_hash_table_insert(match->scenes, row, scene);
            g_queue_push_tail(skit_table_queue(arena, shots, cue ? cue : scene), row);
        }
    }
}

/* Links the rows that are filed under two linked rows, and then whatever is filed under those. */
static void link_dependents(SkitMatch *match, json_t *old_row, GHashTable *acts, GHashTable *shots)
{
    json_t *new_row = g_hash_table_lookup(match->later, old_row);
    if (!new_row)
        return;
    const GQueue *own = g_hash_table_lookup(acts, old_row);
    link_likest(match, own, g_hash_table_lookup(acts, new_row), act_likeness);
    link_likest(match, g_hash_table_lookup(shots, old_row), g_hash_table_lookup(shots, new_row),
                shot_likeness);
    for (const GList *act = own ? own->head : NULL; act; act = act->next)
        link_dependents(match, act->data, acts, shots);
}

SkitMatch skit_match_drafts(SkitArena *arena, json_t *old_draft, json_t *new_draft)
{
    SkitMatch match = {skit_table_by_address(arena), skit_table_by_address(arena),
                       skit_table_by_address(arena)};
    GHashTable *acts = skit_table_by_address(arena), *shots = skit_table_by_address(arena);
    index_draft(arena, &match, old_draft, acts, shots);
    index_draft(arena, &match, new_draft, acts, shots);
    SkitPairs pairs = skit_pair_paragraphs(arena, old_draft, new_draft);
    SKIT_EACH (const SkitPair, pair, pairs) {
        link_rows(&match, pair->old_row, pair->new_row);
        link_dependents(&match, pair->old_row, acts, shots);
    }
    return match;
}

/* The old draft's rows that have no partner; or the new one's, and those that were reworded. */
static void list_script_changes(SkitArena *arena, json_t *draft, GHashTable *partners, bool is_new,
                                SkitChanges *changes)
{
    size_t i = 0;
    json_t *scene = NULL;
    json_array_foreach (skit_rows(draft, SKIT_ROW_SCENE), i, scene) {
        json_t *cues = skit_rows(scene, SKIT_ROW_CUE);
        for (size_t k = 0; k <= json_array_size(cues); k++) {
            json_t *row = k ? json_array_get(cues, k - 1) : scene;
            json_t *was = g_hash_table_lookup(partners, row);
            if (json_object_get(row, "from") ||
                (was && (!is_new || agree(was, row, k ? "text" : "heading"))))
                continue;
            SKIT_PUSH(arena, *changes,
                      (SkitChange){k ? SKIT_ROW_CUE : SKIT_ROW_SCENE,
                                   was      ? SKIT_CHANGED
                                   : is_new ? SKIT_ADDED
                                            : SKIT_REMOVED,
                                   k ? skit_row_text(scene, "id") : NULL, is_new ? was : row,
                                   is_new ? row : NULL});
        }
    }
}

SkitChanges skit_changes_of_script(SkitArena *arena, json_t *old_draft, json_t *new_draft)
{
    SkitMatch match = skit_match_drafts(arena, old_draft, new_draft);
    SkitChanges changes = {0};
    list_script_changes(arena, old_draft, match.later, false, &changes);
    list_script_changes(arena, new_draft, match.earlier, true, &changes);
    return changes;
}
