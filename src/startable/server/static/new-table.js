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

function seatsInUse() {
  return rows.slice(0, Number(new FormData(form).get("players")));
}

function showSeats() {
  for (const seat of rows) {
    seat.row.toggleAttribute("hidden", !seatsInUse().includes(seat));
    seat.name.hidden = seat.kind.value !== "human";
  }
}

form.addEventListener("change", showSeats);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const fields = new FormData(form);
  const seats = seatsInUse();
  /** @type {NodeListOf<HTMLInputElement | HTMLSelectElement>} */
  const options = form.querySelectorAll("[data-option]");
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
