#include "script/lookalikes.h"

#include <glib.h>

#include "base/names.h"
#include "script/builder.h"
#include "script/text.h"

/* A script in another format is wrong on every line, and a few of them make the point. */
enum { most_warnings = 10, longest_name = 30, most_words_in_name = 3 };

typedef struct {
    SkitArena *arena;
    const SkitScript *script;
    SkitDiags *diags;
    GHashTable *speakers; /* Their names, in capitals. */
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

static const char *cue_hint(Search *s, const Line *line)
{
    const char *text = line->text, *colon = strstr(text, ": ");
    bool nobody_speaks = !g_hash_table_size(s->speakers);
    if (colon && line->element->type == SKIT_SCRIPT_ACTION) {
        const char *name = name_in(s, text, (size_t)(colon - text));
        bool capitals = skit_script_is_upper(text, strcspn(text, "(:"));
        bool said = name && !strchr(name, ' ') && skit_script_ends_sentence(colon);
        if (name && !is_upper(colon) &&
            (is_speaker(s, name) || (nobody_speaks && (capitals || said))))
            return "put the name on a line of its own, with no colon, and the speech under it";
    }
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

void skit_warn_of_lookalikes(SkitArena *scratch, const SkitScript *script, SkitDiags *diags)
{
    g_autoptr(GHashTable) speakers = g_hash_table_new(g_str_hash, g_str_equal);
    Search s = {scratch, script, diags, speakers};
    SKIT_EACH (const SkitScriptElement, element, script->elements)
        if (element->type == SKIT_SCRIPT_CHARACTER)
            g_hash_table_add(speakers, g_strchomp(g_strdelimit(
                                           skit_script_upper(scratch, element->text), ":", ' ')));
    SKIT_EACH (const SkitScriptElement, element, script->elements) {
        if (element->type != SKIT_SCRIPT_ACTION && element->type != SKIT_SCRIPT_DIALOGUE)
            continue;
        Line line = {element, .below = skit_strdup(scratch, element->text)};
        for (; line.below; line.index++) {
            line.text = line.below;
            char *end = strchr(line.text, '\n');
            line.below = end ? end + 1 : NULL;
            if (end)
                *end = 0;
            check_line(&s, &line);
        }
    }
}
