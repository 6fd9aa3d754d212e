#include "motion/clips.h"

#include <glib.h>

#include "base/data.h"
#include "base/file.h"
#include "base/json.h"
#include "base/names.h"

const SkitBody skit_usual_body = {
    .hip_height_m = 0.76f,
    .torso_m = 0.52f,
    .neck_m = 0.02f,
    .head_m = 0.19f,
    .chin = 1.1f,
    .shoulder_m = 0.19f,
    .waist_m = 0.16f,
    .hip_m = 0.17f,
    .arm_m = 0.052f,
    .leg_m = 0.076f,
    .hand_m = 0.165f,
    .foot_m = 0.22f,
};

static const SkitField table_fields[] = {
    {"joints", SKIT_NESTED(SkitClipTable, joints, skit_joint_map_record),
     .doc = "The rig's own names for any stock joints that are not found by themselves."},
    {"clips", SKIT_ROWS(SkitClipTable, clips, skit_clip_row_record), .unique = true,
     .max_count = 1024, .doc = "A row for each new animation."},
};
const SkitRecord skit_clip_table_record = {"clip table", SKIT_RECORD(SkitClipTable, table_fields)};

static bool read_table(SkitClips *clips, const SkitClipsDesc *desc, SkitDiags *diags)
{
    SkitArena *arena = clips->arena;
    skit_data_read(arena, "clips", &skit_clip_table_record, &clips->stock);
    if (desc->table) {
        const char *text = skit_read_text(arena, desc->table, diags);
        if (!text || !skit_json_read_text(arena, &skit_clip_table_record, text, desc->table,
                                          &clips->table, diags))
            return false;
    }
    clips->source = (SkitClipSource){.rows = &clips->table.clips, .stock = &clips->stock.clips};
    return true;
}

static bool read_rig(SkitClips *clips, const char *path, SkitDiags *diags)
{
    if (!path) {
        clips->rig = skit_rig_stock(clips->arena, &skit_usual_body);
    } else if ((clips->gltf = skit_gltf_read(clips->arena, path, diags))) {
        clips->rig = skit_rig_from_gltf(clips->arena, clips->gltf, &clips->table.joints,
                                        &clips->unlike, diags);
        clips->source.animations = clips->gltf->animations.items;
        clips->source.animation_count = clips->gltf->animations.count;
    }
    clips->source.rig = clips->rig;
    if (clips->rig && !clips->unlike) {
        SkitClipSource stock = {.rig = clips->rig, .stock = &clips->stock.clips};
        clips->stand = skit_clip_build(clips->arena, &stock, "stand", diags);
    }
    return clips->rig != NULL;
}

/* The row or stock clip, from this one down through its bases, that only a person can play. */
static const SkitClipRow *row_for_a_person(const SkitClips *clips, const char *name)
{
    for (size_t depth = 0; name && depth <= clips->table.clips.count; depth++) {
        const SkitClipRow *row = SKIT_FIND(clips->table.clips, name);
        if (!row)
            return SKIT_FIND(clips->gltf->animations, name) ? NULL
                                                            : SKIT_FIND(clips->stock.clips, name);
        SKIT_EACH (const SkitLayerRow, layer, row->layers)
            if (layer->reach.to || layer->ground.on || layer->step.stride > 0 ||
                layer->add.plant_feet)
                return row;
        name = row->base;
    }
    return NULL;
}

static const SkitClip *build(SkitClips *clips, const SkitClipSource *source, const char *name,
                             const SkitClipRow *needy, SkitDiags *diags)
{
    if (!clips->unlike || !needy)
        return skit_clip_build(clips->arena, source, name, diags);
    if (!skit_diags_find(diags, "rig.not_humanoid")) {
        skit_error(diags, skit_where_file(clips->gltf->path), "rig.not_humanoid",
                   "\"%s\" is for a person, and this rig is not one: %s", needy->name,
                   clips->unlike);
        skit_hint(diags, "if it is, name its joints in the table's \"joints\"; if not, base the "
                         "row on one of the rig's own animations");
    }
    return NULL;
}

const SkitClip *skit_clips_find(SkitClips *clips, const char *name, SkitDiags *diags)
{
    for (size_t i = 0; i < clips->rows.count; i++)
        if (skit_same(clips->rows.items[i]->name, name))
            return clips->rows.items[i];
    return build(clips, &clips->source, name, clips->unlike ? row_for_a_person(clips, name) : NULL,
                 diags);
}

static bool keep(SkitClips *clips, const SkitClip *clip)
{
    if (clip)
        SKIT_PUSH(clips->arena, clips->rows, clip);
    return clip != NULL;
}

static bool build_rows(SkitClips *clips, bool stock_too, SkitDiags *diags)
{
    bool sound = true;
    SKIT_EACH (const SkitClipRow, row, clips->table.clips)
        sound &= keep(clips, skit_clips_find(clips, row->name, diags));

    SkitClipSource stock = clips->source;
    stock.animation_count = 0;
    SKIT_EACH (const SkitClipRow, row, clips->stock.clips)
        if (stock_too && !SKIT_FIND(clips->table.clips, row->name))
            sound &= keep(clips, build(clips, &stock, row->name, row, diags));
    return sound;
}

SkitClips *skit_clips_open(const SkitClipsDesc *given, SkitDiags *diags)
{
    SkitClipsDesc desc = {0};
    memcpy(&desc, given, MIN(given->size, sizeof desc));
    SkitArena *arena = skit_arena_new();
    SkitClips *clips = SKIT_NEW(arena, SkitClips);
    clips->arena = arena;
    clips->table_path = skit_strdup(arena, desc.table);
    if (read_table(clips, &desc, diags) && read_rig(clips, desc.rig, diags) &&
        build_rows(clips, desc.stock, diags))
        return clips;
    skit_clips_close(clips);
    return NULL;
}

void skit_clips_close(SkitClips *clips)
{
    if (!clips)
        return;
    skit_gltf_close(clips->gltf);
    skit_arena_free(clips->arena);
}

size_t skit_clips_count(const SkitClips *clips)
{
    return clips->rows.count;
}

const SkitClip *skit_clips_at(const SkitClips *clips, size_t index)
{
    return index < clips->rows.count ? clips->rows.items[index] : NULL;
}

const char *skit_clip_name(const SkitClip *clip)
{
    return clip->name;
}

float skit_clip_duration_sec(const SkitClip *clip)
{
    return clip->duration_sec;
}

bool skit_clip_loops(const SkitClip *clip)
{
    return clip->loop;
}

size_t skit_clips_joint_count(const SkitClips *clips)
{
    return clips->rig->joint_count;
}

const char *skit_clips_joint_name(const SkitClips *clips, size_t joint)
{
    return joint < clips->rig->joint_count ? clips->rig->joints[joint].name : NULL;
}

int skit_clips_joint_parent(const SkitClips *clips, size_t joint)
{
    return joint < clips->rig->joint_count ? clips->rig->joints[joint].parent : SKIT_NO_JOINT;
}

int skit_clips_find_joint(const SkitClips *clips, const char *name)
{
    const SkitRig *rig = clips->rig;
    int32_t stock = skit_name_index(skit_joint_names, name);
    if (stock >= 0 && rig->stock[stock] != SKIT_NO_JOINT)
        return rig->stock[stock];
    for (size_t i = 0; i < rig->joint_count; i++)
        if (skit_same(rig->joints[i].name, name))
            return (int)i;
    return SKIT_NO_JOINT;
}

bool skit_clips_is_bone(const SkitClips *clips, size_t joint)
{
    return !clips->gltf || clips->gltf->sources[joint].bone ||
           skit_rig_stock_joint(clips->rig, (int32_t)joint) < SKIT_JOINT_COUNT;
}

const char *skit_clips_label(const SkitClips *clips, size_t joint)
{
    SkitJoint stock = skit_rig_stock_joint(clips->rig, (int32_t)joint);
    return stock < SKIT_JOINT_COUNT ? skit_joint_names[stock] : clips->rig->joints[joint].name;
}
