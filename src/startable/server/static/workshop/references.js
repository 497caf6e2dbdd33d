// Fields that name other pieces: what they can name, and which of them name a given piece.

import { lastOf, outwards, parentOf } from "./schema.js";
import { capitalised, nameOf } from "./words.js";

/**
 * @typedef {import("./draft.js").Draft} Draft
 * @typedef {import("./schema.js").ReferenceType} ReferenceType
 */

/**
 * The key of the table that a field names entries of. `engine/forms.py` gives the notation.
 * It is empty if no such table lies around the field, which can then name an entry of any piece's.
 * @param {Draft} draft
 * @param {string} table
 * @param {string} key The field's.
 */
function tableFor(draft, table, key) {
  const around = outwards(parentOf(key));
  if (table.startsWith(".")) return around.map((outer) => outer + table).find((each) => draft.schema.fieldAt(each)) ?? "";
  return table.replace(/\{(\w+)\}/g, (_, word) => around.map((outer) => draft.get(`${outer}.${word}`)).find(Boolean));
}

/**
 * @param {Draft} draft
 * @param {ReferenceType} type
 * @param {string} key
 * @returns {import("./schema.js").Choice[]}
 */
export function choicesFor(draft, type, key) {
  const table = tableFor(draft, type.table, key);
  const anywhere = () => draft.pieces().flatMap((piece) => draft.ids(piece + type.table));
  const entries = (table ? draft.ids(table) : anywhere()).map((id) => {
    const label = table ? nameOf(draft, `${table}.${id}`) : capitalised(id);
    return { value: type.by === "name" ? label : id, label };
  });
  return [...new Map([...type.also, ...entries].map((choice) => [choice.value, choice])).values()];
}

/**
 * The changes that make every field which names an entry name it by another id.
 * @param {Draft} draft
 * @param {string} entry
 * @param {string} id
 */
export function redirected(draft, entry, id) {
  const [table, old] = [parentOf(entry), lastOf(entry)];
  /** @type {Record<string, string>} */
  const changes = {};
  for (const piece of draft.pieces()) {
    for (const [key, value, type] of draft.schema.walk(piece, draft.get(piece))) {
      if (type.kind === "reference" && type.by === "id" && value === old && tableFor(draft, type.table, key) === table) changes[key] = id;
      const words = type.kind === "tokens" && type.table === table ? String(value).split(" ") : [];
      if (words.includes(old)) changes[key] = words.map((word) => (word === old ? id : word)).join(" ");
    }
  }
  return changes;
}

/**
 * The tables whose pieces can belong to this piece, each with its field for the owner and the keys of those that do.
 * @param {Draft} draft
 * @param {string} piece
 */
export function belongings(draft, piece) {
  const { schema } = draft;
  return schema.sections.flatMap((section) => {
    const fields = schema.holdsPieces(section.key) ? schema.fieldsOf(schema.typeAt(`${section.key}.0`)) : [];
    const field = fields.find(({ node }) => node.kind === "reference" && node.owner && node.table === parentOf(piece));
    if (!field) return [];
    const all = draft.ids(section.key).map((id) => `${section.key}.${id}`);
    return [{ section, field: field.key, keys: all.filter((key) => draft.get(`${key}.${field.key}`) === lastOf(piece)) }];
  });
}

/**
 * The key of the piece that this one belongs to, or "".
 * @param {Draft} draft
 * @param {string} piece
 */
export function ownerOf(draft, piece) {
  for (const { key, node } of draft.schema.fieldsOf(draft.schema.typeAt(piece))) {
    const owner = node.kind === "reference" && node.owner && `${node.table}.${draft.get(`${piece}.${key}`)}`;
    if (owner && draft.get(owner)) return owner;
  }
  return "";
}
