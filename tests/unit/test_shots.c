/* Coverage and framing, and a Timeline that breaks each rule of grammar and staging. */
#include <glib.h>

#include "compile/sightlines.h"
#include "show/layout.h"
#include "support/rehearsal.h"

static const char *conversation(int lines)
{
    return skit_format(arena, "'cues': [%s]", talk(lines));
}

static void assert_grammatical(const Rehearsal *r)
{
    skit_check_grammar(r->timeline, r->poser, diags);
    require(diags->list.count == 0, "%s", skit_diags_text(diags, SKIT_NOTE));
}

static void a_conversation_opens_wide_and_then_varies_its_closer_shots(void **state)
{
    Rehearsal r = rehearse(ADA_BO "%s", conversation(16));
    assert_int_equal(r.scene->shots.items[0].size, SKIT_LS);
    assert_true(r.scene->shots.items[0].end_frame >= 48);
    size_t pairs = 0, shoulders = 0, close = 0, clean = 0;
    SKIT_EACH (const SkitShot, shot, r.scene->shots) {
        pairs += shot->subjects.count == 2 && shot->size < SKIT_LS;
        shoulders += shot->over != NULL;
        close += shot->size == SKIT_CU;
        clean += shot->subjects.count == 1 && !shot->over;
    }
    assert_true(pairs > 0 && shoulders > 0 && close > 0 && clean > 0);
    assert_grammatical(&r);
}

static void each_speaker_is_seen_and_keeps_their_side_of_the_screen(void **state)
{
    Rehearsal r = rehearse(ADA_BO "%s", conversation(12));
    SKIT_EACH (const SkitLine, line, r.scene->lines) {
        const SkitPosedFrame *posed = frame_at(&r, line->start_frame + 4);
        SkitView view = skit_view_of(&posed->sample->camera, r.timeline->aspect);
        assert_true(skit_sees_face(posed, skit_posed_actor(posed, line->character), &view));
        assert_true(skit_view_project(&view, posed->actors[0].eyes).x <
                    skit_view_project(&view, posed->actors[1].eyes).x);
    }
}

static void cameras_stay_inside_a_small_room(void **state)
{
    Rehearsal r = rehearse_in("'sets': [{'id': 'hall', 'sizeM': [3.5, 3], 'ceilingM': 2.3}]",
                              ALL_THREE "%s", conversation(6));
    SKIT_EACH (const SkitShot, shot, r.scene->shots)
        assert_true(skit_wall_clearance_m(&r.scene->set, shot->camera.position) > 0.1);
    SKIT_EACH (const SkitActor, actor, r.scene->actors)
        assert_between(on_screen(&r, 0, actor_at(&r, actor->id, 0)->crown).x, 0, 1);
}

static void a_wide_goes_round_tall_furniture_that_would_fill_its_foreground(void **state)
{
    Rehearsal r = rehearse_in(
        "'sets': [{'id': 'hall', 'sizeM': [10, 10], 'ceilingM': 5, 'elements': "
        "[{'id': 'box', 'kind': 'jukebox', 'position': [0, 0, -2.6]}], 'marks': "
        "[{'id': 'left', 'position': [-1, 0, -5]}, {'id': 'right', 'position': [1, 0, -5]}]}]",
        ADA_BO "%s", conversation(2));
    SkitVec3 top = on_screen(&r, 0, skit_v3(0, 1.4f, -2.6f));
    float people_m = on_screen(&r, 0, actor_at(&r, "ada", 0)->cranium).z;
    require(top.z > 0.75f * people_m || fabsf(top.x - 0.5f) > 0.5f, "it is at %.2f, %.1f m off",
            top.x, top.z);
}

static void a_long_shot_of_a_child_keeps_the_head_of_whoever_is_beside_them(void **state)
{
    Rehearsal r = rehearse_in(
        "'characters': [{'id': 'ada', 'age': 'child'}, {'id': 'bo', 'look': {'build': 'lanky'}}]",
        ADA_BO "'shots': [{'id': 'b', 'size': 'CU', 'subjects': ['ada'], 'at': {'after': 'p'}}, "
               "{'id': 'c', 'size': 'LS', 'subjects': ['ada'], 'at': {'after': 'd1'}, 'through': "
               "'d2'}], %s",
        conversation(4));
    int32_t frame = cue_of(&r, "d2")->start_frame + 10;
    assert_int_equal(shot_at(&r, frame)->subjects.count, 1);
    assert_between(on_screen(&r, frame, actor_at(&r, "bo", frame)->crown).y, 0, 0.3);
}

static void a_single_has_no_lamp_growing_out_of_the_head(void **state)
{
    const char *scene = ADA "'shots': [{'id': 'c', 'size': 'MS', 'at': {'after': 'p'}}], %s";
    const char *hall =
        "'sets': [{'id': 'hall', 'sizeM': [10, 10], 'ceilingM': 5, 'dressing': [%s]}]";
    Rehearsal bare = rehearse_in(skit_format(arena, hall, ""), scene, conversation(1));
    SkitVec3 head = actor_at(&bare, "ada", 60)->cranium;
    SkitVec3 away = skit_flat(glms_vec3_sub(head, shot_at(&bare, 60)->camera.position));
    SkitVec3 spot = skit_along(skit_flat(head), glms_vec3_normalize(away), 2);
    const char *lamp = skit_format(
        arena, "{'kind': 'floor-lamp', 'position': [%.2f, 0, %.2f], 'sizeM': [0.4, 2.6, 0.4]}",
        spot.x, spot.z);
    Rehearsal r = rehearse_in(skit_format(arena, hall, lamp), scene, conversation(1));
    spot.y = head.y;
    assert_between(fabsf(on_screen(&r, 60, spot).x - on_screen(&r, 60, head).x), 0.05, 2);
}

static void each_size_shows_the_body_down_to_its_own_point(void **state)
{
    static const struct {
        const char *size;
        SkitJoint shown, cut;
    } sizes[] = {{"CU", SKIT_HEAD, SKIT_SPINE},
                 {"MCU", SKIT_CHEST, SKIT_SHIN_L},
                 {"MS", SKIT_HIPS, SKIT_SHIN_L},
                 {"MLS", SKIT_SHIN_L, SKIT_TOE_L}};
    for (size_t i = 0; i < SKIT_COUNT(sizes); i++) {
        Rehearsal r = rehearse(ADA "'shots': [{'id': 'c', 'size': '%s', 'at': {'after': 'p'}}], %s",
                               sizes[i].size, conversation(1));
        const SkitPosedActor *ada = actor_at(&r, "ada", 48);
        assert_string_equal(skit_shot_size_names[shot_at(&r, 48)->size], sizes[i].size);
        assert_between(on_screen(&r, 48, ada->joints[sizes[i].shown]).y, 0.3, 1);
        assert_true(on_screen(&r, 48, ada->joints[sizes[i].cut]).y > 1);
    }
}

static void a_long_speech_cuts_to_whoever_hears_it_and_back(void **state)
{
    g_autoptr(GString) words = g_string_new("so");
    for (int i = 0; i < 28; i++)
        g_string_append(words, " on");
    Rehearsal r =
        rehearse(ADA_BO "'cues': [{'type': 'line', 'id': 'd', 'character': 'ada', 'text': '%s'}]",
                 words->str);
    int32_t listening = 0;
    SKIT_EACH (const SkitShot, shot, r.scene->shots)
        listening += SKIT_FIND(shot->subjects, "ada") ? 0 : shot->end_frame - shot->start_frame;
    assert_between(listening, 24, 48);
    assert_non_null(SKIT_FIND(SKIT_LAST(r.scene->shots)->subjects, "ada"));
}

static void a_prop_that_does_something_gets_an_insert(void **state)
{
    Rehearsal r = rehearse(
        ADA
        "'props': [{'id': 'kettle', 'on': 'table'}], 'cues': [{'type': 'pause', 'id': 'p', "
        "'durationSec': 3},"
        "{'type': 'prop', 'id': 'k', 'prop': 'kettle', 'action': 'state', 'state': 'boiling'}]");
    assert_string_equal(shot_at(&r, 80)->subjects.items[0], "kettle");
    assert_between(on_screen(&r, 80, prop_at(&r, "kettle", 80)->position).x, 0.4, 0.6);
}

static void a_long_walk_is_followed_by_a_pan_that_never_loses_the_walker(void **state)
{
    Rehearsal r = rehearse(
        "'cast': [{'character': 'ada', 'at': 'chair'}], 'cues': [{'type': 'pause', 'id': 'p', "
        "'durationSec': 2},"
        "{'type': 'line', 'id': 'd', 'character': 'ada', 'text': 'I am off across the room now'},"
        "{'type': 'walk', 'id': 'w', 'character': 'ada', 'to': 'table'}]");
    const SkitTimedCue *walk = cue_of(&r, "w");
    assert_int_equal(shot_at(&r, walk->start_frame)->moves.count, 1);
    for (int32_t frame = walk->start_frame; frame < walk->end_frame; frame++)
        assert_between(on_screen(&r, frame, actor_at(&r, "ada", frame)->eyes).x, 0.05, 0.95);
}

static void a_push_moves_in_on_every_frame_from_a_fixed_eye(void **state)
{
    Rehearsal r =
        rehearse(ADA "'shots': [{'id': 'c', 'size': 'MS', 'push': true, 'at': {'after': 'p'}}], %s",
                 conversation(1));
    const SkitShot *shot = shot_at(&r, 48);
    for (int32_t frame = 50; frame < shot->end_frame - 1; frame++) {
        assert_true(skit_camera_at(shot, frame).fov_deg < skit_camera_at(shot, frame - 1).fov_deg);
        assert_true(glms_vec3_eqv(skit_camera_at(shot, frame).position, shot->camera.position));
        assert_between(on_screen(&r, frame, actor_at(&r, "ada", frame)->crown).y, 0, 0.2);
    }
}

static void an_upright_frame_is_staged_closer_and_framed_afresh(void **state)
{
    const char *episode =
        skit_format(arena,
                    "{'schemaVersion': '1.6', 'characters': [{'id': 'ada'}, {'id': 'bo'}],"
                    "'scenes': [{'id': 's', 'set': 'room', %s}]}",
                    conversation(8));
    Rehearsal wide = rehearse_episode(NULL, episode),
              tall = try_to_rehearse(NULL, episode, 9.0f / 16);
    assert_true(skit_floor_distance(floor_point(&tall, "ada", 0), floor_point(&tall, "bo", 0)) <
                0.8 *
                    skit_floor_distance(floor_point(&wide, "ada", 0), floor_point(&wide, "bo", 0)));
    assert_between(on_screen(&tall, 0, actor_at(&tall, "ada", 0)->eyes).x, 0.1, 0.5);
    assert_grammatical(&tall);
}

static void a_fade_is_black_at_its_edge_and_a_dissolve_starts_on_the_scene_before(void **state)
{
    Rehearsal r =
        rehearse_episode(NULL, "{'schemaVersion': '1.6', 'scenes': [{'id': 'a', 'opens': 'fade'},"
                               "{'id': 'b', 'opens': 'dissolve', 'closes': 'fade'}]}");
    assert_true(frame_at(&r, 0)->sample->black == 1 && frame_at(&r, 24)->sample->black == 0);
    r.scene++;
    assert_true(frame_at(&r, 0)->sample->dissolve == 1 && frame_at(&r, 24)->sample->dissolve == 0);
    assert_true(frame_at(&r, last_frame(&r))->sample->black == 1);
}

/* Each of these spoils a film that passes. */

static SkitShot *a_clean_single(const Rehearsal *r)
{
    SKIT_EACH (SkitShot, shot, r->scene->shots)
        if (shot->size == SKIT_MCU && !shot->over && shot->axis.count == 2)
            return shot;
    check_failed(__FILE__, __LINE__, "there is no single");
}

static void assert_breaks(const Rehearsal *r, const char *code)
{
    assert_not_reported(code);
    skit_check_grammar(r->timeline, r->poser, diags);
    skit_check_staging(r->timeline, diags);
    assert_reported(code);
}

static void opening_close_is_reported(void **state)
{
    Rehearsal r = rehearse(
        ADA_BO
        "'shots': [{'id': 'c', 'size': 'CU', 'subjects': ['ada']},"
        "{'id': 'e', 'size': 'CU', 'subjects': ['bo'], 'at': {'with': 'p', 'offsetSec': 1}}], %s",
        conversation(2));
    assert_breaks(&r, "grammar.no_establishing");
}

static void crossing_the_line_is_reported(void **state)
{
    Rehearsal r = rehearse(ADA_BO "%s", conversation(8));
    a_clean_single(&r)->camera.position.z = -4;
    assert_breaks(&r, "grammar.crossed_line");
}

static void a_jump_cut_is_reported(void **state)
{
    Rehearsal r = rehearse(ADA_BO "%s", conversation(8));
    SkitShot *shot = a_clean_single(&r);
    shot[-1].subjects = shot->subjects;
    shot[-1].camera = shot->camera;
    shot[-1].camera.fov_deg *= 1.2f;
    assert_breaks(&r, "grammar.jump_cut");
}

static void low_eyes_and_too_much_headroom_are_reported(void **state)
{
    Rehearsal r = rehearse(ADA_BO "%s", conversation(8));
    a_clean_single(&r)->camera.target.y += 0.2f;
    assert_breaks(&r, "grammar.eye_line");
    assert_reported("grammar.headroom");
}

static void a_look_out_of_the_near_edge_is_reported(void **state)
{
    Rehearsal r = rehearse(ADA_BO "%s", conversation(8));
    SkitShot *shot = a_clean_single(&r);
    shot->camera.target.x += copysignf(0.4f, floor_point(&r, shot->subjects.items[0], 0).x);
    assert_breaks(&r, "grammar.look_room");
}

static void an_unseen_speaker_and_a_camera_outside_are_reported(void **state)
{
    Rehearsal r = rehearse(ADA_BO "%s", conversation(8));
    SkitShot *shot = a_clean_single(&r);
    shot->camera.position = skit_v3(0, 1.4f, 6);
    shot->camera.target = skit_v3(9, 1.4f, 6);
    assert_breaks(&r, "grammar.speaker_hidden");
    assert_reported("grammar.outside_set");
}

static void shots_too_short_too_long_or_too_quick_are_reported(void **state)
{
    Rehearsal r = rehearse(ADA_BO "%s", conversation(12));
    SkitShot *shots = r.scene->shots.items;
    shots[2].start_frame = shots[1].end_frame = shots[1].start_frame + 12;
    assert_breaks(&r, "grammar.too_short");
    SKIT_LAST(r.scene->shots)->end_frame += 400;
    SKIT_LAST(r.scene->shots)->moves.count = 0;
    assert_breaks(&r, "grammar.too_long");
    ((SkitTimeline *)r.timeline)->frames /= 3;
    assert_breaks(&r, "grammar.pace");
}

static void standing_in_a_person_a_table_or_a_wall_is_reported(void **state)
{
    Rehearsal r = rehearse(ADA_BO "%s", conversation(1));
    SkitVec3 *ada = &track_of(&r, "ada")->position.items->value;
    *ada = floor_point(&r, "bo", 0);
    assert_breaks(&r, "staging.in_person");
    *ada = skit_v3(3.5f, 0, -2);
    assert_breaks(&r, "staging.in_furniture");
    *ada = skit_v3(5.2f, 0, 0);
    assert_breaks(&r, "staging.through_wall");
}

static void a_far_off_bystander_is_left_out_of_a_wide_of_the_action(void **state)
{
    Rehearsal r = rehearse_in(
        "'sets': [{'id': 'field', 'outdoor': true, 'sizeM': [24, 24], 'marks': [{'id': 'a', "
        "'position': [-5, 0, 0]},"
        " {'id': 'b', 'position': [-4, 0, 0]}, {'id': 'c', 'position': [-6.5, 0, 0]}, {'id': 'z', "
        "'position': [5, 0, 0]}]}]",
        "'set': 'field', 'cast': [{'character': 'ada', 'at': 'a'}, {'character': 'bo', 'at': 'b'},"
        " {'character': 'cy', 'at': 'z'}], 'cues': [{'type': 'pause', 'id': 'p', 'durationSec': 3},"
        " {'type': 'walk', 'id': 'w', 'character': 'ada', 'to': 'c'},"
        " {'type': 'walk', 'id': 'x', 'character': 'bo', 'to': 'a'}]");
    const SkitShot *shot = shot_at(&r, cue_of(&r, "w")->end_frame - 2);
    assert_non_null(SKIT_FIND(shot->subjects, "ada"));
    assert_null(SKIT_FIND(shot->subjects, "cy"));
}

static void the_near_head_in_an_over_the_shoulder_shot_keeps_off_the_face(void **state)
{
    static const char *const builds[][2] = {
        {"adult", "adult"}, {"adult", "child"}, {"child", "adult"}};
    size_t shoulders = 0;
    for (size_t i = 0; i < SKIT_COUNT(builds); i++) {
        Rehearsal r = rehearse_episode(
            NULL,
            skit_format(arena,
                        "{'schemaVersion': '1.15', 'characters': [{'id': 'ada', 'age': '%s', "
                        "'traits': ['afro']}, {'id': 'bo', 'age': '%s', 'traits': ['afro']}], "
                        "'scenes': [{'id': 's', 'set': 'park', %s}]}",
                        builds[i][0], builds[i][1], conversation(24)));
        for (int32_t frame = 0; frame <= last_frame(&r); frame += 4) {
            const SkitShot *shot = shot_at(&r, frame);
            if (!shot->over)
                continue;
            const SkitPosedFrame *posed = frame_at(&r, frame);
            const SkitPosedActor *near = skit_posed_actor(posed, shot->over);
            SkitView view = skit_view_of(&posed->sample->camera, r.timeline->aspect);
            shoulders++;
            assert_true(skit_overlap_of_face(skit_posed_actor(posed, shot->subjects.items[0]), near,
                                             &view) < 0);
            assert_true(skit_view_project(&view, near->cranium).y < 0.8f);
        }
    }
    assert_true(shoulders > 0);
}

static void somebody_who_cannot_be_kept_out_of_a_single_is_taken_into_it(void **state)
{
    Rehearsal r = rehearse_episode(
        "{'sets': [{'id': 'lawn', 'outdoor': true, 'sizeM': [14, 14], 'marks': [{'id': 'a', "
        "'position': [0, 0, 0]}, {'id': 'b', 'position': [-3, 0, 0]}, {'id': 'c', 'position': "
        "[-0.7, 0, 0]}]}]}",
        "{'schemaVersion': '1.15', 'characters': [{'id': 'ada', 'age': 'child'}, {'id': 'bo'}, "
        "{'id': 'cy'}], 'scenes': [{'id': 's', 'set': 'lawn', 'cast': [{'character': 'ada', 'at': "
        "'a'}, {'character': 'bo', 'at': 'b'}, {'character': 'cy', 'at': 'c'}], 'cues': ["
        "{'type': 'pause', 'id': 'p', 'durationSec': 2},"
        "{'type': 'line', 'id': 'd', 'character': 'bo', 'to': 'ada', 'text': 'who broke the window "
        "then'},"
        "{'type': 'gesture', 'id': 'g', 'character': 'ada', 'gesture': 'shrug', 'durationSec': 3},"
        "{'type': 'line', 'id': 'e', 'character': 'bo', 'to': 'ada', 'text': 'that is no answer at "
        "all'}]}]}");
    int32_t frame = cue_of(&r, "g")->start_frame + 24;
    const SkitPosedFrame *posed = frame_at(&r, frame);
    SkitView view = skit_view_of(&posed->sample->camera, r.timeline->aspect);
    assert_true(shot_at(&r, frame)->size < SKIT_LS);
    assert_non_null(SKIT_FIND(shot_at(&r, frame)->subjects, "cy"));
    assert_true(skit_sees_face(posed, skit_posed_actor(posed, "cy"), &view));
}

static void a_long_voice_over_is_seen_on_each_face_in_turn(void **state)
{
    const char *text = "once";
    for (int i = 0; i < 50; i++)
        text = skit_format(arena, "%s more", text);
    Rehearsal r = rehearse(ADA_BO "'cues': [{'type': 'line', 'id': 'v', 'character': 'cy', "
                                  "'offscreen': true, 'text': '%s'}]",
                           text);
    const char *faces = "";
    SKIT_EACH (const SkitShot, shot, r.scene->shots)
        if (shot->size < SKIT_LS)
            faces = skit_format(arena, "%s %s", faces, shot->subjects.items[0]);
    assert_string_equal(faces, " ada bo");
    assert_grammatical(&r);
}

static void a_deserted_place_is_one_slow_push(void **state)
{
    Rehearsal r = rehearse("'cues': [{'type': 'pause', 'id': 'p', 'durationSec': 25}]");
    assert_int_equal(r.scene->shots.count, 1);
    assert_int_equal(r.scene->shots.items->moves.count, 1);
}

static void only_the_first_wide_stands_back_for_parked_cars(void **state)
{
    Rehearsal r = rehearse_episode(
        NULL, skit_format(
                  arena,
                  "{'schemaVersion': '1.15', 'characters': [{'id': 'ada'}, {'id': 'bo'}], "
                  "'scenes': [{'id': 's', 'set': 'park', 'props': [{'id': 'car'}, {'id': "
                  "'van'}], 'cast': [{'character': 'ada'}, {'character': 'bo'}], 'cues': ["
                  "{'type': 'line', 'id': 'a', 'character': 'ada', 'text': '%s'},"
                  "{'type': 'posture', 'id': 'k', 'character': 'ada', 'posture': 'kneel'},"
                  "{'type': 'posture', 'id': 'c', 'character': 'bo', 'posture': 'crouch'},"
                  "{'type': 'pause', 'id': 'p', 'durationSec': 3}]}]}",
                  "the keys must be somewhere here in the grass between the two of them, so look"));
    const SkitShot *later = SKIT_LAST(r.scene->shots);
    SkitVec3 ada = floor_point(&r, "ada", 0);
    assert_int_equal(later->size, SKIT_LS);
    assert_true(skit_apparent_size(&later->camera, ada) >
                1.4f * skit_apparent_size(&r.scene->shots.items->camera, ada));
}

static void two_on_a_sofa_have_two_shots_and_close_ups(void **state)
{
    Rehearsal r = rehearse(
        "'set': 'living-room', 'cast': [{'character': 'ada', 'posture': 'sit', 'at': 'sofa'}, "
        "{'character': 'bo', 'posture': 'sit', 'at': 'sofa'}], %s",
        conversation(16));
    size_t pairs = 0, singles = 0;
    SKIT_EACH (const SkitShot, shot, r.scene->shots) {
        pairs += shot->subjects.count == 2 && shot->size < SKIT_LS;
        singles += shot->subjects.count == 1;
        require(shot->subjects.count == 2 || shot->size == SKIT_CU, "%s is neither", shot->id);
    }
    assert_true(pairs > 0 && singles > 0);
    assert_grammatical(&r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_conversation_opens_wide_and_then_varies_its_closer_shots),
        TEST(each_speaker_is_seen_and_keeps_their_side_of_the_screen),
        TEST(cameras_stay_inside_a_small_room),
        TEST(a_wide_goes_round_tall_furniture_that_would_fill_its_foreground),
        TEST(a_long_shot_of_a_child_keeps_the_head_of_whoever_is_beside_them),
        TEST(a_single_has_no_lamp_growing_out_of_the_head),
        TEST(each_size_shows_the_body_down_to_its_own_point),
        TEST(a_long_speech_cuts_to_whoever_hears_it_and_back),
        TEST(a_prop_that_does_something_gets_an_insert),
        TEST(a_long_walk_is_followed_by_a_pan_that_never_loses_the_walker),
        TEST(a_push_moves_in_on_every_frame_from_a_fixed_eye),
        TEST(an_upright_frame_is_staged_closer_and_framed_afresh),
        TEST(a_fade_is_black_at_its_edge_and_a_dissolve_starts_on_the_scene_before),
        TEST(opening_close_is_reported),
        TEST(crossing_the_line_is_reported),
        TEST(a_jump_cut_is_reported),
        TEST(low_eyes_and_too_much_headroom_are_reported),
        TEST(a_look_out_of_the_near_edge_is_reported),
        TEST(an_unseen_speaker_and_a_camera_outside_are_reported),
        TEST(shots_too_short_too_long_or_too_quick_are_reported),
        TEST(standing_in_a_person_a_table_or_a_wall_is_reported),
        TEST(a_far_off_bystander_is_left_out_of_a_wide_of_the_action),
        TEST(the_near_head_in_an_over_the_shoulder_shot_keeps_off_the_face),
        TEST(somebody_who_cannot_be_kept_out_of_a_single_is_taken_into_it),
        TEST(a_long_voice_over_is_seen_on_each_face_in_turn),
        TEST(a_deserted_place_is_one_slow_push),
        TEST(only_the_first_wide_stands_back_for_parked_cars),
        TEST(two_on_a_sofa_have_two_shots_and_close_ups),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
