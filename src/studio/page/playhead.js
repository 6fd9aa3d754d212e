/* The script and the playhead: a click on a line seeks to it, and the line being played is lit. */
import { at, beatOfRow, colourOf, rowsOf } from "./cut.js";
import { followRows } from "./diff.js";
import { byId } from "./dom.js";
import { caretRow, editor, placeCaret, reveal, rowOfNode } from "./editor.js";
import { seek } from "./player.js";
import { store, watch } from "./store.js";

/** The script does not scroll by itself under somebody who is using it. */
const leftAloneMs = 3000;

const paper = byId("paper");
let touchedMs = -Infinity;
/** From a row of the cut's script to a row of the editor, which may have been typed in since. */
let follow = (/** @type {number} */ row) => row;
/** @type {Beat | undefined} */
let lit;

function light() {
    for (const block of paper.querySelectorAll("[aria-current]"))
        block.removeAttribute("aria-current");
    if (!store.cut || !lit || lit.row < 0) return;
    const [first, last] = rowsOf(store.cut, lit).map(follow);
    const colour = colourOf(store.cut, lit.cue?.character) ?? null;
    for (const block of editor.blocks.slice(first, last + 1)) {
        block?.setAttribute("aria-current", "true");
        if (block instanceof HTMLElement) block.style.setProperty("--speaker", colour);
    }
}

function refollow() {
    if (store.cut) follow = followRows(store.cut.script.lines, editor.lines);
    light();
}

/** @param {number} row Of the editor. */
export function seekToRow(row) {
    const { cut } = store;
    if (!cut || row < 0) return;
    seek(beatOfRow(cut, followRows(editor.lines, cut.script.lines)(row)).startFrame);
}

export function seekToCaret() {
    seekToRow(caretRow());
}

export function editLitLine() {
    const row = Math.max(follow(lit?.row ?? 0), 0);
    placeCaret(row);
    reveal(row);
}

export function startPlayhead() {
    editor.listeners.push(refollow);
    watch(["cut"], () => {
        lit = store.cut ? at(store.cut.beats, store.frame) : undefined;
        refollow();
        if (lit && !paper.contains(document.activeElement)) reveal(follow(lit.row));
    });
    watch(["frame"], () => {
        const beat = store.cut ? at(store.cut.beats, store.frame) : undefined;
        if (beat === lit) return;
        lit = beat;
        light();
        const inUse = store.playing || paper.contains(document.activeElement);
        if (beat && !(inUse && performance.now() - touchedMs < leftAloneMs))
            reveal(follow(beat.row), store.playing ? "smooth" : "auto");
    });
    for (const type of ["input", "wheel", "pointerdown", "keydown"])
        paper.addEventListener(
            type,
            () => {
                touchedMs = performance.now();
            },
            { passive: true },
        );
    paper.addEventListener("click", (event) => {
        const row = rowOfNode(/** @type {Node} */ (event.target));
        if (editor.lines[row]?.trim() && getSelection()?.type !== "Range") seekToRow(row);
    });
}
