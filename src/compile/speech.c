/* Lines: timed by the real length of their takes, with a mouth for each drawing. */
#include "compile/blocking.h"

static const float breath_sec = 0.25f; /* After each line. */
static const float shortest_turn_sec =
    1; /* With its breath, so that even "Why?" can have a shot. */
static const float back_turned_deg = 70;
static const float long_speech_sec = 7.5f, reaction_sec = 1.6f;

static void key_mouth(SkitCompiler *c, const SkitTake *take, SkitLine *line)
{
    int32_t step = c->timeline->style.character_step;
    size_t count = (size_t)((line->end_frame - line->start_frame) / step);
    g_autofree SkitMouth *mouths = g_new0(SkitMouth, count);
    skit_take_mouths(take, skit_seconds(c, step), mouths, count);
    char *letters = SKIT_NEW_ARRAY(c->arena, char, count + 1);
    for (size_t i = 0; i < count; i++)
        letters[i] = skit_mouth_names[mouths[i]][0];
    line->mouths = letters;

    float start_sec = 0;
    SKIT_EACH (const SkitPhone, phone, take->phones) {
        if (phone->stressed)
            SKIT_PUSH(c->arena, line->stresses, line->start_frame + skit_frames(c, start_sec));
        start_sec = phone->end_sec;
    }
}

static bool can_hear(const SkitPlayer *other, const SkitPlayer *speaker)
{
    return other != speaker && skit_can_act(other) && !other->track->extra;
}

/* Whom the cue names; else whom they heed; else who spoke last; else who speaks next; else who is
 * nearest. */
static SkitPlayer *listener_of(const SkitCompiler *c, const SkitPlayer *speaker, const SkitCue *cue)
{
    if (cue->to)
        return can_hear(skit_player(c, cue->to), speaker) ? skit_player(c, cue->to) : NULL;
    if (can_hear(speaker->heeds, speaker))
        return speaker->heeds;
    SkitPlayer *earlier = c->last_speaker == speaker ? c->speaker_before : c->last_speaker;
    if (can_hear(earlier, speaker))
        return earlier;

    const int look_ahead = 24;
    for (const SkitCue *next = cue + 1;
         next <= SKIT_LAST(c->scene->cues) && next - cue < look_ahead; next++)
        if (next->type == SKIT_CUE_LINE && can_hear(skit_player(c, next->character), speaker))
            return skit_player(c, next->character);

    SkitPlayer *nearest = NULL;
    SkitVec3 here = skit_position_of(speaker);
    SKIT_EACH (SkitPlayer, other, c->players)
        if (can_hear(other, speaker) &&
            (!nearest || skit_floor_distance(here, skit_position_of(other)) <
                             skit_floor_distance(here, skit_position_of(nearest))))
            nearest = other;
    return nearest;
}

/* Somebody standing still turns to a conversation that is behind them, and never talks upstage. */
static void turn_to_talk(SkitCompiler *c, SkitPlayer *player, const SkitPlayer *other,
                         int32_t frame)
{
    if (skit_posture_of(player) != SKIT_STAND || skit_when_settled(player, frame) > frame ||
        SKIT_LAST(player->track->facing)->frame > frame + skit_frames(c, 0.6f))
        return;
    float now_deg = skit_facing_of(player);
    float wanted_deg = other
                           ? skit_cheated_facing(skit_position_of(player), skit_position_of(other))
                           : glm_clamp(now_deg, -30, 30);
    if (fabsf(now_deg) > back_turned_deg || fabsf(wanted_deg - now_deg) > 40)
        skit_turn(c, player, frame, wanted_deg);
    player->keeps_facing = false;
}

/* Returns when everyone is in place for the next. */
static int32_t stage_line(SkitCompiler *c, SkitPlayer *speaker, const SkitCue *cue,
                          const SkitLine *line)
{
    int32_t start = line->start_frame;
    SkitPlayer *listener = listener_of(c, speaker, cue);
    turn_to_talk(c, speaker, listener, start);
    if (listener && !listener->keeps_facing)
        turn_to_talk(c, listener, speaker, start + skit_frames(c, 0.25f));
    skit_open_up(c, speaker, cue, start);
    speaker->speaking_until = MAX(speaker->speaking_until, line->end_frame);

    skit_attend(c, speaker, start,
                listener ? skit_target_player(listener) : skit_target_named(c, speaker, cue->to));
    skit_draw_eyes(c, speaker->bit, start, skit_target_player(speaker));
    skit_add_event(c, (SkitEvent){start, line->end_frame, SKIT_EVENT_SPEECH, speaker->bit,
                                  listener ? listener->bit : 0,
                                  .seed = skit_seed_of(skit_slug(c->arena, cue->text))});
    if (listener && skit_seconds(c, line->end_frame - start) > long_speech_sec) {
        int32_t from = start + skit_frames(c, 0.5f * skit_seconds(c, line->end_frame - start));
        skit_add_event(c, (SkitEvent){from, from + skit_frames(c, reaction_sec), SKIT_EVENT_LISTEN,
                                      listener->bit});
    }
    SKIT_EACH (SkitPlayer, player, c->players)
        player->heeds = NULL;
    if (c->last_speaker != speaker)
        c->speaker_before = c->last_speaker;
    c->last_speaker = speaker;
    return listener ? skit_regroup(c, cue, speaker, listener, (SkitSpan){start, line->end_frame})
                    : line->end_frame;
}

/* Those with a part in the scene take turns, from whom it is said to or who spoke last. */
static const SkitPlayer *next_to_overhear(const SkitCompiler *c, const SkitPlayer *after)
{
    SkitGroup there = 0;
    SKIT_EACH (const SkitPlayer, player, c->players)
        there |= can_hear(player, NULL) ? player->bit : 0;
    SkitGroup choice = there & c->speakers ? there & c->speakers : there;
    SkitGroup later = after ? choice & ~(2 * after->bit - 1) : 0;
    return choice ? &c->players.items[__builtin_ctz(later ? later : choice)] : NULL;
}

/* A long speech from off screen is seen on faces, and not only in one wide after another. */
static void overhear(SkitCompiler *c, const SkitCue *cue, const SkitLine *line)
{
    const float first_sec = 3, face_sec = 3.5f, every_sec = 8;
    const SkitPlayer *hearer = cue->to ? skit_player(c, cue->to) : c->last_speaker;
    if (!can_hear(hearer, NULL))
        hearer = next_to_overhear(c, NULL);
    int32_t length = skit_some_frames(c, face_sec);
    for (int32_t from = line->start_frame + skit_frames(c, first_sec);
         hearer && from + length <= line->end_frame; from += skit_some_frames(c, every_sec)) {
        skit_add_event(c, (SkitEvent){from, from + length, SKIT_EVENT_LISTEN, hearer->bit});
        hearer = next_to_overhear(c, hearer);
    }
}

int32_t skit_block_line(SkitCompiler *c, SkitPlayer *player, const SkitCue *cue, int32_t start)
{
    const SkitTake *take = c->next_take++;
    int32_t step = c->timeline->style.character_step;
    int32_t drawings = (int32_t)ceilf(take->duration_sec / skit_seconds(c, step));
    SkitLine line = {
        .start_frame = start,
        .end_frame = start + MAX(drawings, 1) * step,
        .id = cue->id,
        .character = cue->character,
        .text = cue->text,
        .offscreen = cue->offscreen || !player,
        .recipe = *c->next_recipe++,
        .duration_sec = skit_round(take->duration_sec),
        .hash = skit_strdup(c->arena, take->hash),
    };
    if (take->unspeakable) {
        skit_warn(c->diags, cue->where, "voice.unspeakable",
                  "the voice of %s cannot say this line, so it is only subtitled", cue->character);
        skit_hint(c->diags, "give its language, or spell its words as they sound in the show's "
                            "pronunciations");
    }
    if (!player && !cue->offscreen) {
        skit_warn(c->diags, cue->where, "line.not_on_stage",
                  "%s is not on stage and alive, so line %s is heard off screen", cue->character,
                  cue->id);
        skit_hint(c->diags, "put them in the scene's cast, or mark the line as offscreen");
    }
    int32_t end = line.end_frame + skit_frames(c, breath_sec);
    if (!line.offscreen) {
        key_mouth(c, take, &line);
        int32_t placed = stage_line(c, player, cue, &line);
        end = MAX(MAX(end, placed), start + skit_frames(c, shortest_turn_sec));
    } else {
        overhear(c, cue, &line);
    }
    skit_line_prepare(c->arena, &line);
    SKIT_PUSH(c->arena, c->out->lines, line);
    return end;
}
