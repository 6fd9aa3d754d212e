/* A table's rows, as animations in a .glb. */
#include "motion/clips.h"

/* In all of a table's rows. It keeps a .glb well under the format's 4 GB. */
static const size_t most_joint_poses = 20000000;

/* False where a pose is not all numbers. */
static bool record(SkitArena *arena, const SkitClips *clips, const SkitClip *clip,
                   SkitGltfTake *take)
{
    size_t count = (size_t)skit_clip_steps(clip) + 1, joints = clips->rig->joint_count;
    float *times_sec = SKIT_NEW_ARRAY(arena, float, count);
    SkitTransform *locals = SKIT_NEW_ARRAY(arena, SkitTransform, count * joints);
    *take = (SkitGltfTake){clip->name, count, times_sec, locals};
    for (size_t i = 0; i < count; i++) {
        times_sec[i] = skit_clip_step_sec(clip, (int32_t)i);
        skit_clips_pose(clips, clip, times_sec[i], locals + i * joints);
    }
    return skit_transforms_are_finite(locals, count * joints);
}

static bool fits(const SkitClips *clips, const char *path, SkitDiags *diags)
{
    size_t poses = 0;
    for (size_t i = 0; i < clips->rows.count; i++)
        poses += (size_t)skit_clip_steps(clips->rows.items[i]) + 1;
    if (poses * clips->rig->joint_count <= most_joint_poses)
        return true;
    skit_error(diags, skit_where_file(path), "clip.too_large",
               "%zu poses of %zu joints are too many for one file", poses, clips->rig->joint_count);
    skit_hint(diags, "split the table, or shorten its rows");
    return false;
}

static bool write_rows(SkitArena *arena, const SkitClips *clips, const char *path, SkitDiags *diags)
{
    SkitGltfTake *takes = SKIT_NEW_ARRAY(arena, SkitGltfTake, clips->rows.count);
    for (size_t i = 0; i < clips->rows.count; i++) {
        if (!record(arena, clips, clips->rows.items[i], &takes[i])) {
            skit_clips_report_overflow(clips, clips->rows.items[i], diags);
            return false;
        }
    }
    if (clips->gltf)
        return skit_gltf_write(clips->gltf, takes, clips->rows.count, path, diags);

    SkitSkin figure = skit_mannequin(arena, clips->rig);
    SkitGltf *gltf = skit_gltf_of_rig(arena, clips->rig, &figure);
    bool written = skit_gltf_write(gltf, takes, clips->rows.count, path, diags);
    skit_gltf_close(gltf);
    return written;
}

bool skit_clips_write_glb(const SkitClips *clips, const char *path, SkitDiags *diags)
{
    SkitArena *arena = skit_arena_new();
    bool written = skit_clips_may_write(clips, path, diags) && fits(clips, path, diags) &&
                   write_rows(arena, clips, path, diags);
    skit_arena_free(arena);
    return written;
}
