/* The edits that have been made, and those that a rewrite has left with nothing to apply to. */
import { el } from "./dom.js";
import { forgetDropped, redo, undo } from "./editing.js";
import { button, group, heading } from "./fields.js";
import { store } from "./store.js";
import { counted } from "./words.js";

/** @param {Change[]} changes */
function list(changes) {
    const item = (/** @type {Change} */ { text, why }) =>
        el("li", {}, text, why && el("span", { class: "hint" }, why));
    return el("ul", { class: "changes" }, ...changes.map(item));
}

function form() {
    const edits = store.report?.edits;
    const dropped = store.report?.dropped ?? [];
    const lost = new Set(dropped.map((change) => change.text));
    const standing = edits?.changes.filter((change) => !lost.has(change.text)) ?? [];
    return [
        heading(
            standing.length ? counted(standing.length, "edit") : "No edits",
            `Kept in ${store.state?.editsName}`,
        ),
        el(
            "div",
            { class: "pairs" },
            button("Undo", undo, Boolean(edits?.canUndo)),
            button("Redo", redo, Boolean(edits?.canRedo)),
        ),
        dropped.length > 0 &&
            el(
                "div",
                { class: "dropped" },
                group("No longer apply", list(dropped)),
                el(
                    "p",
                    { class: "aside" },
                    "They come back if their lines do, until you forget them or make another edit.",
                ),
                button("Forget these", forgetDropped),
            ),
        standing.length
            ? group("In the film", list(standing))
            : el(
                  "p",
                  { class: "aside" },
                  "What you change in the other panels is listed here, and lasts through rewrites of the script.",
              ),
    ];
}

export function editsPanel() {
    return { subject: [store.report], form };
}
