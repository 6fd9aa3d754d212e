/* Making a glTF file's joints into a rig that any row can be played on. Rows are written in the
 * body's own measures, so this is all the retargeting that there is. */
#pragma once

#include "motion/gltf/gltf.h"

/* A table's `joints`: the rig's own name for any of the stock joints. */
typedef struct {
    const char *names[SKIT_JOINT_COUNT];
    SkitWhere where;
} SkitJointMap;

extern const SkitRecord skit_joint_map_record;

/* Maps the joints, stands the figure on the origin facing +Z, lets a person's limbs hang and
 * measures the flesh. The rig takes over the file's `joints`. `*unlike` is NULL for a person, and
 * otherwise says why stock clips cannot be played. NULL after an error. */
const SkitRig *skit_rig_from_gltf(SkitArena *arena, SkitGltf *gltf, const SkitJointMap *map,
                                  const char **unlike, SkitDiags *diags);

/* Replaces a measured rig's guesses at its flesh with what its mesh shows, in the rest pose. */
void skit_flesh_from_skin(SkitArena *arena, SkitRig *rig, const SkitSkin *skin);

/* Curls a hand's finger joints, where it has any, toward a shape. */
void skit_shape_fingers(SkitPose *pose, SkitSide side, SkitGrip grip);
