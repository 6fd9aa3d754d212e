/* Calls under way. Each runs in a process of its own, so the server answers while a film renders,
 * gets all of a call's memory back, and outlives a crash in a graphics driver.
 *
 * Calls take effect in the order in which they came: the next starts only when the one before has
 * read its input or, if it changes a document, has finished. */
#pragma once

#include <poll.h>

#include "mcp/tools.h"

enum { MCP_MOST_JOBS = 4 }; /* At once. Others wait. */

typedef struct McpJobs McpJobs;

typedef struct {
    json_t *id;
    const McpTool *tool;
    json_t *args; /* It and the id must last until `done`. */
    /* Each of these takes its JSON. `done` is called once, with NULL for a cancelled call. */
    void *user;
    void (*progress)(void *user, json_t *progress);
    void (*done)(void *user, json_t *result);
} McpJobDesc;

/* A job's process closes the `private` descriptors. Both pointers must outlive the jobs. */
McpJobs *mcp_jobs_new(const SkitProjectDesc *settings, const int *private, size_t private_count);
void mcp_jobs_free(McpJobs *jobs); /* Once it is idle. */

void mcp_jobs_add(McpJobs *jobs, const McpJobDesc *desc);
bool mcp_jobs_has(const McpJobs *jobs, const json_t *id);
bool mcp_jobs_idle(const McpJobs *jobs);

/* With NULL, all of them. */
void mcp_jobs_cancel(McpJobs *jobs, const json_t *id);

/* No more will come, so from now on lengthy calls are given only a few seconds. */
void mcp_jobs_wind_down(McpJobs *jobs);

/* Fills in up to MCP_MOST_JOBS things to wait for, and says how many. */
size_t mcp_jobs_watch(const McpJobs *jobs, struct pollfd *waits);

/* Passes on what the processes have said, ends those that are overdue, and starts the next. */
void mcp_jobs_tend(McpJobs *jobs);
