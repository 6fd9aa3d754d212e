/* Puts cues back in an order in which they can be played. It looks only at those that have changed
 * since it last ran, and at those that name them, since no other can have come out of order. */
#include "episode/links.h"

static GPtrArray *suspects_in(const SkitOpenScene *scene)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *suspects = g_ptr_array_new();
    const SkitStrings *journal = skit_ledger_journal(scene->cues);
    for (size_t i = scene->settled; i < journal->count; i++) {
        SkitCue *cue = skit_ledger_find(scene->cues, journal->items[i]);
        if (!cue || !g_hash_table_add(seen, (char *)cue->id))
            continue;
        g_ptr_array_add(suspects, cue);
        g_ptr_array_extend_and_steal(
            suspects, skit_ledger_tied(scene->cues, cue->id, SKIT_TIE_TIME | SKIT_TIE_END));
    }
    SKIT_EACH (const char *, id, scene->unsettled)
        if (skit_ledger_find(scene->cues, *id))
            g_ptr_array_add(suspects, skit_ledger_find(scene->cues, *id));
    skit_ledger_sort(scene->cues, suspects);
    return suspects;
}

static bool comes_too_early(const SkitLedger *cues, const SkitCue *cue)
{
    const SkitCue *anchor = skit_ledger_find(cues, skit_anchor_cue(&cue->at));
    return anchor && skit_ledger_place(cues, anchor) >= skit_ledger_place(cues, cue);
}

static bool ends_too_early(const SkitLedger *cues, const SkitCue *cue)
{
    const SkitCue *until = skit_ledger_find(cues, cue->until);
    return until && cue->type != SKIT_CUE_FLOAT &&
           skit_ledger_place(cues, until) <= skit_ledger_place(cues, cue);
}

/* A pass down the scene, which skips each cue that stays where it is and holds up no other. */
typedef struct {
    SkitLedger *cues;
    GSequence *agenda; /* Of cues, in order. */
    GHashTable *waiting;
} Sweep;

typedef struct {
    SkitCue *cue;
    const SkitCue *after;
} Move;

static void visit(Sweep *s, SkitCue *cue)
{
    if (!g_sequence_lookup(s->agenda, cue, skit_ledger_compare, s->cues))
        g_sequence_insert_sorted(s->agenda, cue, skit_ledger_compare, s->cues);
}

/* One that has to wait holds up the later cues that are timed from it. One that is placed lets go
 * of those that were waiting for it. */
static void visit_followers(Sweep *s, const SkitCue *cue, bool waits)
{
    g_autoptr(GPtrArray) followers = skit_ledger_tied(s->cues, cue->id, SKIT_TIE_TIME);
    for (guint i = 0; i < followers->len; i++) {
        SkitCue *follower = followers->pdata[i];
        if (waits ? skit_ledger_compare(follower, cue, s->cues) > 0
                  : g_hash_table_contains(s->waiting, follower))
            visit(s, follower);
    }
}

static void move_after(SkitLedger *cues, SkitCue *cue, const SkitCue *previous)
{
    skit_ledger_take_out(cues, cue);
    skit_ledger_put(cues, cue,
                    previous ? skit_ledger_place(cues, previous) + 1 : skit_ledger_count(cues));
}

/* A cue that comes too early waits, and follows its anchor. Those in a ring are left till last. */
static void follow_anchors(SkitOpenScene *scene)
{
    g_autoptr(GSequence) agenda = g_sequence_new(NULL);
    g_autoptr(GHashTable) waiting = g_hash_table_new(NULL, NULL);
    Sweep s = {scene->cues, agenda, waiting};
    g_autoptr(GPtrArray) suspects = suspects_in(scene);
    for (guint i = 0; i < suspects->len; i++)
        if (comes_too_early(s.cues, suspects->pdata[i]))
            visit(&s, suspects->pdata[i]);

    g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(Move));
    g_autoptr(GPtrArray) held_up = g_ptr_array_new();
    for (const SkitCue *placed = NULL; !g_sequence_is_empty(agenda);) {
        SkitCue *cue = g_sequence_get(g_sequence_get_begin_iter(agenda));
        g_sequence_remove(g_sequence_get_begin_iter(agenda));
        SkitCue *anchor = skit_ledger_find(s.cues, skit_anchor_cue(&cue->at));
        bool released = g_hash_table_remove(waiting, cue), early = comes_too_early(s.cues, cue);
        bool waits = !released && (early || g_hash_table_contains(waiting, anchor));
        if (waits) {
            g_hash_table_add(waiting, cue);
            g_ptr_array_add(held_up, cue);
            if (early && anchor != cue)
                visit(&s, anchor);
        } else {
            if (released)
                g_array_append_vals(moves, &(Move){cue, placed}, 1);
            placed = cue;
        }
        visit_followers(&s, cue, waits);
    }

    for (guint i = 0; i < moves->len; i++)
        move_after(s.cues, g_array_index(moves, Move, i).cue, g_array_index(moves, Move, i).after);
    for (guint i = 0; i < held_up->len; i++)
        if (g_hash_table_contains(waiting, held_up->pdata[i]))
            move_after(s.cues, held_up->pdata[i], NULL);
}

void skit_settle_cues(SkitOpenScene *scene, const char *spared)
{
    follow_anchors(scene);
    g_autoptr(GPtrArray) suspects = suspects_in(scene);
    scene->unsettled.count = 0;
    for (guint i = 0; i < suspects->len; i++) {
        SkitCue *cue = suspects->pdata[i];
        if (ends_too_early(scene->cues, cue) && !skit_same(cue->id, spared)) {
            cue->until = skit_next_paragraph(scene, cue);
            skit_ledger_retie(scene->cues, cue);
        }
        if (comes_too_early(scene->cues, cue) || ends_too_early(scene->cues, cue))
            SKIT_PUSH(scene->arena, scene->unsettled, cue->id);
    }
    scene->settled = skit_ledger_journal(scene->cues)->count;
}
