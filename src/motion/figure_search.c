/* What a player finds on a figure, and is told about him. */
#include <stdio.h>
#include <string.h>

#include "motion/figure.h"

bool skit_figure_search(SkitFigure *figure)
{
    bool dead = skit_figure_state(figure) == SKIT_FIGURE_DEAD;
    figure->facts.searched |= dead;
    return dead;
}

size_t skit_figure_item_count(const SkitFigure *figure)
{
    return figure->facts.items.count;
}

const char *skit_figure_item(const SkitFigure *figure, size_t index)
{
    return index < figure->facts.items.count ? figure->facts.items.items[index] : NULL;
}

const char *skit_figure_take(SkitFigure *figure, size_t index)
{
    SkitStrings *left = &figure->facts.items;
    const char *item = figure->facts.searched ? skit_figure_item(figure, index) : NULL;
    if (item)
        memmove(&left->items[index], &left->items[index + 1],
                (--left->count - index) * sizeof item);
    return item;
}

/* Only the stock clips are known to have a wall behind them, and to drop the head. */
static const char *resting(const SkitFigureFacts *facts)
{
    if (!facts->seated)
        return facts->dead ? "lies dead" : "stands here";
    if (facts->idle || facts->death)
        return facts->dead ? "sits dead" : "sits here";
    return facts->dead ? "sits dead against the wall, head dropped" : "sits against the wall";
}

static const char *findings(const SkitFigureFacts *facts)
{
    if (!facts->searched)
        return "";
    return facts->items.count ? " Something is left on the body." : " Nothing is left on the body.";
}

/* No sentence is stored, so a corpse cannot be said to be doing what he did in life. */
size_t skit_figure_describe(const SkitFigure *figure, char *text, size_t size)
{
    const SkitFigureFacts *facts = &figure->facts;
    const char *title = facts->title ? facts->title : "Someone";
    switch (skit_figure_state(figure)) {
    case SKIT_FIGURE_ALIVE:
        return (size_t)snprintf(text, size, "%s %s%s%s%s.", title, resting(facts),
                                facts->wounded ? ", bleeding" : "", facts->doing ? ", " : "",
                                facts->doing ? facts->doing : "");
    case SKIT_FIGURE_DYING: return (size_t)snprintf(text, size, "%s is dying.", title);
    case SKIT_FIGURE_DEAD: break;
    }
    return (size_t)snprintf(text, size, "%s %s%s.%s", title, resting(facts),
                            facts->wounded ? ", in a pool of blood" : "", findings(facts));
}
