/* Each JSON field is described once. Reading, writing and JSON Schema (base/json.h) all walk these
 * tables, so a default or a range cannot differ between them. Row order is output order. A field
 * at its default is not written, so one added later leaves older documents' bytes alone. */
#pragma once

#include "base/color.h"
#include "base/diag.h"
#include "base/vec.h"

typedef enum {
    SKIT_FIELD_NUMBER, /* float */
    SKIT_FIELD_INT,    /* int32_t */
    SKIT_FIELD_BOOL,
    SKIT_FIELD_STRING, /* const char *, NULL where not given */
    SKIT_FIELD_CHOICE, /* an enum, with `choices` */
    SKIT_FIELD_VEC2,
    SKIT_FIELD_VEC3,
    SKIT_FIELD_COLOR,  /* "#RRGGBB", all zeroes where not given */
    SKIT_FIELD_RECORD, /* a struct, with `record` */
} SkitFieldKind;

typedef struct SkitRecord SkitRecord;

typedef struct {
    const char *key;
    size_t offset;
    SkitFieldKind kind;
    bool list; /* A SKIT_LIST of `kind`; the rest of the row then describes each item. */
    const SkitRecord *record;
    /* NULL-ended names of an enum's values. The first is the default; "" there means not given. */
    const char *const *choices;
    double fallback; /* The default of a number, an int, a bool or each part of a vector. */
    double min, max; /* Both zero: anything within a million either way. */
    size_t max_count;
    bool required;
    bool optional; /* A number, int or vector that is SKIT_UNSET where not given. */
    bool always;   /* Written even at its default. */
    bool or_one;   /* A list of one item may be written as that item alone. */
    bool unique;   /* No two items of the list have the same id. */
    uint32_t only; /* In a tagged record, SKIT_TAG bits: the kinds that have this field. */
    const char *doc;
} SkitField;

struct SkitRecord {
    const char *name; /* For messages and schemas: "set", "camera setup". */
    size_t size;
    const SkitField *fields;
    size_t field_count;
    bool tagged;     /* The first field is a choice, which decides what others there are. */
    bool tuple;      /* An array of the values in row order, not an object. */
    size_t where_at; /* SKIT_KEEPS_WHERE: the struct remembers the place it was read from. */
    /* Rules that join two fields. It runs once they have all been read without fault. */
    void (*check)(const void *value, SkitWhere where, SkitDiags *diags);
};

// clang-format off
#define SKIT_KIND_OF(value) _Generic((value),                                                      \
    float: SKIT_FIELD_NUMBER, int32_t: SKIT_FIELD_INT, bool: SKIT_FIELD_BOOL,                      \
    const char *: SKIT_FIELD_STRING, unsigned int: SKIT_FIELD_CHOICE, SkitVec2: SKIT_FIELD_VEC2,   \
    SkitVec3: SKIT_FIELD_VEC3, SkitColor: SKIT_FIELD_COLOR)
// clang-format on

/* The kind comes from the member's C type; a type that we cannot store does not compile. */
#define SKIT_MEMBER(T, m) .offset = offsetof(T, m), .kind = SKIT_KIND_OF(((T *)0)->m)
#define SKIT_MEMBERS(T, m)                                                                         \
    .offset = offsetof(T, m), .kind = SKIT_KIND_OF(*((T *)0)->m.items), .list = true
#define SKIT_NESTED(T, m, of) .offset = offsetof(T, m), .kind = SKIT_FIELD_RECORD, .record = &(of)
#define SKIT_ROWS(T, m, of) SKIT_NESTED(T, m, of), .list = true
#define SKIT_TAG(choice) (1u << (choice))

/* const SkitRecord skit_mark_record = {"mark", SKIT_RECORD(SkitMark, mark_fields)}; */
#define SKIT_RECORD(T, rows) .size = sizeof(T), .fields = (rows), .field_count = SKIT_COUNT(rows)
#define SKIT_KEEPS_WHERE(T) .where_at = offsetof(T, where) + 1

#define SKIT_UNSET NAN
#define SKIT_UNSET_INT INT32_MIN
#define SKIT_UNSET_V3 skit_v3(NAN, NAN, NAN)

/* Whether an optional number, or the x of an optional vector, was given. */
static inline bool skit_given(float value)
{
    return !isnan(value);
}

static inline float skit_or(float value, float otherwise)
{
    return skit_given(value) ? value : otherwise;
}

/* Sets every field to its default. */
void skit_record_init(const SkitRecord *record, void *value);

/* Gives each field that `value` has at its default the value in `from`, inside nested records too.
 * Strings and list items are shared, not copied. */
void skit_record_fill(const SkitRecord *record, void *value, const void *from);

/* Appends each list of `from` to the same list of `value`. */
void skit_record_append(SkitArena *arena, const SkitRecord *record, void *value, const void *from);

/* For the walkers of tables. */

typedef SKIT_LIST(char) SkitAnyList;

SkitAnyList skit_field_list(const SkitField *field, const void *owner);
size_t skit_field_item_size(const SkitField *field);
bool skit_field_is_default(const SkitField *field, const void *owner);
void skit_field_range(const SkitField *field, double *min, double *max);

static inline bool skit_field_in_tag(const SkitField *field, unsigned tag)
{
    return !field->only || (field->only & SKIT_TAG(tag));
}

/* Which kind a tagged record is; 0 for any other. */
unsigned skit_record_tag(const SkitRecord *record, const void *value);
