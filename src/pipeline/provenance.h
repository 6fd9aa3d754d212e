/* What a picture depends on besides its draw lists: the code that drew it, and the fonts. */
#pragma once

#include <stdint.h>

/* Of this build of Skit. Any change to the program changes it. */
uint64_t skit_program_hash(void);

/* Of the builds of the libraries that paint artwork and text, and that encode. */
uint64_t skit_libraries_hash(void);

/* Of the installed fonts, and the rules that choose among them. */
uint64_t skit_fonts_hash(void);
