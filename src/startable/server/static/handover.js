// Moving a seat to another device. The code travels after the # of a link, which browsers send to no server.

import { post, request } from "./api.js";
import { one } from "./dom.js";
import { keepToken } from "./memory.js";

/**
 * @param {string} table
 * @param {string | null} token
 */
export async function offerSeat(table, token) {
  const offer = await (await request(`ui/tables/${table}/handover`, {}, token)).text();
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
  const dialog = one("#arrival", HTMLDialogElement);
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((closed) => dialog.addEventListener("close", closed, { once: true }));
  const seat = dialog.returnValue === "yes" ? Number(offer[1]) : null;
  if (seat !== null) keepToken(table, seat, (await post(`api/tables/${table}/seats/${seat}`, { code: offer[2] })).token);
  history.replaceState(history.state, "", location.pathname);
  return seat;
}
