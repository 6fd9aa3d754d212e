#include <glib.h>
#include <string.h>

#include "base/json.h"

enum { line_width = 100, dump_flags = JSON_ENCODE_ANY | JSON_REAL_PRECISION(9) };

json_t *skit_json_number(float value)
{
    g_assert(isfinite(value));
    if (value == floorf(value) && fabsf(value) < 1e9f)
        return json_integer((json_int_t)value);
    static const char *const formats[] = {"%.6g", "%.7g", "%.8g"};
    for (size_t i = 0; i < SKIT_COUNT(formats); i++) {
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        double shorter =
            g_ascii_strtod(g_ascii_formatd(text, sizeof text, formats[i], (double)value), NULL);
        if ((float)shorter == value)
            return json_real(shorter);
    }
    return json_real((double)value);
}

static json_t *write_numbers(const float *numbers, size_t count)
{
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, skit_json_number(numbers[i]));
    return array;
}

json_t *skit_json_vec3(SkitVec3 value)
{
    return write_numbers(value.raw, 3);
}

static json_t *write_color(const SkitColor *c)
{
    return c->a == 0xff ? json_sprintf("#%02X%02X%02X", c->r, c->g, c->b)
                        : json_sprintf("#%02X%02X%02X%02X", c->r, c->g, c->b, c->a);
}

static json_t *write_item(const SkitField *field, const void *slot)
{
    switch (field->kind) {
    case SKIT_FIELD_NUMBER: return skit_json_number(*(const float *)slot);
    case SKIT_FIELD_INT: return json_integer(*(const int32_t *)slot);
    case SKIT_FIELD_BOOL: return json_boolean(*(const bool *)slot);
    case SKIT_FIELD_STRING: return json_string(*(const char *const *)slot);
    case SKIT_FIELD_CHOICE: return json_string(field->choices[*(const unsigned *)slot]);
    case SKIT_FIELD_VEC2: return write_numbers(slot, 2);
    case SKIT_FIELD_VEC3: return write_numbers(slot, 3);
    case SKIT_FIELD_COLOR: return write_color(slot);
    case SKIT_FIELD_RECORD: break;
    }
    return skit_json_write(field->record, slot);
}

static json_t *write_field(const SkitField *field, const void *owner)
{
    if (!field->list)
        return write_item(field, (const char *)owner + field->offset);
    SkitAnyList list = skit_field_list(field, owner);
    json_t *array = json_array();
    for (size_t i = 0; i < list.count; i++)
        json_array_append_new(array,
                              write_item(field, list.items + i * skit_field_item_size(field)));
    return array;
}

static bool is_written(const SkitField *field, const void *owner)
{
    return field->required || field->always || !skit_field_is_default(field, owner);
}

json_t *skit_json_write(const SkitRecord *record, const void *value)
{
    if (record->tuple) {
        size_t count = record->field_count;
        while (count && !is_written(&record->fields[count - 1], value))
            count--;
        json_t *array = json_array();
        for (size_t i = 0; i < count; i++)
            json_array_append_new(array, write_field(&record->fields[i], value));
        return array;
    }
    json_t *object = json_object();
    for (size_t i = 0; i < record->field_count; i++) {
        const SkitField *field = &record->fields[i];
        if (skit_field_in_tag(field, skit_record_tag(record, value)) && is_written(field, value))
            json_object_set_new(object, field->key, write_field(field, value));
    }
    return object;
}

typedef struct {
    GString *text;
    size_t limit;
} Sink;

static int pour(const char *bytes, size_t size, void *user)
{
    Sink *sink = user;
    g_string_append_len(sink->text, bytes, (gssize)size);
    return sink->text->len > sink->limit ? -1 : 0;
}

/* Appends the value on one line, unless that takes more than `room` bytes. */
static bool append_flat(GString *text, const json_t *json, size_t room)
{
    size_t length = text->len;
    Sink sink = {text, length + room};
    if (json_dump_callback(json, pour, &sink, dump_flags) == 0)
        return true;
    g_string_truncate(text, length);
    return false;
}

static void append_indented(GString *text, json_t *json, int indent)
{
    const size_t endless = SIZE_MAX / 2;
    bool is_object = json_is_object(json);
    size_t count = is_object ? json_object_size(json) : json_array_size(json);
    if (append_flat(text, json, count ? line_width : endless))
        return;

    g_string_append_c(text, is_object ? '{' : '[');
    void *member = json_object_iter(json);
    for (size_t i = 0; i < count; i++, member = json_object_iter_next(json, member)) {
        g_string_append_printf(text, "%s\n%*s", i ? "," : "", indent + 2, "");
        if (is_object) {
            json_t *key = json_string(json_object_iter_key(member));
            append_flat(text, key, endless);
            json_decref(key);
            g_string_append(text, ": ");
        }
        append_indented(text, is_object ? json_object_iter_value(member) : json_array_get(json, i),
                        indent + 2);
    }
    g_string_append_printf(text, "\n%*s%c", indent, "", is_object ? '}' : ']');
}

static char *finish(GString *text, json_t *json)
{
    json_decref(json);
    return g_string_free(g_string_append_c(text, '\n'), FALSE);
}

char *skit_json_text(json_t *json)
{
    GString *text = g_string_new(NULL);
    append_indented(text, json, 0);
    return finish(text, json);
}

char *skit_json_line(json_t *json)
{
    Sink sink = {g_string_new(NULL), SIZE_MAX};
    json_dump_callback(json, pour, &sink, dump_flags | JSON_COMPACT);
    return finish(sink.text, json);
}
