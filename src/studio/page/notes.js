/* What Skit has to say: each note is listed under the film, and marked at its line of the script. */
import { followRows } from "./diff.js";
import { byId, el, icon, refill, setAttribute } from "./dom.js";
import { editor, placeCaret, pointAt, reveal } from "./editor.js";
import { splitText } from "./lines.js";
import { seekToRow } from "./playhead.js";
import { store, watch } from "./store.js";
import { counted } from "./words.js";

const ranks = ["error", "warning", "unplayed", "note"];

/** @type {Note[]} */
let notes = [];
/** @type {string[]} The script that their rows are of. */
let notedLines = [];
let follow = (/** @type {number} */ row) => row;
let showsAll = false;
let visited = -1;

/** @param {Diagnostic} note */
function rankOf(note) {
    return note.code === "action.unplayed" ? "unplayed" : note.severity;
}

/** @param {Diagnostic} note */
function fileOf(note) {
    const name = note.file?.split("/").at(-1) ?? "";
    return /^\..*episode\.json$/.test(name) ? (store.state?.editsName ?? "") : name; // A copy of it.
}

/**
 * A diagnostic has a line of the script, or else points at a scene or a cue of the Episode.
 * @param {Diagnostic} note
 * @param {boolean} failed
 */
function rowOf(note, failed) {
    const { state, cut } = store;
    if (note.line && state?.kind === "fountain" && fileOf(note) === state.name)
        return note.line - 1;
    const [, scene, cue] = note.pointer?.match(/^\/scenes\/(\d+)(?:\/cues\/(\d+))?/) ?? [];
    const place = cut?.scenes[Number(scene)];
    if (!cut || failed) return -1;
    if (place) return cut.script.rowOf(place.cues[Number(cue)] ?? place);
    return fileOf(note) === state?.name ? cut.script.rowOf({ sourceLine: note.line }) : -1;
}

/** @param {BuildReport} report */
function gather(report) {
    const failed = report.diagnostics.some((note) => note.severity === "error");
    // Each render of a cut can say the same thing again.
    const distinct = new Map(
        report.diagnostics.map((note) => [JSON.stringify({ ...note, file: fileOf(note) }), note]),
    );
    return [...distinct.values()]
        .filter((note) => note.code !== "action.share")
        .map((note) => {
            const [, message, sentence] =
                note.message.match(/^(.* is not played), in: (.*)$/) ?? [];
            return {
                ...note,
                message: message ?? note.message,
                sentence,
                row: rowOf(note, failed),
            };
        })
        .sort((a, b) => ranks.indexOf(rankOf(a)) - ranks.indexOf(rankOf(b)) || a.row - b.row);
}

/**
 * The sentence that a note is about, in the paragraph that starts at this row; else the line.
 * @param {Note} note
 * @param {number} row
 * @returns {[row: number, column: number][]} Its start and its end, if it is still there.
 */
function extentOf({ sentence }, row) {
    let end = row + 1;
    while (sentence && editor.lines[end]?.trim()) end++;
    const paragraph = editor.lines.slice(row, end).join("\n");
    // Skit quotes the sentence without its emphasis, and on one line.
    const words = sentence?.match(/[\p{L}\p{N}]+/gu)?.join("[^\\p{L}\\p{N}]+");
    const found = paragraph.match(words ? new RegExp(words, "u") : /\S(.*\S)?/);
    if (found?.index === undefined) return [];
    return [found.index, found.index + found[0].length].map((offset) => {
        const lines = paragraph.slice(0, offset).split("\n");
        return [row + lines.length - 1, lines[lines.length - 1].length];
    });
}

/** @param {[row: number, column: number][]} extent */
function rangeOf(extent) {
    const [[startContainer, startOffset], [endContainer, endOffset]] = extent.map((end) =>
        pointAt(...end),
    );
    return new StaticRange({ startContainer, startOffset, endContainer, endOffset });
}

/** @param {Note} note */
function inWords(note) {
    return note.hint ? `${note.message}: ${note.hint}` : note.message;
}

function marked() {
    return notes.filter((note) => note.row >= 0 && (showsAll || rankOf(note) !== "note"));
}

function markScript() {
    follow = followRows(notedLines, editor.lines);
    /** @type {Map<Element, Note[]>} */
    const hung = new Map();
    /** @type {Map<string, StaticRange[]>} */
    const underlined = new Map(ranks.map((rank) => [rank, []]));
    for (const note of marked()) {
        const row = follow(note.row);
        const extent = extentOf(note, row);
        const block = editor.blocks[extent[1]?.[0] ?? row];
        if (block) hung.set(block, [...(hung.get(block) ?? []), note]);
        if (extent.length) underlined.get(rankOf(note))?.push(rangeOf(extent));
    }
    // A new line starts with the attributes of the one that it was broken from.
    for (const block of [...byId("paper").querySelectorAll("[data-note]"), ...hung.keys()]) {
        const here = hung.get(block);
        setAttribute(block, "data-note", here?.map(inWords).join("\n"));
        setAttribute(block, "data-rank", here && rankOf(here[0]));
    }
    for (const [rank, ranges] of underlined) CSS.highlights?.set(rank, new Highlight(...ranges));
}

/** @param {Note} note */
function visit(note) {
    visited = note.row;
    const row = follow(note.row);
    seekToRow(row);
    placeCaret(row);
    reveal(row);
}

/** @param {1 | -1} direction */
export function visitNextNote(direction) {
    const inOrder = marked().sort((a, b) => direction * (a.row - b.row));
    const next = inOrder.find((note) => direction * (note.row - visited) > 0) ?? inOrder[0];
    if (next) visit(next);
}

/**
 * @param {Note} note
 * @param {number} index
 */
function listItem(note, index) {
    const inScript = note.row >= 0;
    const elsewhere = [fileOf(note), note.line || note.pointer].filter(Boolean).join(" ");
    const parts = [
        icon(`icon-${rankOf(note)}`),
        el(
            "span",
            { class: "words" },
            el("span", { class: "message" }, note.message),
            note.sentence && el("q", {}, note.sentence),
            note.hint && el("span", { class: "hint" }, note.hint),
        ),
        el("span", { class: "where" }, inScript ? `line ${note.row + 1}` : elsewhere),
    ];
    // F8 goes through them all, so Tab need not.
    const attributes = {
        click: () => visit(note),
        "data-key": index,
        tabindex: index < 8 ? 0 : -1,
    };
    const entry = inScript ? el("button", attributes, ...parts) : el("div", {}, ...parts);
    return el("li", { "data-rank": rankOf(note) }, entry);
}

function list() {
    const count = (/** @type {string} */ rank) => notes.filter((n) => rankOf(n) === rank).length;
    const shown = notes.filter((note) => showsAll || rankOf(note) !== "note");
    const tally = [
        count("error") && counted(count("error"), "error"),
        count("warning") && counted(count("warning"), "warning"),
        count("unplayed") && `${counted(count("unplayed"), "sentence")} not played`,
    ];
    byId("tally").textContent = tally.filter(Boolean).join(" · ");
    const more = byId("all-notes");
    more.hidden = !count("note");
    more.textContent = `${showsAll ? "Hide" : "Show"} ${counted(count("note"), "minor note")}`;
    byId("all-clear").hidden = shown.length > 0 || !store.cut;
    refill(byId("note-list"), ...shown.map(listItem));
    markScript();
}

export function startNotes() {
    editor.listeners.push(markScript);
    watch(["report", "cut"], () => {
        const { report, cut } = store;
        notes = report ? gather(report) : [];
        notedLines = report?.text ? splitText(report.text).lines : (cut?.script.lines ?? []);
        list();
    });
    byId("all-notes").addEventListener("click", () => {
        showsAll = !showsAll;
        list();
    });
}
