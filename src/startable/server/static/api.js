// Requests to the server. A failure is an Error whose message can be shown as it is.

import { keepTokens } from "./memory.js";

const PATIENCE_MS = 15000;

/**
 * @param {string} path
 * @param {object} [body] With none, the request is a GET.
 * @param {string | null} [token]
 */
export async function request(path, body, token) {
  const response = await fetch(path, {
    method: body ? "POST" : "GET",
    body: body && JSON.stringify(body),
    headers: { "content-type": "application/json", ...(token ? { authorization: `Bearer ${token}` } : {}) },
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => {
    throw new Error("The server cannot be reached. Try again when it is back.");
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  throw new Error(problem.detail ?? `The server answered ${response.status}.`);
}

/**
 * @param {string} path
 * @param {object} body
 * @param {string | null} [token]
 * @returns {Promise<any>}
 */
export async function post(path, body, token) {
  return (await request(path, body, token)).json();
}

/**
 * Goes to a table, holding these seats.
 * @param {string} id
 * @param {(string | null)[]} tokens
 */
export function goToTable(id, tokens) {
  keepTokens(id, tokens);
  location.assign(new URL(`tables/${id}`, document.baseURI));
}

/** @param {object} wanted The body of POST /api/tables. */
export async function createTable(wanted) {
  const { id, tokens } = await post("api/tables", wanted);
  goToTable(id, tokens);
}
