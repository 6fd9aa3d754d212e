/* The script of a cut. A Fountain file is its own; any other input is written out to be read. */
import { classify } from "./fountain.js";
import { splitText } from "./lines.js";
import { cueInWords, headingOf, nameOf } from "./words.js";

/**
 * @param {string} text
 * @returns {Transcript}
 */
function ofFountain(text) {
    const { lines } = splitText(text);
    return { lines, kinds: classify(lines), rowOf: (thing) => (thing.sourceLine ?? 0) - 1 };
}

class Writer {
    /** @type {string[]} */
    lines = [];
    /** @type {string[]} */
    kinds = [];

    /**
     * Returns the row that it starts on.
     * @param {string} kind
     * @param {string} text
     */
    add(kind, text) {
        const spoken = ["parenthetical", "dialogue", "lyric"].includes(kind);
        if (this.lines.length && !spoken) {
            this.lines.push("");
            this.kinds.push("blank");
        }
        const lines = text.split("\n");
        this.kinds.push(...lines.map(() => kind));
        return this.lines.push(...lines) - lines.length;
    }
}

/**
 * @param {ScriptElement[]} elements
 * @returns {Transcript | null} Null where the XML's lines do not tell its paragraphs apart.
 */
function ofFinalDraft(elements) {
    const writer = new Writer();
    const rows = new Map(elements.map((each) => [each.line, writer.add(each.type, each.text)]));
    if (rows.size < elements.length / 2) return null;
    return { ...writer, rowOf: (thing) => rows.get(thing.sourceLine ?? 0) ?? -1 };
}

/**
 * @param {Outline} outline
 * @returns {Transcript}
 */
function ofCues(outline) {
    const writer = new Writer();
    /** @type {Map<object, number>} */
    const rows = new Map();
    for (const scene of outline.scenes) {
        rows.set(scene, writer.add("heading", headingOf(scene)));
        /** @type {Map<string | undefined, number>} */
        const rowsById = new Map();
        for (const cue of scene.cues) {
            let row = rowsById.get(cue.from);
            if (cue.type === "line") {
                writer.add("character", nameOf(outline, cue.character ?? "").toUpperCase());
                if (cue.manner) writer.add("parenthetical", `(${cue.manner})`);
                row = writer.add("dialogue", cue.text ?? "");
            } else if (row === undefined && (cue.text || cue.type !== "action")) {
                row = writer.add(cue.card ? "centered" : "action", cueInWords(outline, cue));
            }
            if (row === undefined) continue;
            rowsById.set(cue.id, row);
            rows.set(cue, row);
        }
    }
    return { ...writer, rowOf: (thing) => rows.get(thing) ?? -1 };
}

/** @param {SentCut} sent */
export function transcribe(sent) {
    if (sent.text !== null) return ofFountain(sent.text);
    return (sent.elements && ofFinalDraft(sent.elements)) ?? ofCues(sent.outline);
}
