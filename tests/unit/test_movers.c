/* Props that come out of pockets, and props that move by themselves. */
#include <glib.h>

#include "base/names.h"
#include "base/rng.h"
#include "compile/sightlines.h"
#include "stage/card.h"
#include "support/picture.h"
#include "support/rehearsal.h"

#define PARK "'set': 'park', "
#define BOTH "'cast': [{'character': 'ada'}, {'character': 'bo'}], "
#define MOVE(id, prop, action, more)                                                               \
    "{'type': 'move', 'id': '" id "', 'prop': '" prop "', 'action': '" action "'" more "}, "
#define HANDLE(id, action, more)                                                                   \
    "{'type': 'prop', 'id': '" id "', 'character': 'ada', 'prop': 'gun', 'action': '" action       \
    "'" more "}, "
#define POSTURE(id, who, posture, more)                                                            \
    "{'type': 'posture', 'id': '" id "', 'character': '" who "', 'posture': '" posture "'" more    \
    "}, "
#define SAY(id, who)                                                                               \
    "{'type': 'line', 'id': '" id "', 'character': '" who "', 'text': 'a b c d e f'}, "
#define END "{'type': 'pause', 'id': 'end'}]"

static int32_t end_of(const Rehearsal *r, const char *cue)
{
    return cue_of(r, cue)->end_frame;
}

static bool is_seen(const Rehearsal *r, const char *prop, int32_t frame)
{
    const SkitPosedProp *posed = prop_at(r, prop, frame);
    SkitVec3 at = on_screen(r, frame, posed->position);
    return !posed->state->hidden && fabsf(at.x - 0.5f) < 0.5f && fabsf(at.y - 0.5f) < 0.5f;
}

static int32_t frame_of_sound(const Rehearsal *r, const char *sound)
{
    SKIT_EACH (const SkitSoundCue, cue, r->scene->sounds)
        if (skit_same(cue->sound, sound))
            return cue->frame;
    return -1;
}

static void assert_well_staged(const Rehearsal *r)
{
    skit_check_staging(r->timeline, diags);
    skit_check_grammar(r->timeline, r->poser, diags);
    assert_not_reported("staging.in_furniture");
    assert_not_reported("staging.through_wall");
    assert_not_reported("grammar.speaker_hidden");
}

static void a_gun_comes_out_of_a_pocket_flashes_and_goes_back(void **state)
{
    Rehearsal r =
        rehearse(ADA "'props': [{'id': 'gun'}], 'cues': [" HANDLE("out", "produce", "")
                     HANDLE("fire", "use", ", 'gesture': 'shoot'") HANDLE("in", "pocket", "") END);
    assert_true(prop_at(&r, "gun", 0)->state->hidden);
    assert_int_equal(track_of(&r, "ada")->walks.count, 0);
    assert_non_null(prop_at(&r, "gun", end_of(&r, "out"))->holder);
    assert_false(prop_at(&r, "gun", end_of(&r, "out"))->state->hidden);
    int32_t appears = prop_track_of(&r, "gun")->places.items[1].frame;
    const SkitPosedActor *ada = actor_at(&r, "ada", appears);
    assert_between(glms_vec3_distance(ada->palms[SKIT_RIGHT], ada->joints[SKIT_HIPS]), 0, 0.35);

    const SkitBurst *flash = prop_track_of(&r, "gun")->bursts.items;
    assert_non_null(flash);
    assert_between(flash->frame, end_of(&r, "out"), end_of(&r, "fire"));
    assert_int_equal(frame_of_sound(&r, "gunshot"), flash->frame);
    assert_true(prop_at(&r, "gun", last_frame(&r))->state->hidden);
    assert_near(actor_at(&r, "ada", last_frame(&r))->state->hands[SKIT_RIGHT].hold_weight, 0, 1e-6);
}

static void a_car_comes_in_from_out_of_frame_and_stops_in_it_with_nobody_there(void **state)
{
    Rehearsal r =
        rehearse(PARK "'props': [{'id': 'car'}], 'cues': [{'type': 'pause', 'id': 'p'}, " MOVE(
            "in", "car", "arrive", "") END);
    assert_false(is_seen(&r, "car", 0));
    assert_false(is_seen(&r, "car", cue_of(&r, "in")->start_frame));
    const SkitPosedProp *car = prop_at(&r, "car", end_of(&r, "in"));
    for (int end = -1; end <= 1; end += 2) {
        SkitVec3 tip =
            skit_along(car->position, skit_v3((float)end, 0, 0), car->state->kind->size_m.x / 2);
        assert_between(on_screen(&r, end_of(&r, "in"), tip).x, 0.02, 0.98);
    }
    assert_true(frame_of_sound(&r, "engine") >= 0);
}

static void riders_keep_their_seats_are_seen_to_speak_and_leave_with_it(void **state)
{
    Rehearsal r =
        rehearse(PARK "'cast': [{'character': 'bo'}], 'props': [{'id': 'van'}], 'cues': [" MOVE(
            "in", "van", "arrive", ", 'characters': ['ada']") SAY("d1", "ada")
                     POSTURE("on", "bo", "sit", ", 'on': 'van'") SAY("d2", "bo")
                         MOVE("off", "van", "leave", "") END);
    SkitVec3 seat = glms_vec3_sub(floor_point(&r, "ada", 4), prop_at(&r, "van", 4)->position);
    for (int32_t frame = 4; frame < end_of(&r, "off"); frame += 6) {
        SkitVec3 now =
            glms_vec3_sub(floor_point(&r, "ada", frame), prop_at(&r, "van", frame)->position);
        assert_near(fabsf(now.x), fabsf(seat.x), 0.01);
        assert_near(now.y, seat.y, 0.01);
    }
    assert_ptr_equal(actor_at(&r, "bo", end_of(&r, "on"))->state->ride, prop_track_of(&r, "van"));
    assert_false(actor_at(&r, "ada", end_of(&r, "off"))->state->visible);
    assert_false(actor_at(&r, "bo", end_of(&r, "off"))->state->visible);
    assert_well_staged(&r);
}

static void whoever_gets_out_stands_on_the_ground_in_front_of_it(void **state)
{
    Rehearsal r = rehearse(
        PARK "'cast': [{'character': 'ada', 'posture': 'sit', 'at': 'truck'}], "
             "'props': [{'id': 'truck'}], 'cues': [" POSTURE("out", "ada", "stand", "") END);
    assert_true(floor_point(&r, "ada", 0).y > 0.3f);
    SkitVec3 after = floor_point(&r, "ada", last_frame(&r));
    assert_near(after.y, 0, 1e-6);
    assert_between(after.z - prop_at(&r, "truck", 0)->position.z, 0.5, 1.5);
}

static void a_crash_stops_at_what_it_hits_and_a_blast_leaves_a_wreck(void **state)
{
    Rehearsal r = rehearse(PARK "'props': [{'id': 'car'}, {'id': 'truck'}], 'cues': [" MOVE(
        "hit", "truck", "crash", ", 'target': 'car'") MOVE("bang", "car", "explode", "") END);
    int32_t impact = frame_of_sound(&r, "crash");
    SkitVec3 gap =
        glms_vec3_sub(prop_at(&r, "car", impact)->position, prop_at(&r, "truck", impact)->position);
    assert_near(fabsf(gap.x), (3.8 + 4.2) / 2, 0.05);
    assert_near(gap.z, 0, 0.01);
    assert_true(is_seen(&r, "car", impact) && is_seen(&r, "truck", impact));
    assert_true(prop_at(&r, "car", last_frame(&r))->state->place.now->wrecked);
    assert_int_equal(frame_of_sound(&r, "explosion"),
                     prop_track_of(&r, "car")->bursts.items[0].frame);
}

static void a_helicopter_hovers_over_their_heads_and_a_fall_ends_out_of_sight(void **state)
{
    Rehearsal r = rehearse(PARK BOTH "'props': [{'id': 'helicopter'}], 'cues': [" MOVE(
        "up", "helicopter", "hover", "") MOVE("down", "helicopter", "fall", "") END);
    int32_t there = end_of(&r, "up") - 1;
    assert_true(prop_at(&r, "helicopter", there)->position.y > actor_at(&r, "ada", there)->crown.y);
    assert_true(is_seen(&r, "helicopter", there));
    assert_false(
        is_seen(&r, "helicopter", SKIT_LAST(prop_track_of(&r, "helicopter")->places)->frame - 2));
}

static void a_dog_comes_in_by_the_door(void **state)
{
    Rehearsal r = rehearse(ADA "'props': [{'id': 'dog'}], 'cues': [" MOVE(
        "in", "dog", "arrive", ", 'target': 'ada'") MOVE("woof", "dog", "call", "") END);
    assert_int_equal(r.scene->doors.count, 1);
    assert_between(skit_floor_distance(prop_at(&r, "dog", last_frame(&r))->position,
                                       floor_point(&r, "ada", 0)),
                   0.7, 1.5);
    assert_int_equal(frame_of_sound(&r, "bark"), cue_of(&r, "woof")->start_frame);
}

static void a_mover_that_an_older_episode_hands_about_is_still_a_parcel(void **state)
{
    Rehearsal r = rehearse(ADA "'props': [{'id': 'boat', 'heldBy': 'ada'}], 'cues': [" END);
    assert_string_equal(prop_track_of(&r, "boat")->kind, "parcel");
    assert_reported("prop.stand_in");
}

static void somebody_with_no_seat_is_reported(void **state)
{
    rehearse(PARK "'props': [{'id': 'bicycle'}], 'cues': [" MOVE(
        "in", "bicycle", "arrive", ", 'characters': ['ada', 'bo']") END);
    assert_reported("move.no_seat");
}

static void a_move_needs_version_1_15(void **state)
{
    const char *episode =
        "{'schemaVersion': '1.14', 'scenes': [{'id': 's', 'props': [{'id': 'car'}], 'cues': [" MOVE(
            "in", "car", "arrive", "") END "}]}";
    assert_null(skit_episode_read(arena, json_from(episode), "test.episode.json", diags));
    assert_reported("version.too_low");
}

static const char *pick(SkitRng *rng, const char *const *names)
{
    return names[skit_rng_below(rng, g_strv_length((char **)names))];
}

static const char *random_cues(SkitRng *rng, const char *const *props)
{
    static const char *const people[] = {"ada", "bo", NULL};
    GString *cues = g_string_new(NULL);
    for (int i = 0; i < 7; i++) {
        const char *prop = pick(rng, props), *who = pick(rng, people);
        const char *place = skit_rng_chance(rng, 0.5f) ? pick(rng, props) : pick(rng, people);
        size_t kind = skit_rng_below(rng, 7);
        g_string_append_printf(cues, "{'id': 'c%d', ", i);
        if (i && skit_rng_chance(rng, 0.25f))
            g_string_append_printf(cues, "'at': {'with': 'c%d'}, ", i - 1);
        if (kind == 0)
            g_string_append_printf(
                cues, "'type': 'posture', 'character': '%s', 'posture': 'sit', 'on': '%s'", who,
                props[0]);
        else if (kind == 1)
            g_string_append_printf(cues, "'type': 'walk', 'character': '%s', 'to': '%s'", who,
                                   place);
        else if (kind == 2)
            g_string_append_printf(
                cues, "'type': 'prop', 'character': '%s', 'prop': 'ball', 'action': '%s'", who,
                pick(rng, (const char *const[]){"produce", "pocket", "throw", "drop", NULL}));
        else
            g_string_append_printf(
                cues,
                "'type': 'move', 'prop': '%s', 'action': '%s', 'target': '%s', 'characters': [%s]",
                prop, pick(rng, skit_trip_names), place, skit_rng_chance(rng, 0.3f) ? "'cy'" : "");
        g_string_append(cues, "}, ");
    }
    return skit_adopt(arena, g_string_free(cues, FALSE));
}

/* Rehearsing checks the Timeline, and a camera that is not a number would fail to be aimed. */
static void any_trips_make_a_whole_timeline_in_which_nobody_is_run_through(void **state)
{
    static const char *const vehicles[] = {"car",   "bus",  "motorbike", "helicopter",
                                           "horse", "boat", NULL};
    static const char *const others[] = {"dog", "bird", "boulder", "truck", NULL};
    static const char *const sets[] = {"park", "riverside", "road", "street", NULL};
    for (int32_t seed = 0; seed < 24; seed++) {
        SkitRng rng = skit_rng_for(seed, "trips");
        const char *props[] = {pick(&rng, vehicles), pick(&rng, others), "ball", NULL};
        const char *set = pick(&rng, sets), *cues = random_cues(&rng, props);
        Rehearsal r =
            rehearse("'set': '%s', " BOTH
                     "'props': [{'id': '%s'}, {'id': '%s'}, {'id': 'ball'}], 'cues': [%s" END,
                     set, props[0], props[1], cues);
        SkitDiags *faults = skit_diags_new();
        skit_check_staging(r.timeline, faults);
        const char *fault = skit_diags_find(faults, "staging.in_furniture")
                                ? skit_strdup(arena, skit_diags_text(faults, SKIT_NOTE))
                                : NULL;
        skit_diags_free(faults);
        require(!fault, "seed %d: %s", seed, fault);
    }
}

/* On a clear backdrop, the rows and columns that differ from the corner. */
static SkitRect drawn_part(Picture picture)
{
    int left = picture.width, right = 0, top = picture.height, foot = 0;
    SkitColor clear = picture_at(picture, 0, 0);
    for (int y = 0; y < picture.height; y++) {
        for (int x = 0; x < picture.width; x++) {
            SkitColor color = picture_at(picture, x, y);
            if (memcmp(&color, &clear, sizeof clear) == 0)
                continue;
            left = MIN(left, x), right = MAX(right, x);
            top = MIN(top, y), foot = MAX(foot, y);
        }
    }
    return (SkitRect){left, top, right - left, foot - top};
}

static void every_mover_is_drawn_at_the_size_that_people_go_round(void **state)
{
    enum { side_px = 160 };
    SkitDrawList *list = skit_draw_list_new(side_px, side_px);

    SKIT_EACH (const SkitPropKind, kind, skit_stock()->props) {
        if (!skit_is_mover(kind))
            continue;
        SkitTimedScene scene = {0};
        SkitTimeline timeline = {.style.ground_shadow = SKIT_SHADOW_NONE};
        SkitProp track = {kind->id, kind->id};
        SkitPropKey key = {0};
        SkitSample sample = {&timeline, &scene, .prop_count = 1,
                             .props = {{&track, kind, {&key, &key, 1}}}};
        SkitPosedFrame posed = {&sample, .props = {{sample.props}}};
        float frame_m = 1.3f * skit_prop_unit_m(kind), away_m = 30;
        SkitCamera camera = {skit_v3(0, kind->size_m.y / 2, away_m),
                             skit_v3(0, kind->size_m.y / 2, 0),
                             glm_deg(2 * atanf(frame_m / 2 / away_m))};
        SkitView view = skit_view_of(&camera, 1);
        skit_draw_begin_still(list, &camera);
        skit_draw_begin_moving(list);
        skit_stage_cards(&posed, &view, list);
        SkitRect drawn = drawn_part(picture_of(arena, list));
        require(fabsf((float)drawn.width * frame_m / side_px / kind->size_m.x - 1) < 0.2f &&
                    fabsf((float)drawn.height * frame_m / side_px / kind->size_m.y - 1) < 0.2f,
                "a %s is drawn %d by %d pixels", kind->id, drawn.width, drawn.height);
    }

    skit_draw_list_free(list);
}

static void whoever_the_others_talk_to_stands_between_them(void **state)
{
    Rehearsal r = rehearse(ALL_THREE "'cues': [" SAY("a", "ada") SAY("b", "cy") SAY("c", "ada")
                               SAY("d", "cy") SAY("e", "ada") SAY("f", "cy") END);
    float ada = floor_point(&r, "ada", 0).x, bo = floor_point(&r, "bo", 0).x,
          cy = floor_point(&r, "cy", 0).x;
    assert_true((bo - ada) * (bo - cy) > 0);
}

static void a_wide_keeps_their_feet_above_a_caption(void **state)
{
    const float caption_top = 0.785f;
    Rehearsal r =
        rehearse(BOTH "'cues': [{'type': 'caption', 'id': 'c', 'text': 'They wait.'}, " END);
    assert_between(on_screen(&r, 0, floor_point(&r, "ada", 0)).y, 0.6, caption_top);
}

static void out_of_doors_somebody_who_lies_does_so_on_the_ground(void **state)
{
    Rehearsal r = rehearse(PARK "'cast': [{'character': 'ada', 'posture': 'lie'}], 'cues': [" END);
    assert_null(track_of(&r, "ada")->postures.items[0].on);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_gun_comes_out_of_a_pocket_flashes_and_goes_back),
        TEST(a_car_comes_in_from_out_of_frame_and_stops_in_it_with_nobody_there),
        TEST(riders_keep_their_seats_are_seen_to_speak_and_leave_with_it),
        TEST(whoever_gets_out_stands_on_the_ground_in_front_of_it),
        TEST(a_crash_stops_at_what_it_hits_and_a_blast_leaves_a_wreck),
        TEST(a_helicopter_hovers_over_their_heads_and_a_fall_ends_out_of_sight),
        TEST(a_dog_comes_in_by_the_door),
        TEST(a_mover_that_an_older_episode_hands_about_is_still_a_parcel),
        TEST(somebody_with_no_seat_is_reported),
        TEST(a_move_needs_version_1_15),
        TEST(any_trips_make_a_whole_timeline_in_which_nobody_is_run_through),
        TEST(every_mover_is_drawn_at_the_size_that_people_go_round),
        TEST(whoever_the_others_talk_to_stands_between_them),
        TEST(a_wide_keeps_their_feet_above_a_caption),
        TEST(out_of_doors_somebody_who_lies_does_so_on_the_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
