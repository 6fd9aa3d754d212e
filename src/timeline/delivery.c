/* What every frame of a line asks about its text, worked out once. */
#include <glib.h>

#include "timeline/keys.h"

/* The longer marks come before those that they begin with. */
static const struct {
    const char *mark, *tone;
} endings[] = {
    {"...", "trailing"}, {"…", "trailing"},    {"?", "asking"}, {"？", "asking"}, {"؟", "asking"},
    {"!", "exclaiming"}, {"！", "exclaiming"}, {".", NULL},     {"。", NULL},
};

static void find_sentences(SkitArena *arena, const char *text, SkitDelivery *delivery)
{
    int32_t letters = 0;
    for (const char *at = text, *sentence = at; *at;) {
        size_t i = 0;
        while (i < SKIT_COUNT(endings) &&
               strncmp(at, endings[i].mark, strlen(endings[i].mark)) != 0)
            i++;
        if (i == SKIT_COUNT(endings)) {
            at++;
            continue;
        }
        at += strlen(endings[i].mark);
        at += strspn(at, ".?!");
        letters += (int32_t)g_utf8_pointer_to_offset(sentence, at);
        sentence = at;
        SKIT_PUSH(arena, delivery->sentences, (SkitSpokenSentence){letters, endings[i].tone});
    }
}

static void find_seed(const char *text, SkitDelivery *delivery)
{
    const int room_for_a_letter = 6;
    int length = 0;
    for (const char *at = text; *at && length < (int)sizeof delivery->seed - room_for_a_letter;
         at = g_utf8_next_char(at))
        if (g_unichar_isalnum(g_utf8_get_char(at)))
            length += g_unichar_to_utf8(g_utf8_get_char(at), delivery->seed + length);
}

void skit_line_prepare(SkitArena *arena, SkitLine *line)
{
    const char *text = line->text ? line->text : "";
    line->delivery = (SkitDelivery){.letters = (int32_t)g_utf8_strlen(text, -1),
                                    .drawings = line->mouths ? strlen(line->mouths) : 0};
    find_sentences(arena, text, &line->delivery);
    find_seed(text, &line->delivery);
    SKIT_SORT_BY_FRAME(line->stresses);
}

void skit_timeline_prepare(SkitArena *arena, SkitTimeline *timeline)
{
    SKIT_EACH (SkitTimedScene, scene, timeline->scenes)
        SKIT_EACH (SkitLine, line, scene->lines)
            skit_line_prepare(arena, line);
}
