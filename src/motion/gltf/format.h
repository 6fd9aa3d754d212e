/* What the reader and the writer both know of the format. */
#pragma once

#include "motion/gltf/gltf.h"

enum {
    GLB_MAGIC = 0x46546C67, /* "glTF" */
    GLB_JSON = 0x4E4F534A,
    GLB_BINARY = 0x004E4942,
    GLB_HEADER_BYTES = 12,
    GLB_CHUNK_HEADER_BYTES = 8,
};

enum {
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE,
    GLTF_SHORT,
    GLTF_UNSIGNED_SHORT,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT,
};

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "glTF's numbers are copied as they are");

/* 0 for what is no type. */
static inline size_t skit_gltf_type_bytes(size_t type)
{
    switch (type) {
    case GLTF_BYTE:
    case GLTF_UNSIGNED_BYTE: return 1;
    case GLTF_SHORT:
    case GLTF_UNSIGNED_SHORT: return 2;
    case GLTF_UNSIGNED_INT:
    case GLTF_FLOAT: return 4;
    default: return 0;
    }
}

static inline size_t skit_gltf_path_width(SkitGltfPath path)
{
    return path == SKIT_PATH_ROTATION ? 4 : 3;
}

/* The numbers of a transform that a path names. */
#define SKIT_GLTF_PART(transform, path)                                                            \
    ((path) == SKIT_PATH_TRANSLATION ? (transform)->translation.raw                                \
     : (path) == SKIT_PATH_ROTATION  ? (transform)->rotation.raw                                   \
                                     : (transform)->scale.raw)

/* The file that a URI names, from the folder of `beside`. NULL for a URL or an absolute path. */
const char *skit_gltf_uri_path(SkitArena *arena, const char *beside, const char *uri);

/* NULL, or the reason why the file could not be read. */
const char *skit_gltf_load(SkitArena *arena, const char *path, size_t most_bytes, SkitBytes *file);
