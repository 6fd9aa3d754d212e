/* A take as bytes: how a worker hands it over, and how the cache keeps it. A header and the phones
 * come first, under a checksum of their own, so that timing a line does not read its audio. */
#pragma once

#include <stdio.h>

#include "voice/speech.h"

/* Stands for all that reaches a recipe's audio. */
uint64_t skit_recipe_key(const SkitRecipe *recipe);

bool skit_take_file_write(FILE *file, uint64_t key, const SkitSpeech *speech);

/* These are false where the file is missing, cut short, damaged or another recipe's. */
bool skit_take_file_timing(SkitArena *arena, FILE *file, uint64_t key, SkitTake *take);
bool skit_take_file_speech(SkitArena *arena, FILE *file, uint64_t key, SkitSpeech *speech);
