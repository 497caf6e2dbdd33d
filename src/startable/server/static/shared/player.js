// This browser's player. The server knows it by a cookie that no script can read.

import { post, request, TAB_KEY } from "./api.js";
import { toast } from "./dom.js";
import { keepInTab } from "./storage.js";
import { takeOver } from "./takeover.js";

/**
 * @typedef {object} Me
 * @property {string} name
 * @property {number[]} seats At the table that was asked about.
 * @property {boolean} has_recovery_code
 * @property {boolean} takenOver This page has just taken over what an older version stored, so what the server drew is stale.
 */

/** @type {Promise<boolean> | null} */
let takingOver = null;

/** @param {string} [table] */
async function ask(table) {
  return (await request(table ? `ui/me?table=${table}` : "ui/me")).json();
}

/**
 * @param {string} [table]
 * @returns {Promise<Me | null>}
 */
export async function whoAmI(table = document.body.dataset.table) {
  takingOver ??= takeOver(makePlayer, table).catch((error) => {
    toast(`Your earlier tables could not be fetched, but none is lost. ${error.message}`);
    takingOver = null;
    return false;
  });
  const takenOver = await takingOver;
  const me = await ask(table);
  return me && { ...me, takenOver };
}

/**
 * Makes this browser a player unless it is one. Call it before any request that takes a seat.
 * @param {string} [typed] A name, which replaces the player's unless it is blank.
 */
export async function ensurePlayer(typed) {
  await takingOver;
  await makePlayer(typed?.trim() || undefined);
}

/** @param {string} [name] */
async function makePlayer(name) {
  if (!(await post("ui/me", { name })).new || (await ask())) return;
  // The browser has refused the cookie, so the player lasts as long as the tab.
  keepInTab(TAB_KEY, (await post("api/players", { name })).key);
}

/** @param {HTMLInputElement} field Gets the player's name, unless something has been typed there meanwhile. */
export async function suggestName(field) {
  const me = await whoAmI().catch(() => null);
  field.value ||= me?.name ?? "";
}
