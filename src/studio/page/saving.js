/* The script in the editor and the script on disk: loading, saving, and when both have changed. */
import { ask, Refusal } from "./api.js";
import { combine, showConflict } from "./conflict.js";
import { alignThree, followRows, sameLines } from "./diff.js";
import { byId } from "./dom.js";
import { editor, showLines } from "./editor.js";
import { joinLines, splitText } from "./lines.js";
import { store, update, watch } from "./store.js";
import { complain, say } from "./toast.js";

/** What the editor's text was made from. */
let base = { revision: "", text: "", lines: [""] };
/** @type {DiskScript | null} A newer script on disk, which the editor's changes keep out. */
let rival = null;
let loaded = false;
/** Loads and saves take turns, or a save's own echo could pass for somebody else's. */
let turns = Promise.resolve();

/** @param {() => Promise<void>} task */
function inTurn(task) {
    turns = turns.then(task).catch(complain("The script was not saved"));
    return turns;
}

function showStanding() {
    const unsaved = store.state?.kind === "fountain" && !sameLines(editor.lines, base.lines);
    byId("conflict-bar").hidden = !rival;
    update({ unsaved });
}

/** @param {DiskScript} disk */
function rebase({ revision, text }) {
    base = { revision, text: text ?? "", lines: splitText(text ?? "").lines };
    rival = null;
}

/** @param {string[]} lines */
function show(lines) {
    if (!loaded || !sameLines(lines, editor.lines))
        showLines(lines, followRows(editor.lines, lines), { editable: true });
    loaded = true;
    showStanding();
}

/** @param {DiskScript} disk */
function meet(disk) {
    if (disk.revision === base.revision || !disk.revision) {
        rival = null; // Saving over nothing loses nothing.
        if (!loaded) show(base.lines);
    } else if (disk.text === null) {
        rival = store.unsaved ? disk : null;
    } else if (store.unsaved && !sameLines(splitText(disk.text).lines, editor.lines)) {
        rival = disk;
    } else {
        rebase(disk);
        show(base.lines);
    }
    showStanding();
}

async function write() {
    const text = joinLines(editor.lines, base.text);
    try {
        rebase(await ask("PUT", "script", { text, base: base.revision }));
    } catch (fault) {
        if (!(fault instanceof Refusal && fault.status === 409)) throw fault;
        rival = /** @type {DiskScript} */ (fault.body);
    }
    showStanding();
}

/** @param {DiskScript} disk */
async function resolve(disk) {
    const theirs = disk.text === null ? null : splitText(disk.text).lines;
    const stretches = theirs && alignThree(base.lines, editor.lines, theirs);
    const choice = await showConflict(stretches);
    if (choice === "combine" && stretches) {
        rebase(disk);
        show(combine(stretches));
        await write();
    } else if (choice === "aside") {
        const { name } = await ask("POST", "copy", { text: joinLines(editor.lines, base.text) });
        if (theirs) rebase(disk);
        rival = null;
        show(base.lines);
        say(`Your version is saved as ${name}.`);
    }
}

export function save() {
    return inTurn(async () => {
        if (!loaded) return;
        if (!rival && (store.unsaved || !store.state?.revision)) await write();
        if (rival) await resolve(rival);
    });
}

export function startSaving() {
    /** @type {string | null} */
    let known = null;
    editor.listeners.push(showStanding);
    watch(["state"], () => {
        if (store.state?.kind !== "fountain" || store.state.revision === known) return;
        known = store.state.revision;
        inTurn(() => ask("GET", "script").then(meet, console.warn));
    });
    watch(["cut"], () => {
        if (!store.cut || store.state?.kind === "fountain") return;
        const { lines, kinds } = store.cut.script;
        showLines(lines, followRows(editor.lines, lines), { editable: false, kinds });
    });
    byId("save").addEventListener("click", save);
    byId("resolve").addEventListener("click", save);
    addEventListener("beforeunload", (event) => {
        if (store.unsaved) event.preventDefault();
    });
}
