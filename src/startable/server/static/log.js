// The log, and a glimpse of its news while it is out of sight, as on a phone.

import { one } from "./dom.js";

const MAX_LINES = 600;
const MAX_GLIMPSED = 4;
const GLIMPSE_MS = 5000;
/** So many lines in a row are taken to be the same place in the story. */
const BOOKMARK = 5;

const log = one("#log", HTMLElement);
const list = one("ol", HTMLOListElement, log);
const glimpse = one("#glimpse", HTMLElement);

/** @type {string[] | null} The last lines that were shown. */
let bookmark = null;

/**
 * @param {string[]} lines
 * @param {boolean} fresh They are the whole log.
 * @returns {Element[]} The items that are news, which after a reconnection are those that were missed.
 */
export function addToLog(lines, fresh) {
  const count = fresh ? countMissed(lines) : lines.length;
  bookmark = [...(fresh ? [] : (bookmark ?? [])), ...lines].slice(-BOOKMARK);
  if (fresh) list.replaceChildren();
  list.insertAdjacentHTML("beforeend", lines.join(""));
  while (list.childElementCount > MAX_LINES) list.firstElementChild?.remove();
  return count ? [...list.children].slice(-count) : [];
}

/** @param {string[]} lines */
function countMissed(lines) {
  const known = bookmark;
  if (!known) return 0;
  if (!known.length) return lines.length;
  for (let end = lines.length; end >= known.length; end--) {
    if (known.every((line, place) => line === lines[end - known.length + place])) return lines.length - end;
  }
  return 0;
}

/** @param {Element[]} news */
export function showGlimpse(news) {
  // A lone line about the player's own move tells them nothing.
  const own = news.length === 1 && document.body.dataset.sending && !news[0].matches(".said");
  if (!news.length || own || log.getBoundingClientRect().bottom <= innerHeight) return;
  for (const line of news.slice(-MAX_GLIMPSED)) {
    const copy = glimpse.appendChild(/** @type {Element} */ (line.cloneNode(true)));
    setTimeout(() => copy.remove(), GLIMPSE_MS);
  }
  while (glimpse.childElementCount > MAX_GLIMPSED) (glimpse.querySelector("li:not(.said)") ?? glimpse.children[0]).remove();
}

document.addEventListener("pointerdown", () => glimpse.replaceChildren());
