// Requests to the server. A failure is an Error whose message can be shown as it is.

import { toast } from "./dom.js";
import { markSent } from "./double-click.js";
import { note, reloadForUpgrade, VERSION } from "./reload.js";

/** The status with which the server refuses a page that is older than it is. */
export const OUTDATED = 412;
const PATIENCE_MS = 15000;
/** Away from a table, a request may wait for a pack to be checked. */
const LONG_PATIENCE_MS = 120000;

/** The server's own no. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {{detail?: string, mistakes?: string[]}} problem
   */
  constructor(status, problem) {
    super(problem.detail ?? `The server answered ${status}.`);
    this.status = status;
    this.mistakes = problem.mistakes ?? [];
  }
}

/**
 * @param {string} path
 * @param {object} [body] With none, the request is a GET.
 * @param {string | null} [token]
 * @param {string} [method]
 */
export async function request(path, body, token, method = body ? "POST" : "GET") {
  if (method !== "GET") markSent();
  const response = await fetch(path, {
    method,
    body: body && JSON.stringify(body),
    headers: {
      "content-type": "application/json",
      "startable-version": VERSION,
      ...(token ? { authorization: `Bearer ${token}` } : {}),
    },
    signal: AbortSignal.timeout(document.body.dataset.table ? PATIENCE_MS : LONG_PATIENCE_MS),
  }).catch(() => {
    throw new Error("The server cannot be reached. Try again when it is back.");
  });
  if (response.ok) return response;
  if (response.status === OUTDATED) reloadForUpgrade();
  throw new Refusal(response.status, await response.json().catch(() => ({})));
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

if (note.toast) toast(note.toast);
