/* Casting fills a look from the wardrobe and the palette. Each choice has a stream of its own, so
 * that giving somebody a hat by hand leaves the rest of them as they were. */
#include "base/names.h"
#include "base/rng.h"
#include "show/show.h"

static const float tallest_m = 2.03f;
/* A row that n others have is less likely by (1 + n) to this power. */
static const float shared_row_power = 3;
/* Each trait that a row shares with the character multiplies its weight by this. */
static const float trait_weight = 1e8f;
/* Against the cast weights of the rows that suit them. */
static const float weight_of_none[SKIT_WEAR_COUNT] = {
    [SKIT_WEAR_HAT] = 24, [SKIT_WEAR_FACIAL_HAIR] = 8, [SKIT_WEAR_GLASSES] = 12};

static const float colors_apart = 85; /* In RGB. */
static const float same_row_confusion = 8;
/* An outfit's own colourway is given up for a general scheme only where it confuses this much more.
 */
static const float colorway_lead = 0.3f;

static const uint32_t skins[] = {0xF8CDB0, 0xF5C0A0, 0xE3A274, 0xC88D62, 0xAA6C48, 0x8E5A3A};
/* From fair to dark, like the skins. */
static const uint32_t hairs[] = {0xEFC25A, 0xC8552E, 0xB07A3E, 0x8A5232,
                                 0x6B4430, 0x7A3440, 0x443A58, 0x40303F};
static const uint32_t grey_hairs[] = {0xF1EDE8, 0xDAD6E0, 0xB9B4C2};
static const uint32_t irises[] = {0x4A90C8, 0x4E9A6A, 0x9A7A3A, 0x8A5230, 0x6E4028};
static const uint32_t shoe_colors[] = {0x4A3440, 0x7A4538, 0x33283F, 0xF4EDE0, 0x9A5A3A};

/* What a show's own build leaves out. */
static const SkitBody average_body = {
    .hip_height_m = 0.76f,
    .torso_m = 0.52f,
    .neck_m = 0.015f,
    .head_m = 0.19f,
    .chin = 1.12f,
    .shoulder_m = 0.19f,
    .waist_m = 0.16f,
    .hip_m = 0.17f,
    .arm_m = 0.052f,
    .leg_m = 0.075f,
    .hand_m = 0.165f,
    .foot_m = 0.22f,
};

typedef struct {
    const SkitShow *show;
    const SkitCharacter *character;
    SkitLook *look;
    int32_t seed;
    SkitPronouns pronouns;
    SkitAge age;
    const SkitCharacter *const *others;
    size_t other_count;
} Casting;

/* Whether `word` stands whole in an id: "cop" in "old-cop-2". */
static bool has_word(const char *id, const char *word)
{
    size_t length = strlen(word);
    for (const char *at = length ? strstr(id, word) : NULL; at; at = strstr(at + 1, word))
        if ((at == id || at[-1] == '-') && (!at[length] || at[length] == '-'))
            return true;
    return false;
}

static int traits_shared(const Casting *c, const SkitWardrobeItem *row)
{
    int count = 0;
    SKIT_EACH (const char *const, trait, row->traits) {
        bool has = has_word(c->character->id, *trait);
        SKIT_EACH (const char *const, own, c->character->traits)
            has |= skit_same(*own, *trait);
        count += has;
    }
    return count;
}

static bool suits(const Casting *c, const SkitWardrobeItem *row)
{
    /* Where pronouns do not say, a beard or a dress in the script does. */
    bool pronouns = !row->pronouns.count || (c->pronouns == SKIT_THEY && traits_shared(c, row));
    bool age = !row->ages.count;
    SKIT_EACH (const SkitPronouns, each, row->pronouns)
        pronouns |= *each == c->pronouns;
    SKIT_EACH (const SkitAge, each, row->ages)
        age |= *each == c->age;
    return pronouns && age;
}

static bool clashes(const Casting *c, const SkitWardrobeItem *row)
{
    const SkitWardrobeItem *hair = skit_look_row(c->show, c->look, SKIT_WEAR_HAIR);
    if (row->kind == SKIT_WEAR_HAT)
        return hair && hair->tall;
    return row->tall && skit_look_row(c->show, c->look, SKIT_WEAR_HAT);
}

static float others_wearing(const Casting *c, SkitWearKind kind, const char *id)
{
    float count = 0;
    for (size_t i = 0; i < c->other_count; i++)
        count += (float)skit_same(c->others[i]->look.wears[kind], id);
    return count;
}

static bool goes_with_outfit(const Casting *c, const SkitWardrobeItem *row)
{
    bool goes = !row->outfits.count;
    SKIT_EACH (const char *const, outfit, row->outfits)
        goes |= skit_same(*outfit, c->look->wears[SKIT_WEAR_OUTFIT]);
    return goes;
}

static float weight_of(const Casting *c, const SkitWardrobeItem *row)
{
    int shared = traits_shared(c, row);
    if (!suits(c, row) || clashes(c, row) || (!shared && !goes_with_outfit(c, row)))
        return 0;
    /* In a large cast the rare rows are all that is left, and a crowd should not catch the eye. */
    bool striking =
        row->kind == SKIT_WEAR_HAT || (row->kind == SKIT_WEAR_OUTFIT && row->cast_weight < 1);
    if (c->character->extra && striking)
        return 0;
    float weight = shared ? powf(trait_weight, fminf((float)shared, 3)) : row->cast_weight;
    return weight / powf(1 + others_wearing(c, row->kind, row->id), shared_row_power);
}

/* Weighted, in one pass: each row takes the place of the choice so far by its share of the total.
 */
static const char *pick_row(const Casting *c, SkitWearKind kind)
{
    SkitRng rng = skit_rng_for(c->seed, skit_wear_names[kind]);
    const char *choice = SKIT_WEAR_NONE;
    float total = weight_of_none[kind] / (1 + others_wearing(c, kind, SKIT_WEAR_NONE) / 2);
    for (const SkitShow *show = c->show; show; show = show->stock) {
        SKIT_EACH (const SkitWardrobeItem, row, show->wardrobe) {
            if (row->kind != kind || SKIT_LOOKUP(c->show, wardrobe, row->id) != row)
                continue;
            float weight = weight_of(c, row);
            total += weight;
            if (weight > 0 && skit_rng_chance(&rng, weight / total))
                choice = row->id;
        }
    }
    return choice;
}

static float color_distance(SkitColor a, SkitColor b)
{
    return glms_vec3_norm(skit_v3((float)(a.r - b.r), (float)(a.g - b.g), (float)(a.b - b.b)));
}

/* From 1 for one colour, to 0 for two that nobody would confuse. */
static float likeness(SkitColor a, SkitColor b)
{
    return powf(fmaxf(1 - color_distance(a, b) / colors_apart, 0), 2);
}

/* How far a colour, as one member of SkitLookColors, would make them look like somebody else. It
 * counts most against whoever has the same row of `kind` to show it on. */
static float confusion(const Casting *c, SkitColor color, size_t member, SkitWearKind kind)
{
    float sum = 0;
    for (size_t i = 0; i < c->other_count; i++) {
        const SkitLook *other = &c->others[i]->look;
        SkitColor theirs = *(const SkitColor *)((const char *)&other->colors + member);
        sum += likeness(color, theirs) *
               (skit_same(other->wears[kind], c->look->wears[kind]) ? same_row_confusion : 1);
    }
    return sum;
}

typedef struct {
    SkitRng rng;
    float cost;
    SkitLookColors colors;
} Scheme;

/* Where the look gives its main colour, the scheme that is nearest to that gives the rest. */
static void try_scheme(const Casting *c, const SkitLookColors *colors, float handicap, Scheme *best)
{
    float cost = c->look->colors.main.a
                     ? color_distance(colors->main, c->look->colors.main)
                     : confusion(c, colors->main, offsetof(SkitLookColors, main), SKIT_WEAR_OUTFIT);
    cost += handicap + skit_rng_between(&best->rng, 0, 0.01f);
    if (cost < best->cost) {
        best->cost = cost;
        best->colors = *colors;
    }
}

/* A main colour, with trousers and an accent that go with it. A scheme that weighs under 1 waits
 * until the others are taken: the stock greens, which are lost against grass and hedges. */
static SkitLookColors pick_scheme(const Casting *c)
{
    Scheme best = {skit_rng_for(c->seed, "scheme"), INFINITY};
    for (const SkitShow *show = c->show; show; show = show->stock)
        SKIT_EACH (const SkitWardrobeItem, row, show->wardrobe)
            if (row->kind == SKIT_WEAR_COLORING && row->cast_weight > 0 && suits(c, row))
                try_scheme(c, &row->colors, colorway_lead / fminf(row->cast_weight, 1), &best);
    SkitLookColors general = best.colors;
    SKIT_EACH (const SkitLookColors, colorway,
               skit_look_row(c->show, c->look, SKIT_WEAR_OUTFIT)->colorways)
        try_scheme(c, colorway, 0, &best);
    skit_record_fill(&skit_look_colors_record, &best.colors, &general);
    return best.colors;
}

/* From the entry that is `share` of the way along, to the last. */
static SkitColor pick_color(SkitRng *rng, const uint32_t *colors, size_t count, float share)
{
    size_t first = (size_t)(share * (float)(count - 1));
    uint32_t hex = colors[first + skit_rng_below(rng, count - first)];
    return SKIT_RGB(hex);
}

/* The best of a few tries: apart from other people's hair, and from their own skin. */
static SkitColor pick_hair_color(const Casting *c, SkitColor skin, float darkness)
{
    enum { tries = 5 };
    SkitRng rng = skit_rng_for(c->seed, "hair color");
    SkitColor best = {0};
    float least = INFINITY;
    for (int i = 0; i < tries; i++) {
        SkitColor hair = c->age == SKIT_OLD
                             ? pick_color(&rng, grey_hairs, SKIT_COUNT(grey_hairs), 0)
                             : pick_color(&rng, hairs, SKIT_COUNT(hairs), darkness * 0.8f);
        float cost = confusion(c, hair, offsetof(SkitLookColors, hair), SKIT_WEAR_HAIR) +
                     likeness(hair, skin) * same_row_confusion;
        if (cost < least) {
            least = cost;
            best = hair;
        }
    }
    return best;
}

static void take_colorings(const Casting *c)
{
    for (const SkitShow *show = c->show; show; show = show->stock)
        SKIT_EACH (const SkitWardrobeItem, row, show->wardrobe)
            if (row->kind == SKIT_WEAR_COLORING && suits(c, row) && traits_shared(c, row))
                skit_record_fill(&skit_look_colors_record, &c->look->colors, &row->colors);
}

static void cast_colors(const Casting *c)
{
    SkitRng rng = skit_rng_for(c->seed, "colors");
    SkitLookColors scheme = pick_scheme(c);
    skit_record_fill(&skit_look_colors_record, &c->look->colors, &scheme);
    SkitLookColors colors = {.hat = c->look->colors.main};
    /* Those who are given fair hair have the fairer skins. */
    bool fair = c->look->colors.hair.a && c->look->colors.hair.r > c->look->colors.hair.b + 100;
    size_t skin_count = SKIT_COUNT(skins) / (fair ? 2 : 1), member = offsetof(SkitLookColors, skin);
    SkitColor one = pick_color(&rng, skins, skin_count, 0),
              other = pick_color(&rng, skins, skin_count, 0);
    colors.skin =
        confusion(c, other, member, SKIT_WEAR_HAIR) < confusion(c, one, member, SKIT_WEAR_HAIR)
            ? other
            : one;
    SkitColor skin = c->look->colors.skin.a ? c->look->colors.skin : colors.skin;
    float darkness = glm_clamp_zo((float)(182 - skin.g) / 80);
    colors.hair = pick_hair_color(c, skin, darkness);
    colors.eyes = pick_color(&rng, irises, SKIT_COUNT(irises), darkness);
    colors.shoes = pick_color(&rng, shoe_colors, SKIT_COUNT(shoe_colors), 0);
    skit_record_fill(&skit_look_colors_record, &c->look->colors, &colors);
}

static void cast_body(const Casting *c)
{
    SkitBody *body = &c->look->body;
    if (skit_is_creature(c->character)) {
        SkitBody own = skit_creature_body(&c->character->creature);
        skit_record_fill(&skit_body_record, body, &own);
    }
    bool height_given = skit_given(body->hip_height_m);
    skit_record_fill(&skit_body_record, body,
                     &skit_look_row(c->show, c->look, SKIT_WEAR_HEAD)->body);
    skit_record_fill(&skit_body_record, body,
                     &skit_look_row(c->show, c->look, SKIT_WEAR_BUILD)->body);
    skit_record_fill(&skit_body_record, body, &average_body);
    if (height_given)
        return;

    /* Two of one build still differ in height, and a tall hat must clear a doorway. */
    SkitRng rng = skit_rng_for(c->seed, "height");
    float above_hips_m = body->torso_m + body->neck_m + body->chin * body->head_m +
                         skit_look_crown_m(c->show, c->look, 0);
    float hips_m =
        fminf(body->hip_height_m * skit_rng_between(&rng, 0.95f, 1.05f), tallest_m - above_hips_m);
    body->hip_height_m = roundf(glm_clamp(hips_m, 0.25f, 1.2f) * 100) / 100;
}

static bool check_stances(SkitArena *arena, const SkitShow *show, const SkitCharacter *character,
                          SkitDiags *diags)
{
    const size_t prefix = strlen(SKIT_STANCE_PREFIX);
    SKIT_EACH (const char *const, name, character->stances) {
        const char *row_name = skit_format(arena, SKIT_STANCE_PREFIX "%s", *name);
        if (skit_same(*name, SKIT_WEAR_NONE) || SKIT_LOOKUP(show, clips, row_name))
            continue;
        SkitSuggestion suggestion = {.wanted = *name};
        for (; show; show = show->stock)
            SKIT_EACH (const SkitClipRow, row, show->clips)
                if (strncmp(row->name, SKIT_STANCE_PREFIX, prefix) == 0)
                    skit_suggest(&suggestion, row->name + prefix);
        skit_error(diags, skit_where_field(diags, character->where, "stances"), "stance.unknown",
                   "there is no stance called \"%s\" for %s", *name, character->id);
        skit_hint_suggestion(diags, &suggestion);
        return false;
    }
    return true;
}

bool skit_look_cast(SkitArena *arena, const SkitShow *show, SkitCharacter *character,
                    const SkitCharacter *const *others, size_t other_count, SkitDiags *diags)
{
    Casting c = {
        .show = show,
        .character = character,
        .look = &character->look,
        .seed = character->seed == SKIT_UNSET_INT ? skit_seed_of(character->id) : character->seed,
        .pronouns = character->pronouns ? character->pronouns : SKIT_THEY,
        .age = character->age ? character->age : SKIT_ADULT,
        .others = others,
        .other_count = other_count,
    };
    for (SkitWearKind kind = 0; kind < SKIT_WEAR_COUNT; kind++)
        if (!c.look->wears[kind])
            c.look->wears[kind] = skit_strdup(arena, pick_row(&c, kind));
    if (!skit_look_check_names(show, character, diags) ||
        !check_stances(arena, show, character, diags) ||
        !skit_creature_check(show, &character->creature, diags))
        return false;

    take_colorings(&c);
    for (SkitWearKind kind = 0; kind < SKIT_WEAR_COUNT; kind++) {
        const SkitWardrobeItem *row = skit_look_row(show, c.look, kind);
        if (row)
            skit_record_fill(&skit_look_colors_record, &c.look->colors, &row->colors);
    }
    cast_colors(&c);
    cast_body(&c);
    return true;
}
