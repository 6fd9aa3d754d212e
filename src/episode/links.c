#include "episode/links.h"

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
    g_string_append_printf(text, "%s%s %s (%s)", text->len ? ", " : "", kind, id, how);
}

char *skit_cue_dependents(const SkitOpenScene *scene, const char *id)
{
    GString *text = g_string_new(NULL);
    g_autoptr(GPtrArray) cues = skit_ledger_tied(scene->cues, id, SKIT_TIES_TO_CUES);
    for (guint i = 0; i < cues->len; i++) {
        const SkitCue *cue = cues->pdata[i];
        name_dependent(text, "cue", cue->id,
                       skit_same(cue->from, id)                   ? "one of its acts"
                       : skit_same(skit_anchor_cue(&cue->at), id) ? "timed from it"
                                                                  : "lasts until it");
    }
    g_autoptr(GPtrArray) shots = skit_ledger_tied(scene->shots, id, SKIT_TIES_TO_CUES);
    for (guint i = 0; i < shots->len; i++) {
        const SkitShotRequest *shot = shots->pdata[i];
        name_dependent(text, "shot", shot->id,
                       skit_same(skit_anchor_cue(&shot->at), id) ? "timed from it"
                                                                 : "holds through it");
    }
    return g_string_free(text, text->len == 0);
}

void skit_hand_on_time(SkitOpenScene *scene, const SkitCue *cue)
{
    g_autoptr(GPtrArray) followers = skit_ledger_tied(scene->cues, cue->id, SKIT_TIE_TIME);
    for (guint i = 0; i < followers->len; i++) {
        SkitCue *follower = followers->pdata[i];
        follower->at = cue->at;
        skit_ledger_retie(scene->cues, follower);
    }
}

const char *skit_next_paragraph(const SkitOpenScene *scene, const SkitCue *cue)
{
    do
        cue = skit_ledger_next(scene->cues, cue);
    while (cue && !skit_is_paragraph(cue));
    return cue ? cue->id : NULL;
}

/* What a cue that is taken out leaves to those that named it. */
typedef struct {
    const char *id;
    SkitCue *cue;
    /* Of those that stay: the first that takes its turn, and so becomes a paragraph, and the next
     * that was one already. */
    const SkitCue *heir, *next_paragraph;
} Gone;

typedef struct {
    SkitOpenScene *scene;
    SKIT_LIST(Gone) gone; /* In order. */
    GHashTable *origins;  /* For each cue that takes a time, the Gone whose that was at first. */
} Clearance;

static const SkitCue *earlier_of(const SkitLedger *cues, const SkitCue *a, const SkitCue *b)
{
    return !b || (a && skit_ledger_place(cues, a) < skit_ledger_place(cues, b)) ? a : b;
}

static void bequeath_time(Clearance *c, Gone *gone)
{
    SkitLedger *cues = c->scene->cues;
    Gone *origin = g_hash_table_lookup(c->origins, gone->cue);
    origin = origin ? origin : gone;
    g_autoptr(GPtrArray) followers = skit_ledger_tied(cues, gone->id, SKIT_TIE_TIME);
    for (guint i = 0; i < followers->len; i++) {
        SkitCue *cue = followers->pdata[i];
        if (earlier_of(cues, gone->cue, cue) == cue || g_hash_table_contains(c->origins, cue))
            continue;
        g_hash_table_insert(c->origins, cue, origin);
        cue->at = gone->cue->at;
        skit_ledger_retie(cues, cue);
        if (skit_is_paragraph(cue) && !SKIT_FIND(c->gone, cue->id))
            origin->heir = earlier_of(cues, origin->heir, cue);
    }
}

/* Those after it have been asked already. */
static const SkitCue *paragraph_after(const Clearance *c, const SkitCue *cue)
{
    while ((cue = skit_ledger_next(c->scene->cues, cue))) {
        const Gone *gone = SKIT_FIND(c->gone, cue->id);
        if (gone)
            return gone->next_paragraph;
        if (skit_is_paragraph(cue) && !g_hash_table_contains(c->origins, cue))
            break;
    }
    return cue;
}

static void let_go_of(SkitOpenScene *scene, const Gone *gone)
{
    const SkitCue *next = earlier_of(scene->cues, gone->heir, gone->next_paragraph);
    g_autoptr(GPtrArray) cues =
        skit_ledger_tied(scene->cues, gone->id, SKIT_TIE_ACT | SKIT_TIE_END);
    for (guint i = 0; i < cues->len; i++) {
        SkitCue *cue = cues->pdata[i];
        if (skit_same(cue->until, gone->id))
            cue->until = next ? next->id : NULL;
        if (skit_same(cue->from, gone->id))
            cue->from = NULL;
        skit_ledger_retie(scene->cues, cue);
    }
    g_autoptr(GPtrArray) shots = skit_ledger_tied(scene->shots, gone->id, SKIT_TIES_TO_CUES);
    for (guint i = 0; i < shots->len; i++) {
        SkitShotRequest *shot = shots->pdata[i];
        if (skit_same(skit_anchor_cue(&shot->at), gone->id)) {
            skit_ledger_take_out(scene->shots, shot);
        } else {
            shot->through = NULL;
            skit_ledger_retie(scene->shots, shot);
        }
    }
}

void skit_force_out_cues(SkitOpenScene *scene, SkitStrings ids)
{
    g_autoptr(GPtrArray) cues = g_ptr_array_new();
    SKIT_EACH (const char *, id, ids) {
        if (skit_ledger_find(scene->cues, *id))
            g_ptr_array_add(cues, skit_ledger_find(scene->cues, *id));
        g_ptr_array_extend_and_steal(cues, skit_ledger_tied(scene->cues, *id, SKIT_TIE_ACT));
    }
    skit_ledger_sort(scene->cues, cues);
    g_autoptr(GHashTable) origins = g_hash_table_new(NULL, NULL);
    Clearance c = {scene, .origins = origins};
    for (guint i = 0; i < cues->len; i++)
        SKIT_PUSH(scene->arena, c.gone, (Gone){((SkitCue *)cues->pdata[i])->id, cues->pdata[i]});
    SKIT_INDEX(scene->arena, c.gone);

    SKIT_EACH (Gone, gone, c.gone)
        bequeath_time(&c, gone);
    for (size_t i = c.gone.count; i-- > 0;)
        c.gone.items[i].next_paragraph = paragraph_after(&c, c.gone.items[i].cue);
    SKIT_EACH (const Gone, gone, c.gone)
        skit_ledger_take_out(scene->cues, gone->cue);
    SKIT_EACH (const Gone, gone, c.gone)
        let_go_of(scene, gone);
}
