// Tells a player who has the table open of their turn: by the tab's title, and a sound.

import { one } from "../shared/dom.js";
import { play } from "./sounds.js";
import { offerSound } from "./stage-preferences.js";

/** Between the steps of one turn, a player is not due for a moment. */
const MIN_WAIT_MS = 1000;

const title = document.title;

/** @type {number | null} Since when it has been nobody's turn at this screen. */
let waitingSince = null;

/**
 * Call this after each frame.
 * @param {boolean} myTurn Of anyone at this screen.
 * @returns {number} For how many milliseconds it will sound.
 */
export function alertToTurn(myTurn) {
  document.title = myTurn ? `● Your turn · ${title}` : title;
  if (!myTurn) {
    waitingSince ??= performance.now();
    return 0;
  }
  const waited = waitingSince !== null && performance.now() - waitingSince >= MIN_WAIT_MS;
  waitingSince = null;
  return waited ? play("turn") : 0;
}

offerSound(one("#sound", HTMLInputElement), () => play("turn"));
