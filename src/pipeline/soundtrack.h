/* The sound of a film, from its lines' recipes to AAC. */
#pragma once

#include <stdatomic.h>

#include "media/spool.h"
#include "pipeline/film.h"
#include "sound/mix.h"

/* Has the booth record each line that the film's frames need, and warns of any that does not sound
 * as it did when the Timeline was made. */
bool skit_soundtrack_record(const SkitFilmDesc *desc, SkitDiags *diags);

/* A mixer whose gain brings the film's frames to the film's loudness. NULL after an error, or with
 * none where `progress` asked to stop. */
SkitMixer *skit_soundtrack_mixer(const SkitFilmDesc *desc, SkitProgress progress, SkitDiags *diags);

/* On any thread. It gives up, with nothing to report, once `stop` is set. */
bool skit_soundtrack_encode(const SkitFilmDesc *desc, SkitSpool *spool, SkitReel *reel,
                            const atomic_bool *stop, SkitDiags *diags);
