// Making a table, and going to one.

import { postWithPassword } from "./password.js";
import { saveLessonsRead, saveTokens } from "./player-data.js";
import { navigate } from "./storage.js";

/** A page that is still here after so long was stopped from leaving. */
const LEAVING_MS = 10_000;

/**
 * Goes to a table, holding these seats. It lasts while the next page loads, so that its button stays busy.
 * @param {string} id
 * @param {(string | null)[]} tokens
 */
export function goToTable(id, tokens) {
  saveTokens(id, tokens);
  navigate(`tables/${id}`);
  return new Promise((back) => {
    addEventListener("pageshow", back, { once: true });
    setTimeout(back, LEAVING_MS);
  });
}

/**
 * @param {object} wanted The body of POST /api/tables.
 * @param {boolean} [guided]
 */
export async function createTable(wanted, guided = false) {
  const { id, tokens } = await postWithPassword("api/tables", wanted);
  if (guided) saveLessonsRead(id, []);
  await goToTable(id, tokens);
}
