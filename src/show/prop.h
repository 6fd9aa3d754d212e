/* Props are the things that people can pick up. A prop's position is the middle of its base. */
#pragma once

#include "show/art.h"

typedef struct {
    const char *id;
    SkitStrings words; /* Uninflected verbs that put the prop in this state: "boil". */
    const char *sound; /* Heard as the state begins. */
    float rattle_deg;
    SkitVec2 steam;      /* Optional: the point of the art that it puffs from. */
    SkitArt art;         /* Drawn over the kind's. */
    const char *picture; /* In place of the kind's. */
} SkitPropState;

typedef struct {
    const char *id;
    const char *base; /* The kind that gives whatever this one leaves out. */
    SkitStrings aliases;
    SkitVec2 size_m;                 /* Width and height. */
    float grip_m;                    /* How far above its base a hand holds it. */
    float overhang_m;                /* How far it stands out beyond the fingers. */
    float points_deg;                /* Optional: the way of its art that a hand points. */
    SKIT_LIST(SkitPropState) states; /* It starts in the first. */
    SkitColor color;
    SkitColor drink;     /* Of the drops that it sheds in a float. */
    SkitArt art;         /* It points to the right. */
    const char *picture; /* Under its art. */
    SkitWhere where;
} SkitPropKind;

/* One prop, as a scene opens. */
typedef struct {
    const char *id;
    const char *kind; /* Left out, it is the id. */
    const char *held_by;
    const char *on; /* An element or a mark. */
    const char *state;
    SkitColor color;
    bool stays; /* Where the last scene in this set left it, if it did. */
    SkitWhere where;
} SkitPropPlacement;

typedef SKIT_LIST(SkitPropPlacement) SkitPropPlacements;

extern const SkitRecord skit_prop_kind_record, skit_prop_placement_record;
