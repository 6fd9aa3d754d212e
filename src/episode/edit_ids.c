/* Names for the rows that ops add: the lowest of u01, u02... or shot01, shot02... that is free. */
#include <glib.h>

#include "episode/edit_ops.h"

static const char *unused_id(SkitArena *arena, const char *prefix, const GPtrArray *used)
{
    g_autofree bool *taken = g_new0(bool, used->len + 2);
    for (guint i = 0; i < used->len; i++) {
        const char *id = used->pdata[i];
        if (!id || !g_str_has_prefix(id, prefix))
            continue;
        const char *digits = id + strlen(prefix);
        guint64 number = 0;
        bool padded_to_two = strlen(digits) == 2 || (strlen(digits) > 2 && *digits != '0');
        if (padded_to_two && g_ascii_string_to_unsigned(digits, 10, 1, used->len, &number, NULL))
            taken[number] = true;
    }
    size_t number = 1;
    while (taken[number])
        number++;
    return skit_format(arena, "%s%02zu", prefix, number);
}

const char *skit_edit_unused_cue_id(const SkitEdit *e)
{
    g_autoptr(GPtrArray) used = g_ptr_array_new();
    SKIT_EACH (const SkitCue, cue, e->scene->cues)
        g_ptr_array_add(used, (char *)cue->id);
    SKIT_EACH (const SkitRemoval, gone, e->removals)
        if (skit_same(gone->scene, e->scene->id))
            g_ptr_array_add(used, (char *)gone->id);
    return unused_id(e->arena, "u", used);
}

const char *skit_edit_unused_shot_id(const SkitEdit *e)
{
    g_autoptr(GPtrArray) used = g_ptr_array_new();
    SKIT_EACH (const SkitShotRequest, shot, e->scene->shots)
        g_ptr_array_add(used, (char *)shot->id);
    return unused_id(e->arena, "shot", used);
}
