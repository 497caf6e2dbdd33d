// The fields that choose packs and options, on the new-table page and in the lab. `pages/fields.py` draws them.

import { post, Refusal } from "./api.js";
import { hit, one, toast } from "./dom.js";
import { namedTeams } from "./lineup.js";
import { postWithPassword } from "./password.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

const LONGEST_CODE_FILE = 8000;
const BYTES_A_CALL = 0x8000;

const chooser = one("#packs", HTMLFieldSetElement);
const list = one("#pack-list", HTMLElement);
const report = one("#pack-report", HTMLElement);
const form = /** @type {HTMLFormElement} */ (chooser.form);
const game = `ui/games/${form.dataset.game}`;

/** @type {Map<string, string>} The options that the player has set. */
const touched = new Map();
/** @type {Record<string, unknown>} Where the page differs from the game's own defaults. */
let usual = {};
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
export function fillOptions(defaults = usual) {
  usual = defaults;
  for (const field of optionFields()) {
    const name = field.dataset.option ?? "";
    const value = touched.get(name) ?? (name in usual ? String(usual[name]) : null);
    if (field instanceof HTMLInputElement) field.value = value ?? field.defaultValue;
    else {
      const choices = [...field.options];
      field.value = (choices.find((one) => one.value === value) ?? choices.find((one) => one.defaultSelected) ?? choices[0]).value;
    }
  }
}

/** Waits for a check that is under way. Null if an upload was refused meanwhile. */
export async function chosen() {
  const sound = await checked;
  checked = Promise.resolve(true);
  const options = Object.fromEntries(optionFields().map((field) => [field.dataset.option, namedTeams(field) ?? field.value]));
  if (sound) return { packs: chosenPacks(), options };
  report.scrollIntoView({ block: "nearest" });
  toast("That pack cannot be used. Upload a mended one, or go on without it by pressing the button again.");
  return null;
}

/** @param {unknown} error A pack's mistakes are listed by the packs, and anything else is a toast. */
export function showRefusal(error) {
  if (error instanceof Refusal && error.mistakes.length) showProblem(error);
  else toast(error);
}

/** @param {unknown} error */
function showProblem(error) {
  const mistakes = error instanceof Refusal ? error.mistakes : [];
  const heading = Object.assign(document.createElement("p"), { className: "problem" });
  const items = Object.assign(document.createElement("ul"), { className: "findings", tabIndex: 0, ariaLabel: "Mistakes" });
  const message = error instanceof Error ? error.message : String(error);
  heading.textContent = mistakes.length === 1 ? "The pack has a mistake:" : message.split("\n")[0];
  items.append(...mistakes.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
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
 * Checks run one after the other, so the last word is that of the last change.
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

/** @param {File} file */
async function base64(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  let text = "";
  for (let start = 0; start < bytes.length; start += BYTES_A_CALL) {
    text += String.fromCharCode(...bytes.subarray(start, start + BYTES_A_CALL));
  }
  return btoa(text);
}

/** @param {File[]} picked Of a folder, only what can be part of a pack leaves this computer. */
async function upload(picked) {
  /** @param {File} file */
  const nameOf = (file) => file.webkitRelativePath || file.name;
  const alone = picked.length === 1 && !picked[0].webkitRelativePath;
  const wanted = alone ? picked : picked.filter((file) => /\.toml$/i.test(file.name) && !/\/(\.|__MACOSX\/)/.test(nameOf(file)));
  const [mostFiles, mostBytes] = [Number(chooser.dataset.mostFiles), Number(chooser.dataset.mostBytes)];
  if (!wanted.length || wanted.length > mostFiles) {
    throw new Error(`That holds ${wanted.length} .toml files; a pack has 1 to ${mostFiles}.`);
  }
  if (wanted.reduce((sum, file) => sum + file.size, 0) > mostBytes) {
    throw new Error(`That is larger than a pack may be, ${mostBytes.toLocaleString("en")} bytes.`);
  }
  const files = await Promise.all(wanted.map(async (file) => ({ name: nameOf(file), data: await base64(file) })));
  const { name, label } = await postWithPassword(`${game}/packs`, { files });
  list.querySelector(".uploaded")?.remove();
  const pill = list.appendChild(Object.assign(document.createElement("label"), { className: "pill uploaded" }));
  pill.append(Object.assign(document.createElement("input"), { type: "checkbox", value: name, checked: true }), label);
  list.hidden = false;
}

/** @param {File} file Editors on Windows may have saved it again as UTF-16. */
async function readCode(file) {
  if (file.size > LONGEST_CODE_FILE) throw new Error(`${file.name} is too large to be a saved game's code.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8";
  const code = new TextDecoder(encoding).decode(bytes).trim().replace(/\s+/g, " ");
  if (!code) throw new Error(`${file.name} is empty, so it holds no saved game.`);
  return code;
}

form.addEventListener("input", (event) => {
  const field = /** @type {Field | null} */ (hit(event, "[data-option]"));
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
