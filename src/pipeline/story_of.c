#include "pipeline/story_of.h"

#include <glib.h>

static const char *made_heading(SkitArena *arena, const SkitTimedScene *timed)
{
    const char *words =
        skit_format(arena, "%s - %s", g_strdelimit(skit_strdup(arena, timed->set.id), "-_", ' '),
                    skit_time_of_day_names[timed->time]);
    return skit_adopt(arena, g_utf8_strup(words, -1));
}

static int by_start(const void *a, const void *b, void *unused G_GNUC_UNUSED)
{
    return ((const SkitAction *)a)->start_frame - ((const SkitAction *)b)->start_frame;
}

/* A caption that comes `from` a paragraph only repeats it. */
static void add_actions(SkitArena *arena, const SkitScene *written, SkitStoryScene *scene)
{
    SKIT_EACH (const SkitTimedCue, timed, scene->timed->cues) {
        const SkitCue *cue = SKIT_FIND(written->cues, timed->id);
        if (cue && cue->text && cue->type != SKIT_CUE_LINE &&
            !(cue->type == SKIT_CUE_CAPTION && cue->from))
            SKIT_PUSH(arena, scene->actions,
                      (SkitAction){timed->start_frame, timed->end_frame, cue->text,
                                   cue->type == SKIT_CUE_CAPTION});
    }
    g_qsort_with_data(scene->actions.items, (int)scene->actions.count, sizeof(SkitAction), by_start,
                      NULL);
}

SkitStory skit_story_of(SkitArena *arena, const SkitTimeline *timeline, SkitSpan frames,
                        int32_t first_number, const SkitEpisode *episode)
{
    SkitStory story = {timeline, frames};
    SKIT_EACH (const SkitTimedScene, timed, timeline->scenes) {
        if (timed->start_frame < frames.start_frame || timed->start_frame >= frames.end_frame)
            continue;
        const SkitScene *written = episode ? SKIT_FIND(episode->scenes, timed->id) : NULL;
        SkitStoryScene scene = {timed, first_number + (int32_t)story.scenes.count,
                                written && written->heading ? written->heading
                                                            : made_heading(arena, timed)};
        if (written)
            add_actions(arena, written, &scene);
        else
            SKIT_EACH (const SkitCaption, caption, timed->captions)
                SKIT_PUSH(
                    arena, scene.actions,
                    (SkitAction){caption->start_frame, caption->end_frame, caption->text, true});
        SKIT_PUSH(arena, story.scenes, scene);
    }
    return story;
}
