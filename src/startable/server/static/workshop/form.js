// The form for one piece: its fields, and the entries that fold out within it.

import { create } from "../shared/dom.js";
import { button } from "./controls.js";
import { same } from "./draft.js";
import * as entries from "./entries.js";
import { fieldOf, mistakesOf } from "./fields.js";
import { askName, freeChoices, hasRoom } from "./naming.js";
import { lastOf, outwards, parentOf } from "./schema.js";
import { gistOf, inFormsWords, nameOf, withArticle } from "./words.js";

/**
 * @typedef {import("./schema.js").Field} Field
 * @typedef {import("./schema.js").GroupType} GroupType
 */

/** The items of a longer list begin folded. */
const MOST_UNFOLDED = 2;

export class Form {
  /** @type {Map<string, boolean>} Which entries the player has folded or unfolded. */
  #unfolded = new Map();

  /**
   * @param {import("./draft.js").Draft} draft
   * @param {{goTo: (key: string) => void, onUnfold: () => void}} page
   */
  constructor(draft, page) {
    this.draft = draft;
    this.page = page;
  }

  /** @param {string} key Has the next drawing unfold all that lies around a key. */
  unfold(key) {
    for (const outer of outwards(key)) {
      this.#unfolded.set(outer, true);
      if (this.draft.schema.fieldAt(outer)?.advanced) this.#unfolded.set(`${parentOf(outer)}/more`, true);
    }
  }

  /**
   * @param {string} piece
   * @param {Node[]} more What to show before the fields that are folded away.
   */
  draw(piece, more) {
    const [type, field] = [this.draft.schema.typeAt(piece), this.draft.schema.fieldAt(piece)];
    if (type?.kind === "group") return this.#group(piece, type, more);
    return create("div", { className: "fields" }, ...(field ? [this.#field(piece, field)] : []));
  }

  /**
   * @param {string} key
   * @param {GroupType} type
   * @param {Node[]} [more]
   */
  #group(key, type, more = []) {
    const { draft } = this;
    const ruledOut = draft.schema.ruledOut(type, draft.get(key));
    const fields = draft.schema.fieldsOf(type).filter((field) => !ruledOut.includes(field.key));
    const isRare = (/** @type {Field} */ field) => field.advanced && same(draft.get(`${key}.${field.key}`) ?? field.default, field.default);
    const isRareHere = (/** @type {Field} */ field) => (this.#unfolded.get(`${key}/more`) ? field.advanced : isRare(field));
    const drawn = (/** @type {Field[]} */ some) => some.map((field) => this.#field(`${key}.${field.key}`, field));
    const rare = fields.filter(isRareHere);
    const hasOwnId = draft.schema.typeAt(parentOf(key))?.kind === "table" && draft.original(key) === undefined && !freeChoices(draft, parentOf(key));
    const element = create("div", { className: "fields" }, ...drawn(fields.filter((field) => !rare.includes(field))), ...more);
    if (!rare.length && !hasOwnId) return element;
    const rest = create("div", { className: "fields" }, ...drawn(rare), ...(hasOwnId ? [this.#idField(key)] : []));
    const folded = this.#fold(`${key}/more`, "more rare", ["More", create("span", {})], () => [], false);
    folded.append(rest);
    element.append(folded);
    return element;
  }

  /**
   * @param {string} key
   * @param {Field} field
   * @returns {HTMLElement}
   */
  #field(key, field) {
    const { node } = field;
    if (node.kind === "group") return this.#part(key, field, node);
    if (node.kind === "table" || (node.kind === "list" && node.item.kind === "group")) return this.#collection(key, field, node);
    return fieldOf(this.draft, key, field, (value) => this.#edit(key, value));
  }

  /**
   * Sets a value. Those beside it that it rules out are dropped, and those that it lets in get their first values.
   * @param {string} key
   * @param {any} value
   */
  #edit(key, value) {
    const { draft } = this;
    const [holder, type] = [parentOf(key), draft.schema.typeAt(parentOf(key))];
    if (holder && draft.get(holder) === undefined) return; // a picture has arrived for what was removed meanwhile
    const changes = { [key]: value };
    if (type?.kind === "group") {
      const before = draft.schema.ruledOut(type, draft.get(holder));
      const after = draft.schema.ruledOut(type, { ...draft.get(holder), [lastOf(key)]: value });
      for (const { key: word, start } of draft.schema.fieldsOf(type)) {
        if (before.includes(word) !== after.includes(word)) changes[`${holder}.${word}`] = after.includes(word) ? null : start;
      }
    }
    draft.edit(changes);
  }

  /**
   * A field that is a group, which may be one that a piece can do without.
   * @param {string} key
   * @param {Field} field
   * @param {GroupType} type
   */
  #part(key, field, type) {
    const help = create("small", {}, inFormsWords(this.draft, key, field.help));
    if (this.draft.get(key) !== undefined) return this.#entry(key, type, false, field.required ? [] : [this.#remover(key)], help);
    const add = () => {
      this.draft.edit({ [key]: entries.fresh(this.draft, key) });
      this.page.goTo(key);
    };
    const adder = button(`+ ${field.label}`, add, { id: `field-${key}`, className: "add", ariaLabel: `Add ${field.label}` });
    return keyed(key, create("div", { className: "form-field absent" }, adder, help, mistakesOf(key)));
  }

  /**
   * @param {string} key
   * @param {Field} field
   * @param {import("./schema.js").TableType | import("./schema.js").ListType} type
   */
  #collection(key, field, type) {
    const { draft } = this;
    const keys = draft.ids(key).map((id) => `${key}.${id}`);
    const { item } = type;
    const isFull = type.kind === "table" ? !hasRoom(draft, key) : keys.length >= (type.max ?? Infinity);
    const members = keys.map((each, place) => {
      if (item.kind !== "group") return this.#valueEntry(each, item);
      const tools = [...(type.kind === "list" && place ? [this.#raiser(each)] : []), ...(isFull ? [] : [this.#copier(each)]), this.#remover(each)];
      return this.#entry(each, item, type.kind === "list" && keys.length <= MOST_UNFOLDED, tools);
    });
    const words = `Add ${withArticle(draft.schema.nounOf(key))}`;
    const adder = button(`+ ${words}`, () => this.#add(key, words), { id: `field-${key}`, className: "add", ariaLabel: words, hidden: isFull });
    return keyed(key, collection(field.label, inFormsWords(draft, key, field.help), [mistakesOf(key), create("div", { className: "fields" }, ...members), adder]));
  }

  /**
   * @param {string} key
   * @param {string} heading
   */
  async #add(key, heading) {
    const { draft } = this;
    if (draft.schema.typeAt(key)?.kind === "list") return this.#append(key, entries.fresh(draft, `${key}.0`));
    const name = await askName(draft, key, heading);
    if (name) this.page.goTo(entries.add(draft, key, name));
  }

  /**
   * @param {string} key
   * @param {any} item
   */
  #append(key, item) {
    const items = this.draft.get(key) ?? [];
    this.draft.edit({ [key]: [...items, item] });
    this.page.goTo(`${key}.${items.length}`);
  }

  /**
   * @param {string} key
   * @param {import("./schema.js").Type} node
   */
  #valueEntry(key, node) {
    const field = { key: "", label: nameOf(this.draft, key), help: "", node, required: true };
    const element = fieldOf(this.draft, key, field, (value) => this.draft.edit({ [key]: value }));
    element.className = `form-field removable is-${node.kind}`;
    element.append(button("×", () => entries.remove(this.draft, key), { ariaLabel: `Remove ${field.label}` }));
    return element;
  }

  /**
   * @param {string} key
   * @param {GroupType} type
   * @param {boolean} unfolded
   * @param {HTMLElement[]} tools
   * @param {HTMLElement} [help]
   */
  #entry(key, type, unfolded, tools, help) {
    const [name, gist] = [create("b", {}, nameOf(this.draft, key)), create("span", {}, gistOf(this.draft, key))];
    [name.dataset.nameOf, gist.dataset.gistOf] = [key, key];
    const body = () => [...(help ? [help] : []), mistakesOf(key), this.#group(key, type), create("div", { className: "row tools" }, ...tools)];
    return keyed(key, this.#fold(key, "entry", [name, gist], body, unfolded));
  }

  /**
   * Its body is drawn only once it is unfolded, since a mission has thousands of fields.
   * @param {string} key
   * @param {string} className
   * @param {(Node | string)[]} summary
   * @param {() => Node[]} body
   * @param {boolean} usually
   */
  #fold(key, className, summary, body, usually) {
    const open = this.#unfolded.get(key) ?? usually;
    const element = create("details", { className, open }, create("summary", { id: `fold-${key}` }, ...summary), ...(open ? body() : []));
    element.ontoggle = () => {
      this.#unfolded.set(key, element.open);
      if (!element.open || element.children.length > 1) return;
      element.append(...body());
      this.page.onUnfold();
    };
    return element;
  }

  /** @param {string} key */
  #remover(key) {
    return this.#tool("Remove", key, () => entries.remove(this.draft, key));
  }

  /**
   * It names its entry, since the buttons of nested entries stand close together.
   * @param {string} verb
   * @param {string} key
   * @param {() => unknown} act
   */
  #tool(verb, key, act) {
    const [element, name] = [button(`${verb} `, act), create("span", {}, nameOf(this.draft, key))];
    name.dataset.nameOf = key;
    element.append(name);
    return element;
  }

  /** @param {string} key */
  #copier(key) {
    const { draft } = this;
    const copy = async () => {
      if (draft.schema.typeAt(parentOf(key))?.kind === "list") return this.#append(parentOf(key), draft.get(key));
      const name = await askName(draft, parentOf(key), `Copy ${nameOf(draft, key)}`, `${nameOf(draft, key)} 2`);
      if (name) this.page.goTo(entries.copy(draft, key, name));
    };
    return this.#tool("Copy", key, copy);
  }

  /** @param {string} key */
  #raiser(key) {
    const above = `${parentOf(key)}.${Number(lastOf(key)) - 1}`;
    const swap = () => {
      this.draft.edit({ [above]: this.draft.get(key), [key]: this.draft.get(above) });
      this.page.goTo(above);
    };
    return button("Move up", swap);
  }

  /** @param {string} key */
  #idField(key) {
    const input = create("input", { id: `id-${key}`, type: "text", value: lastOf(key), autocomplete: "off", spellcheck: false });
    input.onchange = () => input.value.trim() && this.page.goTo(entries.changeId(this.draft, key, input.value.trim()));
    const label = create("label", { className: "caption", htmlFor: input.id }, "Id");
    return create("div", { className: "form-field narrow" }, label, input, create("small", {}, "What the pack's file calls it."));
  }
}

/**
 * A heading with some entries below it.
 * @param {string} label
 * @param {string} help
 * @param {Node[]} content
 */
export function collection(label, help, content) {
  const heading = create("p", { className: "collection-heading" }, create("b", {}, label), " ", create("small", {}, help));
  return create("div", { className: "collection", role: "group", ariaLabel: label }, heading, ...content);
}

/**
 * @param {string} key
 * @param {HTMLElement} element
 */
function keyed(key, element) {
  element.dataset.key = key;
  return element;
}
