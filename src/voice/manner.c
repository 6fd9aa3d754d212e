#include "voice/manner.h"

static const SkitField manner_fields[] = {
    {"id", SKIT_MEMBER(SkitManner, id), .required = true,
     .doc = "One with the id of an expression is how somebody with that face speaks."},
    {"words", SKIT_MEMBERS(SkitManner, words), .doc = "Words of a parenthetical that call for it."},
    {"rate", SKIT_MEMBER(SkitManner, rate), .fallback = 1, .min = 0.5, .max = 2,
     .doc = "Times the speaker's own pace."},
    {"semitones", SKIT_MEMBER(SkitManner, semitones), .min = -12, .max = 12,
     .doc = "Above the speaker's own pitch."},
    {"lilt", SKIT_MEMBER(SkitManner, lilt), .fallback = 1, .max = 3,
     .doc = "Times the speaker's own."},
    {"quaver", SKIT_MEMBER(SkitManner, quaver), .max = 1, .doc = "Added to the speaker's own."},
    {"levelDb", SKIT_MEMBER(SkitManner, level_db), .min = -20, .max = 6,
     .doc = "Against ordinary speech."},
};
const SkitRecord skit_manner_record = {"manner", SKIT_RECORD(SkitManner, manner_fields)};

void skit_manner_apply(const SkitManner *manner, SkitRecipe *recipe)
{
    SkitVoice *voice = &recipe->voice;
    voice->rate *= manner->rate;
    voice->pitch_hz *= exp2f(manner->semitones / 12);
    voice->lilt *= manner->lilt;
    voice->quaver += manner->quaver;
    recipe->level_db = manner->level_db;

    /* A Timeline stores the voice, and has to read it back as it was. */
    for (size_t i = 0; i < skit_voice_record.field_count; i++) {
        const SkitField *field = &skit_voice_record.fields[i];
        if (field->kind != SKIT_FIELD_NUMBER)
            continue;
        float *number = (float *)((char *)voice + field->offset);
        *number = glm_clamp(roundf(*number * 100) / 100, (float)field->min, (float)field->max);
    }
}
