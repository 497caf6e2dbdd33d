// Scrolls to the nearest control when a new decision has none in sight.

import { isTyping, middleOf, one, PARTS, reducedMotion } from "../shared/dom.js";
import { choices } from "./click-paths.js";
import { bringToMiddle } from "./zoom.js";

const prompt = one(".prompt", HTMLElement);

let asked = "";
let touching = false;

/** @param {import("./scene.js").Frame} frame Call this after each. */
export function scrollToChoices(frame) {
  const question = frame.prompt === null && frame.over ? "over" : (frame.prompt ?? ""); // a replay has no prompt
  if (question && question !== asked) queueMicrotask(scrollToNearest); // so that the frame's tool is selected first
  asked = question;
}

/** @param {Element} choice */
function isInSight(choice) {
  const { x, y } = middleOf(choice);
  return document.elementFromPoint(x, y)?.closest(PARTS) === choice.closest(PARTS);
}

function scrollToNearest() {
  if (touching || isTyping()) return;
  const offered = choices().filter((choice) => !prompt.contains(choice));
  // A tool is of no use without something to use it on.
  const moves = offered.filter((choice) => !choice.matches("[data-tool]"));
  const wanted = moves.length ? moves : offered;
  if (!wanted.length || wanted.some(isInSight)) return;

  /** @param {Element} choice */
  const distance = (choice) => Math.hypot(middleOf(choice).x - innerWidth / 2, middleOf(choice).y - innerHeight / 2);
  const nearest = wanted.reduce((best, choice) => (distance(choice) < distance(best) ? choice : best));
  if (nearest.closest("#viewport.zoomed")) bringToMiddle(nearest);
  const part = nearest.closest(PARTS) ?? nearest;
  const { height } = part.getBoundingClientRect();
  const fits = height > 0 && height < innerHeight - prompt.offsetHeight;
  (fits ? part : nearest).scrollIntoView({ block: fits ? "nearest" : "center", behavior: reducedMotion.matches ? "instant" : "smooth" });
}

for (const type of /** @type {const} */ (["touchstart", "touchend", "touchcancel"])) {
  addEventListener(type, (event) => (touching = event.touches.length > 0), { passive: true, capture: true });
}
// The prompt sticks to the top of a phone, and nothing may be scrolled to under it.
new ResizeObserver(() => {
  if (prompt.isConnected) document.documentElement.style.setProperty("scroll-padding-top", `${prompt.offsetHeight + 6}px`);
}).observe(prompt);
