// The home page: a quick game, and the list of my tables.

import { createTable, request } from "./api.js";
import { hit, one, toast } from "./dom.js";
import { keepBot, myName, myTables, recallBot, tokensAt } from "./memory.js";

const MOST_LISTED = 40;

const level = one("#level", HTMLSelectElement);

async function listTables() {
  const tables = myTables().slice(0, MOST_LISTED).map((id) => [id, tokensAt(id).filter(Boolean)]);
  const items = tables.length ? await (await request("ui/my-tables", { tables })).text() : "";
  one("#my-tables ul", HTMLElement).innerHTML = items;
  one("#my-tables", HTMLElement).hidden = !items;
}

document.addEventListener("click", (event) => {
  const wanted = hit(event, "[data-table]")?.dataset.table;
  if (!wanted || event.detail > 1) return;
  /** @type {{seats: string[]}} */
  const table = JSON.parse(wanted);
  const seats = table.seats.map((kind) => (kind === "human" ? kind : level.value));
  createTable({ ...table, seats, names: [myName()] }).catch(toast);
});

recallBot(level);
level.addEventListener("change", () => keepBot(level.value));

// This also fires when the Back button brings the page out of the browser's cache.
addEventListener("pageshow", () => listTables().catch(toast));
