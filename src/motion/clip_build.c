#include "base/names.h"
#include "motion/ik.h"
#include "motion/layer.h"

enum { deepest_base = 32 };
static const int32_t usual_frames = 24;

typedef struct {
    SkitArena *arena;
    const SkitClipSource *source;
    SkitDiags *diags;
    const SkitClipRow *chain[deepest_base]; /* The rows that are waiting for their bases. */
    size_t depth;
} Builder;

static SkitWhere field_of(const Builder *b, const SkitLayerRow *layer, const char *kind,
                          const char *key)
{
    return skit_where_field(b->diags, skit_where_field(b->diags, layer->where, kind), key);
}

/* Whether the name is a stock joint's or, with `own_too`, one of the rig's own. */
static bool find_joint(const Builder *b, const char *name, bool own_too, SkitWhere where,
                       SkitJoint *stock, int32_t *joint)
{
    const SkitRig *rig = b->source->rig;
    int32_t index = skit_name_index(skit_joint_names, name);
    if (index >= 0) {
        *stock = (SkitJoint)index;
        *joint = rig->stock[index];
        return true;
    }
    for (size_t i = 0; i < rig->joint_count; i++) {
        *joint = (int32_t)i;
        *stock = skit_rig_stock_joint(rig, *joint);
        if (skit_same(rig->joints[i].name, name) && (own_too || *stock < SKIT_JOINT_COUNT))
            return true;
    }

    SkitSuggestion suggestion = {.wanted = name};
    for (size_t i = 0; i < SKIT_JOINT_COUNT; i++)
        skit_suggest(&suggestion, skit_joint_names[i]);
    for (size_t i = 0; own_too && i < rig->joint_count; i++)
        if (rig->joints[i].name)
            skit_suggest(&suggestion, rig->joints[i].name);
    skit_error(b->diags, where, "clip.unknown_joint", "there is no %sjoint called \"%s\"",
               own_too ? "" : "stock ", name);
    skit_hint_suggestion(b->diags, &suggestion);
    return false;
}

/* A rig may lack a neck, shoulders or toes, and then goes without those layers. */
static bool may_be_missing(SkitJoint joint)
{
    SkitJoint left = skit_side_of(joint) == SKIT_LEFT ? joint : skit_mirrored(joint);
    return left == SKIT_SPINE || left == SKIT_NECK || left == SKIT_SHOULDER_L || left == SKIT_TOE_L;
}

static bool bind_joint(const Builder *b, const char *name, bool own_too, SkitWhere where,
                       SkitClipLayer *layer)
{
    if (!find_joint(b, name, own_too, where, &layer->stock, &layer->joints[0]))
        return false;
    layer->joints[1] = layer->stock < SKIT_JOINT_COUNT
                           ? b->source->rig->stock[skit_mirrored(layer->stock)]
                           : layer->joints[0];
    if (layer->joints[0] != SKIT_NO_JOINT || may_be_missing(layer->stock))
        return true;
    skit_error(b->diags, where, "clip.unmapped_joint", "the rig has no joint known as \"%s\"",
               name);
    skit_hint(b->diags, "say which of the rig's joints it is, or use that joint's own name");
    return false;
}

static bool bind_reach(const Builder *b, SkitClipLayer *layer)
{
    const SkitReachLayer *reach = &layer->row->reach;
    SkitWhere where = field_of(b, layer->row, "reach", "to");
    if (!bind_joint(b, reach->to, false, where, layer))
        return false;
    if (!skit_is_hand(layer->stock) && !skit_is_foot(layer->stock)) {
        skit_error(b->diags, where, "clip.not_a_limb", "\"%s\" cannot reach", reach->to);
        skit_hint(b->diags, "name a hand or a foot, or turn this joint with an add layer");
        return false;
    }
    layer->anchor = !reach->from                       ? SKIT_FROM_ROOT
                    : skit_same(reach->from, "floor")  ? SKIT_FROM_FLOOR
                    : skit_same(reach->from, "seat")   ? SKIT_FROM_SEAT
                    : skit_same(reach->from, "target") ? SKIT_FROM_TARGET
                    : skit_same(reach->from, "work")   ? SKIT_FROM_WORK
                                                       : SKIT_FROM_JOINT;
    int32_t joint = SKIT_NO_JOINT;
    return layer->anchor != SKIT_FROM_JOINT ||
           find_joint(b, reach->from, false, field_of(b, layer->row, "reach", "from"), &layer->from,
                      &joint);
}

static bool bind_layer(const Builder *b, const SkitLayerRow *row, SkitClipLayer *layer)
{
    *layer = (SkitClipLayer){.kind = skit_layer_kind(row), .row = row, .stock = SKIT_JOINT_COUNT};
    switch (layer->kind) {
    case SKIT_LAYER_ADD:
        if (row->add.turn)
            skit_turn_parse(row->add.turn, &layer->turn);
        return bind_joint(b, row->add.to, true, field_of(b, row, "add", "to"), layer);
    case SKIT_LAYER_REACH: return bind_reach(b, layer);
    case SKIT_LAYER_GROUND:
        return bind_joint(b, "hips", false, row->where, layer) &&
               (!row->ground.to ||
                bind_joint(b, row->ground.to, false, field_of(b, row, "ground", "to"), layer));
    case SKIT_LAYER_STEP: return bind_joint(b, "hips", false, row->where, layer);
    case SKIT_LAYER_FACE: return bind_joint(b, "head", false, row->where, layer);
    }
    return false;
}

static void note_what_it_does(SkitClip *clip, const SkitClipLayer *layer)
{
    if (layer->kind == SKIT_LAYER_STEP) {
        clip->stride = layer->row->step.stride;
        clip->on_all_fours = layer->row->step.hands;
    }
    clip->aims |= layer->anchor == SKIT_FROM_TARGET;

    SkitSide side = skit_side_of(layer->stock);
    bool on_arm = layer->stock >= skit_sided(SKIT_UPPER_ARM_L, side) &&
                  layer->stock <= skit_sided(SKIT_HAND_L, side);
    if (!on_arm || layer->kind == SKIT_LAYER_GROUND)
        return;
    clip->uses_arm[side] = true;
    clip->uses_arm[!side] |= layer->row->add.timing.mirror || layer->row->reach.timing.mirror;
}

static bool take_from_base(const Builder *b, SkitClip *clip)
{
    const SkitClip *base = clip->base;
    const SkitClipRow *row = clip->row;
    clip->duration_sec = base->duration_sec;
    if (base->row && base->row->role != SKIT_ROLE_POSTURE) {
        memcpy(clip->uses_arm, base->uses_arm, sizeof clip->uses_arm);
        clip->aims = base->aims;
        clip->stride = base->stride;
        clip->on_all_fours = base->on_all_fours;
    }
    if (row->hold == SKIT_UNSET_INT) {
        clip->loop &= base->loop;
        return true;
    }
    float base_frames = base->duration_sec * SKIT_CLIP_FPS;
    clip->held_at = base_frames > 0 ? fminf((float)row->hold / base_frames, 1) : 0;
    if ((float)row->hold <= roundf(base_frames))
        return true;
    skit_error(b->diags, skit_where_field(b->diags, row->where, "hold"), "clip.hold_past_end",
               "\"%s\" has no step %d to hold", base->name, row->hold);
    skit_hint(b->diags, "its steps run from 0 to %ld", lroundf(base_frames));
    return false;
}

static const SkitClip *build_named(Builder *b, const char *name, SkitWhere where);

static bool joins_chain(Builder *b, const SkitClipRow *row)
{
    size_t first = 0;
    while (first < b->depth && b->chain[first] != row)
        first++;
    if (first == b->depth && b->depth < deepest_base) {
        b->chain[b->depth++] = row;
        return true;
    }
    SkitWhere where = skit_where_field(b->diags, row->where, "base");
    if (first == b->depth) {
        skit_error(b->diags, where, "clip.too_deep", "\"%s\" is built on more than %d clips",
                   b->chain[0]->name, deepest_base - 1);
        skit_hint(b->diags, "put the layers of several of them in one row");
        return false;
    }
    const char *round = row->name;
    for (size_t i = first; i < b->depth; i++)
        round = skit_format(b->arena, "%s, on %s", round, b->chain[i]->base);
    skit_error(b->diags, where, "clip.base_cycle", "a clip is built on itself: %s", round);
    skit_hint(b->diags, "give one of them another base, or none");
    return false;
}

static const SkitClip *build_row(Builder *b, const SkitClipRow *row)
{
    if (!joins_chain(b, row))
        return NULL;
    SkitClipLayer *layers = SKIT_NEW_ARRAY(b->arena, SkitClipLayer, row->layers.count);
    SkitClip *clip = SKIT_NEW(b->arena, SkitClip);
    *clip = (SkitClip){.name = row->name,
                       .row = row,
                       .held_at = SKIT_UNSET,
                       .duration_sec = (float)usual_frames / SKIT_CLIP_FPS,
                       .loop = row->loop,
                       .layers = layers,
                       .layer_count = row->layers.count};
    bool sound = true;
    if (row->base) {
        clip->base = build_named(b, row->base, skit_where_field(b->diags, row->where, "base"));
        sound = clip->base && take_from_base(b, clip);
    }
    if (row->frames != SKIT_UNSET_INT)
        clip->duration_sec = (float)row->frames / SKIT_CLIP_FPS;
    for (size_t i = 0; i < row->layers.count; i++) {
        if (bind_layer(b, &row->layers.items[i], &layers[i]))
            note_what_it_does(clip, &layers[i]);
        else
            sound = false;
    }
    return sound ? clip : NULL;
}

static void report_unknown(const Builder *b, const char *name, SkitWhere where)
{
    const SkitClipSource *source = b->source;
    SkitSuggestion suggestion = {.wanted = name};
    for (size_t i = 0; source->rows && i < source->rows->count; i++)
        skit_suggest(&suggestion, source->rows->items[i].name);
    for (size_t i = 0; i < source->animation_count; i++)
        skit_suggest(&suggestion, source->animations[i].name);
    for (size_t i = 0; source->stock && i < source->stock->count; i++)
        skit_suggest(&suggestion, source->stock->items[i].name);
    skit_error(b->diags, where, b->depth ? "clip.unknown_base" : "clip.unknown",
               "there is no clip called \"%s\"", name);
    skit_hint_suggestion(b->diags, &suggestion);
}

static const SkitClip *build_named(Builder *b, const char *name, SkitWhere where)
{
    const SkitClipSource *source = b->source;
    const SkitClipRow *row = source->rows ? SKIT_FIND(*source->rows, name) : NULL;
    /* A rig that happens to have an "idle" of its own must not change the stock clips. */
    const SkitClipRow *above = b->depth ? b->chain[b->depth - 1] : NULL;
    bool for_stock = above && source->stock && SKIT_FIND(*source->stock, above->name) == above;
    for (size_t i = 0; !row && !for_stock && i < source->animation_count; i++) {
        const SkitAnimation *animation = &source->animations[i];
        if (!skit_same(animation->name, name))
            continue;
        SkitClip *clip = SKIT_NEW(b->arena, SkitClip);
        *clip = (SkitClip){.name = animation->name,
                           .animation = animation,
                           .held_at = SKIT_UNSET,
                           .duration_sec = animation->duration_sec,
                           .loop = true};
        return clip;
    }
    if (!row && source->stock)
        row = SKIT_FIND(*source->stock, name);
    if (row)
        return build_row(b, row);
    report_unknown(b, name, where);
    return NULL;
}

const SkitClip *skit_clip_build(SkitArena *arena, const SkitClipSource *source, const char *name,
                                SkitDiags *diags)
{
    Builder builder = {.arena = arena, .source = source, .diags = diags};
    return build_named(&builder, name, (SkitWhere){0});
}
