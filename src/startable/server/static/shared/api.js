// Requests to the server. A failure is an Error whose message can be shown as it is.

import { parseForDevice } from "./device-words.js";
import { toast } from "./dom.js";
import { markSent } from "./double-click.js";
import { note, reloadForUpgrade, VERSION } from "./reload.js";
import { read } from "./storage.js";

/** With `outdated`, the server refuses a page of another version. */
export const STATUS = { unauthorized: 401, forbidden: 403, notFound: 404, conflict: 409, outdated: 412 };
/** Where a browser that refuses cookies keeps its player's key. */
export const TAB_KEY = "startable.key";
const BYTES_PER_CALL = 0x8000;
const TIMEOUT_MS = 15000;
/** Away from a table, a request may wait for a pack to be checked. */
const LONG_TIMEOUT_MS = 120000;

/** An error response from the server, as opposed to a failure to reach it. */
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
 * @param {unknown} error
 * @param {number} status
 * @returns {error is Refusal}
 */
export function isRefusal(error, status) {
  return error instanceof Refusal && error.status === status;
}

/**
 * The address of a request that acts for one of the player's seats.
 * @param {string} path
 * @param {number | null} seat
 */
export function forSeat(path, seat) {
  return seat === null ? path : `${path}?seat=${seat}`;
}

/**
 * @param {string} path
 * @param {object} [body] With none, the request is a GET.
 * @param {string | null} [token] Without one, the request is the player's.
 * @param {string} [method]
 */
export async function request(path, body, token = read(TAB_KEY), method = body ? "POST" : "GET") {
  if (method !== "GET") markSent();
  return requestUnasked(path, body, token, method);
}

/**
 * A request that no click has made, so it cannot turn the next click into half of a double one.
 * @type {(path: string, body?: object, token?: string | null, method?: string) => Promise<Response>}
 */
export async function requestUnasked(path, body, token = read(TAB_KEY), method = "POST") {
  const response = await fetch(path, {
    method,
    body: body && JSON.stringify(body),
    headers: {
      "content-type": "application/json",
      "startable-version": VERSION,
      ...(token ? { authorization: `Bearer ${token}` } : {}),
    },
    signal: AbortSignal.timeout(document.body.dataset.table ? TIMEOUT_MS : LONG_TIMEOUT_MS),
  }).catch(() => {
    throw new Error("The server cannot be reached. Try again when it is back.");
  });
  if (response.ok) return response;
  if (response.status === STATUS.outdated) reloadForUpgrade();
  throw new Refusal(response.status, await response.json().catch(() => ({})));
}

/**
 * @param {string} path
 * @param {object} body
 * @param {string | null} [token]
 * @returns {Promise<any>}
 */
export async function post(path, body, token) {
  return parseForDevice(await (await request(path, body, token)).text());
}

/** @param {Blob} file To be sent in a JSON body. */
export async function base64(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  let text = "";
  for (let start = 0; start < bytes.length; start += BYTES_PER_CALL) {
    text += String.fromCharCode(...bytes.subarray(start, start + BYTES_PER_CALL));
  }
  return btoa(text);
}

if (note.toast) toast(note.toast);
