/* Most of a speaker's stem is silence, and in PCM that is zeros. So each file is made at its full
 * length at once and only what is heard is written, which leaves holes that take no disk. */
#include "export/stems.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <libavutil/intreadwrite.h>
#include <unistd.h>

#include "base/names.h"
#include "export/batch.h"
#include "sound/sources.h"

enum { channels = 2, value_bytes = 3, sample_bytes = channels * value_bytes, header_bytes = 44 };

/* Windows keeps these for devices, whatever their ending. */
static bool is_reserved(const char *name)
{
    return g_regex_match_simple("^(effects|music|con|prn|aux|nul|(com|lpt)[0-9])$", name, 0, 0);
}

static const char *speaker_file(SkitArena *arena, const SkitStemFiles *taken, const char *id)
{
    const long most_letters = 48; /* Within the 255 bytes of a name, at four bytes each. */
    g_autofree char *folded = g_utf8_casefold(id, -1);
    const char *slug = skit_slug(arena, folded);
    g_autofree char *name = g_utf8_substring(slug, 0, MIN(g_utf8_strlen(slug, -1), most_letters));
    const char *stem = !*name              ? "voice"
                       : is_reserved(name) ? skit_format(arena, "%s-voice", name)
                                           : name;
    const char *file = skit_format(arena, "%s.wav", stem);
    for (int copy = 2; SKIT_FIND(*taken, file); copy++)
        file = skit_format(arena, "%s-%d.wav", stem, copy);
    return file;
}

SkitStemFiles skit_stem_files(SkitArena *arena, const SkitStory *story)
{
    SkitStemFiles files = {0};
    g_autoptr(GHashTable) speakers = g_hash_table_new(g_str_hash, g_str_equal);
    SKIT_EACH (const SkitStoryScene, scene, story->scenes) {
        SKIT_EACH (const SkitLine, line, scene->timed->lines) {
            if (!g_hash_table_add(speakers, (char *)line->character))
                continue;
            SkitStemFile file = {speaker_file(arena, &files, line->character),
                                 skit_story_name(story, line->character),
                                 {.speaker = line->character}};
            SKIT_PUSH(arena, files, file);
        }
    }
    SKIT_PUSH(arena, files, (SkitStemFile){"effects.wav", "Effects"});
    SKIT_PUSH(arena, files, (SkitStemFile){"music.wav", "Music", {.music = true}});
    return files;
}

typedef struct {
    const SkitStemsDesc *desc;
    SkitDiags *diags;
    int64_t first_sample, sample_count;
    int *files; /* Open, one for each stem. */
    size_t open_count;
    float stereo[channels * SKIT_MIX_BLOCK];
    uint8_t bytes[sample_bytes * SKIT_MIX_BLOCK];
} Writer;

static bool fail(const Writer *w)
{
    return skit_report_unwritable(w->desc->folder, g_strerror(errno), w->diags);
}

static bool put(const Writer *w, int file, const uint8_t *bytes, size_t size, int64_t place)
{
    errno = ENOSPC; /* For a short write, which sets none. */
    return pwrite(file, bytes, size, place) == (ssize_t)size || fail(w);
}

/* Plain PCM, since many readers know no other kind. */
static bool open_stem(Writer *w, const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0)
        return fail(w);
    w->files[w->open_count++] = file;

    uint32_t data_bytes = (uint32_t)(w->sample_count * sample_bytes);
    uint8_t header[header_bytes + 1] = "RIFF....WAVEfmt \x10\0\0\0\x01\0..............data....";
    AV_WL32(header + 4, header_bytes - 8 + data_bytes);
    AV_WL16(header + 22, channels);
    AV_WL32(header + 24, SKIT_SAMPLE_RATE);
    AV_WL32(header + 28, SKIT_SAMPLE_RATE * sample_bytes);
    AV_WL16(header + 32, sample_bytes);
    AV_WL16(header + 34, 8 * value_bytes);
    AV_WL32(header + 40, data_bytes);
    return put(w, file, header, header_bytes, 0) &&
           (ftruncate(file, (off_t)header_bytes + data_bytes) == 0 || fail(w));
}

static bool write_block(Writer *w, int64_t done, size_t count)
{
    const float full_scale = 1 << (8 * value_bytes - 1);
    const SkitStemsDesc *desc = w->desc;
    int64_t first = w->first_sample + done;
    if (!skit_mixer_read(desc->mixer, first, count, w->stereo, w->diags))
        return false;
    for (size_t stem = 0; stem < desc->files.count; stem++) {
        if (!skit_mixer_solo(desc->mixer, desc->files.items[stem].stem, first, count, w->stereo))
            continue;
        for (size_t i = 0; i < channels * count; i++) {
            long value = lrintf(glm_clamp(w->stereo[i] * full_scale, -full_scale, full_scale - 1));
            for (size_t byte = 0; byte < value_bytes; byte++)
                w->bytes[value_bytes * i + byte] = (uint8_t)((unsigned long)value >> 8 * byte);
        }
        if (!put(w, w->files[stem], w->bytes, sample_bytes * count,
                 header_bytes + sample_bytes * done))
            return false;
    }
    return true;
}

static bool write_all(Writer *w, const char *folder)
{
    SKIT_EACH (const SkitStemFile, stem, w->desc->files)
        if (!open_stem(w, folder, stem->file))
            return false;
    for (int64_t done = 0, count; done < w->sample_count; done += count) {
        count =
            MIN(SKIT_MIX_BLOCK - (w->first_sample + done) % SKIT_MIX_BLOCK, w->sample_count - done);
        if (!write_block(w, done, (size_t)count) ||
            !skit_progress(w->desc->progress, "stems", (size_t)(done + count),
                           (size_t)w->sample_count))
            return false;
    }
    return true;
}

bool skit_write_stems(const SkitStemsDesc *desc, SkitDiags *diags)
{
    const SkitStory *story = desc->story;
    g_autofree int *files = g_new(int, desc->files.count);
    g_autofree Writer *w = g_new0(Writer, 1);
    w->desc = desc;
    w->diags = diags;
    w->files = files;
    w->first_sample = skit_sample_at(story->timeline, story->frames.start_frame);
    w->sample_count = skit_sample_at(story->timeline, story->frames.end_frame) - w->first_sample;
    if (w->sample_count > (UINT32_MAX - header_bytes) / sample_bytes) {
        skit_error(diags, skit_where_file(desc->folder), "export.too_long",
                   "this is longer than the four hours that a WAV file holds");
        skit_hint(diags, "export one scene at a time, with --scene");
        return false;
    }

    SkitBatch batch;
    bool whole = skit_batch_begin(&batch, desc->folder, diags) && write_all(w, batch.draft);
    for (size_t i = 0; i < w->open_count; i++)
        if (close(files[i]) != 0 && whole)
            whole = fail(w);
    return skit_batch_finish(&batch, whole, diags);
}
