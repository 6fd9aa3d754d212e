/* The hair, hats and clothes that looks are put together from. */
#pragma once

#include "show/art.h"
#include "show/character.h"

typedef struct SkitShow SkitShow;

/* Faces are measured in R, the cranium's radius, with drops below its centre. */
typedef struct {
    float jaw;    /* Its half-width. */
    float square; /* 0 for an oval jaw, and 1 for a box. */
    float nose, nose_length, nose_drop;
    float mouth, mouth_drop;
    float brow;
    float blush, lips;
} SkitHeadStyle;

typedef struct {
    SkitVec2 radii;
    float apart_deg;
    float pupil, iris;
    float lid, slant_deg;
    bool lashes;
} SkitEyeStyle;

typedef struct {
    SkitPaint top, bottom, cuffs, turn_ups, shins;
    float sleeves, legs; /* The share of the limb that is covered. */
    float waist;         /* The y on the torso at which the top gives way to the bottom. */
    float skirt;         /* The share of the thigh that the top hangs over. */
} SkitOutfitStyle;

typedef struct {
    const char *id;
    SkitWearKind kind;

    float cast_weight;
    SKIT_LIST(SkitPronouns) pronouns;
    SKIT_LIST(SkitAge) ages;
    SkitStrings traits;
    SkitStrings outfits;
    SkitLookColors colors;
    SKIT_LIST(SkitLookColors) colorways;

    SkitBody body;
    SkitHeadStyle head;
    SkitEyeStyle eyes;
    SkitOutfitStyle outfit;
    float hairline, temple_deg;
    bool covers_ears, tall;
    float lift; /* In R: how far a hat leaves the head in a float. */
    SkitArt art;
    SkitWhere where;
} SkitWardrobeItem;

extern const SkitRecord skit_wardrobe_item_record;

/* The row of one kind that a look names; NULL for none, and for a name that no such row has. */
const SkitWardrobeItem *skit_look_row(const SkitShow *show, const SkitLook *look,
                                      SkitWearKind kind);

/* Whether each name that the character's look gives is a row of the right kind. */
bool skit_look_check_names(const SkitShow *show, const SkitCharacter *character, SkitDiags *diags);

/* Fills whatever the character's look leaves out, from its pronouns, age, traits and seed, so that
 * it is told apart from `others`, who are cast already. A complete look is left as it is. A name
 * that the wardrobe lacks is an error. */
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
