/* The tools. An argument is described once, and both its schema and its check come from that row.
 * The schemas of Skit's own documents and ops come from the library's field tables. */
#pragma once

#include "mcp/call.h"

typedef enum {
    MCP_STRING,
    MCP_INTEGER,
    MCP_BOOLEAN,
    MCP_SCENE, /* An id, or a number from 1. */
    MCP_OPS,
} McpKind;

typedef struct {
    const char *key;
    McpKind kind;
    const char *doc;
    bool required;
    const char *const *choices; /* NULL-ended. */
    int least;
} McpParam;

typedef enum {
    MCP_READS,
    MCP_EDITS,       /* It changes a document that later calls read. */
    MCP_MAKES_FILES, /* Films and the like, which may take long. */
} McpEffect;

typedef struct {
    const char *name, *title, *description;
    McpEffect effect;
    const McpParam *params; /* Ended by one with no key. */
    /* Its arguments have been checked. The result is an object, or NULL after an error. */
    json_t *(*run)(McpCall *call);
    json_t *(*output_schema)(void); /* Or NULL. */
} McpTool;

// clang-format off
#define MCP_EPISODE_PARAM {"episode", MCP_STRING, "An .episode.json.", true}
#define MCP_INPUT_PARAM                                                                            \
    {"episode", MCP_STRING, "An .episode.json; or a script, which has no edits.", true}
#define MCP_SCENE_PARAM {"scene", MCP_SCENE, "Only this scene: its id, or its number from 1."}
#define MCP_SIZE_PARAM                                                                             \
    {"size", MCP_STRING, "Such as 640x360. Shots are framed for its shape. Default 1280x720."}
#define MCP_DRY_RUN_PARAM {"dryRun", MCP_BOOLEAN, "Report the change, and write nothing."}
#define MCP_OFFSET_PARAM {"offset", MCP_INTEGER, "The nextOffset of the page before."}
// clang-format on

extern const McpTool mcp_direct_tool, mcp_edit_tool, mcp_undo_tool, mcp_edits_tool;
extern const McpTool mcp_outline_tool, mcp_check_tool, mcp_stock_tool;
extern const McpTool mcp_still_tool, mcp_strip_tool, mcp_cast_tool;
extern const McpTool mcp_render_tool, mcp_export_tool;
extern const McpTool mcp_find_tool, mcp_read_tool;

/* What an assistant is told of the server as a whole. */
extern const char mcp_instructions[];

const McpTool *mcp_tool_named(const char *name); /* NULL where there is none. */
json_t *mcp_tools_json(const SkitProjectDesc *settings);

/* A `tools/call` result, whether or not the tool did its work. */
json_t *mcp_run_tool(const McpTool *tool, McpCall *call);

/* The library's schema of this kind of document, to go inside one of ours. */
json_t *mcp_library_schema(const char *kind);
