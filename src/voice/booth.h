/* Speaks recipes, each once, and keeps the audio on disk under its recipe's hash. */
#pragma once

#include "voice/session.h"

typedef struct SkitBooth SkitBooth;

/* With no `cache_dir`, takes last only until the booth is closed. NULL after an error. */
SkitBooth *skit_booth_open(const char *cache_dir, int jobs, SkitDiags *diags);
void skit_booth_close(SkitBooth *booth);

/* The folder that a show's sound files are named from. At first it is the working folder. */
void skit_booth_set_show_folder(SkitBooth *booth, const char *folder);
const char *skit_booth_show_folder(const SkitBooth *booth);

/* Fills `takes` in the recipes' order; their lists live as long as the booth. False after an
 * error, or with none where `progress` asked to stop. */
bool skit_booth_record(SkitBooth *booth, const SkitRecipe *recipes, size_t count, SkitTake *takes,
                       SkitProgress progress, SkitDiags *diags);

/* The same, for a caller that wants the first takes before the last are spoken. */
SkitSession *skit_booth_begin(SkitBooth *booth, const SkitRecipe *recipes, size_t count,
                              SkitTake *takes, SkitDiags *diags);

enum { SKIT_SAMPLE_RATE = 48000 };

/* A recorded recipe's audio: mono, at SKIT_SAMPLE_RATE, for g_free. Any thread may ask. NULL
 * after an error. */
float *skit_booth_audio(const SkitBooth *booth, const SkitRecipe *recipe, size_t *count,
                        SkitDiags *diags);
