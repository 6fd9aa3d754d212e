/* A draw list's texts, set and painted on one clear sheet to lay over the frame. */
#pragma once

#include <pango/pango.h>

#include "draw/contents.h"

/* With its own fonts and settings, so that neither the desktop nor the locale shows in a picture.
 */
PangoContext *skit_text_context_new(void);

typedef struct SkitLetterer SkitLetterer;

/* It loads no font until there is something to set. */
SkitLetterer *skit_letterer_new(void);
void skit_letterer_free(SkitLetterer *letterer);

typedef struct {
    uint64_t hash;           /* Of the texts. */
    int x, y, width, height; /* In the frame. Empty where there is no text. */
    const uint32_t *argb;    /* Premultiplied, in rows of `width`. */
} SkitLettering;

/* It lasts until the next call, which costs nothing if the texts are the same. */
const SkitLettering *skit_letter(SkitLetterer *letterer, const SkitDrawList *list);
