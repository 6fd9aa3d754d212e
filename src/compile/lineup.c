/* The order in which people stand across the stage, so that nobody is between two who have much to
 * do with each other. It is the cast's own order, unless another is better. */
#include "compile/blocking.h"

static const float touch_worth = 3; /* In lines: it cannot be done across somebody. */
enum { most_reordered = 8 };

static void tie(SkitCompiler *c, const SkitPlayer *a, const SkitPlayer *b, float worth)
{
    if (!a || !b || a == b)
        return;
    c->ties[a - c->players.items][b - c->players.items] += worth;
    c->ties[b - c->players.items][a - c->players.items] += worth;
}

void skit_find_ties(SkitCompiler *c)
{
    const SkitPlayer *last_speaker = NULL;
    SKIT_EACH (const SkitCue, cue, c->scene->cues) {
        const SkitPlayer *player = skit_player(c, cue->character);
        if (cue->type == SKIT_CUE_LINE && !cue->offscreen) {
            tie(c, player, cue->to ? skit_player(c, cue->to) : last_speaker, 1);
            last_speaker = player;
        } else {
            tie(c, player, skit_touched_by(c, cue), touch_worth);
        }
    }
}

/* Every tie, times the people who stand in its way. */
static float strain(const SkitCompiler *c, SkitPlayer *const *line, size_t count)
{
    float total = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t k = i + 2; k < count; k++)
            total += c->ties[line[i] - c->players.items][line[k] - c->players.items] *
                     (float)(k - i - 1);
    return total;
}

static void swap(SkitPlayer **a, SkitPlayer **b)
{
    SkitPlayer *first = *a;
    *a = *b;
    *b = first;
}

void skit_order_line(const SkitCompiler *c, SkitPlayer **line, size_t count)
{
    const float worth_a_change = 1.5f;
    if (count < 3 || count > most_reordered)
        return;
    for (;;) {
        float least = strain(c, line, count) - worth_a_change;
        size_t from = 0, to = 0;
        for (size_t i = 0; i < count; i++) {
            for (size_t k = i + 1; k < count; k++) {
                swap(&line[i], &line[k]);
                float tried = strain(c, line, count);
                swap(&line[i], &line[k]);
                if (tried < least) {
                    least = tried;
                    from = i;
                    to = k;
                }
            }
        }
        if (from == to)
            return;
        swap(&line[from], &line[to]);
    }
}

float skit_wish_to_be_near(const SkitCompiler *c, const SkitPlayer *player,
                           const SkitPlayer *sitter)
{
    const float much = 4;
    const float *ties = c->ties[sitter - c->players.items];
    float rivals = 0;
    SKIT_EACH (const SkitPlayer, other, c->players)
        if (other != player && !other->seat_of)
            rivals = fmaxf(rivals, ties[other - c->players.items]);
    return glm_clamp((ties[player - c->players.items] - rivals) / much, -1, 1);
}
