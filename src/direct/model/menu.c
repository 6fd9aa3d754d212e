/* The menu is a field table that is made for each passage, so the schema that a server is sent and
 * the check of what comes back cannot differ. */
#include "direct/model/menu.h"

#include <glib.h>

#include "base/json.h"
#include "base/names.h"

enum { most_amount = 200 };

typedef struct {
    unsigned beat, who, does, target, prop;
    int32_t amount;
    bool meanwhile;
    SkitWhere where;
} Row;

typedef struct {
    SKIT_LIST(Row) acts;
} Answer;

struct SkitMenu {
    size_t first_beat;
    SkitMoves moves;
    SkitStrings who, targets, props;
    SkitRecord record;
};

static const char *const *cue_choices(SkitCueType type, const char *key)
{
    const SkitField *field = skit_cue_record.fields;
    while (!skit_field_in_tag(field, type) || !skit_same(field->key, key))
        field++;
    return field->choices;
}

static SkitMove *add_move(SkitArena *arena, SkitMoves *moves, SkitCueType type, const char *how)
{
    const char *name = skit_cue_type_names[type];
    name = how ? skit_format(arena, "%s:%s", name, how) : name;
    if (!SKIT_FIND(*moves, name))
        SKIT_PUSH(arena, *moves, (SkitMove){name, SKIT_MOVE_CUE, skit_cue(type)});
    return SKIT_FIND(*moves, name);
}

static void add_library_moves(SkitArena *arena, SkitMoves *moves, const SkitShow *show)
{
    SKIT_EACH (const SkitClipRow, clip, show->clips) {
        if (clip->role == SKIT_ROLE_GESTURE)
            add_move(arena, moves, SKIT_CUE_GESTURE, clip->name)->cue.gesture = clip->name;
        if (clip->role != SKIT_ROLE_GAIT || skit_same(clip->name, "walk"))
            continue;
        for (SkitCueType type = SKIT_CUE_ENTER; type <= SKIT_CUE_WALK; type++)
            add_move(arena, moves, type, clip->name)->cue.gait = clip->name;
    }
    SKIT_EACH (const SkitExpression, face, show->expressions)
        add_move(arena, moves, SKIT_CUE_EXPRESSION, face->id)->cue.expression = face->id;
    SKIT_EACH (const SkitEffect, sound, show->sounds)
        add_move(arena, moves, SKIT_CUE_SOUND, sound->id)->cue.sound = sound->id;
}

static void add_air_moves(SkitArena *arena, SkitMoves *moves)
{
    add_move(arena, moves, SKIT_CUE_FLOAT, NULL);
    add_move(arena, moves, SKIT_CUE_FLOAT, "with_props")->cue.props = true;
    const char *const *landings = cue_choices(SKIT_CUE_FLOAT, "landing");
    for (SkitLanding i = 0; landings[i]; i++) {
        SKIT_PUSH(arena, *moves,
                  (SkitMove){skit_format(arena, "land:%s", landings[i]), SKIT_MOVE_LAND,
                             skit_cue(SKIT_CUE_FLOAT)});
        SKIT_LAST(*moves)->cue.landing = i;
    }
    add_move(arena, moves, SKIT_CUE_DRIFT, "toward")->kind = SKIT_MOVE_TOWARD;
    add_move(arena, moves, SKIT_CUE_DRIFT, "away")->kind = SKIT_MOVE_AWAY;
    add_move(arena, moves, SKIT_CUE_DRIFT, "spin")->cue.spin = 1;
}

SkitMoves skit_show_moves(SkitArena *arena, const SkitShow *show)
{
    static const SkitCueType plain[] = {SKIT_CUE_ENTER, SKIT_CUE_EXIT, SKIT_CUE_WALK,
                                        SKIT_CUE_TURN,  SKIT_CUE_LOOK, SKIT_CUE_PAUSE,
                                        SKIT_CUE_WOUND, SKIT_CUE_DIE};
    SkitMoves moves = {0};
    for (size_t i = 0; i < SKIT_COUNT(plain); i++)
        add_move(arena, &moves, plain[i], NULL);
    for (SkitPosture i = 0; skit_posture_names[i]; i++)
        add_move(arena, &moves, SKIT_CUE_POSTURE, skit_posture_names[i])->cue.posture = i;
    const char *const *handlings = cue_choices(SKIT_CUE_PROP, "action");
    for (SkitPropAction i = 0; handlings[i]; i++)
        if (i != SKIT_PROP_STATE) /* Each scene's props have their own. */
            add_move(arena, &moves, SKIT_CUE_PROP, handlings[i])->cue.prop_action = i;
    const char *const *uses = cue_choices(SKIT_CUE_USE, "action");
    for (SkitUseAction i = 0; uses[i]; i++)
        add_move(arena, &moves, SKIT_CUE_USE, uses[i])->cue.use_action = i;
    for (SkitTrip i = 0; skit_trip_names[i]; i++)
        add_move(arena, &moves, SKIT_CUE_MOVE, skit_trip_names[i])->cue.trip = i;
    for (; show; show = show->stock)
        add_library_moves(arena, &moves, show);
    add_air_moves(arena, &moves);
    return moves;
}

static void add_state_moves(SkitArena *arena, SkitMoves *moves, const SkitPropKind *kind)
{
    SKIT_EACH (const SkitPropState, state, kind->states) {
        SkitMove move = {skit_format(arena, "state:%s", state->id), SKIT_MOVE_CUE,
                         skit_cue(SKIT_CUE_PROP)};
        move.cue.prop_action = SKIT_PROP_STATE;
        move.cue.state = state->id;
        if (!SKIT_FIND(*moves, move.name))
            SKIT_PUSH(arena, *moves, move);
    }
}

static void offer(SkitArena *arena, SkitStrings *choices, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!SKIT_FIND(*choices, names[i]))
            SKIT_PUSH(arena, *choices, names[i]);
}

static void offer_names(SkitArena *arena, SkitMenu *menu, const SkitOutline *outline)
{
    static const char *const nobody[] = {SKIT_MENU_NONE, SKIT_MENU_EVERYONE};
    static const char *const directions[] = {"camera", "away", "up", "down"};
    offer(arena, &menu->who, nobody, SKIT_COUNT(nobody));
    offer(arena, &menu->who, outline->people.items, outline->people.count);

    offer(arena, &menu->props, nobody, 1);
    SKIT_EACH (const SkitPropPlacement, prop, outline->props) {
        offer(arena, &menu->props, &prop->id, 1);
        if (skit_outline_prop_kind(outline, prop))
            add_state_moves(arena, &menu->moves, skit_outline_prop_kind(outline, prop));
    }

    const SkitStrings places[] = {menu->props, outline->people, outline->elements, outline->marks};
    for (size_t i = 0; i < SKIT_COUNT(places); i++)
        offer(arena, &menu->targets, places[i].items, places[i].count);
    offer(arena, &menu->targets, directions, SKIT_COUNT(directions));
}

/* Anthropic's API does not promise a choice's capitals, so there are none, here or in an answer. */
static const char *const *as_choices(SkitArena *arena, SkitStrings names)
{
    const char **choices = SKIT_NEW_ARRAY(arena, const char *, names.count + 1);
    for (size_t i = 0; i < names.count; i++)
        choices[i] = skit_adopt(arena, g_ascii_strdown(names.items[i], -1));
    return choices;
}

static SkitRecord record_of(SkitArena *arena, const SkitMenu *menu, const SkitOutline *outline,
                            SkitPassage passage)
{
    SkitStrings beats = {0}, does = {0};
    for (size_t i = passage.first; i < passage.end; i++)
        SKIT_PUSH(arena, beats, outline->beats.items[i].lead->id);
    SKIT_EACH (const SkitMove, move, menu->moves)
        SKIT_PUSH(arena, does, move->name);
    const SkitField fields[] = {
        {"beat", SKIT_MEMBER(Row, beat), .choices = as_choices(arena, beats), .required = true},
        {"who", SKIT_MEMBER(Row, who), .choices = as_choices(arena, menu->who)},
        {"does", SKIT_MEMBER(Row, does), .choices = as_choices(arena, does), .required = true},
        {"target", SKIT_MEMBER(Row, target), .choices = as_choices(arena, menu->targets)},
        {"prop", SKIT_MEMBER(Row, prop), .choices = as_choices(arena, menu->props)},
        {"amount", SKIT_MEMBER(Row, amount), .min = -most_amount, .max = most_amount},
        {"meanwhile", SKIT_MEMBER(Row, meanwhile)},
    };
    SkitRecord *row = SKIT_NEW(arena, SkitRecord);
    *row = (SkitRecord){"act", SKIT_RECORD(Row, fields), SKIT_KEEPS_WHERE(Row)};
    row->fields = memcpy(skit_alloc(arena, 1, sizeof fields), fields, sizeof fields);

    SkitField *acts = SKIT_NEW(arena, SkitField);
    *acts = (SkitField){"acts", SKIT_ROWS(Answer, acts, *row), .required = true,
                        .max_count = skit_passage_most_acts(outline, passage)};
    return (SkitRecord){"answer", sizeof(Answer), acts, 1};
}

const SkitMenu *skit_menu_new(SkitArena *arena, const SkitMoves *moves, const SkitOutline *outline,
                              SkitPassage passage)
{
    SkitMenu *menu = SKIT_NEW(arena, SkitMenu);
    menu->first_beat = passage.first;
    SKIT_EACH (const SkitMove, move, *moves)
        SKIT_PUSH(arena, menu->moves, *move);
    offer_names(arena, menu, outline);
    menu->record = record_of(arena, menu, outline, passage);
    return menu;
}

static json_t *strict_object(const SkitRecord *record);

static json_t *strict_field(const SkitField *field)
{
    if (field->list)
        return json_pack("{ss so sI}", "type", "array", "items", strict_object(field->record),
                         "maxItems", (json_int_t)field->max_count);
    if (!field->choices)
        return json_pack("{ss}", "type", field->kind == SKIT_FIELD_INT ? "integer" : "boolean");
    json_t *names = json_array();
    for (const char *const *name = field->choices; *name; name++)
        json_array_append_new(names, json_string(*name));
    return json_pack("{ss so}", "type", "string", "enum", names);
}

/* skit_json_schema says more than these servers take: OpenAI's wants every field required, and
 * Anthropic's refuses a range. */
static json_t *strict_object(const SkitRecord *record)
{
    json_t *schema = json_pack("{ss s{} s[] sb}", "type", "object", "properties", "required",
                               "additionalProperties", false);
    for (const SkitField *field = record->fields; field < record->fields + record->field_count;
         field++) {
        json_object_set_new(json_object_get(schema, "properties"), field->key, strict_field(field));
        json_array_append_new(json_object_get(schema, "required"), json_string(field->key));
    }
    return schema;
}

json_t *skit_menu_schema(const SkitMenu *menu)
{
    return strict_object(&menu->record);
}

static SkitAct act_of(const SkitMenu *menu, const Row *row)
{
    const char *who = row->who ? menu->who.items[row->who] : NULL;
    bool everyone = skit_same(who, SKIT_MENU_EVERYONE);
    return (SkitAct){
        .beat = menu->first_beat + row->beat,
        .move = &menu->moves.items[row->does],
        .who = everyone ? NULL : who,
        .everyone = everyone,
        .target = row->target ? menu->targets.items[row->target] : NULL,
        .prop = row->prop ? menu->props.items[row->prop] : NULL,
        .amount = row->amount,
        .meanwhile = row->meanwhile,
        .where = row->where,
    };
}

const char *skit_menu_read(SkitArena *arena, const SkitMenu *menu, const char *answer,
                           SkitActs *acts, SkitDiags *diags)
{
    g_autofree char *lowered = g_ascii_strdown(answer, -1);
    Answer read;
    if (!skit_json_read_text(arena, &menu->record, lowered, NULL, &read, diags))
        return NULL;
    SKIT_EACH (const Row, row, read.acts) {
        SkitAct act = act_of(menu, row);
        size_t place = acts->count;
        while (place > 0 && acts->items[place - 1].beat > act.beat)
            place--;
        SKIT_INSERT(arena, *acts, place, act);
    }
    return skit_adopt(arena, skit_json_text(skit_json_write(&menu->record, &read)));
}
