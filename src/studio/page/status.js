/* What the studio is doing and what has gone wrong, in the title bar and over the film. */
import { ask, mediaUrl } from "./api.js";
import { byId, el } from "./dom.js";
import { store, watch } from "./store.js";
import { complain, say } from "./toast.js";

const kindNames = { fdx: "Final Draft", episode: "Episode", timeline: "Timeline" };

/** Whether to download the film as soon as it is whole. */
let downloadWanted = false;

/** @param {Work} work */
function workInWords({ job, stage, scene }) {
    if (stage === "voices" || stage === "Piper") return "Recording voices";
    if (job === "film") return scene ? `Rendering scene ${scene}` : "Rendering the film";
    return { compile: "Directing", portrait: "Drawing the cast", check: "Checking the cuts" }[job];
}

/**
 * @param {Work | null | undefined} work
 * @param {boolean} failed
 */
function moodAndWords(work, failed) {
    const { state, report, cut, connected } = store;
    if (!connected) return ["fault", "The studio has stopped"];
    if (work) return ["busy", workInWords(work)];
    if (failed) return ["fault", "Stopped by an error"];
    if (state?.reels[0]) return ["ready", "Up to date"];
    const unwritten = state?.kind === "fountain" && report && !cut && !report.text?.trim();
    return unwritten ? ["ready", "Write a scene, then save"] : ["busy", "Starting"];
}

function showWork() {
    const { state, report, cut, connected } = store;
    const work = connected ? state?.work : undefined;
    const fault = report?.diagnostics.find((note) => note.severity === "error");
    const failed = fault && work?.job !== "compile";
    const [mood, words] = moodAndWords(work, Boolean(failed));
    byId("status").dataset.mood = mood;
    for (const label of [byId("status-words"), byId("curtain-words")])
        if (label.textContent !== words) label.textContent = words;
    for (const bar of document.querySelectorAll("progress")) {
        bar.hidden = mood !== "busy";
        if (work?.stage) bar.value = work.share;
        else bar.removeAttribute("value");
    }
    byId("curtain").hidden = !store.waiting;
    byId("fault").hidden = connected && !failed;
    byId("again").hidden = !connected;
    byId("fault-words").textContent = !connected
        ? "The studio has stopped, so nothing here can be saved. Copy any changes before you leave."
        : `${cut && !store.waiting ? "This is the last good film. " : ""}Error: ${fault?.message}.`;
}

function showNames() {
    const { state, cut, unsaved } = store;
    if (!state) return;
    const title = cut?.title ?? state.name;
    document.title = `${unsaved ? "• " : ""}${title} · Skit`;
    byId("title").textContent = title;
    byId("file").textContent = state.name;
    byId("save").hidden = state.kind !== "fountain";
    byId("save").classList.toggle("primary", unsaved);
    byId("standing").textContent =
        state.kind !== "fountain"
            ? `${kindNames[state.kind]} · read only`
            : unsaved
              ? "Not saved"
              : state.revision
                ? "Saved"
                : "Not on disk";
}

function downloadIfReady() {
    const { state } = store;
    byId("download").setAttribute("aria-busy", String(downloadWanted));
    if (!downloadWanted || !state?.reels[0] || state.work?.job === "compile") return;
    const name = state.name.replace(/(\.episode|\.timeline)?\.[^.]*$/i, ".mp4");
    el("a", { href: mediaUrl(state.reels[0]), download: name }).click();
    downloadWanted = false;
    downloadIfReady();
}

export function download() {
    downloadWanted = !downloadWanted;
    downloadIfReady();
    if (downloadWanted) say("The film will download as soon as it is whole.");
}

export function renderAgain() {
    ask("POST", "rebuild").catch(complain("Nothing was rendered"));
}

export function startStatus() {
    watch(["state", "report", "connected", "waiting"], showWork);
    watch(["state", "cut", "unsaved"], showNames);
    watch(["state"], downloadIfReady);
    byId("download").addEventListener("click", download);
    byId("again").addEventListener("click", renderAgain);
}
