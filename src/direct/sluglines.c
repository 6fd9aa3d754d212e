/* A writer may run a sentence through a heading, to say what the camera is on:
 *
 *     Ada watches as        .THE TRUCK        rolls down the hill.
 *
 * Such a heading is read again as part of the action. */
#include "direct/director.h"
#include "direct/heading.h"

static bool is_action(const SkitScript *script, const SkitScriptElement *element)
{
    return element <= SKIT_LAST(script->elements) && element->type == SKIT_SCRIPT_ACTION;
}

static bool is_forced_heading(SkitArena *arena, const SkitScriptElement *element)
{
    return element->type == SKIT_SCRIPT_HEADING &&
           !skit_read_heading(arena, element->text).prefixed;
}

/* "She is faced with": what follows is the rest of it. */
static bool lacks_its_object(SkitArena *arena, const char *text)
{
    SkitWords words = skit_words(arena, text);
    const SkitWord *last = SKIT_LAST(words) - 1;
    return !last->mark && !text[last->end] && skit_word_is(last, SKIT_WORD_PREPOSITION);
}

/* "Sitting alone, knitting, is", with the name in a paragraph of its own. */
static bool lacks_its_subject(SkitArena *arena, const char *text)
{
    if (!*text || !g_ascii_isalpha(text[strlen(text) - 1]))
        return false;
    const SkitWords words = skit_words(arena, text);
    const SkitWord *last = SKIT_LAST(words) - 1, *first = last;
    while (!skit_word_ends_sentence(first - 1))
        first--;
    return skit_word_means(last, "is|are") &&
           (first->form >= SKIT_FORM_ING || skit_word_is(first, SKIT_WORD_PREPOSITION));
}

static const SkitScriptElement *joined(SkitArena *arena, const SkitScriptElement *action,
                                       const char *first, const char *second)
{
    SkitScriptElement *element = SKIT_NEW(arena, SkitScriptElement);
    *element = *action;
    element->text = skit_format(arena, "%s %s", first, second);
    return element;
}

static const SkitScriptElement *as_action(SkitArena *arena, const SkitScriptElement *heading)
{
    SkitScriptElement *element = SKIT_NEW(arena, SkitScriptElement);
    *element = (SkitScriptElement){SKIT_SCRIPT_ACTION, heading->text, heading->line};
    return element;
}

SkitParagraphs skit_paragraphs_of(SkitArena *arena, const SkitScript *script)
{
    SkitParagraphs paragraphs = {0};
    SKIT_EACH (const SkitScriptElement, element, script->elements) {
        bool forced = is_forced_heading(arena, element);
        SkitParagraph *before = paragraphs.count ? SKIT_LAST(paragraphs) : NULL;
        if (forced && before && before->element->type == SKIT_SCRIPT_ACTION &&
            lacks_its_object(arena, before->element->text))
            before->element = joined(arena, before->element, before->element->text, element->text);
        if (element->type == SKIT_SCRIPT_ACTION && before && !element->notes.count &&
            before->element->type == SKIT_SCRIPT_ACTION &&
            lacks_its_subject(arena, before->element->text)) {
            before->element = joined(arena, before->element, before->element->text, element->text);
            continue;
        }
        SKIT_PUSH(arena, paragraphs, (SkitParagraph){.element = element});
        if (!forced)
            continue;

        const SkitScriptElement *next = element + 1, *sentence = NULL;
        if (is_action(script, next) && g_unichar_islower(g_utf8_get_char(next->text))) {
            sentence = joined(arena, next, element->text, next->text);
            element = next;
        } else if (skit_heading_verb(skit_words(arena, element->text))) {
            sentence = as_action(arena, element);
        }
        if (sentence)
            SKIT_PUSH(arena, paragraphs, (SkitParagraph){.element = sentence});
    }
    return paragraphs;
}
