// Draws highlight rings around parts of the page, and keeps them there while scenes scroll, zoom and glide.

/** Longer than any of a scene's motions. */
const FOLLOW_MS = 900;

/** @type {Map<HTMLElement, {subject: Element, gap: number, smallest: number}>} */
const placed = new Map();
let animation = 0;
let until = 0;

/**
 * Call this again after each frame, which may have moved or replaced the subject.
 * @param {HTMLElement} ring
 * @param {Element | null} subject With none, the ring is hidden.
 */
export function placeRing(ring, subject, { gap = 0, smallest = 0 } = {}) {
  ring.hidden = !subject;
  if (subject) placed.set(ring, { subject, gap, smallest });
  else placed.delete(ring);
  startFollowing();
}

function startFollowing() {
  until = performance.now() + FOLLOW_MS;
  follow();
}

function follow() {
  cancelAnimationFrame(animation);
  for (const [ring, { subject, gap, smallest }] of placed) {
    if (!ring.isConnected) {
      placed.delete(ring);
      continue;
    }
    const box = subject.getBoundingClientRect();
    const holder = subject.closest("#viewport, .menu, .panels");
    const frame = holder?.clientWidth ? holder.getBoundingClientRect() : box; // a game may dissolve its panels' box
    const [left, right] = [Math.max(box.left, frame.left), Math.min(box.right, frame.right)];
    const [top, bottom] = [Math.max(box.top, frame.top), Math.min(box.bottom, frame.bottom)];
    const [width, height] = [right - left, bottom - top].map((side) => Math.max(smallest, side + 2 * gap));
    ring.hidden = right <= left || bottom <= top || subject.closest("[inert]") !== null;
    ring.classList.toggle("in-prompt", subject.closest(".prompt") !== null);
    ring.classList.toggle("in-menu", subject.closest(".menu") !== null);
    const edges = { left: (left + right - width) / 2, top: (top + bottom - height) / 2, width, height };
    for (const [side, pixels] of Object.entries(edges)) ring.style.setProperty(side, `${pixels}px`);
  }
  if (placed.size && performance.now() < until) animation = requestAnimationFrame(follow);
}

for (const type of ["scroll", "resize", "click", "keydown", "wheel", "touchmove"]) {
  addEventListener(type, startFollowing, { passive: true, capture: true });
}
// A part that grows or shrinks moves the others, with none of those events.
const resizing = new ResizeObserver(startFollowing);
for (const part of document.querySelectorAll(".prompt, #viewport, .panels, #coach, #stage")) resizing.observe(part);
