/* The hair, hats and clothes that looks are put together from. */
#pragma once

#include "show/character.h"

typedef struct SkitShow SkitShow;

typedef struct {
    const char *id;
    SkitWhere where;
} SkitWardrobeItem;

extern const SkitRecord skit_wardrobe_item_record;

/* Fills whatever the character's look leaves out, from its pronouns, age and seed, so that it is
 * told apart from `others`, who are cast already. A complete look is left as it is. A name that
 * the wardrobe lacks is an error. */
bool skit_look_cast(SkitArena *arena, const SkitShow *show, SkitCharacter *character,
                    const SkitCharacter *const *others, size_t other_count, SkitDiags *diags);

/* Copies the rows that a cast look is drawn from into `library`, each once. */
void skit_look_embed(SkitArena *arena, const SkitShow *show, const SkitLook *look,
                     SkitShow *library);

/* Whether a stored look is complete, and `library` has all that it is drawn from. */
bool skit_look_check(const SkitShow *library, const SkitCharacter *character, SkitDiags *diags);

/* The top of a cast look's head, hair or hat, in metres above the cranium's centre. It allows for
 * a hat that lifts by `float_weight`. */
float skit_look_crown_m(const SkitShow *show, const SkitLook *look, float float_weight);
