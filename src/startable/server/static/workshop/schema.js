// The types of a game's content, as `workshop/forms.py` describes them: finding one by its key, and walking a value.

/**
 * @typedef {{value: string | number, label: string, help?: string, heading?: string}} Choice
 * @typedef {{kind: "group", group: number, noun: string}} GroupType A fixed set of fields.
 * @typedef {{kind: "table", id: Type, item: Type, min?: number, max?: number}} TableType Entries, each under an id.
 * @typedef {{kind: "list", item: Type, labels: string[], first: number, min?: number, max?: number}} ListType
 * @typedef {{kind: "row", items: Type[], labels: string[], first: number}} RowType A list of a fixed length.
 * @typedef {{kind: "choice", choices: Choice[]}} ChoiceType
 * @typedef {{kind: "number", whole: boolean, min?: number, max?: number}} NumberType
 * @typedef {{kind: "text", notation: "line" | "paragraph" | "lines" | "colour", max?: number, pattern?: string}} TextType
 * @typedef {{kind: "reference", table: string, also: Choice[], by: "id" | "name", owner?: boolean}} ReferenceType
 * @typedef {{kind: "tokens", symbols: Record<string, string>, table: string, separator: string}} TokensType
 * @typedef {GroupType | TableType | ListType | RowType | ChoiceType | NumberType | TextType | ReferenceType | TokensType
 *   | {kind: "flag"} | {kind: "picture"} | {kind: "other"}} Type
 *
 * @typedef {object} Field
 * @property {string} key
 * @property {string} label
 * @property {string} help
 * @property {Type} node
 * @property {boolean} required
 * @property {string} [legend] Lines that explain a drawing's marks.
 * @property {any} [default]
 * @property {any} [start] Its value in a new piece.
 * @property {boolean} [advanced]
 * @property {string} [unset] What leaving it out is called.
 *
 * @typedef {{fields: Field[], selector?: string, keys?: Record<string, string[]>}} Group
 *   `keys` lists the fields that apply to each value of the field `selector`.
 */

export class Schema {
  /** @param {{root: GroupType, groups: Group[]}} described */
  constructor({ root, groups }) {
    this.root = root;
    this.groups = groups;
    this.sections = groups[root.group].fields;
  }

  /** @param {Type | undefined} type */
  fieldsOf(type) {
    return type?.kind === "group" ? this.groups[type.group].fields : [];
  }

  /**
   * @param {string} key
   * @returns {Type | undefined}
   */
  typeAt(key) {
    if (!key) return this.root;
    const [outer, word] = [this.typeAt(parentOf(key)), lastOf(key)];
    if (outer?.kind === "table" || outer?.kind === "list") return outer.item;
    return outer?.kind === "row" ? outer.items[Number(word)] : this.fieldAt(key)?.node;
  }

  /**
   * @param {string} key
   * @returns {Field | undefined}
   */
  fieldAt(key) {
    return this.fieldsOf(this.typeAt(parentOf(key))).find((field) => field.key === lastOf(key));
  }

  /** @param {string} section Whether it is a table of pieces, rather than one piece itself. */
  holdsPieces(section) {
    const type = this.typeAt(section);
    return type?.kind === "table" && type.item.kind === "group";
  }

  /** @param {string} key The key of the piece that it lies in. */
  pieceOf(key) {
    const words = key.split(".");
    return words.slice(0, this.holdsPieces(words[0]) ? 2 : 1).join(".");
  }

  /** @param {string} key What one entry of that table or list is called. */
  nounOf(key) {
    const type = this.typeAt(`${key}.0`);
    return (type && "noun" in type && type.noun) || "entry";
  }

  /**
   * The fields that the value of a group's selector rules out.
   * @param {GroupType} type
   * @param {any} value
   */
  ruledOut(type, value) {
    const { fields, selector, keys } = this.groups[type.group];
    const taken = selector && keys?.[value?.[selector] ?? fields.find(({ key }) => key === selector)?.default];
    return taken ? Object.values(keys).flat().filter((key) => !taken.includes(key)) : [];
  }

  /**
   * Every value within one, itself included, with its key and its type.
   * @param {string} key
   * @param {any} value
   * @returns {Generator<[string, any, Type]>}
   */
  *walk(key, value, type = this.typeAt(key)) {
    if (!type || value === undefined || value === null) return;
    yield [key, value, type];
    if (typeof value !== "object") return;
    for (const [word, inner] of Object.entries(value)) yield* this.walk(`${key}.${word}`, inner);
  }
}

/** @param {string} key */
export function parentOf(key) {
  return key.slice(0, Math.max(0, key.lastIndexOf(".")));
}

/** @param {string} key */
export function lastOf(key) {
  return key.slice(key.lastIndexOf(".") + 1);
}

/**
 * @param {string} key
 * @param {string} outer
 */
export function isWithin(key, outer) {
  return key === outer || key.startsWith(`${outer}.`);
}

/** @param {string} key It and every key around it, from the inside out. */
export function outwards(key) {
  return key.split(".").map((_, place, words) => words.slice(0, words.length - place).join("."));
}
