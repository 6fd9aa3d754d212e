/* Who stands behind a counter, and where a crowd sits: from the script to the floor. */
#include "base/names.h"
#include "episode/version.h"
#include "show/layout.h"
#include "support/directing.h"
#include "support/rehearsal.h"

static bool is_behind(const Rehearsal *r, const char *who, const char *counter, int32_t frame)
{
    const SkitElement *element = SKIT_FIND(r->scene->set.elements, counter);
    SkitVec3 point = floor_point(r, who, frame);
    SkitVec3 local = skit_turn_y(glms_vec3_sub(point, element->position), -element->facing_deg);
    return local.z < 0 && fabsf(local.x) < element->size_m.x / 2 &&
           skit_element_clearance_m(element, point) < 0.8f;
}

static const char *seat_under(const Rehearsal *r, const char *who, int32_t frame)
{
    return skit_posture_at(track_of(r, who), frame)->on;
}

static void staff_are_behind_their_counters_and_customers_before_them(void **state)
{
    static const char *const cases[][4] = {{"BAR", "BARTENDER", "bartender", "bar"},
                                           {"CAFE", "BARISTA", "barista", "counter"},
                                           {"SHOP", "CASHIER", "cashier", "counter"},
                                           {"LOBBY", "RECEPTIONIST", "receptionist", "desk"},
                                           {"COURTROOM", "JUDGE", "judge", "bench"},
                                           {"LIBRARY", "LIBRARIAN", "librarian", "desk"}};
    for (size_t i = 0; i < SKIT_COUNT(cases); i++) {
        Rehearsal r = played(skit_format(arena,
                                         "INT. %s\n\nADA enters and walks to the %s.\n\n%s\nWhat "
                                         "is it now?\n\nADA\nThe same as ever.\n",
                                         cases[i][0], cases[i][2], cases[i][1]));
        require(is_behind(&r, cases[i][2], cases[i][3], 0), "the %s is out in front", cases[i][2]);
        require(!is_behind(&r, "ada", cases[i][3], last_frame(&r)), "Ada is beside the %s",
                cases[i][2]);
    }
}

static void anybody_may_be_put_behind_the_bar_or_go_there(void **state)
{
    Rehearsal r =
        played("INT. BAR\n\nADA stands behind the bar. BO stands.\n\nBo walks behind the bar.\n");
    assert_true(is_behind(&r, "ada", "bar", 0));
    assert_false(is_behind(&r, "bo", "bar", 0));
    assert_true(is_behind(&r, "bo", "bar", last_frame(&r)));
}

static void the_script_s_word_comes_before_a_post(void **state)
{
    Rehearsal r = played(
        "INT. BAR\n\nThe BARTENDER stands by the jukebox.\n\nThe bartender walks to the bar.\n");
    assert_false(is_behind(&r, "bartender", "bar", 0));
    assert_true(is_behind(&r, "bartender", "bar", last_frame(&r)));
}

static void a_drink_is_handed_across_the_bar(void **state)
{
    Rehearsal r = played("INT. BAR\n\nBO sits at the bar. The BARTENDER hands Bo a glass.\n");
    assert_non_null(first_cue(r.episode->scenes.items, SKIT_CUE_PROP));
    for (int32_t frame = 0; frame <= last_frame(&r); frame += 6)
        assert_true(is_behind(&r, "bartender", "bar", frame));
}

static void diners_are_at_their_table_unless_they_are_said_to_stand(void **state)
{
    Rehearsal r =
        played("INT. RESTAURANT\n\nCY stands.\n\nADA\nIs it good?\n\nBO\nIt is very good.\n");
    const SkitElement *table = SKIT_FIND(r.scene->set.elements, "table");
    assert_non_null(seat_under(&r, "ada", 0));
    assert_non_null(seat_under(&r, "bo", 0));
    assert_true(skit_element_clearance_m(table, floor_point(&r, "ada", 0)) < 0.5f);
    assert_true(skit_element_clearance_m(table, floor_point(&r, "bo", 0)) < 0.5f);
    assert_null(seat_under(&r, "cy", 0));
}

static void whoever_joins_them_draws_up_a_chair(void **state)
{
    Rehearsal r = played("INT. RESTAURANT\n\nADA\nIs it good?\n\nBO\nIt is very good.\n\nCY enters "
                         "and sits down.\n");
    const SkitElement *table = SKIT_FIND(r.scene->set.elements, "table");
    assert_non_null(seat_under(&r, "cy", last_frame(&r)));
    assert_true(skit_element_clearance_m(table, floor_point(&r, "cy", last_frame(&r))) < 0.5f);
}

static void a_crowd_takes_the_spare_seats(void **state)
{
    static const char *const places[] = {"RESTAURANT", "CLASSROOM", "COURTROOM", "CHURCH"};
    for (size_t i = 0; i < SKIT_COUNT(places); i++) {
        Rehearsal r = played(skit_format(
            arena, "INT. %s\n\nA crowd waits.\n\nADA\nAre we all here?\n\nBO\nI believe we are.\n",
            places[i]));
        assert_between(r.scene->actors.count, 2 + 4, 2 + 8);
        SKIT_EACH (const SkitActor, actor, r.scene->actors)
            require(!actor->extra || seat_under(&r, actor->id, 0), "%s stands in the %s", actor->id,
                    places[i]);
    }
}

static void extras_leave_a_seat_for_whoever_sits_down_later(void **state)
{
    Rehearsal r = rehearse(
        "'set': 'airliner', 'extras': 4, " ADA "'cues': [{'type': 'posture', 'id': 'p',"
        " 'character': 'ada', 'posture': 'sit'}, {'type': 'pause', 'id': 'w', 'durationSec': 1}]");
    assert_non_null(seat_under(&r, "ada", last_frame(&r)));
    assert_non_null(seat_under(&r, "background-1", 0));
}

static void pupils_are_children(void **state)
{
    const SkitEpisode *episode = directed(
        "INT. CLASSROOM\n\nStudents wait.\n\nINT. PARK\n\nStudents wait. TIM (8) waves.\n\n"
        "INT. SHOP\n\nKids wait.\n\nINT. BAR\n\nA crowd waits.\n",
        NULL);
    static const SkitAge ages[] = {SKIT_TEEN, SKIT_CHILD, SKIT_CHILD, SKIT_AGE_UNKNOWN};
    for (size_t i = 0; i < SKIT_COUNT(ages); i++)
        assert_int_equal(episode->scenes.items[i].extras_age, ages[i]);
    assert_string_equal(skit_episode_needed_version(episode), "1.15");
    Rehearsal r = rehearse_directed(episode);
    assert_int_equal(
        SKIT_FIND(r.timeline->library.characters, r.timeline->scenes.items[2].actors.items[0].id)
            ->age,
        SKIT_CHILD);
}

static void a_mark_behind_nothing_is_refused(void **state)
{
    try_to_rehearse("{'sets': [{'id': 'room', 'marks': [{'id': 'm', 'position': [0, 0, 0], "
                    "'behind': 'bar'}]}]}",
                    "{'schemaVersion': '1.6', 'scenes': [{'id': 's'}]}", 1);
    assert_reported("set.unknown_place");
}

static void staff_who_come_in_go_to_their_posts(void **state)
{
    Rehearsal r = played("INT. BAR\n\nBO sits at the bar.\n\nBO\nIs anybody here?\n\n"
                         "The BARTENDER enters.\n\nBARTENDER\nWhat will it be?\n");
    assert_true(is_behind(&r, "bartender", "bar", last_frame(&r)));
    r = played("INT. BAR\n\nBO\nIs anybody here?\n\nThe BARTENDER enters and walks to Bo.\n");
    assert_false(is_behind(&r, "bartender", "bar", last_frame(&r)));
    r = played("INT. LOBBY\n\nBO walks to the desk. The WOMAN behind it smiles.\n");
    assert_true(is_behind(&r, "woman", "desk", 0));
}

static void four_at_a_table_have_a_seat_each(void **state)
{
    static const char *const places[] = {"RESTAURANT", "KITCHEN", "CAFE", "DINING ROOM"};
    static const char *const diners[] = {"ada", "ben", "nina", "ned"};
    for (size_t i = 0; i < SKIT_COUNT(places); i++) {
        Rehearsal r = played(
            skit_format(arena, "INT. %s\n\nADA, BEN, NINA and NED sit at the table.\n", places[i]));
        for (size_t k = 0; k < SKIT_COUNT(diners); k++) {
            const SkitElement *seat =
                SKIT_FIND(r.scene->set.elements, seat_under(&r, diners[k], 0));
            require(seat && skit_furniture_of(&r.timeline->library, seat)->seats.count,
                    "%s has no seat in the %s", diners[k], places[i]);
        }
    }
}

static void a_walker_passes_behind_the_others_where_there_is_room(void **state)
{
    Rehearsal r = rehearse(
        "'cast': [{'character': 'ada', 'at': 'left'}, {'character': 'bo', 'at': 'centre'}], "
        "'cues': [{'type': 'walk', 'id': 'w', 'character': 'ada', 'to': 'right'}]");
    SkitVec3 bo = floor_point(&r, "bo", 0);
    int32_t frame = 0;
    while (frame < last_frame(&r) && floor_point(&r, "ada", frame).x < bo.x)
        frame++;
    assert_true(frame > 0 && frame < last_frame(&r));
    assert_true(floor_point(&r, "ada", frame).z < bo.z - 0.3f);
}

static void a_crowd_wears_nothing_that_catches_the_eye(void **state)
{
    Rehearsal r =
        rehearse_directed(directed("EXT. STREET\n\nTwelve TOURISTS wait. ADA nods.\n", NULL));
    size_t extras = 0;
    SKIT_EACH (const SkitActor, actor, r.scene->actors) {
        const SkitLook *look = &SKIT_FIND(r.timeline->library.characters, actor->id)->look;
        if (!actor->extra)
            continue;
        extras++;
        assert_null(skit_look_row(&r.timeline->library, look, SKIT_WEAR_HAT));
        assert_true(skit_look_row(&r.timeline->library, look, SKIT_WEAR_OUTFIT)->cast_weight >= 1);
    }
    assert_true(extras >= 8);
}

static void a_table_that_is_pulled_out_for_a_party_is_there_in_every_scene(void **state)
{
    Rehearsal r = played("INT. KITCHEN - DAY\n\nADA\nThey are late.\n\n"
                         "EXT. PARK - DAY\n\nBEN\nWe are late.\n\n"
                         "INT. KITCHEN - NIGHT\n\nADA, BEN, NINA and NED sit at the table.\n\n"
                         "EXT. PARK - DAY\n\nBEN\nWhat a night.\n\n"
                         "INT. KITCHEN - DAY\n\nADA sits at the table.\n");
    const SkitElements *dinner = &r.timeline->scenes.items[2].set.elements;
    for (size_t i = 0; i <= 4; i += 4) {
        const SkitElements *other = &r.timeline->scenes.items[i].set.elements;
        assert_int_equal(other->count, dinner->count);
        for (size_t k = 0; k < dinner->count; k++)
            require(glms_vec3_eqv(other->items[k].position, dinner->items[k].position) &&
                        glms_vec3_eqv(other->items[k].size_m, dinner->items[k].size_m),
                    "the %s has moved in scene %zu", dinner->items[k].id, i + 1);
    }
    Rehearsal alone = played("INT. KITCHEN - DAY\n\nADA\nThey are late.\n");
    assert_true(skit_floor_distance(SKIT_FIND(alone.scene->set.elements, "table")->position,
                                    SKIT_FIND(*dinner, "table")->position) > 0.3f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(staff_are_behind_their_counters_and_customers_before_them),
        TEST(anybody_may_be_put_behind_the_bar_or_go_there),
        TEST(the_script_s_word_comes_before_a_post),
        TEST(a_drink_is_handed_across_the_bar),
        TEST(diners_are_at_their_table_unless_they_are_said_to_stand),
        TEST(whoever_joins_them_draws_up_a_chair),
        TEST(a_crowd_takes_the_spare_seats),
        TEST(extras_leave_a_seat_for_whoever_sits_down_later),
        TEST(pupils_are_children),
        TEST(a_mark_behind_nothing_is_refused),
        TEST(staff_who_come_in_go_to_their_posts),
        TEST(four_at_a_table_have_a_seat_each),
        TEST(a_walker_passes_behind_the_others_where_there_is_room),
        TEST(a_crowd_wears_nothing_that_catches_the_eye),
        TEST(a_table_that_is_pulled_out_for_a_party_is_there_in_every_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
