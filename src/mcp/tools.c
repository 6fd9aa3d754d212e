#include "mcp/tools.h"

const char mcp_instructions[] =
    "Skit turns a screenplay into a voiced cartoon. Paths start from one folder, and cannot leave "
    "it.\n"
    "1. direct_script makes an episode of a screenplay: scenes of cues (lines, walks, gestures, "
    "floats), each with an id.\n"
    "2. read_outline gives those ids, with their frames and shots.\n"
    "3. edit_episode changes cues, shots, looks and voices. To change the story, rewrite the "
    "script and direct it again: edits are kept.\n"
    "4. see_strip and see_still show the result in a moment. Look before you render.\n"
    "5. render makes the film, and export its subtitles, stems or storyboard.\n"
    "After step 1, always name the episode: the script has none of the edits.\n"
    "Screenplays are Fountain: a heading such as `INT. KITCHEN - NIGHT`, action paragraphs, and "
    "speeches (the NAME in capitals, an optional `(worried, to Bo)`, then the words), with a blank "
    "line between each. Write action as short present-tense sentences of what named people do: "
    "`ADA (70s) sits at the table, holding a mug. BO enters and waves.` A sound is a word in "
    "capitals, such as THUD. What cannot be played is reported as action.unplayed: reword it with "
    "a verb from list_stock.\n"
    "Frames count from 0 at the film's start, usually 24 a second, and an endFrame is the first "
    "one after. Lengths are in metres. Where a hint names a `skit` command, use the tool of like "
    "name.";

static const McpTool *const tools[] = {
    &mcp_direct_tool, &mcp_outline_tool, &mcp_edit_tool,  &mcp_undo_tool, &mcp_check_tool,
    &mcp_stock_tool,  &mcp_still_tool,   &mcp_strip_tool, &mcp_cast_tool, &mcp_render_tool,
    &mcp_export_tool, &mcp_edits_tool,   &mcp_find_tool,  &mcp_read_tool,
};

const McpTool *mcp_tool_named(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++)
        if (g_strcmp0(tools[i]->name, name) == 0)
            return tools[i];
    return NULL;
}

json_t *mcp_library_schema(const char *kind)
{
    SkitDiags *diags = skit_diags_new();
    json_t *schema = mcp_parse(skit_schema_json(kind, diags));
    skit_diags_free(diags);
    g_assert(schema);
    json_object_del(schema, "$schema");
    json_object_del(schema, "title");
    return schema;
}

/* References are from the top of a schema, so an op's definitions move up to the `whole`. */
static json_t *ops_schema(json_t *whole)
{
    json_t *op = mcp_library_schema("edit");
    json_object_set(whole, "$defs", json_object_get(op, "$defs"));
    json_object_del(op, "$defs");
    return json_pack("{ss so si}", "type", "array", "items", op, "minItems", 1);
}

static json_t *kind_schema(const McpParam *param, json_t *whole)
{
    switch (param->kind) {
    case MCP_INTEGER: return json_pack("{ss si}", "type", "integer", "minimum", param->least);
    case MCP_BOOLEAN: return json_pack("{ss}", "type", "boolean");
    case MCP_SCENE: return json_pack("{s[{ss}{ss}]}", "anyOf", "type", "string", "type", "integer");
    case MCP_OPS: return ops_schema(whole);
    case MCP_STRING: break;
    }
    json_t *names = param->choices ? json_array() : NULL;
    for (size_t i = 0; names && param->choices[i]; i++)
        json_array_append_new(names, json_string(param->choices[i]));
    return json_pack("{ss so*}", "type", "string", "enum", names);
}

static json_t *input_schema(const McpTool *tool)
{
    json_t *properties = json_object(), *required = json_array();
    json_t *whole = json_pack("{ss so so sb}", "type", "object", "properties", properties,
                              "required", required, "additionalProperties", false);
    for (const McpParam *param = tool->params; param->key; param++) {
        json_t *schema = kind_schema(param, whole);
        json_object_update_new(schema, json_pack("{ss*}", "description", param->doc));
        json_object_set_new(properties, param->key, schema);
        if (param->required)
            json_array_append_new(required, json_string(param->key));
    }
    return whole;
}

json_t *mcp_tools_json(const SkitProjectDesc *settings)
{
    json_t *list = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++) {
        const McpTool *tool = tools[i];
        json_t *hints =
            json_pack("{sb sb sb sb}", "readOnlyHint", tool->effect == MCP_READS, "destructiveHint",
                      tool->effect != MCP_READS, "idempotentHint", tool->effect != MCP_EDITS,
                      "openWorldHint", settings->model_url != NULL);
        json_array_append_new(list, json_pack("{ss ss ss so so* so}", "name", tool->name, "title",
                                              tool->title, "description", tool->description,
                                              "inputSchema", input_schema(tool), "outputSchema",
                                              tool->output_schema ? tool->output_schema() : NULL,
                                              "annotations", hints));
    }
    return list;
}

static bool is_text(const json_t *value)
{
    return json_string_length(value) > 0 &&
           json_string_length(value) == strlen(json_string_value(value));
}

/* To JSON Schema, 2.0 is an integer too. */
static bool is_whole(const json_t *value, int least)
{
    double number = json_number_value(value);
    return json_is_number(value) && number >= least && number <= INT32_MAX &&
           number == (int32_t)number;
}

/* What the value should have been, for g_free; NULL where it is that. */
static char *fault_in(const McpParam *param, const json_t *value)
{
    switch (param->kind) {
    case MCP_INTEGER:
        return is_whole(value, param->least)
                   ? NULL
                   : g_strdup_printf("a whole number from %d", param->least);
    case MCP_BOOLEAN: return json_is_boolean(value) ? NULL : g_strdup("true or false");
    case MCP_SCENE:
        return is_text(value) || is_whole(value, 1) ? NULL : g_strdup("an id, or a number from 1");
    case MCP_OPS: return json_array_size(value) ? NULL : g_strdup("an array of one op or more");
    case MCP_STRING: break;
    }
    if (!param->choices)
        return is_text(value) ? NULL : g_strdup("text that is not empty and has no NUL");
    if (is_text(value) && g_strv_contains(param->choices, json_string_value(value)))
        return NULL;
    g_autofree char *names = g_strjoinv(", ", (char **)param->choices);
    return g_strconcat("one of ", names, NULL);
}

/* Assistants often give null for what they mean to leave out. */
static bool check_arguments(const McpTool *tool, McpCall *call)
{
    json_t *unknown = json_is_object(call->args) ? json_copy(call->args) : json_object();
    g_autoptr(GString) keys = g_string_new(NULL);
    for (const McpParam *param = tool->params; param->key; param++) {
        const json_t *value = json_object_get(call->args, param->key);
        bool given = value && !json_is_null(value);
        g_autofree char *wanted = given ? fault_in(param, value) : NULL;
        if (wanted)
            mcp_error(call, "argument.invalid", "\"%s\" must be %s", param->key, wanted);
        else if (param->required && !given)
            mcp_error(call, "argument.missing", "%s needs \"%s\"", tool->name, param->key);
        g_string_append_printf(keys, "%s%s", keys->len ? ", " : "", param->key);
        json_object_del(unknown, param->key);
    }
    for (void *at = json_object_iter(unknown); at; at = json_object_iter_next(unknown, at))
        mcp_error(call, "argument.unknown", "%s has no argument \"%s\"; it takes %s", tool->name,
                  json_object_iter_key(at), keys->str);
    json_decref(unknown);
    return json_array_size(call->errors) == 0;
}

json_t *mcp_run_tool(const McpTool *tool, McpCall *call)
{
    mcp_begin(call);
    return mcp_end(call, check_arguments(tool, call) ? tool->run(call) : NULL);
}
