// Writes a check's findings into the form, without drawing it again: mistakes, and fields that do not apply.

import { all, create, one, setText } from "../shared/dom.js";
import { button } from "./controls.js";
import { same } from "./draft.js";
import { isWithin, outwards } from "./schema.js";
import { gistOf, inFormsWords, nameOf } from "./words.js";

/** @typedef {import("./draft.js").Draft} Draft */

/** @type {Set<string>} The painted fields whose text the player has unfolded. */
const shownAsText = new Set();

/**
 * A mistake stands beside its field or, if that is not drawn, beside the nearest one around it.
 * @param {Draft} draft
 * @param {HTMLElement} sheet
 * @param {import("./checks.js").Findings} findings
 */
export function annotate(draft, sheet, { mistakes, unread }) {
  const places = new Map(all(".mistakes", sheet).map((place) => [place.id.replace("mistakes-", ""), place]));
  const placeOf = (/** @type {string} */ key) => outwards(key).find((outer) => places.has(outer));
  for (const [key, place] of places) {
    const own = mistakes.filter((mistake) => placeOf(mistake.key) === key);
    const lines = [...new Set(own.map((mistake) => inFormsWords(draft, mistake.key, mistake.problem)))];
    const isSet = !same(draft.get(key) ?? draft.schema.fieldAt(key)?.default, draft.schema.fieldAt(key)?.default);
    const isUnread = key in unread && !own.length;
    if (isUnread && isSet) lines.push(`This has no effect here. ${inFormsWords(draft, key, unread[key])}`);
    setText(place, lines.join("\n"));
    place.classList.toggle("mild", isUnread);
    document.getElementById(`field-${key}`)?.setAttribute("aria-invalid", String(own.length > 0));
    const field = place.parentElement;
    if (field?.dataset.key === key) field.hidden = isUnread && !isSet && !field.contains(document.activeElement);
  }
  for (const rare of all(".rare", sheet)) {
    const captions = all(":scope > .fields > :not([hidden])", rare).map((field) => field.querySelector(".caption, b, .add")?.textContent);
    setText(one("summary > span", HTMLElement, rare), captions.join(", ").replaceAll("+ ", ""));
    rare.toggleAttribute("hidden", !captions.length);
  }
  for (const entry of all("details[data-key]", sheet)) {
    entry.classList.toggle("has-mistake", mistakes.some(({ key }) => isWithin(key, entry.dataset.key ?? "")));
  }
}

/**
 * Keeps headings in step with a name that is being typed.
 * @param {Draft} draft
 */
export function renewNames(draft) {
  for (const element of all("[data-name-of]")) setText(element, nameOf(draft, element.dataset.nameOf ?? ""));
  for (const element of all("[data-gist-of]")) setText(element, gistOf(draft, element.dataset.gistOf ?? ""));
}

/**
 * Folds away the text of the fields that the grid paints, and adds a button to those that it can pick for.
 * @param {HTMLElement} sheet
 * @param {import("../painter/preview.js").Preview} preview
 */
export function linkToGrid(sheet, preview) {
  for (const field of all(".form-field[data-key]:not(.on-grid)", sheet)) {
    const key = field.dataset.key ?? "";
    if (preview.painted(key)) {
      const summary = create("summary", {}, "Paint it on the grid, or edit it as text");
      const text = create("details", { className: "more", open: shownAsText.has(key) }, summary, ...all(":scope > :not(.caption, .mistakes)", field));
      text.ontoggle = () => (text.open ? shownAsText.add(key) : shownAsText.delete(key));
      field.querySelector(".caption")?.after(text);
    } else if (preview.pickable(key)) {
      field.querySelector(":scope > small")?.before(button("Pick on the map", () => preview.pick(key), { id: `pick-${key}`, className: "pick" }));
    } else continue;
    field.classList.add("on-grid");
  }
}
