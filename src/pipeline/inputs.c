#include "pipeline/inputs.h"

#include <glib.h>

#include "base/file.h"
#include "pipeline/lines.h"

static void add(SkitProject *p, const char *name)
{
    if (name)
        SKIT_PUSH(p->arena, p->assets,
                  skit_format(p->arena, "%s/%s", skit_project_show_folder(p), name));
}

static void add_sounds(SkitProject *p, const SkitShow *show)
{
    SKIT_EACH (const SkitEffect, row, show->sounds)
        add(p, row->file);
    SKIT_EACH (const SkitEffect, row, show->music)
        add(p, row->file);
}

static void add_shows(SkitProject *p, const SkitShow *show)
{
    add_sounds(p, show);
    SkitPictureUses uses = skit_picture_uses(p->arena, show);
    SKIT_EACH (const SkitPictureUse, use, uses)
        add(p, use->id);
    SkitStrings recordings = skit_recordings_in(p, show->recordings);
    SKIT_EACH (const char *, name, recordings)
        add(p, *name);
}

static void add_timelines(SkitProject *p, const SkitTimeline *timeline)
{
    add_sounds(p, &timeline->library);
    SKIT_EACH (const SkitTimedScene, scene, timeline->scenes) {
        SKIT_EACH (const SkitLine, line, scene->lines) {
            add(p, line->recipe.recording);
            add(p, line->recipe.mouth_cues);
        }
    }
}

static void list_assets(SkitProject *p)
{
    const SkitShow *show = skit_project_written_show(p);
    if (show)
        add_shows(p, show);
    if (p->timeline)
        add_timelines(p, p->timeline);
    p->assets_listed = true;
}

bool skit_project_reads(SkitProject *p, const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return false;
    if (!p->assets_listed)
        list_assets(p);
    SKIT_EACH (const char *, asset, p->assets)
        if (skit_same_file(path, *asset))
            return true;
    return skit_same_file(path, p->desc.input) || skit_same_file(path, p->desc.show);
}
