// The control for each kind of single value. Each shows a value, and reports a new one.

import { create } from "../shared/dom.js";

/**
 * @typedef {import("./schema.js").Choice} Choice
 * @typedef {(value: any) => void} Report
 */

/**
 * @param {string} text
 * @param {() => unknown} onclick
 * @param {object} [properties]
 */
export function button(text, onclick, properties = {}) {
  return create("button", { type: "button", onclick, ...properties }, text);
}

/**
 * @param {import("./schema.js").NumberType} type
 * @param {any} value
 * @param {Report} report An empty field reports undefined.
 */
export function numberInput(type, value, report) {
  const input = create("input", { type: "number", min: type.min ?? "", max: type.max ?? "", step: type.whole ? 1 : "any", value: value ?? "" });
  input.oninput = () => report(Number.isFinite(input.valueAsNumber) ? input.valueAsNumber : undefined);
  return input;
}

/**
 * @param {import("./schema.js").TextType} type
 * @param {any} value
 * @param {Report} report
 */
export function textInput({ notation }, value, report) {
  const text = String(value ?? "");
  const input = {
    line: () => create("input", { type: "text", autocomplete: "off" }),
    colour: () => create("input", { type: "color" }),
    paragraph: () => create("textarea", { rows: 3 }),
    lines: () => create("textarea", { rows: text.split("\n").length + 1, className: "drawing", wrap: "off", spellcheck: false }),
  }[notation]();
  input.value = text;
  input.oninput = () => report(input.value);
  return input;
}

/**
 * @param {any} value
 * @param {Report} report
 */
export function checkbox(value, report) {
  const input = create("input", { type: "checkbox", checked: value === true });
  input.onchange = () => report(input.checked);
  return input;
}

/**
 * A value that is none of the choices, such as a removed piece, stays in the list until another is picked.
 * @param {Choice[]} choices
 * @param {any} value
 * @param {Report} report
 * @param {string} [none] The label of a first choice, which reports undefined.
 */
export function select(choices, value, report, none) {
  const isKnown = choices.some((choice) => choice.value === value) || (none && value === undefined);
  /** @type {{value: any, label: string, heading?: string}[]} */
  const listed = [
    ...(none ? [{ value: undefined, label: none }] : []),
    ...(isKnown ? [] : [{ value, label: value ? `${value} (not found)` : "Choose…" }]),
    ...choices,
  ];
  const list = create("select", {});
  for (const { value: offered, label, heading } of listed) {
    const last = list.lastElementChild;
    const underLast = last instanceof HTMLOptGroupElement && last.label === heading;
    const parent = underLast ? last : heading ? list.appendChild(create("optgroup", { label: heading })) : list;
    parent.append(create("option", { selected: offered === value }, label));
  }
  list.onchange = () => report(listed[list.selectedIndex].value);
  return list;
}

/**
 * For a type that has no form of its own. Text that is not JSON is taken as text.
 * @param {any} value
 * @param {Report} report
 */
export function jsonInput(value, report) {
  const input = create("input", { type: "text", value: typeof value === "string" ? value : (JSON.stringify(value) ?? "") });
  input.oninput = () => {
    try {
      report(JSON.parse(input.value));
    } catch {
      report(input.value || undefined);
    }
  };
  return input;
}
