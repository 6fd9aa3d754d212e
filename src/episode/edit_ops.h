/* What the ops share. */
#pragma once

#include "base/names.h"
#include "episode/edit.h"
#include "episode/open_episode.h"

typedef enum {
    SKIT_OP_SET_FLOAT,
    SKIT_OP_ADD_CUE,
    SKIT_OP_CHANGE_CUE,
    SKIT_OP_RETIME_CUE,
    SKIT_OP_MOVE_CUE,
    SKIT_OP_REMOVE_CUE,
    SKIT_OP_SET_LINE,
    SKIT_OP_SET_SHOT,
    SKIT_OP_REMOVE_SHOT,
    SKIT_OP_SET_START,
    SKIT_OP_SET_PROP,
    SKIT_OP_SET_SCENE,
    SKIT_OP_SET_LOOK,
    SKIT_OP_SET_VOICE,
    SKIT_OP_REVERT,
} SkitOpName;

/* What an op says beside the fields of the row that it changes. */
typedef struct {
    SkitOpName name;
    const char *scene;
    const char *id; /* Of a cue, a shot, a prop or a character. */
    const char *before, *after, *to_scene;
    SkitRowKind kind;
    float by_sec; /* Optional. */
    bool remove, force;
} SkitOp;

/* A cue that has been taken out. Whatever names it has until the end of the batch to let go. */
typedef struct {
    const char *id;
    const char *scene;
    SkitCueType type;
    SkitWhere where;
} SkitRemoval;

/* A batch, and the op in hand. */
typedef struct {
    SkitArena *arena;
    SkitOpenEpisode *episode;
    const SkitShow *show;
    SkitDiags *diags;
    SKIT_LIST(SkitRemoval) removals;
    const SkitOpenEpisode *directed; /* Unpacked for the first op that needs it. */
    GHashTable *survivors;           /* By ledger: see edit_revert.c. */

    SkitWhere where;
    SkitOp op;
    json_t *fields; /* The row's. */
    SkitOpenScene *scene;
} SkitEdit;

typedef struct {
    bool (*apply)(SkitEdit *e);
    SkitRowKind subject; /* What its id names. An op on the episode needs no scene. */
    const char *doc;
    const SkitRecord *record; /* Whose fields it takes, if any. */
    uint32_t cue_types;       /* SKIT_TAG bits, where it takes only those types' fields. */
    const char *const *keys;  /* NULL-ended, where it takes only these. */
} SkitOpKind;

extern const SkitRecord skit_op_record;
extern const SkitOpKind skit_op_kinds[]; /* By SkitOpName. */

/* Whether the op takes this field of its kind's record. */
bool skit_op_takes(const SkitOpKind *kind, const SkitField *field);

/* Gives a row the op's fields. A null puts one back to its default. */
bool skit_edit_patch(SkitEdit *e, const SkitRecord *record, void *row);

/* Whether the op gives this field a value. */
bool skit_edit_gives(const SkitEdit *e, const char *key);

SkitWhere skit_edit_where(const SkitEdit *e, const char *key);

/* edit_scene.c */

/* Sets `scene`, to the one that the op names or the only one that it fits. */
bool skit_edit_choose_scene(SkitEdit *e);

/* Reports a scene that the episode lacks, at this field of the op. */
SkitOpenScene *skit_edit_find_scene(SkitEdit *e, const char *field, const char *id);

/* edit_cues.c */

/* The same for a cue of the op's scene. */
SkitCue *skit_edit_find_cue(SkitEdit *e, const char *field, const char *id);
/* Where the op's `before` or `after` says. A paragraph is not parted from its acts. */
bool skit_edit_place(SkitEdit *e, const SkitOpenScene *scene, size_t *place);

bool skit_op_set_float(SkitEdit *e);
bool skit_op_add_cue(SkitEdit *e);
bool skit_op_change_cue(SkitEdit *e);
bool skit_op_retime_cue(SkitEdit *e);
bool skit_op_remove_cue(SkitEdit *e);
bool skit_op_set_line(SkitEdit *e);

/* edit_ids.c */

const char *skit_edit_unused_cue_id(const SkitEdit *e);
const char *skit_edit_unused_shot_id(const SkitEdit *e);
/* Its id is not given out again in this batch, and nothing may be left naming it. */
void skit_edit_note_removal(SkitEdit *e, SkitOpenScene *scene, const SkitCue *cue);

/* edit_move.c */

bool skit_op_move_cue(SkitEdit *e);

/* edit_rows.c */

bool skit_op_set_shot(SkitEdit *e);
bool skit_op_remove_shot(SkitEdit *e);
bool skit_op_set_start(SkitEdit *e);
bool skit_op_set_prop(SkitEdit *e);
bool skit_op_set_scene(SkitEdit *e);

/* edit_people.c */

bool skit_op_set_look(SkitEdit *e);
bool skit_op_set_voice(SkitEdit *e);

/* edit_revert.c */

bool skit_op_revert(SkitEdit *e);
