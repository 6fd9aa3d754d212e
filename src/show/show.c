#include "show/show.h"

#include <glib.h>

#include "base/data.h"
#include "base/json.h"
#include "base/names.h"

static const SkitField style_fields[] = {
    {"characterStep", SKIT_MEMBER(SkitStyle, character_step), .fallback = 2, .min = 1, .max = 6,
     .always = true, .doc = "How many frames each drawing is held for."},
    {"squashStretch", SKIT_MEMBER(SkitStyle, squash_stretch), .fallback = 1, .max = 3,
     .always = true, .doc = "How much bodies squash; 0 is not at all."},
    {"groundShadow", SKIT_MEMBER(SkitStyle, ground_shadow), .always = true,
     .choices = (const char *const[]){"blob", "projected", "none", NULL}},
    {"fps", SKIT_MEMBER(SkitStyle, fps), .fallback = 24, .min = 12, .max = 60,
     .doc = "Frames a second."},
};
static const SkitRecord style_record = {"style", SKIT_RECORD(SkitStyle, style_fields)};
const SkitRecord skit_stored_style_record = {"style", sizeof(SkitStyle), style_fields,
                                             SKIT_COUNT(style_fields) - 1};

static const SkitField gag_fields[] = {
    {"id", SKIT_MEMBER(SkitGag, id), .required = true},
    {"description", SKIT_MEMBER(SkitGag, description)},
    {"prop", SKIT_MEMBER(SkitGag, prop), .required = true, .doc = "The prop that sets it off."},
    {"state", SKIT_MEMBER(SkitGag, state), .required = true, .doc = "The state that sets it off."},
    {"action", SKIT_MEMBER(SkitGag, action), .required = true,
     .doc = "What happens, written as in a screenplay."},
};
static const SkitRecord gag_record = {"gag", SKIT_RECORD(SkitGag, gag_fields),
                                      SKIT_KEEPS_WHERE(SkitGag)};

#define SHOW_ROWS(key, m, record) key, SKIT_ROWS(SkitShow, m, record), .unique = true

enum { first_library_field = 9 };
static const SkitField show_fields[] = {
    {"title", SKIT_MEMBER(SkitShow, title)},
    {"style", SKIT_NESTED(SkitShow, style, style_record)},
    {"language", SKIT_MEMBER(SkitShow, language),
     .doc = "What its scripts are in, such as `fr` or `French`, if not English."},
    {"voiceEngine", SKIT_MEMBER(SkitShow, voice_engine),
     .choices = (const char *const[]){"built_in", "piper", NULL},
     .doc = "Whose voices are cast for English speakers."},
    {"recordings", SKIT_MEMBER(SkitShow, recordings),
     .doc = "A folder, in the show's, of actors' recordings named as `skit lines` lists them."},
    {SHOW_ROWS("manners", manners, skit_manner_record), .max_count = 1024},
    {SHOW_ROWS("pronunciations", pronunciations, skit_pronunciation_record), .max_count = 10000},
    {SHOW_ROWS("gags", gags, gag_record), .max_count = 256},
    {SHOW_ROWS("sets", sets, skit_set_record), .max_count = 4096},
    [first_library_field] = {SHOW_ROWS("characters", characters, skit_character_record),
                             .max_count = 1024},
    {SHOW_ROWS("props", props, skit_prop_kind_record), .max_count = 1024},
    {SHOW_ROWS("furniture", furniture, skit_furniture_record), .max_count = 1024},
    {SHOW_ROWS("wardrobe", wardrobe, skit_wardrobe_item_record), .max_count = 1024},
    {SHOW_ROWS("expressions", expressions, skit_expression_record), .max_count = 1024},
    {SHOW_ROWS("sounds", sounds, skit_effect_record), .max_count = 1024},
    {SHOW_ROWS("music", music, skit_music_record), .max_count = 1024},
    {SHOW_ROWS("clips", clips, skit_clip_row_record), .max_count = 1024},
    {"logo", SKIT_MEMBER(SkitShow, logo), .doc = "A PNG or SVG file, for title and end cards."},
    /* Only a Timeline has this last one. */
    {SHOW_ROWS("pictures", pictures, skit_picture_record), .max_count = 4096},
};
const SkitRecord skit_show_record = {"show", sizeof(SkitShow), show_fields,
                                     SKIT_COUNT(show_fields) - 1};
const SkitRecord skit_library_record = {"library", sizeof(SkitShow),
                                        show_fields + first_library_field,
                                        SKIT_COUNT(show_fields) - first_library_field};

void skit_show_index(SkitArena *arena, SkitShow *show)
{
    for (size_t i = 0; i < SKIT_COUNT(show_fields); i++) {
        const SkitField *field = &show_fields[i];
        if (!field->unique)
            continue;
        SkitAnyList rows = skit_field_list(field, show);
        rows.by_id =
            skit_list_index(arena, rows.by_id, rows.items, rows.count, field->record->size);
        memcpy((char *)show + field->offset, &rows, sizeof rows);
    }
}

const SkitShow *skit_stock(void)
{
    static const char *const folders[] = {"clips", "furniture", "props",
                                          "sets",  "sounds",    "wardrobe"};
    static SkitShow stock;
    static SkitArena *arena;
    static GMutex lock;
    g_mutex_lock(&lock);
    if (!arena) {
        arena = skit_arena_new();
        skit_record_init(&skit_show_record, &stock);
        for (size_t i = 0; i < SKIT_COUNT(folders); i++)
            skit_data_read(arena, folders[i], &skit_show_record, &stock);
        skit_show_index(arena, &stock);
    }
    g_mutex_unlock(&lock);
    return &stock;
}

SkitShow *skit_show_new(SkitArena *arena)
{
    SkitShow *show = SKIT_NEW(arena, SkitShow);
    skit_record_init(&skit_show_record, show);
    show->stock = skit_stock();
    return show;
}

static bool complete_prop(const SkitShow *show, SkitPropKind *prop, SkitDiags *diags)
{
    /* A base among the show's own props comes earlier, so it is complete and there is no cycle. */
    const SkitPropKind *base = SKIT_FIND(show->props, prop->base);
    if (!base || base >= prop)
        base = SKIT_FIND(show->stock->props, prop->base ? prop->base : prop->id);
    if (!base && prop->base) {
        skit_error(diags, skit_where_field(diags, prop->where, "base"), "prop.unknown",
                   "there is no stock prop, or earlier one in this show, called %s", prop->base);
        SkitSuggestion suggestion = {.wanted = prop->base};
        SKIT_SUGGEST_ALL(&suggestion, show->stock->props);
        skit_hint_suggestion(diags, &suggestion);
        return false;
    }
    /* A show's own drawing of a toy boat or a china dog can still be picked up. */
    bool own_thing = !prop->base && !skit_is_mover(prop) && (prop->art.count || prop->picture);
    if (base && skit_is_mover(base) && own_thing)
        base = NULL;
    SkitPropKind from = base ? *base : *SKIT_FIND(show->stock->props, SKIT_PLAIN_PROP);
    if (!skit_same(from.id, prop->id))
        from.aliases = (SkitStrings){0};
    if (prop->picture)
        from.art = (SkitArt){0};
    if (prop->picture || prop->art.count) {
        from.parts.count = from.back.count = from.laid.count = 0;
        from.flat = false;
        from.muzzle = skit_v2(NAN, NAN);
    }
    skit_record_fill(&skit_prop_kind_record, prop, &from);
    prop->base = NULL;

    bool whole = true;
    SKIT_EACH (const SkitPropState, state, prop->states)
        if (state->sound && !SKIT_LOOKUP(show, sounds, state->sound))
            whole = SKIT_REPORT_UNKNOWN(diags, prop->where, "sound", show, sounds, state->sound);
    return whole;
}

static bool check_gag(const SkitShow *show, const SkitGag *gag, SkitDiags *diags)
{
    const SkitPropKind *prop = SKIT_LOOKUP(show, props, gag->prop);
    if (!prop)
        return SKIT_REPORT_UNKNOWN(diags, skit_where_field(diags, gag->where, "prop"), "prop", show,
                                   props, gag->prop);
    return skit_check_prop_state(prop, gag->state, skit_where_field(diags, gag->where, "state"),
                                 diags);
}

bool skit_check_prop_state(const SkitPropKind *prop, const char *state, SkitWhere where,
                           SkitDiags *diags)
{
    if (!state || SKIT_FIND(prop->states, state))
        return true;
    skit_error(diags, where, "state.unknown", "the prop %s has no state called %s", prop->id,
               state);
    SkitSuggestion suggestion = {.wanted = state};
    SKIT_SUGGEST_ALL(&suggestion, prop->states);
    skit_hint_suggestion(diags, &suggestion);
    return false;
}

bool skit_report_unknown_row(SkitDiags *diags, SkitWhere where, const char *what,
                             const SkitShow *show, size_t rows_at, size_t row_size, const char *id)
{
    SkitSuggestion suggestion = {.wanted = id};
    for (; show; show = show->stock) {
        SkitAnyList rows = skit_field_list(&(SkitField){.offset = rows_at}, show);
        for (size_t i = 0; i < rows.count; i++)
            skit_suggest(&suggestion, *(const char **)(rows.items + i * row_size));
    }
    skit_error(diags, where, skit_format(diags->arena, "%s.unknown", what),
               "there is no %s called %s", what, id);
    skit_hint_suggestion(diags, &suggestion);
    return false;
}

SkitShow *skit_show_read(SkitArena *arena, const char *text, const char *file, SkitDiags *diags)
{
    SkitShow *show = SKIT_NEW(arena, SkitShow);
    if (!skit_json_read_text(arena, &skit_show_record, text, file, show, diags))
        return NULL;
    show->stock = skit_stock();
    skit_show_index(arena, show);
    show->lexicon = skit_lexicon_new(arena, show->pronunciations);
    skit_sets_rank(show->sets);

    bool whole = true;
    SKIT_EACH (SkitPropKind, prop, show->props)
        whole &= complete_prop(show, prop, diags);
    SKIT_EACH (const SkitGag, gag, show->gags)
        whole &= check_gag(show, gag, diags);
    return whole ? show : NULL;
}
