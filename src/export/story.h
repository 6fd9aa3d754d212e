/* The scenes that are exported, with the script's words that a Timeline does not keep. */
#pragma once

#include "timeline/timeline.h"

/* A paragraph of action, or a caption. Its frames count from its scene's start. */
typedef struct {
    int32_t start_frame, end_frame;
    const char *text;
    bool lettered; /* It is written on the screen. */
} SkitAction;

typedef struct {
    const SkitTimedScene *timed;
    int32_t number; /* From 1, in the whole episode. */
    const char *heading;
    SKIT_LIST(SkitAction) actions; /* In order of time. */
} SkitStoryScene;

typedef struct {
    const SkitTimeline *timeline;
    SkitSpan frames; /* Those of the scenes. An export's times count from the first. */
    SKIT_LIST(SkitStoryScene) scenes;
} SkitStory;

const char *skit_story_title(const SkitStory *story);

/* A character's name, else the id. */
const char *skit_story_name(const SkitStory *story, const char *id);

/* "3.2" is the second shot of scene 3. */
const char *skit_shot_number(SkitArena *arena, const SkitStoryScene *scene, const SkitShot *shot);

/* Whom it is framed on, as "Otto, Chief". Empty for a shot of the place. */
const char *skit_shot_subjects(SkitArena *arena, const SkitStory *story, const SkitShot *shot);
