/* Random edits, and random rewrites of the script under them. The script is built here, so the test
 * knows on which line each paragraph stands, however many others have its words. */
#include <glib.h>

#include "base/json.h"
#include "base/names.h"
#include "base/rng.h"
#include "compile/compile.h"
#include "episode/casting.h"
#include "episode/directed.h"
#include "episode/edit.h"
#include "episode/links.h"
#include "episode/merge.h"
#include "support/directing.h"

static const char *const people[] = {"ada", "bo", "cy"};
static const char *const headings[] = {"INT. KITCHEN - DAY", "INT. OFFICE - NIGHT",
                                       "EXT. PARK - DAY"};
static const char *const actions[] = {"Ada nods.", "Bo waves, and sits.",
                                      "Everyone floats. Gravity thuds back."};

/* A line that is like no other, and then a reply or an action that is like many. */
typedef struct {
    int number;
    int lines[2]; /* Where the two stand in the script; zero once they are cut. */
} Exchange;

typedef struct {
    const char *heading;
    SKIT_LIST(Exchange *) exchanges;
} Scene;

/* An edit that can be recognised, and the paragraph that it was made on. */
typedef struct {
    enum { REWORDED, SOUND, SHOT, LENGTHENED, CUT } kind;
    const char *name;
    const int *line;
} Mark;

typedef struct {
    SkitRng rng;
    int seed, count;
    SKIT_LIST(Scene) scenes;
    SKIT_LIST(Mark) marks;
    const SkitShow *show;
    json_t *episode;
} Story;

#define PICK(s, array) (array)[skit_rng_below(&(s)->rng, SKIT_COUNT(array))]
#define ANY(s, list) (&(list).items[skit_rng_below(&(s)->rng, (list).count)])

static void put_exchange(Story *s, Scene *scene, Exchange *exchange)
{
    size_t place = skit_rng_below(&s->rng, scene->exchanges.count + 1);
    SKIT_INSERT(arena, scene->exchanges, place, exchange);
}

static void add_exchange(Story *s, Scene *scene)
{
    Exchange *exchange = SKIT_NEW(arena, Exchange);
    exchange->number = ++s->count;
    put_exchange(s, scene, exchange);
}

static Exchange *take_exchange(Story *s, Scene *scene)
{
    Exchange **slot = ANY(s, scene->exchanges), *exchange = *slot;
    memmove(slot, slot + 1, (SKIT_LAST(scene->exchanges) - slot) * sizeof(Exchange *));
    scene->exchanges.count--;
    exchange->lines[0] = exchange->lines[1] = 0;
    return exchange;
}

static void add_scene(Story *s)
{
    Scene scene = {PICK(s, headings)};
    for (int i = 0; i < 3; i++)
        add_exchange(s, &scene);
    size_t place = skit_rng_below(&s->rng, s->scenes.count + 1);
    SKIT_INSERT(arena, s->scenes, place, scene);
}

/* One that cuts does not also add: a new speech in a cut one's place would pass for a rewording. */
static void change_script(Story *s, bool cuts)
{
    Scene *scene = ANY(s, s->scenes), *other = ANY(s, s->scenes), swapped = *scene;
    bool can_spare = scene->exchanges.count > 1;
    switch (skit_rng_below(&s->rng, 6)) {
    case 0: scene->heading = PICK(s, headings); break;
    case 1:
        *scene = *other;
        *other = swapped;
        break;
    case 2:
        if (can_spare)
            put_exchange(s, other, take_exchange(s, scene));
        break;
    case 3:
        if (!cuts) {
            add_scene(s);
        } else if (s->scenes.count > 1) {
            while (scene->exchanges.count)
                take_exchange(s, scene);
            *scene = s->scenes.items[--s->scenes.count];
        }
        break;
    default:
        if (!cuts)
            add_exchange(s, scene);
        else if (can_spare)
            take_exchange(s, scene);
    }
}

static json_t *direct_script(Story *s)
{
    g_autoptr(GString) text = g_string_new(NULL);
    int line = 1;
    SKIT_EACH (const Scene, scene, s->scenes) {
        g_string_append_printf(text, "%s\n\n", scene->heading);
        line += 2;
        SKIT_EACH (Exchange *, each, scene->exchanges) {
            int number = (*each)->number;
            g_autofree char *speaker = g_ascii_strup(people[number % 3], -1);
            g_string_append_printf(text, "%s\n(happily)\nw%da w%db w%dc, w%dd w%de w%df w%dg.\n\n",
                                   speaker, number, number, number, number, number, number, number);
            (*each)->lines[0] = line + 2;
            (*each)->lines[1] = line + 4 + number % 2;
            g_string_append_printf(text, "%s\n\n",
                                   number % 2 ? "BO\nYes." : actions[number / 2 % 3]);
            line += 6 + number % 2;
        }
    }
    return skit_json_write(&skit_episode_record,
                           skit_episode_stamp(arena, directed(text->str, NULL)));
}

static SkitEpisode *episode_of(json_t *json)
{
    SkitEpisode *episode = SKIT_NEW(arena, SkitEpisode);
    skit_json_read(arena, &skit_episode_record, json, (SkitWhere){0}, episode, diags);
    assert_no_errors();
    return episode;
}

static void check_names(void *show, const SkitEpisode *episode, SkitDiags *faults)
{
    const SkitShow *cast = skit_cast_episode(faults->arena, show, episode, faults);
    if (cast)
        skit_check_names(episode, cast, faults);
}

/* Whether it was accepted. */
static bool try_op(Story *s, const char *scene, const char *fields)
{
    json_auto_t *op = json_loads(json_from(skit_format(arena, "{%s}", fields)), 0, NULL);
    require(op, "%s", fields);
    if (scene)
        json_object_set_new(op, "scene", json_string(scene));
    SkitEpisode *episode = episode_of(s->episode);
    SkitDiags *faults = skit_diags_new();
    if (skit_episode_edit(arena, episode, s->show, &(SkitOpText){op}, 1, faults))
        check_names((void *)s->show, episode, faults);
    bool accepted = !skit_diags_count(faults, SKIT_ERROR);
    skit_diags_free(faults);
    if (accepted) {
        json_decref(s->episode);
        s->episode = skit_json_write(&skit_episode_record, episode);
    }
    return accepted;
}

typedef struct {
    size_t edits, kept, dropped;
} Tally;

static Tally rewrite(Story *s)
{
    json_auto_t *ours = s->episode;
    json_auto_t *theirs = direct_script(s);
    json_auto_t *base =
        skit_json_write(&skit_episode_record, skit_episode_as_directed(arena, episode_of(ours)));
    SkitMerge merge =
        skit_merge(arena, &(SkitMergeDesc){base, ours, theirs, check_names, (void *)s->show});
    Tally tally = {skit_changes_between(arena, base, ours).count};
    SKIT_EACH (const SkitOutcome, outcome, merge.outcomes) {
        json_decref(skit_change_json(&outcome->edit));
        *(outcome->why ? &tally.dropped : &tally.kept) += 1;
    }
    json_decref(merge.rows);
    s->episode = merge.episode;

    const SkitEpisode *episode = episode_of(s->episode);
    skit_episode_check(episode, diags);
    check_names((void *)s->show, episode, diags);
    assert_no_errors();
    require(tally.kept + tally.dropped >= tally.edits, "seed %d: an edit went unmentioned",
            s->seed);
    return tally;
}

static Story new_story(int seed)
{
    Story s = {skit_rng_for(seed, "story"), seed, .show = skit_show_new(arena)};
    for (int i = 0; i < 3; i++)
        add_scene(&s);
    s.episode = direct_script(&s);
    return s;
}

static const SkitCue *paragraph_on(const SkitEpisode *episode, int line, const SkitScene **scene)
{
    for (*scene = episode->scenes.items; *scene <= SKIT_LAST(episode->scenes); ++*scene)
        SKIT_EACH (const SkitCue, cue, (*scene)->cues)
            if (line && cue->source_line == line && !cue->from && !cue->implied)
                return cue;
    return NULL;
}

static void make_mark(Story *s)
{
    const Scene *written = ANY(s, s->scenes);
    Mark mark = {skit_rng_below(&s->rng, CUT + 1), skit_format(arena, "m%d", ++s->count),
                 &(*ANY(s, written->exchanges))->lines[skit_rng_below(&s->rng, 2)]};
    SKIT_EACH (const Mark, other, s->marks)
        if (other->line == mark.line)
            return;
    const SkitScene *scene = NULL;
    const SkitCue *cue = paragraph_on(episode_of(s->episode), *mark.line, &scene);
    assert_non_null(cue);
    if (mark.kind == REWORDED || mark.kind == LENGTHENED)
        mark.kind = cue->type == SKIT_CUE_LINE ? REWORDED : LENGTHENED;
    const char *ops[] = {
        skit_format(arena, "'op': 'set_line', 'id': '%s', 'text': '%s'", cue->id, mark.name),
        skit_format(
            arena,
            "'op': 'add_cue', 'type': 'sound', 'sound': 'thud', 'id': '%s', 'at': {'after': '%s'}",
            mark.name, cue->id),
        skit_format(arena, "'op': 'set_shot', 'size': 'LS', 'id': '%s', 'at': {'with': '%s'}",
                    mark.name, cue->id),
        skit_format(arena, "'op': 'retime_cue', 'id': '%s', 'durationSec': 77", cue->id),
        skit_format(arena, "'op': 'remove_cue', 'id': '%s', 'force': true", cue->id)};
    require(try_op(s, scene->id, ops[mark.kind]), "seed %d: refused %s", s->seed, ops[mark.kind]);
    SKIT_PUSH(arena, s->marks, mark);
}

static bool is_in_place(const SkitEpisode *episode, const Mark *mark)
{
    const SkitScene *scene = NULL;
    const SkitCue *cue = paragraph_on(episode, *mark->line, &scene);
    if (!cue)
        return mark->kind == CUT;
    const SkitCue *sound = SKIT_FIND(scene->cues, mark->name);
    const SkitShotRequest *shot = SKIT_FIND(scene->shots, mark->name);
    return mark->kind == REWORDED     ? skit_same(cue->text, mark->name)
           : mark->kind == LENGTHENED ? cue->duration_sec == 77
           : mark->kind == SOUND      ? sound && skit_same(sound->at.after, cue->id)
                                      : shot && skit_same(shot->at.with, cue->id);
}

/* Returns how many lost their paragraphs, and forgets them. */
static size_t check_marks(Story *s)
{
    const SkitEpisode *episode = episode_of(s->episode);
    g_autofree char *text = skit_json_line(json_incref(json_object_get(s->episode, "scenes")));
    size_t left = 0, count = s->marks.count;
    SKIT_EACH (const Mark, mark, s->marks) {
        if (*mark->line) {
            require(is_in_place(episode, mark), "seed %d: %s, of kind %d, is not on line %d",
                    s->seed, mark->name, mark->kind, *mark->line);
            s->marks.items[left++] = *mark;
        } else {
            require(!strstr(text, skit_format(arena, "\"%s\"", mark->name)),
                    "seed %d: %s outlived its paragraph", s->seed, mark->name);
        }
    }
    s->marks.count = left;
    return count - left;
}

static int seeds(int usual)
{
    const char *more = g_getenv("SKIT_TEST_SEEDS");
    return more ? (int)strtol(more, NULL, 10) : usual;
}

static void an_edit_follows_its_paragraph_or_is_listed(void **state)
{
    size_t all_lost = 0, all_kept = 0;
    for (int seed = 0; seed < seeds(12); seed++) {
        Story s = new_story(seed);
        for (int round = 0; round < 5; round++) {
            for (int i = 0; i < 4; i++)
                make_mark(&s);
            bool cuts = skit_rng_chance(&s.rng, 0.4f);
            for (int i = 0; i < 3; i++)
                change_script(&s, cuts);
            Tally tally = rewrite(&s);
            size_t lost = check_marks(&s);
            require(tally.dropped >= lost, "seed %d: %zu went in silence", seed, lost);
            all_lost += lost;
            all_kept += s.marks.count;
        }
        json_decref(s.episode);
    }
    assert_true(all_lost > 10 && all_kept > 100);
}

/* Many are refused, which is part of the test. */
static bool try_any_op(Story *s)
{
    const SkitEpisode *episode = episode_of(s->episode);
    const SkitScene *scene = ANY(s, episode->scenes), *far = ANY(s, episode->scenes);
    if (!scene->cues.count || !far->cues.count)
        return false;
    const char *a = ANY(s, scene->cues)->id, *b = ANY(s, scene->cues)->id, *who = PICK(s, people);
    const char *ops[] = {
        skit_format(arena, "'op': 'set_float', 'at': {'with': '%s'}, 'until': '%s'", a, b),
        skit_format(arena, "'op': 'add_cue', 'type': 'pause', 'before': '%s'", a),
        skit_format(arena,
                    "'op': 'add_cue', 'type': 'line', 'id': 'd09', 'character': '%s', 'text': "
                    "'Yes.', 'after': '%s'",
                    who, a),
        skit_format(arena,
                    "'op': 'add_cue', 'type': 'gesture', 'character': '%s', 'gesture': 'nod', "
                    "'until': '%s'",
                    who, a),
        skit_format(arena, "'op': 'add_cue', 'type': 'walk', 'character': '%s', 'to': 'fridge'",
                    who),
        skit_format(arena, "'op': 'change_cue', 'id': '%s', 'type': 'caption'", a),
        skit_format(arena, "'op': 'change_cue', 'id': '%s', 'from': '%s'", a, b),
        skit_format(arena, "'op': 'retime_cue', 'id': '%s', 'at': {'after': '%s'}, 'bySec': 1", a,
                    b),
        skit_format(arena, "'op': 'retime_cue', 'id': '%s', 'until': '%s'", a, b),
        skit_format(arena, "'op': 'move_cue', 'id': '%s', 'before': '%s'", a, b),
        skit_format(arena, "'op': 'move_cue', 'id': '%s', 'toScene': '%s', 'after': '%s'", a,
                    far->id, ANY(s, far->cues)->id),
        skit_format(arena, "'op': 'remove_cue', 'id': '%s'", a),
        skit_format(arena, "'op': 'remove_cue', 'id': '%s', 'force': true", a),
        skit_format(arena, "'op': 'set_line', 'id': '%s', 'character': '%s'", a, who),
        skit_format(arena,
                    "'op': 'set_shot', 'size': 'CU', 'subjects': ['%s'], 'at': {'with': '%s'}, "
                    "'through': '%s'",
                    who, a, b),
        skit_format(arena, "'op': 'set_start', 'character': '%s', 'at': 'fridge'", who),
        skit_format(arena, "'op': 'set_start', 'character': '%s', 'remove': true", who),
        skit_format(arena, "'op': 'set_prop', 'id': 'mug', 'heldBy': '%s'", who),
        "'op': 'set_scene', 'set': 'kitchen'",
        skit_format(arena, "'op': 'revert', 'kind': 'cue', 'id': '%s'", a),
        "'op': 'revert', 'kind': 'cue', 'id': 'd02'",
        skit_format(arena, "'op': 'set_look', 'character': '%s', 'hat': 'none'", who)};
    const char *op = PICK(s, ops);
    return try_op(s, strstr(op, "set_look") ? NULL : scene->id, op);
}

static void any_edits_outlast_the_same_script_and_leave_any_other_sound(void **state)
{
    size_t accepted = 0;
    for (int seed = 0; seed < seeds(8); seed++) {
        Story s = new_story(seed);
        for (int round = 0; round < 3; round++) {
            for (int i = 0; i < 12; i++)
                accepted += try_any_op(&s);
            json_auto_t *before = json_incref(s.episode);
            require(!rewrite(&s).dropped, "seed %d: the same script dropped an edit", seed);
            SkitChanges changes = skit_changes_between(arena, before, s.episode);
            require(!changes.count, "seed %d: the same script %s", seed,
                    skit_json_line(skit_change_json(changes.items)));
            for (int i = 0; i < 4; i++)
                change_script(&s, skit_rng_chance(&s.rng, 0.5f));
            rewrite(&s);
        }
        json_decref(s.episode);
    }
    assert_true(accepted > 100);
}

static void a_damaged_record_is_no_record(void **state)
{
    const char *record = skit_episode_stamp(arena, directed("ADA\nHello.\n", NULL))->directed;
    assert_non_null(skit_episode_as_directed(arena, &(SkitEpisode){.directed = record}));
    for (size_t length = 0; length < strlen(record) - 4; length++) {
        SkitEpisode cut = {.directed = skit_strndup(arena, record, length)};
        assert_null(skit_episode_as_directed(arena, &cut));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(an_edit_follows_its_paragraph_or_is_listed),
        TEST(any_edits_outlast_the_same_script_and_leave_any_other_sound),
        TEST(a_damaged_record_is_no_record),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
