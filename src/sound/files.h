/* A show's own music and effects. Their paths are from `folder`. */
#pragma once

#include "media/audio_file.h"
#include "show/show.h"

/* Gives the show rows of its own, in which each file has its hash and each effect its length.
 * False where one cannot be played. */
bool skit_measure_sound_files(SkitArena *arena, SkitShow *show, const char *folder,
                              SkitDiags *diags);

/* Warns of each file that is not what it was when it was measured. */
void skit_check_sound_files(const SkitShow *library, const char *folder, SkitDiags *diags);

/* Stereo, at SKIT_SAMPLE_RATE, with the gain that brings it to the row's level. It has no samples
 * after an error. */
SkitPcm skit_sound_file_load(const SkitEffect *row, const char *folder, float *gain,
                             SkitDiags *diags);
