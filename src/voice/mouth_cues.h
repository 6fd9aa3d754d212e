/* Mouths from Rhubarb Lip Sync's JSON. */
#pragma once

#include "voice/speech.h"

/* Puts the file's shapes in place of the phones', and keeps their stresses and their length. The
 * phones start `skipped_sec` into the recording. False where the file is not Rhubarb's. */
bool skit_take_mouth_cues(SkitArena *arena, const char *path, float skipped_sec,
                          SkitPhones *phones);
