#pragma once

#include "voice/speech.h"

/* By eSpeak NG, in the voice's language. It has no gain yet, and no samples where the text is
 * beyond the engine. */
SkitSpeech skit_speak_other(SkitArena *arena, const SkitRecipe *recipe);
