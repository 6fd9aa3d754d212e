/* Which lines of one text are which lines of another. */

/**
 * The longest run of pairs whose second numbers rise.
 * @param {[number, number][]} pairs
 */
function longestRise(pairs) {
    /** @type {{pair: [number, number], before: object | undefined}[]} */
    const piles = [];
    for (const pair of pairs) {
        let [low, high] = [0, piles.length];
        while (low < high) {
            const middle = (low + high) >> 1;
            if (piles[middle].pair[1] < pair[1]) low = middle + 1;
            else high = middle;
        }
        piles[low] = { pair, before: piles[low - 1] };
    }
    const run = [];
    for (let top = piles.at(-1); top; top = /** @type {typeof top} */ (top.before))
        run.push(top.pair);
    return run.reverse();
}

/**
 * Where each line is, or -1 for one that is there twice.
 * @param {string[]} lines
 * @param {number} start
 * @param {number} end
 */
function places(lines, start, end) {
    /** @type {Map<string, number>} */
    const found = new Map();
    for (let i = start; i < end; i++) found.set(lines[i], found.has(lines[i]) ? -1 : i);
    return found;
}

/**
 * For each line of `from`, its place in `to`, or -1. A screenplay is mostly blank lines and names,
 * so this is a patience diff: it pins the lines that each text has only once, and works between.
 * @param {string[]} from
 * @param {string[]} to
 */
export function matchLines(from, to) {
    const matches = new Int32Array(from.length).fill(-1);
    const stretches = [[0, from.length, 0, to.length]];
    for (let stretch = stretches.pop(); stretch; stretch = stretches.pop()) {
        let [a, aEnd, b, bEnd] = stretch;
        while (a < aEnd && b < bEnd && from[a] === to[b]) matches[a++] = b++;
        while (a < aEnd && b < bEnd && from[aEnd - 1] === to[bEnd - 1]) matches[--aEnd] = --bEnd;
        const theirs = places(to, b, bEnd);
        /** @type {[number, number][]} */
        const pairs = [...places(from, a, aEnd)].map(([line, i]) => [i, theirs.get(line) ?? -1]);
        const pins = longestRise(pairs.filter(([i, k]) => i >= 0 && k >= 0));
        for (const [i, k] of pins) {
            matches[i] = k;
            stretches.push([a, i, b, k]);
            [a, b] = [i + 1, k + 1];
        }
        if (pins.length) stretches.push([a, aEnd, b, bEnd]);
    }
    return matches;
}

/** @param {string} line */
function wordsOf(line) {
    return new Set(line.toLowerCase().match(/[\p{L}\p{N}]+/gu));
}

/**
 * A function from a row of `from` to the row of `to` that it has become. A rewritten line becomes
 * the new one nearby that shares most words with it, and a deleted line the one that followed it.
 * @param {string[]} from
 * @param {string[]} to
 */
export function followRows(from, to) {
    const reach = 40;
    const matches = matchLines(from, to);
    return (/** @type {number} */ row) => {
        if (row < 0 || row >= from.length) return -1;
        if (matches[row] >= 0) return matches[row];
        let [before, after] = [row, row];
        while (before >= 0 && matches[before] < 0) before--;
        while (after < from.length && matches[after] < 0) after++;
        const first = (matches[before] ?? -1) + 1;
        const end = matches[after] ?? to.length;
        const words = wordsOf(from[row]);
        let best = Math.min(first + row - before - 1, Math.max(first, end - 1), to.length - 1);
        const shared = (/** @type {number} */ i) =>
            [...wordsOf(to[i])].filter((word) => words.has(word)).length;
        let most = shared(best);
        const stop = Math.min(end, best + reach);
        for (let i = Math.max(first, best - reach); i < stop; i++)
            if (shared(i) > most) [best, most] = [i, shared(i)];
        return best;
    };
}

/** @typedef {{base: string[], mine: string[], theirs: string[], row: number}} Stretch */

/**
 * Cuts three versions into stretches, at the lines that neither side has changed. `row` is where a
 * stretch starts in `mine`.
 * @param {string[]} base
 * @param {string[]} mine
 * @param {string[]} theirs
 */
export function alignThree(base, mine, theirs) {
    const [inMine, inTheirs] = [matchLines(base, mine), matchLines(base, theirs)];
    /** @type {Stretch[]} */
    const stretches = [];
    let [b, m, t] = [0, 0, 0];
    const cutAt = (/** @type {number[]} */ [bEnd, mEnd, tEnd]) => {
        if (bEnd > b || mEnd > m || tEnd > t)
            stretches.push({
                base: base.slice(b, bEnd),
                mine: mine.slice(m, mEnd),
                theirs: theirs.slice(t, tEnd),
                row: m,
            });
        [b, m, t] = [bEnd, mEnd, tEnd];
    };
    for (let i = 0; i < base.length; i++) {
        if (inMine[i] < 0 || inTheirs[i] < 0) continue;
        cutAt([i, inMine[i], inTheirs[i]]);
        cutAt([i + 1, inMine[i] + 1, inTheirs[i] + 1]);
    }
    cutAt([base.length, mine.length, theirs.length]);
    return stretches;
}

/**
 * @param {string[]} a
 * @param {string[]} b
 */
export function sameLines(a, b) {
    return a.length === b.length && a.every((line, i) => line === b[i]);
}
