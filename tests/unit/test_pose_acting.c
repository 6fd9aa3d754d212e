#include "support/troupe.h"

static SkitVec3 face_of(const SkitPosedActor *actor)
{
    return axis_of(actor, SKIT_HEAD, 0, 0, 1);
}

static float between_deg(SkitVec3 a, SkitVec3 b)
{
    return glm_deg(atan2f(glms_vec3_norm(glms_vec3_cross(a, b)), glms_vec3_dot(a, b)));
}

static void palms_meet_points_that_are_near_far_or_on_the_floor(void **state)
{
    const SkitVec3 points[] = {skit_v3(-0.1f, 0.85f, 0.35f), skit_v3(0.15f, 0.8f, 0.5f),
                               skit_v3(-0.45f, 0.5f, 0.2f), skit_v3(-0.1f, 0.06f, 0.4f)};
    for (size_t i = 0; i < SKIT_COUNT(points); i++) {
        Troupe *troupe = troupe_new();
        SKIT_EACH (SkitActor, actor, troupe->scene->actors) {
            actor->facing.items[0].value = 40;
            SkitVec3 point =
                glms_vec3_add(actor->position.items[0].value, skit_turn_y(points[i], 40));
            SKIT_PUSH(arena, actor->reaches, (SkitReachSpan){0, 12, 16, 28, SKIT_RIGHT, point});
        }
        const SkitPosedFrame *before = troupe_pose(troupe, 0);
        EACH_ACTOR (actor, troupe_pose(troupe, 14)) {
            float miss_mm = 1000 * glms_vec3_distance(actor->palms[SKIT_RIGHT],
                                                      actor->state->hands[SKIT_RIGHT].reach_point);
            require(miss_mm < 3, "%s misses point %zu by %.0f mm", name_of(actor), i, miss_mm);
            assert_near(glms_vec3_distance(actor->joints[SKIT_TOE_L],
                                           same_in(before, actor)->joints[SKIT_TOE_L]),
                        0, 0.01);
        }
    }
}

static void a_high_shelf_is_reached_on_tiptoe(void **state)
{
    Troupe *troupe = troupe_new();
    SkitActor *track = &troupe->actors[SMALL];
    SkitVec3 shelf = glms_vec3_add(track->position.items[0].value, skit_v3(-0.2f, 1.5f, 0.3f));
    SKIT_PUSH(arena, track->reaches, (SkitReachSpan){0, 12, 16, 28, SKIT_RIGHT, shelf});
    const SkitPosedActor *small = &troupe_pose(troupe, 14)->actors[SMALL];
    assert_near(glms_vec3_distance(small->palms[SKIT_RIGHT], shelf), 0, 0.003);
    EACH_SIDE (side) {
        assert_near(shoe_end(small, side, false).y, 0, 0.003);
        assert_between(shoe_end(small, side, true).y, 0.08, 0.2);
    }
}

static void a_reach_is_taken_from_the_lifted_body(void **state)
{
    Troupe *troupe = troupe_new();
    troupe_float(troupe, 0, 100, 0.6f);
    SkitVec3 shelf =
        glms_vec3_add(troupe->actors[SMALL].position.items[0].value, skit_v3(0, 1.8f, 0.35f));
    SKIT_PUSH(arena, troupe->actors[SMALL].reaches,
              (SkitReachSpan){30, 42, 46, 58, SKIT_LEFT, shelf});
    assert_near(glms_vec3_distance(troupe_pose(troupe, 44)->actors[SMALL].palms[SKIT_LEFT], shelf),
                0, 0.003);
}

static void a_carried_prop_is_upright_in_front_and_follows_the_hand(void **state)
{
    Troupe *troupe = troupe_new();
    SKIT_EACH (const SkitActor, actor, troupe->scene->actors)
        troupe_prop(troupe, "mug", actor->id, glms_vec3_zero());
    troupe_walk(troupe, "walk", 4, 44, skit_v3(0, 0, 2));
    for (int32_t frame = 0; frame < 48; frame += 6) {
        const SkitPosedFrame *posed = troupe_pose(troupe, frame);
        EACH_ACTOR (actor, posed) {
            const SkitPosedProp *mug = &posed->props[actor - posed->actors];
            SkitVec3 grip = skit_along(mug->position, skit_v3(0, 1, 0), mug->state->kind->grip_m);
            assert_near(glms_vec3_distance(grip, actor->palms[SKIT_RIGHT]), 0, 1e-5);
            assert_near(mug->tilt_deg, 0, 0);
            assert_between(skit_floor_distance(grip, actor->joints[SKIT_SPINE]) -
                               body_of(actor)->waist_m,
                           0.08, 0.4);
            assert_between(grip.z - actor->joints[SKIT_SPINE].z, 0.1, 0.6);
            assert_int_equal(actor->hands[SKIT_RIGHT], SKIT_HAND_HOLD);
        }
    }
}

static void a_drinker_tips_the_cup_toward_the_mouth(void **state)
{
    for (int way = -1; way <= 1; way += 2) {
        Troupe *troupe = troupe_new();
        troupe->actors[SMALL].facing.items[0].value = 70 * (float)way;
        troupe_prop(troupe, "mug", "small", glms_vec3_zero());
        troupe_gesture(troupe, "drink", 0, 52, false);
        const SkitPosedFrame *posed = troupe_pose(troupe, 32);
        assert_between(posed->props[0].tilt_deg * (float)-way, 10, 70);
        assert_between(
            glms_vec3_distance(posed->actors[SMALL].palms[SKIT_RIGHT], posed->actors[SMALL].eyes),
            0.1, 0.3);
    }
}

static void a_thrown_prop_flies_in_an_arc_from_hand_to_hand(void **state)
{
    Troupe *troupe = troupe_new();
    SkitProp *ball = troupe_prop(troupe, "ball", "lanky", glms_vec3_zero());
    SKIT_PUSH(arena, ball->places, (SkitPropKey){10, 20, "barrel", SKIT_LEFT, .arc_m = 0.5f});
    const SkitPosedFrame *flying = troupe_pose(troupe, 20), *caught = troupe_pose(troupe, 30);
    SkitVec3 midway = glms_vec3_center(flying->actors[LANKY].palms[SKIT_RIGHT],
                                       flying->actors[BARREL].palms[SKIT_LEFT]);
    assert_null(flying->props[0].holder);
    assert_near(flying->props[0].position.x, midway.x, 1e-4);
    assert_near(flying->props[0].position.y + flying->props[0].state->kind->grip_m, midway.y + 0.5,
                1e-4);
    assert_ptr_equal(caught->props[0].holder, &caught->actors[BARREL]);
    assert_int_equal(caught->props[0].hand, SKIT_LEFT);
}

static void eyes_lead_the_head_to_a_target(void **state)
{
    Troupe *troupe = troupe_new();
    SkitVec3 point = skit_v3(2, 1.2f, 3);
    SKIT_PUSH(arena, troupe->actors[SMALL].looks, (SkitLookKey){10, {.point = point}});
    const SkitPosedActor *early = &troupe_pose(troupe, 14)->actors[SMALL];
    const SkitPosedActor *late = &troupe_pose(troupe, 30)->actors[SMALL];
    assert_near(between_deg(early->gaze, glms_vec3_sub(point, early->eyes)), 0, 0.1);
    assert_between(skit_yaw_deg(face_of(early)), 5, 20);
    assert_between(skit_yaw_deg(face_of(late)), 28, 42);
    assert_between(skit_yaw_deg(axis_of(late, SKIT_CHEST, 0, 0, 1)), 3, 12);
}

static void faces_are_cheated_to_the_lens_while_the_gaze_stays_true(void **state)
{
    for (int facing_deg = -180; facing_deg < 180; facing_deg += 30) {
        Troupe *troupe = troupe_new();
        SkitActor *track = &troupe->actors[SMALL];
        SkitVec3 point =
            skit_along(skit_v3(-0.65f, 1.3f, 0), skit_facing_vector((float)facing_deg), 3);
        track->facing.items[0].value = (float)facing_deg;
        SKIT_PUSH(arena, track->looks, (SkitLookKey){0, {.point = point}});
        const SkitPosedActor *actor = &troupe_pose(troupe, 0)->actors[SMALL];
        float from_lens_deg = fabsf(skit_yaw_deg(face_of(actor)));
        assert_near(between_deg(actor->gaze, glms_vec3_sub(point, actor->eyes)), 0, 0.1);
        if (abs(facing_deg) <= 120)
            assert_between(from_lens_deg, fmin(abs(facing_deg), 27) - 1, 52);
        else
            assert_between(from_lens_deg, 120, 180);
    }
}

static void blinks_last_a_drawing_and_spare_a_shots_first_frames(void **state)
{
    Troupe *troupe = troupe_new();
    int32_t blinks[TROUPE_SIZE] = {0}, last[TROUPE_SIZE] = {0}, together = 0;
    for (int32_t frame = 0; frame < 480; frame += 2) {
        const SkitPosedFrame *posed = troupe_pose(troupe, frame);
        for (size_t i = 0; i < TROUPE_SIZE; i++) {
            if (posed->actors[i].eyes_open == 1)
                continue;
            assert_near(posed->actors[i].eyes_open, 0, 0);
            assert_between(frame - last[i], 10, 160);
            together += i > 0 && last[i - 1] == frame;
            last[i] = frame;
            blinks[i]++;
        }
    }
    for (size_t i = 0; i < TROUPE_SIZE; i++)
        assert_between(blinks[i], 5, 7);
    assert_between(together, 0, 3);
}

static void people_point_at_their_target_with_the_arm_on_its_side(void **state)
{
    EACH_SIDE (side) {
        Troupe *troupe = troupe_new();
        size_t other = side == SKIT_LEFT ? CHILD : LANKY;
        SkitGestureSpan span = {0, 36, "point", false, {.actor = troupe->actors[other].id}};
        SKIT_PUSH(arena, troupe->actors[BARREL].gestures, span);
        const SkitPosedFrame *posed = troupe_pose(troupe, 18);
        const SkitPosedActor *actor = &posed->actors[BARREL];
        SkitVec3 shoulder = actor->joints[skit_sided(SKIT_UPPER_ARM_L, side)];
        assert_int_equal(actor->hands[side], SKIT_HAND_POINT);
        assert_between(between_deg(glms_vec3_sub(actor->palms[side], shoulder),
                                   glms_vec3_sub(posed->actors[other].eyes, shoulder)),
                       0, 5);
    }
}

static void a_wave_is_made_with_the_hand_that_is_free(void **state)
{
    Troupe *troupe = troupe_new();
    troupe_prop(troupe, "mug", "small", glms_vec3_zero());
    troupe_gesture(troupe, "wave", 0, 42, false);
    const SkitPosedFrame *posed = troupe_pose(troupe, 20);
    const SkitPosedActor *small = &posed->actors[SMALL], *lanky = &posed->actors[LANKY];
    assert_between(small->palms[SKIT_LEFT].y - small->joints[SKIT_NECK].y, 0, 0.4);
    assert_between(small->palms[SKIT_RIGHT].y - small->joints[SKIT_NECK].y, -0.4, -0.1);
    assert_between(lanky->palms[SKIT_RIGHT].y - lanky->joints[SKIT_NECK].y, 0, 0.4);
}

/* How far a row that nods by 40 degrees over its second has got, in a span of four seconds. */
static float nod_in_long_span_deg(const char *fields, int32_t frame)
{
    Troupe *troupe = troupe_with_clips(
        skit_format(arena,
                    "{'name': 'dip', 'role': 'gesture', 'frames': 24, 'fade': 1, %s, 'layers': ["
                    " {'add': {'to': 'head', 'turn': 'X40', 'keys': [[0, 0], [1, 1]]}}]}",
                    fields));
    troupe_stance(troupe, "none");
    float idle_deg = skit_pitch_deg(face_of(&troupe_pose(troupe, frame)->actors[SMALL]));
    troupe_gesture(troupe, "dip", 0, 96, false);
    return skit_pitch_deg(face_of(&troupe_pose(troupe, frame)->actors[SMALL])) - idle_deg;
}

static void a_long_span_holds_repeats_or_stretches_its_clip(void **state)
{
    assert_near(nod_in_long_span_deg("'onset': 6", 6), 6.25, 0.1);
    assert_near(nod_in_long_span_deg("'onset': 6", 70), 6.25, 0.1);
    assert_near(nod_in_long_span_deg("'onset': 6", 84), 20, 0.1);
    assert_near(nod_in_long_span_deg("'loop': true", 60), 20, 0.1);
    assert_near(nod_in_long_span_deg("'loop': false", 48), 20, 0.1);
    assert_near(nod_in_long_span_deg("'loop': false", 96), 0, 0);
}

static void speakers_beat_on_their_stresses_and_not_all_alike(void **state)
{
    size_t with_hands = 0;
    const size_t lines = 36;
    for (size_t i = 0; i < lines; i++) {
        Troupe *troupe = troupe_new();
        const SkitPosedActor *silent = &troupe_pose(troupe, 24)->actors[SMALL];
        SkitLine line = {0, 48, "d01", "small", skit_format(arena, "Line %zu.", i)};
        SKIT_PUSH(arena, line.stresses, 24);
        troupe_say(troupe, line);
        const SkitPosedActor *speaking = &troupe_pose(troupe, 24)->actors[SMALL];
        assert_between(between_deg(face_of(silent), face_of(speaking)), 3, 10);
        with_hands += speaking->palms[SKIT_RIGHT].y > silent->palms[SKIT_RIGHT].y + 0.1f;
    }
    assert_between(with_hands, 9, lines - 6);
}

static void a_yawn_shuts_the_eyes_and_opens_the_mouth(void **state)
{
    Troupe *troupe = troupe_new();
    troupe_gesture(troupe, "yawn", 0, 56, false);
    EACH_ACTOR (actor, troupe_pose(troupe, 28)) {
        assert_near(actor->eyes_open, 0, 0);
        assert_int_equal(actor->mouth, SKIT_MOUTH_D);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(palms_meet_points_that_are_near_far_or_on_the_floor),
        TEST(a_high_shelf_is_reached_on_tiptoe),
        TEST(a_reach_is_taken_from_the_lifted_body),
        TEST(a_carried_prop_is_upright_in_front_and_follows_the_hand),
        TEST(a_drinker_tips_the_cup_toward_the_mouth),
        TEST(a_thrown_prop_flies_in_an_arc_from_hand_to_hand),
        TEST(eyes_lead_the_head_to_a_target),
        TEST(faces_are_cheated_to_the_lens_while_the_gaze_stays_true),
        TEST(blinks_last_a_drawing_and_spare_a_shots_first_frames),
        TEST(people_point_at_their_target_with_the_arm_on_its_side),
        TEST(a_wave_is_made_with_the_hand_that_is_free),
        TEST(a_long_span_holds_repeats_or_stretches_its_clip),
        TEST(speakers_beat_on_their_stresses_and_not_all_alike),
        TEST(a_yawn_shuts_the_eyes_and_opens_the_mouth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
