/* What people do unasked: stances, the tone of a line, answering a mood, and finding their work. */
#include <glib.h>

#include "show/layout.h"
#include "support/troupe.h"

static float hands_apart_m(const SkitPosedActor *a, const SkitPosedActor *b)
{
    return fmaxf(glms_vec3_distance(a->palms[SKIT_LEFT], b->palms[SKIT_LEFT]),
                 glms_vec3_distance(a->palms[SKIT_RIGHT], b->palms[SKIT_RIGHT]));
}

static void a_stance_moves_the_hands_and_leaves_the_feet(void **state)
{
    const char *const names[] = {"hip", "easy", "clasped", "belt", "loose", "alert"};
    Troupe *plain = troupe_new(), *troupe = troupe_new();
    troupe_stance(plain, "none");
    const SkitPosedFrame *square = troupe_pose(plain, 0);
    for (size_t i = 0; i < SKIT_COUNT(names); i++) {
        troupe_stance(troupe, names[i]);
        EACH_ACTOR (actor, troupe_pose(troupe, 0)) {
            const SkitPosedActor *other = same_in(square, actor);
            assert_between(hands_apart_m(actor, other), 0.04, 0.7);
            EACH_SIDE (side)
                assert_near(
                    glms_vec3_distance(shoe_end(actor, side, false), shoe_end(other, side, false)),
                    0, 0.003);
        }
    }
}

static void a_stance_gives_way_to_a_walk_and_another_follows_it(void **state)
{
    Troupe *plain = troupe_new(), *troupe = troupe_new(), *stayed = troupe_new();
    troupe_stance(plain, "none");
    troupe_walk(plain, "walk", 30, 50, glms_vec3_zero());
    troupe_walk(troupe, "walk", 30, 50, glms_vec3_zero());
    const SkitPosedFrame *walking = troupe_pose(plain, 30), *first = troupe_pose(stayed, 80);
    EACH_ACTOR (actor, troupe_pose(troupe, 30))
        assert_near(hands_apart_m(actor, same_in(walking, actor)), 0, 1e-5);
    EACH_ACTOR (actor, troupe_pose(troupe, 80))
        assert_between(hands_apart_m(actor, same_in(first, actor)), 0.03, 0.7);
}

/* Degrees clockwise on screen, for the troupe's camera, which is far off along +Z. */
static float tilt_deg(const SkitPosedActor *actor, SkitJoint joint)
{
    SkitVec3 up = axis_of(actor, joint, 0, 1, 0);
    return glm_deg(atan2f(up.x, up.y));
}

static void face(Troupe *troupe, float facing_deg)
{
    SKIT_EACH (SkitActor, actor, troupe->scene->actors)
        actor->facing.items[0].value = facing_deg;
}

static void hanging_hands_are_clear_of_the_hips_from_any_open_angle(void **state)
{
    const char *const names[] = {"easy", "loose", "alert"};
    const float facings_deg[] = {-55, -30, 0, 30, 55, 150};
    Troupe *troupe = troupe_new();
    for (size_t i = 0; i < SKIT_COUNT(names) * SKIT_COUNT(facings_deg); i++) {
        troupe_stance(troupe, names[i % SKIT_COUNT(names)]);
        face(troupe, facings_deg[i / SKIT_COUNT(names)]);
        EACH_ACTOR (actor, troupe_pose(troupe, 20)) {
            EACH_SIDE (side) {
                float air_m = fabsf(actor->palms[side].x - actor->joints[SKIT_HIPS].x) -
                              body_of(actor)->hip_m - body_of(actor)->hand_m / 3;
                require(air_m > 0.02f, "%s, %s, facing %.0f: %.0f mm", name_of(actor),
                        names[i % SKIT_COUNT(names)], actor->state->facing_deg, 1000 * air_m);
            }
        }
    }
}

static void what_is_carried_is_beside_the_body_standing_or_sitting(void **state)
{
    for (int i = 0; i < 10; i++) {
        Troupe *troupe = troupe_new();
        troupe_posture(troupe, 0, i % 2 ? SKIT_SIT : SKIT_STAND);
        face(troupe, (float)(i % 5 - 2) * 17);
        SKIT_EACH (SkitActor, actor, troupe->scene->actors)
            troupe_prop(troupe, "mug", actor->id, SKIT_UNSET_V3);
        EACH_ACTOR (actor, troupe_pose(troupe, 20)) {
            float air_m = actor->joints[SKIT_SPINE].x - actor->palms[SKIT_RIGHT].x -
                          body_of(actor)->waist_m - body_of(actor)->hand_m / 3;
            require(air_m > 0, "%s, facing %.0f: %.0f mm", name_of(actor), actor->state->facing_deg,
                    1000 * air_m);
            assert_between(axis_of(actor, SKIT_HAND_R, 0, -1, 0).x, -1, -0.5);
        }
    }
}

static void a_sitter_rests_their_hands_beside_the_body(void **state)
{
    for (int facing_deg = -34; facing_deg <= 34; facing_deg += 17) {
        Troupe *troupe = troupe_new();
        troupe_stance(troupe, "none");
        troupe_posture(troupe, 0, SKIT_SIT);
        face(troupe, (float)facing_deg);
        EACH_ACTOR (actor, troupe_pose(troupe, 20)) {
            EACH_SIDE (side) {
                float air_m = fabsf(actor->palms[side].x - actor->joints[SKIT_HIPS].x) -
                              body_of(actor)->hip_m - body_of(actor)->hand_m / 3;
                require(air_m > 0, "%s, facing %d: %.0f mm", name_of(actor), facing_deg,
                        1000 * air_m);
            }
        }
    }
}

static void a_carrying_hand_does_not_jump_as_the_body_turns_right_round(void **state)
{
    Troupe *troupe = troupe_new();
    SKIT_EACH (SkitActor, actor, troupe->scene->actors)
        troupe_prop(troupe, "mug", actor->id, SKIT_UNSET_V3);
    const SkitPosedFrame *before = troupe_pose(troupe, 20);
    for (int facing_deg = 1; facing_deg <= 360; facing_deg++) {
        face(troupe, skit_wrap_deg((float)facing_deg));
        const SkitPosedFrame *posed = troupe_pose(troupe, 20);
        EACH_ACTOR (actor, posed)
            require(hands_apart_m(actor, same_in(before, actor)) < 0.07f, "%s, facing %d",
                    name_of(actor), facing_deg);
        before = posed;
    }
}

static void a_head_tips_against_the_shoulders_from_any_angle(void **state)
{
    Troupe *troupe = troupe_new();
    for (int facing_deg = -60; facing_deg <= 60; facing_deg += 30) {
        face(troupe, (float)facing_deg);
        EACH_ACTOR (actor, troupe_pose(troupe, 20)) {
            assert_between(fabsf(tilt_deg(actor, SKIT_HEAD)), 4, 13);
            assert_true(tilt_deg(actor, SKIT_HEAD) * tilt_deg(actor, SKIT_CHEST) < 0);
        }
    }
}

static void weight_changes_sides_every_few_lines_on_planted_toes(void **state)
{
    const int32_t lines = 12, every = 20;
    Troupe *troupe = troupe_new();
    for (int32_t i = 0; i < lines; i++)
        troupe_say(troupe, (SkitLine){i * every, i * every + 10, "d", "nobody", "So."});
    const SkitPosedFrame *first = troupe_pose(troupe, 0), *before = first;
    int shifts[TROUPE_SIZE] = {0};
    for (int32_t frame = 2; frame < lines * every; frame += 2) {
        const SkitPosedFrame *posed = troupe_pose(troupe, frame);
        EACH_ACTOR (actor, posed) {
            float now_deg = tilt_deg(actor, SKIT_HEAD);
            float was_deg = tilt_deg(same_in(before, actor), SKIT_HEAD);
            assert_near(now_deg, was_deg, 5);
            shifts[actor - posed->actors] += (now_deg > 0) != (was_deg > 0);
            EACH_SIDE (side)
                assert_near(glms_vec3_distance(shoe_end(actor, side, false),
                                               shoe_end(same_in(first, actor), side, false)),
                            0, 0.003);
        }
        before = posed;
    }
    for (size_t i = 0; i < TROUPE_SIZE; i++)
        assert_between(shifts[i], 3, 6);
}

static const SkitPosedActor *saying(const char *text, const char *mood, int32_t frame)
{
    Troupe *troupe = troupe_new();
    SKIT_PUSH(arena, troupe->actors[SMALL].expressions, (SkitNameKey){0, mood});
    troupe_say(troupe, (SkitLine){0, 48, "d01", "small", text});
    return &troupe_pose(troupe, frame)->actors[SMALL];
}

static void a_calm_face_takes_its_tone_from_each_sentence(void **state)
{
    assert_near(glms_vec3_norm(saying("It is on.", "neutral", 36)->brows), 0, 0);
    assert_between(saying("Is it on?", "neutral", 36)->brows.x, 0.04, 0.1);
    assert_between(saying("ついてる？", "neutral", 36)->brows.x, 0.04, 0.1);
    assert_between(saying("It is on!", "neutral", 36)->squint, -1, -0.5);
    assert_near(saying("It is on. Is it not?", "neutral", 12)->brows.x, 0, 0);
    assert_between(saying("It is on. Is it not?", "neutral", 40)->brows.x, 0.04, 0.1);
    assert_near(saying("Is it on?", "neutral", 70)->brows.x, 0, 0);
    assert_near(saying("Is it on?", "angry", 36)->brows.x, 0, 0);
}

static void a_question_deep_in_a_long_speech_is_asked_in_its_turn(void **state)
{
    enum { sentences = 500, asked = 400, frames_each = 48 };
    GString *text = g_string_new(NULL);
    for (int i = 0; i < sentences; i++)
        g_string_append(text, i == asked ? " Is it on?" : " It is on.");
    Troupe *troupe = troupe_new();
    troupe->timeline.frames = troupe->scene->end_frame = sentences * frames_each;
    troupe_say(troupe, (SkitLine){0, sentences * frames_each, "d01", "small",
                                  skit_adopt(arena, g_string_free(text, FALSE))});
    const int32_t start = asked * frames_each, end = start + frames_each;
    assert_near(troupe_pose(troupe, start - 2)->actors[SMALL].brows.x, 0, 0);
    assert_between(troupe_pose(troupe, start + 24)->actors[SMALL].brows.x, 0.04, 0.1);
    assert_between(troupe_pose(troupe, end + 2)->actors[SMALL].brows.x, 0.001, 0.04);
    assert_near(troupe_pose(troupe, end + 12)->actors[SMALL].brows.x, 0, 0);
}

static void the_nearest_stress_counts_in_whatever_order_they_are_listed(void **state)
{
    Troupe *troupe = troupe_new();
    SkitLine line = {0,       96,          "d01",
                     "small", "On and on", .stresses = {(int32_t[]){60, 12, 36, 14}, 4}};
    troupe_say(troupe, line);
    for (int32_t frame = 0; frame < 96; frame += 2) {
        float stress = troupe_pose(troupe, frame)->actors[SMALL].state->stress;
        int32_t away =
            MIN(MIN(abs(frame - 12), abs(frame - 14)), MIN(abs(frame - 36), abs(frame - 60)));
        assert_near(stress, skit_ease(SKIT_EASE_IN_OUT, 1 - away / 4.8f), 1e-5);
    }
}

static void a_long_speech_goes_smoothly_from_pose_to_pose(void **state)
{
    Troupe *troupe = troupe_new();
    troupe_stance(troupe, "none");
    troupe_say(troupe, (SkitLine){0, 240, "d01", "small", "On and on"});
    SkitVec3 before = troupe_pose(troupe, 12)->actors[SMALL].palms[SKIT_RIGHT], held = before;
    int poses = 1;
    for (int32_t frame = 14; frame < 228; frame += 2) {
        SkitVec3 palm = troupe_pose(troupe, frame)->actors[SMALL].palms[SKIT_RIGHT];
        float step_m = glms_vec3_distance(palm, before);
        assert_between(step_m, 0, 0.2);
        if (step_m < 0.005f && glms_vec3_distance(palm, held) > 0.08f) {
            held = palm;
            poses++;
        }
        before = palm;
    }
    assert_between(poses, 3, 6);
}

static void a_listener_answers_the_mood_that_they_are_watching(void **state)
{
    Troupe *troupe = troupe_new();
    SKIT_PUSH(arena, troupe->actors[SMALL].expressions, (SkitNameKey){10, "sad"});
    SKIT_PUSH(arena, troupe->actors[LANKY].looks,
              (SkitLookKey){0, {.actor = "small", .point = SKIT_UNSET_V3}});
    assert_near(troupe_pose(troupe, 10)->actors[LANKY].smile, 0, 0);
    const SkitPosedFrame *posed = troupe_pose(troupe, 40);
    assert_between(posed->actors[LANKY].smile, -1, -0.5);
    assert_between(posed->actors[LANKY].brows.y, 0.08, 0.2);
    assert_near(posed->actors[BARREL].smile, 0, 0);
}

static void hair_trails_a_walk_swings_past_at_its_end_and_settles(void **state)
{
    Troupe *troupe = troupe_new();
    troupe_walk(troupe, "walk", 0, 48, skit_v3(0, 0, 2.3f));
    assert_between(troupe_pose(troupe, 4)->actors[SMALL].hair_lag.z, -0.7, -0.1);
    assert_between(troupe_pose(troupe, 52)->actors[SMALL].hair_lag.z, 0.1, 0.7);
    assert_near(glms_vec3_norm(troupe_pose(troupe, 72)->actors[SMALL].hair_lag), 0, 0);
}

/* One of the troupe, alone in a seat of a stock set. */
static Troupe *seated_in(const char *set, const char *seat, size_t who)
{
    Troupe *troupe = troupe_new();
    SkitSet *resolved = &troupe->scene->set;
    skit_set_resolve(arena, skit_stock(), SKIT_FIND(skit_stock()->sets, set), resolved, diags);
    const SkitElement *element = SKIT_FIND(resolved->elements, seat);
    const SkitFurniture *kind = skit_furniture_of(skit_stock(), element);
    SkitVec3 top = skit_element_point(element, kind, kind->seats.items[0].position);
    SkitActor *actor = &troupe->actors[who];
    actor->position.items[0].value = skit_flat(top);
    actor->facing.items[0].value = element->facing_deg;
    actor->postures.items[0] = (SkitPostureKey){0, SKIT_SIT, .seat_m = top.y};
    return troupe;
}

static void every_driver_has_both_hands_on_the_rim(void **state)
{
    for (size_t who = LANKY; who <= BARREL; who++) {
        Troupe *troupe = seated_in("car", "seat", who);
        troupe_gesture(troupe, "drive", 0, 192, true);
        const SkitElement *wheel = SKIT_FIND(troupe->scene->set.elements, "wheel");
        SkitVec3 hub = skit_along(wheel->position, skit_v3(0, 1, 0), wheel->size_m.y / 2);
        for (int32_t frame = 16; frame < 112; frame += 12) {
            const SkitPosedActor *driver = &troupe_pose(troupe, frame)->actors[who];
            assert_null(driver->workpiece.kind);
            EACH_SIDE (side) {
                assert_near(driver->palms[side].z, hub.z, 0.01);
                assert_between(glms_vec3_distance(driver->palms[side], hub), 0.2, 0.25);
            }
        }
    }
}

static void a_typist_works_on_the_desk_or_at_the_laptop_that_is_there(void **state)
{
    for (size_t who = LANKY; who <= BARREL; who++) {
        Troupe *troupe = seated_in("office", "chair", who);
        troupe_gesture(troupe, "type", 0, 96, true);
        const SkitElement *desk = SKIT_FIND(troupe->scene->set.elements, "desk");
        const SkitPosedActor *typist = &troupe_pose(troupe, 40)->actors[who];
        assert_string_equal(typist->workpiece.kind->id, "keyboard");
        assert_near(typist->workpiece.position.y, desk->size_m.y, 0.001);
        EACH_SIDE (side) {
            assert_between(skit_element_clearance_m(desk, typist->palms[side]), -0.3, 0);
            assert_between(typist->palms[side].y - desk->size_m.y, 0.01, 0.11);
        }

        SkitVec3 spot = glms_vec3_add(desk->position, skit_v3(0.2f, desk->size_m.y, -0.18f));
        troupe_prop(troupe, "laptop", NULL, spot);
        typist = &troupe_pose(troupe, 40)->actors[who];
        assert_null(typist->workpiece.kind);
        SkitVec3 between = glms_vec3_center(typist->palms[SKIT_LEFT], typist->palms[SKIT_RIGHT]);
        assert_near(skit_floor_distance(between, spot), 0, 0.07);
    }
}

static void idle_hands_lie_on_a_desk_and_not_in_it(void **state)
{
    int on_top = 0;
    for (size_t who = LANKY; who <= BARREL; who++) {
        Troupe *troupe = seated_in("office", "chair", who);
        troupe_stance(troupe, "lap");
        const SkitElement *desk = SKIT_FIND(troupe->scene->set.elements, "desk");
        SkitVec3 *seat = &troupe->actors[who].position.items[0].value;
        *seat = skit_along(*seat, skit_facing_vector(troupe->actors[who].facing.items[0].value),
                           skit_element_clearance_m(desk, *seat) - 0.25f);
        const SkitPosedActor *sitter = &troupe_pose(troupe, 40)->actors[who];
        EACH_SIDE (side) {
            if (skit_element_clearance_m(desk, sitter->palms[side]) > 0.03f)
                continue;
            on_top++;
            assert_between(sitter->palms[side].y - desk->size_m.y, 0.01, 0.11);
            assert_between(axis_of(sitter, skit_sided(SKIT_HAND_L, side), 0, -1, 0).y, -0.05, 1);
        }
    }
    assert_between(on_top, 2, 6);
}

static void with_nothing_to_hand_the_wheel_is_held(void **state)
{
    Troupe *troupe = troupe_new();
    troupe_gesture(troupe, "drive", 0, 96, true);
    EACH_ACTOR (actor, troupe_pose(troupe, 40)) {
        const SkitWorkpiece *wheel = &actor->workpiece;
        assert_string_equal(wheel->kind->id, "steering-wheel");
        EACH_SIDE (side)
            assert_between(glms_vec3_distance(actor->palms[side], wheel->position) / wheel->width_m,
                           0.4, 0.5);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_stance_moves_the_hands_and_leaves_the_feet),
        TEST(a_stance_gives_way_to_a_walk_and_another_follows_it),
        TEST(hanging_hands_are_clear_of_the_hips_from_any_open_angle),
        TEST(what_is_carried_is_beside_the_body_standing_or_sitting),
        TEST(a_sitter_rests_their_hands_beside_the_body),
        TEST(a_carrying_hand_does_not_jump_as_the_body_turns_right_round),
        TEST(a_head_tips_against_the_shoulders_from_any_angle),
        TEST(weight_changes_sides_every_few_lines_on_planted_toes),
        TEST(a_calm_face_takes_its_tone_from_each_sentence),
        TEST(a_question_deep_in_a_long_speech_is_asked_in_its_turn),
        TEST(the_nearest_stress_counts_in_whatever_order_they_are_listed),
        TEST(a_long_speech_goes_smoothly_from_pose_to_pose),
        TEST(a_listener_answers_the_mood_that_they_are_watching),
        TEST(hair_trails_a_walk_swings_past_at_its_end_and_settles),
        TEST(every_driver_has_both_hands_on_the_rim),
        TEST(a_typist_works_on_the_desk_or_at_the_laptop_that_is_there),
        TEST(idle_hands_lie_on_a_desk_and_not_in_it),
        TEST(with_nothing_to_hand_the_wheel_is_held),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
