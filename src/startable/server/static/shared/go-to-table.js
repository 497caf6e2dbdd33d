// Making a table, and going to one.

import { postWithPassword } from "./password.js";
import { saveLessonsRead } from "./player-data.js";
import { ensurePlayer } from "./player.js";
import { navigate } from "./storage.js";

/** A page that is still here after so long was stopped from leaving. */
const LEAVING_MS = 10_000;

/**
 * Goes to a table. It lasts while the next page loads, so that its button stays busy.
 * @param {string} id
 */
export function goToTable(id) {
  navigate(`tables/${id}`);
  return new Promise((back) => {
    addEventListener("pageshow", back, { once: true });
    setTimeout(back, LEAVING_MS);
  });
}

/**
 * @param {{seats: string[], names?: string[]} & Record<string, unknown>} wanted The body of POST /api/tables.
 * @param {boolean} [guided]
 */
export async function createTable(wanted, guided = false) {
  if (wanted.seats.includes("human")) await ensurePlayer(wanted.names?.[wanted.seats.indexOf("human")]);
  const { id } = await postWithPassword("api/tables", wanted);
  if (guided) saveLessonsRead(id, []);
  await goToTable(id);
}
