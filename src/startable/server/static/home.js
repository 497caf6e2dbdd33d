// The home page: a quick game, and the list of my tables.

import { createTable, request } from "./api.js";
import { hit, one, toast } from "./dom.js";
import { myName, myTables, tokensAt } from "./memory.js";

const MOST_LISTED = 40;

async function listTables() {
  const tables = myTables().slice(0, MOST_LISTED).map((id) => [id, tokensAt(id).filter(Boolean)]);
  const items = tables.length ? await (await request("ui/my-tables", { tables })).text() : "";
  one("#my-tables ul", HTMLElement).innerHTML = items;
  one("#my-tables", HTMLElement).hidden = !items;
}

document.addEventListener("click", (event) => {
  const wanted = hit(event, "[data-table]")?.dataset.table;
  if (wanted && event.detail < 2) createTable({ ...JSON.parse(wanted), names: [myName()] }).catch(toast);
});

// This also fires when the Back button brings the page out of the browser's cache.
addEventListener("pageshow", () => listTables().catch(toast));
