// Hands the server the name, seats and best results that the first release kept in this browser.
// One address may serve several databases in turn, so each gets the name and the results once. A seat's tokens are deleted when taken.

import { post, TAB_KEY } from "./api.js";
import { isUnstored, keysWith, read, readJson, remove, write } from "./storage.js";

const [NAME, TABLE, BEST] = ["startable.name", "startable.table.", "startable.best.1."];
/** The ids of the databases that have had the name and the results. */
const TAKEN_BY = "startable.taken-by";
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
 * @param {boolean} all
 * @returns {[string, string[]][]}
 */
function storedTables(here, all) {
  return stored(TABLE)
    .filter(([id, seats]) => Array.isArray(seats?.tokens) && (!seats.unknown || all || id === here))
    .map(([id, seats]) => [id, seats.tokens.filter((/** @type {unknown} */ token) => typeof token === "string")]);
}

/**
 * Resolves to whether anything was taken over.
 * @param {(name?: string) => Promise<void>} makePlayer
 * @param {string | undefined} here
 */
export async function takeOver(makePlayer, here) {
  const { site, signedIn } = document.body.dataset; // only the home page has them
  const takenBy = read(TAKEN_BY)?.split(" ") ?? [];
  const isFirst = site === undefined ? !takenBy.length : !takenBy.includes(site);
  const [name, bests] = isFirst ? [read(NAME), stored(BEST)] : [null, []];
  const tables = storedTables(here, isFirst || signedIn === "true");
  if (name === null && !bests.length && !tables.length) return false;
  // A name that the server refuses must not hold up the seats.
  await makePlayer(name ?? undefined).catch(() => makePlayer());
  let taken = name !== null || bests.length > 0;
  for (let start = 0; start < bests.length; start += AT_ONCE) {
    await post("ui/me/takeover", { bests: Object.fromEntries(bests.slice(start, start + AT_ONCE)) });
  }
  for (let start = 0; start < tables.length; start += AT_ONCE) {
    const some = tables.slice(start, start + AT_ONCE);
    const { kept } = await post("ui/me/takeover", { tables: Object.fromEntries(some) });
    for (const [id, tokens] of some) {
      if (kept.includes(id)) write(TABLE + id, JSON.stringify({ tokens, unknown: true }));
      else if (isLasting()) remove(TABLE + id);
    }
    taken ||= kept.length < some.length;
  }
  if (isFirst && isLasting()) write(TAKEN_BY, [...takenBy, (await post("ui/me/takeover", {})).site].join(" "));
  return taken;
}

/** Otherwise the browser blocks cookies, and the player lasts only as long as this tab. */
function isLasting() {
  return !isUnstored(TAB_KEY);
}
