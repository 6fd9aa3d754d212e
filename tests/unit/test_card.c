#include "draw/contents.h"
#include "stage/card.h"
#include "support/picture.h"
#include "support/troupe.h"

enum { side_px = 200 };
static const SkitColor backdrop = {0, 0xff, 0, 0xff};

/* One of the troupe, alone at the origin, before a long lens. */
typedef struct {
    Troupe *troupe;
    SkitLook *look;
    SkitSample sample;
    SkitPosedFrame posed;
    SkitPosedActor *actor;
    SkitCamera camera;
    SkitDrawList *list;
    SkitRenderer *renderer;
} Studio;

static Studio studio;

static void pose(int32_t frame)
{
    skit_sample_frame(&studio.troupe->timeline, frame, &studio.sample);
    skit_pose_frame(studio.troupe->poser, &studio.sample, &studio.posed);
    studio.actor = &studio.posed.actors[0];
    studio.actor->eyes_open = 1;
}

static int open_studio(void **state)
{
    studio.list = skit_draw_list_new(side_px, side_px);
    SkitDiags *faults = skit_diags_new();
    studio.renderer = skit_renderer_new(side_px, side_px, faults);
    skit_diags_free(faults);
    return !studio.renderer;
}

static int close_studio(void **state)
{
    skit_renderer_free(studio.renderer);
    skit_draw_list_free(studio.list);
    return 0;
}

/* The frame is `height_m` tall at the target. */
static void aim(SkitVec3 target, float height_m)
{
    const float away_m = 20;
    studio.camera = (SkitCamera){skit_along(target, skit_v3(0, 0, 1), away_m), target,
                                 glm_deg(2 * atanf(height_m / 2 / away_m))};
    skit_draw_begin_still(studio.list, &studio.camera);
    skit_draw_triangle(
        studio.list, SKIT_LAYER_BACKDROP, (SkitVertex){skit_v3(-30, -9, -2), backdrop},
        (SkitVertex){skit_v3(30, -9, -2), backdrop}, (SkitVertex){skit_v3(0, 30, -2), backdrop});
    assert_true(skit_render_plate(studio.renderer, studio.list, diags));
}

static void call_actor(void)
{
    studio.troupe = troupe_new();
    studio.troupe->scene->actors.count = 1;
    studio.troupe->actors[0].position.items[0].value = skit_v3(0, 0, 0);
    studio.look = &studio.troupe->timeline.library.characters.items[0].look;
    studio.look->wears[SKIT_WEAR_HAT] = SKIT_WEAR_NONE;
    studio.look->wears[SKIT_WEAR_FACIAL_HAIR] = SKIT_WEAR_NONE;
    studio.look->wears[SKIT_WEAR_GLASSES] = SKIT_WEAR_NONE;
    pose(0);
    aim(skit_v3(0, 1.1f, 0), 2.6f);
}

/* Turns the whole posed body, with none of the poser's cheating toward the lens. */
static void turn(float by_deg)
{
    SkitPosedActor *actor = studio.actor;
    for (size_t i = 0; i < SKIT_JOINT_COUNT; i++) {
        actor->joints[i] = skit_turn_y(actor->joints[i], by_deg);
        actor->rotations[i] =
            glms_quat_mul(glms_quatv(glm_rad(by_deg), skit_v3(0, 1, 0)), actor->rotations[i]);
    }
    actor->cranium = skit_turn_y(actor->cranium, by_deg);
    actor->gaze = skit_turn_y(actor->gaze, by_deg);
}

static guint draw(void)
{
    SkitView view = skit_view_of(&studio.camera, 1);
    skit_draw_begin_moving(studio.list);
    skit_stage_cards(&studio.posed, &view, studio.list);
    return studio.list->parts->len;
}

static Picture shoot(void)
{
    draw();
    SkitPixels pixels;
    assert_true(skit_render_frame(studio.renderer, studio.list, &pixels, diags));
    return picture_from_pixels(arena, &pixels);
}

static bool differ(SkitColor a, SkitColor b)
{
    return abs(a.r - b.r) + abs(a.g - b.g) + abs(a.b - b.b) > 60;
}

static int changed_px(Picture a, Picture b)
{
    int count = 0;
    for (int i = 0; i < side_px * side_px; i++)
        count += differ(a.pixels[i], b.pixels[i]);
    return count;
}

static int top_row(Picture picture)
{
    int i = 0;
    while (i < side_px * side_px && !differ(picture.pixels[i], backdrop))
        i++;
    return i / side_px;
}

static void all_differ(const Picture *pictures, size_t count, int least_px, const char *what)
{
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < i; k++)
            require(changed_px(pictures[i], pictures[k]) >= least_px,
                    "%s %zu and %zu differ in only %d pixels", what, k, i,
                    changed_px(pictures[i], pictures[k]));
}

static void every_row_draws_from_every_side_within_the_budget(void **state)
{
    call_actor();
    SKIT_EACH (const SkitWardrobeItem, row, skit_stock()->wardrobe) {
        if (row->kind == SKIT_WEAR_COLORING)
            continue;
        const char *before = studio.look->wears[row->kind];
        studio.look->wears[row->kind] = row->id;
        for (int step = 0; step < 12; step++) {
            turn(30);
            guint parts = draw();
            require(parts >= 20 && parts <= 100, "%s has %u parts", row->id, parts);
        }
        studio.look->wears[row->kind] = before;
    }
}

static void the_crown_is_the_top_of_what_is_drawn(void **state)
{
    const float frame_m = 1.2f, mm_a_px = frame_m * 1000 / side_px;
    call_actor();
    aim(studio.actor->cranium, frame_m);
    SKIT_EACH (const SkitWardrobeItem, row, skit_stock()->wardrobe) {
        if (row->kind != SKIT_WEAR_HAIR && row->kind != SKIT_WEAR_HAT)
            continue;
        studio.look->wears[SKIT_WEAR_HAIR] = "crop";
        studio.look->wears[row->kind] = row->id;
        for (int weight = 0; weight <= 1; weight++) {
            studio.sample.actors[0].float_weight = (float)weight;
            studio.actor->rotations[SKIT_HEAD] = glms_quatv(weight ? 0.8f : 0, skit_v3(0, 1, 0));
            float drawn_mm = (side_px / 2.0f - (float)top_row(shoot())) * mm_a_px;
            float crown_mm = 1000 * skit_look_crown_m(&studio.troupe->timeline.library, studio.look,
                                                      (float)weight);
            require(fabsf(drawn_mm - crown_mm) < 2 * mm_a_px,
                    "%s is drawn %.0f mm high, but its crown is at %.0f", row->id, drawn_mm,
                    crown_mm);
        }
    }
}

static void the_nine_mouths_differ_from_the_front_and_in_profile(void **state)
{
    call_actor();
    aim(studio.actor->cranium, 0.7f);
    for (int view = 0; view < 2; view++, turn(90)) {
        Picture mouths[9];
        for (size_t i = 0; i < SKIT_COUNT(mouths); i++) {
            studio.actor->mouth = i < 8 ? SKIT_MOUTH_A + i : SKIT_MOUTH_X;
            mouths[i] = shoot();
        }
        all_differ(mouths, SKIT_COUNT(mouths), 40, "mouths");
    }
}

static void expressions_differ_and_blend(void **state)
{
    call_actor();
    aim(studio.actor->cranium, 0.7f);
    SkitPosedActor *actor = studio.actor;
    size_t count = skit_stock()->expressions.count;
    Picture *faces = SKIT_NEW_ARRAY(arena, Picture, count + 1);
    for (size_t i = 0; i < count; i++) {
        actor->expression.now = &skit_stock()->expressions.items[i];
        faces[i] = shoot();
    }
    actor->expression.now = SKIT_FIND(skit_stock()->expressions, "angry");
    actor->expression.weight = 0.45f;
    faces[count] = shoot();
    all_differ(faces, count + 1, 150, "expressions");
}

static int count_of(Picture picture, SkitColor color)
{
    int count = 0;
    for (int i = 0; i < side_px * side_px; i++)
        count += !differ(picture.pixels[i], color);
    return count;
}

/* A head is then as many pixels as in a long shot that is 320 wide. */
static void moods_differ_in_a_thumbnail_on_a_dark_face_with_glasses_or_a_beard(void **state)
{
    const char *const moods[] = {"neutral", "happy", "sad", "angry", "surprised", "afraid"};
    for (int bearded = 0; bearded <= 1; bearded++) {
        call_actor();
        studio.troupe->scene->shots.items[0].size = SKIT_LS;
        aim(studio.actor->cranium, 3.3f);
        studio.look->colors.skin = SKIT_RGB(0x7E4C33);
        studio.look->wears[SKIT_WEAR_EYES] = "narrow";
        if (bearded)
            studio.look->wears[SKIT_WEAR_FACIAL_HAIR] = "full-beard";
        else
            studio.look->wears[SKIT_WEAR_GLASSES] = "square-glasses";
        Picture faces[SKIT_COUNT(moods)];
        for (size_t i = 0; i < SKIT_COUNT(moods); i++) {
            studio.actor->expression.now = SKIT_FIND(skit_stock()->expressions, moods[i]);
            faces[i] = shoot();
        }
        all_differ(faces, SKIT_COUNT(faces), 75, "far moods");
    }
}

static void a_phone_hides_its_screen_at_the_ear(void **state)
{
    const SkitColor screen = SKIT_RGB(0x8FE0E8);
    call_actor();
    studio.look->colors.main = studio.look->colors.accent = SKIT_RGB(0xC4487A);
    troupe_prop(studio.troupe, "phone", studio.troupe->actors[0].id, SKIT_UNSET_V3);
    pose(0);
    aim(studio.actor->palms[SKIT_RIGHT], 0.8f);
    assert_between(count_of(shoot(), screen), 150, 1500);
    troupe_gesture(studio.troupe, "phone", 0, 96, true);
    pose(48);
    aim(studio.actor->palms[SKIT_RIGHT], 0.8f);
    assert_between(count_of(shoot(), screen), 1, 30);
}

static void eyes_follow_the_gaze_blink_and_lift_their_brows(void **state)
{
    call_actor();
    aim(studio.actor->cranium, 0.7f);
    Picture faces[4] = {shoot()};
    studio.actor->gaze = skit_facing_vector(60);
    faces[1] = shoot();
    studio.actor->eyes_open = 0;
    faces[2] = shoot();
    studio.sample.actors[0].stress = 1;
    faces[3] = shoot();
    all_differ(faces, SKIT_COUNT(faces), 100, "faces");
}

static void the_five_hands_differ(void **state)
{
    call_actor();
    aim(studio.actor->palms[SKIT_LEFT], 0.5f);
    Picture hands[SKIT_HAND_HOLD + 1];
    for (SkitHandShape shape = 0; shape <= SKIT_HAND_HOLD; shape++) {
        studio.actor->hands[SKIT_LEFT] = shape;
        hands[shape] = shoot();
    }
    all_differ(hands, SKIT_COUNT(hands), 100, "hands");
}

/* The most pixels by which one step of a full turn changes more than the step before it did. */
static int worst_jump_px(void)
{
    enum { step_deg = 3 };
    Picture before = shoot();
    int last = side_px * side_px, worst = 0;
    for (int yaw_deg = 0; yaw_deg < 360; yaw_deg += step_deg) {
        turn(step_deg);
        Picture now = shoot();
        int changed = changed_px(before, now);
        worst = MAX(worst, changed - last);
        last = changed;
        before = now;
    }
    return worst;
}

static void a_head_turns_right_round_without_a_jump(void **state)
{
    call_actor();
    troupe_stance(studio.troupe, "none"); /* A raised elbow would be in frame. */
    pose(0);
    aim(studio.actor->cranium, 1);
    static const char *const styles[] = {"crop", "long", "ring"};
    for (size_t i = 0; i < SKIT_COUNT(styles); i++) {
        studio.look->wears[SKIT_WEAR_HAIR] = styles[i];
        /* The head covers about 5,000 pixels. */
        assert_between(worst_jump_px(), 0, 250);
    }
    studio.look->wears[SKIT_WEAR_HAT] = "peaked-cap";
    assert_between(worst_jump_px(), 0, 250);
}

/* How many pixels a panel from the floor to this height hides, at this distance before the hips. */
static int hidden_by_panel(float ahead_m, float height_m)
{
    aim(skit_v3(0, 1.1f, 0), 2.6f);
    Picture open = shoot();
    SkitVertex corners[] = {{skit_v3(-2, 0, ahead_m), backdrop},
                            {skit_v3(2, 0, ahead_m), backdrop},
                            {skit_v3(2, height_m, ahead_m), backdrop},
                            {skit_v3(-2, height_m, ahead_m), backdrop}};
    skit_draw_triangle(studio.list, SKIT_LAYER_SOLID, corners[0], corners[1], corners[2]);
    skit_draw_triangle(studio.list, SKIT_LAYER_SOLID, corners[0], corners[2], corners[3]);
    assert_true(skit_render_plate(studio.renderer, studio.list, diags));
    return changed_px(open, shoot());
}

static void a_desk_hides_a_sitter_and_their_own_seat_does_not(void **state)
{
    call_actor();
    troupe_posture(studio.troupe, 0, SKIT_SIT);
    pose(0);
    assert_int_equal(hidden_by_panel(-0.1f, 2.5f), 0);
    assert_int_equal(hidden_by_panel(0.25f, 0.45f), 0);
    assert_between(hidden_by_panel(0.9f, 0.75f), 1000, 5000);
}

static void nothing_is_drawn_for_somebody_out_of_frame_or_off_stage(void **state)
{
    call_actor();
    studio.sample.actors[0].visible = false;
    assert_int_equal(draw(), 0);
    studio.sample.actors[0].visible = true;
    aim(skit_v3(4, 1, 0), 2.6f);
    assert_int_equal(draw(), 0);
}

static void every_prop_is_as_tall_as_its_row_says(void **state)
{
    call_actor();
    studio.troupe->scene->actors.count = 0;
    SkitProp *prop = troupe_prop(studio.troupe, "mug", NULL, skit_v3(0, 0, 0));
    SKIT_EACH (const SkitPropKind, kind, skit_stock()->props) {
        if (skit_is_mover(kind))
            continue; /* See test_movers.c. */
        float frame_m = fmaxf(kind->size_m.y * 1.2f, 0.6f);
        aim(skit_v3(0, frame_m / 2, 0), frame_m);
        prop->kind = kind->id;
        pose(0);
        SkitPropKind upright = *kind;
        upright.points_deg = SKIT_UNSET;
        upright.flat = false;
        upright.laid.count = 0;
        studio.sample.props[0].kind = &upright;
        float drawn_m = (float)(side_px - top_row(shoot())) * frame_m / side_px;
        require(fabsf(drawn_m - kind->size_m.y) < 0.02f, "a %s is drawn %.3f m tall", kind->id,
                drawn_m);
    }
}

static void paper_and_cloth_lie_down_until_they_float(void **state)
{
    const float frame_m = 1;
    const char *const kinds[] = {"paper", "letter", "book", "napkin", "towel", "coat"};
    call_actor();
    studio.troupe->scene->actors.count = 0;
    aim(skit_v3(0, frame_m / 2, 0), frame_m);
    SkitProp *prop = troupe_prop(studio.troupe, "mug", NULL, skit_v3(0, 0, 0));
    for (size_t i = 0; i < SKIT_COUNT(kinds); i++) {
        prop->kind = kinds[i];
        pose(0);
        float tall_m = studio.sample.props[0].kind->size_m.y;
        float lying_m = (float)(side_px - top_row(shoot())) * frame_m / side_px;
        studio.sample.props[0].float_weight = 1;
        float afloat_m = (float)(side_px - top_row(shoot())) * frame_m / side_px;
        require(lying_m > 0.02f && lying_m < tall_m * 0.45f && fabsf(afloat_m - tall_m) < 0.02f,
                "a %s lies %.3f m high, and floats %.3f m tall", kinds[i], lying_m, afloat_m);
    }
}

static void a_sword_swings_with_the_hand_and_a_balloon_stays_up(void **state)
{
    call_actor();
    SkitProp *prop =
        troupe_prop(studio.troupe, "sword", studio.troupe->actors[0].id, skit_v3(0, 0, 0));
    int rise_px[2];
    for (size_t i = 0; i < SKIT_COUNT(rise_px); i++, prop->kind = "balloon") {
        pose(0);
        studio.posed.props[0].position.y = 2; /* Clear of the head. */
        aim(skit_v3(0, 2, 0), 2.6f);
        SkitQuat *hand =
            &studio.actor->rotations[skit_sided(SKIT_HAND_L, studio.posed.props[0].hand)];
        *hand = glms_quatv(glm_rad(60), skit_v3(0, 0, 1));
        int level_row = top_row(shoot());
        *hand = glms_quatv(glm_rad(150), skit_v3(0, 0, 1));
        rise_px[i] = level_row - top_row(shoot());
    }
    assert_between(rise_px[0], 40, 70);
    assert_int_equal(rise_px[1], 0);
}

static void people_are_darker_and_bluer_out_at_night(void **state)
{
    call_actor();
    aim(studio.actor->joints[SKIT_CHEST], 0.1f);
    SkitColor day = shoot().pixels[0];
    studio.troupe->scene->time = SKIT_NIGHT;
    studio.troupe->scene->set.outdoor = true;
    SkitColor night = shoot().pixels[0];
    assert_between((double)night.r / day.r, 0.85, 0.93);
    assert_between((double)night.b / day.b, 0.95, 1);
}

static void a_boiling_kettle_steams_and_a_floating_mug_sheds_drops(void **state)
{
    call_actor();
    studio.troupe->scene->actors.count = 0;
    aim(skit_v3(0, 0.5f, 0), 1.2f);
    SkitProp *prop = troupe_prop(studio.troupe, "kettle", NULL, skit_v3(0, 0, 0));
    SKIT_PUSH(arena, prop->states, (SkitNameKey){24, "boiling"});
    Picture kettles[3];
    for (int32_t i = 0; i < 3; i++) {
        pose(i ? 70 + 2 * i : 0);
        kettles[i] = shoot();
    }
    all_differ(kettles, SKIT_COUNT(kettles), 100, "kettles");
    assert_between(top_row(kettles[0]) - top_row(kettles[1]), 20, 90);

    prop->kind = "mug";
    prop->states.count = 0;
    pose(0);
    int rim_row = top_row(shoot());
    studio.sample.props[0].float_weight = 1;
    assert_between(rim_row - top_row(shoot()), 20, 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_row_draws_from_every_side_within_the_budget),
        TEST(the_crown_is_the_top_of_what_is_drawn),
        TEST(the_nine_mouths_differ_from_the_front_and_in_profile),
        TEST(expressions_differ_and_blend),
        TEST(moods_differ_in_a_thumbnail_on_a_dark_face_with_glasses_or_a_beard),
        TEST(a_phone_hides_its_screen_at_the_ear),
        TEST(eyes_follow_the_gaze_blink_and_lift_their_brows),
        TEST(the_five_hands_differ),
        TEST(a_head_turns_right_round_without_a_jump),
        TEST(a_desk_hides_a_sitter_and_their_own_seat_does_not),
        TEST(nothing_is_drawn_for_somebody_out_of_frame_or_off_stage),
        TEST(every_prop_is_as_tall_as_its_row_says),
        TEST(paper_and_cloth_lie_down_until_they_float),
        TEST(a_sword_swings_with_the_hand_and_a_balloon_stays_up),
        TEST(people_are_darker_and_bluer_out_at_night),
        TEST(a_boiling_kettle_steams_and_a_floating_mug_sheds_drops),
    };
    return cmocka_run_group_tests(tests, open_studio, close_studio);
}
