/* Furniture is built of pieces: a few rounded solids, and flat shapes painted on them. */
#pragma once

#include "base/fields.h"

typedef enum {
    /* Solids, which hide what is behind them. */
    SKIT_PIECE_BOX,      /* Its corners are round as seen from the front. */
    SKIT_PIECE_SLAB,     /* Its corners are round as seen from above. */
    SKIT_PIECE_CYLINDER, /* Upright. */
    SKIT_PIECE_BALL,
    SKIT_PIECE_FRAME, /* A box with its middle cut out. */
    SKIT_PIECE_PRISM,
    /* Paint, which lies on a solid or the floor. It faces +Z until it is turned. */
    SKIT_PIECE_PANEL,
    SKIT_PIECE_DISC,
    SKIT_PIECE_POLYGON,
    SKIT_PIECE_STROKE,
    SKIT_PIECE_GLOW,
    SKIT_PIECE_PICTURE,
} SkitPieceShape;

typedef enum { SKIT_SEEN_ALWAYS, SKIT_SEEN_BY_DAY, SKIT_SEEN_AT_NIGHT } SkitSeenWhen;

typedef struct {
    int32_t count;
    SkitVec3 step_m;
    float sweep_deg;
    SkitVec3 scatter_m;
    float shrink;
} SkitRepeat;

/* Each repeats all the copies that those before it made. */
typedef SKIT_LIST(SkitRepeat) SkitRepeats;

enum { SKIT_MAX_PIECE_POINTS = 32, SKIT_MAX_REPEATS = 3 };

/* Its colours are paints: see show/decor.h. */
typedef struct {
    SkitPieceShape shape;
    SkitVec3 position; /* Its centre. */
    SkitVec3 size_m;
    SkitVec2 face_m; /* The size of a flat one. */
    SKIT_LIST(SkitVec2) points;
    float depth_m, width_m, round_m, taper;
    SkitVec3 turn_deg;
    const char *color, *fade_to;
    SkitStrings colors;
    float tone;
    bool ink, lit, inside;
    SkitSeenWhen when;
    SkitRepeats repeat;
    const char *picture;
    bool stands;
} SkitPiece;

typedef SKIT_LIST(SkitPiece) SkitPieces;

extern const SkitRecord skit_piece_record, skit_repeat_record;

/* How many copies there are in all: 1 for no repeats. */
size_t skit_repeat_count(const SkitRepeats *repeats);
