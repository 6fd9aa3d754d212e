/* What a series keeps from one episode to the next. The stock library is a show too, and so is the
 * part of one that a Timeline embeds. */
#pragma once

#include "motion/clip_table.h"
#include "show/effect.h"
#include "show/expression.h"
#include "show/furniture.h"
#include "show/picture.h"
#include "show/set.h"
#include "show/wardrobe.h"
#include "voice/manner.h"

/* The limits that an Episode and its Timeline share. Cues are counted in one scene. */
enum { SKIT_MAX_SCENES = 10000, SKIT_MAX_CUES = 20000 };

typedef enum { SKIT_SHADOW_BLOB, SKIT_SHADOW_PROJECTED, SKIT_SHADOW_NONE } SkitGroundShadow;

typedef struct {
    int32_t character_step; /* Frames that each drawing is held for. */
    float squash_stretch;
    SkitGroundShadow ground_shadow;
    int32_t fps;
} SkitStyle;

/* A running gag: action that follows whenever a prop enters a state. */
typedef struct {
    const char *id;
    const char *description;
    const char *prop, *state;
    const char *action; /* Written as in a screenplay, and read by the director as one is. */
    SkitWhere where;
} SkitGag;

struct SkitShow {
    const char *title;
    SkitStyle style;
    SkitCharacters characters;
    SkitSets sets;
    SKIT_LIST(SkitPropKind) props;
    SKIT_LIST(SkitGag) gags;
    const char *language;
    enum { SKIT_VOICES_BUILT_IN, SKIT_VOICES_PIPER } voice_engine;
    const char *recordings; /* A folder in the show's. */
    SkitPronunciations pronunciations;
    const SkitLexicon *lexicon; /* Made from those as the show is read. */
    SKIT_LIST(SkitManner) manners;
    SKIT_LIST(SkitFurniture) furniture;
    SKIT_LIST(SkitWardrobeItem) wardrobe;
    SKIT_LIST(SkitExpression) expressions;
    SkitEffects sounds, music;
    SkitClipRows clips;
    const char *logo;      /* A picture. */
    SkitPictures pictures; /* The files that its rows name, once they are read. */
    /* Where a name is looked for next: the stock library, or nowhere. */
    const SkitShow *stock;
};

extern const SkitRecord skit_show_record;
extern const SkitRecord skit_library_record;      /* The lists that a Timeline embeds. */
extern const SkitRecord skit_stored_style_record; /* The style without its fps, written whole. */

/* Read on first use, from data/, and kept for the life of the process. */
const SkitShow *skit_stock(void);

/* A show that leaves everything to the stock library. */
SkitShow *skit_show_new(SkitArena *arena);

/* NULL after an error. Its props are complete, each filled in from its base. */
SkitShow *skit_show_read(SkitArena *arena, const char *text, const char *file, SkitDiags *diags);

/* SKIT_INDEX for each of its lists. */
void skit_show_index(SkitArena *arena, SkitShow *show);

/* A row of the show's own, else of the stock library, else NULL: SKIT_LOOKUP(show, props, "mug") */
#define SKIT_LOOKUP(show, rows, id)                                                                \
    (SKIT_FIND((show)->rows, id) ? SKIT_FIND((show)->rows, id)                                     \
     : (show)->stock             ? SKIT_FIND((show)->stock->rows, id)                              \
                                 : NULL)

/* Reports `what`.unknown for an id that SKIT_LOOKUP missed, with the nearest. Always false. */
#define SKIT_REPORT_UNKNOWN(diags, where, what, show, rows, id)                                    \
    skit_report_unknown_row(diags, where, what, show, offsetof(SkitShow, rows),                    \
                            sizeof *(show)->rows.items, id)
bool skit_report_unknown_row(SkitDiags *diags, SkitWhere where, const char *what,
                             const SkitShow *show, size_t rows_at, size_t row_size, const char *id);

/* Reports a state that the prop lacks. NULL is no fault. */
bool skit_check_prop_state(const SkitPropKind *prop, const char *state, SkitWhere where,
                           SkitDiags *diags);

/* The stock prop that stands in for one that the library lacks. */
#define SKIT_PLAIN_PROP "parcel"
