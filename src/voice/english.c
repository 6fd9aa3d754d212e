/* Flite speaks a sentence at a time. The sentences are trimmed and joined by pauses of our own. */
#include "voice/english.h"

#include <glib.h>

#include "voice/engine.h"

/* Flite's time grows faster than a sentence's length does, and a word must fit its buffers. */
enum { longest_sentence = 300, longest_word = 40 };

static const float ring_out_sec = 0.02f;
static const float sentence_pause_sec = 0.26f;
static const float fade_sec = 0.008f;
static const float shortest_glide_sec = 0.12f;

/* Consonants that are not here are B. A diphthong glides to a second shape. */
static const struct {
    const char *phones;
    SkitMouth mouth, glide;
} shapes[] = {
    {" pau ", SKIT_MOUTH_X},
    {" p b m ", SKIT_MOUTH_A},
    {" eh ae ah ax ih hh ", SKIT_MOUTH_C},
    {" ey ", SKIT_MOUTH_C, SKIT_MOUTH_B},
    {" aa ", SKIT_MOUTH_D},
    {" ay ", SKIT_MOUTH_D, SKIT_MOUTH_C},
    {" aw ", SKIT_MOUTH_D, SKIT_MOUTH_F},
    {" ao er axr uh ", SKIT_MOUTH_E},
    {" oy ", SKIT_MOUTH_E, SKIT_MOUTH_B},
    {" uw ow w ", SKIT_MOUTH_F},
    {" f v ", SKIT_MOUTH_G},
    {" l ", SKIT_MOUTH_H},
};

typedef struct {
    SkitArena *arena;
    SkitEngine engine;
    SkitSpeech speech;
} Speaker;

static float length_sec(const SkitSpeech *speech)
{
    return (float)speech->samples.count / (float)speech->rate_hz;
}

static void add_silence(Speaker *speaker, float silence_sec)
{
    SkitSpeech *speech = &speaker->speech;
    for (long i = lroundf(silence_sec * (float)speech->rate_hz); i > 0; i--)
        SKIT_PUSH(speaker->arena, speech->samples, 0);
    SKIT_PUSH(speaker->arena, speech->phones, (SkitPhone){length_sec(speech), SKIT_MOUTH_X});
}

static void add_phone(Speaker *speaker, const cst_item *segment, float end_sec)
{
    SkitSpeech *speech = &speaker->speech;
    float start_sec = speech->phones.count ? SKIT_LAST(speech->phones)->end_sec : 0;
    if (end_sec <= start_sec)
        return;
    SkitPhone phone = {end_sec, SKIT_MOUTH_B, skit_is_accented(segment)};
    SkitMouth glide = SKIT_MOUTH_X;
    const char *name = skit_format(speaker->arena, " %s ", item_feat_string(segment, "name"));
    for (size_t i = 0; i < SKIT_COUNT(shapes); i++) {
        if (strstr(shapes[i].phones, name)) {
            phone.mouth = shapes[i].mouth;
            glide = shapes[i].glide;
        }
    }
    if (glide != SKIT_MOUTH_X && end_sec - start_sec >= shortest_glide_sec) {
        const float first_share = 0.6f;
        phone.end_sec = glm_lerp(start_sec, end_sec, first_share);
        SKIT_PUSH(speaker->arena, speech->phones, phone);
        phone = (SkitPhone){end_sec, glide};
    }
    SKIT_PUSH(speaker->arena, speech->phones, phone);
}

static long end_sample(const cst_item *segment, const cst_wave *wave)
{
    bool last = !item_next(item_next(segment));
    float end_sec = item_feat_float(segment, "end") + (last ? ring_out_sec : 0);
    return MIN(lroundf(end_sec * SKIT_ENGINE_RATE), wave->num_samples);
}

/* An utterance opens and closes with a pause, and what lies between them is kept. */
static void add_utterance(Speaker *speaker, cst_utterance *utterance)
{
    SkitSpeech *speech = &speaker->speech;
    const cst_wave *wave = utt_wave(utterance);
    cst_relation *segments = utt_relation(utterance, "Segment");
    const cst_item *opening = relation_head(segments), *closing = relation_tail(segments);
    if (opening == closing || item_next(opening) == closing)
        return;
    long from = end_sample(opening, wave), to = end_sample(item_prev(closing), wave);

    long shift = (long)speech->samples.count - from;
    for (const cst_item *segment = item_next(opening); segment != closing;
         segment = item_next(segment))
        add_phone(speaker, segment,
                  (float)(end_sample(segment, wave) + shift) / (float)speech->rate_hz);
    for (long i = from; i < to; i++) {
        float fade = fminf((float)MIN(i - from, to - 1 - i) / (fade_sec * SKIT_ENGINE_RATE), 1);
        SKIT_PUSH(speaker->arena, speech->samples, (int16_t)((float)wave->samples[i] * fade));
    }
}

/* A stop after a short word with a capital may be "Dr." or "Mrs.", so Flite is left to judge it. */
static bool ends_sentence(const char *word, size_t length)
{
    const size_t longest_title = 4;
    bool title = length <= longest_title && g_ascii_isupper(*word);
    return strchr("!?", word[length - 1]) || (word[length - 1] == '.' && !title);
}

/* The next sentence, or as much of one as Flite takes in its stride. `text` moves past it. */
static char *next_sentence(const char **text)
{
    GString *sentence = g_string_new(NULL);
    for (bool ended = false; !ended && *(*text += strspn(*text, " "));) {
        size_t length = MIN(strcspn(*text, " "), longest_word);
        g_string_append_printf(sentence, "%.*s ", (int)length, *text);
        bool can_breathe = sentence->len > longest_sentence / 2 && (*text)[length - 1] == ',';
        ended = ends_sentence(*text, length) || can_breathe || sentence->len > longest_sentence;
        *text += length;
    }
    return g_string_free(sentence, FALSE);
}

static void say(Speaker *speaker, const char *text, float pause_sec)
{
    char *ascii = skit_strdup(speaker->arena, text);
    for (char *letter = ascii; *letter; letter++)
        if (!g_ascii_isgraph(*letter))
            *letter = ' ';

    for (const char *rest = ascii; *rest;) {
        g_autofree char *sentence = next_sentence(&rest);
        if (!strpbrk(sentence, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS))
            continue;
        if (speaker->speech.samples.count)
            add_silence(speaker, pause_sec);
        cst_utterance *utterance = skit_engine_say(&speaker->engine, sentence);
        add_utterance(speaker, utterance);
        delete_utterance(utterance);
    }
}

SkitSpeech skit_speak_english(SkitArena *arena, const SkitRecipe *recipe)
{
    Speaker speaker = {arena,
                       .speech = {.rate_hz = skit_sized_rate(SKIT_ENGINE_RATE, &recipe->voice)}};
    /* Flite's breath is rand(), which has to start alike for a take to come out alike. */
    srand(1);
    skit_engine_start(&speaker.engine, &recipe->voice,
                      SKIT_ENGINE_RATE / (float)speaker.speech.rate_hz);
    say(&speaker, recipe->text, sentence_pause_sec / recipe->voice.rate);
    return speaker.speech;
}
