/* Whether the machine's fonts can write what a picture will show. */
#pragma once

#include "pipeline/film.h"

/* Warns, once, of a letter in these frames' captions or burnt-in subtitles that no font has. */
void skit_check_glyphs(const SkitPictureDesc *desc, SkitSpan frames, SkitDiags *diags);
