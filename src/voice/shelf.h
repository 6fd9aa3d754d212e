/* A folder of takes, each under its recipe's key. */
#pragma once

#include <glib.h>

#include "voice/speech.h"

typedef struct SkitShelf SkitShelf;

/* The folder is there. */
SkitShelf *skit_shelf_new(const char *folder);
void skit_shelf_free(SkitShelf *shelf);
const char *skit_shelf_folder(const SkitShelf *shelf);

/* It lives as long as the shelf. NULL where the folder has none that is sound. */
const SkitTake *skit_shelf_take(SkitShelf *shelf, uint64_t key);

/* Keeps a take's file, and gives the take. The file appears whole or not at all, and two renders
 * that race for it write the same bytes. NULL after an error. */
const SkitTake *skit_shelf_keep(SkitShelf *shelf, uint64_t key, GBytes *file, SkitDiags *diags);

/* Any thread may ask for this. False where the folder has none that is sound. */
bool skit_shelf_speech(const SkitShelf *shelf, uint64_t key, SkitArena *arena, SkitSpeech *speech);

/* Each returns false. */
bool skit_report_no_room_for_voices(const char *folder, const char *reason, SkitDiags *diags);
bool skit_report_lost_take(const SkitShelf *shelf, SkitDiags *diags);
