#include <glib.h>

#include "base/rng.h"
#include "support/check.h"
#include "support/hearing.h"
#include "voice/align.h"

typedef struct {
    SkitTake take;
    Sound sound;
} Spoken;

static Spoken spoken(SkitVoice voice, const char *text)
{
    SkitRecipe recipe = {voice, text};
    Spoken line;
    skit_booth_record(shared_booth, &recipe, 1, &line.take, (SkitProgress){0}, diags);
    assert_no_errors();
    size_t count;
    float *samples = skit_booth_audio(shared_booth, &recipe, &count, diags);
    line.sound = sound_adopted(samples, count);
    assert_near(sound_sec(line.sound), line.take.duration_sec, 0.001);
    assert_near(SKIT_LAST(line.take.phones)->end_sec, line.take.duration_sec, 0.001);
    return line;
}

static double pitch_hz(Sound sound)
{
    return sound_pitch_hz(sound, 60, 450);
}

static void every_voice_speaks_at_its_pitch_and_all_at_one_loudness(void **state)
{
    for (const SkitStockVoice *stock = skit_stock_voices; stock->name; stock++) {
        SkitVoice big = plain_voice(stock->name, 110), small = plain_voice(stock->name, 250);
        big.size = 1.12f;
        small.size = 0.8f;
        Spoken low = spoken(big, "We all know where you are now.");
        Spoken high = spoken(small, "We all know where you are now.");
        assert_near(pitch_hz(low.sound), 110, 12);
        assert_near(pitch_hz(high.sound), 250, 27);
        assert_near(sound_lufs(low.sound), -14.5, 1);
        assert_near(sound_lufs(high.sound), -14.5, 1);
        assert_near(high.take.duration_sec, low.take.duration_sec, 0.05);
    }
}

static void a_faster_voice_takes_less_time(void **state)
{
    SkitVoice quick = plain_voice("awb", 120);
    quick.rate = 1.5f;
    const char *text = "Put the blue box by the door.";
    assert_near(spoken(plain_voice("awb", 120), text).take.duration_sec /
                    spoken(quick, text).take.duration_sec,
                1.5, 0.05);
}

static double ending_hz(const char *text)
{
    Sound sound = spoken(plain_voice("rms", 120), text).sound;
    return pitch_hz(sound_between(sound, sound_sec(sound) - 0.25, sound_sec(sound)));
}

static void a_question_rises_unless_it_asks_who_or_why(void **state)
{
    assert_between(ending_hz("You are going away?"), 135, 180);
    assert_between(ending_hz("You are going away."), 70, 125);
    assert_between(ending_hz("Otto, why are you going away?"), 70, 125);
}

static void a_take_starts_and_ends_with_its_speech(void **state)
{
    for (const SkitStockVoice *stock = skit_stock_voices; stock->name; stock++) {
        Sound sound = spoken(plain_voice(stock->name, 140), "Now we go.").sound;
        double end_sec = sound_sec(sound);
        assert_between(sound_rms_db(sound_between(sound, 0, 0.08)), -40, 0);
        assert_between(sound_rms_db(sound_between(sound, end_sec - 0.15, end_sec)), -40, 0);
        assert_near(sound.samples[0], 0, 0.005);
        assert_near(sound.samples[sound.count - 1], 0, 0.005);
    }
}

static void the_mouth_rests_in_silence_and_accents_fall_on_sound(void **state)
{
    Spoken line = spoken(plain_voice("slt", 190), "Father came home. Nobody saw him.");
    size_t rests = 0, accents = 0;
    float start_sec = 0;
    SKIT_EACH (const SkitPhone, phone, line.take.phones) {
        double level_db = sound_rms_db(sound_between(line.sound, start_sec, phone->end_sec));
        if (phone->mouth == SKIT_MOUTH_X)
            assert_true(level_db < -50);
        if (phone->stressed)
            assert_between(level_db, -24, 0);
        rests += phone->mouth == SKIT_MOUTH_X;
        accents += phone->stressed;
        start_sec = phone->end_sec;
    }
    assert_int_equal(rests, 1);
    assert_between(accents, 2, 5);
}

static void check_mouths(const SkitTake *take, float drawing_sec)
{
    size_t count = (size_t)ceilf(take->duration_sec / drawing_sec);
    SkitMouth *mouths = SKIT_NEW_ARRAY(arena, SkitMouth, count);
    skit_take_mouths(take, drawing_sec, mouths, count);

    size_t closures = 0, open = 0;
    float start_sec = 0;
    SKIT_EACH (const SkitPhone, phone, take->phones) {
        if (phone->mouth == SKIT_MOUTH_A) {
            size_t drawing = (size_t)((start_sec + phone->end_sec) / 2 / drawing_sec);
            assert_int_equal(mouths[drawing], SKIT_MOUTH_A);
            closures++;
        }
        start_sec = phone->end_sec;
    }
    assert_int_equal(closures, 7);

    for (size_t i = 0, held = 1; i < count; i++, held++) {
        open += mouths[i] >= SKIT_MOUTH_C && mouths[i] <= SKIT_MOUTH_F;
        if (i + 1 == count || mouths[i + 1] != mouths[i]) {
            assert_between(held * drawing_sec, 0.07, 1);
            held = 0;
        }
    }
    assert_between((double)open / count, 0.25, 0.8);
}

static void lips_shut_for_each_p_b_and_m_and_no_shape_flickers(void **state)
{
    Spoken line = spoken(plain_voice("rms", 100), "Bob put my father's old map on the top shelf.");
    const float drawings_a_sec[] = {8, 12, 15, 24, 30, 60};
    for (size_t i = 0; i < SKIT_COUNT(drawings_a_sec); i++)
        check_mouths(&line.take, 1 / drawings_a_sec[i]);
}

static void what_cannot_be_said_is_a_silence_to_read_it_in(void **state)
{
    SkitVoice voice = plain_voice("slt", 190);
    Spoken dots = spoken(voice, "..."), chinese = spoken(voice, "我们明天早上在火车站见面吧, OK?");
    assert_true(dots.take.unspeakable && chinese.take.unspeakable);
    assert_between(dots.take.duration_sec, 0.5, 1.5);
    assert_between(chinese.take.duration_sec, 3, 6);
    assert_true(sound_peak(chinese.sound) == 0);
    assert_false(spoken(voice, "He only said да.").take.unspeakable);
}

static void a_long_speech_without_a_stop_is_said_to_its_end(void **state)
{
    const size_t phrases = 60;
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < phrases; i++)
        g_string_append(text, "and then a big one ");
    Spoken line = spoken(plain_voice("awb", 120), skit_adopt(arena, g_string_free(text, FALSE)));
    size_t closures = 0;
    SKIT_EACH (const SkitPhone, phone, line.take.phones)
        closures += phone->mouth == SKIT_MOUTH_A;
    assert_int_equal(closures, phrases);
}

static void no_text_makes_the_engine_fail(void **state)
{
    const char letters[] = "aeZQ0019'.,-$%/:#_\"(\\ ";
    SkitRng rng = skit_rng_for(1, "nonsense");
    for (int i = 0; i < 30; i++) {
        char text[8] = {0};
        for (size_t k = skit_rng_below(&rng, sizeof text - 1) + 1; k > 0; k--)
            text[k - 1] = letters[skit_rng_below(&rng, sizeof letters - 1)];
        assert_between(spoken(plain_voice("slt", 190), text).take.duration_sec, 0.05, 20);
    }
}

/* A take as the aligner is given one, with a second's silence put in at `pause_sec`. */
static SkitSpeech speech_of(Spoken line, float pause_sec)
{
    SkitSpeech speech = {.rate_hz = SKIT_SAMPLE_RATE};
    for (size_t i = 0; i < line.sound.count; i++) {
        for (size_t k = 0; i == (size_t)(pause_sec * SKIT_SAMPLE_RATE) && k < SKIT_SAMPLE_RATE; k++)
            SKIT_PUSH(arena, speech.samples, 0);
        SKIT_PUSH(arena, speech.samples, (int16_t)(line.sound.samples[i] * 10000));
    }
    SKIT_EACH (const SkitPhone, phone, line.take.phones) {
        SKIT_PUSH(arena, speech.phones, *phone);
        SKIT_LAST(speech.phones)->end_sec += phone->end_sec > pause_sec ? 1 : 0;
    }
    return speech;
}

typedef SKIT_LIST(float) Times;

static Times closures_in(SkitPhones phones)
{
    Times middles = {0};
    SKIT_EACH (const SkitPhone, phone, phones)
        if (phone->mouth == SKIT_MOUTH_A)
            SKIT_PUSH(arena, middles,
                      (phone->end_sec + (phone > phones.items ? phone[-1].end_sec : 0)) / 2);
    return middles;
}

/* Flite knows when it said each phone, so it can stand in for an actor: one of the other sex, who
 * talks at another pace and stops to think. */
static void aligned_lips_close_within_a_frame_of_each_p_b_and_m(void **state)
{
    const char *text = "Maybe the map is by my boat, but Pam put a big spoon above the bridge.";
    SkitVoice actor = plain_voice("slt", 210);
    actor.rate = 0.75f;
    Spoken said = spoken(actor, text);
    const SkitPhone *comma = said.take.phones.items;
    while (comma->mouth != SKIT_MOUTH_X)
        comma++;
    SkitSpeech heard = speech_of(said, comma->end_sec - 0.05f);
    SkitSpeech guide = speech_of(spoken(plain_voice("rms", 95), text), 1000);

    Times wanted = closures_in(heard.phones),
          found = closures_in(skit_align(arena, &heard, &guide));
    assert_int_equal(found.count, wanted.count);
    require(found.items && wanted.items, "there are no closures");
    double mean_ms = 0, worst_ms = 0;
    for (size_t i = 0; i < found.count; i++) {
        double error_ms = 1000 * fabsf(found.items[i] - wanted.items[i]);
        mean_ms += error_ms / (double)found.count;
        worst_ms = fmax(worst_ms, error_ms);
    }
    print_message("%zu closures are out by %.0f ms on average, and %.0f ms at most\n", found.count,
                  mean_ms, worst_ms);
    assert_between(mean_ms, 0, 21);
    assert_between(worst_ms, 0, 83);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(aligned_lips_close_within_a_frame_of_each_p_b_and_m),
        TEST(every_voice_speaks_at_its_pitch_and_all_at_one_loudness),
        TEST(a_faster_voice_takes_less_time),
        TEST(a_question_rises_unless_it_asks_who_or_why),
        TEST(a_take_starts_and_ends_with_its_speech),
        TEST(the_mouth_rests_in_silence_and_accents_fall_on_sound),
        TEST(lips_shut_for_each_p_b_and_m_and_no_shape_flickers),
        TEST(what_cannot_be_said_is_a_silence_to_read_it_in),
        TEST(a_long_speech_without_a_stop_is_said_to_its_end),
        TEST(no_text_makes_the_engine_fail),
    };
    return cmocka_run_group_tests(tests, open_shared_booth, close_shared_booth);
}
