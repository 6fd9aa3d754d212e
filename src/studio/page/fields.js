/* The controls that panels are made of. Each has a `data-key`, by which it keeps the focus. */
import { el } from "./dom.js";
import { spelt } from "./words.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {{value: string, text: Child | Child[], title?: string, colour?: string}} Choice */

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function group(title, ...children) {
    return el("fieldset", {}, el("legend", {}, title), ...children);
}

/**
 * @param {string} title
 * @param {string} detail
 */
export function heading(title, detail) {
    return el("header", {}, el("h2", {}, title), el("p", {}, detail));
}

/**
 * @param {string} label
 * @param {string} value
 * @param {[value: string, text: string][]} options
 * @param {(value: string) => void} change
 */
export function menu(label, value, options, change) {
    const listed = options.some(([each]) => each === value);
    const select = el("select", { "data-key": label });
    select.addEventListener("change", () => change(select.value));
    for (const [each, text] of listed ? options : [[value, spelt(value)], ...options])
        select.append(el("option", { value: each, selected: each === value }, text));
    return el("label", { class: "field" }, el("span", {}, label), select);
}

/**
 * @param {string} label
 * @param {number} value
 * @param {Schema & {step: number, unit?: string}} range
 * @param {(value: number) => void} change
 */
export function slider(
    label,
    value,
    { minimum = 0, maximum = 1, step, unit, description },
    change,
) {
    const reading = el("span", { class: "reading", "aria-hidden": "true" });
    const input = el("input", { type: "range", min: minimum, max: maximum, step, value });
    const show = (/** @type {number} */ now) => {
        reading.textContent = `${now.toFixed(step < 1 ? 2 : 0)}${unit ? ` ${unit}` : ""}`;
        input.style.setProperty("--share", String((now - minimum) / (maximum - minimum)));
    };
    show(value);
    input.dataset.key = label;
    input.addEventListener("input", () => show(input.valueAsNumber));
    input.addEventListener("change", () => change(input.valueAsNumber));
    return el(
        "label",
        { class: "field slider", title: description },
        el("span", {}, label),
        input,
        reading,
    );
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} change
 */
export function toggle(label, checked, change) {
    const input = el("input", { type: "checkbox", role: "switch", checked, "data-key": label });
    input.addEventListener("change", () => change(input.checked));
    return el("label", { class: "toggle" }, input, label);
}

/**
 * @param {string} label
 * @param {string} value
 * @param {(value: string) => void} change
 */
export function swatch(label, value, change) {
    const input = el("input", {
        type: "color",
        value: value.slice(0, 7),
        "data-key": `${label} colour`,
    });
    input.setAttribute("aria-label", `${label} colour`);
    input.addEventListener("change", () => change(input.value.toUpperCase()));
    return el("label", { class: "swatch" }, input, label);
}

/**
 * A row of buttons of which one, or with "checkbox" any number, are chosen.
 * @param {"radio" | "checkbox"} type
 * @param {string} name Also its class.
 * @param {Choice[]} choices
 * @param {string[]} chosen
 * @param {(chosen: string[]) => void} change
 */
export function picker(type, name, choices, chosen, change) {
    const row = el("div", { class: `picker ${name}` });
    for (const { value, text, title, colour } of choices) {
        const checked = chosen.includes(value);
        const input = el("input", {
            type,
            name,
            value,
            checked,
            "aria-label": title,
            "data-key": `${name} ${value}`,
        });
        const label = el("label", { title }, input, ...[text].flat());
        label.style.setProperty("--hue", colour ?? null);
        row.append(label);
    }
    row.addEventListener("change", () => {
        const inputs = [...row.querySelectorAll("input")];
        change(inputs.filter((input) => input.checked).map((input) => input.value));
    });
    return row;
}

/**
 * @param {string} text
 * @param {() => void} click
 * @param {boolean} enabled
 */
export function button(text, click, enabled = true) {
    return el("button", { type: "button", click, disabled: !enabled, "data-key": text }, text);
}
