/* A character's look and voice. */
import { mediaUrl } from "./api.js";
import { colourOf, sceneAt } from "./cut.js";
import { byId, el, setAttribute } from "./dom.js";
import { edit } from "./editing.js";
import { button, group, heading, menu, picker, slider, swatch } from "./fields.js";
import { seek } from "./player.js";
import { store, update } from "./store.js";
import { peopleShown } from "./sync.js";
import { counted, nameOf, spelt } from "./words.js";

/** @type {Record<string, {label: string, step: number, unit?: string}>} */
const voiceSliders = {
    pitchHz: { label: "Pitch", step: 1, unit: "Hz" },
    size: { label: "Size", step: 0.01 },
    rate: { label: "Pace", step: 0.01 },
    lilt: { label: "Lilt", step: 0.05 },
    quaver: { label: "Quaver", step: 0.05 },
};

/**
 * A part of the character's model sheet, which the class picks out.
 * @param {string} id
 * @param {"head" | "turnaround"} part
 * @param {string} alt
 */
function picture(id, part, alt) {
    const name = store.state?.portraits[id];
    const image = el("img", { "data-person": id, src: name && mediaUrl(name), alt });
    return el("span", { class: `sheet ${part}`, "data-initial": [...id][0] }, image);
}

/** Pictures arrive after the form, and must not disturb it. */
export function showPictures() {
    for (const image of byId("panel").querySelectorAll("img")) {
        const name = store.state?.portraits[image.dataset.person ?? ""];
        setAttribute(image, "src", name && mediaUrl(name));
    }
}

/**
 * @param {Person} person
 * @param {Wear[]} wardrobe
 * @param {Schema} schema
 */
function lookGroups({ id: character, look }, wardrobe, { $defs }) {
    const menus = Object.entries($defs.look.properties).flatMap(([kind, { description }]) => {
        const ids = wardrobe.filter((row) => row.kind === kind).map((row) => row.id);
        if (!ids.length) return [];
        const choices = new Set(
            description?.includes("or none") ? ["none", ...ids.sort()] : ids.sort(),
        );
        return menu(
            spelt(kind),
            String(look[kind] ?? "none"),
            [...choices].map((id) => [id, spelt(id)]),
            (id) => edit({ op: "set_look", character, [kind]: id }),
        );
    });
    const swatches = Object.entries(look.colors ?? {}).map(([part, value]) =>
        swatch(spelt(part), value, (colour) =>
            edit({ op: "set_look", character, colors: { [part]: colour } }),
        ),
    );
    return [
        group("Look", el("div", { class: "pairs" }, ...menus)),
        group("Colours", el("div", { class: "swatches" }, ...swatches)),
    ];
}

/**
 * @param {Person} person
 * @param {Cue[]} lines
 * @param {Library} library
 */
function voiceGroup({ id: character, voice }, lines, { voices, schema }) {
    const change = (/** @type {object} */ fields) =>
        edit({ op: "set_voice", character, ...fields });
    const hear = () => {
        seek((lines.find((line) => line.endFrame > store.frame) ?? lines[0]).startFrame);
        update({ playing: true });
    };
    return group(
        "Voice",
        menu(
            "Actor",
            String(voice.name),
            voices.map(({ id, description }) => [id, description.replace(/\.$/, "")]),
            (name) => change({ name }),
        ),
        ...Object.entries(voiceSliders).map(([key, { label, ...range }]) =>
            slider(
                label,
                Number(voice[key] ?? 0),
                { ...schema.$defs.voice.properties[key], ...range },
                (value) => change({ [key]: value }),
            ),
        ),
        button("Hear their next line", hear, lines.length > 0),
    );
}

/**
 * @param {Cut} cut
 * @param {Person} person
 * @param {string[]} shown
 * @param {Library} library
 */
function form(cut, person, shown, library) {
    const choose = (/** @type {string} */ id) => update({ person: id });
    const faces = shown.map((id) => ({
        value: id,
        title: nameOf(cut, id),
        text: picture(id, "head", ""),
        colour: colourOf(cut, id),
    }));
    const lines = cut.cues.filter((cue) => cue.type === "line" && cue.character === person.id);
    const everyone = [...cut.characters].sort((a, b) => a.name.localeCompare(b.name));
    return [
        el(
            "div",
            { class: "who" },
            heading(person.name, counted(lines.length, "line")),
            picker("radio", "faces", faces, [person.id], ([id]) => choose(id)),
        ),
        everyone.length > shown.length &&
            menu(
                "Who",
                person.id,
                everyone.map(({ id, name }) => [id, name]),
                choose,
            ),
        picture(person.id, "turnaround", `${person.name}, from four sides`),
        ...lookGroups(person, [...library.wardrobe, ...cut.wardrobe], library.schema),
        voiceGroup(person, lines, library),
    ];
}

/** @type {import("./panels.js").Panel} */
export function castPanel(cut, library) {
    const named = (/** @type {string | undefined} */ id) =>
        cut.characters.find((each) => each.id === id);
    const person =
        named(store.person) ?? named(sceneAt(cut, store.frame).cast?.[0]) ?? cut.characters[0];
    if (!person)
        return { subject: [], form: () => [heading("Nobody", "This film has no characters.")] };
    const shown = peopleShown(cut);
    return { subject: [person, shown.join()], form: () => form(cut, person, shown, library) };
}
