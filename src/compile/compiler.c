#include "compile/compiler.h"

int32_t skit_frames(const SkitCompiler *c, float sec)
{
    int32_t step = c->timeline->style.character_step;
    return (int32_t)lroundf(sec * (float)c->timeline->fps / (float)step) * step;
}

int32_t skit_some_frames(const SkitCompiler *c, float sec)
{
    return MAX(skit_frames(c, sec), c->timeline->style.character_step);
}

float skit_seconds(const SkitCompiler *c, int32_t frames)
{
    return (float)frames / (float)c->timeline->fps;
}

const SkitCue *skit_cue_named(const SkitCompiler *c, const char *id)
{
    return id ? g_hash_table_lookup(c->cues_by_id, id) : NULL;
}

SkitTimedCue *skit_timed(const SkitCompiler *c, const SkitCue *cue)
{
    return &c->out->cues.items[cue - c->scene->cues.items];
}

SkitPlayer *skit_player(const SkitCompiler *c, const char *id)
{
    const SkitActor *track = SKIT_FIND(c->out->actors, id);
    return track ? &c->players.items[track - c->out->actors.items] : NULL;
}

SkitThing *skit_thing(const SkitCompiler *c, const char *id)
{
    const SkitProp *track = SKIT_FIND(c->out->props, id);
    return track ? &c->things.items[track - c->out->props.items] : NULL;
}

SkitPlace skit_place(const SkitCompiler *c, const char *name)
{
    SkitPlayer *player = skit_player(c, name);
    if (player)
        return (SkitPlace){player->present, .player = player, .point = skit_position_of(player)};

    SkitThing *thing = skit_thing(c, name);
    if (thing && thing->holder)
        return (SkitPlace){thing->holder->present, .player = thing->holder, .thing = thing,
                           .point = skit_position_of(thing->holder)};
    if (thing)
        return (SkitPlace){!thing->hidden, .thing = thing, .point = thing->position};

    const SkitElement *element = SKIT_FIND(c->set->elements, name);
    if (element)
        return (SkitPlace){true, .element = element, .point = element->position};
    const SkitMark *mark = SKIT_FIND(c->set->marks, name);
    if (mark)
        return (SkitPlace){true, .mark = mark, .point = mark->position};
    bool wall = skit_same(name, SKIT_WALL);
    return (SkitPlace){wall || skit_same(name, SKIT_CENTRE), .wall = wall,
                       .point = wall ? skit_v3(c->centre.x, 0, -c->set->size_m.y / 2) : c->centre};
}

SkitGroup skit_on_stage(const SkitCompiler *c, int32_t frame)
{
    SkitGroup group = 0;
    SKIT_EACH (const SkitPlayer, player, c->players)
        if (skit_on_stage_at(player->track, frame))
            group |= player->bit;
    return group;
}

bool skit_is_captioned(const SkitCompiler *c, SkitSpan span)
{
    size_t begun = SKIT_BEGUN(c->out->captions, span.end_frame - 1);
    for (; begun > 0 && c->out->captions.items[begun - 1].end_frame > span.start_frame; begun--)
        if (!c->out->captions.items[begun - 1].card)
            return true;
    return false;
}

SkitVec3 skit_position_of(const SkitPlayer *player)
{
    return SKIT_LAST(player->track->position)->value;
}

float skit_facing_of(const SkitPlayer *player)
{
    return SKIT_LAST(player->track->facing)->value;
}

SkitPosture skit_posture_of(const SkitPlayer *player)
{
    return SKIT_LAST(player->track->postures)->posture;
}

void skit_moment_at(const SkitCompiler *c, int32_t frame, SkitMoment *moment)
{
    skit_sample_scene(c->timeline, c->out, frame, &moment->sample);
    skit_pose_frame(c->poser, &moment->sample, &moment->posed);
}

void skit_add_event(SkitCompiler *c, SkitEvent event)
{
    event.who &= ~c->extras;
    if (event.end_frame <= event.start_frame)
        return;
    SKIT_PUSH(c->arena, c->events, event);
    if (!event.thing)
        return;
    size_t place = SKIT_BEGUN(c->prop_events, event.start_frame);
    SKIT_INSERT(c->arena, c->prop_events, place, event);
    c->longest_prop_frames = MAX(c->longest_prop_frames, event.end_frame - event.start_frame);
}
