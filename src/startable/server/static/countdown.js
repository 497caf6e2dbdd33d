// Keeps a scene's countdowns moving between frames. The clock itself is the server's.

const REFRESH_MS = 200;

/** @type {number | null} When the deadline falls, by performance.now(). */
let falls = null;

/** @param {number | null} deadline In seconds from now, or null if the clock is not running. */
export function runCountdowns(deadline) {
  falls = deadline === null ? null : performance.now() + 1000 * deadline;
  refresh();
}

/** @param {number} seconds Whole ones. */
export function asClock(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function refresh() {
  if (falls === null) return;
  const left = Math.max(0, falls - performance.now()) / 1000;
  for (const element of document.querySelectorAll("[data-countdown]")) {
    const seconds = Math.max(0, Math.ceil(left + Number(element.getAttribute("data-countdown"))));
    const text = asClock(seconds);
    if (element.textContent !== text) element.textContent = text;
  }
}

setInterval(refresh, REFRESH_MS);
