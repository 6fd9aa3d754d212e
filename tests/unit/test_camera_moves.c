/* Pans, pushes, fades and dissolves, in pixels and in levels out of 255. */
#include <glib.h>

#include "base/file.h"
#include "pipeline/painter.h"
#include "pipeline/plates.h"
#include "stage/stage.h"
#include "support/check.h"
#include "support/picture.h"

enum { WIDTH = 200, HEIGHT = 114, LONGEST_SIDE = 4096 };

/* Frames of the frozen Timeline. */
enum { MOVE_START = 150, MOVE_END = 230, DISSOLVE_START = 402, TRANSITION = 12 };

static SkitPictureDesc frozen(void)
{
    const char *path = source_path("tests/reference/frozen.timeline.json");
    const SkitTimeline *timeline =
        skit_timeline_read(arena, skit_read_text(arena, path, diags), path, diags);
    assert_non_null(timeline);
    return (SkitPictureDesc){timeline, skit_poser_new(arena, &timeline->library, diags), WIDTH,
                             HEIGHT};
}

static SkitPixels painted(SkitPainter *painter, int32_t frame)
{
    SkitPixels pixels;
    require(skit_paint(painter, frame, &pixels, diags), "%s", skit_diags_text(diags, SKIT_ERROR));
    return pixels;
}

static Picture picture_of_frame(SkitPainter *painter, int32_t frame)
{
    SkitPixels pixels = painted(painter, frame);
    return picture_from_pixels(arena, &pixels);
}

static double mean_difference(Picture a, Picture b)
{
    double sum = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        sum += abs(a.pixels[i].r - b.pixels[i].r) + abs(a.pixels[i].g - b.pixels[i].g) +
               abs(a.pixels[i].b - b.pixels[i].b);
    return sum / (3 * WIDTH * HEIGHT);
}

/* As the encoder does: only the rectangles that are said to have changed are taken. */
static Picture played_through(SkitPainter *painter, Picture kept, int32_t first, int32_t last)
{
    for (int32_t frame = first; frame <= last; frame++) {
        SkitPixels pixels = painted(painter, frame);
        for (const SkitRect *r = pixels.changed; r < pixels.changed + pixels.changed_count; r++)
            for (int y = r->y; y < r->y + r->height; y++)
                memcpy(&kept.pixels[y * WIDTH + r->x],
                       pixels.rgba + y * pixels.stride + r->x * sizeof(SkitColor),
                       r->width * sizeof(SkitColor));
    }
    return kept;
}

static void a_frame_is_the_same_however_it_is_come_to(void **state)
{
    SkitPictureDesc desc = frozen();
    SkitPainter *playing = skit_painter_new(&desc, diags),
                *jumping = skit_painter_new(&desc, diags);
    Picture kept = {WIDTH, HEIGHT, SKIT_NEW_ARRAY(arena, SkitColor, (size_t)WIDTH * HEIGHT)};
    const SkitSpan runs[] = {{0, 5},     {6, 15},    {146, 153}, {184, 196},
                             {228, 235}, {400, 407}, {408, 417}, {472, 481}};
    for (size_t i = 0; i < SKIT_COUNT(runs); i++) {
        played_through(playing, kept, runs[i].start_frame, runs[i].end_frame);
        painted(jumping, 300);
        assert_near(mean_difference(kept, picture_of_frame(jumping, runs[i].end_frame)), 0, 0);
    }
    skit_painter_free(playing);
    skit_painter_free(jumping);
}

static void a_warped_frame_matches_one_drawn_from_its_own_camera(void **state)
{
    SkitPictureDesc desc = frozen();
    SkitPainter *painter = skit_painter_new(&desc, diags);
    SkitPosedFrame *posed = SKIT_NEW(arena, SkitPosedFrame);
    SkitDrawList *list = skit_draw_list_new(WIDTH, HEIGHT);
    for (int32_t frame = MOVE_START; frame <= MOVE_END; frame += 20) {
        Picture warped = picture_of_frame(painter, frame);
        skit_stage_still(skit_painter_sample(painter), list);
        skit_pose_frame(desc.poser, skit_painter_sample(painter), posed);
        skit_stage_moving(posed, list);
        assert_between(mean_difference(warped, picture_of(arena, list)), 0, 2.5);
    }
    skit_draw_list_free(list);
    skit_painter_free(painter);
}

static void frames_are_held_except_while_the_camera_moves(void **state)
{
    SkitPictureDesc desc = frozen();
    SkitPainter *painter = skit_painter_new(&desc, diags);
    const int32_t drawings[] = {MOVE_START - 2, MOVE_START + 2, MOVE_END};
    for (size_t i = 0; i < SKIT_COUNT(drawings); i++) {
        painted(painter, drawings[i]);
        assert_int_equal(painted(painter, drawings[i] + 1).changed_count, i == 1);
    }
    SkitPixels after = painted(painter, MOVE_END + 2);
    int area = 0;
    for (size_t i = 0; i < after.changed_count; i++)
        area += after.changed[i].width * after.changed[i].height;
    assert_between(area, 1, 0.8 * WIDTH * HEIGHT);
    skit_painter_free(painter);
}

static Picture mixed(Picture a, Picture b, float share)
{
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        a.pixels[i] = skit_color_mix(a.pixels[i], b.pixels[i], share);
    return a;
}

static void a_fade_ends_in_black_and_a_dissolve_starts_from_the_scene_before(void **state)
{
    SkitPictureDesc desc = frozen();
    SkitPainter *painter = skit_painter_new(&desc, diags);
    Picture black = {WIDTH, HEIGHT, SKIT_NEW_ARRAY(arena, SkitColor, (size_t)WIDTH * HEIGHT)};
    assert_near(mean_difference(picture_of_frame(painter, 0), black), 0, 0);
    assert_near(mean_difference(picture_of_frame(painter, desc.timeline->frames - 1), black), 0, 0);
    Picture half_dark = mixed(picture_of_frame(painter, TRANSITION), black, 0.5f);
    assert_between(mean_difference(picture_of_frame(painter, TRANSITION / 2), half_dark), 0, 0.6);

    Picture before = picture_of_frame(painter, DISSOLVE_START - 1);
    assert_near(mean_difference(picture_of_frame(painter, DISSOLVE_START), before), 0, 0);
    Picture blend = mixed(picture_of_frame(painter, DISSOLVE_START + TRANSITION), before, 0.5f);
    Picture half_way = picture_of_frame(painter, DISSOLVE_START + TRANSITION / 2);
    assert_between(mean_difference(half_way, blend), 0, 2);
    skit_painter_free(painter);
}

static SkitShot shot_that_turns(SkitCameraMove *move, float turn_deg, float fov_deg)
{
    SkitVec3 target = glms_vec3_scale(skit_facing_vector(180 + turn_deg), 4);
    *move = (SkitCameraMove){10, 58, target, fov_deg};
    return (SkitShot){0, 70, .camera = {{{0, 0, 0}}, {{0, 0, -4}}, 30}, .moves = {move, 1}};
}

/* The light in a row of the frame that a white upright, 1.2 pixels wide, crosses. */
static double weight_of_line(SkitRenderer *renderer, SkitDrawList *frame, const SkitCamera *camera)
{
    SkitPixels pixels;
    require(skit_render_view(renderer, camera, diags) &&
                skit_render_frame(renderer, frame, &pixels, diags),
            "%s", skit_diags_text(diags, SKIT_ERROR));
    const uint8_t *row = pixels.rgba + HEIGHT / 2 * pixels.stride;
    double sum = 0;
    for (size_t x = 0; x < WIDTH; x++)
        sum += row[x * sizeof(SkitColor)];
    return sum;
}

static void a_thin_line_does_not_shimmer_in_a_slow_pan(void **state)
{
    SkitCameraMove move;
    SkitShot shot = shot_that_turns(&move, 1, 30);
    SkitPanoramaPlan plan = skit_plan_panorama(&shot, 0, WIDTH, HEIGHT, LONGEST_SIDE);
    SkitDrawList *whole = skit_draw_list_new(plan.width, plan.height);
    skit_draw_begin_still(whole, &plan.camera);
    float width_m = 1.2f / (HEIGHT * skit_view_of(&shot.camera, 1).focal);
    SkitVertex corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] =
            (SkitVertex){skit_v3(i % 2 ? width_m : 0, i / 2 ? 1 : -1, -1), SKIT_RGB(0xFFFFFF)};
    skit_draw_triangle(whole, SKIT_LAYER_SOLID, corners[0], corners[1], corners[2]);
    skit_draw_triangle(whole, SKIT_LAYER_SOLID, corners[1], corners[2], corners[3]);

    SkitRenderer *renderer = skit_renderer_new(WIDTH, HEIGHT, diags);
    SkitDrawList *frame = skit_draw_list_new(WIDTH, HEIGHT);
    assert_true(renderer && skit_render_panorama(renderer, whole, diags));
    double least = INFINITY, most = 0;
    for (int32_t at = move.start_frame; at <= move.end_frame; at++) {
        SkitCamera camera = skit_camera_at(&shot, at);
        double weight = weight_of_line(renderer, frame, &camera);
        least = fmin(least, weight);
        most = fmax(most, weight);
    }
    assert_between(least, 255, 1.4 * 255);
    assert_between(most / least, 1, 1.1);
    skit_draw_list_free(frame);
    skit_draw_list_free(whole);
    skit_renderer_free(renderer);
}

static void assert_covered(const SkitPanoramaPlan *plan, SkitCamera camera)
{
    SkitView view = skit_view_of(&camera, 16.0f / 9);
    SkitView whole = skit_view_of(&plan->camera, (float)plan->width / (float)plan->height);
    for (int i = 0; i < 4; i++) {
        SkitVec3 corner =
            skit_along(view.forward, view.right, (i % 2 ? 0.5f : -0.5f) * view.aspect / view.focal);
        SkitVec3 at = skit_view_project(
            &whole, skit_along(corner, view.up, (i / 2 ? 0.5f : -0.5f) / view.focal));
        assert_between(at.x, 0, 1);
        assert_between(at.y, 0, 1);
    }
}

/* How many panoramas a 720p shot takes, each of which must cover its frames in bounded memory. */
static int panoramas_for(float turn_deg, float fov_deg)
{
    SkitCameraMove move;
    SkitShot shot = shot_that_turns(&move, turn_deg, fov_deg);
    int count = 0;
    SkitSpan span = {0};
    for (int32_t frame = 0; frame < shot.end_frame; frame++) {
        SkitPanoramaPlan plan = skit_plan_panorama(&shot, frame, 1280, 720, LONGEST_SIDE);
        if (frame == span.end_frame) {
            span = (SkitSpan){frame, plan.frames.end_frame};
            count++;
        }
        assert_memory_equal(&plan.frames, &span, sizeof span);
        assert_between(plan.width * plan.height, 1280 * 720, 5.1 * 1280 * 720);
        assert_covered(&plan, skit_camera_at(&shot, frame));
    }
    return count;
}

static void only_a_wide_move_takes_more_than_one_panorama(void **state)
{
    assert_int_equal(panoramas_for(15, 30), 1);
    assert_int_equal(panoramas_for(0, 23), 1);
    assert_between(panoramas_for(60, 30), 2, 6);
    assert_between(panoramas_for(170, 120), 2, 49);
    assert_between(panoramas_for(-20, 2), 2, 49);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_frame_is_the_same_however_it_is_come_to),
        TEST(a_warped_frame_matches_one_drawn_from_its_own_camera),
        TEST(frames_are_held_except_while_the_camera_moves),
        TEST(a_fade_ends_in_black_and_a_dissolve_starts_from_the_scene_before),
        TEST(a_thin_line_does_not_shimmer_in_a_slow_pan),
        TEST(only_a_wide_move_takes_more_than_one_panorama),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
