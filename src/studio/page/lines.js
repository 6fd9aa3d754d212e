/* A file's text as lines, and back, with the byte-order mark and line endings that it had. */
import { matchLines } from "./diff.js";

/**
 * It breaks lines wherever Skit's own reader does, so that their numbers agree.
 * @param {string} text
 */
export function splitText(text) {
    const mark = text.startsWith("\ufeff") ? "\ufeff" : "";
    const parts = text.slice(mark.length).split(/(\r\n|[\n\r\u2028\u2029])/);
    return {
        mark,
        lines: parts.filter((_, i) => i % 2 === 0),
        endings: parts.filter((_, i) => i % 2 === 1),
    };
}

/**
 * A line that `original` had keeps its own ending, and a new one gets the commonest.
 * @param {string[]} lines
 * @param {string} original
 */
export function joinLines(lines, original) {
    const was = splitText(original);
    const uses = (/** @type {string} */ kind) => was.endings.filter((end) => end === kind).length;
    const usual = ["\n", "\r\n", "\r"].reduce((a, b) => (uses(b) > uses(a) ? b : a));
    const places = matchLines(lines, was.lines);
    const ended = lines.slice(0, -1).map((line, i) => line + (was.endings[places[i]] ?? usual));
    return was.mark + ended.join("") + lines.at(-1);
}
