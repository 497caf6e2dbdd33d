// Counts down the time that my seat has for its move. The timer itself is the server's.

import { asClock } from "./countdown.js";
import { one } from "./dom.js";

const REFRESH_MS = 250;
const WARNING_SECONDS = 10;

const dial = one("#move-timer", HTMLElement);
const warning = one("#move-warning", HTMLElement);

/** @type {number | null} When it runs out, by performance.now(). */
let ends = null;

/** @param {number | null} seconds */
export function runMoveTimer(seconds) {
  ends = seconds === null ? null : performance.now() + 1000 * seconds;
  refresh();
}

function refresh() {
  const left = ends === null ? Infinity : Math.max(0, Math.ceil((ends - performance.now()) / 1000));
  const warned = left <= WARNING_SECONDS ? "Your time is nearly up." : "";
  const text = ends === null ? "" : `${asClock(left)} to move`;
  if (warning.textContent !== warned) warning.textContent = warned;
  if (dial.textContent === text) return;
  dial.textContent = text;
  dial.hidden = !text;
  dial.classList.toggle("urgent", Boolean(warned));
}

setInterval(refresh, REFRESH_MS);
