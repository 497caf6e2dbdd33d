// The dialog that asks what a new piece or entry is called.

import { askYesOrNo, create, one } from "../shared/dom.js";
import { select } from "./controls.js";
import { choicesFor } from "./references.js";

const dialog = one("#naming", HTMLDialogElement);
const slot = one(".answer", HTMLElement, dialog);

/**
 * Resolves to a name, or to an id where the table's ids are a fixed choice. It is empty if the player cancels.
 * @param {import("./draft.js").Draft} draft
 * @param {string} table
 * @param {string} heading
 * @param {string} [suggested]
 */
export async function askName(draft, table, heading, suggested = "") {
  const choices = freeChoices(draft, table);
  let answer = String(choices?.[0].value ?? suggested);
  const input = create("input", { type: "text", value: suggested, required: true, pattern: ".*\\S.*", maxLength: 40, autocomplete: "off" });
  input.oninput = () => (answer = input.value);
  one("h2", HTMLElement, dialog).textContent = heading;
  slot.replaceChildren(choices ? select(choices, choices[0].value, (value) => (answer = String(value))) : input);
  const asked = askYesOrNo(dialog);
  input.select();
  return (await asked) ? answer.trim() : "";
}

/**
 * The ids that a table may still be given, or null if any will do.
 * @param {import("./draft.js").Draft} draft
 * @param {string} table
 */
export function freeChoices(draft, table) {
  const type = draft.schema.typeAt(table);
  const id = type?.kind === "table" ? type.id : undefined;
  const choices = id?.kind === "choice" ? id.choices : id?.kind === "reference" ? choicesFor(draft, id, `${table}.0`) : null;
  return choices && choices.filter(({ value }) => !draft.ids(table).includes(String(value)));
}

/**
 * @param {import("./draft.js").Draft} draft
 * @param {string} table
 */
export function hasRoom(draft, table) {
  const type = draft.schema.typeAt(table);
  const most = (type?.kind === "table" && type.max) || Infinity;
  return draft.ids(table).length < most && freeChoices(draft, table)?.length !== 0;
}
