/* Reading and writing glTF, on files that are made here. */
#include <glib.h>

#include "base/rng.h"
#include "motion/gltf/format.h"
#include "support/check.h"
#include "support/rigs.h"

static const char *data_buffer(const void *bytes, size_t size)
{
    return skit_format(arena,
                       "{'byteLength': %zu, 'uri': 'data:application/octet-stream;base64,%s'}",
                       size, skit_adopt(arena, g_base64_encode(bytes, size)));
}

static const char *write_gltf(const char *members)
{
    const char *text = json_from(skit_format(arena, "{'asset': {'version': '2.0'}, %s}", members));
    return write_scratch("rig.gltf", text, strlen(text));
}

/* One node, and an animation "a" of one of its paths, with keys at 0 s and at `end_sec`. */
typedef struct {
    const char *path, *interpolation;
    float end_sec;
    const void *bytes;
    size_t size;
    const char *accessor, *view; /* Their own members. */
} Keyed;

static const char *keyed_members(const Keyed *k)
{
    const float times_sec[] = {0, k->end_sec};
    return skit_format(
        arena,
        "'nodes': [{'name': 'n'}], 'buffers': [%s, %s],"
        "'bufferViews': [{'buffer': 0, 'byteLength': 8}, {'buffer': 1, 'byteLength': %zu%s}],"
        "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 2, 'type': 'SCALAR'}, "
        "{%s}],"
        "'animations': [{'name': 'a', 'samplers': [{'input': 0, 'output': 1, 'interpolation': "
        "'%s'}],"
        " 'channels': [{'sampler': 0, 'target': {'node': 0, 'path': '%s'}}]}]",
        data_buffer(times_sec, sizeof times_sec), data_buffer(k->bytes, k->size), k->size,
        k->view ? k->view : "", k->accessor, k->interpolation, k->path);
}

static SkitClips *open_keyed(Keyed keyed)
{
    return open_table(NULL, write_gltf(keyed_members(&keyed)));
}

static SkitTransform node_at(SkitClips *clips, const char *name, float time_sec)
{
    return pose_at(clips, name, time_sec * SKIT_CLIP_FPS).locals[1];
}

#define FLOATS(count, type)                                                                        \
    "'bufferView': 1, 'componentType': 5126, 'count': " #count ", 'type': '" #type "'"

static const float rise[] = {0, 1, 0, 0, 3, 0};
static const Keyed rising = {"translation", "LINEAR", 1, rise, sizeof rise, FLOATS(2, VEC3)};

static void linear_keys_slide_and_step_keys_wait(void **state)
{
    assert_near(node_at(open_keyed(rising), "a", 0.25f).translation.y, 1.5, 1e-6);
    SkitClips *clips = open_keyed((Keyed){"scale", "STEP", 1, rise, sizeof rise, FLOATS(2, VEC3)});
    assert_near(node_at(clips, "a", 0.99f).scale.y, 1, 0);
    assert_near(node_at(clips, "a", 1).scale.y, 3, 0);
}

static void a_key_with_its_sign_flipped_turns_the_short_way(void **state)
{
    const float turns[] = {0, 0, 0, 1, -0.173648f, 0, 0, -0.984808f};
    SkitQuat half =
        node_at(open_keyed((Keyed){"rotation", "LINEAR", 1, turns, sizeof turns, FLOATS(2, VEC4)}),
                "a", 0.5f)
            .rotation;
    assert_near(half.x * copysignf(1, half.w), 0.087156, 1e-5);
    assert_near(fabsf(half.w), 0.996195, 1e-5);
}

static void a_wide_turn_goes_at_an_even_speed(void **state)
{
    const float turns[] = {0, 0, 0, 1, 0, 0.984808f, 0, 0.173648f};
    SkitQuat turn =
        node_at(open_keyed((Keyed){"rotation", "LINEAR", 1, turns, sizeof turns, FLOATS(2, VEC4)}),
                "a", 0.25f)
            .rotation;
    assert_near(skit_yaw_deg(skit_rotate(turn, skit_v3(0, 0, 1))), 40, 0.01);
}

static void cubic_tangents_are_not_values(void **state)
{
    const float keys[18] = {[4] = 1, [13] = 3},
                wanted[][2] = {{0, 1}, {0.25f, 1.3125f}, {0.5f, 2}, {1, 3}};
    SkitClips *clips =
        open_keyed((Keyed){"translation", "CUBICSPLINE", 1, keys, sizeof keys, FLOATS(6, VEC3)});
    for (size_t i = 0; i < SKIT_COUNT(wanted); i++)
        assert_near(node_at(clips, "a", wanted[i][0]).translation.y, wanted[i][1], 1e-6);
}

static void cubic_tangents_are_speeds_out_of_one_key_and_into_the_next(void **state)
{
    /* y = t squared, over 2 s. The first and last tangents lead nowhere, and must not be used. */
    const float keys[18] = {[1] = 99, [10] = 4, [13] = 4, [16] = 99, [6] = 1, [9] = 1, [12] = 2};
    SkitClips *clips =
        open_keyed((Keyed){"translation", "CUBICSPLINE", 2, keys, sizeof keys, FLOATS(6, VEC3)});
    assert_near(node_at(clips, "a", 0.5f).translation.y, 0.25, 1e-6);
    assert_near(node_at(clips, "a", 0.5f).translation.x, 0.5, 1e-6);
}

static void normalized_and_strided_numbers_are_read(void **state)
{
    const int16_t turns[] = {77, 77, 0, 0, 0, 32767, 77, 77, -32768, 0, 0, 32767};
    SkitClips *clips = open_keyed((Keyed){"rotation", "LINEAR", 1, turns, sizeof turns,
                                          "'bufferView': 1, 'byteOffset': 4, 'componentType': "
                                          "5122, 'normalized': true, 'count': 2, 'type': 'VEC4'",
                                          ", 'byteStride': 12"});
    assert_near(node_at(clips, "a", 1).rotation.x, -GLM_SQRT1_2, 1e-6);
    const uint8_t sizes[] = {255, 51, 0, 0, 0, 0};
    clips = open_keyed((Keyed){
        "scale", "STEP", 1, sizes, sizeof sizes,
        "'bufferView': 1, 'componentType': 5121, 'normalized': true, 'count': 2, 'type': 'VEC3'"});
    assert_near(node_at(clips, "a", 0).scale.y, 0.2, 1e-6);
}

static SkitClips *open_sparse(uint32_t place)
{
    const struct {
        uint32_t place;
        float value[3];
    } sparse = {place, {0, 8, 0}};
    return open_keyed(
        (Keyed){"translation", "LINEAR", 1, &sparse, sizeof sparse,
                "'componentType': 5126, 'count': 2, 'type': 'VEC3', 'sparse': {'count': 1,"
                " 'indices': {'bufferView': 1, 'componentType': 5125}, 'values': {'bufferView': 1, "
                "'byteOffset': 4}}"});
}

static void sparse_values_replace_zeroes_inside_the_accessor(void **state)
{
    assert_near(node_at(open_sparse(1), "a", 0.25f).translation.y, 2, 1e-6);
    assert_null(open_sparse(2));
    assert_reported("gltf.out_of_bounds");
}

static const char matrix_nodes[] =
    "'nodes': [{'translation': [1, 0, 0]},"
    " {'children': [0], 'matrix': [0, 0, -2, 0, 0, 2, 0, 0, 2, 0, 0, 0, 5, 6, 7, 1]}]";

static void a_matrix_places_children_that_come_before_it_and_have_no_names(void **state)
{
    SkitClips *clips = open_table("{'clips': [{'name': 'it'}]}", write_gltf(matrix_nodes));
    assert_near(glms_vec3_distance(joint_at(clips, "it", 0, "node_0"), skit_v3(5, 6, 5)), 0, 1e-5);
}

static void expect_refused(const char *code, const char *members)
{
    require(!open_table(NULL, write_gltf(members)), "this was read: %s", members);
    require(g_str_equal(SKIT_LAST(diags->list)->code, code), "wanted %s of %s\n%s", code, members,
            SKIT_LAST(diags->list)->message);
    assert_non_null(SKIT_LAST(diags->list)->hint);
}

static const char *changed(const char *text, const char *from, const char *to)
{
    g_autoptr(GString) copy = g_string_new(text);
    assert_int_equal(g_string_replace(copy, from, to, 1), 1);
    return skit_strdup(arena, copy->str);
}

static void each_fault_in_a_file_has_its_own_error(void **state)
{
    static const char *const faults[][3] = {
        {"gltf.bad_index", "'node': 0", "'node': 1"},
        {"gltf.bad_index", "'sampler': 0", "'sampler': 1"},
        {"gltf.bad_index", "'output': 1", "'output': -1"},
        {"gltf.bad_index", "'buffer': 1", "'buffer': 2"},
        {"gltf.bad_index", "'name': 'n'", "'mesh': 0"},
        {"gltf.out_of_bounds", "'count': 2", "'count': 3"},
        {"gltf.out_of_bounds", "'buffer': 0,", "'buffer': 0, 'byteOffset': 4,"},
        {"gltf.cut_off", "{'byteLength': 8", "{'byteLength': 9"},
        {"gltf.invalid", "'LINEAR'", "'CUBICSPLINE'"},
        {"gltf.invalid", "'LINEAR'", "'BEZIER'"},
        {"gltf.invalid", "'translation'", "'rotation'"},
        {"gltf.invalid", "'name': 'n'", "'rotation': [0, 0, 1]"},
        {"gltf.not_a_tree", "'name': 'n'", "'children': [0]"},
        {"gltf.not_a_tree", "{'name': 'n'}", "{}, {'children': [0]}, {'children': [0]}"},
        {"gltf.too_large", "'bufferView': 0, 'componentType': 5126, 'count': 2",
         "'componentType': 5126, 'count': 2000000000"},
        {"gltf.compressed", "'nodes'", "'extensionsUsed': ['EXT_meshopt_compression'], 'nodes'"},
        {"rig.too_large", "'name': 'n'", "'scale': [1e8, 1e8, 1e8]"},
    };
    for (size_t i = 0; i < SKIT_COUNT(faults); i++)
        expect_refused(faults[i][0], changed(keyed_members(&rising), faults[i][1], faults[i][2]));
    const float ends_sec[] = {-1, NAN, SKIT_GLTF_LONGEST_SEC + 1};
    for (size_t i = 0; i < SKIT_COUNT(ends_sec); i++) {
        Keyed keyed = rising;
        keyed.end_sec = ends_sec[i];
        expect_refused(ends_sec[i] > 0 ? "gltf.too_large" : "gltf.invalid", keyed_members(&keyed));
    }
}

static void a_buffer_is_read_from_beside_the_rig_and_from_nowhere_else(void **state)
{
    const char *path = write_scratch("two words.bin", rise, sizeof rise);
    const char *members = changed(keyed_members(&rising), data_buffer(rise, sizeof rise),
                                  "{'byteLength': 24, 'uri': 'URI'}");
    SkitClips *clips = open_table(NULL, write_gltf(changed(members, "URI", "two%20words.bin")));
    assert_near(node_at(clips, "a", 1).translation.y, 3, 0);

    g_autofree char *folder = g_path_get_dirname(path), *folder_name = g_path_get_basename(folder);
    expect_refused("gltf.missing_buffer", changed(members, "URI", "other.bin"));
    expect_refused("gltf.outside_file", changed(members, "URI", path));
    expect_refused("gltf.outside_file",
                   changed(members, "URI", skit_format(arena, "file://%s", path)));
    expect_refused(
        "gltf.outside_file",
        changed(members, "URI", skit_format(arena, "%%2e%%2e/%s/two words.bin", folder_name)));
}

static const char *build(const char *table, const char *rig, const char *name)
{
    SkitClips *clips = open_table(table, rig);
    assert_non_null(clips);
    assert_true(skit_clips_write_glb(clips, scratch_path(name), diags));
    return scratch_path(name);
}

static SkitBytes bytes_of(const char *path)
{
    SkitBytes file = {0};
    assert_null(skit_gltf_load(arena, path, SIZE_MAX, &file));
    return file;
}

static void a_written_clip_reads_back_as_it_was_played_and_is_the_same_each_time(void **state)
{
    const char *table = death_row("idle_wounded_seated", "");
    const char *rig =
        write_rig(&(TestRig){.arms_out_deg = 90, .turn = "Y90", .bone_unit_m = 0.01f});
    SkitClips *clips = open_table(table, rig);
    SkitVec3 wanted[37][SKIT_JOINT_COUNT];
    for (size_t i = 0; i < SKIT_COUNT(wanted) * SKIT_JOINT_COUNT; i++)
        wanted[i % 37][i / 37] = joint_at(clips, "it", (float)(i % 37), skit_joint_names[i / 37]);

    SkitBytes first = bytes_of(build(table, rig, "a.glb")),
              second = bytes_of(build(table, rig, "b.glb"));
    assert_int_equal(first.size, second.size);
    assert_memory_equal(first.bytes, second.bytes, first.size);
    clips = open_table(NULL, scratch_path("a.glb"));
    assert_int_equal(skit_clip_steps(clip_of(clips, "it")), 36);
    for (size_t i = 0; i < SKIT_COUNT(wanted) * SKIT_JOINT_COUNT; i++)
        assert_near(
            glms_vec3_distance(wanted[i % 37][i / 37],
                               joint_at(clips, "it", (float)(i % 37), skit_joint_names[i / 37])),
            0, 1e-5);
}

static void what_skit_has_no_use_for_is_written_back_with_the_textures_packed(void **state)
{
    static const char picture[] = "\x89PNG and so on";
    write_scratch("skin.png", picture, sizeof picture);
    write_scratch("diary.txt", "not a picture", 13);
    const char *members = skit_format(
        arena,
        "%s, 'images': [{'uri': 'skin.png'}, {'uri': 'diary.txt'}], 'extensionsUsed': ['X_y'],"
        " 'materials': [{'extensions': {'X_y': {'z': 0.1234567890123}}}], 'extras': {'by': 'me'}",
        keyed_members(&rising));
    const char *path = build("{'clips': [{'name': 'slow', 'base': 'a', 'frames': 48}]}",
                             write_gltf(members), "out.glb");
    assert_reported("gltf.missing_image");

    SkitClips *clips = open_table(NULL, path);
    assert_near(node_at(clips, "a", 0.5f).translation.y, 2, 1e-6);
    assert_near(node_at(clips, "slow", 0.5f).translation.y, 1.5, 1e-6);
    json_t *before = json_load_file(scratch_path("rig.gltf"), 0, NULL), *after = clips->gltf->json;
    const char *const kept[] = {"materials", "extras", "extensionsUsed", "nodes"};
    for (size_t i = 0; i < SKIT_COUNT(kept); i++)
        assert_true(json_equal(json_object_get(before, kept[i]), json_object_get(after, kept[i])));
    json_decref(before);

    int view = 0, offset = 0;
    const char *uri = NULL;
    assert_int_equal(
        json_unpack(after, "{s[{si}{ss}]}", "images", "bufferView", &view, "uri", &uri), 0);
    json_unpack(json_array_get(json_object_get(after, "bufferViews"), view), "{si}", "byteOffset",
                &offset);
    assert_memory_equal(clips->gltf->buffers.items[0].bytes + offset, picture, sizeof picture);
}

static void a_node_that_is_animated_loses_its_matrix_but_not_its_place(void **state)
{
    const char *table =
        "{'clips': [{'name': 'it', 'layers': [{'add': {'to': 'node_1', 'move': [0, 1, 0]}}]}]}";
    SkitClips *clips = open_table("{'clips': [{'name': 'rest'}]}",
                                  build(table, write_gltf(matrix_nodes), "out.glb"));
    assert_near(glms_vec3_distance(joint_at(clips, "it", 0, "node_0"), skit_v3(5, 7, 5)), 0, 1e-5);
    assert_near(glms_vec3_distance(joint_at(clips, "rest", 0, "node_0"), skit_v3(5, 6, 5)), 0,
                1e-5);
    assert_null(
        json_object_get(json_array_get(json_object_get(clips->gltf->json, "nodes"), 1), "matrix"));
}

static void building_again_replaces_a_clip_and_says_so(void **state)
{
    const char *once = build("{'clips': [{'name': 'it', 'frames': 5}]}", NULL, "once.glb");
    assert_not_reported("clip.replaced");
    SkitClips *clips =
        open_table(NULL, build("{'clips': [{'name': 'it', 'frames': 9}]}", once, "twice.glb"));
    assert_reported("clip.replaced");
    assert_int_equal(clips->gltf->animations.count, 1);
    assert_int_equal(skit_clip_steps(clip_of(clips, "it")), 9);
}

/* A small file with some of everything: a person with a few triangles, and an animation. */
static SkitBytes small_person(void)
{
    const SkitRig *rig = skit_rig_stock(arena, &skit_usual_body);
    SkitSkin skin = skit_mannequin(arena, rig);
    skin.vertices.count = 21;
    skin.corners.count = 60;
    SkitGltf *gltf = skit_gltf_of_rig(arena, rig, &skin);
    assert_true(skit_gltf_write(gltf, NULL, 0, scratch_path("small.glb"), diags));
    skit_gltf_close(gltf);
    return bytes_of(build("{'clips': [{'name': 'own', 'base': 'walk', 'frames': 2}]}",
                          scratch_path("small.glb"), "moving.glb"));
}

/* Returns whether it could be read. One that can be must also play and be written. */
static bool survives(const void *bytes, size_t size, const SkitClips *stock, const char *name)
{
    SkitArena *own = skit_arena_new();
    SkitDiags *said = skit_diags_new();
    SkitGltf *gltf = skit_gltf_read(own, write_scratch("damaged.glb", bytes, size), said);
    SkitClips clips = {.arena = own, .gltf = gltf};
    clips.rig =
        gltf ? skit_rig_from_gltf(own, gltf, &(SkitJointMap){0}, &clips.unlike, said) : NULL;
    assert_int_equal(skit_diags_count(said, SKIT_ERROR), !clips.rig);
    if (clips.rig) {
        SkitClipSource source = {clips.rig, NULL, gltf->animations.items, gltf->animations.count,
                                 &stock->stock.clips};
        const SkitClip *clip = skit_clip_build(own, &source, clips.unlike ? "own" : name, said);
        if (clip) {
            SKIT_PUSH(own, clips.rows, clip);
            skit_free(skit_clips_bench(&clips, clip, said));
        }
        skit_clips_write_glb(&clips, scratch_path("rewritten.glb"), said);
    }
    skit_gltf_close(gltf);
    skit_diags_free(said);
    skit_arena_free(own);
    return clips.rig != NULL;
}

static void a_file_cut_off_anywhere_is_an_error(void **state)
{
    SkitBytes glb = small_person(), text = bytes_of(write_gltf(keyed_members(&rising)));
    const SkitClips *stock = open_table(NULL, NULL);
    assert_true(survives(glb.bytes, glb.size, stock, "own"));
    for (size_t size = 0; size < glb.size; size += size < 32 ? 1 : 197)
        assert_false(survives(glb.bytes, size, stock, "own"));
    for (size_t size = 0; size < text.size; size += 7)
        assert_false(survives(text.bytes, size, stock, "own"));
}

/* Most random bytes would only break the JSON, so its digits are changed for other digits. */
static void alter(SkitRng *rng, uint8_t *bytes, size_t size)
{
    size_t at = skit_rng_below(rng, size);
    if (skit_rng_chance(rng, 0.3f)) {
        bytes[skit_rng_chance(rng, 0.1f) ? at % 20 : at] = (uint8_t)skit_rng_next(rng);
        return;
    }
    while (!g_ascii_isdigit(bytes[at]))
        at = (at + 1) % size;
    bytes[at] = "0123456789e-"[skit_rng_below(rng, 12)];
}

static void an_altered_file_is_read_or_refused_and_never_crashes(void **state)
{
    enum { tries = 300 };
    SkitBytes glb = small_person();
    const SkitClips *stock = open_table(NULL, NULL);
    SkitRng rng = skit_rng_for(1, "altered rigs");
    size_t read = 0;
    for (size_t i = 0; i < tries; i++) {
        g_autofree uint8_t *bytes = g_memdup2(glb.bytes, glb.size);
        for (size_t changes = 1 + i % 3; changes > 0; changes--)
            alter(&rng, bytes, glb.size);
        read += survives(bytes, glb.size, stock, i % 2 ? "own" : "walk");
    }
    assert_between(read, 0.1 * tries, 0.9 * tries);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(linear_keys_slide_and_step_keys_wait),
        TEST(a_key_with_its_sign_flipped_turns_the_short_way),
        TEST(a_wide_turn_goes_at_an_even_speed),
        TEST(cubic_tangents_are_not_values),
        TEST(cubic_tangents_are_speeds_out_of_one_key_and_into_the_next),
        TEST(normalized_and_strided_numbers_are_read),
        TEST(sparse_values_replace_zeroes_inside_the_accessor),
        TEST(a_matrix_places_children_that_come_before_it_and_have_no_names),
        TEST(each_fault_in_a_file_has_its_own_error),
        TEST(a_buffer_is_read_from_beside_the_rig_and_from_nowhere_else),
        TEST(a_written_clip_reads_back_as_it_was_played_and_is_the_same_each_time),
        TEST(what_skit_has_no_use_for_is_written_back_with_the_textures_packed),
        TEST(a_node_that_is_animated_loses_its_matrix_but_not_its_place),
        TEST(building_again_replaces_a_clip_and_says_so),
        TEST(a_file_cut_off_anywhere_is_an_error),
        TEST(an_altered_file_is_read_or_refused_and_never_crashes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
