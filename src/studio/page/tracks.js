/* A cut laid out for the timeline: its tracks, and the clips in each. */
import { colourOf } from "./cut.js";
import { cueInWords, deedOf, headingOf, nameOf, sizeNames } from "./words.js";

/**
 * @typedef {object} Clip
 * @property {number} startFrame
 * @property {number} endFrame
 * @property {string} kind
 * @property {string} lead In bold, before its text.
 * @property {string} text
 * @property {string} label The whole of it, to be read out.
 * @property {number} [lane]
 * @property {string} [colour]
 * @property {string} [panel] The one that changes it.
 * @property {string} [person]
 *
 * @typedef {{name: string, lanes: number, clips: Clip[]}} Track
 */

/** @type {Record<string, string>} Any other type of cue is acting. */
const trackNames = {
    line: "Lines",
    caption: "Lines",
    float: "Effects",
    drift: "Effects",
    sound: "Effects",
    music: "Effects",
    expression: "Faces",
};

/**
 * @param {Cut} cut
 * @param {Cue} cue
 * @returns {Clip}
 */
function clipOfCue(cut, cue) {
    return {
        startFrame: cue.startFrame,
        endFrame: cue.endFrame,
        kind: cue.type,
        lead: cue.type === "line" ? nameOf(cut, cue.character ?? "") : "",
        text: deedOf(cue),
        label: cueInWords(cut, cue),
        colour: colourOf(cut, cue.character),
        panel: cue.type === "float" ? "float" : cue.type === "line" ? "cast" : undefined,
        person: cue.character,
    };
}

/**
 * @param {Cut} cut
 * @param {Shot} shot
 * @returns {Clip}
 */
function clipOfShot(cut, { startFrame, endFrame, size, subjects = [], asked }) {
    const text = subjects.map((id) => nameOf(cut, id)).join(", ");
    const [kind, label] = [asked ? "asked-shot" : "shot", `${sizeNames[size]}: ${text}`];
    return { startFrame, endFrame, kind, lead: size, text, label, panel: "shot" };
}

/**
 * Each clip goes in the first lane that is free, or else cuts short the one that would end soonest.
 * @param {string} name
 * @param {number} mostLanes
 * @param {Clip[]} clips
 * @returns {Track}
 */
function track(name, mostLanes, clips) {
    /** @type {Clip[]} */
    const lasts = [];
    for (const clip of clips.sort((a, b) => a.startFrame - b.startFrame)) {
        const ends = lasts.map((last) => Math.max(last.endFrame, last.startFrame + 1));
        clip.lane = ends.findIndex((end) => end <= clip.startFrame);
        if (clip.lane < 0 && lasts.length < mostLanes) {
            clip.lane = lasts.length;
        } else if (clip.lane < 0) {
            clip.lane = ends.indexOf(Math.min(...ends));
            lasts[clip.lane].endFrame = clip.startFrame;
        }
        lasts[clip.lane] = clip;
    }
    return { name, lanes: lasts.length, clips };
}

/** @param {Cut} cut */
export function tracksOf(cut) {
    // A paragraph of action is shown by the cues that were read from it, where there are any.
    const cues = cut.scenes.flatMap((scene) => {
        const played = new Set(scene.cues.map((cue) => cue.from));
        return scene.cues.filter((cue) => cue.type !== "action" || !played.has(cue.id));
    });
    const cueTrack = (/** @type {string} */ name, /** @type {number} */ mostLanes) => {
        const own = cues.filter((cue) => (trackNames[cue.type] ?? "Acting") === name);
        return track(
            name,
            mostLanes,
            own.map((cue) => clipOfCue(cut, cue)),
        );
    };
    const scenes = cut.scenes.map((scene) => {
        const [lead, text] = [String(scene.number), headingOf(scene)];
        const { startFrame, endFrame } = scene;
        return { startFrame, endFrame, kind: "scene", lead, text, label: `Scene ${lead}: ${text}` };
    });
    return [
        track("Scenes", 1, scenes),
        track(
            "Shots",
            1,
            cut.shots.map((shot) => clipOfShot(cut, shot)),
        ),
        cueTrack("Lines", 2),
        cueTrack("Acting", 2),
        cueTrack("Faces", 1),
        cueTrack("Effects", 2),
    ].filter((each) => each.clips.length);
}
