#include "base/rng.h"
#include "draw/contents.h"
#include "show/layout.h"
#include "stage/door.h"
#include "stage/shadow.h"
#include "stage/stage.h"
#include "support/check.h"
#include "support/picture.h"

enum { width = 640, height = 360 };

/* A scene with one actor, who stands at the centre mark, and one mug. */
typedef struct {
    SkitTimeline timeline;
    SkitTimedScene scene;
    SkitSample sample;
    SkitPosedFrame posed;
    SkitCharacter character;
    SkitPostureKey posture;
    SkitDrawList *list;
    SkitRenderer *renderer;
} Stage;

static Stage stage;

static int open_renderer(void **state)
{
    SkitDiags *problems = skit_diags_new();
    stage.list = skit_draw_list_new(width, height);
    stage.renderer = skit_renderer_new(width, height, problems);
    skit_diags_free(problems);
    return stage.renderer ? 0 : -1;
}

static int close_renderer(void **state)
{
    skit_renderer_free(stage.renderer);
    skit_draw_list_free(stage.list);
    return 0;
}

static void look_at(SkitVec3 target, float facing_deg, float distance_m)
{
    SkitVec3 eye = skit_along(target, skit_facing_vector(facing_deg), distance_m);
    eye = skit_keep_inside(&stage.scene.set, eye, 0.1f);
    eye.y = 1.42f;
    stage.sample.camera = (SkitCamera){eye, target, 36};
}

static void begin(const SkitShow *show, const SkitSet *set)
{
    stage = (Stage){.list = stage.list, .renderer = stage.renderer};
    stage.timeline.library = *show;
    skit_set_resolve(arena, show, set, &stage.scene.set, diags);
    assert_no_errors();
    stage.sample.timeline = &stage.timeline;
    stage.sample.scene = &stage.scene;
    stage.posed.sample = &stage.sample;
    look_at(skit_along(skit_set_centre(&stage.scene.set), skit_v3(0, 1, 0), 0.9f), 0, 4.9f);
}

static void begin_in(const char *id)
{
    begin(skit_stock(), SKIT_FIND(skit_stock()->sets, id));
}

static void begin_with(const char *quoted)
{
    const SkitShow *show = skit_show_read(arena, json_from(quoted), "show.json", diags);
    assert_non_null(show);
    begin(show, &show->sets.items[0]);
}

static SkitBrush brush(void)
{
    return skit_brush_for(&stage.sample, stage.list);
}

static void draw_plate(void)
{
    skit_stage_still(&stage.sample, stage.list);
    assert_true(skit_render_plate(stage.renderer, stage.list, diags));
    skit_draw_begin_moving(stage.list);
}

/* Whatever has been put in the moving half, which is then emptied. */
static Picture shoot(void)
{
    SkitPixels pixels;
    assert_true(skit_render_frame(stage.renderer, stage.list, &pixels, diags));
    skit_draw_begin_moving(stage.list);
    return picture_from_pixels(arena, &pixels);
}

static Picture whole_frame(void)
{
    draw_plate();
    skit_stage_moving(&stage.posed, stage.list);
    return shoot();
}

static SkitVec3 pixel_of(SkitVec3 point)
{
    SkitBrush own = brush();
    return skit_pixel_of(&own, point);
}

static SkitColor seen_at(Picture picture, SkitVec3 point)
{
    SkitVec3 at = pixel_of(point);
    return picture_at(picture, (int)at.x, (int)at.y);
}

static int brightness(SkitColor color)
{
    return color.r + color.g + color.b;
}

static size_t count_near(Picture picture, SkitColor color)
{
    size_t count = 0;
    for (int i = 0; i < width * height; i++) {
        SkitColor pixel = picture.pixels[i];
        count += abs(pixel.r - color.r) + abs(pixel.g - color.g) + abs(pixel.b - color.b) < 24;
    }
    return count;
}

static size_t triangle_count(void)
{
    size_t corners = 0;
    for (size_t layer = 0; layer < SKIT_LAYER_COUNT; layer++)
        corners += stage.list->layers[layer]->len;
    return corners / 3;
}

/* The renderer clears the plate to black, which no set is painted in. */
static void no_view_from_inside_shows_a_hole(void **state)
{
    size_t turn = 0;
    SKIT_EACH (const SkitSet, set, skit_stock()->sets) {
        begin_in(set->id);
        stage.scene.time = turn % 2 ? SKIT_NIGHT : SKIT_DAY;
        /* From the front, and from all round in turn; wide enough to take in floor and ceiling. */
        for (int view = 0; view < 2; view++) {
            look_at(stage.sample.camera.target, view ? 47 * (float)turn++ : 0, view ? 2 : 4.9f);
            stage.sample.camera.fov_deg = view ? 80 : 36;
            draw_plate();
            require(count_near(shoot(), SKIT_RGB(0)) == 0, "%s has a hole", set->id);
            require(triangle_count() < 20000, "%s has %zu triangles", set->id, triangle_count());
        }
    }
}

static const char *extreme(SkitRng *rng)
{
    const char *const lengths[] = {"0.005", "0.3", "2", "100"};
    return lengths[skit_rng_below(rng, SKIT_COUNT(lengths))];
}

/* Each # becomes a length, from the least that a show may give to the greatest. */
static const char *with_extremes(SkitRng *rng, const char *pattern)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (; *pattern; pattern++)
        g_string_append_len(text, *pattern == '#' ? extreme(rng) : pattern,
                            *pattern == '#' ? -1 : 1);
    return skit_strdup(arena, text->str);
}

static void misshapen_furniture_is_still_drawn_in_finite_numbers(void **state)
{
    static const char pattern[] =
        "{'furniture': [{'id': 'f', 'sizeM': [#, #, #], 'door': true, 'doorwayM': [2, 2],"
        " 'leaf': [{'shape': 'panel', 'sizeM': [#, #], 'roundM': #}, {'shape': 'disc', 'sizeM': "
        "[#, #]}],"
        " 'pieces': [{'shape': 'panel', 'sizeM': [#, #], 'roundM': #},"
        "  {'shape': 'frame', 'sizeM': [#, #, #], 'roundM': #, 'widthM': 10, 'inside': true},"
        "  {'shape': 'slab', 'sizeM': [#, #, #], 'roundM': #, 'taper': 0, 'turnDeg': [#, #, #]},"
        "  {'shape': 'ball', 'sizeM': [#, #, #], 'inside': true},"
        "  {'shape': 'prism', 'points': [[#, #], [#, #], [#, #]]},"
        "  {'shape': 'stroke', 'points': [[#, #], [#, #], [#, #]]}]}],"
        " 'sets': [{'id': 'a', 'elements': [{'id': 'f', 'position': [0, 0, -4], 'sizeM': [#, #, "
        "#]},"
        "  {'id': 'door', 'position': [0.3, 0, -4]}],"
        "  'dressing': [{'kind': 'f', 'position': [#, 0, -2], 'facingDeg': #}]}]}";
    SkitRng rng = skit_rng_for(1, "furniture");
    for (int trial = 0; trial < 60; trial++) {
        begin_with(with_extremes(&rng, pattern));
        skit_stage_still(&stage.sample, stage.list);
        skit_stage_moving(&stage.posed, stage.list);
        for (size_t layer = 0; layer < SKIT_LAYER_COUNT; layer++) {
            const GArray *corners = stage.list->layers[layer];
            for (size_t i = 0; i < corners->len; i++)
                assert_true(glms_vec3_isvalid(g_array_index(corners, SkitVertex, i).position));
        }
    }
}

static void night_darkens_the_sky_in_a_window(void **state)
{
    begin_in("room");
    SkitVec3 pane = glms_vec3_add(SKIT_FIND(stage.scene.set.elements, "window")->position,
                                  skit_v3(-0.15f, 0.9f, 0));
    assert_true(brightness(seen_at(whole_frame(), pane)) > 500);
    stage.scene.time = SKIT_NIGHT;
    assert_true(brightness(seen_at(whole_frame(), pane)) < 250);
}

#define MARKER SKIT_RGB(0x00FF00)

static void furniture_takes_its_element_s_size_and_colour(void **state)
{
    begin_with(
        "{'furniture': [{'id': 'block', 'sizeM': [1, 1, 0.1], 'pieces': [{'shape': 'box',"
        "  'position': [0, 0.5, 0], 'sizeM': [1, 1, 0.1], 'roundM': 0, 'fadeTo': '#00FF00'}]}],"
        " 'sets': [{'id': 'a', 'elements': [{'id': 'block', 'position': [0, 0.2, -2],"
        "  'sizeM': [1.6, 1.4, 0.1], 'color': '#00FF00'}]}]}");
    SkitVec3 low = pixel_of(skit_v3(-0.8f, 0.2f, -1.95f)),
             high = pixel_of(skit_v3(0.8f, 1.6f, -1.95f));
    double area_px = (high.x - low.x) * (low.y - high.y);
    assert_near(count_near(whole_frame(), MARKER), area_px, 0.03 * area_px);
}

static void add_actor(SkitVec3 position, float height_m)
{
    stage.character.look.body = (SkitBody){.shoulder_m = 0.2f,
                                           .waist_m = 0.18f,
                                           .hip_m = 0.18f,
                                           .head_m = 0.19f,
                                           .arm_m = 0.05f,
                                           .leg_m = 0.08f};
    stage.sample.actor_count = 1;
    stage.sample.actors[0] = (SkitActorState){
        .character = &stage.character,
        .visible = true,
        .position = position,
        .lift_m = skit_v3(0, height_m, 0),
        .shadow_scale = skit_shadow_scale(height_m),
        .shadow_darkness = skit_shadow_darkness(height_m),
        .posture = {&stage.posture, &stage.posture, 1},
    };
    /* A post of a body, with its feet together. */
    SkitPosedActor *actor = &stage.posed.actors[0];
    actor->state = &stage.sample.actors[0];
    for (SkitJoint joint = 0; joint < SKIT_JOINT_COUNT; joint++)
        actor->joints[joint] =
            skit_v3(position.x, height_m + (joint == SKIT_HIPS ? 0.6f : 1), position.z);
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
        actor->palms[side] = actor->cranium = actor->joints[SKIT_HEAD];
        actor->joints[skit_sided(SKIT_FOOT_L, side)].y = height_m;
        actor->joints[skit_sided(SKIT_TOE_L, side)].y = height_m;
    }
}

/* How much of a green figure is seen, when it stands this far behind the door. */
static size_t seen_through_door(const SkitElement *door, float behind_m, float open)
{
    SkitVec3 feet = skit_along(door->position, skit_facing_vector(door->facing_deg), -behind_m);
    add_actor(feet, 0);
    stage.sample.doors[0] = (SkitDoorState){door->id, open};
    stage.sample.door_count = open > 0;
    SkitBrush own = brush();
    SkitVec3 low = pixel_of(skit_v3(feet.x, 0.4f, feet.z)),
             high = pixel_of(skit_v3(feet.x, 1.6f, feet.z));
    float radius_px = 0.4f * skit_pixels_per_m(&own, feet);
    SkitForm body = skit_capsule(glms_vec2(low), radius_px, glms_vec2(high), radius_px);
    skit_stage_doors(&own, &stage.posed);
    skit_draw_part(stage.list,
                   &(SkitPart){{&body, 1}, .fill = MARKER, .depth_m = low.z, .order_m = low.z});
    return count_near(shoot(), MARKER);
}

static void a_shut_door_hides_whoever_waits_behind_it(void **state)
{
    const char *const doors[] = {"'kind': 'door', 'position': [-1.5, 0, -4.3]",
                                 "'kind': 'hatch', 'position': [1.5, 0, -4.3]",
                                 "'kind': 'door', 'position': [-3.5, 0, -3]",
                                 "'kind': 'door', 'position': [3.5, 0, -3]"};
    for (size_t i = 0; i < SKIT_COUNT(doors); i++) {
        begin_with(skit_format(arena, "{'sets': [{'id': 'a', 'elements': [{'id': 'way', %s}]}]}",
                               doors[i]));
        const SkitElement *door = &stage.scene.set.elements.items[0];
        look_at(skit_v3(door->position.x, 1.1f, door->position.z),
                i < 2 ? 10 : door->facing_deg / 2, 5);
        draw_plate();
        size_t in_the_room = seen_through_door(door, -0.6f, 0);
        assert_int_equal(seen_through_door(door, 0.6f, 0), 0);
        assert_true(seen_through_door(door, 0.3f, 1) > in_the_room / 4);
        assert_true(in_the_room > 10000);
    }
}

/* What the shadows darken. */
typedef struct {
    size_t area_px;
    SkitVec2 middle_px;
    float width_px, darkest;
} Shade;

static Shade shade(void)
{
    Picture before = shoot();
    SkitBrush own = brush();
    skit_stage_shadows(&own, &stage.posed);
    Picture after = shoot();
    Shade found = {0};
    SkitVec2 low = skit_v2(width, height), high = skit_v2(0, 0);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int was = brightness(picture_at(before, x, y)),
                is = brightness(picture_at(after, x, y));
            if (was - is < 12)
                continue;
            found.area_px++;
            found.darkest = fmaxf(found.darkest,
                                  (float)(was - is) / (float)(was - brightness(SKIT_SHADOW_COLOR)));
            low = glms_vec2_minv(low, skit_v2((float)x, (float)y));
            high = glms_vec2_maxv(high, skit_v2((float)x + 1, (float)y + 1));
        }
    }
    found.middle_px = glms_vec2_scale(glms_vec2_add(low, high), 0.5f);
    found.width_px = high.x - low.x;
    return found;
}

static void assert_lies_at(Shade found, SkitVec3 point)
{
    assert_near(found.middle_px.x, pixel_of(point).x, 2);
    assert_near(found.middle_px.y, pixel_of(point).y, 2);
}

static void begin_on_a_pale_floor(void)
{
    begin_in("room");
    stage.scene.set.decor.floor = SKIT_RGB(0xDCC4A4);
}

static void a_blob_stays_on_the_floor_and_shrinks_and_fades_with_height(void **state)
{
    begin_on_a_pale_floor();
    draw_plate();
    SkitVec3 feet = skit_set_centre(&stage.scene.set);
    add_actor(feet, 0);
    Shade standing = shade();
    add_actor(feet, 0.4f);
    Shade floating = shade();
    assert_lies_at(standing, feet);
    assert_lies_at(floating, feet);
    assert_near(standing.darkest, 0.35, 0.01);
    assert_near(floating.width_px / standing.width_px, 1 / (1 + 1.5 * 0.4), 0.03);
    assert_near(floating.darkest / standing.darkest, 1 / (1 + 2.5 * 0.4), 0.03);

    stage.timeline.style.ground_shadow = SKIT_SHADOW_NONE;
    assert_int_equal(shade().area_px, 0);
}

static void a_sitter_s_feet_have_a_shadow_until_they_leave_the_floor(void **state)
{
    begin_on_a_pale_floor();
    draw_plate();
    stage.posture = (SkitPostureKey){0, SKIT_SIT, .seat_m = 0.45f};
    add_actor(skit_set_centre(&stage.scene.set), 0);
    Shade resting = shade();
    stage.sample.actors[0].float_weight = 1;
    Shade floating = shade();
    stage.posture = (SkitPostureKey){0};
    assert_true(resting.area_px > floating.area_px);
    assert_true(resting.middle_px.y > floating.middle_px.y + 5);
}

static void a_floater_s_shadow_shows_on_every_floor_by_day_and_by_night(void **state)
{
    SKIT_EACH (const SkitSet, set, skit_stock()->sets) {
        begin(skit_stock(), set);
        for (stage.scene.time = SKIT_DAY; stage.scene.time <= SKIT_DUSK; stage.scene.time++) {
            SkitBrush own = brush();
            SkitColor floor = skit_lit_color(&own, own.decor.floor, glms_vec3_zero());
            float opacity = (float)own.shadow.a / 255 * skit_shadow_darkness(0.3f);
            float darker = opacity * (1 - skit_color_luma(own.shadow) / skit_color_luma(floor));
            require(darker > 0.12f, "%s, %s: %.2f", set->id,
                    skit_time_of_day_names[stage.scene.time], darker);
        }
    }
}

static float contrast_in(SkitShotSize size)
{
    SkitShot shot = {.size = size};
    stage.sample.shot = &shot;
    SkitBrush own = brush();
    stage.sample.shot = NULL;
    return skit_color_luma(skit_shining_color(&own, SKIT_RGB(0xFFF0C8))) -
           skit_color_luma(skit_lit_color(&own, SKIT_RGB(0x504050), glms_vec3_zero()));
}

static void a_set_loses_contrast_as_the_shot_closes_in(void **state)
{
    const char *const ids[] = {"room", "street"};
    for (size_t i = 0; i < SKIT_COUNT(ids); i++) {
        begin_in(ids[i]);
        float whole = contrast_in(SKIT_ELS);
        assert_between(contrast_in(SKIT_LS) / whole, 0.85, 0.95);
        assert_between(contrast_in(SKIT_CU) / whole, 0.55, 0.75);
    }
}

static void a_seated_floater_shades_the_seat(void **state)
{
    begin_with("{'sets': [{'id': 'a', 'elements': [{'id': 'armchair', 'position': [0, 0, -2],"
               " 'color': '#F0E0C0'}]}]}");
    draw_plate();
    stage.posture = (SkitPostureKey){.posture = SKIT_SIT, .seat_m = 0.4f};
    add_actor(skit_v3(0, 0, -1.86f), 0.3f);
    assert_lies_at(shade(), skit_v3(0, 0.4f, -1.86f));
}

static void furniture_in_front_hides_a_shadow(void **state)
{
    begin_with(
        "{'sets': [{'id': 'a', 'elements': [{'id': 'counter', 'position': [0, 0, -1.4]}]}]}");
    draw_plate();
    add_actor(skit_v3(0, 0, -2.2f), 0);
    assert_int_equal(shade().area_px, 0);
}

static void a_floating_mug_shades_the_table(void **state)
{
    begin_with("{'sets': [{'id': 'a', 'elements': [{'id': 'table', 'position': [0, 0, -2]}]}]}");
    look_at(skit_v3(0, 0.7f, -2), 0, 1.5f);
    draw_plate();
    stage.sample.prop_count = 1;
    stage.sample.props[0].kind = SKIT_FIND(skit_stock()->props, "mug");
    stage.posed.props[0] = (SkitPosedProp){&stage.sample.props[0], skit_v3(0, 0.68f, -2)};
    Shade resting = shade();
    stage.posed.props[0].position.y += 0.3f;
    Shade floating = shade();
    assert_lies_at(floating, skit_v3(0, 0.68f, -2));
    assert_near(floating.width_px / resting.width_px, 1 / (1 + 1.5 * 0.3), 0.04);
}

static void a_projected_shadow_is_one_tone_and_leaves_a_floater_s_feet(void **state)
{
    begin_on_a_pale_floor();
    stage.timeline.style.ground_shadow = SKIT_SHADOW_PROJECTED;
    draw_plate();
    SkitVec3 feet = skit_v3(1, 0, -1.8f);
    add_actor(feet, 0);
    Shade standing = shade();
    add_actor(feet, 0.4f);
    Shade floating = shade();
    assert_near(standing.darkest, 0.28, 0.02);
    assert_near(floating.darkest, standing.darkest, 0.02);
    /* The light is to the right, so the feet are at the shadow's right-hand end. */
    assert_between(standing.middle_px.x + standing.width_px / 2 - pixel_of(feet).x, 0, 15);
    assert_between(floating.middle_px.x + floating.width_px / 2 - pixel_of(feet).x, -60, -30);
}

static void a_caption_sits_low_and_a_title_card_fills_the_frame(void **state)
{
    begin_in("outdoors");
    Picture plain = whole_frame();
    SkitCaption caption = {.text = "Three weeks later"};
    stage.sample.caption = &caption;
    Picture captioned = whole_frame();
    size_t upper = (size_t)width * (height * 3 / 4);
    assert_memory_equal(plain.pixels, captioned.pixels, upper * sizeof(SkitColor));
    assert_memory_not_equal(plain.pixels + upper, captioned.pixels + upper,
                            ((size_t)width * height - upper) * sizeof(SkitColor));

    caption.card = true;
    Picture card = whole_frame();
    begin_in("cellar");
    stage.sample.caption = &caption;
    assert_memory_equal(card.pixels, whole_frame().pixels, sizeof(SkitColor) * width * height);
}

static void a_letter_is_a_sheet_that_grows_with_its_lines(void **state)
{
    begin_in("cellar");
    SkitCaption caption = {
        .text = "Ned,\nThe key is under the mat.\nFeed the cat.\nBack on Monday.\nAda"};
    stage.sample.caption = &caption;
    Picture picture = whole_frame();
    int rows = 0;
    for (int y = 0; y < height; y++) {
        bool paper = false;
        for (int x = 0; x < width; x++)
            paper |= brightness(picture_at(picture, x, y)) == brightness(SKIT_RGB(0xFFF3DC));
        rows += paper;
    }
    assert_between((float)rows / height, 0.28, 0.45);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(no_view_from_inside_shows_a_hole),
        TEST(misshapen_furniture_is_still_drawn_in_finite_numbers),
        TEST(night_darkens_the_sky_in_a_window),
        TEST(furniture_takes_its_element_s_size_and_colour),
        TEST(a_shut_door_hides_whoever_waits_behind_it),
        TEST(a_blob_stays_on_the_floor_and_shrinks_and_fades_with_height),
        TEST(a_sitter_s_feet_have_a_shadow_until_they_leave_the_floor),
        TEST(a_floater_s_shadow_shows_on_every_floor_by_day_and_by_night),
        TEST(a_set_loses_contrast_as_the_shot_closes_in),
        TEST(a_seated_floater_shades_the_seat),
        TEST(furniture_in_front_hides_a_shadow),
        TEST(a_floating_mug_shades_the_table),
        TEST(a_projected_shadow_is_one_tone_and_leaves_a_floater_s_feet),
        TEST(a_letter_is_a_sheet_that_grows_with_its_lines),
        TEST(a_caption_sits_low_and_a_title_card_fills_the_frame),
    };
    return cmocka_run_group_tests(tests, open_renderer, close_renderer);
}
