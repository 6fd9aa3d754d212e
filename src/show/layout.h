/* Where things are in a resolved set. */
#pragma once

#include "show/show.h"

enum { SKIT_MAX_WALLS = 6 };

/* The corners of the floor, from the front left, round the back, to the front right. Outdoors they
 * bound where people can go. */
size_t skit_set_outline(const SkitSet *set, SkitVec3 corners[SKIT_MAX_WALLS]);

/* How far inside the nearest wall a point is; negative outside. */
float skit_wall_clearance_m(const SkitSet *set, SkitVec3 point);

/* The point, pushed in until it is `margin_m` from every wall. */
SkitVec3 skit_keep_inside(const SkitSet *set, SkitVec3 point, float margin_m);

/* The middle of the acting area. */
SkitVec3 skit_set_centre(const SkitSet *set);

const SkitFurniture *skit_furniture_of(const SkitShow *show, const SkitElement *element);

/* A point of the furniture's own space, such as a seat, where this element stretches and puts it.
 */
SkitVec3 skit_element_point(const SkitElement *element, const SkitFurniture *furniture,
                            SkitVec3 local);

/* How far a point is from the element's footprint, along the floor; negative inside it. */
float skit_element_clearance_m(const SkitElement *element, SkitVec3 point);

/* Whether the straight way between two points passes through the element's box. */
bool skit_element_blocks(const SkitElement *element, SkitVec3 from, SkitVec3 to);

/* Whether people have to go round it. */
bool skit_is_obstacle(const SkitShow *show, const SkitElement *element);
