// The tool in hand, which decides what a click on a spot does.

import { all } from "./dom.js";
import { keepTabStops } from "./spots.js";

/** @type {string | null} The one that the player picked. */
let picked = null;
/** @type {string | null} The one that the scene suggests. */
let usual = null;

/**
 * What the tool in hand would do to a spot.
 * @param {HTMLElement | SVGElement} spot
 * @returns {string | undefined}
 */
export function useOf(spot) {
  const tool = picked ?? usual;
  return tool === null ? undefined : JSON.parse(spot.dataset.uses ?? "{}")[tool];
}

/** @param {string | null} tool Picking up the one in hand puts it down. */
export function pickUp(tool) {
  picked = tool === picked ? null : tool;
  keepTool(usual);
}

/** @param {string} tool */
export function takeInHand(tool) {
  if (tool !== (picked ?? usual)) pickUp(tool);
}

/** @param {string | null} suggested Call this after each frame. */
export function keepTool(suggested) {
  usual = suggested;
  if (!all("[data-tool]").some((offer) => offer.dataset.tool === picked)) picked = null;
  const tool = picked ?? usual;
  for (const offer of all("[data-tool]")) offer.setAttribute("aria-pressed", String(offer.dataset.tool === tool));
  for (const part of all("[data-with-tool]")) part.toggleAttribute("data-shown", part.dataset.withTool === tool);
  for (const spot of all("[data-uses], [data-ready]")) spot.toggleAttribute("data-ready", useOf(spot) !== undefined);
  keepTabStops();
}
