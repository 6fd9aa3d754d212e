/* The side panel: its tabs, and drawing its form afresh only when what that is about has changed. */
import { castPanel, showPictures } from "./cast-panel.js";
import { byId, el, refill } from "./dom.js";
import { editsPanel } from "./edits-panel.js";
import { floatPanel } from "./float-panel.js";
import { shotPanel } from "./shot-panel.js";
import { store, update, watch } from "./store.js";

/**
 * @typedef {{subject: unknown[], form: () => import("./dom.js").Child[]}} View
 * @typedef {(cut: Cut, library: Library) => View} Panel
 */

/** @type {Record<string, Panel>} */
const panels = { shot: shotPanel, float: floatPanel, cast: castPanel };

const body = byId("panel");
/** @type {unknown[]} */
let drawnFor = [];

/** @param {string} name */
function tabOf(name) {
    return byId(`tab-${name}`);
}

/** @returns {View} */
function view() {
    const { cut, library, panel } = store;
    if (panel === "edits") return editsPanel();
    if (cut && library) return panels[panel](cut, library);
    return { subject: [], form: () => [el("p", { class: "aside" }, "There is no film yet.")] };
}

function draw() {
    if (!store.panel) return;
    // Until the new cut is here, the form is newer than the cut is.
    const ahead = store.editsUnderWay || (store.state?.work?.job === "compile" && store.cut);
    if (ahead && drawnFor[0] === store.panel) {
        drawnFor = [store.panel];
        return;
    }
    const { subject, form } = view();
    const now = [store.panel, store.cut, ...subject];
    if (now.length === drawnFor.length && now.every((each, i) => each === drawnFor[i])) return;
    if (drawnFor[0] !== store.panel) body.scrollTop = 0;
    drawnFor = now;
    const locked = store.state?.kind === "timeline";
    refill(
        body,
        locked &&
            el(
                "p",
                { class: "aside" },
                "A Timeline is final. Open its script or its Episode to change it.",
            ),
        el("fieldset", { class: "form", disabled: locked, role: "presentation" }, ...form()),
    );
}

/**
 * @param {string} name
 * @param {boolean} focus
 */
export function openPanel(name, focus) {
    update({ panel: name });
    if (focus) body.focus();
}

export function closePanel() {
    if (body.contains(document.activeElement)) tabOf(store.panel).focus();
    update({ panel: "" });
}

export function startPanels() {
    const names = [...Object.keys(panels), "edits"];
    for (const name of names)
        tabOf(name).addEventListener("click", () =>
            update({ panel: store.panel === name ? "" : name }),
        );
    watch(["panel"], () => {
        body.hidden = !store.panel;
        for (const name of names)
            tabOf(name).setAttribute("aria-expanded", String(name === store.panel));
        if (store.panel) body.setAttribute("aria-labelledby", tabOf(store.panel).id);
    });
    watch(["panel", "cut", "frame", "person", "report", "state", "editsUnderWay"], draw);
    watch(["state"], showPictures);
    watch(["report"], () => {
        byId("dropped-count").textContent = String(store.report?.dropped.length || "");
    });
    // These two panels follow the playhead, and must not move on from under the user's hand.
    for (const type of ["pointerdown", "change"])
        body.addEventListener(type, () => {
            if (store.panel === "shot" || store.panel === "float") update({ playing: false });
        });
    if (matchMedia("(min-width: 1200px)").matches) update({ panel: "shot" });
}
