/* The history is a hidden file beside the Episode, and each of the two is replaced by a rename. The
 * history is always the first to hold a step as done and the last to let go of it. So whenever a
 * kill comes, it is at most one step ahead, which the Episode's own bytes show. */
#include "pipeline/edit_history.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#include "base/file.h"
#include "base/json.h"
#include "base/names.h"
#include "episode/directed.h"
#include "skit/skit.h"

enum { most_steps = 100, most_packed_bytes = 8 << 20 };

static const char *read_bytes(SkitArena *arena, const char *path)
{
    g_autofree char *bytes = NULL;
    size_t size = 0;
    bool is_text = g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
                   g_file_get_contents(path, &bytes, &size, NULL) && strlen(bytes) == size;
    return is_text ? skit_strdup(arena, bytes) : NULL;
}

static const char *side_of(const SkitHistory *h, size_t step, const char *side)
{
    const json_t *packed = json_object_get(json_array_get(h->steps, step), side);
    g_autofree char *text = skit_unpack(json_string_value(packed));
    return skit_strdup(h->arena, text);
}

/* A history that cannot be read is an empty one. */
static void read_steps(SkitHistory *h)
{
    const char *text = read_bytes(h->arena, h->history_path);
    json_auto_t *json = text ? json_loads(text, 0, NULL) : NULL;
    json_array_extend(h->steps, json_object_get(json, "steps"));
    h->done =
        MIN((size_t)json_integer_value(json_object_get(json, "done")), json_array_size(h->steps));
    if (h->done && skit_same(h->bytes, side_of(h, h->done - 1, "before")))
        h->done--;
}

bool skit_history_open(SkitHistory *h, SkitArena *arena, const char *path, const char *root,
                       SkitDiags *diags)
{
    *h = (SkitHistory){path, .steps = json_array(), .lock = -1, .arena = arena, .diags = diags};
    if (!skit_path_in_root(root, path, diags))
        return false;
    g_autofree char *real = realpath(path, NULL);
    g_autofree char *folder = g_path_get_dirname(real ? real : path);
    g_autofree char *name = g_path_get_basename(real ? real : path);
    h->history_path = skit_format(arena, "%s/.%s.undo", folder, name);
    if (!skit_path_in_root(root, h->history_path, diags))
        return false;

    /* The folder's lock outlasts a rename, leaves no file, and dies with its process. Where there
     * is none to be had, the check before writing still stands between two editors. */
    h->lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    h->locked = h->lock >= 0 && flock(h->lock, LOCK_EX) == 0;
    if (!h->locked && errno == EINTR) {
        skit_error(diags, skit_where_file(path), "edit.busy",
                   "interrupted while waiting for another editor");
        return false;
    }
    h->bytes = read_bytes(arena, path);
    read_steps(h);
    return true;
}

void skit_history_close(SkitHistory *h)
{
    json_decref(h->steps);
    if (h->lock >= 0) {
        flock(h->lock, LOCK_UN); /* A child that was forked meanwhile would hold it on. */
        close(h->lock);
    }
}

const char *skit_history_peek(const SkitHistory *h, bool undo, SkitDiags *diags)
{
    size_t step = undo ? h->done - 1 : h->done;
    const char *from = side_of(h, step, undo ? "after" : "before");
    const char *to = side_of(h, step, undo ? "before" : "after"), *verb = undo ? "undo" : "redo";
    if (to && skit_same(from, h->bytes))
        return to;
    if (diags && (!from || !to)) {
        skit_error(diags, skit_where_file(h->path),
                   undo ? "edit.nothing_to_undo" : "edit.nothing_to_redo", "there is nothing to %s",
                   verb);
    } else if (diags) {
        skit_error(diags, skit_where_file(h->path), "edit.changed_since",
                   "this file has been changed by hand since, and to %s would lose that", verb);
        skit_hint(diags, "take back that change first, or make a new edit instead");
    }
    return NULL;
}

bool skit_history_directed(const SkitHistory *h, bool undo)
{
    return json_is_true(json_object_get(json_array_get(h->steps, h->done - undo), "directed"));
}

/* Drafts and the history hold the Episode's words, so they are as private as it is. */
static mode_t mode_of(const SkitHistory *h)
{
    GStatBuf episode;
    return g_stat(h->path, &episode) == 0 ? episode.st_mode & 0666 : 0666;
}

/* Under the lock a draft can have one name, so the next edit clears away what a kill has left. */
static bool write_draft(const SkitHistory *h, const char *path, const char *text,
                        SkitOutput *output)
{
    *output = (SkitOutput){path};
    if (h->locked && h->bytes) {
        output->draft = g_strconcat(h->history_path, "-draft", NULL);
        g_unlink(output->draft);
    } else if (!skit_output_begin(output, path, h->diags)) {
        return false;
    }
    g_autoptr(GError) error = NULL;
    if (g_file_set_contents_full(output->draft, text, -1, G_FILE_SET_CONTENTS_DURABLE,
                                 (int)mode_of(h), &error))
        return true;
    return skit_report_unwritable(h->path, error->message, h->diags);
}

static bool write_history(const SkitHistory *h, const char *text)
{
    if (g_file_test(h->history_path, G_FILE_TEST_IS_SYMLINK))
        g_unlink(h->history_path); /* Whatever it leads to is not ours to replace. */
    g_chmod(h->history_path, mode_of(h));
    SkitOutput output;
    bool whole = write_draft(h, h->history_path, text, &output);
    return skit_output_finish(&output, whole, h->diags);
}

static bool write_steps(const SkitHistory *h)
{
    g_autofree char *text =
        skit_json_line(json_pack("{sI sO}", "done", (json_int_t)h->done, "steps", h->steps));
    return write_history(h, text);
}

/* A text editor takes no lock, so the file is looked at once more, at the last moment. */
static bool write_episode(SkitHistory *h, const char *text)
{
    SkitOutput output;
    bool whole = write_draft(h, h->path, text, &output);
    if (whole && g_strcmp0(read_bytes(h->arena, h->path), h->bytes) != 0) {
        skit_error(h->diags, skit_where_file(h->path), "edit.changed_since",
                   "another program saved this file while it was being edited");
        skit_hint(h->diags, "nothing was written; try again");
        whole = false;
    }
    if (!skit_output_finish(&output, whole, h->diags))
        return false;
    h->bytes = skit_strdup(h->arena, text);
    return true;
}

static void add_step(SkitHistory *h, const char *text, bool directed)
{
    while (json_array_size(h->steps) > h->done)
        json_array_remove(h->steps, h->done);
    g_autofree char *before = skit_pack(h->bytes), *after = skit_pack(text);
    json_array_append_new(
        h->steps, json_pack("{sb ss ss}", "directed", directed, "before", before, "after", after));
    size_t room = CLAMP(most_packed_bytes / (strlen(before) + strlen(after)), 1, most_steps);
    while (json_array_size(h->steps) > room)
        json_array_remove(h->steps, 0);
    h->done = json_array_size(h->steps);
}

bool skit_history_write(SkitHistory *h, const char *text, bool directed)
{
    if (!h->bytes || !*h->bytes)
        return write_episode(h, text);
    const char *old = read_bytes(h->arena, h->history_path);
    add_step(h, text, directed);
    if (!write_steps(h))
        return false;
    if (write_episode(h, text))
        return true;
    if (old)
        write_history(h, old);
    else
        g_unlink(h->history_path);
    return false;
}

bool skit_history_step(SkitHistory *h, bool undo, const char *text)
{
    h->done = undo ? h->done - 1 : h->done + 1;
    return undo ? write_episode(h, text) && write_steps(h)
                : write_steps(h) && write_episode(h, text);
}
