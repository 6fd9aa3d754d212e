#include "pipeline/cache_trim.h"

#include <fcntl.h>
#include <glib.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/list.h"

static const int64_t nsec_a_sec = 1000000000;

typedef struct {
    const char *path;
    int64_t used_nsec, size;
} Kept;

typedef struct {
    SkitArena *arena;
    int64_t spared_from_nsec;
    int64_t total_size;
    SKIT_LIST(Kept) removable;
} Trim;

/* The files of a folder whose names match. Links are not followed. */
static void each_file(Trim *trim, const char *folder, const GRegex *names,
                      void (*visit)(Trim *trim, Kept file))
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        GStatBuf status;
        if (g_regex_match(names, name, 0, NULL) && g_lstat(path, &status) == 0 &&
            S_ISREG(status.st_mode))
            visit(trim, (Kept){path, status.st_mtim.tv_sec * nsec_a_sec + status.st_mtim.tv_nsec,
                               status.st_size});
    }
}

/* The system lets go of a lock however its holder ends. */
static void visit_run(Trim *trim, Kept marker)
{
    int file = open(marker.path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return;
    if (flock(file, LOCK_SH | LOCK_NB) != 0)
        trim->spared_from_nsec = MIN(trim->spared_from_nsec, marker.used_nsec);
    else if (!marker.size)
        g_unlink(marker.path);
    close(file);
}

static void visit_work(Trim *trim, Kept file)
{
    bool spared = file.used_nsec >= trim->spared_from_nsec;
    bool whole = g_str_has_suffix(file.path, ".take") || g_str_has_suffix(file.path, ".segment");
    if (!spared && !whole && g_unlink(file.path) == 0)
        return;
    trim->total_size += file.size;
    file.path = skit_strdup(trim->arena, file.path);
    if (!spared)
        SKIT_PUSH(trim->arena, trim->removable, file);
}

/* A model's answer cost money, and the model would not give the same one again. */
static void visit_answer(Trim *trim, Kept file)
{
    trim->total_size += file.size;
}

static int by_use(const void *a, const void *b)
{
    int64_t first = ((const Kept *)a)->used_nsec, second = ((const Kept *)b)->used_nsec;
    return (first > second) - (first < second);
}

static GRegex *named(const char *pattern)
{
    return g_regex_new(pattern, G_REGEX_RAW | G_REGEX_ANCHORED, 0, NULL);
}

void skit_trim_cache(const char *folder, int64_t limit_bytes)
{
    /* GLib writes a file under its name and six more letters, and then renames it. */
    g_autoptr(GRegex) runs = named("skit-\\w{6}$");
    g_autoptr(GRegex) answers = named("[0-9a-f]{64}\\.json$");
    g_autoptr(GRegex) takes = named("[0-9a-f]{16}\\.take(\\.[0-9A-Z]{6})?$");
    g_autoptr(GRegex) segments = named("[0-9a-f]{32}-[0-9a-f]{16}\\.segment(\\.[0-9A-Z]{6})?$");

    SkitArena *arena = skit_arena_new();
    Trim trim = {arena, g_get_real_time() * 1000};
    each_file(&trim, skit_format(arena, "%s/running", folder), runs, visit_run);
    each_file(&trim, skit_format(arena, "%s/model", folder), answers, visit_answer);
    each_file(&trim, skit_format(arena, "%s/takes", folder), takes, visit_work);
    for (int shelf = 0; shelf <= UINT8_MAX; shelf++)
        each_file(&trim, skit_format(arena, "%s/segments/%02x", folder, shelf), segments,
                  visit_work);

    if (trim.removable.count)
        qsort(trim.removable.items, trim.removable.count, sizeof(Kept), by_use);
    SKIT_EACH (const Kept, file, trim.removable)
        if (trim.total_size > limit_bytes && g_unlink(file->path) == 0)
            trim.total_size -= file->size;
    skit_arena_free(arena);
}
