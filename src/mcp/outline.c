/* read_outline: as much of the library's outline as was asked for, and fits on a page. */
#include "mcp/tools.h"

static void drop(json_t *object, const char *const *keys)
{
    for (; *keys; keys++)
        json_object_del(object, *keys);
}

#define DROP(object, ...) drop(object, (const char *const[]){__VA_ARGS__, NULL})

static void keep_if(json_t *rows, bool (*wanted)(json_t *row, const void *user), const void *user)
{
    for (size_t i = json_array_size(rows); i-- > 0;)
        if (!wanted(json_array_get(rows, i), user))
            json_array_remove(rows, i);
}

static bool has_number(json_t *scene, const void *number)
{
    return mcp_integer(scene, "number") == *(const int32_t *)number;
}

static bool mentions(json_t *row, const void *words)
{
    return mcp_mentions(row, words);
}

static bool keep_mentions(json_t *scene, const void *words)
{
    DROP(scene, "cast", "props", "places", "shots");
    keep_if(json_object_get(scene, "cues"), mentions, words);
    return mcp_mentions(scene, words);
}

static bool is_in(json_t *row, const void *rows)
{
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (json_array_get(rows, i) == row)
            return true;
    return false;
}

/* A long outline is paged as one list, of each scene's cues and then its shots. A scene with none
 * of those stands in the list itself. */
static json_t *flatten(json_t *scenes)
{
    json_t *rows = json_array();
    for (size_t i = 0; i < json_array_size(scenes); i++) {
        json_t *scene = json_array_get(scenes, i);
        size_t before = json_array_size(rows);
        json_array_extend(rows, json_object_get(scene, "cues"));
        json_array_extend(rows, json_object_get(scene, "shots"));
        if (json_array_size(rows) == before)
            json_array_append(rows, scene);
    }
    return rows;
}

static bool keep_rows(json_t *scene, const void *page)
{
    json_t *cues = json_object_get(scene, "cues"), *shots = json_object_get(scene, "shots");
    keep_if(cues, is_in, page);
    keep_if(shots, is_in, page);
    return json_array_size(cues) || json_array_size(shots) || is_in(scene, page);
}

/* Each row may bring its scene's own fields with it, so rows get less than the whole page. */
static void keep_page(json_t *outline, int32_t offset)
{
    json_t *scenes = json_object_get(outline, "scenes"), *page = flatten(scenes);
    size_t next = mcp_keep_page(page, (size_t)offset, MCP_PAGE_BYTES * 3 / 4);
    keep_if(scenes, keep_rows, page);
    if (next)
        json_object_set_new(outline, "nextOffset", json_integer((json_int_t)next));
    json_decref(page);
}

static void list_scenes_only(json_t *outline)
{
    json_t *scenes = json_object_get(outline, "scenes");
    for (size_t i = 0; i < json_array_size(scenes); i++)
        DROP(json_array_get(scenes, i), "props", "places", "shots", "cues");
    json_object_set_new(outline, "note",
                        json_string("For cues and shots, ask again with a scene, or with find."));
}

static bool has_id(json_t *row, const void *id)
{
    return g_str_equal(mcp_text(row, "id"), id);
}

static json_t *describe_character(McpCall *call, json_t *outline, const char *id)
{
    json_t *characters = json_object_get(outline, "characters");
    keep_if(characters, has_id, id);
    json_array_clear(json_object_get(outline, "scenes"));
    if (json_array_size(characters))
        return outline;
    json_decref(outline);
    return mcp_error(call, "character.unknown", "there is no character with the id \"%s\"", id);
}

static json_t *describe_scenes(McpCall *call, json_t *outline, int32_t number)
{
    json_t *scenes = json_object_get(outline, "scenes");
    const char *words = mcp_text(call->args, "find");
    size_t count = json_array_size(scenes);
    if ((size_t)number > count) {
        json_decref(outline);
        return mcp_error(call, "scene.out_of_range",
                         "there is no scene %d: this episode has scenes 1 to %zu", number, count);
    }
    json_object_del(outline, "characters"); /* Each scene names its own. */
    if (number)
        keep_if(scenes, has_number, &number);
    if (words)
        keep_if(scenes, keep_mentions, words);
    else if (json_array_size(scenes) > 1 && mcp_json_size(scenes) > MCP_PAGE_BYTES * 3 / 4)
        list_scenes_only(outline);
    keep_page(outline, mcp_integer(call->args, "offset"));
    mcp_clip(outline);
    return outline;
}

static json_t *read_outline(McpCall *call)
{
    const char *character = mcp_text(call->args, "character");
    int32_t number = mcp_open(call, mcp_text(call->args, "episode")) ? mcp_scene(call) : -1;
    json_t *outline = number < 0 ? NULL : mcp_parse(skit_project_outline_json(call->project));
    if (!outline)
        return NULL;
    return character ? describe_character(call, outline, character)
                     : describe_scenes(call, outline, number);
}

static json_t *outline_schema(void)
{
    json_t *schema = mcp_library_schema("outline");
    json_object_update_new(json_object_get(schema, "properties"),
                           json_pack("{s{ss} s{ss} s{ss} s{ss}}", "note", "type", "string",
                                     "nextOffset", "type", "integer", "diagnostics", "type",
                                     "array", "moreDiagnostics", "type", "integer"));
    json_object_del(schema, "required"); /* A refusal has only diagnostics. */
    return schema;
}

const McpTool mcp_outline_tool = {
    "read_outline",
    "Read an episode's outline",
    "Gives each scene's cast, props and places, its cues with their ids, fields and frames, and "
    "its shots. A field at its default is left out. A long episode gives only its scenes: ask "
    "again with `scene` or `find`. The first call speaks every line, which takes a minute for a "
    "feature film.",
    MCP_READS,
    (const McpParam[]){
        MCP_INPUT_PARAM,
        MCP_SCENE_PARAM,
        {"find", MCP_STRING, "Only cues that hold this text: spoken words, an id, or a type."},
        {"character", MCP_STRING, "This character's look and voice, in place of the scenes."},
        MCP_OFFSET_PARAM,
        {0},
    },
    read_outline,
    outline_schema,
};
