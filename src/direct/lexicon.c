#include "direct/lexicon.h"

#include <glib.h>

#include "base/data.h"
#include "base/json.h"
#include "direct/direct.h"

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

static const SkitField verb_fields[] = {
    {"id", SKIT_MEMBER(SkitVerb, id), .required = true},
    {"plays", SKIT_MEMBER(SkitVerb, plays), .required = true, .always = true,
     .choices =
         NAMES("nothing", "enter", "exit", "walk", "turn", "look", "posture", "gesture", "rest",
               "expression", "prop", "hold", "use", "pause", "wound", "die", "harm", "unshown",
               "move", "ride", "float", "land", "push_off", "spin", "slip", "stay_down"),
     .doc = "What the audience sees. `nothing` is for thoughts and figures of speech, and "
            "`unshown` for an act that there is no way to show."},
    {"as", SKIT_MEMBER(SkitVerb, as),
     .doc = "The gait, posture, gesture, expression, action or landing."},
    {"phrases", SKIT_MEMBERS(SkitVerb, phrases),
     .doc =
         "An uninflected verb, and the words that must follow it, without articles. A word may be "
         "a choice, `in|inside`, or the name of a set."},
    {"adjectives", SKIT_MEMBERS(SkitVerb, adjectives),
     .doc = "What somebody is, looks or seems, or a parenthetical says they are."},
    {"subjects", SKIT_MEMBERS(SkitVerb, subjects),
     .doc = "Nouns, one of which must be the subject. A part of the body stands for its owner. "
            "For `move`, they are `vehicle`, `animal` or `missile`, and for `ride`, `rider`."},
    {"objects", SKIT_MEMBERS(SkitVerb, objects), .doc = "Nouns, one of which must be the object."},
    {"who", SKIT_MEMBER(SkitVerb, who), .choices = NAMES("person", "prop", "either"),
     .doc = "What the subject must be, where the row lists none."},
    {"object", SKIT_MEMBER(SkitVerb, object),
     .choices = NAMES("any", "bare", "none", "person", "body", "prop", "thing", "fixture", "door",
                      "place", "tangible", "room"),
     .doc = "What the object must be."},
    {"when", SKIT_MEMBER(SkitVerb, when), .choices = NAMES("always", "afloat", "grounded"),
     .doc = "Whether the row is only for during a float, or only for outside one."},
    {"target", SKIT_MEMBER(SkitVerb, target), .doc = "Where it aims, if the clause does not say."},
    {"with", SKIT_MEMBERS(SkitVerb, with),
     .doc = "Kinds of prop, one of which must be in the hand; the first is supplied. For `use`, "
            "kinds of furniture that serve where the clause names none."},
    {"along", SKIT_MEMBER(SkitVerb, along), .doc = "A gesture or an expression that goes with it."},
    {"leaves", SKIT_MEMBER(SkitVerb, leaves), .choices = NAMES("unharmed", "wounded", "dead"),
     .doc = "How it leaves the person whom it is done to."},
    {"held", SKIT_MEMBER(SkitVerb, held),
     .doc = "It lasts: a gesture is held, and a posture can be how a scene opens."},
    {"floors", SKIT_MEMBER(SkitVerb, floors), .doc = "Whom it is done to ends up lying down."},
    {"raises", SKIT_MEMBER(SkitVerb, raises), .doc = "Whom it is done to ends up standing."},
    {"lasts", SKIT_MEMBER(SkitVerb, lasts),
     .doc = "An activity: one who is doing it, or keeps doing it, goes on under the dialogue."},
    {"tool", SKIT_MEMBER(SkitVerb, tool),
     .doc = "What is supplied for it is put away when they go on to something else."},
    {"aloud", SKIT_MEMBER(SkitVerb, aloud),
     .doc = "A use of the voice, which is reported as unplayed unless a speech comes next."},
    {"airborne", SKIT_MEMBER(SkitVerb, airborne),
     .doc = "An entrance or an exit that is made off the floor, or a move through the air."},
    {"fast", SKIT_MEMBER(SkitVerb, fast), .doc = "A move that is made at speed."},
    {"human", SKIT_MEMBER(SkitVerb, human),
     .doc = "Only people do it, so an unknown name that does it is a person's."},
};
static const SkitRecord verb_record = {"verb", SKIT_RECORD(SkitVerb, verb_fields)};

typedef struct {
    SkitWordClass word_class;
    SkitStrings words;
    SkitPronouns pronouns;
    SkitAge age;
    float value;
} WordList;

static const SkitField word_list_fields[] = {
    {"class", SKIT_MEMBER(WordList, word_class), .required = true,
     .choices = NAMES(
         "definite", "indefinite", "possessive", "nominative", "he_or_she", "they", "it", "we",
         "self", "each_other", "everyone", "everything", "nobody", "preposition", "particle",
         "goal", "position", "adverb", "negation", "conjunction", "meanwhile", "subordinator",
         "relative", "supposing", "be", "have", "do", "modal", "past", "aspect", "linking", "light",
         "showing", "number", "trailing", "unit", "person", "familiar", "group", "title",
         "given_name", "epithet", "body", "grasp", "touched", "deed", "crowd", "vehicle",
         "portable", "immovable", "intangible", "room", "water", "pause", "camera", "day", "night",
         "later", "continuous", "absent", "offscreen", "relayed")},
    {"words", SKIT_MEMBERS(WordList, words), .required = true},
    {"pronouns", SKIT_MEMBER(WordList, pronouns), .choices = NAMES("", "he", "she", "they")},
    {"age", SKIT_MEMBER(WordList, age), .choices = NAMES("", "child", "teen", "adult", "old")},
    {"value", SKIT_MEMBER(WordList, value),
     .doc = "A number's value, a unit in metres, or a pause in seconds."},
};
static const SkitRecord word_list_record = {"word list", SKIT_RECORD(WordList, word_list_fields)};

typedef struct {
    const char *id, *about;
    SkitStrings words;
} NamedList;

static const SkitField named_list_fields[] = {
    {"id", SKIT_MEMBER(NamedList, id), .required = true},
    {"about", SKIT_MEMBER(NamedList, about), .required = true},
    {"words", SKIT_MEMBERS(NamedList, words), .required = true},
};
static const SkitRecord named_list_record = {"list", SKIT_RECORD(NamedList, named_list_fields)};

typedef struct {
    SkitVerbs verbs;
    SKIT_LIST(NamedList) lists;
    SKIT_LIST(WordList) words;
    SkitStrings irregular, synonyms, sets, lead_ins;
    SkitArena *arena;
    GHashTable *entries;
    GHashTable *listed; /* A list's id to the set of its words. */
} Lexicon;

static const SkitField lexicon_fields[] = {
    {"verbs", SKIT_ROWS(Lexicon, verbs, verb_record), .unique = true},
    {"words", SKIT_ROWS(Lexicon, words, word_list_record)},
    {"lists", SKIT_ROWS(Lexicon, lists, named_list_record), .unique = true},
    {"irregular", SKIT_MEMBERS(Lexicon, irregular), .doc = "A word, then its irregular forms."},
    {"synonyms", SKIT_MEMBERS(Lexicon, synonyms),
     .doc = "A word as phrases have it, then the others that they accept for it."},
    {"leadIns", SKIT_MEMBERS(Lexicon, lead_ins),
     .doc = "Words that only lead up to the act, which is the last of them: `*` is any verb, and "
            "`*ing` any that ends so."},
    {"sets", SKIT_MEMBERS(Lexicon, sets),
     .doc = "A name in capitals, then the words that it stands for in a row."},
};
static const SkitRecord lexicon_record = {"lexicon", SKIT_RECORD(Lexicon, lexicon_fields)};

static SkitEntry *entry_for(Lexicon *lexicon, const char *word)
{
    SkitEntry *entry = g_hash_table_lookup(lexicon->entries, word);
    if (!entry) {
        entry = SKIT_NEW(lexicon->arena, SkitEntry);
        g_hash_table_insert(lexicon->entries, (void *)word, entry);
    }
    return entry;
}

/* Returns the first word, and leaves the others in `rest`. */
static const char *split(SkitArena *arena, const char *phrase, SkitStrings *rest)
{
    g_auto(GStrv) words = g_strsplit(phrase, " ", -1);
    g_assert(words[0]);
    *rest = (SkitStrings){0};
    for (size_t i = 1; words[i]; i++)
        SKIT_PUSH(arena, *rest, skit_strdup(arena, words[i]));
    return skit_strdup(arena, words[0]);
}

/* The choice of words that the set with this name stands for. */
static char *set_called(const Lexicon *lexicon, const char *name, size_t length)
{
    SKIT_EACH (const char *, set, lexicon->sets)
        if (strncmp(*set, name, length) == 0 && (*set)[length] == ' ')
            return g_strdelimit(g_strdup(*set + length + 1), " ", '|');
    g_assert_not_reached();
}

static void spell_out_sets(const Lexicon *lexicon, const SkitStrings *phrases)
{
    SKIT_EACH (const char *, phrase, *phrases) {
        GString *text = g_string_new(NULL);
        for (const char *at = *phrase; *at;) {
            size_t length = MAX(strcspn(at, " |"), 1);
            g_autofree char *set = g_ascii_isupper(*at) ? set_called(lexicon, at, length) : NULL;
            g_string_append_len(text, set ? set : at, set ? -1 : (gssize)length);
            at += length;
        }
        *phrase = skit_adopt(lexicon->arena, g_string_free(text, FALSE));
    }
}

/* Under each word that it may start with. One with no row is a lead-in. */
static void file_phrase(Lexicon *lexicon, const SkitVerb *verb, const char *phrase, bool adjective)
{
    SkitWording wording = {.verb = verb};
    g_auto(GStrv) firsts = g_strsplit(split(lexicon->arena, phrase, &wording.rest), "|", -1);
    for (char **first = firsts; *first; first++) {
        SkitEntry *entry = entry_for(lexicon, skit_strdup(lexicon->arena, *first));
        SkitWordings *wordings = !verb       ? &entry->lead_ins
                                 : adjective ? &entry->adjectives
                                             : &entry->verbs;
        SKIT_PUSH(lexicon->arena, *wordings, wording);
    }
}

static void file_verb(Lexicon *lexicon, const SkitVerb *verb)
{
    spell_out_sets(lexicon, &verb->phrases);
    spell_out_sets(lexicon, &verb->adjectives);
    spell_out_sets(lexicon, &verb->objects);
    SKIT_EACH (const char *, phrase, verb->phrases)
        file_phrase(lexicon, verb, *phrase, false);
    SKIT_EACH (const char *, phrase, verb->adjectives)
        file_phrase(lexicon, verb, *phrase, true);
}

static void file_words(Lexicon *lexicon, const WordList *list)
{
    SKIT_EACH (const char *, word, list->words) {
        SkitEntry *entry = entry_for(lexicon, *word);
        entry->classes |= UINT64_C(1) << list->word_class;
        entry->pronouns = list->pronouns ? list->pronouns : entry->pronouns;
        entry->age = list->age ? list->age : entry->age;
        entry->value = list->value > 0 ? list->value : entry->value;
    }
}

static void file_list(const Lexicon *lexicon, const NamedList *list)
{
    GHashTable *words = g_hash_table_new(g_str_hash, g_str_equal);
    SKIT_EACH (const char *, word, list->words)
        g_hash_table_add(words, (void *)*word);
    g_hash_table_insert(lexicon->listed, (void *)list->id, words);
}

static void read_lexicon(Lexicon *lexicon)
{
    lexicon->arena = skit_arena_new();
    lexicon->entries = g_hash_table_new(g_str_hash, g_str_equal);
    lexicon->listed = g_hash_table_new(g_str_hash, g_str_equal);
    skit_data_read(lexicon->arena, "verbs", &lexicon_record, lexicon);
    SKIT_EACH (const NamedList, list, lexicon->lists)
        file_list(lexicon, list);
    SKIT_EACH (const SkitVerb, verb, lexicon->verbs)
        file_verb(lexicon, verb);
    spell_out_sets(lexicon, &lexicon->lead_ins);
    SKIT_EACH (const char *, phrase, lexicon->lead_ins)
        file_phrase(lexicon, NULL, *phrase, false);
    SKIT_EACH (const WordList, list, lexicon->words)
        file_words(lexicon, list);

    SkitStrings others;
    SKIT_EACH (const char *, row, lexicon->irregular) {
        const char *base = split(lexicon->arena, *row, &others);
        SKIT_EACH (const char *, form, others)
            entry_for(lexicon, *form)->base = base;
    }
    SKIT_EACH (const char *, row, lexicon->synonyms) {
        const char *sense = split(lexicon->arena, *row, &others);
        SKIT_EACH (const char *, synonym, others)
            entry_for(lexicon, *synonym)->sense = sense;
    }
}

static const Lexicon *the_lexicon(void)
{
    static Lexicon lexicon;
    static GMutex lock;
    g_mutex_lock(&lock);
    if (!lexicon.arena)
        read_lexicon(&lexicon);
    g_mutex_unlock(&lock);
    return &lexicon;
}

const SkitVerbs *skit_verbs(void)
{
    return &the_lexicon()->verbs;
}

const SkitEntry *skit_entry(const char *lower)
{
    static const SkitEntry unknown;
    const SkitEntry *entry = g_hash_table_lookup(the_lexicon()->entries, lower);
    return entry ? entry : &unknown;
}

bool skit_list_has(const char *id, const char *lower)
{
    GHashTable *words = g_hash_table_lookup(the_lexicon()->listed, id);
    g_assert(words);
    return g_hash_table_contains(words, lower);
}

json_t *skit_verbs_json(void)
{
    json_t *rows = json_array();
    SKIT_EACH (const SkitVerb, verb, *skit_verbs())
        json_array_append_new(rows, skit_json_write(&verb_record, verb));
    return rows;
}
