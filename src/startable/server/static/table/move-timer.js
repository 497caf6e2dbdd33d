// Counts down the time that my seat has for its move. The timer itself is the server's.

import { one, setText } from "../shared/dom.js";
import { asClock } from "./countdown.js";

const REFRESH_MS = 250;
const WARNING_SECONDS = 10;

const badge = one("#move-timer", HTMLElement);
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
  setText(warning, warned);
  if (badge.textContent === text) return;
  badge.textContent = text;
  badge.hidden = !text;
  badge.classList.toggle("urgent", Boolean(warned));
}

setInterval(refresh, REFRESH_MS);
