/* Edits to an Episode on disk. The file is written only once every op has been applied. */
#include <glib.h>

#include "base/file.h"
#include "base/json.h"
#include "episode/edit.h"
#include "skit/edit.h"

static bool apply_op(SkitArena *arena, SkitEpisode *episode, const char *text, size_t number,
                     SkitDiags *diags)
{
    const char *name = skit_format(arena, "op %zu", number);
    json_t *op = skit_json_parse(text, name, diags);
    bool applied = op && skit_episode_edit(arena, episode, op, skit_where_file(name), diags);
    json_decref(op);
    return applied;
}

bool skit_edit_episode(const char *path, const char *const *ops, size_t op_count, SkitDiags *diags)
{
    SkitArena *arena = skit_arena_new();
    const char *text = skit_read_text(arena, path, diags);
    SkitEpisode *episode = text ? skit_episode_read(arena, text, path, diags) : NULL;
    bool whole = episode != NULL;
    for (size_t i = 0; whole && i < op_count; i++)
        whole = apply_op(arena, episode, ops[i], i + 1, diags);
    if (whole) {
        g_autofree char *edited = skit_json_text(skit_json_write(&skit_episode_record, episode));
        whole = skit_write_file(path, edited, strlen(edited), diags);
    }
    skit_arena_free(arena);
    return whole;
}
