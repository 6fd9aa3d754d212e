/* A draw list's texts, set and painted on one clear sheet to lay over the frame. */
#pragma once

#include <pango/pango.h>

#include "draw/contents.h"

/* With its own fonts and settings, so that neither the desktop nor the locale shows in a picture.
 */
PangoContext *skit_text_context_new(void);

/* The first that no installed font has, or zero. */
gunichar skit_first_missing_letter(const char *text);

typedef struct SkitLetterer SkitLetterer;

/* It loads no font until there is something to set. */
SkitLetterer *skit_letterer_new(void);
void skit_letterer_free(SkitLetterer *letterer);

/* It lasts until the next call, which costs nothing if the texts are the same. */
const SkitSprite *skit_letter(SkitLetterer *letterer, const SkitDrawList *list);
