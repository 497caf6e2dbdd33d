// The form that sets a new table.

import { createTable } from "./api.js";
import { one, toast } from "./dom.js";
import { keepName, myName, recallBot } from "./memory.js";

const LONGEST_CODE_FILE = 8000;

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

/**
 * @param {string} name
 * @param {string} value
 */
function fill(name, value) {
  const field = [...options].find((option) => option.dataset.option === name);
  if (field) field.value = value;
  touched.add(field ?? null);
}

/** @param {File} file Editors on Windows may have saved it again as UTF-16. */
async function readCode(file) {
  if (file.size > LONGEST_CODE_FILE) throw new Error(`${file.name} is too large to be a saved game's code.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8";
  return new TextDecoder(encoding).decode(bytes).trim().replace(/\s+/g, " ");
}

for (const picker of /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[data-fills]"))) {
  picker.addEventListener("change", () => {
    if (picker.files?.[0]) readCode(picker.files[0]).then((code) => fill(picker.dataset.fills ?? "", code), toast);
  });
}

rows[0].name.value = myName();
for (const seat of rows.slice(1)) recallBot(seat.kind);
addEventListener("pageshow", showSeats);
showSeats();
