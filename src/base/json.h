/* Documents to and from JSON, by their field tables (base/fields.h). */
#pragma once

#include <jansson.h>

#include "base/fields.h"

enum { SKIT_JSON_DEEPEST = 32 };

/* Reports JSON of too many values. Parsed, it can take eighty times the memory of its text. */
bool skit_json_fits(const char *text, size_t size, const char *file, SkitDiags *diags);

/* NULL, and an error with its line, where the text is not JSON. The caller unrefs the result. */
json_t *skit_json_parse(const char *text, const char *file, SkitDiags *diags);

/* Fills `value`, whose strings and lists go into the arena. It reports every fault that it finds,
 * at its JSON Pointer under `where`, and returns whether there was none. */
bool skit_json_read(SkitArena *arena, const SkitRecord *record, json_t *json, SkitWhere where,
                    void *value, SkitDiags *diags);

/* Parses, then reads. It also warns of an id with a space at either end. */
bool skit_json_read_text(SkitArena *arena, const SkitRecord *record, const char *text,
                         const char *file, void *value, SkitDiags *diags);

json_t *skit_json_write(const SkitRecord *record, const void *value);

/* The shortest decimal that reads back as the same float. */
json_t *skit_json_number(float value);
json_t *skit_json_vec3(SkitVec3 value);

/* These consume `json`, and return text that ends in a newline, for g_free. The first indents,
 * keeping each small object or array on a line of its own, so that a change diffs well. */
char *skit_json_text(json_t *json);
char *skit_json_line(json_t *json);

/* JSON Schema 2020-12. */
json_t *skit_json_schema(const SkitRecord *record);
