// Adding, copying, removing and restoring pieces and the entries within them. Each is one step of the history.

import { belongings, choicesFor, redirected } from "./references.js";
import { lastOf, parentOf } from "./schema.js";

/**
 * @typedef {import("./draft.js").Draft} Draft
 * @typedef {import("./schema.js").Type} Type
 */

const LONGEST_STEM = 20;

/**
 * What a new value starts as.
 * @param {Draft} draft
 * @param {string} key
 * @returns {any}
 */
export function fresh(draft, key) {
  const [type, field] = [draft.schema.typeAt(key), draft.schema.fieldAt(key)];
  if (field?.start !== undefined) return field.start;
  const each = (/** @type {number} */ length) => Array.from({ length }, (_, place) => fresh(draft, `${key}.${place}`));
  switch (type?.kind) {
    case "group": {
      const fields = draft.schema.fieldsOf(type);
      const given = fields.filter(({ required, start }) => required || start !== undefined);
      const value = Object.fromEntries(given.map((inner) => [inner.key, fresh(draft, `${key}.${inner.key}`)]));
      for (const word of draft.schema.ruledOut(type, value)) delete value[word];
      return value;
    }
    case "table":
      return Object.fromEntries(each(type.min ?? 0).map((value, place) => [freeId(draft, key, `${draft.schema.nounOf(key)} ${place + 1}`), value]));
    case "list":
      return each(type.min ?? 0);
    case "row":
      return each(type.items.length);
    case "choice":
      return type.choices[0].value;
    case "reference":
      return choicesFor(draft, type, key)[0]?.value ?? "";
    case "number":
      return Math.min(Math.max(type.min ?? 1, 1), type.max ?? Infinity);
    case "flag":
      return false;
    case "text":
      return field?.key === "name" ? `New ${draft.schema.nounOf(parentOf(parentOf(key)))}` : type.notation === "colour" ? "#8899aa" : "";
    default:
      return "";
  }
}

/**
 * An id that the table does not have and never had, made from a name.
 * @param {Draft} draft
 * @param {string} table
 * @param {string} name
 * @param {string[]} [taken] Keys that are about to be added.
 */
function freeId(draft, table, name, taken = []) {
  const slug = (/** @type {string} */ text) =>
    text.normalize("NFKD").toLowerCase().replace(/[\p{M}'’]/gu, "").replace(/[^a-z0-9]+/g, "-").slice(0, LONGEST_STEM).replace(/^-|-$/g, "");
  const stem = /^[a-z]/.test(slug(name)) ? slug(name) : slug(`${draft.schema.nounOf(table)} ${name}`);
  for (let number = 1; ; number += 1) {
    const id = number > 1 ? `${stem}-${number}` : stem;
    if (isFree(draft, `${table}.${id}`) && !taken.includes(`${table}.${id}`)) return id;
  }
}

/**
 * @param {Draft} draft
 * @param {string} key
 */
function isFree(draft, key) {
  return (draft.get(key) ?? draft.original(key)) === undefined;
}

/**
 * @param {Draft} draft
 * @param {string} table
 * @param {string} name For a table whose ids are a fixed choice, the id itself.
 */
function newKey(draft, table, name) {
  const type = draft.schema.typeAt(table);
  return `${table}.${type?.kind === "table" && type.id.kind !== "text" ? name : freeId(draft, table, name)}`;
}

/**
 * @param {Draft} draft
 * @param {string} key
 * @param {any} value
 * @param {string} name
 */
function named(draft, key, value, name) {
  return draft.schema.fieldAt(`${key}.name`) ? { ...value, name } : value;
}

/**
 * Adds an entry to a table, and returns its key.
 * @param {Draft} draft
 * @param {string} table
 * @param {string} name
 * @param {object} [given] Some of its fields.
 */
export function add(draft, table, name, given = {}) {
  const key = newKey(draft, table, name);
  const value = fresh(draft, key);
  draft.edit({ [key]: named(draft, key, draft.schema.typeAt(key)?.kind === "group" ? { ...value, ...given } : value, name) });
  return key;
}

/**
 * Copies an entry with all that belongs to it, and returns the copy's key.
 * @param {Draft} draft
 * @param {string} key
 * @param {string} name
 */
export function copy(draft, key, name) {
  const made = newKey(draft, parentOf(key), name);
  const copies = new Map([[key, made]]);
  for (const owned of ownedBy(draft, key)) {
    const id = freeId(draft, parentOf(owned), `${lastOf(made).slice(0, 8)} ${lastOf(owned)}`, [...copies.values()]);
    copies.set(owned, `${parentOf(owned)}.${id}`);
  }
  /** @type {Record<string, any>} */
  const changes = {};
  for (const [from, to] of copies) {
    changes[to] = to === made ? named(draft, to, draft.get(from), name) : draft.get(from);
    for (const [inner, value, type] of draft.schema.walk(to, changes[to])) {
      const copied = type.kind === "reference" && copies.get(`${type.table}.${value}`);
      if (copied) changes[inner] = lastOf(copied);
    }
  }
  draft.edit(changes);
  return made;
}

/**
 * Removes a value with all that belongs to it.
 * @param {Draft} draft
 * @param {string} key
 */
export function remove(draft, key) {
  draft.edit(Object.fromEntries([key, ...ownedBy(draft, key)].map((each) => [each, null])));
}

/**
 * Makes a piece as it is built in, and brings back what was removed with it.
 * @param {Draft} draft
 * @param {string} piece
 */
export function restore(draft, piece) {
  const gone = Object.keys(draft.document.pieces).filter((key) => draft.status(key) === "removed");
  const owned = belongings(draft, piece).flatMap(({ section, field }) =>
    gone.filter((key) => parentOf(key) === section.key && draft.original(`${key}.${field}`) === lastOf(piece)),
  );
  draft.edit(Object.fromEntries([piece, ...owned].map((key) => [key, draft.original(key)])));
}

/**
 * Gives an entry another id, in every field that names it too, and returns its key.
 * @param {Draft} draft
 * @param {string} key
 * @param {string} wanted
 */
export function changeId(draft, key, wanted) {
  if (wanted === lastOf(key)) return key;
  const [table, type] = [parentOf(key), draft.schema.typeAt(parentOf(key))];
  const pattern = type?.kind === "table" && type.id.kind === "text" ? type.id.pattern : undefined;
  const isUsable = pattern && new RegExp(pattern).test(wanted) && isFree(draft, `${table}.${wanted}`);
  const moved = isUsable ? `${table}.${wanted}` : newKey(draft, table, wanted);
  const mentions = Object.entries(redirected(draft, key, lastOf(moved)));
  const within = (/** @type {string} */ each) => (each.startsWith(`${key}.`) ? moved + each.slice(key.length) : each);
  draft.edit({ [moved]: draft.get(key), [key]: null, ...Object.fromEntries(mentions.map(([each, id]) => [within(each), id])) });
  return moved;
}

/**
 * @param {Draft} draft
 * @param {string} key
 */
export function ownedBy(draft, key) {
  return belongings(draft, key).flatMap(({ keys }) => keys);
}
