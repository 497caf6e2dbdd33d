// Keeps the focus somewhere useful when a change takes away what had it. Otherwise it never moves the focus.

import { isShown, middleOf, one } from "../shared/dom.js";
import { drawingOf, placesIn } from "./spot-navigation.js";

const FOCUSABLE = "button, a[href], input, select, textarea, summary, dialog, [tabindex]";

/** Where the focus rests while it has nowhere better: Enter does nothing there, and the keys lead on from it. */
export const headline = one("#headline", HTMLElement);

/**
 * @param {Element | null} element
 * @returns {element is import("../shared/dom.js").Control}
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
  const replacement = place && place.drawing.isConnected ? nearest(place) : canHoldFocus(before) ? before : undefined;
  (replacement ?? headline).focus({ preventScroll: true });
}

/** @param {{drawing: Element, x: number, y: number}} old */
function nearest({ drawing, x, y }) {
  /** @param {import("./spot-navigation.js").Place} place */
  const distance = (place) => Math.round(Math.hypot(place.x - x, place.y - y) / 4);
  return placesIn(drawing).sort((a, b) => distance(a) - distance(b))[0]?.spot;
}

// A dialog hands the focus back to where it came from, which may have gone meanwhile.
document.addEventListener("close", () => keepingFocus(() => {}), { capture: true });
