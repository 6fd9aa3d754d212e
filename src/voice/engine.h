/* Flite, with the pitch taken out of its hands. */
#pragma once

// clang-format off
#include <flite/flite.h>
#include <flite/cst_cg.h>
// clang-format on

#include "voice/voice.h"

enum { SKIT_ENGINE_RATE = 16000 };

typedef struct {
    SkitVoice voice;
    float slowed;
    float tune_scale;
    cst_voice *flite;
    cst_cg_db model;
} SkitEngine;

/* What it makes will be played `slowed` times slower, so it is made that much higher and shorter.
 */
void skit_engine_start(SkitEngine *engine, const SkitVoice *voice, float slowed);

/* An utterance with its wave, for delete_utterance. The sentence is ASCII. */
cst_utterance *skit_engine_say(SkitEngine *engine, const char *sentence);

/* Whether a Segment is the vowel of an accented syllable. */
bool skit_is_accented(const cst_item *segment);
