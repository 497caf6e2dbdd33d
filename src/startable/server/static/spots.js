// Moving across the board by keyboard, and the tip with which every piece explains itself.

import { click, hit, one, placeBeside } from "./dom.js";

const EXPLAINED = "[data-spot], [data-tip]";
const HOVER_MS = 350;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const tip = one("#tip", HTMLElement);
let tipTimer = 0;

/**
 * @param {ParentNode} within
 * @returns {SVGElement[]}
 */
function spots(within) {
  return [.../** @type {NodeListOf<SVGElement>} */ (within.querySelectorAll("[data-spot]"))];
}

/** @param {Element} spot */
function drawingOf(spot) {
  return spot.parentElement?.closest("svg, [data-key]:not(svg *)") ?? document.body;
}

/**
 * Each drawing is one stop for the Tab key, at the spot last used.
 * @param {Element} drawing
 * @param {Element | null} [wanted]
 */
function keepTabStop(drawing, wanted) {
  const all = spots(drawing);
  const stop = wanted ?? all.find((spot) => spot.getAttribute("tabindex") === "0") ?? all.find((spot) => spot.role === "button") ?? all[0];
  for (const spot of all) spot.setAttribute("tabindex", spot === stop ? "0" : "-1");
}

export function keepTabStops() {
  for (const drawing of new Set(spots(document).map(drawingOf))) keepTabStop(drawing);
}

export function focusBoard() {
  const stops = spots(document).filter((spot) => spot.tabIndex === 0);
  (stops.find((spot) => drawingOf(spot).querySelector('[role="button"]')) ?? stops[0])?.focus({ preventScroll: true });
}

/** @param {Element} element */
function middle(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/**
 * @param {HTMLElement | SVGElement} from
 * @param {[number, number]} direction
 */
function nextSpot(from, [dx, dy]) {
  const [x, y] = middle(from);
  let [nearest, least] = [from, Infinity];
  for (const spot of spots(drawingOf(from))) {
    const [spotX, spotY] = middle(spot);
    const ahead = (spotX - x) * dx + (spotY - y) * dy;
    const aside = Math.abs((spotX - x) * dy + (spotY - y) * dx);
    if (ahead > 4 && ahead + 3 * aside < least) [nearest, least] = [spot, ahead + 3 * aside];
  }
  return nearest;
}

export function hideTip() {
  clearTimeout(tipTimer);
  tip.hidden = true;
}

/**
 * @param {HTMLElement | SVGElement | null} piece
 * @param {string} [advice]
 */
export function showTip(piece, advice) {
  hideTip();
  if (!piece || document.querySelector(".menu[data-open]")) return;
  tip.textContent = [piece.dataset.tip || piece.getAttribute("aria-label"), advice].filter(Boolean).join("\n");
  tip.hidden = !tip.textContent;
  placeBeside(tip, piece);
}

document.addEventListener("keydown", (event) => {
  const spot = hit(event, "[data-spot]");
  if (!spot || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key in ARROWS) nextSpot(spot, ARROWS[event.key]).focus();
  else if (event.key === "Enter" || event.key === " ") click(spot);
  else return;
  event.preventDefault();
});

document.addEventListener("focusin", (event) => {
  const piece = hit(event, EXPLAINED);
  if (piece?.hasAttribute("data-spot")) keepTabStop(drawingOf(piece), piece);
  showTip(piece?.matches(":focus-visible") ? piece : null);
});

document.addEventListener("pointerover", (event) => {
  hideTip();
  if (event.pointerType === "mouse") tipTimer = setTimeout(showTip, HOVER_MS, hit(event, EXPLAINED));
});

// A tap on something that does nothing else explains it, and so does a long press on anything.
document.addEventListener("click", (event) => {
  showTip(hit(event, ":is([role='button'], button):not([aria-disabled='true'])") ? null : hit(event, EXPLAINED));
});
document.addEventListener("contextmenu", (event) => {
  if (!hit(event, EXPLAINED)) return;
  event.preventDefault();
  showTip(hit(event, EXPLAINED));
});
document.addEventListener("keydown", (event) => event.key === "Escape" && hideTip());
addEventListener("scroll", hideTip, { passive: true, capture: true });
