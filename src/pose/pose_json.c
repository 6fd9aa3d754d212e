#include "pose/pose_json.h"

#include "base/json.h"

static json_t *number(float value)
{
    return skit_json_number(skit_round(value));
}

static json_t *point(SkitVec3 value)
{
    return skit_json_vec3(skit_round_v3(value));
}

static json_t *on_screen(const SkitView *view, SkitVec3 value)
{
    SkitVec3 at = skit_view_project(view, value);
    return at.z < SKIT_NEAR_M ? json_null() : json_pack("[oo]", number(at.x), number(at.y));
}

static void put(json_t *object, const char *key, json_t *value)
{
    json_object_set_new(object, key, value);
}

static json_t *actor_json(const SkitPosedActor *actor, const SkitView *view)
{
    json_t *points = json_pack("{so so}", "crown", point(actor->crown), "eyes", point(actor->eyes));
    for (SkitJoint joint = 0; joint < SKIT_JOINT_COUNT; joint++)
        put(points, skit_joint_names[joint], point(actor->joints[joint]));

    const SkitActorState *state = actor->state;
    json_t *json = json_pack("{ss sb}", "id", state->track->id, "visible", state->visible);
    put(json, "position", point(state->position));
    put(json, "facingDeg", number(state->facing_deg));
    put(json, "posture", json_string(skit_posture_names[state->posture.now->posture]));
    put(json, "liftM", point(state->lift_m));
    put(json, "floatWeight", number(state->float_weight));
    put(json, "squash", number(state->squash));
    put(json, "shadow",
        json_pack("{so so}", "scale", number(state->shadow_scale), "darkness",
                  number(state->shadow_darkness)));
    put(json, "eyesOpen", number(actor->eyes_open));
    put(json, "pallor", number(actor->pallor));
    put(json, "mouth", json_string(skit_mouth_names[actor->mouth]));
    put(json, "expression", json_string(state->expression.now->id));
    put(json, "points", points);
    put(json, "screen",
        json_pack("{so so}", "crown", on_screen(view, actor->crown), "eyes",
                  on_screen(view, actor->eyes)));
    return json;
}

static json_t *prop_json(const SkitPosedProp *prop)
{
    const SkitPropSample *state = prop->state;
    return json_pack("{ss so ss? ss* so*}", "id", state->track->id, "position",
                     point(prop->position), "heldBy", state->place.now->held_by, "state",
                     state->state ? state->state->id : NULL, "hidden",
                     state->hidden ? json_true() : NULL);
}

json_t *skit_posed_frame_json(const SkitPosedFrame *posed, float aspect)
{
    const SkitSample *sample = posed->sample;
    const SkitCamera *camera = &sample->camera;
    SkitView view = skit_view_of(camera, aspect);
    json_t *actors = json_array(), *props = json_array();
    for (size_t i = 0; i < sample->actor_count; i++)
        json_array_append_new(actors, actor_json(&posed->actors[i], &view));
    for (size_t i = 0; i < sample->prop_count; i++)
        json_array_append_new(props, prop_json(&posed->props[i]));

    json_t *json = json_pack("{si ss}", "frame", sample->scene->start_frame + sample->frame,
                             "scene", sample->scene->id);
    put(json, "shot",
        json_pack("{ss ss}", "id", sample->shot->id, "size",
                  skit_shot_size_names[sample->shot->size]));
    put(json, "camera",
        json_pack("{so so so}", "position", point(camera->position), "target",
                  point(camera->target), "fovDeg", number(camera->fov_deg)));
    put(json, "actors", actors);
    put(json, "props", props);
    return json;
}
