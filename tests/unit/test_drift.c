/* Pushes, glides and spins, and what holds of any float in any room. */
#include <glib.h>

#include "base/rng.h"
#include "show/layout.h"
#include "support/rehearsal.h"

#define AFLOAT "{'type': 'float', 'id': 'u', 'until': 'down'}, "
#define DOWN "{'type': 'pause', 'id': 'down'}"
#define DRIFT(id, who, more) "{'type': 'drift', 'id': '" id "', 'character': '" who "', " more "}, "

static SkitVec3 end_point(const Rehearsal *r, const char *id)
{
    return floor_point(r, id, last_frame(r));
}

static int32_t frames_of(const Rehearsal *r, const char *id)
{
    return cue_of(r, id)->end_frame - cue_of(r, id)->start_frame;
}

static void a_push_carries_both_of_them_60_cm_apart_along_their_line(void **state)
{
    Rehearsal r = rehearse(ADA_BO "'cues': [" AFLOAT DRIFT("d", "ada", "'away': 'bo'") DOWN "]");
    assert_near(end_point(&r, "ada").x, -1.2, 1e-3);
    assert_near(end_point(&r, "bo").x, 1.2, 1e-3);
    assert_near(end_point(&r, "bo").z, -2, 1e-3);
    assert_int_equal(frames_of(&r, "d"), 28);
    assert_int_equal(track_of(&r, "ada")->walks.count, 0);
    assert_not_reported("drift.not_afloat");

    /* It eases out: three quarters of the way by half time. */
    assert_near(floor_point(&r, "ada", cue_of(&r, "d")->start_frame + 14).x, -0.6 - 0.45, 0.01);
}

static void a_push_can_be_given_its_distance_and_time_and_stays_inside_the_walls(void **state)
{
    Rehearsal r = rehearse(ADA_BO "'cues': [" AFLOAT DRIFT(
        "d", "ada", "'away': 'bo', 'distanceM': 1.5, 'durationSec': 2") DOWN "]");
    assert_near(end_point(&r, "ada").x, -2.1, 1e-3);
    assert_int_equal(frames_of(&r, "d"), 48);

    r = rehearse("'cast': [{'character': 'ada', 'at': 'far'}], 'cues': [" AFLOAT DRIFT(
        "d", "ada", "'away': 'left', 'distanceM': 9") DOWN "]");
    assert_near(skit_wall_clearance_m(&r.scene->set, end_point(&r, "ada")), 0.3, 0.005);
}

static void a_drift_toward_somebody_stops_90_cm_short_and_takes_longer_from_afar(void **state)
{
    const char *cast =
        "'cast': [{'character': 'ada', 'at': 'left'}, {'character': 'bo', 'at': 'far'}], ";
    Rehearsal r = rehearse("%s'cues': [" AFLOAT DRIFT("d", "ada", "'toward': 'bo'") DOWN "]", cast);
    assert_near(skit_floor_distance(end_point(&r, "ada"), end_point(&r, "bo")), 0.9, 1e-3);
    float way_m = skit_floor_distance(floor_point(&r, "ada", 0), end_point(&r, "ada"));
    assert_near(frames_of(&r, "d"), 24 * way_m / 1.5, 1);
    assert_true(cue_of(&r, "u")->end_frame >= cue_of(&r, "d")->end_frame);

    r = rehearse("%s'cues': [" AFLOAT DRIFT("d", "ada", "'toward': 'bo', 'distanceM': 1") DOWN "]",
                 cast);
    assert_near(skit_floor_distance(floor_point(&r, "ada", 0), end_point(&r, "ada")), 1, 1e-3);
}

static void two_who_drift_to_one_shelf_come_down_clear_of_it_and_each_other(void **state)
{
    Rehearsal r =
        rehearse("'cast': [{'character': 'ada', 'at': 'right'}, {'character': 'bo', 'at': 'far'}],"
                 "'cues': [" AFLOAT DRIFT("d", "ada", "'toward': 'shelf'")
                     DRIFT("e", "bo", "'toward': 'shelf', 'at': {'with': 'd'}") DOWN "]");
    const SkitElement *shelf = SKIT_FIND(r.scene->set.elements, "shelf");
    assert_between(skit_floor_distance(end_point(&r, "ada"), end_point(&r, "bo")), 0.6, 1.5);
    assert_between(skit_element_clearance_m(shelf, end_point(&r, "ada")), 0.25, 0.5);
    assert_between(skit_element_clearance_m(shelf, end_point(&r, "bo")), 0.25, 0.5);
}

static float turned_deg(const Rehearsal *r, const char *id)
{
    float total_deg = 0;
    for (int32_t frame = 2; frame <= last_frame(r); frame += 2)
        total_deg += skit_wrap_deg(actor_at(r, id, frame)->state->facing_deg -
                                   actor_at(r, id, frame - 2)->state->facing_deg);
    return total_deg;
}

static void a_spin_makes_whole_turns_either_way_and_moves_nobody(void **state)
{
    Rehearsal r = rehearse(ADA_BO "'cues': [" AFLOAT DRIFT("d", "ada", "'spin': 2")
                               DRIFT("e", "bo", "'spin': -1") DOWN "]");
    assert_near(turned_deg(&r, "ada"), 720, 0.1);
    assert_near(turned_deg(&r, "bo"), -360, 0.1);
    assert_int_equal(track_of(&r, "bo")->facing.count, 2 + 4);
    assert_int_equal(track_of(&r, "ada")->position.count, 1);
}

static void on_the_floor_a_drift_warns_but_a_twirl_does_not(void **state)
{
    Rehearsal r = rehearse(ADA_BO "'cues': [" DRIFT("d", "ada", "'spin': 1") DOWN "]");
    assert_near(turned_deg(&r, "ada"), 360, 0.1);
    assert_not_reported("drift.not_afloat");
    r = rehearse(ADA_BO "'cues': [" DRIFT("d", "ada", "'away': 'bo'") DOWN "]");
    assert_near(end_point(&r, "ada").x, -1.2, 1e-3);
    assert_reported("drift.not_afloat");
}

static void a_drift_stops_a_walk_and_the_next_walk_starts_where_it_ended(void **state)
{
    Rehearsal r = rehearse(
        ADA "'cues': [{'type': 'walk', 'id': 'w', 'character': 'ada', 'to': 'far'},"
            "{'type': 'float', 'id': 'u', 'at': {'with': 'w', 'offsetSec': 1}}," DRIFT(
                "d", "ada",
                "'away': 'far', 'at': {'with': 'u', 'offsetSec': 0.5}") "{'type': 'walk', 'id': "
                                                                        "'x', 'character': 'ada', "
                                                                        "'to': 'left'}]");
    SkitVec3 stopped = floor_point(&r, "ada", 36),
             down = floor_point(&r, "ada", cue_of(&r, "x")->start_frame);
    assert_near(skit_floor_distance(stopped, down), 0.6, 1e-3);
    assert_null(actor_at(&r, "ada", 40)->state->walk.gait);
    for (int32_t frame = 1; frame <= last_frame(&r); frame++)
        assert_true(skit_floor_distance(floor_point(&r, "ada", frame - 1),
                                        floor_point(&r, "ada", frame)) < 0.08);
    assert_near(end_point(&r, "ada").x, -0.6, 1e-3);
}

static void a_sitter_who_drifts_off_the_seat_lands_standing(void **state)
{
    Rehearsal r =
        rehearse("'cast': [{'character': 'ada', 'posture': 'sit'}], 'cues': [" AFLOAT DRIFT(
            "d", "ada", "'toward': 'right'") DOWN "]");
    assert_int_equal(actor_at(&r, "ada", last_frame(&r))->state->posture.now->posture, SKIT_STAND);
}

#define TALK(id, who)                                                                              \
    "{'type': 'line', 'id': '" id "', 'character': '" who                                          \
    "', 'text': 'one two three four five six seven'}"

static void after_they_swap_sides_in_the_air_the_line_is_drawn_again(void **state)
{
    Rehearsal r = rehearse(ADA_BO "'cues': [" TALK("a", "ada") "," TALK("b", "bo") "," AFLOAT DRIFT(
        "d", "ada", "'toward': 'table'") DOWN
                           "," TALK("c", "ada") "," TALK("e", "bo") "," TALK("f", "ada") "]");
    assert_true(end_point(&r, "ada").x > end_point(&r, "bo").x);
    skit_check_grammar(r.timeline, r.poser, diags);
    assert_int_equal(skit_diags_count(diags, SKIT_NOTE), 0);
    assert_true(shot_at(&r, last_frame(&r))->camera.position.z > -2);
}

/* Seeded trials. */

typedef struct {
    size_t people;
    int step;
    float ceiling_m;
    GString *cues;
    bool drifts;
} Trial;

static void add_drifts(SkitRng *rng, Trial *trial)
{
    for (size_t i = 0, count = 1 + skit_rng_below(rng, 4); i < count; i++) {
        size_t who = skit_rng_below(rng, trial->people), other = skit_rng_below(rng, trial->people);
        const char *place = other == who ? "shelf" : skit_format(arena, "p%zu", other);
        g_string_append_printf(trial->cues,
                               ", {'type': 'drift', 'id': 'd%zu', 'character': 'p%zu', '%s': '%s',"
                               "'at': {'with': 'u', 'offsetSec': %.2f}}",
                               i, who, skit_rng_chance(rng, 0.5f) ? "away" : "toward", place,
                               0.15 * (double)i);
    }
}

static Rehearsal rehearse_trial(int seed, Trial *trial)
{
    static const char *const postures[] = {"stand", "stand", "stand", "sit", "crouch"};
    static const char *const ages[] = {"child", "teen", "adult", "adult", "old"};
    SkitRng rng = skit_rng_for(seed, "float trial");
    g_autoptr(GString) people = g_string_new(NULL);
    g_autoptr(GString) cast = g_string_new(NULL);
    g_autoptr(GString) cues = g_string_new(NULL);
    *trial =
        (Trial){1 + skit_rng_below(&rng, 5), 1 + (int)skit_rng_below(&rng, 4), 0, cues, seed % 2};
    trial->ceiling_m = skit_rng_between(&rng, 2.3f, 4);
    for (size_t i = 0; i < trial->people; i++) {
        g_string_append_printf(people, "%s{'id': 'p%zu', 'seed': %d, 'age': '%s'}", i ? "," : "", i,
                               seed * 10 + (int)i, ages[skit_rng_below(&rng, 5)]);
        g_string_append_printf(cast, "%s{'character': 'p%zu', 'posture': '%s'}", i ? "," : "", i,
                               postures[skit_rng_below(&rng, 5)]);
    }
    float height_m = skit_rng_between(&rng, 0.05f, 2), sec = skit_rng_between(&rng, 0.71f, 5);
    g_string_printf(
        cues, "{'type': 'float', 'id': 'u', 'heightM': %.2f, 'durationSec': %.2f, 'landing': '%s'}",
        seed % 5 ? height_m : 0.05, sec, seed % 3 ? "drop" : "settle");
    if (trial->drifts)
        add_drifts(&rng, trial);

    float width_m = skit_rng_between(&rng, 4.5f, 9), depth_m = skit_rng_between(&rng, 4.5f, 9);
    return rehearse_episode(
        skit_format(arena,
                    "{'style': {'characterStep': %d}, 'sets': [{'id': 'x', 'sizeM': [%f, %f], "
                    "'ceilingM': %f,"
                    "'elements': [{'id': 'shelf', 'position': [0.5, 0, %f]}]}]}",
                    trial->step, width_m, depth_m, trial->ceiling_m, 0.3 - depth_m / 2),
        skit_format(arena,
                    "{'schemaVersion': '1.11', 'characters': [%s],"
                    "'scenes': [{'id': 's', 'set': 'x', 'cast': [%s], 'cues': [%s]}]}",
                    people->str, cast->str, cues->str));
}

static void check_in_the_air(const Rehearsal *r, const Trial *trial, int seed)
{
    int32_t landing = cue_of(r, "u")->end_frame;
    require(landing % trial->step == 0, "seed %d lands between drawings", seed);
    for (int32_t frame = 0; frame <= last_frame(r); frame += trial->step) {
        const SkitPosedFrame *posed = frame_at(r, frame);
        for (const SkitPosedActor *actor = posed->actors; actor < posed->actors + trial->people;
             actor++) {
            const SkitActorState *now = actor->state;
            require(frame < landing || glms_vec3_norm(now->lift_m) == 0, "seed %d is up at %d",
                    seed, frame);
            require(now->lift_m.y == 0 || actor->crown.y <= trial->ceiling_m - 0.05f,
                    "seed %d is %g m from the ceiling at %d", seed,
                    trial->ceiling_m - actor->crown.y, frame);
            for (SkitJoint joint = 0; joint < SKIT_JOINT_COUNT; joint++)
                require(actor->joints[joint].y > -0.002f, "seed %d has %s under the floor at %d",
                        seed, skit_joint_names[joint], frame);
            require(trial->drifts ||
                        glms_vec3_eqv(now->position, now->track->position.items[0].value),
                    "seed %d moves at %d", seed, frame);
        }
    }
}

static void check_come_down_clear(const Rehearsal *r, int seed)
{
    SKIT_EACH (const SkitActor, actor, r->scene->actors) {
        SkitVec3 down = end_point(r, actor->id);
        if (actor->position.count == 1)
            continue;
        require(skit_wall_clearance_m(&r->scene->set, down) >= 0.3f, "seed %d ends in a wall",
                seed);
        SKIT_EACH (const SkitActor, other, r->scene->actors)
            require(other == actor || skit_floor_distance(down, end_point(r, other->id)) >= 0.6f,
                    "seed %d leaves %s in %s", seed, actor->id, other->id);
        SKIT_EACH (const SkitElement, element, r->scene->set.elements)
            require(skit_furniture_of(&r->timeline->library, element)->door ||
                        skit_element_clearance_m(element, down) >= 0.25f,
                    "seed %d leaves %s in the %s", seed, actor->id, element->id);
    }
}

static void any_float_in_any_room_lands_on_time_and_goes_through_nothing(void **state)
{
    for (int seed = 0; seed < 60; seed++) {
        Trial trial;
        Rehearsal r = rehearse_trial(seed, &trial);
        check_in_the_air(&r, &trial, seed);
        check_come_down_clear(&r, seed);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_push_carries_both_of_them_60_cm_apart_along_their_line),
        TEST(a_push_can_be_given_its_distance_and_time_and_stays_inside_the_walls),
        TEST(a_drift_toward_somebody_stops_90_cm_short_and_takes_longer_from_afar),
        TEST(two_who_drift_to_one_shelf_come_down_clear_of_it_and_each_other),
        TEST(a_spin_makes_whole_turns_either_way_and_moves_nobody),
        TEST(on_the_floor_a_drift_warns_but_a_twirl_does_not),
        TEST(a_drift_stops_a_walk_and_the_next_walk_starts_where_it_ended),
        TEST(a_sitter_who_drifts_off_the_seat_lands_standing),
        TEST(after_they_swap_sides_in_the_air_the_line_is_drawn_again),
        TEST(any_float_in_any_room_lands_on_time_and_goes_through_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
