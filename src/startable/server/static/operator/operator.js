// The operator's page. The key stays in its field, and is stored nowhere.

import { post, request } from "../shared/api.js";
import { askYesOrNo, closestTarget, one, whileBusy } from "../shared/dom.js";

const DAY_SECONDS = 86_400;
const MEGABYTE = 1e6;

const form = one("#search", HTMLFormElement);
const list = one("#tables", HTMLElement);
const more = one("#more", HTMLElement);
const outcome = one("#outcome", HTMLElement);
const problem = one("#problem", HTMLElement);
const seats = one("#seats", HTMLDialogElement);
const seatsProblem = one(".problem", HTMLElement, seats);

/** What the list shows. Pruning takes that, whatever has been typed into the form since. */
let shown = { wanted: read(), found: "", asOf: 0, next: null };

/** A header can hold only ASCII, and what is pasted from a terminal may bring a space or a full stop along. */
function key() {
  return one("#key", HTMLInputElement).value.replace(/[^\w-]/g, "");
}

function read() {
  const fields = new FormData(form);
  const text = (/** @type {string} */ name) => String(fields.get(name) ?? "").trim();
  const search = {
    ids: text("link") ? [text("link")] : [],
    name: text("name"),
    game: text("game"),
    state: text("state") || null,
    asked: fields.has("asked"),
    older_than: text("days") ? Number(text("days")) * DAY_SECONDS : null,
    larger_than: Number(text("megabytes")) * MEGABYTE,
  };
  return { search, order: text("order") };
}

async function find(wanted = read()) {
  const page = await post("ui/operator/rows", wanted, key());
  shown = { wanted, found: page.found, asOf: page.as_of, next: page.next };
  list.innerHTML = page.rows;
  one("#found", HTMLElement).textContent = page.found ?? "No table matches.";
  one("#results", HTMLElement).hidden = false;
  one("#prune", HTMLElement).hidden = !page.found;
  more.hidden = !page.next;
}

async function showMore() {
  const page = await post("ui/operator/rows", { ...shown.wanted, after: shown.next }, key());
  const last = list.lastElementChild;
  list.insertAdjacentHTML("beforeend", page.rows);
  shown.next = page.next;
  more.hidden = !page.next;
  last?.nextElementSibling?.querySelector("a")?.focus();
}

/** @param {string | undefined} warning */
async function confirmed(warning) {
  if (!warning) return true;
  one("#confirm-text", HTMLElement).textContent = warning;
  return askYesOrNo(one("#confirm", HTMLDialogElement));
}

/** @param {object} search Tables that have changed since the list was made are spared. */
async function remove(search) {
  const order = { search, as_of: shown.asOf };
  let [count, goesOn] = [0, true];
  while (goesOn) {
    const pruned = await post("ui/operator/prune", order, key());
    [count, goesOn] = [count + pruned.count, pruned.more];
    outcome.textContent = count
      ? `Deleted ${count.toLocaleString("en")} ${count === 1 ? "table" : "tables"}.`
      : "Nothing was deleted. A table that has changed since it was listed is spared.";
  }
  await find(shown.wanted);
}

async function prune() {
  const { search } = shown.wanted;
  if (search.older_than === null && !search.ids.length) throw new Error("First say for how many days the tables must have been idle, and find them.");
  const unfinished = search.state === "over" ? "" : " That includes games which are not over.";
  if (!(await confirmed(`Delete ${shown.found} for good, with their replays?${unfinished} Ratings and best results stay.`))) return;
  await remove(search);
  outcome.append(` ${await shrink()}`);
}

/** @returns {Promise<string>} */
async function shrink() {
  return (await post("ui/operator/shrink", {}, key())).words;
}

/** @param {Element} button */
const rowOf = (button) => /** @type {HTMLElement} */ (button.closest("[data-table]")).dataset;

/** @param {Element} button */
async function deleteOne(button) {
  const { table, about } = rowOf(button);
  if (await confirmed(`Delete ${about} for good, with its replay?`)) await remove({ ids: [table] });
}

async function drawSeats() {
  one("div", HTMLElement, seats).innerHTML = await (await request(`ui/operator/tables/${seats.dataset.table}`, undefined, key())).text();
}

/** @param {Element} button */
async function openSeats(button) {
  const { table, about } = rowOf(button);
  seats.dataset.table = table;
  one("h2", HTMLElement, seats).textContent = about ?? "";
  await drawSeats();
  seats.showModal();
}

/** @param {HTMLElement | SVGElement} button */
async function changeSeat(button) {
  const { command, seat, warn } = button.dataset;
  if (!(await confirmed(warn))) return;
  await post(`ui/operator/tables/${seats.dataset.table}/seats/${seat}`, { command }, key());
  await drawSeats();
  one("form button", HTMLElement, seats).focus();
  await find(shown.wanted);
}

/**
 * @param {Element} button
 * @param {() => Promise<unknown>} work
 */
function run(button, work) {
  for (const line of [problem, seatsProblem, outcome]) line.textContent = "";
  whileBusy(button, work).catch((error) => {
    const line = seats.open ? seatsProblem : problem;
    line.textContent = error.message;
    line.scrollIntoView({ block: "nearest" });
  });
}

/** @type {Record<string, (button: HTMLElement | SVGElement) => Promise<unknown>>} */
const BUTTONS = {
  "#more": showMore,
  "#prune": prune,
  "#shrink": async () => outcome.append(await shrink()),
  "[data-delete]": deleteOne,
  "[data-seats]": openSeats,
  "[data-command]": changeSeat,
};

document.addEventListener("click", (event) => {
  for (const [selector, act] of Object.entries(BUTTONS)) {
    const button = closestTarget(event, selector);
    if (button) run(button, () => act(button));
  }
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  run(one('[type="submit"]', HTMLElement, form), () => find());
});
