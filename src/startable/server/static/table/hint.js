// Shows a hint: writes it, selects its tool or opens its menu, and highlights what to click.

import { create, isTyping, one } from "../shared/dom.js";
import { clickPathTo } from "./click-paths.js";
import { closeMenu, openMenu, showPreview } from "./controls.js";
import { placeRing } from "./highlight-rings.js";
import { reveal } from "./tabs.js";
import { offersOf, selectTool } from "./tools.js";
import { hideTip } from "./tooltip.js";
import { scrollToPart } from "./zoom.js";

/**
 * @typedef {import("../shared/dom.js").Control} Control
 * @typedef {{prompt: string, actions: string[], text: string, why: string}} Hint
 */

const RING = { gap: 4, smallest: 30 };

const button = one("#hint", HTMLElement);
const advice = one("#advice", HTMLElement);
const rings = one("#rings", HTMLElement);
const isRated = document.getElementById("rated") !== null;

/** @type {string | null} */
let prompt = null;
/** @type {Hint | null} */
let hint = null;
/** @type {Control[]} In the order of clicking. */
let highlighted = [];
let asking = false;

/** Finds the hint's controls anew, since a frame may have replaced them. */
function mark() {
  const path = hint && clickPathTo(hint.actions.join("|"));
  const before = path?.opener ?? offersOf(path?.tool).at(0);
  for (const control of highlighted) control.removeAttribute("data-hinted");
  highlighted = path ? [...(before ? [before] : []), path.target] : [];
  rings.replaceChildren();
  highlighted.forEach((control, place) => {
    control.setAttribute("data-hinted", String(place + 1));
    const ring = rings.appendChild(document.createElement("div"));
    if (highlighted.length > 1) ring.dataset.order = String(place + 1);
    placeRing(ring, control, RING);
  });
  return path;
}

/** Shows the hint. It leaves the focus on the last thing to click, so that Enter takes the hint. */
function present() {
  advice.textContent = hint && `Hint: ${hint.why}`;
  // The rings show what to click, so only a screen reader needs to be told.
  if (hint && !hint.why.includes(hint.text)) advice.append(create("span", { className: "unseen" }, ` ${hint.text}`));
  const path = mark();
  if (!path || isTyping()) return;
  closeMenu();
  const tool = path.tool ?? path.target.closest("[data-with-tool]")?.getAttribute("data-with-tool");
  if (tool) selectTool(tool);
  const anchor = path.opener ?? path.target;
  reveal(anchor);
  scrollToPart(anchor);
  if (path.opener) openMenu(path.opener);
  path.target.focus({ preventScroll: !path.opener });
  showPreview(path.target);
  hideTip();
}

/** @param {() => Promise<Hint>} request */
export async function askForHint(request) {
  if (hint && highlighted.length) return present();
  if (asking || prompt === null) return;
  const asked = prompt;
  asking = true;
  advice.textContent = "Thinking…";
  try {
    const answer = await request();
    if (answer.prompt === prompt) hint = answer;
  } catch (error) {
    if (asked === prompt) throw error; // otherwise the player has moved on, and wants no hint
  } finally {
    asking = false;
    present();
  }
}

/** @param {import("./scene.js").Frame} frame Call this after each. A hint lasts as long as its prompt. */
export function updateHint(frame) {
  button.hidden = frame.seat === null || frame.over || isRated;
  button.setAttribute("aria-disabled", String(frame.prompt === null));
  button.dataset.tip = frame.prompt === null ? "It is not your turn." : "What would a strong bot do? Only you are shown.";
  if (frame.prompt !== prompt || (hint && !clickPathTo(hint.actions.join("|")))) {
    hint = null;
    advice.textContent = "";
  }
  prompt = frame.prompt;
  mark();
}
