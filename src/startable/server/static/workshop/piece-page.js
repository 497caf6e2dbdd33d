// The page of one piece: its heading and what can be done to it whole, its form, and the pieces that belong to it.

import { create, toast } from "../shared/dom.js";
import { addButton, pieceLink } from "./contents.js";
import { button } from "./controls.js";
import { copy, ownedBy, remove, restore } from "./entries.js";
import { mistakesOf } from "./fields.js";
import { collection } from "./form.js";
import { askName, hasRoom } from "./naming.js";
import { belongings, ownerOf } from "./references.js";
import { lastOf, parentOf } from "./schema.js";
import { capitalised, inFormsWords, nameOf } from "./words.js";

/**
 * @typedef {import("./draft.js").Draft} Draft
 * @typedef {import("./contents.js").Page} Page
 */

/**
 * @param {Draft} draft
 * @param {Page} page
 * @param {string} piece
 */
export function pieceHeading(draft, page, piece) {
  const [table, owner] = [parentOf(piece), ownerOf(draft, piece)];
  const title = create("h1", { tabIndex: -1 }, nameOf(draft, piece));
  title.dataset.nameOf = piece;
  const kind = table ? capitalised(draft.schema.nounOf(table)) : inFormsWords(draft, piece, draft.schema.fieldAt(piece)?.help ?? "");
  const ofOwner = owner ? [" of ", create("a", { href: `${location.pathname}#${owner}` }, nameOf(draft, owner))] : [];
  const tools = create(
    "div",
    { className: "row tools" },
    button("Reset", () => restore(draft, piece), { id: "reset", title: "Make it as it is in the game", hidden: draft.status(piece) !== "changed" }),
    button("Copy", () => copyPiece(draft, page, piece), { id: "copy", hidden: !table || !hasRoom(draft, table) }),
    button("Remove", () => removePiece(draft, page, piece), { id: "remove", hidden: !table }),
  );
  const isOneValue = draft.schema.typeAt(piece)?.kind !== "group";
  const names = create("div", {}, title, ...(isOneValue ? [] : [create("p", {}, kind, ...ofOwner)]));
  // What a new owner lacks at first is pieces of its own, so these show beside its mistakes.
  const remedies = draft.status(piece) === "new" ? belongings(draft, piece).flatMap((owned) => adderOf(draft, page, piece, owned, "heading")) : [];
  return [names, tools, ...(isOneValue ? [] : [mistakesOf(piece), ...remedies])];
}

/**
 * @param {Draft} draft
 * @param {Page} page
 * @param {string} piece
 */
export function ownedPieces(draft, page, piece) {
  return belongings(draft, piece).map((owned) => {
    const links = create("ul", { className: "changes" }, ...owned.keys.map((key) => create("li", {}, pieceLink(draft, key, []))));
    return collection(owned.section.label, "Each has a page of its own.", [links, ...adderOf(draft, page, piece, owned, "form")]);
  });
}

/**
 * @param {Draft} draft
 * @param {Page} page
 * @param {string} piece
 * @param {ReturnType<typeof belongings>[number]} owned
 * @param {string} where
 */
function adderOf(draft, page, piece, { section, field }, where) {
  return hasRoom(draft, section.key) ? [addButton(draft, page, section.key, where, { [field]: lastOf(piece) })] : [];
}

/**
 * @param {Draft} draft
 * @param {Page} page
 * @param {string} piece
 */
async function copyPiece(draft, page, piece) {
  const name = await askName(draft, parentOf(piece), `Copy ${nameOf(draft, piece)}`, `${nameOf(draft, piece)} 2`);
  if (name) page.goTo(copy(draft, piece, name));
}

/**
 * @param {Draft} draft
 * @param {Page} page
 * @param {string} piece
 */
function removePiece(draft, page, piece) {
  const [name, owner, owned] = [nameOf(draft, piece), ownerOf(draft, piece), ownedBy(draft, piece).length];
  remove(draft, piece);
  page.goTo(owner);
  toast(`${name} is removed${owned ? `, with ${owned} of its own` : ""}. Undo brings it back.`);
}
