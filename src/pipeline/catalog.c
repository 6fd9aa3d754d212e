/* What Skit can say of itself: its documents' schemas, and what the stock library holds. */
#include "base/json.h"
#include "base/names.h"
#include "direct/direct.h"
#include "episode/edit.h"
#include "motion/clips.h"
#include "pipeline/outline.h"
#include "script/script.h"
#include "skit/skit.h"
#include "timeline/timeline.h"

static json_t *show_schema(void)
{
    return skit_json_schema(&skit_show_record);
}

static json_t *script_schema(void)
{
    return skit_json_schema(&skit_script_record);
}

static json_t *episode_schema(void)
{
    return skit_json_schema(&skit_episode_record);
}

static json_t *timeline_schema(void)
{
    return skit_json_schema(&skit_timeline_record);
}

static json_t *clips_schema(void)
{
    return skit_json_schema(&skit_clip_table_record);
}

/* One of the stock library's lists, with only these of each row's fields. */
static json_t *stock_rows(const char *list, const char *const *keys)
{
    json_t *stock = skit_json_write(&skit_show_record, skit_stock()), *rows = json_array();
    json_t *all = json_object_get(stock, list);
    for (size_t i = 0; i < json_array_size(all); i++) {
        json_t *row = json_object();
        for (const char *const *key = keys; *key; key++)
            if (json_object_get(json_array_get(all, i), *key))
                json_object_set(row, *key, json_object_get(json_array_get(all, i), *key));
        json_array_append_new(rows, row);
    }
    json_decref(stock);
    return rows;
}

#define STOCK_ROWS(list, ...) stock_rows(list, (const char *const[]){"id", __VA_ARGS__, NULL})

static json_t *list_sets(void)
{
    return STOCK_ROWS("sets", "outdoor", "aliases");
}

static json_t *list_furniture(void)
{
    return STOCK_ROWS("furniture", "sizeM", "aliases");
}

static json_t *list_props(void)
{
    return STOCK_ROWS("props", "aliases");
}

static json_t *list_wardrobe(void)
{
    return STOCK_ROWS("wardrobe", "kind");
}

static json_t *list_expressions(void)
{
    return STOCK_ROWS("expressions", "mouth");
}

static json_t *list_sounds(void)
{
    return STOCK_ROWS("sounds", "words");
}

static json_t *clips_in_role(SkitClipRole role)
{
    json_t *rows = json_array();
    SKIT_EACH (const SkitClipRow, row, skit_stock()->clips)
        if (row->role == role)
            json_array_append_new(rows, json_pack("{ss}", "id", row->name));
    return rows;
}

static json_t *list_gestures(void)
{
    return clips_in_role(SKIT_ROLE_GESTURE);
}

static json_t *list_gaits(void)
{
    return clips_in_role(SKIT_ROLE_GAIT);
}

static json_t *list_voices(void)
{
    json_t *rows = json_array();
    for (const SkitStockVoice *voice = skit_stock_voices; voice->name; voice++)
        json_array_append_new(
            rows, json_pack("{ss ss}", "id", voice->name, "description", voice->description));
    return rows;
}

typedef struct {
    const char *kind;
    json_t *(*make)(void);
} Entry;

static char *entry_json(const Entry *entries, size_t count, const char *what, const char *kind,
                        SkitDiags *diags)
{
    SkitSuggestion suggestion = {.wanted = kind};
    for (size_t i = 0; i < count; i++) {
        if (skit_same(entries[i].kind, kind))
            return skit_json_text(entries[i].make());
        skit_suggest(&suggestion, entries[i].kind);
    }
    skit_error(diags, (SkitWhere){0}, "kind.unknown", "there is no %s of \"%s\"", what, kind);
    skit_hint_suggestion(diags, &suggestion);
    return NULL;
}

char *skit_schema_json(const char *kind, SkitDiags *diags)
{
    static const Entry schemas[] = {
        {"show", show_schema},
        {"script", script_schema},
        {"episode", episode_schema},
        {"timeline", timeline_schema},
        {"clips", clips_schema},
        {"edit", skit_edit_schema},
        {"outline", skit_outline_schema},
    };
    return entry_json(schemas, SKIT_COUNT(schemas), "schema", kind, diags);
}

char *skit_list_json(const char *kind, SkitDiags *diags)
{
    static const Entry lists[] = {
        {"sets", list_sets},         {"furniture", list_furniture},
        {"props", list_props},       {"wardrobe", list_wardrobe},
        {"gestures", list_gestures}, {"expressions", list_expressions},
        {"gaits", list_gaits},       {"sounds", list_sounds},
        {"voices", list_voices},     {"verbs", skit_verbs_json},
    };
    return entry_json(lists, SKIT_COUNT(lists), "list", kind, diags);
}
