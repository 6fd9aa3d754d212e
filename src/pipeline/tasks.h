/* Threads that take numbered tasks, in order, until none is left. */
#pragma once

#include <stdatomic.h>

#include "base/diag.h"

typedef struct {
    size_t task_count;
    size_t hand_count; /* The most threads. A task is told which of them, from 0, it is on. */
    bool (*run)(void *user, size_t hand, size_t task, SkitDiags *diags);
    void *user;
    /* No task starts once this is set, and one that fails sets it. Several sets may share it. */
    atomic_bool *stop;
    /* Optional: called ten times a second while they are waited for, on the waiting thread. */
    void (*tick)(void *user);
} SkitTasksDesc;

typedef struct SkitTasks SkitTasks;

SkitTasks *skit_tasks_start(const SkitTasksDesc *desc);

/* Waits for them, frees them, and says whether they went unstopped. A full disk fails every thread
 * and is one fault, so only the errors of the first to fail are passed on. */
bool skit_tasks_finish(SkitTasks *tasks, SkitDiags *diags);
