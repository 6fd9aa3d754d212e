#include "support/check.h"

#include <dlfcn.h>
#include <ftw.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>

SkitArena *arena;
SkitDiags *diags;
static const char *scratch;

int check_begin(void **state)
{
    arena = skit_arena_new();
    diags = skit_diags_new();
    scratch = NULL;
    return 0;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    return remove(path);
}

int check_end(void **state)
{
    int failed = scratch ? nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS) : 0;
    skit_diags_free(diags);
    skit_arena_free(arena);
    return failed;
}

void check_failed(const char *file, int line, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    print_error("%s\n", skit_vformat(arena, format, args));
    va_end(args);
    _fail(file, line);
    abort();
}

void check_between(double value, double low, double high, const char *what, const char *file,
                   int line)
{
    if (!(value >= low && value <= high))
        check_failed(file, line, "%s is %g, outside %g to %g", what, value, low, high);
}

const char *json_from(const char *quoted)
{
    return g_strdelimit(skit_strdup(arena, quoted), "'", '"');
}

const char *source_path(const char *relative)
{
    return skit_format(arena, "%s/%s", SKIT_SOURCE_DIR, relative);
}

const char *shared_path(const char *relative)
{
    const char *path = source_path(skit_format(arena, "../shared/%s", relative));
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        print_message("skipped: ../shared/%s is absent\n", relative);
        skip();
    }
    return path;
}

const char *scratch_path(const char *name)
{
    if (!scratch)
        scratch = skit_adopt(arena, g_dir_make_tmp("skit-test-XXXXXX", NULL));
    return skit_format(arena, "%s/%s", scratch, name);
}

/* Vulkan's loader unloads its drivers, and then LeakSanitizer takes their globals for leaks that it
 * cannot name. So in tests nothing is unloaded. */
__attribute__((visibility("default"))) int dlclose(void *handle)
{
    return 0;
}
