#include "script/script.h"

static const char *const element_types[] = {"heading",       "action",   "character",
                                            "parenthetical", "dialogue", "lyric",
                                            "transition",    "centered", NULL};

static const SkitField element_fields[] = {
    {"type", SKIT_MEMBER(SkitScriptElement, type), .choices = element_types, .required = true,
     .always = true, .doc = "What kind of paragraph it is."},
    {"text", SKIT_MEMBER(SkitScriptElement, text), .required = true,
     .doc = "Its words, without marks or notes. For a character, the bare name."},
    {"line", SKIT_MEMBER(SkitScriptElement, line), .required = true, .min = 1, .max = INT32_MAX,
     .doc = "The line of the file on which it starts."},
    {"number", SKIT_MEMBER(SkitScriptElement, number), .doc = "A heading's scene number."},
    {"extensions", SKIT_MEMBERS(SkitScriptElement, extensions),
     .doc = "What follows a character's name in brackets, such as V.O."},
    {"dual", SKIT_MEMBER(SkitScriptElement, dual),
     .doc = "This character speaks over the speech before."},
    {"notes", SKIT_MEMBERS(SkitScriptElement, notes),
     .doc = "The writer's notes inside it or just after it."},
};
static const SkitRecord element_record = {"element",
                                          SKIT_RECORD(SkitScriptElement, element_fields)};

static const SkitField title_entry_fields[] = {
    {"key", SKIT_MEMBER(SkitTitleEntry, key), .required = true,
     .doc = "In lower case, such as title or draft date."},
    {"value", SKIT_MEMBER(SkitTitleEntry, value), .required = true,
     .doc = "What the title page says under that key."},
};
static const SkitRecord title_entry_record = {"title page entry",
                                              SKIT_RECORD(SkitTitleEntry, title_entry_fields)};

static const SkitField script_fields[] = {
    {"titlePage", SKIT_ROWS(SkitScript, title_page, title_entry_record),
     .doc = "The title page, in the order written."},
    {"elements", SKIT_ROWS(SkitScript, elements, element_record), .always = true,
     .doc = "Everything that would be printed, in order."},
};
const SkitRecord skit_script_record = {"script", SKIT_RECORD(SkitScript, script_fields)};
