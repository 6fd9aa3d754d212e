/* Keeps what is typed and pasted into the script plain: a block for each line, and no markup. */
import { byId, el } from "./dom.js";
import { blockFor, editor, placeCaret, reveal, rowOfNode } from "./editor.js";

const rules = {
    createHTML: (/** @type {string} */ text) => {
        const holder = el("div");
        for (const line of text.split("\n")) holder.append(blockFor(line));
        return holder.innerHTML;
    },
};
const policy = window.trustedTypes?.createPolicy("script-lines", rules) ?? rules;

/**
 * Inserted as text, each line has the page laid out again, which for a whole script takes minutes.
 * Blocks go in at once, but come out as they were given only where they replace whole lines.
 * @param {string} text
 * @param {Selection} selection
 */
function insertLines(text, selection) {
    const chosen = selection.getRangeAt(0);
    const [before, after, whole] = [chosen.cloneRange(), chosen.cloneRange(), chosen.cloneRange()];
    const row = rowOfNode(chosen.startContainer);
    const [first, last] = [editor.blocks[row], editor.blocks[rowOfNode(chosen.endContainer)]];
    if (first) whole.setStart(first, 0);
    if (last) whole.setEnd(last, last.textContent ? last.childNodes.length : 0);
    before.collapse(true);
    before.setStart(whole.startContainer, whole.startOffset);
    after.collapse(false);
    after.setEnd(whole.endContainer, whole.endOffset);
    const upToCaret = `${before}${text}`.split("\n");
    const markup = policy.createHTML(`${before}${text}${after}`);
    selection.removeAllRanges();
    selection.addRange(whole);
    document.execCommand("insertHTML", false, markup);
    if (!first) return;
    placeCaret(row + upToCaret.length - 1, upToCaret.at(-1)?.length);
    reveal(row + upToCaret.length - 1);
}

/**
 * By the browser's own commands, so that it is one step of its undo.
 * @param {ClipboardEvent} event
 */
function paste(event) {
    event.preventDefault();
    const text = event.clipboardData?.getData("text/plain").replace(/\r\n?|[\u2028\u2029]/g, "\n");
    const selection = getSelection();
    if (!text || !selection?.rangeCount || !byId("script").isContentEditable) return;
    if (text.includes("\n")) insertLines(text, selection);
    else document.execCommand("insertText", false, text);
}

/** @param {InputEvent} event */
function keepPlain(event) {
    if (event.inputType.startsWith("format")) event.preventDefault();
    if (event.inputType === "insertLineBreak") {
        event.preventDefault();
        document.execCommand("insertParagraph");
    }
}

export function startTyping() {
    const paper = byId("paper");
    paper.addEventListener("beforeinput", keepPlain);
    paper.addEventListener("paste", paste);
    for (const type of ["drop", "dragstart"])
        paper.addEventListener(type, (event) => event.preventDefault());
}
