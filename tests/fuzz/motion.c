/* Clip tables, glTF rigs and saved figures, each played as a game would play it. */
#include "base/data.h"
#include "base/json.h"
#include "fuzz/fuzz.h"
#include "motion/clips.h"
#include "motion/skin.h"
#include "skit/figure.h"

enum { longest_written_sec = 5 };

/* The stock rig and table, which take longer to read than any input. */
static SkitClips *stock_clips(FuzzRun *run)
{
    static SkitClips *clips;
    if (!clips)
        clips = skit_clips_open(&(SkitClipsDesc){sizeof(SkitClipsDesc)}, run->diags);
    return clips;
}

static void play(FuzzRun *run, SkitClips *clips, const SkitClipSource *source, const char *name)
{
    const SkitClip *clip = skit_clip_build(run->arena, source, name, run->diags);
    if (!clip)
        return;
    size_t count = skit_clips_joint_count(clips);
    SkitJointPose *poses = SKIT_NEW_ARRAY(run->arena, SkitJointPose, count);
    for (int third = -1; third <= 4; third++)
        skit_clips_sample(clips, clip, skit_clip_duration_sec(clip) * (float)third / 3, poses);
    if (skit_clip_duration_sec(clip) > longest_written_sec)
        return;
    SKIT_PUSH(run->arena, clips->rows, clip);
    if (run->size % 4 != 0)
        return;
    skit_free(skit_clips_bench(clips, clip, run->diags));
    SkitBaked *baked = skit_baked_new(clips, name, run->diags);
    if (baked)
        skit_baked_sample(baked, 0.4f, SKIT_NEW_ARRAY(run->arena, SkitMatrix, count));
    skit_baked_free(baked);
}

static bool read_clips(FuzzRun *run)
{
    SkitClips clips = *stock_clips(run);
    clips.arena = run->arena;
    if (!skit_json_read_text(run->arena, &skit_clip_table_record, run->text, "a.json", &clips.table,
                             run->diags))
        return false;
    clips.source.rows = &clips.table.clips;
    SKIT_EACH (const SkitClipRow, row, clips.table.clips)
        play(run, &clips, &clips.source, row->name);
    return true;
}

static bool read_gltf(FuzzRun *run)
{
    const char *path = fuzz_write_scratch(run, "rig.glb", run->text, run->size);
    SkitGltf *gltf = skit_gltf_read(run->arena, path, run->diags);
    SkitClips clips = {.arena = run->arena, .gltf = gltf};
    if (gltf)
        clips.rig =
            skit_rig_from_gltf(run->arena, gltf, &(SkitJointMap){0}, &clips.unlike, run->diags);
    if (clips.rig) {
        SkitClipSource source = {clips.rig, NULL, gltf->animations.items, gltf->animations.count,
                                 &stock_clips(run)->stock.clips};
        if (gltf->animations.count)
            play(run, &clips, &source, gltf->animations.items[0].name);
        if (!clips.unlike)
            play(run, &clips, &source, "walk");
        skit_free(skit_clips_rig_json(&clips));
        if (run->size % 8 == 0)
            skit_clips_write_glb(&clips, fuzz_scratch_path(run, "written.glb"), run->diags);
    }
    skit_gltf_close(gltf);
    return clips.rig != NULL;
}

static bool read_figure(FuzzRun *run)
{
    SkitClips clips = *stock_clips(run);
    clips.arena = run->arena;
    SkitFigure *figure = skit_figure_load(&clips, run->text, run->diags);
    if (!figure)
        return false;
    SkitMatrix matrices[SKIT_JOINT_COUNT];
    float point[3] = {0};
    char words[64];
    for (int step = 0; step < 4; step++) {
        skit_figure_update(figure, step * step);
        skit_figure_matrices(figure, matrices);
        skit_figure_blood(figure, step % 2 ? SKIT_BLOOD_POOL : SKIT_BLOOD_STAIN, &(SkitBlood){0});
        skit_figure_push_out(figure, point, 0.3f);
        skit_figure_search_prompt(figure, point);
        skit_figure_describe(figure, words, sizeof words);
        skit_figure_die(figure, step * step, true);
        skit_figure_search(figure);
        skit_figure_take(figure, 0);
    }
    SkitFigure *again =
        skit_figure_load(&clips, skit_adopt(run->arena, skit_figure_save(figure)), run->diags);
    fuzz_promise(run, again);
    skit_figure_free(again);
    skit_figure_free(figure);
    return true;
}

static void gather_clips(FuzzRun *run, FuzzStock *stock)
{
    enum { every = 6 };
    const SkitClipRows *rows = &stock_clips(run)->stock.clips;
    for (size_t i = 0; i < rows->count; i++) {
        json_t *table =
            json_pack("{s[o]}", "clips", skit_json_write(&skit_clip_row_record, &rows->items[i]));
        fuzz_add_word(stock, "base", rows->items[i].name);
        fuzz_add_words(stock, table);
        if (i % every == 0)
            fuzz_add_json(stock, json_incref(table));
        json_decref(table);
    }
    fuzz_add_schema(stock, skit_json_schema(&skit_clip_table_record));
}

/* A person of a few triangles with a short animation, as Skit writes one; and a .gltf of our own
 * with what Skit does not write. */
static void gather_gltf(FuzzRun *run, FuzzStock *stock)
{
    const SkitRig *rig = stock_clips(run)->rig;
    SkitSkin skin = skit_mannequin(run->arena, rig);
    skin.vertices.count = 21;
    skin.corners.count = 60;
    SkitTransform locals[2][SKIT_JOINT_COUNT];
    for (size_t i = 0; i < SKIT_COUNT(locals); i++)
        skit_clips_pose(stock_clips(run), stock_clips(run)->stand, (float)i, locals[i]);
    SkitGltf *gltf = skit_gltf_of_rig(run->arena, rig, &skin);
    const char *path = fuzz_scratch_path(run, "seed.glb");
    skit_gltf_write(gltf, &(SkitGltfTake){"own", 2, (float[]){0, 0.1f}, locals[0]}, 1, path,
                    run->diags);
    fuzz_add_words(stock, gltf->json);
    skit_gltf_close(gltf);

    char *bytes = NULL;
    size_t size = 0;
    fuzz_promise(run, g_file_get_contents(path, &bytes, &size, NULL));
    g_ptr_array_add(stock->seeds, g_bytes_new_take(bytes, size));
    fuzz_add_json(stock, json_loads(fuzz_source_text(run, "tests/fuzz/seeds/arm.gltf"), 0, NULL));
}

static void gather_figure(FuzzRun *run, FuzzStock *stock)
{
    const char *carl = fuzz_source_text(run, "tests/frozen/carl-1.6.figure.json");
    fuzz_add_json(stock, json_loads(carl, 0, NULL));
    fuzz_add_json(stock, json_pack("{ss ss ss sb}", "schemaVersion", "1.6", "name", "ada", "idle",
                                   "stand", "wounded", true));
    SKIT_EACH (const SkitClipRow, row, stock_clips(run)->stock.clips) {
        fuzz_add_word(stock, "idle", row->name);
        fuzz_add_word(stock, "death", row->name);
    }
}

const FuzzReader fuzz_clips = {"clips", FUZZ_JSON, read_clips, gather_clips};
const FuzzReader fuzz_gltf = {"gltf", FUZZ_GLB, read_gltf, gather_gltf};
const FuzzReader fuzz_figure = {"figure", FUZZ_JSON, read_figure, gather_figure};
