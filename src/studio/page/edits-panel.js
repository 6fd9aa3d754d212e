/* The edits that have been made, and those that a rewrite has left with nothing to apply to. */
import { el, icon } from "./dom.js";
import { edit, forgetDropped, redo, undo } from "./editing.js";
import { button, group, heading } from "./fields.js";
import { store } from "./store.js";
import { counted } from "./words.js";

/** @param {Change} change */
function item({ kind, scene, id, text, why }) {
    const revert = el(
        "button",
        {
            class: "bare",
            title: "Take this edit back",
            "aria-label": `Take back: ${text}`,
            "data-key": text,
            click: () => edit({ op: "revert", kind, scene, id }),
        },
        icon("icon-revert"),
    );
    const words = el("span", {}, text, why && el("span", { class: "hint" }, `Because ${why}.`));
    return el("li", {}, words, !why && revert);
}

/** @param {Change[]} changes */
function list(changes) {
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
