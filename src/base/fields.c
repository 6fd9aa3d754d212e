#include "base/fields.h"

#include <string.h>

SkitAnyList skit_field_list(const SkitField *field, const void *owner)
{
    SkitAnyList list;
    memcpy(&list, (const char *)owner + field->offset, sizeof list);
    return list;
}

size_t skit_field_item_size(const SkitField *field)
{
    static const size_t sizes[] = {
        [SKIT_FIELD_NUMBER] = sizeof(float),    [SKIT_FIELD_INT] = sizeof(int32_t),
        [SKIT_FIELD_BOOL] = sizeof(bool),       [SKIT_FIELD_STRING] = sizeof(const char *),
        [SKIT_FIELD_CHOICE] = sizeof(unsigned), [SKIT_FIELD_VEC2] = sizeof(SkitVec2),
        [SKIT_FIELD_VEC3] = sizeof(SkitVec3),   [SKIT_FIELD_COLOR] = sizeof(SkitColor),
    };
    return field->kind == SKIT_FIELD_RECORD ? field->record->size : sizes[field->kind];
}

void skit_field_range(const SkitField *field, double *min, double *max)
{
    bool stated = field->min < field->max;
    *min = stated ? field->min : -1e6;
    *max = stated ? field->max : 1e6;
}

unsigned skit_record_tag(const SkitRecord *record, const void *value)
{
    return record->tagged ? *(const unsigned *)((const char *)value + record->fields[0].offset) : 0;
}

static bool holds_floats(const SkitField *field)
{
    return field->kind == SKIT_FIELD_NUMBER || field->kind == SKIT_FIELD_VEC2 ||
           field->kind == SKIT_FIELD_VEC3;
}

/* Into zeroed memory. */
static void set_default(const SkitField *field, void *slot)
{
    if (holds_floats(field)) {
        for (size_t i = 0; i < skit_field_item_size(field) / sizeof(float); i++)
            ((float *)slot)[i] = field->optional ? SKIT_UNSET : (float)field->fallback;
    } else if (field->kind == SKIT_FIELD_INT) {
        *(int32_t *)slot = field->optional ? SKIT_UNSET_INT : (int32_t)field->fallback;
    } else if (field->kind == SKIT_FIELD_BOOL) {
        *(bool *)slot = field->fallback != 0;
    } else if (field->kind == SKIT_FIELD_RECORD) {
        skit_record_init(field->record, slot);
    }
}

void skit_record_init(const SkitRecord *record, void *value)
{
    memset(value, 0, record->size);
    for (size_t i = 0; i < record->field_count; i++)
        if (!record->fields[i].list)
            set_default(&record->fields[i], (char *)value + record->fields[i].offset);
}

bool skit_field_is_default(const SkitField *field, const void *owner)
{
    const void *slot = (const char *)owner + field->offset;
    if (field->list)
        return skit_field_list(field, owner).count == 0;
    if (field->kind == SKIT_FIELD_RECORD) {
        for (size_t i = 0; i < field->record->field_count; i++)
            if (!skit_field_is_default(&field->record->fields[i], slot))
                return false;
        return true;
    }
    if (holds_floats(field) && field->optional)
        return !skit_given(*(const float *)slot);

    max_align_t usual[2];
    memset(usual, 0, sizeof usual);
    set_default(field, usual);
    return memcmp(slot, (const char *)usual, skit_field_item_size(field)) == 0;
}

void skit_record_fill(const SkitRecord *record, void *value, const void *from)
{
    for (size_t i = 0; i < record->field_count; i++) {
        const SkitField *field = &record->fields[i];
        void *slot = (char *)value + field->offset;
        const void *source = (const char *)from + field->offset;
        if (!field->list && field->kind == SKIT_FIELD_RECORD) {
            skit_record_fill(field->record, slot, source);
        } else if (!skit_field_is_default(field, value)) {
            continue;
        } else if (field->list) {
            SkitAnyList list = skit_field_list(field, from);
            list.capacity = list.count; /* A push then copies, and leaves `from` alone. */
            memcpy(slot, &list, sizeof list);
        } else {
            memcpy(slot, source, skit_field_item_size(field));
        }
    }
}

void skit_record_append(SkitArena *arena, const SkitRecord *record, void *value, const void *from)
{
    for (size_t i = 0; i < record->field_count; i++) {
        const SkitField *field = &record->fields[i];
        if (!field->list)
            continue;
        size_t size = skit_field_item_size(field);
        SkitAnyList list = skit_field_list(field, value), more = skit_field_list(field, from);
        for (size_t k = 0; k < more.count; k++) {
            list.items = skit_list_grow(arena, list.items, list.count, &list.capacity, size);
            memcpy(list.items + list.count++ * size, more.items + k * size, size);
        }
        memcpy((char *)value + field->offset, &list, sizeof list);
    }
}
