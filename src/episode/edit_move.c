/* move_cue. A cue moves with its acts, and with whatever is timed from those and is no act of
 * another paragraph. */
#include "episode/edit_ops.h"
#include "episode/links.h"

typedef SKIT_LIST(SkitCue) Cues;

/* Copies, in order. A cue goes only with one that comes before it. */
static Cues gather(const SkitOpenScene *scene, SkitCue *first)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    g_ptr_array_add(found, first);
    for (guint i = 0; i < found->len; i++) {
        const SkitCue *leader = found->pdata[i];
        g_autoptr(GPtrArray) tied =
            skit_ledger_tied(scene->cues, leader->id, SKIT_TIE_ACT | SKIT_TIE_TIME);
        for (guint k = 0; k < tied->len; k++) {
            SkitCue *cue = tied->pdata[k];
            if ((!cue->from || skit_same(cue->from, leader->id)) &&
                skit_ledger_place(scene->cues, cue) > skit_ledger_place(scene->cues, leader))
                g_ptr_array_add(found, cue);
        }
    }
    skit_ledger_sort(scene->cues, found);
    Cues block = {0};
    for (guint i = 0; i < found->len; i++)
        SKIT_PUSH(scene->arena, block, *(const SkitCue *)found->pdata[i]);
    SKIT_INDEX(scene->arena, block);
    return block;
}

/* What stays behind keeps its time, and a face that was held until the block lasts as long as it
 * did. The block starts in its turn, and is no longer part of the paragraph that it left. */
static void lift(SkitEdit *e, Cues *block)
{
    SkitLedger *cues = e->scene->cues;
    for (size_t i = block->count; i-- > 0;) {
        const SkitCue *cue = skit_ledger_find(cues, block->items[i].id);
        skit_hand_on_time(e->scene, cue);
        g_autoptr(GPtrArray) ending = skit_ledger_tied(cues, cue->id, SKIT_TIE_END);
        const char *next = ending->len ? skit_next_paragraph(e->scene, cue) : NULL;
        for (guint k = 0; k < ending->len; k++) {
            SkitCue *held = ending->pdata[k];
            if (held->type != SKIT_CUE_FLOAT)
                held->until = next;
            skit_ledger_retie(cues, held);
        }
        skit_ledger_take_out(cues, cue);
    }
    SKIT_EACH (SkitCue, cue, *block) {
        if (skit_anchor_cue(&cue->at) && !SKIT_FIND(*block, skit_anchor_cue(&cue->at)))
            cue->at = skit_same(cue->id, e->op.id) ? (SkitAnchor){0} : (SkitAnchor){e->op.id};
        if (!SKIT_FIND(*block, cue->from))
            cue->from = NULL;
        cue->where = e->where;
    }
}

/* The rows of a list that name any cue of the block in this way, in no order. */
static GPtrArray *tied_to_block(const SkitLedger *rows, const Cues *block, SkitTie tie)
{
    GPtrArray *tied = g_ptr_array_new();
    SKIT_EACH (const SkitCue, cue, *block)
        g_ptr_array_extend_and_steal(tied, skit_ledger_tied(rows, cue->id, tie));
    return tied;
}

/* A float and the cue that it lands on must stay in one scene, and in that order. */
static bool floats_can_land(SkitEdit *e, const Cues *block, const SkitOpenScene *to, size_t place)
{
    const SkitLedger *cues = e->scene->cues;
    g_autoptr(GPtrArray) touched = tied_to_block(cues, block, SKIT_TIE_END);
    SKIT_EACH (const SkitCue, cue, *block)
        g_ptr_array_add(touched, skit_ledger_find(cues, cue->id));
    skit_ledger_sort(cues, touched);
    for (guint i = 0; i < touched->len; i++) {
        const SkitCue *cue = touched->pdata[i], *until = skit_ledger_find(cues, cue->until);
        bool moves = SKIT_FIND(*block, cue->id);
        if (cue->type != SKIT_CUE_FLOAT || !until || moves == !!SKIT_FIND(*block, until->id))
            continue;
        if (to == e->scene && (moves ? place <= skit_ledger_place(cues, until)
                                     : place > skit_ledger_place(cues, cue)))
            continue;
        skit_error(e->diags, e->where, "cue.out_of_order",
                   "float %s lands on cue %s, which would no longer follow it", cue->id, until->id);
        skit_hint(e->diags, "first give the float another `until`, or a durationSec");
        return false;
    }
    return true;
}

static void rename_link(const char **link, const Cues *block, const GPtrArray *arrived)
{
    const SkitCue *cue = SKIT_FIND(*block, *link);
    *link = cue ? ((const SkitCue *)arrived->pdata[cue - block->items])->id : NULL;
}

/* In another scene, the block names its own cues by their new ids, and brings its shots. */
static void settle_in(SkitEdit *e, SkitOpenScene *from, const Cues *block, const GPtrArray *arrived)
{
    for (size_t i = 0; i < block->count; i++) {
        skit_edit_note_removal(e, from, &block->items[i]);
        SkitCue *cue = arrived->pdata[i];
        const char **links[] = {&cue->at.with, &cue->at.after, &cue->from, &cue->until};
        for (size_t k = 0; k < SKIT_COUNT(links); k++)
            rename_link(links[k], block, arrived);
        skit_ledger_retie(e->scene->cues, cue);
    }
    g_autoptr(GPtrArray) shots = tied_to_block(from->shots, block, SKIT_TIE_TIME);
    skit_ledger_sort(from->shots, shots);
    for (guint i = 0; i < shots->len; i++) {
        SkitShotRequest *shot = shots->pdata[i];
        skit_ledger_take_out(from->shots, shot);
        const char **links[] = {&shot->at.with, &shot->at.after, &shot->through};
        for (size_t k = 0; k < SKIT_COUNT(links); k++)
            rename_link(links[k], block, arrived);
        shot->id = skit_edit_unused_shot_id(e);
        shot->where = e->where;
        skit_ledger_put(e->scene->shots, shot, skit_ledger_count(e->scene->shots));
    }
}

/* Its own faces and gestures are held through the paragraph, and not back to where it was. */
static void hold_through_paragraph(SkitOpenScene *scene, const Cues *block,
                                   const GPtrArray *arrived)
{
    const char *next = skit_next_paragraph(scene, arrived->pdata[arrived->len - 1]);
    for (size_t i = block->count; i-- > 0;) {
        const SkitCue *was = &block->items[i];
        SkitCue *cue = arrived->pdata[i];
        if (was->from && was->until && was->type != SKIT_CUE_FLOAT &&
            !SKIT_FIND(*block, was->until)) {
            cue->until = next;
            skit_ledger_retie(scene->cues, cue);
        }
        next = skit_is_paragraph(cue) ? cue->id : next;
    }
}

bool skit_op_move_cue(SkitEdit *e)
{
    SkitOpenScene *from = e->scene;
    SkitOpenScene *to = e->op.to_scene ? skit_edit_find_scene(e, "toScene", e->op.to_scene) : from;
    SkitCue *first = to ? skit_edit_find_cue(e, "id", e->op.id) : NULL;
    if (!first)
        return false;
    Cues block = gather(from, first);
    const char *beside = e->op.before ? e->op.before : e->op.after;
    if (to == from && SKIT_FIND(block, beside)) {
        skit_error(e->diags, e->where, "edit.bad_place",
                   "cue %s cannot be put beside %s, which moves with it", e->op.id, beside);
        return false;
    }
    size_t place = 0;
    if (!skit_edit_place(e, to, &place) || !floats_can_land(e, &block, to, place))
        return false;
    lift(e, &block);
    skit_edit_place(e, to, &place);

    e->scene = to;
    g_autoptr(GPtrArray) arrived = g_ptr_array_new();
    SKIT_EACH (const SkitCue, old, block) {
        SkitCue cue = *old;
        cue.id = to == from ? cue.id : skit_edit_unused_cue_id(e);
        g_ptr_array_add(arrived, skit_ledger_add(to->cues, &cue, place++));
    }
    if (to != from)
        settle_in(e, from, &block, arrived);
    hold_through_paragraph(to, &block, arrived);
    skit_settle_cues(to, NULL);
    return true;
}
