// The form that sets a new table in the middle of a replay.

import { one, whileBusy } from "../shared/dom.js";
import { goToTable } from "../shared/go-to-table.js";
import { postWithPassword } from "../shared/password.js";
import { selectLastBot } from "../shared/player-data.js";
import { ensurePlayer, suggestName } from "../shared/player.js";

const form = one("#play-on form", HTMLFormElement);
const problem = one(".problem", HTMLElement, form);
const kinds = [...form.querySelectorAll("select")];
const names = [...form.querySelectorAll(".seat-row")].map((row) => one("input", HTMLInputElement, row));
const usualBot = [...kinds.at(-1)?.options ?? []].find((option) => option.defaultSelected)?.value ?? "";

let from = { place: "", step: 0 };

function showNames() {
  names.forEach((name, seat) => (name.hidden = kinds[seat].value !== "human"));
}

/**
 * @param {string} place The replay's.
 * @param {number} step
 * @param {number} mine The seat to suggest for me. Bots get the others.
 */
export function offerToPlayOn(place, step, mine) {
  from = { place, step };
  kinds.forEach((kind, seat) => {
    kind.value = seat === mine ? "human" : usualBot;
    names[seat].value = "";
    if (seat === mine) suggestName(names[seat]);
    else selectLastBot(kind);
  });
  problem.textContent = "";
  showNames();
}

async function setTable() {
  const seats = kinds.map((kind) => kind.value);
  const afresh = new FormData(form).get("chance") === "afresh";
  const wanted = { step: from.step, seats, names: names.map((name) => name.value), afresh };
  if (seats.includes("human")) await ensurePlayer(wanted.names[seats.indexOf("human")]);
  const { id } = await postWithPassword(`ui/${from.place}/play-on`, wanted);
  await goToTable(id);
}

form.addEventListener("change", showNames);
form.addEventListener("submit", (event) => {
  if (!event.submitter?.matches(".primary")) return;
  event.preventDefault();
  whileBusy(event.submitter, setTable).catch((error) => (problem.textContent = error.message));
});
