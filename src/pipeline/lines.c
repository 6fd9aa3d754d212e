/* An episode's lines as actors meet them: the list that they record from, and the files that they
 * hand back. A file is named for what is said, so it still fits after the script is edited around
 * it, and stops fitting when its own words change. */
#include "pipeline/lines.h"

#include <glib.h>

#include "base/asset.h"
#include "base/names.h"
#include "voice/piper.h"
#include "voice/recording.h"

static const char *const endings[] = {"wav", "flac", "aiff", "mp3", "ogg", "m4a"};
static const char *const usual_folder = "recordings";

typedef struct {
    const SkitScene *scene;
    const SkitCue *cue;
    const char *stem; /* From the show's folder, with no ending. */
    const char *file; /* The same with its ending, where it has been recorded. */
} Line;
typedef SKIT_LIST(Line) Lines;

static const char *short_slug(SkitArena *arena, const char *text)
{
    const long most_letters = 24;
    g_autofree char *opening =
        g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), most_letters));
    return skit_slug(arena, opening);
}

/* Counts it in `said`, which is the scene's. */
static size_t times_said_before(GHashTable *said, const SkitCue *line)
{
    char *key = g_strdup_printf("%zu %s %s", strlen(line->character), line->character, line->text);
    size_t times = GPOINTER_TO_SIZE(g_hash_table_lookup(said, key));
    g_hash_table_insert(said, key, GSIZE_TO_POINTER(times + 1));
    return times;
}

static const char *stem_of(SkitProject *p, const SkitScene *scene, const SkitCue *cue,
                           size_t said_before)
{
    const char *identity =
        skit_format(p->arena, "%s %s %zu %s", scene->key ? scene->key : scene->id, cue->character,
                    said_before, cue->text);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1);
    return skit_format(p->arena, "%s/%s_%s_%.6s",
                       p->cast->recordings ? p->cast->recordings : usual_folder,
                       short_slug(p->arena, cue->character), short_slug(p->arena, cue->text), hash);
}

/* The name, where there is such a file. */
static const char *found(SkitProject *p, const char *stem, const char *ending)
{
    const char *name = skit_format(p->arena, "%s.%s", stem, ending);
    g_autofree char *path = g_build_filename(skit_project_show_folder(p), name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK) ? name : NULL;
}

SkitStrings skit_recordings_in(SkitProject *p, const char *folder)
{
    SkitStrings names = {0};
    g_autofree char *path = g_build_filename(skit_project_show_folder(p), folder, NULL);
    g_autoptr(GDir) dir = folder ? g_dir_open(path, 0, NULL) : NULL;
    g_autoptr(GRegex) as_a_stem = g_regex_new("_.*_[0-9a-f]{6}\\.\\w+$", G_REGEX_RAW, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));)
        if (g_regex_match(as_a_stem, name, 0, NULL))
            SKIT_PUSH(p->arena, names, skit_format(p->arena, "%s/%s", folder, name));
    return names;
}

static Lines lines_of(SkitProject *p, const SkitEpisode *episode)
{
    Lines lines = {0};
    SKIT_EACH (const SkitScene, scene, episode->scenes) {
        g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        SKIT_EACH (const SkitCue, cue, scene->cues) {
            if (cue->type != SKIT_CUE_LINE)
                continue;
            Line line = {scene, cue, stem_of(p, scene, cue, times_said_before(said, cue))};
            for (size_t i = 0; !line.file && i < SKIT_COUNT(endings); i++)
                line.file = found(p, line.stem, endings[i]);
            SKIT_PUSH(p->arena, lines, line);
        }
    }
    return lines;
}

static SkitWhere where_recordings(SkitProject *p)
{
    return skit_where_field(p->diags, skit_where_file(p->desc.show), "recordings");
}

static bool may_look(SkitProject *p)
{
    return skit_asset_path_check(p->cast->recordings, where_recordings(p), p->diags) &&
           skit_project_may_open_asset(p, p->cast->recordings, where_recordings(p));
}

static bool has_folder(SkitProject *p)
{
    if (!may_look(p))
        return false;
    g_autofree char *path =
        g_build_filename(skit_project_show_folder(p), p->cast->recordings, NULL);
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return true;
    skit_error(p->diags, where_recordings(p), "recording.no_folder", "there is no folder %s", path);
    skit_hint(p->diags, "make it, and put in it the files that `skit lines` lists");
    return false;
}

/* A part with no recordings is left to its voice. One with some has been forgotten, or rewritten.
 */
static void warn_of_gaps(SkitProject *p, const Lines *lines)
{
    g_autoptr(GHashTable) recorded = g_hash_table_new(g_str_hash, g_str_equal);
    SKIT_EACH (const Line, line, *lines)
        if (line->file)
            g_hash_table_add(recorded, (char *)line->cue->character);
    SKIT_EACH (const Line, line, *lines) {
        if (line->file || !g_hash_table_contains(recorded, line->cue->character))
            continue;
        skit_warn(p->diags, line->cue->where, "recording.missing",
                  "there is no %s.wav, so this line of %s's is synthesized", line->stem,
                  line->cue->character);
        skit_hint(p->diags, "`skit lines` lists what is left to record");
    }
}

static bool use_recordings(SkitProject *p, const SkitEpisode *episode, SkitRecipes *recipes)
{
    if (!has_folder(p))
        return false;
    Lines lines = lines_of(p, episode);
    warn_of_gaps(p, &lines);
    for (size_t i = 0; i < lines.count; i++) {
        SkitRecipe *recipe = &recipes->items[i];
        recipe->recording = lines.items[i].file;
        if (!recipe->recording)
            continue;
        recipe->voice.piper = NULL;
        recipe->mouth_cues = found(p, lines.items[i].stem, "json");
        if (!skit_project_may_open_asset(p, recipe->recording, recipe->where) ||
            !skit_project_may_open_asset(p, recipe->mouth_cues, recipe->where))
            return false;
        recipe->source_hash =
            skit_recording_hash(p->arena, recipe, skit_project_show_folder(p), p->diags);
        if (!recipe->source_hash)
            return false;
    }
    return true;
}

static bool use_models(SkitProject *p, SkitRecipes *recipes)
{
    g_autoptr(GHashTable) hashes = g_hash_table_new(g_str_hash, g_str_equal);
    SKIT_EACH (SkitRecipe, recipe, *recipes) {
        if (!recipe->voice.piper)
            continue;
        const char *known = g_hash_table_lookup(hashes, recipe->voice.piper);
        recipe->source_hash = known ? known : skit_piper_model_hash(p->arena, recipe, p->diags);
        if (!recipe->source_hash)
            return false;
        g_hash_table_insert(hashes, (char *)recipe->voice.piper, (char *)recipe->source_hash);
    }
    return true;
}

bool skit_project_recipes(SkitProject *project, const SkitEpisode *episode, SkitRecipes *recipes)
{
    *recipes = skit_episode_recipes(project->arena, episode, project->cast);
    return (!project->cast->recordings || use_recordings(project, episode, recipes)) &&
           use_models(project, recipes);
}

/* A spreadsheet would take "-- but why?" for a formula, unless it starts with a space. */
static void add_cell(GString *table, const char *text, char after)
{
    g_autoptr(GString) cell = g_string_new(text);
    g_string_replace(cell, "\"", "\"\"", 0);
    g_string_append_printf(table, "\"%s%s\"%c", *text && strchr("=+-@", *text) ? " " : "",
                           cell->str, after);
}

char *skit_project_lines_csv(SkitProject *project)
{
    if (!skit_project_cast(project) || !may_look(project))
        return NULL;
    GString *table = g_string_new("file,recorded,character,scene,cue,manner,text\n");
    Lines lines = lines_of(project, project->episode);
    const SkitManner **manners = NULL;
    SKIT_EACH (const Line, line, lines) {
        if (!manners || line->scene != line[-1].scene)
            manners = skit_line_manners(project->arena, project->cast, line->scene);
        const SkitManner *manner = manners[line->cue - line->scene->cues.items];
        add_cell(table, line->file ? line->file : skit_format(project->arena, "%s.wav", line->stem),
                 ',');
        add_cell(table, line->file ? "yes" : "no", ',');
        add_cell(table, SKIT_FIND(project->cast->characters, line->cue->character)->name, ',');
        add_cell(table, line->scene->id, ',');
        add_cell(table, line->cue->id, ',');
        add_cell(table, manner ? manner->id : "", ',');
        add_cell(table, line->cue->text, '\n');
    }
    if (!project->cast->recordings)
        skit_note(project->diags, skit_where_file(project->desc.input), "recording.unused",
                  "to use these files, add \"recordings\": \"%s\" to show.json", usual_folder);
    return g_string_free(table, FALSE);
}
