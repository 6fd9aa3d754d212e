/* A batch keeps indexes from one op to the next. They must never be seen in its result. */
#include <glib.h>

#include "base/json.h"
#include "base/rng.h"
#include "episode/directed.h"
#include "episode/edit.h"
#include "episode/links.h"
#include "support/check.h"

static SkitEpisode *episode_of(const char *scenes)
{
    const char *text = json_from(skit_format(
        arena, "{'schemaVersion': '1.7', 'characters': [{'id': 'ada'}], 'scenes': [%s]}", scenes));
    SkitEpisode *episode = skit_episode_read(arena, text, "e", diags);
    require(episode, "%s", skit_diags_text(diags, SKIT_ERROR));
    return skit_episode_stamp(arena, episode);
}

/* Of pauses, named by the letters. */
static const char *scene_of(const char *id, const char *letters)
{
    const char *cues = "";
    for (const char *at = letters; *at; at++)
        cues = skit_format(arena, "%s%s{'type': 'pause', 'id': '%c'}", cues, *cues ? "," : "", *at);
    return skit_format(arena, "{'id': '%s', 'cues': [%s]}", id, cues);
}

static const char *text_of(const SkitEpisode *episode)
{
    return skit_adopt(arena, skit_json_line(skit_json_write(&skit_episode_record, episode)));
}

/* A changed copy, or NULL. */
static SkitEpisode *edited(const SkitEpisode *episode, const char *ops)
{
    json_auto_t *json = json_loads(json_from(skit_format(arena, "[%s]", ops)), 0, NULL);
    require(json, "%s", ops);
    SkitOpText *batch = SKIT_NEW_ARRAY(arena, SkitOpText, json_array_size(json));
    for (size_t i = 0; i < json_array_size(json); i++)
        batch[i].json = json_array_get(json, i);
    SkitDiags *unheard = skit_diags_new();
    SkitEpisode *copy = skit_episode_read(arena, text_of(episode), "e", unheard);
    bool accepted =
        skit_episode_edit(arena, copy, skit_show_new(arena), batch, json_array_size(json), unheard);
    skit_diags_free(unheard);
    return accepted ? copy : NULL;
}

static const char *order_of(const SkitEpisode *episode)
{
    assert_non_null(episode);
    const char *text = "";
    SKIT_EACH (const SkitScene, scene, episode->scenes) {
        text = skit_format(arena, "%s%s%s:", text, *text ? " " : "", scene->id);
        SKIT_EACH (const SkitCue, cue, scene->cues)
            text = skit_format(arena, "%s %s", text, cue->id);
        SKIT_EACH (const SkitShotRequest, shot, scene->shots)
            text = skit_format(arena, "%s %s", text, shot->id);
    }
    return text;
}

static void an_op_finds_its_scene_as_earlier_ops_have_left_them(void **state)
{
    const SkitEpisode *two =
        episode_of(skit_format(arena, "%s, %s", scene_of("s1", "ab"), scene_of("s2", "ac")));
    assert_null(edited(two, "{'op': 'remove_cue', 'id': 'a'}"));
    assert_string_equal(order_of(edited(two, "{'op': 'remove_cue', 'id': 'a', 'scene': 's1'},"
                                             "{'op': 'move_cue', 'id': 'c', 'before': 'a'},"
                                             "{'op': 'add_cue', 'type': 'pause', 'before': 'a'}")),
                        "s1: b s2: c u01 a");
    assert_string_equal(
        order_of(edited(two, "{'op': 'move_cue', 'id': 'b', 'toScene': 's2', 'after': 'a'},"
                             "{'op': 'move_cue', 'id': 'u01', 'before': 'a'}")),
        "s1: a s2: u01 a c");
}

static void a_new_row_takes_the_lowest_id_that_is_free(void **state)
{
    const char *ops = "{'op': 'add_cue', 'type': 'pause'},"
                      "{'op': 'add_cue', 'type': 'pause', 'from': 'a'},"
                      "{'op': 'add_cue', 'type': 'pause'},"
                      "{'op': 'add_cue', 'type': 'pause', 'id': 'u05'},"
                      /* The id that was named is kept back, and that of the act is not. */
                      "{'op': 'remove_cue', 'id': 'u01'},"
                      "{'op': 'remove_cue', 'id': 'a', 'force': true},"
                      "{'op': 'add_cue', 'type': 'pause'},"
                      "{'op': 'add_cue', 'type': 'pause'},"
                      "{'op': 'add_cue', 'type': 'pause'},"
                      "{'op': 'set_shot', 'size': 'CU', 'at': {'with': 'u02'}},"
                      "{'op': 'set_shot', 'size': 'CU', 'at': {'with': 'u03'}},"
                      "{'op': 'set_shot', 'size': 'LS', 'at': {'with': 'u03'}},"
                      "{'op': 'remove_shot', 'id': 'shot01'},"
                      "{'op': 'set_shot', 'size': 'CU'}";
    assert_string_equal(order_of(edited(episode_of(scene_of("s", "a")), ops)),
                        "s: u03 u05 u02 u04 u06 shot02 shot01");
}

static void a_ring_that_the_batch_breaks_again_is_put_in_order(void **state)
{
    const SkitEpisode *episode = episode_of(scene_of("s", "abcd"));
    const char *ring = "{'op': 'retime_cue', 'id': 'b', 'at': {'with': 'a'}},"
                       "{'op': 'retime_cue', 'id': 'a', 'at': {'with': 'b'}}";
    assert_null(edited(episode, ring));
    const char *broken =
        skit_format(arena, "%s, {'op': 'retime_cue', 'id': 'b', 'at': null}", ring);
    assert_string_equal(order_of(edited(episode, broken)), "s: c d b a");
}

static void a_scene_that_comes_back_can_be_changed_and_reverted(void **state)
{
    SkitEpisode *episode =
        episode_of(skit_format(arena, "%s, %s", scene_of("s1", "ab"), scene_of("s2", "cd")));
    episode->scenes.count = 1;
    const SkitEpisode *back =
        edited(episode, "{'op': 'revert', 'kind': 'scene', 'id': 's2'},"
                        "{'op': 'change_cue', 'id': 'c', 'text': 'Changed'},"
                        "{'op': 'remove_cue', 'id': 'd'},"
                        "{'op': 'revert', 'kind': 'cue', 'scene': 's2', 'id': 'c'},"
                        "{'op': 'revert', 'kind': 'cue', 'scene': 's2', 'id': 'd'}");
    assert_string_equal(order_of(back), "s1: a b s2: c d");
    assert_null(back->scenes.items[1].cues.items[0].text);
}

static const char letters[] = "abcdefghij";

static const char *random_op(SkitRng *rng)
{
    static const char *const forms[] = {
        "'add_cue', 'id': 'X', 'type': 'pause', 'at': {'with': 'Y'}",
        "'add_cue', 'id': 'X', 'type': 'pause', 'before': 'Y'",
        "'change_cue', 'id': 'X', 'type': 'expression', 'character': 'ada', 'expression': 'sad'",
        "'retime_cue', 'id': 'X', 'until': 'Y'",
        "'change_cue', 'id': 'X', 'from': 'Y'",
        "'retime_cue', 'id': 'X', 'at': {'after': 'Y'}",
        "'retime_cue', 'id': 'X', 'at': null",
        "'move_cue', 'id': 'X', 'after': 'Y'",
        "'move_cue', 'id': 'X', 'before': 'Y'",
        "'remove_cue', 'id': 'X', 'force': true",
        "'revert', 'kind': 'cue', 'id': 'X'",
        "'set_shot', 'size': 'CU', 'at': {'with': 'X'}, 'through': 'Y'",
    };
    char *op = skit_format(arena, "{'op': %s}", forms[skit_rng_below(rng, SKIT_COUNT(forms))]);
    g_strdelimit(op, "X", letters[skit_rng_below(rng, strlen(letters))]);
    return g_strdelimit(op, "Y", letters[skit_rng_below(rng, strlen(letters))]);
}

static void a_batch_does_what_its_ops_do_one_at_a_time(void **state)
{
    size_t accepted = 0;
    for (int32_t seed = 0; seed < 20; seed++) {
        SkitRng rng = skit_rng_for(seed, "batch");
        const SkitEpisode *first = episode_of(scene_of("s", letters)), *stepped = first;
        const char *ops = "";
        for (int i = 0; i < 50; i++) {
            const char *op = random_op(&rng);
            const SkitEpisode *next = edited(stepped, op);
            if (!next)
                continue;
            stepped = next;
            ops = skit_format(arena, "%s%s%s", ops, *ops ? "," : "", op);
            accepted++;
        }
        const SkitEpisode *whole = edited(first, ops);
        require(whole && !strcmp(text_of(whole), text_of(stepped)), "%s", ops);
    }
    assert_between(accepted, 400, 1000);
}

/* The rule, at its plainest: the first cue that is waiting for no other goes next. */
static const char *plainly_settled(const SkitScene *scene)
{
    const char *order = "s:";
    bool placed[sizeof letters] = {0};
    for (size_t count = 0; count < scene->cues.count; count++) {
        size_t next = 0;
        for (; next < scene->cues.count; next++) {
            const SkitCue *anchor = SKIT_FIND(scene->cues, scene->cues.items[next].at.with);
            if (!placed[next] && (!anchor || placed[anchor - scene->cues.items]))
                break;
        }
        if (next == scene->cues.count)
            break;
        placed[next] = true;
        order = skit_format(arena, "%s %s", order, scene->cues.items[next].id);
    }
    for (size_t i = 0; i < scene->cues.count; i++)
        order = placed[i] ? order : skit_format(arena, "%s %s", order, scene->cues.items[i].id);
    return order;
}

static void each_cue_waits_for_its_anchor_and_no_longer(void **state)
{
    const SkitEpisode *plain = episode_of(scene_of("s", letters));
    for (int32_t seed = 0; seed < 500; seed++) {
        SkitRng rng = skit_rng_for(seed, "anchors");
        SkitEpisode *episode = edited(plain, "");
        SkitScene *scene = episode->scenes.items;
        SKIT_EACH (SkitCue, cue, scene->cues)
            if (skit_rng_chance(&rng, 0.6f))
                cue->at.with = scene->cues.items[skit_rng_below(&rng, scene->cues.count)].id;
        const char *wanted = plainly_settled(scene);
        const SkitOpenEpisode *open = skit_open_episode(arena, episode);
        skit_settle_cues(skit_find_open_scene(open, "s"), NULL);
        skit_close_episode(open, arena);
        assert_string_equal(order_of(episode), wanted);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(an_op_finds_its_scene_as_earlier_ops_have_left_them),
        TEST(a_new_row_takes_the_lowest_id_that_is_free),
        TEST(a_ring_that_the_batch_breaks_again_is_put_in_order),
        TEST(a_scene_that_comes_back_can_be_changed_and_reverted),
        TEST(a_batch_does_what_its_ops_do_one_at_a_time),
        TEST(each_cue_waits_for_its_anchor_and_no_longer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
