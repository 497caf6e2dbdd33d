// Counts down the time that my seat has for its move. The timer itself is the server's.

import { one, setText } from "../shared/dom.js";
import { asClock } from "./countdown.js";

const REFRESH_MS = 250;
const WARNING_SECONDS = 10;
const [MINUTE, HOUR, DAY] = [60, 3600, 86400];

const badge = one("#move-timer", HTMLElement);
const warning = one("#move-warning", HTMLElement);

/** @type {number | null} When it runs out, by performance.now(). */
let ends = null;

/** @param {number | null} seconds */
export function runMoveTimer(seconds) {
  ends = seconds === null ? null : performance.now() + 1000 * seconds;
  refresh();
}

/** @param {number | null} seconds Whether a timer with these left leaves no time to look at what has happened. */
export function isPressing(seconds) {
  return seconds !== null && seconds <= HOUR;
}

/** @param {number} seconds As in "2 days 3 hours left", to the nearest of the smaller unit. */
function inWords(seconds) {
  const inDays = Math.round(seconds / MINUTE) * MINUTE >= DAY;
  const [large, small] = inDays ? [DAY, HOUR] : [HOUR, MINUTE];
  const rounded = Math.round(seconds / small) * small;
  const counts = [Math.floor(rounded / large), (rounded % large) / small];
  const units = inDays ? ["day", "hour"] : ["hour", "minute"];
  const parts = counts.flatMap((count, place) => (count ? [`${count} ${units[place]}${count > 1 ? "s" : ""}`] : []));
  return `${parts.join(" ")} left`;
}

function refresh() {
  const left = ends === null ? Infinity : Math.max(0, Math.ceil((ends - performance.now()) / 1000));
  const warned = left <= WARNING_SECONDS ? "Your time is nearly up." : "";
  const text = ends === null ? "" : isPressing(left) ? `${asClock(left)} to move` : inWords(left);
  setText(warning, warned);
  if (badge.textContent === text) return;
  badge.textContent = text;
  badge.hidden = !text;
  badge.classList.toggle("urgent", Boolean(warned));
}

setInterval(refresh, REFRESH_MS);
