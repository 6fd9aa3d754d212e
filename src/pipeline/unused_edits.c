#include "pipeline/unused_edits.h"

#include "base/file.h"
#include "base/json.h"
#include "episode/changes.h"
#include "episode/directed.h"

static size_t count_edits(const char *path, const char *root)
{
    SkitDiags *unheard = skit_diags_new();
    SkitArena *arena = unheard->arena;
    bool there =
        skit_path_in_root(root, path, unheard) && g_file_test(path, G_FILE_TEST_IS_REGULAR);
    const char *text = there ? skit_read_text(arena, path, unheard) : NULL;
    const SkitEpisode *episode = text ? skit_episode_read(arena, text, path, unheard) : NULL;
    const SkitEpisode *directed = episode ? skit_episode_as_directed(arena, episode) : NULL;
    json_auto_t *before = directed ? skit_json_write(&skit_episode_record, directed) : NULL;
    json_auto_t *after = directed ? skit_json_write(&skit_episode_record, episode) : NULL;
    size_t count = directed ? skit_changes_between(arena, before, after).count : 0;
    skit_diags_free(unheard);
    return count;
}

void skit_project_warn_of_unused_edits(SkitProject *p)
{
    const char *script = p->desc.input, *ending = strrchr(script, '.');
    if (!p->script || !ending)
        return;
    g_autofree char *path = g_strdup_printf("%.*s.episode.json", (int)(ending - script), script);
    size_t count = count_edits(path, p->desc.root);
    if (!count)
        return;
    skit_warn(p->diags, skit_where_file(script), "edit.not_used",
              "%s has %zu edit%s, which a film made from the script leaves out", path, count,
              count == 1 ? "" : "s");
    skit_hint(p->diags, "give that file instead; after a rewrite, first run: skit direct %s -o %s",
              script, path);
}
