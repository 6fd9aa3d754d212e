/* Shares tasks that draw among threads, each with a painter of its own. */
#pragma once

#include "media/spool.h"
#include "pipeline/painter.h"

/* One thread's tools. What is on its spool lasts until the crew is freed. */
typedef struct {
    struct SkitCrew *crew;
    SkitPainter *painter;
    SkitSpool *spool; /* Beside the picture's path, whose folder must be there. */
    SkitDiags *diags;
} SkitHand;

typedef struct {
    const SkitPictureDesc *picture;
    int jobs;
    size_t task_count, frame_count; /* The second is what progress is counted in. */
    bool (*task)(void *user, SkitHand *hand, size_t index);
    void *user;
} SkitCrewDesc;

typedef struct SkitCrew SkitCrew;

/* Returns when every task is done. NULL after an error, or with none where the picture's progress
 * asked to stop. */
SkitCrew *skit_crew_run(const SkitCrewDesc *desc, SkitDiags *diags);
void skit_crew_free(SkitCrew *crew);

/* As skit_paint, and counts a frame as done. False too once the crew has been stopped. */
bool skit_hand_paint(SkitHand *hand, int32_t frame, SkitPixels *pixels);
