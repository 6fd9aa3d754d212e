#include <glib.h>

#include "base/rng.h"
#include "sound/mix.h"
#include "support/check.h"
#include "support/hearing.h"

enum { fps = 24, scene_frames = 48, frame_samples = SKIT_SAMPLE_RATE / fps };
enum { film_samples = 2 * scene_frames * frame_samples };

/* Two empty scenes, seen from the front, in which `ada` stands at `x_m`. */
static SkitTimeline *film_with_ada_at(float x_m)
{
    SkitTimeline *timeline = SKIT_NEW(arena, SkitTimeline);
    *timeline = (SkitTimeline){.fps = fps, .frames = 2 * scene_frames, .aspect = 16.0f / 9};
    timeline->library.sounds = skit_stock()->sounds;
    for (int32_t start = 0; start < timeline->frames; start += scene_frames) {
        SkitTimedScene scene = {start, start + scene_frames};
        SkitActor ada = {"ada"};
        SKIT_PUSH(arena, ada.position, (SkitVec3Key){0, skit_v3(x_m, 0, 0)});
        SKIT_PUSH(arena, scene.actors, ada);
        SkitCamera camera = {skit_v3(0, 1, 3), skit_v3(0, 1, 0), 36};
        SKIT_PUSH(arena, scene.shots, (SkitShot){0, scene_frames, .camera = camera});
        SKIT_PUSH(arena, timeline->scenes, scene);
    }
    return timeline;
}

static SkitLine *add_line(SkitTimedScene *scene, int32_t frame)
{
    SkitLine line = {frame, .character = "ada"};
    line.recipe = (SkitRecipe){plain_voice("awb", 100), "Now we are all going down."};
    SkitTake take;
    assert_true(skit_booth_record(shared_booth, &line.recipe, 1, &take, (SkitProgress){0}, diags));
    line.duration_sec = take.duration_sec;
    line.end_frame = frame + (int32_t)ceilf(take.duration_sec * fps);
    SKIT_PUSH(arena, scene->lines, line);
    return SKIT_LAST(scene->lines);
}

static void add_sound(SkitTimedScene *scene, int32_t frame, const char *sound, float gain)
{
    SKIT_PUSH(arena, scene->sounds, (SkitSoundCue){frame, "s1", sound, gain});
}

static float *mixed(const SkitTimeline *timeline)
{
    float *stereo = SKIT_NEW_ARRAY(arena, float, (size_t)2 * film_samples);
    SkitMixer *mixer = skit_mixer_new(timeline, shared_booth);
    assert_true(skit_mixer_read(mixer, 0, film_samples, stereo, diags));
    skit_mixer_free(mixer);
    return stereo;
}

enum { left, right };

static Sound channel(const float *stereo, size_t side)
{
    float *samples = SKIT_NEW_ARRAY(arena, float, film_samples);
    for (size_t i = 0; i < film_samples; i++)
        samples[i] = stereo[2 * i + side];
    return (Sound){samples, film_samples};
}

static size_t first_sounding(Sound sound)
{
    size_t at = 0;
    while (at < sound.count && sound.samples[at] == 0)
        at++;
    return at;
}

static void a_thud_starts_on_the_first_sample_of_its_frame(void **state)
{
    SkitTimeline *timeline = film_with_ada_at(0);
    add_sound(&timeline->scenes.items[1], 7, "thud", 1);
    assert_int_equal(first_sounding(channel(mixed(timeline), left)),
                     (scene_frames + 7) * frame_samples);
}

static void a_line_starts_on_its_frame_and_rings_on_past_its_scene(void **state)
{
    SkitTimeline *timeline = film_with_ada_at(0);
    add_line(timeline->scenes.items, 40);
    Sound sound = channel(mixed(timeline), left);
    assert_near(first_sounding(sound), 40 * frame_samples, 3);
    assert_between(sound_rms_db(sound_between(sound, 2, 2.5)), -26, -12);
    assert_not_reported("mix.line_cut");
}

static void a_line_is_as_loud_in_the_mix_as_in_its_take(void **state)
{
    SkitTimeline *timeline = film_with_ada_at(0);
    add_line(&timeline->scenes.items[0], 4);
    add_line(&timeline->scenes.items[1], 4);
    const double both_channels_db = 3.01;
    assert_near(sound_lufs(channel(mixed(timeline), left)) + both_channels_db, -15, 1);
}

static SkitTimeline *uproar(void)
{
    SkitTimeline *timeline = film_with_ada_at(1);
    for (int32_t frame = 0; frame < scene_frames; frame += 12) {
        add_line(timeline->scenes.items, frame);
        add_sound(timeline->scenes.items, frame, "gunshot", 4);
    }
    add_sound(&timeline->scenes.items[1], 30, "crash", 4);
    return timeline;
}

static void an_uproar_does_not_clip(void **state)
{
    const float *stereo = mixed(uproar());
    assert_between(20 * log10(sound_peak((Sound){stereo, (size_t)2 * film_samples})), -3, -2);
}

static void the_samples_are_the_same_however_they_are_asked_for(void **state)
{
    const SkitTimeline *timeline = uproar();
    const float *whole = mixed(timeline);
    enum { longest = 30000 };
    float *part = SKIT_NEW_ARRAY(arena, float, (size_t)2 * longest);
    SkitMixer *mixer = skit_mixer_new(timeline, shared_booth);
    SkitRng rng = skit_rng_for(1, "reads");
    for (int i = 0; i < 10; i++) {
        size_t count = 1 + skit_rng_below(&rng, longest);
        size_t first = skit_rng_below(&rng, film_samples - count);
        assert_true(skit_mixer_read(mixer, first, count, part, diags));
        assert_memory_equal(part, whole + 2 * first, 2 * count * sizeof *part);
    }
    skit_mixer_free(mixer);
}

/* How much louder the film is between two times, once somebody speaks from 0.5 to 1.5 s. */
static double gain_by_speech_db(SkitTimeline *timeline, double from_sec, double to_sec)
{
    timeline->scenes.items[0].lines.count = 0;
    Sound alone = channel(mixed(timeline), left);

    /* A second of silence that counts as speech leaves only the rest to be measured. */
    SkitLine *line = add_line(timeline->scenes.items, 12);
    line->recipe.text = "...";
    line->duration_sec = 1;
    Sound under = channel(mixed(timeline), left);
    return sound_rms_db(sound_between(under, from_sec, to_sec)) -
           sound_rms_db(sound_between(alone, from_sec, to_sec));
}

static void an_effect_makes_way_for_speech_and_comes_back(void **state)
{
    SkitTimeline *timeline = film_with_ada_at(0);
    add_sound(timeline->scenes.items, 0, "siren", 1);
    assert_near(gain_by_speech_db(timeline, 0.1, 0.4), 0, 0.1);
    assert_near(gain_by_speech_db(timeline, 0.5, 1.5), -6, 0.1);
    assert_near(gain_by_speech_db(timeline, 1.9, 2.2), 0, 0.1);
}

static void room_tone_makes_way_for_speech_and_stays_down_through_a_pause(void **state)
{
    SkitTimeline *timeline = film_with_ada_at(0);
    SKIT_EACH (SkitTimedScene, scene, timeline->scenes)
        scene->room_tone = "ship_hum";
    assert_near(gain_by_speech_db(timeline, 0.1, 0.25), 0, 0.1);
    assert_near(gain_by_speech_db(timeline, 0.5, 2), -6, 0.1);
    assert_near(gain_by_speech_db(timeline, 3, 3.5), 0, 0.1);
}

static double right_over_left_db(float x_m, bool offscreen)
{
    SkitTimeline *timeline = film_with_ada_at(x_m);
    add_line(timeline->scenes.items, 0)->offscreen = offscreen;
    const float *stereo = mixed(timeline);
    return sound_rms_db(channel(stereo, right)) - sound_rms_db(channel(stereo, left));
}

static void a_voice_leans_gently_to_where_its_speaker_is_seen(void **state)
{
    assert_near(right_over_left_db(0, false), 0, 0.01);
    assert_between(right_over_left_db(1, false), 1, 3);
    assert_between(right_over_left_db(-20, false), -4, -3);
    assert_near(right_over_left_db(1, true), 0, 0.01);
}

static void a_line_given_too_little_time_is_reported(void **state)
{
    SkitTimeline *timeline = film_with_ada_at(0);
    add_line(timeline->scenes.items, 0)->duration_sec = 0.5f;
    assert_true(sound_peak(sound_between(channel(mixed(timeline), left), 0.52, 4)) == 0);
    assert_reported("mix.line_cut");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_thud_starts_on_the_first_sample_of_its_frame),
        TEST(a_line_starts_on_its_frame_and_rings_on_past_its_scene),
        TEST(a_line_is_as_loud_in_the_mix_as_in_its_take),
        TEST(an_uproar_does_not_clip),
        TEST(the_samples_are_the_same_however_they_are_asked_for),
        TEST(an_effect_makes_way_for_speech_and_comes_back),
        TEST(room_tone_makes_way_for_speech_and_stays_down_through_a_pause),
        TEST(a_voice_leans_gently_to_where_its_speaker_is_seen),
        TEST(a_line_given_too_little_time_is_reported),
    };
    return cmocka_run_group_tests(tests, open_shared_booth, close_shared_booth);
}
