// One field of a form: its label, its control, its help, and a place for its mistakes.

import { create } from "../shared/dom.js";
import { button, checkbox, jsonInput, numberInput, select, textInput } from "./controls.js";
import { fresh } from "./entries.js";
import { picturePicker } from "./picture-picker.js";
import { choicesFor } from "./references.js";
import { choicePicker, tokenPicker } from "./chip-pickers.js";
import { inFormsWords } from "./words.js";

/**
 * @typedef {import("./draft.js").Draft} Draft
 * @typedef {import("./schema.js").Field} Field
 * @typedef {import("./schema.js").Type} Type
 *
 * @typedef {object} Slot One value, and the two ways to change it.
 * @property {string} key
 * @property {string} label
 * @property {any} value
 * @property {boolean} optional
 * @property {(value: any) => void} type For a control that shows the new value itself.
 * @property {(value: any) => void} edit The form is then drawn again.
 */

const NARROW = ["number", "choice", "reference", "flag"];

/**
 * @param {Draft} draft
 * @param {string} key
 * @param {Field} field
 * @param {(value: any) => void} edit
 */
export function fieldOf(draft, key, field, edit) {
  const { node, label } = field;
  const value = draft.get(key) ?? field.default;
  const optional = !field.required && field.default === undefined;
  const type = (/** @type {any} */ typed) => draft.type(key, optional && typed === "" ? undefined : typed);
  const input = control(draft, node, { key, label, value, optional, type, edit });
  const chosen = node.kind === "choice" ? node.choices.find((choice) => choice.value === value) : undefined;
  const help = field.key === "name" ? "" : inFormsWords(draft, key, chosen?.help ?? field.help);
  const isOneControl = input.matches("input, select, textarea");
  const caption = create(isOneControl ? "label" : "span", { className: "caption", id: `label-${key}`, htmlFor: `field-${key}` }, label);
  input.id = `field-${key}`;
  if (node.kind === "number" && field.default !== undefined) input.setAttribute("placeholder", field.default);
  input.setAttribute("aria-describedby", `help-${key} mistakes-${key}`);
  if (!isOneControl) input.role = "group";
  if (!isOneControl) input.setAttribute("aria-labelledby", caption.id);
  const isPair = node.kind === "row" && node.items.length === 2 && node.items.every(({ kind }) => kind === "number");
  const element = create(
    "div",
    { className: `form-field is-${node.kind}${NARROW.includes(node.kind) || isPair ? " narrow" : ""}` },
    ...(node.kind === "flag" ? [input, caption] : [caption, input]),
    create("small", { id: `help-${key}` }, help),
    ...(field.legend ? [create("pre", { className: "legend", tabIndex: 0 }, field.legend)] : []),
    mistakesOf(key),
  );
  element.dataset.key = key;
  return element;
}

/** @param {string} key */
export function mistakesOf(key) {
  return create("div", { className: "mistakes", id: `mistakes-${key}` });
}

/**
 * @param {Draft} draft
 * @param {Type} type
 * @param {Slot} slot
 * @returns {HTMLElement}
 */
function control(draft, type, slot) {
  const { key, value } = slot;
  switch (type.kind) {
    case "number":
      return numberInput(type, value, slot.type);
    case "text":
      return textInput(type, value, slot.type);
    case "flag":
      return checkbox(value, slot.edit);
    case "choice":
    case "reference":
      return select(choicesOf(draft, type, key), value, slot.edit, slot.optional ? (draft.schema.fieldAt(key)?.unset ?? "None") : undefined);
    case "tokens":
      return tokenPicker(draft, type, String(value ?? ""), slot.type, slot.label);
    case "picture":
      return picturePicker(value, slot.edit);
    case "row":
    case "list":
      return listControl(draft, type, slot);
    default:
      return jsonInput(value, slot.type);
  }
}

/**
 * @param {Draft} draft
 * @param {import("./schema.js").ChoiceType | import("./schema.js").ReferenceType} type
 * @param {string} key
 */
function choicesOf(draft, type, key) {
  return type.kind === "choice" ? type.choices : choicesFor(draft, type, key);
}

/**
 * @param {Draft} draft
 * @param {import("./schema.js").ListType | import("./schema.js").RowType} type
 * @param {Slot} slot
 */
function listControl(draft, type, slot) {
  const { key, label } = slot;
  /** @type {any[]} */
  const values = Array.isArray(slot.value) ? [...slot.value] : [];
  const item = type.kind === "list" ? type.item : undefined;
  if (type.kind === "list" && (item?.kind === "choice" || item?.kind === "reference")) {
    return choicePicker(choicesOf(draft, item, key), values, slot.type, { label, max: type.max, repeats: item.kind === "reference" });
  }
  const types = type.kind === "row" ? type.items : values.map(() => type.item);
  const isStacked = types.some(({ kind }) => ["row", "list", "tokens"].includes(kind));
  const cells = types.map((inner, place) => {
    const caption = type.labels.length === 1 ? type.labels[0].replace("{}", String(place + type.first)) : (type.labels[place] ?? "");
    // An emptied number keeps its place, as a text that the check then names.
    const put = (/** @type {any} */ value) => [...Object.assign(values, { [place]: value ?? "" })];
    const name = `${label} ${caption || place + 1}`;
    const input = control(draft, inner, {
      key: `${key}.${place}`,
      label: name,
      value: values[place],
      optional: false,
      type: (value) => slot.type(put(value)),
      edit: (value) => slot.edit(put(value)),
    });
    Object.assign(input, { id: `field-${key}.${place}`, ariaLabel: name }, input.matches("div") ? { role: "group" } : {});
    return create("div", { className: "cell" }, ...(caption ? [create("small", { ariaHidden: "true" }, caption)] : []), input);
  });
  const element = create("div", { className: `cells${isStacked ? " stacked" : ""}` }, ...cells);
  if (type.kind === "row" || (type.min === type.max && values.length === type.max)) return element;
  const longer = () => slot.edit([...values, values.at(-1) ?? fresh(draft, `${key}.0`)]);
  const resizers = create(
    "div",
    { className: "resizers counts-presses" },
    button("−", () => slot.edit(values.slice(0, -1)), { id: `fewer-${key}`, ariaLabel: `Remove the last of ${label}`, hidden: values.length <= (type.min ?? 0) }),
    button("+", longer, { id: `more-${key}`, ariaLabel: `Add to ${label}`, hidden: values.length >= (type.max ?? Infinity) }),
  );
  element.append(resizers);
  return element;
}
