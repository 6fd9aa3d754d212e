/* Fountain 1.1. What a line is depends on the lines just above and below it; where the format
 * leaves a case open, docs/scripts.md says what we chose. */
#include <string.h>

#include "base/names.h"
#include "script/builder.h"
#include "script/fountain_lines.h"
#include "script/lookalikes.h"
#include "script/text.h"

typedef SkitFountainLine Line;

enum { largest_mb = 8 };

/* What the line above leaves open. */
typedef enum { BETWEEN_PARAGRAPHS, IN_PARAGRAPH, IN_SPEECH } Place;

typedef struct {
    SkitArena *scratch;
    SkitScriptBuilder builder;
    Place place;
} Parser;

static bool is_text(const Line *line)
{
    return line->kind == SKIT_FOUNTAIN_TEXT;
}

static bool is_upper(const char *text)
{
    return skit_script_is_upper(text, strlen(text));
}

static bool is_page_break(const Line *line)
{
    const size_t least_signs = 3;
    size_t signs = strspn(line->text, "=");
    return signs >= least_signs && !line->text[signs];
}

/* A section, a synopsis or a page break. A speech can start with #1, so there the mark has to stand
 * apart. */
static bool is_outline(const Line *line, Place place)
{
    size_t marks = strspn(line->text, *line->text == '#' ? "#" : "=");
    return marks && (place != IN_SPEECH || line->text[marks] == ' ' || is_page_break(line));
}

static bool is_forced_heading(const Line *line)
{
    if (*line->text != '.' || line->text[1] == '.')
        return false;
    return g_unichar_isalnum(g_utf8_get_char(line->plain + 1));
}

/* "Est. 1990, the shop..." can open a paragraph of action, so with words straight below it a
 * heading has to look the part. */
static bool is_natural_heading(const Line *line)
{
    return skit_script_has_heading_prefix(line->plain) &&
           (!is_text(line + 1) || skit_script_is_upper(line->plain, strlen("INT")) ||
            strstr(line->plain, " - "));
}

static bool is_capital_heading(const Line *line)
{
    return is_natural_heading(line) && skit_script_is_upper(line->plain, strlen("INT"));
}

static bool is_natural_transition(const Line *line)
{
    return is_upper(line->plain) &&
           (g_str_has_suffix(line->plain, " TO:") || skit_same(line->plain, "TO:"));
}

/* Someone may well say nothing but "!!" or "!?". */
static bool is_forced_action(const Line *line, Place place)
{
    return *line->text == '!' && (place != IN_SPEECH || line->text[strspn(line->text, "!?.")]);
}

static bool is_centered(const Line *line)
{
    return *line->text == '>' && g_str_has_suffix(line->text, "<");
}

/* A synopsis, or nothing but marks. */
static bool says_nothing(const Line *line)
{
    return g_str_has_prefix(line->text, "= ") || !line->plain[strspn(line->plain, "~ ")];
}

static bool has_speech_below(const Line *line)
{
    const Line *below = line + 1;
    while (is_text(below) && says_nothing(below))
        below++;
    return is_text(below) && !is_outline(below, IN_SPEECH) && !is_centered(below) &&
           !is_forced_action(below, IN_SPEECH) &&
           !(is_capital_heading(below) && !is_text(below + 1));
}

static bool is_forced_cue(const Line *line)
{
    return *line->text == '@' && line->plain[1 + strspn(line->plain + 1, " ^")];
}

/* Action that is wrapped by hand may open as a cue does: "ADA (70s), in a coat, crosses the". */
static bool is_wrapped_action(const Line *line)
{
    enum { longest_name = 8 };
    size_t depth = 0, words = 1;
    for (const char *at = line->plain; *at; at = g_utf8_next_char(at)) {
        depth += *at == '(';
        if (!depth && g_unichar_islower(g_utf8_get_char(at)))
            return !g_str_has_prefix(at, "cont'd");
        words += !depth && *at == ' ' && g_ascii_isalpha(at[1]);
        depth -= *at == ')' && depth;
    }
    const char *bracket = strchr(line->plain, '('), *below = line[1].plain;
    bool aged = bracket && g_ascii_isdigit(bracket[1]);
    return words > longest_name || (depth && below[strcspn(below, "()")] == ')') ||
           ((aged || g_str_has_suffix(line->plain, ",")) && g_ascii_islower(*below));
}

/* A direction may have its words straight below it. */
static bool is_direction(const char *text)
{
    static const char *const openings[] = {"CLOSE ON ", "ANGLE ON ", "ON SCREEN", "ON THE SCREEN",
                                           "BACK TO ",  "INSERT ",   "CLOSE UP ", "CLOSE-UP "};
    for (size_t i = 0; i < SKIT_COUNT(openings); i++)
        if (g_str_has_prefix(text, openings[i]))
            return true;
    return g_str_has_prefix(text, "FADE ") && strpbrk(text, ":.");
}

static bool is_natural_cue(const Line *line)
{
    return !is_direction(line->plain) &&
           skit_script_is_upper(line->plain, strcspn(line->plain, "(")) && has_speech_below(line) &&
           !is_wrapped_action(line);
}

/* Two spaces left on an empty line by accident must not swallow the next cue or heading. */
static bool speech_goes_on(const Line *line)
{
    return is_text(line) && !is_natural_cue(line) && !is_forced_cue(line) &&
           !is_capital_heading(line) && !is_forced_heading(line) && !is_natural_transition(line) &&
           *line->text != '>';
}

/* How many lines the parenthetical that starts here takes, or 0. */
static size_t parenthetical_lines(const Line *line)
{
    const size_t most_lines = 4;
    if (*line->plain != '(')
        return 0;
    size_t depth = 0;
    for (size_t i = 0; i < most_lines && is_text(line + i); i++) {
        for (const char *at = line[i].plain; *at; at++) {
            depth += *at == '(';
            if (*at == ')' && --depth == 0)
                return at[1] ? 0 : i + 1;
        }
    }
    return 0;
}

static const char *unmarked(Parser *p, const Line *line)
{
    size_t length = strlen(line->text) - 1 - is_centered(line);
    return skit_script_plain(p->scratch, skit_strndup(p->scratch, line->text + 1, length));
}

static void add_alone(Parser *p, SkitScriptElementType type, const char *text, const Line *line)
{
    if (*text)
        skit_script_add(&p->builder, type, text, line->number);
    p->place = type == SKIT_SCRIPT_CHARACTER ? IN_SPEECH : BETWEEN_PARAGRAPHS;
}

/* Lines of one kind that follow one another are one element. */
static void add_joined(Parser *p, SkitScriptElementType type, const char *text, const Line *line)
{
    if (!*text)
        return;
    if (p->place != BETWEEN_PARAGRAPHS && skit_script_ends_with(&p->builder, type)) {
        if (line[-1].kind == SKIT_FOUNTAIN_TWO_SPACES)
            skit_script_continue(&p->builder, "");
        skit_script_continue(&p->builder, text);
    } else {
        skit_script_add(&p->builder, type, text, line->number);
    }
    if (p->place != IN_SPEECH || type == SKIT_SCRIPT_ACTION || type == SKIT_SCRIPT_CENTERED)
        p->place = IN_PARAGRAPH;
}

/* Returns how many lines it took. */
static size_t read_speech(Parser *p, const Line *line)
{
    size_t count = parenthetical_lines(line);
    if (!count) {
        add_joined(p, SKIT_SCRIPT_DIALOGUE, line->plain, line);
        return 1;
    }
    skit_script_add(&p->builder, SKIT_SCRIPT_PARENTHETICAL, line->plain, line->number);
    for (size_t i = 1; i < count; i++)
        skit_script_continue(&p->builder, line[i].plain);
    return count;
}

static void read_outside_speech(Parser *p, const Line *line)
{
    bool first = p->place == BETWEEN_PARAGRAPHS;
    if (*line->text == '>')
        add_alone(p, SKIT_SCRIPT_TRANSITION, unmarked(p, line), line);
    else if (is_forced_cue(line) && has_speech_below(line))
        add_alone(p, SKIT_SCRIPT_CHARACTER, unmarked(p, line), line);
    else if (is_forced_cue(line))
        add_joined(p, SKIT_SCRIPT_ACTION, unmarked(p, line), line);
    else if (first && is_forced_heading(line))
        add_alone(p, SKIT_SCRIPT_HEADING, unmarked(p, line), line);
    else if (first ? is_natural_heading(line)
                   : is_capital_heading(line) && is_upper(line[-1].plain))
        add_alone(p, SKIT_SCRIPT_HEADING, line->plain, line);
    else if (first && is_natural_transition(line))
        add_alone(p, SKIT_SCRIPT_TRANSITION, line->plain, line);
    else if (first && is_natural_cue(line))
        add_alone(p, SKIT_SCRIPT_CHARACTER, line->plain, line);
    else
        add_joined(p, SKIT_SCRIPT_ACTION, line->plain, line);
}

/* Returns how many lines it took. */
static size_t read_line(Parser *p, const Line *line)
{
    if (!is_text(line)) {
        if (p->place != IN_SPEECH || line->kind == SKIT_FOUNTAIN_BLANK || !speech_goes_on(line + 1))
            p->place = BETWEEN_PARAGRAPHS;
    } else if (is_outline(line, p->place)) {
        if (p->place != IN_SPEECH || *line->text == '#' || is_page_break(line))
            p->place = BETWEEN_PARAGRAPHS;
    } else if (is_forced_action(line, p->place)) {
        add_joined(p, SKIT_SCRIPT_ACTION, unmarked(p, line), line);
    } else if (*line->text == '~') {
        add_joined(p, SKIT_SCRIPT_LYRIC, unmarked(p, line), line);
    } else if (is_centered(line)) {
        add_joined(p, SKIT_SCRIPT_CENTERED, unmarked(p, line), line);
    } else if (p->place == IN_SPEECH) {
        return read_speech(p, line);
    } else {
        read_outside_speech(p, line);
    }
    return 1;
}

/* The key of a title page line in lower case, or NULL. Values are indented under their key. */
static const char *title_key(SkitArena *arena, const Line *line, const Line *first)
{
    const size_t value_indent = 3, longest_key = 32;
    size_t length = strcspn(line->text, ":,.!?()");
    if (line->indent >= first->indent + value_indent || line->text[length] != ':' ||
        length > longest_key || !g_unichar_isalpha(g_utf8_get_char(line->text)) ||
        line->text[length + 1] == '/')
        return NULL;
    return g_strstrip(skit_adopt(arena, g_ascii_strdown(line->text, (gssize)length)));
}

/* FADE IN: and "Tom: Hello." look like keys too. So it takes a usual key, or two that are neither
 * in capitals nor followed by a sentence, and none that stands twice as a speaker's name would. */
static bool is_title_page(SkitArena *arena, const Line *first)
{
    static const char *const usual[] = {"title",   "credit",     "author",   "authors",
                                        "source",  "draft date", "date",     "notes",
                                        "contact", "copyright",  "language", NULL};
    if (!title_key(arena, first, first))
        return false;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    size_t unusual = 0;
    bool repeats = false;
    for (const Line *line = first; is_text(line); line++) {
        const char *key = title_key(arena, line, first);
        if (key && skit_name_index(usual, key) >= 0)
            return true;
        repeats |= key && !g_hash_table_add(seen, (char *)key);
        unusual += key && !skit_script_is_upper(line->text, strcspn(line->text, ":")) &&
                   !skit_script_ends_sentence(line->plain);
    }
    return unusual > 1 && !repeats;
}

/* Returns the first line after it. */
static const Line *read_title_page(Parser *p, const Line *first)
{
    SkitArena *arena = p->builder.arena;
    const Line *line = first;
    for (const char *key; is_text(line) && (key = title_key(arena, line, first));) {
        g_autoptr(GString) value = g_string_new(strchr(line->plain, ':') + 1);
        for (line++; is_text(line) && !title_key(p->scratch, line, first); line++) {
            if (is_page_break(line) || (line->indent <= first->indent && is_capital_heading(line)))
                break;
            g_string_append_printf(value, "\n%s", line->plain);
        }
        SKIT_PUSH(arena, p->builder.script->title_page,
                  (SkitTitleEntry){key, skit_script_trim(arena, value->str)});
    }
    return line;
}

SkitScript *skit_fountain_read(SkitArena *arena, const char *text, const char *file,
                               SkitDiags *diags)
{
    if (!skit_script_fits(text, largest_mb, file, diags))
        return NULL;
    Parser p = {.scratch = skit_arena_new(), .builder = skit_script_begin(arena, file)};
    SkitFountainLines lines = skit_fountain_lines(p.scratch, text, file, diags);
    const Line *line = lines.items, *noted = line, *last = SKIT_LAST(lines);
    while (line < last && !is_text(line))
        line++;
    if (is_title_page(p.scratch, line))
        line = read_title_page(&p, line);

    while (line < last) {
        line += read_line(&p, line);
        for (; noted < line; noted++)
            SKIT_EACH (const char *, note, noted->notes)
                skit_script_add_note(&p.builder, *note, !is_text(noted));
    }
    SkitScript *script = skit_script_finish(&p.builder);
    skit_warn_of_lookalikes(p.scratch, script, diags);
    skit_arena_free(p.scratch);
    return script;
}
