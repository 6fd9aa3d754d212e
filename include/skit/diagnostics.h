/* What Skit has to say about its input. The library never prints and never exits: every call that
 * can fail adds to a list that the caller owns. */
#ifndef SKIT_DIAGNOSTICS_H
#define SKIT_DIAGNOSTICS_H

#include <stdbool.h>
#include <stddef.h>

#define SKIT_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

typedef enum { SKIT_ERROR, SKIT_WARNING, SKIT_NOTE } SkitSeverity;

/* A list of diagnostics. One thread uses it at a time. */
typedef struct SkitDiags SkitDiags;

SKIT_API SkitDiags *skit_diags_new(void);
SKIT_API void skit_diags_free(SkitDiags *diags);

/* How many diagnostics of this severity the list holds. */
SKIT_API size_t skit_diags_count(const SkitDiags *diags, SkitSeverity severity);

/* Whether one of them has this code, such as "float.too_short". */
SKIT_API bool skit_diags_has(const SkitDiags *diags, const char *code);

/* The diagnostics of `least` severity or worse, as `file:line: warning[code]: message` lines with
 * their hints. Control characters are escaped, so the text is safe on a terminal. */
SKIT_API char *skit_diags_text(const SkitDiags *diags, SkitSeverity least);

/* `{"diagnostics": [{"severity", "code", "message", "line", "file", "pointer", "hint"}]}`. */
SKIT_API char *skit_diags_json(const SkitDiags *diags);

/* The hint for a name that is none of `names`, which end in NULL: the one that was likely meant, or
 * else the choices. NULL where there are none. */
SKIT_API char *skit_name_hint(const char *typed, const char *const *names);

/* Frees any string that a Skit function returned as `char *`. */
SKIT_API void skit_free(char *text);

#ifdef __cplusplus
}
#endif

#endif
