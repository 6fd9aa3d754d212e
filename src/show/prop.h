/* Props are the things that people can pick up, and the movers that go about by themselves:
 * vehicles, animals and boulders. A prop's position is the middle of its base. */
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

typedef enum {
    SKIT_PART_STILL,
    SKIT_PART_ROLLS,
    SKIT_PART_STRIDES,
    SKIT_PART_WAGS,
    SKIT_PART_FLAPS,
    SKIT_PART_WHIRLS,
    SKIT_PART_SPINS,
    SKIT_PART_CALLS,
} SkitPartMotion;

/* A wheel, a leg, a wing, or the far side of a cabin. */
typedef struct {
    SkitPartMotion motion;
    bool behind;
    SkitVec2 pivot;
    float swing_deg;
    float phase;
    SkitArt art;
} SkitMovingPart;

typedef enum {
    SKIT_CARRIED, /* It is no mover, though it can still be sent rolling or flying. */
    SKIT_DRIVES,
    SKIT_SAILS,
    SKIT_FLIES,
    SKIT_WALKS,
    SKIT_ROLLS,
} SkitTravel;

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
    SkitArt back;        /* Drawn in place of its art while it is held to an ear. */
    SkitArt laid;        /* Drawn in place of its art while it is put down. */
    bool flat;           /* It lies face up when it is put down. */
    const char *picture; /* Under its art. */
    SkitVec2 muzzle;     /* Optional: the point of the art that flashes when it is fired. */
    bool pocket;         /* People carry one about them. */

    SkitTravel travel;
    float speed_mps;
    const char *sound, *call;
    SKIT_LIST(SkitVec2) seats; /* Points of the art. The driver's is first. */
    bool astride;
    SKIT_LIST(SkitMovingPart) parts;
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

static inline bool skit_is_mover(const SkitPropKind *kind)
{
    return kind->travel != SKIT_CARRIED;
}

/* The metres in one unit of its art. */
static inline float skit_prop_unit_m(const SkitPropKind *kind)
{
    return fmaxf(kind->size_m.x, kind->size_m.y);
}

extern const SkitRecord skit_prop_kind_record, skit_prop_placement_record;
