// The fields that choose packs and options, on the new-table page and in the lab. `pages/setup_fields.py` draws them.

import { post, Refusal } from "./api.js";
import { describeChoices } from "./choice-descriptions.js";
import { closestTarget, create, one, toast } from "./dom.js";
import { namedTeams } from "./lineup.js";
import { packFiles, textOf } from "./pack-files.js";
import { postWithPassword } from "./password.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

const MAX_CODE_BYTES = 8000;

const chooser = one("#packs", HTMLFieldSetElement);
const list = one("#pack-list", HTMLElement);
const report = one("#pack-report", HTMLElement);
const form = /** @type {HTMLFormElement} */ (chooser.form);
const game = `ui/games/${form.dataset.game}`;

/** @type {Map<string, string>} The options that the player has set. */
const touched = new Map();
/** @type {Record<string, unknown>} Where the page differs from the game's own defaults. */
let pageDefaults = {};
/** @type {Promise<boolean>} Whether the packs can be used, once the last check has ended. */
let checked = Promise.resolve(true);
let shown = "";
/** A refused upload's mistakes stay in sight until the player does something about them. */
let uploadRefused = false;

function optionFields() {
  return [.../** @type {NodeListOf<Field>} */ (form.querySelectorAll("[data-option]"))];
}

function chosenPacks() {
  return [...list.querySelectorAll("input")].filter((box) => box.checked).map((box) => box.value);
}

/** @param {Record<string, unknown>} [defaults] */
export function fillOptions(defaults = pageDefaults) {
  pageDefaults = defaults;
  for (const field of optionFields()) {
    const name = field.dataset.option ?? "";
    const value = touched.get(name) ?? (name in pageDefaults ? String(pageDefaults[name]) : null);
    if (field instanceof HTMLInputElement) field.value = value ?? field.defaultValue;
    else {
      const choices = [...field.options];
      field.value = (choices.find((one) => one.value === value) ?? choices.find((one) => one.defaultSelected) ?? choices[0]).value;
    }
  }
  describeChoices();
}

/** The chosen packs and options, once a check that is under way has ended. Null if an upload was refused meanwhile. */
export async function chosenSetup() {
  const usable = await checked;
  checked = Promise.resolve(true);
  const options = Object.fromEntries(optionFields().map((field) => [field.dataset.option, namedTeams(field) ?? field.value]));
  if (usable) return { packs: chosenPacks(), options };
  report.scrollIntoView({ block: "nearest" });
  toast("That pack cannot be used. Upload a mended one, or go on without it by pressing the button again.");
  return null;
}

/** @param {unknown} error A pack's mistakes are listed under the packs, and any other error is a toast. */
export function showRefusal(error) {
  if (error instanceof Refusal && error.mistakes.length) showProblem(error);
  else toast(error);
}

/** @param {unknown} error */
function showProblem(error) {
  const mistakes = error instanceof Refusal ? error.mistakes : [];
  const items = create("ul", { className: "findings", tabIndex: 0, ariaLabel: "Mistakes" });
  const message = error instanceof Error ? error.message : String(error);
  const heading = create("p", { className: "problem" }, mistakes.length === 1 ? "The pack has a mistake:" : message.split("\n")[0]);
  items.append(...mistakes.map((textContent) => create("li", { textContent })));
  report.replaceChildren(heading, ...(mistakes.length ? [items] : []));
  report.scrollIntoView({ block: "nearest" });
  shown = "";
}

async function refresh() {
  const contents = await post(`${game}/contents`, { packs: chosenPacks() });
  if (shown === contents.options + contents.report) return;
  shown = contents.options + contents.report;
  report.innerHTML = contents.report;
  one("#options", HTMLElement).outerHTML = contents.options;
  fillOptions();
}

/**
 * Queues a check of the chosen packs. Checks run in order, so the report is that of the last change.
 * @param {File[]} [files] To upload first.
 * @param {boolean} [quietly]
 */
function check(files, quietly = false) {
  checked = checked.then(async () => {
    if (quietly && uploadRefused) return false;
    if (!quietly) [report.textContent, shown] = ["Checking, and playing some quick games…", ""];
    uploadRefused = files !== undefined;
    try {
      if (files) await upload(files);
      uploadRefused = false;
      await refresh();
    } catch (error) {
      showProblem(error);
    }
    return !uploadRefused;
  });
}

/** @param {File[]} picked */
async function upload(picked) {
  const files = await packFiles(picked, Number(chooser.dataset.mostFiles), Number(chooser.dataset.mostBytes));
  const { name, label } = await postWithPassword(`${game}/packs`, { files });
  list.querySelector(".uploaded")?.remove();
  const checkbox = create("input", { type: "checkbox", value: name, checked: true });
  const pill = create("label", { className: "pill uploaded" }, checkbox, label);
  list.append(pill);
  list.hidden = false;
}

/** @param {File} file */
async function readCode(file) {
  if (file.size > MAX_CODE_BYTES) throw new Error(`${file.name} is too large to be a saved game's code.`);
  const code = (await textOf(file)).trim().replace(/\s+/g, " ");
  if (!code) throw new Error(`${file.name} is empty, so it holds no saved game.`);
  return code;
}

form.addEventListener("input", (event) => {
  const field = /** @type {Field | null} */ (closestTarget(event, "[data-option]"));
  if (field) touched.set(field.dataset.option ?? "", field.value);
});

form.addEventListener("change", ({ target: field }) => {
  if (!(field instanceof HTMLInputElement)) return;
  const files = [...(field.files ?? [])];
  if (list.contains(field)) check();
  else if (files.length && field.hasAttribute("data-upload")) {
    check(files);
    field.value = ""; // so that the same file can be picked again once it is mended
  } else if (files.length) {
    readCode(files[0]).then(
      (code) => touched.set(field.dataset.fills ?? "", code) && fillOptions(),
      (error) => {
        field.value = "";
        toast(error);
      },
    );
  }
});

// A link brings a saved game's code after its #.
for (const [name, value] of new URLSearchParams(location.hash.slice(1))) touched.set(name, value);

// A designer who comes back from their editor sees what the edit did.
addEventListener("focus", () => chosenPacks().length && check(undefined, true));
addEventListener("pageshow", () => chosenPacks().length && check());
