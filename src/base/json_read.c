/* JSON into a struct, by its field table. */
#include <glib.h>

#include "base/json.h"
#include "base/names.h"
#include "base/terminal_codes.h"

enum { most_faults = 20 };

typedef struct {
    SkitArena *arena;
    SkitDiags *diags;
    const char *file;
    GString *pointer;
    size_t faults, depth;
    size_t warnings_left;
} Reader;

static void read_record(Reader *r, const SkitRecord *record, json_t *json, void *value);

static SkitWhere here(const Reader *r)
{
    return (SkitWhere){.file = r->file, .pointer = r->pointer->str};
}

/* Returns whether the fault was listed: a file that is wrong all through would bury the first. */
SKIT_PRINTF(3, 4) static bool fault(Reader *r, const char *code, const char *format, ...)
{
    if (r->faults++ >= most_faults)
        return false;
    va_list args;
    va_start(args, format);
    skit_error(r->diags, here(r), code, "%s", skit_vformat(r->arena, format, args));
    va_end(args);
    return true;
}

/* Steps the pointer into a member, and returns the length to cut it back to. */
static size_t enter_key(Reader *r, const char *key)
{
    size_t length = r->pointer->len;
    g_string_append_c(r->pointer, '/');
    for (; *key; key++) {
        if (*key == '~' || *key == '/')
            g_string_append(r->pointer, *key == '~' ? "~0" : "~1");
        else
            g_string_append_c(r->pointer, *key);
    }
    return length;
}

static size_t enter_index(Reader *r, size_t index)
{
    size_t length = r->pointer->len;
    g_string_append_printf(r->pointer, "/%zu", index);
    return length;
}

static const char *type_name(const json_t *json)
{
    static const char *const names[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "a list",  [JSON_STRING] = "text",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a number", [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",      [JSON_NULL] = "null",
    };
    return names[json_typeof(json)];
}

static bool expect(Reader *r, bool met, const char *name, const char *wanted, const json_t *json)
{
    if (!met)
        fault(r, "json.wrong_type", "%s must be %s, but this is %s", name, wanted, type_name(json));
    return met;
}

/* A script or a game would ask for the row in vain, and a stock one would be used without a word.
 */
static void warn_of_stray_space(Reader *r, const char *id)
{
    const char *last = g_utf8_prev_char(id + strlen(id));
    if (!r->warnings_left ||
        !(g_unichar_isspace(g_utf8_get_char(id)) || g_unichar_isspace(g_utf8_get_char(last))))
        return;
    r->warnings_left--;
    skit_warn(r->diags, here(r), "json.stray_space", "\"%s\" begins or ends with a space", id);
    skit_hint(r->diags, "take the space out: it counts as part of the name");
}

static const char *decimal(Reader *r, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return skit_strdup(r->arena, g_ascii_formatd(text, sizeof text, "%.10g", number));
}

static double read_number(Reader *r, const SkitField *field, const json_t *json)
{
    if (!expect(r, json_is_number(json), field->key, "a number", json))
        return 0;
    double number = json_number_value(json), min = 0, max = 0;
    skit_field_range(field, &min, &max);
    if (number < min || number > max) {
        fault(r, "json.out_of_range", "%s is %s, but must be from %s to %s", field->key,
              decimal(r, number), decimal(r, min), decimal(r, max));
        return 0;
    }
    if (field->kind == SKIT_FIELD_INT && number != floor(number))
        fault(r, "json.wrong_type", "%s must be a whole number", field->key);
    return number;
}

static void read_vector(Reader *r, const SkitField *field, const json_t *json, float *parts)
{
    size_t count = field->kind == SKIT_FIELD_VEC2 ? 2 : 3;
    if (json_array_size(json) != count) {
        fault(r, "json.wrong_type", "%s must be a list of %zu numbers", field->key, count);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        size_t back = enter_index(r, i);
        parts[i] = (float)read_number(r, field, json_array_get(json, i));
        g_string_truncate(r->pointer, back);
    }
}

static unsigned read_choice(Reader *r, const SkitField *field, const char *text)
{
    int32_t index = *text ? skit_name_index(field->choices, text) : -1;
    if (index >= 0)
        return (unsigned)index;
    if (fault(r, "json.unknown_choice", "%s cannot be \"%s\"", field->key, text)) {
        SkitSuggestion suggestion = {.wanted = text};
        for (size_t i = 0; field->choices[i]; i++)
            skit_suggest(&suggestion, field->choices[i]);
        skit_hint_suggestion(r->diags, &suggestion);
    }
    return 0;
}

static void read_text(Reader *r, const SkitField *field, const json_t *json, void *slot)
{
    if (!expect(r, json_is_string(json), field->key, "text in quotes", json))
        return;
    const char *text = skit_without_terminal_codes(r->arena, json_string_value(json));
    if (field->kind == SKIT_FIELD_CHOICE)
        *(unsigned *)slot = read_choice(r, field, text);
    else if (field->kind == SKIT_FIELD_STRING && field->required && !*text)
        fault(r, "json.missing_field", "%s cannot be empty", field->key);
    else if (field->kind == SKIT_FIELD_STRING)
        *(const char **)slot = skit_composed(r->arena, text);
    else if (!skit_color_parse(text, slot))
        fault(r, "json.wrong_type", "%s must be a colour such as \"#3558B8\", not \"%s\"",
              field->key, text);
}

static void read_item(Reader *r, const SkitField *field, json_t *json, void *slot)
{
    switch (field->kind) {
    case SKIT_FIELD_NUMBER: *(float *)slot = (float)read_number(r, field, json) + 0.0f; break;
    case SKIT_FIELD_INT: *(int32_t *)slot = (int32_t)read_number(r, field, json); break;
    case SKIT_FIELD_BOOL:
        if (expect(r, json_is_boolean(json), field->key, "true or false", json))
            *(bool *)slot = json_is_true(json);
        break;
    case SKIT_FIELD_STRING:
    case SKIT_FIELD_CHOICE:
    case SKIT_FIELD_COLOR: read_text(r, field, json, slot); break;
    case SKIT_FIELD_VEC2:
    case SKIT_FIELD_VEC3: read_vector(r, field, json, slot); break;
    case SKIT_FIELD_RECORD: read_record(r, field->record, json, slot); break;
    }
}

static void read_list(Reader *r, const SkitField *field, const json_t *json, void *slot)
{
    if (!expect(r, json_is_array(json), field->key, "a list", json))
        return;
    size_t count = json_array_size(json), size = skit_field_item_size(field);
    if (field->max_count && count > field->max_count) {
        fault(r, "json.too_many", "%s has %zu entries, and the limit is %zu", field->key, count,
              field->max_count);
        return;
    }

    SkitAnyList list = {count ? skit_alloc(r->arena, count, size) : NULL, count, count};
    g_autoptr(GHashTable) ids = field->unique ? g_hash_table_new(g_str_hash, g_str_equal) : NULL;
    for (size_t i = 0; i < count && r->faults < most_faults; i++) {
        void *item = list.items + i * size;
        size_t back = enter_index(r, i);
        if (field->record)
            skit_record_init(field->record, item);
        read_item(r, field, json_array_get(json, i), item);
        char *id = ids ? *(char **)item : NULL;
        if (id && !g_hash_table_add(ids, id))
            fault(r, "json.duplicate_id", "\"%s\" stands twice in %s", id, field->key);
        if (id && *id)
            warn_of_stray_space(r, id);
        g_string_truncate(r->pointer, back);
    }
    memcpy(slot, &list, sizeof list);
}

/* "float cue" for one kind of a tagged record. */
static const char *record_name(Reader *r, const SkitRecord *record, unsigned tag)
{
    return record->tagged
               ? skit_format(r->arena, "%s %s", record->fields[0].choices[tag], record->name)
               : record->name;
}

static void read_field(Reader *r, const SkitField *field, json_t *json, size_t back, void *value)
{
    void *slot = (char *)value + field->offset;
    if (field->or_one && !json_is_array(json)) {
        SkitAnyList one = {skit_alloc(r->arena, 1, skit_field_item_size(field)), 1, 1};
        read_item(r, field, json, one.items);
        memcpy(slot, &one, sizeof one);
    } else if (field->list)
        read_list(r, field, json, slot);
    else
        read_item(r, field, json, slot);
    g_string_truncate(r->pointer, back);
}

static void read_tuple(Reader *r, const SkitRecord *record, const json_t *json, void *value)
{
    size_t count = json_array_size(json), least = 0;
    while (least < record->field_count && record->fields[least].required)
        least++;
    if (!json_is_array(json) || count < least || count > record->field_count) {
        g_autoptr(GString) form = g_string_new(NULL);
        for (size_t i = 0; i < record->field_count; i++)
            g_string_append_printf(form, "%s%s", i ? ", " : "", record->fields[i].key);
        fault(r, "json.wrong_type", "each %s is written as [%s]", record->name, form->str);
        return;
    }
    for (size_t i = 0; i < count; i++)
        read_field(r, &record->fields[i], json_array_get(json, i), enter_index(r, i), value);
}

static bool has_key(const SkitRecord *record, unsigned tag, const char *key)
{
    for (size_t i = 0; i < record->field_count; i++)
        if (skit_field_in_tag(&record->fields[i], tag) && skit_same(record->fields[i].key, key))
            return true;
    return false;
}

static void refuse_unknown_keys(Reader *r, const SkitRecord *record, unsigned tag, json_t *json)
{
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        const char *key = json_object_iter_key(at);
        if (has_key(record, tag, key) || (r->depth == 1 && skit_same(key, "$schema")))
            continue;
        size_t back = enter_key(r, key);
        if (fault(r, "json.unknown_field", "this %s has no field called \"%s\"",
                  record_name(r, record, tag), key)) {
            SkitSuggestion suggestion = {.wanted = key};
            for (size_t i = 0; i < record->field_count; i++)
                if (skit_field_in_tag(&record->fields[i], tag))
                    skit_suggest(&suggestion, record->fields[i].key);
            skit_hint_suggestion(r->diags, &suggestion);
        }
        g_string_truncate(r->pointer, back);
    }
}

static void read_object(Reader *r, const SkitRecord *record, json_t *json, void *value)
{
    if (!expect(r, json_is_object(json), record->name, "an object in braces", json))
        return;
    for (size_t i = 0; i < record->field_count; i++) {
        const SkitField *field = &record->fields[i];
        unsigned tag = skit_record_tag(record, value);
        if (!skit_field_in_tag(field, tag))
            continue;
        size_t faults = r->faults;
        json_t *member = json_object_get(json, field->key);
        if (member)
            read_field(r, field, member, enter_key(r, field->key), value);
        else if (field->required)
            fault(r, "json.missing_field", "this %s needs \"%s\"",
                  i ? record_name(r, record, tag) : record->name, field->key);
        if (record->tagged && i == 0 && r->faults > faults)
            return; /* Without its kind, the other fields cannot be judged. */
    }
    refuse_unknown_keys(r, record, skit_record_tag(record, value), json);
}

static void read_record(Reader *r, const SkitRecord *record, json_t *json, void *value)
{
    if (r->depth >= SKIT_JSON_DEEPEST) {
        fault(r, "json.too_deep", "this is nested more than %d deep", SKIT_JSON_DEEPEST);
        return;
    }
    size_t faults = r->faults;
    r->depth++;
    if (record->tuple)
        read_tuple(r, record, json, value);
    else
        read_object(r, record, json, value);
    r->depth--;

    if (record->where_at)
        *(SkitWhere *)((char *)value + record->where_at - 1) =
            (SkitWhere){.file = r->file, .pointer = skit_strdup(r->arena, r->pointer->str)};
    if (record->check && r->faults == faults) {
        size_t errors = skit_diags_count(r->diags, SKIT_ERROR);
        record->check(value, here(r), r->diags);
        r->faults += skit_diags_count(r->diags, SKIT_ERROR) - errors;
    }
}

static bool read_document(Reader r, const SkitRecord *record, json_t *json, SkitWhere where,
                          void *value)
{
    skit_record_init(record, value);
    g_autoptr(GString) pointer = g_string_new(where.pointer);
    r.file = skit_strdup(r.arena, where.file);
    r.pointer = pointer;
    read_record(&r, record, json, value);
    return r.faults == 0;
}

bool skit_json_read(SkitArena *arena, const SkitRecord *record, json_t *json, SkitWhere where,
                    void *value, SkitDiags *diags)
{
    return read_document((Reader){arena, diags}, record, json, where, value);
}

bool skit_json_read_text(SkitArena *arena, const SkitRecord *record, const char *text,
                         const char *file, void *value, SkitDiags *diags)
{
    json_t *json = skit_json_parse(text, file, diags);
    Reader r = {arena, diags, .warnings_left = most_faults};
    bool read = json && read_document(r, record, json, skit_where_file(file), value);
    json_decref(json);
    return read;
}
