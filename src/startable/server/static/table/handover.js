// Moving a seat to another device. The code travels after the # of a link, which browsers send to no server.

import { forSeat, post, request } from "../shared/api.js";
import { askYesOrNo, one } from "../shared/dom.js";
import { ensurePlayer } from "../shared/player.js";

/**
 * @param {string} table
 * @param {number | null} seat
 */
export async function offerSeat(table, seat) {
  const offer = await (await request(forSeat(`ui/tables/${table}/handover`, seat), {})).text();
  one("#handover div", HTMLElement).innerHTML = offer;
  one("#settings", HTMLDialogElement).close();
  one("#handover", HTMLDialogElement).showModal();
}

/**
 * Takes the seat that this page's link offers. It waits for a click, so a link's preview cannot use the code up.
 * @param {string} table
 * @returns {Promise<number | null>}
 */
export async function acceptSeat(table) {
  const offer = /^#seat=(\d+)&code=([\w-]+)$/.exec(location.hash);
  if (!offer) return null;
  const seat = (await askYesOrNo(one("#arrival", HTMLDialogElement))) ? Number(offer[1]) : null;
  if (seat !== null) {
    await ensurePlayer();
    await post(`api/tables/${table}/seats/${seat}`, { code: offer[2] });
  }
  history.replaceState(history.state, "", location.pathname);
  return seat;
}
