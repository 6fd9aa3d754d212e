/* Gives cues their ids, keys and places in time. */
#include "base/names.h"
#include "direct/director.h"

/* The next act need not wait for a float to end, only for the rise. */
static const float rise_sec = 0.7f;

SkitWhere skit_here(const SkitDirector *d)
{
    return (SkitWhere){.file = d->file, .line = d->paragraph->element->line};
}

const char *skit_unique_key(SkitDirector *d, const char *scope, const char *text)
{
    enum { digits = 8 };
    g_autofree char *hash =
        g_compute_checksum_for_string(G_CHECKSUM_SHA256, skit_slug(d->arena, text), -1);
    const char *key = skit_strndup(d->arena, hash, digits);
    char *scoped = skit_format(d->arena, "%s %s", scope, key);
    uint32_t *uses = g_hash_table_lookup(d->keys, scoped);
    if (!uses) {
        uses = SKIT_NEW(d->arena, uint32_t);
        g_hash_table_insert(d->keys, scoped, uses);
    }
    return ++*uses == 1 ? key : skit_format(d->arena, "%s-%u", key, *uses);
}

SkitCue skit_cue_for(SkitCueType type, const SkitPlayer *player)
{
    SkitCue cue = skit_cue(type);
    cue.character = player->person->id;
    return cue;
}

static SkitCue *push(SkitDirector *d, SkitCue cue)
{
    cue.where = skit_here(d);
    cue.source_line = cue.where.line;
    SKIT_PUSH(d->arena, d->scene->cues, cue);
    d->beat.last = d->scene->cues.count - 1;
    d->beat.together = false;
    return SKIT_LAST(d->scene->cues);
}

static void end_if_due(SkitDirector *d, SkitLasting *lasting, const char *until)
{
    if (!lasting->cue || !lasting->last_beat || lasting->last_beat >= d->beat.number)
        return;
    SkitCue *cue = skit_cue_at(d, lasting->cue - 1);
    cue->until = until;
    cue->held = false;
    *lasting = (SkitLasting){0};
}

SkitCue *skit_begin_beat(SkitDirector *d, SkitCue cue)
{
    bool is_line = cue.type == SKIT_CUE_LINE;
    if (is_line || cue.type == SKIT_CUE_ACTION)
        cue.id = skit_format(d->arena, "%c%02u", is_line ? 'd' : 'a',
                             is_line ? ++d->lines : ++d->actions);
    else
        cue.id = skit_format(d->arena, "c%02u", ++d->others);
    const char *text = skit_format(d->arena, "%s %s %s", skit_cue_type_names[cue.type],
                                   cue.character ? cue.character : "", cue.text ? cue.text : "");
    cue.key = skit_unique_key(d, d->scene->id, text);

    d->beat =
        (SkitBeat){.number = d->beat.number + 1, .lead = d->scene->cues.count, .is_line = is_line};
    for (size_t i = 0; i < d->player_count; i++) {
        end_if_due(d, &d->players[i].mood, cue.id);
        end_if_due(d, &d->players[i].gesture, cue.id);
    }
    return push(d, cue);
}

char skit_cue_letter(SkitCueType type)
{
    static const char letters[] = {
        [SKIT_CUE_LINE] = 'd',    [SKIT_CUE_CAPTION] = 'c', [SKIT_CUE_PAUSE] = 'b',
        [SKIT_CUE_SOUND] = 's',   [SKIT_CUE_ENTER] = 'e',   [SKIT_CUE_EXIT] = 'e',
        [SKIT_CUE_WALK] = 'w',    [SKIT_CUE_TURN] = 't',    [SKIT_CUE_LOOK] = 'l',
        [SKIT_CUE_POSTURE] = 'p', [SKIT_CUE_GESTURE] = 'g', [SKIT_CUE_EXPRESSION] = 'x',
        [SKIT_CUE_PROP] = 'h',    [SKIT_CUE_USE] = 'o',     [SKIT_CUE_FLOAT] = 'u',
        [SKIT_CUE_DRIFT] = 'v',   [SKIT_CUE_WOUND] = 'k',   [SKIT_CUE_DIE] = 'k',
        [SKIT_CUE_MOVE] = 'm',
    };
    g_assert(letters[type]);
    return letters[type];
}

static SkitAnchor next_time(const SkitDirector *d)
{
    const SkitCue *last = skit_cue_at(d, d->beat.last);
    if (last->type == SKIT_CUE_FLOAT && !skit_given(last->duration_sec))
        return (SkitAnchor){.with = last->id, .offset_sec = rise_sec};
    /* A face changes at once, and then lasts. */
    if (d->beat.last == d->beat.lead || d->beat.together || last->type == SKIT_CUE_EXPRESSION)
        return (SkitAnchor){.with = last->id};
    return (SkitAnchor){.after = last->id};
}

SkitCue *skit_add_act(SkitDirector *d, SkitCue cue)
{
    const SkitCue *lead = skit_cue_at(d, d->beat.lead);
    char letter = skit_cue_letter(cue.type);
    uint32_t number = ++d->beat.counts[letter - 'a'];
    cue.id = skit_format(d->arena, "%s%c%u", lead->id, letter, number);
    cue.key = skit_format(d->arena, "%s.%c%u", lead->key, letter, number);
    cue.from = lead->id;
    cue.at = next_time(d);
    return push(d, cue);
}

SkitCue *skit_add_pause(SkitDirector *d, float duration_sec)
{
    SkitCue pause = skit_cue(SKIT_CUE_PAUSE);
    pause.duration_sec = duration_sec;
    return skit_add_act(d, pause);
}

SkitCue *skit_add_sound(SkitDirector *d, const char *sound)
{
    SkitCue cue = skit_cue(SKIT_CUE_SOUND);
    cue.sound = sound;
    return skit_add_act(d, cue);
}
