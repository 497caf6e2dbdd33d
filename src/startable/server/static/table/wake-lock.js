// Keeps the screen on while a real clock runs.
//
// Browsers offer a wake lock only over HTTPS and on the server's own computer. On a home network the page plays a
// tiny live video instead, for which they keep the screen on as they do for a call.

import { create } from "../shared/dom.js";

const VIDEO_FRAME_MS = 1000;

let wanted = false;
/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;
/** @type {{video: HTMLVideoElement, stream: MediaStream, painting: number, audio?: AudioContext} | null} */
let playing = null;

/** @param {boolean} awake Call this after each frame. */
export function keepAwake(awake) {
  wanted = awake;
  update();
}

function update() {
  if (!wanted || document.hidden) {
    lock?.then((sentinel) => sentinel?.release());
    lock = null;
    stopVideo();
  } else if (!navigator.wakeLock) playVideo();
  else lock ??= requestLock();
}

async function requestLock() {
  try {
    return await navigator.wakeLock.request("screen");
  } catch {
    if (wanted) playVideo(); // a browser may refuse, as it does on a low battery
    return null;
  }
}

function playVideo() {
  if (playing) return;
  const canvas = create("canvas", { width: 2, height: 2 });
  const paint = () => canvas.getContext("2d")?.fillRect(0, 0, 2, 2);
  paint();
  const stream = canvas.captureStream();
  const video = document.body.appendChild(document.createElement("video"));
  Object.assign(video, { id: "keep-awake", ariaHidden: "true", muted: true, playsInline: true, srcObject: stream });
  playing = { video, stream, painting: setInterval(paint, VIDEO_FRAME_MS) };
  video.play().catch(() => {}); // the next click tries again
}

function stopVideo() {
  if (!playing) return;
  clearInterval(playing.painting);
  for (const track of playing.stream.getTracks()) track.stop();
  playing.audio?.close();
  playing.video.remove();
  playing = null;
}

document.addEventListener("visibilitychange", update);
document.addEventListener("click", () => {
  if (!playing) return;
  // Safari counts only a video that has sound, and allows sound only from a click. This track is silent.
  if ("webkitSetPresentationMode" in playing.video && !playing.audio) {
    playing.audio = new AudioContext();
    playing.stream.addTrack(playing.audio.createMediaStreamDestination().stream.getAudioTracks()[0]);
    playing.video.muted = false;
  }
  playing.video.play().catch(() => {});
});
