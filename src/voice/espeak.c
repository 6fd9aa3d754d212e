/* eSpeak NG says when each phoneme starts, and names it in the International Phonetic Alphabet, so
 * one table gives mouths for all of its languages. */
#include "voice/espeak.h"

#include <espeak-ng/speak_lib.h>
#include <glib.h>

#include "base/names.h"
#include "voice/language.h"

static const float usual_words_a_minute = 160;
/* Its own man and woman, at the middle of its pitch setting, which spans about this much. */
static const float man_hz = 100, woman_hz = 205, setting_octaves = 1.6f;
static const float accent_gap_sec = 0.45f, accent_sec = 0.07f;

/* By a phoneme's first letter. Consonants that are not here are B. */
static const struct {
    const char *letters;
    SkitMouth mouth;
    bool vowel;
} shapes[] = {
    {"pbmɓɱ", SKIT_MOUTH_A},
    {"iɨ", SKIT_MOUTH_B, true},
    {"eɛæəɪʌɐɜɘɤɯ", SKIT_MOUTH_C, true},
    {"hɦħʕ", SKIT_MOUTH_C},
    {"aɑä", SKIT_MOUTH_D, true},
    {"ɔɒœʊɵɚ", SKIT_MOUTH_E, true},
    {"ouyøʉʏ", SKIT_MOUTH_F, true},
    {"wɥʍ", SKIT_MOUTH_F},
    {"fvʋɸ", SKIT_MOUTH_G},
    {"lɫɭʎɬ", SKIT_MOUTH_H},
};

typedef struct {
    float start_sec;
    SkitMouth mouth;
    bool vowel;
} Phoneme;

typedef struct {
    SkitArena *arena;
    SkitSpeech speech;
    float slowed;
    SKIT_LIST(Phoneme) phonemes;
} Listener;

static void add_phoneme(Listener *listener, const espeak_EVENT *event)
{
    gunichar letter = g_utf8_get_char_validated(event->id.string, sizeof event->id.string);
    if (letter == '(') /* A change of language. */
        return;
    Phoneme phoneme = {(float)event->audio_position / 1000 * listener->slowed,
                       g_unichar_isalpha(letter) ? SKIT_MOUTH_B : SKIT_MOUTH_X};
    for (size_t i = 0; phoneme.mouth != SKIT_MOUTH_X && i < SKIT_COUNT(shapes); i++)
        if (g_utf8_strchr(shapes[i].letters, -1, letter))
            phoneme = (Phoneme){phoneme.start_sec, shapes[i].mouth, shapes[i].vowel};
    SKIT_PUSH(listener->arena, listener->phonemes, phoneme);
}

static int take_down(short *samples, int count, espeak_EVENT *events)
{
    Listener *listener = events->user_data;
    for (int i = 0; i < count; i++)
        SKIT_PUSH(listener->arena, listener->speech.samples, samples[i]);
    for (; events->type != espeakEVENT_LIST_TERMINATED; events++)
        if (events->type == espeakEVENT_PHONEME)
            add_phoneme(listener, events);
    return 0;
}

/* Lower is better, and it is INT_MAX for no match. A voice's languages are a list of priorities and
 * codes, and its name is such as "French (France)". */
static int match(const espeak_VOICE *voice, const char *language)
{
    enum { by_name = 100, by_base = 1000 };
    size_t length = strlen(language), base = strcspn(language, "-");
    int best = INT_MAX;
    for (const char *code = voice->languages; *code; code += strlen(code + 1) + 2) {
        if (g_ascii_strcasecmp(code + 1, language) == 0)
            best = MIN(best, *code);
        else if (g_ascii_strncasecmp(code + 1, language, base) == 0 && !code[1 + base])
            best = MIN(best, by_base + *code);
    }
    if (g_ascii_strncasecmp(voice->name, language, length) == 0 &&
        strchr(" ,", voice->name[length]))
        best = MIN(best, by_name + (int)strlen(voice->identifier));
    return best;
}

/* Only from the engine's own list: given a name, it would take it as a path. */
static const espeak_VOICE *voice_for(const char *language)
{
    g_autofree char *wanted = g_strdelimit(g_strdup(language), "_", '-');
    const espeak_VOICE *found = NULL;
    int best = INT_MAX;
    for (const espeak_VOICE **voice = espeak_ListVoices(NULL); *voice; voice++) {
        if (match(*voice, wanted) < best) {
            best = match(*voice, wanted);
            found = *voice;
        }
    }
    return found;
}

/* Its usual Mandarin voice reads out the numbers of the tones, in English. */
static const espeak_VOICE *working_voice_for(const char *language)
{
    const espeak_VOICE *voice = voice_for(language);
    return voice && skit_same(voice->languages + 1, "cmn") ? voice_for("cmn-latn-pinyin") : voice;
}

static bool set_voice(const char *identifier, const SkitVoice *voice, float slowed)
{
    float pitch_hz = voice->pitch_hz * slowed;
    bool high = pitch_hz > sqrtf(man_hz * woman_hz);
    g_autofree char *name = g_strconcat(identifier, high ? "+f3" : "", NULL);
    if (espeak_SetVoiceByName(name) != EE_OK)
        return false;
    float octaves = log2f(pitch_hz / (high ? woman_hz : man_hz));
    espeak_SetParameter(espeakPITCH, (int)glm_clamp(50 + 100 * octaves / setting_octaves, 0, 99),
                        0);
    espeak_SetParameter(espeakRANGE, (int)fminf(50 * voice->lilt, 99), 0);
    espeak_SetParameter(espeakRATE, (int)(usual_words_a_minute * voice->rate * slowed), 0);
    return true;
}

/* The events do not say which vowels are stressed, so the long ones are taken to be. */
static void add_phones(Listener *listener)
{
    SkitSpeech *speech = &listener->speech;
    while (speech->samples.count && *SKIT_LAST(speech->samples) == 0)
        speech->samples.count--;
    float length_sec = (float)speech->samples.count / (float)speech->rate_hz;
    float accented_sec = -accent_gap_sec, reached_sec = 0;
    SKIT_EACH (const Phoneme, phoneme, listener->phonemes) {
        bool last = phoneme == SKIT_LAST(listener->phonemes);
        float end_sec = last ? length_sec : fminf(phoneme[1].start_sec, length_sec);
        if (end_sec <= reached_sec)
            continue;
        bool stressed = phoneme->vowel && end_sec - reached_sec >= accent_sec &&
                        reached_sec - accented_sec >= accent_gap_sec;
        accented_sec = stressed ? reached_sec : accented_sec;
        SKIT_PUSH(listener->arena, speech->phones, (SkitPhone){end_sec, phoneme->mouth, stressed});
        reached_sec = end_sec;
    }
}

SkitSpeech skit_speak_other(SkitArena *arena, const SkitRecipe *recipe)
{
    /* It would call on the user's sound server, although it is to play nothing. */
    g_setenv("PULSE_SERVER", "", TRUE);
    int rate_hz = espeak_Initialize(AUDIO_OUTPUT_SYNCHRONOUS, 0, NULL,
                                    espeakINITIALIZE_PHONEME_EVENTS | espeakINITIALIZE_PHONEME_IPA |
                                        espeakINITIALIZE_DONT_EXIT);
    const espeak_VOICE *voice = rate_hz > 0 ? working_voice_for(recipe->voice.language) : NULL;
    if (!voice)
        return (SkitSpeech){.fault = SKIT_SPEECH_UNKNOWN_LANGUAGE};
    /* For each kanji it would say "Chinese letter". */
    if (skit_same(voice->languages + 1, "ja") && skit_writing_of(recipe->text).ideographs)
        return (SkitSpeech){0};

    Listener listener = {arena, {.rate_hz = skit_sized_rate(rate_hz, &recipe->voice)}};
    listener.slowed = (float)rate_hz / (float)listener.speech.rate_hz;
    if (!set_voice(voice->identifier, &recipe->voice, listener.slowed))
        return (SkitSpeech){.fault = SKIT_SPEECH_UNKNOWN_LANGUAGE};
    srand(1);
    espeak_SetSynthCallback(take_down);
    espeak_Synth(recipe->text, strlen(recipe->text) + 1, 0, POS_CHARACTER, 0, espeakCHARS_UTF8,
                 NULL, &listener);
    add_phones(&listener);
    return listener.speech;
}
