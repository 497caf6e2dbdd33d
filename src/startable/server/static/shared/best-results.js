// My best results in games that I played alone or among bots. They are kept in this browser, and nowhere else.

import { create, one } from "./dom.js";
import { keysWith, readJson, write } from "./storage.js";

/**
 * @typedef {object} Entry What `server/replays/results.py` puts in the end of a game.
 * @property {string} key
 * @property {string} game
 * @property {string} terms
 * @property {number[]} rank
 * @property {string} words
 * @property {string | null} obstacle
 *
 * @typedef {object} Best
 * @property {string} game
 * @property {string} terms
 * @property {number[]} rank
 * @property {string} words
 * @property {string} table
 * @property {number} when
 * @property {string | null} beaten The words of the best before it.
 */

/** The number is the format's version. */
const BEST = "startable.best.1.";

/**
 * @param {string} name
 * @returns {Best | null} Also if what is stored is damaged.
 */
function load(name) {
  const best = readJson(name);
  return Array.isArray(best?.rank) && typeof best.game === "string" ? best : null;
}

/**
 * Above 0 if the first is the better.
 * @param {number[]} ours
 * @param {number[]} theirs
 */
function compare(ours, theirs) {
  return ours.map((value, place) => value - (theirs[place] ?? value)).find(Boolean) ?? 0;
}

/**
 * Keeps the result if it is a best, and says how it stands. Seeing the same end again changes nothing.
 * @param {Entry} entry
 * @param {string} table
 * @returns {[string, string]} A badge, and a sentence.
 */
function judge({ key, obstacle, ...result }, table) {
  let best = load(BEST + key);
  if (obstacle) return ["", `Not counted toward your best: ${obstacle}.`];
  if (!best || compare(result.rank, best.rank) > 0) {
    best = { ...result, table, when: Date.now(), beaten: best?.words ?? null };
    write(BEST + key, JSON.stringify(best));
  }
  if (best.table !== table) return ["", compare(result.rank, best.rank) ? `Your best: ${best.words}.` : "That equals your best."];
  return best.beaten ? ["A new best", `${best.words}. Before: ${best.beaten}.`] : ["Your first result", `${best.words}.`];
}

/** @param {string} table If its result is showing, stores it if it is a best, and says how it compares. */
export function recordResult(table) {
  const notice = document.querySelector("#best");
  if (!(notice instanceof HTMLElement) || notice.hasChildNodes()) return;
  const [badge, sentence] = judge(JSON.parse(notice.dataset.entry ?? ""), table);
  if (badge) notice.append(create("span", { textContent: badge, className: "badge urgent" }), " ");
  notice.append(sentence);
}

/** Fills the home page's list: by game, and then the latest first. */
export function listBests() {
  const bests = keysWith(BEST).flatMap((name) => load(name) ?? []);
  bests.sort((a, b) => a.game.localeCompare(b.game) || b.when - a.when);
  const items = bests.map((best) => {
    const link = create("a", { href: `tables/${encodeURIComponent(best.table)}` });
    const day = new Date(best.when).toLocaleDateString("en", { dateStyle: "medium" });
    link.append(create("b", {}, best.game), create("span", {}, best.words), create("small", {}, `${best.terms} · ${day}`));
    return create("li", {}, link);
  });
  one("#my-bests ul", HTMLElement).replaceChildren(...items);
  one("#my-bests", HTMLElement).hidden = !items.length;
}
