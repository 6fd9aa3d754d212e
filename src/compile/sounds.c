/* Sound effects: those that cues ask for, and those that come with a door or a prop's state. */
#include "compile/blocking.h"

static const float same_sound_sec = 2;

/* One with no id comes with something else. */
void skit_play_sound(SkitCompiler *c, const char *id, const char *sound, int32_t frame)
{
    SKIT_PUSH(c->arena, c->out->sounds, (SkitSoundCue){frame, id, sound, 1});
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

void skit_key_sounds(SkitCompiler *c)
{
    SKIT_SORT_BY_FRAME(c->out->sounds);
    __typeof__(c->out->sounds) heard = {0};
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
