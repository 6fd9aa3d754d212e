/* The timeline. Only the clips in view are in the page, so a feature costs no more than a sketch. */
import { at, covers } from "./cut.js";
import { byId, el, fill, setAttribute } from "./dom.js";
import { openPanel } from "./panels.js";
import { seek } from "./player.js";
import { store, update, watch } from "./store.js";
import { tracksOf } from "./tracks.js";
import { clock } from "./words.js";

/** @typedef {import("./tracks.js").Clip} Clip */
/** @typedef {import("./tracks.js").Track} Track */

const mostPxPerFrame = 16;
const openingPxPerSec = 42;
const leastClipPx = 6;
const leastTickPx = 70;
const tickSecs = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600];

const view = byId("tracks");
/** @type {Track[]} */
let tracks = [];
/** @type {Map<Element, [Track, Clip]>} */
const drawn = new Map();
let pxPerFrame = 0;
let fitted = false;
/** @type {{track: Track, clip: Clip} | null} Where the arrow keys are. */
let cursor = null;

function fitPxPerFrame() {
    return view.clientWidth / (store.cut?.frames ?? 1);
}

/**
 * @template {HTMLElement} Kind
 * @param {Kind} element
 * @param {number} frame
 */
function placed(element, frame) {
    element.style.left = `${frame * pxPerFrame}px`;
    return element;
}

/**
 * @param {Track} track
 * @param {Clip} clip
 */
function drawClip(track, clip) {
    const chosen = clip === cursor?.clip;
    const widthPx = (clip.endFrame - clip.startFrame) * pxPerFrame;
    const element = el(
        "div",
        {
            class: "clip",
            id: chosen && "cursor",
            role: "option",
            "aria-selected": String(chosen),
            "aria-label": clip.label,
            "data-kind": clip.kind,
            "data-half": clip.half,
            title: clip.label,
        },
        widthPx > 22 && el("span", {}, clip.lead && el("b", {}, `${clip.lead} `), clip.text),
    );
    element.style.width = `${widthPx}px`;
    element.style.setProperty("--hue", clip.colour ?? null);
    drawn.set(element, [track, clip]);
    return placed(element, clip.startFrame);
}

/**
 * From far out, clips that would fall on pixels already taken are left out.
 * @param {Track} track
 * @param {Span} span
 */
function drawTrack(track, span) {
    const takenPx = { upper: -Infinity, lower: -Infinity };
    const seen = track.clips.filter((clip) => {
        const half = clip.half ?? "upper";
        const inView = clip.endFrame >= span.startFrame && clip.startFrame < span.endFrame;
        const shown = inView && clip.endFrame * pxPerFrame >= takenPx[half];
        if (shown) takenPx[half] = clip.startFrame * pxPerFrame + leastClipPx;
        return shown || clip === cursor?.clip;
    });
    return el(
        "div",
        { class: "track", "data-track": track.name, role: "group", "aria-label": track.name },
        ...seen.map((clip) => drawClip(track, clip)),
    );
}

/**
 * @param {Span} span
 * @param {number} fps
 */
function drawRuler(span, fps) {
    const step = fps * (tickSecs.find((sec) => sec * fps * pxPerFrame >= leastTickPx) ?? 7200);
    const ticks = [];
    for (
        let frame = Math.floor(span.startFrame / step) * step;
        frame < span.endFrame;
        frame += step
    )
        ticks.push(placed(el("span", {}, clock(frame / fps)), frame));
    fill(byId("ruler"), ...ticks);
    byId("reel").style.setProperty("--tick", `${step * pxPerFrame}px`);
}

function draw() {
    if (!store.cut) return;
    const startFrame = view.scrollLeft / pxPerFrame;
    const span = { startFrame, endFrame: startFrame + view.clientWidth / pxPerFrame };
    drawn.clear();
    drawRuler(span, store.cut.fps);
    fill(byId("lanes"), ...tracks.map((track) => drawTrack(track, span)));
    setAttribute(view, "aria-activedescendant", cursor ? "cursor" : undefined);
    markPlayhead();
}

function markPlayhead() {
    placed(byId("playhead"), store.frame);
    for (const [element, [, clip]] of drawn)
        element.classList.toggle("on", covers(clip, store.frame));
}

function keepPlayheadInView() {
    const x = store.frame * pxPerFrame - view.scrollLeft;
    if (x < 0 || x > view.clientWidth - 2) view.scrollLeft += x - view.clientWidth / 8;
}

/**
 * @param {number} wanted
 * @param {number} fixedPx The place in the view that stays still.
 */
function scaleTo(wanted, fixedPx) {
    if (!store.cut) return;
    const frame = pxPerFrame && (view.scrollLeft + fixedPx) / pxPerFrame;
    pxPerFrame = Math.max(Math.min(wanted, mostPxPerFrame), fitPxPerFrame());
    fitted = pxPerFrame === fitPxPerFrame();
    byId("reel").style.width = `${Math.floor(store.cut.frames * pxPerFrame)}px`;
    view.scrollLeft = frame * pxPerFrame - fixedPx;
    draw();
}

/** @param {number} factor Zero shows the whole film. */
export function zoom(factor) {
    keepPlayheadInView();
    scaleTo(pxPerFrame * factor, store.frame * pxPerFrame - view.scrollLeft);
}

function rescale() {
    if (store.cut) scaleTo(fitted ? 0 : pxPerFrame || openingPxPerSec / store.cut.fps, 0);
}

/**
 * @param {Track | undefined} track
 * @param {Clip | undefined} clip
 */
function choose(track, clip) {
    if (!track || !clip) return;
    cursor = { track, clip };
    seek(clip.startFrame);
    draw();
}

/** @param {boolean} focus */
function openChosen(focus) {
    if (!cursor?.clip.panel) return;
    if (cursor.clip.panel === "cast") update({ person: cursor.clip.person });
    openPanel(cursor.clip.panel, focus);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
    if (!tracks.length || event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
    const track = cursor?.track ?? tracks[1];
    const held =
        cursor && store.frame >= cursor.clip.startFrame && store.frame <= cursor.clip.endFrame;
    const clip = cursor && held ? cursor.clip : at(track.clips, store.frame);
    const along = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const across = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (along) {
        choose(track, track.clips[track.clips.indexOf(clip) + along]);
    } else if (across) {
        const other = tracks[tracks.indexOf(track) + across];
        choose(other, other && at(other.clips, store.frame));
    } else if (event.key === "Enter") {
        cursor = { track, clip };
        openChosen(true);
    } else {
        return;
    }
    event.preventDefault();
}

/** @param {PointerEvent} event */
function scrub(event) {
    seek((event.clientX - byId("reel").getBoundingClientRect().left) / pxPerFrame);
}

/** @param {PointerEvent} event */
function onPress(event) {
    if (event.button !== 0) return;
    const element = /** @type {Element} */ (event.target).closest(".clip");
    const found = element && drawn.get(element);
    if (!found) {
        byId("reel").setPointerCapture(event.pointerId);
        scrub(event);
        return;
    }
    event.preventDefault(); // The clip is about to be drawn afresh, so it cannot pass the focus up.
    view.focus({ preventScroll: true });
    choose(...found);
    if (store.panel || found[1].panel !== "cast") openChosen(false);
}

/** @param {WheelEvent} event */
function onWheel(event) {
    if (event.ctrlKey || event.metaKey)
        scaleTo(
            pxPerFrame * 0.995 ** event.deltaY,
            event.clientX - view.getBoundingClientRect().left,
        );
    else if (!event.deltaX && !event.shiftKey) view.scrollLeft += event.deltaY;
    else return;
    event.preventDefault();
}

export function startTimeline() {
    watch(["cut"], () => {
        tracks = store.cut ? tracksOf(store.cut) : [];
        const track = tracks.find((each) => each.name === cursor?.track.name);
        cursor = track ? { track, clip: at(track.clips, store.frame) } : null;
        fill(
            byId("track-names"),
            ...tracks.map((each) =>
                el("div", { class: "track", "data-track": each.name }, each.name),
            ),
        );
        rescale();
    });
    watch(["frame"], () => {
        markPlayhead();
        keepPlayheadInView();
    });
    new ResizeObserver(rescale).observe(view);
    view.addEventListener("scroll", draw);
    view.addEventListener("keydown", onKey);
    view.addEventListener("wheel", onWheel, { passive: false });
    byId("reel").addEventListener("pointerdown", onPress);
    byId("reel").addEventListener("pointermove", (event) => {
        if (byId("reel").hasPointerCapture(event.pointerId)) scrub(event);
    });
    byId("zoom-in").addEventListener("click", () => zoom(1.6));
    byId("zoom-out").addEventListener("click", () => zoom(1 / 1.6));
    byId("zoom-fit").addEventListener("click", () => zoom(0));
}
