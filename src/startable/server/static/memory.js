// What this browser remembers: the player's name and wishes, the token of each seat that it holds, and the lessons read.

import { isUnstored, keysWith, read, readJson, remove, write } from "./storage.js";

/** @typedef {{tokens: (string | null)[], seen: number}} Seats */

const TABLE = "startable.table.";
const NAME = "startable.name";
const BOT = "startable.bot";
const LESSONS = "startable.lessons.";
const WISH = "startable.wish.";

/**
 * @param {string} table
 * @returns {Seats}
 */
function recall(table) {
  const seats = readJson(TABLE + table);
  return Array.isArray(seats?.tokens) ? seats : { tokens: [], seen: 0 };
}

/** @param {string} table */
export function tokensAt(table) {
  return recall(table).tokens;
}

/**
 * @param {string} table
 * @param {(string | null)[]} tokens By seat.
 */
export function keepTokens(table, tokens) {
  write(TABLE + table, JSON.stringify({ tokens, seen: Date.now() }));
}

/**
 * @param {string} table
 * @param {number} seat
 * @param {string | null} token
 */
export function keepToken(table, seat, token) {
  const tokens = tokensAt(table);
  tokens[seat] = token;
  keepTokens(table, tokens);
}

/** @param {string} table Whether its seats will be forgotten when this tab closes. */
export function isKeptByTabAlone(table) {
  return isUnstored(TABLE + table);
}

/** @param {string} table */
export function forgetTable(table) {
  remove(TABLE + table);
  keepLessonsRead(table, null);
}

/**
 * @param {string} table
 * @returns {string[] | null} Null unless the game there is a guided one.
 */
export function lessonsRead(table) {
  const keys = readJson(LESSONS + table);
  return Array.isArray(keys) ? keys : null;
}

/**
 * @param {string} table
 * @param {string[] | null} keys
 */
export function keepLessonsRead(table, keys) {
  if (keys) write(LESSONS + table, JSON.stringify(keys));
  else remove(LESSONS + table);
}

/** @param {"sound" | "notify" | "no-single-keys"} what */
export function wishes(what) {
  return read(WISH + what) === "true";
}

/**
 * @param {"sound" | "notify" | "no-single-keys"} what
 * @param {boolean} wanted
 */
export function keepWish(what, wanted) {
  write(WISH + what, String(wanted));
}

/** The ids of my tables, the one that I last sat at first. */
export function myTables() {
  const ids = keysWith(TABLE).map((key) => key.slice(TABLE.length));
  return ids.sort((a, b) => recall(b).seen - recall(a).seen);
}

export function myName() {
  return read(NAME) ?? "";
}

/** @param {string} name */
export function keepName(name) {
  if (name.trim()) write(NAME, name.trim());
}

/** @param {HTMLSelectElement} chooser Picks the bot that was last played with, if this server offers it. */
export function recallBot(chooser) {
  const bot = read(BOT);
  if ([...chooser.options].some((option) => option.value === bot)) chooser.value = bot ?? "";
}

/** @param {string} bot */
export function keepBot(bot) {
  write(BOT, bot);
}
