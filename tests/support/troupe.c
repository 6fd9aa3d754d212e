#include "support/troupe.h"

static const char cast[] =
    "[{'id': 'lanky', 'seed': 11, 'look': {'build': 'lanky', 'hat': 'peaked-cap'}},"
    " {'id': 'small', 'seed': 12, 'look': {'build': 'petite'}},"
    " {'id': 'barrel', 'seed': 13, 'look': {'build': 'barrel'}},"
    " {'id': 'child', 'seed': 14, 'age': 'child'}]";
static const float apart_m = 1.3f, seat_m = 0.45f;
static const int32_t scene_frames = 2400, change_frames = 18;

static void add_actor(Troupe *troupe, const char *id, float x_m)
{
    SkitActor actor = {.id = id};
    SKIT_PUSH(arena, actor.on_stage, (SkitSpan){0, scene_frames});
    SKIT_PUSH(arena, actor.position, (SkitVec3Key){0, skit_v3(x_m, 0, 0)});
    SKIT_PUSH(arena, actor.facing, (SkitNumberKey){0, 0});
    SKIT_PUSH(arena, actor.postures, (SkitPostureKey){0, SKIT_STAND});
    SKIT_PUSH(arena, troupe->scene->actors, actor);
}

Troupe *troupe_with_clips(const char *clips)
{
    const char *text = skit_format(arena, "{'characters': %s, 'clips': [%s]}", cast, clips);
    SkitShow *show = skit_show_read(arena, json_from(text), "show.json", diags);
    assert_no_errors();
    Troupe *troupe = SKIT_NEW(arena, Troupe);
    SKIT_PUSH(arena, troupe->timeline.scenes, (SkitTimedScene){0, scene_frames, "s01"});
    troupe->scene = troupe->timeline.scenes.items;
    for (size_t i = 0; i < TROUPE_SIZE; i++) {
        SkitCharacter *character = &show->characters.items[i];
        assert_true(skit_look_cast(arena, show, character, NULL, 0, diags));
        add_actor(troupe, character->id, ((float)i - 1.5f) * apart_m);
    }
    SkitCamera far_off = {skit_v3(0, 1.3f, 60), skit_v3(0, 1, 0), 4};
    SKIT_PUSH(arena, troupe->scene->shots, (SkitShot){0, scene_frames, .camera = far_off});

    troupe->actors = troupe->scene->actors.items;
    troupe->timeline.fps = 24;
    troupe->timeline.aspect = 16.0f / 9;
    troupe->timeline.style = show->style;
    troupe->timeline.library = *show;
    troupe->timeline.library.props = skit_stock()->props;
    troupe->timeline.library.expressions = skit_stock()->expressions;
    troupe->poser = skit_poser_new(arena, &troupe->timeline.library, diags);
    return troupe;
}

Troupe *troupe_new(void)
{
    Troupe *troupe = troupe_with_clips("");
    assert_no_errors();
    return troupe;
}

void troupe_stance(Troupe *troupe, const char *name)
{
    SKIT_EACH (SkitCharacter, character, troupe->timeline.library.characters) {
        character->stances.count = 0;
        SKIT_PUSH(arena, character->stances, name);
    }
}

void troupe_posture(Troupe *troupe, int32_t frame, SkitPosture posture)
{
    SkitPostureKey key = {frame, posture, change_frames, posture == SKIT_SIT ? seat_m : 0};
    SKIT_EACH (SkitActor, actor, troupe->scene->actors) {
        actor->postures.count -= frame == 0;
        SKIT_PUSH(arena, actor->postures, key);
    }
}

void troupe_gesture(Troupe *troupe, const char *gesture, int32_t start, int32_t end, bool held)
{
    SKIT_EACH (SkitActor, actor, troupe->scene->actors)
        SKIT_PUSH(arena, actor->gestures,
                  (SkitGestureSpan){start, end, gesture, held, skit_no_target()});
}

void troupe_walk(Troupe *troupe, const char *gait, int32_t start, int32_t end, SkitVec3 by_m)
{
    SKIT_EACH (SkitActor, actor, troupe->scene->actors) {
        SkitVec3 from = SKIT_LAST(actor->position)->value;
        SKIT_PUSH(arena, actor->position, (SkitVec3Key){start, from});
        SKIT_PUSH(arena, actor->position, (SkitVec3Key){end, glms_vec3_add(from, by_m)});
        SKIT_PUSH(arena, actor->walks, (SkitWalkSpan){start, end, gait});
    }
}

void troupe_say(Troupe *troupe, SkitLine line)
{
    skit_line_prepare(arena, &line);
    SKIT_PUSH(arena, troupe->scene->lines, line);
}

void troupe_float(Troupe *troupe, int32_t start, int32_t end, float height_m)
{
    const int32_t rise = 16, fall = 8;
    SkitVec3 up = skit_v3(0, height_m, 0);
    SkitFloatSpan span = {start, end, "f", height_m, .squash = {0.12f, 6}};
    SKIT_PUSH(arena, span.offset, (SkitVec3Key){start});
    SKIT_PUSH(arena, span.offset, (SkitVec3Key){start + rise, up, SKIT_EASE_IN_OUT});
    SKIT_PUSH(arena, span.offset, (SkitVec3Key){end - fall, up});
    SKIT_PUSH(arena, span.offset, (SkitVec3Key){end, .ease = SKIT_EASE_IN});
    SKIT_EACH (SkitActor, actor, troupe->scene->actors)
        SKIT_PUSH(arena, actor->floats, span);
}

SkitProp *troupe_prop(Troupe *troupe, const char *kind, const char *holder, SkitVec3 position)
{
    SkitProp prop = {skit_format(arena, "%s-%zu", kind, troupe->scene->props.count), kind};
    SKIT_PUSH(arena, prop.places, (SkitPropKey){0, 0, holder, SKIT_RIGHT, position});
    SKIT_PUSH(arena, troupe->scene->props, prop);
    return SKIT_LAST(troupe->scene->props);
}

const SkitPosedFrame *troupe_pose(const Troupe *troupe, int32_t frame)
{
    SkitSample *sample = SKIT_NEW(arena, SkitSample);
    SkitPosedFrame *posed = SKIT_NEW(arena, SkitPosedFrame);
    skit_sample_frame(&troupe->timeline, frame, sample);
    skit_pose_frame(troupe->poser, sample, posed);
    return posed;
}

const SkitPosedActor *same_in(const SkitPosedFrame *posed, const SkitPosedActor *actor)
{
    const SkitTimedScene *scene = posed->sample->scene;
    return &posed->actors[SKIT_FIND(scene->actors, name_of(actor)) - scene->actors.items];
}

const char *name_of(const SkitPosedActor *actor)
{
    return actor->state->track->id;
}

const SkitBody *body_of(const SkitPosedActor *actor)
{
    return &actor->state->character->look.body;
}

SkitVec3 axis_of(const SkitPosedActor *actor, SkitJoint joint, float x, float y, float z)
{
    return skit_rotate(actor->rotations[joint], skit_v3(x, y, z));
}

SkitVec3 shoe_end(const SkitPosedActor *actor, SkitSide side, bool heel)
{
    SkitJoint toe = skit_sided(SKIT_TOE_L, side);
    return skit_along(actor->joints[toe], axis_of(actor, toe, 0, 0, -1),
                      heel ? body_of(actor)->foot_m : 0);
}

float sole_m(const SkitPosedActor *actor, SkitSide side)
{
    return fminf(shoe_end(actor, side, false).y, shoe_end(actor, side, true).y);
}

float bend_deg(const SkitPosedActor *actor, SkitJoint elbow_or_knee)
{
    const SkitVec3 *middle = &actor->joints[elbow_or_knee];
    return glm_deg(
        glms_vec3_angle(glms_vec3_sub(middle[0], middle[-1]), glms_vec3_sub(middle[1], middle[0])));
}
