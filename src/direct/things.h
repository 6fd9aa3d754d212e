/* What a script may call props, furniture and sounds. */
#pragma once

#include <glib.h>

#include "direct/words.h"
#include "show/show.h"

/* A prop where it has a `kind`; else an element or a mark of the set. */
typedef struct SkitThing SkitThing;
struct SkitThing {
    const char *id;
    const SkitPropKind *kind;
    const SkitFurniture *furniture;
    const SkitThing *behind; /* The mark that is, if there is one. */
};

typedef struct {
    SkitArena *arena;
    const SkitShow *show;
    GHashTable *kinds;  /* Slug to SkitThing, for every kind of prop. */
    GHashTable *in_set; /* The same, for what is in this set. */
} SkitThings;

void skit_things_init(SkitThings *things, SkitArena *arena, const SkitShow *show);
void skit_things_clear(SkitThings *things);

/* `set` is resolved. */
void skit_things_enter_set(SkitThings *things, const SkitSet *set);

void skit_things_add_furniture(SkitThings *things, const char *id, const SkitFurniture *kind);

/* What the longest ending of these words names, in the singular or the plural, or NULL. */
const SkitThing *skit_thing_named(const SkitThings *things, const SkitWord *first,
                                  const SkitWord *last);
/* What this set has under a name that is already a slug, or NULL. `slug` may be NULL. */
const SkitThing *skit_thing_in_set(const SkitThings *things, const char *slug);
/* The piece of the set that answers to a name, or NULL. `name` may be NULL. */
const SkitThing *skit_furniture_called(const SkitThings *things, const char *name);

/* The id of the sound that this word calls for, or NULL. */
const char *skit_sound_named(const SkitThings *things, const SkitWord *word);

/* The state that this word puts such a prop in, or NULL. */
const SkitPropState *skit_state_named(const SkitPropKind *kind, const SkitWord *word);
