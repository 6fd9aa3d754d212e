/* Changing an Episode on disk: by a batch of ops, by undoing one, or by directing its script again.
 *
 * Each call changes the file wholly or not at all, and takes turns with other editors, in this
 * process or another. It returns NULL after a refusal, and else a report, for skit_free:
 *
 *   {"changed": bool, "written": bool, "directed": bool, "canUndo": bool, "canRedo": bool,
 *    "changes": [CHANGE], "newIds": [{"kind", "scene", "id"}],
 *    "kept": [CHANGE], "dropped": [CHANGE]}
 *
 *   CHANGE: {"kind", "action", "scene", "id", "text", "before", "after", "why"}
 *
 * docs/editing.md describes the ops and the report, and skit_schema_json("edit") an op's fields. */
#ifndef SKIT_EDIT_H
#define SKIT_EDIT_H

#include "skit/skit.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    size_t size;
    const char *path;       /* The Episode. */
    const char *show;       /* NULL: the show.json beside it, if there is one. */
    const char *root;       /* If given, no file outside this folder is read or written. */
    const char *const *ops; /* JSON texts, each an op or an array of them. For skit_edit_apply. */
    size_t op_count;
    bool dry_run; /* Report the change, and write nothing. */
    bool strict;  /* Refuse a change that brings a warning. */
} SkitEditDesc;

SKIT_API char *skit_edit_apply(const SkitEditDesc *desc, SkitDiags *diags);

/* These restore the file's exact bytes, and refuse where it has been changed in another way since.
 */
SKIT_API char *skit_edit_undo(const SkitEditDesc *desc, SkitDiags *diags);
SKIT_API char *skit_edit_redo(const SkitEditDesc *desc, SkitDiags *diags);

/* Changes nothing. The report's `changes` are all the ways, by op or by hand, in which the Episode
 * differs from what was directed. */
SKIT_API char *skit_edit_list(const SkitEditDesc *desc, SkitDiags *diags);

typedef struct {
    size_t size;
    const char *path; /* The Episode, which need not exist yet. */
    bool fresh;       /* Keep none of its edits. */
    bool dry_run;
    bool strict; /* Refuse where there is a warning, as there is for each edit that is dropped. */
} SkitDirectDesc;

/* Writes the project's Episode to a file, with those of the file's edits that still apply. The
 * report lists them as `kept`, and the others as `dropped`. */
SKIT_API char *skit_project_direct_onto(SkitProject *project, const SkitDirectDesc *desc);

/* skit_edit_apply, with no options and no report. */
SKIT_API bool skit_edit_episode(const char *path, const char *const *ops, size_t op_count,
                                SkitDiags *diags);

#ifdef __cplusplus
}
#endif

#endif
