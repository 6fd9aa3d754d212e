/* Which drawings a rough draft does without. */
#include "pipeline/draft_sample.h"
#include "support/rehearsal.h"

static Rehearsal talk_wave_and_walk(const char *style)
{
    return rehearse_in(
        style, ADA_BO
        "'cues': [{'type': 'line', 'id': 'talk', 'character': 'ada', 'text': 'One more pot of tea, "
        "please, Bo, and be quick about it.'},"
        "{'type': 'gesture', 'id': 'wave', 'character': 'bo', 'gesture': 'wave'},"
        "{'type': 'walk', 'id': 'walk', 'character': 'bo', 'to': 'far'}]");
}

/* The share of a cue's drawings that show the bodies of the drawing before. */
static double held_share(const Rehearsal *r, const char *id)
{
    const int32_t margin_frames = 8, step = r->timeline->style.character_step;
    const SkitTimedCue *cue = cue_of(r, id);
    double held = 0, count = 0;
    for (int32_t frame = cue->start_frame + margin_frames; frame < cue->end_frame - margin_frames;
         frame += step, count++) {
        SkitSample draft;
        skit_sample_draft(r->timeline, frame, &draft);
        held += draft.stepped_frame != frame - frame % step;
    }
    return held / count;
}

static void talk_is_on_fours_and_action_stays_on_twos(void **state)
{
    Rehearsal r = talk_wave_and_walk("'style': {}");
    assert_in_range(100 * held_share(&r, "talk"), 35, 55);
    assert_true(held_share(&r, "wave") == 0);
    assert_true(held_share(&r, "walk") == 0);
}

static void a_show_on_threes_loses_no_drawing(void **state)
{
    Rehearsal r = talk_wave_and_walk("'style': {'characterStep': 3}");
    assert_true(held_share(&r, "talk") == 0);
}

static void mouths_keep_time_and_no_drawing_is_held_over_a_cut(void **state)
{
    Rehearsal r = talk_wave_and_walk("'style': {}");
    int mouths_on_held_bodies = 0;
    SkitMouth before = SKIT_MOUTH_X;
    for (int32_t frame = 0; frame < r.timeline->frames; frame++) {
        SkitSample film, draft;
        skit_sample_frame(r.timeline, frame, &film);
        skit_sample_draft(r.timeline, frame, &draft);
        assert_int_equal(draft.actors[0].mouth, film.actors[0].mouth);
        assert_ptr_equal(draft.actors[0].line, film.actors[0].line);
        assert_true(draft.stepped_frame >= film.shot->start_frame);
        assert_in_range(film.stepped_frame - draft.stepped_frame, 0, 2);
        mouths_on_held_bodies +=
            draft.stepped_frame != film.stepped_frame && draft.actors[0].mouth != before;
        before = draft.actors[0].mouth;
    }
    assert_true(mouths_on_held_bodies > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(talk_is_on_fours_and_action_stays_on_twos),
        TEST(a_show_on_threes_loses_no_drawing),
        TEST(mouths_keep_time_and_no_drawing_is_held_over_a_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
