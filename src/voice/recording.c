#include "voice/recording.h"

#include "base/asset.h"
#include "base/names.h"
#include "voice/worker.h"

static SkitSpeechFiles files_of(SkitArena *arena, const SkitRecipe *recipe, const char *show_folder)
{
    return (SkitSpeechFiles){
        skit_format(arena, "%s/%s", show_folder, recipe->recording),
        recipe->mouth_cues ? skit_format(arena, "%s/%s", show_folder, recipe->mouth_cues) : NULL,
    };
}

const char *skit_recording_hash(SkitArena *arena, const SkitRecipe *recipe, const char *show_folder,
                                SkitDiags *diags)
{
    SkitSpeechFiles files = files_of(arena, recipe, show_folder);
    const char *audio = skit_asset_hash(arena, files.audio);
    const char *cues = files.mouth_cues ? skit_asset_hash(arena, files.mouth_cues) : "";
    if (audio && cues)
        return skit_format(arena, "%s%s", audio, cues);
    skit_report_unsaid(
        recipe, "recording.unreadable",
        skit_format(arena, "%s cannot be read", audio ? files.mouth_cues : files.audio), diags);
    skit_hint(diags, "files are named from the show's folder, which --show can point to");
    return NULL;
}

bool skit_recording_files(SkitArena *arena, const SkitRecipe *recipe, const char *show_folder,
                          SkitSpeechFiles *files, SkitDiags *diags)
{
    *files = files_of(arena, recipe, show_folder);
    const char *hash = skit_recording_hash(arena, recipe, show_folder, diags);
    if (!hash || !recipe->source_hash || skit_same(hash, recipe->source_hash))
        return hash != NULL;
    skit_report_unsaid(
        recipe, "recording.changed",
        skit_format(arena, "%s has changed since this Timeline was made", files->audio), diags);
    skit_hint(diags, "compile the Timeline again from its script or Episode");
    return false;
}
