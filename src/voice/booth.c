#include "voice/booth.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <inttypes.h>
#include <libavutil/opt.h>
#include <libswresample/swresample.h>
#include <poll.h>
#include <utime.h>

#include "base/scratch.h"
#include "voice/piper.h"
#include "voice/recording.h"
#include "voice/take_file.h"
#include "voice/worker.h"

enum { most_workers = 64 };

struct SkitBooth {
    SkitArena *arena;
    const char *folder;
    SkitScratch *temporary; /* The folder, where there is no cache. */
    const char *show_folder;
    size_t jobs;
    GHashTable *entries; /* By key. */
};

typedef struct {
    uint64_t key;
    SkitTake take; /* It has no hash until it is recorded. */
    bool under_way;
} Entry;

/* What Piper has said for one call, until it has been made into takes. */
typedef struct {
    SkitArena *arena;
    SkitScratch *folder; /* NULL where it had nothing to say. */
    SKIT_LIST(const SkitRecipe *) recipes;
    const char **paths;
} Drafts;

/* One call's workers. */
typedef struct {
    SkitBooth *booth;
    SkitDiags *diags;
    Drafts drafts;
    SkitWorker workers[most_workers];
    size_t busy;
} Crew;

static void report_unwritable(const char *folder, const char *reason, SkitDiags *diags)
{
    skit_error(diags, skit_where_file(folder), "cache.unwritable",
               "cannot keep voices in this folder: %s", reason);
    skit_hint(diags, "name a folder that you can write to with --cache, or use --no-cache");
}

SkitBooth *skit_booth_open(const char *cache_dir, int jobs, SkitDiags *diags)
{
    g_autofree char *kept = cache_dir ? g_build_filename(cache_dir, "takes", NULL) : NULL;
    SkitScratch *temporary = kept ? NULL : skit_scratch_folder(g_get_tmp_dir(), "skit-takes");
    if (kept ? g_mkdir_with_parents(kept, 0777) != 0 : !temporary) {
        report_unwritable(cache_dir ? cache_dir : g_get_tmp_dir(), g_strerror(errno), diags);
        return NULL;
    }
    SkitArena *arena = skit_arena_new();
    SkitBooth *booth = SKIT_NEW(arena, SkitBooth);
    *booth = (SkitBooth){
        .arena = arena,
        .folder = skit_strdup(arena, kept ? kept : temporary->path),
        .temporary = temporary,
        .show_folder = ".",
        .jobs = (size_t)CLAMP(jobs, 1, most_workers),
        .entries = g_hash_table_new(g_int64_hash, g_int64_equal),
    };
    return booth;
}

void skit_booth_set_show_folder(SkitBooth *booth, const char *folder)
{
    booth->show_folder = skit_strdup(booth->arena, folder);
}

const char *skit_booth_show_folder(const SkitBooth *booth)
{
    return booth->show_folder;
}

void skit_booth_close(SkitBooth *booth)
{
    if (!booth)
        return;
    skit_scratch_free(booth->temporary);
    g_hash_table_unref(booth->entries);
    skit_arena_free(booth->arena);
}

static char *path_of(const SkitBooth *booth, uint64_t key)
{
    return g_strdup_printf("%s/%016" PRIx64 ".take", booth->folder, key);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

static FILE *open_kept(const SkitBooth *booth, uint64_t key)
{
    g_autofree char *path = path_of(booth, key);
    g_utime(path, NULL); /* The cache is trimmed by when its files were last used. */
    return fopen(path, "rbe");
}

/* Waits for a worker and keeps its take. The file appears whole or not at all, and two renders
 * that race for it write the same bytes. */
static bool keep(const SkitBooth *booth, SkitWorker *worker, SkitDiags *diags)
{
    g_autoptr(GBytes) bytes = skit_worker_finish(worker, diags);
    if (!bytes)
        return false;
    g_autofree char *path = path_of(booth, worker->key);
    g_autoptr(GError) error = NULL;
    GFileSetContentsFlags atomic =
        G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING;
    if (!g_file_set_contents_full(path, g_bytes_get_data(bytes, NULL),
                                  (gssize)g_bytes_get_size(bytes), atomic, 0666, &error))
        report_unwritable(booth->folder, error->message, diags);
    return !error;
}

static bool report_lost(const SkitBooth *booth, SkitDiags *diags)
{
    report_unwritable(booth->folder, "a take that was just written cannot be read back", diags);
    return false;
}

static Entry *entry_for(SkitBooth *booth, uint64_t key)
{
    Entry *entry = g_hash_table_lookup(booth->entries, &key);
    if (!entry) {
        entry = SKIT_NEW(booth->arena, Entry);
        entry->key = key;
        g_hash_table_insert(booth->entries, &entry->key, entry);
    }
    return entry;
}

static bool load_timing(SkitBooth *booth, Entry *entry)
{
    g_autoptr(FILE) file = open_kept(booth, entry->key);
    return skit_take_file_timing(booth->arena, file, entry->key, &entry->take);
}

/* Waits for whichever worker is done first. */
static bool collect_one(Crew *crew)
{
    struct pollfd pipes[most_workers];
    for (size_t i = 0; i < crew->busy; i++)
        pipes[i] = (struct pollfd){crew->workers[i].pipe, POLLIN};
    TEMP_FAILURE_RETRY(poll(pipes, crew->busy, -1));
    size_t ready = 0;
    while (ready + 1 < crew->busy && !pipes[ready].revents)
        ready++;

    SkitWorker worker = crew->workers[ready];
    crew->workers[ready] = crew->workers[--crew->busy];
    Entry *entry = entry_for(crew->booth, worker.key);
    entry->under_way = false;
    return keep(crew->booth, &worker, crew->diags) &&
           (load_timing(crew->booth, entry) || report_lost(crew->booth, crew->diags));
}

static bool is_pipers(const SkitRecipe *recipe)
{
    return recipe->voice.piper && !recipe->recording;
}

static bool make_drafts(Drafts *drafts, SkitProgress progress, SkitDiags *diags)
{
    if (!drafts->recipes.count)
        return true;
    drafts->folder = skit_scratch_folder(g_get_tmp_dir(), "skit-piper");
    if (!drafts->folder) {
        report_unwritable(g_get_tmp_dir(), g_strerror(errno), diags);
        return false;
    }
    const char *folder =
        skit_adopt(drafts->arena, g_canonicalize_filename(drafts->folder->path, NULL));
    drafts->paths = skit_piper_speak(drafts->arena, drafts->recipes.items, drafts->recipes.count,
                                     folder, progress, diags);
    return drafts->paths != NULL;
}

static void clear_drafts(Drafts *drafts)
{
    skit_scratch_free(drafts->folder);
    skit_arena_free(drafts->arena);
}

static bool start_worker(const SkitBooth *booth, const Drafts *drafts, const SkitRecipe *recipe,
                         SkitWorker *worker, SkitDiags *diags)
{
    SkitSpeechFiles files = {0};
    if (recipe->recording &&
        !skit_recording_files(drafts->arena, recipe, booth->show_folder, &files, diags))
        return false;
    for (size_t i = 0; i < drafts->recipes.count; i++)
        if (drafts->recipes.items[i] == recipe)
            files.audio = drafts->paths[i];
    return skit_worker_start(worker, recipe, skit_recipe_key(recipe), files, diags);
}

/* The first of each recipe that is Piper's to say and has no take. */
static void list_drafts(Crew *crew, const SkitRecipe *recipes, size_t count)
{
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < count; i++) {
        const SkitRecipe *recipe = &recipes[i];
        Entry *entry = is_pipers(recipe) ? entry_for(crew->booth, skit_recipe_key(recipe)) : NULL;
        if (entry && !entry->take.hash && g_hash_table_add(listed, entry) &&
            !load_timing(crew->booth, entry))
            SKIT_PUSH(crew->drafts.arena, crew->drafts.recipes, recipe);
    }
}

static bool ask_for(Crew *crew, const SkitRecipe *recipe, Entry *entry)
{
    if (entry->take.hash || entry->under_way || load_timing(crew->booth, entry))
        return true;
    if (crew->busy == crew->booth->jobs && !collect_one(crew))
        return false;
    entry->under_way =
        start_worker(crew->booth, &crew->drafts, recipe, &crew->workers[crew->busy], crew->diags);
    crew->busy += entry->under_way;
    return entry->under_way;
}

bool skit_booth_record(SkitBooth *booth, const SkitRecipe *recipes, size_t count, SkitTake *takes,
                       SkitProgress progress, SkitDiags *diags)
{
    for (size_t i = 0; i < count; i++)
        if (!skit_recipe_check(&recipes[i], recipes[i].where, diags))
            return false;

    Crew crew = {booth, diags, {skit_arena_new()}};
    list_drafts(&crew, recipes, count);
    g_autofree Entry **entries = g_new(Entry *, count);
    size_t asked = 0;
    bool going = make_drafts(&crew.drafts, progress, diags);
    while (going && (asked < count || crew.busy)) {
        if (asked < count) {
            entries[asked] = entry_for(booth, skit_recipe_key(&recipes[asked]));
            going = ask_for(&crew, &recipes[asked], entries[asked]);
            asked++;
        } else {
            going = collect_one(&crew);
        }
        going = going && skit_progress(progress, "voices", asked - crew.busy, count);
    }
    for (size_t i = 0; i < crew.busy; i++) {
        entry_for(booth, crew.workers[i].key)->under_way = false;
        skit_worker_abandon(&crew.workers[i]);
    }
    clear_drafts(&crew.drafts);
    for (size_t i = 0; going && i < asked; i++)
        takes[i] = entries[i]->take;
    return going;
}

static float *resampled(const SkitSpeech *speech, size_t *count)
{
    AVChannelLayout mono = AV_CHANNEL_LAYOUT_MONO;
    SwrContext *resampler = NULL;
    /* In whole numbers, so that the result is the same on every processor. */
    if (swr_alloc_set_opts2(&resampler, &mono, AV_SAMPLE_FMT_S32P, SKIT_SAMPLE_RATE, &mono,
                            AV_SAMPLE_FMT_S32P, speech->rate_hz, 0, NULL) < 0 ||
        av_opt_set_sample_fmt(resampler, "internal_sample_fmt", AV_SAMPLE_FMT_S32P, 0) < 0 ||
        swr_init(resampler) < 0)
        g_error("cannot resample from %d Hz", speech->rate_hz);

    /* Scaled up for precision, with room left for the filter's overshoot. */
    const int32_t scale = 1 << 14;
    g_autofree int32_t *source = g_new(int32_t, speech->samples.count);
    for (size_t i = 0; i < speech->samples.count; i++)
        source[i] = speech->samples.items[i] * scale;

    *count = speech->samples.count * SKIT_SAMPLE_RATE / (size_t)speech->rate_hz;
    g_autofree int32_t *result = g_new0(int32_t, *count);
    int made = swr_convert(resampler, (uint8_t *[]){(uint8_t *)result}, (int)*count,
                           (const uint8_t *[]){(uint8_t *)source}, (int)speech->samples.count);
    g_assert(made >= 0);
    swr_convert(resampler, (uint8_t *[]){(uint8_t *)(result + made)}, (int)*count - made, NULL, 0);
    swr_free(&resampler);

    float *audio = g_new(float, *count);
    for (size_t i = 0; i < *count; i++)
        audio[i] = (float)result[i] * (speech->gain / (float)scale);
    return audio;
}

static float *load_audio(const SkitBooth *booth, uint64_t key, size_t *count)
{
    g_autoptr(FILE) file = open_kept(booth, key);
    SkitArena *arena = skit_arena_new();
    SkitSpeech speech;
    float *audio =
        skit_take_file_speech(arena, file, key, &speech) ? resampled(&speech, count) : NULL;
    skit_arena_free(arena);
    return audio;
}

static bool record_again(const SkitBooth *booth, const SkitRecipe *recipe, SkitDiags *diags)
{
    Drafts drafts = {skit_arena_new()};
    if (is_pipers(recipe))
        SKIT_PUSH(drafts.arena, drafts.recipes, recipe);
    SkitWorker worker;
    bool kept = skit_recipe_check(recipe, recipe->where, diags) &&
                make_drafts(&drafts, (SkitProgress){0}, diags) &&
                start_worker(booth, &drafts, recipe, &worker, diags) && keep(booth, &worker, diags);
    clear_drafts(&drafts);
    return kept;
}

float *skit_booth_audio(const SkitBooth *booth, const SkitRecipe *recipe, size_t *count,
                        SkitDiags *diags)
{
    *count = 0;
    uint64_t key = skit_recipe_key(recipe);
    float *audio = load_audio(booth, key, count);
    if (audio)
        return audio;

    /* Damage to the samples shows only now that they are read. */
    if (!record_again(booth, recipe, diags))
        return NULL;
    audio = load_audio(booth, key, count);
    if (!audio)
        report_lost(booth, diags);
    return audio;
}
