#pragma once

#include "voice/speech.h"

/* By Flite. It has no gain yet. */
SkitSpeech skit_speak_english(SkitArena *arena, const SkitRecipe *recipe);
