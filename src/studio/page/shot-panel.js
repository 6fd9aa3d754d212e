/* The shot at the playhead. */
import { at, colourOf } from "./cut.js";
import { el, icon } from "./dom.js";
import { edit } from "./editing.js";
import { button, group, heading, picker, toggle } from "./fields.js";
import { store } from "./store.js";
import { clock, nameOf, sizeNames } from "./words.js";

/**
 * A request for the shot as it is now. Even one that was asked for is given its time afresh, since
 * the compiler may have joined it to the shot before.
 * @param {Cut} cut
 * @param {Shot} shot
 */
function requestFor(cut, shot) {
    const { scene, size, subjects } = shot;
    const cue = scene.cues.find((each) => each.id === shot.cue);
    const offsetSec = cue && Number(((shot.startFrame - cue.startFrame) / cut.fps).toFixed(3));
    const miss = (/** @type {Cue} */ each) => Math.abs(each.endFrame - shot.endFrame);
    const [through] = scene.cues
        .filter((each) => each.endFrame > store.frame && each.startFrame < shot.endFrame)
        .sort((a, b) => miss(a) - miss(b));
    const time = { at: cue && { with: cue.id, offsetSec }, through: through?.id };
    return { op: "set_shot", scene: scene.id, id: shot.asked, size, subjects, ...time };
}

/**
 * @param {Cut} cut
 * @param {Shot} shot
 * @param {Library} library
 */
function form(cut, shot, library) {
    const { scene, subjects = [] } = shot;
    const change = (/** @type {object} */ fields) => edit({ ...requestFor(cut, shot), ...fields });
    const sizes = (library.schema.$defs.shot.properties.size.enum ?? []).map((value) => ({
        value,
        title: sizeNames[value],
        text: [icon(`size-${value}`), value],
    }));
    const framable = [...new Set([...(scene.cast ?? []), ...subjects, ...(scene.props ?? [])])].map(
        (id) => ({ value: id, text: nameOf(cut, id), colour: colourOf(cut, id) }),
    );
    const lengthSec = ((shot.endFrame - shot.startFrame) / cut.fps).toFixed(1);
    const place = `Shot ${scene.shots.indexOf(shot) + 1} of ${scene.shots.length}`;
    const remove = () => edit({ op: "remove_shot", scene: scene.id, id: shot.asked });
    return [
        heading(
            sizeNames[shot.size],
            `${place} · ${lengthSec} s from ${clock(shot.startFrame / cut.fps)}`,
        ),
        group(
            "Size",
            picker("radio", "sizes", sizes, [shot.size], ([size]) => change({ size })),
        ),
        group(
            "Framed on",
            picker("checkbox", "chips", framable, subjects, (ids) => change({ subjects: ids })),
        ),
        group(
            "Camera",
            toggle("Push in slowly", Boolean(shot.push), (push) => change({ push })),
        ),
        el(
            "p",
            { class: "aside" },
            shot.asked
                ? "The script or an edit asks for this shot. Skit chooses the others round it."
                : "Skit chose this shot. Change it, and it stays as you leave it.",
        ),
        shot.asked && button("Let Skit choose", remove),
    ];
}

/** @type {import("./panels.js").Panel} */
export function shotPanel(cut, library) {
    const shot = at(cut.shots, store.frame);
    return { subject: [shot], form: () => form(cut, shot, library) };
}
