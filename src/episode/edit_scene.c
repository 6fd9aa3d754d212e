/* The scene that an op is for: the one that it names, or the only one that it fits. */
#include "episode/edit_ops.h"
#include "episode/links.h"

/* The rows that a scene must have to fit. */
typedef struct {
    struct {
        SkitRowKind kind;
        const char *id;
    } rows[SKIT_LINK_COUNT + 2];
    size_t count;
} Wanted;

static void want(Wanted *wanted, SkitRowKind kind, const char *id)
{
    wanted->rows[wanted->count].kind = kind;
    wanted->rows[wanted->count++].id = id;
}

/* The SkitScenes that have this row. */
static const GQueue *holders_of(const SkitEdit *e, SkitRowKind kind, const char *id)
{
    static const GQueue none = G_QUEUE_INIT;
    const GQueue *holders = id ? g_hash_table_lookup(e->episode->holders[kind], id) : NULL;
    return holders ? holders : &none;
}

static bool needs_subject(const SkitOp *op)
{
    return op->remove || op->name == SKIT_OP_REMOVE_SHOT ||
           (skit_op_kinds[op->name].subject == SKIT_ROW_CUE && op->name != SKIT_OP_SET_FLOAT);
}

/* Every cue that the op names, and the row that it changes if any scene has that. */
static Wanted wanted_by(const SkitEdit *e)
{
    Wanted wanted = {0};
    SkitRowKind subject = skit_op_kinds[e->op.name].subject;
    if (subject > SKIT_ROW_SCENE && e->op.name != SKIT_OP_ADD_CUE &&
        (needs_subject(&e->op) || holders_of(e, subject, e->op.id)->length))
        want(&wanted, subject, e->op.id);
    if (!e->op.to_scene && (e->op.before || e->op.after))
        want(&wanted, SKIT_ROW_CUE, e->op.before ? e->op.before : e->op.after);
    for (size_t i = 0; i < SKIT_LINK_COUNT; i++)
        if (skit_link_in(e->fields, &skit_links[i]))
            want(&wanted, SKIT_ROW_CUE, skit_link_in(e->fields, &skit_links[i]));
    return wanted;
}

static bool fits(const SkitOpenScene *scene, const Wanted *wanted)
{
    for (size_t i = 0; i < wanted->count; i++)
        if (!skit_ledger_find(skit_scene_ledger(scene, wanted->rows[i].kind), wanted->rows[i].id))
            return false;
    return true;
}

/* In order. Only those that have the rarest of the rows are tried. */
static GPtrArray *fitting_scenes(const SkitEdit *e)
{
    Wanted wanted = wanted_by(e);
    GPtrArray *scenes = g_ptr_array_new();
    const GQueue *fewest = NULL;
    for (size_t i = 0; i < wanted.count; i++) {
        const GQueue *holders = holders_of(e, wanted.rows[i].kind, wanted.rows[i].id);
        if (!fewest || holders->length < fewest->length)
            fewest = holders;
    }
    if (!fewest) {
        SKIT_EACH_ROW (SkitScene, scene, e->episode->scenes)
            g_ptr_array_add(scenes, scene);
        return scenes;
    }
    for (const GList *link = fewest->head; link; link = link->next)
        if (fits(skit_find_open_scene(e->episode, ((const SkitScene *)link->data)->id), &wanted))
            g_ptr_array_add(scenes, link->data);
    skit_ledger_sort(e->episode->scenes, scenes);
    return scenes;
}

static const SkitScene *infer_scene(SkitEdit *e)
{
    g_autoptr(GPtrArray) scenes = fitting_scenes(e);
    if (scenes->len == 1)
        return scenes->pdata[0];
    if (scenes->len == 0) {
        skit_error(e->diags, e->where, "cue.unknown", "no scene has all that this edit names");
        skit_hint(e->diags, "give its \"scene\", to be told what that one lacks");
    } else {
        skit_error(e->diags, e->where, "edit.which_scene", "this edit fits %u scenes", scenes->len);
        skit_hint(e->diags, "name one, such as \"scene\": \"%s\"",
                  ((const SkitScene *)scenes->pdata[0])->id);
    }
    return NULL;
}

SkitOpenScene *skit_edit_find_scene(SkitEdit *e, const char *field, const char *id)
{
    SkitOpenScene *scene = skit_find_open_scene(e->episode, id);
    if (!scene) {
        skit_error(e->diags, skit_edit_where(e, field), "scene.unknown",
                   "this episode has no scene %s", id);
        skit_ledger_hint(e->episode->scenes, id, e->diags);
    }
    return scene;
}

bool skit_edit_choose_scene(SkitEdit *e)
{
    if (e->op.scene) {
        e->scene = skit_edit_find_scene(e, "scene", e->op.scene);
    } else {
        const SkitLedger *scenes = e->episode->scenes;
        const SkitScene *scene =
            skit_ledger_count(scenes) == 1 ? skit_ledger_at(scenes, 0) : infer_scene(e);
        e->scene = scene ? skit_find_open_scene(e->episode, scene->id) : NULL;
    }
    return e->scene != NULL;
}
