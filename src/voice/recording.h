/* An actor's recording of a line. A recipe's paths are from `show_folder`. */
#pragma once

#include "voice/speech.h"

/* Of the recording and its mouth cues. NULL, and an error, where one cannot be read. */
const char *skit_recording_hash(SkitArena *arena, const SkitRecipe *recipe, const char *show_folder,
                                SkitDiags *diags);

/* False, and an error, where they are not the files that the recipe was made from. */
bool skit_recording_files(SkitArena *arena, const SkitRecipe *recipe, const char *show_folder,
                          SkitSpeechFiles *files, SkitDiags *diags);
