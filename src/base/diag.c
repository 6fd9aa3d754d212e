#include "base/diag.h"

#include <glib.h>
#include <jansson.h>
#include <string.h>

#include "base/json.h"

static const char *const severity_names[] = {"error", "warning", "note"};

SkitDiags *skit_diags_new(void)
{
    SkitArena *arena = skit_arena_new();
    SkitDiags *diags = SKIT_NEW(arena, SkitDiags);
    diags->arena = arena;
    return diags;
}

void skit_diags_free(SkitDiags *diags)
{
    if (diags)
        skit_arena_free(diags->arena);
}

void skit_free(char *text)
{
    g_free(text);
}

size_t skit_diags_count(const SkitDiags *diags, SkitSeverity severity)
{
    return diags->counts[severity];
}

/* File names and arguments can be any bytes, and a diagnostic has to be text. */
static const char *as_text(SkitDiags *diags, const char *bytes)
{
    return bytes ? skit_adopt(diags->arena, g_utf8_make_valid(bytes, -1)) : NULL;
}

void skit_report(SkitDiags *diags, SkitSeverity severity, SkitWhere where, const char *code,
                 const char *format, ...)
{
    va_list args;
    va_start(args, format);
    SkitDiag diag = {
        .severity = severity,
        .code = skit_strdup(diags->arena, code),
        .where = {as_text(diags, where.file), where.line, as_text(diags, where.pointer)},
        .message = as_text(diags, skit_vformat(diags->arena, format, args)),
    };
    va_end(args);
    SKIT_PUSH(diags->arena, diags->list, diag);
    diags->counts[severity]++;
}

void skit_hint(SkitDiags *diags, const char *format, ...)
{
    g_assert(diags->list.count > 0);
    va_list args;
    va_start(args, format);
    SKIT_LAST(diags->list)->hint = as_text(diags, skit_vformat(diags->arena, format, args));
    va_end(args);
}

bool skit_diags_enough(const SkitDiags *diags, size_t errors_before)
{
    const size_t most_errors = 50;
    return !diags->unabridged && diags->counts[SKIT_ERROR] > errors_before + most_errors;
}

void skit_diags_add_all(SkitDiags *diags, const SkitDiags *others)
{
    SKIT_EACH (const SkitDiag, diag, others->list) {
        skit_report(diags, diag->severity, diag->where, diag->code, "%s", diag->message);
        if (diag->hint)
            skit_hint(diags, "%s", diag->hint);
    }
}

const SkitDiag *skit_diags_find(const SkitDiags *diags, const char *code)
{
    SKIT_EACH (const SkitDiag, diag, diags->list)
        if (strcmp(diag->code, code) == 0)
            return diag;
    return NULL;
}

bool skit_diags_has(const SkitDiags *diags, const char *code)
{
    return skit_diags_find(diags, code) != NULL;
}

SkitWhere skit_where_field(SkitDiags *diags, SkitWhere where, const char *key)
{
    if (where.pointer)
        where.pointer = skit_format(diags->arena, "%s/%s", where.pointer, key);
    return where;
}

static void append_printable(GString *out, const char *text)
{
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (g_unichar_iscntrl(letter))
            g_string_append_printf(out, "\\x%02x", letter);
        else
            g_string_append_unichar(out, letter);
    }
}

char *skit_diags_text(const SkitDiags *diags, SkitSeverity least)
{
    GString *out = g_string_new(NULL);
    SKIT_EACH (const SkitDiag, diag, diags->list) {
        if (diag->severity > least)
            continue;
        append_printable(out, diag->where.file ? diag->where.file : "skit");
        if (diag->where.pointer && *diag->where.pointer) {
            g_string_append_c(out, ':');
            append_printable(out, diag->where.pointer);
        } else if (diag->where.line > 0) {
            g_string_append_printf(out, ":%d", diag->where.line);
        }
        g_string_append_printf(out, ": %s[%s]: ", severity_names[diag->severity], diag->code);
        append_printable(out, diag->message);
        if (diag->hint) {
            g_string_append(out, "\n  hint: ");
            append_printable(out, diag->hint);
        }
        g_string_append_c(out, '\n');
    }
    return g_string_free(out, FALSE);
}

char *skit_diags_json(const SkitDiags *diags)
{
    json_t *list = json_array();
    SKIT_EACH (const SkitDiag, diag, diags->list)
        json_array_append_new(list, json_pack("{ss ss ss si ss* ss* ss*}", "severity",
                                              severity_names[diag->severity], "code", diag->code,
                                              "message", diag->message, "line", diag->where.line,
                                              "file", diag->where.file, "pointer",
                                              diag->where.pointer, "hint", diag->hint));
    return skit_json_text(json_pack("{so}", "diagnostics", list));
}
