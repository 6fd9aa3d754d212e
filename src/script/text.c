#include "script/text.h"

#include <glib.h>
#include <string.h>

#include "base/names.h"
#include "base/terminal_codes.h"

enum {
    soft_hyphen = 0xAD,
    sharp_s = 0xDF,
    zero_width_space = 0x200B,
    line_separator = 0x2028,
    paragraph_separator = 0x2029,
    byte_order_mark = 0xFEFF,
};

static bool is_invisible(gunichar c)
{
    return c == soft_hyphen || c == zero_width_space || c == byte_order_mark ||
           g_unichar_iscntrl(c);
}

char *skit_script_clean(SkitArena *arena, const char *text)
{
    g_autoptr(GString) out = g_string_new(NULL);
    for (text = skit_without_terminal_codes(arena, text); *text; text = g_utf8_next_char(text)) {
        gunichar c = g_utf8_get_char(text);
        if (c == '\r' && text[1] == '\n')
            continue;
        if (c == '\n' || c == '\r' || c == line_separator || c == paragraph_separator)
            g_string_append_c(out, '\n');
        else if (c == '\t')
            g_string_append_c(out, '\t');
        else if (g_unichar_type(c) == G_UNICODE_SPACE_SEPARATOR)
            g_string_append_c(out, ' ');
        else if (!is_invisible(c))
            g_string_append_unichar(out, c);
    }
    return skit_composed(arena, out->str);
}

char *skit_script_trim(SkitArena *arena, const char *text)
{
    char *out = skit_strdup(arena, text);
    size_t length = 0;
    for (; *text; text++) {
        char c = (char)(*text == '\t' ? ' ' : *text);
        while (c == '\n' && length && out[length - 1] == ' ')
            length--;
        if (c != ' ' || (length && out[length - 1] != '\n'))
            out[length++] = c;
    }
    out[length] = 0;
    return g_strstrip(out);
}

/* A letter at a time, since g_utf8_strup asks the locale. */
char *skit_script_upper(SkitArena *arena, const char *text)
{
    GString *out = g_string_new(NULL);
    for (; *text; text = g_utf8_next_char(text))
        g_string_append_unichar(out, g_unichar_toupper(g_utf8_get_char(text)));
    return skit_adopt(arena, g_string_free(out, FALSE));
}

bool skit_script_ends_sentence(const char *text)
{
    return *text && strchr(".!?", text[strlen(text) - 1]);
}

bool skit_script_is_upper(const char *text, size_t length)
{
    bool capital = false;
    for (const char *at = text; at < text + length; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (g_unichar_islower(c) && c != sharp_s)
            return false;
        capital |= g_unichar_isupper(c);
    }
    return capital;
}

static bool is_escape(const char *at)
{
    return at[0] == '\\' && g_ascii_ispunct(at[1]);
}

/* A run of marks closes what is open where it follows a word, and opens where a word follows it.
 * `open` holds the places of the marks that wait for a partner. */
static void pair_run(const char *line, size_t start, size_t end, GArray *open, bool *hidden)
{
    bool after_word = start > 0 && line[start - 1] != ' ';
    bool before_word = line[end] && line[end] != ' ';
    bool inside_a_name = line[start] == '_' && start > 0 && g_ascii_isalnum(line[start - 1]);
    for (size_t i = start; i < end; i++) {
        if (after_word && open->len && g_array_index(open, size_t, open->len - 1) < start) {
            hidden[i] = hidden[g_array_index(open, size_t, open->len - 1)] = true;
            g_array_set_size(open, open->len - 1);
        } else if (before_word && !inside_a_name) {
            g_array_append_val(open, i);
        }
    }
}

char *skit_script_plain(SkitArena *arena, const char *line)
{
    size_t length = strlen(line);
    g_autofree bool *hidden = g_new0(bool, length + 1);
    g_autoptr(GArray) stars = g_array_new(FALSE, FALSE, sizeof(size_t));
    g_autoptr(GArray) underscores = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t i = 0, next; i < length; i = next) {
        next = i + 1;
        if (is_escape(line + i)) {
            hidden[i] = true;
            next++;
        } else if (line[i] == '*' || line[i] == '_') {
            while (line[next] == line[i])
                next++;
            pair_run(line, i, next, line[i] == '*' ? stars : underscores, hidden);
        }
    }

    char *plain = SKIT_NEW_ARRAY(arena, char, length + 1);
    for (size_t i = 0, kept = 0; i < length; i++)
        if (!hidden[i])
            plain[kept++] = line[i];
    return g_strstrip(plain);
}
