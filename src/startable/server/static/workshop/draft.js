// A draft: the built-in content with some pieces changed, added or removed, and its history of edits.

import { lastOf, parentOf } from "./schema.js";

/**
 * @typedef {{name: string, pieces: Record<string, any>, order: Record<string, string[]>}} Document
 *   As `workshop/documents.py` has it. It is never changed in place.
 * @typedef {{document: Document, key: string}} Step An earlier or later document, and where it differs.
 */

const MAX_UNDO = 200;

/** It sends "typed" after an edit that its control already shows, and "changed" after any other. */
export class Draft extends EventTarget {
  /** @type {Step[]} */
  #past = [];
  /** @type {Step[]} */
  #future = [];
  #typingIn = "";

  /**
   * @param {import("./schema.js").Schema} schema
   * @param {Record<string, any>} builtIn Each piece, by its key.
   * @param {Document} document
   */
  constructor(schema, builtIn, document) {
    super();
    this.schema = schema;
    this.builtIn = builtIn;
    this.document = document;
  }

  /** @param {string} key Its value, or undefined. A table of pieces has none: ask for its `ids`. */
  get(key) {
    const piece = this.schema.pieceOf(key);
    return valueIn(piece in this.document.pieces ? this.document.pieces[piece] : this.builtIn[piece], wordsAfter(key, piece));
  }

  /** @param {string} key Its value in the built-in content. */
  original(key) {
    const piece = this.schema.pieceOf(key);
    return valueIn(this.builtIn[piece], wordsAfter(key, piece));
  }

  /** @param {string} table */
  ids(table) {
    if (parentOf(table) || !this.schema.holdsPieces(table)) return Object.keys(this.get(table) ?? {});
    const known = Object.keys({ ...this.builtIn, ...this.document.pieces }).filter((key) => parentOf(key) === table);
    return [...new Set([...(this.document.order[table] ?? []), ...known.map(lastOf)])].filter((id) => this.get(`${table}.${id}`));
  }

  /** The keys of all the pieces that there are now. */
  pieces() {
    return this.schema.sections.flatMap(({ key }) => (this.schema.holdsPieces(key) ? this.ids(key).map((id) => `${key}.${id}`) : key));
  }

  /** @param {string} piece */
  status(piece) {
    if (!(piece in this.document.pieces)) return "";
    return this.document.pieces[piece] === null ? "removed" : piece in this.builtIn ? "changed" : "new";
  }

  /**
   * Makes one step of the history.
   * @param {Record<string, any>} changes By key. Null or undefined removes one.
   */
  edit(changes) {
    this.replace(this.#with(changes), Object.keys(changes)[0]);
  }

  /**
   * Like `edit`, but all that is typed into one field in a row is one step.
   * @param {string} key
   * @param {any} value
   */
  type(key, value) {
    this.#typed(this.#with({ [key]: value }), key);
  }

  /** @param {string} name */
  rename(name) {
    this.#typed({ ...this.document, name }, "name");
  }

  /** @param {Document} document */
  replace(document, key = "") {
    this.#remember(key);
    this.#show(document);
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** Returns the key that it changed. */
  undo() {
    return this.#travel(this.#past, this.#future);
  }

  redo() {
    return this.#travel(this.#future, this.#past);
  }

  /**
   * @param {Step[]} from
   * @param {Step[]} to
   */
  #travel(from, to) {
    const step = from.pop();
    if (!step) return "";
    to.push({ document: this.document, key: step.key });
    this.#show(step.document);
    return step.key;
  }

  /** @param {string} key */
  #remember(key) {
    this.#past = [...this.#past.slice(1 - MAX_UNDO), { document: this.document, key }];
    this.#future = [];
  }

  /** @param {Document} document */
  #show(document) {
    this.document = document;
    this.#typingIn = "";
    this.dispatchEvent(new Event("changed"));
  }

  /**
   * @param {Document} document
   * @param {string} key
   */
  #typed(document, key) {
    if (this.#typingIn !== key) this.#remember(key);
    this.document = document;
    this.#typingIn = key;
    this.dispatchEvent(new Event("typed"));
  }

  /** @param {Record<string, any>} changes */
  #with(changes) {
    const pieces = { ...this.document.pieces };
    for (const [key, given] of Object.entries(changes)) {
      const piece = this.schema.pieceOf(key);
      const goesWithoutSaying = same(given, this.schema.fieldAt(key)?.default) && this.original(key) === undefined;
      const old = piece in pieces ? pieces[piece] : this.builtIn[piece];
      const value = withValue(old, wordsAfter(key, piece), goesWithoutSaying ? undefined : (given ?? undefined));
      if (same(value, this.builtIn[piece])) delete pieces[piece];
      else pieces[piece] = value ?? null;
    }
    return { ...this.document, pieces };
  }
}

/**
 * @param {any} one
 * @param {any} other
 * @returns {boolean}
 */
export function same(one, other) {
  if (!one || !other || typeof one !== "object" || typeof other !== "object") return one === other;
  const keys = Object.keys(one);
  return keys.length === Object.keys(other).length && keys.every((key) => same(one[key], other[key]));
}

/**
 * @param {string} key
 * @param {string} piece
 */
function wordsAfter(key, piece) {
  return key.split(".").slice(piece.split(".").length);
}

/**
 * @param {any} value
 * @param {string[]} words
 */
function valueIn(value, words) {
  return words.reduce((outer, word) => (outer && Object.hasOwn(outer, word) ? outer[word] : undefined), value) ?? undefined;
}

/**
 * A copy with one value within it set, or taken out if that is undefined.
 * @param {any} outer
 * @param {string[]} words
 * @param {any} value
 * @returns {any}
 */
function withValue(outer, [word, ...rest], value) {
  if (word === undefined) return value;
  const inner = withValue(valueIn(outer, [word]), rest, value);
  if (Array.isArray(outer)) return [...outer.slice(0, Number(word)), ...(inner === undefined ? [] : [inner]), ...outer.slice(Number(word) + 1)];
  const copy = { ...outer, [word]: inner };
  if (inner === undefined) delete copy[word];
  return copy;
}
