/* Two versions of the script: showing how they differ, and making one that holds both. */
import { sameLines } from "./diff.js";
import { byId, el, fill } from "./dom.js";

/** @typedef {import("./diff.js").Stretch} Stretch */

const dialog = byId("conflict", HTMLDialogElement);

/** @param {Stretch} stretch */
function clashes({ base, mine, theirs }) {
    return !sameLines(mine, theirs) && !sameLines(base, mine) && !sameLines(base, theirs);
}

/**
 * Where both changed the same lines, the disk's play, and the editor's follow in a boneyard.
 * @param {Stretch[]} stretches
 */
export function combine(stretches) {
    return stretches.flatMap((stretch) => {
        const { base, mine, theirs } = stretch;
        if (!clashes(stretch)) return sameLines(base, mine) ? theirs : mine;
        return mine.length ? [...theirs, "/* In the studio:", ...mine, "*/"] : theirs;
    });
}

/** @param {Stretch} stretch */
function tableRow(stretch) {
    const cell = (/** @type {string[]} */ lines) =>
        el(
            "td",
            { class: sameLines(lines, stretch.base) ? "unchanged" : "changed" },
            lines.join("\n").trim() || el("i", {}, "nothing"),
        );
    return el(
        "tr",
        { class: clashes(stretch) && "clash" },
        el("th", { scope: "row" }, String(stretch.row + 1)),
        cell(stretch.mine),
        cell(stretch.theirs),
    );
}

/**
 * @param {Stretch[] | null} stretches Null where what is on disk is not text.
 * @returns {Promise<string>} "combine", "aside", or "" to decide later.
 */
export function showConflict(stretches) {
    const differing = stretches?.filter((each) => !sameLines(each.mine, each.theirs)) ?? [];
    fill(byId("differences"), ...differing.map(tableRow));
    byId("combine", HTMLButtonElement).disabled = !stretches;
    byId("conflict-clash").hidden = !differing.some(clashes);
    byId("conflict-unreadable").hidden = stretches !== null;
    dialog.returnValue = "";
    dialog.showModal();
    return new Promise((resolve) =>
        dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }),
    );
}
