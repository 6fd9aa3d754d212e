/* Changing an Episode. */
#ifndef SKIT_EDIT_H
#define SKIT_EDIT_H

#include "skit/skit.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Applies edits to an Episode file in place, all or none. Each is the JSON text of an op. */
SKIT_API bool skit_edit_episode(const char *path, const char *const *ops, size_t op_count,
                                SkitDiags *diags);

#ifdef __cplusplus
}
#endif

#endif
