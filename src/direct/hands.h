/* The steps that handling.c builds its acts from. */
#pragma once

#include "direct/director.h"

enum { SKIT_HANDS = 2 };

/* `holder` has it afterwards. */
SkitCue *skit_move_prop(SkitDirector *d, SkitPlayer *player, SkitSceneProp *prop,
                        SkitPropAction action, SkitPlayer *holder);
void skit_free_a_hand(SkitDirector *d, SkitPlayer *player);
SkitPropAction skit_way_to_stow(const SkitSceneProp *prop);
bool skit_is_pocketed(const SkitDirector *d, const SkitSceneProp *prop);
/* What is thrown at somebody who does nothing to avoid it, and has it next, is caught. */
void skit_see_it_caught(SkitDirector *d, const SkitPlayer *player, const SkitSceneProp *prop);
SkitCue *skit_receive_prop(SkitDirector *d, SkitPlayer *player, SkitSceneProp *prop);
/* A prop that nobody has noticed until now has been in their hand all along, unless it is one that
 * does things where it stands, as a kettle does. */
SkitSceneProp *skit_see_in_hand(SkitDirector *d, SkitPlayer *player, SkitSceneProp *prop);
/* A coat that is put on, or a letter that is handed over, some way into the scene has not been in
 * their hand through it. */
SkitSceneProp *skit_fetch_prop(SkitDirector *d, SkitPlayer *player, const SkitNoun *noun);
