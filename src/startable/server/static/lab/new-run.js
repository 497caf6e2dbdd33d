// The form that starts a run in the lab.

import { post, request } from "../shared/api.js";
import { one, whileBusy } from "../shared/dom.js";
import { chosenSetup, showRefusal } from "../shared/setup-fields.js";
import { asOperator, keyField } from "./operator-key.js";

const form = one("#new-run", HTMLFormElement);
const rows = [...form.querySelectorAll(".bot-row")].map((row) => ({ row, bot: one("select", HTMLSelectElement, row) }));

/** Each bot that is chosen brings up a row for one more. */
function showBots() {
  const last = rows.reduce((found, { bot }, place) => (bot.value ? place : found), 0);
  rows.forEach(({ row }, place) => row.toggleAttribute("hidden", place > last + 1));
}

async function listRuns() {
  const items = keyField.value ? await (await asOperator((key) => request("ui/lab/runs", undefined, key))).text() : "";
  one("#runs ul", HTMLElement).innerHTML = items;
  one("#runs", HTMLElement).hidden = !items;
}

async function start() {
  const setup = await chosenSetup();
  if (!setup) return;
  const fields = new FormData(form);
  const [players, games, seed] = ["players", "games", "seed"].map((name) => Number(fields.get(name)));
  const compare = fields.has("compare") && setup.packs.length > 0;
  const bots = fields.getAll("bot").filter(Boolean);
  const wanted = { game: form.dataset.game, players, games, seed, bots, compare, ...setup };
  const { id } = await asOperator((key) => post("ui/lab/runs", wanted, key));
  location.assign(new URL(`lab/runs/${id}`, document.baseURI));
}

form.addEventListener("change", showBots);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  whileBusy(one('[type="submit"]', HTMLElement, form), start).catch((error) => {
    showRefusal(error);
    if (keyField.value) listRuns().catch(() => {}); // it may be another run that is in the way
    else keyField.focus();
  });
});
addEventListener("pageshow", () => {
  showBots();
  listRuns().catch(() => {}); // a key from before a restart is just forgotten
});
