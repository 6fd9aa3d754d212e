/* The tools that write films and exports. */
#include <glib/gstdio.h>

#include "mcp/tools.h"
#include "skit/export.h"

/* A part of the film is not given the whole film's name. */
static char *output_path(const McpCall *call, int32_t scene, const char *ending)
{
    const char *given = mcp_text(call->args, "output");
    if (given)
        return g_strdup(given);
    int32_t start = mcp_integer(call->args, "startFrame"),
            end = mcp_integer(call->args, "endFrame");
    g_autoptr(GString) tail = g_string_new(NULL);
    if (scene)
        g_string_append_printf(tail, "-scene-%d", scene);
    if (start || end)
        g_string_append_printf(tail, "-from-%d", start);
    return mcp_sibling(call->input, g_string_append(tail, ending)->str);
}

static json_t *describe_output(const char *path)
{
    GStatBuf status;
    bool is_file = g_stat(path, &status) == 0 && S_ISREG(status.st_mode);
    return json_pack("{ss so*}", "output", path, "bytes",
                     is_file ? json_integer(status.st_size) : NULL);
}

static json_t *render(McpCall *call)
{
    int32_t scene = mcp_open(call, mcp_text(call->args, "episode")) ? mcp_scene(call) : -1;
    if (scene < 0)
        return NULL;
    g_autofree char *path = output_path(call, scene, ".mp4");
    SkitRenderDesc desc = {
        .size = sizeof desc,
        .path = path,
        .scene = scene,
        .first_frame = mcp_integer(call->args, "startFrame"),
        .end_frame = mcp_integer(call->args, "endFrame"),
        .draft = mcp_flag(call->args, "draft"),
        .subtitles = mcp_flag(call->args, "subtitles"),
    };
    return skit_project_render(call->project, &desc) ? describe_output(path) : NULL;
}

const McpTool mcp_render_tool = {
    "render",
    "Render the film",
    "Writes the film, with voices and sound, in place of any file of that name. It reports "
    "progress, and if cancelled leaves no file. A minute of film takes some seconds; after an "
    "edit, only what changed is drawn again.",
    MCP_MAKES_FILES,
    (const McpParam[]){
        MCP_INPUT_PARAM,
        {"output", MCP_STRING,
         "An .mp4, .webm or .gif, or PNGs as in frames/%04d.png. Default NAME.mp4."},
        MCP_SCENE_PARAM,
        {"startFrame", MCP_INTEGER, "With a scene, both frames count from its start."},
        {"endFrame", MCP_INTEGER, "The first frame to leave out.", .least = 1},
        MCP_SIZE_PARAM,
        {"draft", MCP_BOOLEAN, "Quicker, rougher and larger."},
        {"subtitles", MCP_BOOLEAN, "Burn them into the picture."},
        {0},
    },
    render,
};

static json_t *export(McpCall *call)
{
    static const char *const endings[] = {
        [SKIT_EXPORT_SRT] = ".srt",     [SKIT_EXPORT_VTT] = ".vtt",   [SKIT_EXPORT_OTIO] = ".otio",
        [SKIT_EXPORT_STEMS] = "-stems", [SKIT_EXPORT_BOARD] = ".pdf",
    };
    SkitExportFormat format = skit_export_format_named(mcp_text(call->args, "format"));
    int32_t scene = mcp_open(call, mcp_text(call->args, "episode")) ? mcp_scene(call) : -1;
    if (scene < 0)
        return NULL;
    /* So that a slip cannot put subtitles in a script's place. */
    g_autofree char *path = output_path(call, scene, endings[format]);
    if (format != SKIT_EXPORT_STEMS && !mcp_ends_in(path, endings[format]))
        return mcp_error(call, "argument.invalid", "\"output\" must end in %s", endings[format]);
    SkitExportDesc desc = {sizeof desc, path, format, scene,
                           .with_media = mcp_flag(call->args, "withMedia")};
    return skit_project_export(call->project, &desc) ? describe_output(path) : NULL;
}

const McpTool mcp_export_tool = {
    "export",
    "Export for other programs",
    "Writes subtitles (srt, vtt), an OpenTimelineIO cut (otio), a folder of WAV stems, or a "
    "storyboard PDF (board), in place of any of that name.",
    MCP_MAKES_FILES,
    (const McpParam[]){
        MCP_INPUT_PARAM,
        {"format", MCP_STRING, NULL, true,
         (const char *const[]){"srt", "vtt", "otio", "stems", "board", NULL}},
        {"output", MCP_STRING, "By default it is named after the episode."},
        MCP_SCENE_PARAM,
        {"withMedia", MCP_BOOLEAN, "With otio, also write the film and the stems that it plays."},
        {0},
    },
    export,
};
