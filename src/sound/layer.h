#pragma once

#include "base/rng.h"
#include "show/effect.h"

/* Adds a layer, with all its repeats, to an effect's samples. */
void skit_sound_layer_play(const SkitSoundLayer *layer, SkitRng *rng, float *samples, size_t count);
