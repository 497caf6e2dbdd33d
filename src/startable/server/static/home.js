// The home page: a quick or a guided game, and the list of my tables.

import { Refusal, request } from "./api.js";
import { hit, one, toast, whileBusy } from "./dom.js";
import { keepBot, myName, myTables, recallBot, tokensAt } from "./memory.js";
import { listBests } from "./scores.js";
import { navigate } from "./storage.js";
import { createTable } from "./tables.js";

const MAX_LISTED = 40;

const level = one("#level", HTMLSelectElement);

async function listTables() {
  const tables = myTables().slice(0, MAX_LISTED).map((id) => [id, tokensAt(id).filter(Boolean)]);
  const items = tables.length ? await (await request("ui/my-tables", { tables })).text() : "";
  one("#my-tables ul", HTMLElement).innerHTML = items;
  one("#my-tables", HTMLElement).hidden = !items;
}

document.addEventListener("click", (event) => {
  const button = hit(event, "[data-table]");
  if (!button) return;
  /** @type {{game: string, seats: string[]}} */
  const table = JSON.parse(button.dataset.table ?? "");
  const guided = button.hasAttribute("data-learn");
  const seats = table.seats.map((kind) => (kind === "human" || guided ? kind : level.value));
  whileBusy(button, () => createTable({ ...table, seats, names: [myName()] }, guided)).catch((error) => {
    // The new-table page has room for a pack's mistakes, and can do without the pack.
    if (error instanceof Refusal && error.mistakes.length) navigate(`games/${table.game}/new`);
    else toast(error);
  });
});

recallBot(level);
level.addEventListener("change", () => keepBot(level.value));

// This also fires when the Back button brings the page out of the browser's cache.
addEventListener("pageshow", listBests);
addEventListener("pageshow", () => listTables().catch(toast));
