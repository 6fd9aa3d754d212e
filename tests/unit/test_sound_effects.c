#include <glib.h>

#include "base/json.h"
#include "show/show.h"
#include "sound/synth.h"
#include "support/check.h"
#include "support/hearing.h"

static Sound played(const SkitEffect *effect, int32_t seed)
{
    return sound_adopted(skit_effect_samples(effect, seed), skit_effect_sample_count(effect));
}

static Sound stock(const char *id)
{
    const SkitEffect *effect = SKIT_FIND(skit_stock()->sounds, id);
    assert_non_null(effect);
    return played(effect, 1);
}

/* NULL where it is refused. */
static const SkitEffect *effect_of(const char *layers)
{
    SkitEffect *effect = SKIT_NEW(arena, SkitEffect);
    const char *text =
        skit_format(arena, "{'id': 'mine', 'durationSec': 2, 'layers': [%s]}", layers);
    bool read = skit_json_read_text(arena, &skit_effect_record, json_from(text), "show.json",
                                    effect, diags);
    return read ? effect : NULL;
}

/* A laptop plays next to nothing under 250 Hz. */
static Sound on_a_laptop(Sound sound)
{
    const float pace = 2 * GLM_PIf * 250 / SKIT_SAMPLE_RATE;
    float *thin = SKIT_NEW_ARRAY(arena, float, sound.count), lows[2] = {0};
    for (size_t i = 0; i < sound.count; i++) {
        thin[i] = sound.samples[i];
        for (size_t k = 0; k < SKIT_COUNT(lows); k++) {
            lows[k] += pace * (thin[i] - lows[k]);
            thin[i] -= lows[k];
        }
    }
    return (Sound){thin, sound.count};
}

static void every_stock_effect_is_heard_under_speech_level_and_ends_in_silence(void **state)
{
    assert_between(skit_stock()->sounds.count, 40, 1024);
    SKIT_EACH (const SkitEffect, effect, skit_stock()->sounds) {
        Sound sound = played(effect, 1);
        double lufs = sound_lufs(sound), lost_db = lufs - sound_lufs(on_a_laptop(sound));
        double end_sec = sound_sec(sound);
        require(lufs > (effect->words.count ? -45 : -60) && lufs < -15, "%s is at %.1f LUFS",
                effect->id, lufs);
        require(lost_db < 9, "%s loses %.1f dB on a laptop", effect->id, lost_db);
        require(sound_peak(sound_between(sound, end_sec - 0.002, end_sec)) < 0.005, "%s is cut off",
                effect->id);
    }
}

static void no_word_calls_for_two_effects(void **state)
{
    SKIT_EACH (const SkitEffect, effect, skit_stock()->sounds)
        for (const SkitEffect *other = skit_stock()->sounds.items; other < effect; other++)
            for (size_t i = 0; i < effect->words.count; i++)
                require(!SKIT_FIND(other->words, effect->words.items[i]), "%s and %s share \"%s\"",
                        effect->id, other->id, effect->words.items[i]);
}

static void blows_land_in_their_first_milliseconds(void **state)
{
    const char *const blows[] = {"thud", "bang", "slam", "crash", "smack", "gunshot", "knock"};
    for (size_t i = 0; i < SKIT_COUNT(blows); i++) {
        Sound sound = stock(blows[i]);
        double share = sound_peak(sound_between(sound, 0, 0.003)) / sound_peak(sound);
        require(share > 0.5, "%s starts at %.2f of its peak", blows[i], share);
    }
}

static void the_kettle_whistle_rises_and_lasts_two_seconds(void **state)
{
    Sound sound = stock("whistle");
    double early_hz = sound_pitch_hz(sound_between(sound, 0.15, 0.35), 800, 3000);
    double late_hz = sound_pitch_hz(sound_between(sound, 1.4, 1.7), 800, 3000);
    assert_between(late_hz / early_hz, 1.2, 2);
    assert_between(sound_rms_db(sound_between(sound, 1.6, 1.8)), -30, -15);
}

static void footsteps_and_doors_are_soft(void **state)
{
    assert_between(sound_lufs(stock("footstep")), -45, -35);
    assert_between(sound_lufs(stock("door_open")), -42, -28);
    assert_between(sound_lufs(stock("door_close")), -42, -28);
}

static void a_seed_decides_the_noise(void **state)
{
    const SkitEffect *effect = effect_of("{'source': 'noise'}");
    Sound first = played(effect, 1);
    assert_memory_equal(first.samples, played(effect, 1).samples, first.count * sizeof(float));
    assert_memory_not_equal(first.samples, played(effect, 2).samples, first.count * sizeof(float));
}

static void a_tone_glides_at_its_level_whatever_its_gain(void **state)
{
    Sound sound =
        played(effect_of("{'hz': [400, 800], 'sweepSec': 1, 'holdSec': 2, 'gain': 70}"), 1);
    assert_near(sound_pitch_hz(sound_between(sound, 0.45, 0.55), 300, 1000), 566, 20);
    assert_near(sound_pitch_hz(sound_between(sound, 1.1, 1.5), 300, 1000), 800, 10);
    assert_near(sound_lufs(sound), -20.8, 1);
}

static void repeats_come_on_time_and_fade_as_asked(void **state)
{
    Sound sound = played(effect_of("{'hz': [500], 'startSec': 0.25, "
                                   "'repeat': {'count': 3, 'everySec': 0.5, 'lastGain': 0.1}}"),
                         1);
    assert_true(sound_peak(sound_between(sound, 0, 0.25)) == 0);
    assert_near(sound_peak(sound_between(sound, 0.4, 0.75)), 0, 0.001);
    assert_near(sound_rms_db(sound_between(sound, 0.25, 0.3)) -
                    sound_rms_db(sound_between(sound, 1.25, 1.3)),
                20, 0.1);
}

static void recipes_at_the_ends_of_their_ranges_stay_in_bounds(void **state)
{
    const char *const layers[] = {
        "{'source': 'square', 'hz': [20000, 1], 'modes': [[100, 10], [0.1, 10]], 'damping': 4, "
        "'holdSec': 1, 'drive': 50, 'vibrato': {'hz': 1000, 'depth': 1, 'irregular': true}}",
        "{'source': 'noise', 'gain': 100, 'holdSec': 1, 'vibrato': {'hz': 1000, 'depth': 1}, "
        "'filters': [{'pass': 'low', 'hz': [20000, 1, 20000], 'q': 100}, "
        "{'pass': 'high', 'hz': [20000, 1, 20000], 'q': 100}]}",
        "{'hz': [1], 'decaySec': 0.001, 'repeat': {'count': 500, 'everySec': 30, 'scatter': 1}}",
        "{'hz': [440], 'startSec': 30}",
        "{'hz': [440], 'gain': 0}",
        "",
    };
    for (size_t i = 0; i < SKIT_COUNT(layers); i++) {
        const SkitEffect *effect = effect_of(layers[i]);
        assert_no_errors();
        assert_between(sound_peak(played(effect, 1)), 0, 1.2);
    }
    assert_reported("sound.silent");
}

static void a_recipe_that_cannot_be_played_is_refused(void **state)
{
    assert_null(effect_of("{'source': 'saw'}"));
    assert_null(effect_of("{'source': 'noise', 'filters': [{'pass': 'low'}]}"));
    assert_reported("sound.no_frequency");
    assert_null(effect_of("{'hz': [440], 'holdSec': 2, 'repeat': {'count': 500}}"));
    assert_reported("sound.too_dense");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_stock_effect_is_heard_under_speech_level_and_ends_in_silence),
        TEST(no_word_calls_for_two_effects),
        TEST(blows_land_in_their_first_milliseconds),
        TEST(the_kettle_whistle_rises_and_lasts_two_seconds),
        TEST(footsteps_and_doors_are_soft),
        TEST(a_seed_decides_the_noise),
        TEST(a_tone_glides_at_its_level_whatever_its_gain),
        TEST(repeats_come_on_time_and_fade_as_asked),
        TEST(recipes_at_the_ends_of_their_ranges_stay_in_bounds),
        TEST(a_recipe_that_cannot_be_played_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
