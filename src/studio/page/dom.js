/* Making elements. Text only ever becomes a text node or an attribute's value. */

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * A function is a listener for the event that its key names; false and undefined are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined | EventListener>} attributes
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
        if (typeof value === "function") element.addEventListener(name, value);
        else if (value !== false && value !== undefined)
            element.setAttribute(name, value === true ? "" : String(value));
    }
    fill(element, ...children);
    return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
    element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * One of the symbols in index.html.
 * @param {string} name
 */
export function icon(name) {
    const namespace = "http://www.w3.org/2000/svg";
    const svg = document.createElementNS(namespace, "svg");
    svg.setAttribute("class", "icon");
    svg.setAttribute("aria-hidden", "true");
    svg.appendChild(document.createElementNS(namespace, "use")).setAttribute("href", `#${name}`);
    return svg;
}

/**
 * @template {HTMLElement} [Kind=HTMLElement]
 * @param {string} id
 * @param {new () => Kind} [kind]
 */
export function byId(id, kind) {
    const element = document.getElementById(id);
    if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`the page has no #${id}`);
    return /** @type {Kind} */ (element);
}

/**
 * Sets or removes an attribute, and leaves the element untouched where it already is so.
 * @param {Element} element
 * @param {string} name
 * @param {string | undefined} value
 */
export function setAttribute(element, name, value) {
    if (element.getAttribute(name) === (value ?? null)) return;
    if (value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value);
}

/**
 * Fills an element again, and gives the focus back to the control with the same `data-key`.
 * @param {Element} element
 * @param {Child[]} children
 */
export function refill(element, ...children) {
    const focused = element.contains(document.activeElement) ? document.activeElement : null;
    fill(element, ...children);
    if (!focused) return;
    const key = CSS.escape(focused.getAttribute("data-key") ?? "");
    const heir = element.querySelector(`[data-key="${key}"]:not(:disabled)`) ?? element;
    if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}
