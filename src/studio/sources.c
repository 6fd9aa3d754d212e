/* Files are polled, which works alike for editors that write in place, those that rename a new
 * file over the old, and folders on a network. */
#include "studio/sources.h"

#include <string.h>

static StudioKind kind_of(const char *path)
{
    g_autofree char *name = g_ascii_strdown(path, -1);
    if (!g_str_has_suffix(name, ".json"))
        return g_str_has_suffix(name, ".fdx") ? STUDIO_FDX : STUDIO_FOUNTAIN;
    json_auto_t *json = json_load_file(path, 0, NULL);
    bool timed = g_str_has_suffix(name, ".timeline.json") || json_object_get(json, "frames");
    return timed ? STUDIO_TIMELINE : STUDIO_EPISODE;
}

/* The library has opened the input, so it has one. */
static const char *ending_of(const char *path)
{
    return strrchr(path, '.');
}

static char *with_ending(const char *path, const char *ending)
{
    return g_strdup_printf("%.*s%s", (int)(ending_of(path) - path), path, ending);
}

void studio_find_sources(StudioSession *s)
{
    const char *input = s->desc.project.input, *show = s->desc.project.show;
    g_autofree char *folder = g_path_get_dirname(input);
    s->kind = kind_of(input);
    s->sources[STUDIO_INPUT].path = g_strdup(input);
    if (s->kind != STUDIO_TIMELINE) {
        s->sources[STUDIO_SHOW].path =
            show ? g_strdup(show) : g_build_filename(folder, "show.json", NULL);
        s->sources[STUDIO_EDITS].path =
            s->kind == STUDIO_EPISODE ? g_strdup(input) : with_ending(input, ".episode.json");
    }
    for (StudioSourceRole role = 0; role < STUDIO_SOURCE_COUNT; role++)
        studio_read_source(s, role);
}

/* All zero for a file that is not there. */
static struct stat status_of(const char *path)
{
    struct stat status;
    return path && stat(path, &status) == 0 ? status : (struct stat){0};
}

static bool same_status(const struct stat *a, const struct stat *b)
{
    return a->st_ino == b->st_ino && a->st_size == b->st_size &&
           a->st_ctim.tv_sec == b->st_ctim.tv_sec && a->st_ctim.tv_nsec == b->st_ctim.tv_nsec;
}

void studio_read_source(StudioSession *s, StudioSourceRole role)
{
    StudioSource *source = &s->sources[role];
    source->read = source->seen = status_of(source->path);
    g_autofree char *bytes = NULL;
    size_t size = 0;
    StudioRevision now = {0};
    if (S_ISREG(source->read.st_mode) && g_file_get_contents(source->path, &bytes, &size, NULL)) {
        g_autofree char *digest =
            g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)bytes, size);
        g_strlcpy(now.digest, digest, sizeof now.digest);
    }
    if (g_str_equal(now.digest, source->revision.digest))
        return;
    source->revision = now;
    if (role == STUDIO_INPUT && s->kind == STUDIO_FOUNTAIN) {
        g_free(s->text);
        s->text = bytes && g_utf8_validate_len(bytes, size, NULL) ? g_steal_pointer(&bytes) : NULL;
    }
    studio_announce(s);
}

void studio_poll_sources(StudioSession *s)
{
    for (StudioSourceRole role = 0; role < STUDIO_SOURCE_COUNT; role++) {
        StudioSource *source = &s->sources[role];
        struct stat now = status_of(source->path);
        bool still = same_status(&now, &source->seen);
        source->seen = now;
        if (still && !same_status(&now, &source->read))
            studio_read_source(s, role);
    }
}

StudioSaving studio_save_script(StudioSession *s, const char *text, const char *base,
                                SkitDiags *diags)
{
    const StudioSource *script = &s->sources[STUDIO_INPUT];
    studio_read_source(s, STUDIO_INPUT);
    bool exists = script->read.st_mode != 0;
    if (exists && !(s->text && g_str_equal(base, script->revision.digest)))
        return STUDIO_CONFLICT;
    if (!skit_write_text(text, script->path, diags))
        return STUDIO_UNWRITABLE;
    studio_read_source(s, STUDIO_INPUT);
    /* The page must never take another program's save, just after this one, for its own. */
    return g_strcmp0(s->text, text) == 0 ? STUDIO_SAVED : STUDIO_CONFLICT;
}

char *studio_save_copy(const StudioSession *s, const char *text, SkitDiags *diags)
{
    const char *script = s->desc.project.input;
    for (int number = 1;; number++) {
        g_autofree char *ending = g_strdup_printf(".copy-%d%s", number, ending_of(script));
        g_autofree char *path = with_ending(script, ending);
        struct stat status;
        if (lstat(path, &status) != 0)
            return skit_write_text(text, path, diags) ? g_steal_pointer(&path) : NULL;
    }
}
