#include "export/story.h"

#include <glib.h>

const char *skit_story_title(const SkitStory *story)
{
    return story->timeline->title ? story->timeline->title : "Untitled";
}

const char *skit_story_name(const SkitStory *story, const char *id)
{
    const SkitCharacter *who = SKIT_FIND(story->timeline->library.characters, id);
    return who && who->name ? who->name : id;
}

const char *skit_shot_number(SkitArena *arena, const SkitStoryScene *scene, const SkitShot *shot)
{
    return skit_format(arena, "%d.%td", scene->number, shot - scene->timed->shots.items + 1);
}

const char *skit_shot_subjects(SkitArena *arena, const SkitStory *story, const SkitShot *shot)
{
    GString *names = g_string_new(NULL);
    SKIT_EACH (const char *const, id, shot->subjects)
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", skit_story_name(story, *id));
    return skit_adopt(arena, g_string_free(names, FALSE));
}
