/* The float at the playhead, or the nearest in its scene. */
import { at, colourOf, covers, sceneAt } from "./cut.js";
import { el } from "./dom.js";
import { edit } from "./editing.js";
import { button, group, heading, menu, picker, slider, toggle } from "./fields.js";
import { seek } from "./player.js";
import { store } from "./store.js";
import { clock, cueInWords, nameOf, spelt } from "./words.js";

/** The schema allows minutes, which would leave the slider no room for seconds. */
const longestSec = 20;

/**
 * @param {Cut} cut
 * @param {Cue} cue
 * @param {Record<string, Schema>} schema
 */
function controls(cut, cue, schema) {
    const { scene } = cue;
    const change = (/** @type {object} */ fields) =>
        edit({ op: "set_float", scene: scene.id, id: cue.id, ...fields });
    const lengthSec = Number(((cue.endFrame - cue.startFrame) / cut.fps).toFixed(2));
    const landings = (schema.landing.enum ?? []).map((value) => ({ value, text: spelt(value) }));
    const everyone = scene.cast ?? [];
    const people = everyone.map((id) => ({
        value: id,
        text: nameOf(cut, id),
        colour: colourOf(cut, id),
    }));
    /** @type {[string, string][]} */
    const ends = scene.cues
        .slice(scene.cues.indexOf(cue) + 1)
        .filter((each) => !each.from || each.type === "sound" || each.id === cue.until)
        .map((each) => [
            each.id,
            `At ${clock(each.startFrame / cut.fps)} · ${cueInWords(cut, each)}`,
        ]);
    const seconds = { ...schema.durationSec, minimum: 1, maximum: Math.max(longestSec, lengthSec) };
    return [
        group(
            "Rise",
            slider(
                "Height",
                cue.heightM ?? 0,
                { ...schema.heightM, step: 0.05, unit: "m" },
                (heightM) => change({ heightM }),
            ),
        ),
        group(
            "Landing",
            picker("radio", "segments", landings, [cue.landing ?? ""], ([landing]) =>
                change({ landing }),
            ),
            menu("When", cue.until ?? "", [["", "After a time"], ...ends], (until) =>
                change(until ? { until } : { durationSec: lengthSec }),
            ),
            !cue.until &&
                slider("Time", lengthSec, { ...seconds, step: 0.25, unit: "s" }, (durationSec) =>
                    change({ durationSec }),
                ),
        ),
        group(
            "Who floats",
            picker("checkbox", "chips", people, cue.characters ?? everyone, (ids) =>
                change({ characters: ids.length === everyone.length ? [] : ids }),
            ),
            toggle("Loose props too", Boolean(cue.props), (props) => change({ props })),
        ),
        button("Remove this float", () => change({ remove: true })),
    ];
}

/** @type {import("./panels.js").Panel} */
export function floatPanel(cut, library) {
    const floats = sceneAt(cut, store.frame).cues.filter((each) => each.type === "float");
    /** @type {Cue | undefined} */
    const cue = at(floats, store.frame);
    const afloat = cue && covers(cue, store.frame);
    const here = at(cut.beats, store.frame).cue;
    const form = () => {
        const add = () => edit({ op: "set_float", scene: here?.scene.id, at: { with: here?.id } });
        const adder = !afloat && button("Add a float at the playhead", add, Boolean(here));
        if (!cue)
            return [
                heading("No float", "Everybody stays on the floor in this scene."),
                el(
                    "p",
                    { class: "aside" },
                    "Write “Everyone floats.” in the script, or add one here.",
                ),
                adder,
            ];
        const schema = library.schema.$defs.cue.oneOf.find(
            (kind) => kind.properties.type.const === "float",
        );
        const times = [cue.startFrame, cue.endFrame].map((frame) => clock(frame / cut.fps));
        return [
            heading("Float", `From ${times[0]} to ${times[1]}`),
            !afloat && button("Go to it", () => seek(cue.startFrame)),
            ...controls(cut, cue, schema?.properties ?? {}),
            adder,
        ];
    };
    return { subject: [cue, afloat, afloat || here], form };
}
