/* Subtitles as SubRip and WebVTT. Whatever a script says is shown as it was written. */
#pragma once

#include "export/subtitles.h"

const char *skit_srt_text(SkitArena *arena, SkitSubtitles subtitles, int fps);
const char *skit_vtt_text(SkitArena *arena, SkitSubtitles subtitles, int fps);

/* The payload of one WebVTT cue, for g_free. */
char *skit_vtt_escape(const char *text);
