/* Chooses who speaks a line, and brings the result to its level. */
#include "voice/speech.h"

#include <glib.h>

#include "media/audio_file.h"
#include "voice/align.h"
#include "voice/booth.h"
#include "voice/english.h"
#include "voice/espeak.h"
#include "voice/language.h"
#include "voice/loudness.h"
#include "voice/mouth_cues.h"

static const float longest_recording_sec = 300;
enum { piper_rate_hz = 22050 };

int32_t skit_sized_rate(int32_t made_hz, const SkitVoice *voice)
{
    /* A round rate keeps the resampler's filter small. */
    const float step_hz = 50;
    return (int32_t)(roundf((float)made_hz / voice->size / step_hz) * step_hz);
}

static float levelling_gain(const SkitSpeech *speech)
{
    if (!speech->phones.count)
        return 0;
    g_autofree float *samples = g_new(float, speech->samples.count);
    for (size_t i = 0; i < speech->samples.count; i++)
        samples[i] = speech->samples.items[i];
    return skit_levelling_gain(samples, speech->samples.count, (float)speech->rate_hz);
}

static SkitSpeech reading_silence(SkitArena *arena, SkitWriting writing)
{
    const float glance_sec = 1, letters_a_sec = 13;
    SkitSpeech speech = {.rate_hz = piper_rate_hz, .unspeakable = true};
    float sec = glance_sec + (float)(writing.latin + writing.others) / letters_a_sec;
    speech.samples.count = (size_t)(sec * (float)speech.rate_hz);
    speech.samples.items = SKIT_NEW_ARRAY(arena, int16_t, speech.samples.count);
    SKIT_PUSH(arena, speech.phones,
              (SkitPhone){(float)speech.samples.count / (float)speech.rate_hz, SKIT_MOUTH_X});
    return speech;
}

static SkitSpeech synthesize(SkitArena *arena, const SkitRecipe *recipe)
{
    SkitWriting writing = skit_writing_of(recipe->text);
    SkitSpeech speech = {0};
    if (!skit_is_english(recipe->voice.language) && writing.latin + writing.others)
        speech = skit_speak_other(arena, recipe);
    else if (writing.latin > writing.others)
        speech = skit_speak_english(arena, recipe);
    return speech.fault || levelling_gain(&speech) > 0 ? speech : reading_silence(arena, writing);
}

/* Keeps a stretch of the file, with a short fade at each end. */
static void keep_samples(SkitArena *arena, SkitSpeech *speech, SkitSampleSpan span)
{
    const size_t fade = (size_t)speech->rate_hz / 200;
    const int16_t *all = speech->samples.items + span.first;
    size_t count = speech->samples.count = span.end - span.first;
    speech->samples.items = SKIT_NEW_ARRAY(arena, int16_t, count);
    for (size_t i = 0; i < count; i++)
        speech->samples.items[i] =
            (int16_t)((float)all[i] * fminf((float)MIN(i, count - 1 - i) / (float)fade, 1));
}

/* Its mouths are those of our own engine saying the same words, stretched to fit. */
static SkitSpeech adopt(SkitArena *arena, const SkitRecipe *recipe, SkitSpeechFiles files)
{
    int32_t rate_hz = recipe->recording ? SKIT_SAMPLE_RATE : piper_rate_hz;
    SkitPcm pcm =
        skit_audio_file_read(&(SkitAudioFileDesc){files.audio, rate_hz, 1, longest_recording_sec});
    g_autofree int16_t *all = pcm.samples;
    if (!all || pcm.cut)
        return (SkitSpeech){.fault = all ? SKIT_SPEECH_TOO_LONG : SKIT_SPEECH_UNREADABLE};
    SkitSpeech speech = {{all, pcm.count},
                         recipe->recording ? rate_hz : skit_sized_rate(rate_hz, &recipe->voice)};
    SkitSampleSpan spoken = skit_spoken_span(&speech);
    if (spoken.first == spoken.end)
        return (SkitSpeech){.fault = SKIT_SPEECH_SILENT};
    keep_samples(arena, &speech, spoken);

    SkitSpeech guide = synthesize(arena, recipe);
    speech.fault = guide.fault;
    if (!speech.fault)
        speech.phones = skit_align(arena, &speech, &guide);
    if (!speech.fault && files.mouth_cues &&
        !skit_take_mouth_cues(arena, files.mouth_cues, (float)spoken.first / (float)rate_hz,
                              &speech.phones))
        speech.fault = SKIT_SPEECH_BAD_MOUTH_CUES;
    return speech;
}

SkitSpeech skit_speak(SkitArena *arena, const SkitRecipe *recipe, SkitSpeechFiles files)
{
    SkitSpeech speech = files.audio ? adopt(arena, recipe, files) : synthesize(arena, recipe);
    speech.gain = levelling_gain(&speech) * powf(10, recipe->level_db / 20);
    return speech;
}
