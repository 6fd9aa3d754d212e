/* The process in which one call runs. It tells the server how it is doing in lines of JSON, each an
 * object with one of the keys below, and stops its work at SIGTERM. */
#pragma once

#include <sys/types.h>

#include "mcp/tools.h"

#define MCP_HAS_INPUT "hasInput"
#define MCP_PROGRESS "progress"
#define MCP_RESULT "result"

/* For a process that the `server` has just forked, with the stopping signals blocked. */
_Noreturn void mcp_work(const SkitProjectDesc *settings, const McpTool *tool, json_t *args,
                        pid_t server, int pipe);

/* Whatever temporary files that process left. */
void mcp_remove_scratch(const SkitProjectDesc *settings, pid_t worker);
