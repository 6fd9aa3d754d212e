#include <glib.h>

#include "base/json.h"

typedef struct {
    json_t *json;
    GHashTable *names; /* By record. */
} Definitions;

static json_t *describe_record(Definitions *defs, const SkitRecord *record);

static json_t *describe_number(const SkitField *field)
{
    double min = 0, max = 0;
    skit_field_range(field, &min, &max);
    if (field->kind == SKIT_FIELD_INT)
        return json_pack("{ss sI sI}", "type", "integer", "minimum", (json_int_t)min, "maximum",
                         (json_int_t)max);
    return json_pack("{ss so so}", "type", "number", "minimum", skit_json_number((float)min),
                     "maximum", skit_json_number((float)max));
}

static json_t *describe_choice(const SkitField *field)
{
    json_t *names = json_array();
    for (size_t i = 0; field->choices[i]; i++)
        if (*field->choices[i])
            json_array_append_new(names, json_string(field->choices[i]));
    return json_pack("{so}", "enum", names);
}

/* Each record is defined once, which also lets one contain itself. Namesakes are numbered. */
static json_t *refer_to(Definitions *defs, const SkitRecord *record)
{
    char *name = g_hash_table_lookup(defs->names, record);
    if (!name) {
        g_autofree char *stem = g_strcanon(g_strdup(record->name), G_CSET_a_2_z G_CSET_DIGITS, '_');
        name = g_strdup(stem);
        for (int number = 2; json_object_get(defs->json, name); number++) {
            g_free(name);
            name = g_strdup_printf("%s_%d", stem, number);
        }
        g_hash_table_insert(defs->names, (void *)record, name);
        json_object_set_new(defs->json, name, json_null());
        json_object_set_new(defs->json, name, describe_record(defs, record));
    }
    return json_pack("{ss+}", "$ref", "#/$defs/", name);
}

static json_t *describe_item(Definitions *defs, const SkitField *field)
{
    int parts = field->kind == SKIT_FIELD_VEC2 ? 2 : 3;
    switch (field->kind) {
    case SKIT_FIELD_NUMBER:
    case SKIT_FIELD_INT: return describe_number(field);
    case SKIT_FIELD_BOOL: return json_pack("{ss}", "type", "boolean");
    case SKIT_FIELD_STRING:
        return json_pack("{ss so*}", "type", "string", "minLength",
                         field->required ? json_integer(1) : NULL);
    case SKIT_FIELD_CHOICE: return describe_choice(field);
    case SKIT_FIELD_VEC2:
    case SKIT_FIELD_VEC3:
        return json_pack("{ss so si si}", "type", "array", "items", describe_number(field),
                         "minItems", parts, "maxItems", parts);
    case SKIT_FIELD_COLOR:
        return json_pack("{ss ss}", "type", "string", "pattern",
                         "^#[0-9A-Fa-f]{6}([0-9A-Fa-f]{2})?$");
    case SKIT_FIELD_RECORD: break;
    }
    return refer_to(defs, field->record);
}

static json_t *default_of(const SkitField *field)
{
    if (field->list || field->required || field->optional)
        return NULL;
    if (field->kind == SKIT_FIELD_NUMBER || field->kind == SKIT_FIELD_INT)
        return skit_json_number((float)field->fallback);
    if (field->kind == SKIT_FIELD_BOOL)
        return json_boolean(field->fallback != 0);
    if (field->kind == SKIT_FIELD_CHOICE && *field->choices[0])
        return json_string(field->choices[0]);
    return NULL;
}

static json_t *describe_field(Definitions *defs, const SkitField *field)
{
    json_t *schema = describe_item(defs, field);
    if (field->list)
        schema = json_pack("{ss so so*}", "type", "array", "items", schema, "maxItems",
                           field->max_count ? json_integer((json_int_t)field->max_count) : NULL);
    if (field->or_one)
        schema = json_pack("{s[oo]}", "anyOf", describe_item(defs, field), schema);
    json_object_update_new(
        schema, json_pack("{so* ss*}", "default", default_of(field), "description", field->doc));
    return schema;
}

static json_t *describe_tuple(Definitions *defs, const SkitRecord *record)
{
    json_t *items = json_array();
    int least = 0;
    for (size_t i = 0; i < record->field_count; i++) {
        json_array_append_new(items, describe_field(defs, &record->fields[i]));
        least += record->fields[i].required;
    }
    return json_pack("{ss so sb si}", "type", "array", "prefixItems", items, "items", false,
                     "minItems", least);
}

static json_t *describe_object(Definitions *defs, const SkitRecord *record, unsigned tag)
{
    json_t *properties = json_object(), *required = json_array();
    for (size_t i = 0; i < record->field_count; i++) {
        const SkitField *field = &record->fields[i];
        if (!skit_field_in_tag(field, tag))
            continue;
        bool is_tag = record->tagged && i == 0;
        json_object_set_new(properties, field->key,
                            is_tag ? json_pack("{ss}", "const", field->choices[tag])
                                   : describe_field(defs, field));
        if (field->required || (is_tag && tag > 0))
            json_array_append_new(required, json_string(field->key));
    }
    return json_pack("{ss so so sb}", "type", "object", "properties", properties, "required",
                     required, "additionalProperties", false);
}

static json_t *describe_record(Definitions *defs, const SkitRecord *record)
{
    if (record->tuple)
        return describe_tuple(defs, record);
    if (!record->tagged)
        return describe_object(defs, record, 0);
    json_t *kinds = json_array();
    for (unsigned tag = 0; record->fields[0].choices[tag]; tag++)
        json_array_append_new(kinds, describe_object(defs, record, tag));
    return json_pack("{so}", "oneOf", kinds);
}

json_t *skit_json_schema(const SkitRecord *record)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Definitions defs = {json_object(), names};
    json_t *schema =
        json_pack("{ss ss+}", "$schema", "https://json-schema.org/draft/2020-12/schema", "title",
                  "Skit ", record->name);
    json_object_update_new(schema, describe_record(&defs, record));
    json_t *properties = json_object_get(schema, "properties");
    if (properties)
        json_object_set_new(properties, "$schema", json_pack("{ss}", "type", "string"));
    json_object_set_new(schema, "$defs", defs.json);
    return schema;
}
