/* Which props a scene has, and which of them a noun stands for. */
#pragma once

#include "direct/director.h"

/* Starts a scene with the set's own props. One that `follows` the last has what people carried
 * there too, and in the `same_place` what they left lying. */
void skit_open_props(SkitDirector *d, bool follows, bool same_place);
/* Gives somebody who joins the scene what they carried in the last. */
void skit_hand_carried(SkitDirector *d, SkitPlayer *player);

/* Cues name people, props and furniture alike, so no two may share an id. */
bool skit_id_is_taken(const SkitDirector *d, const char *id);
/* The noun, with a number if that is taken. */
const char *skit_free_id(const SkitDirector *d, const char *noun);

/* These return NULL when the scene is full. `noun` gives the id. */
SkitSceneProp *skit_add_prop(SkitDirector *d, const char *noun, const SkitPropKind *kind);
SkitSceneProp *skit_add_named_prop(SkitDirector *d, const SkitNoun *noun);

/* The scene's own row for the prop, which is added if need be. */
SkitPropPlacement *skit_placement_of(SkitDirector *d, SkitSceneProp *prop);
void skit_open_in_hand(SkitDirector *d, SkitSceneProp *prop, SkitPlayer *player);

/* NULL where the scene has no such prop yet. `doer` may be NULL. */
SkitSceneProp *skit_find_prop(SkitDirector *d, const SkitNoun *noun, const SkitPlayer *doer,
                              bool taking);
/* Finds or adds it, and notes that it has been spoken of. */
SkitSceneProp *skit_prop_meant(SkitDirector *d, const SkitNoun *noun, const SkitPlayer *doer);
/* Returns `prop`, which may be NULL. */
SkitSceneProp *skit_mention_prop(const SkitDirector *d, SkitSceneProp *prop);

/* Puts a prop where a description has it: "A mug sits on the desk", "There is a book on the bed".
 */
void skit_note_prop_place(SkitDirector *d, const SkitClause *clause);

/* Whose it is said to be, by name, or NULL. */
SkitPlayer *skit_owner_of(SkitDirector *d, const SkitNoun *noun);

/* Whether the noun is a prop that somebody has let go of in the air. */
bool skit_prop_is_adrift(SkitDirector *d, const SkitNoun *noun);

typedef struct {
    size_t count;
    SkitSceneProp *latest; /* The last spoken of. */
} SkitPropsHeld;

SkitPropsHeld skit_props_held(const SkitDirector *d, const SkitPlayer *player);
