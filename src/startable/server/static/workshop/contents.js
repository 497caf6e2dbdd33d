// The list of all the pieces, by section, with what the draft has done to each.

import { create, one } from "../shared/dom.js";
import { button } from "./controls.js";
import { hasRoom } from "./naming.js";
import { ownerOf } from "./references.js";
import { isWithin } from "./schema.js";
import { nameOf, withArticle } from "./words.js";

/**
 * @typedef {import("./draft.js").Draft} Draft
 * @typedef {{goTo: (key: string) => void, add: (table: string, given?: object) => unknown}} Page
 */

const list = one("#contents .sections", HTMLElement);
const search = one("#contents input", HTMLInputElement);

export class Contents {
  /** @type {Set<string>} */
  #unfolded = new Set();
  #open = "";
  /** @type {import("./checks.js").Mistake[]} */
  #mistakes = [];

  /**
   * @param {Draft} draft
   * @param {Page} page
   */
  constructor(draft, page) {
    this.draft = draft;
    this.page = page;
    search.oninput = () => this.draw(this.#open, this.#mistakes);
  }

  /**
   * @param {string} open The piece in the form.
   * @param {import("./checks.js").Mistake[]} mistakes
   */
  draw(open, mistakes) {
    if (open !== this.#open) {
      this.#unfolded.add(open.split(".")[0]);
      search.value = "";
    }
    [this.#open, this.#mistakes] = [open, mistakes];
    const { schema } = this.draft;
    const tables = schema.sections.filter(({ key }) => schema.holdsPieces(key));
    const others = schema.sections.filter((section) => !tables.includes(section)).map(({ key }) => key);
    const sections = [
      ...tables.map(({ key, label }) => this.#section(key, label, this.draft.ids(key).map((id) => `${key}.${id}`))),
      this.#section(others.find((key) => this.#unfolded.has(key)) ?? others[0], "Rules and numbers", others),
    ].flat();
    const fresh = create("div", {}, ...(sections.length ? sections : [create("small", {}, "No piece has that name.")]));
    if (list.firstChild?.isEqualNode(fresh)) return;
    const focused = list.contains(document.activeElement) ? document.activeElement?.id : "";
    list.replaceChildren(fresh);
    if (focused) document.getElementById(focused)?.focus();
  }

  /**
   * @param {string} section
   * @param {string} label
   * @param {string[]} keys
   */
  #section(section, label, keys) {
    const { draft } = this;
    const wanted = search.value.trim().toLowerCase();
    const found = keys.filter((key) => `${nameOf(draft, key)} ${this.#ownerName(key)}`.toLowerCase().includes(wanted));
    const isTable = section !== undefined && draft.schema.holdsPieces(section);
    if (!found.length && (wanted || !isTable)) return [];
    const ownFirst = found.sort((a, b) => Number(draft.status(b) === "new") - Number(draft.status(a) === "new"));
    const adder = isTable && !wanted && hasRoom(draft, section) ? [addButton(draft, this.page, section, "list")] : [];
    const summary = create("summary", { id: `section-${label}` }, label, create("small", {}, String(found.length)));
    const items = create("ul", {}, ...ownFirst.map((key) => create("li", {}, this.#link(key))));
    const element = create("details", { open: Boolean(wanted) || this.#unfolded.has(section) }, summary, ...adder, items);
    element.classList.toggle("has-mistake", this.#mistakes.some(({ key }) => keys.some((piece) => isWithin(key, piece))));
    element.ontoggle = () => search.value.trim() || (element.open ? this.#unfolded.add(section) : this.#unfolded.delete(section));
    return [element];
  }

  /** @param {string} key */
  #link(key) {
    const link = pieceLink(this.draft, key, this.#mistakes, this.#ownerName(key));
    return Object.assign(link, { id: `link-${key}`, ariaCurrent: key === this.#open ? "page" : null });
  }

  /** @param {string} key */
  #ownerName(key) {
    const owner = ownerOf(this.draft, key);
    return owner && nameOf(this.draft, owner);
  }
}

/**
 * @param {Draft} draft
 * @param {string} key
 * @param {import("./checks.js").Mistake[]} mistakes
 * @param {string} [note]
 */
export function pieceLink(draft, key, mistakes, note) {
  const status = mistakes.some((mistake) => isWithin(mistake.key, key)) ? "to fix" : draft.status(key);
  const name = create("span", {}, nameOf(draft, key), ...(note ? [" ", create("small", {}, note)] : []));
  const badge = status ? [" ", create("span", { className: `badge ${status === "to fix" ? "to-fix" : "pack"}` }, status)] : [];
  return create("a", { className: "piece-link", href: `${location.pathname}#${key}` }, name, ...badge);
}

/**
 * @param {Draft} draft
 * @param {Page} page
 * @param {string} table
 * @param {string} where Tells it from the table's other buttons.
 * @param {object} [given] Some fields of the new piece.
 */
export function addButton(draft, page, table, where, given) {
  const words = `Add ${withArticle(draft.schema.nounOf(table))}`;
  return button(`+ ${words}`, () => page.add(table, given), { id: `add-${where}-${table}`, className: "add", ariaLabel: words });
}
