#include "voice/voice.h"

#include <glib.h>

#include "base/asset.h"
#include "base/names.h"

const char *const skit_mouth_names[] = {"X", "A", "B", "C", "D", "E", "F", "G", "H", NULL};

const SkitStockVoice skit_stock_voices[] = {
    {"slt", "An American woman."},
    {"rms", "An American man, deep and even."},
    {"awb", "A Scottish man, lighter and drier."},
    {NULL},
};

static bool check_name(const char *name, SkitWhere where, SkitDiags *diags)
{
    SkitSuggestion suggestion = {.wanted = name};
    for (const SkitStockVoice *stock = skit_stock_voices; stock->name; stock++) {
        if (skit_same(stock->name, name))
            return true;
        skit_suggest(&suggestion, stock->name);
    }
    skit_error(diags, skit_where_field(diags, where, "name"), "voice.unknown",
               "there is no voice called \"%s\"", name);
    skit_hint_suggestion(diags, &suggestion);
    return false;
}

bool skit_is_english(const char *language)
{
    return !language || g_regex_match_simple("^en(glish)?\\b", language, G_REGEX_CASELESS, 0);
}

/* It becomes part of a path, so it is only ever a name. */
static bool check_model(const char *model, SkitWhere where, SkitDiags *diags)
{
    if (!model || g_regex_match_simple("^\\w[\\w.-]*\\z", model, 0, 0))
        return true;
    skit_error(diags, skit_where_field(diags, where, "piper"), "voice.bad_model",
               "\"%s\" is not the name of a Piper voice", model);
    skit_hint(diags, "give a name such as en_US-john-medium, and install it with "
                     "scripts/setup-piper");
    return false;
}

static void check_voice(const void *value, SkitWhere where, SkitDiags *diags)
{
    const SkitVoice *voice = value;
    if (voice->name)
        check_name(voice->name, where, diags);
    check_model(voice->piper, where, diags);
}

enum { cast_field_count = 6 };
static const SkitField voice_fields[] = {
    {"name", SKIT_MEMBER(SkitVoice, name), .doc = "A voice from `skit list voices`."},
    {"pitchHz", SKIT_MEMBER(SkitVoice, pitch_hz), .optional = true, .min = 60, .max = 400,
     .doc = "The middle of the voice: about 110 for a man, 190 for a woman, 280 for a child."},
    {"size", SKIT_MEMBER(SkitVoice, size), .optional = true, .min = 0.7, .max = 1.3,
     .doc = "How big the speaker sounds, whatever the pitch; 1 is the named voice's own size."},
    {"rate", SKIT_MEMBER(SkitVoice, rate), .optional = true, .min = 0.5, .max = 2,
     .doc = "How fast they talk; 1 is an ordinary pace."},
    {"lilt", SKIT_MEMBER(SkitVoice, lilt), .optional = true, .max = 2.5,
     .doc = "How far the pitch rises and falls: 0 is a robot, 1 ordinary, 2 sing-song."},
    {"quaver", SKIT_MEMBER(SkitVoice, quaver), .optional = true, .max = 1,
     .doc = "How much the voice shakes, as with age; 0 is steady."},
    [cast_field_count] =
        {"language", SKIT_MEMBER(SkitVoice, language),
         .doc = "A code or an English name, such as `fr` or `French`, if not the episode's."},
    {"piper", SKIT_MEMBER(SkitVoice, piper),
     .doc = "A Piper voice that speaks in place of the built-in one: `en_US-john-medium`."},
};
const SkitRecord skit_voice_record = {"voice", SKIT_RECORD(SkitVoice, voice_fields),
                                      .check = check_voice};

static const SkitField pronunciation_fields[] = {
    {"word", SKIT_MEMBER(SkitPronunciation, word), .required = true, .doc = "As it is written."},
    {"say", SKIT_MEMBER(SkitPronunciation, say), .required = true, .doc = "Spelt as it sounds."},
};
const SkitRecord skit_pronunciation_record = {"pronunciation",
                                              SKIT_RECORD(SkitPronunciation, pronunciation_fields)};

bool skit_recipe_check(const SkitRecipe *recipe, SkitWhere where, SkitDiags *diags)
{
    if (g_utf8_strlen(recipe->text, -1) > SKIT_MAX_SAID_LETTERS) {
        skit_error(diags, skit_where_field(diags, where, "text"), "cue.too_long",
                   "as it is to be said, this line is over the limit of %d characters",
                   SKIT_MAX_SAID_LETTERS);
        skit_hint(diags, "split it into several speeches");
        return false;
    }
    if (!skit_asset_path_check(recipe->recording, where, diags) ||
        !skit_asset_path_check(recipe->mouth_cues, where, diags))
        return false;
    where = skit_where_field(diags, where, "voice");
    for (size_t i = 0; i < cast_field_count; i++) {
        if (!skit_field_is_default(&voice_fields[i], &recipe->voice))
            continue;
        skit_error(diags, where, "voice.incomplete", "this line's voice has no \"%s\"",
                   voice_fields[i].key);
        skit_hint(diags, "copy it from the speaker's voice, or compile the script again");
        return false;
    }
    return check_name(recipe->voice.name, where, diags);
}

static void check_recipe(const void *value, SkitWhere where, SkitDiags *diags)
{
    skit_recipe_check(value, where, diags);
}

static const SkitField recipe_fields[] = {
    {"voice", SKIT_NESTED(SkitRecipe, voice, skit_voice_record), .required = true},
    {"text", SKIT_MEMBER(SkitRecipe, text), .required = true, .doc = "As it is to be said."},
    {"levelDb", SKIT_MEMBER(SkitRecipe, level_db), .min = -20, .max = 6,
     .doc = "Against ordinary speech."},
    {"recording", SKIT_MEMBER(SkitRecipe, recording), .doc = "A file in the show's folder."},
    {"mouthCues", SKIT_MEMBER(SkitRecipe, mouth_cues), .doc = "Rhubarb's JSON for the recording."},
    {"sourceHash", SKIT_MEMBER(SkitRecipe, source_hash),
     .doc = "Of those files, or of Piper's model."},
};
const SkitRecord skit_recipe_record = {"recipe", SKIT_RECORD(SkitRecipe, recipe_fields),
                                       SKIT_KEEPS_WHERE(SkitRecipe), .check = check_recipe};
