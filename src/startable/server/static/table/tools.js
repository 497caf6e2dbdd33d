// The selected tool, which decides what a click on a spot does.

import { all } from "../shared/dom.js";
import { updateTabStops } from "./spot-navigation.js";

/** @type {string | null} The one that the player picked. */
let picked = null;
/** @type {string | null} The one that the scene suggests. */
let sceneDefault = null;

/**
 * What the selected tool would do to a spot.
 * @param {HTMLElement | SVGElement} spot
 * @returns {string | undefined}
 */
export function toolActionsAt(spot) {
  const tool = picked ?? sceneDefault;
  return tool === null ? undefined : JSON.parse(spot.dataset.uses ?? "{}")[tool];
}

/** @param {string | null} tool Picking the one that was picked already deselects it. */
export function toggleTool(tool) {
  picked = tool === picked ? null : tool;
  updateTool(sceneDefault);
}

/** @param {string} tool */
export function selectTool(tool) {
  if (tool !== (picked ?? sceneDefault)) toggleTool(tool);
}

/** @param {string | null} suggested Call this after each frame. */
export function updateTool(suggested) {
  sceneDefault = suggested;
  if (!all("[data-tool]").some((offer) => offer.dataset.tool === picked)) picked = null;
  const tool = picked ?? sceneDefault;
  for (const offer of all("[data-tool]")) offer.setAttribute("aria-pressed", String(offer.dataset.tool === tool));
  for (const part of all("[data-with-tool]")) part.toggleAttribute("data-shown", part.dataset.withTool === tool);
  for (const spot of all("[data-uses], [data-ready]")) spot.toggleAttribute("data-ready", toolActionsAt(spot) !== undefined);
  updateTabStops();
}
