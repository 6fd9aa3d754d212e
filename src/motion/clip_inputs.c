/* The files that clips are made from, none of which an output may replace. */
#include "base/file.h"
#include "motion/clips.h"
#include "motion/gltf/format.h"

static bool names_file(SkitArena *arena, const SkitGltf *gltf, const char *list, const char *path)
{
    const json_t *items = json_object_get(gltf->json, list);
    for (size_t i = 0; i < json_array_size(items); i++) {
        const char *uri = json_string_value(json_object_get(json_array_get(items, i), "uri"));
        if (uri && skit_same_file(path, skit_gltf_uri_path(arena, gltf->path, uri)))
            return true;
    }
    return false;
}

bool skit_clips_may_write(const SkitClips *clips, const char *path, SkitDiags *diags)
{
    const SkitGltf *gltf = clips->gltf;
    SkitArena *arena = skit_arena_new();
    bool is_input =
        skit_same_file(path, clips->table_path) ||
        (gltf && (skit_same_file(path, gltf->path) || names_file(arena, gltf, "buffers", path) ||
                  names_file(arena, gltf, "images", path)));
    skit_arena_free(arena);
    return !is_input || skit_report_output_is_input(path, diags);
}
