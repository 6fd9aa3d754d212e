#include "script/lookalikes.h"

#include <glib.h>

#include "base/names.h"
#include "base/table.h"
#include "script/builder.h"
#include "script/text.h"

/* A script in another format is wrong on every line, and a few of them make the point. */
enum { most_warnings = 10, longest_name = 30, most_words_in_name = 3 };

typedef struct {
    SkitArena *arena;
    const SkitScript *script;
    SkitDiags *diags;
    GHashTable *speakers; /* Their names, in capitals. */
    GHashTable *places;   /* The words of the headings. */
    /* The names that stand before a colon and a speech, and those that do so more than once. */
    GHashTable *prefixed, *prefixed_again;
    size_t warnings;
} Search;

/* One line of an element. */
typedef struct {
    const SkitScriptElement *element;
    const char *text;
    const char *below; /* NULL for the last. */
    int32_t index;
} Line;

static bool is_upper(const char *text)
{
    return skit_script_is_upper(text, strlen(text));
}

/* INT: HALL, INTERIOR HALL, EXT/INT. CAR */
static bool has_loose_prefix(const char *text)
{
    static const char *const prefixes[] = {"INT", "EXT", "INTERIOR", "EXTERIOR", NULL};
    g_autofree char *word = g_strndup(text, strcspn(text, " .:,-/"));
    return skit_name_index(prefixes, word) >= 0 && text[strlen(word)];
}

static const char *heading_hint(const Line *line)
{
    const char *text = line->text;
    if (skit_script_has_heading_prefix(text) && line->index && is_upper(text))
        return "leave an empty line above it";
    const char *unnumbered = text + strspn(text, "0123456789");
    if (unnumbered > text &&
        skit_script_has_heading_prefix(unnumbered + strspn(unnumbered, "ABC.) ")))
        return "put its number at the end, as in INT. HALL - DAY #12#";
    return !skit_script_has_heading_prefix(text) && has_loose_prefix(text)
               ? "start it with INT. or EXT., or force it with a full stop in front"
               : NULL;
}

/* The name, without any extension, in capitals; or NULL if the words are too many for one. */
static const char *name_in(Search *s, const char *text, size_t length)
{
    length = MIN(length, strcspn(text, "("));
    if (length > longest_name)
        return NULL;
    const char *name = g_strstrip(skit_strndup(s->arena, text, length));
    size_t words = 1;
    for (const char *at = name; *at; at++)
        words += *at == ' ';
    bool fits = g_unichar_isalpha(g_utf8_get_char(name)) && words <= most_words_in_name;
    return fits ? skit_script_upper(s->arena, name) : NULL;
}

static bool is_speaker(const Search *s, const char *name)
{
    return name && g_hash_table_contains(s->speakers, name);
}

/* A line in the shape of a stage play's: ADA (quietly): Hello. */
typedef struct {
    const char *name; /* NULL where it is not. */
    const char *speech;
    bool capitals, sentence;
} Prefixed;

/* With one of these, what stands before a colon is a direction, as in SUPER: or CLOSE ON:. */
static bool is_direction(const char *name)
{
    static const char *const terms[] = {
        "ABOVE",    "ACT",       "ACTION",     "ANGLE",      "AT",          "AUDIO",
        "AUTHOR",   "BACK",      "BACKGROUND", "BEHIND",     "BELOW",       "CAMERA",
        "CAPTION",  "CARD",      "CAST",       "CHAPTER",    "CHARACTERS",  "CHYRON",
        "CLOSE",    "CLOSER",    "CLOSE-UP",   "CLOSEUP",    "CREDIT",      "CREDITS",
        "CU",       "CUE",       "CUT",        "CUTAWAY",    "DATE",        "DISSOLVE",
        "ECU",      "EFFECT",    "ELSEWHERE",  "END",        "EPISODE",     "ESTABLISHING",
        "FADE",     "FLASH",     "FLASHBACK",  "FOREGROUND", "FRAME",       "FX",
        "GRAPHIC",  "HEADLINE",  "IMAGE",      "IMPORTANT",  "IN",          "INSERT",
        "INSIDE",   "INTERCUT",  "LABEL",      "LATER",      "LEGEND",      "LIGHTS",
        "LOCATION", "LOGLINE",   "MEANWHILE",  "MONTAGE",    "MUSIC",       "NB",
        "NOTE",     "NOTES",     "ON",         "ONSCREEN",   "OUTSIDE",     "OVER",
        "PAN",      "PLACE",     "POV",        "P.O.V.",     "READS",       "REVEAL",
        "REVERSE",  "SCENE",     "SCREEN",     "SEE",        "SERIES",      "SETTING",
        "SFX",      "SHOT",      "SHOTS",      "SIGN",       "SONG",        "SOUND",
        "SUBTITLE", "SUBTITLES", "SUDDENLY",   "SUPER",      "SUPERIMPOSE", "SUPERIMPOSED",
        "TEXT",     "THEN",      "TIME",       "TITLE",      "TITLES",      "TO",
        "TODO",     "VFX",       "VIEW",       "WARNING",    "WIDE",        "WIDER",
        "ZOOM",     NULL};
    g_auto(GStrv) words = g_strsplit(name, " ", -1);
    for (size_t i = 0; words[i]; i++)
        if (skit_name_index(terms, words[i]) >= 0)
            return true;
    return false;
}

static Prefixed prefixed_in(Search *s, const char *text)
{
    const char *colon = strchr(text, ':');
    if (!colon || (colon[1] != ' ' && !g_unichar_isupper(g_utf8_get_char(colon + 1))))
        return (Prefixed){0};
    const char *name = name_in(s, text, (size_t)(colon - text));
    const char *speech = colon + 1 + strspn(colon + 1, " ");
    bool called_out = g_str_has_suffix(speech, "!") || g_str_has_suffix(speech, "?");
    if (!name || (is_upper(speech) && !called_out) || (!is_speaker(s, name) && is_direction(name)))
        return (Prefixed){0};
    return (Prefixed){name, speech, skit_script_is_upper(text, strcspn(text, "(:")),
                      skit_script_ends_sentence(speech) || g_str_has_suffix(speech, "…") ||
                          g_str_has_suffix(speech, "--")};
}

static void count_prefix(Search *s, const Line *line)
{
    Prefixed p = prefixed_in(s, line->text);
    if (p.name && !g_hash_table_add(s->prefixed, (char *)p.name))
        g_hash_table_add(s->prefixed_again, (char *)p.name);
}

/* KITCHEN: Ada cooks. */
static bool is_narration(Search *s, const Prefixed *p)
{
    return g_hash_table_contains(s->places, p->name) ||
           is_speaker(s, name_in(s, p->speech, strcspn(p->speech, " ")));
}

static bool is_answered(Search *s, const Line *line)
{
    const char *below = line->below;
    return below && prefixed_in(s, skit_strndup(s->arena, below, strcspn(below, "\n"))).capitals;
}

static bool is_stage_speech(Search *s, const Line *line)
{
    Prefixed p = prefixed_in(s, line->text);
    if (!p.name)
        return false;
    bool again = g_hash_table_contains(s->prefixed_again, p.name), known = is_speaker(s, p.name);
    bool one_word = !strchr(p.name, ' ');
    /* Speeches that are typed straight under ACT ONE are all read as its dialogue. */
    if (line->element->type == SKIT_SCRIPT_DIALOGUE)
        return p.capitals ? known || (p.sentence && (again || is_answered(s, line)))
                          : line->index && one_word && again;
    if (known)
        return true;
    if (!g_hash_table_size(s->speakers))
        return p.capitals || again || (one_word && p.sentence);
    return p.sentence && (p.capitals || (one_word && again)) && !is_narration(s, &p);
}

static const char *cue_hint(Search *s, const Line *line)
{
    if (is_stage_speech(s, line))
        return "put the name on a line of its own, with no colon, and the speech under it";
    const char *text = line->text, *colon = strstr(text, ": ");
    bool nobody_speaks = !g_hash_table_size(s->speakers);
    bool bare = g_str_has_suffix(text, ")") || !strchr(text, '(');
    const char *name = bare && !colon ? name_in(s, text, strlen(text)) : NULL;
    bool capitals = skit_script_is_upper(text, strcspn(text, "("));
    if (!name)
        return NULL;
    if (line->index)
        return capitals && line->below && is_speaker(s, name) ? "leave an empty line above it"
                                                              : NULL;
    if (line->element->type != SKIT_SCRIPT_ACTION)
        return NULL;
    if (line->below) {
        bool starts_anew = !g_unichar_islower(g_utf8_get_char(line->below));
        bool namelike =
            !strpbrk(name, " .,:!?") && (nobody_speaks || g_unichar_isupper(g_utf8_get_char(text)));
        return !capitals && starts_anew && (is_speaker(s, name) || namelike)
                   ? "write the name in capitals, or put @ in front of it"
                   : NULL;
    }
    const SkitScriptElement *next = line->element + 1;
    bool speech_follows = next <= SKIT_LAST(s->script->elements) &&
                          next->type == SKIT_SCRIPT_ACTION &&
                          !g_unichar_islower(g_utf8_get_char(next->text));
    return capitals && speech_follows &&
                   (is_speaker(s, name) || (nobody_speaks && !strpbrk(name, " .,:!?")))
               ? "leave no empty line between the name and the speech"
               : NULL;
}

static void check_line(Search *s, const Line *line)
{
    const char *heading = heading_hint(line), *hint = heading ? heading : cue_hint(s, line);
    if (!hint || s->warnings++ >= most_warnings)
        return;
    SkitWhere where = {.file = s->script->file, .line = line->element->line + line->index};
    skit_warn(s->diags, where, heading ? "script.not_a_heading" : "script.not_a_cue",
              "this looks like %s, but is read as %s",
              heading ? "a scene heading" : "a speaker's name",
              line->element->type == SKIT_SCRIPT_ACTION ? "action" : "dialogue");
    skit_hint(s->diags, "%s", hint);
}

static void each_line(Search *s, void (*visit)(Search *s, const Line *line))
{
    SKIT_EACH (const SkitScriptElement, element, s->script->elements) {
        if (element->type != SKIT_SCRIPT_ACTION && element->type != SKIT_SCRIPT_DIALOGUE)
            continue;
        Line line = {element, .below = skit_strdup(s->arena, element->text)};
        for (; line.below; line.index++) {
            line.text = line.below;
            char *end = strchr(line.text, '\n');
            line.below = end ? end + 1 : NULL;
            if (end)
                *end = 0;
            visit(s, &line);
        }
    }
}

static void learn_names(Search *s, const SkitScriptElement *element)
{
    if (element->type == SKIT_SCRIPT_CHARACTER)
        g_hash_table_add(s->speakers, g_strchomp(g_strdelimit(
                                          skit_script_upper(s->arena, element->text), ":", ' ')));
    if (element->type != SKIT_SCRIPT_HEADING)
        return;
    char *rest = skit_script_upper(s->arena, element->text);
    while (rest)
        g_hash_table_add(s->places, strsep(&rest, " /,"));
}

void skit_warn_of_lookalikes(SkitArena *scratch, const SkitScript *script, SkitDiags *diags)
{
    Search s = {
        .arena = scratch,
        .script = script,
        .diags = diags,
        .speakers = skit_table_by_name(scratch),
        .places = skit_table_by_name(scratch),
        .prefixed = skit_table_by_name(scratch),
        .prefixed_again = skit_table_by_name(scratch),
    };
    SKIT_EACH (const SkitScriptElement, element, script->elements)
        learn_names(&s, element);
    each_line(&s, count_prefix);
    each_line(&s, check_line);
}
