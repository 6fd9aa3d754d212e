#include "timeline/sampler.h"

#include "base/names.h"
#include "timeline/keys.h"

static const float look_sec = 0.35f;
static const float expression_sec = 0.17f;
static const float stride_in_sec = 0.2f;
static const float carry_sec = 0.35f;
static const float stress_sec = 0.2f;
static const float bleed_sec = 2;
static const float posture_squash = 0.06f;
static const float posture_squash_sec = 0.3f;

/* The moment being read. */
typedef struct {
    const SkitTimeline *timeline;
    const SkitTimedScene *scene;
    int32_t frame; /* Stepped. */
} Now;

static float sec_since(const Now *now, int32_t frame)
{
    return (float)(now->frame - frame) / (float)now->timeline->fps;
}

static float share(float part, float whole)
{
    return whole > 0 ? glm_clamp_zo(part / whole) : 1;
}

float skit_shadow_scale(float height_m)
{
    return 1 / (1 + 1.5f * fmaxf(height_m, 0));
}

float skit_shadow_darkness(float height_m)
{
    return 1 / (1 + 2.5f * fmaxf(height_m, 0));
}

static void read_float(const Now *now, const SkitFloatSpans *floats, SkitVec3 *lift_m,
                       float *weight, float *sec)
{
    const SkitFloatSpan *span = skit_float_at(floats, now->frame);
    if (!span)
        return;
    *lift_m = skit_vec3_at(&span->offset, now->frame);
    *sec = sec_since(now, span->start_frame);

    /* The hang is 1 all through its bob. One whom the ceiling keeps down is weightless all the
     * same, so for them it goes by time. */
    const float bob_low = 0.9f, barely_m = 0.02f, rise_sec = 0.7f, fall_sec = 0.2f;
    if (span->height_m >= barely_m)
        *weight = share(lift_m->y, span->height_m * bob_low);
    else
        *weight = fminf(share(*sec, rise_sec), share(-sec_since(now, span->end_frame), fall_sec));
}

static float landing_squash(const Now *now, const SkitFloatSpans *floats)
{
    size_t begun = SKIT_BEGUN(*floats, now->frame);
    const SkitFloatSpan *span = begun ? &floats->items[begun - 1] : NULL;
    if (!span || now->frame < span->end_frame)
        return 0;
    float recovered = share((float)(now->frame - span->end_frame), (float)span->squash.frames);
    return span->squash.amount * (1 - skit_ease(SKIT_EASE_IN_OUT, recovered));
}

static void read_posture(const Now *now, SkitActorState *state)
{
    const SkitPostureKey *key = skit_posture_at(state->track, now->frame);
    bool first = key == state->track->postures.items;
    state->posture.now = key;
    state->ride = key->on && !SKIT_FIND(now->scene->set.elements, key->on)
                      ? SKIT_FIND(now->scene->props, key->on)
                      : NULL;
    state->posture.before = first ? key : key - 1;
    state->posture.weight =
        first ? 1 : share((float)(now->frame - key->frame), (float)key->blend_frames);

    /* The weight comes down as the new posture is reached. */
    float t = sec_since(now, key->frame + key->blend_frames * 3 / 4) / posture_squash_sec;
    if (!first && t > 0 && t < 1)
        state->squash += posture_squash * now->timeline->style.squash_stretch * sinf(t * GLM_PIf);
}

static float path_length_m(const SkitVec3Keys *keys, int32_t from, int32_t to)
{
    SkitVec3 at = skit_vec3_at(keys, from);
    float length_m = 0;
    for (size_t i = SKIT_BEGUN(*keys, from); i < keys->count && keys->items[i].frame < to; i++) {
        length_m += skit_floor_distance(at, keys->items[i].value);
        at = keys->items[i].value;
    }
    return length_m + skit_floor_distance(at, skit_vec3_at(keys, to));
}

static SkitWalkState walk_at(const Now *now, const SkitActor *actor)
{
    size_t begun = SKIT_BEGUN(actor->walks, now->frame);
    const SkitWalkSpan *span = begun ? &actor->walks.items[begun - 1] : NULL;
    if (!span || now->frame >= span->end_frame)
        return (SkitWalkState){0};
    float edge_sec = fminf(sec_since(now, span->start_frame), -sec_since(now, span->end_frame));
    return (SkitWalkState){
        .gait = span->gait,
        .weight = share(edge_sec, stride_in_sec),
        .distance_m = path_length_m(&actor->position, span->start_frame, now->frame),
        .total_m = path_length_m(&actor->position, span->start_frame, span->end_frame),
    };
}

/* Spans of one kind overlap only with their neighbours, so a search need not go far back. */
static size_t first_recent(size_t begun)
{
    const size_t recent = 16;
    return begun > recent ? begun - recent : 0;
}

static void read_gestures(const Now *now, SkitActorState *state)
{
    size_t begun = SKIT_BEGUN(state->track->gestures, now->frame);
    for (size_t i = first_recent(begun); i < begun; i++) {
        const SkitGestureSpan *span = &state->track->gestures.items[i];
        if (now->frame >= span->end_frame)
            continue;
        if (state->gesture_count == SKIT_MAX_GESTURES)
            state->gesture_count--;
        /* What is held as a scene opens was raised before the cut. */
        const float risen_sec = 0.5f;
        bool under_way = span->held && span->start_frame == 0;
        state->gestures[state->gesture_count++] = (SkitGestureState){
            .span = span,
            .time_sec = fmaxf(sec_since(now, span->start_frame), under_way ? risen_sec : 0),
            .length_sec = (float)(span->end_frame - span->start_frame) / (float)now->timeline->fps,
        };
    }
}

static void read_look(const Now *now, SkitActorState *state)
{
    const SkitLookKey *keys = state->track->looks.items;
    size_t begun = SKIT_BEGUN(state->track->looks, now->frame);
    state->look.now = begun ? keys[begun - 1].target : skit_no_target();
    state->look.before = begun > 1 ? keys[begun - 2].target : skit_no_target();
    bool opening = !begun || keys[begun - 1].frame == 0;
    state->look.weight = opening ? 1 : share(sec_since(now, keys[begun - 1].frame), look_sec);
}

static void read_expression(const Now *now, SkitActorState *state)
{
    const SkitShow *library = &now->timeline->library;
    const SkitNameKey *keys = state->track->expressions.items;
    size_t begun = SKIT_BEGUN(state->track->expressions, now->frame);
    const char *name = begun ? keys[begun - 1].name : "neutral";
    const char *before = begun > 1 ? keys[begun - 2].name : "neutral";
    bool opening = !begun || keys[begun - 1].frame == 0;
    state->expression.now = SKIT_FIND(library->expressions, name);
    state->expression.before = SKIT_FIND(library->expressions, before);
    state->expression.weight =
        opening ? 1 : share(sec_since(now, keys[begun - 1].frame), expression_sec);
}

static void read_reaches(const Now *now, SkitActorState *state)
{
    size_t begun = SKIT_BEGUN(state->track->reaches, now->frame);
    for (size_t i = first_recent(begun); i < begun; i++) {
        const SkitReachSpan *span = &state->track->reaches.items[i];
        float out = share((float)(now->frame - span->start_frame),
                          (float)(span->contact_frame - span->start_frame));
        float back = share((float)(span->end_frame - now->frame),
                           (float)(span->end_frame - span->release_frame));
        float weight = skit_ease(SKIT_EASE_IN_OUT, fminf(out, back));
        SkitHandState *hand = &state->hands[span->hand];
        if (now->frame < span->end_frame && weight >= hand->reach_weight) {
            hand->reach_weight = weight;
            hand->reach_point = span->point;
        }
    }
}

/* An arm comes up to carry a prop once it has it, and goes down once it has let go. */
static void read_carrying(const Now *now, SkitActorState *state)
{
    SKIT_EACH (const SkitProp, prop, now->scene->props) {
        const SkitPropKey *key = skit_prop_place_at(prop, now->frame);
        bool first = key == prop->places.items;
        float settled = first ? 1 : share(sec_since(now, key->frame), carry_sec);
        settled = skit_ease(SKIT_EASE_IN_OUT, settled);
        if (skit_same(key->held_by, state->track->id))
            state->hands[key->hand].hold_weight += settled;
        if (!first && skit_same(key[-1].held_by, state->track->id))
            state->hands[key[-1].hand].hold_weight += 1 - settled;
    }
    for (size_t side = 0; side < SKIT_COUNT(state->hands); side++)
        state->hands[side].hold_weight = fminf(state->hands[side].hold_weight, 1);
}

static void read_speech(const Now *now, SkitActorState *state)
{
    size_t begun = SKIT_BEGUN(now->scene->lines, now->frame);
    for (size_t i = first_recent(begun); i < begun; i++) {
        const SkitLine *line = &now->scene->lines.items[i];
        if (now->frame < line->end_frame && !line->offscreen &&
            skit_same(line->character, state->track->id))
            state->line = line;
    }
    const SkitLine *line = state->line;
    if (!line)
        return;

    state->line_sec = sec_since(now, line->start_frame);
    size_t drawing =
        (size_t)((now->frame - line->start_frame) / now->timeline->style.character_step);
    if (drawing < line->delivery.drawings) {
        char letter = line->mouths[drawing];
        state->mouth = letter == 'X' ? SKIT_MOUTH_X : SKIT_MOUTH_A + (unsigned)(letter - 'A');
    }
    /* Only the last stress and the next can be the nearest. */
    size_t next = SKIT_BEGUN(line->stresses, now->frame);
    for (size_t i = next ? next - 1 : 0; i <= next && i < line->stresses.count; i++) {
        float near = 1 - fabsf(sec_since(now, line->stresses.items[i])) / stress_sec;
        state->stress = fmaxf(state->stress, skit_ease(SKIT_EASE_IN_OUT, near));
    }
}

static void read_fate(const Now *now, const SkitActor *actor, SkitActorState *state)
{
    if (actor->wound.clip && now->frame >= actor->wound.frame)
        state->wound = glm_lerp(
            0.3f, 1, skit_ease(SKIT_EASE_OUT, sec_since(now, actor->wound.frame) / bleed_sec));
    state->dead = actor->death.clip && now->frame >= actor->death.frame;
    state->dead_sec = state->dead ? sec_since(now, actor->death.frame) : 0;
}

static void read_actor(const Now *now, const SkitActor *actor, SkitActorState *state)
{
    int32_t step = now->timeline->style.character_step;
    float turned_deg = skit_wrap_deg(skit_angle_at(&actor->facing, now->frame + step) -
                                     skit_angle_at(&actor->facing, now->frame - step));
    *state = (SkitActorState){
        .track = actor,
        .character = SKIT_FIND(now->timeline->library.characters, actor->id),
        .visible = skit_on_stage_at(actor, now->frame),
        .position = skit_vec3_at(&actor->position, now->frame),
        .facing_deg = skit_angle_at(&actor->facing, now->frame),
        .turn_dps = turned_deg * (float)now->timeline->fps / (float)(2 * step),
        .squash = landing_squash(now, &actor->floats),
        .walk = walk_at(now, actor),
    };
    read_float(now, &actor->floats, &state->lift_m, &state->float_weight, &state->float_sec);
    state->shadow_scale = skit_shadow_scale(state->lift_m.y);
    state->shadow_darkness = skit_shadow_darkness(state->lift_m.y);
    read_posture(now, state);
    read_gestures(now, state);
    read_look(now, state);
    read_expression(now, state);
    read_reaches(now, state);
    read_carrying(now, state);
    read_speech(now, state);
    read_fate(now, actor, state);
}

static void read_travel(const Now *now, SkitPropSample *state)
{
    const SkitPropKey *from = state->place.before, *to = state->place.now;
    bool under_way = state->place.weight < 1;
    state->hidden = to->hidden && (from->hidden || !under_way);
    if (under_way && !glms_vec3_eqv(from->position, to->position)) {
        const SkitPropKey *next = to < SKIT_LAST(state->track->places) ? to + 1 : NULL;
        int32_t arrives = to->frame + to->frames;
        bool ran_in = from->frames && from->frame + from->frames == to->frame;
        bool runs_on = next && next->frames && next->frame == arrives;
        state->pace = fminf(ran_in ? 1 : share(sec_since(now, to->frame), stride_in_sec),
                            runs_on ? 1 : share(-sec_since(now, arrives), stride_in_sec));
    }
    size_t begun = SKIT_BEGUN(state->track->bursts, now->frame);
    if (begun) {
        state->burst = &state->track->bursts.items[begun - 1];
        state->burst_sec = sec_since(now, state->burst->frame);
    }
}

static void read_prop(const Now *now, const SkitProp *prop, SkitPropSample *state)
{
    const SkitPropKind *kind = SKIT_FIND(now->timeline->library.props, prop->kind);
    const SkitPropKey *key = skit_prop_place_at(prop, now->frame);
    bool first = key == prop->places.items;
    size_t begun = SKIT_BEGUN(prop->states, now->frame);
    const SkitNameKey *change = begun ? &prop->states.items[begun - 1] : NULL;
    *state = (SkitPropSample){
        .track = prop,
        .kind = kind,
        .place = {first ? key : key - 1, key,
                  first ? 1 : share((float)(now->frame - key->frame), (float)key->frames)},
        .state = change ? SKIT_FIND(kind->states, change->name) : kind->states.items,
        .state_sec = sec_since(now, change ? change->frame : 0),
    };
    const char *picture =
        state->state && state->state->picture ? state->state->picture : kind->picture;
    state->picture = SKIT_FIND(now->timeline->library.pictures, picture);
    read_travel(now, state);
    /* One that is picked up in the air has left its float. */
    if (!key->held_by || state->place.weight < 1)
        read_float(now, &prop->floats, &state->lift_m, &state->float_weight, &state->float_sec);
}

const SkitTimedScene *skit_scene_at(const SkitTimeline *timeline, int32_t episode_frame)
{
    size_t begun = SKIT_BEGUN(timeline->scenes, episode_frame);
    return &timeline->scenes.items[begun ? begun - 1 : 0];
}

SkitCamera skit_camera_at(const SkitShot *shot, int32_t frame)
{
    SkitCamera camera = shot->camera;
    SKIT_EACH (const SkitCameraMove, move, shot->moves) {
        if (frame <= move->start_frame)
            break;
        float t = skit_ease(SKIT_EASE_IN_OUT, share((float)(frame - move->start_frame),
                                                    (float)(move->end_frame - move->start_frame)));
        camera.target = t < 1 ? glms_vec3_lerp(camera.target, move->target, t) : move->target;
        camera.fov_deg = t < 1 ? glm_lerp(camera.fov_deg, move->fov_deg, t) : move->fov_deg;
    }
    return camera;
}

static void read_transitions(const SkitTimedScene *scene, SkitSample *sample)
{
    float frames = (float)scene->transition_frames;
    float in = 1 - share((float)sample->frame, frames);
    float out =
        1 - share((float)(scene->end_frame - scene->start_frame - 1 - sample->frame), frames);
    sample->black = fmaxf(scene->opens == SKIT_FADE ? in : 0, scene->closes == SKIT_FADE ? out : 0);
    sample->dissolve = scene->opens == SKIT_DISSOLVE && scene->start_frame > 0 ? in : 0;
}

void skit_sample_scene(const SkitTimeline *timeline, const SkitTimedScene *scene, int32_t frame,
                       SkitSample *sample)
{
    Now now = {timeline, scene, frame - frame % timeline->style.character_step};
    size_t shots = SKIT_BEGUN(scene->shots, frame), captions = SKIT_BEGUN(scene->captions, frame);
    const SkitShot *shot = shots ? &scene->shots.items[shots - 1] : NULL;
    const SkitCaption *caption = captions ? &scene->captions.items[captions - 1] : NULL;
    const SkitCamera from_the_house = {skit_v3(0, 1.42f, scene->set.size_m.y / 2),
                                       skit_v3(0, 1.42f, 0), 36};
    sample->timeline = timeline;
    sample->scene = scene;
    sample->shot = shot;
    sample->camera = shot ? skit_camera_at(shot, frame) : from_the_house;
    sample->frame = frame;
    sample->stepped_frame = now.frame;
    sample->shot_sec = shot ? fmaxf(sec_since(&now, shot->start_frame), 0) : 0;
    sample->caption = caption && frame < caption->end_frame ? caption : NULL;

    read_transitions(scene, sample);

    sample->actor_count = scene->actors.count;
    for (size_t i = 0; i < scene->actors.count; i++)
        read_actor(&now, &scene->actors.items[i], &sample->actors[i]);
    sample->prop_count = scene->props.count;
    for (size_t i = 0; i < scene->props.count; i++)
        read_prop(&now, &scene->props.items[i], &sample->props[i]);
    sample->door_count = scene->doors.count;
    for (size_t i = 0; i < scene->doors.count; i++) {
        const SkitDoor *door = &scene->doors.items[i];
        sample->doors[i] = (SkitDoorState){door->id, skit_number_at(&door->open, now.frame)};
    }
}

void skit_sample_frame(const SkitTimeline *timeline, int32_t episode_frame, SkitSample *sample)
{
    const SkitTimedScene *scene = skit_scene_at(timeline, episode_frame);
    skit_sample_scene(timeline, scene, episode_frame - scene->start_frame, sample);
}
