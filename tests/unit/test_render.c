/* What the audience sees of a draw list, measured in pixels and in levels out of 255. */
#include "support/check.h"
#include "support/picture.h"

enum { WIDTH = 320, HEIGHT = 180 };

static const SkitColor white = {255, 255, 255, 255}, black = {0, 0, 0, 255};
static const SkitColor red = {255, 0, 0, 255}, green = {0, 255, 0, 255}, blue = {0, 0, 255, 255};

/* Level at the origin, looking along -Z. One metre away, a metre is one frame high. */
static const SkitCamera camera = {{{0, 0, 0}}, {{0, 0, -1}}, 53.130102f};

static SkitDrawList *list;

static int begin(void **state)
{
    list = skit_draw_list_new(WIDTH, HEIGHT);
    skit_draw_begin_still(list, &camera);
    return check_begin(state);
}

static int end(void **state)
{
    skit_draw_list_free(list);
    return check_end(state);
}

#define assert_color(picture, x, y, wanted)                                                        \
    do {                                                                                           \
        SkitColor seen = picture_at(picture, x, y);                                                \
        require(abs(seen.r - (wanted).r) <= 1 && abs(seen.g - (wanted).g) <= 1 &&                  \
                    abs(seen.b - (wanted).b) <= 1 && seen.a == 255,                                \
                "(%d, %d) is %d %d %d %d, not %s", x, y, seen.r, seen.g, seen.b, seen.a, #wanted); \
    } while (0)

static SkitVertex seen_at(float x, float y, float depth_m, SkitColor color)
{
    float metres_a_pixel = depth_m / HEIGHT;
    return (SkitVertex){skit_v3((x - WIDTH / 2.0f) * metres_a_pixel,
                                (HEIGHT / 2.0f - y) * metres_a_pixel, -depth_m),
                        color};
}

static void draw_quad(SkitLayer layer, SkitVertex a, SkitVertex b, SkitVertex c, SkitVertex d)
{
    skit_draw_triangle(list, layer, a, b, c);
    skit_draw_triangle(list, layer, a, d, c); /* Wound the other way: both sides show. */
}

/* From the top of the frame to the bottom, between two columns. */
static void draw_panel(SkitLayer layer, float left, float right, float depth_m, SkitColor color)
{
    draw_quad(layer, seen_at(left, 0, depth_m, color), seen_at(right, 0, depth_m, color),
              seen_at(right, HEIGHT, depth_m, color), seen_at(left, HEIGHT, depth_m, color));
}

static void draw_form(SkitForm form, SkitPart part)
{
    part.shape = (SkitShape){&form, 1};
    skit_draw_part(list, &part);
}

static SkitForm disc(float x, float y, float radius)
{
    return skit_ellipse(skit_v2(x, y), radius, radius, 0);
}

/* In pixels, over a black plate. */
static double red_area(Picture picture)
{
    double sum = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        sum += picture.pixels[i].r / 255.0;
    return sum;
}

static double area_drawn(SkitForm form, SkitPart part)
{
    skit_draw_begin_moving(list);
    draw_form(form, part);
    return red_area(picture_of(arena, list));
}

static void forms_cover_their_true_area(void **state)
{
    const SkitPart plain = {.fill = red};
    SkitVec2 a = skit_v2(60.3f, 50.7f), b = skit_v2(180.3f, 140.7f), middle = skit_v2(160, 90);
    assert_near(area_drawn(skit_capsule(a, 20, b, 20), plain), 150 * 40 + M_PI * 400, 4);
    assert_near(area_drawn(skit_capsule(middle, 5, skit_v2(170, 90), 40), plain), M_PI * 1600, 4);
    assert_near(area_drawn(skit_ellipse(middle, 90, 25, 31), plain), M_PI * 90 * 25, 4);
    assert_near(area_drawn(skit_curve(a, glms_vec2_lerp(a, b, 0.3f), b, 6, 6, 6), plain),
                150 * 12 + M_PI * 36, 4);

    /* A right triangle, out of order, with one point inside it, one on a side and one twice. */
    const SkitVec2 points[] = {{{100, 120}}, {{110, 100}}, {{220, 120}},
                               {{100, 30}},  {{100, 70}},  {{220, 120}}};
    assert_near(area_drawn(skit_polygon(points, 6, 10), plain), 5400 + 360 * 10 + M_PI * 100, 4);
    const SkitVec2 in_a_line[] = {a, glms_vec2_lerp(a, b, 0.5f), b};
    assert_near(area_drawn(skit_polygon(in_a_line, 3, 10), plain), 150 * 20 + M_PI * 100, 4);
    assert_near(area_drawn(skit_polygon(&middle, 1, 10), plain), M_PI * 100, 2);
}

static void an_ellipse_turns_clockwise(void **state)
{
    draw_form(skit_ellipse(skit_v2(160, 90), 80, 10, 45), (SkitPart){.fill = red});
    Picture picture = picture_of(arena, list);
    assert_color(picture, 200, 130, red);
    assert_color(picture, 200, 50, black);
}

/* The slow and certain way. */
static double distance_to_ellipse(double x, double y, double radius_x, double radius_y)
{
    double least = INFINITY;
    for (int i = 0; i <= 1000; i++) {
        double angle = i * M_PI / 2000;
        least =
            fmin(least, hypot(fabs(x) - radius_x * cos(angle), fabs(y) - radius_y * sin(angle)));
    }
    return hypot(x / radius_x, y / radius_y) < 1 ? -least : least;
}

static double coverage(double distance_px)
{
    return fmin(fmax(0.5 - distance_px, 0), 1);
}

static void ink_is_even_and_outside_even_round_a_thin_ellipse(void **state)
{
    const float ink_px = 2.4f, radii[][2] = {{30, 22}, {40, 5}, {3, 9}};
    for (size_t i = 0; i < SKIT_COUNT(radii); i++) {
        skit_draw_begin_moving(list);
        draw_form(skit_ellipse(skit_v2(100.2f, 90.3f), radii[i][0], radii[i][1], 0),
                  (SkitPart){.ink = red, .ink_px = ink_px});
        Picture picture = picture_of(arena, list);
        for (int y = 88; y < 120; y++)
            for (int x = 98; x < 148; x++) {
                double d = distance_to_ellipse(x - 99.7, y - 89.8, radii[i][0], radii[i][1]);
                assert_near(picture_at(picture, x, y).r / 255.0, coverage(d - ink_px) - coverage(d),
                            0.12);
            }
    }
}

static void a_hairline_keeps_its_weight_along_its_length(void **state)
{
    draw_form(skit_capsule(skit_v2(10, 80), 0.3f, skit_v2(310, 93), 0.3f), (SkitPart){.fill = red});
    Picture picture = picture_of(arena, list);
    for (int x = 12; x < 308; x++) {
        double weight_px = 0;
        for (int y = 70; y < 100; y++)
            weight_px += picture_at(picture, x, y).r / 255.0;
        assert_between(weight_px, 0.55, 0.85);
    }
}

static void no_line_crosses_an_elbow(void **state)
{
    SkitVec2 shoulder = skit_v2(60, 40), elbow = skit_v2(150, 130), wrist = skit_v2(260, 60);
    const SkitForm arm[] = {skit_capsule(shoulder, 22, elbow, 18),
                            skit_capsule(elbow, 18, wrist, 14)};
    skit_draw_part(list, &(SkitPart){{arm, 2}, .fill = red, .ink = blue, .ink_px = 3});
    Picture picture = picture_of(arena, list);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            if (glms_vec2_distance(skit_v2((float)x + 0.5f, (float)y + 0.5f), elbow) < 17.4f)
                assert_color(picture, x, y, red);
    assert_color(picture, 150, 149, blue);
}

static void shade_falls_away_from_the_light(void **state)
{
    draw_form(disc(160, 90, 60), (SkitPart){.fill = red, .shade = green, .light_px = {{20, 0}}});
    Picture picture = picture_of(arena, list);
    assert_color(picture, 98, 90, black);
    assert_color(picture, 101, 90, green);
    assert_color(picture, 118, 90, green);
    assert_color(picture, 121, 90, red);
    assert_color(picture, 218, 90, red);
    assert_color(picture, 221, 90, black);
}

static void clips_cut_the_part_and_its_ink(void **state)
{
    SkitForm torso = disc(160, 90, 60), hole = disc(160, 90, 5), shoulder = disc(190, 70, 8);
    draw_form(skit_capsule(skit_v2(0, 90), 20, skit_v2(320, 90), 20),
              (SkitPart){.fill = red,
                         .ink = blue,
                         .ink_px = 4,
                         .within = {&torso, 1},
                         .without = {&hole, 1},
                         .ink_without = {&shoulder, 1}});
    Picture picture = picture_of(arena, list);
    assert_color(picture, 101, 90, red);
    assert_color(picture, 98, 90, black);
    assert_color(picture, 160, 67, blue);
    assert_color(picture, 98, 67, black);
    assert_color(picture, 160, 90, black);
    assert_color(picture, 190, 67, black);
    assert_color(picture, 190, 72, red);
}

static void an_edge_leaves_no_halo(void **state)
{
    draw_panel(SKIT_LAYER_BACKDROP, 0, WIDTH, 9, white);
    draw_form(disc(160.3f, 90, 50),
              (SkitPart){.fill = white, .ink = skit_color_faded(white, 0.5f), .ink_px = 2.4f});
    Picture picture = picture_of(arena, list);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            assert_color(picture, x, y, white);
}

static void parts_are_painted_far_to_near_and_then_as_given(void **state)
{
    draw_form(disc(100, 90, 40), (SkitPart){.fill = red, .order_m = 2});
    draw_form(disc(150, 90, 40), (SkitPart){.fill = green, .order_m = 3});
    draw_form(disc(200, 90, 40), (SkitPart){.fill = blue, .order_m = 3});
    draw_form(disc(100, 90, 10), (SkitPart){.fill = {0, 0, 255, 51}, .order_m = 1});
    Picture picture = picture_of(arena, list);
    assert_color(picture, 125, 90, red);
    assert_color(picture, 175, 90, blue);
    assert_color(picture, 100, 90, ((SkitColor){204, 0, 51}));
}

static void a_form_that_is_not_a_number_is_left_out(void **state)
{
    const SkitVec2 points[] = {{{NAN, 0}}, {{5, 5}}, {{9, INFINITY}}};
    const SkitForm forms[] = {disc(NAN, 90, 10), disc(0, 0, INFINITY), disc(1e30f, 0, 1e30f),
                              skit_polygon(points, 3, 2), disc(160, 90, 10)};
    skit_draw_part(list, &(SkitPart){{forms, SKIT_COUNT(forms)}, .fill = red});
    assert_near(red_area(picture_of(arena, list)), M_PI * 100, 2);
}

static void only_nearer_solids_hide_a_figure(void **state)
{
    draw_panel(SKIT_LAYER_BACKDROP, 0, 100, 1, green);
    draw_panel(SKIT_LAYER_SOLID, 100, 150, 3.99f, green);
    draw_panel(SKIT_LAYER_SOLID, 150, 200, 4.01f, green);
    draw_panel(SKIT_LAYER_DECAL, 200, 250, 1, green);
    draw_form(disc(160, 90, 200), (SkitPart){.fill = red, .depth_m = 4});
    Picture picture = picture_of(arena, list);
    for (int x = 0; x < WIDTH; x++)
        assert_color(picture, x, 90, x >= 100 && x < 150 ? green : red);
}

static void a_desk_hides_a_figure_of_many_layers_with_a_smooth_edge(void **state)
{
    draw_panel(SKIT_LAYER_SOLID, 0, WIDTH, 9, blue);
    draw_quad(SKIT_LAYER_SOLID, seen_at(0, 80, 2, green), seen_at(WIDTH, 96, 2, green),
              seen_at(WIDTH, HEIGHT, 2, green), seen_at(0, HEIGHT, 2, green));
    for (int layer = 0; layer < 4; layer++)
        draw_form(disc(160, 90, 200), (SkitPart){.fill = layer < 3 ? white : red, .depth_m = 4});
    Picture picture = picture_of(arena, list);
    for (int x = 0; x < WIDTH; x++) {
        double seen_px = 0;
        for (int y = 0; y < HEIGHT; y++) {
            SkitColor color = picture_at(picture, x, y);
            assert_between(color.b, 0, 1); /* Neither the wall nor a lower layer shows through. */
            seen_px += color.r / 255.0;
        }
        assert_near(seen_px, 80 + (x + 0.5) / 20, 0.2);
    }
}

static void the_plate_agrees_with_the_camera_and_crosses_the_near_plane(void **state)
{
    SkitCamera high = {skit_v3(1, 1.5f, 2), skit_v3(-0.5f, 0.4f, -3), 40};
    skit_draw_begin_still(list, &high);
    draw_quad(SKIT_LAYER_SOLID, (SkitVertex){{{-40, 0, 40}}, green},
              (SkitVertex){{{40, 0, 40}}, green}, (SkitVertex){{{40, 0, -4}}, green},
              (SkitVertex){{{-40, 0, -4}}, green});
    SkitView view = skit_view_of(&high, (float)WIDTH / HEIGHT);
    SkitVec3 edge = skit_view_project(&view, skit_v3(0.7f, 0, -4));
    int x = (int)(edge.x * WIDTH), y = (int)(edge.y * HEIGHT);
    Picture picture = picture_of(arena, list);
    assert_color(picture, x, y - 1, black);
    assert_color(picture, x, y + 1, green);
    assert_color(picture, 0, HEIGHT - 1, green);
    assert_color(picture, WIDTH - 1, HEIGHT - 1, green);
}

static void a_decal_shows_through_five_millimetres_and_no_more(void **state)
{
    const float depths_m[] = {0.5f, 4, 20};
    for (size_t i = 0; i < SKIT_COUNT(depths_m); i++) {
        skit_draw_begin_still(list, &camera);
        draw_panel(SKIT_LAYER_DECAL, 0, 160, depths_m[i] + 0.004f, red);
        draw_panel(SKIT_LAYER_DECAL, 160, WIDTH, depths_m[i] + 0.006f, red);
        draw_panel(SKIT_LAYER_SOLID, 0, WIDTH, depths_m[i], green);
        Picture picture = picture_of(arena, list);
        assert_color(picture, 80, 90, red);
        assert_color(picture, 240, 90, green);
    }
}

static void a_decal_on_a_glancing_wall_is_whole(void **state)
{
    const SkitVec3 corners[] = {
        {{-0.4f, -9, 3}}, {{-0.4f, 9, 3}}, {{-0.4f, 9, -30}}, {{-0.4f, -9, -30}}};
    draw_quad(SKIT_LAYER_SOLID, (SkitVertex){corners[0], green}, (SkitVertex){corners[1], green},
              (SkitVertex){corners[2], green}, (SkitVertex){corners[3], green});
    draw_quad(SKIT_LAYER_DECAL, (SkitVertex){corners[1], red}, (SkitVertex){corners[2], red},
              (SkitVertex){corners[3], red}, (SkitVertex){corners[0], red});
    Picture picture = picture_of(arena, list);
    for (int x = 0; x < 150; x++)
        assert_color(picture, x, 90, red);
}

static void a_glow_fades_to_nothing(void **state)
{
    SkitVertex corners[] = {seen_at(110, 40, 2, red), seen_at(210, 40, 2, red),
                            seen_at(210, 140, 2, red), seen_at(110, 140, 2, red)};
    for (int i = 0; i < 4; i++)
        corners[i].glow = skit_v2(i == 1 || i == 2 ? 1 : -1, i < 2 ? -1 : 1);
    draw_quad(SKIT_LAYER_DECAL, corners[0], corners[1], corners[2], corners[3]);
    Picture picture = picture_of(arena, list);
    assert_color(picture, 160, 90, red);
    assert_near(picture_at(picture, 185, 90).r, 128, 6);
    assert_color(picture, 209, 90, black);
    assert_color(picture, 205, 135, black);
}

static void a_slow_gradient_has_no_bands(void **state)
{
    const SkitColor dark = {100, 0, 0, 255}, light = {104, 0, 0, 255};
    draw_quad(SKIT_LAYER_SOLID, seen_at(0, 0, 3, dark), seen_at(WIDTH, 0, 3, light),
              seen_at(WIDTH, HEIGHT, 3, light), seen_at(0, HEIGHT, 3, dark));
    Picture picture = picture_of(arena, list);
    for (int x = 0; x < WIDTH; x++) {
        double sum = 0;
        for (int y = 0; y < HEIGHT; y++)
            sum += picture_at(picture, x, y).r;
        assert_near(sum / HEIGHT, 100 + 4 * (x + 0.5) / WIDTH, 0.15);
    }
}

static void the_vignette_falls_on_the_set_only(void **state)
{
    draw_panel(SKIT_LAYER_SOLID, 0, WIDTH, 9, white);
    skit_draw_vignette(list, (SkitColor){0, 0, 255, 102});
    draw_form(disc(WIDTH, HEIGHT, 20), (SkitPart){.fill = white});
    Picture picture = picture_of(arena, list);
    assert_color(picture, 160, 90, white);
    assert_near(picture_at(picture, 0, 0).r, 153, 3);
    assert_color(picture, WIDTH - 1, HEIGHT - 1, white);
}

/* The box round all that is drawn over a black plate. */
static SkitRect box_of_text(SkitText text)
{
    skit_draw_begin_moving(list);
    skit_draw_text(list, &text);
    Picture picture = picture_of(arena, list);
    int left = WIDTH, top = HEIGHT, right = 0, bottom = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            if (picture_at(picture, x, y).r) {
                left = x < left ? x : left;
                top = y < top ? y : top;
                right = x >= right ? x + 1 : right;
                bottom = y + 1;
            }
    return (SkitRect){left, top, right - left, bottom - top};
}

static void text_is_centred_and_shrinks_to_its_room(void **state)
{
    const char *texts[] = {"A caption far too long for one line of the room that it is given",
                           "Llanfairpwllgwyngyllgogerychwyrndrobwll", "Где капитан? \xff"};
    for (size_t i = 0; i < SKIT_COUNT(texts); i++) {
        SkitRect box = box_of_text((SkitText){texts[i], {{150, 100}}, {{200, 60}}, 40, white, red});
        assert_near(box.x + box.width / 2.0, 150, 1);
        assert_near(box.y + box.height / 2.0, 100, 1);
        assert_between(box.width, 120, 200);
        assert_between(box.height, 10, 60);
    }
}

static void text_is_never_markup(void **state)
{
    SkitText text = {"<b>%s</b>", {{160, 90}}, {{300, 100}}, 30, white};
    int tagged_px = box_of_text(text).width;
    text.text = "%s";
    assert_between(tagged_px - box_of_text(text).width, 80, 160);
}

static void text_lies_over_every_part(void **state)
{
    skit_draw_text(list, &(SkitText){"     ", {{160, 90}}, {{300, 100}}, 30, white, green});
    draw_form(disc(160, 90, 80), (SkitPart){.fill = red, .order_m = -1});
    Picture picture = picture_of(arena, list);
    assert_color(picture, 160, 90, green);
    assert_color(picture, 160, 30, red);
}

#define PICTURE_TEST(name) cmocka_unit_test_setup_teardown(name, begin, end)

int main(void)
{
    const struct CMUnitTest tests[] = {
        PICTURE_TEST(forms_cover_their_true_area),
        PICTURE_TEST(an_ellipse_turns_clockwise),
        PICTURE_TEST(ink_is_even_and_outside_even_round_a_thin_ellipse),
        PICTURE_TEST(a_hairline_keeps_its_weight_along_its_length),
        PICTURE_TEST(no_line_crosses_an_elbow),
        PICTURE_TEST(shade_falls_away_from_the_light),
        PICTURE_TEST(clips_cut_the_part_and_its_ink),
        PICTURE_TEST(an_edge_leaves_no_halo),
        PICTURE_TEST(parts_are_painted_far_to_near_and_then_as_given),
        PICTURE_TEST(a_form_that_is_not_a_number_is_left_out),
        PICTURE_TEST(only_nearer_solids_hide_a_figure),
        PICTURE_TEST(a_desk_hides_a_figure_of_many_layers_with_a_smooth_edge),
        PICTURE_TEST(the_plate_agrees_with_the_camera_and_crosses_the_near_plane),
        PICTURE_TEST(a_decal_shows_through_five_millimetres_and_no_more),
        PICTURE_TEST(a_decal_on_a_glancing_wall_is_whole),
        PICTURE_TEST(a_glow_fades_to_nothing),
        PICTURE_TEST(a_slow_gradient_has_no_bands),
        PICTURE_TEST(the_vignette_falls_on_the_set_only),
        PICTURE_TEST(text_is_centred_and_shrinks_to_its_room),
        PICTURE_TEST(text_is_never_markup),
        PICTURE_TEST(text_lies_over_every_part),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
