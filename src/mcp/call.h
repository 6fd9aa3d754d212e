/* One call of a tool: its arguments, its project, and the making of its result. */
#pragma once

#include "mcp/json.h"
#include "skit/skit.h"

typedef struct {
    SkitProjectDesc settings;
    json_t *args;
    const char *scratch;            /* A folder under the root, which mcp_open makes. */
    void (*input_read)(void *user); /* Or NULL. The user is that of the settings. */

    SkitDiags *diags;
    json_t *errors; /* Ours, in the same form as the library's. */
    SkitProject *project;
    char *input;
    bool with_notes; /* Other calls keep to errors and warnings. */
    GBytes *png;     /* To go with the result. */
} McpCall;

void mcp_begin(McpCall *call);

/* Takes what the tool made, which is NULL after an error or has `passed` false, and gives the
 * `tools/call` result. It adds the first few diagnostics, unless the tool has listed them itself.
 */
json_t *mcp_end(McpCall *call, json_t *made);

/* The result of a call that could not be run. */
json_t *mcp_failure(const char *code, const char *message);

/* Always NULL. */
void *mcp_error(McpCall *call, const char *code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Those so far, the worst first. */
json_t *mcp_diagnostics(const McpCall *call);

/* Closes the project, and forgets what has been said of it. */
void mcp_start_again(McpCall *call);

/* Opens `input` as the call's project, at any `size` in the arguments. */
bool mcp_open(McpCall *call, const char *input);

/* The number of the arguments' `scene` in the open project: 0 for none, and -1 after an error. */
int32_t mcp_scene(McpCall *call);

/* The path with another ending in place of one such as .fountain or .episode.json, for g_free. */
char *mcp_sibling(const char *path, const char *ending);
bool mcp_ends_in(const char *path, const char *ending); /* In any case. */
bool mcp_is_script(const char *path);
