/* The edits that have been made, and those that a rewrite has left with nothing to apply to. */
import { el, icon } from "./dom.js";
import { edit, forgetDropped, redo, undo } from "./editing.js";
import { button, group, heading } from "./fields.js";
import { store } from "./store.js";
import { changeInWords, counted } from "./words.js";

/** @param {Change} change */
function item(change) {
    const { kind, scene, id, text, why } = change;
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
    const words = el(
        "span",
        {},
        store.cut && el("b", {}, changeInWords(store.cut, change)),
        el("span", { class: "hint" }, why ? `${text}; ${why}` : text),
    );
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
            standing.length
                ? counted(standing.length, "edit")
                : dropped.length
                  ? "No edits apply"
                  : "No edits",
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
            : !dropped.length &&
              el(
                  "p",
                  { class: "aside" },
                  "What you change in the other panels is listed here, and lasts through rewrites of the script.",
              ),
    ];
}

export function editsPanel() {
    return { subject: [store.report], form };
}
