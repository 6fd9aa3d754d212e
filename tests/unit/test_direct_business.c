/* Stage business that a script leaves to the director: where people sit to work, which hand they
 * use, and whom the camera is on. */
#include "base/names.h"
#include "show/layout.h"
#include "support/directing.h"
#include "support/rehearsal.h"

static const SkitScene *scenes_of(const char *script)
{
    return directed(script, NULL)->scenes.items;
}

static void a_description_belongs_to_the_name_that_follows(void **state)
{
    const SkitEpisode *episode =
        directed("An old man in a cap enters and sits. This is NED PIKE.", NULL);
    assert_string_equal(acts_of(episode->scenes.items), "ned-pike enter; ned-pike sit");
    assert_int_equal(episode->characters.count, 1);
    assert_int_equal(episode->characters.items->age, SKIT_OLD);
    assert_int_equal(episode->characters.items->pronouns, SKIT_HE);
    assert_string_equal(acts_of(scenes_of("A woman waves. Her name is ZORBA.")), "zorba wave");
    assert_int_equal(SKIT_LAST(scenes_of("A boy yawns. Meet TOM.")->cues)->type, SKIT_CUE_GESTURE);

    assert_string_equal(acts_of(scenes_of("A cook waves. The man nods. This is NED.")),
                        "ned wave; ned nod");
    assert_string_equal(acts_of(scenes_of("A man waves. This is WAR.")), "man wave");
    assert_string_equal(acts_of(scenes_of("A man waves. This is NANCY.")), "man wave");
    assert_string_equal(acts_of(scenes_of("ADA, a pilot, waves. This is TOM.")), "ada wave");
}

static void a_name_may_be_a_thing_too(void **state)
{
    assert_string_equal(acts_of(scenes_of("Grandma ROSE knits. Rose nods.")),
                        "rose knit; rose nod");
    assert_string_equal(acts_of(scenes_of("PENNY, a waitress, nods.")), "penny nod");
    assert_int_equal(directed("ADA holds a ROSE.", NULL)->characters.count, 1);
}

static void a_typist_is_at_the_desk_and_a_pianist_at_the_piano(void **state)
{
    const SkitScene *scene = scenes_of("INT. OFFICE\n\nTOM types at his computer.");
    assert_string_equal(scene->cast.items->at, "desk");
    assert_int_equal(scene->cast.items->posture, SKIT_SIT);
    assert_string_equal(scene->props.items->on, "desk");
    assert_true(first_cue(scene, SKIT_CUE_GESTURE)->held);

    scene = scenes_of("INT. BAR\n\nTOM enters and plays the piano.");
    assert_string_equal(first_cue(scene, SKIT_CUE_POSTURE)->target, "piano");
    assert_null(scenes_of("EXT. PARK\n\nTOM types.")->cast.items->at);
}

static void at_a_table_is_not_on_it(void **state)
{
    const SkitCue *at =
        first_cue(scenes_of("INT. OFFICE\n\nTOM enters and sits at the desk."), SKIT_CUE_POSTURE);
    assert_string_equal(at->target, "desk");
    assert_null(at->on);
    const SkitCue *on =
        first_cue(scenes_of("INT. OFFICE\n\nTOM enters and sits on the desk."), SKIT_CUE_POSTURE);
    assert_string_equal(on->on, "desk");
    assert_string_equal(scenes_of("INT. LOUNGE\n\nTOM lies on the rug.")->cast.items->at, "centre");
}

static void a_table_with_no_chairs_is_given_them(void **state)
{
    Rehearsal r = rehearse_episode(
        NULL, "{'schemaVersion': '1.15', 'characters': [{'id': 'ada'}, {'id': 'bo'}], 'scenes': ["
              "{'id': 's', 'set': 'park', 'furniture': [{'id': 'table'}], 'cast': [{'character': "
              "'ada', 'posture': 'sit', 'at': 'table'}, {'character': 'bo'}], 'cues': [{'type': "
              "'posture', 'id': 'p', 'character': 'bo', 'posture': 'sit', 'target': 'table'}]}]}");
    const SkitElement *table = SKIT_FIND(r.scene->set.elements, "table");
    const char *const sitters[] = {"ada", "bo"};
    for (size_t i = 0; i < SKIT_COUNT(sitters); i++) {
        const SkitPostureKey *key = SKIT_LAST(track_of(&r, sitters[i])->postures);
        assert_string_equal(SKIT_FIND(r.scene->set.elements, key->on)->kind, "chair");
        assert_between(skit_element_clearance_m(table, floor_point(&r, sitters[i], last_frame(&r))),
                       0.2, 0.6);
    }
}

static void of_two_props_the_one_that_is_used_is_raised(void **state)
{
    const char *const props[] = {"phone", "mug"};
    for (size_t first = 0; first < 2; first++) {
        Rehearsal r = rehearse(
            ADA
            "'props': [{'id': '%s', 'heldBy': 'ada'}, {'id': '%s', 'heldBy': 'ada'}], 'cues': ["
            "{'type': 'prop', 'id': 'u', 'character': 'ada', 'prop': 'phone', 'action': 'use',"
            "'gesture': 'phone', 'held': true}, {'type': 'pause', 'id': 'p', 'durationSec': 3}]",
            props[first], props[!first]);
        assert_true(prop_at(&r, "phone", 36)->position.y >
                    prop_at(&r, "mug", 36)->position.y + 0.2);
    }
}

static void a_driver_stays_in_their_seat(void **state)
{
    Rehearsal r = rehearse_episode(
        NULL, "{'schemaVersion': '1.15', 'characters': [{'id': 'ada'}], 'scenes': [{'id': 's', "
              "'set': 'street', 'props': [{'id': 'car'}], 'cast': [{'character': 'ada', 'posture': "
              "'sit', 'at': 'car'}], 'cues': [{'type': 'gesture', 'id': 'g', 'character': 'ada', "
              "'gesture': 'stomp'}]}]}");
    assert_int_equal(track_of(&r, "ada")->postures.count, 1);
    r = rehearse("'set': 'car', " ADA "'cues': [{'type': 'use', 'id': 'u', 'character': 'ada', "
                 "'element': 'dashboard', 'action': 'press'}]");
    assert_int_equal(track_of(&r, "ada")->postures.count, 1);
    assert_int_equal(scenes_of("INT. CAR\n\nTOM looks at his watch.")->props.count, 0);
}

static void a_gun_stays_aimed_until_it_is_lowered(void **state)
{
    const SkitScene *scene =
        scenes_of("TOM waits. ADA aims a gun at him.\n\nADA\nFreeze.\n\nShe lowers the gun.");
    const SkitCue *aim = first_cue(scene, SKIT_CUE_PROP);
    assert_true(cue_called(scene, aim->until) > first_cue(scene, SKIT_CUE_LINE));
    assert_int_equal(SKIT_LAST(scene->cues)->type, SKIT_CUE_PAUSE);

    scene = scenes_of("TOM is reading. ADA aims a gun at him.\n\nADA\nFreeze.");
    assert_string_equal(first_cue(scene, SKIT_CUE_PROP)->until, "d01");
}

static void drinks_go_round_before_their_bringer_sits(void **state)
{
    const char *acts =
        acts_of(scenes_of("TOM waits. ADA enters with two beers. She sits.\n\nThey drink."));
    assert_true(strstr(acts, "give") && strstr(acts, "give") < strstr(acts, "ada sit"));
    assert_null(
        strstr(acts_of(scenes_of("TOM waits. ADA enters with two beers. She sits.")), "give"));
}

static void everyone_leaves_out_the_fallen_and_whoever_does_otherwise(void **state)
{
    const char *acts = acts_of(scenes_of(
        "ADA, TOM and BEN wait. Ada shoots Tom. Tom falls. Everyone screams, and Ada shrugs."));
    assert_non_null(strstr(acts, "ben scream"));
    assert_null(strstr(acts, "ada scream"));
    assert_null(strstr(acts, "tom scream"));
}

static void a_heading_that_names_somebody_is_a_shot_of_them(void **state)
{
    const SkitScene *scenes = scenes_of("EXT. PARK\n\nADA and TOM wait.\n\n.TOM\n\nshrugs.\n\n"
                                        ".BACK ON ADA AND TOM\n\nThey nod.\n\n.ADA\n\nleaves.");
    assert_int_equal(scenes[1].shots.items->size, SKIT_MS);
    assert_string_equal(scenes[1].shots.items->subjects.items[0], "tom");
    assert_int_equal(scenes[2].shots.items->subjects.count, 2);
    assert_int_equal(scenes[3].shots.count, 0);
}

static void a_call_goes_on_under_a_new_angle(void **state)
{
    const SkitScene *scenes = scenes_of("INT. FLAT\n\nADA picks up the phone.\n\nADA\nHello?\n\n"
                                        ".SPYHOLE POV\n\nADA\nWho is this?");
    assert_string_equal(first_cue(scenes + 1, SKIT_CUE_PROP)->gesture, "phone");
}

static void a_place_is_not_its_whereabouts(void **state)
{
    const SkitEpisode *episode = directed(
        "INT. HALLWAY OF THE HOSPITAL\n\nQuiet.\n\nINT. FAR CORNER OF THE DINER\n\nQuiet.", NULL);
    assert_string_equal(episode->sets.items[0].base,
                        skit_stock_set_for("hallway", SKIT_INDOORS, NULL)->id);
    assert_string_equal(episode->sets.items[1].base,
                        skit_stock_set_for("diner", SKIT_INDOORS, NULL)->id);
}

static void a_car_is_known_again_by_its_model(void **state)
{
    const SkitScene *scenes =
        scenes_of("EXT. STREET\n\nTOM sits behind the wheel of a red Honda Civic.\n\n"
                  "EXT. ROAD - LATER\n\nThe Civic speeds past.");
    const SkitScene *late = scenes_of(
        "EXT. STREET\n\nA Buick pulls up.\n\nEXT. ROAD - LATER\n\nThe yellow Buick speeds past.");
    assert_memory_equal(&late[0].props.items->color, &SKIT_RGB(0xF7C531), sizeof(SkitColor));
    assert_string_equal(scenes[0].cast.items->at, "honda");
    assert_string_equal(first_cue(scenes + 1, SKIT_CUE_MOVE)->prop, "honda");
    assert_int_equal(scenes_of("EXT. ALLEY\n\nADA pulls back her hood.")->furniture.count, 0);
}

static void a_door_that_is_knocked_on_is_answered_from_inside(void **state)
{
    const SkitScene *scene =
        scenes_of("EXT. FRONT PORCH\n\nADA knocks on the door. TOM opens it.\n\nTOM\nYes?");
    assert_int_equal(scene->cast.count, 1);
    assert_string_equal(first_cue(scene, SKIT_CUE_ENTER)->character, "tom");
}

static void work_that_opens_a_scene_is_under_way(void **state)
{
    assert_true(first_cue(scenes_of("INT. CAR\n\nADA drives."), SKIT_CUE_GESTURE)->held);
    assert_non_null(scenes_of("INT. KITCHEN\n\nTOM dries a plate at the sink.")->cast.items->at);
    assert_null(scenes_of("INT. KITCHEN\n\nTOM throws a plate at the sink.")->cast.items->at);
}

static void full_hands_give_up_what_is_least_wanted(void **state)
{
    const SkitScene *scene = scenes_of("TOM takes a book. He takes a mug. He takes a pen.");
    assert_string_equal(SKIT_LAST(scene->cues)[-1].prop, "book");
    assert_int_equal(SKIT_LAST(scene->cues)[-1].prop_action, SKIT_PROP_PUT);
}

static void a_gift_goes_to_whoever_was_last_spoken_of(void **state)
{
    const SkitScene *scene = scenes_of("BEN waits. TOM nods. ADA hands over a key.\n\nBEN\nHm.");
    assert_string_equal(first_cue(scene, SKIT_CUE_PROP)->target, "tom");
}

static void whoever_falls_has_room_to_lie_and_sits_up_there(void **state)
{
    assert_string_equal(acts_of(scenes_of("TOM faints. He sits up.")), "tom lie; tom sit_floor");
    const char *const seats[] = {"armchair", "sofa"};
    for (size_t i = 0; i < SKIT_COUNT(seats); i++) {
        Rehearsal r = rehearse(
            "'set': 'living-room', 'cast': [{'character': 'ada', 'posture': 'sit', 'at': '%s'}],"
            "'cues': [{'type': 'posture', 'id': 'p', 'character': 'ada', 'posture': 'lie'},"
            "{'type': 'pause', 'id': 'w', 'durationSec': 1}]",
            seats[i]);
        assert_true(skit_element_clearance_m(SKIT_FIND(r.scene->set.elements, seats[i]),
                                             actor_at(&r, "ada", last_frame(&r))->cranium) > 0.15);
    }
}

static void a_plural_stands_for_the_speakers_of_that_name(void **state)
{
    const SkitScene *scene =
        scenes_of("ADA waits.\n\nTwo COPS burst in.\n\nCOP #1\nFreeze!\n\nCOP #2\nYes, freeze.");
    assert_string_equal(acts_of(scene), "pause; cop-1 enter run; cop-2 enter run");
    assert_int_equal(scene->extras, 0);
}

static void a_thing_or_a_person_is_known_by_less_of_its_name(void **state)
{
    assert_int_equal(scenes_of("TOM takes a briefcase. He drops the case.")->props.count, 1);
    assert_string_equal(acts_of(scenes_of("JENNY\nHi.\n\nJenny Quill nods.")), "jenny nod");
    const SkitEpisode *episode = directed("DETECTIVE SHAW waits.\n\nSHAW\nWell?", NULL);
    assert_non_null(SKIT_FIND(episode->characters.items->traits, "detective"));
}

static void whoever_is_caught_has_not_got_away(void **state)
{
    assert_string_equal(acts_of(scenes_of("ADA and TOM wait. Tom bolts. Ada grabs him.")),
                        "pause; tom walk run; ada grab tom");
    const SkitScene *scene = scenes_of("EXT. STREET\n\nA van pulls up. ADA draws her gun. TOM "
                                       "climbs into the van and it speeds away.");
    assert_int_equal(SKIT_LAST(scene->cues)->type, SKIT_CUE_MOVE);
}

static void a_gun_is_out_only_when_it_is_wanted(void **state)
{
    const SkitScene *scene = scenes_of("ADA\nGoodbye.\n\nAda fires.");
    assert_string_equal(acts_of(scene), "(ada produce gun); ada shoot gun");
    assert_null(scene->props.items->held_by);
    assert_string_equal(scenes_of("ADA\nCheers.\n\nAda sips.")->props.items->held_by, "ada");
}

static void what_is_thrown_at_somebody_is_not_caught(void **state)
{
    assert_true(
        first_cue(scenes_of("TOM waits. ADA throws a book at him."), SKIT_CUE_PROP)->uncaught);
    assert_false(
        first_cue(scenes_of("TOM waits. ADA throws a book to him."), SKIT_CUE_PROP)->uncaught);
    Rehearsal r = rehearse_episode(
        NULL, "{'schemaVersion': '1.15', 'characters': [{'id': 'ada'}, {'id': 'bo'}], 'scenes': ["
              "{'id': 's', 'set': 'park', 'cast': [{'character': 'ada'}, {'character': 'bo'}],"
              "'props': [{'id': 'book', 'heldBy': 'ada'}], 'cues': [{'type': 'prop', 'id': 't', "
              "'character': 'ada', 'prop': 'book', 'action': 'throw', 'target': 'bo', 'uncaught': "
              "true}]}]}");
    const SkitPropKey *end = SKIT_LAST(prop_track_of(&r, "book")->places);
    assert_null(end->held_by);
    assert_true(end->position.x > floor_point(&r, "bo", 0).x + 0.5);
}

static void a_door_that_opens_for_an_entrance_needs_no_caption(void **state)
{
    assert_int_equal(scenes_of("The door flies open.\n\nADA enters.")->cues.count, 3);
    assert_string_equal(acts_of(scenes_of("The door flies open.\n\nADA nods.")),
                        "open door; ada nod");
}

static void nobody_gets_into_a_car_through_whoever_got_out(void **state)
{
    Rehearsal r = rehearse_episode(
        NULL,
        "{'schemaVersion': '1.15', 'characters': [{'id': 'ada'}, {'id': 'bo'}], 'scenes': ["
        "{'id': 's', 'set': 'street', 'props': [{'id': 'car'}], 'cast': [{'character': 'ada', "
        "'posture': 'sit', 'at': 'car'}, {'character': 'bo'}], 'cues': ["
        "{'type': 'posture', 'id': 'a', 'character': 'ada', 'posture': 'stand'},"
        "{'type': 'posture', 'id': 'b', 'character': 'bo', 'posture': 'sit', 'on': 'car'},"
        "{'type': 'posture', 'id': 'c', 'character': 'bo', 'posture': 'stand'}]}]}");
    for (int32_t frame = 0; frame <= last_frame(&r); frame++)
        assert_true(skit_floor_distance(floor_point(&r, "ada", frame),
                                        floor_point(&r, "bo", frame)) > 0.33);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_description_belongs_to_the_name_that_follows),
        TEST(a_name_may_be_a_thing_too),
        TEST(a_typist_is_at_the_desk_and_a_pianist_at_the_piano),
        TEST(at_a_table_is_not_on_it),
        TEST(a_table_with_no_chairs_is_given_them),
        TEST(of_two_props_the_one_that_is_used_is_raised),
        TEST(a_driver_stays_in_their_seat),
        TEST(a_gun_stays_aimed_until_it_is_lowered),
        TEST(drinks_go_round_before_their_bringer_sits),
        TEST(everyone_leaves_out_the_fallen_and_whoever_does_otherwise),
        TEST(a_heading_that_names_somebody_is_a_shot_of_them),
        TEST(a_call_goes_on_under_a_new_angle),
        TEST(a_place_is_not_its_whereabouts),
        TEST(a_car_is_known_again_by_its_model),
        TEST(a_door_that_is_knocked_on_is_answered_from_inside),
        TEST(work_that_opens_a_scene_is_under_way),
        TEST(full_hands_give_up_what_is_least_wanted),
        TEST(a_gift_goes_to_whoever_was_last_spoken_of),
        TEST(whoever_falls_has_room_to_lie_and_sits_up_there),
        TEST(a_plural_stands_for_the_speakers_of_that_name),
        TEST(a_thing_or_a_person_is_known_by_less_of_its_name),
        TEST(whoever_is_caught_has_not_got_away),
        TEST(a_gun_is_out_only_when_it_is_wanted),
        TEST(what_is_thrown_at_somebody_is_not_caught),
        TEST(a_door_that_opens_for_an_entrance_needs_no_caption),
        TEST(nobody_gets_into_a_car_through_whoever_got_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
