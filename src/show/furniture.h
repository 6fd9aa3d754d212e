/* A kind of furniture. Its own space has the origin at the middle of its base, and faces +Z. */
#pragma once

#include "show/piece.h"

typedef struct {
    SkitVec3 position; /* On top of the seat, under the sitter's hips. */
    float facing_deg;
} SkitSeat;

/* A part that two hands work at. It lies along the furniture's X. */
typedef struct {
    const char *id; /* What gestures know it by: "keyboard". */
    SkitVec3 position;
    float width_m;
} SkitHandhold;

typedef struct {
    const char *id;
    SkitStrings aliases;
    SkitVec3 size_m; /* Width, height and depth. */
    const char *replaces;
    bool solid; /* People walk round it, and it can hide them from a camera. */
    bool door;  /* A way on and off stage. It stands in a wall and faces into the set. */
    SKIT_LIST(SkitSeat) seats;
    SKIT_LIST(SkitSeat) berths; /* Where people lie. A berth faces the way that their feet point. */
    SKIT_LIST(SkitVec3) spots;  /* Where props stand, best first. */
    SKIT_LIST(SkitHandhold) handholds;
    const char *color; /* A paint, for the pieces that have none of their own. */
    SkitPieces pieces;
    SkitVec2 doorway_m; /* The width and height of a door's opening. */
    bool slides;
    SkitPieces leaf; /* What opens, as it looks when shut. */
    SkitWhere where;
} SkitFurniture;

extern const SkitRecord skit_furniture_record;
