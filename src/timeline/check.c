/* A stored Timeline is checked once, so that the sampler and all after it can trust it. */
#include "base/format_version.h"
#include "base/names.h"
#include "timeline/timeline.h"

typedef struct {
    const SkitTimeline *timeline;
    const SkitTimedScene *scene;
    SkitDiags *diags;
} Checker;

typedef enum { may_tie, rising, rising_and_keyed } Order;

#define CHECK_ORDER(k, owner, rows, key, order)                                                    \
    check_order(k, skit_where_field((k)->diags, (owner)->where, key), (owner)->rows.items,         \
                (owner)->rows.count, sizeof *(owner)->rows.items, order)

static void check_order(const Checker *k, SkitWhere where, const void *items, size_t count,
                        size_t size, Order order)
{
    if (order == rising_and_keyed && count == 0)
        skit_error(k->diags, where, "timeline.no_keys", "this needs at least one entry");
    for (size_t i = 1; i < count; i++) {
        int32_t before = *(const int32_t *)((const char *)items + (i - 1) * size);
        int32_t frame = *(const int32_t *)((const char *)items + i * size);
        if (frame < before || (frame == before && order != may_tie)) {
            skit_error(k->diags, where, "timeline.out_of_order",
                       "entry %zu is at frame %d, but must come after frame %d", i, frame, before);
            return;
        }
    }
}

static void check_name(const Checker *k, SkitWhere where, const void *found, const char *what,
                       const char *name)
{
    if (name && !found)
        skit_error(k->diags, where, "timeline.unknown_name", "this Timeline holds no %s called %s",
                   what, name);
}

#define CHECK_NAME(k, where, list, what, name)                                                     \
    check_name(k, where, SKIT_FIND(list, name), what, name)

static void check_target(const Checker *k, SkitWhere where, const SkitTarget *target)
{
    CHECK_NAME(k, where, k->scene->actors, "actor in this scene", target->actor);
    CHECK_NAME(k, where, k->scene->props, "prop in this scene", target->prop);
}

static bool is_at_rest(const SkitVec3Key *key, int32_t frame)
{
    return key->frame == frame && glms_vec3_norm2(key->value) == 0;
}

static void check_floats(const Checker *k, SkitWhere owner, const SkitFloatSpans *floats)
{
    SkitWhere where = skit_where_field(k->diags, owner, "floats");
    if (floats->count && skit_version_minor(k->timeline->schema_version) < 7)
        skit_error(k->diags, where, "version.too_low",
                   "version %s is too low for a Timeline with a float, which needs 1.7",
                   k->timeline->schema_version);
    int32_t landed = 0;
    SKIT_EACH (const SkitFloatSpan, span, *floats) {
        const SkitVec3Keys *keys = &span->offset;
        check_order(k, where, keys->items, keys->count, sizeof *keys->items, rising);
        if (keys->count < 2 || !is_at_rest(keys->items, span->start_frame) ||
            !is_at_rest(SKIT_LAST(*keys), span->end_frame))
            skit_error(k->diags, where, "timeline.bad_float",
                       "float %s must have a zero offset first, at its startFrame, and last, at "
                       "its endFrame",
                       span->id);
        if (span->start_frame < landed)
            skit_error(k->diags, where, "timeline.bad_float",
                       "float %s starts before the one before it has landed", span->id);
        landed = span->end_frame;
    }
}

static void check_actor(const Checker *k, const SkitActor *actor)
{
    const SkitShow *library = &k->timeline->library;
    CHECK_NAME(k, actor->where, library->characters, "character", actor->id);
    CHECK_ORDER(k, actor, on_stage, "onStage", may_tie);
    CHECK_ORDER(k, actor, position, "position", rising_and_keyed);
    CHECK_ORDER(k, actor, facing, "facing", rising_and_keyed);
    CHECK_ORDER(k, actor, postures, "postures", may_tie);
    if (actor->postures.count == 0)
        CHECK_ORDER(k, actor, postures, "postures", rising_and_keyed);
    CHECK_ORDER(k, actor, walks, "walks", may_tie);
    CHECK_ORDER(k, actor, gestures, "gestures", may_tie);
    CHECK_ORDER(k, actor, looks, "looks", may_tie);
    CHECK_ORDER(k, actor, reaches, "reaches", may_tie);
    CHECK_ORDER(k, actor, expressions, "expressions", may_tie);
    check_floats(k, actor->where, &actor->floats);

    CHECK_NAME(k, actor->where, library->clips, "clip", actor->wound.clip);
    CHECK_NAME(k, actor->where, library->clips, "clip", actor->death.clip);
    CHECK_NAME(k, actor->where, library->expressions, "expression", "neutral");
    SKIT_EACH (const SkitNameKey, key, actor->expressions)
        CHECK_NAME(k, actor->where, library->expressions, "expression", key->name);
    SKIT_EACH (const SkitWalkSpan, walk, actor->walks)
        CHECK_NAME(k, actor->where, library->clips, "clip", walk->gait);
    SKIT_EACH (const SkitGestureSpan, span, actor->gestures) {
        CHECK_NAME(k, actor->where, library->clips, "clip", span->gesture);
        check_target(k, actor->where, &span->target);
        check_target(k, actor->where, &(SkitTarget){.prop = span->prop});
    }
    SKIT_EACH (const SkitLookKey, key, actor->looks)
        check_target(k, actor->where, &key->target);
}

static void check_prop(const Checker *k, const SkitProp *prop)
{
    const SkitPropKind *kind = SKIT_FIND(k->timeline->library.props, prop->kind);
    check_name(k, prop->where, kind, "kind of prop", prop->kind);
    CHECK_ORDER(k, prop, places, "places", prop->places.count ? may_tie : rising_and_keyed);
    CHECK_ORDER(k, prop, states, "states", may_tie);
    CHECK_ORDER(k, prop, bursts, "bursts", may_tie);
    check_floats(k, prop->where, &prop->floats);
    SKIT_EACH (const SkitPropKey, key, prop->places)
        CHECK_NAME(k, prop->where, k->scene->actors, "actor in this scene", key->held_by);
    if (!kind)
        return;
    if (!skit_given(kind->size_m.x) || !skit_given(kind->grip_m))
        skit_error(k->diags, kind->where, "json.missing_field",
                   "a prop in a Timeline needs its sizeM and gripM");
    SKIT_EACH (const SkitNameKey, key, prop->states)
        skit_check_prop_state(kind, key->name, prop->where, k->diags);
}

static void check_shots(const Checker *k)
{
    const SkitTimedScene *scene = k->scene;
    SkitWhere where = skit_where_field(k->diags, scene->where, "shots");
    int32_t reached = 0;
    SKIT_EACH (const SkitShot, shot, scene->shots) {
        if (shot->start_frame != reached || shot->end_frame <= reached)
            break;
        reached = shot->end_frame;
        check_order(k, where, shot->moves.items, shot->moves.count, sizeof *shot->moves.items,
                    rising);
        bool aimed = skit_floor_distance(shot->camera.position, shot->camera.target) > 1e-3f;
        SKIT_EACH (const SkitCameraMove, move, shot->moves)
            aimed &= skit_floor_distance(shot->camera.position, move->target) > 1e-3f;
        if (!aimed)
            skit_error(k->diags, where, "timeline.bad_camera",
                       "the camera of shot %s must look at a point that is not straight above or "
                       "below it",
                       shot->id);
        SKIT_EACH (const char *const, name, shot->axis)
            CHECK_NAME(k, where, scene->actors, "actor in this scene", *name);
    }
    if (reached != scene->end_frame - scene->start_frame || !scene->shots.count ||
        SKIT_LAST(scene->shots)->end_frame != reached)
        skit_error(k->diags, where, "timeline.gap",
                   "shots must run end to end over the whole scene, but break at frame %d",
                   reached);
}

static void check_sound(const Checker *k)
{
    const SkitTimedScene *scene = k->scene;
    CHECK_ORDER(k, scene, lines, "lines", may_tie);
    CHECK_ORDER(k, scene, sounds, "sounds", may_tie);
    SKIT_EACH (const SkitSoundCue, cue, scene->sounds)
        CHECK_NAME(k, scene->where, k->timeline->library.sounds, "sound", cue->sound);
    SKIT_EACH (const SkitSoundCue, cue, scene->footsteps)
        CHECK_NAME(k, scene->where, k->timeline->library.sounds, "sound", cue->sound);
    CHECK_NAME(k, scene->where, k->timeline->library.sounds, "sound", scene->room_tone);
    CHECK_ORDER(k, scene, music, "music", may_tie);
    SKIT_EACH (const SkitMusicKey, key, scene->music)
        CHECK_NAME(k, scene->where, k->timeline->library.music, "music", key->music);
    SKIT_EACH (const SkitLine, line, scene->lines) {
        CHECK_NAME(k, scene->where, k->timeline->library.characters, "character", line->character);
        if (line->mouths && line->mouths[strspn(line->mouths, "ABCDEFGHX")])
            skit_error(k->diags, skit_where_field(k->diags, scene->where, "lines"),
                       "timeline.bad_mouth", "the mouths of line %s must be letters A to H, or X",
                       line->id);
    }
}

static void check_scene(const Checker *k)
{
    const SkitTimedScene *scene = k->scene;
    skit_set_check(&k->timeline->library, &scene->set, k->diags);
    check_shots(k);
    check_sound(k);
    CHECK_ORDER(k, scene, captions, "captions", may_tie);
    SKIT_EACH (const SkitActor, actor, scene->actors)
        check_actor(k, actor);
    SKIT_EACH (const SkitProp, prop, scene->props)
        check_prop(k, prop);
    SKIT_EACH (const SkitDoor, door, scene->doors) {
        SkitWhere where = skit_where_field(k->diags, scene->where, "doors");
        CHECK_NAME(k, where, scene->set.elements, "element", door->id);
        check_order(k, where, door->open.items, door->open.count, sizeof *door->open.items,
                    rising_and_keyed);
    }
}

bool skit_timeline_check(const SkitTimeline *timeline, SkitDiags *diags)
{
    size_t errors = skit_diags_count(diags, SKIT_ERROR);
    SKIT_EACH (const SkitCharacter, character, timeline->library.characters)
        skit_look_check(&timeline->library, character, diags);

    int32_t reached = 0;
    SKIT_EACH (const SkitTimedScene, scene, timeline->scenes) {
        if (scene->start_frame != reached)
            skit_error(diags, scene->where, "timeline.gap",
                       "scenes must run end to end, so this one must start at frame %d", reached);
        reached = scene->end_frame;
        check_scene(&(Checker){timeline, scene, diags});
    }
    if (reached != timeline->frames)
        skit_error(diags, skit_where_field(diags, timeline->where, "frames"), "timeline.gap",
                   "frames is %d, but the scenes end at frame %d", timeline->frames, reached);
    return skit_diags_count(diags, SKIT_ERROR) == errors;
}
