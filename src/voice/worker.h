/* A process that speaks one line. Flite cannot run on two threads, and ends its process when it
 * fails; and a fresh process remembers nothing of the line before, as eSpeak NG would. */
#pragma once

#include <glib.h>
#include <sys/types.h>

#include "voice/speech.h"

typedef struct {
    const SkitRecipe *recipe;
    uint64_t key;
    pid_t pid;
    int pipe; /* Readable once the line is spoken, or the worker is dead. */
} SkitWorker;

bool skit_worker_start(SkitWorker *worker, const SkitRecipe *recipe, uint64_t key,
                       SkitSpeechFiles files, SkitDiags *diags);

/* Waits for a whole take file (voice/take_file.h). NULL, and an error, where the worker died. */
GBytes *skit_worker_finish(SkitWorker *worker, SkitDiags *diags);

void skit_worker_abandon(SkitWorker *worker);

/* Reports an error that quotes the line and gives its place: `cannot say "...": reason`. */
void skit_report_unsaid(const SkitRecipe *recipe, const char *code, const char *reason,
                        SkitDiags *diags);
