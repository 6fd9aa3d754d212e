/* A draw list into a hash, which is the same for two lists that come out as the same pixels. */
#pragma once

#include <xxhash.h>

#include "draw/draw.h"

/* One thread uses a digest at a time. */
typedef struct SkitDigest SkitDigest;

SkitDigest *skit_digest_new(void);
void skit_digest_free(SkitDigest *digest);

/* The bytes must have no padding among them. */
void skit_digest_add(SkitDigest *digest, const void *bytes, size_t size);
#define SKIT_DIGEST(digest, value) skit_digest_add(digest, &(value), sizeof(value))
void skit_digest_text(SkitDigest *digest, const char *text);

/* Artwork counts by what its file holds. It must outlive the digest. */
void skit_digest_still(SkitDigest *digest, const SkitDrawList *list);
void skit_digest_moving(SkitDigest *digest, SkitDrawList *list);

typedef struct {
    XXH128_hash_t hash;
    bool has_lettering; /* Text, or artwork that may have some: it depends on the fonts. */
} SkitDigested;

/* Of all that has been added since the last call. */
SkitDigested skit_digest_take(SkitDigest *digest);
