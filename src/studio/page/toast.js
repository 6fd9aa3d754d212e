/* A sentence that is shown, and read out, for a while. */
import { byId } from "./dom.js";

const toast = byId("toast");
let timer = 0;

/**
 * @param {string} text
 * @param {"news" | "fault"} kind
 */
export function say(text, kind = "news") {
    toast.textContent = text;
    toast.className = kind;
    clearTimeout(timer);
    timer = setTimeout(() => toast.replaceChildren(), kind === "news" ? 4000 : 10000);
}

/**
 * A handler for a promise that has failed.
 * @param {string} what
 */
export function complain(what) {
    return (/** @type {Error} */ fault) => say(`${what}: ${fault.message}.`, "fault");
}
