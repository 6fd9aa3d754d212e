/* The script's text, in an editable element with a block for each line, so that each can be set as
 * its kind is. Only the browser changes the text, and we change only attributes: that is what
 * keeps its own undo, input methods and spelling working. */
import { byId, el, setAttribute } from "./dom.js";
import { classify } from "./fountain.js";

const paper = byId("paper");
let root = byId("script");

export const editor = {
    /** @type {string[]} A new array after each change. */
    lines: [""],
    /** @type {(Element | undefined)[]} The block that holds each line. */
    blocks: [],
    /** @type {(() => void)[]} */
    listeners: [],
};

/** @param {string} line */
export function blockFor(line) {
    return el("div", {}, line || el("br"));
}

/**
 * Browsers leave spans, breaks and nested blocks behind as they edit.
 * @param {Element} parent
 * @param {string[]} lines
 * @param {Element[]} blocks
 */
function readBlock(parent, lines, blocks) {
    /** @type {string | null} */
    let line = null;
    const endLine = () => {
        lines.push(line ?? "");
        blocks.push(parent);
        line = null;
    };
    const read = (/** @type {Node} */ holder) => {
        for (let node = holder.firstChild; node; node = node.nextSibling) {
            if (node instanceof Text) {
                for (const [i, part] of node.data.split("\n").entries()) {
                    if (i) endLine();
                    if (part) line = (line ?? "") + part;
                }
            } else if (node instanceof HTMLBRElement) {
                endLine();
            } else if (node instanceof HTMLDivElement) {
                if (line !== null) endLine();
                readBlock(node, lines, blocks);
            } else {
                read(node);
            }
        }
    };
    read(parent);
    if (line !== null) endLine();
}

/** @param {string[]} [kinds] Those of a transcript, which is not Fountain. */
function refresh(kinds) {
    /** @type {string[]} */
    const lines = [];
    /** @type {Element[]} */
    const blocks = [];
    readBlock(root, lines, blocks);
    editor.lines = lines.length ? lines : [""];
    editor.blocks = blocks.map((block) => (block === root ? undefined : block));
    for (const [row, kind] of (kinds ?? classify(editor.lines)).entries()) {
        const block = editor.blocks[row];
        if (block) setAttribute(block, "data-kind", kind);
    }
    root.classList.toggle("empty", editor.lines.length === 1 && !editor.lines[0]);
    for (const listener of editor.listeners) listener();
}

/** @param {Node | null | undefined} node */
export function rowOfNode(node) {
    const block = (node instanceof Element ? node : node?.parentElement)?.closest("#script div");
    return block ? editor.blocks.indexOf(block) : -1;
}

export function caretRow() {
    return rowOfNode(getSelection()?.focusNode);
}

/**
 * @param {number} row
 * @param {ScrollBehavior} behavior
 */
export function reveal(row, behavior = "auto") {
    const box = editor.blocks[row]?.getBoundingClientRect();
    const view = paper.getBoundingClientRect();
    const margin = view.height / 6;
    if (box && (box.top < view.top + margin / 2 || box.bottom > view.bottom - margin))
        paper.scrollBy({ top: box.top - view.top - view.height / 3, behavior });
}

/**
 * @param {number} row
 * @param {number} column
 * @returns {[Node, number]}
 */
export function pointAt(row, column) {
    const block = editor.blocks[row] ?? root;
    const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
    for (let left = Math.min(column, editor.lines[row]?.length ?? 0); walker.nextNode(); ) {
        const text = /** @type {Text} */ (walker.currentNode);
        if (left <= text.length) return [text, left];
        left -= text.length;
    }
    return [block, 0];
}

/**
 * Puts the caret in a line, by default at its end, and leaves the script scrolled as it is.
 * @param {number} row
 * @param {number} column
 */
export function placeCaret(row, column = Infinity) {
    root.focus({ preventScroll: true });
    getSelection()?.collapse(...pointAt(row, column));
}

/**
 * Replaces the text. The element is replaced too, and with it a history that no longer applies.
 * @param {string[]} lines
 * @param {(row: number) => number} follow Where each old row has gone.
 * @param {{editable: boolean, kinds?: string[]}} how
 */
export function showLines(lines, follow, { editable, kinds }) {
    const caret = document.activeElement === root && [caretRow(), getSelection()?.focusOffset ?? 0];
    const viewTop = paper.getBoundingClientRect().top;
    const topOf = (/** @type {number} */ row) =>
        editor.blocks[row]?.getBoundingClientRect().top ?? 0;
    const anchor = editor.blocks.findIndex((_, row) => topOf(row) >= viewTop);
    const anchorTop = topOf(anchor);

    const fresh = /** @type {HTMLElement} */ (root.cloneNode());
    for (const line of lines) fresh.append(blockFor(line));
    fresh.contentEditable = String(editable);
    fresh.setAttribute("aria-readonly", String(!editable));
    root.replaceWith(fresh);
    root = fresh;
    refresh(kinds);

    if (anchor > 0) paper.scrollTop += topOf(follow(anchor)) - anchorTop;
    if (caret) placeCaret(follow(caret[0]), caret[1]);
}

paper.addEventListener("input", () => refresh());
