/* The cue chain. A cue starts when all earlier cues have ended, unless it is anchored to one. A
 * float or a gesture that lasts `until` a later cue holds the chain only while it begins, and the
 * scene plays on under it. */
#include "compile/movers.h"

static const float action_sec = 1;
static const float pause_sec = 1;
static const float reading_letters_a_sec = 15;

int32_t skit_anchor_frame(const SkitCompiler *c, const SkitAnchor *anchor, int32_t otherwise)
{
    int32_t frame = otherwise;
    if (anchor->with)
        frame = skit_timed(c, skit_cue_named(c, anchor->with))->start_frame;
    else if (anchor->after)
        frame = skit_timed(c, skit_cue_named(c, anchor->after))->end_frame;
    return MAX(frame + skit_frames(c, anchor->offset_sec), 0);
}

static int32_t block_caption(SkitCompiler *c, const SkitCue *cue, int32_t start)
{
    float reading_sec = 1.4f + (float)g_utf8_strlen(cue->text, -1) / reading_letters_a_sec;
    int32_t end = start + skit_some_frames(c, skit_or(cue->duration_sec, fminf(reading_sec, 12)));
    SKIT_PUSH(c->arena, c->out->captions, (SkitCaption){start, end, cue->text, cue->card});
    return end;
}

static int32_t too_short(SkitCompiler *c, const SkitCue *cue, int32_t start)
{
    skit_warn(c->diags, cue->where, "float.too_short",
              "float %s would land before its %.1f s rise has finished, so it lasts %.1f s",
              cue->id, (double)SKIT_RISE_SEC, (double)SKIT_FLOAT_SEC);
    skit_hint(c->diags, cue->until ? "land it on a later cue" : "give it a longer durationSec");
    return start + skit_frames(c, SKIT_FLOAT_SEC);
}

/* The frame at which a float lands, now that the cue it lands on has its start. */
static int32_t landing_on(SkitCompiler *c, const SkitCue *cue, const SkitCue *until)
{
    int32_t start = skit_timed(c, cue)->start_frame, landing = skit_timed(c, until)->start_frame;
    /* The chain holds for the rise as it is rounded, so a landing on the very next cue is in time.
     */
    bool risen = skit_seconds(c, landing - start) >= SKIT_RISE_SEC ||
                 landing - start >= skit_frames(c, SKIT_RISE_SEC);
    return risen ? landing : too_short(c, cue, start);
}

/* A float lands soon, so only the next cues are offered. */
static void hint_at_landing(SkitCompiler *c, const SkitCue *cue)
{
    const ptrdiff_t most_offered = 200;
    SkitSuggestion suggestion = {.wanted = cue->until};
    for (const SkitCue *later = cue + 1;
         later <= SKIT_LAST(c->scene->cues) && later - cue <= most_offered; later++)
        skit_suggest(&suggestion, later->id);
    if (skit_is_near_miss(&suggestion))
        skit_hint_suggestion(c->diags, &suggestion);
    else
        skit_hint(c->diags, "name a later cue in this scene, or use durationSec instead of until");
}

static int32_t time_float(SkitCompiler *c, const SkitCue *cue, int32_t start)
{
    if (!cue->until) {
        float sec = skit_or(cue->duration_sec, SKIT_FLOAT_SEC);
        return sec < SKIT_RISE_SEC ? too_short(c, cue, start) : start + skit_frames(c, sec);
    }
    if (skit_cue_named(c, cue->until))
        return start + skit_frames(c, SKIT_RISE_SEC);
    skit_warn(c->diags, cue->where, "float.until_unknown",
              "float %s lands on cue %s, which this scene lacks, so nobody floats", cue->id,
              cue->until);
    hint_at_landing(c, cue);
    return start;
}

static int32_t block_act(SkitCompiler *c, SkitPlayer *player, const SkitCue *cue, int32_t start)
{
    switch (cue->type) {
    case SKIT_CUE_EXIT: return skit_block_exit(c, player, cue, start);
    case SKIT_CUE_WALK: return skit_block_walk(c, player, cue, start);
    case SKIT_CUE_TURN: return skit_block_turn(c, player, cue, start);
    case SKIT_CUE_LOOK: return skit_block_look(c, player, cue, start);
    case SKIT_CUE_POSTURE: return skit_block_posture(c, player, cue, start);
    case SKIT_CUE_GESTURE: return skit_block_gesture(c, player, cue, cue->gesture, start);
    case SKIT_CUE_EXPRESSION: return skit_block_expression(c, player, cue, start);
    case SKIT_CUE_PROP: return skit_block_prop(c, player, cue, start);
    case SKIT_CUE_USE: return skit_block_use(c, player, cue, start);
    case SKIT_CUE_DRIFT: return skit_block_drift(c, player, cue, start);
    case SKIT_CUE_WOUND: return skit_block_wound(c, player, start);
    case SKIT_CUE_DIE: return skit_block_die(c, player, start);
    default: g_assert_not_reached();
    }
    return start;
}

static int32_t block(SkitCompiler *c, const SkitCue *cue, int32_t start)
{
    SkitPlayer *player = skit_player(c, cue->character);
    bool present = skit_can_act(player);
    switch (cue->type) {
    case SKIT_CUE_ACTION: return start + skit_frames(c, skit_or(cue->duration_sec, action_sec));
    case SKIT_CUE_PAUSE: return start + skit_frames(c, skit_or(cue->duration_sec, pause_sec));
    case SKIT_CUE_CAPTION: return block_caption(c, cue, start);
    case SKIT_CUE_SOUND: return skit_block_sound(c, cue, start);
    case SKIT_CUE_MUSIC: return skit_block_music(c, cue, start);
    case SKIT_CUE_MOVE: return skit_block_move(c, cue, start);
    case SKIT_CUE_FLOAT: return time_float(c, cue, start);
    case SKIT_CUE_LINE: return skit_block_line(c, present ? player : NULL, cue, start);
    case SKIT_CUE_ENTER: return skit_block_enter(c, player, cue, start);
    default: break;
    }
    if (present || !cue->character)
        return block_act(c, player, cue, start);
    if (skit_is_beyond_door(c, player, cue))
        return skit_block_use(c, NULL, cue, start);
    if (player && player->present) {
        skit_warn(c->diags, cue->where, "cue.dead", "%s is dead, so the %s cue %s is not played",
                  cue->character, skit_cue_type_names[cue->type], cue->id);
        return start;
    }
    skit_warn(c->diags, cue->where, "cue.not_on_stage",
              "%s is not on stage, so the %s cue %s is not played", cue->character,
              skit_cue_type_names[cue->type], cue->id);
    skit_hint(c->diags, "put them in the scene's cast, or give them an entrance first");
    return start;
}

/* A cue that lasts `until` another ends as that one starts. */
static void end_held_cue(SkitCompiler *c, const SkitCue *cue, const SkitCue *until)
{
    SkitTimedCue *timed = skit_timed(c, cue);
    timed->end_frame = cue->type == SKIT_CUE_FLOAT
                           ? landing_on(c, cue, until)
                           : MAX(timed->end_frame, skit_timed(c, until)->start_frame);
}

static bool fits_in_a_film(SkitCompiler *c, const SkitCue *cue, int32_t end)
{
    const int32_t room_for_landings = 1000;
    if (c->out->start_frame + end < SKIT_MAX_FRAMES - room_for_landings)
        return true;
    skit_error(c->diags, cue->where, "episode.too_long",
               "by cue %s this episode is over the limit of %d frames", cue->id, SKIT_MAX_FRAMES);
    return false;
}

bool skit_run_cues(SkitCompiler *c)
{
    typedef SKIT_LIST(const SkitCue *) Cues;
    Cues *ending_on = SKIT_NEW_ARRAY(c->arena, Cues, c->scene->cues.count);
    int32_t chain_end = 0;
    SKIT_EACH (const SkitCue, cue, c->scene->cues) {
        int32_t start = skit_anchor_frame(c, &cue->at, chain_end);
        SKIT_PUSH(c->arena, c->out->cues,
                  (SkitTimedCue){cue->id, skit_cue_type_names[cue->type], start, start,
                                 cue->character, cue->source_line});
        int32_t end = block(c, cue, start);
        if (!fits_in_a_film(c, cue, end))
            return false;
        skit_timed(c, cue)->end_frame = end;
        chain_end = MAX(chain_end, end);

        SKIT_EACH (const SkitCue *const, held, ending_on[cue - c->scene->cues.items])
            end_held_cue(c, *held, cue);
        const SkitCue *until = skit_cue_named(c, cue->until);
        if (until && until > cue)
            SKIT_PUSH(c->arena, ending_on[until - c->scene->cues.items], cue);
        else if (until)
            end_held_cue(c, cue, until);
    }
    SKIT_SORT_BY_FRAME(c->out->lines);
    SKIT_SORT_BY_FRAME(c->out->captions);
    return true;
}
