/* Script notes that ask for sound: [[music: theme]], [[music: fade 5]], [[music: stop]] and
 * [[sound: doorbell]]. */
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

static void play_sound_note(SkitDirector *d, const char *name)
{
    SkitCue cue = skit_cue(SKIT_CUE_SOUND);
    SkitSuggestion suggestion = {.wanted = name};
    for (const SkitShow *show = d->show; show && !cue.sound; show = show->stock)
        cue.sound = row_named(d, &show->sounds, &suggestion);
    if (cue.sound)
        add_cue(d, cue);
    else
        warn_unknown(d, "sound", &suggestion);
}

static void play_music_note(SkitDirector *d, const char *order)
{
    SkitCue cue = skit_cue(SKIT_CUE_MUSIC);
    g_auto(GStrv) fade = g_regex_split_simple("^fade(?: out)?(?: (\\d+(?:\\.\\d+)?) ?s?)?$", order,
                                              G_REGEX_CASELESS, 0);
    SkitSuggestion suggestion = {.wanted = order};
    if (fade[0] && fade[1]) {
        cue.music_action = SKIT_MUSIC_FADE;
        if (*fade[1])
            cue.duration_sec = (float)fmin(g_ascii_strtod(fade[1], NULL), longest_fade_sec);
    } else if (g_ascii_strcasecmp(order, "stop") == 0) {
        cue.music_action = SKIT_MUSIC_STOP;
    } else {
        cue.music = row_named(d, &d->show->music, &suggestion);
    }
    if (cue.music || cue.music_action != SKIT_MUSIC_PLAY)
        add_cue(d, cue);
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
