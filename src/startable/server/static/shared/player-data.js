// What this browser remembers: the player's name and preferences, the token of each seat that it holds, and the lessons read.

import { isUnstored, keysWith, read, readJson, remove, write } from "./storage.js";

/** @typedef {{tokens: (string | null)[], seen: number}} Seats */

const TABLE = "startable.table.";
const NAME = "startable.name";
const BOT = "startable.bot";
const LESSONS = "startable.lessons.";
const PREFERENCE = "startable.wish.";

/**
 * @param {string} table
 * @returns {Seats}
 */
function load(table) {
  const seats = readJson(TABLE + table);
  return Array.isArray(seats?.tokens) ? seats : { tokens: [], seen: 0 };
}

/** @param {string} table */
export function tokensAt(table) {
  return load(table).tokens;
}

/**
 * @param {string} table
 * @param {(string | null)[]} tokens By seat.
 */
export function saveTokens(table, tokens) {
  write(TABLE + table, JSON.stringify({ tokens, seen: Date.now() }));
}

/**
 * @param {string} table
 * @param {number} seat
 * @param {string | null} token
 */
export function saveToken(table, seat, token) {
  const tokens = tokensAt(table);
  tokens[seat] = token;
  saveTokens(table, tokens);
}

/** @param {string} table Whether its seats will be forgotten when this tab closes. */
export function isKeptByTabAlone(table) {
  return isUnstored(TABLE + table);
}

/** @param {string} table */
export function forgetTable(table) {
  remove(TABLE + table);
  saveLessonsRead(table, null);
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
export function saveLessonsRead(table, keys) {
  if (keys) write(LESSONS + table, JSON.stringify(keys));
  else remove(LESSONS + table);
}

/** @param {"sound" | "notify" | "no-single-keys"} what */
export function prefers(what) {
  return read(PREFERENCE + what) === "true";
}

/**
 * @param {"sound" | "notify" | "no-single-keys"} what
 * @param {boolean} wanted
 */
export function savePreference(what, wanted) {
  write(PREFERENCE + what, String(wanted));
}

/** The ids of my tables, the one that I last sat at first. */
export function myTables() {
  const ids = keysWith(TABLE).map((key) => key.slice(TABLE.length));
  return ids.sort((a, b) => load(b).seen - load(a).seen);
}

export function myName() {
  return read(NAME) ?? "";
}

/** @param {string} name */
export function saveName(name) {
  if (name.trim()) write(NAME, name.trim());
}

/** @param {HTMLSelectElement} chooser Picks the bot that was last played with, if this server offers it. */
export function selectLastBot(chooser) {
  const bot = read(BOT);
  if ([...chooser.options].some((option) => option.value === bot)) chooser.value = bot ?? "";
}

/** @param {string} bot */
export function saveBot(bot) {
  write(BOT, bot);
}
