// Hands the server the name, seats and best results that the first release kept in this browser, and then deletes them.

import { post, TAB_KEY } from "./api.js";
import { isUnstored, keysWith, read, readJson, remove, write } from "./storage.js";

const [NAME, TABLE, BEST] = ["startable.name", "startable.table.", "startable.best.1."];
/** As `server/players/takeover.py` allows. */
const AT_ONCE = 20;

/**
 * @param {string} prefix
 * @returns {[string, any][]} The rest of each key, and its value.
 */
function stored(prefix) {
  return keysWith(prefix).map((key) => [key.slice(prefix.length), readJson(key)]);
}

/**
 * A table that the server did not know may be another database's. It is offered again only where it would be missed.
 * @param {string | undefined} here The table of this page.
 * @returns {[string, string[]][]}
 */
function storedTables(here) {
  const atHome = location.pathname === new URL(document.baseURI).pathname;
  return stored(TABLE)
    .filter(([id, seats]) => Array.isArray(seats?.tokens) && (!seats.unknown || atHome || id === here))
    .map(([id, seats]) => [id, seats.tokens.filter((/** @type {unknown} */ token) => typeof token === "string")]);
}

/**
 * Resolves to whether anything was taken over.
 * @param {(name?: string) => Promise<void>} makePlayer
 * @param {string | undefined} here
 */
export async function takeOver(makePlayer, here) {
  const [name, bests, tables] = [read(NAME), stored(BEST), storedTables(here)];
  if (name === null && !bests.length && !tables.length) return false;
  // A name that the server refuses must not hold up the seats.
  await makePlayer(name ?? undefined).catch(() => makePlayer());
  if (!isUnstored(TAB_KEY)) remove(NAME);
  let taken = name !== null;
  for (let start = 0; start < bests.length; start += AT_ONCE) {
    const some = bests.slice(start, start + AT_ONCE);
    await post("ui/me/takeover", { bests: Object.fromEntries(some) });
    for (const [key] of some) discard(BEST + key);
    taken = true;
  }
  for (let start = 0; start < tables.length; start += AT_ONCE) {
    const some = tables.slice(start, start + AT_ONCE);
    const { kept } = await post("ui/me/takeover", { tables: Object.fromEntries(some) });
    for (const [id, tokens] of some) {
      if (kept.includes(id)) write(TABLE + id, JSON.stringify({ tokens, unknown: true }));
      else discard(TABLE + id);
    }
    taken ||= kept.length < some.length;
  }
  return taken;
}

/** @param {string} key It stays if the player lasts only as long as this tab. */
function discard(key) {
  if (!isUnstored(TAB_KEY)) remove(key);
}
