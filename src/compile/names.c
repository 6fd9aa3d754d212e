/* Runs before anything is spoken or planned: every name is checked once, and then trusted. */
#include "compile/compiler.h"
#include "episode/casting.h"

typedef struct {
    const SkitShow *show;
    const SkitScene *scene;
    const SkitSet *set;
    SkitWhere where; /* Of the cue, or whatever else is being checked. */
    SkitDiags *diags;
} Names;

static SkitWhere at(const Names *n, const char *field)
{
    return skit_where_field(n->diags, n->where, field);
}

#define CHECK_ROW(n, field, what, rows, id)                                                        \
    if ((id) && !SKIT_LOOKUP((n)->show, rows, id))                                                 \
    SKIT_REPORT_UNKNOWN((n)->diags, at(n, field), what, (n)->show, rows, id)

static void check_character(const Names *n, const char *field, const char *id)
{
    CHECK_ROW(n, field, "character", characters, id);
}

static void check_clip(const Names *n, const char *field, const char *name, SkitClipRole role)
{
    const SkitClipRow *row = SKIT_LOOKUP(n->show, clips, name);
    if (!name || (row && (row->role == role || row->role == SKIT_ROLE_NONE)))
        return;
    SkitSuggestion suggestion = {.wanted = name};
    for (const SkitShow *show = n->show; show; show = show->stock)
        SKIT_EACH (const SkitClipRow, other, show->clips)
            if (other->role == role)
                skit_suggest(&suggestion, other->name);
    skit_error(n->diags, at(n, field), role == SKIT_ROLE_GAIT ? "gait.unknown" : "gesture.unknown",
               "there is no %s called %s", field, name);
    skit_hint_suggestion(n->diags, &suggestion);
}

static const SkitPropPlacement *prop_named(const Names *n, const char *id)
{
    const SkitPropPlacement *own = SKIT_FIND(n->scene->props, id);
    return own ? own : SKIT_FIND(n->set->props, id);
}

/* A scene's prop that gives no kind has that of the set's prop whose place it takes. */
static const SkitPropKind *kind_of(const Names *n, const SkitPropPlacement *prop)
{
    const SkitPropPlacement *resident = SKIT_FIND(n->set->props, prop->id);
    const char *kind = prop->kind ? prop->kind : resident ? resident->kind : NULL;
    return SKIT_LOOKUP(n->show, props, kind ? kind : prop->id);
}

static bool is_mover(const Names *n, const char *id)
{
    const SkitPropPlacement *prop = prop_named(n, id);
    const SkitPropKind *kind = prop ? kind_of(n, prop) : NULL;
    return kind && skit_is_mover(kind);
}

enum { fixed_places, movers_too, people_too, directions_too };

static void check_place(const Names *n, const char *field, const char *name, int allowed)
{
    static const char *const directions[] = {"camera", "away", "up", "down", NULL};
    if (!name || SKIT_FIND(n->set->elements, name) || SKIT_FIND(n->set->marks, name) ||
        SKIT_FIND(n->scene->furniture, name) || skit_same(name, SKIT_CENTRE) ||
        skit_same(name, SKIT_WALL) || (allowed >= movers_too && is_mover(n, name)) ||
        (allowed >= people_too && (SKIT_FIND(n->show->characters, name) || prop_named(n, name))) ||
        (allowed >= directions_too && skit_name_index(directions, name) >= 0))
        return;

    SkitSuggestion suggestion = {.wanted = name};
    SKIT_SUGGEST_ALL(&suggestion, n->set->elements);
    SKIT_SUGGEST_ALL(&suggestion, n->set->marks);
    SKIT_SUGGEST_ALL(&suggestion, n->scene->furniture);
    skit_suggest(&suggestion, SKIT_WALL);
    for (size_t i = 0; allowed >= directions_too && directions[i]; i++)
        skit_suggest(&suggestion, directions[i]);
    if (allowed >= people_too) {
        SKIT_SUGGEST_ALL(&suggestion, n->set->props);
        SKIT_SUGGEST_ALL(&suggestion, n->show->characters);
        SKIT_SUGGEST_ALL(&suggestion, n->scene->props);
    }
    skit_error(n->diags, at(n, field), "place.unknown", "scene %s, in %s, has no %s called %s",
               n->scene->id, n->set->id,
               allowed >= people_too ? "character, prop, element or mark" : "element or mark",
               name);
    skit_hint_suggestion(n->diags, &suggestion);
}

static void check_state(const Names *n, const SkitPropPlacement *prop, const char *state)
{
    const SkitPropKind *kind = kind_of(n, prop);
    skit_check_prop_state(kind ? kind : &(SkitPropKind){.id = prop->id}, state, at(n, "state"),
                          n->diags);
}

static void check_prop_cue(const Names *n, const SkitCue *cue)
{
    const SkitPropPlacement *prop = prop_named(n, cue->prop);
    if (prop) {
        check_state(n, prop, cue->state);
        return;
    }
    skit_error(n->diags, at(n, "prop"), "prop.unknown", "scene %s has no prop called %s",
               n->scene->id, cue->prop);
    SkitSuggestion suggestion = {.wanted = cue->prop};
    SKIT_SUGGEST_ALL(&suggestion, n->scene->props);
    SKIT_SUGGEST_ALL(&suggestion, n->set->props);
    if (skit_is_near_miss(&suggestion))
        skit_hint_suggestion(n->diags, &suggestion);
    else
        skit_hint(n->diags, "list it in the scene's props");
}

static void check_cue(const Names *n, const SkitCue *cue)
{
    if (cue->type == SKIT_CUE_LINE)
        skit_check_line_length(cue->text, n->where, n->diags);
    check_character(n, "character", cue->character);
    for (size_t i = 0; cue->type == SKIT_CUE_MOVE && i < cue->characters.count; i++)
        check_character(n, "characters", cue->characters.items[i]);
    if (cue->type == SKIT_CUE_LINE)
        check_place(n, "to", cue->to, directions_too);
    else
        check_place(n, "to", cue->to, people_too);
    check_place(n, "via", cue->via, fixed_places);
    check_place(n, "on", cue->on, movers_too);
    check_place(n, "element", cue->element, fixed_places);
    check_place(n, "away", cue->away, people_too);
    check_place(n, "toward", cue->toward, people_too);
    check_place(n, "target", cue->target, directions_too);
    check_clip(n, "gait", cue->gait, SKIT_ROLE_GAIT);
    check_clip(n, "gesture", cue->gesture, SKIT_ROLE_GESTURE);
    const SkitClipRow *gesture = SKIT_LOOKUP(n->show, clips, cue->gesture);
    if (gesture)
        check_clip(&(Names){n->show, .where = gesture->where, .diags = n->diags}, "reply",
                   gesture->reply, SKIT_ROLE_GESTURE);
    CHECK_ROW(n, "expression", "expression", expressions, cue->expression);
    CHECK_ROW(n, "sound", "sound", sounds, cue->sound);
    CHECK_ROW(n, "manner", "manner", manners, cue->manner);
    CHECK_ROW(n, "music", "music", music, cue->music);
    if (cue->prop)
        check_prop_cue(n, cue);
}

static void check_placement(Names *n, const SkitPropPlacement *prop)
{
    n->where = prop->where;
    check_character(n, "heldBy", prop->held_by);
    check_place(n, "on", prop->on, fixed_places);
    check_state(n, prop, prop->state);
    const SkitPropKind *kind = kind_of(n, prop);
    if (kind) {
        Names of_kind = {n->show, .where = kind->where, .diags = n->diags};
        CHECK_ROW(&of_kind, "sound", "sound", sounds, kind->sound);
        CHECK_ROW(&of_kind, "call", "sound", sounds, kind->call);
    }
}

static void check_request(Names *n, const SkitShotRequest *shot)
{
    n->where = shot->where;
    SKIT_EACH (const char *const, subject, shot->subjects)
        if (!prop_named(n, *subject))
            check_character(n, "subjects", *subject);
    if (shot->setup && !SKIT_FIND(n->set->cameras, shot->setup)) {
        skit_error(n->diags, at(n, "setup"), "setup.unknown", "the set %s has no camera called %s",
                   n->set->id, shot->setup);
        SkitSuggestion suggestion = {.wanted = shot->setup};
        SKIT_SUGGEST_ALL(&suggestion, n->set->cameras);
        skit_hint_suggestion(n->diags, &suggestion);
    }
}

static void check_set_sounds(Names *n)
{
    const SkitSetSounds *sounds = &n->set->sounds;
    const char *const ids[] = {sounds->day, sounds->night, sounds->footstep};
    n->where = n->set->where;
    for (size_t i = 0; i < SKIT_COUNT(ids); i++)
        if (!skit_same(ids[i], SKIT_NO_SOUND))
            CHECK_ROW(n, "sounds", "sound", sounds, ids[i]);
}

bool skit_check_names(const SkitEpisode *episode, const SkitShow *cast, SkitDiags *diags)
{
    size_t errors = skit_diags_count(diags, SKIT_ERROR);
    SKIT_EACH (const SkitScene, scene, episode->scenes) {
        Names n = {cast, scene, SKIT_FIND(cast->sets, skit_scene_set_id(scene)), .diags = diags};
        SKIT_EACH (const SkitFurnishing, named, scene->furniture) {
            const char *kind = named->kind ? named->kind : named->id;
            n.where = named->where;
            CHECK_ROW(&n, "kind", "furniture", furniture, kind);
        }
        check_set_sounds(&n);
        SKIT_EACH (const SkitOpening, opening, scene->cast) {
            n.where = opening->where;
            check_character(&n, "character", opening->character);
            check_place(&n, "at", opening->at, movers_too);
        }
        SKIT_EACH (const SkitPropPlacement, prop, n.set->props)
            check_placement(&n, prop);
        SKIT_EACH (const SkitPropPlacement, prop, scene->props)
            check_placement(&n, prop);
        SKIT_EACH (const SkitShotRequest, shot, scene->shots)
            if (!skit_diags_enough(diags, errors))
                check_request(&n, shot);
        SKIT_EACH (const SkitCue, cue, scene->cues) {
            if (skit_diags_enough(diags, errors))
                return false;
            n.where = cue->where;
            check_cue(&n, cue);
        }
    }
    return skit_diags_count(diags, SKIT_ERROR) == errors;
}
