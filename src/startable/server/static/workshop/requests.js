// The editor's requests about its draft.

import { request, requestUnasked } from "../shared/api.js";
import { postWithPassword } from "../shared/password.js";

export const DRAFT_ID = document.body.dataset.draft;
export const GAME = document.body.dataset.game;

const path = `ui/drafts/${DRAFT_ID}`;

/** @returns {Promise<{revision: number, document: import("./draft.js").Document}>} */
export async function load() {
  return (await request(path)).json();
}

/**
 * @param {number} revision
 * @param {import("./draft.js").Document} document
 * @returns {Promise<number>} The new revision.
 */
export async function save(revision, document) {
  return (await (await requestUnasked(path, { revision, document })).json()).revision;
}

/**
 * It changes nothing on the server, so a click that follows is not taken for half of a double click.
 * @param {string} route
 * @param {object} body
 */
export async function ask(route, body) {
  return (await requestUnasked(`${path}/${route}`, body)).json();
}

/**
 * @param {string} route
 * @param {object} body
 */
export function askWithPassword(route, body) {
  return postWithPassword(`${path}/${route}`, body);
}

export function stopComparing() {
  return request(`${path}/runs`, undefined, null, "DELETE");
}

/** @param {string} route Fetches a file first, so that a refusal can be shown on the page, and then saves it. */
export async function download(route) {
  const reply = await request(`${path}/${route}`);
  const name = /filename="(.+)"/.exec(reply.headers.get("content-disposition") ?? "")?.[1];
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(await reply.blob()), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
