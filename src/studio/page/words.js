/* How times, ids and cues are put into words. */

/**
 * 1:05, or 1:02:05.
 * @param {number} seconds
 */
export function clock(seconds) {
    const whole = Math.floor(seconds + 1e-6);
    const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
    const padded = (/** @type {number} */ part) => String(part).padStart(2, "0");
    return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(whole % 60)}`;
}

/**
 * "Facial hair" for facialHair, and "Peaked cap" for peaked-cap.
 * @param {string} id
 */
export function spelt(id) {
    const words = id
        .replace(/[-_]/g, " ")
        .replace(/(?<=[a-z])[A-Z]/g, (c) => ` ${c.toLowerCase()}`);
    return words.charAt(0).toUpperCase() + words.slice(1);
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function counted(number, noun) {
    return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * A character's name, or a prop's.
 * @param {Outline} cut
 * @param {string} id
 */
export function nameOf(cut, id) {
    return cut.characters.find((person) => person.id === id)?.name ?? spelt(id);
}

/** @param {Scene} scene */
export function headingOf(scene) {
    return scene.heading ?? spelt(scene.set ?? scene.id).toUpperCase();
}

/** @type {Record<string, string>} */
export const sizeNames = {
    ECU: "Extreme close-up",
    CU: "Close-up",
    MCU: "Medium close-up",
    MS: "Medium shot",
    MLS: "Medium long shot",
    LS: "Long shot",
    ELS: "Extreme long shot",
};

/**
 * What a cue does, without who does it: "salute", "walk to shelf".
 * @param {Cue} cue
 */
export function deedOf(cue) {
    if (cue.text) return cue.text.replace(/\n\n+/g, " · ").replace(/\s+/g, " ");
    if (cue.type === "float") return cue.heightM ? `float ${cue.heightM} m` : "float";
    const deed = cue[cue.type === "prop" || cue.type === "use" ? "action" : cue.type] ?? cue.type;
    const words = cue.state
        ? [cue.prop, cue.state]
        : [
              deed,
              cue.prop ?? cue.element,
              cue.to && `to ${cue.to}`,
              cue.target && `→ ${cue.target}`,
          ];
    return words.filter(Boolean).join(" ").replace(/[-_]/g, " ");
}

/**
 * @param {Outline} cut
 * @param {Cue} cue
 */
export function cueInWords(cut, cue) {
    return cue.character ? `${nameOf(cut, cue.character)}: ${deedOf(cue)}` : deedOf(cue);
}

/**
 * "Float changed, at 0:34". The library's own sentence has the ids and the values.
 * @param {Cut} cut
 * @param {Change} change
 */
export function changeInWords(cut, { kind, action, scene, id = "", before, after, why }) {
    if (kind === "character" && before && after) {
        const differs = (/** @type {string} */ key) =>
            JSON.stringify(before[key]) !== JSON.stringify(after[key]);
        const parts = ["look", "voice"].filter(differs).join(" and ");
        return parts ? `${nameOf(cut, id)}'s ${parts} changed` : `${nameOf(cut, id)} changed`;
    }
    // The ids of an edit that no longer applies may since have been given to other cues.
    const place = why || !after ? undefined : cut.scenes.find((each) => each.id === scene);
    const span =
        kind === "shot"
            ? place?.shots.find((shot) => shot.asked === id)
            : place?.cues.find((cue) => kind === "cue" && cue.id === id);
    const what = spelt(String((after ?? before)?.type ?? kind));
    return `${what} ${action}${span ? `, at ${clock(span.startFrame / cut.fps)}` : ""}`;
}
