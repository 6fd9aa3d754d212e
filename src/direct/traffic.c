/* Which movers a scene has, and which of them a noun stands for. */
#include "direct/traffic.h"

#include "base/names.h"
#include "direct/predicates.h"
#include "direct/props.h"

enum { most_movers = 6, longest_description = 5 };

typedef struct {
    const SkitWord *head;
    SkitMover *mover;
} Mention;

struct SkitTraffic {
    SKIT_LIST(SkitMover *) movers; /* Of the whole script, so that one keeps its colour. */
    size_t scene;
    SKIT_LIST(SkitMover *) here;
    SKIT_LIST(Mention) mentions; /* In the paragraph last read. */
    const SkitWord *paragraph;
    SkitWords subjects;
    size_t clock;
};

static bool is_one_of(const SkitWord *word, const char *const *words)
{
    return skit_name_index(words, word->lower) >= 0;
}

/* How many words a name has, if it ends at this one; else 0. */
static size_t words_spelling(const char *name, const SkitWord *last)
{
    size_t count = 0;
    for (const char *end = name + strlen(name); end > name; count++, last--) {
        const char *spelled = count ? last->lower : last->singular;
        size_t length = last->mark ? 0 : strlen(spelled);
        if (!length || length > (size_t)(end - name) ||
            g_ascii_strncasecmp(end - length, spelled, length) != 0)
            return 0;
        end -= length;
        if (end > name && *--end != ' ' && *end != '-')
            return 0;
    }
    return count;
}

static const SkitPropKind *kind_ending_at(const SkitDirector *d, const SkitWord *last,
                                          size_t least_words)
{
    const SkitPropKind *best = NULL;
    for (const SkitShow *show = d->show; show; show = show->stock) {
        SKIT_EACH (const SkitPropKind, kind, show->props) {
            for (size_t i = 0; skit_is_mover(kind) && i <= kind->aliases.count; i++) {
                size_t words = words_spelling(i ? kind->aliases.items[i - 1] : kind->id, last);
                if (words >= least_words) {
                    least_words = words + 1;
                    best = SKIT_LOOKUP(d->show, props, kind->id);
                }
            }
        }
    }
    return best && skit_is_mover(best) ? best : NULL;
}

/* A show's own dog is a character. */
static bool names_a_creature(const SkitDirector *d, const SkitWord *word)
{
    SKIT_EACH (const SkitCharacter, character, d->show->characters)
        if (skit_is_creature(character) && (skit_same(character->id, word->singular) ||
                                            SKIT_FIND(character->aliases, word->singular)))
            return true;
    return false;
}

/* After "a Honda Civic", "the Civic" is a car. */
static const SkitPropKind *kind_of_model(const SkitDirector *d, const SkitWord *word)
{
    enum { remembered = 64 };
    size_t count = d->traffic->movers.count;
    for (size_t i = count; word->capitalised && i-- > 0 && count - i <= remembered;)
        if (skit_same(d->traffic->movers.items[i]->model, word->lower))
            return d->traffic->movers.items[i]->kind;
    return NULL;
}

/* Gives the word that names its kind, which a model's name may follow: "a Honda Civic". */
static const SkitPropKind *kind_of(const SkitDirector *d, const SkitNoun *noun,
                                   const SkitWord **named)
{
    static const char *const likenesses[] = {"toy",     "model",   "hot",   "stuffed",
                                             "paper",   "plastic", "china", "wooden",
                                             "rocking", "origami", "dead",  NULL};
    static const char *const sides[] = {"back",  "rear", "front", "side", "hood",  "bonnet",
                                        "trunk", "boot", "cab",   "roof", "wheel", NULL};
    const SkitWord *word = noun->head;
    if (!word)
        return NULL;
    /* "The back of the red truck" is the truck, and "the pair of cars" are cars. */
    if ((is_one_of(word, sides) || skit_word_is(word, SKIT_WORD_GROUP)) &&
        skit_word_spelled(word + 1, "of")) {
        for (*named = word + 2 + skit_word_is_determiner(word + 2);
             skit_word_is_plain(*named) && *named - word <= longest_description; ++*named)
            if (kind_ending_at(d, *named, 1))
                return kind_ending_at(d, *named, 1);
    }
    bool thing = noun->kind == SKIT_NOUN_OTHER || noun->kind == SKIT_NOUN_FIXTURE ||
                 noun->kind == SKIT_NOUN_PROP;
    if (!thing || names_a_creature(d, word) || is_one_of(word - 1, likenesses) ||
        skit_word_spelled(word + 1, "of"))
        return NULL;
    word -= word->form == SKIT_FORM_ED && skit_word_is_plain(word - 1); /* "A van parked here." */
    const SkitPropKind *kind =
        kind_ending_at(d, word, noun->kind == SKIT_NOUN_PROP && noun->thing ? 2 : 1);
    const SkitWord *model = word - (word->number > 0);
    if (!kind && noun->kind == SKIT_NOUN_OTHER && noun->determined && kind_of_model(d, model)) {
        *named = model;
        return kind_of_model(d, model);
    }
    while (!kind && noun->kind == SKIT_NOUN_OTHER && (word->capitalised || word->number > 0) &&
           (word->number > 0 || !word->noun->classes) && !word->verb->verbs.count &&
           word[-1].capitalised && skit_word_is_plain(word - 1)) {
        kind = kind_ending_at(d, --word, 1);
        kind = kind && kind->travel == SKIT_DRIVES && !skit_same(kind->id, word->singular) ? kind
                                                                                           : NULL;
    }
    *named = word;
    return kind;
}

const SkitPropKind *skit_mover_kind_named(const SkitDirector *d, const SkitNoun *noun)
{
    const SkitWord *named = NULL;
    return kind_of(d, noun, &named);
}

/* From the words before its name: "a battered RED pickup", "a cream-coloured Buick". */
static SkitColor color_before(const SkitWord *word)
{
    static const struct {
        const char *word;
        uint32_t rgb;
    } colors[] = {
        {"red", 0xE2543E},    {"scarlet", 0xE2543E},   {"crimson", 0xC4384A}, {"maroon", 0x8E3A4C},
        {"orange", 0xEE9446}, {"ginger", 0xEE9446},    {"yellow", 0xF7C531},  {"gold", 0xE0B04A},
        {"golden", 0xE0B04A}, {"green", 0x5EA855},     {"olive", 0x7E8A4E},   {"teal", 0x25B0A8},
        {"blue", 0x3F6CCB},   {"navy", 0x34447E},      {"purple", 0x8560C8},  {"pink", 0xF2849E},
        {"brown", 0x9A6642},  {"chestnut", 0x9A5638},  {"tan", 0xCFA672},     {"beige", 0xE0CCA4},
        {"cream", 0xF2E4C0},  {"champagne", 0xE6CFA0}, {"white", 0xF6F0E6},   {"silver", 0xBFC6D4},
        {"grey", 0x9A98AA},   {"gray", 0x9A98AA},      {"black", 0x4A4460},
    };
    for (int back = 0; back < longest_description && skit_word_is_plain(--word); back++) {
        size_t length = strcspn(word->lower, "-");
        for (size_t i = 0; i < SKIT_COUNT(colors); i++)
            if (strlen(colors[i].word) == length &&
                strncmp(colors[i].word, word->lower, length) == 0)
                return SKIT_RGB(colors[i].rgb);
    }
    return (SkitColor){0};
}

static bool place(SkitDirector *d, SkitMover *mover, bool stays)
{
    if (d->traffic->here.count >= most_movers || skit_id_is_taken(d, mover->thing.id) ||
        d->set->props.count + d->scene->props.count >= SKIT_MOST_PROPS)
        return false;
    *mover = (SkitMover){mover->thing, mover->kind,  mover->noun,    mover->make,
                         mover->model, mover->color, mover->painted, d->cast.scene,
                         d->spell,     d->set->id,   stays};
    SKIT_PUSH(d->arena, d->traffic->here, mover);
    SKIT_PUSH(d->arena, d->scene->props,
              (SkitPropPlacement){mover->thing.id, mover->kind->id, .color = mover->color,
                                  .stays = stays, .where = skit_here(d)});
    return true;
}

void skit_keep_movers(SkitDirector *d)
{
    if (!d->traffic) {
        d->traffic = SKIT_NEW(d->arena, SkitTraffic);
        d->traffic->subjects = skit_words(d->arena, "vehicle animal missile rider");
    } else if (d->traffic->scene == d->cast.scene) {
        return;
    }
    d->traffic->scene = d->cast.scene;
    d->traffic->here.count = 0;
    SKIT_EACH (SkitMover *, mover, d->traffic->movers)
        if (!(*mover)->gone && (*mover)->spell == d->spell && skit_same((*mover)->set, d->set->id))
            place(d, *mover, true);
}

static SkitMover *add(SkitDirector *d, const SkitPropKind *kind, const char *noun, SkitColor color)
{
    /* Where the script gives no colour, it has one that the last few have not. */
    bool painted = color.a;
    static const uint32_t paints[] = {0x25B0A8, 0xE2543E, 0x3F6CCB, 0xF7B731, 0x8560C8};
    if (!color.a && !kind->color.a)
        color = SKIT_RGB(paints[d->traffic->movers.count % SKIT_COUNT(paints)]);
    SkitMover *mover = SKIT_NEW(d->arena, SkitMover);
    *mover = (SkitMover){{skit_free_id(d, noun)}, kind, noun, .color = color, .painted = painted};
    if (!place(d, mover, false))
        return NULL;
    SKIT_PUSH(d->arena, d->traffic->movers, mover);
    return mover;
}

SkitMover *skit_add_mover(SkitDirector *d, const SkitPropKind *kind, const char *noun)
{
    return add(d, kind, noun, (SkitColor){0});
}

SkitMover *skit_mover_called(const SkitDirector *d, const char *id)
{
    SKIT_EACH (SkitMover *, mover, d->traffic->here)
        if (skit_same((*mover)->thing.id, id))
            return *mover;
    return NULL;
}

SkitMover *skit_mover_meant(const SkitDirector *d, const SkitNoun *noun)
{
    return noun->kind == SKIT_NOUN_FIXTURE ? skit_mover_called(d, noun->thing->id) : NULL;
}

static SkitMover *latest_with(const SkitDirector *d, size_t seats)
{
    SkitMover *latest = NULL;
    SKIT_EACH (SkitMover *, each, d->traffic->here) {
        SkitMover *mover = *each;
        if (mover->kind->seats.count >= seats && !mover->gone &&
            (mover->salience || mover->stayed) && (!latest || mover->salience >= latest->salience))
            latest = mover;
    }
    return latest;
}

SkitMover *skit_latest_mover(const SkitDirector *d)
{
    return latest_with(d, 0);
}

SkitMover *skit_latest_vehicle(const SkitDirector *d)
{
    return latest_with(d, 1);
}

const SkitVerb *skit_verb_for(const SkitDirector *d, const SkitClause *clause, const char *subject)
{
    SkitClause stand_in = *clause;
    SKIT_EACH (SkitWord, word, d->traffic->subjects)
        if (skit_word_spelled(word, subject))
            stand_in.subject = (SkitNoun){.kind = SKIT_NOUN_OTHER, .head = word};
    SkitMeaning meaning = skit_clause_meaning(&stand_in, false);
    SkitPlay plays = skit_plays(&meaning);
    return !clause->passive && (plays == SKIT_PLAYS_MOVE || plays == SKIT_PLAYS_RIDE) ? meaning.verb
                                                                                      : NULL;
}

/* How surely "the X" is this one; 0 for not. "The car" may be any that drives, and "the truck" a
 * jeep, but "the Lexus" is not the Mazda. */
static int likeness(const SkitMover *mover, const SkitPropKind *kind, const SkitWord *name)
{
    static const char *const general[] = {"car", "vehicle", "truck", NULL};
    SkitColor color = color_before(name);
    if (color.a && mover->painted && memcmp(&color, &mover->color, sizeof color) != 0)
        return 0;
    if (skit_same(mover->noun, name->singular) || skit_same(mover->make, name->singular) ||
        skit_same(mover->model, name->lower))
        return 3;
    bool plain = skit_same(kind->id, name->singular) || skit_same(kind->id, mover->noun);
    if (mover->kind == kind && (plain || kind->travel != SKIT_DRIVES))
        return 2;
    bool is_car = skit_same(mover->kind->id, "car");
    return is_one_of(name, general) && mover->kind->travel == SKIT_DRIVES &&
           !mover->kind->astride && (!is_car || !skit_word_spelled(name, "truck"));
}

static SkitMover *find(const SkitDirector *d, const SkitPropKind *kind, const SkitWord *name)
{
    SkitMover *best = NULL;
    int most = 1;
    SKIT_EACH (SkitMover *, mover, d->traffic->here) {
        /* "The truck" is whichever truck was last spoken of, and by whatever name. */
        int like = MIN(likeness(*mover, kind, name), skit_same(kind->id, name->singular) ? 2 : 3);
        if (like > most || (like == most && (!best || (*mover)->named >= best->named))) {
            most = like;
            best = *mover;
        }
    }
    return best;
}

/* One from an earlier scene comes back as it looked then. */
static SkitMover *bring(SkitDirector *d, const SkitNoun *noun, const SkitPropKind *kind,
                        const SkitWord *name)
{
    for (size_t i = d->traffic->movers.count; !noun->indefinite && i-- > 0;) {
        SkitMover *mover = d->traffic->movers.items[i];
        if (mover->scene != d->cast.scene && likeness(mover, kind, name) == 3 &&
            place(d, mover, false))
            return mover;
    }
    SkitMover *mover = add(d, kind, name->singular, color_before(name));
    if (mover && name[-1].capitalised && kind_ending_at(d, name - 1, 1))
        mover->make = name[-1].lower;
    if (mover && name->capitalised && name[1].capitalised && skit_word_is_plain(name + 1) &&
        !name[1].person && !name[1].verb->verbs.count)
        mover->model = name[1].lower;
    return mover;
}

static bool sentence_says(const SkitSentence *sentence, const char *const *words)
{
    for (const SkitWord *word = sentence->first; word < sentence->end; word++)
        if (skit_name_index(words, word->singular) >= 0 || skit_word_is(word, SKIT_WORD_OFFSCREEN))
            return true;
    return false;
}

static bool has_room_for(const SkitDirector *d, const SkitSentence *sentence,
                         const SkitClause *clause, const SkitPropKind *kind)
{
    static const char *const elsewhere[] = {"window", "outside", "screen", "television",
                                            "tv",     "monitor", NULL};
    if (d->seated || d->set->seated)
        return false;
    if (d->set->outdoor)
        return true;
    if (sentence_says(sentence, elsewhere) || kind->size_m.x > 0.65f * d->set->size_m.x)
        return false;
    bool garage = false;
    SKIT_EACH (const SkitElement, element, d->set->elements)
        garage |= skit_same(element->kind, "shutter");
    const SkitVerb *ride =
        skit_noun_is_people(&clause->subject) ? skit_verb_for(d, clause, "rider") : NULL;
    return !kind->seats.count || skit_is_animal(kind) || (ride && skit_same(ride->as, "board")) ||
           (garage && kind->travel == SKIT_DRIVES);
}

/* Whether a clause shows it, and does not only think of it, hear it or liken something to it. */
static bool is_shown(const SkitDirector *d, const SkitSentence *sentence, const SkitClause *clause,
                     const SkitNoun *noun, const SkitPropKind *kind)
{
    static const char *const unseen[] = {"distance", "distant", "somewhere", "unseen", NULL};
    static const char *const asides[] = {"about", "like", "of", "as", "than", "without", NULL};
    bool subject = noun->head == clause->subject.head;
    const SkitVerb *trip = subject && clause->verb ? skit_verb_for(d, clause,
                                                                   skit_is_animal(kind) ? "animal"
                                                                   : kind->seats.count  ? "vehicle"
                                                                                        : "missile")
                                                   : NULL;
    if (!skit_clause_happens(clause) || clause->past || sentence_says(sentence, unseen))
        return false;
    if (skit_word_is_plural(noun->head) || kind->travel == SKIT_ROLLS || !noun->determined)
        return (trip && !skit_same(trip->as, "call")) ||
               (!skit_word_is_plural(noun->head) && kind->travel != SKIT_ROLLS &&
                skit_word_spelled(noun->head - 1, "on"));
    SkitMeaning meaning = skit_clause_meaning(clause, false);
    bool thought = meaning.verb && !skit_plays(&meaning) && !skit_is_watching(clause);
    SKIT_EACH (const SkitPart, part, clause->parts)
        if (part->noun.head == noun->head && part->preposition &&
            is_one_of(part->preposition, asides) &&
            !skit_word_spelled(part->preposition - 1, "out") &&
            !skit_word_spelled(part->preposition - 1, "off"))
            return false;
    return subject || !(thought || (clause->verb && skit_word_inflects(clause->verb, "hear")));
}

static bool is_part_of_a_vehicle(const SkitNoun *noun)
{
    static const char *const parts[] = {"wheel",     "hood",   "bonnet", "trunk",
                                        "dashboard", "bumper", NULL};
    return is_one_of(noun->head, parts) && skit_word_spelled(noun->head - 1, "the");
}

static SkitMover *last_named_vehicle(const SkitDirector *d)
{
    SkitMover *last = NULL;
    SKIT_EACH (SkitMover *, mover, d->traffic->here)
        if ((*mover)->kind->seats.count && (!last || (*mover)->named > last->named))
            last = *mover;
    return last;
}

/* A colour that is given late is the one that it has had all along. */
static void paint(SkitDirector *d, SkitMover *mover, SkitColor color)
{
    if (!color.a || mover->painted)
        return;
    SKIT_EACH (SkitScene, scene, d->episode->scenes) {
        SkitPropPlacement *row = SKIT_FIND(scene->props, mover->thing.id);
        if (row && memcmp(&row->color, &mover->color, sizeof color) == 0)
            row->color = color;
    }
    mover->color = color;
    mover->painted = true;
}

static SkitMover *mover_for(SkitDirector *d, const SkitSentence *sentence, const SkitClause *clause,
                            const SkitNoun *noun)
{
    static const char *const others[] = {"another", "second", "third", NULL};
    SKIT_EACH (const Mention, mention, d->traffic->mentions)
        if (mention->head == noun->head)
            return mention->mover;
    const SkitWord *name = NULL;
    const SkitPropKind *kind = kind_of(d, noun, &name);
    if (!kind)
        return is_part_of_a_vehicle(noun) ? last_named_vehicle(d) : NULL;
    SkitMover *mover = is_one_of(name - 1, others) ? NULL : find(d, kind, name);
    /* "A car" is a new one, unless it is only a closer look at the last. */
    if (mover && noun->indefinite && (clause->verb || likeness(mover, kind, name) < 3))
        mover = NULL;
    if (!mover && is_shown(d, sentence, clause, noun, kind) &&
        has_room_for(d, sentence, clause, kind))
        mover = bring(d, noun, kind, name);
    if (mover) {
        paint(d, mover, color_before(name));
        SKIT_PUSH(d->arena, d->traffic->mentions, (Mention){noun->head, mover});
    }
    return mover;
}

static void find_in(SkitDirector *d, const SkitParagraph *paragraph, const SkitSentence *sentence,
                    const SkitClause *clause, SkitNoun *noun)
{
    for (; noun && noun->kind; noun = (SkitNoun *)noun->also) {
        SkitMover *mover = mover_for(d, sentence, clause, noun);
        if (!mover)
            continue;
        noun->kind = SKIT_NOUN_FIXTURE;
        noun->thing = &mover->thing;
        mover->named = ++d->traffic->clock;
        if (!mover->first_sentence)
            mover->first_sentence = sentence->first;
        if (paragraph->element)
            mover->last_paragraph = paragraph;
    }
}

/* "Watches a car pull up" has been read as if there were such a thing as a car pull. */
static void split_off_what_is_watched(SkitDirector *d, SkitSentence *sentence, size_t index)
{
    SkitClause *clause = &sentence->clauses.items[index];
    SkitPart *object = clause->parts.items;
    if (!skit_is_watching(clause) || !clause->parts.count || object->noun.kind != SKIT_NOUN_OTHER)
        return;
    SkitWord *verb = object->noun.head;
    if (verb->form != SKIT_FORM_BASE || !verb->verb->verbs.count || !kind_ending_at(d, verb - 1, 1))
        return;
    object->noun.head--;
    SkitClause watched = {object->noun,
                          verb,
                          {object + 1, clause->parts.count - 1, 0},
                          .negated = clause->negated,
                          .unreal = clause->unreal,
                          .first = verb,
                          .end = clause->end};
    clause->parts = (SkitParts){object, 1, 0};
    clause->end = verb;
    /* It is there to be watched only once it has come. */
    SKIT_INSERT(d->arena, sentence->clauses, index, watched);
}

void skit_find_movers(SkitDirector *d, const SkitParagraph *paragraph)
{
    skit_keep_movers(d);
    if (d->traffic->paragraph != paragraph->words.items)
        d->traffic->mentions.count = 0;
    d->traffic->paragraph = paragraph->words.items;
    SKIT_EACH (SkitSentence, sentence, paragraph->sentences) {
        for (size_t i = sentence->clauses.count; i-- > 0;)
            split_off_what_is_watched(d, sentence, i);
        SKIT_EACH (SkitClause, clause, sentence->clauses) {
            find_in(d, paragraph, sentence, clause, &clause->subject);
            SKIT_EACH (SkitPart, part, clause->setting)
                find_in(d, paragraph, sentence, clause, &part->noun);
            SKIT_EACH (SkitPart, part, clause->parts)
                find_in(d, paragraph, sentence, clause, &part->noun);
        }
    }
}
