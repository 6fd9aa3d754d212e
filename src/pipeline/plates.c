#include "pipeline/plates.h"

#include <glib.h>

#include "timeline/sampler.h"

/* A panorama's pixels to one of the frame's, along a side. With fewer, a line softens and sharpens
 * as it slides across them; with more, some are stepped over and an edge crawls. */
static const float least_density = 1.4f, most_density = 2.2f;
static const float most_area_frames = 5;
static const float margin_px = 2;
/* A flat picture cannot show what is beside its eye. */
static const float least_ahead = 0.1f;

/* The frames on which the camera has moved, after the first of a span. */
typedef struct {
    const SkitShot *shot;
    SkitSpan span;
} Take;

/* Zero, after the last. */
static int32_t next_moved(Take take, int32_t after)
{
    SKIT_EACH (const SkitCameraMove, move, take.shot->moves) {
        int32_t frame = MAX(after, move->start_frame) + 1;
        if (after < move->end_frame || after <= move->start_frame)
            return frame < take.span.end_frame ? frame : 0;
    }
    return 0;
}

/* Half way between the farthest that the camera turns to either side, and up and down. */
static SkitCamera middle_camera(Take take)
{
    int32_t frame = take.span.start_frame;
    SkitCamera first = skit_camera_at(take.shot, frame);
    float first_deg = skit_facing_toward(first.position, first.target);
    SkitVec2 low = {{INFINITY, INFINITY}}, high = {{-INFINITY, -INFINITY}};
    do {
        SkitCamera camera = skit_camera_at(take.shot, frame);
        SkitVec2 aim =
            skit_v2(skit_wrap_deg(skit_facing_toward(camera.position, camera.target) - first_deg),
                    atan2f(camera.target.y - camera.position.y,
                           skit_floor_distance(camera.position, camera.target)));
        low = glms_vec2_minv(low, aim);
        high = glms_vec2_maxv(high, aim);
    } while ((frame = next_moved(take, frame)));

    SkitVec2 aim = glms_vec2_lerp(low, high, 0.5f);
    SkitVec3 way = glms_vec3_scale(skit_facing_vector(first_deg + aim.x), cosf(aim.y));
    way.y = sinf(aim.y);
    return (SkitCamera){first.position, skit_along(first.position, way, 100), first.fov_deg};
}

/* What a take's frames cover, on a plane one metre before the middle camera. */
typedef struct {
    SkitVec2 reach_m;
    float finest_m, coarsest_m; /* A pixel of the frame. */
} Coverage;

static Coverage coverage_of(Take take, const SkitCamera *middle, SkitVec2 frame_px)
{
    SkitView plane = skit_view_of(middle, 1);
    Coverage coverage = {.finest_m = INFINITY};
    int32_t frame = take.span.start_frame;
    do {
        SkitCamera camera = skit_camera_at(take.shot, frame);
        SkitView view = skit_view_of(&camera, 1);
        float pixel_m = 1 / (view.focal * frame_px.y);
        SkitVec2 half_m = glms_vec2_scale(frame_px, pixel_m / 2);
        for (int i = 0; i < 4; i++) {
            SkitVec3 ray = skit_along(view.forward, view.right, i % 2 ? half_m.x : -half_m.x);
            ray = skit_along(ray, view.up, i / 2 ? half_m.y : -half_m.y);
            float ahead = fmaxf(glms_vec3_dot(ray, plane.forward), least_ahead);
            SkitVec2 at_m = skit_v2(fabsf(glms_vec3_dot(ray, plane.right)) / ahead,
                                    fabsf(glms_vec3_dot(ray, plane.up)) / ahead);
            coverage.reach_m = glms_vec2_maxv(coverage.reach_m, at_m);
            coverage.finest_m = fminf(coverage.finest_m, pixel_m / (ahead * ahead));
            coverage.coarsest_m = fmaxf(coverage.coarsest_m, pixel_m / (ahead * ahead));
        }
    } while ((frame = next_moved(take, frame)));
    return coverage;
}

/* A move is at its fastest in its middle, which hides the change from one panorama to the next.
 * Zero where the camera never moves. */
static int32_t middle_moved(Take take)
{
    int32_t count = 0, frame = take.span.start_frame;
    while ((frame = next_moved(take, frame)))
        count++;
    frame = take.span.start_frame;
    for (int32_t i = 0; i <= count / 2; i++)
        frame = next_moved(take, frame);
    return frame;
}

static float middle_fov_deg(const SkitShot *shot)
{
    float least_deg = shot->camera.fov_deg, most_deg = least_deg;
    SKIT_EACH (const SkitCameraMove, move, shot->moves) {
        least_deg = fminf(least_deg, move->fov_deg);
        most_deg = fmaxf(most_deg, move->fov_deg);
    }
    return sqrtf(least_deg * most_deg);
}

SkitPanoramaPlan skit_plan_panorama(const SkitShot *shot, int32_t frame, int width, int height,
                                    int longest_side)
{
    SkitVec2 frame_px = skit_v2((float)width, (float)height);
    Take take = {shot, {shot->start_frame, shot->end_frame}};
    for (;;) {
        SkitCamera camera = middle_camera(take);
        Coverage coverage = coverage_of(take, &camera, frame_px);
        SkitVec2 size_m = glms_vec2_scale(coverage.reach_m, 2);
        float wanted = least_density / coverage.finest_m;
        float affordable =
            fminf(sqrtf(most_area_frames * frame_px.x * frame_px.y / (size_m.x * size_m.y)),
                  ((float)longest_side - 2 * margin_px) / fmaxf(size_m.x, size_m.y));
        bool fits = wanted <= affordable && wanted * coverage.coarsest_m <= most_density;
        int32_t middle = fits ? 0 : middle_moved(take);
        if (middle) {
            *(frame < middle ? &take.span.end_frame : &take.span.start_frame) = middle;
            continue;
        }
        float pixels_per_m = fminf(wanted, affordable);
        SkitPanoramaPlan plan = {take.span, camera, (int)(size_m.x * pixels_per_m + 2 * margin_px),
                                 (int)(size_m.y * pixels_per_m + 2 * margin_px),
                                 middle_fov_deg(shot)};
        plan.camera.fov_deg = 2 * glm_deg(atanf((float)plan.height / 2 / pixels_per_m));
        return plan;
    }
}
