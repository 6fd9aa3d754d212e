#include "support/troupe.h"

enum { start = 10, hang = 28, fall = 130, landing = 138 };

static Troupe *floating_in(SkitPosture posture, float height_m)
{
    Troupe *troupe = troupe_new();
    troupe_posture(troupe, 0, posture);
    troupe_float(troupe, start, landing, height_m);
    return troupe;
}

static Troupe *grounded_in(SkitPosture posture)
{
    Troupe *troupe = troupe_new();
    troupe_posture(troupe, 0, posture);
    return troupe;
}

/* From hanging beside the chest. */
static float arm_lift_deg(const SkitPosedActor *actor, SkitSide side)
{
    return glm_deg(glms_vec3_angle(axis_of(actor, skit_sided(SKIT_UPPER_ARM_L, side), 0, 1, 0),
                                   axis_of(actor, SKIT_CHEST, 0, 1, 0)));
}

static float roll_deg(const SkitPosedActor *actor, SkitJoint joint)
{
    return -skit_pitch_deg(axis_of(actor, joint, 1, 0, 0));
}

static float toes_down_deg(const SkitPosedActor *actor, SkitSide side)
{
    return skit_pitch_deg(axis_of(actor, skit_sided(SKIT_FOOT_L, side), 0, 0, 1));
}

static void arms_drift_up_with_soft_elbows_and_never_mirror(void **state)
{
    Troupe *troupe = floating_in(SKIT_STAND, 0.3f);
    for (int32_t frame = hang; frame < fall; frame += 6) {
        EACH_ACTOR (actor, troupe_pose(troupe, frame)) {
            EACH_SIDE (side) {
                assert_between(arm_lift_deg(actor, side), 55, 105);
                assert_between(bend_deg(actor, skit_sided(SKIT_FOREARM_L, side)), 30, 50);
                assert_int_equal(actor->hands[side], SKIT_HAND_OPEN);
            }
            assert_between(fabsf(arm_lift_deg(actor, SKIT_LEFT) - arm_lift_deg(actor, SKIT_RIGHT)),
                           8, 50);
        }
    }
}

static void standing_legs_dangle_unevenly_with_toes_down(void **state)
{
    Troupe *troupe = floating_in(SKIT_STAND, 0.3f);
    for (int32_t frame = hang; frame < fall; frame += 6) {
        EACH_ACTOR (actor, troupe_pose(troupe, frame)) {
            EACH_SIDE (side) {
                assert_between(toes_down_deg(actor, side), 55, 65);
                assert_between(sole_m(actor, side), 0.17, 0.4);
            }
            assert_between(fabsf(bend_deg(actor, SKIT_SHIN_L) - bend_deg(actor, SKIT_SHIN_R)), 15,
                           60);
        }
    }
}

static void nothing_goes_under_the_floor_or_over_the_lifted_crown(void **state)
{
    const float heights_m[] = {0, 0.01f, 0.05f, 0.3f};
    for (SkitPosture posture = SKIT_STAND; posture <= SKIT_LEAN; posture++) {
        Troupe *grounded = grounded_in(posture);
        troupe_stance(grounded, "none");
        for (size_t h = 0; h < SKIT_COUNT(heights_m); h++) {
            Troupe *troupe = floating_in(posture, heights_m[h]);
            for (int32_t frame = start; frame < landing; frame += frame < hang ? 2 : 12) {
                const SkitPosedFrame *down = troupe_pose(grounded, frame);
                EACH_ACTOR (actor, troupe_pose(troupe, frame)) {
                    const SkitLook *look = &actor->state->character->look;
                    float hat_m = skit_look_crown_m(skit_stock(), look, 1) -
                                  skit_look_crown_m(skit_stock(), look, 0);
                    float over_m = actor->crown.y - same_in(down, actor)->crown.y - hat_m -
                                   actor->state->lift_m.y;
                    float lowest_m = fminf(sole_m(actor, SKIT_LEFT), sole_m(actor, SKIT_RIGHT));
                    require(over_m < 0.01 && lowest_m > -1e-4, "%s, %s, frame %d: %.3f, %.4f",
                            skit_posture_names[posture], name_of(actor), frame, over_m, lowest_m);
                }
            }
        }
    }
}

static void the_seated_stay_seated_and_their_hands_leave_the_lap(void **state)
{
    const SkitPosedFrame *down = troupe_pose(grounded_in(SKIT_SIT), 60);
    EACH_ACTOR (actor, troupe_pose(floating_in(SKIT_SIT, 0.3f), 60)) {
        const SkitPosedActor *sitting = same_in(down, actor);
        assert_near(actor->joints[SKIT_HIPS].y - sitting->joints[SKIT_HIPS].y, 0.3, 0.01);
        EACH_SIDE (side) {
            SkitJoint knee = skit_sided(SKIT_SHIN_L, side);
            assert_near(bend_deg(actor, knee), bend_deg(sitting, knee), 10);
            assert_between(toes_down_deg(actor, side), 26, 44);
            assert_between(glms_vec3_distance(actor->palms[side], actor->joints[knee]), 0.25, 1.2);
        }
    }
}

static void the_crouched_stay_crouched(void **state)
{
    const SkitPosedFrame *down = troupe_pose(grounded_in(SKIT_CROUCH), 60);
    EACH_ACTOR (actor, troupe_pose(floating_in(SKIT_CROUCH, 0.3f), 60)) {
        assert_between(bend_deg(actor, SKIT_SHIN_L), 100, 160);
        assert_near(bend_deg(actor, SKIT_SHIN_L), bend_deg(same_in(down, actor), SKIT_SHIN_L), 0.1);
    }
}

static void bodies_tilt_their_own_ways_with_heads_against_it(void **state)
{
    Troupe *troupe = floating_in(SKIT_STAND, 0.3f), *grounded = grounded_in(SKIT_STAND);
    troupe_stance(grounded, "none");
    for (int32_t frame = hang; frame < fall; frame += 20) {
        const SkitPosedFrame *down = troupe_pose(grounded, frame);
        int leftward = 0;
        EACH_ACTOR (actor, troupe_pose(troupe, frame)) {
            const SkitPosedActor *level = same_in(down, actor);
            float tilt_deg = roll_deg(actor, SKIT_CHEST) - roll_deg(level, SKIT_CHEST);
            assert_between(fabsf(tilt_deg), 5, 9);
            assert_true((roll_deg(actor, SKIT_HEAD) - roll_deg(actor, SKIT_CHEST)) * tilt_deg < 0);
            leftward += tilt_deg > 0;
        }
        assert_int_equal(leftward, TROUPE_SIZE / 2);
    }
}

static SkitVec3 hand_from_chest(const SkitPosedActor *actor, SkitSide side)
{
    return skit_unrotate(actor->rotations[SKIT_CHEST],
                         glms_vec3_sub(actor->palms[side], actor->joints[SKIT_CHEST]));
}

static void a_held_gesture_keeps_its_arms_and_only_those(void **state)
{
    const char *own = "{'name': 'hail', 'role': 'gesture', 'layers': ["
                      " {'add': {'to': 'forearm.R', 'turn': 'X-90'}}]}";
    const char *gestures[] = {"hands_behind_back", "hail"};
    for (size_t i = 0; i < SKIT_COUNT(gestures); i++) {
        Troupe *troupe = troupe_with_clips(own);
        troupe_stance(troupe, "none");
        troupe_gesture(troupe, gestures[i], 0, 200, true);
        const SkitPosedFrame *down = troupe_pose(troupe, 60);
        troupe_float(troupe, start, landing, 0.3f);
        EACH_ACTOR (actor, troupe_pose(troupe, 60)) {
            assert_near(glms_vec3_distance(hand_from_chest(actor, SKIT_RIGHT),
                                           hand_from_chest(same_in(down, actor), SKIT_RIGHT)),
                        0, 0.06);
            assert_int_equal(actor->hands[SKIT_LEFT] == SKIT_HAND_OPEN, i == 1);
        }
    }
}

static void a_held_prop_goes_up_with_the_hand_and_a_loose_one_tilts(void **state)
{
    Troupe *troupe = floating_in(SKIT_STAND, 0.3f);
    troupe_prop(troupe, "mug", "small", glms_vec3_zero());
    troupe_prop(troupe, "mug", NULL, skit_v3(1, 0.8f, 1))->floats = troupe->actors->floats;
    troupe_prop(troupe, "mug", NULL, skit_v3(2, 0.8f, 1));
    const SkitPosedFrame *posed = troupe_pose(troupe, 60);
    const SkitPosedProp *held = &posed->props[0], *loose = &posed->props[1];

    assert_ptr_equal(held->holder, &posed->actors[SMALL]);
    assert_int_equal(held->holder->hands[SKIT_RIGHT], SKIT_HAND_HOLD);
    assert_near(glms_vec3_distance(held->position, held->holder->palms[SKIT_RIGHT]),
                held->state->kind->grip_m, 1e-4);
    assert_between(held->position.y - troupe_pose(troupe, 0)->props[0].position.y, 0.3, 0.7);
    assert_near(glms_vec3_distance(loose->position, skit_v3(1, 1.1f, 1)), 0, 1e-5);
    assert_between(fabsf(loose->tilt_deg), 10, 25);
    assert_near(posed->props[2].position.y, 0.8, 1e-6);
    assert_near(troupe_pose(troupe, landing)->props[1].tilt_deg, 0, 0);
}

static void a_look_at_a_floating_partner_is_level(void **state)
{
    Troupe *troupe = floating_in(SKIT_STAND, 0.5f);
    troupe->actors[CHILD].floats.count = 0;
    troupe->actors[BARREL].facing.items[0].value = -70;
    troupe->actors[CHILD].facing.items[0].value = -70;
    SkitLookKey at_lanky = {0, {.actor = "lanky"}};
    SKIT_PUSH(arena, troupe->actors[BARREL].looks, at_lanky);
    SKIT_PUSH(arena, troupe->actors[CHILD].looks, at_lanky);

    const SkitPosedFrame *down = troupe_pose(troupe, 0), *up = troupe_pose(troupe, 60);
    assert_near(skit_pitch_deg(up->actors[BARREL].gaze), skit_pitch_deg(down->actors[BARREL].gaze),
                3);
    assert_near(skit_pitch_deg(up->actors[BARREL].gaze), 0, 5);
    assert_between(
        skit_pitch_deg(down->actors[CHILD].gaze) - skit_pitch_deg(up->actors[CHILD].gaze), 5, 10);
}

static void a_drop_squashes_about_the_feet_and_then_leaves_no_trace(void **state)
{
    Troupe *troupe = floating_in(SKIT_STAND, 0.3f), *grounded = grounded_in(SKIT_STAND);
    const SkitPosedFrame *down = troupe_pose(grounded, landing);
    EACH_ACTOR (actor, troupe_pose(troupe, landing)) {
        assert_near(actor->crown.y / same_in(down, actor)->crown.y, 0.88, 1e-4);
        assert_near(sole_m(actor, SKIT_LEFT), 0, 0.003);
    }
    const int32_t frames[] = {start, landing + 6};
    for (size_t i = 0; i < SKIT_COUNT(frames); i++) {
        down = troupe_pose(grounded, frames[i]);
        EACH_ACTOR (actor, troupe_pose(troupe, frames[i]))
            assert_memory_equal(actor->joints, same_in(down, actor)->joints, sizeof actor->joints);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(arms_drift_up_with_soft_elbows_and_never_mirror),
        TEST(standing_legs_dangle_unevenly_with_toes_down),
        TEST(nothing_goes_under_the_floor_or_over_the_lifted_crown),
        TEST(the_seated_stay_seated_and_their_hands_leave_the_lap),
        TEST(the_crouched_stay_crouched),
        TEST(bodies_tilt_their_own_ways_with_heads_against_it),
        TEST(a_held_gesture_keeps_its_arms_and_only_those),
        TEST(a_held_prop_goes_up_with_the_hand_and_a_loose_one_tilts),
        TEST(a_look_at_a_floating_partner_is_level),
        TEST(a_drop_squashes_about_the_feet_and_then_leaves_no_trace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
