/* The mix, taken apart into WAV files that add up to it. */
#pragma once

#include "export/story.h"
#include "sound/mix.h"

typedef struct {
    const char *file; /* A name that every system takes, and that no other stem's folds to. */
    const char *label;
    SkitStem stem;
} SkitStemFile;
typedef SKIT_LIST(SkitStemFile) SkitStemFiles;

/* The speakers in the order that they first speak, then the effects, then the music. */
SkitStemFiles skit_stem_files(SkitArena *arena, const SkitStory *story);

typedef struct {
    const char *folder;
    const SkitStory *story;
    SkitStemFiles files;
    SkitMixer *mixer;
    SkitProgress progress;
} SkitStemsDesc;

/* The files appear only when all are whole. */
bool skit_write_stems(const SkitStemsDesc *desc, SkitDiags *diags);
