#include "voice/shelf.h"

#include <glib/gstdio.h>
#include <inttypes.h>
#include <utime.h>

#include "voice/take_file.h"

struct SkitShelf {
    SkitArena *arena;
    const char *folder;
    GHashTable *entries; /* Those that have been read, by key. */
};

typedef struct {
    uint64_t key;
    SkitTake take;
} Entry;

SkitShelf *skit_shelf_new(const char *folder)
{
    SkitArena *arena = skit_arena_new();
    SkitShelf *shelf = SKIT_NEW(arena, SkitShelf);
    *shelf = (SkitShelf){arena, skit_strdup(arena, folder),
                         g_hash_table_new(g_int64_hash, g_int64_equal)};
    return shelf;
}

void skit_shelf_free(SkitShelf *shelf)
{
    g_hash_table_unref(shelf->entries);
    skit_arena_free(shelf->arena);
}

const char *skit_shelf_folder(const SkitShelf *shelf)
{
    return shelf->folder;
}

bool skit_report_no_room_for_voices(const char *folder, const char *reason, SkitDiags *diags)
{
    skit_error(diags, skit_where_file(folder), "cache.unwritable",
               "cannot keep voices in this folder: %s", reason);
    skit_hint(diags, "name a folder that you can write to with --cache, or use --no-cache");
    return false;
}

bool skit_report_lost_take(const SkitShelf *shelf, SkitDiags *diags)
{
    return skit_report_no_room_for_voices(
        shelf->folder, "a take that was just written cannot be read back", diags);
}

static char *path_of(const SkitShelf *shelf, uint64_t key)
{
    return g_strdup_printf("%s/%016" PRIx64 ".take", shelf->folder, key);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

static FILE *open_kept(const SkitShelf *shelf, uint64_t key)
{
    g_autofree char *path = path_of(shelf, key);
    g_utime(path, NULL); /* The cache is trimmed by when its files were last used. */
    return fopen(path, "rbe");
}

const SkitTake *skit_shelf_take(SkitShelf *shelf, uint64_t key)
{
    Entry *entry = g_hash_table_lookup(shelf->entries, &key);
    if (entry)
        return &entry->take;
    g_autoptr(FILE) file = open_kept(shelf, key);
    SkitTake take = {0};
    if (!skit_take_file_timing(shelf->arena, file, key, &take))
        return NULL;
    entry = SKIT_NEW(shelf->arena, Entry);
    *entry = (Entry){key, take};
    g_hash_table_insert(shelf->entries, &entry->key, entry);
    return &entry->take;
}

const SkitTake *skit_shelf_keep(SkitShelf *shelf, uint64_t key, GBytes *file, SkitDiags *diags)
{
    g_autofree char *path = path_of(shelf, key);
    g_autoptr(GError) error = NULL;
    GFileSetContentsFlags atomic =
        G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING;
    if (!g_file_set_contents_full(path, g_bytes_get_data(file, NULL),
                                  (gssize)g_bytes_get_size(file), atomic, 0666, &error)) {
        skit_report_no_room_for_voices(shelf->folder, error->message, diags);
        return NULL;
    }
    const SkitTake *take = skit_shelf_take(shelf, key);
    if (!take)
        skit_report_lost_take(shelf, diags);
    return take;
}

bool skit_shelf_speech(const SkitShelf *shelf, uint64_t key, SkitArena *arena, SkitSpeech *speech)
{
    g_autoptr(FILE) file = open_kept(shelf, key);
    return skit_take_file_speech(arena, file, key, speech);
}
