/* A document under construction, with all of its numbers in one buffer. */
#pragma once

#include <glib.h>

#include "motion/gltf/format.h"

typedef struct {
    json_t *json;
    GByteArray *binary;
} SkitGltfWriter;

/* Adds an entry to a top-level list, which takes it over, and returns its index. */
json_int_t skit_gltf_append(SkitGltfWriter *w, const char *list, json_t *entry);

/* Returns the index of the new accessor. `width` is 1, 3, 4 or 16. */
json_int_t skit_gltf_add_accessor(SkitGltfWriter *w, const void *numbers, size_t count,
                                  size_t width, int type);

/* Gives an accessor of floats the min and max that glTF wants of times and positions. */
void skit_gltf_bound(SkitGltfWriter *w, json_int_t accessor, const float *numbers, size_t count,
                     size_t width);

json_t *skit_gltf_floats(const float *numbers, size_t count);
