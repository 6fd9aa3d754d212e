/* The float cue, from its place in the cue chain to the last key of its curve. */
#include <string.h>

#include "base/json.h"
#include "support/rehearsal.h"

#define FLOAT(more) "{'type': 'float', 'id': 'u'" more "}"
#define PAUSE(id, sec) "{'type': 'pause', 'id': '" id "', 'durationSec': " #sec "}"
#define MUGS "'props': [{'id': 'mug', 'heldBy': 'ada'}, {'id': 'book', 'on': 'table'}], "

static const char *const everyone[] = {"ada", "bo", "cy"};

static const SkitFloatSpan *float_of(const Rehearsal *r, const char *id)
{
    require(track_of(r, id)->floats.count > 0, "%s does not float", id);
    return track_of(r, id)->floats.items;
}

static float lift_of(const Rehearsal *r, const char *id, int32_t frame)
{
    return actor_at(r, id, frame)->state->lift_m.y;
}

static float lowest_toe_m(const SkitPosedActor *actor)
{
    return fminf(actor->joints[SKIT_TOE_L].y, actor->joints[SKIT_TOE_R].y);
}

static void by_default_everyone_hangs_a_foot_up_for_two_and_a_half_seconds(void **state)
{
    Rehearsal r = rehearse(ALL_THREE "'cues': [" FLOAT("") ", " PAUSE("p", 1) "]");
    assert_int_equal(cue_of(&r, "u")->end_frame, 60);
    assert_int_equal(cue_of(&r, "p")->start_frame, 60);
    assert_string_equal(r.timeline->schema_version, "1.7");
    for (size_t i = 0; i < 3; i++) {
        assert_between(float_of(&r, everyone[i])->height_m, 0.3 * 0.88, 0.3 * 1.12);
        assert_int_equal(float_of(&r, everyone[i])->end_frame, 60);
        assert_between(lowest_toe_m(actor_at(&r, everyone[i], 30)), 0.1, 0.5);
    }
}

static void a_timeline_without_floats_does_not_mention_them(void **state)
{
    Rehearsal r = rehearse(ADA MUGS "'cues': [" PAUSE("p", 1) "]");
    char *text = skit_json_text(skit_json_write(&skit_timeline_record, r.timeline));
    assert_string_equal(r.timeline->schema_version, "1.6");
    assert_null(strstr(text, "\"floats\""));
    skit_free(text);
}

static void only_those_named_and_on_stage_float(void **state)
{
    Rehearsal r = rehearse(ADA_BO "'cues': [" FLOAT(", 'characters': ['bo', 'cy']") "]");
    assert_int_equal(track_of(&r, "ada")->floats.count, 0);
    assert_int_equal(track_of(&r, "bo")->floats.count, 1);
    assert_reported("float.not_on_stage");

    r = rehearse(ADA "'cues': [" FLOAT("") ", {'type': 'enter', 'id': 'e', 'character': 'bo',"
                                           "'at': {'with': 'u', 'offsetSec': 0.5}}]");
    assert_int_equal(track_of(&r, "bo")->floats.count, 0);
}

static void with_until_the_scene_plays_on_and_they_land_as_that_cue_starts(void **state)
{
    Rehearsal r =
        rehearse(ALL_THREE "'cues': [" FLOAT(", 'until': 's', 'durationSec': 20") ", " PAUSE(
            "p", 3) ", {'type': 'sound', 'id': 's', 'sound': 'thud'}]");
    assert_int_equal(cue_of(&r, "p")->start_frame, 16);
    int32_t thud = r.scene->sounds.items[0].frame;
    assert_int_equal(thud, 16 + 72);
    assert_int_equal(cue_of(&r, "u")->end_frame, thud);
    for (size_t i = 0; i < 3; i++) {
        assert_true(lift_of(&r, everyone[i], thud - 1) > 0.02);
        for (int32_t frame = thud; frame <= last_frame(&r); frame++)
            assert_true(glms_vec3_norm(actor_at(&r, everyone[i], frame)->state->lift_m) == 0);
    }
}

static void they_rise_a_few_frames_apart_eased_over_seven_tenths_of_a_second(void **state)
{
    int32_t earliest = 99, latest = 0;
    for (int cue = 0; cue < 4; cue++) {
        Rehearsal r = rehearse(ALL_THREE "'cues': [{'type': 'float', 'id': 'u%d'}]", cue);
        for (size_t i = 0; i < 3; i++) {
            const SkitFloatSpan *span = float_of(&r, everyone[i]);
            const SkitVec3Key *top = &span->offset.items[1];
            assert_int_equal(top->frame - span->start_frame, 17);
            assert_int_equal(top->ease, SKIT_EASE_IN_OUT);
            assert_near(top->value.y, span->height_m, 1e-4);
            earliest = span->start_frame < earliest ? span->start_frame : earliest;
            latest = span->start_frame > latest ? span->start_frame : latest;
        }
    }
    assert_int_equal(earliest, 0);
    assert_int_equal(latest, 3);
}

static void the_hang_bobs_a_tenth_every_19_frames_and_wanders_4_cm(void **state)
{
    Rehearsal r = rehearse(ALL_THREE "'cues': [" FLOAT(", 'durationSec': 8, 'heightM': 1") "]");
    for (size_t i = 0; i < 3; i++) {
        const SkitFloatSpan *span = float_of(&r, everyone[i]);
        const SkitVec3Key *keys = span->offset.items;
        for (size_t k = 2; k < span->offset.count - 2; k++) {
            assert_int_equal(keys[k].frame - keys[k - 1].frame, 19);
            assert_int_equal(keys[k].ease, SKIT_EASE_IN_OUT);
            assert_near(fabsf(keys[k].value.y - span->height_m), span->height_m / 10, 1e-3);
            assert_near(hypotf(keys[k].value.x, keys[k].value.z), 0.04, 1e-3);
            if (k > 2)
                assert_true((keys[k].value.y > span->height_m) !=
                            (keys[k - 1].value.y > span->height_m));
        }
    }
    assert_true(float_of(&r, "ada")->height_m != float_of(&r, "bo")->height_m);
    assert_true(float_of(&r, "ada")->offset.items[2].value.x !=
                float_of(&r, "bo")->offset.items[2].value.x);

    r = rehearse(ADA "'cues': [" FLOAT(", 'durationSec': 3") "]");
    assert_between(float_of(&r, "ada")->offset.count, 6, 9);
}

static void adding_a_floater_changes_nobody_elses_curve(void **state)
{
    Rehearsal alone = rehearse(ALL_THREE "'cues': [" FLOAT(", 'characters': ['bo']") "]");
    Rehearsal all = rehearse(ALL_THREE "'cues': [" FLOAT("") "]");
    for (int32_t frame = 0; frame < 60; frame++)
        assert_true(lift_of(&alone, "bo", frame) == lift_of(&all, "bo", frame));
}

static void a_drop_accelerates_from_the_hang_and_takes_longer_from_higher(void **state)
{
    const float heights_m[] = {0.3f, 1.2f};
    for (size_t i = 0; i < 2; i++) {
        Rehearsal r =
            rehearse(ADA "'cues': [" FLOAT(", 'heightM': %g, 'durationSec': 4") "]", heights_m[i]);
        const SkitFloatSpan *span = float_of(&r, "ada");
        const SkitVec3Key *down = SKIT_LAST(span->offset), *from = down - 1;
        assert_near(down->frame - from->frame, 8 * sqrtf(span->height_m / 0.3f), 0.5);
        assert_int_equal(down->ease, SKIT_EASE_IN);
        assert_near(from->value.y, span->height_m, span->height_m / 10 + 1e-3);
    }
}

static void a_drop_squashes_as_the_style_allows_and_a_settle_does_not(void **state)
{
    Rehearsal r = rehearse(ADA "'cues': [" FLOAT("") "]");
    float usual = actor_at(&r, "ada", 60)->state->squash;
    assert_between(usual, 0.05, 0.25);
    assert_true(actor_at(&r, "ada", 59)->state->squash == 0);
    int32_t recovered = 60 + float_of(&r, "ada")->squash.frames;
    assert_true(recovered <= last_frame(&r));
    assert_true(actor_at(&r, "ada", recovered)->state->squash == 0);
    assert_near(actor_at(&r, "ada", 60)->eyes.y,
                actor_at(&r, "ada", recovered)->eyes.y * (1 - usual), 0.03);

    r = rehearse_in("'style': {'squashStretch': 0.5}", ADA "'cues': [" FLOAT("") "]");
    assert_near(actor_at(&r, "ada", 60)->state->squash, usual / 2, 1e-4);
    r = rehearse_in("'style': {'squashStretch': 0}", ADA "'cues': [" FLOAT("") "]");
    assert_true(actor_at(&r, "ada", 60)->state->squash == 0);

    r = rehearse(ADA "'cues': [" FLOAT(", 'landing': 'settle', 'durationSec': 4") "]");
    const SkitVec3Key *down = SKIT_LAST(float_of(&r, "ada")->offset);
    assert_between(down->frame - down[-1].frame, 17, 23);
    assert_true(lift_of(&r, "ada", 94) < 0.02);
    assert_true(actor_at(&r, "ada", 96)->state->squash == 0);
}

static void the_ceiling_stops_the_top_of_the_bob_5_cm_short(void **state)
{
    Rehearsal r = rehearse_in("'sets': [{'id': 'hall', 'sizeM': [6, 6], 'ceilingM': 2.4}]",
                              ALL_THREE "'cues': [" FLOAT(", 'heightM': 2, 'durationSec': 5") "]");
    for (size_t i = 0; i < 3; i++) {
        float highest_m = 0;
        for (int32_t frame = 0; frame < 120; frame += 2)
            highest_m = fmaxf(highest_m, actor_at(&r, everyone[i], frame)->crown.y);
        assert_between(highest_m, 2.25, 2.35);
    }
    r = rehearse("'set': 'outdoors', " ADA "'cues': [" FLOAT(", 'heightM': 2") "]");
    assert_between(float_of(&r, "ada")->height_m, 1.76, 2.24);
}

static void a_landing_before_the_rise_ends_warns_and_takes_the_default_length(void **state)
{
    Rehearsal r = rehearse(ADA "'cues': [" FLOAT(", 'durationSec': 0.75") "]");
    assert_int_equal(float_of(&r, "ada")->end_frame, 18);
    assert_not_reported("float.too_short");

    r = rehearse(ADA "'cues': [" FLOAT(", 'durationSec': 0.6") "]");
    assert_int_equal(float_of(&r, "ada")->end_frame, 60);
    assert_reported("float.too_short");

    /* The scene lengthens to show that landing. */
    r = rehearse(ADA "'cues': [" FLOAT(
        ", 'until': 'p'") ", {'type': 'pause', 'id': 'p',"
                          "'durationSec': 0.1, 'at': {'with': 'u', 'offsetSec': 0.3}}]");
    assert_int_equal(cue_of(&r, "u")->end_frame, 60);
    assert_true(last_frame(&r) > 60);
    assert_int_equal(skit_diags_count(diags, SKIT_WARNING), 2);
}

static void a_float_that_cannot_land_floats_nobody(void **state)
{
    Rehearsal r = rehearse(ADA MUGS "'cues': [" FLOAT(", 'until': 'nope', 'props': true") "]");
    assert_reported("float.until_unknown");
    assert_string_equal(r.timeline->schema_version, "1.6");
}

static void a_mistyped_landing_is_hinted_at(void **state)
{
    rehearse(ADA "'cues': [" FLOAT(", 'until': 'thdu'") ", {'type': 'pause', 'id': 'thud'}]");
    assert_string_equal(skit_diags_find(diags, "float.until_unknown")->hint,
                        "did you mean \"thud\"?");
}

static void somebody_already_off_the_floor_stays_in_the_first_float(void **state)
{
    Rehearsal r = rehearse(ADA_BO "'cues': [" FLOAT(
        ", 'characters': ['ada']") ", {'type': 'float',"
                                   "'id': 'v', 'at': {'with': 'u', 'offsetSec': 1}}]");
    assert_reported("float.overlap");
    assert_int_equal(track_of(&r, "ada")->floats.count, 1);
    assert_string_equal(float_of(&r, "ada")->id, "u");
    assert_string_equal(float_of(&r, "bo")->id, "v");
}

static void a_float_on_threes_moves_on_threes(void **state)
{
    Rehearsal r = rehearse_in("'style': {'characterStep': 3}", ADA "'cues': [" FLOAT("") "]");
    for (int32_t frame = 6; frame < 60; frame++) {
        const SkitActorState *now = actor_at(&r, "ada", frame)->state;
        const SkitActorState *before = actor_at(&r, "ada", frame - 1)->state;
        if (frame % 3)
            assert_true(now->lift_m.y == before->lift_m.y &&
                        now->float_weight == before->float_weight);
        else
            assert_true(now->lift_m.y != before->lift_m.y);
    }
    assert_true(actor_at(&r, "ada", 0)->state->float_weight == 0);
    assert_near(actor_at(&r, "ada", 36)->state->float_weight, 1, 1e-3);
}

static void the_blob_shrinks_and_fades_with_the_height(void **state)
{
    Rehearsal r = rehearse(ADA "'cues': [" FLOAT("") "]");
    const SkitActorState *up = actor_at(&r, "ada", 30)->state;
    assert_near(up->shadow_scale, 1 / (1 + 1.5 * up->lift_m.y), 1e-5);
    assert_near(up->shadow_darkness, 1 / (1 + 2.5 * up->lift_m.y), 1e-5);
    assert_true(actor_at(&r, "ada", 60)->state->shadow_scale == 1);
    assert_near(skit_shadow_scale(0.3f), 0.69, 0.005);
    assert_near(skit_shadow_darkness(0.3f), 0.57, 0.005);
}

static void a_sitter_floats_up_sitting_and_comes_back_into_the_seat(void **state)
{
    Rehearsal r = rehearse(
        "'cast': [{'character': 'ada', 'posture': 'sit'},"
        "{'character': 'bo', 'posture': 'crouch'}], 'cues': [" FLOAT("") ", " PAUSE("p", 1) "]");
    const SkitPosedActor *up = actor_at(&r, "ada", 30);
    assert_int_equal(up->state->posture.now->posture, SKIT_SIT);
    assert_near(up->joints[SKIT_SHIN_L].y, up->joints[SKIT_HIPS].y, 0.15);
    assert_near(up->joints[SKIT_HIPS].y - actor_at(&r, "ada", 0)->joints[SKIT_HIPS].y,
                up->state->lift_m.y, 0.04);
    assert_near(glms_vec3_distance(actor_at(&r, "ada", 0)->joints[SKIT_HIPS],
                                   actor_at(&r, "ada", 76)->joints[SKIT_HIPS]),
                0, 0.02);
    const SkitPosedActor *crouched = actor_at(&r, "bo", 30);
    assert_near(crouched->eyes.y - actor_at(&r, "bo", 0)->eyes.y, crouched->state->lift_m.y, 0.1);
}

static void a_look_follows_a_floaters_eyes_up(void **state)
{
    Rehearsal r = rehearse(
        ADA_BO "'cues': [{'type': 'look', 'id': 'l', 'character': 'ada', 'target': 'bo'}, " FLOAT(
            ", 'characters': ['bo'], 'heightM': 1") "]");
    const SkitPosedActor *ada = actor_at(&r, "ada", 46), *bo = actor_at(&r, "bo", 46);
    SkitVec3 way = glms_vec3_normalize(glms_vec3_sub(bo->eyes, ada->eyes));
    assert_true(way.y > 0.4);
    assert_true(glms_vec3_dot(way, ada->gaze) > cosf(glm_rad(8)));
}

static void held_props_go_with_the_hand_and_loose_ones_only_with_props(void **state)
{
    Rehearsal r = rehearse(ADA MUGS "'cues': [" FLOAT("") "]");
    SkitVec3 stood = prop_at(&r, "book", 0)->position;
    assert_true(glms_vec3_eqv(prop_at(&r, "book", 30)->position, stood));
    assert_true(glms_vec3_distance(prop_at(&r, "mug", 30)->position,
                                   actor_at(&r, "ada", 30)->palms[SKIT_RIGHT]) < 0.12);

    r = rehearse(ADA MUGS "'cues': [" FLOAT(", 'props': true") "]");
    assert_int_equal(prop_track_of(&r, "mug")->floats.count, 0);
    assert_between(prop_at(&r, "book", 30)->position.y - stood.y, 0.22, 0.38);
    assert_true(prop_at(&r, "book", 58)->position.y > stood.y);
    assert_true(glms_vec3_eqv(prop_at(&r, "book", 60)->position, stood));
}

static void a_prop_picked_up_in_the_air_leaves_its_float_for_the_hand(void **state)
{
    Rehearsal r = rehearse(
        "'cast': [{'character': 'ada', 'at': 'table'}], 'props': [{'id': 'book', 'on': 'table'}],"
        "'cues': [" FLOAT(
            ", 'props': true, 'durationSec': 7") ", {'type': 'prop', 'id': 't',"
                                                 "'character': 'ada', 'prop': 'book', 'action': "
                                                 "'take', 'at': {'with': 'u', 'offsetSec': 1.5}}]");
    int32_t contact = prop_track_of(&r, "book")->places.items[1].frame;
    const SkitPosedProp *book = prop_at(&r, "book", contact);
    SkitVec3 grip = skit_along(book->position, skit_v3(0, 1, 0), book->state->kind->grip_m);
    assert_true(book->state->lift_m.y > 0.2);
    assert_true(glms_vec3_distance(grip, actor_at(&r, "ada", contact)->palms[SKIT_RIGHT]) < 0.03);
    assert_true(prop_at(&r, "book", contact + 6)->state->lift_m.y == 0);
    assert_non_null(prop_at(&r, "book", last_frame(&r))->holder);
}

static void a_prop_let_go_hangs_until_the_landing_and_then_falls(void **state)
{
    Rehearsal r = rehearse(ADA MUGS "'cues': [" FLOAT(
        ", 'durationSec': 4") ", {'type': 'prop', 'id': 'g',"
                              "'character': 'ada', 'prop': 'mug', 'action': 'let_go', 'at': "
                              "{'with': 'u', 'offsetSec': 1}}]");
    SkitVec3 left_at = prop_at(&r, "mug", 22)->position;
    for (int32_t frame = 24; frame <= 96; frame += 2) {
        assert_null(prop_at(&r, "mug", frame)->holder);
        assert_near(glms_vec3_distance(prop_at(&r, "mug", frame)->position, left_at), 0, 0.1);
    }
    SkitVec3 end = prop_at(&r, "mug", last_frame(&r))->position;
    assert_true(end.y == 0);
    assert_near(skit_floor_distance(end, left_at), 0, 0.05);
}

#define TALK(id, who)                                                                              \
    "{'type': 'line', 'id': '" id "', 'character': '" who                                          \
    "', 'text': 'one two three four five six seven'}"
#define WIDE "'shots': [{'id': 'w', 'size': 'LS', 'at': {'with': 'u', 'offsetSec': 0.35}}], "

static void the_wide_cuts_in_half_way_up_and_holds_everyone(void **state)
{
    Rehearsal r = rehearse(ALL_THREE WIDE "'cues': [" PAUSE("p", 2) ", " TALK(
        "d1", "ada") ", " TALK("d2", "bo") ", " FLOAT(", 'heightM': 1") "]");
    const SkitTimedCue *cue = cue_of(&r, "u");
    const SkitShot *wide = shot_at(&r, cue->start_frame + 8);
    assert_int_equal(wide->start_frame, cue->start_frame + 8);
    assert_int_equal(wide->size, SKIT_LS);
    assert_true(wide->end_frame > cue->end_frame);
    for (int32_t frame = wide->start_frame; frame <= cue->end_frame; frame += 2) {
        for (size_t i = 0; i < 3; i++) {
            const SkitPosedActor *actor = actor_at(&r, everyone[i], frame);
            assert_between(on_screen(&r, frame, actor->crown).y, 0, 1);
            assert_between(on_screen(&r, frame, actor->crown).x, 0, 1);
            assert_between(on_screen(&r, frame, actor->state->position).y, 0, 1);
        }
    }
}

static void a_quick_line_plays_in_the_floats_wide(void **state)
{
    Rehearsal r = rehearse(ALL_THREE WIDE "'cues': [" PAUSE("p", 2) ", " TALK(
        "d1", "ada") ", " FLOAT("") ", {'type': 'line', 'id': 'd2', 'character': 'bo', 'text': "
                                    "'Found it!', 'at': {'with': 'u'}}]");
    for (int32_t frame = cue_of(&r, "u")->start_frame + 8; frame < cue_of(&r, "u")->end_frame;
         frame++)
        assert_int_equal(shot_at(&r, frame)->size, SKIT_LS);
    SKIT_EACH (const SkitShot, shot, r.scene->shots)
        assert_true(shot->end_frame - shot->start_frame >= 24);
}

static void a_float_in_the_establishing_shot_needs_no_cut(void **state)
{
    Rehearsal r = rehearse(ALL_THREE WIDE "'cues': [" PAUSE("p", 1) ", " FLOAT("") "]");
    assert_int_equal(r.scene->shots.count, 1);
    assert_int_equal(r.scene->shots.items[0].size, SKIT_LS);
    skit_check_grammar(r.timeline, r.poser, diags);
    assert_not_reported("grammar.no_establishing");
}

static void a_sets_own_camera_takes_the_wide_only_if_it_shows_everyone(void **state)
{
    const char *show = "'sets': [{'id': 'hall', 'sizeM': [8, 9], 'ceilingM': 6, 'cameras':"
                       "[{'id': 'wide', 'position': [0, 1.42, 3.5], 'target': [0, 1.3, -2]}]}]";
    Rehearsal r = rehearse_in(show, ALL_THREE WIDE "'cues': [" FLOAT("") "]");
    assert_true(shot_at(&r, 30)->camera.position.z == 3.5f);
    r = rehearse_in(show, ALL_THREE WIDE "'cues': [" FLOAT(", 'heightM': 2") "]");
    assert_false(shot_at(&r, 30)->camera.target.y == 1.3f);
    assert_between(on_screen(&r, 30, actor_at(&r, "ada", 30)->crown).y, 0, 1);
}

static void a_shot_that_starts_in_the_air_frames_them_where_they_are(void **state)
{
    Rehearsal r =
        rehearse(ADA "'shots': [{'id': 'c', 'size': 'MS', 'at': {'with': 'u', 'offsetSec': 3}}],"
                     "'cues': [" FLOAT(", 'heightM': 1.5, 'durationSec': 12") "]");
    assert_int_equal(shot_at(&r, 72)->size, SKIT_MS);
    assert_between(on_screen(&r, 72, actor_at(&r, "ada", 72)->eyes).y, 0.25, 0.42);
}

static void the_wide_holds_everyone_even_in_a_very_small_room(void **state)
{
    const char *const sizes[] = {"[3, 3]", "[4, 3]", "[3, 4]"};
    for (size_t s = 0; s < SKIT_COUNT(sizes); s++) {
        Rehearsal r =
            rehearse_in(skit_format(arena, "'sets': [{'id': 'hall', 'sizeM': %s}]", sizes[s]),
                        ALL_THREE WIDE "'cues': [" FLOAT("") "]");
        for (size_t i = 0; i < 3; i++)
            assert_between(on_screen(&r, 30, actor_at(&r, everyone[i], 30)->eyes).x, 0.03, 0.97);
    }
}

static void a_ceiling_with_no_room_under_it_is_a_warning(void **state)
{
    rehearse_in("'sets': [{'id': 'hall', 'sizeM': [6, 6], 'ceilingM': 1.5, 'elements': [{'id': "
                "'chair', 'position': [2, 0, 0]}]}]",
                ALL_THREE "'cues': [" FLOAT("") "]");
    assert_reported("float.no_headroom");
}

static void a_prop_far_below_a_floaters_hand_glides_up_to_it(void **state)
{
    Rehearsal r = rehearse(
        "'cast': [{'character': 'ada', 'at': 'table'}], 'props': [{'id': 'book', 'on': 'table'}],"
        "'cues': [" FLOAT(
            ", 'heightM': 2, 'durationSec': 7") ", {'type': 'prop', 'id': 't',"
                                                "'character': 'ada', 'prop': 'book', 'action': "
                                                "'take', 'at': {'with': 'u', 'offsetSec': 1.5}}]");
    assert_reported("prop.out_of_reach");
    const SkitPropKey *taken = &prop_track_of(&r, "book")->places.items[1];
    float risen_m = prop_at(&r, "book", taken->frame + 4)->position.y -
                    prop_at(&r, "book", taken->frame)->position.y;
    assert_between(risen_m, 0.05, 0.35);
    assert_true(prop_at(&r, "book", taken->frame + taken->frames)->position.y > 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(by_default_everyone_hangs_a_foot_up_for_two_and_a_half_seconds),
        TEST(a_timeline_without_floats_does_not_mention_them),
        TEST(only_those_named_and_on_stage_float),
        TEST(with_until_the_scene_plays_on_and_they_land_as_that_cue_starts),
        TEST(they_rise_a_few_frames_apart_eased_over_seven_tenths_of_a_second),
        TEST(the_hang_bobs_a_tenth_every_19_frames_and_wanders_4_cm),
        TEST(adding_a_floater_changes_nobody_elses_curve),
        TEST(a_drop_accelerates_from_the_hang_and_takes_longer_from_higher),
        TEST(a_drop_squashes_as_the_style_allows_and_a_settle_does_not),
        TEST(the_ceiling_stops_the_top_of_the_bob_5_cm_short),
        TEST(a_landing_before_the_rise_ends_warns_and_takes_the_default_length),
        TEST(a_float_that_cannot_land_floats_nobody),
        TEST(a_mistyped_landing_is_hinted_at),
        TEST(somebody_already_off_the_floor_stays_in_the_first_float),
        TEST(a_float_on_threes_moves_on_threes),
        TEST(the_blob_shrinks_and_fades_with_the_height),
        TEST(a_sitter_floats_up_sitting_and_comes_back_into_the_seat),
        TEST(a_look_follows_a_floaters_eyes_up),
        TEST(held_props_go_with_the_hand_and_loose_ones_only_with_props),
        TEST(a_prop_picked_up_in_the_air_leaves_its_float_for_the_hand),
        TEST(a_prop_let_go_hangs_until_the_landing_and_then_falls),
        TEST(the_wide_cuts_in_half_way_up_and_holds_everyone),
        TEST(a_quick_line_plays_in_the_floats_wide),
        TEST(a_float_in_the_establishing_shot_needs_no_cut),
        TEST(a_sets_own_camera_takes_the_wide_only_if_it_shows_everyone),
        TEST(a_shot_that_starts_in_the_air_frames_them_where_they_are),
        TEST(the_wide_holds_everyone_even_in_a_very_small_room),
        TEST(a_ceiling_with_no_room_under_it_is_a_warning),
        TEST(a_prop_far_below_a_floaters_hand_glides_up_to_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
