/* What is wrong with a camera. Costs are in one currency: 1 is a slightly worse picture, and 20 is
 * a broken rule. */
#include "compile/camera_cost.h"

#include "compile/sightlines.h"
#include "timeline/keys.h"

static const float broken_rule = 20;
static const float turning_sec = 0.7f;
static const float best_face_deg = 38; /* Between the lens and the way that a subject looks. */

float skit_lens_deg(const SkitComposition *k, float fov_deg)
{
    return glm_deg(2 * atanf(tanf(glm_rad(fov_deg) / 2) / fminf(k->c->timeline->aspect, 1)));
}

static float off_axis_deg(SkitVec3 from, float facing_deg, SkitVec3 eye)
{
    return fabsf(skit_wrap_deg(skit_facing_toward(from, eye) - facing_deg));
}

/* Another's hair or hat across a cheek, which hides neither the eyes nor the mouth. */
static float eclipse_cost(const SkitPosedFrame *posed, const SkitPosedActor *actor,
                          const SkitView *view)
{
    float most = 0, far_m2 = glms_vec3_distance2(actor->cranium, view->eye);
    for (size_t i = 0; i < posed->sample->actor_count; i++) {
        const SkitPosedActor *other = &posed->actors[i];
        if (other != actor && other->state->visible && !other->state->walk.gait &&
            glms_vec3_distance2(other->cranium, view->eye) < far_m2)
            most = fmaxf(most, skit_overlap_of_face(actor, other, view));
    }
    return 10 * fminf(most, 1);
}

static float subject_cost(const SkitComposition *k, const SkitPosedFrame *posed,
                          const SkitPosedActor *actor, const SkitView *view)
{
    SkitVec3 eye = view->eye;
    const SkitActorState *state = actor->state;
    SkitVec3 mouth = actor->eyes;
    mouth.y -= 0.7f * state->character->look.body.head_m;
    bool hidden =
        skit_is_hidden(posed, actor, actor->eyes, eye) || skit_is_hidden(posed, actor, mouth, eye);
    bool busy = k->plan->busy & (1u << (actor - posed->actors));
    float if_hidden = state->line ? 3 * broken_rule : state->walk.gait ? 2.f : busy ? 14.f : 8.f;
    float cost = hidden ? if_hidden : state->line ? eclipse_cost(posed, actor, view) : 0;
    if (k->size >= SKIT_MCU && skit_is_hidden(posed, actor, actor->joints[SKIT_CHEST], eye))
        cost += k->size < SKIT_LS && !state->ride ? 4 : 1.5f;
    if (state->walk.gait && !state->line)
        return cost;

    /* Somebody who turns round as the shot opens is framed for how they end up. */
    int32_t turned =
        MAX(posed->sample->frame, k->plan->start_frame + skit_frames(k->c, turning_sec));
    float body_deg =
        off_axis_deg(state->position, skit_angle_at(&state->track->facing, turned), eye);
    float gaze_deg =
        off_axis_deg(actor->eyes, skit_facing_toward(skit_v3(0, 0, 0), actor->gaze), eye);
    if (skit_is_lying(actor))
        return cost + fabsf(body_deg - 65) / 15;
    cost += fmaxf(body_deg - 55, 0) / (state->line ? 6.f : busy && k->size < SKIT_LS ? 12.f : 25.f);
    if (state->line && body_deg > 110 && gaze_deg > 100)
        cost += broken_rule;
    if (actor == k->single || state->line)
        cost += fabsf(gaze_deg - best_face_deg) / (k->single ? 22.f : 120.f);
    return cost;
}

/* Whether something would seem to grow out of a single's head. */
static bool is_behind_head(const SkitComposition *k, const SkitView *view, SkitVec3 point,
                           float radius_m)
{
    SkitVec3 head = skit_view_project(view, k->single->cranium),
             at = skit_view_project(view, point);
    return at.z > SKIT_NEAR_M && hypotf((at.x - head.x) * view->aspect, at.y - head.y) <
                                     view->focal * (0.24f / fmaxf(head.z, 0.3f) + radius_m / at.z);
}

/* Whether a hand, or what it holds, pokes in at the edge of the frame. */
static bool reaches_into(const SkitPosedActor *actor, const SkitView *view)
{
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
        float radius_m = actor->state->hands[side].hold_weight > 0 ? 0.3f : 0.1f;
        SkitVec3 at = skit_view_project(view, actor->palms[side]);
        float radius = radius_m * view->focal / fmaxf(at.z, 0.3f);
        if (at.z > SKIT_NEAR_M && fabsf(at.x - 0.5f) < 0.5f + radius / view->aspect &&
            at.y < 1 + radius)
            return true;
    }
    return false;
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
        return k->single && reaches_into(actor, view) ? 1.8f : 0;
    float nearness = skit_view_project(view, k->middle).z / fmaxf(at.z, 0.3f);
    float cost = nearness > 1.08f ? fminf(12 * (nearness - 1), 14) : 0;
    if (k->plan->insert)
        return cost + 4;
    if (k->single && is_behind_head(k, view, actor->cranium, 0.35f))
        cost += 2.5f;
    /* A body in frame with its head cut off, or the top of a head with no face. */
    float eyes_y = skit_view_project(view, actor->eyes).y;
    if (outside < 0.3f * half_width &&
        (eyes_y < 0.14f || (eyes_y > 0.92f && skit_view_project(view, actor->crown).y < 1)))
        cost += 4.5f;
    /* Half a face at the edge draws the eye from a single, unlike a shoulder. */
    if (k->single && outside > -1.2f * half_width && outside < 0.5f * half_width)
        cost += 4;
    return cost + (outside > -half_width * 0.7f ? 1.8f : k->single ? 0.5f : 0);
}

/* Part of a face that looks out from behind a subject's head, which is as odd in an extra. */
static float peeping_cost(const SkitComposition *k, const SkitPosedFrame *posed,
                          const SkitPosedActor *actor, const SkitView *view)
{
    for (size_t i = 0; k->size < SKIT_LS && i < posed->sample->actor_count; i++)
        if ((k->plan->subjects & (1u << i)) &&
            skit_overlap_of_face(actor, &posed->actors[i], view) > 0.3f)
            return 2;
    return 0;
}

/* A few subjects read best side by side, not one in front of another. */
static float stacking_cost(const SkitComposition *k, const SkitPosedFrame *posed, size_t index,
                           const SkitView *view)
{
    const float apart_m = 0.6f;
    const SkitActorState *state = posed->actors[index].state;
    SkitVec3 at = skit_view_project(view, state->position);
    float cost = 0;
    for (size_t i = 0; i < index && __builtin_popcount(k->plan->subjects) <= 3; i++) {
        const SkitActorState *other = posed->actors[i].state;
        if (!(k->plan->subjects & (1u << i)) || !other->visible || other->walk.gait ||
            state->walk.gait)
            continue;
        float across = fabsf(skit_view_project(view, other->position).x - at.x) * view->aspect;
        cost += 14 * fmaxf(apart_m - across * fmaxf(at.z, 0.3f) / view->focal, 0);
    }
    return cost;
}

/* A mover is a flat card, which is best seen square on, and above all when somebody is in it. */
static float slant_cost(const SkitComposition *k, const SkitPosedProp *prop, const SkitView *view)
{
    const SkitPropKind *kind = prop->state->kind;
    if (!kind->seats.count || prop->state->hidden)
        return 0;
    bool ridden = k->single && k->single->state->ride == prop->state->track;
    bool seen =
        ridden || skit_in_frame(view, skit_v3(prop->position.x, 1, prop->position.z), -0.5f);
    return seen ? fmaxf(off_axis_deg(k->middle, 0, view->eye) - 15, 0) / (ridden ? 3.f : 12.f) : 0;
}

/* What is held shows beyond the fingers where the forearm lies across the frame. */
static float holder_cost(const SkitPosedProp *prop, const SkitView *view)
{
    const SkitPosedActor *holder = prop->holder;
    SkitVec3 forearm = glms_vec3_normalize(glms_vec3_sub(
        holder->palms[prop->hand], holder->joints[skit_sided(SKIT_FOREARM_L, prop->hand)]));
    return 8 * fabsf(glms_vec3_dot(forearm, view->forward)) +
           fmaxf(off_axis_deg(prop->position, holder->state->facing_deg, view->eye) - 80, 0) / 4;
}

static float moment_cost(const SkitComposition *k, const SkitMoment *moment, const SkitView *view)
{
    const SkitPosedFrame *posed = &moment->posed;
    const SkitPosedProp *insert =
        k->plan->insert ? &posed->props[k->plan->insert - k->c->things.items] : NULL;
    float subjects = 0, others = 0;
    for (size_t i = 0; i < moment->sample.actor_count; i++) {
        const SkitPosedActor *actor = &posed->actors[i];
        if (!actor->state->visible)
            continue;
        if (k->plan->subjects & (1u << i))
            subjects += subject_cost(k, posed, actor, view) + stacking_cost(k, posed, i, view);
        else if (insert && actor == insert->holder)
            subjects += holder_cost(insert, view);
        else if (!k->shoulder || actor->state->track != k->shoulder->state->track)
            others += bystander_cost(k, actor, view) * (actor->state->track->extra ? 0.3f : 1) +
                      peeping_cost(k, posed, actor, view);
    }
    for (size_t i = 0; k->single && k->size <= SKIT_MS && i < moment->sample.prop_count; i++)
        if (!posed->props[i].holder && !posed->props[i].state->hidden &&
            is_behind_head(k, view, posed->props[i].position, 0.1f))
            others += 1;
    for (size_t i = 0; i < moment->sample.prop_count; i++)
        others += slant_cost(k, &posed->props[i], view);
    if (insert && skit_is_hidden(posed, insert->holder, k->middle, view->eye))
        subjects += broken_rule;
    return subjects + others;
}

/* Nobody is seen to appear from nowhere, or to vanish, in the wings. */
static float pop_cost(const SkitComposition *k, const SkitView *view)
{
    float cost = 0;
    SKIT_EACH (const SkitActor, actor, k->c->out->actors) {
        size_t first = MAX(SKIT_BEGUN(actor->on_stage, k->plan->start_frame), 1) - 1;
        for (size_t s = first; s < SKIT_BEGUN(actor->on_stage, k->plan->end_frame); s++) {
            const SkitSpan *span = &actor->on_stage.items[s];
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

/* The share of the frame that a piece of furniture takes, if it stands well before the subjects and
 * rises past the lowest third. A table top along the foot of the frame only gives depth. */
static float looming_share(const SkitComposition *k, const SkitElement *element,
                           const SkitView *view)
{
    SkitVec3 top =
        skit_view_project(view, skit_along(element->position, skit_v3(0, 1, 0), element->size_m.y));
    if (top.z < SKIT_NEAR_M || top.z > 0.75f * skit_view_project(view, k->middle).z)
        return 0;
    float half_width =
        sqrtf(element->size_m.x * element->size_m.z) / 2 * view->focal / top.z / view->aspect;
    return (glm_clamp_zo(top.x + half_width) - glm_clamp_zo(top.x - half_width)) *
           glm_clamp_zo(0.67f - top.y);
}

/* Furniture round the lens, or between it and the subjects. */
static float clutter_cost(const SkitComposition *k, const SkitView *view)
{
    float cost = 0;
    SKIT_EACH (const SkitElement, element, k->c->obstacles) {
        float below_m = view->eye.y - element->position.y - element->size_m.y;
        if (below_m < 0.3f && skit_element_clearance_m(element, view->eye) < 0.25f)
            cost += 2 * broken_rule;
        cost += fminf(70 * looming_share(k, element, view), 6) * (k->size >= SKIT_LS ? 2.f : 1.f);
    }
    return cost;
}

/* Whether a clock, a lamp or a post would seem to grow out of the top of a head. */
static bool sprouts_from(const SkitPosedActor *actor, const SkitElement *element,
                         const SkitView *view)
{
    const float widest_m = 1.3f, head_m = 0.2f;
    SkitVec3 head = skit_view_project(view, actor->cranium);
    SkitVec3 foot = skit_view_project(view, element->position);
    if (!(element->size_m.x <= widest_m) || head.z < SKIT_NEAR_M || foot.z < head.z)
        return false;
    float top = foot.y - element->size_m.y * view->focal / foot.z;
    float radius = head_m * view->focal / head.z;
    return fabsf(foot.x - head.x) * view->aspect < radius && top < head.y - radius &&
           foot.y > head.y - 1.4f * radius;
}

static float backdrop_cost(const SkitComposition *k, const SkitView *view)
{
    const SkitPosedFrame *posed = &k->moments[k->moment_count / 2].posed;
    const SkitElements *const lists[] = {&k->c->set->elements, &k->c->set->dressing};
    float cost = 0;
    for (size_t i = 0; i < posed->sample->actor_count && k->size < SKIT_LS; i++) {
        bool sprouts = false;
        for (size_t list = 0; list < SKIT_COUNT(lists) && (k->plan->subjects & (1u << i)); list++)
            SKIT_EACH (const SkitElement, element, *lists[list])
                sprouts |= sprouts_from(&posed->actors[i], element, view);
        cost += sprouts ? 0.9f : 0;
    }
    return cost;
}

/* Wides are taken from the house, so a single from the far side of anybody's line is hard to cut
 * from. */
static float far_side_cost(const SkitComposition *k, SkitVec3 eye)
{
    const SkitPosedFrame *posed = &k->moments[0].posed;
    SkitVec3 house = skit_along(k->c->centre, skit_v3(0, 0, 1), 5);
    for (size_t i = 0; k->single && i < posed->sample->actor_count; i++) {
        const SkitActorState *other = posed->actors[i].state;
        if (other != k->single->state && !other->track->extra &&
            skit_crosses_between(k->single->state, other, house, eye))
            return 3;
    }
    return 0;
}

static float grammar_cost(SkitSearch *search, const SkitCamera *camera)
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

float skit_camera_cost(SkitSearch *search, const SkitCamera *camera, float to_beat)
{
    const SkitComposition *k = search->k;
    SkitView view = skit_view_of(camera, k->c->timeline->aspect);
    float from_house_deg = off_axis_deg(k->middle, 0, camera->position);
    /* A long shot from the side shows the set's bare walls, and people one behind another. */
    float cost = (k->size >= SKIT_LS ? from_house_deg / 16 + fmaxf(from_house_deg - 50, 0) / 5
                                     : from_house_deg / 45) +
                 fmaxf(camera->fov_deg - skit_lens_deg(k, SKIT_WIDE_FOV_DEG), 0) / 8 +
                 clutter_cost(k, &view) + far_side_cost(k, camera->position) +
                 grammar_cost(search, camera);
    float worst = 0;
    for (size_t i = 0; i < k->moment_count && cost + worst / 2 < to_beat; i++) {
        float moment = moment_cost(k, &k->moments[i], &view);
        cost += moment / 2 / (float)k->moment_count;
        worst = fmaxf(worst, moment);
    }
    cost += worst / 2;
    if (cost >= to_beat)
        return cost;
    return cost + pop_cost(k, &view) + backdrop_cost(k, &view) +
           (k->size >= SKIT_LS && !skit_holds_everything(k, &view) ? 2 * broken_rule : 0);
}
