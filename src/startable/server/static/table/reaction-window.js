// A chance to react that passes by itself: its countdown, and the button that holds it open.

import { closestTarget, one, reducedMotion } from "../shared/dom.js";

/** A click so soon after a window has closed was aimed at the window. */
const TOO_SOON_MS = 600;

const bar = one("#reaction-time", HTMLElement);
const hold = one("#hold", HTMLElement);

/** @type {{seat: number, prompt: string | null, mine: boolean, ends: number} | null} It ends by performance.now(). */
let open = null;
/** @type {Animation | undefined} */
let countdown;
let answered = false;
let tooSoonTimer = 0;

/**
 * Call this after each frame.
 * @param {import("./scene.js").Frame} frame
 * @param {number[]} mySeats
 */
export function showReactionWindow(frame, mySeats) {
  const before = open;
  const { seat = null, seconds = 0 } = frame.window ?? {};
  const ends = performance.now() + 1000 * seconds;
  if (before?.seat === seat && before.prompt === frame.prompt && Math.abs(ends - before.ends) < TOO_SOON_MS) return;
  if (before?.mine && !answered) ignoreClicks();
  open = seat === null ? null : { seat, prompt: frame.prompt, mine: mySeats.includes(seat), ends };
  answered = false;

  bar.hidden = !open;
  hold.hidden = !open?.mine;
  countdown?.cancel();
  if (!open) return;
  const easing = reducedMotion.matches ? `steps(${Math.ceil(seconds) || 1})` : "linear";
  countdown = bar.animate({ scale: ["1 1", "0 1"] }, { duration: 1000 * seconds, easing, fill: "forwards" });
  hold.dataset.seat = String(open.seat);
  one("span", HTMLElement, hold).textContent = mySeats.length > 1 ? `Hold for ${frame.names[open.seat]}` : "Hold";
}

function ignoreClicks() {
  const { body } = document;
  body.toggleAttribute("data-too-soon", true);
  clearTimeout(tooSoonTimer);
  tooSoonTimer = setTimeout(() => body.removeAttribute("data-too-soon"), TOO_SOON_MS);
}

addEventListener(
  "click",
  (event) => {
    if (!closestTarget(event, "#hold, [data-act], [data-ready], [data-menu], #undo")) return;
    if (document.body.hasAttribute("data-too-soon") && !closestTarget(event, "#hold")) event.stopImmediatePropagation();
    else answered ||= closestTarget(event, "#hold, [data-act], [data-ready]") !== null;
  },
  { capture: true },
);
