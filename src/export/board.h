/* The storyboard: a PDF with a picture of each shot, over its action and dialogue. */
#pragma once

#include <glib.h>

#include "base/file.h"
#include "base/progress.h"
#include "export/story.h"

typedef struct {
    const SkitStory *story;
    int picture_width, picture_height;
    /* The JPEG of a shot, counted through the story from 0. NULL after an error. */
    GBytes *(*picture)(void *user, size_t shot, SkitDiags *diags);
    void *user;
    SkitProgress progress;
} SkitBoardDesc;

/* Writes the output's draft. */
bool skit_board_write(const SkitBoardDesc *desc, const SkitOutput *output, SkitDiags *diags);
