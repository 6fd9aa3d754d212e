/* All that the parts of the page share. Each part watches the fields that it shows. */

export const store = {
    /** @type {ServerState | null} */
    state: null,
    /** @type {Cut | null} The last that compiled. */
    cut: null,
    /** @type {BuildReport | null} On the last attempt, which may have failed. */
    report: null,
    /** @type {Library | null} */
    library: null,
    connected: true,
    /** The script has changes that are not saved. */
    unsaved: false,
    /** The playhead, from the film's start. */
    frame: 0,
    /** The film plays, or will once its scene is rendered. */
    playing: false,
    /** The scene at the playhead is not rendered yet. */
    waiting: false,
    /** The panel that is open, or "". */
    panel: "",
    /** The character in the cast panel. */
    person: "",
    /** Edits that the server has still to answer. */
    editsUnderWay: 0,
};

/** @type {{keys: string[], react: () => void}[]} */
const watchers = [];

/**
 * Reacts now, and after each change to one of these fields.
 * @param {(keyof typeof store)[]} keys
 * @param {() => void} react
 */
export function watch(keys, react) {
    watchers.push({ keys, react });
    react();
}

/** @param {Partial<typeof store>} fields */
export function update(fields) {
    const keys = /** @type {(keyof typeof store)[]} */ (Object.keys(fields));
    const changed = keys.filter((key) => store[key] !== fields[key]);
    Object.assign(store, fields);
    for (const watcher of watchers)
        if (changed.some((key) => watcher.keys.includes(key))) watcher.react();
}
