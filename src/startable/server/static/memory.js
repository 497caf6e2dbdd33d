// What this browser remembers: the player's name and wishes, the token of each seat that it holds, and the lessons read.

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
  return JSON.parse(localStorage.getItem(TABLE + table) ?? '{"tokens": [], "seen": 0}');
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
  localStorage.setItem(TABLE + table, JSON.stringify({ tokens, seen: Date.now() }));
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

/** @param {string} table */
export function forgetTable(table) {
  localStorage.removeItem(TABLE + table);
  keepLessonsRead(table, null);
}

/**
 * @param {string} table
 * @returns {string[] | null} Null unless the game there is a guided one.
 */
export function lessonsRead(table) {
  return JSON.parse(localStorage.getItem(LESSONS + table) ?? "null");
}

/**
 * @param {string} table
 * @param {string[] | null} keys
 */
export function keepLessonsRead(table, keys) {
  if (keys) localStorage.setItem(LESSONS + table, JSON.stringify(keys));
  else localStorage.removeItem(LESSONS + table);
}

/** @param {"sound" | "notify" | "no-single-keys"} what */
export function wishes(what) {
  return localStorage.getItem(WISH + what) === "true";
}

/**
 * @param {"sound" | "notify" | "no-single-keys"} what
 * @param {boolean} wanted
 */
export function keepWish(what, wanted) {
  localStorage.setItem(WISH + what, String(wanted));
}

/** The ids of my tables, the one that I last sat at first. */
export function myTables() {
  const ids = Object.keys(localStorage).flatMap((key) => (key.startsWith(TABLE) ? key.slice(TABLE.length) : []));
  return ids.sort((a, b) => recall(b).seen - recall(a).seen);
}

export function myName() {
  return localStorage.getItem(NAME) ?? "";
}

/** @param {string} name */
export function keepName(name) {
  if (name.trim()) localStorage.setItem(NAME, name.trim());
}

/** @param {HTMLSelectElement} chooser Picks the bot that was last played with, if this server offers it. */
export function recallBot(chooser) {
  const bot = localStorage.getItem(BOT);
  if ([...chooser.options].some((option) => option.value === bot)) chooser.value = bot ?? "";
}

/** @param {string} bot */
export function keepBot(bot) {
  localStorage.setItem(BOT, bot);
}
