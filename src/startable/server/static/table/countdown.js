// Keeps a scene's countdowns moving between frames. The clock itself is the server's.

import { setText } from "../shared/dom.js";

const REFRESH_MS = 200;

/** @type {number | null} When the deadline falls, by performance.now(). */
let ends = null;

/** @param {number | null} deadline In seconds from now, or null if the clock is not running. */
export function runCountdowns(deadline) {
  ends = deadline === null ? null : performance.now() + 1000 * deadline;
  refresh();
}

/** @param {number} seconds Whole ones. */
export function asClock(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function refresh() {
  if (ends === null) return;
  const left = Math.max(0, ends - performance.now()) / 1000;
  for (const element of document.querySelectorAll("[data-countdown]")) {
    const seconds = Math.max(0, Math.ceil(left + Number(element.getAttribute("data-countdown"))));
    setText(element, asClock(seconds));
  }
}

setInterval(refresh, REFRESH_MS);
