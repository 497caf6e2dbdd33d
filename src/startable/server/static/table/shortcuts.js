// The table's keyboard shortcuts. The games assign letters and digits; `pages/shortcuts.py` lists the rest for players.

import { all, click, closestTarget, isShown, isTyping, middleOf, PARTS } from "../shared/dom.js";
import { prefers } from "../shared/player-data.js";
import { choices } from "./click-paths.js";
import { headline } from "./focus.js";
import { characterOf, digitOf } from "./keyboard-layout.js";
import { drawingOf, neighbour, placesIn } from "./spot-navigation.js";

/** @typedef {import("../shared/dom.js").Control} Control */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const TAB_STOP = ":is(button, a[href], input, select, summary):not([tabindex='-1']), [tabindex='0']";

/** Says where each key would take the focus. It measures the page once, so it is good until the page changes. */
export class FocusNavigator {
  #choices = new Set(choices());
  /** @type {Map<Element, import("./spot-navigation.js").Place[]>} */
  #places = new Map();
  /** @type {{part: Element, entry: Control}[] | undefined} */
  #parts;

  /**
   * @param {Element} from
   * @param {string} key
   * @returns {Control | undefined}
   */
  destination(from, key) {
    if (key === "." || key === ",") return following([...this.#choices], from, key === ",");
    if (key === "]" || key === "[") return this.#nextPart(from, key === "[");
    const direction = ARROWS[key.replace("Shift+", "")];
    if (!direction || !from.matches("[data-spot]")) return undefined;
    const drawing = drawingOf(from);
    const places = this.#places.get(drawing) ?? placesIn(drawing);
    this.#places.set(drawing, places);
    const wanted = key in ARROWS ? places : places.filter(({ spot }) => this.#choices.has(spot));
    return neighbour(middleOf(from), direction, wanted);
  }

  /**
   * @param {Element} from
   * @param {boolean} backwards
   */
  #nextPart(from, backwards) {
    this.#parts ??= all(PARTS).flatMap((part) => {
      const stops = all(TAB_STOP, part).filter(isShown);
      const entry = part.contains(headline) ? headline : (stops.find((stop) => this.#choices.has(stop)) ?? stops[0]);
      return entry ? [{ part, entry }] : [];
    });
    const others = this.#parts.filter(({ part }) => !part.contains(from)).map(({ entry }) => entry);
    return following(others, from, backwards);
  }
}

/**
 * The one after `from` in the page, going round.
 * @param {Control[]} controls
 * @param {Element} from
 * @param {boolean} backwards
 * @returns {Control | undefined}
 */
function following(controls, from, backwards) {
  const side = backwards ? Node.DOCUMENT_POSITION_PRECEDING : Node.DOCUMENT_POSITION_FOLLOWING;
  if (backwards) controls.reverse();
  return controls.find((control) => from.compareDocumentPosition(control) & side) ?? controls[0];
}

/** @param {KeyboardEvent} event As `aria-keyshortcuts` writes it. */
function nameOf(event) {
  if (event.getModifierState("AltGraph")) return event.key; // which many keyboards need for a bracket
  const character = characterOf(event);
  const key = { " ": "Space", "=": "+" }[character] ?? character;
  if (event.ctrlKey || event.metaKey) return `Control+${event.shiftKey ? "Shift+" : ""}${key}`;
  if (event.altKey && (key.length > 1 || /\w/.test(key))) return `Alt+${key}`;
  return event.shiftKey && key in ARROWS ? `Shift+${key}` : key;
}

/** @param {string} key */
export function pressedBy(key) {
  return all(`[aria-keyshortcuts="${CSS.escape(key)}" i]:not([hidden], [hidden] *)`)[0];
}

document.addEventListener("keydown", (event) => {
  document.body.classList.add("by-keys");
  if (event.defaultPrevented || isTyping() || document.querySelector("dialog:modal")) return;
  const key = nameOf(event);
  if (key.length === 1 && prefers("no-single-keys")) return; // speech input types letters
  const spot = closestTarget(event, "[data-spot]");
  const presses = key === "Enter" || key === "Space";
  if (presses && closestTarget(event, "button, a, summary")) return;
  if (/^[.,[\]]$/.test(key) || (spot && key.replace("Shift+", "") in ARROWS)) {
    new FocusNavigator().destination(document.activeElement ?? headline, key)?.focus();
  } else {
    const target = presses && spot ? spot : (pressedBy(key) ?? pressedBy(digitOf(event) ?? key));
    if (!target) return;
    if (!event.repeat) click(target);
  }
  event.preventDefault();
});
document.addEventListener("pointerdown", () => document.body.classList.remove("by-keys"));
