/* Plays the cut from whichever reels there are so far: single scenes, and in the end the whole
 * film. A reel is loaded into a hidden video and then swapped in, so the picture never blinks. */
import { mediaUrl } from "./api.js";
import { covers, sceneAt } from "./cut.js";
import { byId } from "./dom.js";
import { store, update, watch } from "./store.js";
import { say } from "./toast.js";

/** @typedef {Span & {url: string, cut: Cut}} Reel */

let [front, back] = byId("screen").querySelectorAll("video");
/** @type {Reel | null} In `front`. */
let showing = null;
/** @type {Reel | null} In `back`. */
let loading = null;

/** @returns {Reel | null} */
function reelAtPlayhead() {
    const { cut, state, frame } = store;
    if (!cut || !state) return null;
    const scene = sceneAt(cut, frame);
    const name = state.reels[0] ?? state.reels[scene.number];
    const { startFrame, endFrame } = state.reels[0]
        ? { startFrame: 0, endFrame: cut.frames }
        : scene;
    return name ? { url: mediaUrl(name), cut, startFrame, endFrame } : null;
}

/**
 * The middle of the playhead's frame, since its edge could round to the one before.
 * @param {Reel} reel
 */
function playheadSec(reel) {
    return (store.frame - reel.startFrame + 0.5) / reel.cut.fps;
}

/** Whether the picture is of this cut, at the playhead. */
function isLive() {
    if (!showing || loading) return false;
    return showing.cut.number === store.cut?.number && covers(showing, store.frame);
}

function runOrHold() {
    if (!store.playing || !isLive()) front.pause();
    else if (front.paused)
        front.play().catch((fault) => {
            if (fault.name !== "AbortError") update({ playing: false });
        });
}

function swapWhenReady() {
    if (!loading || back.seeking || back.readyState < back.HAVE_CURRENT_DATA) return;
    if (Math.abs(back.currentTime - playheadSec(loading)) > 0.5 / loading.cut.fps) {
        back.currentTime = playheadSec(loading);
        return;
    }
    [front, back, showing, loading] = [back, front, loading, null];
    front.hidden = false;
    back.hidden = true;
    back.removeAttribute("src");
    back.load();
    byId("screen").style.setProperty("--aspect", String(front.videoWidth / front.videoHeight));
    update({ waiting: false });
    runOrHold();
}

function bringPicture() {
    const reel = reelAtPlayhead();
    if (!reel || reel.url === showing?.url) {
        loading = null;
        if (reel) front.currentTime = playheadSec(reel);
        update({ waiting: !reel });
    } else if (reel.url !== loading?.url) {
        loading = reel;
        back.src = reel.url;
    }
    runOrHold();
}

/** @param {number} frame */
export function seek(frame) {
    if (!store.cut) return;
    update({ frame: Math.max(0, Math.min(Math.round(frame), store.cut.frames - 1)) });
    bringPicture();
}

export function togglePlay() {
    if (!store.cut) return;
    if (!store.playing && store.frame === store.cut.frames - 1) seek(0);
    update({ playing: !store.playing });
}

/** @param {boolean} muted */
export function mute(muted) {
    front.muted = back.muted = muted;
}

function followVideo() {
    if (!store.playing || !showing || !isLive() || front.seeking) return;
    const frame = showing.startFrame + Math.floor(front.currentTime * showing.cut.fps);
    update({ frame: Math.min(frame, showing.endFrame - 1) });
}

function goOn() {
    if (!showing || !store.cut || !isLive() || !store.playing) return;
    if (showing.endFrame < store.cut.frames) seek(showing.endFrame);
    else update({ playing: store.cut.scenesLeft > 0, frame: showing.endFrame - 1 });
}

export function startPlayer() {
    for (const video of [front, back]) {
        video.addEventListener("loadeddata", swapWhenReady);
        video.addEventListener("seeked", swapWhenReady);
        video.addEventListener("timeupdate", followVideo); // A hidden tab has no animation frames.
        video.addEventListener("ended", goOn);
        video.addEventListener("error", () => {
            if (video === back && !video.canPlayType('video/mp4; codecs="avc1.64001f, mp4a.40.2"'))
                say("This browser cannot play H.264 video with AAC sound.", "fault");
        });
    }
    watch(["state", "cut"], () => {
        if (!isLive()) bringPicture();
        else if (front.ended) goOn(); // It was waiting for the cut to grow.
    });
    let request = 0;
    const everyFrame = () => {
        request = requestAnimationFrame(everyFrame);
        followVideo();
    };
    watch(["playing"], () => {
        cancelAnimationFrame(request);
        if (store.playing) request = requestAnimationFrame(everyFrame);
        runOrHold();
    });
}
