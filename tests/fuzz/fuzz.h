/* Skit's readers, each with the stages that trust what it has read. libFuzzer (libfuzzer.c) and the
 * quick sweep (unit/test_readers.c) both come in through fuzz_read. */
#pragma once

#include <glib.h>
#include <jansson.h>

#include "base/names.h"
#include "base/rng.h"
#include "compile/compile.h"

/* One input on its way through a reader. */
typedef struct {
    SkitArena *arena;
    SkitDiags *diags;
    const char *text; /* It ends in a zero. But for FUZZ_GLB, it is UTF-8 and holds no other. */
    size_t size;
} FuzzRun;

/* Where a reader's inputs start from, and what they may be altered with. */
typedef struct {
    GPtrArray *seeds; /* GBytes. Each is accepted. */
    json_t *shapes;   /* The schema of each kind of object. */
    json_t *defs;     /* What those refer to, by name. */
    json_t *words;    /* For each key, the strings that have been seen under it. */
} FuzzStock;

typedef enum { FUZZ_TEXT, FUZZ_JSON, FUZZ_GLB } FuzzFormat;

typedef struct {
    const char *name;
    FuzzFormat format;
    bool (*read)(FuzzRun *run); /* Whether the input was accepted. */
    void (*gather)(FuzzRun *run, FuzzStock *stock);
} FuzzReader;

extern const FuzzReader fuzz_fountain, fuzz_fdx, fuzz_action, fuzz_show, fuzz_episode;
extern const FuzzReader fuzz_timeline, fuzz_edit, fuzz_clips, fuzz_gltf, fuzz_figure, fuzz_mcp;

/* Whether it was accepted. It aborts where a promise is broken, as by a refusal without a word. */
bool fuzz_read(const FuzzReader *reader, const void *bytes, size_t size);

FuzzStock fuzz_stock(const FuzzReader *reader);
void fuzz_stock_free(FuzzStock *stock);

/* The input with a few changes, after which JSON is still JSON. Of a .glb it changes the JSON. */
GBytes *fuzz_alter(const FuzzReader *reader, const FuzzStock *stock, GBytes *input, SkitRng *rng);

/* For the readers. */

#define fuzz_promise(run, kept) ((kept) ? (void)0 : fuzz_broken(run, #kept))
_Noreturn void fuzz_broken(const FuzzRun *run, const char *promise);

const char *fuzz_source_text(FuzzRun *run, const char *path); /* Of a file in the checkout. */
const char *fuzz_scratch_path(FuzzRun *run, const char *name);
const char *fuzz_write_scratch(FuzzRun *run, const char *name, const void *bytes, size_t size);
void fuzz_empty_scratch(void);

void fuzz_add_text(FuzzStock *stock, const char *text);
void fuzz_add_rows(FuzzRun *run, FuzzStock *stock, const char *file); /* A seed for each item. */
void fuzz_add_word(FuzzStock *stock, const char *key, const char *word);
void fuzz_add_words(FuzzStock *stock, json_t *json);
/* These take their JSON. */
void fuzz_add_json(FuzzStock *stock, json_t *json);
void fuzz_add_schema(FuzzStock *stock, json_t *schema);

/* screenplays.c: the examples, cut into scenes that are short enough to compile quickly. */
SkitStrings fuzz_short_scripts(FuzzRun *run);
SkitEpisode *fuzz_direct(FuzzRun *run, const char *fountain, const SkitShow *show);

/* documents.c: casts, compiles with made-up takes, and plays a few frames. NULL after an error. */
SkitTimeline *fuzz_compile(FuzzRun *run, const SkitEpisode *episode, const SkitShow *show);
/* Promises that the episode can be written and read again. */
void fuzz_reread_episode(FuzzRun *run, const SkitEpisode *episode);
