#include "direct/things.h"

#include "base/names.h"
#include "episode/episode.h"

enum { longest_name = 4 };

/* The first thing to be given a name keeps it. */
static void add_name(SkitThings *things, GHashTable *table, const char *name, SkitThing thing)
{
    const char *slug = name ? skit_slug(things->arena, name) : "";
    if (g_str_has_prefix(slug, "the-"))
        slug += strlen("the-");
    if (!*slug || g_hash_table_contains(table, slug))
        return;
    SkitThing *kept = SKIT_NEW(things->arena, SkitThing);
    *kept = thing;
    g_hash_table_insert(table, (void *)slug, kept);
}

static void add_names(SkitThings *things, GHashTable *table, const SkitStrings *names,
                      SkitThing thing)
{
    SKIT_EACH (const char *, name, *names)
        add_name(things, table, *name, thing);
}

/* "kettle", for bridge-kettle. */
static const char *last_word(SkitArena *arena, const char *id)
{
    const char *hyphen = strrchr(skit_slug(arena, id), '-');
    return hyphen && g_ascii_isalpha(hyphen[1]) ? hyphen + 1 : NULL;
}

static void add_kinds(SkitThings *things, const SkitShow *show)
{
    SKIT_EACH (const SkitPropKind, kind, show->props)
        if (!skit_is_mover(kind)) /* Nobody picks one up: see traffic.c. */
            add_name(things, things->kinds, kind->id, (SkitThing){kind->id, kind, NULL});
    SKIT_EACH (const SkitPropKind, kind, show->props) {
        if (skit_is_mover(kind))
            continue;
        SkitThing thing = {kind->id, SKIT_LOOKUP(things->show, props, kind->id), NULL};
        add_names(things, things->kinds, &kind->aliases, thing);
        add_name(things, things->kinds, last_word(things->arena, kind->id), thing);
    }
}

void skit_things_init(SkitThings *things, SkitArena *arena, const SkitShow *show)
{
    *things = (SkitThings){arena, show, g_hash_table_new(g_str_hash, g_str_equal),
                           g_hash_table_new(g_str_hash, g_str_equal)};
    for (; show; show = show->stock)
        add_kinds(things, show);
}

void skit_things_clear(SkitThings *things)
{
    g_hash_table_unref(things->kinds);
    g_hash_table_unref(things->in_set);
}

static SkitThing element_thing(const SkitThings *things, const SkitSet *set,
                               const SkitElement *element)
{
    SkitThing *behind = NULL;
    SKIT_EACH (const SkitMark, mark, set->marks) {
        if (!behind && skit_same(mark->behind, element->id)) {
            behind = SKIT_NEW(things->arena, SkitThing);
            behind->id = mark->id;
        }
    }
    return (SkitThing){element->id, NULL, SKIT_LOOKUP(things->show, furniture, element->kind),
                       behind};
}

/* Own names go in before those of kinds, so that "chair" is the element called that, and not the
 * first stool. */
void skit_things_enter_set(SkitThings *things, const SkitSet *set)
{
    GHashTable *table = things->in_set;
    g_hash_table_remove_all(table);
    SKIT_EACH (const SkitElement, element, set->elements)
        add_name(things, table, element->id, element_thing(things, set, element));
    SKIT_EACH (const SkitPropPlacement, prop, set->props) {
        const char *kind = prop->kind ? prop->kind : prop->id;
        SkitThing thing = {prop->id, SKIT_LOOKUP(things->show, props, kind), NULL};
        if (!thing.kind)
            continue;
        add_name(things, table, prop->id, thing);
        add_name(things, table, kind, thing);
        add_names(things, table, &thing.kind->aliases, thing);
    }
    SKIT_EACH (const SkitElement, element, set->elements)
        add_names(things, table, &element->aliases, element_thing(things, set, element));
    SKIT_EACH (const SkitElement, element, set->elements)
        add_name(things, table, element->kind, element_thing(things, set, element));
    SKIT_EACH (const SkitElement, element, set->elements) {
        SkitThing thing = element_thing(things, set, element);
        if (thing.furniture)
            add_names(things, table, &thing.furniture->aliases, thing);
    }
    SKIT_EACH (const SkitMark, mark, set->marks)
        add_name(things, table, mark->id, (SkitThing){.id = mark->id});
    add_name(things, table, SKIT_WALL, (SkitThing){.id = SKIT_WALL});
}

void skit_things_add_furniture(SkitThings *things, const char *id, const SkitFurniture *kind)
{
    add_name(things, things->in_set, id, (SkitThing){id, NULL, kind});
    add_name(things, things->in_set, kind->id, (SkitThing){id, NULL, kind});
}

const SkitThing *skit_thing_in_set(const SkitThings *things, const char *slug)
{
    return slug ? g_hash_table_lookup(things->in_set, slug) : NULL;
}

static const SkitThing *thing_called(const SkitThings *things, const char *slug)
{
    const SkitThing *thing = skit_thing_in_set(things, slug);
    return thing ? thing : g_hash_table_lookup(things->kinds, slug);
}

const SkitThing *skit_thing_named(const SkitThings *things, const SkitWord *first,
                                  const SkitWord *last)
{
    const SkitThing *thing = NULL;
    if (last - first >= longest_name)
        first = last - longest_name + 1;
    for (; first <= last && !thing; first++) {
        const char *slug = skit_words_slug(things->arena, first, last);
        thing = thing_called(things, slug);
        if (!thing && skit_word_is_plural(last)) {
            int before = (int)(strlen(slug) - strlen(last->lower));
            thing = thing_called(
                things, skit_format(things->arena, "%.*s%s", before, slug, last->singular));
        }
    }
    return thing || !last->noun->sense ? thing : thing_called(things, last->noun->sense);
}

const SkitThing *skit_furniture_called(const SkitThings *things, const char *name)
{
    const SkitWord *word = name ? skit_words(things->arena, name).items : NULL;
    const SkitThing *thing = word ? skit_thing_named(things, word, word) : NULL;
    return thing && thing->furniture ? thing : NULL;
}

const char *skit_sound_named(const SkitThings *things, const SkitWord *word)
{
    for (const SkitShow *show = things->show; show; show = show->stock)
        SKIT_EACH (const SkitEffect, effect, show->sounds)
            if (skit_word_inflects(word, effect->id) ||
                skit_word_inflects_any(word, &effect->words))
                return effect->id;
    return NULL;
}

const SkitPropState *skit_state_named(const SkitPropKind *kind, const SkitWord *word)
{
    SKIT_EACH (const SkitPropState, state, kind->states)
        if (skit_word_inflects_any(word, &state->words))
            return state;
    return NULL;
}
