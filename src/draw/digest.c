#include "draw/digest.h"

#include <string.h>

#include "draw/contents.h"

struct SkitDigest {
    XXH3_state_t *state;
    GHashTable *artworks; /* The hash of each file, by the address of its text. */
    bool has_lettering;
};

SkitDigest *skit_digest_new(void)
{
    SkitDigest *digest = g_new(SkitDigest, 1);
    *digest = (SkitDigest){XXH3_createState(), g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    XXH3_128bits_reset(digest->state);
    return digest;
}

void skit_digest_free(SkitDigest *digest)
{
    if (!digest)
        return;
    XXH3_freeState(digest->state);
    g_hash_table_unref(digest->artworks);
    g_free(digest);
}

/* Each run of bytes goes in behind its length, so that no two can be taken for one. */
void skit_digest_add(SkitDigest *digest, const void *bytes, size_t size)
{
    XXH3_128bits_update(digest->state, &size, sizeof size);
    XXH3_128bits_update(digest->state, bytes, size);
}

void skit_digest_text(SkitDigest *digest, const char *text)
{
    skit_digest_add(digest, text, strlen(text));
}

static void add_artwork(SkitDigest *digest, SkitArtwork artwork)
{
    XXH128_hash_t *hash = g_hash_table_lookup(digest->artworks, artwork.base64);
    if (!hash) {
        hash = g_new(XXH128_hash_t, 1);
        *hash = XXH3_128bits(artwork.base64, strlen(artwork.base64));
        g_hash_table_insert(digest->artworks, (void *)artwork.base64, hash);
    }
    SKIT_DIGEST(digest, *hash);
    digest->has_lettering = true;
}

void skit_digest_still(SkitDigest *digest, const SkitDrawList *list)
{
    SkitVec2 size_px = skit_draw_list_size(list);
    SKIT_DIGEST(digest, size_px);
    SKIT_DIGEST(digest, list->camera);
    SKIT_DIGEST(digest, list->vignette);
    for (size_t i = 0; i < SKIT_LAYER_COUNT; i++)
        skit_digest_add(digest, list->layers[i]->data, list->layers[i]->len * sizeof(SkitVertex));
    for (guint i = 0; i < list->panels->len; i++) {
        const SkitListedPanel *listed = &g_array_index(list->panels, SkitListedPanel, i);
        const SkitPanel *panel = &listed->panel;
        const SkitVec3 place[] = {panel->corner, panel->across, panel->down};
        const guint triangles[] = {listed->layer, listed->first, listed->end};
        add_artwork(digest, panel->artwork);
        SKIT_DIGEST(digest, place);
        SKIT_DIGEST(digest, panel->black);
        SKIT_DIGEST(digest, triangles);
    }
}

static void add_text(SkitDigest *digest, const SkitText *text)
{
    const SkitVec2 measures[] = {text->centre, text->room_px, skit_v2(text->size_px, text->sink)};
    const SkitColor colors[] = {text->color, text->panel};
    skit_digest_text(digest, text->text);
    SKIT_DIGEST(digest, measures);
    SKIT_DIGEST(digest, colors);
    digest->has_lettering = true;
}

void skit_digest_moving(SkitDigest *digest, SkitDrawList *list)
{
    skit_draw_sort(list);
    const size_t counts[] = {list->parts->len, list->texts.count};
    SKIT_DIGEST(digest, counts);
    for (guint i = 0; i < list->parts->len; i++) {
        const SkitListedPart *listed = &g_array_index(list->parts, SkitListedPart, i);
        SKIT_DIGEST(digest, listed->hash);
        if (listed->cutout)
            add_artwork(digest, listed->cutout->artwork);
    }
    SKIT_EACH (const SkitText, text, list->texts)
        add_text(digest, text);
}

SkitDigested skit_digest_take(SkitDigest *digest)
{
    SkitDigested taken = {XXH3_128bits_digest(digest->state), digest->has_lettering};
    XXH3_128bits_reset(digest->state);
    digest->has_lettering = false;
    return taken;
}
