/* The Timeline is whole: it embeds every row that it uses, and no others, so that a new stock row
 * leaves its bytes alone. */
#include "compile/compiler.h"
#include "episode/casting.h"

/* Copies the show's row, or the stock library's, into the Timeline's library once. These lists are
 * not indexed, since other threads draw from them while they grow. */
#define EMBED(c, rows, row)                                                                        \
    if (!SKIT_FIND((c)->timeline->library.rows, *(const char *const *)(row)))                      \
    SKIT_PUSH((c)->arena, (c)->timeline->library.rows, *(row))

const SkitClipRow *skit_use_clip(SkitCompiler *c, const char *name)
{
    const SkitClipRow *row = SKIT_LOOKUP(c->show, clips, name);
    /* The poser has been built from these rows, so their bases exist and do not go round. */
    for (const SkitClipRow *at = row; at; at = SKIT_LOOKUP(c->show, clips, at->base))
        EMBED(c, clips, at);
    if (row && row->expression && SKIT_LOOKUP(c->show, expressions, row->expression))
        skit_use_expression(c, row->expression);
    for (size_t i = 0; row && i < row->props.count; i++)
        if (SKIT_LOOKUP(c->show, props, row->props.items[i]))
            skit_use_prop(c, row->props.items[i]);
    return row;
}

const SkitEffect *skit_use_sound(SkitCompiler *c, const char *id)
{
    const SkitEffect *row = SKIT_LOOKUP(c->show, sounds, id);
    EMBED(c, sounds, row);
    return row;
}

void skit_use_music(SkitCompiler *c, const char *id)
{
    const SkitEffect *row = SKIT_FIND(c->show->music, id);
    EMBED(c, music, row);
}

const SkitPropKind *skit_use_prop(SkitCompiler *c, const char *id)
{
    const SkitPropKind *row = SKIT_LOOKUP(c->show, props, id);
    EMBED(c, props, row);
    return row;
}

void skit_use_expression(SkitCompiler *c, const char *id)
{
    const SkitExpression *row = SKIT_LOOKUP(c->show, expressions, id);
    EMBED(c, expressions, row);
}

static void use_character(SkitCompiler *c, const char *id)
{
    SkitShow *library = &c->timeline->library;
    const SkitCharacter *character = SKIT_FIND(c->show->characters, id);
    if (!character || SKIT_FIND(library->characters, id))
        return;
    SKIT_PUSH_INDEXED(c->arena, library->characters, *character);
    skit_look_embed(c->arena, c->show, &character->look, library);
}

void skit_embed_basics(SkitCompiler *c, const SkitEpisode *episode)
{
    SKIT_EACH (const SkitScene, scene, episode->scenes) {
        SKIT_EACH (const SkitOpening, opening, scene->cast)
            use_character(c, opening->character);
        SKIT_EACH (const SkitCue, cue, scene->cues) {
            use_character(c, cue->character);
            for (size_t i = 0; cue->type == SKIT_CUE_MOVE && i < cue->characters.count; i++)
                use_character(c, cue->characters.items[i]);
        }
        for (int32_t i = 0; i < scene->extras; i++)
            use_character(c, skit_extra_id(c->arena, scene, i));
    }
    skit_use_expression(c, "neutral");
    for (const SkitShow *show = c->show; show; show = show->stock)
        SKIT_EACH (const SkitClipRow, row, show->clips)
            if (row->role == SKIT_ROLE_POSTURE || row->role == SKIT_ROLE_SUPPORT)
                skit_use_clip(c, row->name);
}
