/* Tries cameras all round a shot's subjects, inside the room, and keeps the one that costs least.
 */
#include "compile/blocking.h"
#include "compile/camera_cost.h"
#include "compile/sightlines.h"

static const float close_fov_deg = 26, long_fov_deg = 18;
static const float wide_height_m = 1.42f;
static const float longest_still_sec = 15;
static const float off_wall_m = 0.15f;
enum { search_step_deg = 10, house_deg = 80 };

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

static void try_sides(SkitSearch *search, int first_deg, int last_deg, float fov_deg, Choice *best)
{
    for (int side_deg = first_deg; side_deg <= last_deg; side_deg += search_step_deg) {
        SkitCamera camera =
            camera_from(search->k, (float)side_deg, skit_lens_deg(search->k, fov_deg));
        float cost = skit_camera_cost(search, &camera, best->cost);
        if (cost < best->cost)
            *best = (Choice){camera, cost};
    }
}

/* From the very place that people were staged to be seen from. */
static void try_the_house(SkitSearch *search, Choice *best)
{
    const SkitCompiler *c = search->k->c;
    SkitVec3 eye = glms_vec3_add(c->centre, skit_v3(0, wide_height_m, SKIT_HOUSE_M));
    SkitCamera camera = skit_fit_lens(search->k, skit_keep_inside(c->set, eye, off_wall_m));
    float cost = skit_camera_cost(search, &camera, best->cost);
    if (cost < best->cost && camera.fov_deg > 0.85f * SKIT_WIDE_FOV_DEG)
        *best = (Choice){camera, cost};
}

static Choice solve(SkitSearch *search)
{
    const float good_enough = 5, get_past_fov_deg = 46;
    Choice best = {.cost = INFINITY};
    float fov_deg = search->k->size >= SKIT_LS ? SKIT_WIDE_FOV_DEG : close_fov_deg;
    try_sides(search, -house_deg, house_deg, fov_deg, &best);
    if (search->k->plan->wide)
        try_the_house(search, &best);
    /* Closer in, past whoever is in the way; and last of all from upstage. */
    if (best.cost > good_enough)
        try_sides(search, -house_deg, house_deg, get_past_fov_deg, &best);
    if (best.cost > good_enough)
        try_sides(search, house_deg + search_step_deg, 360 - house_deg - search_step_deg,
                  SKIT_WIDE_FOV_DEG, &best);
    return best;
}

/* Whether the listener stays a head and a shoulder at one side, and well clear of the face. */
static bool frames_the_face(const SkitComposition *k, const SkitView *view)
{
    const float least_gap = 0.25f, largest_head = 0.43f, least_out = 0.22f;
    for (const SkitMoment *moment = k->moments; moment < k->moments + k->moment_count; moment++) {
        const SkitPosedActor *face = &moment->posed.actors[__builtin_ctz(k->plan->subjects)],
                             *listener = &moment->posed.actors[__builtin_ctz(k->plan->over)];
        SkitVec3 near = skit_view_project(view, listener->cranium);
        float radius = skit_head_bulk_m(listener) * view->focal / fmaxf(near.z, SKIT_NEAR_M);
        if (skit_overlap_of_face(face, listener, view) > -least_gap ||
            fabsf(near.x - 0.5f) < least_out || radius > largest_head ||
            near.y + 0.7f * radius > 1 || !skit_sees_face(&moment->posed, face, view))
            return false;
    }
    return true;
}

static void try_shoulders(SkitSearch *search, float fov_deg, Choice *best)
{
    const SkitComposition *k = search->k;
    int line_deg = (int)skit_facing_toward(k->single->cranium, k->shoulder->cranium);
    for (int off_deg = -36; off_deg <= 36; off_deg += 3) {
        SkitCamera tried = camera_from(k, (float)(line_deg + off_deg), skit_lens_deg(k, fov_deg));
        SkitView view = skit_view_of(&tried, k->c->timeline->aspect);
        SkitVec3 near = skit_view_project(&view, k->shoulder->cranium),
                 far = skit_view_project(&view, k->single->cranium);
        float out = fabsf(near.x - 0.5f),
              apart = fabsf(near.x - far.x) * view.aspect * far.z / view.focal;
        if (near.z < 0.55f * far.z || near.y < 0.16f || apart < 0.62f ||
            skit_size_seen(k, &view) != k->size || !frames_the_face(k, &view))
            continue;
        float cost = skit_camera_cost(search, &tried, best->cost) + 8 * fabsf(out - 0.36f);
        if (cost < best->cost)
            *best = (Choice){tried, cost};
    }
}

/* From just beside the line to the one who listens, with their head and shoulder at the frame's
 * edge. False, leaving a clean single, where the room has no good place for that. */
static bool solve_over_shoulder(SkitArena *scratch, SkitSearch *search, SkitComposition *k,
                                SkitCamera *camera)
{
    const float acceptable = 6.5f;
    k->shoulder = &k->moments->posed.actors[__builtin_ctz(k->plan->over)];
    skit_compose_at_size(scratch, k, k->size);
    Choice best = {.cost = INFINITY};
    try_shoulders(search, close_fov_deg, &best);
    /* From further back, the near head is less of the picture. */
    if (best.cost >= acceptable)
        try_shoulders(search, long_fov_deg, &best);
    if (best.cost < acceptable) {
        *camera = best.camera;
        return true;
    }
    k->shoulder = NULL;
    skit_compose_at_size(scratch, k, k->size);
    return false;
}

/* One of the set's own, if it shows everyone all through and breaks no rule. */
static const SkitSetup *setup_that_serves(SkitSearch *search)
{
    const SkitComposition *k = search->k;
    const float serves = 8;
    SKIT_EACH (const SkitSetup, setup, k->c->set->cameras) {
        SkitView view = skit_view_of(&setup->camera, k->c->timeline->aspect);
        if (skit_holds_everything(k, &view) &&
            skit_camera_cost(search, &setup->camera, serves) < serves)
            return setup;
    }
    return NULL;
}

/* A pair who stand far apart need a wider shot than was planned, and it is framed as one. */
static Choice solve_at_true_size(SkitArena *scratch, SkitSearch *search, SkitComposition *k)
{
    Choice choice = solve(search);
    /* An upright single that happens to show a sitter's feet is not framed afresh for them. */
    SkitShotSize widest = k->single && skit_is_upright(k->c) ? SKIT_MLS : SKIT_LS;
    while (!k->plan->fixed && k->size < widest) {
        SkitView view = skit_view_of(&choice.camera, k->c->timeline->aspect);
        SkitShotSize seen = MIN(skit_size_seen(k, &view), widest);
        if (seen == k->size)
            break;
        skit_compose_at_size(scratch, k, seen);
        choice = solve(search);
    }
    return choice;
}

/* Where every camera is a poor one, a single goes in past whoever crowds it; and failing that, any
 * shot stands back from what is in the way. */
static Choice solve_at_best_size(SkitArena *scratch, SkitSearch *search, SkitComposition *k)
{
    const float poor = 4.5f, going_in_cost = 1.5f, standing_back_cost = 13;
    Choice best = solve_at_true_size(scratch, search, k);
    SkitShotSize planned = k->size, kept = planned;
    if (k->plan->fixed || k->plan->insert || planned >= SKIT_LS || best.cost < poor)
        return best;
    const struct {
        bool allowed;
        SkitShotSize size;
        float cost;
    } others[] = {
        {k->single && planned > MAX(k->plan->closest, SKIT_CU), planned - 1, going_in_cost},
        {true, SKIT_LS, standing_back_cost}};
    for (size_t i = 0; i < SKIT_COUNT(others); i++) {
        if (!others[i].allowed || best.cost <= others[i].cost)
            continue;
        skit_compose_at_size(scratch, k, others[i].size);
        Choice other = solve_at_true_size(scratch, search, k);
        if (other.cost + others[i].cost < best.cost) {
            best = (Choice){other.camera, other.cost + others[i].cost};
            kept = k->size;
        }
    }
    skit_compose_at_size(scratch, k, kept);
    return best;
}

static SkitStrings names_of(SkitArena *arena, const SkitCompiler *c, SkitGroup group)
{
    SkitStrings names = {0};
    SKIT_EACH (const SkitPlayer, player, c->players)
        if (group & player->bit)
            SKIT_PUSH(arena, names, player->track->id);
    return names;
}

/* One of the cast who stands still, near the subjects, with the frame's edge through them. */
static SkitGroup half_seen(const SkitComposition *k, const SkitCamera *camera)
{
    const SkitPosedFrame *posed = &k->moments[k->moment_count / 2].posed;
    SkitView view = skit_view_of(camera, k->c->timeline->aspect);
    float within_m = k->size >= SKIT_LS ? 4 : 1.3f;
    SKIT_EACH (const SkitPlayer, player, k->c->players) {
        size_t i = (size_t)(player - k->c->players.items);
        const SkitPosedActor *actor = &posed->actors[i];
        if (!(player->bit & (k->plan->subjects | k->c->extras)) && actor->state->visible &&
            k->moments->sample.actors[i].visible && !actor->state->walk.gait &&
            skit_floor_distance(actor->state->position, k->middle) < within_m &&
            skit_is_cut_by_frame(actor, &view))
            return player->bit;
    }
    return 0;
}

/* Somebody who cannot be kept out of a shot is better taken into it. `wider` is where the plan for
 * that is kept. */
static SkitCamera solve_with_neighbour(SkitArena *scratch, SkitSearch *search, SkitComposition *k,
                                       SkitShotPlan *wider)
{
    const float worth_it = 1.5f;
    Choice best = solve_at_best_size(scratch, search, k);
    SkitGroup neighbour = k->plan->fixed || !k->plan->subjects ? 0 : half_seen(k, &best.camera);
    /* A cut between two two-shots of one pair would be a cut to nothing new. */
    SkitGroup pair = k->plan->subjects | neighbour;
    bool repeats = pair == k->plan->before || pair == k->plan->after;
    if (!neighbour || (k->size < SKIT_LS && (!k->single || repeats || skit_is_upright(k->c))))
        return best.camera;
    *wider = *k->plan;
    wider->subjects = pair;
    wider->size = MAX(k->size, SKIT_MS);
    SkitComposition both = skit_compose(scratch, k->c, wider);
    SkitSearch again = {&both, search->before, search->shot};
    again.shot.subjects = names_of(scratch, k->c, wider->subjects);
    Choice other = solve_at_true_size(scratch, &again, &both);
    if (other.cost > best.cost + worth_it || (both.size >= SKIT_LS) != (k->size >= SKIT_LS) ||
        half_seen(&both, &other.camera))
        return best.camera;
    *k = both;
    search->shot.subjects = again.shot.subjects;
    return other.camera;
}

static SkitShot shot_for(SkitCompiler *c, const SkitShotPlan *plan)
{
    SkitShot shot = {
        .start_frame = plan->start_frame,
        .end_frame = plan->end_frame,
        .id = skit_format(c->arena, "sh%02zu", c->out->shots.count + 1),
        .subjects = names_of(c->arena, c, plan->subjects),
        .axis = names_of(c->arena, c, plan->axis),
        /* Until it has its own, actors play to the house. */
        .camera = {glms_vec3_add(c->centre, skit_v3(0, wide_height_m, 5)), c->centre,
                   SKIT_WIDE_FOV_DEG},
    };
    if (plan->insert)
        SKIT_PUSH(c->arena, shot.subjects, plan->insert->track->id);
    return shot;
}

/* A cut from one long shot to much the same one looks like a slip, so the first runs on instead. */
static bool runs_on(SkitCompiler *c, SkitSearch *search, const SkitCamera *camera)
{
    const float worth_a_cut = 3, same_scale = 1.35f;
    const SkitComposition *k = search->k;
    const SkitShot *before = search->before;
    if (!before || k->plan->fixed || k->plan->insert || k->size != SKIT_LS ||
        before->size != SKIT_LS || before->moves.count ||
        skit_seconds(c, k->plan->end_frame - before->start_frame) > longest_still_sec ||
        skit_is_captioned(c, (SkitSpan){k->plan->start_frame, k->plan->end_frame}) ||
        skit_apparent_size(camera, k->middle) >
            same_scale * skit_apparent_size(&before->camera, k->middle))
        return false;
    float to_beat = skit_camera_cost(search, camera, INFINITY) + worth_a_cut;
    SkitSearch uncut = {k, NULL, search->shot};
    return skit_camera_cost(&uncut, &before->camera, to_beat) < to_beat;
}

static void join_to_shot_before(SkitCompiler *c)
{
    const SkitShot *shot = &c->out->shots.items[--c->out->shots.count];
    SkitShot *before = SKIT_LAST(c->out->shots);
    before->end_frame = shot->end_frame;
    SKIT_EACH (const char *const, id, shot->subjects)
        if (!SKIT_FIND(before->subjects, *id))
            SKIT_PUSH(c->arena, before->subjects, *id);
}

void skit_frame_shot(SkitCompiler *c, const SkitShotPlan *plan)
{
    SkitShot draft = shot_for(c, plan);
    SKIT_PUSH(c->arena, c->out->shots, draft);
    SkitShot *shot = SKIT_LAST(c->out->shots);
    SkitArena *scratch = skit_arena_new();
    SkitComposition k = skit_compose(scratch, c, plan);
    SkitSearch search = {&k, shot == c->out->shots.items ? NULL : shot - 1, *shot};

    const SkitSetup *setup = plan->setup;
    if (!setup && plan->wide && plan->size == SKIT_LS &&
        !skit_is_captioned(c, (SkitSpan){plan->start_frame, plan->end_frame}))
        setup = setup_that_serves(&search);
    SkitCamera camera;
    SkitShotPlan wider;
    if (setup)
        camera = setup->camera;
    else if (!plan->over || !solve_over_shoulder(scratch, &search, &k, &camera))
        camera = solve_with_neighbour(scratch, &search, &k, &wider);
    if (k.plan != plan)
        shot->subjects = names_of(c->arena, c, k.plan->subjects);
    if (runs_on(c, &search, &camera)) {
        join_to_shot_before(c);
        skit_arena_free(scratch);
        return;
    }
    shot->camera = camera;
    shot->size = k.size;
    shot->over = k.shoulder ? k.shoulder->state->track->id : NULL;

    /* Actors cheat toward the lens, so now that there is one they are framed as they really stand.
     */
    if (!setup) {
        skit_compose_again(scratch, &k);
        shot->camera = skit_fit_lens(&k, camera.position);
    }
    /* An upright frame has no width to hold a whole entrance, even in its first shot. */
    if (!setup && (!plan->fixed || (plan->wide && skit_is_upright(c))) && k.size == SKIT_LS)
        skit_try_pan(scratch, c, &k, shot);
    bool tiring = skit_seconds(c, plan->end_frame - plan->start_frame) > longest_still_sec;
    if ((plan->push || tiring) && shot->moves.count == 0)
        skit_add_push(c, &k, shot);
    skit_arena_free(scratch);
}
