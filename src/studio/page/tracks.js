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
 * @property {"upper" | "lower"} [half] Of the track, where it has to share.
 * @property {string} [colour]
 * @property {string} [panel] The one that changes it.
 * @property {string} [person]
 *
 * @typedef {{name: string, clips: Clip[]}} Track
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
 * Two clips at once share the track's height, and a third cuts short the one that would end first.
 * @param {string} name
 * @param {Clip[]} clips
 * @returns {Track}
 */
function track(name, clips) {
    /** @type {Clip[]} */
    let open = [];
    for (const clip of clips.sort((a, b) => a.startFrame - b.startFrame)) {
        open = open
            .filter((each) => Math.max(each.endFrame, each.startFrame + 1) > clip.startFrame)
            .sort((a, b) => b.endFrame - a.endFrame);
        const [kept, cut] = open;
        if (cut) cut.endFrame = clip.startFrame;
        if (kept) {
            kept.half ??= "upper";
            clip.half = kept.half === "upper" ? "lower" : "upper";
        }
        open = kept ? [kept, clip] : [clip];
    }
    return { name, clips };
}

/** @param {Cut} cut */
export function tracksOf(cut) {
    // A paragraph of action is shown by the cues that were read from it, where there are any.
    const cues = cut.scenes.flatMap((scene) => {
        const played = new Set(scene.cues.map((cue) => cue.from));
        return scene.cues.filter((cue) => cue.type !== "action" || !played.has(cue.id));
    });
    const cueTrack = (/** @type {string} */ name) => {
        const own = cues.filter((cue) => (trackNames[cue.type] ?? "Acting") === name);
        return track(
            name,
            own.map((cue) => clipOfCue(cut, cue)),
        );
    };
    const scenes = cut.scenes.map((scene) => {
        const [lead, text] = [String(scene.number), headingOf(scene)];
        const { startFrame, endFrame } = scene;
        return { startFrame, endFrame, kind: "scene", lead, text, label: `Scene ${lead}: ${text}` };
    });
    return [
        track("Scenes", scenes),
        track(
            "Shots",
            cut.shots.map((shot) => clipOfShot(cut, shot)),
        ),
        cueTrack("Lines"),
        cueTrack("Acting"),
        cueTrack("Faces"),
        cueTrack("Effects"),
    ].filter((each) => each.clips.length);
}
