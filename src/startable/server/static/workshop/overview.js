// The draft's first page: what it changes so far, and what can be added.

import { create } from "../shared/dom.js";
import { addButton, pieceLink } from "./contents.js";
import { button } from "./controls.js";
import { restore } from "./entries.js";
import { hasRoom } from "./naming.js";
import { parentOf } from "./schema.js";
import { inFormsWords, nameOf } from "./words.js";

/** @typedef {import("./draft.js").Draft} Draft */

/**
 * @param {Draft} draft
 * @param {import("./contents.js").Page} page
 */
export function overview(draft, page) {
  const { schema } = draft;
  const changed = Object.keys(draft.document.pieces);
  const cards = schema.sections.map(({ key, label, help }) => {
    const isTable = schema.holdsPieces(key);
    const link = (/** @type {string} */ text, /** @type {string} */ to) => create("a", { href: `${location.pathname}#${to}` }, text);
    const first = isTable ? draft.ids(key)[0] : undefined;
    const ways = isTable
      ? [...(hasRoom(draft, key) ? [addButton(draft, page, key, "overview")] : []), ...(first ? [link("Change one", `${key}.${first}`)] : [])]
      : [link("Change", key)];
    const about = create("p", {}, inFormsWords(draft, key, help));
    return { isTable, card: create("li", {}, create("h3", {}, label), about, create("div", { className: "row" }, ...ways)) };
  });
  const section = (/** @type {string} */ heading, /** @type {string} */ className, /** @type {Node[]} */ items) =>
    items.length ? [create("h2", {}, heading), create("ul", { className }, ...items)] : [];
  const lead = "Add your own pieces, or change the game's. Then play with them, compare them with the original, and print them. It is all saved as you go.";
  return [
    create("h1", { tabIndex: -1 }, `Your pack for ${document.body.dataset.gameName}`),
    create("p", { className: "lead" }, lead),
    ...section("Your changes", "changes", changed.map((key) => change(draft, key))),
    ...section("Pieces", "kinds", cards.filter(({ isTable }) => isTable).map(({ card }) => card)),
    ...section("Rules and numbers", "kinds", cards.filter(({ isTable }) => !isTable).map(({ card }) => card)),
  ];
}

/**
 * @param {Draft} draft
 * @param {string} key
 */
function change(draft, key) {
  const kind = parentOf(key) && draft.schema.nounOf(parentOf(key));
  if (draft.status(key) !== "removed") return create("li", {}, pieceLink(draft, key, [], kind));
  const name = nameOf(draft, key);
  const gone = create("span", {}, create("s", {}, name), " ", create("small", {}, `${kind}, removed`));
  return create("li", { className: "removed" }, gone, button("Bring back", () => restore(draft, key), { ariaLabel: `Bring back ${name}` }));
}
