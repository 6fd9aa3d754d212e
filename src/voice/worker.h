/* A process that speaks one line. Flite cannot run on two threads, and ends its process when it
 * fails; and a fresh process remembers nothing of the line before, as eSpeak NG would. */
#pragma once

#include <glib.h>

#include "voice/nursery.h"
#include "voice/speech.h"

/* Its workers can speak any recipe that exists by now. */
SkitNursery *skit_worker_nursery(void);

typedef struct {
    SkitNursery *nursery;
    const SkitRecipe *recipe;
    uint64_t key;
    SkitChild child; /* Its pipe is readable once the line is spoken, or it is dead. */
} SkitWorker;

/* Fills in the child. */
bool skit_worker_start(SkitWorker *worker, SkitSpeechFiles files, SkitDiags *diags);

/* Waits for a whole take file (voice/take_file.h). NULL, and an error, where the worker died. */
GBytes *skit_worker_finish(SkitWorker *worker, SkitDiags *diags);

void skit_worker_abandon(SkitWorker *worker);

/* Reports an error that quotes the line and gives its place: `cannot say "...": reason`. */
void skit_report_unsaid(const SkitRecipe *recipe, const char *code, const char *reason,
                        SkitDiags *diags);
