#include "support/script_outline.h"

#include <glib.h>

const char *script_outline(const SkitScript *script)
{
    static const char *const types[] = {"heading",  "action", "character",  "parenthetical",
                                        "dialogue", "lyric",  "transition", "centered"};
    assert_no_errors();
    assert_non_null(script);
    GString *out = g_string_new(NULL);
    SKIT_EACH (const SkitScriptElement, element, script->elements) {
        g_string_append_printf(out, "%s%s:%s", out->len ? "|" : "", types[element->type],
                               element->text);
        if (element->number)
            g_string_append_printf(out, "#%s", element->number);
        SKIT_EACH (const char *, extension, element->extensions)
            g_string_append_printf(out, "(%s)", *extension);
        g_string_append(out, element->dual ? "^" : "");
        SKIT_EACH (const char *, note, element->notes)
            g_string_append_printf(out, "[[%s]]", *note);
    }
    return skit_adopt(arena, g_string_free(out, FALSE));
}

void assert_script_is_sound(const SkitScript *script)
{
    bool in_speech = false, awaits_speech = false;
    int32_t line = 1;
    SKIT_EACH (const SkitScriptElement, element, script->elements) {
        SkitScriptElementType type = element->type;
        bool spoken = type == SKIT_SCRIPT_DIALOGUE || type == SKIT_SCRIPT_PARENTHETICAL;
        bool goes_on = spoken || type == SKIT_SCRIPT_LYRIC;
        require(*element->text && g_utf8_validate(element->text, -1, NULL) &&
                    element->line >= line && (in_speech || !spoken) && (goes_on || !awaits_speech),
                "at line %d of %s", element->line, script_outline(script));
        line = element->line;
        awaits_speech = type == SKIT_SCRIPT_CHARACTER;
        in_speech = awaits_speech || (in_speech && goes_on);
    }
    require(!awaits_speech, "it ends on a cue: %s", script_outline(script));
}
