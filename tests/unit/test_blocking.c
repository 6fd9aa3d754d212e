/* The cue chain, and where its cues take people and props. */
#include "compile/sightlines.h"
#include "show/layout.h"
#include "support/rehearsal.h"

#define CUE(type, id, who, more)                                                                   \
    "{'type': '" type "', 'id': '" id "', 'character': '" who "'" more "}"
#define LINE(id, who, text, more) CUE("line", id, who, ", 'text': '" text "'" more)
#define PROP(id, who, action, more)                                                                \
    CUE("prop", id, who, ", 'prop': 'mug', 'action': '" action "'" more)
#define PAUSE "{'type': 'pause', 'id': 'p', 'durationSec': 2}"

static SkitVec3 end_point(const Rehearsal *r, const char *id)
{
    return floor_point(r, id, last_frame(r));
}

static const SkitElement *element_of(const Rehearsal *r, const char *id)
{
    const SkitElement *element = SKIT_FIND(r->scene->set.elements, id);
    assert_non_null(element);
    return element;
}

static void assert_well_staged(const Rehearsal *r)
{
    size_t notes = skit_diags_count(diags, SKIT_NOTE);
    skit_check_staging(r->timeline, diags);
    require(skit_diags_count(diags, SKIT_NOTE) == notes, "%s", skit_diags_text(diags, SKIT_NOTE));
}

static void a_cue_waits_for_all_before_it_unless_it_is_anchored(void **state)
{
    Rehearsal r =
        rehearse(ADA_BO "'cues': [" LINE("a", "ada", "one two three four five", "") "," LINE(
            "b", "bo", "no",
            ", 'at': {'with': 'a', 'offsetSec': 0.4}") "," LINE("c", "bo", "yes",
                                                                "") "," LINE("d", "ada", "so",
                                                                             ", 'at': {'after': "
                                                                             "'b', 'offsetSec': "
                                                                             "-0.25}") "]");
    assert_between(cue_of(&r, "a")->end_frame, 48, 48 + 8);
    assert_int_equal(cue_of(&r, "b")->start_frame, 10);
    assert_int_equal(cue_of(&r, "c")->start_frame, cue_of(&r, "a")->end_frame);
    assert_int_equal(cue_of(&r, "d")->start_frame, cue_of(&r, "b")->end_frame - 6);
}

static void every_cue_cut_and_scene_ends_on_a_drawn_frame(void **state)
{
    for (int step = 1; step <= 5; step++) {
        Rehearsal r = rehearse_in(
            skit_format(arena, "'style': {'characterStep': %d}", step), ADA
            "'props': [{'id': 'mug', 'on': 'table'}], 'cues': [" CUE("enter", "e", "bo", "") "," LINE(
                "a", "ada", "one two three",
                "") "," PROP("g", "ada", "give",
                             ", 'target': 'bo'") "," CUE("posture", "s", "bo",
                                                         ", 'posture': 'sit'") "," CUE("gesture",
                                                                                       "n", "ada",
                                                                                       ", "
                                                                                       "'gesture': "
                                                                                       "'nod'") "," CUE("exit",
                                                                                                        "x",
                                                                                                        "ada",
                                                                                                        "") "]");
        SKIT_EACH (const SkitTimedCue, cue, r.scene->cues)
            require(cue->start_frame % step == 0 && cue->end_frame % step == 0, "%s on %ds",
                    cue->id, step);
        SKIT_EACH (const SkitShot, shot, r.scene->shots)
            assert_int_equal(shot->end_frame % step, 0);
    }
}

static void only_an_on_screen_speaker_moves_their_mouth(void **state)
{
    Rehearsal r = rehearse(ADA_BO "'cues': [" LINE("a", "ada", "one two", "") "," LINE(
        "b", "bo", "one two", ", 'offscreen': true") "]");
    assert_int_equal(actor_at(&r, "ada", 6)->state->mouth, SKIT_MOUTH_D);
    assert_int_equal(actor_at(&r, "bo", 6)->state->mouth, SKIT_MOUTH_X);
    assert_int_equal(actor_at(&r, "bo", cue_of(&r, "b")->start_frame + 6)->state->mouth,
                     SKIT_MOUTH_X);
    assert_string_equal(actor_at(&r, "bo", 16)->state->look.now.actor, "ada");
}

static void a_cue_for_somebody_who_is_not_there_warns_and_the_rest_plays(void **state)
{
    Rehearsal r = rehearse(ADA "'cues': [" CUE("walk", "w", "bo", "") "," LINE(
        "a", "bo", "hello", "") "," CUE("enter", "e", "ada", "") "]");
    assert_reported("cue.not_on_stage");
    assert_reported("line.not_on_stage");
    assert_reported("cue.already_on_stage");
    assert_true(r.scene->lines.items[0].offscreen);
}

static void a_scene_with_no_cast_opens_on_those_who_are_seen(void **state)
{
    Rehearsal r =
        rehearse("'cues': [" LINE("a", "ada", "hello", "") "," CUE("enter", "e", "bo", "") "]");
    assert_true(actor_at(&r, "ada", 0)->state->visible);
    assert_false(actor_at(&r, "bo", 0)->state->visible);
}

static void a_walk_goes_round_people_and_furniture_and_ends_beside_a_person(void **state)
{
    Rehearsal r = rehearse_in("'sets': [{'id': 'hall', 'sizeM': [10, 8], 'elements': [{'id': "
                              "'table', 'position': [1, 0, -2]}],"
                              "'marks': [{'id': 'a', 'position': [-3.5, 0, -2]}, {'id': 'b', "
                              "'position': [-1.5, 0, -2]}, {'id': 'c', 'position': [4, 0, -2]}]}]",
                              "'cast': [{'character': 'ada', 'at': 'a'}, {'character': 'bo', 'at': "
                              "'b'}, {'character': 'cy', 'at': 'c'}],"
                              "'cues': [" CUE("walk", "w", "ada", ", 'to': 'cy'") "]");
    for (int32_t frame = 0; frame <= last_frame(&r); frame++) {
        assert_true(
            skit_element_clearance_m(element_of(&r, "table"), floor_point(&r, "ada", frame)) > 0.2);
        assert_true(
            skit_floor_distance(floor_point(&r, "ada", frame), floor_point(&r, "bo", frame)) > 0.5);
    }
    assert_between(skit_floor_distance(end_point(&r, "ada"), end_point(&r, "cy")), 0.8, 1.4);
    assert_non_null(actor_at(&r, "ada", 30)->state->walk.gait);
}

static void a_run_gets_there_sooner_than_a_walk(void **state)
{
    Rehearsal walk = rehearse(ADA "'cues': [" CUE("walk", "w", "ada", ", 'to': 'far'") "]");
    Rehearsal run =
        rehearse(ADA "'cues': [" CUE("walk", "w", "ada", ", 'to': 'far', 'gait': 'run'") "]");
    assert_true(cue_of(&run, "w")->end_frame < 0.7 * cue_of(&walk, "w")->end_frame);
    assert_near(skit_floor_distance(end_point(&run, "ada"), skit_v3(3, 0, 0.5f)), 0, 1e-3);
}

static void people_come_and_go_through_a_door_that_opens_for_them(void **state)
{
    Rehearsal r = rehearse(ADA "'cues': [" PAUSE "," CUE("enter", "e", "bo", "") "," CUE(
        "enter", "f", "cy", ", 'at': {'with': 'e'}") "," CUE("exit", "x", "bo", "") "]");
    assert_false(actor_at(&r, "bo", 46)->state->visible);
    assert_false(actor_at(&r, "bo", cue_of(&r, "x")->end_frame)->state->visible);
    for (int32_t frame = 0; frame <= last_frame(&r); frame += 2) {
        const SkitActorState *bo = actor_at(&r, "bo", frame)->state;
        bool in_doorway =
            bo->visible && fabsf(skit_wall_clearance_m(&r.scene->set, bo->position)) < 0.15;
        assert_true(!in_doorway || frame_at(&r, frame)->sample->doors[0].open > 0.8);
    }
    assert_true(frame_at(&r, last_frame(&r))->sample->doors[0].open == 0);
    assert_string_equal(r.scene->sounds.items[0].sound, "door_open");
    assert_well_staged(&r);
}

static void two_who_cross_the_stage_at_once_do_not_walk_through_each_other(void **state)
{
    Rehearsal r =
        rehearse("'cast': [{'character': 'ada', 'at': 'chair'}, {'character': 'bo', 'at': "
                 "'table'}], 'cues': [" CUE("walk", "v", "ada", ", 'to': 'right'") "," CUE(
                     "walk", "w", "bo", ", 'to': 'chair', 'at': {'with': 'v'}") "]");
    assert_well_staged(&r);
}

static void sitting_takes_a_free_seat_and_a_walk_gets_up_first(void **state)
{
    Rehearsal r =
        rehearse(ADA "'cues': [" CUE("posture", "s", "ada", ", 'posture': 'sit'") "," PAUSE "," CUE(
            "walk", "w", "ada", ", 'to': 'left'") "]");
    const SkitPosedActor *seated = actor_at(&r, "ada", cue_of(&r, "p")->start_frame + 24);
    assert_true(skit_element_clearance_m(element_of(&r, "chair"), seated->joints[SKIT_HIPS]) < 0);
    assert_between(seated->joints[SKIT_HIPS].y, 0.38, 0.6);
    float squash = 0;
    for (int32_t frame = 0; frame < cue_of(&r, "w")->start_frame; frame++)
        squash = fmaxf(squash, actor_at(&r, "ada", frame)->state->squash);
    assert_between(squash, 0.02, 0.1);
    assert_int_equal(
        skit_posture_at(track_of(&r, "ada"), SKIT_LAST(track_of(&r, "ada")->walks)->start_frame)
            ->posture,
        SKIT_STAND);
    assert_well_staged(&r);
}

static void a_room_with_too_few_seats_is_lent_some(void **state)
{
    Rehearsal r = rehearse(
        "'cast': [{'character': 'ada', 'posture': 'sit'}, {'character': 'bo', 'posture': 'sit'},"
        "{'character': 'cy', 'posture': 'sit'}]");
    SKIT_EACH (const SkitActor, actor, r.scene->actors)
        assert_true(skit_element_clearance_m(element_of(&r, actor->postures.items->on),
                                             actor->position.items->value) < 0);
    assert_well_staged(&r);
}

static void furniture_that_a_scene_names_is_there(void **state)
{
    Rehearsal r = rehearse(ADA "'furniture': [{'id': 'bed'}], 'cues': [" CUE(
        "posture", "s", "ada", ", 'posture': 'lie', 'on': 'bed'") "]");
    assert_true(skit_element_clearance_m(element_of(&r, "bed"), end_point(&r, "ada")) < 0);
    assert_true(skit_element_clearance_m(element_of(&r, "bed"), element_of(&r, "table")->position) >
                0.3);
}

static void a_prop_is_taken_given_and_put_down_without_ever_jumping(void **state)
{
    Rehearsal r = rehearse(ADA_BO "'props': [{'id': 'mug', 'on': 'table'}], 'cues': [" PROP(
        "t", "ada", "take", "") "," PROP("g", "ada", "give",
                                         ", 'target': 'bo'") "," PROP("p", "bo", "put",
                                                                      ", 'target': 'shelf'") "]");
    assert_string_equal(prop_at(&r, "mug", cue_of(&r, "t")->end_frame)->state->place.now->held_by,
                        "ada");
    assert_string_equal(prop_at(&r, "mug", cue_of(&r, "g")->end_frame)->state->place.now->held_by,
                        "bo");
    assert_null(prop_at(&r, "mug", last_frame(&r))->holder);
    assert_true(skit_element_clearance_m(element_of(&r, "shelf"),
                                         prop_at(&r, "mug", last_frame(&r))->position) < 0);
    SKIT_EACH (const SkitPropKey, key, prop_track_of(&r, "mug")->places)
        assert_near(glms_vec3_distance(prop_at(&r, "mug", key->frame)->position,
                                       prop_at(&r, "mug", key->frame + key->frames)->position),
                    0, 0.04);
    assert_well_staged(&r);
}

static void something_on_the_floor_is_stooped_for(void **state)
{
    Rehearsal r = rehearse(
        ADA "'props': [{'id': 'mug', 'on': 'far'}], 'cues': [" PROP("t", "ada", "take", "") "]");
    int32_t contact = prop_track_of(&r, "mug")->places.items[1].frame;
    assert_int_equal(actor_at(&r, "ada", contact)->state->posture.now->posture, SKIT_CROUCH);
    assert_true(glms_vec3_distance(actor_at(&r, "ada", contact)->palms[SKIT_RIGHT],
                                   skit_v3(3, 0, 0.5f)) < 0.15);
    assert_int_equal(actor_at(&r, "ada", last_frame(&r))->state->posture.now->posture, SKIT_STAND);
}

static void a_throw_arcs_to_the_catchers_hand_and_a_drop_falls_to_the_floor(void **state)
{
    Rehearsal r =
        rehearse("'cast': [{'character': 'ada', 'at': 'left'}, {'character': 'bo', 'at': 'far'}],"
                 "'props': [{'id': 'mug', 'heldBy': 'ada'}], 'cues': [" PROP(
                     "t", "ada", "throw", ", 'target': 'bo'") "," PROP("d", "bo", "drop", "") "]");
    const SkitPropKey *flight = &prop_track_of(&r, "mug")->places.items[2];
    SkitVec3 from = prop_at(&r, "mug", flight->frame)->position,
             to = prop_at(&r, "mug", flight->frame + flight->frames)->position;
    assert_true(prop_at(&r, "mug", flight->frame + flight->frames / 2)->position.y >
                fmaxf(from.y, to.y) + 0.2);
    assert_true(glms_vec3_distance(
                    to, actor_at(&r, "bo", flight->frame + flight->frames)->palms[SKIT_RIGHT]) <
                0.12);
    assert_true(prop_at(&r, "mug", last_frame(&r))->position.y == 0);
}

static void a_state_brings_its_sound_but_not_twice(void **state)
{
    const char *boil = ADA "'props': [{'id': 'kettle'}], 'cues': [{'type': 'prop', 'id': 'k', "
                           "'prop': 'kettle', 'action': 'state', 'state': 'boiling'}";
    Rehearsal r = rehearse("%s]", boil);
    assert_string_equal(prop_at(&r, "kettle", 2)->state->state->id, "boiling");
    assert_int_equal(r.scene->sounds.count, 1);
    r = rehearse("%s, {'type': 'sound', 'id': 's', 'sound': 'whistle'}]", boil);
    assert_int_equal(r.scene->sounds.count, 1);
}

static void a_held_gesture_holds_the_chain_for_its_onset_and_the_arms_until_its_cue(void **state)
{
    Rehearsal r = rehearse(ADA "'cues': [" CUE(
        "gesture", "g", "ada",
        ", 'gesture': 'hands_up', 'until': 'z'") "," PAUSE ","
                                                 "{'type': 'pause', 'id': 'q', 'durationSec': 3}, "
                                                 "{'type': 'pause', 'id': 'z', 'durationSec': 2}]");
    assert_between(cue_of(&r, "p")->start_frame, 2, 24);
    int32_t end = cue_of(&r, "z")->start_frame;
    assert_int_equal(cue_of(&r, "g")->end_frame, end);
    assert_true(actor_at(&r, "ada", end - 6)->palms[SKIT_LEFT].y >
                actor_at(&r, "ada", end - 6)->joints[SKIT_CHEST].y);
    assert_true(actor_at(&r, "ada", end + 24)->palms[SKIT_LEFT].y <
                actor_at(&r, "ada", end + 24)->joints[SKIT_SPINE].y);
}

static void business_upstage_waits_until_the_line_has_been_said(void **state)
{
    Rehearsal r = rehearse(ADA "'cues': [" LINE("a", "ada", "one two three four five", "") "," CUE(
        "use", "u", "ada", ", 'element': 'shelf', 'action': 'press', 'at': {'with': 'a'}") "]");
    for (int32_t frame = 0; frame < 48; frame += 2)
        assert_between(actor_at(&r, "ada", frame)->state->facing_deg, -60, 60);
    assert_true(skit_element_clearance_m(element_of(&r, "shelf"), end_point(&r, "ada")) < 0.6);
}

static void a_turn_faces_its_target(void **state)
{
    Rehearsal r = rehearse(ADA "'cues': [" CUE("turn", "t", "ada", ", 'target': 'door'") "]");
    float wanted_deg = skit_facing_toward(end_point(&r, "ada"), element_of(&r, "door")->position);
    assert_near(skit_wrap_deg(actor_at(&r, "ada", last_frame(&r))->state->facing_deg - wanted_deg),
                0, 15);
}

static void twelve_people_and_a_crowd_stand_where_each_of_the_twelve_is_seen(void **state)
{
    const char *people = "", *cast = "";
    for (int i = 0; i < 12; i++) {
        people = skit_format(arena, "%s%s{'id': 'p%d'}", people, i ? "," : "", i);
        cast = skit_format(arena, "%s%s{'character': 'p%d'}", cast, i ? "," : "", i);
    }
    const char *const sets[] = {"room", "park", "office"};
    for (size_t s = 0; s < SKIT_COUNT(sets); s++) {
        Rehearsal r = rehearse_episode(
            NULL, skit_format(arena,
                              "{'schemaVersion': '1.6', 'characters': [%s], 'scenes':"
                              "[{'id': 's', 'set': '%s', 'extras': 4, 'cast': [%s]}]}",
                              people, sets[s], cast));
        const SkitPosedFrame *posed = frame_at(&r, 0);
        SkitView view = skit_view_of(&posed->sample->camera, r.timeline->aspect);
        assert_int_equal(posed->sample->actor_count, 16);
        for (size_t i = 0; i < 12; i++)
            require(skit_sees_face(posed, &posed->actors[i], &view), "p%zu is hidden in the %s", i,
                    sets[s]);
        assert_well_staged(&r);
    }
}

#define TWO_SCENES(first, second)                                                                  \
    rehearse_episode(                                                                              \
        NULL, "{'schemaVersion': '1.13', 'characters': [{'id': 'ada'}, {'id': 'bo'}], 'scenes': [" \
              "{'id': 'a', 'set': 'room', " first                                                  \
              "}, {'id': 'm', 'set': 'park'}, {'id': 'b', 'set': 'room', " second "}]}")

static void somebody_who_stays_is_where_the_last_scene_there_left_them(void **state)
{
    Rehearsal r = TWO_SCENES(
        ADA "'props': [{'id': 'mug', 'heldBy': 'ada'}], 'cues': [" PROP(
            "p", "ada", "put", "") "," CUE("posture", "s", "ada", ", 'posture': 'sit'") "]",
        "'cast': [{'character': 'ada', 'stays': true}], 'props': [{'id': 'mug', 'stays': true}]");
    SkitVec3 left = end_point(&r, "ada"), mug = prop_at(&r, "mug", last_frame(&r))->position;
    r.scene = SKIT_LAST(r.timeline->scenes);
    assert_true(glms_vec3_eqv(floor_point(&r, "ada", 0), left));
    assert_true(glms_vec3_eqv(prop_at(&r, "mug", 0)->position, mug));
    assert_int_equal(actor_at(&r, "ada", 0)->state->posture.now->posture, SKIT_SIT);
}

static void the_dead_are_walked_round_and_are_still_there_in_a_later_scene(void **state)
{
    Rehearsal r = TWO_SCENES(
        "'cast': [{'character': 'ada', 'posture': 'sit_floor', 'at': 'wall'}], 'cues': [" CUE(
            "wound", "w", "ada", "") "," CUE("die", "d", "ada",
                                             "") "," CUE("gesture", "g", "ada",
                                                         ", 'gesture': 'wave'") "]",
        "'cast': [{'character': 'ada', 'stays': true, 'wounded': true, 'dead': true}], 'cues': "
        "[" CUE("enter", "e", "bo", "") "," CUE("walk", "v", "bo", ", 'to': 'ada'") "]");
    assert_reported("cue.dead");
    assert_between(skit_wall_clearance_m(&r.scene->set, end_point(&r, "ada")), 0.15, 0.45);
    SkitPosedActor died = *actor_at(&r, "ada", last_frame(&r));
    r.scene = SKIT_LAST(r.timeline->scenes);
    const SkitPosedActor *found = actor_at(&r, "ada", 0);
    assert_true(found->state->wound == 1 && found->pallor == 1 && found->eyes_open == 0);
    for (SkitJoint joint = 0; joint < SKIT_JOINT_COUNT; joint++)
        assert_near(glms_vec3_distance(found->joints[joint], died.joints[joint]), 0, 1e-3);
    for (int32_t frame = 0; frame <= last_frame(&r); frame += 2)
        for (SkitJoint joint = 0; joint < SKIT_JOINT_COUNT; joint++)
            assert_true(skit_floor_distance(floor_point(&r, "bo", frame), died.joints[joint]) >
                        0.15);
}

static void somebody_standing_falls_clear_of_their_neighbours(void **state)
{
    Rehearsal r = rehearse(ALL_THREE "'cues': [" CUE("die", "d", "bo", "") "]");
    const SkitPosedActor *bo = actor_at(&r, "bo", last_frame(&r));
    assert_true(bo->cranium.y < 0.45);
    for (SkitJoint joint = 0; joint < SKIT_JOINT_COUNT; joint++) {
        assert_true(skit_floor_distance(bo->joints[joint], end_point(&r, "ada")) > 0.25);
        assert_true(skit_floor_distance(bo->joints[joint], end_point(&r, "cy")) > 0.25);
    }
}

static void a_name_that_does_not_exist_is_an_error_at_its_field(void **state)
{
    const char *const cases[][3] = {
        {LINE("a", "adda", "hi", ""), "character.unknown", "/scenes/0/cues/0/character"},
        {CUE("walk", "a", "ada", ", 'to': 'moon'"), "place.unknown", "/scenes/0/cues/0/to"},
        {CUE("walk", "a", "ada", ", 'gait': 'nod'"), "gait.unknown", "/scenes/0/cues/0/gait"},
        {CUE("gesture", "a", "ada", ", 'gesture': 'nodd'"), "gesture.unknown",
         "/scenes/0/cues/0/gesture"},
        {CUE("expression", "a", "ada", ", 'expression': 'x'"), "expression.unknown",
         "/scenes/0/cues/0/expression"},
        {PROP("a", "ada", "take", ""), "prop.unknown", "/scenes/0/cues/0/prop"},
        {"{'type': 'sound', 'id': 'a', 'sound': 'thudd'}", "sound.unknown",
         "/scenes/0/cues/0/sound"},
        {CUE("look", "a", "ada", ", 'at': {'with': 'b'}"), "cue.unknown",
         "/scenes/0/cues/0/at/with"},
        {CUE("look", "a", "ada", ", 'at': {'after': 'p'}") "," PAUSE, "cue.out_of_order",
         "/scenes/0/cues/0/at/after"},
    };
    for (size_t i = 0; i < SKIT_COUNT(cases); i++) {
        const char *episode = skit_format(arena,
                                          "{'schemaVersion': '1.6', 'characters': [{'id': 'ada'}], "
                                          "'scenes': [{'id': 's', 'cues': [%s]}]}",
                                          cases[i][0]);
        assert_null(try_to_rehearse(NULL, episode, 1).timeline);
        assert_string_equal(SKIT_LAST(diags->list)->code, cases[i][1]);
        assert_string_equal(SKIT_LAST(diags->list)->where.pointer, cases[i][2]);
    }
}

static void furniture_that_is_brought_stays_level_with_the_acting_area(void **state)
{
    static const char *const kinds[] = {"counter", "piano", "easel"};
    for (size_t i = 0; i < SKIT_COUNT(kinds); i++) {
        Rehearsal r = rehearse("'set': 'living-room', 'furniture': [{'id': '%s'}], " ADA
                               "'cues': [" CUE("enter", "e", "bo", "") "]",
                               kinds[i]);
        const SkitElement *brought = element_of(&r, kinds[i]);
        assert_true(brought->position.z < skit_set_centre(&r.scene->set).z + 1.3f);
        assert_true(skit_element_clearance_m(brought, element_of(&r, "door")->position) > 0.9f);
        assert_well_staged(&r);
    }
}

static void a_chair_is_sat_in_by_somebody_who_is_told_to_lie_on_it(void **state)
{
    Rehearsal r = rehearse(
        ADA "'cues': [" CUE("posture", "s", "ada", ", 'posture': 'lie', 'on': 'chair'") "]");
    assert_int_equal(SKIT_LAST(track_of(&r, "ada")->postures)->posture, SKIT_SIT);
    assert_string_equal(SKIT_LAST(track_of(&r, "ada")->postures)->on, "chair");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_cue_waits_for_all_before_it_unless_it_is_anchored),
        TEST(every_cue_cut_and_scene_ends_on_a_drawn_frame),
        TEST(only_an_on_screen_speaker_moves_their_mouth),
        TEST(a_cue_for_somebody_who_is_not_there_warns_and_the_rest_plays),
        TEST(a_scene_with_no_cast_opens_on_those_who_are_seen),
        TEST(a_walk_goes_round_people_and_furniture_and_ends_beside_a_person),
        TEST(a_run_gets_there_sooner_than_a_walk),
        TEST(people_come_and_go_through_a_door_that_opens_for_them),
        TEST(two_who_cross_the_stage_at_once_do_not_walk_through_each_other),
        TEST(sitting_takes_a_free_seat_and_a_walk_gets_up_first),
        TEST(a_room_with_too_few_seats_is_lent_some),
        TEST(furniture_that_a_scene_names_is_there),
        TEST(a_prop_is_taken_given_and_put_down_without_ever_jumping),
        TEST(something_on_the_floor_is_stooped_for),
        TEST(a_throw_arcs_to_the_catchers_hand_and_a_drop_falls_to_the_floor),
        TEST(a_state_brings_its_sound_but_not_twice),
        TEST(a_held_gesture_holds_the_chain_for_its_onset_and_the_arms_until_its_cue),
        TEST(business_upstage_waits_until_the_line_has_been_said),
        TEST(a_turn_faces_its_target),
        TEST(twelve_people_and_a_crowd_stand_where_each_of_the_twelve_is_seen),
        TEST(somebody_who_stays_is_where_the_last_scene_there_left_them),
        TEST(the_dead_are_walked_round_and_are_still_there_in_a_later_scene),
        TEST(somebody_standing_falls_clear_of_their_neighbours),
        TEST(a_name_that_does_not_exist_is_an_error_at_its_field),
        TEST(furniture_that_is_brought_stays_level_with_the_acting_area),
        TEST(a_chair_is_sat_in_by_somebody_who_is_told_to_lie_on_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
