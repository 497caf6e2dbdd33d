// Zooms a board with small spaces. Panning is the browser's own scrolling, so it can never count as a move.

import { all, closestTarget, one } from "../shared/dom.js";

const MAX_ZOOM = 4;
/** The least that a finger can hit, and what a smaller target is enlarged to. */
const [MIN_TAP_PIXELS, ENLARGED_PIXELS] = [39.5, 46];
/** The least at which a piece with `data-follow="closely"` can be made out, and what a smaller one is enlarged to. */
const [MIN_PIECE_PIXELS, CLOSE_PIXELS] = [26, 38];

const viewport = one("#viewport", HTMLElement);
const board = one("#board", SVGSVGElement);
let zoom = 1;
let followed = "";
let span = 0;
/** The page closes in by itself only once a board, and never after it has been zoomed. */
let hasZoomed = false;
/** @type {Element | null} What was last brought to the middle, until the player pans or zooms. */
let centred = null;

/** @param {boolean} zoomable Call this after each frame. */
export function fitBoard(zoomable) {
  one("#zoom", HTMLElement).hidden = !zoomable;
  viewport.classList.toggle("zoomable", zoomable);
  if (!zoomable && zoom !== 1) scale(0);
  hasZoomed &&= zoomable;

  const piece = board.querySelector("[data-follow]");
  const place = `${piece?.closest("[data-key]")?.getAttribute("data-key")} ${piece?.getAttribute("transform")}`;
  const width = !hasZoomed && zoomable && piece?.matches('[data-follow="closely"]') ? piece.getBoundingClientRect().width : 0;
  if (width > 0 && width < MIN_PIECE_PIXELS) {
    scale(CLOSE_PIXELS / width);
    followed = "";
  }
  if (place !== followed) bringToMiddle(piece);
  followed = place;
}

/** @param {Element | null} piece Near the board's edge it stays off the middle, so that the view is full of board. */
export function bringToMiddle(piece) {
  if (!piece) return;
  centred = piece;
  const [inner, outer] = [piece.getBoundingClientRect(), viewport.getBoundingClientRect()];
  const [{ x, y, width, height }, { a, d, e, f }] = [board.viewBox.baseVal, board.getScreenCTM() ?? new DOMMatrix()];
  viewport.scrollBy(
    viewStart(inner.x + inner.width / 2, outer.width, e + a * x, a * width) - outer.x,
    viewStart(inner.y + inner.height / 2, outer.height, f + d * y, d * height) - outer.y,
  );
}

/**
 * Along one axis, where a view begins that is as near `middle` as the board allows. It centres a board that fits.
 * @param {number} middle
 * @param {number} length The view's.
 * @param {number} boardStart
 * @param {number} boardLength
 */
function viewStart(middle, length, boardStart, boardLength) {
  const slack = boardLength - length;
  return boardStart + (slack < 0 ? slack / 2 : Math.max(0, Math.min(slack, middle - length / 2 - boardStart)));
}

/** @param {Element | null} piece Pans only if some of it is out of sight. */
export function bringIntoView(piece) {
  if (!piece) return;
  const [inner, outer] = [piece.getBoundingClientRect(), viewport.getBoundingClientRect()];
  if (inner.left < outer.left || inner.right > outer.right || inner.top < outer.top || inner.bottom > outer.bottom) bringToMiddle(piece);
}

/** @param {Element} part Of the board or a panel. It scrolls no further than it must, and no resizing pans back. */
export function scrollToPart(part) {
  if (board.contains(part)) centred = null;
  part.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/**
 * @param {number} factor
 * @param {{clientX: number, clientY: number}} [fixed] The point that stays in place; otherwise the middle.
 */
function scale(factor, fixed) {
  const box = viewport.getBoundingClientRect();
  const [x, y] = fixed ? [fixed.clientX - box.x, fixed.clientY - box.y] : [box.width / 2, box.height / 2];
  const { scrollLeft, scrollTop } = viewport;
  const growth = Math.min(MAX_ZOOM, Math.max(1, zoom * factor)) / zoom;
  zoom *= growth;
  hasZoomed = true;
  centred = null;
  viewport.style.setProperty("--zoom", String(zoom));
  viewport.classList.toggle("zoomed", zoom > 1.001);
  for (const button of all("[data-zoom]")) {
    const atLimit = Number(button.dataset.zoom) > 1 ? zoom > MAX_ZOOM - 0.001 : zoom < 1.001;
    button.setAttribute("aria-disabled", String(atLimit));
  }
  viewport.scrollTo((scrollLeft + x) * growth - x, (scrollTop + y) * growth - y);
}

/**
 * Zooms in, if a spot is too small for a finger, and keeps it under that finger.
 * @param {Element} spot
 * @returns {boolean} Whether it did, in which case the tap may have been meant for a neighbour.
 */
export function enlarge(spot) {
  const { x, y, width, height } = spot.getBoundingClientRect();
  const side = Math.min(width, height);
  if (!spot.closest("#viewport.zoomable") || side >= MIN_TAP_PIXELS || zoom > MAX_ZOOM - 0.001) return false;
  scale(ENLARGED_PIXELS / side, { clientX: x + width / 2, clientY: y + height / 2 });
  return true;
}

// A tab or a page that opens or closes changes the board's height.
new ResizeObserver(() => centred?.isConnected && bringToMiddle(centred)).observe(viewport);
for (const type of ["pointerdown", "wheel", "focusin"]) viewport.addEventListener(type, () => (centred = null), { passive: true });

one("#zoom", HTMLElement).addEventListener("click", (event) => {
  const whole = !viewport.matches(".zoomed");
  scale(Number(closestTarget(event, "[data-zoom]")?.dataset.zoom ?? 1));
  bringToMiddle(board.querySelector(":focus-visible") ?? (whole ? board.querySelector("[data-follow]") : null));
});

viewport.addEventListener(
  "wheel",
  (event) => {
    if (!event.ctrlKey || !viewport.matches(".zoomable")) return; // a pinch on a touchpad comes with Ctrl
    event.preventDefault();
    scale(Math.exp(-event.deltaY / 200), event);
  },
  { passive: false },
);

for (const type of /** @type {const} */ (["touchstart", "touchmove"])) {
  viewport.addEventListener(
    type,
    (event) => {
      if (event.touches.length !== 2 || !viewport.matches(".zoomable")) return;
      if (event.cancelable) event.preventDefault();
      const [a, b] = event.touches;
      const wide = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
      const between = { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 };
      if (type === "touchmove" && span) scale(wide / span, between);
      span = wide;
    },
    { passive: false },
  );
}
