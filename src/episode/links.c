#include "episode/links.h"

#include <glib.h>

#include "base/names.h"

const SkitLink skit_links[SKIT_LINK_COUNT] = {
    {"at", "with"}, {"at", "after"}, {"from"}, {"until"}, {"through"}};

const char *skit_link_in(const json_t *row, const SkitLink *link)
{
    const json_t *value = json_object_get(row, link->key);
    return json_string_value(link->inner ? json_object_get(value, link->inner) : value);
}

const char *skit_row_anchor(const json_t *row)
{
    const char *with = skit_link_in(row, &skit_links[0]);
    return with ? with : skit_link_in(row, &skit_links[1]);
}

static void name_dependent(GString *text, const char *kind, const char *id, const char *how)
{
    if (how)
        g_string_append_printf(text, "%s%s %s (%s)", text->len ? ", " : "", kind, id, how);
}

char *skit_cue_dependents(const SkitScene *scene, const char *id)
{
    GString *text = g_string_new(NULL);
    SKIT_EACH (const SkitCue, cue, scene->cues)
        name_dependent(text, "cue", cue->id,
                       skit_same(cue->from, id)                   ? "one of its acts"
                       : skit_same(skit_anchor_cue(&cue->at), id) ? "timed from it"
                       : skit_same(cue->until, id)                ? "lasts until it"
                                                                  : NULL);
    SKIT_EACH (const SkitShotRequest, shot, scene->shots)
        name_dependent(text, "shot", shot->id,
                       skit_same(skit_anchor_cue(&shot->at), id) ? "timed from it"
                       : skit_same(shot->through, id)            ? "holds through it"
                                                                 : NULL);
    return g_string_free(text, text->len == 0);
}

void skit_hand_on_time(SkitScene *scene, const SkitCue *cue)
{
    SKIT_EACH (SkitCue, other, scene->cues)
        if (skit_same(skit_anchor_cue(&other->at), cue->id))
            other->at = cue->at;
}

static bool is_paragraph(const SkitCue *cue)
{
    return !cue->from && !skit_anchor_cue(&cue->at);
}

const char *skit_next_paragraph(const SkitScene *scene, const SkitCue *cue)
{
    while (cue++ < SKIT_LAST(scene->cues))
        if (is_paragraph(cue))
            return cue->id;
    return NULL;
}

/* What a cue that is taken out leaves to those that named it. */
typedef struct {
    const char *id;
    SkitAnchor at;
    size_t origin;              /* The one among them whose time that was at first. */
    const char *next_paragraph; /* Of those that stay. */
} Gone;

static void follow(Gone *gone, const SkitCue *paragraph)
{
    if (!gone->next_paragraph)
        gone->next_paragraph = paragraph->id;
}

void skit_force_out_cues(SkitScene *scene, SkitStrings ids)
{
    if (!ids.count)
        return;
    SkitArena *scratch = skit_arena_new();
    SKIT_LIST(Gone) gone = {SKIT_NEW_ARRAY(scratch, Gone, ids.count), 0, ids.count};
    size_t kept = 0, waiting = 0; /* The gone from there on have yet to meet a paragraph. */
    SKIT_EACH (SkitCue, cue, scene->cues) {
        const Gone *anchor = SKIT_FIND(gone, skit_anchor_cue(&cue->at));
        size_t origin = anchor ? anchor->origin : gone.count;
        if (anchor)
            cue->at = anchor->at;
        if (SKIT_FIND(ids, cue->id) || SKIT_FIND(ids, cue->from)) {
            SKIT_PUSH_INDEXED(scratch, gone, (Gone){cue->id, cue->at, origin});
            continue;
        }
        /* One that has only now become a paragraph follows just the cue whose turn it takes. */
        if (is_paragraph(cue) && anchor)
            follow(&gone.items[origin], cue);
        while (is_paragraph(cue) && !anchor && waiting < gone.count)
            follow(&gone.items[waiting++], cue);
        scene->cues.items[kept++] = *cue;
    }
    scene->cues.count = kept;

    SKIT_EACH (SkitCue, cue, scene->cues) {
        const Gone *until = SKIT_FIND(gone, cue->until);
        cue->until = until ? until->next_paragraph : cue->until;
        cue->from = SKIT_FIND(gone, cue->from) ? NULL : cue->from;
    }
    kept = 0;
    SKIT_EACH (SkitShotRequest, shot, scene->shots) {
        shot->through = SKIT_FIND(gone, shot->through) ? NULL : shot->through;
        if (!SKIT_FIND(gone, skit_anchor_cue(&shot->at)))
            scene->shots.items[kept++] = *shot;
    }
    scene->shots.count = kept;
    skit_arena_free(scratch);
}

/* A cue that comes too early waits, and follows its anchor. Those in a ring are left till last. */
static void follow_anchors(SkitScene *scene)
{
    g_autoptr(GHashTable) unplaced = g_hash_table_new(g_str_hash, g_str_equal);
    SKIT_EACH (const SkitCue, cue, scene->cues)
        g_hash_table_add(unplaced, (char *)cue->id);
    /* The cues before `placed` are in order, and those from there to `seen` are waiting. */
    size_t placed = 0;
    for (size_t seen = 1; seen <= scene->cues.count; seen++) {
        for (size_t i = seen - 1; i < seen;) {
            const SkitCue *cue = &scene->cues.items[i++];
            const char *anchor = skit_anchor_cue(&cue->at);
            if (anchor && g_hash_table_contains(unplaced, anchor))
                continue;
            g_hash_table_remove(unplaced, cue->id);
            if (i - 1 > placed)
                skit_list_move_last(scene->cues.items, i, sizeof *cue, placed);
            i = ++placed;
        }
    }
}

void skit_settle_cues(SkitScene *scene, const char *spared)
{
    follow_anchors(scene);
    g_autoptr(GHashTable) past = g_hash_table_new(g_str_hash, g_str_equal);
    SKIT_EACH (SkitCue, cue, scene->cues) {
        g_hash_table_add(past, (char *)cue->id);
        if (cue->until && cue->type != SKIT_CUE_FLOAT && !skit_same(cue->id, spared) &&
            g_hash_table_contains(past, cue->until))
            cue->until = skit_next_paragraph(scene, cue);
    }
}
