// What the editor calls pieces and fields, and how it shows the server's sentences about them.

import { lastOf, outwards, parentOf } from "./schema.js";

/** @typedef {import("./draft.js").Draft} Draft */

const LONGEST_SUMMARY = 60;

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} noun */
export function withArticle(noun) {
  return `${/^[aeiou]/i.test(noun) ? "an" : "a"} ${noun}`;
}

/**
 * What a piece, an entry, an item of a list or a field is called.
 * @param {Draft} draft
 * @param {string} key
 * @returns {string}
 */
export function nameOf(draft, key) {
  const { schema } = draft;
  const [holder, word] = [schema.typeAt(parentOf(key)), lastOf(key)];
  if (holder?.kind === "group") return schema.fieldAt(key)?.label ?? word;
  const name = (draft.get(key) ?? draft.original(key))?.name;
  if (typeof name === "string" && name.trim()) return name;
  if (holder?.kind !== "table") return `${capitalised(schema.nounOf(parentOf(key)))} ${Number(word) + 1}`;
  const choice = holder.id.kind === "choice" && holder.id.choices.find(({ value }) => String(value) === word);
  if (choice) return choice.label;
  if (holder.id.kind === "reference" && draft.get(`${holder.id.table}.${word}`)) return nameOf(draft, `${holder.id.table}.${word}`);
  return capitalised(word.length > 2 ? word.replace(/[-_]/g, " ") : `${schema.nounOf(parentOf(key))} ${word.toUpperCase()}`);
}

/**
 * A few words that tell a folded entry from its neighbours: its first choice or text.
 * @param {Draft} draft
 * @param {string} key
 */
export function gistOf(draft, key) {
  const named = draft.schema.fieldAt(key) === undefined;
  for (const { key: word, node, required } of draft.schema.fieldsOf(draft.schema.typeAt(key))) {
    const value = draft.get(`${key}.${word}`);
    if (!required || (word === "name" && named)) continue;
    if (node.kind === "choice") return node.choices.find((choice) => choice.value === value)?.label ?? "";
    if (node.kind === "text") return String(value ?? "").slice(0, LONGEST_SUMMARY);
  }
  return "";
}

/**
 * Where a key lies, as "Juniper › Flare gun › Range".
 * @param {Draft} draft
 * @param {string} key
 */
export function trailOf(draft, key) {
  const { schema } = draft;
  const isWorthNaming = (/** @type {string} */ each) => {
    const type = schema.typeAt(each);
    return schema.fieldAt(each) ? each === key || !(type && "item" in type && type.item.kind === "group") : type?.kind === "group";
  };
  return outwards(key).filter(isWorthNaming).reverse().map((each) => nameOf(draft, each)).join(" › ");
}

/**
 * A sentence about a key, with the labels of its form in place of the `keys` of a pack's file.
 * @param {Draft} draft
 * @param {string} key
 * @param {string} sentence
 */
export function inFormsWords(draft, key, sentence) {
  const fields = outwards(key).flatMap((each) => draft.schema.fieldsOf(draft.schema.typeAt(each)));
  const choices = fields.flatMap(({ node }) => (node.kind === "choice" ? node.choices : []));
  const labelOf = (/** @type {string} */ word) =>
    fields.find((field) => field.key === word)?.label ?? choices.find(({ value }) => value === word)?.label ?? word;
  const worded = sentence
    .replace(/ with (\w+) = "[^"]*"\.$/, (advice, word) => (labelOf(word) === word ? "." : advice)) // of a field in another form
    .replace(", not ''.", ", but it is empty.")
    .replace(/(?<![\w"'`.-])[a-z]+(-[a-z]+)+(?![\w"'`-])/g, (word) => (choices.some(({ value }) => value === word) ? `\`${word}\`` : word))
    .replace(/`([^`]+)`/g, (_, word) => `“${labelOf(word)}”`)
    .replace(/\b[a-z_]+(\.[\w-]+)+/g, (dotted) => (draft.schema.typeAt(dotted) ? `“${nameOf(draft, dotted)}”` : dotted))
    .replace(/\b(\w+) = true\b/g, (_, word) => `“${labelOf(word)}” ticked`)
    .replace(/\b(\w+) = "([^"]*)"/g, (_, word, value) => `“${labelOf(word)}” set to “${labelOf(value)}”`);
  return capitalised(worded);
}
