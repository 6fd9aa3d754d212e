#pragma once

/* English text with its figures and abbreviations written out as they are said. For g_free. */
char *skit_spell_out(const char *text);
