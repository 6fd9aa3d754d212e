#include "support/directing.h"

#include <glib.h>

#include "base/json.h"
#include "base/names.h"

#define BRIDGE                                                                                     \
    "'characters': [{'id': 'captain', 'name': 'Captain', 'aliases': ['skipper'],"                  \
    " 'pronouns': 'he'}, {'id': 'otto', 'name': 'Otto', 'pronouns': 'she'},"                       \
    " {'id': 'chief', 'name': 'Chief', 'pronouns': 'he'}],"                                        \
    "'sets': [{'id': 'bridge', 'aliases': ['flight deck'], 'sizeM': [8, 6], 'elements': ["         \
    " {'id': 'door', 'kind': 'door', 'position': [-3, 0, -3]},"                                    \
    " {'id': 'chair', 'kind': 'chair', 'position': [0, 0, -1]},"                                   \
    " {'id': 'console', 'kind': 'console', 'position': [2, 0, -1]},"                               \
    " {'id': 'shelf', 'kind': 'shelf', 'position': [0, 0, -2.6]}],"                                \
    " 'props': [{'id': 'kettle', 'on': 'shelf'}]}]"

const char bridge_show[] = "{" BRIDGE "}";
const char gag_show[] =
    "{" BRIDGE ", 'gags': [{'id': 'gag', 'prop': 'kettle', 'state': 'boiling', 'action':"
    " 'The gravity HICCUPS. Everyone floats a foot off the deck. Gravity THUDS back.'}]}";

const SkitEpisode *directed(const char *fountain, const char *show_json)
{
    const SkitShow *show = show_json
                               ? skit_show_read(arena, json_from(show_json), "show.json", diags)
                               : skit_show_new(arena);
    const SkitScript *script = skit_fountain_read(arena, fountain, "test.fountain", diags);
    assert_no_errors();
    const SkitEpisode *episode = skit_direct(arena, script, show, &(SkitDirecting){0}, diags);
    assert_no_errors();
    const char *text =
        skit_adopt(arena, skit_json_text(skit_json_write(&skit_episode_record, episode)));
    episode = skit_episode_read(arena, text, "test.episode.json", diags);
    assert_no_errors();
    assert_non_null(episode);
    return episode;
}

const SkitScene *on_the_bridge(const char *action)
{
    const char *script = skit_format(
        arena, "INT. BRIDGE - DAY\n\nCHIEF\nOne.\n\nCAPTAIN\nTwo.\n\nOTTO\nThree.\n\n%s\n", action);
    return directed(script, bridge_show)->scenes.items;
}

static void add_word(GString *text, const char *label, const char *word)
{
    if (word)
        g_string_append_printf(text, " %s%s", label, word);
}

static void describe_float(GString *text, const SkitCue *cue)
{
    SKIT_EACH (const char *, id, cue->characters)
        add_word(text, "", *id);
    if (fabsf(cue->height_m - 0.3f) > 1e-4f)
        g_string_append_printf(text, " %ldcm", lroundf(cue->height_m * 100));
    add_word(text, "", cue->props ? "props" : NULL);
    add_word(text, "", cue->landing == SKIT_LANDING_SETTLE ? "settle" : NULL);
    add_word(text, "", skit_given(cue->duration_sec) ? "briefly" : NULL);
    add_word(text, "until ", cue->until);
}

static void describe(GString *text, const SkitCue *cue)
{
    static const char *const handlings[] = {"take", "put",   "give",   "throw",   "drop",
                                            "use",  "state", "let_go", "produce", "pocket"};
    static const char *const uses[] = {"open", "close", "knock", "press"};
    add_word(text, "", cue->character);
    add_word(text, "",
             cue->gesture                    ? cue->gesture
             : cue->type == SKIT_CUE_PROP    ? handlings[cue->prop_action]
             : cue->type == SKIT_CUE_MOVE    ? skit_trip_names[cue->trip]
             : cue->type == SKIT_CUE_USE     ? uses[cue->use_action]
             : cue->type == SKIT_CUE_POSTURE ? skit_posture_names[cue->posture]
             : cue->expression               ? cue->expression
                                             : skit_cue_type_names[cue->type]);
    const char *names[] = {cue->sound, cue->prop, cue->state,  cue->element, cue->via,
                           cue->to,    cue->on,   cue->target, cue->gait};
    for (size_t i = 0; i < SKIT_COUNT(names); i++)
        add_word(text, "", names[i]);
    add_word(text, "off ", cue->away);
    add_word(text, "to ", cue->toward);
    if (cue->spin)
        g_string_append_printf(text, " spin %d", cue->spin);
    add_word(text, "", cue->fast ? "fast" : NULL);
    add_word(text, "", cue->flying ? "flying" : NULL);
    for (size_t i = 0; cue->type == SKIT_CUE_MOVE && i < cue->characters.count; i++)
        add_word(text, "with ", cue->characters.items[i]);
    if (cue->type == SKIT_CUE_FLOAT)
        describe_float(text, cue);
}

const char *acts_of(const SkitScene *scene)
{
    GString *all = g_string_new(NULL);
    SKIT_EACH (const SkitCue, cue, scene->cues) {
        if (cue->type == SKIT_CUE_LINE || cue->type == SKIT_CUE_ACTION ||
            cue->type == SKIT_CUE_CAPTION)
            continue;
        g_autoptr(GString) one = g_string_new(NULL);
        describe(one, cue);
        g_string_append_printf(all, cue->implied ? "%s(%s)" : "%s%s", all->len ? "; " : "",
                               one->str + 1);
    }
    return skit_adopt(arena, g_string_free(all, FALSE));
}

const SkitCue *cue_called(const SkitScene *scene, const char *id)
{
    const SkitCue *cue = SKIT_FIND(scene->cues, id);
    require(cue, "no cue %s among: %s", id, acts_of(scene));
    return cue;
}

const SkitCue *first_cue(const SkitScene *scene, SkitCueType type)
{
    SKIT_EACH (const SkitCue, cue, scene->cues)
        if (cue->type == type)
            return cue;
    check_failed(__FILE__, __LINE__, "no %s among: %s", skit_cue_type_names[type], acts_of(scene));
}

void check_readings(const char *before, const Reading *readings, size_t count)
{
    size_t wrong = 0;
    for (const Reading *reading = readings; reading < readings + count; reading++) {
        const char *acts =
            acts_of(on_the_bridge(skit_format(arena, "%s%s", before, reading->action)));
        if (!skit_same(acts, reading->acts)) {
            print_error("%s\n   plays: %s\n  wanted: %s\n", reading->action, acts, reading->acts);
            wrong++;
        }
    }
    require(!wrong, "%zu misread", wrong);
}

void check_wordings(const char *before, const char *const *actions, size_t count, const char *acts)
{
    Reading *readings = SKIT_NEW_ARRAY(arena, Reading, count);
    for (size_t i = 0; i < count; i++)
        readings[i] = (Reading){actions[i], acts};
    check_readings(before, readings, count);
}
