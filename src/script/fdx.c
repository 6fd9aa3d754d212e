/* Final Draft's XML. Only the paragraphs directly under Content are the script: others, in scene
 * summaries, notes and page headers, are never printed. */
#include <libxml/parser.h>
#include <string.h>

#include "base/names.h"
#include "script/builder.h"
#include "script/text.h"

typedef struct {
    SkitArena *scratch;
    SkitScriptBuilder builder;
    SkitDiags *diags;
    const char *file;
    bool broken;
    bool in_speech;
    size_t dual_cues; /* Seen so far in this DualDialogue. */
} Reader;

static bool is_named(const xmlNode *node, const char *name)
{
    return node->type == XML_ELEMENT_NODE && skit_same((const char *)node->name, name);
}

static const xmlNode *first_named(const xmlNode *node, const char *name)
{
    while (node && !is_named(node, name))
        node = node->next;
    return node;
}

static const xmlNode *child_named(const xmlNode *parent, const char *name)
{
    return parent ? first_named(parent->children, name) : NULL;
}

#define EACH_CHILD(child, parent, name)                                                            \
    for (const xmlNode *child = child_named(parent, name); child;                                  \
         child = first_named(child->next, name))

static int32_t line_of(const xmlNode *node)
{
    return (int32_t)MAX(xmlGetLineNo(node), 1);
}

/* Empty where it is not given. */
static const char *attribute(const xmlNode *node, const char *name)
{
    const xmlAttr *found = xmlHasProp(node, (const xmlChar *)name);
    return found && found->children ? (const char *)found->children->content : "";
}

static bool has(const xmlNode *node, const char *name, const char *value)
{
    return g_ascii_strcasecmp(attribute(node, name), value) == 0;
}

/* A paragraph has a run of text for each change of style. */
static const char *text_of(Reader *r, const xmlNode *paragraph)
{
    g_autoptr(GString) text = g_string_new(NULL);
    EACH_CHILD (run, paragraph, "Text") {
        xmlChar *words = xmlNodeGetContent(run);
        g_string_append(text, (const char *)words);
        xmlFree(words);
    }
    return skit_script_trim(r->scratch, skit_script_clean(r->scratch, text->str));
}

static bool is_outline(const xmlNode *paragraph)
{
    return g_str_has_prefix(attribute(paragraph, "Type"), "Outline") ||
           has(paragraph, "Type", "Summary") || has(paragraph, "Type", "Sequence");
}

/* General, Shot and a writer's own styles are action. */
static SkitScriptElementType type_of(const xmlNode *paragraph, const char *text)
{
    static const struct {
        const char *name;
        SkitScriptElementType type;
    } styles[] = {
        {"Scene Heading", SKIT_SCRIPT_HEADING}, {"Character", SKIT_SCRIPT_CHARACTER},
        {"Dialogue", SKIT_SCRIPT_DIALOGUE},     {"Parenthetical", SKIT_SCRIPT_PARENTHETICAL},
        {"Lyrics", SKIT_SCRIPT_LYRIC},          {"Singing", SKIT_SCRIPT_LYRIC},
        {"Transition", SKIT_SCRIPT_TRANSITION},
    };
    for (size_t i = 0; i < SKIT_COUNT(styles); i++)
        if (has(paragraph, "Type", styles[i].name))
            return styles[i].type;
    if (has(paragraph, "Alignment", "Center"))
        return SKIT_SCRIPT_CENTERED;
    if (has(paragraph, "Type", "General") && skit_script_has_heading_prefix(text) &&
        skit_script_is_upper(text, strlen(text)))
        return SKIT_SCRIPT_HEADING;
    return SKIT_SCRIPT_ACTION;
}

static bool is_part_of_speech(SkitScriptElementType type)
{
    return type == SKIT_SCRIPT_DIALOGUE || type == SKIT_SCRIPT_PARENTHETICAL ||
           type == SKIT_SCRIPT_LYRIC;
}

static bool has_speech_below(Reader *r, const xmlNode *cue)
{
    for (const xmlNode *below = cue; (below = first_named(below->next, "Paragraph"));) {
        const char *text = text_of(r, below);
        if (*text || child_named(below, "DualDialogue"))
            return is_part_of_speech(type_of(below, text));
    }
    return false;
}

/* A cue with nothing to say, and words with nobody to say them, are action, as in Fountain. */
static SkitScriptElementType type_in_place(Reader *r, const xmlNode *paragraph, const char *text)
{
    SkitScriptElementType type = type_of(paragraph, text);
    if (type == SKIT_SCRIPT_CHARACTER && !has_speech_below(r, paragraph))
        return SKIT_SCRIPT_ACTION;
    if (r->in_speech || !is_part_of_speech(type) || type == SKIT_SCRIPT_LYRIC)
        return type;
    if (type == SKIT_SCRIPT_DIALOGUE) {
        skit_warn(r->diags, (SkitWhere){.file = r->file, .line = line_of(paragraph)},
                  "script.no_speaker",
                  "this dialogue has no character above it, so nobody says it");
        skit_hint(r->diags, "put a Character paragraph before it");
    }
    return SKIT_SCRIPT_ACTION;
}

static void add_paragraph(Reader *r, const xmlNode *paragraph, const char *text)
{
    SkitScriptElementType type = type_in_place(r, paragraph, text);
    bool joins = r->in_speech && (type == SKIT_SCRIPT_DIALOGUE || type == SKIT_SCRIPT_LYRIC);
    if (joins && skit_script_ends_with(&r->builder, type)) {
        skit_script_continue(&r->builder, text);
        return;
    }
    r->in_speech = type == SKIT_SCRIPT_CHARACTER || (r->in_speech && is_part_of_speech(type));

    /* Final Draft supplies these capitals and brackets itself, whatever was typed. */
    if (type == SKIT_SCRIPT_CHARACTER || type == SKIT_SCRIPT_TRANSITION)
        text = skit_script_upper(r->scratch, text);
    if (type == SKIT_SCRIPT_PARENTHETICAL && *text != '(')
        text = skit_format(r->scratch, "(%s)", text);

    SkitScriptElement *element = skit_script_add(&r->builder, type, text, line_of(paragraph));
    if (type == SKIT_SCRIPT_HEADING && *attribute(paragraph, "Number"))
        element->number = skit_strdup(r->builder.arena, attribute(paragraph, "Number"));
    if (type == SKIT_SCRIPT_CHARACTER && is_named(paragraph->parent, "DualDialogue"))
        element->dual = r->dual_cues++ > 0;
}

static void read_paragraph(Reader *r, const xmlNode *paragraph)
{
    const char *text = text_of(r, paragraph);
    if (has(paragraph, "Type", "Note"))
        skit_script_add_note(&r->builder, text, true);
    else if (*text && !is_outline(paragraph))
        add_paragraph(r, paragraph, text);
    EACH_CHILD (note, paragraph, "ScriptNote")
        EACH_CHILD (part, note, "Paragraph")
            skit_script_add_note(&r->builder, text_of(r, part), false);
}

static void read_content(Reader *r, const xmlNode *content)
{
    EACH_CHILD (paragraph, content, "Paragraph") {
        read_paragraph(r, paragraph);
        r->dual_cues = 0;
        EACH_CHILD (part, child_named(paragraph, "DualDialogue"), "Paragraph")
            read_paragraph(r, part);
    }
}

/* The page is free text, so its centred lines are taken in their customary order. */
static void read_title_page(Reader *r, const xmlNode *content)
{
    SkitArena *arena = r->builder.arena;
    SkitScript *script = r->builder.script;
    const char *key = "title";
    EACH_CHILD (paragraph, content, "Paragraph") {
        const char *text = text_of(r, paragraph);
        if (!*text || (script->title_page.count && !has(paragraph, "Alignment", "Center")))
            continue;
        const char *upper = skit_script_upper(r->scratch, text);
        bool credit = script->title_page.count == 1 &&
                      (skit_same(upper, "BY") || g_str_has_suffix(upper, " BY"));
        if (key || credit)
            SKIT_PUSH(arena, script->title_page,
                      (SkitTitleEntry){credit ? "credit" : key, skit_strdup(arena, text)});
        key = credit ? "author" : NULL;
    }
}

/* The first fault is the cause; the rest follow from it. */
static void report_fault(void *context, xmlError *error)
{
    Reader *r = ((xmlParserCtxt *)context)->_private;
    if (r->broken || error->level != XML_ERR_FATAL)
        return;
    r->broken = true;
    const char *reason = skit_adopt(r->scratch, g_utf8_make_valid(error->message, -1));
    skit_error(r->diags, (SkitWhere){.file = r->file, .line = error->line}, "script.bad_xml",
               "this is not well-formed XML: %.*s", (int)strcspn(reason, "\n"), reason);
    skit_hint(r->diags, "the file may be cut short; save it again from Final Draft");
}

static xmlDoc *parse(Reader *r, const char *text)
{
    text = skit_script_clean(r->scratch, text);
    xmlParserCtxt *context = xmlNewParserCtxt();
    context->_private = r;
    context->sax->serror = (xmlStructuredErrorFunc)report_fault;
    xmlDoc *document = xmlCtxtReadDoc(context, (const xmlChar *)text, NULL, "UTF-8",
                                      XML_PARSE_NONET | XML_PARSE_IGNORE_ENC | XML_PARSE_BIG_LINES);
    xmlFreeParserCtxt(context);
    return document;
}

/* Final Draft declares no entities, and one that is declared can grow without limit. */
static const xmlNode *script_content(Reader *r, const xmlDoc *document)
{
    const xmlNode *root = document ? xmlDocGetRootElement(document) : NULL;
    const xmlNode *content = child_named(root, "Content");
    if (content && is_named(root, "FinalDraft") && !document->intSubset)
        return content;
    skit_error(r->diags, (SkitWhere){.file = r->file, .line = root ? line_of(root) : 1},
               "script.not_fdx",
               "this is not a Final Draft script, which is a <FinalDraft> element with a "
               "<Content> inside it and no DOCTYPE before it");
    skit_hint(r->diags, "export the script as Final Draft (.fdx) or as Fountain");
    return NULL;
}

SkitScript *skit_fdx_read(SkitArena *arena, const char *text, const char *file, SkitDiags *diags)
{
    const size_t largest_mb = 32; /* Most of it is markup. */
    if (!skit_script_fits(text, largest_mb, file, diags))
        return NULL;
    Reader r = {skit_arena_new(), skit_script_begin(arena, file), diags, file};
    xmlDoc *document = parse(&r, text);
    const xmlNode *content = r.broken ? NULL : script_content(&r, document);
    if (content) {
        read_title_page(&r, child_named(child_named(content->parent, "TitlePage"), "Content"));
        read_content(&r, content);
    }
    xmlFreeDoc(document);
    skit_arena_free(r.scratch);
    SkitScript *script = skit_script_finish(&r.builder);
    return content ? script : NULL;
}
