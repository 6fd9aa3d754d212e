/* Every posture, gait and gesture is a row in a clip table. These are the rows as they are written;
 * motion/clip.h makes them ready to play. */
#pragma once

#include "base/fields.h"

/* `frames` in a row count steps of this rate, whatever the film's. */
#define SKIT_CLIP_FPS 24

typedef enum {
    SKIT_ROLE_NONE,
    SKIT_ROLE_POSTURE, /* Named as the posture is: stand, sit, sit_floor, ... */
    SKIT_ROLE_GAIT,
    SKIT_ROLE_GESTURE,
    SKIT_ROLE_SUPPORT, /* Played without being asked for, so every Timeline embeds it. */
} SkitClipRole;

typedef enum {
    SKIT_CHECK_SEATED_DEATH,
    SKIT_CHECK_LOOP_SEAM,
    SKIT_CHECK_PLANTED,
    SKIT_CHECK_FLOOR,
    SKIT_CHECK_WALL,
    SKIT_CHECK_POPS,
    SKIT_CHECK_COUNT
} SkitClipCheck;

extern const char *const skit_clip_check_names[];

/* Which hand a gesture is made with. Rows are written for the right, and mirrored for the left. */
typedef enum {
    SKIT_LEAD_RIGHT,     /* Unless only the left is free. */
    SKIT_LEAD_UPSTAGE,   /* The free one that is further from the camera, and so in silhouette. */
    SKIT_LEAD_DOWNSTAGE, /* The nearer, whose wind-up the body would otherwise hide. */
    SKIT_LEAD_PROP,      /* The one that holds a prop. */
} SkitLeadHand;

/* Keys stand along the clip, from 0 at its start to 1 at its end. */
typedef struct {
    float at, weight;
} SkitWeightKey;

typedef struct {
    float at, x, y, z;
} SkitPathKey;

/* When a layer acts, and on which side. */
typedef struct {
    SKIT_LIST(SkitWeightKey) keys;
    bool once;
    int32_t repeat;
    bool mirror;
    float lag;
} SkitLayerTiming;

typedef enum { SKIT_UNIT_METRE, SKIT_UNIT_LEG, SKIT_UNIT_TORSO } SkitMoveUnit;

typedef struct {
    const char *to;
    const char *turn;
    SkitVec3 move;
    SkitMoveUnit unit;
    bool plant_feet;
    SkitLayerTiming timing;
} SkitAddLayer;

/* Whose joint a reach is placed from. */
typedef enum { SKIT_OF_SELF, SKIT_OF_TARGET, SKIT_OF_BOTH } SkitReachOwner;

typedef struct {
    const char *to;
    const char *from;
    SkitReachOwner of;
    SkitVec3 at, by;
    SKIT_LIST(SkitPathKey) path;
    SkitVec3 bend, aim, palm;
    unsigned shape; /* One more than a SkitHandShape; 0 where not given. */
    float tip_deg;
    SkitLayerTiming timing;
} SkitReachLayer;

typedef enum { SKIT_ON_NOTHING, SKIT_ON_FLOOR, SKIT_ON_SEAT, SKIT_ON_WALL } SkitSurface;

typedef struct {
    SkitSurface on;
    const char *to;
    SkitLayerTiming timing;
} SkitGroundLayer;

typedef struct {
    float stride, stance, lift, roll_deg;
    bool hands;
} SkitStepLayer;

typedef struct {
    float eyes_shut, mouth_open, look_away, wink, pucker, close_in;
    SkitVec2 glance;
    SkitVec3 brows;
    float smile, squint;
    SkitLayerTiming timing;
} SkitFaceLayer;

typedef enum {
    SKIT_LAYER_ADD,
    SKIT_LAYER_REACH,
    SKIT_LAYER_GROUND,
    SKIT_LAYER_STEP,
    SKIT_LAYER_FACE,
} SkitLayerKind;

/* Exactly one of these is given. */
typedef struct {
    SkitAddLayer add;
    SkitReachLayer reach;
    SkitGroundLayer ground;
    SkitStepLayer step;
    SkitFaceLayer face;
    SkitWhere where;
} SkitLayerRow;

typedef struct {
    const char *name;
    const char *base;
    SkitClipRole role;
    int32_t hold;   /* Optional. */
    int32_t frames; /* A gesture's own length; optional where the base gives it. */
    bool loop;
    int32_t onset; /* Of a gesture that can be held: the steps it takes to reach the held pose. */
    int32_t fade;  /* The steps that a gesture takes to come in, and to go. */
    SkitLeadHand hand;
    float speed_mps;   /* A gait's pace, for a body of usual height. */
    float range_m;     /* Of a gesture that touches its target: how near the target has to be. */
    const char *reply; /* The gesture that its target plays at the same time. */
    const char *expression; /* The face that goes with a gesture. */
    bool stands;            /* A sitter gets up for it. */
    SkitStrings props;      /* What a gesture is made with: the leading hand's, then the other's. */
    SkitStrings works_at;   /* The handholds and props that it reaches to as its "work". */
    bool on_top;            /* Without one, a table or a desk will do. */
    SKIT_LIST(SkitClipCheck) checks;
    SKIT_LIST(SkitLayerRow) layers;
    SkitWhere where;
} SkitClipRow;

typedef SKIT_LIST(SkitClipRow) SkitClipRows;

extern const SkitRecord skit_clip_row_record;

static inline bool skit_works_at_something(const SkitClipRow *row)
{
    return row->works_at.count > 0 || row->on_top;
}

SkitLayerKind skit_layer_kind(const SkitLayerRow *layer);

/* A `turn`, read: "X54 Y-3" is two steps. */
enum { SKIT_MAX_TURN_STEPS = 6 };

typedef struct {
    struct {
        size_t axis; /* 0 is X. */
        float angle_deg;
    } steps[SKIT_MAX_TURN_STEPS];
    size_t count;
} SkitTurn;

bool skit_turn_parse(const char *text, SkitTurn *turn);
