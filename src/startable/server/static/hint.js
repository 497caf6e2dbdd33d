// Shows a hint: says it, takes up its tool or opens its menu, and rings what to click.

import { closeMenu, openMenu, showPreview } from "./controls.js";
import { all, isTyping, one } from "./dom.js";
import { layRing } from "./rings.js";
import { hideTip } from "./tip.js";
import { takeInHand } from "./tools.js";
import { wayTo } from "./ways.js";

/**
 * @typedef {import("./dom.js").Control} Control
 * @typedef {{prompt: string, actions: string[], text: string}} Hint
 */

const RING = { gap: 4, smallest: 30 };

const button = one("#hint", HTMLElement);
const advice = one("#advice", HTMLElement);
const rings = one("#rings", HTMLElement);

/** @type {string | null} */
let prompt = null;
/** @type {Hint | null} */
let hint = null;
/** @type {Control[]} In the order of clicking. */
let ringed = [];
let asking = false;

/** Finds the hint's controls anew, since a frame may have replaced them. */
function mark() {
  const way = hint && wayTo(hint.actions.join("|"));
  const before = way?.opener ?? all("[data-tool]").find((offer) => offer.dataset.tool === way?.tool);
  for (const control of ringed) control.removeAttribute("data-hinted");
  ringed = way ? [...(before ? [before] : []), way.target] : [];
  rings.replaceChildren();
  ringed.forEach((control, place) => {
    control.setAttribute("data-hinted", String(place + 1));
    const ring = rings.appendChild(document.createElement("div"));
    if (ringed.length > 1) ring.dataset.order = String(place + 1);
    layRing(ring, control, RING);
  });
  return way;
}

/** Leaves the focus on the last thing to click, so that Enter takes the hint. */
function present() {
  advice.textContent = hint && `Hint: ${hint.text}`;
  const way = mark();
  if (!way || isTyping()) return;
  closeMenu();
  const tool = way.tool ?? way.target.closest("[data-with-tool]")?.getAttribute("data-with-tool");
  if (tool) takeInHand(tool);
  const anchor = way.opener ?? way.target;
  anchor.scrollIntoView({ block: "nearest", inline: "nearest" });
  if (way.opener) openMenu(way.opener);
  way.target.focus({ preventScroll: !way.opener });
  showPreview(way.target);
  hideTip();
}

/** @param {() => Promise<Hint>} request */
export async function askForHint(request) {
  if (hint && ringed.length) return present();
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
export function keepHint(frame) {
  button.hidden = frame.seat === null || frame.over;
  button.setAttribute("aria-disabled", String(frame.prompt === null));
  button.dataset.tip = frame.prompt === null ? "It is not your turn." : "What would a strong bot do? Only you are shown.";
  if (frame.prompt !== prompt || (hint && !wayTo(hint.actions.join("|")))) {
    hint = null;
    advice.textContent = "";
  }
  prompt = frame.prompt;
  mark();
}
