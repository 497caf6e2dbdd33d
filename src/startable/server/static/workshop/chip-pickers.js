// Pickers for a row of chips: dice and symbols, as in "red orange S", or several of a field's choices.

import { create } from "../shared/dom.js";
import { button, textInput } from "./controls.js";
import { nameOf } from "./words.js";

/** @typedef {import("./schema.js").Choice & {colour?: string, isSymbol?: boolean}} Chip */

/**
 * Text that is not plainly a row of tokens gets a text field instead.
 * @param {import("./draft.js").Draft} draft
 * @param {import("./schema.js").TokensType} type
 * @param {string} value
 * @param {(value: string) => void} report
 * @param {string} label
 */
export function tokenPicker(draft, type, value, report, label) {
  /** @type {Chip[]} */
  const tokens = [
    ...(type.table ? draft.ids(type.table) : []).map((id) => {
      const key = `${type.table}.${id}`;
      return { value: id, label: nameOf(draft, key), colour: draft.get(`${key}.colour`) ?? "gray" };
    }),
    ...Object.entries(type.symbols).map(([symbol, name]) => ({ value: symbol, label: name, isSymbol: true })),
  ];
  const row = read(value, tokens);
  if (!row) return textInput({ kind: "text", notation: "line" }, value, report);
  return picker(label, row, () => tokens, (chips) => report(chips.map((chip) => chip.value).join(type.separator)));
}

/**
 * @param {Chip[]} choices
 * @param {any[]} values
 * @param {(values: any[]) => void} report
 * @param {{label: string, max?: number, repeats: boolean}} rules
 */
export function choicePicker(choices, values, report, { label, max = Infinity, repeats }) {
  const row = values.map((value) => choices.find((choice) => choice.value === value) ?? { value, label: String(value) });
  const offered = (/** @type {Chip[]} */ chosen) => choices.filter((choice) => chosen.length < max && (repeats || !chosen.includes(choice)));
  return picker(label, row, offered, (chips) => report(chips.map((chip) => chip.value)));
}

/**
 * A click takes a chip out of the row, and "Add" unfolds those that can go in.
 * @param {string} label
 * @param {Chip[]} row
 * @param {(row: Chip[]) => Chip[]} offered
 * @param {(row: Chip[]) => void} report
 */
function picker(label, row, offered, report) {
  const chosen = create("span", { className: "chosen" });
  const palette = create("div", { className: "palette counts-presses", hidden: true, role: "group", ariaLabel: `Choices for ${label}` });
  const opener = button("Add…", () => open(palette.hidden), { className: "adder", ariaLabel: `Add to ${label}`, ariaExpanded: "false" });
  const element = create("div", { className: "chips" }, chosen, opener, palette);

  /** @param {boolean} wanted */
  function open(wanted) {
    palette.hidden = !wanted;
    Object.assign(opener, { ariaExpanded: String(wanted), textContent: wanted ? "Done" : "Add…", ariaLabel: `${wanted ? "Done with" : "Add to"} ${label}` });
    opener.focus();
    show();
  }

  /**
   * @param {Chip[]} next
   * @param {number} [place] In the palette, where the focus stays.
   */
  function change(next, place = -1) {
    row = next;
    show();
    (palette.querySelectorAll("button")[place] ?? opener).focus();
    report(row);
  }

  function show() {
    chosen.replaceChildren(...row.map((chip, place) => chipButton(chip, "Remove", () => change(row.filter((_, other) => other !== place)))));
    const adders = (palette.hidden ? [] : offered(row)).map((chip, place) => chipButton(chip, "Add", () => change([...row, chip], place)));
    palette.replaceChildren(...(adders.length ? adders : [create("small", {}, "There is nothing more to add.")]));
  }

  element.onkeydown = ({ key }) => void (key === "Escape" && open(false));
  show();
  return element;
}

/**
 * @param {Chip} chip
 * @param {"Add" | "Remove"} verb
 * @param {() => void} onclick
 */
function chipButton({ value, label, help, colour, isSymbol }, verb, onclick) {
  const element = button("", onclick, { className: "chip", title: help ?? "" });
  const swatch = create("i", { className: colour ? "die-swatch" : "symbol-swatch", ariaHidden: "true" }, isSymbol ? String(value) : "");
  if (colour) swatch.style.backgroundColor = colour;
  element.append(create("span", { className: "unseen" }, `${verb} `), ...(colour || isSymbol ? [swatch] : []), label);
  if (help && verb === "Add") element.append(create("small", { ariaHidden: "true" }, help));
  return element;
}

/**
 * @param {string} text
 * @param {Chip[]} tokens
 */
function read(text, tokens) {
  const spelt = tokens.map((token) => ({ token, word: String(token.value).toLowerCase() })).sort((a, b) => b.word.length - a.word.length);
  const row = [];
  for (let rest = text.trim().toLowerCase(); rest; ) {
    const next = spelt.find(({ word }) => rest.startsWith(word));
    if (!next) return null;
    row.push(next.token);
    rest = rest.slice(next.word.length).trim();
  }
  return row;
}
