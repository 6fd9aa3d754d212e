#include "sound/files.h"

#include <glib.h>

#include "base/asset.h"
#include "base/names.h"
#include "voice/booth.h"
#include "voice/loudness.h"

static SkitPcm read_file(const SkitEffect *row, const char *folder, float most_sec,
                         SkitDiags *diags)
{
    g_autofree char *path = g_build_filename(folder, row->file, NULL);
    SkitPcm pcm = skit_audio_file_read(&(SkitAudioFileDesc){path, SKIT_SAMPLE_RATE, 2, most_sec});
    if (!pcm.samples) {
        skit_error(diags, skit_where_field(diags, row->where, "file"), "sound.unreadable",
                   "cannot play \"%s\" from %s: %s", row->id, path, pcm.fault);
        skit_hint(diags, "files are named from the show's folder, which --show can point to");
    }
    return pcm;
}

static const char *hash_of(SkitArena *arena, const SkitEffect *row, const char *folder)
{
    return skit_asset_hash(arena, skit_format(arena, "%s/%s", folder, row->file));
}

static float wanted_sec(const SkitEffect *row)
{
    return row->duration_sec > 0 ? row->duration_sec : SKIT_LONGEST_FILE_SEC;
}

/* Nothing is timed by music, so only its opening is tried. */
static bool measure(SkitArena *arena, SkitEffects *rows, bool timed, const char *folder,
                    SkitDiags *diags)
{
    const float opening_sec = 1;
    SkitEffects measured = {0};
    bool whole = true;
    SKIT_EACH (const SkitEffect, written, *rows) {
        SkitEffect row = *written;
        if (row.file) {
            SkitPcm pcm = read_file(&row, folder, timed ? wanted_sec(&row) : opening_sec, diags);
            whole &= pcm.samples != NULL;
            g_free(pcm.samples);
            row.hash = hash_of(arena, &row, folder);
            row.duration_sec = timed ? skit_round((float)pcm.count / SKIT_SAMPLE_RATE) : 0;
        }
        SKIT_PUSH(arena, measured, row);
    }
    *rows = measured;
    return whole;
}

bool skit_measure_sound_files(SkitArena *arena, SkitShow *show, const char *folder,
                              SkitDiags *diags)
{
    bool sounds = measure(arena, &show->sounds, true, folder, diags);
    return measure(arena, &show->music, false, folder, diags) && sounds;
}

static void check_rows(const SkitEffects *rows, const char *folder, SkitDiags *diags)
{
    SKIT_EACH (const SkitEffect, row, *rows) {
        const char *hash = row->file && row->hash ? hash_of(diags->arena, row, folder) : NULL;
        if (!hash || skit_same(hash, row->hash))
            continue;
        skit_warn(diags, row->where, "sound.file_changed",
                  "%s has changed since this Timeline was made", row->file);
        skit_hint(diags, "compile the Timeline again from its script or Episode");
    }
}

void skit_check_sound_files(const SkitShow *library, const char *folder, SkitDiags *diags)
{
    check_rows(&library->sounds, folder, diags);
    check_rows(&library->music, folder, diags);
}

SkitPcm skit_sound_file_load(const SkitEffect *row, const char *folder, float *gain,
                             SkitDiags *diags)
{
    SkitPcm pcm = read_file(row, folder, wanted_sec(row), diags);
    /* The two channels are measured as one voice, by their mean power. */
    float power = 0;
    for (size_t side = 0; pcm.samples && side < 2; side++) {
        g_autofree float *channel = g_new(float, pcm.count);
        for (size_t i = 0; i < pcm.count; i++)
            channel[i] = pcm.samples[2 * i + side];
        float needed = skit_levelling_gain(channel, pcm.count, SKIT_SAMPLE_RATE);
        power += needed > 0 ? 0.5f / (needed * needed) : 0;
    }
    *gain = power > 0 ? powf(10, row->level_db / 20) / sqrtf(power) : 0;
    return pcm;
}
