/* A scratch file's owner holds a lock on it, which the system lets go of however the owner ends. */
#include "base/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <glib/gstdio.h>
#include <stdbool.h>
#include <sys/file.h>
#include <unistd.h>

static const int open_flags = O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;

static void remove_whole(const char *path)
{
    g_autoptr(GDir) dir = g_unlink(path) == 0 || g_file_test(path, G_FILE_TEST_IS_SYMLINK)
                              ? NULL
                              : g_dir_open(path, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        remove_whole(inner);
    }
    if (dir)
        g_rmdir(path);
}

static void clear_abandoned(const char *parent, const char *prefix)
{
    g_autoptr(GDir) dir = g_dir_open(parent, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        if (!g_str_has_prefix(name, prefix))
            continue;
        g_autofree char *path = g_build_filename(parent, name, NULL);
        int file = open(path, open_flags);
        if (file < 0)
            continue;
        struct stat status;
        if (fstat(file, &status) == 0 && status.st_uid == geteuid() &&
            flock(file, LOCK_EX | LOCK_NB) == 0)
            remove_whole(path);
        close(file);
    }
}

static SkitScratch *make(const char *parent, const char *kind, bool folder)
{
    /* A shared disk may not show one machine another's locks, so each clears only its own. */
    g_autofree char *prefix = g_strdup_printf("%s-%08x-", kind, g_str_hash(g_get_host_name()));
    /* Within a scratch folder, which may have a file for every frame, nothing is abandoned. */
    g_autofree char *parents_name = g_path_get_basename(parent);
    if (!g_str_has_prefix(parents_name, prefix))
        clear_abandoned(parent, prefix);

    for (;;) {
        g_autofree char *path = g_strconcat(parent, "/", prefix, "XXXXXX", NULL);
        if (folder && !g_mkdtemp(path))
            return NULL;
        int lock = folder ? open(path, open_flags) : g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0666);
        /* Until it is locked, another program may take it for abandoned. */
        if (lock < 0 && folder && errno == ENOENT)
            continue;
        if (lock < 0)
            return NULL;
        TEMP_FAILURE_RETRY(flock(lock, LOCK_SH));
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return g_memdup2(&(SkitScratch){g_steal_pointer(&path), lock}, sizeof(SkitScratch));
        close(lock);
    }
}

SkitScratch *skit_scratch_file(const char *parent, const char *kind)
{
    return make(parent, kind, false);
}

SkitScratch *skit_scratch_folder(const char *parent, const char *kind)
{
    return make(parent, kind, true);
}

void skit_scratch_free(SkitScratch *scratch)
{
    if (!scratch)
        return;
    remove_whole(scratch->path);
    close(scratch->lock);
    g_free(scratch->path);
    g_free(scratch);
}
