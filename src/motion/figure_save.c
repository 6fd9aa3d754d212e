/* A figure's facts, from a caller's description or from a save. Both go through the one field
 * table, so whatever can be made can be saved and loaded again. */
#include <glib.h>

#include "base/desc.h"
#include "base/format_version.h"
#include "base/json.h"
#include "motion/figure.h"

enum { newest_minor = SKIT_BASE_MINOR, most_items = 4096 };
static const float farthest = 1e6f; /* As far as a number in any of our documents goes. */

#define FACT(key, m) key, SKIT_MEMBER(SkitFigureFacts, m)

static const SkitField figure_fields[] = {
    {FACT("schemaVersion", version), .required = true},
    {FACT("name", name), .required = true, .doc = "The game's name for him."},
    {FACT("title", title), .doc = "What descriptions call him."},
    {FACT("doing", doing), .doc = "Said of him only while he lives."},
    {FACT("seated", seated), .doc = "He dies where he sits, instead of lying down."},
    {FACT("wounded", wounded), .doc = "He has a stain on him and a pool under him."},
    {FACT("position", position), .doc = "Of the floor under him, in metres."},
    {FACT("facingDeg", facing_deg), .doc = "0 faces +Z, and 90 faces +X."},
    {FACT("idle", idle), .doc = "The clip that he lives in, if not the stock one."},
    {FACT("death", death), .doc = "The clip that he dies in, if not the stock one."},
    {FACT("dead", dead)},
    {FACT("searched", searched), .doc = "His things can be taken."},
    {"items", SKIT_MEMBERS(SkitFigureFacts, items), .max_count = most_items,
     .doc = "What is left on him, by the game's own names."},
};

static void check_figure(const void *value, SkitWhere where, SkitDiags *diags)
{
    const SkitFigureFacts *facts = value;
    if (facts->dead || !facts->searched)
        return;
    skit_error(diags, skit_where_field(diags, where, "searched"), "figure.searched_alive",
               "%s has been searched, but is not dead", facts->name);
    skit_hint(diags, "set \"dead\" too, or leave \"searched\" out");
}

static const SkitRecord figure_record = {"figure", SKIT_RECORD(SkitFigureFacts, figure_fields),
                                         .check = check_figure};

/* It consumes the JSON. */
static SkitFigure *figure_from(SkitClips *clips, json_t *json, SkitDiags *diags)
{
    SkitArena *arena = skit_arena_new();
    SkitFigureFacts facts;
    SkitFigure *figure =
        json && skit_json_read(arena, &figure_record, json, (SkitWhere){0}, &facts, diags)
            ? skit_figure_make(arena, clips, &facts, diags)
            : NULL;
    if (!figure)
        skit_arena_free(arena);
    json_decref(json);
    return figure;
}

static bool is_place(const float position[3], float facing_deg)
{
    return fabsf(position[0]) <= farthest && fabsf(position[1]) <= farthest &&
           fabsf(position[2]) <= farthest && fabsf(facing_deg) <= farthest;
}

bool skit_figure_place(SkitFigure *figure, const float position[3], float facing_deg)
{
    if (!is_place(position, facing_deg))
        return false;
    figure->facts.position = skit_v3(position[0], position[1], position[2]);
    figure->facts.facing_deg = facing_deg;
    return true;
}

/* What JSON could not hold, or NULL. The field table finds the other faults. */
static const char *fault_in(const SkitFigureDesc *desc)
{
    if (!desc->name)
        return "has no name";
    if (desc->rest > SKIT_REST_STANDING)
        return "has a rest that is no SkitFigureRest";
    if (!is_place(desc->position, desc->facing_deg))
        return "has a position or facing that is not within a million of zero";
    const char *texts[] = {desc->name, desc->title, desc->doing, desc->idle, desc->death};
    for (size_t i = 0; i < SKIT_COUNT(texts); i++)
        if (texts[i] && !g_utf8_validate(texts[i], -1, NULL))
            return "has text that is not UTF-8";
    for (size_t i = 0; i < desc->item_count; i++)
        if (!desc->items || !desc->items[i] || !g_utf8_validate(desc->items[i], -1, NULL))
            return "has an item that is NULL, or not UTF-8";
    return NULL;
}

SkitFigure *skit_figure_new(SkitClips *clips, const SkitFigureDesc *desc, SkitDiags *diags)
{
    SkitFigureDesc ours = {0};
    SKIT_READ_DESC(ours, desc);
    const char *fault = fault_in(&ours);
    if (fault) {
        skit_error(diags, (SkitWhere){0}, "figure.bad_desc", "the SkitFigureDesc %s", fault);
        skit_hint(diags,
                  "start from {.size = sizeof(SkitFigureDesc), .name = \"npc_carl_seated\"}");
        return NULL;
    }
    SkitFigureFacts facts = {
        .version = "1.6",
        .name = ours.name,
        .title = ours.title,
        .doing = ours.doing,
        .seated = ours.rest == SKIT_REST_BY_NAME ? skit_figure_sits(ours.name)
                                                 : ours.rest == SKIT_REST_SEATED,
        .wounded = ours.wounded,
        .position = skit_v3(ours.position[0], ours.position[1], ours.position[2]),
        .facing_deg = ours.facing_deg,
        .idle = ours.idle,
        .death = ours.death,
        .items = {(const char **)ours.items, ours.item_count},
    };
    return figure_from(clips, skit_json_write(&figure_record, &facts), diags);
}

char *skit_figure_save(const SkitFigure *figure)
{
    return skit_json_text(skit_json_write(&figure_record, &figure->facts));
}

SkitFigure *skit_figure_load(SkitClips *clips, const char *json, SkitDiags *diags)
{
    return figure_from(
        clips, skit_json_parse_versioned(json ? json : "", NULL, "figure", newest_minor, diags),
        diags);
}
