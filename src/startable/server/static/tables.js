// Making a table, and going to one.

import { keepLessonsRead, keepTokens } from "./memory.js";
import { postWithPassword } from "./password.js";

/**
 * Goes to a table, holding these seats.
 * @param {string} id
 * @param {(string | null)[]} tokens
 */
export function goToTable(id, tokens) {
  keepTokens(id, tokens);
  location.assign(new URL(`tables/${id}`, document.baseURI));
}

/**
 * @param {object} wanted The body of POST /api/tables.
 * @param {boolean} [guided]
 */
export async function createTable(wanted, guided = false) {
  const { id, tokens } = await postWithPassword("api/tables", wanted);
  if (guided) keepLessonsRead(id, []);
  goToTable(id, tokens);
}
