/* From a script with no show to its pictures: where people sit and stand, and how close the camera
 * comes. */
#include "base/names.h"
#include "compile/sightlines.h"
#include "show/layout.h"
#include "support/rehearsal.h"

static const char *const diners[] = {"ada", "ben", "nina", "ned", "omar"};

static const SkitElement *element_of(const Rehearsal *r, const char *id)
{
    const SkitElement *element = SKIT_FIND(r->scene->set.elements, id);
    require(element, "there is no %s", id);
    return element;
}

static float turned_from_deg(const Rehearsal *r, const char *who, int32_t frame, SkitVec3 point)
{
    return fabsf(skit_wrap_deg(skit_facing_toward(floor_point(r, who, frame), point) -
                               skit_angle_at(&track_of(r, who)->facing, frame)));
}

static bool is_seen(const Rehearsal *r, const char *who, int32_t frame)
{
    const SkitPosedFrame *posed = frame_at(r, frame);
    SkitView view = skit_view_of(&posed->sample->camera, r->timeline->aspect);
    return skit_sees_face(posed, skit_posed_actor(posed, who), &view);
}

static const SkitShot *shot_of(const Rehearsal *r, const char *cue)
{
    return shot_at(r, (cue_of(r, cue)->start_frame + cue_of(r, cue)->end_frame) / 2);
}

static void people_sit_round_a_fire_and_face_it(void **state)
{
    static const char *const places[] = {"CAMPSITE", "BEACH", "FOREST", "DESERT"};
    for (size_t i = 0; i < SKIT_COUNT(places); i++) {
        Rehearsal r = played(skit_format(
            arena, "EXT. %s\n\nADA, BEN and NINA sit by the campfire.\n\nADA\nIt is warm.\n",
            places[i]));
        const SkitElement *fire = element_of(&r, "campfire");
        for (size_t k = 0; k < 3; k++) {
            int32_t end = last_frame(&r);
            assert_int_not_equal(skit_posture_at(track_of(&r, diners[k]), end)->posture,
                                 SKIT_STAND);
            assert_between(skit_element_clearance_m(fire, floor_point(&r, diners[k], end)), 0.4,
                           1.4);
            assert_between(turned_from_deg(&r, diners[k], end, fire->position), 0, 75);
            require(is_seen(&r, diners[k], 0), "%s is hidden at the %s", diners[k], places[i]);
        }
    }
}

static void to_sit_on_a_fire_is_to_sit_by_it_but_a_table_is_a_perch(void **state)
{
    const char *scene = "'set': '%s', " ADA "'cues': [{'type': 'posture', 'id': 'p', 'character': "
                        "'ada', 'posture': 'sit', 'on': '%s'}]";
    Rehearsal r = rehearse(scene, "campsite", "campfire");
    assert_between(skit_element_clearance_m(element_of(&r, "campfire"),
                                            floor_point(&r, "ada", last_frame(&r))),
                   0.4, 1.4);
    r = rehearse(scene, "hall", "table");
    assert_string_equal(SKIT_LAST(track_of(&r, "ada")->postures)->on, "table");
}

static void every_diner_is_at_the_table_and_seen_from_the_front(void **state)
{
    static const char *const places[] = {"KITCHEN", "DINING ROOM", "RESTAURANT",
                                         "CAFE",    "CABIN",       "ROOM"};
    static const char *const parties[] = {"ADA and BEN", "ADA, BEN and NINA",
                                          "ADA, BEN, NINA and NED", "ADA, BEN, NINA, NED and OMAR"};
    for (size_t i = 0; i < SKIT_COUNT(places); i++) {
        for (size_t party = 0; party < SKIT_COUNT(parties); party++) {
            const char *script =
                skit_format(arena, "INT. %s\n\n%s sit at the table.\n", places[i], parties[party]);
            Rehearsal r = played(script);
            const SkitElement *table = element_of(&r, "table");
            for (size_t k = 0; k < party + 2; k++) {
                const SkitElement *seat =
                    element_of(&r, track_of(&r, diners[k])->postures.items->on);
                require(seat != table &&
                            skit_element_clearance_m(table, floor_point(&r, diners[k], 0)) < 0.8f &&
                            turned_from_deg(&r, diners[k], 0, shot_at(&r, 0)->camera.position) <
                                80 &&
                            is_seen(&r, diners[k], 0),
                        "%s is badly seated in %s", diners[k], script);
            }
        }
    }
}

static void diners_hand_things_over_without_getting_up(void **state)
{
    Rehearsal r = played("INT. RESTAURANT\n\nADA and BEN sit at the table.\n\nADA\nHere.\n\nAda "
                         "gives Ben a book.\n");
    assert_string_equal(SKIT_LAST(prop_track_of(&r, "book")->places)->held_by, "ben");
    assert_int_equal(track_of(&r, "ada")->postures.count + track_of(&r, "ben")->postures.count, 2);
}

static void a_gun_is_aimed_from_a_distance_and_across_the_stage(void **state)
{
    Rehearsal r = rehearse(ADA_BO "'cues': [{'type': 'gesture', 'id': 's', 'character': 'ada', "
                                  "'gesture': 'shove', 'target': 'bo'}, {'type': 'gesture', 'id': "
                                  "'g', 'character': 'ada', 'gesture': 'aim', 'target': 'bo'}]");
    int32_t frame = cue_of(&r, "g")->end_frame - 12;
    SkitVec3 ada = floor_point(&r, "ada", frame), bo = floor_point(&r, "bo", frame);
    assert_between(fabsf(ada.x - bo.x), 2, 3);
    assert_between(turned_from_deg(&r, "ada", frame, bo), 0, 30);
    assert_true(is_seen(&r, "ada", frame));
}

static void somebody_steps_aside_for_one_who_sits_down_behind_them(void **state)
{
    Rehearsal r = rehearse_in(
        "'sets': [{'id': 'hall', 'sizeM': [10, 10], 'ceilingM': 5, 'elements': [{'id': 'chair', "
        "'position': [0, 0, -4]}], 'marks': [{'id': 'centre', 'position': [0, 0, -2]}, {'id': "
        "'left', 'position': [-2, 0, -2]}]}]",
        "'cast': [{'character': 'ada', 'at': 'left'}, {'character': 'bo', 'at': 'centre'}], "
        "'cues': [{'type': 'posture', 'id': 'p', 'character': 'ada', 'posture': 'sit'}]");
    assert_between(fabsf(floor_point(&r, "bo", last_frame(&r)).x), 0.45, 1.2);
    assert_true(is_seen(&r, "ada", last_frame(&r)));
}

static void nobody_reaches_across_a_bystander_to_touch_somebody(void **state)
{
    Rehearsal r =
        rehearse_in("'sets': [{'id': 'hall', 'base': 'bare-room', 'sizeM': [6, 10], 'ceilingM': 3, "
                    "'marks': [{'id': "
                    "'a', 'position': [0, 0, -3]}, {'id': 'b', 'position': [1.7, 0, -3]}, {'id': "
                    "'c', 'position': [2.6, 0, -3]}]}]",
                    "'cast': [{'character': 'cy', 'at': 'c'}, {'character': 'bo', 'at': 'b'}, "
                    "{'character': 'ada', 'at': 'a'}], 'cues': [{'type': 'gesture', 'id': 'g', "
                    "'character': 'ada', 'gesture': 'pat', 'target': 'cy'}]");
    int32_t frame = cue_of(&r, "g")->end_frame - 20;
    SkitVec3 ada = floor_point(&r, "ada", frame), cy = floor_point(&r, "cy", frame);
    assert_between(fabsf(ada.x - cy.x), 0.6, 1);
    assert_between(fabsf(ada.z - cy.z), 0, 0.1);
    assert_true(is_seen(&r, "ada", frame) && is_seen(&r, "cy", frame));
}

static void business_at_a_shelf_is_not_shot_through_it_or_past_a_looming_bystander(void **state)
{
    Rehearsal r = rehearse(
        "'set': 'hospital', 'furniture': [{'id': 'shelf'}], 'cast': [{'character': 'ada'}, "
        "{'character': 'cy', 'at': 'shelf'}, {'character': 'bo'}], 'props': [{'id': 'book', 'on': "
        "'shelf'}, {'id': 'hat', 'on': 'shelf'}], 'cues': [{'type': 'prop', 'id': 'a', "
        "'character': 'ada', 'prop': 'book', 'action': 'take'}, {'type': 'prop', 'id': 'b', "
        "'character': 'bo', 'prop': 'hat', 'action': 'take'}, {'type': 'gesture', 'id': 'g', "
        "'character': 'ada', 'gesture': 'pat', 'target': 'bo'}, {'type': 'line', 'id': 'd', "
        "'character': 'ada', 'text': 'we will do what we can'}]");
    int32_t frame = cue_of(&r, "d")->start_frame + 20;
    SkitVec3 eye = shot_at(&r, frame)->camera.position,
             chest = actor_at(&r, "ada", frame)->joints[SKIT_CHEST];
    SkitVec3 cy = on_screen(&r, frame, actor_at(&r, "cy", frame)->cranium);
    assert_true(is_seen(&r, "ada", frame));
    assert_false(skit_element_blocks(element_of(&r, "shelf"), eye, chest));
    assert_true(fabsf(cy.x - 0.5f) > 0.55f || cy.z > 0.8f * on_screen(&r, frame, chest).z);
}

static void somebody_in_bed_is_kissed_where_they_lie(void **state)
{
    Rehearsal r = rehearse("'set': 'hospital', 'cast': [{'character': 'ada', 'at': 'bed', "
                           "'posture': 'lie'}, {'character': 'bo'}], 'cues': [{'type': 'gesture', "
                           "'id': 'g', 'character': 'bo', 'gesture': 'kiss', 'target': 'ada'}]");
    assert_int_equal(track_of(&r, "ada")->postures.count, 1);
    assert_between(skit_floor_distance(floor_point(&r, "bo", last_frame(&r)),
                                       actor_at(&r, "ada", last_frame(&r))->cranium),
                   0.4, 1.3);
}

static void a_line_is_said_to_whoever_has_just_come_in(void **state)
{
    Rehearsal r =
        rehearse(ADA_BO "'cues': [{'type': 'line', 'id': 'a', 'character': 'bo', 'text': 'she is "
                        "late again'}, {'type': 'enter', 'id': 'e', 'character': 'cy'}, {'type': "
                        "'line', 'id': 'b', 'character': 'ada', 'text': 'where have you been'}]");
    assert_string_equal(SKIT_LAST(track_of(&r, "ada")->looks)->target.actor, "cy");
}

static const char chat[] = "INT. ROOM\n\nADA\nI have been meaning to tell you "
                           "something.\n\nBEN\nGo on then, I am listening.\n\n%s";

static void a_punchline_and_the_face_that_answers_it_each_get_a_close_shot(void **state)
{
    Rehearsal r = played(skit_format(arena, chat, "ADA\nI sold the house.\n\nBen looks sad.\n"));
    const SkitShot *line = shot_of(&r, "d03"), *face = SKIT_LAST(r.scene->shots);
    assert_true(line->size <= SKIT_MCU && line->subjects.count == 1);
    assert_int_equal(face->size, SKIT_CU);
    assert_string_equal(face->subjects.items[0], "ben");
}

static void an_act_is_shown_as_closely_as_it_can_be(void **state)
{
    static const struct {
        const char *gesture;
        SkitShotSize closest, widest;
    } acts[] = {{"roll_eyes", SKIT_CU, SKIT_MCU},
                {"cover_mouth", SKIT_MCU, SKIT_MCU},
                {"spread_arms", SKIT_MS, SKIT_MS},
                {"jump", SKIT_LS, SKIT_LS}};
    for (size_t i = 0; i < SKIT_COUNT(acts); i++) {
        Rehearsal r = rehearse(ADA "'cues': [{'type': 'pause', 'id': 'p', 'durationSec': 3}, "
                                   "{'type': 'gesture', 'id': 'g', 'character': 'ada', 'gesture': "
                                   "'%s'}, {'type': 'pause', 'id': 'q', 'durationSec': 1.5}]",
                               acts[i].gesture);
        SkitShotSize size = shot_of(&r, "g")->size;
        require(size >= acts[i].closest && size <= acts[i].widest, "%s is in %s", acts[i].gesture,
                skit_shot_size_names[size]);
    }
}

static size_t inserts_of(const Rehearsal *r, const char *prop)
{
    size_t count = 0;
    SKIT_EACH (const SkitShot, shot, r->scene->shots) {
        if (!SKIT_FIND(shot->subjects, prop))
            continue;
        int32_t frame = shot->start_frame + 12;
        SkitVec3 at = on_screen(r, frame, prop_at(r, prop, frame)->position);
        assert_between(at.x, 0.2, 0.8);
        assert_between(at.y, 0.2, 0.8);
        count++;
    }
    return count;
}

static void a_ring_gets_one_insert_and_a_mug_none(void **state)
{
    Rehearsal r =
        played(skit_format(arena, chat,
                           "Ada gives Ben a ring.\n\nBEN\nI cannot take this.\n\nBen gives the "
                           "ring to Ada.\n\nADA\nAs you like.\n\nAda gives Ben a mug.\n"));
    assert_int_equal(inserts_of(&r, "ring"), 1);
    assert_int_equal(inserts_of(&r, "mug"), 0);
}

static void an_upright_single_is_not_the_whole_figure(void **state)
{
    Rehearsal r = try_to_rehearse(
        NULL,
        "{'schemaVersion': '1.7', 'characters': [{'id': 'ada'}, {'id': 'bo'}], 'scenes': [{'id': "
        "'s', 'cues': [{'type': 'pause', 'id': 'p', 'durationSec': 3}, {'type': 'line', 'id': 'a', "
        "'character': 'ada', 'text': 'what do you make of all this'}, {'type': 'line', 'id': 'b', "
        "'character': 'bo', 'text': 'not very much so far'}]}]}",
        9.f / 16);
    assert_between(shot_of(&r, "a")->size, SKIT_CU, SKIT_MLS);
    assert_between(shot_of(&r, "b")->size, SKIT_CU, SKIT_MLS);
}

static const SkitElement *element_of_kind(const SkitTimedScene *scene, const char *kind)
{
    SKIT_EACH (const SkitElement, element, scene->set.elements)
        if (skit_same(element->kind, kind))
            return element;
    return NULL;
}

static void a_bridge_that_appears_spans_the_chasm_from_then_on(void **state)
{
    Rehearsal r = played("EXT. TRAIL - DAY\n\nADA stops at a deep ravine.\n\nADA\nOh.\n\n"
                         "A bridge appears.\n\nADA\nGood.\n\nShe looks at the ravine, and tosses a "
                         "stone onto the bridge. She walks to cross the bridge.");
    assert_int_equal(r.timeline->scenes.count, 2);
    const SkitTimedScene *after = &r.timeline->scenes.items[1];
    const SkitElement *chasm = element_of_kind(r.scene, "chasm");
    const SkitElement *bridge = element_of_kind(after, "rope-bridge");
    require(chasm && bridge, "there is a chasm, and then a bridge");
    assert_null(element_of_kind(r.scene, "rope-bridge"));
    assert_null(element_of_kind(after, "chasm"));
    assert_true(glms_vec3_distance(chasm->position, bridge->position) < 0.001f);
    assert_true(r.episode->scenes.items[1].cast.items->stays);
    assert_string_equal(SKIT_LAST(r.episode->scenes.items[1].cues)->to, "bridge");
}

static void a_bridge_is_not_put_up_in_the_street(void **state)
{
    Rehearsal r = played("EXT. STREET - DAY\n\nADA\nOh.\n\nA bridge appears. There is a chasm "
                         "between Ada and the world.");
    assert_int_equal(r.timeline->scenes.count, 1);
    assert_null(element_of_kind(r.scene, "rope-bridge"));
    assert_null(element_of_kind(r.scene, "chasm"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(people_sit_round_a_fire_and_face_it),
        TEST(to_sit_on_a_fire_is_to_sit_by_it_but_a_table_is_a_perch),
        TEST(every_diner_is_at_the_table_and_seen_from_the_front),
        TEST(diners_hand_things_over_without_getting_up),
        TEST(a_gun_is_aimed_from_a_distance_and_across_the_stage),
        TEST(somebody_steps_aside_for_one_who_sits_down_behind_them),
        TEST(nobody_reaches_across_a_bystander_to_touch_somebody),
        TEST(business_at_a_shelf_is_not_shot_through_it_or_past_a_looming_bystander),
        TEST(somebody_in_bed_is_kissed_where_they_lie),
        TEST(a_line_is_said_to_whoever_has_just_come_in),
        TEST(a_punchline_and_the_face_that_answers_it_each_get_a_close_shot),
        TEST(an_act_is_shown_as_closely_as_it_can_be),
        TEST(a_ring_gets_one_insert_and_a_mug_none),
        TEST(an_upright_single_is_not_the_whole_figure),
        TEST(a_bridge_that_appears_spans_the_chasm_from_then_on),
        TEST(a_bridge_is_not_put_up_in_the_street),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
