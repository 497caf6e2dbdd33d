// The home page: a quick or a guided game, and the list of my tables.

import { Refusal, request } from "../shared/api.js";
import { ask, closestTarget, one, showLocalDays, toast, whileBusy } from "../shared/dom.js";
import { createTable } from "../shared/go-to-table.js";
import { saveBot, selectLastBot } from "../shared/player-data.js";
import { whoAmI } from "../shared/player.js";
import { navigate } from "../shared/storage.js";

const level = one("#level", HTMLSelectElement);

async function showMine() {
  const me = await whoAmI();
  one("#me", HTMLElement).textContent = me ? "You" : "Sign in";
  for (const name of ["my-tables", "my-bests"]) {
    const section = one(`#${name}`, HTMLElement);
    section.innerHTML = me ? await (await request(`ui/${name}`)).text() : "";
    section.hidden = !section.hasChildNodes();
  }
  showLocalDays();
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

// This also fires when the Back button brings the page out of the browser's cache.
addEventListener("pageshow", () => showMine().catch(toast));
