#include "script/fountain_lines.h"

#include <glib.h>
#include <string.h>

#include "script/text.h"

enum { tab_spaces = 4 };

typedef struct {
    SkitArena *arena;
    SkitDiags *diags;
    SkitWhere where; /* Of `at`. */
    const char *at;
    size_t margin;
    /* An opening mark before these is known to have no partner, so nothing is searched twice. */
    const char *unclosed_note_until;
    bool unclosed_boneyard;
    SkitFountainLines lines;
} Scanner;

/* The spaces that an editor has put round every line, and so round the empty ones too. */
static size_t common_margin(const char *text)
{
    size_t margin = SIZE_MAX;
    for (const char *end; (end = strchr(text, '\n')); text = end + 1) {
        const char *first = text + strspn(text, " \t"), *last = end;
        while (last > first && g_ascii_isspace(last[-1]))
            last--;
        if (first < last)
            margin = MIN(margin, (size_t)((first - text) + (end - last)));
    }
    return margin == SIZE_MAX ? 0 : margin;
}

static SkitFountainLineKind kind_of_line(const Scanner *s, const char *line)
{
    size_t spaces = strspn(line, " \t");
    if (line[spaces] && line[spaces] != '\n')
        return SKIT_FOUNTAIN_TEXT;
    bool two = spaces == s->margin + 2 && strspn(line, " ") + s->margin >= spaces;
    return two ? SKIT_FOUNTAIN_TWO_SPACES : SKIT_FOUNTAIN_BLANK;
}

/* Returns whether an empty line was passed. */
static bool skip_to(Scanner *s, const char *place)
{
    bool gap = false;
    for (; s->at < place; s->at++) {
        if (*s->at == '\n') {
            s->where.line++;
            gap |= kind_of_line(s, s->at + 1) == SKIT_FOUNTAIN_BLANK;
        }
    }
    return gap;
}

static const char *boneyard_end(Scanner *s)
{
    if (s->at[0] != '/' || s->at[1] != '*' || s->unclosed_boneyard)
        return NULL;
    for (const char *at = s->at + 2; *at; at++)
        if (at[0] == '*' && at[1] == '/')
            return at + 2;
    s->unclosed_boneyard = true;
    skit_warn(s->diags, s->where, "script.boneyard_unclosed",
              "this /* is never closed, so what follows it is played");
    skit_hint(s->diags, "end the part to leave out with */");
    return NULL;
}

static const char *note_end(Scanner *s)
{
    if (s->at[0] != '[' || s->at[1] != '[' || s->at < s->unclosed_note_until)
        return NULL;
    const char *at = s->at + 2;
    for (; *at && !(*at == '\n' && kind_of_line(s, at + 1) == SKIT_FOUNTAIN_BLANK); at++)
        if (at[0] == ']' && at[1] == ']')
            return at + 2;
    s->unclosed_note_until = at;
    skit_warn(s->diags, s->where, "script.note_unclosed",
              "this [[ is not closed in its paragraph, so it is read as part of the script");
    skit_hint(s->diags, "end the note with ]], and put two spaces on any empty line inside it");
    return NULL;
}

static size_t indent_of(const char *line)
{
    size_t indent = 0;
    for (; *line == ' ' || *line == '\t'; line++)
        indent += *line == '\t' ? tab_spaces : 1;
    return indent;
}

/* Gathers the words of a line into `text`. Returns whether a boneyard took an empty line away. */
static bool read_words(Scanner *s, SkitFountainLine *line, GString *text)
{
    bool gap = false;
    while (*s->at && *s->at != '\n') {
        const char *note = note_end(s), *end = note ? note : boneyard_end(s);
        if (note) {
            const char *words = skit_strndup(s->arena, s->at + 2, (size_t)(note - s->at) - 4);
            SKIT_PUSH(s->arena, line->notes, skit_script_trim(s->arena, words));
        }
        if (end) {
            gap |= skip_to(s, end);
            if (text->len && text->str[text->len - 1] == ' ')
                s->at += strspn(s->at, " ");
        } else if (!text->len && g_ascii_isspace(*s->at)) {
            s->at++;
        } else {
            if (!text->len)
                line->number = s->where.line;
            gssize length = s->at[0] == '\\' && g_ascii_ispunct(s->at[1]) ? 2 : 1;
            g_string_append_len(text, s->at, length);
            s->at += length;
        }
    }
    return gap;
}

static void read_line(Scanner *s)
{
    SkitFountainLine line = {.kind = kind_of_line(s, s->at), .indent = indent_of(s->at)};
    g_autoptr(GString) text = g_string_new(NULL);
    bool gap = read_words(s, &line, text);
    if (line.kind == SKIT_FOUNTAIN_TEXT && !text->len) {
        if (!gap) {
            SKIT_EACH (const char *, note, line.notes)
                SKIT_PUSH(s->arena, SKIT_LAST(s->lines)->notes, *note);
            return;
        }
        line.kind = SKIT_FOUNTAIN_BLANK;
    }
    line.text = skit_script_trim(s->arena, text->str);
    line.plain = strpbrk(line.text, "*_\\") ? skit_script_plain(s->arena, line.text) : line.text;
    SKIT_PUSH(s->arena, s->lines, line);
}

SkitFountainLines skit_fountain_lines(SkitArena *arena, const char *text, const char *file,
                                      SkitDiags *diags)
{
    const SkitFountainLine blank = {.kind = SKIT_FOUNTAIN_BLANK, .text = "", .plain = ""};
    text = skit_script_clean(arena, text);
    Scanner s = {
        .arena = arena,
        .diags = diags,
        .where = {.file = file, .line = 1},
        .at = text,
        .margin = common_margin(text),
        .unclosed_note_until = text,
    };
    SKIT_PUSH(arena, s.lines, blank);
    while (*s.at) {
        read_line(&s);
        s.at += *s.at == '\n';
        s.where.line++;
    }
    SKIT_PUSH(arena, s.lines, blank);
    return s.lines;
}
