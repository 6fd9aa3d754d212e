#include "pipeline/cache.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdatomic.h>
#include <sys/file.h>
#include <unistd.h>
#include <utime.h>
#include <xxhash.h>

#include "pipeline/cache_trim.h"

enum { usual_limit_mb = 2000, held_sec = 7 * 24 * 60 * 60 };

struct SkitCache {
    char *folder;
    int64_t limit_bytes;
    char *marker; /* In running/. */
    int lock;     /* The marker, open; -1 where the folder cannot be written to. */
    atomic_bool holds;
};

static bool is_writable(const char *folder)
{
    return g_mkdir_with_parents(folder, 0777) == 0 && g_access(folder, W_OK) == 0;
}

SkitCache *skit_cache_open(const char *folder, int32_t limit_mb, SkitDiags *diags)
{
    SkitCache *cache = g_new0(SkitCache, 1);
    cache->folder = g_strdup(folder);
    cache->limit_bytes = (int64_t)(limit_mb > 0 ? limit_mb : usual_limit_mb) * 1000 * 1000;
    g_autofree char *running = g_build_filename(folder, "running", NULL);
    cache->marker = g_build_filename(running, "skit-XXXXXX", NULL);
    g_autofree char *takes = g_build_filename(folder, "takes", NULL);
    cache->lock = is_writable(takes) && is_writable(running)
                      ? g_mkstemp_full(cache->marker, O_RDWR | O_CLOEXEC, 0666)
                      : -1;
    if (cache->lock >= 0) {
        flock(cache->lock, LOCK_EX);
        return cache;
    }
    skit_warn(diags, skit_where_file(folder), "cache.unwritable",
              "nothing can be kept in this folder for next time: %s", g_strerror(errno));
    skit_hint(diags, "name a folder that you can write to with --cache, or use --no-cache");
    return cache;
}

void skit_cache_close(SkitCache *cache)
{
    if (!cache)
        return;
    if (cache->lock >= 0) {
        close(cache->lock);
        g_unlink(cache->marker);
        /* A farm leaves this to its join, or a thousand tasks would each list the shared folder. */
        if (!cache->holds)
            skit_trim_cache(cache->folder, cache->limit_bytes);
    }
    g_free(cache->marker);
    g_free(cache->folder);
    g_free(cache);
}

const char *skit_cache_folder(const SkitCache *cache)
{
    return cache->folder;
}

bool skit_cache_is_writable(const SkitCache *cache)
{
    return cache->lock >= 0;
}

/* There are 256, so that many machines seldom wait on one folder, and each is quick to list. */
static char *shelf_of(const SkitCache *cache, const SkitSegmentName *name)
{
    return g_strdup_printf("%s/segments/%.2s", cache->folder, name->picture);
}

static char *path_of(const SkitCache *cache, const SkitSegmentName *name)
{
    g_autofree char *shelf = shelf_of(cache, name);
    return g_strdup_printf("%s/%s-%s.segment", shelf, name->picture, name->machine);
}

/* A file ends with this. The name is in it, so one segment cannot pass for another. */
static uint64_t checksum_of(const SkitSegmentName *name, const void *bytes, size_t size)
{
    return XXH3_64bits_withSeed(bytes, size, XXH3_64bits(name, sizeof *name));
}

GBytes *skit_cache_read(SkitCache *cache, const SkitSegmentName *name, bool *damaged)
{
    g_autofree char *path = path_of(cache, name);
    g_autofree char *bytes = NULL;
    size_t size = 0;
    GStatBuf status;
    if (g_stat(path, &status) != 0 || !g_file_get_contents(path, &bytes, &size, NULL))
        return NULL;
    size_t body = size > sizeof(uint64_t) ? size - sizeof(uint64_t) : 0;
    uint64_t checksum = checksum_of(name, bytes, body);
    if (!body || memcmp(bytes + body, &checksum, sizeof checksum) != 0) {
        *damaged = true;
        return NULL;
    }
    bool held = status.st_mtime > time(NULL);
    if (!held)
        g_utime(path, NULL);
    return g_bytes_new_take(g_steal_pointer(&bytes), body);
}

GBytes *skit_cache_read_any(SkitCache *cache, SkitSegmentName *name, bool *damaged)
{
    GBytes *segment = skit_cache_read(cache, name, damaged);
    g_autofree char *shelf = shelf_of(cache, name);
    g_autoptr(GDir) dir = segment ? NULL : g_dir_open(shelf, 0, NULL);
    for (const char *file; !segment && dir && (file = g_dir_read_name(dir));) {
        SkitSegmentName other = {0};
        if (sscanf(file, "%32[0-9a-f]-%16[0-9a-f]", other.picture, other.machine) == 2 &&
            g_str_equal(other.picture, name->picture) &&
            (segment = skit_cache_read(cache, &other, damaged)))
            *name = other;
    }
    return segment;
}

/* Runs that race for a name write the same bytes. A new file is not waited for on its way to the
 * disk: if the power fails first, its checksum says so. */
bool skit_cache_write(SkitCache *cache, const SkitSegmentName *name, GBytes *segment,
                      GError **error)
{
    g_autoptr(GByteArray) file = g_bytes_unref_to_array(g_bytes_ref(segment));
    uint64_t checksum = checksum_of(name, file->data, file->len);
    g_byte_array_append(file, (const guint8 *)&checksum, sizeof checksum);
    g_autofree char *shelf = shelf_of(cache, name);
    g_autofree char *path = path_of(cache, name);
    g_mkdir_with_parents(shelf, 0777);
    return g_file_set_contents_full(
        path, (const char *)file->data, file->len,
        G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0666, error);
}

/* It is dated by when it will last be wanted. */
void skit_cache_hold(SkitCache *cache, const SkitSegmentName *name)
{
    g_autofree char *path = path_of(cache, name);
    const struct timespec until = {time(NULL) + held_sec};
    utimensat(AT_FDCWD, path, (struct timespec[]){until, until}, 0);
    cache->holds = true;
}

void skit_cache_release(SkitCache *cache, const SkitSegmentName *name)
{
    g_autofree char *path = path_of(cache, name);
    g_utime(path, NULL);
}
