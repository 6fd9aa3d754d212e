#include "export/subtitles.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum { most_letters = 84 }; /* Two lines of the 42 that broadcasters allow. */
static const float least_sec = 0.75f;

static const char *on_one_line(SkitArena *arena, const char *text)
{
    char *out = skit_strdup(arena, text);
    size_t length = 0;
    for (; *text; text++) {
        if (!g_ascii_isspace(*text) && !g_ascii_iscntrl(*text))
            out[length++] = *text;
        else if (length && out[length - 1] != ' ')
            out[length++] = ' ';
    }
    out[length] = 0;
    return g_strchomp(out);
}

/* How many letters from an even split it is worth going to break between these two. */
static long break_worth(gunichar before, gunichar after)
{
    const long sentence = 220, clause = 205, word = 190, unspaced = 100;
    if (g_unichar_iswide(before))
        return g_unichar_ispunct(after) ? 0 : g_unichar_ispunct(before) ? clause : unspaced;
    if (after != ' ')
        return 0;
    if (g_utf8_strchr(".?!…", -1, before))
        return sentence;
    return g_utf8_strchr(",;:-—", -1, before) ? clause : word;
}

/* How many of the letters that are left go into the next piece. */
static long next_piece(const char *text, long letters)
{
    const long fewest_letters = 12;
    if (letters <= most_letters)
        return letters;
    long even = letters / ((letters + most_letters - 1) / most_letters);
    long best = even, best_score = 0;
    for (long count = 1; count <= MIN(most_letters, letters - fewest_letters); count++) {
        const char *next = g_utf8_next_char(text);
        long score = break_worth(g_utf8_get_char(text), g_utf8_get_char(next)) - labs(count - even);
        if (count >= fewest_letters && score > best_score) {
            best = count;
            best_score = score;
        }
        text = next;
    }
    return best;
}

/* Each piece gets the share of the speech's time that it has of its letters. */
static void add_pieces(SkitArena *arena, const SkitLine *line, int32_t offset,
                       SkitSubtitles *pieces)
{
    const char *text = on_one_line(arena, line->text ? line->text : "");
    long letters = g_utf8_strlen(text, -1), frames = line->end_frame - line->start_frame;
    int32_t start = offset + line->start_frame;
    for (long done = 0, count; done < letters; done += count) {
        count = next_piece(text, letters - done);
        const char *end = g_utf8_offset_to_pointer(text, count);
        SKIT_PUSH(arena, *pieces,
                  (SkitSubtitle){start + (int32_t)(frames * done / letters),
                                 start + (int32_t)(frames * (done + count) / letters),
                                 g_strstrip(skit_strndup(arena, text, (size_t)(end - text)))});
        text = end;
    }
}

static int by_start(const void *a, const void *b, void *unused G_GNUC_UNUSED)
{
    return ((const SkitSubtitle *)a)->start_frame - ((const SkitSubtitle *)b)->start_frame;
}

static const char *shared_text(SkitArena *arena, const SkitSubtitles *showing)
{
    if (showing->count == 1)
        return showing->items[0].text;
    GString *text = g_string_new(NULL);
    SKIT_EACH (const SkitSubtitle, piece, *showing)
        g_string_append_printf(text, "%s- %s", text->len ? "\n" : "", piece->text);
    return skit_adopt(arena, g_string_free(text, FALSE));
}

/* A new subtitle begins wherever a piece starts, and wherever one ends unless what is left would
 * only flash by. */
static SkitSubtitles merge_overlaps(SkitArena *arena, const SkitSubtitles *pieces,
                                    int32_t least_frames)
{
    SkitSubtitles merged = {0}, showing = {0};
    size_t next = 0;
    for (int32_t now = 0, until; next < pieces->count || showing.count; now = until) {
        size_t begun = next;
        for (; next < pieces->count && pieces->items[next].start_frame <= now; next++)
            SKIT_PUSH(arena, showing, pieces->items[next]);
        until = next < pieces->count ? pieces->items[next].start_frame : INT32_MAX;
        size_t kept = 0;
        SKIT_EACH (const SkitSubtitle, piece, showing) {
            if (piece->end_frame > now) {
                until = MIN(until, piece->end_frame);
                showing.items[kept++] = *piece;
            }
        }
        showing.count = kept;
        if (kept && merged.count && next == begun && until - now < least_frames)
            SKIT_LAST(merged)->end_frame = until;
        else if (kept)
            SKIT_PUSH(arena, merged, (SkitSubtitle){now, until, shared_text(arena, &showing)});
    }
    return merged;
}

/* "No." is said faster than it can be read, so it stays up until it can be, or the next is due. */
static void hold_short_ones(SkitSubtitles *subtitles, int32_t least_frames, int32_t scene_end)
{
    SKIT_EACH (SkitSubtitle, subtitle, *subtitles) {
        int32_t limit = subtitle == SKIT_LAST(*subtitles) ? scene_end : subtitle[1].start_frame;
        subtitle->end_frame =
            MIN(MAX(subtitle->end_frame, subtitle->start_frame + least_frames), limit);
    }
}

static SkitSubtitles scene_subtitles(SkitArena *arena, const SkitTimedScene *scene, int32_t fps)
{
    SkitSubtitles pieces = {0};
    SKIT_EACH (const SkitLine, line, scene->lines)
        add_pieces(arena, line, scene->start_frame, &pieces);
    g_qsort_with_data(pieces.items, (int)pieces.count, sizeof *pieces.items, by_start, NULL);
    int32_t least_frames = (int32_t)(least_sec * (float)fps);
    SkitSubtitles subtitles = merge_overlaps(arena, &pieces, least_frames);
    hold_short_ones(&subtitles, least_frames, scene->end_frame);
    return subtitles;
}

SkitSubtitles skit_subtitles_for(SkitArena *arena, const SkitTimeline *timeline, SkitSpan frames)
{
    SkitSubtitles inside = {0};
    SKIT_EACH (const SkitTimedScene, scene, timeline->scenes) {
        SkitSubtitles subtitles = scene_subtitles(arena, scene, timeline->fps);
        int32_t last = MIN(frames.end_frame, scene->end_frame);
        SKIT_EACH (const SkitSubtitle, subtitle, subtitles) {
            int32_t start = MAX(subtitle->start_frame, frames.start_frame) - frames.start_frame;
            int32_t end = MIN(subtitle->end_frame, last) - frames.start_frame;
            if (start < end)
                SKIT_PUSH(arena, inside, (SkitSubtitle){start, end, subtitle->text});
        }
    }
    return inside;
}
