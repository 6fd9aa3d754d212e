/* glTF 2.0 files, as .gltf or .glb. Every index and size is checked as a file is read, so what is
 * here can be trusted. The JSON is kept whole, so that what Skit has no use for is written back. */
#pragma once

#include <jansson.h>

#include "motion/clip.h"
#include "motion/skin.h"

enum {
    SKIT_GLTF_MOST_MB = 512, /* Of a file and the files that it names, together. */
    SKIT_GLTF_MOST_NODES = 2048,
    SKIT_GLTF_MOST_VERTICES = 2000000,
    SKIT_GLTF_MOST_TRIANGLES = 4000000,
    SKIT_GLTF_MOST_NUMBERS = 100000000, /* In all the accessors that are read. */
    SKIT_GLTF_LONGEST_SEC = 600,
};

typedef struct {
    const uint8_t *bytes;
    size_t size;
} SkitBytes;

typedef enum { SKIT_PATH_TRANSLATION, SKIT_PATH_ROTATION, SKIT_PATH_SCALE } SkitGltfPath;
extern const char *const skit_gltf_path_names[];

/* What the file says of a joint. */
typedef struct {
    int32_t node;       /* Its place among the file's nodes; -1 for joint 0. */
    SkitTransform rest; /* As the file has it. */
    bool bone;          /* A skin uses it, or the file has no skin. */
    bool keyed[3];      /* By SkitGltfPath: one of the file's animations sets it. */
} SkitGltfJoint;

typedef struct {
    const char *path; /* NULL where it was not read from a file. */
    json_t *json;
    SKIT_LIST(SkitBytes) buffers;

    /* Every node is a joint, with a name of its own, under a joint 0 that is no node. The two
     * arrays run in step; `joints` is for a rig to take over and re-pose. */
    SkitRigJoint *joints;
    SkitGltfJoint *sources;
    size_t joint_count;

    /* Each writes every joint but the first: those that it has no keys for, as the file has them.
     */
    SKIT_LIST(SkitAnimation) animations;
    SkitSkin skin;
} SkitGltf;

/* It lives in the arena, apart from its JSON, which skit_gltf_close frees. NULL after an error. */
SkitGltf *skit_gltf_read(SkitArena *arena, const char *path, SkitDiags *diags);

/* The document for a rig and a skin whose bones are its joints. It has no joint 0 of its own. */
SkitGltf *skit_gltf_of_rig(SkitArena *arena, const SkitRig *rig, const SkitSkin *skin);

void skit_gltf_close(SkitGltf *gltf);

/* An animation to be written: every joint's pose, at each of some rising times. */
typedef struct {
    const char *name;
    size_t pose_count;
    const float *times_sec;
    const SkitTransform *locals;
} SkitGltfTake;

/* Writes one .glb that needs no other file. A take replaces any animation of the same name. */
bool skit_gltf_write(const SkitGltf *gltf, const SkitGltfTake *takes, size_t take_count,
                     const char *path, SkitDiags *diags);
