/* The cut as OpenTimelineIO, to carry on with in a video editor. */
#pragma once

#include "export/stems.h"

typedef struct {
    const SkitStory *story;
    SkitStemFiles stems;
    /* All from the working folder. The references are written from the first. */
    const char *path, *film, *stems_folder;
} SkitOtioDesc;

const char *skit_otio_text(SkitArena *arena, const SkitOtioDesc *desc);
