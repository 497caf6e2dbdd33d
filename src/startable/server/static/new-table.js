// The form that sets a new table.

import { createTable } from "./api.js";
import { one, toast } from "./dom.js";
import { keepName, myName } from "./memory.js";

const form = one("#new-table", HTMLFormElement);
const rows = [...form.querySelectorAll(".seat-row")].map((row) => ({
  row,
  kind: one("select", HTMLSelectElement, row),
  name: one("input", HTMLInputElement, row),
}));

/** @type {NodeListOf<HTMLInputElement | HTMLSelectElement>} */
const options = form.querySelectorAll("[data-option]");
/** @type {Record<string, unknown>[]} By the number of people at this screen. */
const defaults = JSON.parse(form.dataset.defaults ?? "[]");
/** @type {Set<EventTarget | null>} */
const touched = new Set();

function seatsInUse() {
  return rows.slice(0, Number(new FormData(form).get("players")));
}

function showSeats() {
  for (const seat of rows) {
    seat.row.toggleAttribute("hidden", !seatsInUse().includes(seat));
    seat.name.hidden = seat.kind.value !== "human";
  }
  const here = seatsInUse().filter((seat) => seat.kind.value === "human").length;
  for (const field of options) {
    if (!touched.has(field)) field.value = String(defaults[here][field.dataset.option ?? ""]);
  }
}

form.addEventListener("input", (event) => touched.add(event.target));
form.addEventListener("change", showSeats);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const fields = new FormData(form);
  const seats = seatsInUse();
  keepName(seats.find((seat) => seat.kind.value === "human")?.name.value ?? "");
  createTable({
    game: form.dataset.game,
    seats: seats.map((seat) => seat.kind.value),
    names: seats.map((seat) => seat.name.value),
    options: Object.fromEntries([...options].map((field) => [field.dataset.option, field.value])),
    pace: fields.get("pace"),
    seed: fields.get("seed") ? Number(fields.get("seed")) : null,
  }).catch(toast);
});

rows[0].name.value = myName();
addEventListener("pageshow", showSeats);
showSeats();
