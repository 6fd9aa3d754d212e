#include "compile/sightlines.h"

#include "base/names.h"
#include "show/layout.h"

static const float jump_cut_deg = 30, jump_cut_scale = 1.5f;
static const float on_the_line = 0.08f; /* The sine within which a camera is on neither side. */
static const float face_from_deg = 115;

const SkitPosedActor *skit_posed_actor(const SkitPosedFrame *posed, const char *id)
{
    const SkitTimedScene *scene = posed->sample->scene;
    const SkitActor *track = SKIT_FIND(scene->actors, id);
    return track ? &posed->actors[track - scene->actors.items] : NULL;
}

bool skit_in_frame(const SkitView *view, SkitVec3 point, float margin)
{
    SkitVec3 at = skit_view_project(view, point);
    return at.z > SKIT_NEAR_M && fabsf(at.x - 0.5f) <= 0.5f - margin &&
           fabsf(at.y - 0.5f) <= 0.5f - margin;
}

static bool ball_blocks(SkitVec3 centre, float radius_m, SkitVec3 eye, SkitVec3 point)
{
    SkitVec3 way = glms_vec3_sub(point, eye);
    float t = glms_vec3_dot(glms_vec3_sub(centre, eye), way) / glms_vec3_norm2(way);
    return t > 0 && t < 1 && glms_vec3_distance(skit_along(eye, way, t), centre) < radius_m;
}

static bool body_blocks(const SkitPosedActor *actor, SkitVec3 eye, SkitVec3 point)
{
    const SkitBody *body = &actor->state->character->look.body;
    float trunk_m = fmaxf(body->shoulder_m, body->waist_m) + body->arm_m;
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++)
        if (ball_blocks(actor->joints[skit_sided(SKIT_FOREARM_L, side)], 2 * body->arm_m, eye,
                        point) ||
            ball_blocks(actor->palms[side], 0.7f * body->hand_m, eye, point))
            return true;
    return ball_blocks(actor->cranium, body->head_m * 1.45f, eye, point) ||
           ball_blocks(actor->joints[SKIT_CHEST], trunk_m, eye, point) ||
           ball_blocks(actor->joints[SKIT_HIPS], trunk_m, eye, point);
}

static bool mover_blocks(const SkitPosedProp *prop, SkitVec3 eye, SkitVec3 point)
{
    SkitVec2 size_m = prop->state->kind->size_m;
    float t = (prop->position.z - eye.z) / (point.z - eye.z);
    if (!skit_is_mover(prop->state->kind) || prop->state->hidden || prop->state->pace > 0 ||
        !(t > 0 && t < 0.98f))
        return false;
    SkitVec3 at = glms_vec3_sub(glms_vec3_lerp(eye, point, t), prop->position);
    return fabsf(at.x) < 0.42f * size_m.x && at.y > 0 && at.y < 0.9f * size_m.y;
}

bool skit_is_hidden(const SkitPosedFrame *posed, const SkitPosedActor *owner, SkitVec3 point,
                    SkitVec3 eye)
{
    const SkitSample *sample = posed->sample;
    for (size_t i = 0; i < sample->actor_count; i++) {
        const SkitPosedActor *other = &posed->actors[i];
        if (other != owner && other->state->visible && body_blocks(other, eye, point))
            return true;
    }
    for (size_t i = 0; i < sample->prop_count; i++)
        if (!(owner && owner->state->ride == sample->props[i].track) &&
            mover_blocks(&posed->props[i], eye, point))
            return true;
    SKIT_EACH (const SkitElement, element, sample->scene->set.elements) {
        /* What somebody is in or on is round them, not in the way. */
        if (element->position.y + element->size_m.y < fminf(point.y, eye.y) ||
            !skit_element_blocks(element, eye, point) ||
            skit_element_clearance_m(element, point) < 0.05f)
            continue;
        if (skit_furniture_of(&sample->timeline->library, element)->solid)
            return true;
    }
    return false;
}

float skit_head_bulk_m(const SkitPosedActor *actor)
{
    float head_m = actor->state->character->look.body.head_m;
    return glm_clamp(glms_vec3_distance(actor->crown, actor->cranium), 1.25f * head_m,
                     1.7f * head_m);
}

float skit_overlap_of_face(const SkitPosedActor *face, const SkitPosedActor *head,
                           const SkitView *view)
{
    float face_m = face->state->character->look.body.head_m;
    SkitVec3 middle = skit_along(face->cranium, skit_v3(0, -1, 0), 0.3f * face_m);
    SkitVec3 a = skit_view_project(view, middle), b = skit_view_project(view, head->cranium);
    if (a.z < SKIT_NEAR_M || b.z < SKIT_NEAR_M)
        return -INFINITY;
    float apart = hypotf((a.x - b.x) * view->aspect, a.y - b.y) / view->focal;
    return 1 + (skit_head_bulk_m(head) / b.z - apart) * a.z / face_m;
}

bool skit_is_cut_by_frame(const SkitPosedActor *actor, const SkitView *view)
{
    SkitVec3 head = skit_view_project(view, actor->cranium);
    if (head.z < SKIT_NEAR_M)
        return false;
    float radius = actor->state->character->look.body.head_m * view->focal / head.z;
    float outside = (fabsf(head.x - 0.5f) - 0.5f) * view->aspect;
    return outside < radius && head.y - radius < 1 &&
           (outside > -radius || head.y < 0.5f * radius || head.y > 1 - 0.5f * radius);
}

bool skit_sees_face(const SkitPosedFrame *posed, const SkitPosedActor *actor, const SkitView *view)
{
    SkitVec3 ahead = glms_quat_rotatev(actor->rotations[SKIT_HEAD], skit_v3(0, 0, 1));
    SkitVec3 to_lens = glms_vec3_normalize(glms_vec3_sub(view->eye, actor->cranium));
    SkitVec3 mouth = actor->eyes;
    mouth.y -= 0.6f * actor->state->character->look.body.head_m;
    return glms_vec3_dot(ahead, to_lens) > cosf(glm_rad(face_from_deg)) &&
           skit_in_frame(view, actor->eyes, 0) && skit_in_frame(view, mouth, 0) &&
           !skit_is_hidden(posed, actor, actor->eyes, view->eye) &&
           !skit_is_hidden(posed, actor, mouth, view->eye);
}

static int side_of_line(SkitVec3 a, SkitVec3 b, SkitVec3 eye)
{
    float off =
        sinf(glm_rad(skit_facing_toward(glms_vec3_center(a, b), eye) - skit_facing_toward(a, b)));
    return (off > on_the_line) - (off < -on_the_line);
}

bool skit_crosses_between(const SkitActorState *a, const SkitActorState *b, SkitVec3 before,
                          SkitVec3 after)
{
    if (!a->visible || !b->visible || a->float_weight > 0 || b->float_weight > 0)
        return false;
    return side_of_line(a->position, b->position, before) *
               side_of_line(a->position, b->position, after) <
           0;
}

bool skit_crosses_line(const SkitPosedFrame *posed, const SkitStrings *axis, SkitVec3 before,
                       SkitVec3 after)
{
    return axis->count == 2 &&
           skit_crosses_between(skit_posed_actor(posed, axis->items[0])->state,
                                skit_posed_actor(posed, axis->items[1])->state, before, after);
}

float skit_apparent_size(const SkitCamera *camera, SkitVec3 point)
{
    return 1 / (glms_vec3_distance(camera->position, point) * tanf(glm_rad(camera->fov_deg) / 2));
}

bool skit_is_jump_cut(const SkitPosedFrame *posed, const SkitShot *before, const SkitShot *after)
{
    if (before->subjects.count != after->subjects.count || after->subjects.count == 0)
        return false;
    SkitVec3 middle = {0};
    SKIT_EACH (const char *const, id, after->subjects) {
        const SkitPosedActor *actor = skit_posed_actor(posed, *id);
        if (!actor || !SKIT_FIND(before->subjects, *id))
            return false;
        middle = skit_along(middle, actor->eyes, 1 / (float)after->subjects.count);
    }
    SkitCamera last = skit_camera_at(before, before->end_frame - 1);
    float moved_deg = skit_wrap_deg(skit_facing_toward(middle, before->camera.position) -
                                    skit_facing_toward(middle, after->camera.position));
    float scale = skit_apparent_size(&last, middle) / skit_apparent_size(&after->camera, middle);
    return fabsf(moved_deg) < jump_cut_deg && fmaxf(scale, 1 / scale) < jump_cut_scale;
}

float skit_cut_off_m(const SkitPosedActor *actor, SkitShotSize size)
{
    const SkitBody *body = &actor->state->character->look.body;
    float chin_m = actor->cranium.y - body->head_m * body->chin;
    float hips_m = actor->joints[SKIT_HIPS].y;
    float knees_m = fminf(actor->joints[SKIT_SHIN_L].y, actor->joints[SKIT_SHIN_R].y);
    switch (size) {
    case SKIT_ECU: return chin_m + 0.1f * body->head_m;
    case SKIT_CU: return chin_m - 0.55f * body->head_m;
    case SKIT_MCU: return chin_m - 0.62f * body->torso_m;
    case SKIT_MS: return fminf(hips_m - 0.06f, chin_m - body->torso_m);
    case SKIT_MLS: return fminf(knees_m, hips_m - 0.2f) - 0.07f;
    case SKIT_LS:
    case SKIT_ELS: break;
    }
    return 0;
}
