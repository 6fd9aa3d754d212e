/* What each line of a Fountain script is, so that it can be set as it is typed. This decides only
 * how a line looks: what is played is read by the library. */

const heading = /^(\.[\p{L}\p{N}]|(int|ext|est|int\.?\/ext|ext\.?\/int|i\/e)[. ])/iu;
const titleKey =
    /^(title|credit|authors?|source|draft date|date|notes|contact|copyright|language):/i;

/** @param {string} text */
function isUpper(text) {
    return /\p{Lu}/u.test(text) && !/\p{Ll}/u.test(text.replaceAll("ß", ""));
}

/**
 * Each line without its notes and boneyards, either of which may run over several.
 * @param {string[]} lines
 */
function withoutAsides(lines) {
    const asides = /\/\*[\s\S]*?\*\/|\[\[(?:(?!\n\n)[\s\S])*?\]\]/g;
    const kept = lines.join("\n").replace(asides, (aside) => aside.replace(/[^\n]+/g, ""));
    return kept.split("\n").map((line) => line.trim());
}

/**
 * @param {string} line
 * @param {boolean} opens Whether it is the first of its paragraph.
 * @param {boolean} followed Whether there are words on the next line.
 */
function kindOutsideSpeech(line, opens, followed) {
    if (/^[#=]/.test(line)) return "outline";
    if (line.startsWith(">")) return line.endsWith("<") ? "centered" : "transition";
    if (line.startsWith("~")) return "lyric";
    if (line.startsWith("@") && followed) return "character";
    if (!opens || line.startsWith("!")) return "action";
    if (heading.test(line)) return "heading";
    if (isUpper(line) && line.endsWith("TO:")) return "transition";
    const cue = followed && isUpper(line.split("(")[0]) && !/^FADE .*[:.]/.test(line);
    return cue ? "character" : "action";
}

/**
 * The kinds are those of `skit parse`, and blank, title, outline and aside.
 * @param {string[]} lines
 */
export function classify(lines) {
    const words = withoutAsides(lines);
    let within = titleKey.test(words.find(Boolean) ?? "") ? "title" : "";
    let begun = false;
    return words.map((line, i) => {
        if (!line) {
            if (lines[i].trim()) return "aside";
            if (begun && !(within === "speech" && lines[i] === "  ")) within = "";
            return "blank";
        }
        begun = true;
        if (within === "title") return "title";
        if (within === "speech") {
            if (line.startsWith("~")) return "lyric";
            return /^\([^)]*\)?$/.test(line) ? "parenthetical" : "dialogue";
        }
        const kind = kindOutsideSpeech(line, !within, Boolean(lines[i + 1]?.trim()));
        within = kind === "character" ? "speech" : kind === "action" ? "paragraph" : "";
        return kind;
    });
}
