/* move_cue. A cue moves with its acts, and with whatever is timed from those and is no act of
 * another paragraph. */
#include "episode/edit_ops.h"
#include "episode/links.h"

typedef SKIT_LIST(SkitCue) Cues;

static Cues gather(SkitEdit *e)
{
    Cues block = {0};
    SKIT_EACH (const SkitCue, cue, e->scene->cues)
        if (skit_same(cue->id, e->op.id) ||
            SKIT_FIND(block, cue->from ? cue->from : skit_anchor_cue(&cue->at)))
            SKIT_PUSH_INDEXED(e->arena, block, *cue);
    return block;
}

/* What stays behind keeps its time, and a face that was held until the block lasts as long as it
 * did. The block starts in its turn, and is no longer part of the paragraph that it left. */
static void lift(SkitEdit *e, Cues *block)
{
    for (size_t i = block->count; i-- > 0;) {
        SkitCue *cue = SKIT_FIND(e->scene->cues, block->items[i].id);
        skit_hand_on_time(e->scene, cue);
        SKIT_EACH (SkitCue, held, e->scene->cues)
            if (held->type != SKIT_CUE_FLOAT && skit_same(held->until, cue->id))
                held->until = skit_next_paragraph(e->scene, cue);
        SKIT_TAKE_OUT(e->scene->cues, cue);
    }
    SKIT_EACH (SkitCue, cue, *block) {
        if (skit_anchor_cue(&cue->at) && !SKIT_FIND(*block, skit_anchor_cue(&cue->at)))
            cue->at = skit_same(cue->id, e->op.id) ? (SkitAnchor){0} : (SkitAnchor){e->op.id};
        if (!SKIT_FIND(*block, cue->from))
            cue->from = NULL;
        cue->where = e->where;
    }
}

/* A float and the cue that it lands on must stay in one scene, and in that order. */
static bool floats_can_land(SkitEdit *e, const Cues *block, const SkitScene *to, size_t place)
{
    SKIT_EACH (const SkitCue, cue, e->scene->cues) {
        const SkitCue *until = SKIT_FIND(e->scene->cues, cue->until);
        bool moves = SKIT_FIND(*block, cue->id);
        if (cue->type != SKIT_CUE_FLOAT || !until || moves == !!SKIT_FIND(*block, until->id))
            continue;
        const SkitCue *next = to->cues.items + place;
        if (to == e->scene && (moves ? next <= until : next > cue))
            continue;
        skit_error(e->diags, e->where, "cue.out_of_order",
                   "float %s lands on cue %s, which would no longer follow it", cue->id, until->id);
        skit_hint(e->diags, "first give the float another `until`, or a durationSec");
        return false;
    }
    return true;
}

static void rename_link(const char **link, const Cues *block, const SkitCue *renamed)
{
    const SkitCue *cue = SKIT_FIND(*block, *link);
    *link = cue ? renamed[cue - block->items].id : NULL;
}

/* Gives the block, which now stands at `arrived`, ids of its new scene, and brings its shots. */
static void settle_in(SkitEdit *e, SkitScene *from, const Cues *block, SkitCue *arrived)
{
    for (size_t i = 0; i < block->count; i++)
        arrived[i].id = NULL;
    for (size_t i = 0; i < block->count; i++) {
        arrived[i].id = skit_edit_unused_cue_id(e);
        SKIT_PUSH(e->arena, e->removals,
                  (SkitRemoval){block->items[i].id, from->id, arrived[i].type, e->where});
    }
    for (SkitCue *cue = arrived; cue < arrived + block->count; cue++) {
        const char **links[] = {&cue->at.with, &cue->at.after, &cue->from, &cue->until};
        for (size_t i = 0; i < SKIT_COUNT(links); i++)
            rename_link(links[i], block, arrived);
    }
    for (size_t i = 0; i < from->shots.count;) {
        SkitShotRequest *old = &from->shots.items[i], shot = *old;
        if (!SKIT_FIND(*block, skit_anchor_cue(&shot.at))) {
            i++;
            continue;
        }
        const char **links[] = {&shot.at.with, &shot.at.after, &shot.through};
        for (size_t k = 0; k < SKIT_COUNT(links); k++)
            rename_link(links[k], block, arrived);
        shot.id = skit_edit_unused_shot_id(e);
        shot.where = e->where;
        SKIT_PUSH(e->arena, e->scene->shots, shot);
        SKIT_TAKE_OUT(from->shots, old);
    }
}

bool skit_op_move_cue(SkitEdit *e)
{
    SkitScene *from = e->scene;
    SkitScene *to = e->op.to_scene ? skit_edit_find_scene(e, "toScene", e->op.to_scene) : from;
    if (!to || !skit_edit_find_cue(e, "id", e->op.id))
        return false;
    Cues block = gather(e);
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
    for (size_t i = 0; i < block.count; i++)
        SKIT_INSERT(e->arena, to->cues, place + i, block.items[i]);

    e->scene = to;
    SkitCue *arrived = &to->cues.items[place];
    if (to != from)
        settle_in(e, from, &block, arrived);
    /* Its own faces and gestures are held through the paragraph, and not back to where it was. */
    for (size_t i = 0; i < block.count; i++) {
        const SkitCue *was = &block.items[i];
        if (was->from && was->until && was->type != SKIT_CUE_FLOAT && !SKIT_FIND(block, was->until))
            arrived[i].until = skit_next_paragraph(to, &arrived[i]);
    }
    skit_settle_cues(to, NULL);
    return true;
}
