/* Acting in compiled scenes: deaths, acts for two, moods, listeners and footwork. */
#include "support/rehearsal.h"
#include "support/troupe.h"

#define DIES "{'type': 'die', 'id': 'end', 'character': 'ada'}"
#define TALK_THEN_DIE                                                                              \
    "{'type': 'line', 'id': 'a', 'character': 'ada', 'to': 'bo', 'text': 'Go on without "          \
    "me'}," DIES ", {'type': 'walk', 'id': 'w', 'character': 'bo', 'to': 'far'},"                  \
    "{'type': 'line', 'id': 'b', 'character': 'bo', 'to': 'ada', 'text': 'Wake up now please'},"   \
    "{'type': 'pause', 'id': 'p', 'durationSec': 3}"

static Rehearsal death_in(const char *posture, const char *at, bool wounded)
{
    return rehearse("'cast': [{'character': 'ada', 'posture': '%s', 'at': '%s'},"
                    " {'character': 'bo', 'at': 'right'}], 'cues': [%s" TALK_THEN_DIE "]",
                    posture, at,
                    wounded ? "{'type': 'wound', 'id': 'hit', 'character': 'ada'}," : "");
}

static float apart_mm(SkitVec3 a, SkitVec3 b)
{
    return 1000 * glms_vec3_distance(a, b);
}

static float pitch_of(const SkitPosedActor *actor, SkitJoint joint)
{
    return skit_pitch_deg(axis_of(actor, joint, 0, 0, 1));
}

static void a_sitter_dies_where_they_sit(void **state)
{
    const SkitJoint kept[] = {SKIT_HIPS,  SKIT_SHIN_L, SKIT_SHIN_R,
                              SKIT_TOE_L, SKIT_TOE_R,  SKIT_HAND_L};
    const Rehearsal scenes[] = {death_in("sit_floor", "left", true),
                                death_in("sit_floor", "left", false),
                                death_in("sit", "chair", true)};
    for (size_t i = 0; i < SKIT_COUNT(scenes); i++) {
        const Rehearsal *r = &scenes[i];
        const SkitPosedActor *alive = actor_at(r, "ada", track_of(r, "ada")->death.frame - 2);
        const SkitPosedActor *dead = actor_at(r, "ada", last_frame(r));
        for (size_t k = 0; k < SKIT_COUNT(kept); k++) {
            float moved_mm = apart_mm(alive->joints[kept[k]], dead->joints[kept[k]]);
            require(moved_mm < 1, "scene %zu: %s moves %.1f mm", i, skit_joint_names[kept[k]],
                    moved_mm);
        }
        assert_between(pitch_of(dead, SKIT_HEAD) - pitch_of(dead, SKIT_NECK), 52, 57);
    }
}

static void the_dead_keep_still_through_every_cut_and_line(void **state)
{
    const Rehearsal scenes[] = {death_in("sit_floor", "left", true),
                                death_in("stand", "left", true), death_in("kneel", "left", false),
                                death_in("lie", "left", false)};
    for (size_t i = 0; i < SKIT_COUNT(scenes); i++) {
        const Rehearsal *r = &scenes[i];
        int32_t still = track_of(r, "ada")->death.frame + 42;
        SkitPosedActor first = *actor_at(r, "ada", still);
        assert_ptr_not_equal(shot_at(r, still), shot_at(r, last_frame(r)));
        for (int32_t frame = still; frame <= last_frame(r); frame += 14) {
            const SkitPosedActor *dead = actor_at(r, "ada", frame);
            assert_memory_equal(dead->joints, first.joints, sizeof first.joints);
            assert_near(dead->eyes_open, 0, 0);
        }
        if (i > 0)
            assert_between(first.cranium.y - SKIT_LAST(track_of(r, "ada")->postures)->seat_m, 0.15,
                           0.4);
    }
}

static void lids_shut_as_the_head_goes_and_pallor_takes_five_seconds(void **state)
{
    Rehearsal r = death_in("sit_floor", "left", true);
    int32_t death = track_of(&r, "ada")->death.frame;
    assert_near(actor_at(&r, "ada", death - 2)->pallor, 0, 0);
    assert_between(actor_at(&r, "ada", death + 4)->eyes_open, 0.3, 0.8);
    assert_near(actor_at(&r, "ada", death + 10)->eyes_open, 0, 0);
    assert_near(actor_at(&r, "ada", death + 60)->pallor, 0.5, 0.01);
    assert_near(actor_at(&r, "ada", death + 122)->pallor, 1, 0);
}

static void a_float_lifts_a_body_as_it_is(void **state)
{
    Troupe *troupe = troupe_new();
    troupe_posture(troupe, 0, SKIT_SIT);
    troupe_float(troupe, 10, 60, 0.4f);
    SKIT_EACH (SkitActor, actor, troupe->scene->actors)
        actor->death = (SkitFate){SKIT_LONG_AGO, "die_in_seat"};
    const SkitPosedFrame *down = troupe_pose(troupe, 0);
    EACH_ACTOR (actor, troupe_pose(troupe, 36)) {
        for (SkitJoint joint = 0; joint < SKIT_JOINT_COUNT; joint++) {
            SkitVec3 lifted =
                skit_along(same_in(down, actor)->joints[joint], skit_v3(0, 1, 0), 0.4f);
            assert_near(apart_mm(actor->joints[joint], lifted), 0, 0.01);
        }
    }
}

static const char *const pairs[] = {
    "{'id': 'ada', 'look': {'build': 'petite'}}, {'id': 'bo', 'look': {'build': 'lanky'}}",
    "{'id': 'ada', 'look': {'build': 'barrel'}}, {'id': 'bo', 'look': {'build': 'petite'}}",
    "{'id': 'ada', 'age': 'child'}, {'id': 'bo', 'look': {'build': 'lanky'}}",
};

typedef float (*Gap)(const SkitPosedActor *ada, const SkitPosedActor *bo);

/* The least that the gap gets, for each of the first few pairs. */
static void assert_closes_to(const char *gesture, size_t pair_count, Gap gap_mm, float most_mm)
{
    for (size_t i = 0; i < pair_count; i++) {
        Rehearsal r = rehearse_in(skit_format(arena, "'characters': [%s]", pairs[i]),
                                  ADA_BO "'cues': [{'type': 'gesture', 'id': 'g', 'character': "
                                         "'ada', 'gesture': '%s', 'target': 'bo'}]",
                                  gesture);
        const SkitGestureSpan *span = track_of(&r, "ada")->gestures.items;
        int32_t length = span->end_frame - span->start_frame;
        float least_mm = INFINITY;
        for (int32_t frame = length / 3; frame < length * 2 / 3; frame += 2) {
            const SkitPosedActor *ada = frame_at(&r, span->start_frame + frame)->actors;
            least_mm = fminf(least_mm, gap_mm(ada, ada + 1));
        }
        require(least_mm < most_mm, "%s, pair %zu: %.0f mm short", gesture, i, least_mm);
    }
}

static float palm_to_palm_mm(const SkitPosedActor *ada, const SkitPosedActor *bo)
{
    return apart_mm(ada->palms[SKIT_RIGHT], bo->palms[SKIT_RIGHT]);
}

static SkitVec3 lips_of(const SkitPosedActor *actor)
{
    return skit_along(actor->cranium, axis_of(actor, SKIT_HEAD, 0, -0.5f, 0.87f),
                      body_of(actor)->head_m);
}

static float lips_to_lips_mm(const SkitPosedActor *ada, const SkitPosedActor *bo)
{
    return apart_mm(lips_of(ada), lips_of(bo));
}

/* Negative once both hands are past the other's spine. */
static float hands_short_of_back_mm(const SkitPosedActor *ada, const SkitPosedActor *bo)
{
    SkitVec3 front = axis_of(bo, SKIT_CHEST, 0, 0, 1), spine = bo->joints[SKIT_CHEST];
    return 1000 * fmaxf(glms_vec3_dot(glms_vec3_sub(ada->palms[SKIT_LEFT], spine), front),
                        glms_vec3_dot(glms_vec3_sub(ada->palms[SKIT_RIGHT], spine), front));
}

static void people_of_any_heights_meet(void **state)
{
    assert_closes_to("handshake", 3, palm_to_palm_mm, 45);
    assert_closes_to("high_five", 3, palm_to_palm_mm, 45);
    assert_closes_to("kiss", 2, lips_to_lips_mm, 90);
    assert_closes_to("hug", 3, hands_short_of_back_mm, 0);
}

static void a_gesture_brings_its_face_and_fills_only_an_empty_hand(void **state)
{
    Troupe *troupe = troupe_new();
    troupe_prop(troupe, "wrench", "lanky", glms_vec3_zero());
    troupe_gesture(troupe, "dig", 0, 52, false);
    const SkitPosedActor *digging = troupe_pose(troupe, 26)->actors;
    assert_string_equal(digging[SMALL].tools[SKIT_RIGHT].kind->id, "shovel");
    assert_string_equal(digging[SMALL].expression.now->id, "determined");
    assert_null(digging[LANKY].tools[SKIT_RIGHT].kind);
    const SkitPosedActor *done = &troupe_pose(troupe, 52)->actors[SMALL];
    assert_null(done->tools[SKIT_RIGHT].kind);
    assert_string_equal(done->expression.now->id, "neutral");
}

static void every_name_in_a_stock_gesture_is_of_something(void **state)
{
    const SkitShow *stock = skit_stock();
    size_t gestures = 0;
    SKIT_EACH (const SkitClipRow, row, stock->clips) {
        gestures += row->role == SKIT_ROLE_GESTURE;
        require(!row->reply || SKIT_FIND(stock->clips, row->reply), "%s", row->name);
        require(!row->expression || SKIT_FIND(stock->expressions, row->expression), "%s",
                row->name);
        SKIT_EACH (const char *const, kind, row->props)
            require(SKIT_FIND(stock->props, *kind), "%s", row->name);
    }
    assert_between(gestures, 100, 1000);
}

static const SkitPosedActor *feeling(const char *expression, int32_t frame)
{
    Troupe *troupe = troupe_new();
    SKIT_PUSH(arena, troupe->actors[LANKY].expressions, (SkitNameKey){10, expression});
    return &troupe_pose(troupe, frame)->actors[LANKY];
}

static void the_body_takes_on_the_mood_of_the_face(void **state)
{
    const SkitPosedActor *calm = feeling("neutral", 30), *angry = feeling("angry", 30);
    assert_between(pitch_of(feeling("sad", 30), SKIT_CHEST) - pitch_of(calm, SKIT_CHEST), 10, 20);
    assert_between(pitch_of(feeling("sad", 14), SKIT_CHEST) - pitch_of(calm, SKIT_CHEST), 1, 6);
    assert_between(1000 * (angry->cranium.z - calm->cranium.z), 40, 120);
    assert_int_equal(angry->hands[SKIT_LEFT], SKIT_HAND_FIST);
    const SkitPosedActor *afraid = feeling("afraid", 30);
    assert_between(1000 * (calm->crown.y - afraid->crown.y), 30, 120);
    assert_near(apart_mm(afraid->joints[SKIT_TOE_L], calm->joints[SKIT_TOE_L]), 0, 1);
}

static void listeners_answer_some_lines_and_only_of_someone_they_watch(void **state)
{
    Troupe *troupe = troupe_new(), *silent = troupe_new();
    troupe_stance(troupe, "none");
    troupe_stance(silent, "none");
    SkitLookKey watching = {0, {.actor = "lanky"}};
    SKIT_PUSH(arena, troupe->actors[SMALL].looks, watching);
    SKIT_PUSH(arena, silent->actors[SMALL].looks, watching);
    const int32_t lines = 16, every = 100;
    int32_t answers = 0;
    for (int32_t start = 0; start < lines * every; start += every) {
        SkitLine line = {start, start + 48, "d", "lanky", skit_format(arena, "Line %d.", start)};
        SKIT_PUSH(arena, line.stresses, start + 30);
        troupe_say(troupe, line);
        const SkitPosedActor *heard = troupe_pose(troupe, start + 38)->actors;
        const SkitPosedActor *unheard = troupe_pose(silent, start + 38)->actors;
        answers += apart_mm(heard[SMALL].crown, unheard[SMALL].crown) > 20;
        assert_near(apart_mm(heard[BARREL].crown, unheard[BARREL].crown), 0, 0);
    }
    assert_between(answers, 5, 12);
}

/* The furthest that the end of a shoe creeps from where it came down. */
static float longest_slide_mm(const Rehearsal *r, SkitSide side, bool heel, int32_t end_frame)
{
    const float down_m = 0.002f;
    SkitVec3 landed = SKIT_UNSET_V3;
    float most_mm = 0;
    for (int32_t frame = 0; frame < end_frame; frame++) {
        SkitVec3 at = shoe_end(actor_at(r, "ada", frame), side, heel);
        if (at.y > down_m)
            landed = SKIT_UNSET_V3;
        else if (skit_given(landed.x))
            most_mm = fmaxf(most_mm, 1000 * skit_floor_distance(landed, at));
        else
            landed = at;
    }
    return most_mm;
}

static void planted_feet_hold_through_corners_turns_and_sitting_down(void **state)
{
    Rehearsal r = rehearse_in(
        "'style': {'characterStep': 1}", ADA_BO
        "'cues': [{'type': 'walk', 'id': 'a', 'character': 'ada', 'to': 'bo'},"
        " {'type': 'posture', 'id': 'b', 'character': 'ada', 'posture': 'sit', 'on': 'chair'},"
        " {'type': 'posture', 'id': 'c', 'character': 'ada', 'posture': 'stand'}]");
    EACH_SIDE (side) {
        assert_between(longest_slide_mm(&r, side, side == SKIT_LEFT, last_frame(&r)), 0, 10);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_sitter_dies_where_they_sit),
        TEST(the_dead_keep_still_through_every_cut_and_line),
        TEST(lids_shut_as_the_head_goes_and_pallor_takes_five_seconds),
        TEST(a_float_lifts_a_body_as_it_is),
        TEST(people_of_any_heights_meet),
        TEST(a_gesture_brings_its_face_and_fills_only_an_empty_hand),
        TEST(every_name_in_a_stock_gesture_is_of_something),
        TEST(the_body_takes_on_the_mood_of_the_face),
        TEST(listeners_answer_some_lines_and_only_of_someone_they_watch),
        TEST(planted_feet_hold_through_corners_turns_and_sitting_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
