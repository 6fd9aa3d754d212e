/* The renderer over many frames of seeded random parts, checked against a fresh renderer, against
 * the plain definition of a part, and by Vulkan's validation layer. */
#include <glib.h>
#include <string.h>

#include "base/rng.h"
#include "draw/contents.h"
#include "support/check.h"
#include "support/picture.h"

/* Neither is a whole number of cells. */
enum { WIDTH = 250, HEIGHT = 141, PART_COUNT = 40 };

static SkitVec2 point_near(SkitRng *rng, SkitVec2 centre, float reach_px)
{
    centre.x += skit_rng_between(rng, -reach_px, reach_px);
    centre.y += skit_rng_between(rng, -reach_px, reach_px);
    return centre;
}

static SkitColor any_color(SkitRng *rng)
{
    uint64_t bits = skit_rng_next(rng);
    return (SkitColor){bits, bits >> 8, bits >> 16, skit_rng_chance(rng, 0.8f) ? 255 : bits >> 24};
}

static SkitForm any_form(SkitRng *rng, SkitVec2 centre, float size_px)
{
    SkitVec2 p[SKIT_MAX_CORNERS];
    float r[3];
    for (size_t i = 0; i < SKIT_COUNT(p); i++)
        p[i] = point_near(rng, centre, size_px);
    for (size_t i = 0; i < SKIT_COUNT(r); i++)
        r[i] = skit_rng_between(rng, 0.1f, 0.5f) * size_px;
    switch (skit_rng_below(rng, 4)) {
    case 0: return skit_capsule(p[0], r[0], p[1], r[1]);
    case 1: return skit_ellipse(p[0], r[0] + 1, r[1] + 1, skit_rng_between(rng, 0, 360));
    case 2: return skit_curve(p[0], p[1], p[2], r[0] / 2, r[1] / 2, r[2] / 2);
    default:
        return skit_polygon(p, 1 + (int)skit_rng_below(rng, SKIT_MAX_CORNERS),
                            fmaxf(r[0] / 2 - 2, 0));
    }
}

static SkitShape any_shape(SkitRng *rng, SkitVec2 centre, float size_px, float chance)
{
    size_t count = skit_rng_chance(rng, chance) ? 1 + skit_rng_below(rng, 5) : 0;
    SkitForm *forms = SKIT_NEW_ARRAY(arena, SkitForm, count + 1);
    for (size_t i = 0; i < count; i++)
        forms[i] = any_form(rng, centre, size_px);
    return (SkitShape){forms, count};
}

static SkitPart any_part(SkitRng *rng)
{
    SkitVec2 centre = point_near(rng, skit_v2(WIDTH / 2.0f, HEIGHT / 2.0f), WIDTH / 2.0f);
    float size_px = skit_rng_between(rng, 3, skit_rng_chance(rng, 0.2f) ? 90 : 20);
    SkitPart part = {.shape = any_shape(rng, centre, size_px, 1)};
    part.fill = any_color(rng);
    part.shade = any_color(rng);
    part.light_px = point_near(rng, skit_v2(0, 0), size_px / 4);
    part.ink = any_color(rng);
    part.ink_px = skit_rng_between(rng, 0, 3);
    part.within = any_shape(rng, centre, size_px, 0.4f);
    part.without = any_shape(rng, centre, size_px / 2, 0.3f);
    part.ink_without = any_shape(rng, centre, size_px, 0.3f);
    part.depth_m = skit_rng_between(rng, 2, 6);
    part.order_m = (float)skit_rng_below(rng, 4);
    return part;
}

static void draw_any_set(SkitDrawList *list, SkitRng *rng)
{
    skit_draw_begin_still(list, &(SkitCamera){skit_v3(0, 0, 5), skit_v3(0, 0, 0), 40});
    skit_draw_vignette(list, any_color(rng));
    for (int i = 0; i < 18; i++) {
        SkitVertex corners[3];
        for (int k = 0; k < 3; k++) {
            SkitVec2 place = point_near(rng, skit_v2(0, 0), 3);
            corners[k].position = skit_v3(place.x, place.y, skit_rng_between(rng, -6, i ? 2 : 9));
            corners[k].color = any_color(rng);
            corners[k].glow = point_near(rng, skit_v2(0, 0), 0.5f);
        }
        skit_draw_triangle(list, i % 3, corners[0], corners[1], corners[2]);
    }
}

/* The ways in which one frame differs from the last, small ones included. */
static void change_something(SkitPart *parts, SkitText *text, SkitRng *rng)
{
    static const char *const captions[] = {"", "Bridge", "Later that day"};
    SkitPart *part = &parts[skit_rng_below(rng, PART_COUNT - 1)], was = *part;
    SkitPart other = any_part(rng);
    const struct {
        size_t offset, size;
    } members[] = {
#define MEMBER(name) {offsetof(SkitPart, name), sizeof other.name}
        MEMBER(shape),   MEMBER(fill),        MEMBER(shade),   MEMBER(light_px),
        MEMBER(ink),     MEMBER(ink_px),      MEMBER(within),  MEMBER(without),
        MEMBER(depth_m), MEMBER(ink_without), MEMBER(order_m), {0, sizeof other},
    };
    size_t choice = skit_rng_below(rng, SKIT_COUNT(members) + 2);
    if (choice < SKIT_COUNT(members)) {
        size_t offset = members[choice].offset;
        memcpy((char *)part + offset, (char *)&other + offset, members[choice].size);
    } else if (choice == SKIT_COUNT(members)) {
        part[0] = part[1];
        part[1] = was;
    } else {
        text->text = captions[skit_rng_below(rng, SKIT_COUNT(captions))];
        text->color = any_color(rng);
    }
}

static void draw_parts(SkitDrawList *list, const SkitPart *parts, const SkitText *text)
{
    skit_draw_begin_moving(list);
    for (size_t i = 0; i < PART_COUNT; i++)
        skit_draw_part(list, &parts[i]);
    skit_draw_text(list, text);
}

static SkitRenderer *new_renderer(int width, int height)
{
    SkitRenderer *renderer = skit_renderer_new(width, height, diags);
    require(renderer, "%s", skit_diags_text(diags, SKIT_ERROR));
    return renderer;
}

static void assert_same(Picture a, Picture b)
{
    for (int i = 0; i < a.width * a.height; i++)
        require(!memcmp(&a.pixels[i], &b.pixels[i], sizeof(SkitColor)), "(%d, %d) differs",
                i % a.width, i / a.width);
}

/* What an encoder does: it takes only the rectangles that it is told have changed. */
static void patch(Picture kept, const SkitPixels *pixels)
{
    for (size_t i = 0; i < pixels->changed_count; i++) {
        SkitRect rect = pixels->changed[i];
        int right = rect.x + rect.width, bottom = rect.y + rect.height;
        assert_true(rect.x % 16 == 0 && (right % 16 == 0 || right == kept.width));
        assert_true(rect.y % 16 == 0 && (bottom % 16 == 0 || bottom == kept.height));
        for (int y = rect.y; y < bottom; y++)
            memcpy(&kept.pixels[y * kept.width + rect.x],
                   pixels->rgba + y * pixels->stride + rect.x * sizeof(SkitColor),
                   rect.width * sizeof(SkitColor));
    }
}

/* Each frame must equal a whole redraw on another renderer, which has drawn other things. */
static void play_random_shots(int shot_count, int frames_a_shot)
{
    SkitRng rng = skit_rng_for(7, "shots");
    SkitRenderer *renderer = new_renderer(WIDTH, HEIGHT);
    SkitDrawList *list = skit_draw_list_new(WIDTH, HEIGHT);
    Picture kept = {WIDTH, HEIGHT, SKIT_NEW_ARRAY(arena, SkitColor, (size_t)WIDTH * HEIGHT)};
    SkitText text = {"Bridge", {{120, 110}}, {{200, 40}}, 18, any_color(&rng), {9, 9, 9, 150}};
    SkitPart parts[PART_COUNT];
    for (size_t i = 0; i < PART_COUNT; i++)
        parts[i] = any_part(&rng);

    for (int frame = 0; frame < shot_count * frames_a_shot; frame++) {
        if (frame % frames_a_shot == 0) {
            draw_any_set(list, &rng);
            assert_true(skit_render_plate(renderer, list, diags));
        }
        for (size_t changes = 1 + skit_rng_below(&rng, 4); changes > 0; changes--)
            change_something(parts, &text, &rng);
        draw_parts(list, parts, &text);
        SkitPixels pixels;
        assert_true(skit_render_frame(renderer, list, &pixels, diags));
        patch(kept, &pixels);
        assert_same(kept, picture_from_pixels(arena, &pixels));
        assert_same(kept, picture_of(arena, list));
    }
    skit_draw_list_free(list);
    skit_renderer_free(renderer);
}

static void redrawing_what_changed_equals_redrawing_everything(void **state)
{
    play_random_shots(4, 25);
}

static void only_what_moved_is_redrawn(void **state)
{
    SkitRenderer *renderer = new_renderer(WIDTH, HEIGHT);
    SkitDrawList *list = skit_draw_list_new(WIDTH, HEIGHT);
    const float hand_x[] = {40, 40, 56};
    const SkitRect changed[] = {{0, 0, WIDTH, HEIGHT}, {0}, {32, 32, 32, 16}};
    for (size_t frame = 0; frame < SKIT_COUNT(hand_x); frame++) {
        const SkitForm forms[] = {skit_ellipse(skit_v2(100, 70), 80, 60, 0),
                                  skit_ellipse(skit_v2(hand_x[frame], 40), 5, 5, 0)};
        skit_draw_begin_moving(list);
        for (size_t i = 0; i < SKIT_COUNT(forms); i++)
            skit_draw_part(list, &(SkitPart){{&forms[i], 1}, .fill = {200, 90 * i, 0, 255}});
        SkitPixels pixels;
        assert_true(skit_render_frame(renderer, list, &pixels, diags));
        assert_int_equal(pixels.changed_count, changed[frame].width ? 1 : 0);
        if (pixels.changed_count)
            assert_memory_equal(pixels.changed, &changed[frame], sizeof(SkitRect));
    }
    skit_draw_list_free(list);
    skit_renderer_free(renderer);
}

/* How far a point is outside a form: negative inside, though not by the true amount. These search
 * along each outline, and share nothing with the renderer. */
static float distance_to_discs(const SkitForm *form, SkitVec2 point)
{
    enum { STEPS = 400 };
    float least = INFINITY;
    for (int i = 0; i <= STEPS; i++) {
        float t = (float)i / STEPS, s = 1 - t, x = 0, y = 0, radius = 0;
        const float weights[][3] = {{s, t}, {s * s, 2 * s * t, t * t}};
        for (int k = 0; k < form->count; k++) {
            float weight = weights[form->kind == SKIT_FORM_CURVE][k];
            x += weight * form->points[k].x;
            y += weight * form->points[k].y;
            radius += weight * form->radii[k];
        }
        least = fminf(least, hypotf(point.x - x, point.y - y) - radius);
    }
    return least;
}

static float distance_to_outline(const SkitVec2 *corners, int count, SkitVec2 point)
{
    float least = INFINITY;
    bool inside = true;
    for (int i = 0; i < count; i++) {
        SkitVec2 side = glms_vec2_sub(corners[(i + 1) % count], corners[i]);
        SkitVec2 offset = glms_vec2_sub(point, corners[i]);
        float t = glm_clamp_zo(glms_vec2_dot(offset, side) / glms_vec2_norm2(side));
        least = fminf(least, glms_vec2_distance(offset, glms_vec2_scale(side, t)));
        inside &= glms_vec2_cross(side, offset) > 0;
    }
    return inside ? -least : least;
}

static float distance_to_form(const SkitForm *form, SkitVec2 point)
{
    if (form->kind == SKIT_FORM_POLYGON)
        return distance_to_outline(form->points, form->count, point) - form->radii[0];
    if (form->kind != SKIT_FORM_ELLIPSE)
        return distance_to_discs(form, point);
    SkitVec2 rim[128];
    for (int i = 0; i < 128; i++)
        rim[i] = skit_v2(form->radii[0] * cosf((float)i * GLM_PIf / 64),
                         form->radii[1] * sinf((float)i * GLM_PIf / 64));
    point = glms_vec2_rotate(glms_vec2_sub(point, form->points[0]), -glm_rad(form->angle_deg));
    return distance_to_outline(rim, 128, point);
}

static float coverage_of(SkitShape shape, SkitVec2 point, float grown_px)
{
    float least = INFINITY;
    for (size_t i = 0; i < shape.count; i++)
        least = fminf(least, distance_to_form(&shape.forms[i], point));
    return glm_clamp_zo(0.5f + grown_px - least);
}

/* How much of a pixel is fill, shade and ink, by draw.h's words. */
static SkitVec3 paint_at(const SkitPart *part, SkitVec2 point)
{
    float body = coverage_of(part->shape, point, 0);
    float lit = fminf(coverage_of(part->shape, glms_vec2_sub(point, part->light_px), 0), body);
    float outer = coverage_of(part->shape, point, part->ink_px);
    float shown = fminf(part->within.count ? coverage_of(part->within, point, 0) : 1,
                        1 - coverage_of(part->without, point, 0));
    SkitVec3 layers = glms_vec3_clamp(skit_v3(lit, body, outer), 0, shown);
    return skit_v3(layers.x, layers.y - layers.x,
                   (layers.z - layers.y) * (1 - coverage_of(part->ink_without, point, 0)));
}

/* Cutting a part into squares must lose none of it, however crowded its edges are. */
static void any_part_is_drawn_as_it_is_defined(void **state)
{
    SkitRng rng = skit_rng_for(11, "parts");
    SkitDrawList *list = skit_draw_list_new(WIDTH, HEIGHT);
    int painted = 0;
    for (int i = 0; i < 100; i++) {
        SkitPart part = any_part(&rng);
        part.fill = SKIT_RGB(0xff0000);
        part.shade = SKIT_RGB(0x00ff00);
        part.ink = SKIT_RGB(0x0000ff);
        skit_draw_begin_moving(list);
        skit_draw_part(list, &part);
        Picture picture = picture_of(arena, list);
        for (int k = 0; k < 60; k++) {
            SkitBounds box = skit_form_bounds(&part.shape.forms[k % part.shape.count]);
            int x =
                (int)glm_clamp(skit_rng_between(&rng, box.low.x - 3, box.high.x + 3), 0, WIDTH - 1);
            int y = (int)glm_clamp(skit_rng_between(&rng, box.low.y - 3, box.high.y + 3), 0,
                                   HEIGHT - 1);
            SkitVec3 wanted = paint_at(&part, skit_v2((float)x + 0.5f, (float)y + 0.5f));
            SkitColor seen = picture_at(picture, x, y);
            SkitVec3 levels = glms_vec3_divs(skit_v3(seen.r, seen.g, seen.b), 255);
            require(glms_vec3_distance(levels, wanted) < 0.2f, "part %d is wrong at (%d, %d)", i, x,
                    y);
            painted += seen.r || seen.g || seen.b;
        }
    }
    assert_between(painted, 1000, 5000);
    skit_draw_list_free(list);
}

static void move_shape(SkitShape shape, SkitVec2 by)
{
    SkitForm *forms = (SkitForm *)shape.forms;
    for (size_t i = 0; i < shape.count; i++)
        for (int k = 0; k < forms[i].count; k++)
            forms[i].points[k] = glms_vec2_add(forms[i].points[k], by);
}

static void a_part_looks_the_same_wherever_it_falls_on_the_cells(void **state)
{
    enum { RIGHT_PX = 7, DOWN_PX = 10 };
    SkitRng rng = skit_rng_for(17, "cells");
    SkitDrawList *list = skit_draw_list_new(WIDTH, HEIGHT);
    for (int i = 0; i < 60; i++) {
        SkitPart part = any_part(&rng);
        Picture pictures[2];
        for (int k = 0; k < 2; k++) {
            skit_draw_begin_moving(list);
            skit_draw_part(list, &part);
            pictures[k] = picture_of(arena, list);
            const SkitShape shapes[] = {part.shape, part.within, part.without, part.ink_without};
            for (size_t s = 0; s < SKIT_COUNT(shapes); s++)
                move_shape(shapes[s], skit_v2(RIGHT_PX, DOWN_PX));
        }
        for (int y = 0; y < HEIGHT - DOWN_PX; y++)
            for (int x = 0; x < WIDTH - RIGHT_PX; x++)
                require(abs(picture_at(pictures[0], x, y).g -
                            picture_at(pictures[1], x + RIGHT_PX, y + DOWN_PX).g) <= 4,
                        "part %d changes at (%d, %d)", i, x, y);
    }
    skit_draw_list_free(list);
}

/* Skipping what is covered, and drawing stamps out of turn, must not show. */
static void a_heap_of_parts_is_each_painted_over_the_last(void **state)
{
    SkitRng rng = skit_rng_for(13, "heap");
    SkitDrawList *alone = skit_draw_list_new(WIDTH, HEIGHT),
                 *heap = skit_draw_list_new(WIDTH, HEIGHT);
    float *reds = SKIT_NEW_ARRAY(arena, float, (size_t)WIDTH *HEIGHT);
    for (int i = 0; i < 150; i++) {
        /* Alone on black, a part's green is how much of each pixel it covers. */
        SkitPart part = any_part(&rng);
        part.order_m = 0;
        part.fill.g = part.shade.g = part.ink.g = 255;
        skit_draw_part(heap, &part);
        skit_draw_begin_moving(alone);
        skit_draw_part(alone, &part);
        const SkitColor *own = picture_of(arena, alone).pixels;
        for (int k = 0; k < WIDTH * HEIGHT; k++)
            reds[k] = (float)own[k].r + reds[k] * (1 - (float)own[k].g / 255);
    }
    const SkitColor *seen = picture_of(arena, heap).pixels;
    for (int k = 0; k < WIDTH * HEIGHT; k++)
        require(fabsf((float)seen[k].r - reds[k]) < 12, "(%d, %d) is %d, not %.0f", k % WIDTH,
                k / WIDTH, seen[k].r, reds[k]);
    skit_draw_list_free(alone);
    skit_draw_list_free(heap);
}

static void frames_may_be_4k_or_portrait_or_tiny(void **state)
{
    const int sizes[][2] = {{3840, 2160}, {1080, 1920}, {2, 2}};
    for (size_t i = 0; i < SKIT_COUNT(sizes); i++) {
        int width = sizes[i][0], height = sizes[i][1];
        SkitDrawList *list = skit_draw_list_new(width, height);
        SkitForm corner = skit_ellipse(skit_draw_list_size(list), 1.5f, 1.5f, 0);
        skit_draw_part(list, &(SkitPart){{&corner, 1}, .fill = SKIT_RGB(0xff0000)});
        Picture picture = picture_of(arena, list);
        assert_int_equal(picture_at(picture, width - 1, height - 1).r, 255);
        assert_int_equal(picture_at(picture, 0, 0).r, 0);
        skit_draw_list_free(list);
    }
    assert_null(skit_renderer_new(1 << 20, 720, diags));
    assert_reported("render.too_large");
}

static void the_validation_layer_has_nothing_to_say(void **state)
{
    const char *log = scratch_path("validation.log"), *settings = scratch_path("layer.txt");
    const char *lines =
        skit_format(arena,
                    "khronos_validation.log_filename = %s\n"
                    "khronos_validation.debug_action = VK_DBG_LAYER_ACTION_LOG_MSG\n"
                    "khronos_validation.report_flags = error,warn,perf\n"
                    "khronos_validation.enables = "
                    "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT\n",
                    log);
    assert_true(g_file_set_contents(settings, lines, -1, NULL));
    play_random_shots(1, 1); /* So that the renderer compared with is open before the layer is. */
    g_setenv("VK_LAYER_SETTINGS_PATH", settings, true);
    g_setenv("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation", true);
    play_random_shots(2, 4);
    g_unsetenv("VK_INSTANCE_LAYERS");

    char *text = NULL;
    require(g_file_get_contents(log, &text, NULL, NULL),
            "the layer did not run: install vulkan-validationlayers");
    assert_string_equal(skit_adopt(arena, text), "");
}

static void with_no_driver_it_says_what_to_install(void **state)
{
    g_setenv("VK_DRIVER_FILES", scratch_path("no_such_driver.json"), true);
    SkitRenderer *renderer = skit_renderer_new(WIDTH, HEIGHT, diags);
    g_unsetenv("VK_DRIVER_FILES");
    assert_null(renderer);
    assert_reported("render.no_vulkan");
    assert_non_null(
        strstr(skit_diags_find(diags, "render.no_vulkan")->hint, "mesa-vulkan-drivers"));
}

/* One disc creeps, one leaps and one changes its colour, each in a row of cells of its own. */
static void a_draft_lets_nothing_fall_behind_by_more_than_its_slack(void **state)
{
    SkitRenderer *renderer = new_renderer(WIDTH, HEIGHT);
    SkitDrawList *list = skit_draw_list_new(WIDTH, HEIGHT);
    skit_draw_begin_still(list, &(SkitCamera){skit_v3(0, 0, 5), skit_v3(0, 0, 0), 40});
    skit_renderer_slacken(renderer, (SkitSlack){.cell_px = 0.5f});
    for (int frame = 0; frame < 10; frame++) {
        const float xs[] = {23 + 0.2f * (float)frame, frame % 2 ? 24.0f : 23.0f, 23};
        skit_draw_begin_moving(list);
        for (int i = 0; i < 3; i++) {
            SkitForm disc = skit_ellipse(skit_v2(xs[i], 8 + 32 * (float)i), 4, 4, 0);
            skit_draw_part(list, &(SkitPart){{&disc, 1}, {200, i == 2 ? frame : 0, 0, 255}});
        }
        SkitPixels pixels;
        assert_true(skit_render_frame(renderer, list, &pixels, diags));
        bool redrawn[3] = {0};
        for (size_t i = 0; i < pixels.changed_count; i++)
            redrawn[pixels.changed[i].y / 32] = true;
        if (frame)
            assert_memory_equal(redrawn, ((bool[]){frame % 3 == 0, true, true}), sizeof redrawn);
    }
    skit_draw_list_free(list);
    skit_renderer_free(renderer);
}

static void a_draft_holds_a_whole_frame_until_something_moves_far_or_leaves(void **state)
{
    SkitRenderer *renderer = new_renderer(WIDTH, HEIGHT);
    SkitDrawList *list = skit_draw_list_new(WIDTH, HEIGHT);
    skit_draw_begin_still(list, &(SkitCamera){skit_v3(0, 0, 5), skit_v3(0, 0, 0), 40});
    skit_renderer_slacken(renderer, (SkitSlack){.frame_px = 2, .cell_px = 0.5f});
    char drawn[9] = {0};
    for (int frame = 0; frame < 8; frame++) {
        skit_draw_begin_moving(list);
        for (int i = 0; i < (frame < 7 ? 2 : 1); i++) {
            SkitForm disc =
                skit_ellipse(skit_v2(20 + 0.8f * (float)frame, 20 + 50 * (float)i), 9, 9, 0);
            skit_draw_part(list, &(SkitPart){{&disc, 1}, {200, 0, 0, 255}});
        }
        SkitPixels pixels;
        assert_true(skit_render_frame(renderer, list, &pixels, diags));
        drawn[frame] = pixels.changed_count ? 'x' : '.';
    }
    assert_string_equal(drawn, "x..x..xx");
    skit_draw_list_free(list);
    skit_renderer_free(renderer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_draft_holds_a_whole_frame_until_something_moves_far_or_leaves),
        TEST(a_draft_lets_nothing_fall_behind_by_more_than_its_slack),
        TEST(redrawing_what_changed_equals_redrawing_everything),
        TEST(only_what_moved_is_redrawn),
        TEST(any_part_is_drawn_as_it_is_defined),
        TEST(a_part_looks_the_same_wherever_it_falls_on_the_cells),
        TEST(a_heap_of_parts_is_each_painted_over_the_last),
        TEST(the_validation_layer_has_nothing_to_say),
        TEST(frames_may_be_4k_or_portrait_or_tiny),
        TEST(with_no_driver_it_says_what_to_install),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
