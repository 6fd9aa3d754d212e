/* Where in a set a gesture such as typing or steering finds something to put its hands on. */
#pragma once

#include "show/show.h"

typedef struct {
    SkitVec3 point;
    float facing_deg; /* Of somebody who is square on to it. */
    float width_m;
} SkitWorkplace;

/* Whether somebody at a floor point has this in front of them, near enough to lean to. */
bool skit_is_to_hand(SkitVec3 point, SkitVec3 from, float facing_deg);

/* The nearest of the row's handholds that is to hand. */
bool skit_find_handhold(const SkitShow *show, const SkitSet *set, const SkitClipRow *row,
                        SkitVec3 from, float facing_deg, SkitWorkplace *found);

/* A place on the table, desk or counter that is straight ahead. Its width is left as it is. */
bool skit_find_worktop(const SkitShow *show, const SkitSet *set, SkitVec3 from, float facing_deg,
                       SkitWorkplace *found);

typedef struct {
    float height_m;
    float clearance_m; /* From its edge, over the floor; below zero for a point that is over it. */
} SkitTabletop;

/* With no table, desk or counter that near the point, the height is 0 and the clearance `within_m`.
 */
SkitTabletop skit_nearest_tabletop(const SkitShow *show, const SkitSet *set, SkitVec3 point,
                                   float within_m);
