#include "compile/composition.h"

#include "compile/sightlines.h"

/* Shares of the frame that each size leaves free. */
static const struct {
    float above, below, beside;
} margins[] = {
    [SKIT_ECU] = {0, 0, 0},
    [SKIT_CU] = {0.06f, 0, 0.05f},
    [SKIT_MCU] = {0.05f, 0, 0.05f},
    [SKIT_MS] = {0.07f, 0, 0.06f},
    [SKIT_MLS] = {0.08f, 0, 0.06f},
    [SKIT_LS] = {0.19f, 0.13f, 0.05f},
    [SKIT_ELS] = {0.40f, 0.26f, 0.15f},
};
/* From the top of the frame. These are inside the rules by as much as a head turns to the lens. */
static const float highest_eyes = 0.275f, lowest_eyes = 0.395f, most_headroom = 0.125f;
static const float most_rise = 0.15f;
/* A wide makes room under their feet for a caption. */
static const float above_with_caption = 0.13f, below_with_caption = 0.23f;
static const float look_room = 0.06f;
static const float wings_from_m = 3; /* A walk is framed only once it is this near the centre. */
static const float moment_sec = 0.5f, next_to_m = 1.5f;

static bool is_subject(const SkitComposition *k, const SkitMoment *moment, size_t index)
{
    const SkitActorState *state = &moment->sample.actors[index];
    if (!(k->plan->subjects & (1u << index)) || !state->visible)
        return false;
    /* While they are on their way, it is their vehicle's trip that is framed. */
    if (state->ride) {
        const SkitPropSample *ride = &moment->sample.props[state->ride - k->c->out->props.items];
        return !ride->hidden && ride->place.weight >= 1;
    }
    if (skit_wall_clearance_m(k->c->set, state->position) < 0)
        return false;
    bool in_wings = k->c->set->outdoor && fabsf(state->position.x - k->c->centre.x) > wings_from_m;
    return !(in_wings && state->walk.gait);
}

static void add_ball(SkitArena *scratch, SkitComposition *k, SkitVec3 centre, float radius_m,
                     bool sideways_only)
{
    SKIT_PUSH(scratch, k->balls, (SkitBall){centre, radius_m, sideways_only});
}

static void add_body(SkitArena *scratch, SkitComposition *k, const SkitPosedActor *actor)
{
    const SkitActorState *state = actor->state;
    const SkitBody *body = &state->character->look.body;
    if (skit_is_lying(actor) && k->size < SKIT_LS) {
        SkitJoint last = k->size <= SKIT_MCU  ? SKIT_CHEST
                         : k->size == SKIT_MS ? SKIT_HIPS
                                              : SKIT_SHIN_L;
        add_ball(scratch, k, actor->cranium, 2.1f * body->head_m, false);
        add_ball(scratch, k, actor->joints[last], 1.3f * body->shoulder_m, false);
        return;
    }
    SkitVec3 foot = actor->joints[SKIT_HIPS];
    if (k->size <= SKIT_MCU)
        foot = actor->cranium;
    foot.y = skit_cut_off_m(actor, k->size);
    add_ball(scratch, k, foot, 0, false);
    add_ball(scratch, k, actor->cranium, body->head_m * (k->size == SKIT_ECU ? 0.55f : 1.15f),
             false);
    if (k->size <= SKIT_CU)
        return;

    add_ball(scratch, k, actor->crown, 0, false);
    /* An upright frame that held a single's elbows would hold their feet too. */
    bool narrow = skit_is_upright(k->c) && k->single && k->size < SKIT_LS;
    if (narrow && !k->plan->fixed && k->plan->closest < SKIT_MS)
        return;
    if (!narrow)
        add_ball(scratch, k, actor->joints[SKIT_CHEST], body->shoulder_m + 2 * body->arm_m, true);
    for (SkitSide side = SKIT_LEFT; k->size >= SKIT_MS && side <= SKIT_RIGHT; side++) {
        bool busy = state->hands[side].reach_weight > 0 || state->hands[side].hold_weight > 0;
        bool idle = !busy && actor->palms[side].y < actor->joints[SKIT_CHEST].y;
        if (!(idle && narrow))
            add_ball(scratch, k, actor->palms[side], body->hand_m * 0.6f, idle);
        if (k->size >= SKIT_LS)
            add_ball(scratch, k, actor->joints[skit_sided(SKIT_TOE_L, side)], 0.03f, false);
    }
}

static void add_box(SkitArena *scratch, SkitComposition *k, SkitVec3 low, SkitVec3 high)
{
    const float margin_m = 0.12f;
    high.y *=
        k->size >= SKIT_LS ? 0.85f : 1; /* It may rise into the room that a wide leaves overhead. */
    add_ball(scratch, k, skit_v3(low.x, low.y, high.z), margin_m, false);
    add_ball(scratch, k, high, margin_m, false);
}

static void add_prop(SkitArena *scratch, SkitComposition *k, const SkitPosedProp *prop, bool alone)
{
    /* Alone, it has room above it for steam, smoke or whatever it is doing. */
    SkitVec2 size_m = prop->state->kind->size_m;
    if (prop->state->hidden)
        return;
    if (skit_is_mover(prop->state->kind)) {
        SkitVec3 half = skit_v3(size_m.x / 2, 0, 0);
        add_box(scratch, k, glms_vec3_sub(prop->position, half),
                glms_vec3_add(prop->position, skit_v3(half.x, size_m.y, 0)));
        return;
    }
    float radius_m = fmaxf(size_m.x, size_m.y) * (alone ? 0.95f : 0.6f);
    SkitVec3 middle = prop->position;
    middle.y += alone && !prop->holder ? radius_m * 0.8f : size_m.y / 2;
    add_ball(scratch, k, middle, alone ? fmaxf(radius_m, prop->holder ? 0.17f : 0.22f) : radius_m,
             false);
}

/* Whether a subject is in it or in front of it, or it is small enough to cost the shot nothing. */
static bool is_attended(const SkitComposition *k, const SkitMoment *moment,
                        const SkitPropSample *prop)
{
    const float small_m = 2;
    for (size_t i = 0; i < moment->sample.actor_count; i++)
        if (is_subject(k, moment, i) &&
            fabsf(moment->sample.actors[i].position.x - prop->place.now->position.x) <
                prop->kind->size_m.x / 4)
            return true;
    return prop->kind->size_m.x <= small_m;
}

static void add_props_in_action(SkitArena *scratch, SkitComposition *k, const SkitMoment *moment)
{
    int32_t frame = moment->sample.frame;
    size_t first =
        SKIT_BEGUN(k->c->prop_events, k->plan->start_frame - k->c->longest_prop_frames - 1);
    for (size_t i = first; i < SKIT_BEGUN(k->c->prop_events, k->plan->end_frame); i++) {
        const SkitEvent *event = &k->c->prop_events.items[i];
        bool in_shot =
            event->start_frame < k->plan->end_frame && event->end_frame > k->plan->start_frame;
        if (event->kind == SKIT_EVENT_TRIP && in_shot)
            add_box(scratch, k, event->low, event->high);
        else if (event->kind != SKIT_EVENT_TRIP && frame >= event->start_frame &&
                 frame <= event->end_frame)
            add_prop(scratch, k, &moment->posed.props[event->thing - k->c->things.items],
                     event->thing == k->plan->insert);
    }
    /* The shot that shows the place holds the movers that are standing about, and a later wide
     * those that people are by. */
    for (size_t i = 0; k->plan->wide && i < moment->sample.prop_count; i++) {
        const SkitPropSample *prop = &moment->sample.props[i];
        bool near = fabsf(prop->place.now->position.x - k->c->centre.x) < 1.5f * wings_from_m;
        if (skit_is_mover(prop->kind) && prop->place.weight >= 1 && near &&
            (k->plan->start_frame == 0 || !k->plan->subjects || is_attended(k, moment, prop)))
            add_prop(scratch, k, &moment->posed.props[i], false);
    }
}

/* Whoever is next to the subject of a long shot will be in it, and keeps the top of their head,
 * which may rise into the margin. */
static void add_neighbours(SkitArena *scratch, SkitComposition *k, const SkitMoment *moment,
                           const SkitPosedActor *subject)
{
    for (size_t i = 0; i < moment->sample.actor_count; i++) {
        const SkitPosedActor *other = &moment->posed.actors[i];
        if (!(k->plan->subjects & (1u << i)) && other->state->visible &&
            !other->state->track->extra && !other->state->walk.gait &&
            skit_floor_distance(other->state->position, subject->state->position) < next_to_m)
            add_ball(scratch, k, glms_vec3_center(other->eyes, other->crown), 0, false);
    }
}

void skit_compose_at_size(SkitArena *scratch, SkitComposition *k, SkitShotSize size)
{
    k->size = size;
    k->balls.count = 0;
    float eyes_m = 0, eye_count = 0;
    for (const SkitMoment *moment = k->moments; moment < k->moments + k->moment_count; moment++) {
        for (size_t i = 0; i < moment->sample.actor_count; i++) {
            if (!is_subject(k, moment, i))
                continue;
            add_body(scratch, k, &moment->posed.actors[i]);
            if (size == SKIT_LS && k->single)
                add_neighbours(scratch, k, moment, &moment->posed.actors[i]);
            /* Somebody lying down is looked down on. */
            eyes_m += moment->posed.actors[i].eyes.y +
                      (skit_is_lying(&moment->posed.actors[i]) ? 0.9f : 0);
            eye_count++;
        }
        if (k->plan->insert)
            add_prop(scratch, k, &moment->posed.props[k->plan->insert - k->c->things.items], true);
        else if (size >= SKIT_LS)
            add_props_in_action(scratch, k, moment);
    }
    k->empty = k->balls.count == 0;
    if (k->shoulder)
        add_ball(scratch, k, k->shoulder->cranium, 0, true);
    /* A wide shot shows some of the place, however few are in it. */
    if (k->empty || k->plan->wide) {
        SkitVec3 at = k->balls.count ? skit_flat(k->balls.items[0].centre) : k->c->centre;
        add_ball(scratch, k, skit_v3(at.x, 0.9f, at.z), 0.9f, false);
    }

    SkitVec3 low = k->balls.items[0].centre, high = low;
    SKIT_EACH (const SkitBall, ball, k->balls) {
        if (ball->sideways_only)
            continue;
        low = glms_vec3_minv(low, ball->centre);
        high = glms_vec3_maxv(high, ball->centre);
    }
    k->middle = glms_vec3_center(low, high);
    k->eye_level_m = eye_count > 0 ? eyes_m / eye_count : k->middle.y + 0.1f;
}

SkitComposition skit_compose(SkitArena *scratch, const SkitCompiler *c, const SkitShotPlan *plan)
{
    int32_t last = plan->end_frame - 1 - plan->start_frame;
    size_t count = MIN((size_t)(skit_seconds(c, last) / moment_sec) + 2, SKIT_MAX_MOMENTS);
    SkitComposition k = {c, plan, .moments = SKIT_NEW_ARRAY(scratch, SkitMoment, count),
                         .moment_count = count};
    for (size_t i = 0; i < count; i++)
        skit_moment_at(c, plan->start_frame + (int32_t)((size_t)last * i / (count - 1)),
                       &k.moments[i]);
    if (__builtin_popcount(plan->subjects) == 1)
        k.single = &k.moments[0].posed.actors[__builtin_ctz(plan->subjects)];
    skit_compose_at_size(scratch, &k, plan->size);
    return k;
}

void skit_compose_again(SkitArena *scratch, SkitComposition *k)
{
    for (size_t i = 0; i < k->moment_count; i++)
        skit_moment_at(k->c, k->moments[i].sample.frame, &k->moments[i]);
    skit_compose_at_size(scratch, k, k->size);
}

/* On a plane one metre in front of the lens, with y up. */
typedef struct {
    float left, right, foot, top;
} Bounds;

static SkitVec3 on_plane(const SkitView *view, SkitVec3 point)
{
    SkitVec3 ray = glms_vec3_sub(point, view->eye);
    float depth_m = fmaxf(glms_vec3_dot(ray, view->forward), 0.2f);
    return skit_v3(glms_vec3_dot(ray, view->right) / depth_m,
                   glms_vec3_dot(ray, view->up) / depth_m, depth_m);
}

static Bounds bounds_of(const SkitComposition *k, const SkitView *view)
{
    Bounds b = {INFINITY, -INFINITY, INFINITY, -INFINITY};
    SKIT_EACH (const SkitBall, ball, k->balls) {
        SkitVec3 at = on_plane(view, ball->centre);
        float radius = ball->radius_m / at.z;
        b.left = glm_min(b.left, at.x - radius);
        b.right = glm_max(b.right, at.x + radius);
        if (!ball->sideways_only) {
            b.foot = glm_min(b.foot, at.y - radius);
            b.top = glm_max(b.top, at.y + radius);
        }
    }
    return b;
}

/* The part of that plane that the frame takes. */
typedef struct {
    float x, top, height;
} Window;

/* Whoever stands highest in the first frame. */
static const SkitPosedActor *tallest_of(const SkitComposition *k, const SkitView *view)
{
    const SkitPosedActor *tallest = NULL;
    for (size_t i = 0; i < k->moments->sample.actor_count; i++) {
        const SkitPosedActor *actor = &k->moments->posed.actors[i];
        if ((k->plan->subjects & (1u << i)) && actor->state->visible &&
            (!tallest || on_plane(view, actor->crown).y > on_plane(view, tallest->crown).y))
            tallest = actor;
    }
    return tallest;
}

/* A closer shot hangs from the head: the eyes in the upper third, and a little room over the crown.
 */
static void hang_from_head(const SkitComposition *k, const SkitPosedActor *actor,
                           const SkitView *view, Bounds b, Window *w)
{
    float eyes = on_plane(view, actor->eyes).y, crown = on_plane(view, actor->crown).y;
    bool by_eyes = k->size <= SKIT_MS, by_crown = k->size >= SKIT_MCU;
    if (by_eyes && by_crown)
        w->height = fmaxf(w->height, (crown - eyes) / (lowest_eyes - margins[k->size].above));
    /* One who straightens up during the shot has room to. */
    size_t index = (size_t)(actor - k->moments->posed.actors);
    for (size_t i = 1; i < k->moment_count; i++)
        w->height =
            fmaxf(w->height,
                  (on_plane(view, k->moments[i].posed.actors[index].eyes).y - eyes) / most_rise);
    for (int pass = 0; pass < 2; pass++) {
        w->top = b.top + margins[k->size].above * w->height;
        if (by_crown)
            w->top = fminf(w->top, crown + most_headroom * w->height);
        if (by_eyes)
            w->top =
                glm_clamp(w->top, eyes + highest_eyes * w->height, eyes + lowest_eyes * w->height);
        w->height = pass ? w->height : fmaxf(w->height, w->top - b.foot);
    }
}

/* More of the frame lies ahead of a look than behind it, even if the frame has to widen. */
static void give_look_room(const SkitComposition *k, const SkitView *view, Bounds b, Window *w)
{
    float aspect = k->c->timeline->aspect, usable = aspect * (0.5f - margins[k->size].beside);
    float eyes = on_plane(view, k->single->eyes).x;
    float looking = glm_clamp(4 * glms_vec3_dot(k->single->gaze, view->right), -1, 1);
    if (fabsf(looking) > 0.3f)
        w->height = fmaxf(w->height, fmaxf(eyes - b.left, b.right - eyes) / usable);
    float spare = fmaxf(w->height * usable - (b.right - b.left) / 2, 0);
    float ahead = (k->shoulder ? 3.f : 1.f) * looking * look_room * w->height * aspect;
    w->x = glm_clamp(eyes + ahead, w->x - spare, w->x + spare);
}

SkitCamera skit_fit_lens(const SkitComposition *k, SkitVec3 eye)
{
    float aspect = k->c->timeline->aspect, above = margins[k->size].above,
          below = margins[k->size].below;
    if (k->size == SKIT_LS &&
        skit_is_captioned(k->c, (SkitSpan){k->plan->start_frame, k->plan->end_frame})) {
        above = above_with_caption;
        below = below_with_caption;
    }
    SkitCamera camera = {eye, k->middle, 36};
    for (int pass = 0; pass < 3; pass++) {
        SkitView view = skit_view_of(&camera, aspect);
        Bounds b = bounds_of(k, &view);
        float fitted = (b.top - b.foot) / (1 - above - below);
        Window w = {.x = (b.left + b.right) / 2,
                    .height = fmaxf(fitted, (b.right - b.left) / (1 - 2 * margins[k->size].beside) /
                                                aspect)};
        /* Height that the width forces goes mostly overhead. */
        w.top = b.top + above * fitted + 0.6f * (w.height - fitted);

        const SkitPosedActor *tallest = k->size < SKIT_LS ? tallest_of(k, &view) : NULL;
        if (tallest && skit_is_lying(tallest))
            tallest = NULL;
        if (tallest && k->single)
            give_look_room(k, &view, b, &w);
        if (tallest)
            hang_from_head(k, tallest, &view, b, &w);

        SkitVec3 way =
            skit_along(skit_along(view.forward, view.right, w.x), view.up, w.top - w.height / 2);
        camera.target = skit_along(eye, glms_vec3_normalize(way),
                                   fmaxf(glms_vec3_distance(eye, k->middle), 0.5f));
        camera.fov_deg = glm_clamp(glm_deg(2 * atanf(w.height / 2)), 4, 120);
    }
    return (SkitCamera){skit_round_v3(eye), skit_round_v3(camera.target),
                        skit_round(camera.fov_deg)};
}

bool skit_holds_everything(const SkitComposition *k, const SkitView *view)
{
    Bounds b = bounds_of(k, view);
    float half_height = 0.5f / view->focal;
    return fmaxf(-b.left, b.right) < half_height * view->aspect &&
           fmaxf(-b.foot, b.top) < half_height;
}

SkitShotSize skit_size_seen(const SkitComposition *k, const SkitView *view)
{
    /* By whoever it shows least of: in a two-shot, that is the shorter. */
    const SkitMoment *first = k->moments;
    SkitShotSize closest = SKIT_LS;
    for (size_t i = 0; i < first->sample.actor_count; i++) {
        if (!is_subject(k, first, i))
            continue;
        const SkitPosedActor *actor = &first->posed.actors[i];
        SkitShotSize size = k->size;
        while (size < SKIT_LS && !skit_is_lying(actor)) {
            SkitVec3 next = actor->joints[SKIT_HIPS];
            next.y = skit_cut_off_m(actor, size + 1) + (size == SKIT_MLS ? 0.22f : 0);
            if (skit_view_project(view, next).y > 1)
                break;
            size++;
        }
        closest = MIN(closest, size);
    }
    return k->plan->subjects ? MAX(closest, k->size) : k->size;
}
