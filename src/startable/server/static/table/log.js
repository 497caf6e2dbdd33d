// The log, and a brief preview of its new lines while it is out of sight, as on a phone.

import { one } from "../shared/dom.js";

const MAX_LINES = 600;
const MAX_PREVIEWED = 4;
const PREVIEW_MS = 5000;
/** After a reconnection, so many matching lines in a row mark where the log was left. */
const ANCHOR_LINES = 5;

const log = one("#log", HTMLElement);
const list = one("ol", HTMLOListElement, log);
const preview = one("#glimpse", HTMLElement);

/** @type {string[] | null} The last lines that were shown. */
let anchor = null;

/**
 * @param {string[]} lines
 * @param {boolean} fresh They are the whole log.
 * @returns {Element[]} The new items, which after a reconnection are those that were missed.
 */
export function addToLog(lines, fresh) {
  const count = fresh ? countMissed(lines) : lines.length;
  anchor = [...(fresh ? [] : (anchor ?? [])), ...lines].slice(-ANCHOR_LINES);
  if (fresh) list.replaceChildren();
  list.insertAdjacentHTML("beforeend", lines.join(""));
  while (list.childElementCount > MAX_LINES) list.firstElementChild?.remove();
  return count ? [...list.children].slice(-count) : [];
}

/** @param {string[]} lines */
function countMissed(lines) {
  const known = anchor;
  if (!known) return 0;
  if (!known.length) return lines.length;
  for (let end = lines.length; end >= known.length; end--) {
    if (known.every((line, place) => line === lines[end - known.length + place])) return lines.length - end;
  }
  return 0;
}

/** @param {Element[]} news */
export function previewNewLines(news) {
  // A lone line about the player's own move tells them nothing.
  const own = news.length === 1 && document.body.dataset.sending && !news[0].matches(".said");
  if (!news.length || own || log.getBoundingClientRect().bottom <= innerHeight) return;
  for (const line of news.slice(-MAX_PREVIEWED)) {
    const copy = preview.appendChild(/** @type {Element} */ (line.cloneNode(true)));
    setTimeout(() => copy.remove(), PREVIEW_MS);
  }
  while (preview.childElementCount > MAX_PREVIEWED) (preview.querySelector("li:not(.said)") ?? preview.children[0]).remove();
}

document.addEventListener("pointerdown", () => preview.replaceChildren());
