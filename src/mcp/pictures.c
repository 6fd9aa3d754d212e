/* The tools that answer with an image. */
#include <cairo.h>
#include <math.h>

#include "mcp/tools.h"

/* In base64 it stays under the megabyte that the strictest clients allow a result. */
enum { largest_png_bytes = 720000 };

enum { most_shots = 48 }; /* More, and nothing in a strip can be made out. */

static char *picture_path(const McpCall *call)
{
    return g_build_filename(call->scratch, "picture.png", NULL);
}

static cairo_status_t pour(void *bytes, const unsigned char *data, unsigned length)
{
    g_byte_array_append(bytes, data, length);
    return CAIRO_STATUS_SUCCESS;
}

/* Five bits a colour are hard to tell from eight, and pack into less than half the bytes. */
static void coarsen(cairo_surface_t *surface)
{
    const uint8_t kept = 0xf8, middle = 0x04;
    cairo_surface_flush(surface);
    uint8_t *bytes = cairo_image_surface_get_data(surface);
    size_t size = (size_t)cairo_image_surface_get_stride(surface) *
                  (size_t)cairo_image_surface_get_height(surface);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (bytes[i] & kept) | middle;
    cairo_surface_mark_dirty(surface);
}

static GBytes *smaller_png(cairo_surface_t *source, double scale)
{
    cairo_surface_t *small = cairo_image_surface_create(
        CAIRO_FORMAT_RGB24, (int)(cairo_image_surface_get_width(source) * scale),
        (int)(cairo_image_surface_get_height(source) * scale));
    cairo_t *pen = cairo_create(small);
    cairo_scale(pen, scale, scale);
    cairo_set_source_surface(pen, source, 0, 0);
    cairo_paint(pen);
    cairo_destroy(pen);
    coarsen(small);
    GByteArray *bytes = g_byte_array_new();
    cairo_surface_write_to_png_stream(small, pour, bytes);
    cairo_surface_destroy(small);
    return g_byte_array_free_to_bytes(bytes);
}

static void shrink_to_fit(GBytes **png, const char *path)
{
    const double step = 0.9; /* On top of what the bytes ask for, since they fall more slowly. */
    if (g_bytes_get_size(*png) <= largest_png_bytes)
        return;
    cairo_surface_t *source = cairo_image_surface_create_from_png(path);
    double scale = 1;
    while (g_bytes_get_size(*png) > largest_png_bytes) {
        g_bytes_unref(*png);
        *png = smaller_png(source, scale);
        scale *= step * sqrt((double)largest_png_bytes / (double)g_bytes_get_size(*png));
    }
    cairo_surface_destroy(source);
}

/* Takes what there is to say of the picture, and gives it back where it was `drawn`. */
static json_t *with_picture(McpCall *call, bool drawn, json_t *result)
{
    g_autofree char *path = picture_path(call);
    char *bytes = NULL;
    size_t size = 0;
    if (!drawn || !g_file_get_contents(path, &bytes, &size, NULL)) {
        json_decref(result);
        return NULL;
    }
    call->png = g_bytes_new_take(bytes, size);
    shrink_to_fit(&call->png, path);
    return result;
}

static json_t *see_still(McpCall *call)
{
    int32_t frame = mcp_integer(call->args, "frame");
    g_autofree char *path = picture_path(call);
    if (!mcp_open(call, mcp_text(call->args, "episode")) ||
        !skit_project_write_still(call->project, frame, path))
        return NULL;
    json_t *sample = mcp_parse(skit_project_sample_json(call->project, frame));
    json_t *result =
        json_pack("{si sO* sO*}", "frame", frame, "scene", json_object_get(sample, "scene"), "shot",
                  json_object_get(sample, "shot"));
    json_decref(sample);
    return with_picture(call, true, result);
}

const McpTool mcp_still_tool = {
    "see_still",
    "See a frame",
    "Shows one frame of the film as an image.",
    MCP_READS,
    (const McpParam[]){MCP_INPUT_PARAM,
                       {"frame", MCP_INTEGER, "From 0, at the film's start.", true},
                       MCP_SIZE_PARAM,
                       {0}},
    see_still,
};

/* Where the cue is, or how many shots there are. The library reports what is not there. */
static json_t *describe_strip(const json_t *outline, const SkitStripDesc *desc)
{
    const json_t *scenes = json_object_get(outline, "scenes");
    size_t shots = 0;
    for (size_t i = 0; i < json_array_size(scenes); i++) {
        const json_t *scene = json_array_get(scenes, i), *cues = json_object_get(scene, "cues");
        if (desc->scene && (size_t)desc->scene != i + 1)
            continue;
        shots += json_array_size(json_object_get(scene, "shots"));
        for (size_t k = 0; desc->cue && k < json_array_size(cues); k++)
            if (g_str_equal(mcp_text(json_array_get(cues, k), "id"), desc->cue))
                return json_pack("{sO sO}", "scene", json_object_get(scene, "id"), "cue",
                                 json_array_get(cues, k));
    }
    return json_pack("{sI}", "shotCount", (json_int_t)shots);
}

static json_t *see_strip(McpCall *call)
{
    g_autofree char *path = picture_path(call);
    if (!mcp_open(call, mcp_text(call->args, "episode")))
        return NULL;
    SkitStripDesc desc = {sizeof desc, path, mcp_scene(call), mcp_text(call->args, "cue")};
    json_t *outline = desc.scene < 0 ? NULL : mcp_parse(skit_project_outline_json(call->project));
    if (!outline)
        return NULL;
    json_t *result = describe_strip(outline, &desc);
    int32_t shots = mcp_integer(result, "shotCount");
    bool crowded = !desc.cue && !desc.scene && shots > most_shots &&
                   json_array_size(json_object_get(outline, "scenes")) > 1;
    json_decref(outline);
    if (crowded)
        mcp_error(call, "strip.too_long", "%d shots are too many for one image: give a \"scene\"",
                  shots);
    mcp_clip(result);
    return with_picture(call, !crowded && skit_project_write_strip(call->project, &desc), result);
}

const McpTool mcp_strip_tool = {
    "see_strip",
    "See a strip of frames",
    "Shows labelled frames in one image: eight across a cue, or else one for each shot. It is the "
    "quickest way to judge an edit.",
    MCP_READS,
    (const McpParam[]){MCP_INPUT_PARAM,
                       {"cue", MCP_STRING, "A cue's id. Ids repeat from scene to scene."},
                       MCP_SCENE_PARAM,
                       {0}},
    see_strip,
};

static json_t *see_cast(McpCall *call)
{
    g_autofree char *path = picture_path(call);
    const char *character = mcp_text(call->args, "character");
    bool drawn = mcp_open(call, mcp_text(call->args, "episode")) &&
                 skit_project_write_sheet(call->project, character, path);
    return with_picture(call, drawn,
                        json_pack("{ss}", "shows", character ? character : "the cast"));
}

const McpTool mcp_cast_tool = {
    "see_cast",
    "See the cast",
    "Shows a line-up of everybody as an image, or one character's model sheet.",
    MCP_READS,
    (const McpParam[]){MCP_INPUT_PARAM, {"character", MCP_STRING, "An id."}, {0}},
    see_cast,
};
