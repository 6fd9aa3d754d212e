#include "script/builder.h"

#include <string.h>

#include "script/text.h"

bool skit_script_fits(const char *text, size_t most_mb, const char *file, SkitDiags *diags)
{
    if (strlen(text) <= most_mb << 20)
        return true;
    skit_error(diags, skit_where_file(file), "script.too_large",
               "this script is over the limit of %zu MB", most_mb);
    skit_hint(diags, "split it into episodes");
    return false;
}

SkitScriptBuilder skit_script_begin(SkitArena *arena, const char *file)
{
    SkitScript *script = SKIT_NEW(arena, SkitScript);
    script->file = skit_strdup(arena, file);
    return (SkitScriptBuilder){.arena = arena, .script = script, .text = g_string_new(NULL)};
}

bool skit_script_has_heading_prefix(const char *text)
{
    static const char *const prefixes[] = {"INT", "EXT", "EST", "INT/EXT", "I/E", "I./E"};
    for (size_t i = 0; i < SKIT_COUNT(prefixes); i++) {
        size_t length = strlen(prefixes[i]);
        if (g_ascii_strncasecmp(text, prefixes[i], length) == 0 &&
            (text[length] == '.' || text[length] == ' '))
            return true;
    }
    return false;
}

static const char *part(SkitArena *arena, const char *from, const char *to)
{
    return g_strstrip(skit_strndup(arena, from, (size_t)(to - from)));
}

static void read_heading(SkitArena *arena, SkitScriptElement *heading)
{
    const char *text = heading->text, *end = text + strlen(text);
    if (end - text > 1 && end[-1] == '#') {
        const char *number = end - 1;
        while (number > text && (g_ascii_isalnum(number[-1]) || strchr(".-", number[-1])))
            number--;
        if (number > text + 1 && number < end - 1 && number[-1] == '#') {
            heading->number = part(arena, number, end - 1);
            end = number - 1;
        }
    }
    heading->text = skit_script_upper(arena, part(arena, text, end));
}

static void read_cue(SkitArena *arena, SkitScriptElement *cue)
{
    char *text = skit_strdup(arena, cue->text);
    cue->dual = g_str_has_suffix(text, "^");
    if (cue->dual)
        text[strlen(text) - 1] = 0;

    /* A name that is all in brackets is kept as it is. */
    const char *bracket = *text ? text + 1 + strcspn(text + 1, "(") : text;
    cue->text = part(arena, text, bracket);
    while ((bracket = strchr(bracket, '('))) {
        const char *end = bracket + strcspn(bracket, ")");
        const char *extension = part(arena, bracket + 1, end);
        if (*extension)
            SKIT_PUSH(arena, cue->extensions, extension);
        bracket = end;
    }
}

static void close_element(SkitScriptBuilder *builder)
{
    if (builder->script->elements.count)
        SKIT_LAST(builder->script->elements)->text =
            skit_strdup(builder->arena, builder->text->str);
}

SkitScriptElement *skit_script_add(SkitScriptBuilder *builder, SkitScriptElementType type,
                                   const char *text, int32_t line)
{
    close_element(builder);
    SkitScriptElement element = {.type = type, .text = text, .line = line};
    element.notes = builder->early_notes;
    builder->early_notes = (SkitStrings){0};
    if (type == SKIT_SCRIPT_HEADING)
        read_heading(builder->arena, &element);
    if (type == SKIT_SCRIPT_CHARACTER)
        read_cue(builder->arena, &element);
    g_string_assign(builder->text, element.text);
    SKIT_PUSH(builder->arena, builder->script->elements, element);
    return SKIT_LAST(builder->script->elements);
}

void skit_script_continue(SkitScriptBuilder *builder, const char *text)
{
    g_string_append_c(builder->text, '\n');
    g_string_append(builder->text, text);
}

void skit_script_add_note(SkitScriptBuilder *builder, const char *note, bool on_its_own)
{
    SkitStrings *notes = builder->script->elements.count
                             ? &SKIT_LAST(builder->script->elements)->notes
                             : &builder->early_notes;
    if (!*note)
        return;
    SKIT_PUSH(builder->arena, *notes, skit_strdup(builder->arena, note));
    if (on_its_own && builder->script->elements.count)
        SKIT_LAST(builder->script->elements)->notes_after++;
}

bool skit_script_ends_with(const SkitScriptBuilder *builder, SkitScriptElementType type)
{
    return builder->script->elements.count && SKIT_LAST(builder->script->elements)->type == type;
}

SkitScript *skit_script_finish(SkitScriptBuilder *builder)
{
    close_element(builder);
    g_string_free(g_steal_pointer(&builder->text), TRUE);
    return builder->script;
}
