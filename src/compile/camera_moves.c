/* Pans and pushes. The eye never moves, so one plate serves the whole shot. */
#include "compile/composition.h"

static const float push_share = 0.14f; /* Of the frame's height, over the whole shot. */
static const float worth_panning =
    0.8f; /* A pan has to frame them this much tighter than a still. */
static const float pan_lead_sec = 0.2f;

static float zoomed_deg(float fov_deg, float scale)
{
    return skit_round(glm_clamp(glm_deg(2 * atanf(tanf(glm_rad(fov_deg) / 2) * scale)), 2, 120));
}

/* It closes on the eyes, which keep their place in the frame, and ends no closer than the head
 * allows. */
void skit_add_push(SkitCompiler *c, const SkitComposition *k, SkitShot *shot)
{
    const SkitCamera *from = &shot->camera;
    SkitView view = skit_view_of(from, c->timeline->aspect);
    SkitVec3 point = k->single ? k->single->eyes : k->middle;
    float depth_m = fmaxf(skit_view_project(&view, point).z, 0.2f);
    SkitVec3 target = skit_along(view.eye, view.forward, depth_m);
    if (k->single && k->size > SKIT_CU)
        point.y = k->single->crown.y;
    SKIT_PUSH(c->arena, shot->moves,
              (SkitCameraMove){shot->start_frame, shot->end_frame - 1,
                               skit_round_v3(glms_vec3_lerp(target, point, push_share)),
                               zoomed_deg(from->fov_deg, 1 - push_share)});
}

/* From when the first of the subjects sets off to when the last arrives. */
static SkitSpan time_of_walks(const SkitCompiler *c, const SkitShotPlan *plan)
{
    SkitSpan span = {plan->end_frame, plan->start_frame};
    SKIT_EACH (const SkitPlayer, player, c->players) {
        const SkitActor *track = player->track;
        size_t i = SKIT_BEGUN(track->walks, plan->end_frame - 1);
        for (; (plan->subjects & player->bit) && i > 0 &&
               track->walks.items[i - 1].end_frame > plan->start_frame;
             i--) {
            span.start_frame = MIN(span.start_frame, track->walks.items[i - 1].start_frame);
            span.end_frame = MAX(span.end_frame, track->walks.items[i - 1].end_frame);
        }
    }
    int32_t lead = skit_frames(c, pan_lead_sec);
    return (SkitSpan){MAX(span.start_frame - lead, plan->start_frame),
                      MIN(span.end_frame + lead, plan->end_frame - 1)};
}

/* The composition of some of the shot's moments. */
static SkitComposition part_of(SkitArena *scratch, const SkitComposition *k, size_t first,
                               size_t count)
{
    SkitComposition part = {k->c, k->plan, .moments = k->moments + first, .moment_count = count};
    skit_compose_at_size(scratch, &part, k->size);
    return part;
}

static bool follows(SkitArena *scratch, const SkitComposition *k, const SkitShot *shot)
{
    for (size_t i = 0; i < k->moment_count; i++) {
        SkitComposition moment = part_of(scratch, k, i, 1);
        SkitCamera camera = skit_camera_at(shot, k->moments[i].sample.frame);
        SkitView view = skit_view_of(&camera, k->c->timeline->aspect);
        if (!moment.empty && !skit_holds_everything(&moment, &view))
            return false;
    }
    return true;
}

void skit_try_pan(SkitArena *scratch, SkitCompiler *c, const SkitComposition *k, SkitShot *shot)
{
    SkitSpan span = time_of_walks(c, k->plan);
    if (skit_seconds(c, span.end_frame - span.start_frame) < 1.5f)
        return;
    size_t before = 1, after = 1;
    while (before < k->moment_count && k->moments[before].sample.frame <= span.start_frame)
        before++;
    while (after < k->moment_count &&
           k->moments[k->moment_count - 1 - after].sample.frame >= span.end_frame)
        after++;
    SkitComposition start = part_of(scratch, k, 0, before);
    SkitComposition end = part_of(scratch, k, k->moment_count - after, after);
    /* Through a door there is nobody to frame, so the moment nearest to it stands in. */
    while (start.empty && ++before < k->moment_count)
        start = part_of(scratch, k, 0, before);
    while (end.empty && ++after < k->moment_count)
        end = part_of(scratch, k, k->moment_count - after, after);
    if (start.empty || end.empty)
        return;

    SkitShot panned = *shot;
    SkitCamera to = skit_fit_lens(&end, shot->camera.position);
    panned.camera = skit_fit_lens(&start, shot->camera.position);
    SKIT_PUSH(c->arena, panned.moves,
              (SkitCameraMove){span.start_frame, span.end_frame, to.target});
    for (int wider = 0; wider < 4; wider++) {
        float fov_deg = zoomed_deg(fmaxf(panned.camera.fov_deg, to.fov_deg), wider ? 1.08f : 1);
        panned.camera.fov_deg = panned.moves.items[0].fov_deg = fov_deg;
        if (fov_deg < worth_panning * shot->camera.fov_deg && follows(scratch, k, &panned)) {
            *shot = panned;
            return;
        }
    }
}
