// The home page: a quick or a guided game, and keeping its lists up to date.

import { Refusal, request } from "../shared/api.js";
import { ask, closestTarget, one, showLocalDays, toast, whileBusy } from "../shared/dom.js";
import { createTable } from "../shared/go-to-table.js";
import { saveBot, selectLastBot } from "../shared/player-data.js";
import { whoAmI } from "../shared/player.js";
import { navigate } from "../shared/storage.js";
import { showOpenTables } from "./open-tables.js";
import { redraw } from "./redraw.js";

const REFRESH_MS = 30_000;

const level = one("#level", HTMLSelectElement);
const mine = one("#my-tables", HTMLElement);
const bests = one("#my-bests", HTMLElement);

function countInTitle() {
  const waiting = Number(document.getElementById("in-play")?.dataset.waiting ?? 0);
  document.title = waiting ? `(${waiting}) startable` : "startable";
}

/** @param {boolean} justDrawn The server has just put my tables into the page, if it knew me. */
async function showMine(justDrawn) {
  const me = await whoAmI();
  one("#me", HTMLElement).textContent = me ? "You" : "Sign in";
  const fetched = async (/** @type {string} */ path) => (me ? (await request(path)).text() : "");
  if (!justDrawn || me?.takenOver || !mine.hasChildNodes()) redraw(mine, await fetched("ui/my-tables"));
  countInTitle();
  redraw(bests, await fetched("ui/my-bests"));
  bests.hidden = !bests.hasChildNodes();
}

const showLists = (justDrawn = false) => Promise.all([showMine(justDrawn), showOpenTables()]);

function refresh() {
  if (!document.hidden) showLists().catch(() => {}); // the next try may get through
}

document.addEventListener("click", async (event) => {
  const button = closestTarget(event, "[data-table]");
  if (!button) return;
  /** @type {{game: string, seats: string[], options: Record<string, unknown>}} */
  const table = JSON.parse(button.dataset.table ?? "");
  const question = document.getElementById(button.dataset.asks ?? "");
  if (question instanceof HTMLDialogElement) {
    const answer = await ask(question);
    if (!answer) return;
    table.options[question.dataset.option ?? ""] = answer;
  }
  const guided = button.hasAttribute("data-learn");
  const seats = table.seats.map((kind) => (kind === "human" || guided ? kind : level.value));
  whileBusy(button, () => createTable({ ...table, seats }, guided)).catch((error) => {
    // The new-table page has room for a pack's mistakes, and can do without the pack.
    if (error instanceof Refusal && error.mistakes.length) navigate(`games/${table.game}/new`);
    else toast(error);
  });
});

selectLastBot(level);
level.addEventListener("change", () => saveBot(level.value));

showLocalDays();
// The Back button can bring the page out of either of the browser's caches.
addEventListener("pageshow", ({ persisted }) => {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  showLists(!persisted && arrival?.type !== "back_forward").catch(toast);
});
document.addEventListener("visibilitychange", refresh);
setInterval(refresh, REFRESH_MS);
