/* Changes that get past a reader's first checks, as changed bytes seldom do. JSON is changed a
 * value at a time, mostly to what its schema allows, and text a word or a line at a time. */
#include "fuzz/fuzz.h"

enum { deepest_made = 4 };

/* A value's place in its object or array. */
typedef struct {
    json_t *holder;
    size_t index;
    const char *key; /* An array's items have the array's. */
    json_t *value;
} Place;

typedef struct {
    const FuzzStock *stock;
    SkitRng *rng;
    SkitArena *arena;
    SKIT_LIST(Place) places;
    SkitStrings strings;
} Alterer;

#define ANY(a, array) (array)[skit_rng_below((a)->rng, SKIT_COUNT(array))]
#define ANY_OF(a, list) (list).items[skit_rng_below((a)->rng, (list).count)]

static bool one_in(Alterer *a, size_t count)
{
    return skit_rng_below(a->rng, count) == 0;
}

static json_t *any_item(Alterer *a, const json_t *array)
{
    size_t count = json_array_size(array);
    return count ? json_array_get(array, skit_rng_below(a->rng, count)) : NULL;
}

static const char *any_key(Alterer *a, json_t *object)
{
    void *at = json_object_iter(object);
    for (size_t skip = at ? skit_rng_below(a->rng, json_object_size(object)) : 0; skip; skip--)
        at = json_object_iter_next(object, at);
    return at ? json_object_iter_key(at) : "";
}

static const char *any_word(Alterer *a, const char *key)
{
    static const char *const odd[] = {"",   " ", "-",        "%s%n",   "É\u0301", "花",
                                      "\n", "0", "<b>&amp;", "\u202e", "a/b",     "1.99"};
    json_t *word = any_item(a, json_object_get(a->stock->words, key));
    if (one_in(a, 16))
        return ANY(a, odd);
    if (a->strings.count && (!word || one_in(a, 3)))
        return ANY_OF(a, a->strings);
    return word ? json_string_value(word) : ANY(a, odd);
}

static json_t *number_of(double value)
{
    return value == floor(value) && fabs(value) < 1e18
               ? json_integer((json_int_t)value)
               : json_real(fmax(fmin(value, 1e300), -1e300));
}

static json_t *number_near(Alterer *a, double old)
{
    static const double edges[] = {0,   1,    -1,   2,     0.5,   1e-7,       1e-40,      255,  360,
                                   1e6, -1e6, 1e39, 65536, 65535, 2147483647, 4294967296, 1e300};
    const double near[] = {old + 1, old - 1, old * 2, floor(old / 2), -old, old * 100, old + 4};
    return number_of(one_in(a, 2) ? ANY(a, edges) : ANY(a, near));
}

static json_t *number_within(Alterer *a, json_t *schema, bool whole)
{
    double low = json_number_value(json_object_get(schema, "minimum"));
    json_t *most = json_object_get(schema, "maximum");
    double high = most ? json_number_value(most) : INT32_MAX;
    const double tries[] = {low,
                            high,
                            0,
                            1e-6,
                            1,
                            skit_rng_between(a->rng, -3, 3),
                            skit_rng_between(a->rng, 0, 100),
                            low + (high - low) * skit_rng_between(a->rng, 0, 1)};
    double value = ANY(a, tries);
    return number_of(fmin(fmax(whole ? round(value) : value, low), high));
}

static json_t *made_to(Alterer *a, json_t *schema, const char *key, int depth);

static json_t *object_made_to(Alterer *a, json_t *schema, int depth)
{
    json_t *made = json_object(), *properties = json_object_get(schema, "properties");
    json_t *required = json_object_get(schema, "required");
    size_t needed = json_array_size(required);
    size_t count = properties && depth < deepest_made ? needed + skit_rng_below(a->rng, 4) : 0;
    for (size_t i = 0; i < count; i++) {
        const char *key =
            i < needed ? json_string_value(json_array_get(required, i)) : any_key(a, properties);
        json_object_set_new(made, key,
                            made_to(a, json_object_get(properties, key), key, depth + 1));
    }
    return made;
}

static json_t *array_made_to(Alterer *a, json_t *schema, const char *key, int depth)
{
    json_t *made = json_array(), *tuple = json_object_get(schema, "prefixItems");
    json_t *most = json_object_get(schema, "maxItems");
    size_t count = json_integer_value(json_object_get(schema, "minItems"));
    count += depth < deepest_made ? skit_rng_below(a->rng, 3) : 0;
    for (size_t i = 0; i < count && (!most || i < (size_t)json_integer_value(most)); i++) {
        json_t *item = tuple ? json_array_get(tuple, i) : json_object_get(schema, "items");
        json_array_append_new(made, made_to(a, item, key, depth + 1));
    }
    return made;
}

static json_t *made_to(Alterer *a, json_t *schema, const char *key, int depth)
{
    const char *ref = json_string_value(json_object_get(schema, "$ref"));
    json_t *branch = ref ? json_object_get(a->stock->defs, strrchr(ref, '/') + 1) : NULL;
    branch = branch ? branch : any_item(a, json_object_get(schema, "oneOf"));
    branch = branch ? branch : any_item(a, json_object_get(schema, "anyOf"));
    if (branch)
        return made_to(a, branch, key, depth);
    json_t *fixed = any_item(a, json_object_get(schema, "enum"));
    if (fixed || (fixed = json_object_get(schema, "const")))
        return json_deep_copy(fixed);

    json_t *types = json_object_get(schema, "type");
    const char *type = json_string_value(json_is_array(types) ? any_item(a, types) : types);
    if (skit_same(type, "object"))
        return object_made_to(a, schema, depth);
    if (skit_same(type, "array"))
        return array_made_to(a, schema, key, depth);
    if (skit_same(type, "number") || skit_same(type, "integer"))
        return number_within(a, schema, skit_same(type, "integer"));
    if (skit_same(type, "boolean"))
        return json_boolean(one_in(a, 2));
    if (json_object_get(schema, "pattern") && one_in(a, 2))
        return json_string("#3558B8");
    return skit_same(type, "null") ? json_null() : json_string(any_word(a, key));
}

static bool fits(json_t *object, json_t *properties)
{
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        json_t *property = json_object_get(properties, json_object_iter_key(at));
        json_t *fixed = json_object_get(property, "const");
        if (!property || (fixed && !json_equal(fixed, json_object_iter_value(at))))
            return false;
    }
    return true;
}

/* The properties of some kind of object that this could be, or NULL. */
static json_t *properties_of(Alterer *a, json_t *object)
{
    json_t *found = NULL;
    for (size_t i = 0, fitting = 0; i < json_array_size(a->stock->shapes); i++) {
        json_t *properties = json_object_get(json_array_get(a->stock->shapes, i), "properties");
        if (fits(object, properties) && one_in(a, ++fitting))
            found = properties;
    }
    return found;
}

static void list_places(Alterer *a, Place place)
{
    SKIT_PUSH(a->arena, a->places, place);
    json_t *json = place.value;
    if (json_is_string(json))
        SKIT_PUSH(a->arena, a->strings, json_string_value(json));
    for (size_t i = 0; i < json_array_size(json); i++)
        list_places(a, (Place){json, i, place.key, json_array_get(json, i)});
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
        list_places(a, (Place){json, 0, json_object_iter_key(at), json_object_iter_value(at)});
}

/* A walk down from the top favours a document's few shallow values over its many keys. */
static Place any_place(Alterer *a)
{
    if (one_in(a, 2))
        return ANY_OF(a, a->places);
    Place place = a->places.items[0];
    do {
        json_t *json = place.value;
        size_t index = json_array_size(json) ? skit_rng_below(a->rng, json_array_size(json)) : 0;
        const char *key = json_is_object(json) ? any_key(a, json) : place.key;
        json_t *inner =
            json_is_object(json) ? json_object_get(json, key) : json_array_get(json, index);
        if (!inner)
            break;
        place = (Place){json, index, key, inner};
    } while (!one_in(a, 6));
    return place;
}

/* From the same key elsewhere in the document, where there is one. */
static json_t *borrowed(Alterer *a, Place place)
{
    Place other = ANY_OF(a, a->places);
    for (int tries = 0; tries < 200 && !(skit_same(other.key, place.key) &&
                                         json_typeof(other.value) == json_typeof(place.value));
         tries++)
        other = ANY_OF(a, a->places);
    return json_deep_copy(other.value);
}

static json_t *replacement(Alterer *a, Place place)
{
    json_t *properties = json_is_object(place.holder) ? properties_of(a, place.holder) : NULL;
    if (one_in(a, 32))
        return made_to(a, any_item(a, a->stock->shapes), place.key, 0);
    if (properties && !one_in(a, 3))
        return made_to(a, json_object_get(properties, place.key), place.key, 0);
    if (json_is_number(place.value) && !one_in(a, 4))
        return number_near(a, json_number_value(place.value));
    if (json_is_string(place.value) && one_in(a, 2))
        return json_string(any_word(a, place.key));
    return one_in(a, 16) ? json_null() : borrowed(a, place);
}

static void add_member(Alterer *a, json_t *object)
{
    json_t *properties = properties_of(a, object);
    const char *key = any_key(a, properties ? properties : a->stock->words);
    json_object_set_new(object, key, made_to(a, json_object_get(properties, key), key, 0));
}

static void add_item(Alterer *a, Place place)
{
    json_t *array = place.value, *item = any_item(a, array);
    json_t *properties = json_is_object(place.holder) ? properties_of(a, place.holder) : NULL;
    json_t *schema = json_object_get(json_object_get(properties, place.key), "items");
    item =
        schema && (!item || one_in(a, 2)) ? made_to(a, schema, place.key, 1) : json_deep_copy(item);
    if (json_object_get(item, "id") && !one_in(a, 4))
        json_object_set_new(item, "id", json_sprintf("x%zu", skit_rng_below(a->rng, 100)));
    json_array_insert_new(array, skit_rng_below(a->rng, json_array_size(array) + 1), item);
}

static void alter_value(Alterer *a, json_t *root)
{
    a->places.count = a->strings.count = 0;
    list_places(a, (Place){.key = "", .value = root});
    Place place = any_place(a);
    const char *key = skit_strdup(a->arena, place.key);
    if (json_is_object(place.value) && (!place.holder || !one_in(a, 4)))
        add_member(a, place.value);
    else if (json_is_array(place.value) && (!place.holder || !one_in(a, 3)))
        add_item(a, place);
    else if (one_in(a, 6) && json_object_del(place.holder, key) != 0)
        json_array_remove(place.holder, place.index);
    else if (json_is_array(place.holder))
        json_array_set_new(place.holder, place.index, replacement(a, place));
    else if (json_object_get(place.holder, key))
        json_object_set_new(place.holder, key, replacement(a, place));
}

static void alter_json(Alterer *a, GString *text)
{
    json_t *json = json_loadb(text->str, text->len, 0, NULL);
    if (!json)
        return;
    do
        alter_value(a, json);
    while (one_in(a, 3));
    g_autofree char *altered = json_dumps(json, JSON_COMPACT | JSON_REAL_PRECISION(10));
    g_string_assign(text, altered ? altered : "");
    json_decref(json);
}

static void alter_glb(Alterer *a, GString *file)
{
    enum { file_size_at = 8, json_size_at = 12, json_at = 20 };
    uint32_t size = 0;
    if (file->len < json_at || !g_str_has_prefix(file->str, "glTF")) {
        alter_json(a, file);
        return;
    }
    memcpy(&size, file->str + json_size_at, sizeof size);
    size = MIN(size, file->len - json_at);
    g_autoptr(GString) json = g_string_new_len(file->str + json_at, size);
    alter_json(a, json);
    while (json->len % 4)
        g_string_append_c(json, ' ');
    g_string_insert_len(g_string_erase(file, json_at, size), json_at, json->str, (gssize)json->len);
    memcpy(file->str + json_size_at, &(uint32_t){json->len}, sizeof size);
    memcpy(file->str + file_size_at, &(uint32_t){file->len}, sizeof size);
}

/* Some place just after one of the `marks`. */
static gssize any_break(Alterer *a, const GString *text, const char *marks)
{
    size_t at = skit_rng_below(a->rng, text->len + 1);
    while (at && !strchr(marks, text->str[at - 1]))
        at--;
    return (gssize)at;
}

static void alter_text(Alterer *a, GString *text)
{
    static const char *const units[] = {" \n", " \n", " \n>", ".,\n", "\n"};
    const char *marks = ANY(a, units);
    gssize at = any_break(a, text, marks), length = (gssize)strcspn(text->str + at, marks);
    length += at + length < (gssize)text->len;
    if (one_in(a, 4)) {
        const char *copy = skit_strndup(a->arena, text->str + at, length);
        g_string_insert(text, any_break(a, text, marks), copy);
    } else if (one_in(a, 5)) {
        g_string_erase(text, at, length);
    } else {
        const char *word = any_word(a, one_in(a, 3) ? "" : any_key(a, a->stock->words));
        bool replaces = one_in(a, 2) && length;
        g_string_erase(text, at, replaces ? length - 1 : 0);
        g_string_insert(text, at, replaces ? word : skit_format(a->arena, "%s ", word));
    }
}

GBytes *fuzz_alter(const FuzzReader *reader, const FuzzStock *stock, GBytes *input, SkitRng *rng)
{
    Alterer a = {stock, rng, skit_arena_new()};
    GString *text =
        g_string_new_len(g_bytes_get_data(input, NULL), (gssize)g_bytes_get_size(input));
    if (reader->format == FUZZ_JSON)
        alter_json(&a, text);
    else if (reader->format == FUZZ_GLB)
        alter_glb(&a, text);
    else
        do
            alter_text(&a, text);
        while (!one_in(&a, 3));
    skit_arena_free(a.arena);
    return g_string_free_to_bytes(text);
}
