// Keeps the focus somewhere useful when a change takes away what had it. It never moves a focus that is safe.

import { isShown, middleOf, one } from "./dom.js";
import { drawingOf, placesIn } from "./spots.js";

const FOCUSABLE = "button, a[href], input, select, textarea, summary, dialog, [tabindex]";

/** Where the focus rests while it has nowhere better: Enter does nothing there, and the keys lead on from it. */
export const headline = one("#headline", HTMLElement);

/**
 * @param {Element | null} element
 * @returns {element is import("./dom.js").Control}
 */
function canHoldFocus(element) {
  return element !== null && element.isConnected && element.matches(FOCUSABLE) && isShown(element);
}

/** @param {() => void} change */
export function keepingFocus(change) {
  const before = document.activeElement;
  const place = before?.matches("[data-spot]") && { drawing: drawingOf(before), ...middleOf(before) };
  const label = before?.getAttribute("aria-label");
  change();
  const now = document.activeElement;
  // A patch may also turn one spot into another, far from it.
  const same = !place || now !== before || now?.getAttribute("aria-label") === label;
  if (same && canHoldFocus(now)) return;
  const heir = place && place.drawing.isConnected ? nearest(place) : canHoldFocus(before) ? before : undefined;
  (heir ?? headline).focus({ preventScroll: true });
}

/** @param {{drawing: Element, x: number, y: number}} old */
function nearest({ drawing, x, y }) {
  /** @param {import("./spots.js").Place} place */
  const distance = (place) => Math.round(Math.hypot(place.x - x, place.y - y) / 4);
  return placesIn(drawing).sort((a, b) => distance(a) - distance(b))[0]?.spot;
}

// A dialog hands the focus back to where it came from, which may have gone meanwhile.
document.addEventListener("close", () => keepingFocus(() => {}), { capture: true });
