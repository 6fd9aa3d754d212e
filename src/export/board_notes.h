/* What a storyboard says under a shot. */
#pragma once

#include "export/story.h"

typedef enum { SKIT_BOARD_ACTION, SKIT_BOARD_SPEAKER, SKIT_BOARD_SPEECH } SkitBoardNoteKind;

typedef struct {
    SkitBoardNoteKind kind;
    const char *text;
} SkitBoardNote;
typedef SKIT_LIST(SkitBoardNote) SkitBoardNotes;

/* In order of time. Each paragraph and speech of the scene is under exactly one of its shots, and a
 * later shot that a speech runs on into names the speaker. */
SkitBoardNotes skit_board_notes(SkitArena *arena, const SkitStory *story,
                                const SkitStoryScene *scene, const SkitShot *shot);
