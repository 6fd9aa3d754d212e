/* What the commands say, and how it is kept from being taken for orders to the terminal. */
#include <errno.h>
#include <stdio.h>

#include "cli/cli.h"

static int output_fault;

/* JSON's own escape is used, so a document means what it did. */
static char *printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *out = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (letter != '\n' && letter != '\t' && g_unichar_iscntrl(letter))
            g_string_append_printf(out, "\\u%04x", letter);
        else
            g_string_append_unichar(out, letter);
    }
    return g_string_free(out, FALSE);
}

bool cli_print(const char *text)
{
    g_autofree char *safe = printable(text);
    if (!output_fault && (fputs(safe, stdout) < 0 || fflush(stdout) != 0))
        output_fault = errno;
    return !output_fault;
}

bool cli_finish_printing(void)
{
    if (cli_print("") && !ferror(stdout))
        return true;
    fprintf(stderr, "skit: cannot write to standard output: %s\n",
            g_strerror(output_fault ? output_fault : EIO));
    return false;
}

static bool say_bad_usage(const char *command, const char *message, const char *hint)
{
    g_autofree char *all =
        g_strdup_printf("skit: %s%s%s\n  try: skit %s%s--help\n", message, hint ? "\n  hint: " : "",
                        hint ? hint : "", command ? command : "", command ? " " : "");
    g_autofree char *safe = printable(all);
    fputs(safe, stderr);
    return false;
}

bool cli_bad_usage(const char *command, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *message = g_strdup_vprintf(format, args);
    va_end(args);
    return say_bad_usage(command, message, NULL);
}

bool cli_unknown_name(const char *command, const char *kind, const char *typed,
                      const char *const *names)
{
    g_autofree char *message = g_strdup_printf("there is no %s called %s", kind, typed);
    char *hint = skit_name_hint(typed, names);
    say_bad_usage(command, message, hint);
    skit_free(hint);
    return false;
}
