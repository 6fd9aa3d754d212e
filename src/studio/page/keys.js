/* The keyboard. One table is both what the keys do and the help that lists them. */
import { byId, el, fill } from "./dom.js";
import { redo, undo } from "./editing.js";
import { visitNextNote } from "./notes.js";
import { closePanel, openPanel } from "./panels.js";
import { seek, togglePlay } from "./player.js";
import { editLitLine, seekToCaret } from "./playhead.js";
import { save } from "./saving.js";
import { download, renderAgain } from "./status.js";
import { store, update } from "./store.js";
import { zoom } from "./timeline.js";
import { skip } from "./transport.js";

/** @typedef {[words: string, keys: Record<string, (() => void) | null>]} Shortcut */

const help = byId("help", HTMLDialogElement);
const onMac = /Mac|iPad/.test(navigator.platform);

/** @param {string} id */
const press = (id) => () => byId(id).click();
/** @param {string} name */
const panel = (name) => () => openPanel(name, true);
/** @param {number} frames */
const step = (frames) => () => {
    update({ playing: false });
    seek(store.frame + frames);
};
/** @param {number} seconds */
const jump = (seconds) => () => seek(store.frame + seconds * (store.cut?.fps ?? 0));

function playFromCaret() {
    if (!store.playing && byId("paper").contains(document.activeElement)) seekToCaret();
    togglePlay();
}

function leave() {
    if (byId("panel").contains(document.activeElement)) closePanel();
    else byId("screen").focus();
}

/** @type {Record<string, Shortcut[]>} The first group works while typing too. */
const shortcuts = {
    Anywhere: [
        ["Save, and render again", { "Ctrl+S": save }],
        ["Play from the caret, or pause", { "Ctrl+Enter": playFromCaret }],
        [
            "Next or previous note",
            { F8: () => visitNextNote(1), "Shift+F8": () => visitNextNote(-1) },
        ],
        ["Leave the script, or close the panel", { Escape: leave }],
        ["These shortcuts", { F1: () => help.showModal() }],
    ],
    Film: [
        ["Play or pause", { Space: togglePlay, K: togglePlay }],
        ["Previous or next line", { "↑": () => skip("beats", -1), "↓": () => skip("beats", 1) }],
        ["A second back or on", { "←": jump(-1), "→": jump(1) }],
        ["A frame back or on", { ",": step(-1), ".": step(1) }],
        ["Previous or next shot", { "[": () => skip("shots", -1), "]": () => skip("shots", 1) }],
        [
            "Previous or next scene",
            { PageUp: () => skip("scenes", -1), PageDown: () => skip("scenes", 1) },
        ],
        ["The start, the end", { Home: () => seek(0), End: () => seek(Infinity) }],
        [
            "Subtitles, sound, full screen",
            { C: press("subtitles"), M: press("mute"), F: press("fullscreen") },
        ],
    ],
    Changes: [
        ["Rewrite the lit line", { E: editLitLine }],
        [
            "Shot, float, cast, edits",
            { 1: panel("shot"), 2: panel("float"), 3: panel("cast"), 4: panel("edits") },
        ],
        ["Undo or redo an edit", { "Ctrl+Z": undo, "Ctrl+Shift+Z": redo }],
        ["Render again", { R: renderAgain }],
        ["Download the film", { D: download }],
    ],
    Timeline: [
        ["Go to the timeline", { T: () => byId("tracks").focus() }],
        ["Move among its clips", { "←": null, "→": null, "↑": null, "↓": null }],
        ["Open a clip's panel", { Enter: null }],
        [
            "Show it all, zoom out, zoom in",
            { "-": () => zoom(1 / 1.6), "+": () => zoom(1.6), 0: () => zoom(0) },
        ],
    ],
};

/** @type {Record<string, string>} */
const synonyms = {
    " ": "Space",
    ArrowLeft: "←",
    ArrowRight: "→",
    ArrowUp: "↑",
    ArrowDown: "↓",
    "=": "+",
    "?": "F1",
};

/** @param {KeyboardEvent} event */
function chordOf({ key: typed, code, ctrlKey, metaKey, shiftKey }) {
    // On a keyboard of another alphabet, a letter goes by its place.
    const key = /^(?!\p{sc=Latin})\p{L}$/u.test(typed) ? code.replace(/^Key/, "") : typed;
    const command = ctrlKey || metaKey;
    // Alone, Shift is only how some keyboards reach a sign.
    const shift = shiftKey && (command || key.length > 1);
    const name = synonyms[key] ?? (key.length === 1 ? key.toUpperCase() : key);
    return `${command ? "Ctrl+" : ""}${shift ? "Shift+" : ""}${name}`;
}

/**
 * Whether the control that has the focus has a use of its own for this key.
 * @param {HTMLElement} target
 * @param {string} chord
 */
function isClaimed(target, chord) {
    if (target.matches("select")) return !chord.startsWith("Ctrl+");
    if (chord === "Space") return target.matches("button, input:not([type=range])");
    return /^([←→↑↓]|Page|Home|End)/.test(chord) && target.matches("input:not(#scrubber), #panel");
}

/** @param {KeyboardEvent} event */
function onKey(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.defaultPrevented || event.isComposing || event.altKey) return;
    if (document.querySelector("dialog[open]")) return;
    const chord = chordOf(event);
    const typing = target.isContentEditable || isClaimed(target, chord);
    if (typing && event.key.length === 1 && !chord.startsWith("Ctrl+")) return;
    const usable = typing ? shortcuts.Anywhere : Object.values(shortcuts).flat();
    const act = usable.map(([, keys]) => keys[chord]).find(Boolean);
    if (!act) return;
    event.preventDefault();
    act();
}

/** @param {Shortcut} shortcut */
function helpRow([words, keys]) {
    const caps = Object.keys(keys).map((chord) =>
        el("kbd", {}, onMac ? chord.replace("Ctrl+", "⌘") : chord),
    );
    return el("div", {}, el("dt", {}, words), el("dd", {}, ...caps));
}

export function startKeys() {
    const sections = Object.entries(shortcuts).map(([title, rows]) =>
        el("section", {}, el("h3", {}, title), el("dl", {}, ...rows.map(helpRow))),
    );
    fill(byId("shortcuts"), ...sections);
    byId("show-help").addEventListener("click", () => help.showModal());
    addEventListener("keydown", onKey);
}
