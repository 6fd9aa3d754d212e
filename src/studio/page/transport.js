/* The controls under the film, and the subtitles over it. */
import { at, covers, sceneAt } from "./cut.js";
import { byId, fill, icon } from "./dom.js";
import { mute, seek, togglePlay } from "./player.js";
import { store, watch } from "./store.js";
import { clock, headingOf } from "./words.js";

const scrubber = byId("scrubber", HTMLInputElement);

/**
 * To the start of the next of these, or back to the start of this one or the one before.
 * @param {"beats" | "shots" | "scenes"} list
 * @param {1 | -1} direction
 */
export function skip(list, direction) {
    if (!store.cut) return;
    /** @type {Span[]} */
    const spans = store.cut[list];
    // A film that is playing has moved on a little between two presses.
    const slack = store.playing ? store.cut.fps / 2 : 0;
    const span =
        direction > 0
            ? spans.find((each) => each.startFrame > store.frame)
            : spans.findLast((each) => each.startFrame < store.frame - slack);
    if (span) seek(span.startFrame);
}

/**
 * @param {string} id
 * @param {string} text
 */
function write(id, text) {
    if (byId(id).textContent !== text) byId(id).textContent = text;
}

function showPlayhead() {
    const { cut, frame } = store;
    scrubber.disabled = !cut;
    if (!cut) return;
    const scene = sceneAt(cut, frame);
    const [now, whole] = [clock(frame / cut.fps), clock(cut.frames / cut.fps)];
    scrubber.max = String(cut.frames - 1);
    scrubber.value = String(frame);
    scrubber.style.setProperty("--share", String(frame / Math.max(cut.frames - 1, 1)));
    scrubber.setAttribute("aria-valuetext", `${now} of ${whole}`);
    write("time", now);
    write("length", whole);
    write("now", `Scene ${scene.number} · ${headingOf(scene)} · ${at(cut.shots, frame).size}`);
    const lines = scene.cues.filter((cue) => cue.type === "line" && covers(cue, frame));
    write("subtitle", lines.map((cue) => cue.text).join("\n"));
}

/**
 * @param {string} id Of a button that stays pressed.
 * @param {(pressed: boolean) => void} react
 */
function latch(id, react) {
    byId(id).addEventListener("click", () => {
        const pressed = byId(id).getAttribute("aria-pressed") !== "true";
        byId(id).setAttribute("aria-pressed", String(pressed));
        react(pressed);
    });
}

export function startTransport() {
    watch(["cut", "frame"], showPlayhead);
    watch(["playing"], () => {
        fill(byId("play"), icon(store.playing ? "icon-pause" : "icon-play"));
        byId("play").setAttribute("aria-label", store.playing ? "Pause" : "Play");
    });
    scrubber.addEventListener("input", () => seek(scrubber.valueAsNumber));
    byId("play").addEventListener("click", togglePlay);
    for (const video of byId("screen").querySelectorAll("video"))
        video.addEventListener("click", togglePlay);
    byId("previous").addEventListener("click", () => skip("beats", -1));
    byId("next").addEventListener("click", () => skip("beats", 1));
    latch("subtitles", (on) => byId("screen").classList.toggle("subtitled", on));
    latch("mute", (muted) => {
        mute(muted);
        fill(byId("mute"), icon(muted ? "icon-muted" : "icon-sound"));
    });
    byId("fullscreen").addEventListener("click", () => {
        if (document.fullscreenElement) document.exitFullscreen();
        else byId("screen").requestFullscreen();
    });
}
