#include "voice/session.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

#include "base/scratch.h"
#include "voice/piper.h"
#include "voice/recording.h"
#include "voice/take_file.h"
#include "voice/worker.h"

enum { most_workers = 64 };

typedef struct Line {
    const SkitRecipe *recipe;
    uint64_t key;
    const struct Line *first; /* Of those with this key, which is the one that is spoken. */
    const SkitTake *take;
    const char *draft; /* What Piper has said for it, to be made into a take. */
} Line;

struct SkitSession {
    SkitSessionDesc desc;
    SkitArena *arena;
    SkitDiags *diags;
    Line *lines;
    size_t asked_count, filled_count; /* From the first line. */
    SKIT_LIST(SkitScratch *) draft_folders;
    SkitNursery *nursery; /* NULL where there is nothing to say. */
    SkitWorker workers[most_workers];
    size_t busy_count;
};

/* Another render may have spoken it since the last look. */
static bool is_unspoken(const SkitSession *s, Line *line)
{
    if (line->first != line)
        return false;
    if (!line->take && !s->desc.afresh)
        line->take = skit_shelf_take(s->desc.shelf, line->key);
    return !line->take;
}

SkitSession *skit_session_begin(const SkitSessionDesc *desc, SkitDiags *diags)
{
    for (size_t i = 0; i < desc->count; i++)
        if (!skit_recipe_check(&desc->recipes[i], desc->recipes[i].where, diags))
            return NULL;
    SkitArena *arena = skit_arena_new();
    SkitSession *s = SKIT_NEW(arena, SkitSession);
    *s = (SkitSession){*desc, arena, diags, SKIT_NEW_ARRAY(arena, Line, desc->count)};

    g_autoptr(GHashTable) firsts = g_hash_table_new(g_int64_hash, g_int64_equal);
    bool speaks = false;
    for (size_t i = 0; i < desc->count; i++) {
        Line *line = &s->lines[i];
        *line = (Line){&desc->recipes[i], skit_recipe_key(&desc->recipes[i])};
        if (!g_hash_table_contains(firsts, &line->key))
            g_hash_table_insert(firsts, &line->key, line);
        line->first = g_hash_table_lookup(firsts, &line->key);
        speaks |= is_unspoken(s, line);
    }
    s->nursery = speaks ? skit_worker_nursery() : NULL;
    return s;
}

void skit_session_end(SkitSession *s)
{
    if (!s)
        return;
    for (size_t i = 0; i < s->busy_count; i++)
        skit_worker_abandon(&s->workers[i]);
    skit_nursery_close(s->nursery);
    SKIT_EACH (SkitScratch *, folder, s->draft_folders)
        skit_scratch_free(*folder);
    skit_arena_free(s->arena);
}

bool skit_session_speaks(const SkitSession *s)
{
    return s->nursery != NULL;
}

static bool awaits_piper(const SkitSession *s, Line *line)
{
    return line->recipe->voice.piper && !line->recipe->recording && !line->draft &&
           is_unspoken(s, line);
}

static Line *line_of(const SkitSession *s, const SkitRecipe *recipe)
{
    return &s->lines[recipe - s->desc.recipes];
}

static bool make_drafts(SkitSession *s, size_t batch_count, SkitProgress progress)
{
    SKIT_LIST(const SkitRecipe *) batch = {0};
    for (Line *line = s->lines + s->asked_count; line < s->lines + batch_count; line++)
        if (awaits_piper(s, line))
            SKIT_PUSH(s->arena, batch, line->recipe);
    SkitScratch *scratch = skit_scratch_folder(g_get_tmp_dir(), "skit-piper");
    if (!scratch)
        return skit_report_no_room_for_voices(g_get_tmp_dir(), g_strerror(errno), s->diags);
    SKIT_PUSH(s->arena, s->draft_folders, scratch);
    const char *folder = skit_adopt(s->arena, g_canonicalize_filename(scratch->path, NULL));
    const char **paths =
        skit_piper_speak(s->arena, batch.items, batch.count, folder, progress, s->diags);
    for (size_t i = 0; paths && i < batch.count; i++)
        line_of(s, batch.items[i])->draft = paths[i];
    return paths != NULL;
}

static bool start_worker(SkitSession *s, const Line *line)
{
    SkitSpeechFiles files = {line->draft};
    if (line->recipe->recording &&
        !skit_recording_files(s->arena, line->recipe, s->desc.show_folder, &files, s->diags))
        return false;
    SkitWorker *worker = &s->workers[s->busy_count];
    *worker = (SkitWorker){s->nursery, line->recipe, line->key};
    bool started = skit_worker_start(worker, files, s->diags);
    s->busy_count += started;
    return started;
}

/* Piper has to be waited for, so it is not run for a line that is not yet needed. */
static bool start_workers(SkitSession *s, size_t count, size_t batch_count, SkitProgress progress)
{
    size_t jobs = (size_t)CLAMP(s->desc.jobs, 1, most_workers);
    for (; s->asked_count < s->desc.count && s->busy_count < jobs; s->asked_count++) {
        Line *line = &s->lines[s->asked_count];
        if (awaits_piper(s, line)) {
            if (s->asked_count >= count)
                break;
            if (!make_drafts(s, batch_count, progress))
                return false;
        }
        if (is_unspoken(s, line) && !start_worker(s, line))
            return false;
    }
    return true;
}

/* Waits for whichever worker is done first. */
static bool collect_one(SkitSession *s)
{
    struct pollfd pipes[most_workers];
    for (size_t i = 0; i < s->busy_count; i++)
        pipes[i] = (struct pollfd){s->workers[i].child.pipe, POLLIN};
    TEMP_FAILURE_RETRY(poll(pipes, s->busy_count, -1));
    size_t ready = 0;
    while (ready + 1 < s->busy_count && !pipes[ready].revents)
        ready++;

    SkitWorker worker = s->workers[ready];
    s->workers[ready] = s->workers[--s->busy_count];
    g_autoptr(GBytes) file = skit_worker_finish(&worker, s->diags);
    Line *line = line_of(s, worker.recipe);
    line->take = file ? skit_shelf_keep(s->desc.shelf, line->key, file, s->diags) : NULL;
    return line->take != NULL;
}

static void fill_takes(SkitSession *s)
{
    for (; s->filled_count < s->desc.count && s->lines[s->filled_count].first->take;
         s->filled_count++)
        s->desc.takes[s->filled_count] = *s->lines[s->filled_count].first->take;
}

bool skit_session_await(SkitSession *s, size_t count, size_t batch_count, SkitProgress progress)
{
    batch_count = CLAMP(batch_count, count, s->desc.count);
    for (;;) {
        if (!start_workers(s, count, batch_count, progress) ||
            !skit_progress(progress, "voices", s->asked_count - s->busy_count, s->desc.count))
            return false;
        fill_takes(s);
        if (s->filled_count >= count)
            return true;
        if (!collect_one(s))
            return false;
    }
}
