// Calls a player back when their turn comes: the tab's title, and if they wish a notification and a sound.

import { one } from "./dom.js";
import { keepWish, wishes } from "./memory.js";
import { note } from "./reload.js";

/** Between the steps of one turn, a player is not due for a moment. */
const SHORTEST_WAIT_MS = 1000;
const CHIME_MS = 650;

const title = document.title;
const sound = one("#sound", HTMLInputElement);
const notify = one("#notify", HTMLInputElement);
const obstacle = one("#notify-obstacle", HTMLElement);
const canNotify = isSecureContext && "Notification" in window;

/** @type {number | null} Since when it has been nobody's turn at this screen. */
let waitingSince = null;
/** @type {Notification | null} */
let notification = null;
/** @type {AudioContext | null} */
let audio = null;

/** A browser may close a notification with the page that raised it, so after a handover it is raised again. */
let reminding = Boolean(note.handover);

/**
 * Call this after each frame.
 * @param {string[]} names Those at this screen whose turn it is.
 * @returns {number} For how many milliseconds it will sound.
 */
export function alertOf(names) {
  document.title = names.length ? `● Your turn · ${title}` : title;
  if (!names.length) {
    waitingSince ??= performance.now();
    notification?.close();
    return 0;
  }
  const waited = waitingSince !== null && performance.now() - waitingSince >= SHORTEST_WAIT_MS;
  waitingSince = null;
  if ((waited || reminding) && notify.checked && !document.hasFocus()) raise(names);
  reminding = false;
  if (!waited || !sound.checked) return 0;
  chime();
  return CHIME_MS;
}

/** @param {string[]} names It says no more than this, since a locked screen shows it to anyone. */
function raise(names) {
  const icon = new URL("static/icon.svg", document.baseURI).href;
  try {
    notification = new Notification(`Your turn, ${names.join(" and ")}`, { body: title, icon, tag: location.pathname });
    notification.onclick = () => focus();
  } catch {
    refuse("This browser shows no notifications for a page."); // as on Android
  }
}

function chime() {
  audio ??= new AudioContext();
  if (audio.state !== "running" && !navigator.userActivation?.hasBeenActive) return; // it would sound late
  audio.resume();
  for (const [pitch, delay] of [[660, 0], [990, 0.13]]) {
    const at = audio.currentTime + delay;
    const [tone, volume] = [new OscillatorNode(audio, { frequency: pitch }), new GainNode(audio, { gain: 0 })];
    volume.gain.setValueAtTime(0, at).linearRampToValueAtTime(0.2, at + 0.02).exponentialRampToValueAtTime(0.001, at + 0.5);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.5);
  }
}

/** @param {string} why */
function refuse(why) {
  notify.checked = false;
  obstacle.textContent = why;
}

sound.checked = wishes("sound");
sound.addEventListener("change", () => {
  keepWish("sound", sound.checked);
  if (sound.checked) chime();
});
// Safari lets a page sound only if its audio was started during a click.
document.addEventListener("click", () => sound.checked && (audio ??= new AudioContext()).resume());

notify.disabled = !canNotify;
notify.checked = canNotify && wishes("notify") && Notification.permission === "granted";
if (!canNotify) refuse(isSecureContext ? "This browser has no notifications." : "Browsers allow them only over HTTPS, or on the server's own computer.");
notify.addEventListener("change", async () => {
  obstacle.textContent = "";
  if (notify.checked && (await Notification.requestPermission()) !== "granted") {
    refuse("The browser blocks them for this site. Allow them in its settings, beside the address.");
  }
  keepWish("notify", notify.checked);
});
addEventListener("focus", () => notification?.close());
