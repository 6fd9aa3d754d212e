#include "episode/match.h"

#include "base/names.h"
#include "episode/links.h"
#include "episode/paragraphs.h"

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
    return 100 - json_object_size(differences);
}

static size_t shot_likeness(json_t *a, json_t *b)
{
    return 1u + agree(a, b, "size") + agree(a, b, "subjects");
}

/* Each of the old rows takes the likest of the new ones that is free; of equals, the first. */
static void link_likest(SkitMatch *match, const GPtrArray *old_rows, const GPtrArray *new_rows,
                        size_t (*likeness)(json_t *, json_t *))
{
    for (guint i = 0; old_rows && new_rows && i < old_rows->len; i++) {
        json_t *best = NULL;
        size_t most = 0;
        for (guint k = 0; k < new_rows->len; k++) {
            size_t like = likeness(old_rows->pdata[i], new_rows->pdata[k]);
            if (like > most && !g_hash_table_contains(match->earlier, new_rows->pdata[k])) {
                best = new_rows->pdata[k];
                most = like;
            }
        }
        if (best)
            link_rows(match, old_rows->pdata[i], best);
    }
}

static void file_under(GHashTable *groups, json_t *owner, json_t *row)
{
    if (!g_hash_table_contains(groups, owner))
        g_hash_table_insert(groups, owner, g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(groups, owner), row);
}

/* Files each act under its paragraph, and each shot under its cue or else its scene. */
static void index_draft(SkitMatch *match, json_t *draft, GHashTable *acts, GHashTable *shots)
{
    size_t i = 0, k = 0;
    json_t *scene = NULL, *row = NULL;
    json_array_foreach (skit_rows(draft, SKIT_ROW_SCENE), i, scene) {
        g_autoptr(GHashTable) cues = g_hash_table_new(g_str_hash, g_str_equal);
        json_array_foreach (skit_rows(scene, SKIT_ROW_CUE), k, row)
            g_hash_table_insert(cues, (char *)skit_row_text(row, "id"), row);
        json_array_foreach (skit_rows(scene, SKIT_ROW_CUE), k, row) {
            g_hash_table_insert(match->scenes, row, scene);
            if (skit_row_text(row, "from"))
                file_under(acts, g_hash_table_lookup(cues, skit_row_text(row, "from")), row);
        }
        json_array_foreach (skit_rows(scene, SKIT_ROW_SHOT), k, row) {
            const char *anchor = skit_row_anchor(row);
            g_hash_table_insert(match->scenes, row, scene);
            file_under(shots, anchor ? g_hash_table_lookup(cues, anchor) : scene, row);
        }
    }
}

/* Links the rows that are filed under two linked rows, and then whatever is filed under those. */
static void link_dependents(SkitMatch *match, json_t *old_row, GHashTable *acts, GHashTable *shots)
{
    json_t *new_row = g_hash_table_lookup(match->later, old_row);
    if (!new_row)
        return;
    const GPtrArray *own = g_hash_table_lookup(acts, old_row);
    link_likest(match, own, g_hash_table_lookup(acts, new_row), act_likeness);
    link_likest(match, g_hash_table_lookup(shots, old_row), g_hash_table_lookup(shots, new_row),
                shot_likeness);
    for (guint i = 0; own && i < own->len; i++)
        link_dependents(match, own->pdata[i], acts, shots);
}

SkitMatch skit_match_drafts(SkitArena *arena, json_t *old_draft, json_t *new_draft)
{
    SkitMatch match = {g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL),
                       g_hash_table_new(NULL, NULL)};
    GDestroyNotify unref = (GDestroyNotify)g_ptr_array_unref;
    g_autoptr(GHashTable) acts = g_hash_table_new_full(NULL, NULL, NULL, unref);
    g_autoptr(GHashTable) shots = g_hash_table_new_full(NULL, NULL, NULL, unref);
    index_draft(&match, old_draft, acts, shots);
    index_draft(&match, new_draft, acts, shots);
    SkitPairs pairs = skit_pair_paragraphs(arena, old_draft, new_draft);
    SKIT_EACH (const SkitPair, pair, pairs) {
        link_rows(&match, pair->old_row, pair->new_row);
        link_dependents(&match, pair->old_row, acts, shots);
    }
    return match;
}

void skit_match_clear(SkitMatch *match)
{
    g_hash_table_unref(match->later);
    g_hash_table_unref(match->earlier);
    g_hash_table_unref(match->scenes);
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
    skit_match_clear(&match);
    return changes;
}
