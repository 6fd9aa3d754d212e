/* Keeps the store up with the server, and tells the server what the page is looking at. */
import { ask } from "./api.js";
import { carryFrame, makeCut, sceneAt } from "./cut.js";
import { store, update, watch } from "./store.js";

const retryMs = 1500;

/** @type {{cut: Cut, frame: number, to: number} | null} Whence the playhead was last carried. */
let carried = null;

/**
 * A cut that is still growing may lack the playhead's line. So the playhead is carried afresh each
 * time, unless it has been moved since.
 * @param {Cut} cut
 */
function frameIn(cut) {
    if (!store.cut) return store.frame;
    const unsettled = store.cut.scenesLeft && carried?.to === store.frame ? carried : null;
    if (!unsettled && cut.number === store.cut.number) return store.frame;
    const from = unsettled ?? { cut: store.cut, frame: store.frame };
    carried = { ...from, to: carryFrame(from.cut, from.frame, cut) };
    return carried.to;
}

/**
 * @param {{number: number, scenesLeft: number} | null} cut
 * @param {ServerState} state
 */
function isCurrent(cut, state) {
    return state.cut === (cut?.number ?? 0) && state.scenesLeft === (cut?.scenesLeft ?? 0);
}

/**
 * A cut, its reels and the playhead change together, so nothing sees one without the others.
 * @param {ServerState} state
 */
async function adopt(state) {
    /** @type {[SentCut | null, BuildReport | null, Library]} */
    const [sent, report, library] = await Promise.all([
        isCurrent(store.cut, state) ? null : ask("GET", "cut"),
        state.report === (store.report?.number ?? 0) ? store.report : ask("GET", "report"),
        store.library ?? ask("GET", "library"),
    ]);
    if (sent && !isCurrent(sent, state)) return; // A newer state is already waiting.
    const cut = sent ? makeCut(sent) : store.cut;
    const frame = sent && cut ? frameIn(cut) : store.frame;
    update({ state, cut, report, library, frame, connected: true });
}

/** Each request is answered when the state has changed. */
export async function followServer() {
    for (;;) {
        try {
            const known = store.connected ? (store.state?.version ?? -1) : -1;
            await adopt(await ask("GET", `state?after=${known}`));
        } catch (fault) {
            console.warn(fault);
            update({ connected: false });
            await new Promise((resume) => setTimeout(resume, retryMs));
        }
    }
}

/**
 * The people whom the cast panel shows: those in the scene, and the one that it is open on.
 * @param {Cut} cut
 */
export function peopleShown(cut) {
    const most = 6;
    const present = (sceneAt(cut, store.frame).cast ?? []).slice(0, most);
    return !store.person || present.includes(store.person)
        ? present
        : [...present.slice(0, most - 1), store.person];
}

export function reportWants() {
    let told = "";
    let sending = Promise.resolve();
    watch(["cut", "frame", "panel", "person"], () => {
        if (!store.cut) return;
        const people = store.panel === "cast" ? peopleShown(store.cut) : [];
        const wants = { scene: sceneAt(store.cut, store.frame).number, people };
        if (JSON.stringify(wants) === told) return;
        told = JSON.stringify(wants);
        // In turn, so that the last to be sent is the last to arrive.
        sending = sending.then(() => ask("PUT", "wants", wants)).catch(console.warn);
    });
}
