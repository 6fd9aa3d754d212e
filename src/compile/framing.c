/* Tries cameras all round a shot's subjects, inside the room, and keeps the one that costs least.
 */
#include "compile/composition.h"
#include "compile/sightlines.h"

static const float wide_fov_deg = 36, close_fov_deg = 26;
static const float wide_height_m = 1.42f;
static const float longest_still_sec = 15;
static const float off_wall_m = 0.15f;
static const float best_face_deg = 38; /* Between the lens and the way that a subject looks. */
enum { search_step_deg = 10, house_deg = 80 };

/* Costs are in one currency: 1 is a slightly worse picture, and 20 is a broken rule. */
static const float broken_rule = 20;

typedef struct {
    const SkitComposition *k;
    const SkitShot *before; /* NULL in a scene's first shot. */
    SkitShot shot;          /* All but its camera. */
} Search;

/* Lenses are given for a frame's shorter side. */
static float lens_deg(const SkitComposition *k, float fov_deg)
{
    return glm_deg(2 * atanf(tanf(glm_rad(fov_deg) / 2) / fminf(k->c->timeline->aspect, 1)));
}

static float off_axis_deg(SkitVec3 from, float facing_deg, SkitVec3 eye)
{
    return fabsf(skit_wrap_deg(skit_facing_toward(from, eye) - facing_deg));
}

static float subject_cost(const SkitComposition *k, const SkitPosedFrame *posed,
                          const SkitPosedActor *actor, SkitVec3 eye)
{
    const SkitActorState *state = actor->state;
    SkitVec3 mouth = actor->eyes;
    mouth.y -= 0.7f * state->character->look.body.head_m;
    bool hidden =
        skit_is_hidden(posed, actor, actor->eyes, eye) || skit_is_hidden(posed, actor, mouth, eye);
    float cost = hidden ? (state->line ? 3 * broken_rule : state->walk.gait ? 2 : 8) : 0;
    if (k->size >= SKIT_MS && skit_is_hidden(posed, actor, actor->joints[SKIT_CHEST], eye))
        cost += 1.5f;
    if (state->walk.gait && !state->line)
        return cost;

    float body_deg = off_axis_deg(state->position, state->facing_deg, eye);
    float gaze_deg =
        off_axis_deg(actor->eyes, skit_facing_toward(skit_v3(0, 0, 0), actor->gaze), eye);
    if (skit_is_lying(actor))
        return cost + fabsf(body_deg - 65) / 15;
    cost += fmaxf(body_deg - 55, 0) / (state->line ? 6.f : 25.f);
    if (state->line && body_deg > 110 && gaze_deg > 100)
        cost += broken_rule;
    if (actor == k->single || state->line)
        cost += fabsf(gaze_deg - best_face_deg) / (k->single ? 22.f : 120.f);
    return cost;
}

/* Somebody who is not the subject, looming in front or cut in half by the frame's edge. */
static float bystander_cost(const SkitComposition *k, const SkitPosedActor *actor,
                            const SkitView *view)
{
    SkitVec3 at = skit_view_project(view, actor->cranium);
    if (at.z < -0.2f)
        return 0;
    float half_width = 0.36f * view->focal / fmaxf(at.z, 0.3f) / view->aspect;
    float outside = fabsf(at.x - 0.5f) - 0.5f;
    if (outside > half_width)
        return 0;
    float nearness = skit_view_project(view, k->middle).z / fmaxf(at.z, 0.3f);
    float cost = nearness > 1.08f ? fminf(8 * (nearness - 1), 10) : 0;
    return cost + (outside > -half_width * 0.7f ? 1.8f : k->single ? 0.5f : 0);
}

static float moment_cost(const SkitComposition *k, const SkitMoment *moment, const SkitView *view)
{
    const SkitPosedFrame *posed = &moment->posed;
    float subjects = 0, others = 0;
    for (size_t i = 0; i < moment->sample.actor_count; i++) {
        const SkitPosedActor *actor = &posed->actors[i];
        if (!actor->state->visible)
            continue;
        if (k->plan->subjects & (1u << i))
            subjects += subject_cost(k, posed, actor, view->eye);
        else if (!k->shoulder || actor->state->track != k->shoulder->state->track)
            others += bystander_cost(k, actor, view) * (actor->state->track->extra ? 0.3f : 1);
    }
    if (k->plan->insert && skit_is_hidden(posed, NULL, k->middle, view->eye))
        subjects += broken_rule;
    return subjects + others;
}

/* Nobody is seen to appear from nowhere, or to vanish, in the wings. */
static float pop_cost(const SkitComposition *k, const SkitView *view)
{
    float cost = 0;
    SKIT_EACH (const SkitActor, actor, k->c->out->actors) {
        SKIT_EACH (const SkitSpan, span, actor->on_stage) {
            const int32_t edges[] = {span->start_frame, span->end_frame};
            for (size_t i = 0; i < SKIT_COUNT(edges); i++) {
                if (edges[i] <= k->plan->start_frame || edges[i] >= k->plan->end_frame)
                    continue;
                SkitVec3 at = skit_vec3_at(&actor->position, edges[i]);
                if (skit_wall_clearance_m(k->c->set, at) > 0 &&
                    skit_in_frame(view, skit_v3(at.x, 1, at.z), -0.06f))
                    cost += 8;
            }
        }
    }
    return cost;
}

/* Furniture round the lens, or close in front of it. */
static float clutter_cost(const SkitComposition *k, SkitVec3 eye)
{
    float cost = 0;
    SKIT_EACH (const SkitElement, element, k->c->obstacles) {
        float below_m = eye.y - element->position.y - element->size_m.y;
        if (below_m < 0.3f && skit_element_clearance_m(element, eye) < 0.25f)
            cost += 2 * broken_rule;
    }
    return cost;
}

static float grammar_cost(Search *search, const SkitCamera *camera)
{
    const SkitShot *before = search->before;
    if (!before)
        return 0;
    const SkitPosedFrame *posed = &search->k->moments[0].posed;
    SkitVec3 from = before->camera.position;
    search->shot.camera = *camera;
    bool crosses = skit_crosses_line(posed, &search->shot.axis, from, camera->position);
    return (crosses ? broken_rule : 0) +
           (skit_is_jump_cut(posed, before, &search->shot) ? broken_rule : 0);
}

static float camera_cost(Search *search, const SkitCamera *camera)
{
    const SkitComposition *k = search->k;
    SkitView view = skit_view_of(camera, k->c->timeline->aspect);
    float total = 0, worst = 0;
    for (size_t i = 0; i < k->moment_count; i++) {
        float cost = moment_cost(k, &k->moments[i], &view);
        total += cost;
        worst = fmaxf(worst, cost);
    }
    float from_house_deg = off_axis_deg(k->middle, 0, camera->position);
    return 0.5f * (total / (float)k->moment_count + worst) +
           from_house_deg / (k->size >= SKIT_LS ? 16.f : 45.f) +
           fmaxf(camera->fov_deg - lens_deg(k, wide_fov_deg), 0) / 8 + pop_cost(k, &view) +
           clutter_cost(k, camera->position) + grammar_cost(search, camera);
}

/* From this side, as far back as the lens wants and the walls allow. */
static SkitCamera camera_from(const SkitComposition *k, float side_deg, float fov_deg)
{
    const SkitSet *set = k->c->set;
    float height_m =
        k->size >= SKIT_LS ? fmaxf(wide_height_m, k->middle.y) : k->eye_level_m - 0.04f;
    height_m = glm_clamp(height_m, 0.45f, skit_or(set->ceiling_m, INFINITY) - off_wall_m);
    SkitVec3 foot = skit_keep_inside(set, skit_v3(k->middle.x, height_m, k->middle.z), off_wall_m);
    SkitVec3 way = skit_facing_vector(side_deg);

    float back_m = k->size >= SKIT_LS ? 5 : 2.5f;
    for (int pass = 0; pass < 2; pass++) {
        float fitted_deg = skit_fit_lens(k, skit_along(foot, way, back_m)).fov_deg;
        back_m = fmaxf(back_m * tanf(glm_rad(fitted_deg) / 2) / tanf(glm_rad(fov_deg) / 2), 0.9f);
    }
    float room_m = 0;
    while (room_m < back_m &&
           skit_wall_clearance_m(set, skit_along(foot, way, room_m + 0.05f)) >= off_wall_m)
        room_m += 0.05f;
    return skit_fit_lens(k, skit_along(foot, way, glm_clamp(room_m, 0.1f, back_m)));
}

typedef struct {
    SkitCamera camera;
    float cost;
} Choice;

static void try_sides(Search *search, int first_deg, int last_deg, float fov_deg, Choice *best)
{
    for (int side_deg = first_deg; side_deg <= last_deg; side_deg += search_step_deg) {
        SkitCamera camera = camera_from(search->k, (float)side_deg, lens_deg(search->k, fov_deg));
        float cost = camera_cost(search, &camera);
        if (cost < best->cost)
            *best = (Choice){camera, cost};
    }
}

static SkitCamera solve(Search *search)
{
    const float good_enough = 5, get_past_fov_deg = 46;
    Choice best = {.cost = INFINITY};
    float fov_deg = search->k->size >= SKIT_LS ? wide_fov_deg : close_fov_deg;
    try_sides(search, -house_deg, house_deg, fov_deg, &best);
    /* Closer in, past whoever is in the way; and last of all from upstage. */
    if (best.cost > good_enough)
        try_sides(search, -house_deg, house_deg, get_past_fov_deg, &best);
    if (best.cost > good_enough)
        try_sides(search, house_deg + search_step_deg, 360 - house_deg - search_step_deg,
                  wide_fov_deg, &best);
    return best.camera;
}

/* From just beside the line to the one who listens, with their head and shoulder at the frame's
 * edge. False, leaving a clean single, where the room has no good place for that. */
static bool solve_over_shoulder(SkitArena *scratch, Search *search, SkitComposition *k,
                                SkitCamera *camera)
{
    const float acceptable = 6.5f;
    const SkitPosedActor *listener = &k->moments->posed.actors[__builtin_ctz(k->plan->over)];
    k->shoulder = listener;
    skit_compose_at_size(scratch, k, k->size);
    int line_deg = (int)skit_facing_toward(k->single->cranium, listener->cranium);
    Choice best = {.cost = INFINITY};
    for (int off_deg = -36; off_deg <= 36; off_deg += 3) {
        SkitCamera tried = camera_from(k, (float)(line_deg + off_deg), lens_deg(k, close_fov_deg));
        SkitView view = skit_view_of(&tried, k->c->timeline->aspect);
        SkitVec3 near = skit_view_project(&view, listener->cranium),
                 far = skit_view_project(&view, k->single->cranium);
        float out = fabsf(near.x - 0.5f),
              apart = fabsf(near.x - far.x) * view.aspect * far.z / view.focal;
        if (near.z < 0.55f * far.z || out < 0.24f || fabsf(near.y - 0.5f) > 0.42f ||
            apart < 0.62f || skit_size_seen(k, &view) != k->size)
            continue;
        float cost = camera_cost(search, &tried) + 8 * fabsf(out - 0.36f);
        if (cost < best.cost)
            best = (Choice){tried, cost};
    }
    if (best.cost < acceptable) {
        *camera = best.camera;
        return true;
    }
    k->shoulder = NULL;
    skit_compose_at_size(scratch, k, k->size);
    return false;
}

/* One of the set's own, if it shows everyone all through and breaks no rule. */
static const SkitSetup *setup_that_serves(Search *search)
{
    const SkitComposition *k = search->k;
    const float serves = 8;
    SKIT_EACH (const SkitSetup, setup, k->c->set->cameras) {
        SkitView view = skit_view_of(&setup->camera, k->c->timeline->aspect);
        if (skit_holds_everything(k, &view) && camera_cost(search, &setup->camera) < serves)
            return setup;
    }
    return NULL;
}

/* A pair who stand far apart need a wider shot than was planned, and it is framed as one. */
static SkitCamera solve_at_true_size(SkitArena *scratch, Search *search, SkitComposition *k)
{
    SkitCamera camera = solve(search);
    while (!k->plan->fixed && k->size < SKIT_LS) {
        SkitView view = skit_view_of(&camera, k->c->timeline->aspect);
        SkitShotSize seen = skit_size_seen(k, &view);
        if (seen == k->size)
            break;
        skit_compose_at_size(scratch, k, seen);
        camera = solve(search);
    }
    return camera;
}

static SkitStrings names_of(SkitCompiler *c, SkitGroup group)
{
    SkitStrings names = {0};
    SKIT_EACH (const SkitPlayer, player, c->players)
        if (group & player->bit)
            SKIT_PUSH(c->arena, names, player->track->id);
    return names;
}

static SkitShot shot_for(SkitCompiler *c, const SkitShotPlan *plan)
{
    SkitShot shot = {
        .start_frame = plan->start_frame,
        .end_frame = plan->end_frame,
        .id = skit_format(c->arena, "sh%02zu", c->out->shots.count + 1),
        .subjects = names_of(c, plan->subjects),
        .axis = names_of(c, plan->axis),
        /* Until it has its own, actors play to the house. */
        .camera = {glms_vec3_add(c->centre, skit_v3(0, wide_height_m, 5)), c->centre, wide_fov_deg},
    };
    if (plan->insert)
        SKIT_PUSH(c->arena, shot.subjects, plan->insert->track->id);
    return shot;
}

void skit_frame_shot(SkitCompiler *c, const SkitShotPlan *plan)
{
    SkitShot draft = shot_for(c, plan);
    SKIT_PUSH(c->arena, c->out->shots, draft);
    SkitShot *shot = SKIT_LAST(c->out->shots);
    SkitArena *scratch = skit_arena_new();
    SkitComposition k = skit_compose(scratch, c, plan);
    Search search = {&k, shot == c->out->shots.items ? NULL : shot - 1, *shot};

    const SkitSetup *setup = plan->setup;
    if (!setup && plan->wide && plan->size == SKIT_LS)
        setup = setup_that_serves(&search);
    SkitCamera camera;
    if (setup)
        camera = setup->camera;
    else if (!plan->over || !solve_over_shoulder(scratch, &search, &k, &camera))
        camera = solve_at_true_size(scratch, &search, &k);
    shot->camera = camera;
    shot->size = k.size;
    shot->over = k.shoulder ? k.shoulder->state->track->id : NULL;

    /* Actors cheat toward the lens, so now that there is one they are framed as they really stand.
     */
    if (!setup) {
        skit_compose_again(scratch, &k);
        shot->camera = skit_fit_lens(&k, camera.position);
    }
    if (!setup && !plan->fixed && k.size == SKIT_LS)
        skit_try_pan(scratch, c, &k, shot);
    bool tiring = skit_seconds(c, plan->end_frame - plan->start_frame) > longest_still_sec;
    if ((plan->push || tiring) && shot->moves.count == 0)
        skit_add_push(c, &k, shot);
    skit_arena_free(scratch);
}
