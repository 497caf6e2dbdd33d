// Tells the server that the player is at this table, so that no alert is sent for what they can see.
// Only their own input counts: an open tab proves nothing.

import { requestUnasked } from "../shared/api.js";
import { channels, onChannels } from "./channels.js";
import { registration } from "./push.js";

/** Less than the shortest time after which the server takes a player to have walked off. */
const REPORT_MS = 15_000;

let reportedAt = -Infinity;
let hasSeat = false;
let isMyTurn = false;
let situation = "";

/** @param {boolean} here */
async function report(here) {
  if (!hasSeat || !channels.some((channel) => channel.is_on)) return;
  reportedAt = here ? performance.now() : -Infinity;
  const response = await requestUnasked(`ui/tables/${document.body.dataset.table}/presence`, { here }).catch(() => null);
  if (here && response) closeAlerts(new URL((await response.json()).path, document.baseURI).href);
}

/** @param {string} link */
async function closeAlerts(link) {
  for (const shown of (await (await registration())?.getNotifications?.()) ?? []) if (shown.data === link) shown.close();
}

function onInput() {
  if (performance.now() - reportedAt >= REPORT_MS) report(true);
}

/** Someone who looks something up during their own turn knows that it is theirs. */
function onLeaving() {
  if (!isMyTurn && reportedAt > -Infinity) report(false);
}

/**
 * Call this after each frame. After a change that could bring an alert, the next input is reported at once.
 * @param {{seated: boolean, myTurn: boolean, underWay: boolean, over: boolean}} now
 */
export function noteSituation(now) {
  ({ seated: hasSeat, myTurn: isMyTurn } = now);
  if (situation !== JSON.stringify(now) && reportedAt > -Infinity) reportedAt = performance.now() - REPORT_MS;
  situation = JSON.stringify(now);
}

for (const type of ["pointerdown", "pointermove", "keydown", "wheel", "focus"]) addEventListener(type, onInput, { passive: true });
addEventListener("blur", onLeaving);
document.addEventListener("visibilitychange", () => (document.hidden ? onLeaving() : onInput()));
onChannels(() => document.hasFocus() && onInput());
