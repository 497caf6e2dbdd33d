// Brings the nearest control into sight when a new decision, or a newly picked tool, has none there.

import { closestTarget, isShown, isTyping, middleOf, one, PARTS, reducedMotion } from "../shared/dom.js";
import { drawArrows } from "./arrows.js";
import { isIdleTool, offers } from "./click-paths.js";
import { closeTab, drawTabs, isBoardCovered, reveal, tabOf } from "./tabs.js";
import { bringToMiddle } from "./zoom.js";

const prompt = one(".prompt", HTMLElement);

let asked = "";
let touching = false;
/** Whether the page opened the tab that is open, and so should close it again. */
let openedTab = false;

/** @param {import("./scene.js").Frame} frame Call this after each. */
export function scrollToChoices(frame) {
  const question = frame.prompt ?? ""; // a replay has none
  const isNew = question !== asked;
  asked = question;
  queueMicrotask(() => showChoices(isNew)); // so that the frame's tool is selected first
}

/** @param {boolean} mayMove */
function showChoices(mayMove) {
  if (mayMove && !touching && !isTyping()) scrollToNearest();
  drawTabs();
  drawArrows();
}

/** @param {Element} choice */
function isInSight(choice) {
  const { x, y } = middleOf(choice);
  return isShown(choice) && document.elementFromPoint(x, y)?.closest(PARTS) === choice.closest(PARTS);
}

function scrollToNearest() {
  // A page is there to be read, so it never gives way by itself.
  const offered = offers().filter((choice) => asked && !prompt.contains(choice) && !(isBoardCovered() && tabOf(choice)));
  // A tool is of no use without something to use it on.
  const moves = offered.filter((choice) => !choice.matches("[data-tool]"));
  const wanted = moves.length ? moves : offered;
  if (openedTab && !wanted.some((choice) => choice.closest(".panels") && isShown(choice))) {
    openedTab = false;
    if (!isBoardCovered()) closeTab();
  }
  if (!wanted.length || wanted.some(isInSight)) return;
  if (!wanted.some(isShown)) {
    reveal(wanted[0]);
    openedTab = true;
  }

  /** @param {Element} choice */
  const distance = (choice) => Math.hypot(middleOf(choice).x - innerWidth / 2, middleOf(choice).y - innerHeight / 2);
  const [nearest] = wanted.filter(isShown).sort((a, b) => distance(a) - distance(b));
  if (nearest?.closest("#viewport")) bringToMiddle(nearest);
  else nearest?.scrollIntoView({ block: "nearest", behavior: reducedMotion.matches ? "instant" : "smooth" });
}

for (const type of /** @type {const} */ (["touchstart", "touchend", "touchcancel"])) {
  addEventListener(type, (event) => (touching = event.touches.length > 0), { passive: true, capture: true });
}
// On the window, this comes after the click has had its effect.
addEventListener("click", (event) => {
  if (closestTarget(event, "#tabs")) openedTab = false;
  const tool = closestTarget(event, "[data-tool]");
  if (tool) showChoices(!isIdleTool(tool));
});
