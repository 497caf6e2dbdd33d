// Brings a list up to date without disturbing whoever is using it.

import { all, showLocalDays } from "../shared/dom.js";

const CONTROLS = "a, summary";

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Keeps the focus, and what has been unfolded.
 * @param {HTMLElement} place
 * @param {string} html
 */
export function redraw(place, html) {
  if (drawn.get(place) === html) return;
  drawn.set(place, html);
  const focused = all(CONTROLS, place).find((control) => control === document.activeElement);
  const unfolded = place.querySelector("details[open]") !== null;
  place.innerHTML = html;
  place.querySelector("details")?.toggleAttribute("open", unfolded);
  if (focused) all(CONTROLS, place).find((control) => nameOf(control) === nameOf(focused))?.focus({ preventScroll: true });
  showLocalDays();
}

/** @param {Element} control */
function nameOf(control) {
  return control.id || control.getAttribute("href");
}
