/* A set is X by Z metres, centred on the origin. It is played and shot from its +Z side, as a
 * stage is from the house: the action is in the back half, and cameras stand in the front. */
#pragma once

#include "base/camera.h"
#include "show/decor.h"
#include "show/effect.h"
#include "show/piece.h"
#include "show/prop.h"

typedef struct SkitShow SkitShow;

typedef struct {
    const char *id;
    const char *kind; /* Of furniture. */
    SkitStrings aliases;
    SkitVec3 position; /* The middle of its base. */
    float facing_deg;
    SkitVec3 size_m;    /* Stretches the kind. */
    const char *color;  /* A paint, in place of the kind's. */
    SkitRepeats repeat; /* Of dressing only. */
    bool for_extras;    /* They sit in it, unless the cast need it. */
    SkitWhere where;
} SkitElement;

typedef SKIT_LIST(SkitElement) SkitElements;

/* A named place to stand. The mark `centre` is the middle of the acting area. */
typedef struct {
    const char *id;
    SkitVec3 position;
    float facing_deg;    /* Optional. */
    const char *behind;  /* The element that somebody on it is behind. */
    SkitStrings post_of; /* Words for those whose usual place it is, or SKIT_ANYBODY. */
    bool seated;         /* They sit: at that element, or else in the nearest seat. */
} SkitMark;

#define SKIT_ANYBODY "anybody"

typedef struct {
    const char *id;
    SkitCamera camera;
    SkitWhere where;
} SkitSetup;

typedef enum { SKIT_DAY, SKIT_NIGHT, SKIT_DAWN, SKIT_DUSK } SkitTimeOfDay;
extern const char *const skit_time_of_day_names[];

/* Make one with skit_record_init. */
typedef struct {
    const char *id;
    const char *base; /* The set that gives whatever this one leaves out. */
    SkitStrings aliases;
    SkitStrings fallback_for; /* Words that choose it only where no set's alias fits. */
    bool outdoor;
    bool seated; /* A vehicle, whose seats are filled as a scene opens. */
    SkitVec2 size_m;
    float ceiling_m; /* Unset outdoors. */
    float corner_m;  /* The two back corners are cut off at 45 degrees, this far along each wall. */
    SkitDecor decor;
    SKIT_LIST(SkitDecor) variations; /* None, once it is resolved. */
    SkitSetSounds sounds;
    SkitElements elements;
    SkitElements dressing; /* Only seen: it has no ids, and is in nobody's way. */
    SKIT_LIST(SkitMark) marks;
    SKIT_LIST(SkitSetup) cameras;
    SkitPropPlacements props; /* In every scene here, unless the scene places them itself. */
    SkitWhere where;
    /* From skit_sets_rank: how many places with its base come before it, and the first of those. */
    size_t rank;
    const char *first_alike;
} SkitSet;

typedef SKIT_LIST(SkitSet) SkitSets;

/* Lets the places that share a base be told apart as they are resolved. */
void skit_sets_rank(SkitSets sets);

extern const SkitRecord skit_set_record, skit_element_record;

/* The set with nothing left out and no `base`: it has a size, a ceiling if indoors, a door if it
 * has walls, its colours, and a known kind and a size for every element. Resolving that again
 * changes nothing. `set` need not belong to the show. */
bool skit_set_resolve(SkitArena *arena, const SkitShow *show, const SkitSet *set, SkitSet *resolved,
                      SkitDiags *diags);

/* Whether a stored set is resolved, and `library` has its furniture. */
bool skit_set_check(const SkitShow *library, const SkitSet *set, SkitDiags *diags);

/* Adds to `library` whatever it lacks of the furniture that a resolved set's elements and dressing
 * are made of. */
void skit_set_embed_furniture(SkitArena *arena, const SkitShow *show, const SkitSet *set,
                              SkitShow *library);

typedef enum { SKIT_INDOORS_OR_OUT, SKIT_INDOORS, SKIT_OUTDOORS } SkitSetting;

/* The stock set that best stands for a place, given as a slug: "bricks-patio". `named` says
 * whether a word of the place chose it, or it is only the plain room or the plain outdoors. */
const SkitSet *skit_stock_set_for(const char *place, SkitSetting setting, bool *named);

/* The stock `outdoors` or `room`. */
const SkitSet *skit_plain_set(bool outdoor);
