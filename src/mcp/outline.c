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

/* A long outline is paged as one list, of each scene's cues and then its shots. A scene with none
 * of those counts as a row itself. */
typedef struct {
    size_t offset, seen;
    size_t bytes;
    size_t next_offset; /* Zero until the page is full. */
} Page;

static bool takes(Page *page, size_t bytes)
{
    size_t index = page->seen++;
    if (index < page->offset || page->next_offset)
        return false;
    page->bytes += bytes;
    if (page->bytes > MCP_PAGE_BYTES && index > page->offset)
        page->next_offset = index;
    return !page->next_offset;
}

/* Whether any of the scene is on the page. Its first row there brings its own fields with it. */
static bool keep_rows(Page *page, json_t *scene)
{
    static const char *const keys[] = {"cues", "shots"};
    size_t own_bytes = mcp_json_size(scene), seen = page->seen;
    for (size_t k = 0; k < G_N_ELEMENTS(keys); k++)
        own_bytes -= mcp_json_size(json_object_get(scene, keys[k]));
    bool any = false;
    for (size_t k = 0; k < G_N_ELEMENTS(keys); k++) {
        json_t *rows = json_object_get(scene, keys[k]);
        if (!rows)
            continue;
        json_t *kept = json_array();
        for (size_t i = 0; i < json_array_size(rows); i++) {
            json_t *row = json_array_get(rows, i);
            if (takes(page, mcp_json_size(row) + (any ? 0 : own_bytes)))
                any = json_array_append(kept, row) == 0;
        }
        json_object_set_new(scene, keys[k], kept);
    }
    return page->seen == seen ? takes(page, own_bytes) : any;
}

static void keep_page(json_t *outline, int32_t offset)
{
    json_t *scenes = json_object_get(outline, "scenes"), *kept = json_array();
    Page page = {(size_t)offset};
    mcp_clip(outline);
    for (size_t i = 0; i < json_array_size(scenes); i++)
        if (keep_rows(&page, json_array_get(scenes, i)))
            json_array_append(kept, json_array_get(scenes, i));
    json_object_set_new(outline, "scenes", kept);
    if (page.next_offset)
        json_object_set_new(outline, "nextOffset", json_integer((json_int_t)page.next_offset));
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
    else if (json_array_size(scenes) > 1 && mcp_json_size(scenes) > MCP_PAGE_BYTES)
        list_scenes_only(outline);
    keep_page(outline, mcp_integer(call->args, "offset"));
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
