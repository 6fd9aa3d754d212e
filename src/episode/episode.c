#include "episode/episode.h"

#include <glib.h>

#include "base/format_version.h"
#include "base/json.h"
#include "base/names.h"
#include "episode/version.h"

static const SkitField opening_fields[] = {
    {"character", SKIT_MEMBER(SkitOpening, character), .required = true},
    {"posture", SKIT_MEMBER(SkitOpening, posture), .choices = skit_posture_names},
    {"at", SKIT_MEMBER(SkitOpening, at),
     .doc = "The element or mark that they start on or beside, or `wall`."},
    {"stays", SKIT_MEMBER(SkitOpening, stays),
     .doc = "They are where the last scene in this set left them, if it did."},
    {"wounded", SKIT_MEMBER(SkitOpening, wounded)},
    {"dead", SKIT_MEMBER(SkitOpening, dead)},
};
const SkitRecord skit_opening_record = {"cast member", SKIT_RECORD(SkitOpening, opening_fields),
                                        SKIT_KEEPS_WHERE(SkitOpening)};

static const SkitField furnishing_fields[] = {
    {"id", SKIT_MEMBER(SkitFurnishing, id), .required = true},
    {"kind", SKIT_MEMBER(SkitFurnishing, kind), .doc = "By default, the id."},
};
static const SkitRecord furnishing_record = {
    "furnishing", SKIT_RECORD(SkitFurnishing, furnishing_fields), SKIT_KEEPS_WHERE(SkitFurnishing)};

static const SkitField request_fields[] = {
    {"id", SKIT_MEMBER(SkitShotRequest, id), .required = true},
    {"size", SKIT_MEMBER(SkitShotRequest, size), .choices = skit_shot_size_names, .required = true},
    {"subjects", SKIT_MEMBERS(SkitShotRequest, subjects), .max_count = 1024,
     .doc = "Who is framed; else everyone on stage."},
    {"setup", SKIT_MEMBER(SkitShotRequest, setup), .doc = "One of the set's cameras."},
    {"at", SKIT_NESTED(SkitShotRequest, at, skit_anchor_record),
     .doc = "When it cuts in; else as the scene opens."},
    {"through", SKIT_MEMBER(SkitShotRequest, through), .doc = "It holds until this cue has ended."},
    {"push", SKIT_MEMBER(SkitShotRequest, push), .doc = "It moves in, slowly."},
};
const SkitRecord skit_shot_request_record = {"shot", SKIT_RECORD(SkitShotRequest, request_fields),
                                             SKIT_KEEPS_WHERE(SkitShotRequest)};

static const SkitField scene_fields[] = {
    {"id", SKIT_MEMBER(SkitScene, id), .required = true},
    {"key", SKIT_MEMBER(SkitScene, key), .doc = "Made from its text; it seeds the scene."},
    {"heading", SKIT_MEMBER(SkitScene, heading)},
    {"sourceLine", SKIT_MEMBER(SkitScene, source_line), .max = INT32_MAX},
    {"set", SKIT_MEMBER(SkitScene, set),
     .doc = "A set of the show, the episode or the stock library; else a plain room."},
    {"time", SKIT_MEMBER(SkitScene, time), .choices = skit_time_of_day_names},
    {"opens", SKIT_MEMBER(SkitScene, opens), .choices = skit_opening_names},
    {"closes", SKIT_MEMBER(SkitScene, closes), .choices = skit_closing_names},
    {"furniture", SKIT_ROWS(SkitScene, furniture, furnishing_record), .unique = true,
     .max_count = 16,
     .doc = "Free-standing furniture that the set lacks. The compiler finds it a place."},
    {"extras", SKIT_MEMBER(SkitScene, extras), .max = SKIT_MAX_EXTRAS,
     .doc = "How many nameless people are in the background."},
    {"extrasAge", SKIT_MEMBER(SkitScene, extras_age), .choices = skit_age_names,
     .doc = "How old they are, where they are not grown-ups of any age. From version 1.15."},
    {"cast", SKIT_ROWS(SkitScene, cast, skit_opening_record), .unique = true, .always = true,
     .max_count = 1024, .doc = "Who is on stage as the scene opens."},
    {"props", SKIT_ROWS(SkitScene, props, skit_prop_placement_record), .unique = true,
     .max_count = 1024},
    {"cues", SKIT_ROWS(SkitScene, cues, skit_cue_record), .unique = true, .always = true,
     .max_count = SKIT_MAX_CUES},
    {"shots", SKIT_ROWS(SkitScene, shots, skit_shot_request_record), .unique = true,
     .max_count = SKIT_MAX_CUES,
     .doc = "Shots that must be cut to. The compiler chooses the rest."},
};
const SkitRecord skit_scene_record = {"scene", SKIT_RECORD(SkitScene, scene_fields),
                                      SKIT_KEEPS_WHERE(SkitScene)};

static const SkitField episode_fields[] = {
    {"schemaVersion", SKIT_MEMBER(SkitEpisode, schema_version), .required = true,
     .doc = "The lowest version that holds the episode's features."},
    {"title", SKIT_MEMBER(SkitEpisode, title)},
    {"language", SKIT_MEMBER(SkitEpisode, language), .doc = "What it is in, if not the show's."},
    {"characters", SKIT_ROWS(SkitEpisode, characters, skit_character_record), .unique = true,
     .always = true, .max_count = 1024,
     .doc = "What one leaves out comes from the show, and then from casting."},
    {"sets", SKIT_ROWS(SkitEpisode, sets, skit_set_record), .unique = true, .max_count = 4096,
     .doc = "Places that the show lacks."},
    {"scenes", SKIT_ROWS(SkitEpisode, scenes, skit_scene_record), .unique = true, .required = true,
     .max_count = SKIT_MAX_SCENES},
    {"directed", SKIT_MEMBER(SkitEpisode, directed),
     .doc = "The episode as it was directed, packed. Leave it be: a rewrite tells edits by it."},
};
const SkitRecord skit_episode_record = {"episode", SKIT_RECORD(SkitEpisode, episode_fields),
                                        SKIT_KEEPS_WHERE(SkitEpisode)};

/* The cues of one scene, and the one whose references are being checked. */
typedef struct {
    const SkitScene *scene;
    GHashTable *by_id;
    SkitWhere where;
    const SkitCue *cue; /* NULL for a shot, which may be timed from any cue. */
    SkitDiags *diags;
    size_t errors_before;
} References;

typedef enum { anywhere, earlier, later } Order;

static void check_reference(const References *r, const char *field, const char *id, Order order)
{
    if (!id || skit_diags_enough(r->diags, r->errors_before))
        return;
    const SkitCue *named = g_hash_table_lookup(r->by_id, id);
    bool misplaced = named && r->cue && order != anywhere &&
                     (order == earlier ? named >= r->cue : named <= r->cue);
    if (named && !misplaced)
        return;

    SkitWhere where = skit_where_field(r->diags, r->where, field);
    if (misplaced) {
        skit_error(r->diags, where, "cue.out_of_order", "%s must come %s cue %s in the scene", id,
                   order == earlier ? "before" : "after", r->cue->id);
        return;
    }
    skit_error(r->diags, where, "cue.unknown", "scene %s has no cue %s", r->scene->id, id);
    SkitSuggestion suggestion = {.wanted = id};
    SKIT_SUGGEST_ALL(&suggestion, r->scene->cues);
    skit_hint_suggestion(r->diags, &suggestion);
}

static void check_references(const SkitScene *scene, size_t errors_before, SkitDiags *diags)
{
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    SKIT_EACH (SkitCue, cue, scene->cues)
        g_hash_table_insert(by_id, (char *)cue->id, cue);

    SKIT_EACH (const SkitCue, cue, scene->cues) {
        References r = {scene, by_id, cue->where, cue, diags, errors_before};
        check_reference(&r, "at/with", cue->at.with, earlier);
        check_reference(&r, "at/after", cue->at.after, earlier);
        check_reference(&r, "from", cue->from, anywhere);
        if (cue->type != SKIT_CUE_FLOAT) /* A float that cannot land is only a warning. */
            check_reference(&r, "until", cue->until, later);
    }
    SKIT_EACH (const SkitShotRequest, shot, scene->shots) {
        References r = {scene, by_id, shot->where, NULL, diags, errors_before};
        check_reference(&r, "at/with", shot->at.with, anywhere);
        check_reference(&r, "at/after", shot->at.after, anywhere);
        check_reference(&r, "through", shot->through, anywhere);
    }
}

SkitOpenings skit_scene_openings(SkitArena *arena, const SkitScene *scene)
{
    SkitOpenings cast = {scene->cast.items, scene->cast.count, 0};
    if (cast.count)
        return cast;
    SkitStrings met = {0};
    SKIT_EACH (const SkitCue, cue, scene->cues) {
        for (size_t i = 0; cue->type == SKIT_CUE_MOVE && i < cue->characters.count; i++)
            SKIT_PUSH(arena, met, cue->characters.items[i]);
        if (!cue->character || cue->offscreen || SKIT_FIND(met, cue->character))
            continue;
        SKIT_PUSH_INDEXED(arena, met, cue->character);
        if (cue->type != SKIT_CUE_ENTER)
            SKIT_PUSH(arena, cast, (SkitOpening){cue->character, .where = cue->where});
    }
    return cast;
}

bool skit_scene_continues(const SkitScene *scene)
{
    bool any = false;
    SKIT_EACH (const SkitOpening, opening, scene->cast)
        any |= opening->stays;
    SKIT_EACH (const SkitPropPlacement, prop, scene->props)
        any |= prop->stays;
    return any;
}

bool skit_episode_check(const SkitEpisode *episode, SkitDiags *diags)
{
    size_t errors = skit_diags_count(diags, SKIT_ERROR);
    if (episode->scenes.count == 0)
        skit_error(diags, episode->where, "episode.empty", "this episode has no scenes");
    SKIT_EACH (const SkitScene, scene, episode->scenes)
        check_references(scene, errors, diags);
    skit_episode_check_version(episode, diags);
    return skit_diags_count(diags, SKIT_ERROR) == errors;
}

SkitEpisode *skit_episode_read(SkitArena *arena, const char *text, const char *file,
                               SkitDiags *diags)
{
    json_t *json =
        skit_json_parse_versioned(text, file, "Episode", SKIT_EPISODE_NEWEST_MINOR, diags);
    SkitEpisode *episode = SKIT_NEW(arena, SkitEpisode);
    bool read = json && skit_json_read(arena, &skit_episode_record, json, skit_where_file(file),
                                       episode, diags);
    json_decref(json);
    SKIT_INDEX(arena, episode->characters);
    SKIT_INDEX(arena, episode->sets);
    SKIT_INDEX(arena, episode->scenes);
    return read && skit_episode_check(episode, diags) ? episode : NULL;
}
