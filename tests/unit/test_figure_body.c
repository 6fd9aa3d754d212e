/* What is left of a figure: his blood, his bulk, his things and his save. */
#include <string.h>

#include "base/file.h"
#include "support/carl.h"

static const float walker_m = 0.25f;

static SkitVec3 vec(const float v[3])
{
    return skit_v3(v[0], v[1], v[2]);
}

static SkitFigure *dead_carl(void)
{
    SkitFigure *carl = carl_dying_at(0);
    skit_figure_update(carl, 10);
    return carl;
}

static SkitBlood blood_of(const SkitFigure *figure, SkitBloodKind kind)
{
    SkitBlood blood;
    assert_true(skit_figure_blood(figure, kind, &blood));
    return blood;
}

static void he_keeps_the_stain_and_the_pool_that_he_had_alive(void **state)
{
    SkitFigure *alive = figure_of(carl_desc());
    SkitFigure *later[] = {carl_dying_at(0), dead_carl(), figure_loaded(save_of(dead_carl()))};
    for (SkitBloodKind kind = SKIT_BLOOD_STAIN; kind <= SKIT_BLOOD_POOL; kind++) {
        for (size_t i = 0; i < SKIT_COUNT(later); i++) {
            SkitBlood was = blood_of(alive, kind), is = blood_of(later[i], kind);
            assert_near(glms_vec3_distance(vec(was.centre), vec(is.centre)), 0, 0.003);
            assert_near(is.radius_m, was.radius_m, 0);
            assert_near(is.color[0] * 255, kind == SKIT_BLOOD_STAIN ? 0x8E : 0x7E, 0.01);
        }
    }
}

static void the_stain_is_on_his_front_and_the_pool_is_under_him(void **state)
{
    SkitFigure *carl = dead_carl();
    SkitBlood stain = blood_of(carl, SKIT_BLOOD_STAIN), pool = blood_of(carl, SKIT_BLOOD_POOL);
    SkitVec3 ahead = skit_facing_vector(carl_desc().facing_deg), hips = joint_of(carl, "hips");
    assert_int_equal(stain.joint, skit_clips_find_joint(carl_clips, "spine"));
    assert_between(stain.centre[1], hips.y, joint_of(carl, "neck").y);
    assert_between(glms_vec3_dot(glms_vec3_sub(vec(stain.centre), joint_of(carl, "spine")), ahead),
                   0.08, 0.2);
    assert_between(glms_vec3_dot(vec(stain.normal), ahead), 0.8, 1);
    assert_int_equal(pool.joint, -1);
    assert_near(pool.centre[1], carl_desc().position[1], 0);
    assert_near(pool.normal[1], 1, 0);
    assert_between(skit_floor_distance(vec(pool.centre), hips), 0, pool.radius_m * 0.7);

    SkitFigureDesc unhurt = carl_desc();
    unhurt.wounded = false;
    assert_false(skit_figure_blood(figure_of(unhurt), SKIT_BLOOD_POOL, &pool));
}

/* A walker heads for the point between his knees from every side, and touches no joint. */
static void assert_solid(const SkitFigure *figure)
{
    SkitVec3 lap = glms_vec3_center(joint_of(figure, "shin.L"), joint_of(figure, "shin.R"));
    SkitFigureBox box = skit_figure_box(figure);
    SkitMatrix joints[MOST_JOINTS];
    skit_figure_matrices(figure, joints);
    for (int from_deg = 0; from_deg < 360; from_deg += 15) {
        SkitVec3 walker = skit_along(lap, skit_facing_vector((float)from_deg), 3);
        assert_false(skit_figure_push_out(figure, walker.raw, walker_m));
        for (int step = 0; step < 80; step++) {
            walker = skit_along(walker, glms_vec3_normalize(glms_vec3_sub(lap, walker)), 0.05f);
            skit_figure_push_out(figure, walker.raw, walker_m);
        }
        assert_between(skit_floor_distance(walker, lap), walker_m,
                       2 * hypotf(box.half_size[0], box.half_size[2]));
        for (SkitJoint joint = 0; joint < SKIT_JOINT_COUNT; joint++)
            if (figure->rig->stock[joint] != SKIT_NO_JOINT)
                assert_between(
                    skit_floor_distance(walker, vec(joints[figure->rig->stock[joint]].m + 12)),
                    walker_m - 0.001, 3);
    }
    assert_true(skit_figure_push_out(figure, lap.raw, walker_m));
    assert_false(skit_figure_push_out(figure, lap.raw, walker_m - 0.001f));
}

static void nobody_walks_into_his_lap_alive_or_dead_on_any_rig(void **state)
{
    const char *rigs[] = {NULL, "quaternius_ual.gltf", "kaykit_knight.glb"};
    for (size_t i = 0; i < SKIT_COUNT(rigs); i++) {
        if (rigs[i])
            carl_use_rig(rigs[i]);
        for (SkitFigureRest rest = SKIT_REST_SEATED; rest <= SKIT_REST_STANDING; rest++) {
            SkitFigureDesc desc = carl_desc();
            desc.rest = rest;
            SkitFigure *figure = figure_of(desc);
            assert_solid(figure);
            skit_figure_die(figure, 0, false);
            assert_solid(figure);
        }
    }
}

static void his_box_runs_from_the_wall_to_his_toes_and_goes_where_he_is_put(void **state)
{
    SkitFigure *carl = dead_carl();
    assert_true(skit_figure_place(carl, (float[3]){0}, 0));
    assert_false(skit_figure_place(carl, (float[3]){0, NAN, 0}, 0));
    SkitFigureBox box = skit_figure_box(carl);
    assert_near(box.centre[2] - box.half_size[2], -SKIT_WALL_M, 0.02);
    assert_near(box.centre[1] - box.half_size[1], 0, 0.01);
    assert_between(box.centre[2] + box.half_size[2] - joint_of(carl, "toe.R").z, 0, 0.15);
}

static void the_search_prompt_is_over_the_dropped_head(void **state)
{
    SkitFigure *carl = figure_of(carl_desc());
    SkitVec3 anchor, ahead = skit_facing_vector(carl_desc().facing_deg);
    assert_false(skit_figure_search_prompt(carl, anchor.raw));
    assert_false(skit_figure_search_prompt(carl_dying_at(0), anchor.raw));
    skit_figure_die(carl, 0, false);
    assert_true(skit_figure_search_prompt(carl, anchor.raw));
    /* The skull has swung forward of its joint, and the prompt has gone with it. */
    SkitVec3 from_joint = glms_vec3_sub(anchor, joint_of(carl, "head"));
    assert_between(glms_vec3_dot(from_joint, ahead), 0.09, 0.15);
    assert_between(from_joint.y, 0.3, 0.5);
}

static void his_things_can_be_taken_once_he_is_dead_and_searched(void **state)
{
    assert_false(skit_figure_search(figure_of(carl_desc())));
    assert_false(skit_figure_search(carl_dying_at(0)));
    SkitFigure *carl = dead_carl();
    assert_null(skit_figure_take(carl, 0));
    assert_true(skit_figure_search(carl));
    assert_null(skit_figure_take(carl, 3));
    assert_string_equal(skit_figure_take(carl, 1), "letter");

    SkitFigure *loaded = figure_loaded(save_of(carl));
    assert_string_equal(save_of(loaded), save_of(carl));
    assert_int_equal(skit_figure_item_count(loaded), 2);
    assert_string_equal(skit_figure_take(loaded, 1), "coin");
    assert_string_equal(skit_figure_item(loaded, 0), "key");
    assert_null(skit_figure_item(loaded, 1));
}

static void a_corpse_is_not_still_pointing(void **state)
{
    SkitFigure *carl = figure_of(carl_desc());
    assert_string_equal(description_of(figure_loaded(save_of(carl))),
                        "Carl sits against the wall, bleeding, pointing at the door.");
    skit_figure_die(carl, 0, true);
    assert_string_equal(description_of(carl), "Carl is dying.");
    skit_figure_update(carl, 2);
    assert_string_equal(description_of(figure_loaded(save_of(carl))),
                        "Carl sits dead against the wall, head dropped, in a pool of blood.");
    skit_figure_search(carl);
    assert_non_null(strstr(description_of(carl), "Something is left"));
    while (skit_figure_take(carl, 0))
        continue;
    assert_non_null(strstr(description_of(carl), "Nothing is left"));

    SkitFigure *guard =
        figure_of((SkitFigureDesc){sizeof(SkitFigureDesc), "guard", .doing = "100%s awake"});
    assert_string_equal(description_of(guard), "Someone stands here, 100%s awake.");
    skit_figure_die(guard, 0, false);
    assert_string_equal(description_of(guard), "Someone lies dead.");
}

static void a_rigs_own_animations_can_be_his_idle_and_his_death(void **state)
{
    carl_use_rig("quaternius_ual.gltf");
    SkitFigureDesc desc = carl_desc();
    desc.rest = SKIT_REST_STANDING;
    desc.idle = "Idle_Loop";
    desc.death = "Death01";
    SkitFigure *figure = figure_of(desc);
    assert_no_errors();
    assert_between(joint_of(figure, "head").y - desc.position[1], 1.3, 1.8);
    skit_figure_die(figure, 0, true);
    skit_figure_update(figure, 50);
    assert_between(joint_of(figure, "head").y - desc.position[1], 0, 0.4);
    assert_near(figures_apart_mm(figure, figure_loaded(save_of(figure))), 0, 0);
}

static const char *frozen_save(void)
{
    return skit_read_text(arena, source_path("tests/frozen/carl-1.6.figure.json"), diags);
}

static void a_save_of_the_first_version_opens(void **state)
{
    SkitFigure *carl = figure_loaded(frozen_save());
    assert_no_errors();
    assert_near(figures_apart_mm(carl, dead_carl()), 0, 0);
    assert_string_equal(skit_figure_take(carl, 1), "coin");
    assert_string_equal(description_of(carl),
                        "Carl sits dead, in a pool of blood. Something is left on the body.");
}

static void a_bad_save_says_what_is_wrong(void **state)
{
    const char *cases[][2] = {
        {"{'schemaVersion': '1.7', 'name': 'a', 'ghost': true}", "version.too_new"},
        {"{'name': 'a'}", "json.missing_field"},
        {"{'schemaVersion': '1.6', 'name': 'a', 'items': [1]}", "json.wrong_type"},
        {"{'schemaVersion': '1.6', 'name': 'a', 'position': [0, 1e30, 0]}", "json.out_of_range"},
        {"{'schemaVersion': '1.6', 'name': 'a', 'searched': true}", "figure.searched_alive"},
        {"{'schemaVersion': '1.6', 'name': 'a', 'death': 'swoon'}", "clip.unknown"},
    };
    for (size_t i = 0; i < SKIT_COUNT(cases); i++) {
        assert_not_reported(cases[i][1]);
        assert_null(figure_loaded(json_from(cases[i][0])));
        assert_reported(cases[i][1]);
    }
    const char *whole = frozen_save();
    for (size_t length = 0; length < strlen(whole) - 1; length++)
        assert_null(figure_loaded(skit_strndup(arena, whole, length)));
}

static void a_figure_that_could_not_be_saved_is_not_made(void **state)
{
    SkitFigureDesc bad[] = {carl_desc(), carl_desc(), carl_desc(),
                            carl_desc(), carl_desc(), carl_desc()};
    bad[0].size = 0;
    bad[1].title = "\xff";
    bad[2].facing_deg = INFINITY;
    bad[3].items = NULL;
    bad[4].rest = 7;
    bad[5].name = "";
    for (size_t i = 0; i < SKIT_COUNT(bad); i++) {
        assert_null(figure_of(bad[i]));
        assert_int_equal(skit_diags_count(diags, SKIT_ERROR), i + 1);
    }
    assert_reported("figure.bad_desc");
}

static void a_fox_is_no_figure(void **state)
{
    carl_use_rig("fox.glb");
    assert_null(figure_of(carl_desc()));
    assert_true(skit_diags_has(diags, "figure.not_a_body") ||
                skit_diags_has(diags, "rig.not_humanoid"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(he_keeps_the_stain_and_the_pool_that_he_had_alive),
        FIGURE_TEST(the_stain_is_on_his_front_and_the_pool_is_under_him),
        FIGURE_TEST(nobody_walks_into_his_lap_alive_or_dead_on_any_rig),
        FIGURE_TEST(his_box_runs_from_the_wall_to_his_toes_and_goes_where_he_is_put),
        FIGURE_TEST(the_search_prompt_is_over_the_dropped_head),
        FIGURE_TEST(his_things_can_be_taken_once_he_is_dead_and_searched),
        FIGURE_TEST(a_corpse_is_not_still_pointing),
        FIGURE_TEST(a_rigs_own_animations_can_be_his_idle_and_his_death),
        FIGURE_TEST(a_save_of_the_first_version_opens),
        FIGURE_TEST(a_bad_save_says_what_is_wrong),
        FIGURE_TEST(a_figure_that_could_not_be_saved_is_not_made),
        FIGURE_TEST(a_fox_is_no_figure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
