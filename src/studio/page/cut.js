/* Questions about a cut: what is on at a frame, and which frame a row of its script is. */
import { followRows } from "./diff.js";
import { transcribe } from "./transcript.js";

/**
 * Each lasts until the next begins, so that one is always lit.
 * @param {Scene} scene
 * @param {Transcript} script
 */
function beatsOf(scene, script) {
    /** @type {Beat[]} */
    const beats = [undefined, ...scene.cues.filter((cue) => !cue.from)]
        .map((cue) => {
            const { startFrame, endFrame } = cue ?? scene;
            return { cue, row: script.rowOf(cue ?? scene), startFrame, endFrame };
        })
        .filter((beat) => beat.row >= 0 || !beat.cue)
        .sort((a, b) => a.startFrame - b.startFrame);
    for (const [i, beat] of beats.entries())
        beat.endFrame = beats[i + 1]?.startFrame ?? scene.endFrame;
    return beats;
}

/**
 * @param {SentCut} sent
 * @returns {Cut}
 */
export function makeCut(sent) {
    const { scenes } = sent.outline;
    for (const scene of scenes)
        for (const thing of [...scene.cues, ...scene.shots]) thing.scene = scene;
    const script = transcribe(sent);
    return {
        ...sent.outline,
        number: sent.number,
        scenesLeft: sent.scenesLeft,
        revision: sent.revision,
        wardrobe: sent.wardrobe ?? [],
        script,
        cues: scenes.flatMap((scene) => scene.cues),
        shots: scenes.flatMap((scene) => scene.shots),
        beats: scenes.flatMap((scene) => beatsOf(scene, script)),
    };
}

/**
 * The last of these to have started, or else the first.
 * @template {Span} Thing
 * @param {Thing[]} things In the order that they start.
 * @param {number} frame
 */
export function at(things, frame) {
    let [low, high] = [0, things.length];
    while (high - low > 1) {
        const middle = (low + high) >> 1;
        if (things[middle].startFrame <= frame) low = middle;
        else high = middle;
    }
    return things[low];
}

/**
 * @param {Cut} cut
 * @param {number} frame
 */
export function sceneAt(cut, frame) {
    return at(cut.scenes, frame);
}

/**
 * @param {Span} span
 * @param {number} frame
 */
export function covers(span, frame) {
    return span.startFrame <= frame && frame < span.endFrame;
}

/** @param {string} kind */
function leadsIn(kind) {
    return kind === "character" || kind === "parenthetical";
}

/**
 * The first and last rows of a beat, with the name and any parenthetical above a speech.
 * @param {Cut} cut
 * @param {Beat} beat
 */
export function rowsOf({ script: { kinds } }, beat) {
    let [first, last] = [beat.row, beat.row];
    while (leadsIn(kinds[first - 1])) first--;
    while (last + 1 < kinds.length && kinds[last + 1] === kinds[beat.row]) last++;
    return [first, last];
}

/**
 * The beat that a row belongs to, or else the next in the script.
 * @param {Cut} cut
 * @param {number} row
 */
export function beatOfRow(cut, row) {
    return (
        cut.beats.find((beat) => beat.row === row) ??
        cut.beats.find((beat) => rowsOf(cut, beat)[1] >= row) ??
        cut.beats[cut.beats.length - 1]
    );
}

/**
 * The frame of a new cut that is the same moment of the same line, or the start of that line if
 * it has been rewritten.
 * @param {Cut} old
 * @param {number} frame
 * @param {Cut} cut
 */
export function carryFrame(old, frame, cut) {
    const was = at(old.beats, frame);
    const row = followRows(old.script.lines, cut.script.lines)(was.row);
    if (row < 0) return Math.min(frame, cut.frames - 1);
    const turn = old.beats.filter((beat) => beat.row === was.row).indexOf(was);
    const beat = cut.beats.filter((each) => each.row === row)[turn] ?? beatOfRow(cut, row);
    const offset = beat.cue?.text === was.cue?.text ? frame - was.startFrame : 0;
    const last = Math.min(Math.max(beat.endFrame - 1, beat.startFrame), cut.frames - 1);
    return Math.min(beat.startFrame + offset, last);
}

/**
 * The hue that a character is known by.
 * @param {Cut} cut
 * @param {string | undefined} id
 */
export function colourOf(cut, id) {
    return cut.characters.find((person) => person.id === id)?.look.colors?.main;
}
