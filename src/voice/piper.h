/* Piper, which is a program of its own. Where it and its models are is the user's to say, by
 * SKIT_PIPER_HOME; a show can only name a model. */
#pragma once

#include "base/progress.h"
#include "voice/voice.h"

bool skit_piper_has_model(const char *name);

/* The hash of the recipe's model. NULL, and an error, where that is not installed. */
const char *skit_piper_model_hash(SkitArena *arena, const SkitRecipe *recipe, SkitDiags *diags);

/* Writes a file for each recipe in `folder`, and gives their paths. NULL after an error, or with
 * none where `progress` asked to stop. */
const char **skit_piper_speak(SkitArena *arena, const SkitRecipe *const *recipes, size_t count,
                              const char *folder, SkitProgress progress, SkitDiags *diags);
