/* Music, room tone and sound effects: those that cues ask for, and those that come with a door or a
 * prop's state. */
#include "compile/blocking.h"

static const float same_sound_sec = 2;
static const float longest_wait_sec = 2;
static const float fade_out_sec = 3;

void skit_play_sound(SkitCompiler *c, const char *sound, int32_t frame, SkitVec3 position)
{
    SKIT_PUSH(c->arena, c->out->sounds,
              (SkitSoundCue){frame, NULL, sound, 1, skit_round_v3(position)});
}

/* In "Bo drops the tray. CRASH." the crash is where the paragraph's last act was. */
static SkitVec3 place_of_sound(const SkitCompiler *c, const SkitCue *cue)
{
    if (cue == c->scene->cues.items || !skit_same(cue[-1].from, cue->from))
        return SKIT_UNSET_V3;
    const SkitCue *act = cue - 1;
    const char *name = act->element ? act->element : act->prop ? act->prop : act->character;
    SkitPlace place = skit_place(c, name);
    return place.found ? skit_round_v3(place.point) : SKIT_UNSET_V3;
}

static int32_t fade_out_frames(const SkitCompiler *c, const SkitCue *cue)
{
    return cue->music_action == SKIT_MUSIC_FADE
               ? skit_frames(c, skit_or(cue->duration_sec, fade_out_sec))
               : 0;
}

int32_t skit_block_sound(SkitCompiler *c, const SkitCue *cue, int32_t start)
{
    if (cue->music_action != SKIT_MUSIC_PLAY) {
        SKIT_PUSH(c->arena, c->out->hushes, (SkitHush){start, cue->sound, fade_out_frames(c, cue)});
        return start;
    }
    SKIT_PUSH(c->arena, c->out->sounds,
              (SkitSoundCue){start, cue->id, cue->sound, 1, place_of_sound(c, cue)});
    float sec = skit_use_sound(c, cue->sound)->duration_sec;
    return start + skit_some_frames(c, fminf(sec, longest_wait_sec));
}

/* The scene plays on under it, so it takes no time. */
int32_t skit_block_music(SkitCompiler *c, const SkitCue *cue, int32_t start)
{
    SkitMusicKey key = {start};
    if (cue->music_action == SKIT_MUSIC_PLAY) {
        skit_use_music(c, cue->music);
        key.music = cue->music;
        key.fade_frames = skit_frames(c, skit_or(cue->duration_sec, 0));
    } else {
        key.fade_frames = fade_out_frames(c, cue);
    }
    SKIT_PUSH(c->arena, c->out->music, key);
    return start;
}

/* "The kettle boils and WHISTLES" is one whistle. */
static bool is_written_too(const SkitCompiler *c, const SkitSoundCue *cue)
{
    int32_t near = skit_frames(c, same_sound_sec);
    size_t end = SKIT_BEGUN(c->out->sounds, cue->frame + near);
    for (size_t i = SKIT_BEGUN(c->out->sounds, cue->frame - near - 1); i < end; i++)
        if (c->out->sounds.items[i].id && skit_same(c->out->sounds.items[i].sound, cue->sound))
            return true;
    return false;
}

static void key_room_tone(SkitCompiler *c)
{
    const char *tone = c->out->time == SKIT_NIGHT ? c->set->sounds.night : c->set->sounds.day;
    if (tone && !skit_same(tone, SKIT_NO_SOUND))
        c->out->room_tone = skit_use_sound(c, tone)->id;
}

void skit_key_sounds(SkitCompiler *c)
{
    key_room_tone(c);
    SKIT_SORT_BY_FRAME(c->out->music);
    SKIT_SORT_BY_FRAME(c->out->sounds);
    SKIT_SORT_BY_FRAME(c->out->hushes);
    SkitSoundCues heard = {0};
    SKIT_EACH (const SkitSoundCue, cue, c->out->sounds) {
        if (!cue->id && (is_written_too(c, cue) || cue->frame >= c->frames))
            continue;
        skit_use_sound(c, cue->sound);
        SKIT_PUSH(c->arena, heard, *cue);
        if (!cue->id)
            SKIT_LAST(heard)->id = skit_format(c->arena, "%s@%d", cue->sound, cue->frame);
    }
    c->out->sounds = heard;
}
