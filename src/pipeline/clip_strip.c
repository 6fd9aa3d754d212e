/* A sheet with a row of poses for each clip. */
#include "skit/clip_strip.h"

#include <glib.h>

#include "motion/clips.h"
#include "motion/joint_map.h"
#include "pipeline/clay.h"
#include "pipeline/sheet.h"

enum { poses_across = 6, view_px = 250, most_clips = 56 };

/* The share of a view that the figure may fill. */
static const float filled_share = 0.88f;

typedef struct {
    const SkitClips *clips;
    SkitSkin skin;
    SkitTransform *models;
    SkitVec3 *points, *normals;
    uint8_t *rgba;
} Strip;

static bool is_held(const SkitRig *rig, const SkitSkinBone *bone)
{
    return bone->rigid && (skit_hangs_from(rig, bone->joint, rig->stock[SKIT_HAND_L]) ||
                           skit_hangs_from(rig, bone->joint, rig->stock[SKIT_HAND_R]));
}

/* A game's rig often holds every sword and shield that it may use, which would hide the figure. */
static SkitSkin empty_handed(SkitArena *arena, const SkitRig *rig, const SkitSkin *whole)
{
    if (!skit_skin_has_weights(whole))
        return *whole;
    SkitSkin skin = *whole;
    memset(&skin.corners, 0, sizeof skin.corners);
    for (size_t i = 0; i < whole->corners.count; i++)
        if (!is_held(rig, skit_skin_main_bone(whole, whole->corners.items[i - i % 3])))
            SKIT_PUSH(arena, skin.corners, whole->corners.items[i]);
    return skin;
}

/* A loop's last pose is its first, so it is left out. */
static int32_t step_in_column(const SkitClip *clip, int column)
{
    return skit_clip_steps(clip) * column / (clip->loop ? poses_across : poses_across - 1);
}

static void pose_skin(const Strip *strip, const SkitClip *clip, int32_t step)
{
    SkitPose pose =
        skit_clips_pose(strip->clips, clip, skit_clip_step_sec(clip, step), strip->models);
    skit_pose_models(&pose, strip->models);
    for (size_t i = 0; i < strip->skin.vertices.count; i++)
        strip->points[i] = skit_skin_point(&strip->skin, i, strip->models);
    skit_skin_normals(&strip->skin, strip->points, strip->normals);
}

static bool leans_on_wall(const SkitClip *clip)
{
    for (; clip && clip->row; clip = clip->base)
        SKIT_EACH (const SkitLayerRow, layer, clip->row->layers)
            if (layer->ground.on == SKIT_ON_WALL)
                return true;
    return false;
}

/* One view holds the floor and all of a clip's poses, so that what stays still is seen to. */
static SkitClayView view_of(const Strip *strip, const SkitClip *clip)
{
    SkitVec3 low = skit_v3(INFINITY, 0, INFINITY), high = glms_vec3_negate(low);
    for (int column = 0; column < poses_across; column++) {
        pose_skin(strip, clip, step_in_column(clip, column));
        SKIT_EACH (const uint32_t, corner, strip->skin.corners) {
            low = glms_vec3_minv(low, strip->points[*corner]);
            high = glms_vec3_maxv(high, strip->points[*corner]);
        }
    }
    return (SkitClayView){
        .width = view_px,
        .height = view_px,
        .centre_m = glms_vec3_center(low, high),
        .metres_a_pixel = glms_vec3_max(glms_vec3_sub(high, low)) / filled_share / view_px,
        .wall = leans_on_wall(clip),
    };
}

static void add_row(const Strip *strip, const SkitClip *clip, SkitSheet *sheet)
{
    SkitClayView view = view_of(strip, clip);
    SkitClayFigure figure = {&strip->skin, strip->points, strip->normals};
    SkitPixels cell = {strip->rgba, (size_t)view_px * 4, view_px, 2 * view_px};
    for (int column = 0; column < poses_across; column++) {
        int32_t step = step_in_column(clip, column);
        pose_skin(strip, clip, step);
        for (size_t half = 0; half < 2; half++) {
            view.from_side = half;
            skit_clay_draw(&figure, &view, strip->rgba + half * view_px * cell.stride);
        }
        g_autofree char *when = g_strdup_printf("step %d of %d", step, skit_clip_steps(clip));
        skit_sheet_add(sheet, &cell, clip->name, when);
    }
}

static bool draw(SkitArena *arena, const SkitClips *clips, const SkitClipStripDesc *desc,
                 SkitDiags *diags)
{
    const char *path = clips->gltf ? clips->gltf->path : NULL;
    Strip strip = {clips, path ? empty_handed(arena, clips->rig, &clips->gltf->skin)
                               : skit_mannequin(arena, clips->rig)};
    if (strip.skin.corners.count == 0) {
        skit_error(diags, skit_where_file(path), "rig.no_mesh", "this rig has no mesh to draw");
        skit_hint(diags, "export the figure with its skeleton");
        return false;
    }
    strip.models = SKIT_NEW_ARRAY(arena, SkitTransform, clips->rig->joint_count);
    strip.points = SKIT_NEW_ARRAY(arena, SkitVec3, strip.skin.vertices.count);
    strip.normals = SKIT_NEW_ARRAY(arena, SkitVec3, strip.skin.vertices.count);
    strip.rgba = skit_alloc(arena, (size_t)2 * view_px * view_px, 4);

    SkitSheet *sheet = skit_sheet_new(&(SkitSheetDesc){
        .title = path ? skit_adopt(arena, g_filename_display_basename(path)) : "The stock rig",
        .remark =
            "From the front, and from the figure's left. Red is inside the floor or the wall.",
        .cell_width = view_px,
        .cell_height = 2 * view_px,
        .columns = poses_across,
        .count = (int)desc->clip_count * poses_across,
    });
    for (size_t i = 0; i < desc->clip_count; i++)
        add_row(&strip, desc->clips[i], sheet);
    bool written = skit_sheet_write(sheet, desc->output, diags);
    skit_sheet_free(sheet);
    return written;
}

bool skit_clips_write_strip(const SkitClips *clips, const SkitClipStripDesc *given,
                            SkitDiags *diags)
{
    SkitClipStripDesc desc = {0};
    memcpy(&desc, given, MIN(given->size, sizeof desc));
    if (desc.clip_count == 0 || desc.clip_count > most_clips) {
        skit_error(diags, skit_where_file(desc.output), "strip.clip_count",
                   "a strip holds from 1 to %d clips, and this would have %zu", most_clips,
                   desc.clip_count);
        skit_hint(diags, "name the clips to draw");
        return false;
    }
    SkitArena *arena = skit_arena_new();
    bool written =
        skit_clips_may_write(clips, desc.output, diags) && draw(arena, clips, &desc, diags);
    skit_arena_free(arena);
    return written;
}
