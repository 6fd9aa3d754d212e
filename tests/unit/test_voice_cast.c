#include "base/names.h"
#include "support/check.h"
#include "support/hearing.h"

enum { largest_cast = 16, seeds = 20 };

static SkitVoice uncast(void)
{
    SkitVoice voice;
    skit_record_init(&skit_voice_record, &voice);
    return voice;
}

/* A letter a part: m for a man, f for a woman, c for a child. */
static const SkitVoice *cast_of(const char *parts, int32_t seed)
{
    SkitVoice *voices = SKIT_NEW_ARRAY(arena, SkitVoice, largest_cast);
    const SkitVoice *taken[largest_cast];
    for (int32_t i = 0; parts[i]; i++) {
        SkitVoiceCasting casting = {
            .seed = seed * largest_cast + i, .taken = taken, .taken_count = i};
        casting.wanted = parts[i] == 'm'   ? SKIT_REGISTER_LOW
                         : parts[i] == 'f' ? SKIT_REGISTER_HIGH
                                           : SKIT_REGISTER_CHILD;
        voices[i] = uncast();
        skit_voice_cast(&voices[i], &casting);
        assert_true(skit_recipe_check(&(SkitRecipe){voices[i], "Hi."}, (SkitWhere){0}, diags));
        taken[i] = &voices[i];
    }
    return voices;
}

static double semitones_apart(float a, float b)
{
    return fabs(12 * log2((double)a / b));
}

static void nobody_in_a_large_cast_sounds_like_anybody_else(void **state)
{
    const char *const casts[] = {"mfmfmcmfmfcmfmcf", "mmmmmmmmmmmm", "ffffffffffff"};
    for (size_t which = 0; which < SKIT_COUNT(casts) * seeds; which++) {
        const char *parts = casts[which / seeds];
        const SkitVoice *voices = cast_of(parts, (int32_t)which);
        for (const SkitVoice *a = voices; a < voices + strlen(parts); a++) {
            for (const SkitVoice *b = voices; b < a; b++) {
                /* A semitone of size is heard about as well as two of pitch. */
                double apart = hypot(semitones_apart(a->pitch_hz, b->pitch_hz),
                                     2 * semitones_apart(a->size, b->size));
                require(!skit_same(a->name, b->name) || apart > 1,
                        "in cast %zu, %td and %td are %.1f semitones apart", which, a - voices,
                        b - voices, apart);
            }
        }
    }
}

static void the_first_few_differ_most(void **state)
{
    for (int32_t seed = 0; seed < seeds; seed++) {
        const SkitVoice *voices = cast_of("mmff", seed);
        assert_string_not_equal(voices[0].name, voices[1].name);
        assert_between(semitones_apart(voices[2].pitch_hz, voices[3].pitch_hz), 2.5, 12);
    }
}

static void voices_suit_their_register(void **state)
{
    const char parts[] = "mfcmfcmfcmfc";
    for (int32_t seed = 0; seed < seeds; seed++) {
        const SkitVoice *voices = cast_of(parts, seed);
        for (size_t i = 0; parts[i]; i += 3) {
            assert_between(voices[i].pitch_hz, 75, 155);
            assert_between(voices[i + 1].pitch_hz, 156, 250);
            assert_between(voices[i + 2].pitch_hz, 225, 330);
            assert_between(voices[i + 2].size, 0.7, 0.9);
        }
    }
}

static void the_old_are_slower_and_shakier(void **state)
{
    SkitVoice young = uncast(), old = uncast();
    skit_voice_cast(&young, &(SkitVoiceCasting){.seed = 4});
    skit_voice_cast(&old, &(SkitVoiceCasting){.seed = 4, .old = true});
    assert_true(old.rate < young.rate);
    assert_true(old.quaver > 0 && young.quaver == 0);
}

static void what_the_show_chose_is_kept(void **state)
{
    SkitVoice voice = uncast();
    voice.name = "slt";
    voice.lilt = 0;
    skit_voice_cast(&voice, &(SkitVoiceCasting){SKIT_REGISTER_LOW});
    assert_string_equal(voice.name, "slt");
    assert_true(voice.lilt == 0);
    assert_between(voice.pitch_hz, 150, 250);

    SkitVoice again = voice;
    skit_voice_cast(&again, &(SkitVoiceCasting){SKIT_REGISTER_CHILD, .old = true, .seed = 9});
    assert_true(again.pitch_hz == voice.pitch_hz && again.size == voice.size &&
                again.rate == voice.rate && again.quaver == voice.quaver);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(nobody_in_a_large_cast_sounds_like_anybody_else),
        TEST(the_first_few_differ_most),
        TEST(voices_suit_their_register),
        TEST(the_old_are_slower_and_shakier),
        TEST(what_the_show_chose_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
