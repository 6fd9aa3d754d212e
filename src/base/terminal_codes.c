#include "base/terminal_codes.h"

#include <string.h>

enum { escape = 0x1B };

static const char *past_bytes(const char *at, char least, char most)
{
    while (*at >= least && *at <= most)
        at++;
    return at;
}

/* The last byte of the code that starts with this escape, or the escape where none does. */
static const char *end_of_code(const char *at)
{
    if (at[1] == ']') {
        const char *end = at + 2 + strcspn(at + 2, "\a\033\r\n");
        return *end == '\a' ? end : *end == escape && end[1] == '\\' ? end + 1 : at;
    }
    bool sequence = at[1] == '[';
    const char *last = past_bytes(sequence ? past_bytes(at + 2, '0', '?') : at + 1, '!', '/');
    /* A stray escape does not take the letter after it. */
    return last > at + 1 && *last >= '0' && *last <= '~' ? last : at;
}

const char *skit_without_terminal_codes(SkitArena *arena, const char *text)
{
    if (!strchr(text, escape))
        return text;
    char *plain = SKIT_NEW_ARRAY(arena, char, strlen(text));
    for (char *next = plain; *text; text++) {
        if (*text == escape)
            text = end_of_code(text);
        else
            *next++ = *text;
    }
    return plain;
}
