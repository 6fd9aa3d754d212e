/* What later stages take on trust about a set. */
#include "base/names.h"
#include "show/layout.h"

enum { most_pieces = 20000 };

/* A door or a picture is placed on the wall's own line, give or take. */
static const float wall_slack_m = 0.15f;

static void report_unresolved(SkitWhere where, const SkitSet *set, const char *what,
                              SkitDiags *diags)
{
    skit_error(diags, where, "set.unresolved", "set %s is not complete: %s", set->id, what);
    skit_hint(diags, "a Timeline's sets leave nothing out; compile it again from its Episode");
}

static bool check_shell(const SkitSet *set, SkitDiags *diags)
{
    const char *fault = set->base                         ? "it still has a base"
                        : !skit_given(set->size_m.x)      ? "it has no sizeM"
                        : skit_decor_missing(&set->decor) ? "its decor leaves something out"
                        : set->outdoor == skit_given(set->ceiling_m)
                            ? "it must be outdoor or have a ceilingM, and not both"
                            : NULL;
    if (fault) {
        report_unresolved(set->where, set, fault, diags);
        return false;
    }
    float longest_m = 0.45f * fminf(set->size_m.x, 2 * set->size_m.y);
    if (set->corner_m > longest_m) {
        skit_error(diags, skit_where_field(diags, set->where, "cornerM"), "set.corner_too_big",
                   "the cut corners of set %s leave too little of its walls", set->id);
        skit_hint(diags, "give it a smaller cornerM, or a larger sizeM");
        return false;
    }
    return true;
}

/* Returns how many pieces it is drawn with. */
static size_t check_kind(const SkitShow *library, const SkitSet *set, const SkitElement *element,
                         SkitDiags *diags)
{
    const SkitFurniture *kind = skit_furniture_of(library, element);
    if (!kind) {
        const char *name = element->kind ? element->kind : element->id;
        skit_error(diags, skit_where_field(diags, element->where, "kind"), "set.unknown_kind",
                   "set %s has a \"%s\", and there is no such kind of furniture", set->id, name);
        SkitSuggestion suggestion = {.wanted = name};
        SKIT_SUGGEST_ALL(&suggestion, library->furniture);
        if (library->stock)
            SKIT_SUGGEST_ALL(&suggestion, library->stock->furniture);
        skit_hint_suggestion(diags, &suggestion);
        return 0;
    }
    if (!skit_given(element->size_m.x))
        report_unresolved(element->where, set, "this has no sizeM", diags);
    size_t pieces = 0;
    SKIT_EACH (const SkitPiece, piece, kind->pieces)
        pieces += skit_repeat_count(&piece->repeat);
    return (pieces > most_pieces ? most_pieces + 1 : pieces) * skit_repeat_count(&element->repeat);
}

static void check_inside(const SkitSet *set, const char *id, SkitVec3 position, SkitWhere where,
                         SkitDiags *diags)
{
    if (skit_wall_clearance_m(set, position) >= -wall_slack_m && position.y >= 0 &&
        position.y <= skit_or(set->ceiling_m, INFINITY))
        return;
    skit_error(diags, where, "set.outside", "%s is outside set %s", id, set->id);
    skit_hint(diags, "a set is centred on the origin, so x and z reach half its sizeM either way, "
                     "and y runs from 0 to its ceilingM");
}

static void check_prop(const SkitSet *set, const SkitPropPlacement *prop, SkitDiags *diags)
{
    if (!prop->on || SKIT_FIND(set->elements, prop->on) || SKIT_FIND(set->marks, prop->on))
        return;
    skit_error(diags, skit_where_field(diags, prop->where, "on"), "set.unknown_place",
               "%s is on \"%s\", and set %s has no such element or mark", prop->id, prop->on,
               set->id);
    SkitSuggestion suggestion = {.wanted = prop->on};
    SKIT_SUGGEST_ALL(&suggestion, set->elements);
    SKIT_SUGGEST_ALL(&suggestion, set->marks);
    skit_hint_suggestion(diags, &suggestion);
}

static void check_mark(const SkitSet *set, const SkitMark *mark, SkitDiags *diags)
{
    SkitWhere where = skit_where_field(diags, set->where, "marks");
    check_inside(set, mark->id, mark->position, where, diags);
    if (!mark->behind || SKIT_FIND(set->elements, mark->behind))
        return;
    skit_error(diags, where, "set.unknown_place",
               "%s is behind \"%s\", and set %s has no such element", mark->id, mark->behind,
               set->id);
    SkitSuggestion suggestion = {.wanted = mark->behind};
    SKIT_SUGGEST_ALL(&suggestion, set->elements);
    skit_hint_suggestion(diags, &suggestion);
}

static void check_setup(const SkitSetup *setup, SkitDiags *diags)
{
    if (skit_floor_distance(setup->camera.position, setup->camera.target) >= 0.01f)
        return;
    skit_error(diags, skit_where_field(diags, setup->where, "target"), "set.camera_aimless",
               "camera %s looks at itself, or straight up or down", setup->id);
    skit_hint(diags, "give its target a different x or z from its position");
}

bool skit_set_check(const SkitShow *library, const SkitSet *set, SkitDiags *diags)
{
    size_t errors = skit_diags_count(diags, SKIT_ERROR), pieces = 0;
    if (!check_shell(set, diags))
        return false;
    SKIT_EACH (const SkitElement, element, set->elements) {
        pieces += check_kind(library, set, element, diags);
        check_inside(set, element->id, element->position,
                     skit_where_field(diags, element->where, "position"), diags);
    }
    SKIT_EACH (const SkitElement, item, set->dressing)
        pieces += check_kind(library, set, item, diags);
    SKIT_EACH (const SkitMark, mark, set->marks)
        check_mark(set, mark, diags);
    SKIT_EACH (const SkitPropPlacement, prop, set->props)
        check_prop(set, prop, diags);
    SKIT_EACH (const SkitSetup, setup, set->cameras)
        check_setup(setup, diags);
    if (pieces > most_pieces) {
        skit_error(diags, set->where, "set.too_many_pieces",
                   "set %s is made of over %d pieces, counting repeats", set->id, most_pieces);
        skit_hint(diags, "lower the count of a repeat in its dressing or its furniture");
    }
    return skit_diags_count(diags, SKIT_ERROR) == errors;
}
