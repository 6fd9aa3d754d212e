/* Sends the panels' edits to the server, in the order that they were made. */
import { ask } from "./api.js";
import { store, update } from "./store.js";
import { complain, say } from "./toast.js";

/** Arrow keys step through a control's values, and only the one that they stop at is meant. */
const settleMs = 300;

let turns = Promise.resolve();
/** @type {{op: Op, subject: string, base: string | undefined, timer: number} | null} */
let held = null;

/**
 * @param {string} path
 * @param {string} failure
 * @param {object} [body]
 * @param {string} [news]
 */
function post(path, failure, body, news) {
    update({ editsUnderWay: store.editsUnderWay + 1 });
    turns = turns
        .then(() => ask("POST", path, body))
        .then(() => {
            if (news) say(news);
        }, complain(failure))
        .then(() => update({ editsUnderWay: store.editsUnderWay - 1 }));
}

function release() {
    if (!held) return;
    const { op, base, timer } = held;
    held = null;
    clearTimeout(timer);
    post("edit", "That edit was refused", { ops: [op], base });
    update({ editsUnderWay: store.editsUnderWay - 1 });
}

/** @param {Op} op */
export function edit(op) {
    const subject = JSON.stringify([
        Object.keys(op),
        Object.keys(op.colors ?? {}),
        op.scene,
        op.id,
        op.at,
        op.character,
    ]);
    if (held?.subject !== subject) release();
    if (held) clearTimeout(held.timer);
    else update({ editsUnderWay: store.editsUnderWay + 1 });
    held = { op, subject, base: store.cut?.revision, timer: setTimeout(release, settleMs) };
}

export function undo() {
    release();
    if (!store.editsUnderWay && !store.report?.edits?.canUndo) say("There is no edit to undo.");
    else post("undo", "Nothing was undone", undefined, "The last edit is undone.");
}

export function redo() {
    release();
    if (!store.editsUnderWay && !store.report?.edits?.canRedo) say("There is no edit to redo.");
    else post("redo", "Nothing was redone", undefined, "The edit is made again.");
}

export function forgetDropped() {
    release();
    post("forget", "The edits were not forgotten");
}
