// Drops the second half of a double click or tap, if the first half sent something or brought up another control.

import { closestTarget } from "./dom.js";

/** Systems count clicks, but not all count taps, nor a second click after the mouse has slipped. So they are timed too. */
const DOUBLE_MS = 400;
const DOUBLE_PIXELS = 25;
const CONTROL = "button, a, [role='button']";
/** In a rapid scene, a tool is meant to be used again and again, as in filling a hold. */
const REPEATABLE = "[data-rapid] [data-ready]";
/** A second press of these means one more, as of a die in a roll, even if the first has drawn them anew. */
const COUNTING = ".counts-presses button";

/** @type {PointerEvent | null} */
let lastPress = null;
let pressedTwice = false;
/** @type {Element | null} */
let lastClicked = null;
let sent = false;

/** Call this when a click has sent something to the server. */
export function markSent() {
  sent = true;
}

addEventListener(
  "pointerdown",
  (press) => {
    const near = lastPress && Math.hypot(press.clientX - lastPress.clientX, press.clientY - lastPress.clientY) < DOUBLE_PIXELS;
    const gap = press.timeStamp - (lastPress?.timeStamp ?? 0);
    pressedTwice = (sent || press.pointerType !== "mouse") && Boolean(near) && gap > 0 && gap < DOUBLE_MS;
    lastPress = press;
  },
  { capture: true },
);

addEventListener(
  "click",
  (event) => {
    const control = closestTarget(event, CONTROL);
    const second = event.detail > 1 || (event.detail === 1 && pressedTwice); // a key's click has no count
    if (second && control && !control.matches(COUNTING) && (control !== lastClicked || (sent && !control.matches(REPEATABLE)))) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else [lastClicked, sent] = [control, false];
  },
  { capture: true },
);

addEventListener(
  "keydown",
  (event) => {
    lastPress = null;
    if (event.repeat && event.key === "Enter") event.preventDefault(); // or it would press a button again and again
  },
  { capture: true },
);

addEventListener("input", () => (lastPress = null), { capture: true }); // a field was filled between the two, as by a paste
