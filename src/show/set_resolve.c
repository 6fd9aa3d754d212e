/* A set as it is written may leave almost everything out. Resolving fills it in from its base, then
 * from the plain room or the plain outdoors. */
#include "base/names.h"
#include "show/layout.h"
#include "show/set_fit.h"
#include "show/set_vary.h"

enum { longest_chain = 16 };

typedef struct {
    SkitArena *arena;
    const SkitShow *show;
    SkitDiags *diags;
} Resolver;

static bool resolve(const Resolver *r, const SkitSet *set, size_t depth, SkitSet *resolved);

static bool is_stock(const SkitSet *set)
{
    return SKIT_FIND(skit_stock()->sets, set->id) == set;
}

static const SkitSet *named_base(const Resolver *r, const SkitSet *set)
{
    const SkitSet *own = is_stock(set) ? NULL : SKIT_FIND(r->show->sets, set->base);
    const SkitSet *base = own && own != set ? own : SKIT_FIND(skit_stock()->sets, set->base);
    if (base || own)
        return base ? base : own;
    skit_error(r->diags, skit_where_field(r->diags, set->where, "base"), "set.unknown_base",
               "set %s is based on \"%s\", and there is no such set", set->id, set->base);
    SkitSuggestion suggestion = {.wanted = set->base};
    SKIT_SUGGEST_ALL(&suggestion, r->show->sets);
    SKIT_SUGGEST_ALL(&suggestion, skit_stock()->sets);
    skit_hint_suggestion(r->diags, &suggestion);
    return NULL;
}

/* For a set with neither a base nor furniture. */
static const SkitSet *implied_base(const SkitSet *set)
{
    const SkitSet *namesake = SKIT_FIND(skit_stock()->sets, set->id);
    bool suits = namesake && (namesake->outdoor || !set->outdoor);
    return suits ? namesake : skit_plain_set(set->outdoor);
}

static bool only_names_its_base(const SkitSet *set)
{
    for (size_t i = 0; i < skit_decor_record.field_count; i++)
        if (!skit_field_is_default(&skit_decor_record.fields[i], &set->decor))
            return false;
    return set->base && !skit_same(set->id, set->base) && !set->elements.count;
}

static void inherit_shell(const SkitSet *base, SkitSet *set)
{
    set->outdoor = base->outdoor;
    set->seated |= base->seated && !set->elements.count;
    if (!skit_given(set->size_m.x))
        set->size_m = base->size_m;
    set->ceiling_m = set->outdoor ? SKIT_UNSET : skit_or(set->ceiling_m, base->ceiling_m);
    skit_record_fill(&skit_decor_record, &set->decor, &base->decor);
    set->sounds.night = set->sounds.night ? set->sounds.night : set->sounds.day;
    skit_record_fill(&skit_set_sounds_record, &set->sounds, &base->sounds);
    if (set->outdoor && !set->dressing.count)
        set->dressing = base->dressing;
}

static bool inherit(const Resolver *r, const SkitSet *written, size_t depth, SkitSet *set)
{
    if (depth == longest_chain) {
        skit_error(r->diags, skit_where_field(r->diags, set->where, "base"), "set.base_cycle",
                   "the bases of set %s lead round in a circle, or are over %d deep", set->id,
                   longest_chain);
        skit_hint(r->diags, "base one of them on a stock set, or give it no base");
        return false;
    }
    const SkitSet *row = written->base ? named_base(r, written) : implied_base(written);
    SkitSet base;
    if (!row || !resolve(r, row, depth + 1, &base))
        return false;
    if (set->outdoor && !base.outdoor) {
        skit_error(r->diags, skit_where_field(r->diags, set->where, "base"), "set.indoor_base",
                   "set %s is outdoors, but its base %s is indoors", set->id, base.id);
        skit_hint(r->diags, "base it on \"outdoors\", or leave out \"outdoor\"");
        return false;
    }

    size_t rank = 0;
    if (only_names_its_base(written) && base.variations.count)
        rank = skit_vary_decor(r->show, &base, set);
    if (!set->variations.count)
        set->variations = base.variations;
    inherit_shell(&base, set);
    if (!set->elements.count) {
        set->corner_m = set->corner_m > 0 ? set->corner_m : base.corner_m;
        skit_inherit_furnishings(r->arena, &base, set);
    }
    if (rank)
        skit_rearrange(r->arena, r->show, rank, set);
    return true;
}

/* An unknown kind is left without a size, for skit_set_check to report. */
static SkitElements sized(SkitArena *arena, const SkitShow *show, SkitElements elements)
{
    SkitElements copy = {0};
    SKIT_EACH (const SkitElement, written, elements) {
        SKIT_PUSH(arena, copy, *written);
        SkitElement *element = SKIT_LAST(copy);
        element->kind = element->kind ? element->kind : element->id;
        const SkitFurniture *kind = skit_furniture_of(show, element);
        if (kind && !skit_given(element->size_m.x))
            element->size_m = kind->size_m;
    }
    return copy;
}

/* Every room has a door, and something on its walls. */
static void finish_room(const Resolver *r, SkitSet *set)
{
    bool has_door = false;
    SKIT_EACH (SkitElement, element, set->elements) {
        if (skit_furniture_of(r->show, element)->door) {
            skit_hang_door(set, element);
            has_door = true;
        }
    }
    SkitSet bare = *SKIT_FIND(skit_stock()->sets, "bare-room");
    bare.elements = sized(r->arena, r->show, bare.elements);
    bare.dressing = sized(r->arena, r->show, bare.dressing);
    if (!has_door)
        skit_add_door(r->arena, &bare, set);
    if (!set->dressing.count)
        skit_add_dressing(r->arena, &bare, set);
}

static bool resolve(const Resolver *r, const SkitSet *set, size_t depth, SkitSet *resolved)
{
    SkitSet whole = *set;
    if (!set->base && set->elements.count)
        inherit_shell(skit_plain_set(set->outdoor), &whole);
    else if (!inherit(r, set, depth, &whole))
        return false;
    whole.base = NULL;
    whole.elements = sized(r->arena, r->show, whole.elements);
    whole.dressing = sized(r->arena, r->show, whole.dressing);
    if (!skit_set_check(r->show, &whole, r->diags))
        return false;
    if (!whole.outdoor)
        finish_room(r, &whole);
    *resolved = whole;
    return true;
}

bool skit_set_resolve(SkitArena *arena, const SkitShow *show, const SkitSet *set, SkitSet *resolved,
                      SkitDiags *diags)
{
    if (!resolve(&(Resolver){arena, show, diags}, set, 0, resolved))
        return false;
    resolved->variations.count = resolved->variations.capacity = 0;
    resolved->fallback_for = (SkitStrings){0};
    return true;
}

static void embed_kinds(SkitArena *arena, const SkitShow *show, const SkitElements *elements,
                        SkitShow *library)
{
    SKIT_EACH (const SkitElement, element, *elements)
        if (!SKIT_FIND(library->furniture, element->kind))
            SKIT_PUSH(arena, library->furniture, *skit_furniture_of(show, element));
}

void skit_set_embed_furniture(SkitArena *arena, const SkitShow *show, const SkitSet *set,
                              SkitShow *library)
{
    embed_kinds(arena, show, &set->elements, library);
    embed_kinds(arena, show, &set->dressing, library);
}
