/* The table of ops, and their schema. An op's fields are its own, and then those of a row of the
 * Episode, taken from that row's table. */
#include "episode/edit_ops.h"

#include <glib.h>

#include "base/json.h"

#define OF(name) SKIT_TAG(SKIT_OP_##name)
#define OP(m) SKIT_MEMBER(SkitOp, m)
#define KEYS(...) .keys = ((const char *const[]){__VA_ARGS__, NULL})

static const char *const op_names[] = {
    "set_float", "add_cue",   "change_cue",  "retime_cue", "move_cue", "remove_cue",
    "set_line",  "set_shot",  "remove_shot", "set_start",  "set_prop", "set_scene",
    "set_look",  "set_voice", "revert",      NULL,
};

static const SkitField op_fields[] = {
    {"op", OP(name), .choices = op_names, .required = true},
    {"scene", OP(scene), .only = ~(OF(SET_LOOK) | OF(SET_VOICE)),
     .doc = "It may be left out where only one scene fits."},
    {"kind", OP(kind), .only = OF(REVERT), .choices = skit_row_kind_names, .required = true,
     .doc = "With `scene` and `id`, as a report gives them."},
    {"id", OP(id), .only = OF(REVERT)},
    {"id", OP(id), .only = OF(SET_FLOAT),
     .doc = "The float to change or to add. A new one is uNN unless named."},
    {"id", OP(id), .only = OF(ADD_CUE), .doc = "What to call it; else uNN."},
    {"id", OP(id), .only = OF(SET_SHOT),
     .doc = "The shot to change or to add; else the one with this `at`, or a new shotNN."},
    {"id", OP(id), .required = true,
     .only = OF(CHANGE_CUE) | OF(RETIME_CUE) | OF(MOVE_CUE) | OF(REMOVE_CUE) | OF(SET_LINE) |
             OF(REMOVE_SHOT) | OF(SET_PROP)},
    {"character", OP(id), .required = true, .only = OF(SET_START) | OF(SET_LOOK) | OF(SET_VOICE)},
    {"before", OP(before), .only = OF(ADD_CUE) | OF(MOVE_CUE), .doc = "It goes before this cue."},
    {"after", OP(after), .only = OF(ADD_CUE) | OF(MOVE_CUE),
     .doc = "It goes after this cue, and the acts of its paragraph."},
    {"toScene", OP(to_scene), .only = OF(MOVE_CUE),
     .doc = "The scene that `before` or `after` is in, if another. The cues get new ids."},
    {"bySec", OP(by_sec), .only = OF(RETIME_CUE), .optional = true, .min = -600, .max = 600,
     .doc = "It starts this much later than it did; negative is sooner."},
    {"remove", OP(remove), .only = OF(SET_FLOAT) | OF(SET_SHOT) | OF(SET_START) | OF(SET_PROP)},
    {"force", OP(force), .only = OF(REMOVE_CUE),
     .doc = "Its acts and shots go with it, and cues that are timed from it take its time."},
};

static void check_op(const void *value, SkitWhere where, SkitDiags *diags)
{
    const SkitOp *op = value;
    if (op->before && op->after)
        skit_error(diags, where, "edit.bad_place",
                   "a cue goes `before` one cue or `after` one, not both");
    else if (op->name == SKIT_OP_MOVE_CUE && !op->before && !op->after)
        skit_error(diags, where, "json.missing_field", "move_cue needs \"before\" or \"after\"");
}

const SkitRecord skit_op_record = {"edit", SKIT_RECORD(SkitOp, op_fields), .tagged = true,
                                   .check = check_op};

const SkitOpKind skit_op_kinds[] = {
    [SKIT_OP_SET_FLOAT] = {skit_op_set_float, SKIT_ROW_CUE, "Adds, changes or removes a float.",
                           &skit_cue_record, SKIT_TAG(SKIT_CUE_FLOAT)},
    [SKIT_OP_ADD_CUE] = {skit_op_add_cue, SKIT_ROW_CUE,
                         "Adds a cue: where `before` or `after` says, else by the cue that it is "
                         "timed from, else last.",
                         &skit_cue_record},
    [SKIT_OP_CHANGE_CUE] = {skit_op_change_cue, SKIT_ROW_CUE, "Changes any of a cue's fields.",
                            &skit_cue_record},
    [SKIT_OP_RETIME_CUE] = {skit_op_retime_cue, SKIT_ROW_CUE,
                            "Changes when a cue starts, or how long it lasts.", &skit_cue_record,
                            KEYS("at", "durationSec", "until")},
    [SKIT_OP_MOVE_CUE] = {skit_op_move_cue, SKIT_ROW_CUE,
                          "Plays a cue, and the acts of its paragraph, somewhere else."},
    [SKIT_OP_REMOVE_CUE] = {skit_op_remove_cue, SKIT_ROW_CUE,
                            "Removes a cue, unless something depends on it."},
    [SKIT_OP_SET_LINE] = {skit_op_set_line, SKIT_ROW_CUE,
                          "Changes a line's words, its speaker, or how it is said.",
                          &skit_cue_record, SKIT_TAG(SKIT_CUE_LINE)},
    [SKIT_OP_SET_SHOT] = {skit_op_set_shot, SKIT_ROW_SHOT,
                          "Asks for a shot, or changes one that was asked for.",
                          &skit_shot_request_record},
    [SKIT_OP_REMOVE_SHOT] = {skit_op_remove_shot, SKIT_ROW_SHOT,
                             "Withdraws a shot that was asked for, and lets Skit choose."},
    [SKIT_OP_SET_START] = {skit_op_set_start, SKIT_ROW_START,
                           "Says where and how somebody is as the scene opens.",
                           &skit_opening_record},
    [SKIT_OP_SET_PROP] = {skit_op_set_prop, SKIT_ROW_PROP,
                          "Puts a prop in the scene, or says where it is as the scene opens.",
                          &skit_prop_placement_record},
    [SKIT_OP_SET_SCENE] = {skit_op_set_scene, SKIT_ROW_SCENE,
                           "Changes a scene's set, time of day, transitions or extras.",
                           &skit_scene_record, KEYS("set", "time", "opens", "closes", "extras")},
    [SKIT_OP_SET_LOOK] = {skit_op_set_look, SKIT_ROW_EPISODE,
                          "Changes how somebody looks in this episode.", &skit_look_record},
    [SKIT_OP_SET_VOICE] = {skit_op_set_voice, SKIT_ROW_EPISODE,
                           "Changes how somebody sounds in this episode.", &skit_voice_record},
    [SKIT_OP_REVERT] = {skit_op_revert, SKIT_ROW_EPISODE, "Puts one row back as it was directed."},
};

bool skit_op_takes(const SkitOpKind *kind, const SkitField *field)
{
    if (kind->cue_types && field->only && !(field->only & kind->cue_types))
        return false;
    return !kind->keys || skit_name_index(kind->keys, field->key) >= 0;
}

/* A field that an op leaves out keeps its value, so it has no default; a null resets it. */
static void allow_null(json_t *schema)
{
    json_object_del(schema, "default");
    json_t *type = json_object_get(schema, "type"), *ref = json_object_get(schema, "$ref");
    if (type) {
        json_object_set_new(schema, "type", json_pack("[Os]", type, "null"));
    } else if (ref) {
        json_object_set_new(schema, "anyOf", json_pack("[{sO}{ss}]", "$ref", ref, "type", "null"));
        json_object_del(schema, "$ref");
    } else {
        json_array_append_new(json_object_get(schema, "enum"), json_null());
    }
}

/* Where an op takes every type of cue, a field says which have it. */
static void add_description(json_t *schema, const SkitOpKind *kind, const SkitField *field)
{
    g_autoptr(GString) text =
        g_string_new(json_string_value(json_object_get(schema, "description")));
    const char *joint = text->len ? " For " : "For ";
    for (unsigned type = 0; field->only && !kind->cue_types && skit_cue_type_names[type]; type++) {
        if (skit_field_in_tag(field, type)) {
            g_string_append_printf(text, "%s%s", joint, skit_cue_type_names[type]);
            joint = ", ";
        }
    }
    for (size_t i = 0; *joint == ',' && !field->doc && field->choices && field->choices[i]; i++)
        g_string_append_printf(text, "%s%s", i ? ", " : ": ", field->choices[i]);
    if (*joint == ',')
        g_string_append(text, field->doc ? ": " : ".");
    g_string_append(text, field->doc ? field->doc : "");
    if (text->len)
        json_object_set_new(schema, "description", json_string(text->str));
}

/* Types of cue may share a key, as three do `action`. The op's field then takes what any does. */
static void add_field(json_t *properties, json_t *defs, const SkitOpKind *kind,
                      const SkitField *field)
{
    SkitField plain = *field;
    plain.only = 0;
    plain.doc = NULL;
    json_auto_t *alone = skit_json_schema(&(SkitRecord){"", .fields = &plain, .field_count = 1});
    json_t *schema = json_object_get(json_object_get(alone, "properties"), field->key);
    json_object_update_missing(defs, json_object_get(alone, "$defs"));

    json_t *known = json_object_get(properties, field->key);
    if (known) {
        json_array_extend(json_object_get(known, "enum"), json_object_get(schema, "enum"));
    } else {
        json_object_set(properties, field->key, known = schema);
        if (!field->required || field->only)
            allow_null(schema);
    }
    add_description(known, kind, field);
}

static void describe_op(json_t *schema, json_t *defs, SkitOpName name)
{
    const SkitOpKind *kind = &skit_op_kinds[name];
    json_t *properties = json_object_get(schema, "properties");
    json_auto_t *row = json_object();
    for (size_t i = 0; kind->record && i < kind->record->field_count; i++)
        if (skit_op_takes(kind, &kind->record->fields[i]))
            add_field(row, defs, kind, &kind->record->fields[i]);
    if (kind->cue_types)
        json_object_del(row, "type");
    json_object_update_missing(properties, row);
    if (name == SKIT_OP_ADD_CUE)
        json_array_append_new(json_object_get(schema, "required"), json_string("type"));
    json_object_set_new(schema, "description", json_string(kind->doc));
}

json_t *skit_edit_schema(void)
{
    json_t *schema = skit_json_schema(&skit_op_record), *defs = json_object_get(schema, "$defs");
    json_object_set_new(schema, "type", json_string("object"));
    for (SkitOpName name = 0; op_names[name]; name++)
        describe_op(json_array_get(json_object_get(schema, "oneOf"), name), defs, name);

    const char *key = NULL, *inner_key = NULL;
    json_t *def = NULL, *inner = NULL;
    json_object_foreach (defs, key, def)
        json_object_foreach (json_object_get(def, "properties"), inner_key, inner)
            allow_null(inner);
    return schema;
}
