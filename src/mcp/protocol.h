/* JSON-RPC, and the two generations of MCP on top of it: one that opens with `initialize`, and one
 * in which every request says its own version. */
#pragma once

#include "mcp/jobs.h"

typedef struct {
    const SkitProjectDesc *settings;
    McpJobs *jobs;
    GString *output;    /* Whole lines that the client has yet to be sent. */
    const char *agreed; /* The version that `initialize` settled on, or NULL. */
} McpSession;

/* One line from the client. Its answer is added to the output, now or when its tool is done. */
void mcp_receive(McpSession *session, const char *line, size_t length);

void mcp_refuse_overlong(McpSession *session, int limit_mb);
