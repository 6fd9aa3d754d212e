/* Small scripts through the director, and what comes of them as a line of text. */
#pragma once

#include "direct/direct.h"
#include "support/check.h"

/* `show` is JSON as json_from takes it, or NULL for none. The Episode is written out and read back,
 * so it is one that a file could hold. */
const SkitEpisode *directed(const char *fountain, const char *show);

/* A ship's bridge with a kettle on a shelf; and the same with a gag on the kettle's boiling. */
extern const char bridge_show[], gag_show[];

/* The action is played on the bridge, after the Captain (he), Otto (she) and the Chief (he) have
 * each spoken. */
const SkitScene *on_the_bridge(const char *action);

/* The cues that are not lines, action or captions: "otto walk shelf; sound thud". An implied one is
 * in brackets. */
const char *acts_of(const SkitScene *scene);

const SkitCue *cue_called(const SkitScene *scene, const char *id);
const SkitCue *first_cue(const SkitScene *scene, SkitCueType type);

typedef struct {
    const char *action, *acts;
} Reading;

/* Each action, on the bridge, gives its acts. Every one that does not is reported. */
void check_readings(const char *before, const Reading *readings, size_t count);
#define assert_readings(readings) check_readings("", readings, SKIT_COUNT(readings))

/* The same, for actions that all mean one thing. */
void check_wordings(const char *before, const char *const *actions, size_t count, const char *acts);
