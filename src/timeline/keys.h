/* Reading keys and spans at a frame. */
#pragma once

#include "timeline/timeline.h"

/* How many of a list's keys or spans have begun by this frame. */
#define SKIT_BEGUN(list, frame)                                                                    \
    skit_keys_begun((list).items, (list).count, sizeof *(list).items, frame)
size_t skit_keys_begun(const void *items, size_t count, size_t size, int32_t frame);

/* Puts keys or spans in order of time. Those that begin together keep their order. */
#define SKIT_SORT_BY_FRAME(list) skit_keys_sort((list).items, (list).count, sizeof *(list).items)
void skit_keys_sort(void *items, size_t count, size_t size);

/* Before the first key and after the last, these hold its value. A list has at least one key. */
SkitVec3 skit_vec3_at(const SkitVec3Keys *keys, int32_t frame);
float skit_number_at(const SkitNumberKeys *keys, int32_t frame);
/* From -180 to 180, turning the short way between keys. */
float skit_angle_at(const SkitNumberKeys *keys, int32_t frame);

/* The span that has a body off the floor at this frame, or NULL. */
const SkitFloatSpan *skit_float_at(const SkitFloatSpans *floats, int32_t frame);

/* The offset from the floor point: exactly zero outside a float and on its landing frame. */
SkitVec3 skit_lift_at(const SkitFloatSpans *floats, int32_t frame);

bool skit_on_stage_at(const SkitActor *actor, int32_t frame);
const SkitPostureKey *skit_posture_at(const SkitActor *actor, int32_t frame);
const SkitPropKey *skit_prop_place_at(const SkitProp *prop, int32_t frame);

/* In a script, the line of the cue that is playing; else the scene's own place. */
SkitWhere skit_where_at(const SkitTimedScene *scene, int32_t frame);
