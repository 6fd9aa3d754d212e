/* The Timeline's fields. */
#include "timeline/timeline.h"

#include "base/format_version.h"
#include "base/json.h"

enum { newest_minor = 7 };

// clang-format off
#define FRAME(key, T, m) {key, SKIT_MEMBER(T, m), .required = true, .max = SKIT_MAX_FRAMES}
#define SPAN(T) FRAME("startFrame", T, start_frame), FRAME("endFrame", T, end_frame)
#define NAME(key, T, m) {key, SKIT_MEMBER(T, m), .required = true}
// clang-format on
#define IN_SET .min = -1000, .max = 1000

static const char *const hand_names[] = {"L", "R", NULL};

static const SkitField vec3_key_fields[] = {
    FRAME("frame", SkitVec3Key, frame),
    {"value", SKIT_MEMBER(SkitVec3Key, value), .required = true, IN_SET},
    {"ease", SKIT_MEMBER(SkitVec3Key, ease), .choices = skit_ease_names, .always = true,
     .doc = "Shapes the way into this key."},
};
static const SkitRecord vec3_key = {"point key", SKIT_RECORD(SkitVec3Key, vec3_key_fields)};

static const SkitField number_key_fields[] = {
    FRAME("frame", SkitNumberKey, frame),
    {"value", SKIT_MEMBER(SkitNumberKey, value), .required = true, .min = -360, .max = 360},
    {"ease", SKIT_MEMBER(SkitNumberKey, ease), .choices = skit_ease_names, .always = true},
};
static const SkitRecord number_key = {"number key", SKIT_RECORD(SkitNumberKey, number_key_fields)};

static const SkitField name_key_fields[] = {FRAME("frame", SkitNameKey, frame),
                                            NAME("name", SkitNameKey, name)};
static const SkitRecord name_key = {"name key", SKIT_RECORD(SkitNameKey, name_key_fields)};

static const SkitField span_fields[] = {SPAN(SkitSpan)};
static const SkitRecord span = {"span", SKIT_RECORD(SkitSpan, span_fields)};

static const SkitField target_fields[] = {
    {"actor", SKIT_MEMBER(SkitTarget, actor)},
    {"prop", SKIT_MEMBER(SkitTarget, prop)},
    {"camera", SKIT_MEMBER(SkitTarget, camera)},
    {"point", SKIT_MEMBER(SkitTarget, point), .optional = true, IN_SET},
};
static const SkitRecord target = {"target", SKIT_RECORD(SkitTarget, target_fields)};

static const SkitField posture_fields[] = {
    FRAME("frame", SkitPostureKey, frame),
    {"posture", SKIT_MEMBER(SkitPostureKey, posture), .choices = skit_posture_names,
     .required = true},
    {"blendFrames", SKIT_MEMBER(SkitPostureKey, blend_frames), .max = 600},
    {"seatM", SKIT_MEMBER(SkitPostureKey, seat_m), IN_SET, .doc = "The height of their seat."},
    {"on", SKIT_MEMBER(SkitPostureKey, on)},
};
static const SkitRecord posture = {"posture key", SKIT_RECORD(SkitPostureKey, posture_fields)};

static const SkitField walk_fields[] = {SPAN(SkitWalkSpan), NAME("gait", SkitWalkSpan, gait)};
static const SkitRecord walk = {"walk", SKIT_RECORD(SkitWalkSpan, walk_fields)};

static const SkitField gesture_fields[] = {
    SPAN(SkitGestureSpan),
    NAME("gesture", SkitGestureSpan, gesture),
    {"held", SKIT_MEMBER(SkitGestureSpan, held)},
    {"target", SKIT_NESTED(SkitGestureSpan, target, target)},
    {"prop", SKIT_MEMBER(SkitGestureSpan, prop), .doc = "Which of two held props it is made with."},
};
static const SkitRecord gesture = {"gesture", SKIT_RECORD(SkitGestureSpan, gesture_fields)};

static const SkitField look_fields[] = {
    FRAME("frame", SkitLookKey, frame),
    {"target", SKIT_NESTED(SkitLookKey, target, target), .doc = "Left out, it is straight ahead."},
};
static const SkitRecord look = {"look key", SKIT_RECORD(SkitLookKey, look_fields)};

static const SkitField reach_fields[] = {
    FRAME("startFrame", SkitReachSpan, start_frame),
    FRAME("contactFrame", SkitReachSpan, contact_frame),
    FRAME("releaseFrame", SkitReachSpan, release_frame),
    FRAME("endFrame", SkitReachSpan, end_frame),
    {"hand", SKIT_MEMBER(SkitReachSpan, hand), .choices = hand_names, .required = true},
    {"point", SKIT_MEMBER(SkitReachSpan, point), .required = true, IN_SET},
};
static const SkitRecord reach = {"reach", SKIT_RECORD(SkitReachSpan, reach_fields)};

static const SkitField squash_fields[] = {
    {"amount", SKIT_MEMBER(SkitSquash, amount), .required = true, .max = 0.6,
     .doc = "The share of its height that the figure loses on the landing frame."},
    {"frames", SKIT_MEMBER(SkitSquash, frames), .required = true, .max = 600,
     .doc = "How long it takes to recover."},
};
static const SkitRecord squash = {"squash", SKIT_RECORD(SkitSquash, squash_fields)};

static const SkitField float_fields[] = {
    NAME("id", SkitFloatSpan, id),
    SPAN(SkitFloatSpan),
    {"heightM", SKIT_MEMBER(SkitFloatSpan, height_m), .required = true, .max = 10,
     .doc = "The hang height, after seeding and the ceiling."},
    {"offset", SKIT_ROWS(SkitFloatSpan, offset, vec3_key), .required = true,
     .doc = "From the floor point. The first and last keys are zero."},
    {"squash", SKIT_NESTED(SkitFloatSpan, squash, squash)},
};
static const SkitRecord float_span = {"float", SKIT_RECORD(SkitFloatSpan, float_fields)};

static const SkitField fate_fields[] = {
    {"frame", SKIT_MEMBER(SkitFate, frame), .required = true, .min = SKIT_LONG_AGO,
     .max = SKIT_MAX_FRAMES, .doc = "Negative where it happened before the scene."},
    NAME("clip", SkitFate, clip),
};
static const SkitRecord fate = {"fate", SKIT_RECORD(SkitFate, fate_fields)};

static const SkitField actor_fields[] = {
    NAME("id", SkitActor, id),
    {"extra", SKIT_MEMBER(SkitActor, extra), .doc = "Background, whom no shot is framed on."},
    {"onStage", SKIT_ROWS(SkitActor, on_stage, span)},
    {"position", SKIT_ROWS(SkitActor, position, vec3_key), .required = true,
     .doc = "The floor point."},
    {"facing", SKIT_ROWS(SkitActor, facing, number_key), .required = true,
     .doc = "In degrees. Each step turns the short way round."},
    {"postures", SKIT_ROWS(SkitActor, postures, posture), .required = true},
    {"walks", SKIT_ROWS(SkitActor, walks, walk)},
    {"gestures", SKIT_ROWS(SkitActor, gestures, gesture)},
    {"looks", SKIT_ROWS(SkitActor, looks, look)},
    {"reaches", SKIT_ROWS(SkitActor, reaches, reach)},
    {"expressions", SKIT_ROWS(SkitActor, expressions, name_key)},
    {"floats", SKIT_ROWS(SkitActor, floats, float_span)},
    {"wound", SKIT_NESTED(SkitActor, wound, fate)},
    {"death", SKIT_NESTED(SkitActor, death, fate)},
};
static const SkitRecord actor = {"actor", SKIT_RECORD(SkitActor, actor_fields),
                                 SKIT_KEEPS_WHERE(SkitActor)};

static const SkitField place_fields[] = {
    FRAME("frame", SkitPropKey, frame),
    {"frames", SKIT_MEMBER(SkitPropKey, frames), .max = 6000,
     .doc = "How long it takes to get here from the place before."},
    {"heldBy", SKIT_MEMBER(SkitPropKey, held_by)},
    {"hand", SKIT_MEMBER(SkitPropKey, hand), .choices = hand_names},
    {"position", SKIT_MEMBER(SkitPropKey, position), IN_SET},
    {"ease", SKIT_MEMBER(SkitPropKey, ease), .choices = skit_ease_names},
    {"arcM", SKIT_MEMBER(SkitPropKey, arc_m), .max = 50},
    {"hidden", SKIT_MEMBER(SkitPropKey, hidden), .doc = "Once it is here, it is out of sight."},
    {"leftward", SKIT_MEMBER(SkitPropKey, leftward), .doc = "A vehicle or an animal faces -X."},
    {"tiltDeg", SKIT_MEMBER(SkitPropKey, tilt_deg), .min = -180, .max = 180, .doc = "Nose down."},
    {"turns", SKIT_MEMBER(SkitPropKey, turns), .min = -100, .max = 100,
     .doc = "How often it tumbles on the way, clockwise."},
    {"wrecked", SKIT_MEMBER(SkitPropKey, wrecked), .doc = "It is charred, and smokes."},
};
static const SkitRecord place = {"prop place", SKIT_RECORD(SkitPropKey, place_fields)};

static const SkitField burst_fields[] = {
    FRAME("frame", SkitBurst, frame),
    {"kind", SKIT_MEMBER(SkitBurst, kind), .required = true,
     .choices = (const char *const[]){"flash", "impact", "blast", "call", NULL}},
};
static const SkitRecord burst = {"burst", SKIT_RECORD(SkitBurst, burst_fields)};

static const SkitField prop_fields[] = {
    NAME("id", SkitProp, id),
    NAME("kind", SkitProp, kind),
    {"color", SKIT_MEMBER(SkitProp, color)},
    {"places", SKIT_ROWS(SkitProp, places, place), .required = true},
    {"states", SKIT_ROWS(SkitProp, states, name_key)},
    {"bursts", SKIT_ROWS(SkitProp, bursts, burst)},
    {"floats", SKIT_ROWS(SkitProp, floats, float_span)},
};
static const SkitRecord prop = {"scene prop", SKIT_RECORD(SkitProp, prop_fields),
                                SKIT_KEEPS_WHERE(SkitProp)};

static const SkitField door_fields[] = {
    NAME("id", SkitDoor, id),
    {"open", SKIT_ROWS(SkitDoor, open, number_key), .required = true},
};
static const SkitRecord door = {"door track", SKIT_RECORD(SkitDoor, door_fields)};

static void check_line(const void *value, SkitWhere where, SkitDiags *diags)
{
    skit_check_line_length(((const SkitLine *)value)->text, where, diags);
}

static const SkitField line_fields[] = {
    NAME("id", SkitLine, id),
    SPAN(SkitLine),
    NAME("character", SkitLine, character),
    NAME("text", SkitLine, text),
    {"offscreen", SKIT_MEMBER(SkitLine, offscreen)},
    {"recipe", SKIT_NESTED(SkitLine, recipe, skit_recipe_record), .required = true},
    {"durationSec", SKIT_MEMBER(SkitLine, duration_sec), .required = true, .max = 100000},
    NAME("hash", SkitLine, hash),
    {"mouths", SKIT_MEMBER(SkitLine, mouths), .doc = "A to H, or X, for each drawing."},
    {"stresses", SKIT_MEMBERS(SkitLine, stresses), .max = SKIT_MAX_FRAMES},
};
static const SkitRecord line = {"line", SKIT_RECORD(SkitLine, line_fields), .check = check_line};

static const SkitField sound_fields[] = {
    NAME("id", SkitSoundCue, id),
    FRAME("frame", SkitSoundCue, frame),
    NAME("sound", SkitSoundCue, sound),
    {"gain", SKIT_MEMBER(SkitSoundCue, gain), .fallback = 1, .max = 4},
    {"position", SKIT_MEMBER(SkitSoundCue, position), .optional = true, IN_SET},
};
static const SkitRecord sound = {"sound cue", SKIT_RECORD(SkitSoundCue, sound_fields)};

static const SkitField hush_fields[] = {
    FRAME("frame", SkitHush, frame),
    NAME("sound", SkitHush, sound),
    {"fadeFrames", SKIT_MEMBER(SkitHush, fade_frames), .max = SKIT_MAX_FRAMES},
};
static const SkitRecord hush = {"hush", SKIT_RECORD(SkitHush, hush_fields)};

static const SkitField music_fields[] = {
    FRAME("frame", SkitMusicKey, frame),
    {"music", SKIT_MEMBER(SkitMusicKey, music), .doc = "Left out, what is playing ends."},
    {"fadeFrames", SKIT_MEMBER(SkitMusicKey, fade_frames), .max = SKIT_MAX_FRAMES},
};
static const SkitRecord music = {"music key", SKIT_RECORD(SkitMusicKey, music_fields)};

static const SkitField caption_fields[] = {
    SPAN(SkitCaption),
    NAME("text", SkitCaption, text),
    {"card", SKIT_MEMBER(SkitCaption, card)},
};
static const SkitRecord caption = {"caption", SKIT_RECORD(SkitCaption, caption_fields)};

static const SkitField camera_fields[] = {
    {"position", SKIT_MEMBER(SkitCamera, position), .required = true, IN_SET},
    {"target", SKIT_MEMBER(SkitCamera, target), .required = true, IN_SET},
    {"fovDeg", SKIT_MEMBER(SkitCamera, fov_deg), .required = true, .min = 2, .max = 120},
};
static const SkitRecord camera = {"camera", SKIT_RECORD(SkitCamera, camera_fields)};

static const SkitField move_fields[] = {
    SPAN(SkitCameraMove),
    {"target", SKIT_MEMBER(SkitCameraMove, target), .required = true, IN_SET},
    {"fovDeg", SKIT_MEMBER(SkitCameraMove, fov_deg), .required = true, .min = 2, .max = 120},
};
static const SkitRecord move = {"camera move", SKIT_RECORD(SkitCameraMove, move_fields)};

static const SkitField shot_fields[] = {
    NAME("id", SkitShot, id),
    {"size", SKIT_MEMBER(SkitShot, size), .choices = skit_shot_size_names, .required = true},
    SPAN(SkitShot),
    {"subjects", SKIT_MEMBERS(SkitShot, subjects)},
    {"axis", SKIT_MEMBERS(SkitShot, axis), .max_count = 2,
     .doc = "The two whose line the camera keeps to one side of."},
    {"over", SKIT_MEMBER(SkitShot, over), .doc = "Whose shoulder it looks over."},
    {"camera", SKIT_NESTED(SkitShot, camera, camera), .required = true, .doc = "As it cuts in."},
    {"moves", SKIT_ROWS(SkitShot, moves, move), .doc = "Pans and pushes, from where the eye is."},
};
static const SkitRecord shot = {"shot", SKIT_RECORD(SkitShot, shot_fields)};

static const SkitField cue_fields[] = {
    NAME("id", SkitTimedCue, id),
    NAME("type", SkitTimedCue, type),
    SPAN(SkitTimedCue),
    {"character", SKIT_MEMBER(SkitTimedCue, character)},
    {"sourceLine", SKIT_MEMBER(SkitTimedCue, source_line), .max = INT32_MAX},
};
static const SkitRecord cue = {"cue", SKIT_RECORD(SkitTimedCue, cue_fields)};

static const SkitField scene_fields[] = {
    NAME("id", SkitTimedScene, id),
    {"key", SKIT_MEMBER(SkitTimedScene, key)},
    SPAN(SkitTimedScene),
    {"set", SKIT_NESTED(SkitTimedScene, set, skit_set_record), .required = true},
    {"time", SKIT_MEMBER(SkitTimedScene, time), .choices = skit_time_of_day_names},
    {"opens", SKIT_MEMBER(SkitTimedScene, opens), .choices = skit_opening_names},
    {"closes", SKIT_MEMBER(SkitTimedScene, closes), .choices = skit_closing_names},
    {"transitionFrames", SKIT_MEMBER(SkitTimedScene, transition_frames), .max = 600,
     .doc = "How long a fade or a dissolve takes."},
    {"cues", SKIT_ROWS(SkitTimedScene, cues, cue), .always = true, .unique = true,
     .max_count = SKIT_MAX_CUES},
    {"shots", SKIT_ROWS(SkitTimedScene, shots, shot), .required = true},
    {"actors", SKIT_ROWS(SkitTimedScene, actors, actor), .always = true, .unique = true,
     .max_count = SKIT_MAX_ACTORS},
    {"props", SKIT_ROWS(SkitTimedScene, props, prop), .always = true, .unique = true,
     .max_count = SKIT_MAX_PROPS},
    {"doors", SKIT_ROWS(SkitTimedScene, doors, door), .unique = true, .max_count = SKIT_MAX_DOORS},
    {"lines", SKIT_ROWS(SkitTimedScene, lines, line), .max_count = SKIT_MAX_CUES},
    {"sounds", SKIT_ROWS(SkitTimedScene, sounds, sound)},
    {"footsteps", SKIT_ROWS(SkitTimedScene, footsteps, sound)},
    {"hushes", SKIT_ROWS(SkitTimedScene, hushes, hush), .doc = "Sounds that are ended early."},
    {"roomTone", SKIT_MEMBER(SkitTimedScene, room_tone)},
    {"music", SKIT_ROWS(SkitTimedScene, music, music)},
    {"captions", SKIT_ROWS(SkitTimedScene, captions, caption)},
};
static const SkitRecord scene = {"scene", SKIT_RECORD(SkitTimedScene, scene_fields),
                                 SKIT_KEEPS_WHERE(SkitTimedScene)};

static const SkitField timeline_fields[] = {
    NAME("schemaVersion", SkitTimeline, schema_version),
    {"title", SKIT_MEMBER(SkitTimeline, title)},
    {"fps", SKIT_MEMBER(SkitTimeline, fps), .required = true, .min = 12, .max = 60},
    {"frames", SKIT_MEMBER(SkitTimeline, frames), .required = true, .min = 1,
     .max = SKIT_MAX_FRAMES},
    {"aspect", SKIT_MEMBER(SkitTimeline, aspect), .required = true, .min = 0.001, .max = 1000,
     .doc = "The width over the height of the frame that its shots were framed for."},
    {"style", SKIT_NESTED(SkitTimeline, style, skit_stored_style_record), .required = true},
    {"scenes", SKIT_ROWS(SkitTimeline, scenes, scene), .required = true,
     .max_count = SKIT_MAX_SCENES},
    {"library", SKIT_NESTED(SkitTimeline, library, skit_library_record), .required = true,
     .doc = "The cast, and the props, furniture, wardrobe, sounds and clips in use."},
};
const SkitRecord skit_timeline_record = {"timeline", SKIT_RECORD(SkitTimeline, timeline_fields),
                                         SKIT_KEEPS_WHERE(SkitTimeline)};

SkitTimeline *skit_timeline_read(SkitArena *arena, const char *text, const char *file,
                                 SkitDiags *diags)
{
    json_t *json = skit_json_parse_versioned(text, file, "Timeline", newest_minor, diags);
    SkitTimeline *timeline = SKIT_NEW(arena, SkitTimeline);
    bool read = json && skit_json_read(arena, &skit_timeline_record, json, skit_where_file(file),
                                       timeline, diags);
    json_decref(json);
    timeline->style.fps = timeline->fps;
    skit_show_index(arena, &timeline->library);
    if (!read || !skit_timeline_check(timeline, diags))
        return NULL;
    skit_timeline_prepare(arena, timeline);
    return timeline;
}
