/* Fountain, Final Draft, and the director's reading of action. */
#include "base/json.h"
#include "direct/direct.h"
#include "episode/casting.h"
#include "fuzz/fuzz.h"

static const char *const examples[] = {
    "tests/fuzz/seeds/marks.fountain",         "tests/fuzz/seeds/acts.fountain",
    "examples/marigold/kettle.fountain",       "examples/marigold/last-biscuit.fountain",
    "examples/last-words/last-words.fountain",
};

SkitStrings fuzz_short_scripts(FuzzRun *run)
{
    enum { paragraphs_each = 4 };
    SkitStrings scripts = {0};
    for (size_t i = 1; i < SKIT_COUNT(examples); i++) {
        g_auto(GStrv) paragraphs = g_strsplit(fuzz_source_text(run, examples[i]), "\n\n", 0);
        const char *opening = NULL;
        for (size_t k = 0, taken = 0; paragraphs[k] && paragraphs[k + 1]; k++) {
            if (g_str_has_prefix(paragraphs[k], "INT.") ||
                g_str_has_prefix(paragraphs[k], "EXT.")) {
                opening = skit_format(run->arena, "%s\n\n%s", paragraphs[k], paragraphs[k + 1]);
                taken = 0;
                k++;
            }
            if (!opening || !paragraphs[k + 1])
                continue;
            if (taken++ % paragraphs_each == 0)
                SKIT_PUSH(run->arena, scripts, opening);
            *SKIT_LAST(scripts) =
                skit_format(run->arena, "%s\n\n%s", *SKIT_LAST(scripts), paragraphs[k + 1]);
        }
    }
    return scripts;
}

static SkitEpisode *direct(FuzzRun *run, const SkitScript *script, const SkitShow *show)
{
    SkitDirecting how = {.unplayed = run->size % (SKIT_UNPLAYED_SKIP + 1)};
    SkitEpisode *episode = script ? skit_direct(run->arena, script, show, &how, run->diags) : NULL;
    fuzz_promise(run, !episode || skit_episode_check(episode, run->diags));
    return episode;
}

SkitEpisode *fuzz_direct(FuzzRun *run, const char *fountain, const SkitShow *show)
{
    return direct(run, skit_fountain_read(run->arena, fountain, "a.fountain", run->diags), show);
}

/* The director is slower than a reader by far, so it is given only some of what they read. */
static bool use_script(FuzzRun *run, const SkitScript *script)
{
    if (!script)
        return false;
    SKIT_EACH (const SkitScriptElement, element, script->elements)
        fuzz_promise(run, element->line > 0 && g_utf8_validate(element->text, -1, NULL));
    json_decref(skit_json_write(&skit_script_record, script));
    if (run->size % 16 == 0)
        direct(run, script, skit_show_new(run->arena));
    return true;
}

static bool read_fountain(FuzzRun *run)
{
    return use_script(run, skit_fountain_read(run->arena, run->text, "a.fountain", run->diags));
}

static bool read_fdx(FuzzRun *run)
{
    return use_script(run, skit_fdx_read(run->arena, run->text, "a.fdx", run->diags));
}

/* Whatever the director writes can be stored, and names nothing that does not exist. */
static bool read_action(FuzzRun *run)
{
    const SkitShow *show = skit_show_new(run->arena);
    const SkitEpisode *episode = fuzz_direct(run, run->text, show);
    if (!episode)
        return false;
    fuzz_reread_episode(run, episode);
    const SkitShow *cast = skit_cast_episode(run->arena, show, episode, run->diags);
    fuzz_promise(run, cast && skit_check_names(episode, cast, run->diags));
    if (run->size % 8 == 0)
        fuzz_promise(run, fuzz_compile(run, episode, show));
    return true;
}

static void add_each_word(FuzzStock *stock, const char *text, const char *between)
{
    g_auto(GStrv) words = g_strsplit_set(text, between, 0);
    for (size_t i = 0; words[i]; i++)
        fuzz_add_word(stock, "", *words[i] ? words[i] : "\n\n");
}

static void gather_fountain(FuzzRun *run, FuzzStock *stock)
{
    for (size_t i = 0; i < SKIT_COUNT(examples); i++)
        fuzz_add_text(stock, fuzz_source_text(run, examples[i]));
    add_each_word(stock, fuzz_source_text(run, examples[0]), " \n");
}

static void gather_fdx(FuzzRun *run, FuzzStock *stock)
{
    const char *text = fuzz_source_text(run, "tests/fuzz/seeds/marks.fdx");
    fuzz_add_text(stock, text);
    add_each_word(stock, text, "\n");
}

static void gather_action(FuzzRun *run, FuzzStock *stock)
{
    SkitStrings scripts = fuzz_short_scripts(run);
    SKIT_EACH (const char *, script, scripts) {
        fuzz_add_text(stock, *script);
        add_each_word(stock, *script, " \n");
    }
    g_autoptr(GDir) folder = g_dir_open(SKIT_SOURCE_DIR "/data/verbs", 0, NULL);
    g_autoptr(GList) names = NULL;
    for (const char *name = NULL; (name = g_dir_read_name(folder));)
        names = g_list_insert_sorted(names, skit_format(run->arena, "data/verbs/%s", name),
                                     (GCompareFunc)strcmp);
    for (GList *name = names; name; name = name->next) {
        json_t *english = json_loads(fuzz_source_text(run, name->data), 0, NULL);
        fuzz_add_words(stock, english);
        json_decref(english);
    }
}

const FuzzReader fuzz_fountain = {"fountain", FUZZ_TEXT, read_fountain, gather_fountain};
const FuzzReader fuzz_fdx = {"fdx", FUZZ_TEXT, read_fdx, gather_fdx};
const FuzzReader fuzz_action = {"action", FUZZ_TEXT, read_action, gather_action};
