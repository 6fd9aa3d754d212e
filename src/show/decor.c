#include "show/decor.h"

#include "base/names.h"

static const char *const pattern_names[] = {"",       "plain",   "boards", "stripes",
                                            "panels", "tiles",   "checks", "bricks",
                                            "dots",   "speckle", "grass",  NULL};

static const SkitField decor_fields[] = {
    {"wall", SKIT_MEMBER(SkitDecor, wall), .doc = "Walls, and outdoors those of buildings."},
    {"dado", SKIT_MEMBER(SkitDecor, dado), .doc = "The lower part of the walls."},
    {"trim", SKIT_MEMBER(SkitDecor, trim), .doc = "Rails and frames."},
    {"ceiling", SKIT_MEMBER(SkitDecor, ceiling), .doc = "Walls darken toward it as they rise."},
    {"floor", SKIT_MEMBER(SkitDecor, floor), .doc = "The floor, or the ground."},
    {"wood", SKIT_MEMBER(SkitDecor, wood), .doc = "Tables, shelves and doors."},
    {"accent", SKIT_MEMBER(SkitDecor, accent), .doc = "Upholstery, curtains and rugs."},
    {"sky", SKIT_MEMBER(SkitDecor, sky), .doc = "Overhead, by day."},
    {"horizon", SKIT_MEMBER(SkitDecor, horizon), .doc = "The foot of the sky, by day."},
    {"wallPattern", SKIT_MEMBER(SkitDecor, wall_pattern), .choices = pattern_names},
    {"dadoPattern", SKIT_MEMBER(SkitDecor, dado_pattern), .choices = pattern_names},
    {"floorPattern", SKIT_MEMBER(SkitDecor, floor_pattern), .choices = pattern_names},
};
const SkitRecord skit_decor_record = {"decor", SKIT_RECORD(SkitDecor, decor_fields)};

const char *skit_decor_missing(const SkitDecor *decor)
{
    for (size_t i = 0; i < SKIT_COUNT(decor_fields); i++)
        if (skit_field_is_default(&decor_fields[i], decor))
            return decor_fields[i].key;
    return NULL;
}

static const SkitField *color_named(const char *name)
{
    for (size_t i = 0; i < SKIT_COUNT(decor_fields); i++)
        if (decor_fields[i].kind == SKIT_FIELD_COLOR && skit_same(decor_fields[i].key, name))
            return &decor_fields[i];
    return NULL;
}

void skit_paint_check(const char *paint, SkitWhere where, SkitDiags *diags)
{
    SkitColor color;
    if (!paint || skit_color_parse(paint, &color) || color_named(paint))
        return;
    skit_error(diags, where, "set.unknown_color",
               "\"%s\" is neither a colour such as \"#3558B8\" nor one of the decor's", paint);
    SkitSuggestion suggestion = {.wanted = paint};
    for (size_t i = 0; i < SKIT_COUNT(decor_fields); i++)
        if (decor_fields[i].kind == SKIT_FIELD_COLOR)
            skit_suggest(&suggestion, decor_fields[i].key);
    skit_hint_suggestion(diags, &suggestion);
}

SkitColor skit_paint_color(const SkitDecor *decor, const char *paint, SkitColor otherwise)
{
    SkitColor color = otherwise;
    if (!paint || skit_color_parse(paint, &color))
        return color;
    const SkitField *field = color_named(paint);
    return field ? *(const SkitColor *)((const char *)decor + field->offset) : otherwise;
}
