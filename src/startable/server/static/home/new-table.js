// The form that sets a new table.

import { one, whileBusy } from "../shared/dom.js";
import { createTable } from "../shared/go-to-table.js";
import { selectLastBot } from "../shared/player-data.js";
import { suggestName } from "../shared/player.js";
import { chosenSetup, fillOptions, showRefusal } from "../shared/setup-fields.js";

/** The seconds for each move that a rated table gets, until its host chooses others. */
const RATED_TIMER = "300";

const form = one("#new-table", HTMLFormElement);
const rows = [...form.querySelectorAll(".seat-row")].map((row) => ({
  row,
  kind: one("select", HTMLSelectElement, row),
  name: one("input", HTMLInputElement, row),
}));

/** @type {Record<string, unknown>[]} By the most people at one screen, so 0 is for bots alone. */
const defaults = JSON.parse(form.dataset.defaults ?? "[]");

const withOthers = one("#with-others", HTMLElement);
const timerField = one("#timer-field", HTMLElement);
/** @type {Record<string, unknown>} What the game needs if each move may take hours or days. */
const slowOptions = JSON.parse(timerField.dataset.slowOptions ?? "{}");

function seatsInUse() {
  return rows.slice(0, Number(new FormData(form).get("players")));
}

function people() {
  return seatsInUse().filter((seat) => ["human", "open"].includes(seat.kind.value)).length;
}

/** @param {string} name Of a checkbox, which counts only while it shows. */
function isTicked(name) {
  return !withOthers.hidden && new FormData(form).has(name);
}

/** A rated table needs a timer, and people in all seats. */
function showRated() {
  const kinds = seatsInUse().map((seat) => seat.kind.value);
  withOthers.hidden = !kinds.includes("open");
  const box = form.querySelector('[name="rated"]');
  if (box instanceof HTMLInputElement) box.disabled = kinds.some((kind, seat) => kind !== "open" && seat !== kinds.indexOf("human"));
  const timer = one("select", HTMLSelectElement, timerField);
  timer.options[0].disabled = isTicked("rated");
  if (isTicked("rated") && !timer.value) timer.value = RATED_TIMER;
}

function showSeats() {
  showRated();
  timerField.hidden = people() < 2;
  const kind = timerField.hidden ? "none" : one("option:checked", HTMLElement, timerField).dataset.kind;
  for (const note of timerField.querySelectorAll("small")) note.hidden = note.dataset.kind !== (isTicked("rated") ? "rated" : kind);
  for (const seat of rows) {
    seat.row.toggleAttribute("hidden", !seatsInUse().includes(seat));
    seat.name.hidden = seat.kind.value !== "human";
  }
  const here = seatsInUse().filter((seat) => seat.kind.value === "human").length;
  fillOptions({ ...defaults[here || Math.min(people(), 1)], ...(kind === "slow" ? slowOptions : {}) });
}

async function setTable() {
  const setup = await chosenSetup();
  if (!setup) return;
  const fields = new FormData(form);
  const seats = seatsInUse();
  await createTable({
    game: form.dataset.game,
    seats: seats.map((seat) => seat.kind.value),
    names: seats.map((seat) => seat.name.value),
    ...setup,
    pace: fields.get("pace"),
    rated: isTicked("rated"),
    listed: isTicked("listed"),
    ...(people() > 1 && fields.get("timer") ? { timer: Number(fields.get("timer")) } : {}),
    seed: fields.get("seed") ? Number(fields.get("seed")) : null,
  });
}

form.addEventListener("change", showSeats);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  whileBusy(one('[type="submit"]', HTMLElement, form), setTable).catch(showRefusal);
});

suggestName(rows[0].name);
for (const seat of rows.slice(1)) selectLastBot(seat.kind);
addEventListener("pageshow", showSeats);
showSeats();
