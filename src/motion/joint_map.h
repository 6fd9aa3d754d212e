/* Finding which of a rig's joints are the stock ones. Each of these fills in `rig->stock`. */
#pragma once

#include "motion/rig.h"

/* A rig's joints, as the file rests them, in the file's own space. */
typedef struct {
    SkitRig *rig;
    const SkitTransform *models;
    const bool *bones; /* The joints that are worth looking at. */
} SkitJointSearch;

/* By the names of Rigify, Mixamo, Unreal, KayKit and their like. */
void skit_map_by_names(const SkitJointSearch *search);

/* By the shape of the tree: two pairs of like limbs, with a head beyond the arms. */
void skit_map_by_shape(SkitArena *arena, const SkitJointSearch *search);

/* Fills in the hips, spine, chest, neck and head from where the limbs hang, since every convention
 * counts the joints of a back differently. */
void skit_map_trunk(const SkitJointSearch *search);

/* The side that a joint's name gives it, if any. */
bool skit_name_has_side(const char *name, SkitSide *side);

/* Whether `joint` is `above`, or beneath it. False where either is SKIT_NO_JOINT. */
bool skit_hangs_from(const SkitRig *rig, int32_t joint, int32_t above);

/* NULL where stock clips can be played on it; otherwise why not: "it has no hand.L". */
const char *skit_unlike_a_person(SkitArena *arena, const SkitJointSearch *search);
