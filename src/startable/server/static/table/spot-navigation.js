// Keyboard navigation among a drawing's spots: one stop for the Tab key, and a neighbour for each arrow key.

import { all, closestTarget, isShown, middleOf } from "../shared/dom.js";

/**
 * @typedef {import("../shared/dom.js").Control} Control
 * @typedef {{spot: Control, x: number, y: number}} Place
 */

const OF_ANOTHER_TOOL = "[data-with-tool]:not([data-shown])";
/** A step aside costs this many steps ahead: little enough that, on hexes, the next row is nearer than the one after. */
const ASIDE = 1.5;
/** Pixels within which two spots count as level. */
const LEVEL = 2;

/** @param {Element} spot */
export function drawingOf(spot) {
  return spot.parentElement?.closest("svg, [data-key]:not(svg *)") ?? document.body;
}

/**
 * @param {Control[]} spots Those of one drawing.
 * @param {Element} [wanted] Otherwise the stop stays at the spot last used.
 */
function setTabStop(spots, wanted) {
  const usable = spots.filter((spot) => !spot.closest(OF_ANOTHER_TOOL));
  const stop =
    wanted ??
    usable.find((spot) => spot.getAttribute("tabindex") === "0") ??
    usable.find((spot) => spot.role === "button") ??
    usable[0];
  for (const spot of spots) {
    const index = spot === stop ? "0" : "-1";
    if (spot.getAttribute("tabindex") !== index) spot.setAttribute("tabindex", index);
  }
}

/** @param {Element} drawing */
function spotsOf(drawing) {
  return all("[data-spot]", drawing).filter((spot) => drawingOf(spot) === drawing);
}

export function updateTabStops() {
  for (const drawing of new Set(all("[data-spot]").map(drawingOf))) {
    if (drawing instanceof SVGSVGElement) drawing.role = "application"; // or a screen reader keeps the arrow keys
    setTabStop(spotsOf(drawing));
  }
}

/**
 * @param {Element} drawing
 * @returns {Place[]} Of spots that lie on each other, one that can be clicked comes first, and then the topmost.
 */
export function placesIn(drawing) {
  const spots = spotsOf(drawing).filter(isShown).reverse();
  spots.sort((a, b) => Number(b.role === "button") - Number(a.role === "button"));
  return spots.map((spot) => ({ spot, ...middleOf(spot) }));
}

/**
 * @param {{x: number, y: number}} from
 * @param {[number, number]} direction
 * @param {Place[]} places
 */
export function neighbour(from, [dx, dy], places) {
  /** @param {{x: number, y: number}} place */
  const along = ({ x, y }) => x * Math.abs(dx) + y * Math.abs(dy);
  const first = Math.min(along(from), ...places.map(along));
  let [nearest, least] = [/** @type {Control | undefined} */ (undefined), Infinity];
  for (const { spot, x, y } of places) {
    const ahead = (x - from.x) * dx + (y - from.y) * dy;
    const aside = (x - from.x) * Math.abs(dy) + (y - from.y) * Math.abs(dx);
    if (ahead <= 2 * LEVEL) continue;
    // Two hexes lie equally far ahead. Leaning each way in turn keeps a straight course, and the opposite key retraces it.
    const lean = Math.round((along(from) - first) / ahead) % 2 ? 1 : -1;
    const cost = ahead + ASIDE * Math.abs(aside) + (Math.abs(aside) > LEVEL && lean * aside > 0 ? LEVEL / 2 : 0);
    if (cost < least - LEVEL / 4) [nearest, least] = [spot, cost];
  }
  return nearest;
}

document.addEventListener("focusin", (event) => {
  const spot = closestTarget(event, "[data-spot]");
  if (spot) setTabStop(spotsOf(drawingOf(spot)), spot);
});
