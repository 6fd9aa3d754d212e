/* Script notes that ask for sound: [[music: theme]], [[music: fade 5]], [[music: stop]],
 * [[sound: alarm]], [[sound: fade alarm 2]] and [[sound: stop]]. */
#include "base/names.h"
#include "direct/director.h"

static const double longest_fade_sec = 600;

/* A warning, since the note may be a reminder and not an order. */
static void warn_unknown(const SkitDirector *d, const char *what, SkitSuggestion *suggestion)
{
    skit_warn(d->diags, skit_here(d), skit_format(d->arena, "%s.unknown", what),
              "there is no %s called %s, so this note is not played", what, suggestion->wanted);
    if (suggestion->count)
        skit_hint_suggestion(d->diags, suggestion);
    else
        skit_hint(d->diags, "list it under \"music\" in show.json, with its \"id\" and \"file\"");
}

/* "Main Theme" finds main-theme or main_theme. */
static const char *row_named(SkitDirector *d, const SkitEffects *rows, SkitSuggestion *suggestion)
{
    const char *slug = skit_slug(d->arena, suggestion->wanted);
    SKIT_EACH (const SkitEffect, row, *rows) {
        if (skit_same(skit_slug(d->arena, row->id), slug) || SKIT_FIND(row->words, slug))
            return row->id;
        skit_suggest(suggestion, row->id);
    }
    return NULL;
}

/* Moods and gestures last so many beats, and a note is not one of them. */
static void add_cue(SkitDirector *d, SkitCue cue)
{
    d->beat.number--;
    skit_begin_beat(d, cue);
}

/* Reads "stop" or "fade", with any name and length after it, into the cue. It returns the name,
 * which is the whole order where that is neither. */
static const char *read_order(SkitDirector *d, const char *order, SkitCue *cue)
{
    enum { verb = 1, name, seconds };
    g_auto(GStrv) parts = g_regex_split_simple(
        "^(stop|fade)(?: out)?(.*?)((?: \\d+(?:\\.\\d+)? ?s?)?)$", order, G_REGEX_CASELESS, 0);
    if (g_strv_length(parts) <= seconds || (*parts[name] && *parts[name] != ' '))
        return order;
    cue->music_action = g_ascii_tolower(*parts[verb]) == 's' ? SKIT_MUSIC_STOP : SKIT_MUSIC_FADE;
    if (*parts[seconds] && cue->music_action == SKIT_MUSIC_FADE)
        cue->duration_sec = (float)fmin(g_ascii_strtod(parts[seconds], NULL), longest_fade_sec);
    return skit_strdup(d->arena, g_strstrip(parts[name]));
}

static const char *sound_named(SkitDirector *d, SkitSuggestion *suggestion)
{
    const char *id = NULL;
    for (const SkitShow *show = d->show; show && !id; show = show->stock)
        id = row_named(d, &show->sounds, suggestion);
    return id;
}

/* A note's sound begins a beat, and so comes from no other cue. */
static const char *last_noted_sound(const SkitDirector *d)
{
    const char *id = NULL;
    SKIT_EACH (const SkitScene, scene, d->episode->scenes)
        SKIT_EACH (const SkitCue, cue, scene->cues)
            if (cue->type == SKIT_CUE_SOUND && cue->music_action == SKIT_MUSIC_PLAY && !cue->from)
                id = cue->sound;
    return id;
}

/* A row that is called "stop-sign" is played, and is not taken for an order. */
static void play_sound_note(SkitDirector *d, const char *order)
{
    SkitCue cue = skit_cue(SKIT_CUE_SOUND);
    SkitSuggestion suggestion = {.wanted = order};
    cue.sound = sound_named(d, &suggestion);
    if (!cue.sound) {
        const char *name = read_order(d, order, &cue);
        if (*name)
            suggestion = (SkitSuggestion){.wanted = name};
        cue.sound = *name || !*order ? sound_named(d, &suggestion) : last_noted_sound(d);
    }
    if (cue.sound)
        add_cue(d, cue);
    else
        warn_unknown(d, "sound", &suggestion);
}

static void play_music_note(SkitDirector *d, const char *order)
{
    SkitCue cue = skit_cue(SKIT_CUE_MUSIC), ending = cue;
    SkitSuggestion suggestion = {.wanted = order};
    const char *name = read_order(d, order, &ending);
    cue.music = *name ? row_named(d, &d->show->music, &suggestion) : NULL;
    if (cue.music)
        add_cue(d, cue);
    else if (ending.music_action != SKIT_MUSIC_PLAY &&
             (!*name || row_named(d, &d->show->music, &(SkitSuggestion){.wanted = name})))
        add_cue(d, ending);
    else
        warn_unknown(d, "music", &suggestion);
}

void skit_play_sound_notes(SkitDirector *d, const SkitParagraph *first)
{
    for (const SkitParagraph *paragraph = first; paragraph <= d->paragraph; paragraph++) {
        SKIT_EACH (const char *const, note, paragraph->element->notes) {
            g_auto(GStrv) parts = g_strsplit(*note, ":", 2);
            if (!parts[0] || !parts[1])
                continue;
            const char *kind = g_strstrip(parts[0]), *order = g_strstrip(parts[1]);
            if (g_ascii_strcasecmp(kind, "music") == 0)
                play_music_note(d, order);
            else if (g_ascii_strcasecmp(kind, "sound") == 0)
                play_sound_note(d, order);
        }
    }
}
