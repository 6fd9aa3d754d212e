#include "export/board_notes.h"

#include <glib.h>

#include "timeline/keys.h"

/* What starts just ahead of a cut belongs to the shot after it. */
static int32_t settled_frame(const SkitStory *story, SkitSpan span)
{
    return span.start_frame +
           MIN((span.end_frame - span.start_frame) / 2, story->timeline->fps / 2);
}

static const SkitShot *home_of(const SkitStory *story, const SkitStoryScene *scene, SkitSpan span)
{
    size_t begun = SKIT_BEGUN(scene->timed->shots, settled_frame(story, span));
    return &scene->timed->shots.items[MAX(begun, 1) - 1];
}

static void add_line(SkitArena *arena, const SkitStory *story, const SkitStoryScene *scene,
                     const SkitShot *shot, const SkitLine *line, SkitBoardNotes *notes)
{
    const SkitShot *home = home_of(story, scene, (SkitSpan){line->start_frame, line->end_frame});
    bool runs_on = home < shot && line->end_frame - shot->start_frame > story->timeline->fps / 2;
    if (home != shot && !runs_on)
        return;
    g_autofree char *name = g_utf8_strup(skit_story_name(story, line->character), -1);
    const char *speaker = skit_format(arena, "%s%s%s", name, line->offscreen ? " (O.S.)" : "",
                                      runs_on ? " (CONT’D)" : "");
    SKIT_PUSH(arena, *notes, (SkitBoardNote){SKIT_BOARD_SPEAKER, speaker});
    if (!runs_on)
        SKIT_PUSH(arena, *notes, (SkitBoardNote){SKIT_BOARD_SPEECH, line->text});
}

SkitBoardNotes skit_board_notes(SkitArena *arena, const SkitStory *story,
                                const SkitStoryScene *scene, const SkitShot *shot)
{
    SkitBoardNotes notes = {0};
    const SkitTimedScene *timed = scene->timed;
    size_t said = 0;
    SKIT_EACH (const SkitAction, action, scene->actions) {
        if (home_of(story, scene, (SkitSpan){action->start_frame, action->end_frame}) != shot)
            continue;
        while (said < timed->lines.count &&
               timed->lines.items[said].start_frame < action->start_frame)
            add_line(arena, story, scene, shot, &timed->lines.items[said++], &notes);
        if (action->lettered)
            SKIT_PUSH(arena, notes, (SkitBoardNote){SKIT_BOARD_SPEAKER, "ON SCREEN"});
        SKIT_PUSH(arena, notes,
                  (SkitBoardNote){action->lettered ? SKIT_BOARD_SPEECH : SKIT_BOARD_ACTION,
                                  action->text});
    }
    while (said < timed->lines.count)
        add_line(arena, story, scene, shot, &timed->lines.items[said++], &notes);
    return notes;
}
