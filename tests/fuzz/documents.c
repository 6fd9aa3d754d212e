/* A show, an Episode, a Timeline and edit ops, each followed as far as a draw list. */
#include "base/json.h"
#include "episode/casting.h"
#include "episode/changes.h"
#include "episode/edit.h"
#include "fuzz/fuzz.h"
#include "pipeline/art_files.h"
#include "pose/pose_json.h"
#include "stage/stage.h"

enum { frames_played = 6, longest_checked_frames = 2000 };
static const float word_sec = 0.2f;

static SkitTake take_of(SkitArena *arena, const SkitRecipe *recipe)
{
    SkitTake take = {.hash = "0"};
    for (const char *at = recipe->text; at; at = *at ? strchr(at + 1, ' ') : NULL) {
        take.duration_sec += word_sec;
        SKIT_PUSH(arena, take.phones, (SkitPhone){take.duration_sec, SKIT_MOUTH_D, true});
    }
    return take;
}

static bool play(FuzzRun *run, const SkitTimeline *timeline, const SkitPoser *poser, bool draws)
{
    if (!poser)
        return false;
    SkitSample sample;
    SkitPosedFrame posed;
    SkitRng rng = skit_rng_for(timeline->frames, "frames to play");
    for (int32_t i = 0; i < frames_played; i++) {
        int32_t any = (int32_t)skit_rng_below(&rng, timeline->frames), last = timeline->frames - 1;
        skit_sample_frame(timeline, i == 0 ? 0 : i == 1 ? last : any, &sample);
        skit_pose_frame(poser, &sample, &posed);
    }
    json_decref(skit_posed_frame_json(&posed, timeline->aspect));
    if (draws) {
        SkitDrawList *list = skit_draw_list_new(320, 180);
        skit_stage_still(&sample, list);
        skit_stage_moving(&posed, list);
        skit_draw_list_free(list);
    }
    if (run->size % 8 == 0 && timeline->frames < longest_checked_frames) {
        skit_check_grammar(timeline, poser, run->diags);
        skit_check_staging(timeline, run->diags);
    }
    return true;
}

static bool can_be_read_again(FuzzRun *run, const SkitRecord *record, const void *value)
{
    json_t *json = skit_json_write(record, value);
    bool read = skit_json_read(run->arena, record, json, (SkitWhere){0},
                               skit_alloc(run->arena, 1, record->size), run->diags);
    json_decref(json);
    return read;
}

void fuzz_reread_episode(FuzzRun *run, const SkitEpisode *episode)
{
    fuzz_promise(run, can_be_read_again(run, &skit_episode_record, episode));
}

SkitTimeline *fuzz_compile(FuzzRun *run, const SkitEpisode *episode, const SkitShow *show)
{
    const SkitShow *cast = skit_cast_episode(run->arena, show, episode, run->diags);
    if (!cast || !skit_check_names(episode, cast, run->diags))
        return NULL;
    SkitRecipes recipes = skit_episode_recipes(run->arena, episode, cast);
    SkitTake *takes = SKIT_NEW_ARRAY(run->arena, SkitTake, recipes.count);
    for (size_t i = 0; i < recipes.count; i++)
        takes[i] = take_of(run->arena, &recipes.items[i]);
    SkitCompileDesc desc = {episode, cast, recipes.items, takes, 16.0f / 9};
    SkitTimeline *timeline = skit_compile(run->arena, &desc, run->diags);
    if (!timeline)
        return NULL;
    fuzz_promise(run, skit_timeline_check(timeline, run->diags));
    if (run->size % 4 == 0)
        fuzz_promise(run, can_be_read_again(run, &skit_timeline_record, timeline));
    const SkitPoser *poser = skit_poser_new(run->arena, &timeline->library, run->diags);
    return play(run, timeline, poser, run->size % 2 == 0) ? timeline : NULL;
}

/* A scene that uses the show's first set, person and prop. */
static const char *script_for(FuzzRun *run, const SkitShow *show)
{
    const char *who = show->characters.count ? show->characters.items[0].id : "ada";
    who = skit_adopt(run->arena, g_utf8_strup(who, -1));
    return skit_format(run->arena,
                       "INT. %s - DAY\n\n%s enters and sits. BO holds the %s. The kettle boils.\n\n"
                       "@%s\n(worried)\nNo.",
                       show->sets.count ? show->sets.items[0].id : "hall", who,
                       show->props.count ? show->props.items[0].id : "mug", who);
}

static bool read_show(FuzzRun *run)
{
    const char *file = fuzz_scratch_path(run, "show.json");
    SkitShow *show = skit_show_read(run->arena, run->text, file, run->diags);
    if (!show || !skit_load_art(run->arena, show, file, fuzz_scratch_path(run, ""), run->diags))
        return false;
    const SkitEpisode *episode = fuzz_direct(run, script_for(run, show), show);
    return episode && fuzz_compile(run, episode, show);
}

static bool read_episode(FuzzRun *run)
{
    const SkitEpisode *episode = skit_episode_read(run->arena, run->text, "a.json", run->diags);
    return episode && fuzz_compile(run, episode, skit_show_new(run->arena));
}

/* The examples as one Timeline. A library is most of a file and slow to read, so an input that has
 * none borrows this one's. */
static struct {
    SkitArena *arena;
    const SkitTimeline *timeline;
    const SkitPoser *poser;
} lender;

static SkitField timeline_field(const char *key)
{
    const SkitField *field = skit_timeline_record.fields;
    while (!skit_same(field->key, key))
        field++;
    return *field;
}

static bool read_scenes(FuzzRun *run)
{
    const SkitField fields[] = {timeline_field("frames"), timeline_field("scenes")};
    const SkitRecord record = {"timeline", SKIT_RECORD(SkitTimeline, fields)};
    SkitTimeline own, timeline = *lender.timeline;
    if (!skit_json_read_text(run->arena, &record, run->text, "a.json", &own, run->diags))
        return false;
    timeline.frames = own.frames;
    timeline.scenes = own.scenes;
    if (!skit_timeline_check(&timeline, run->diags))
        return false;
    skit_timeline_prepare(run->arena, &timeline);
    return play(run, &timeline, lender.poser, true);
}

static bool read_timeline(FuzzRun *run)
{
    if (!strstr(run->text, "\"library\""))
        return read_scenes(run);
    const SkitTimeline *timeline = skit_timeline_read(run->arena, run->text, "a.json", run->diags);
    return timeline && skit_check_art(run->arena, &timeline->library, "a.json", run->diags) &&
           play(run, timeline, skit_poser_new(run->arena, &timeline->library, run->diags), true);
}

static bool read_edit(FuzzRun *run)
{
    json_t *json = skit_json_parse(run->text, "ops", run->diags);
    if (!json)
        return false;
    size_t count = json_is_array(json) ? json_array_size(json) : 1;
    SkitOpText *ops = SKIT_NEW_ARRAY(run->arena, SkitOpText, count);
    for (size_t i = 0; i < count; i++)
        ops[i] = (SkitOpText){json_is_array(json) ? json_array_get(json, i) : json, {"op"}};

    const SkitShow *show = skit_show_new(run->arena);
    SkitEpisode *episode = skit_episode_read(
        run->arena, fuzz_source_text(run, "tests/fuzz/seeds/mugs.episode.json"), "a", run->diags);
    json_t *before = skit_json_write(&skit_episode_record, episode);
    bool edited = skit_episode_edit(run->arena, episode, show, ops, count, run->diags);
    if (edited) {
        fuzz_reread_episode(run, episode);
        json_t *after = skit_json_write(&skit_episode_record, episode);
        SkitChanges changes = skit_changes_between(run->arena, before, after);
        SKIT_EACH (const SkitChange, change, changes)
            json_decref(skit_change_json(change));
        json_decref(after);
        if (run->size % 4 == 0)
            fuzz_compile(run, episode, show);
    }
    json_decref(before);
    json_decref(json);
    return edited;
}

#define ADD_NAMES(key, rows)                                                                       \
    for (size_t i = 0; i < skit_stock()->rows.count; i++)                                          \
    fuzz_add_word(stock, key, *(const char *const *)&skit_stock()->rows.items[i])

static void add_stock_names(FuzzStock *stock)
{
    ADD_NAMES("gesture", clips);
    ADD_NAMES("expression", expressions);
    ADD_NAMES("manner", manners);
    ADD_NAMES("sound", sounds);
    ADD_NAMES("music", music);
    ADD_NAMES("set", sets);
    ADD_NAMES("kind", props);
    ADD_NAMES("kind", furniture);
}

/* The example's show, and shows that each make one stock row their own and use it. */
static void gather_show(FuzzRun *run, FuzzStock *stock)
{
    const char *art = fuzz_source_text(run, "examples/marigold/art/gravity-sign.svg");
    fuzz_write_scratch(run, "art/gravity-sign.svg", art, strlen(art));
    fuzz_add_json(stock, json_loads(fuzz_source_text(run, "examples/marigold/show.json"), 0, NULL));

    const SkitShow *library = skit_stock();
    const struct {
        const char *key;
        const SkitRecord *record;
        const void *row;
    } rows[] = {
        {"sets", &skit_set_record, SKIT_FIND(library->sets, "kitchen")},
        {"sets", &skit_set_record, SKIT_FIND(library->sets, "park")},
        {"props", &skit_prop_kind_record, SKIT_FIND(library->props, "kettle")},
        {"furniture", &skit_furniture_record, SKIT_FIND(library->furniture, "door")},
        {"furniture", &skit_furniture_record, SKIT_FIND(library->furniture, "chair")},
        {"expressions", &skit_expression_record, SKIT_FIND(library->expressions, "worried")},
        {"clips", &skit_clip_row_record, SKIT_FIND(library->clips, "walk")},
        {"sounds", &skit_effect_record, library->sounds.items},
    };
    for (size_t i = 0; i < SKIT_COUNT(rows); i++) {
        fuzz_promise(run, rows[i].row);
        fuzz_add_json(stock, json_pack("{s[o] s[{ss}]}", rows[i].key,
                                       skit_json_write(rows[i].record, rows[i].row), "characters",
                                       "id", "ada"));
    }
    fuzz_add_schema(stock, skit_json_schema(&skit_show_record));
    add_stock_names(stock);
}

static void add_example_episode(FuzzRun *run, FuzzStock *stock, bool as_seed)
{
    json_t *json = json_loads(fuzz_source_text(run, "tests/fuzz/seeds/mugs.episode.json"), 0, NULL);
    if (as_seed)
        fuzz_add_json(stock, json_incref(json));
    fuzz_add_words(stock, json);
    json_decref(json);
    add_stock_names(stock);
}

static void gather_episode(FuzzRun *run, FuzzStock *stock)
{
    add_example_episode(run, stock, true);
    SkitStrings scripts = fuzz_short_scripts(run);
    SKIT_EACH (const char *, script, scripts) {
        SkitEpisode *episode = fuzz_direct(run, *script, skit_show_new(run->arena));
        fuzz_add_json(stock, skit_json_write(&skit_episode_record, episode));
    }
    fuzz_add_schema(stock, skit_json_schema(&skit_episode_record));
}

static void gather_timeline(FuzzRun *run, FuzzStock *stock)
{
    SkitStrings scripts = fuzz_short_scripts(run);
    const SkitShow *show = skit_show_new(run->arena);
    SkitTimeline *whole = fuzz_compile(run, fuzz_direct(run, scripts.items[0], show), show);
    fuzz_add_json(stock, skit_json_write(&skit_timeline_record, whole));

    FuzzRun lasting = {lender.arena = skit_arena_new(), run->diags};
    const char *all = "";
    SKIT_EACH (const char *, script, scripts)
        all = skit_format(lender.arena, "%s\n\n%s", all, *script);
    show = skit_show_new(lender.arena);
    lender.timeline = fuzz_compile(&lasting, fuzz_direct(&lasting, all, show), show);
    lender.poser = skit_poser_new(lender.arena, &lender.timeline->library, run->diags);

    json_auto_t *json = skit_json_write(&skit_timeline_record, lender.timeline);
    SKIT_EACH (const SkitTimedScene, scene, lender.timeline->scenes) {
        json_t *row =
            json_array_get(json_object_get(json, "scenes"), scene - lender.timeline->scenes.items);
        int frames = scene->end_frame - scene->start_frame;
        json_object_update_new(row, json_pack("{si si}", "startFrame", 0, "endFrame", frames));
        fuzz_add_json(stock, json_pack("{si s[O]}", "frames", frames, "scenes", row));
    }
    fuzz_add_schema(stock, skit_json_schema(&skit_timeline_record));
}

static void gather_edit(FuzzRun *run, FuzzStock *stock)
{
    add_example_episode(run, stock, false);
    fuzz_add_rows(run, stock, "tests/fuzz/seeds/ops.json");
    fuzz_add_schema(stock, skit_edit_schema());
}

const FuzzReader fuzz_show = {"show", FUZZ_JSON, read_show, gather_show};
const FuzzReader fuzz_episode = {"episode", FUZZ_JSON, read_episode, gather_episode};
const FuzzReader fuzz_timeline = {"timeline", FUZZ_JSON, read_timeline, gather_timeline};
const FuzzReader fuzz_edit = {"edit", FUZZ_JSON, read_edit, gather_edit};
