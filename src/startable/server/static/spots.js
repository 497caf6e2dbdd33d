// Moving across the board by keyboard, and the tip with which every piece explains itself.

import { hit, one, placeBeside } from "./dom.js";

const EXPLAINED = "[data-spot], [data-tip]";
const HOVER_MS = 350;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const board = one("#board", SVGSVGElement);
const tip = one("#tip", HTMLElement);
let tipTimer = 0;

/** @returns {SVGElement[]} */
function spots() {
  return [.../** @type {NodeListOf<SVGElement>} */ (board.querySelectorAll("[data-spot]"))];
}

/**
 * The board is one stop for the Tab key, at the spot last used. Call this after each frame.
 * @param {Element | null} [wanted]
 */
export function keepTabStop(wanted) {
  const all = spots();
  const stop = wanted ?? board.querySelector('[tabindex="0"]') ?? board.querySelector(".inviting") ?? all[0];
  for (const spot of all) spot.setAttribute("tabindex", spot === stop ? "0" : "-1");
}

export function focusBoard() {
  spots().find((spot) => spot.tabIndex === 0)?.focus({ preventScroll: true });
}

/** @param {Element} element */
function middle(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/**
 * @param {SVGElement} from
 * @param {[number, number]} direction
 */
function nextSpot(from, [dx, dy]) {
  const [x, y] = middle(from);
  let [nearest, least] = [from, Infinity];
  for (const spot of spots()) {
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

/** @param {HTMLElement | SVGElement | null} piece */
function showTip(piece) {
  hideTip();
  if (!piece || document.querySelector(".menu[data-open]")) return;
  tip.textContent = piece.dataset.tip || piece.getAttribute("aria-label");
  tip.hidden = !tip.textContent;
  placeBeside(tip, piece);
}

board.addEventListener("keydown", (event) => {
  const spot = hit(event, "[data-spot]");
  if (!(spot instanceof SVGElement) || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key in ARROWS) nextSpot(spot, ARROWS[event.key]).focus();
  else if (event.key === "Enter" || event.key === " ") spot.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  else return;
  event.preventDefault();
});

document.addEventListener("focusin", (event) => {
  const piece = hit(event, EXPLAINED);
  if (piece?.hasAttribute("data-spot")) keepTabStop(piece);
  showTip(piece?.matches(":focus-visible") ? piece : null);
});

document.addEventListener("pointerover", (event) => {
  hideTip();
  if (event.pointerType === "mouse") tipTimer = setTimeout(showTip, HOVER_MS, hit(event, EXPLAINED));
});

// A tap on something that does nothing else explains it, and so does a long press on anything.
document.addEventListener("click", (event) => {
  showTip(hit(event, "[data-menu], [data-act], button:not([aria-disabled='true'])") ? null : hit(event, EXPLAINED));
});
document.addEventListener("contextmenu", (event) => {
  if (!hit(event, EXPLAINED)) return;
  event.preventDefault();
  showTip(hit(event, EXPLAINED));
});
document.addEventListener("keydown", (event) => event.key === "Escape" && hideTip());
addEventListener("scroll", hideTip, { passive: true });
