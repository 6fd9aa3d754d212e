#include "voice/take_file.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

#include "base/json.h"

/* Neither struct has padding. They are in this machine's byte order; on another, the checksum
 * fails and the line is spoken again. */
typedef struct {
    uint64_t checksum; /* Of the recipe's key, the rest of the header and the phones. */
    uint64_t audio_hash;
    uint64_t sample_count;
    uint32_t phone_count;
    int32_t rate_hz;
    float gain;
    uint32_t unspeakable;
} Header;

typedef struct {
    float end_sec;
    uint16_t mouth, stressed;
} StoredPhone;

uint64_t skit_recipe_key(const SkitRecipe *recipe)
{
    g_autofree char *text = skit_json_line(skit_json_write(&skit_recipe_record, recipe));
    uint64_t engine = XXH3_64bits(skit_engine_version, strlen(skit_engine_version));
    return XXH3_64bits_withSeed(text, strlen(text), engine);
}

static uint64_t checksum_of(Header header, const StoredPhone *phones, uint64_t key)
{
    header.checksum = XXH3_64bits_withSeed(phones, header.phone_count * sizeof *phones, key);
    return XXH3_64bits(&header, sizeof header);
}

static uint64_t audio_hash_of(const SkitSpeech *speech)
{
    return XXH3_64bits_withSeed(speech->samples.items, speech->samples.count * sizeof(int16_t),
                                (uint64_t)speech->rate_hz);
}

bool skit_take_file_write(FILE *file, uint64_t key, const SkitSpeech *speech)
{
    size_t phone_count = speech->phones.count, sample_count = speech->samples.count;
    g_autofree StoredPhone *phones = g_new(StoredPhone, phone_count);
    for (size_t i = 0; i < phone_count; i++) {
        const SkitPhone *phone = &speech->phones.items[i];
        phones[i] = (StoredPhone){phone->end_sec, (uint16_t)phone->mouth, phone->stressed};
    }
    Header header = {
        .audio_hash = audio_hash_of(speech),
        .sample_count = sample_count,
        .phone_count = (uint32_t)phone_count,
        .rate_hz = speech->rate_hz,
        .gain = speech->gain,
        .unspeakable = speech->unspeakable,
    };
    header.checksum = checksum_of(header, phones, key);
    return fwrite(&header, sizeof header, 1, file) == 1 &&
           fwrite(phones, sizeof *phones, phone_count, file) == phone_count &&
           fwrite(speech->samples.items, sizeof(int16_t), sample_count, file) == sample_count;
}

/* Whether the file is as long as its header says, before anything is allocated on its word. */
static bool read_header(FILE *file, Header *header)
{
    if (!file || fseek(file, 0, SEEK_END) != 0)
        return false;
    uint64_t size = (uint64_t)ftell(file);
    rewind(file);
    return fread(header, sizeof *header, 1, file) == 1 && header->sample_count < size &&
           header->phone_count > 0 && header->rate_hz > 0 &&
           size == sizeof *header + header->phone_count * sizeof(StoredPhone) +
                       header->sample_count * sizeof(int16_t);
}

/* Reads all but the samples. */
static bool read_front(SkitArena *arena, FILE *file, uint64_t key, Header *header,
                       SkitSpeech *speech)
{
    if (!read_header(file, header))
        return false;
    size_t count = header->phone_count;
    g_autofree StoredPhone *stored = g_new(StoredPhone, count);
    if (fread(stored, sizeof *stored, count, file) != count ||
        checksum_of(*header, stored, key) != header->checksum)
        return false;

    *speech = (SkitSpeech){
        .rate_hz = header->rate_hz,
        .gain = header->gain,
        .phones = {SKIT_NEW_ARRAY(arena, SkitPhone, count), count, count},
        .unspeakable = header->unspeakable,
    };
    for (size_t i = 0; i < count; i++)
        speech->phones.items[i] =
            (SkitPhone){stored[i].end_sec, MIN(stored[i].mouth, SKIT_MOUTH_H), stored[i].stressed};
    return true;
}

bool skit_take_file_timing(SkitArena *arena, FILE *file, uint64_t key, SkitTake *take)
{
    Header header;
    SkitSpeech speech;
    if (!read_front(arena, file, key, &header, &speech))
        return false;
    *take = (SkitTake){
        .hash = skit_format(arena, "%016" PRIx64, header.audio_hash),
        .duration_sec = (float)header.sample_count / (float)header.rate_hz,
        .phones = {speech.phones.items, speech.phones.count, speech.phones.count},
        .unspeakable = speech.unspeakable,
    };
    return true;
}

bool skit_take_file_speech(SkitArena *arena, FILE *file, uint64_t key, SkitSpeech *speech)
{
    Header header;
    if (!read_front(arena, file, key, &header, speech))
        return false;
    size_t count = header.sample_count;
    speech->samples.items = SKIT_NEW_ARRAY(arena, int16_t, count);
    speech->samples.count = speech->samples.capacity = count;
    return fread(speech->samples.items, sizeof(int16_t), count, file) == count &&
           audio_hash_of(speech) == header.audio_hash;
}
