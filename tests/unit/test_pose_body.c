#include <string.h>

#include "support/troupe.h"

/* In a 120th of a second. The fastest punch is under this, and an elbow that flips is over. */
static const float pop_mm = 130;

static float moved_mm(const SkitPosedActor *a, const SkitPosedActor *b, SkitJoint joint)
{
    return 1000 * glms_vec3_distance(a->joints[joint], b->joints[joint]);
}

static void feet_stay_planted_through_the_idle(void **state)
{
    const SkitPosture postures[] = {SKIT_STAND, SKIT_SIT_FLOOR, SKIT_CROUCH, SKIT_KNEEL, SKIT_LEAN};
    for (size_t p = 0; p < SKIT_COUNT(postures); p++) {
        Troupe *troupe = troupe_new();
        troupe_posture(troupe, 0, postures[p]);
        const SkitPosedFrame *first = troupe_pose(troupe, 0);
        /* These rest a shoe on its top or its edge, and not on its sole. */
        float highest_mm = postures[p] == SKIT_KNEEL || postures[p] == SKIT_SIT_FLOOR ? 85 : 3;
        for (int32_t frame = 0; frame < 260; frame += 20) {
            EACH_ACTOR (actor, troupe_pose(troupe, frame)) {
                EACH_SIDE (side) {
                    float sole_mm = 1000 * sole_m(actor, side);
                    float slid_mm =
                        moved_mm(actor, same_in(first, actor), skit_sided(SKIT_TOE_L, side));
                    require(sole_mm > -0.5 && sole_mm < highest_mm && slid_mm < 3,
                            "%s, %s: sole %.1f mm up, slid %.1f mm",
                            skit_posture_names[postures[p]], name_of(actor), sole_mm, slid_mm);
                }
            }
        }
    }
}

static void an_idle_body_breathes_and_is_never_square(void **state)
{
    Troupe *troupe = troupe_new();
    troupe_stance(troupe, "none");
    const SkitPosedFrame *later = troupe_pose(troupe, 44);
    EACH_ACTOR (actor, troupe_pose(troupe, 0)) {
        assert_between(moved_mm(actor, same_in(later, actor), SKIT_HEAD), 1, 60);
        assert_between(fabsf(actor->palms[SKIT_LEFT].z - actor->palms[SKIT_RIGHT].z), 0.005, 0.1);
        assert_between(fabsf(skit_pitch_deg(axis_of(actor, SKIT_HEAD, 1, 0, 0))), 0.3, 10);
    }
}

static void the_idle_restarts_at_a_cut(void **state)
{
    Troupe *troupe = troupe_new();
    SkitShot next = troupe->scene->shots.items[0];
    next.start_frame = 100;
    SKIT_PUSH(arena, troupe->scene->shots, next);
    const SkitPosedFrame *first = troupe_pose(troupe, 30);
    EACH_ACTOR (actor, troupe_pose(troupe, 130))
        assert_memory_equal(actor->joints, same_in(first, actor)->joints, sizeof actor->joints);
}

static void sitters_and_sleepers_rest_on_the_seat_over_the_floor_point(void **state)
{
    Troupe *troupe = troupe_new();
    troupe_posture(troupe, 0, SKIT_SIT);
    troupe_posture(troupe, 10, SKIT_LIE);
    SKIT_EACH (SkitActor, actor, troupe->scene->actors)
        SKIT_LAST(actor->postures)->seat_m = 0.6f;
    EACH_ACTOR (actor, troupe_pose(troupe, 0)) {
        assert_near(actor->joints[SKIT_HIPS].y - body_of(actor)->leg_m, 0.45, 0.01);
        assert_near(skit_floor_distance(actor->joints[SKIT_HIPS], actor->state->position), 0, 1e-3);
        assert_between(bend_deg(actor, SKIT_SHIN_L), 70, 100);
        assert_between(sole_m(actor, SKIT_LEFT), -1e-4, 0.3);
    }
    /* With their feet to the lens they are propped up, and from the side they lie flat. */
    EACH_ACTOR (actor, troupe_pose(troupe, 60))
        assert_between(actor->eyes.y - actor->joints[SKIT_HIPS].y, 0.3, 0.8);
    SKIT_EACH (SkitActor, actor, troupe->scene->actors)
        actor->facing.items[0].value = 90;
    EACH_ACTOR (actor, troupe_pose(troupe, 60)) {
        assert_near(skit_floor_distance(actor->joints[SKIT_HIPS], actor->state->position), 0, 1e-3);
        assert_between(actor->joints[SKIT_SPINE].y - 0.6f, 0.7 * body_of(actor)->waist_m, 0.3);
        assert_between(actor->cranium.y - body_of(actor)->head_m, 0.59, 0.85);
        assert_between(axis_of(actor, SKIT_CHEST, 0, 0, 1).y, 0.95, 1);
    }
}

/* Halves the time between two frames until no joint goes far, or until there is no time left. */
static void assert_no_pop(const Troupe *troupe, const SkitPosedFrame *before,
                          const SkitPosedFrame *after, const char *what)
{
    int32_t from = before->sample->frame, to = after->sample->frame;
    bool far = false;
    EACH_ACTOR (actor, after) {
        for (SkitJoint joint = 0; joint < SKIT_JOINT_COUNT; joint++) {
            float jump_mm = moved_mm(actor, same_in(before, actor), joint);
            far |= jump_mm >= pop_mm;
            require((jump_mm < pop_mm || to - from > 2) && actor->joints[joint].y > -0.001,
                    "%s, %s, frame %d: %s jumps %.0f mm, to %.0f mm up", what, name_of(actor), to,
                    skit_joint_names[joint], jump_mm, actor->joints[joint].y * 1000);
        }
    }
    if (far && to - from > 2) {
        const SkitPosedFrame *middle = troupe_pose(troupe, (from + to) / 2);
        assert_no_pop(troupe, before, middle, what);
        assert_no_pop(troupe, middle, after, what);
    }
}

/* Played ten times slower, a fast move is a tenth the size, and a jump is as big as ever. */
static Troupe *slow_troupe(void)
{
    Troupe *troupe = troupe_new();
    troupe->timeline.fps = 240;
    troupe->timeline.style.character_step = 1;
    return troupe;
}

/* Negative inside the head or the belly. */
static float clearance_m(const SkitPosedActor *actor, SkitVec3 point)
{
    const SkitBody *body = body_of(actor);
    SkitVec3 belly = glms_vec3_lerp(actor->joints[SKIT_HIPS], actor->joints[SKIT_NECK], 0.4f);
    SkitVec3 radii_m = skit_v3(body->waist_m, body->torso_m / 2, body->waist_m * 0.8f);
    SkitVec3 from_belly = skit_unrotate(actor->rotations[SKIT_SPINE], glms_vec3_sub(point, belly));
    return fminf(glms_vec3_distance(point, actor->cranium) - body->head_m,
                 (glms_vec3_norm(glms_vec3_div(from_belly, radii_m)) - 1) * radii_m.z);
}

static void assert_palms_clear(const SkitPosedFrame *posed, const char *what)
{
    EACH_ACTOR (actor, posed) {
        EACH_SIDE (side) {
            float clear_mm = 1000 * clearance_m(actor, actor->palms[side]);
            require(clear_mm > -10, "%s, %s, frame %d: a palm is %.0f mm inside", what,
                    name_of(actor), posed->sample->frame, -clear_mm);
        }
    }
}

static void assert_smooth(const Troupe *troupe, int32_t frames, bool palms_too, const char *what)
{
    const int32_t stride = 32;
    const SkitPosedFrame *before = troupe_pose(troupe, 0);
    for (int32_t frame = stride; frame < frames + stride; frame += stride) {
        const SkitPosedFrame *after = troupe_pose(troupe, frame);
        assert_no_pop(troupe, before, after, what);
        if (palms_too)
            assert_palms_clear(after, what);
        before = after;
    }
}

static void every_change_of_posture_is_smooth_and_above_the_floor(void **state)
{
    for (SkitPosture from = SKIT_STAND; from <= SKIT_LEAN; from++) {
        for (SkitPosture to = SKIT_STAND; to <= SKIT_LEAN; to++) {
            Troupe *troupe = slow_troupe();
            troupe_posture(troupe, 0, from);
            troupe_posture(troupe, 2, to);
            SKIT_EACH (SkitActor, actor, troupe->scene->actors)
                SKIT_LAST(actor->postures)->blend_frames = 100;
            assert_smooth(
                troupe, 104, false,
                skit_format(arena, "%s to %s", skit_posture_names[from], skit_posture_names[to]));
        }
    }
}

static void people_lean_forward_to_sit(void **state)
{
    Troupe *troupe = troupe_new();
    troupe_posture(troupe, 2, SKIT_SIT);
    const SkitPosedActor *lanky = &troupe_pose(troupe, 12)->actors[LANKY];
    assert_between(skit_pitch_deg(axis_of(lanky, SKIT_CHEST, 0, 0, 1)), 18, 40);
}

static void no_gesture_pops_or_puts_a_palm_through_the_head_or_the_belly(void **state)
{
    Troupe *troupe = slow_troupe();
    SKIT_EACH (const SkitClipRow, row, skit_stock()->clips) {
        if (row->role != SKIT_ROLE_GESTURE)
            continue;
        for (int sits = 0; sits <= 1; sits++) {
            SKIT_EACH (SkitActor, actor, troupe->scene->actors) {
                actor->postures.items[0] =
                    (SkitPostureKey){0, sits ? SKIT_SIT : SKIT_STAND, .seat_m = sits ? 0.45f : 0};
                actor->gestures.count = 0;
            }
            troupe_gesture(troupe, row->name, 2, 2 + row->frames * 10, false);
            assert_smooth(troupe, 6 + row->frames * 10, true,
                          skit_format(arena, "%s, %s", row->name, sits ? "seated" : "standing"));
        }
    }
}

/* How far the end of a shoe that is on the floor in both drawings has gone. */
static float slide_mm(const SkitPosedActor *before, const SkitPosedActor *after, SkitSide side)
{
    float most_mm = 0;
    for (int heel = 0; heel < 2; heel++) {
        SkitVec3 was = shoe_end(before, side, heel), now = shoe_end(after, side, heel);
        if (fmaxf(was.y, now.y) < 0.002)
            most_mm = fmaxf(most_mm, 1000 * skit_floor_distance(was, now));
    }
    return most_mm;
}

/* Fails if one slides. */
static size_t count_gripping_feet(const Troupe *troupe, int32_t frames, const char *what)
{
    size_t planted = 0;
    const SkitPosedFrame *before = troupe_pose(troupe, 0);
    for (int32_t frame = 1; frame <= frames; frame++) {
        const SkitPosedFrame *after = troupe_pose(troupe, frame);
        EACH_ACTOR (actor, after) {
            EACH_SIDE (side) {
                float slid_mm = slide_mm(same_in(before, actor), actor, side);
                require(slid_mm < 5 && sole_m(actor, side) > -0.001,
                        "%s, %s, frame %d: slid %.1f mm, %.1f mm up", what, name_of(actor), frame,
                        slid_mm, 1000 * sole_m(actor, side));
                planted += sole_m(actor, side) < 0.002;
            }
        }
        before = after;
    }
    return planted;
}

static void assert_steps_grip(const Troupe *troupe, int32_t frames, const char *gait)
{
    assert_between(count_gripping_feet(troupe, frames, gait), 0.5 * TROUPE_SIZE * frames,
                   1.7 * TROUPE_SIZE * frames);
}

static void feet_do_not_slide_in_any_gait_from_first_step_to_last(void **state)
{
    const float lengths_m[] = {0.4f, 1.7f, 3.1f};
    SKIT_EACH (const SkitClipRow, row, skit_stock()->clips) {
        for (size_t i = 0; row->role == SKIT_ROLE_GAIT && i < SKIT_COUNT(lengths_m); i++) {
            Troupe *troupe = troupe_new();
            troupe->timeline.style.character_step = 1;
            int32_t frames = (int32_t)lroundf(24 * lengths_m[i] / row->speed_mps) + 6;
            troupe_walk(troupe, row->name, 1, 1 + frames, skit_v3(0, 0, lengths_m[i]));
            assert_steps_grip(troupe, frames + 2, row->name);
        }
    }
}

static void feet_do_not_slide_where_the_way_bends(void **state)
{
    Troupe *troupe = troupe_new();
    troupe->timeline.style.character_step = 1;
    troupe_walk(troupe, "walk", 1, 25, skit_v3(0, 0, 1));
    troupe_walk(troupe, "walk", 25, 49, skit_v3(0.5f, 0, 0.9f));
    SKIT_EACH (SkitActor, actor, troupe->scene->actors) {
        actor->walks.items[0].end_frame = 49;
        actor->walks.count = 1;
    }
    assert_steps_grip(troupe, 50, "walk");
}

static void feet_do_not_slide_in_any_change_of_posture(void **state)
{
    for (SkitPosture from = SKIT_STAND; from <= SKIT_LEAN; from++) {
        for (SkitPosture to = SKIT_STAND; to <= SKIT_LEAN; to++) {
            Troupe *troupe = troupe_new();
            troupe->timeline.style.character_step = 1;
            troupe->timeline.style.squash_stretch = 0; /* It would dip a tilted shoe. */
            troupe_posture(troupe, 0, from);
            troupe_posture(troupe, 1, to);
            const char *what =
                skit_format(arena, "%s to %s", skit_posture_names[from], skit_posture_names[to]);
            require(count_gripping_feet(troupe, 20, what) > 0, "%s: no foot is ever down", what);
        }
    }
}

static void assert_toes_grip_on_twos(const Troupe *troupe, int32_t frames, const char *what)
{
    const SkitPosedFrame *before = troupe_pose(troupe, 0);
    for (int32_t frame = 2; frame <= frames; frame += 2) {
        const SkitPosedFrame *after = troupe_pose(troupe, frame);
        EACH_ACTOR (actor, after) {
            EACH_SIDE (side) {
                SkitJoint toe = skit_sided(SKIT_TOE_L, side);
                const SkitPosedActor *was = same_in(before, actor);
                bool down = fmaxf(actor->joints[toe].y, was->joints[toe].y) < 0.0015;
                require(!down || moved_mm(actor, was, toe) < 10, "%s, %s, frame %d: slid %.0f mm",
                        what, name_of(actor), frame, moved_mm(actor, was, toe));
            }
        }
        before = after;
    }
}

static void feet_do_not_slide_in_a_quick_turn_or_in_setting_off_backward(void **state)
{
    Troupe *troupe = troupe_new();
    SKIT_EACH (SkitActor, actor, troupe->scene->actors) {
        SKIT_PUSH(arena, actor->facing, (SkitNumberKey){8, 100, SKIT_EASE_IN_OUT});
        SKIT_PUSH(arena, actor->facing, (SkitNumberKey){20, 100});
        SKIT_PUSH(arena, actor->facing, (SkitNumberKey){32, -60, SKIT_EASE_OUT});
    }
    troupe_walk(troupe, "walk", 20, 50, glms_vec3_scale(skit_facing_vector(-60), 1.4f));
    assert_toes_grip_on_twos(troupe, 52, "turning");
}

static void a_gesture_picks_up_any_foot_that_it_moves(void **state)
{
    Troupe *troupe = troupe_new();
    SKIT_EACH (const SkitClipRow, row, skit_stock()->clips) {
        bool moves_feet = false;
        SKIT_EACH (const SkitLayerRow, layer, row->layers)
            moves_feet |= layer->reach.to && strncmp(layer->reach.to, "foot", 4) == 0;
        if (row->role != SKIT_ROLE_GESTURE || !moves_feet)
            continue;
        SKIT_EACH (SkitActor, actor, troupe->scene->actors)
            actor->gestures.count = 0;
        troupe_gesture(troupe, row->name, 2, 2 + row->frames, false);
        assert_toes_grip_on_twos(troupe, 4 + row->frames, row->name);
    }
}

static void a_crawler_plants_their_hands_and_knees(void **state)
{
    Troupe *troupe = troupe_new();
    troupe_walk(troupe, "crawl", 0, 96, skit_v3(0, 0, 2));
    size_t planted = 0;
    const SkitPosedFrame *before = troupe_pose(troupe, 14);
    for (int32_t frame = 16; frame < 84; frame += 2) {
        const SkitPosedFrame *after = troupe_pose(troupe, frame);
        EACH_ACTOR (actor, after) {
            const SkitPosedActor *was = same_in(before, actor);
            float flat_m = 0.18f * body_of(actor)->hand_m + 0.001f;
            EACH_SIDE (side) {
                SkitJoint knee = skit_sided(SKIT_SHIN_L, side);
                if (fmaxf(actor->palms[side].y, was->palms[side].y) < flat_m) {
                    assert_near(glms_vec3_distance(actor->palms[side], was->palms[side]), 0, 0.002);
                    planted++;
                }
                if (fmaxf(sole_m(actor, side), sole_m(was, side)) < 0.002)
                    assert_near(skit_floor_distance(actor->joints[knee], was->joints[knee]), 0,
                                0.01);
            }
        }
        before = after;
    }
    assert_between(planted, 0.8 * TROUPE_SIZE * 34, 1.4 * TROUPE_SIZE * 34);
}

static void each_foot_steps_in_a_turn_on_the_spot(void **state)
{
    Troupe *troupe = troupe_new();
    SKIT_PUSH(arena, troupe->actors[LANKY].facing, (SkitNumberKey){16, 150, SKIT_EASE_IN_OUT});
    float highest_m[2] = {0};
    for (int32_t frame = 0; frame < 16; frame += 2) {
        const SkitPosedActor *lanky = &troupe_pose(troupe, frame)->actors[LANKY];
        assert_near(fminf(sole_m(lanky, SKIT_LEFT), sole_m(lanky, SKIT_RIGHT)), 0, 0.01);
        EACH_SIDE (side)
            highest_m[side] = fmaxf(highest_m[side], sole_m(lanky, side));
    }
    assert_between(fminf(highest_m[0], highest_m[1]), 0.01, 0.1);
}

static void absurd_rows_on_absurd_bodies_still_give_numbers(void **state)
{
    Troupe *troupe = troupe_with_clips(
        "{'name': 'odd', 'role': 'gesture', 'frames': 1, 'onset': 900, 'layers': ["
        " {'add': {'to': 'hips', 'move': [0, -100, 0], 'plantFeet': true, 'keys': [[1, 10]]}},"
        " {'reach': {'to': 'hand.L', 'aim': [0, 1, 0], 'palm': [0, 1, 0], 'mirror': true}},"
        " {'reach': {'to': 'foot.L', 'by': [0, 0, 9], 'bend': [0, 0, 1], 'keys': [[0, -10]]}},"
        " {'face': {'mouthOpen': 1, 'keys': [[0, 10], [1, -10]]}},"
        " {'step': {'stride': 6, 'stance': 0.9}}]}");
    SkitCharacter *cast = troupe->timeline.library.characters.items;
    cast[SMALL].look.body =
        (SkitBody){0.25f, 0.2f, -0.08f, 0.3f, 1.5f, 0.08f, 0.45f, 0.08f, 0.13f, 0.16f, 0.3f, 0.4f};
    cast[LANKY].look.body = (SkitBody){1.2f,  0.9f,  0.15f,  0.12f,  0.9f,  0.45f,
                                       0.08f, 0.45f, 0.025f, 0.035f, 0.08f, 0.12f};
    troupe->poser = skit_poser_new(arena, &troupe->timeline.library, diags);
    troupe_gesture(troupe, "odd", 0, 20, true);
    troupe_walk(troupe, "odd", 20, 30, glms_vec3_zero());
    troupe_walk(troupe, "nod", 30, 40, skit_v3(0, 0, 50));
    troupe_posture(troupe, 36, SKIT_LIE);
    troupe_float(troupe, 40, 70, 2);
    for (int32_t frame = 0; frame < 80; frame += 2) {
        EACH_ACTOR (actor, troupe_pose(troupe, frame)) {
            assert_near(glms_vec3_norm(actor->gaze), 1, 1e-3);
            for (SkitJoint joint = 0; joint < SKIT_JOINT_COUNT; joint++) {
                assert_between(glms_vec3_norm(actor->joints[joint]), 0, 2000);
                assert_near(glms_quat_norm(actor->rotations[joint]), 1, 1e-2);
            }
        }
    }
}

static void a_library_without_its_support_rows_is_refused(void **state)
{
    SkitShow library = {0};
    SKIT_EACH (const SkitClipRow, row, skit_stock()->clips) {
        if (strcmp(row->name, "carry") != 0)
            SKIT_PUSH(arena, library.clips, *row);
    }
    assert_null(skit_poser_new(arena, &library, diags));
    assert_reported("clip.missing");
}

static void a_shows_row_that_cannot_be_built_is_refused(void **state)
{
    assert_null(troupe_with_clips("{'name': 'odd', 'layers': [{'add': {'to': 'tail'}}]}")->poser);
    assert_reported("clip.unknown_joint");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(feet_stay_planted_through_the_idle),
        TEST(an_idle_body_breathes_and_is_never_square),
        TEST(the_idle_restarts_at_a_cut),
        TEST(sitters_and_sleepers_rest_on_the_seat_over_the_floor_point),
        TEST(every_change_of_posture_is_smooth_and_above_the_floor),
        TEST(people_lean_forward_to_sit),
        TEST(no_gesture_pops_or_puts_a_palm_through_the_head_or_the_belly),
        TEST(feet_do_not_slide_in_any_gait_from_first_step_to_last),
        TEST(feet_do_not_slide_where_the_way_bends),
        TEST(feet_do_not_slide_in_any_change_of_posture),
        TEST(feet_do_not_slide_in_a_quick_turn_or_in_setting_off_backward),
        TEST(a_gesture_picks_up_any_foot_that_it_moves),
        TEST(a_crawler_plants_their_hands_and_knees),
        TEST(each_foot_steps_in_a_turn_on_the_spot),
        TEST(a_shows_row_that_cannot_be_built_is_refused),
        TEST(absurd_rows_on_absurd_bodies_still_give_numbers),
        TEST(a_library_without_its_support_rows_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
