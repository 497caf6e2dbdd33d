// What this browser remembers: preferences, and the lessons read.

import { read, readJson, remove, write } from "./storage.js";

const BOT = "startable.bot";
const LESSONS = "startable.lessons.";
const PREFERENCE = "startable.wish.";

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

/** @param {"sound" | "notify" | "alerts-offered" | "no-single-keys"} what */
export function prefers(what) {
  return read(PREFERENCE + what) === "true";
}

/**
 * @param {"sound" | "notify" | "alerts-offered" | "no-single-keys"} what
 * @param {boolean} wanted
 */
export function savePreference(what, wanted) {
  write(PREFERENCE + what, String(wanted));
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
