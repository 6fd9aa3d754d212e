/* Floats run after blocking, which says who is on stage, and before cameras, which have to frame
 * the lifted bodies. The curve is decided here; the sampler only interpolates its keys. */
#include "compile/blocking.h"

static const float half_bob_sec = 0.8f;
static const float bob_share = 0.1f; /* Of the height, above it and below. */
static const float height_spread = 0.12f;
static const float wander_m = 0.04f;
static const float wander_step_deg = 50;
static const size_t longest_delay_frames = 3;
static const float settle_sec = 0.9f;
static const float under_ceiling_m = 0.05f;
static const float breath_m = 0.025f; /* What an idle can add to a crown, once shots phase it. */
static const float squash_amount = 0.14f, squash_sec = 0.33f;
static const float least_seen_m = 0.02f;
static const float let_go_bob_m = 0.03f;
static const float wide_from_sec = 0.35f;

/* One body's own way of floating. */
typedef struct {
    int32_t delay_frames;
    float height_m;
    float bob; /* 1 where it bobs up first, and -1 where it sinks. */
    float wander_deg;
} Manner;

/* A stream for each body and cue, so adding a floater changes nobody else's bob. */
static Manner manner_of(int32_t seed, const char *cue_id, float height_m)
{
    SkitRng rng = skit_rng_for(seed, cue_id);
    Manner manner = {.delay_frames = (int32_t)skit_rng_below(&rng, longest_delay_frames + 1)};
    manner.height_m = height_m * skit_rng_between(&rng, 1 - height_spread, 1 + height_spread);
    manner.bob = skit_rng_chance(&rng, 0.5f) ? 1 : -1;
    manner.wander_deg = skit_rng_between(&rng, 0, 360);
    return manner;
}

/* The ceiling limits the top of the bob. */
static float under_ceiling(const SkitCompiler *c, float height_m, float top_m)
{
    float room_m = skit_or(c->set->ceiling_m, INFINITY) - under_ceiling_m - top_m;
    return glm_clamp(room_m / (1 + bob_share), 0, height_m);
}

float skit_fall_sec(float height_m)
{
    return sqrtf(fmaxf(height_m, 0) / 0.3f) / 3;
}

static int32_t whole_frames(const SkitCompiler *c, float sec)
{
    return (int32_t)lroundf(sec * (float)c->timeline->fps);
}

static void add_key(SkitCompiler *c, SkitFloatSpan *span, int32_t frame, SkitVec3 offset,
                    SkitEase ease)
{
    SKIT_PUSH(c->arena, span->offset, (SkitVec3Key){frame, skit_round_v3(offset), ease});
}

static SkitVec3 hang_offset(const Manner *manner, int beat, float bob_m)
{
    SkitVec3 way = skit_facing_vector(manner->wander_deg + wander_step_deg * (float)beat);
    SkitVec3 offset = glms_vec3_scale(way, beat ? wander_m : wander_m / 2);
    offset.y = manner->height_m + (beat ? bob_m * (beat % 2 ? manner->bob : -manner->bob) : 0);
    return offset;
}

/* A key every half bob from the last one, and a final one where that curve is at `until`. */
static void key_hang(SkitCompiler *c, SkitFloatSpan *span, const Manner *manner, float bob_m,
                     int32_t until)
{
    int32_t half_bob = whole_frames(c, half_bob_sec);
    for (int beat = 1; SKIT_LAST(span->offset)->frame < until; beat++)
        add_key(c, span, SKIT_LAST(span->offset)->frame + half_bob,
                hang_offset(manner, beat, bob_m), SKIT_EASE_IN_OUT);
    SkitVec3 there = skit_round_v3(skit_vec3_at(&span->offset, until));
    SKIT_LAST(span->offset)->frame = until;
    SKIT_LAST(span->offset)->value = there;
}

static SkitFloatSpan float_span(SkitCompiler *c, const SkitCue *cue, SkitSpan time,
                                const Manner *manner)
{
    bool drops = cue->landing == SKIT_LANDING_DROP;
    int32_t length = time.end_frame - time.start_frame, delay = manner->delay_frames;
    int32_t rise = whole_frames(c, SKIT_RISE_SEC);
    int32_t fall = MAX(whole_frames(c, drops ? skit_fall_sec(manner->height_m) : settle_sec), 1);
    int32_t wanted = delay + rise + fall;
    if (wanted > length) {
        delay = delay * length / wanted;
        fall = MAX(fall * length / wanted, 1);
        rise = length - delay - fall;
    }

    SkitFloatSpan span = {time.start_frame + delay, time.end_frame, cue->id,
                          skit_round(manner->height_m)};
    add_key(c, &span, span.start_frame, skit_v3(0, 0, 0), SKIT_EASE_LINEAR);
    add_key(c, &span, span.start_frame + rise, hang_offset(manner, 0, 0), SKIT_EASE_IN_OUT);
    key_hang(c, &span, manner, manner->height_m * bob_share, time.end_frame - fall);
    add_key(c, &span, time.end_frame, skit_v3(0, 0, 0), drops ? SKIT_EASE_IN : SKIT_EASE_IN_OUT);
    if (drops)
        span.squash = (SkitSquash){skit_round(squash_amount * c->timeline->style.squash_stretch),
                                   skit_some_frames(c, squash_sec)};
    return span;
}

void skit_float_prop(SkitCompiler *c, SkitThing *thing, const SkitCue *cue, SkitSpan span,
                     SkitVec3 place)
{
    Manner manner = manner_of(skit_seed_of(thing->track->id), cue->id, cue->height_m);
    manner.height_m = under_ceiling(c, manner.height_m, place.y + thing->kind->size_m.y);
    SkitFloatSpan lifted = float_span(c, cue, span, &manner);
    SKIT_PUSH(c->arena, thing->track->floats, lifted);
}

void skit_hang_prop(SkitCompiler *c, SkitThing *thing, const char *id, SkitSpan time,
                    int32_t caught_frame)
{
    Manner manner = manner_of(skit_seed_of(thing->track->id), id, 0);
    manner.bob = 1;
    SkitFloatSpan span = {time.start_frame, time.end_frame, id};
    add_key(c, &span, time.start_frame, skit_v3(0, 0, 0), SKIT_EASE_LINEAR);
    int32_t last_bob = time.end_frame - whole_frames(c, half_bob_sec / 2);
    last_bob = MIN(last_bob, caught_frame + 2 * whole_frames(c, half_bob_sec));
    if (last_bob > time.start_frame)
        key_hang(c, &span, &manner, let_go_bob_m, last_bob);
    add_key(c, &span, time.end_frame, skit_v3(0, 0, 0), SKIT_EASE_IN_OUT);
    SKIT_PUSH(c->arena, thing->track->floats, span);
}

const SkitFlight *skit_flight_at(const SkitPlayer *player, int32_t frame)
{
    size_t begun = SKIT_BEGUN(player->flights, frame);
    const SkitFlight *flight = begun ? &player->flights.items[begun - 1] : NULL;
    return flight && frame < flight->end_frame ? flight : NULL;
}

static bool is_free_to_float(SkitCompiler *c, const SkitCue *cue, const SkitPlayer *player,
                             SkitSpan time)
{
    size_t begun = SKIT_BEGUN(player->flights, time.end_frame - 1);
    if (!begun || player->flights.items[begun - 1].end_frame <= time.start_frame)
        return true;
    skit_warn(c->diags, cue->where, "float.overlap",
              "%s is already off the floor during float %s, and stays in the earlier one",
              player->track->id, cue->id);
    skit_hint(c->diags, "start it after the earlier float has landed");
    return false;
}

/* A float timed with an entrance is theirs even if they have to wait their turn at the door. */
static bool enters_with(SkitCompiler *c, const SkitCue *cue, const char *name)
{
    const SkitCue *with = skit_cue_named(c, cue->at.with);
    return with && with->type == SKIT_CUE_ENTER && g_str_equal(with->character, name);
}

static SkitGroup floaters_of(SkitCompiler *c, const SkitCue *cue, SkitSpan time)
{
    SkitGroup on_stage = skit_on_stage(c, time.start_frame);
    SkitGroup who = cue->characters.count ? 0 : on_stage;
    SKIT_EACH (const char *const, name, cue->characters) {
        const SkitPlayer *player = skit_player(c, *name);
        if (player && ((player->bit & on_stage) || enters_with(c, cue, *name))) {
            who |= player->bit;
            continue;
        }
        skit_warn(c->diags, cue->where, "float.not_on_stage",
                  "%s is not on stage as float %s starts, and does not float", *name, cue->id);
        SkitSuggestion suggestion = {.wanted = *name};
        SKIT_SUGGEST_ALL(&suggestion, c->out->actors);
        if (SKIT_FIND(c->show->characters, *name))
            skit_hint(c->diags, "put them in the scene's cast, or give them an entrance first");
        else
            skit_hint_suggestion(c->diags, &suggestion);
    }
    SKIT_EACH (const SkitPlayer, player, c->players)
        if ((who & player->bit) && !is_free_to_float(c, cue, player, time))
            who &= ~player->bit;
    return who;
}

static void set_float(SkitCompiler *c, SkitActor *track, SkitFloatSpan span)
{
    size_t place = SKIT_BEGUN(track->floats, span.end_frame - 1);
    if (place && track->floats.items[place - 1].id == span.id)
        track->floats.items[place - 1] = span;
    else
        SKIT_INSERT(c->arena, track->floats, place, span);
}

/* Each body is first floated as high as it likes, and posed all through, to find how far above its
 * lift its crown ever gets: hat, hair, gestures and all. Then the ceiling has its say. */
static void float_players(SkitCompiler *c, const SkitCue *cue, const SkitFlight *flight)
{
    SkitSpan time = {flight->start_frame, flight->end_frame};
    Manner manners[SKIT_MAX_ACTORS] = {0};
    float crowns_m[SKIT_MAX_ACTORS] = {0};
    for (size_t i = 0; i < c->players.count; i++) {
        const SkitPlayer *player = &c->players.items[i];
        manners[i] = manner_of(player->character->seed, cue->id, cue->height_m);
        if (flight->who & player->bit)
            set_float(c, player->track, float_span(c, cue, time, &manners[i]));
    }
    if (!skit_given(c->set->ceiling_m))
        return;

    SkitMoment moment;
    for (int32_t frame = time.start_frame; frame < time.end_frame;
         frame += c->timeline->style.character_step) {
        skit_moment_at(c, frame, &moment);
        for (size_t i = 0; i < c->players.count; i++)
            crowns_m[i] = fmaxf(crowns_m[i],
                                moment.posed.actors[i].crown.y - moment.sample.actors[i].lift_m.y);
    }
    for (size_t i = 0; i < c->players.count; i++) {
        float height_m = under_ceiling(c, manners[i].height_m, crowns_m[i] + breath_m);
        if ((flight->who & c->players.items[i].bit) && height_m < manners[i].height_m) {
            if (height_m < least_seen_m)
                skit_warn(c->diags, cue->where, "float.no_headroom",
                          "the ceiling leaves %s no room to rise in float %s",
                          c->players.items[i].track->id, cue->id);
            manners[i].height_m = height_m;
            set_float(c, c->players.items[i].track, float_span(c, cue, time, &manners[i]));
        }
    }
}

/* Nobody walks in the air: a body that is on its way somewhere glides. */
static void stop_steps(SkitCompiler *c, const SkitPlayer *player)
{
    __typeof__(player->track->walks) walks = {0};
    SKIT_EACH (const SkitWalkSpan, walk, player->track->walks) {
        int32_t from = walk->start_frame;
        size_t first = MAX(SKIT_BEGUN(player->flights, from), 1) - 1;
        for (size_t i = first; i < SKIT_BEGUN(player->flights, walk->end_frame - 1); i++) {
            const SkitFlight *flight = &player->flights.items[i];
            if (from < flight->start_frame)
                SKIT_PUSH(c->arena, walks, (SkitWalkSpan){from, flight->start_frame, walk->gait});
            from = MAX(from, flight->end_frame);
        }
        if (from < walk->end_frame)
            SKIT_PUSH(c->arena, walks, (SkitWalkSpan){from, walk->end_frame, walk->gait});
    }
    player->track->walks = walks;
}

/* The rise and the landing have to be seen, in a shot that holds everyone who floats. */
static void ask_to_be_seen(SkitCompiler *c, const SkitFlight *flight)
{
    int32_t from = flight->start_frame + skit_frames(c, wide_from_sec);
    int32_t down = flight->end_frame + skit_frames(c, 0.5f);
    int32_t hanging = from + skit_frames(c, 3), falling = flight->end_frame - skit_frames(c, 1.25f);
    if (falling - hanging < skit_frames(c, 4)) {
        skit_add_event(c, (SkitEvent){from, down, SKIT_EVENT_MOVE, flight->who});
        return;
    }
    skit_add_event(c, (SkitEvent){from, hanging, SKIT_EVENT_MOVE, flight->who});
    skit_add_event(c, (SkitEvent){falling, down, SKIT_EVENT_MOVE, flight->who});
}

void skit_plan_floats(SkitCompiler *c)
{
    SkitFlight *flights = SKIT_NEW_ARRAY(c->arena, SkitFlight, c->scene->cues.count);
    for (size_t i = 0; i < c->scene->cues.count; i++) {
        const SkitCue *cue = &c->scene->cues.items[i];
        SkitSpan time = {skit_timed(c, cue)->start_frame, skit_timed(c, cue)->end_frame};
        if (cue->type != SKIT_CUE_FLOAT || time.end_frame == time.start_frame)
            continue; /* One with no landing is already reported; the rest of the scene plays. */
        flights[i] = (SkitFlight){time.start_frame, time.end_frame, floaters_of(c, cue, time)};
        SKIT_EACH (SkitPlayer, player, c->players) {
            size_t place = SKIT_BEGUN(player->flights, time.start_frame);
            if (flights[i].who & player->bit)
                SKIT_INSERT(c->arena, player->flights, place, flights[i]);
        }
    }
    SKIT_EACH (const SkitPlayer, player, c->players)
        stop_steps(c, player);
    for (size_t i = 0; i < c->scene->cues.count; i++) {
        if (flights[i].who) {
            float_players(c, &c->scene->cues.items[i], &flights[i]);
            ask_to_be_seen(c, &flights[i]);
        }
    }
}
