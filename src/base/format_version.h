/* A stored document's schemaVersion: two integers, so 1.11 is newer than 1.8. */
#pragma once

#include <jansson.h>

#include "base/diag.h"

enum { SKIT_BASE_MINOR = 6 };

/* The 7 of "1.7". Anything newer than 1.x is INT32_MAX, and older is 0; what is no version is -1.
 */
int32_t skit_version_minor(const char *version);

/* Parses a document, and refuses one from a newer Skit before its unknown fields can confuse the
 * message. The caller unrefs the result. */
json_t *skit_json_parse_versioned(const char *text, const char *file, const char *what,
                                  int32_t newest_minor, SkitDiags *diags);
