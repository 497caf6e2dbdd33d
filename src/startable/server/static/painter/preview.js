// The piece that is open in the workshop, as the table draws it. It is in a shadow root, since a game's style sheet
// is written for a page of its own.

import { create } from "../shared/dom.js";
import { Painter } from "./painter.js";

/**
 * @typedef {object} Shown What `server/previews` makes of a piece.
 * @property {string} game
 * @property {string} markup
 * @property {import("./board.js").Grid | null} grid
 * @property {string} note
 */

/** @param {string} href */
function styleSheet(href) {
  return create("link", { rel: "stylesheet", href });
}

/** @param {CSSRuleList} rules Gives what a game sets for its table's `body` to the element that stands for it here. */
function moveBodyRules(rules) {
  for (const rule of rules) {
    if (rule instanceof CSSStyleRule) rule.selectorText = rule.selectorText.replaceAll("body.game-", "div.game-");
  }
}

export class Preview {
  #host;
  #root;
  #painter;
  #table = create("div", {});
  #piece = create("div", { className: "preview-piece" });
  #note = create("p", { className: "preview-note" });
  #markup = "";
  #game = "";

  /**
   * @param {HTMLElement} host
   * @param {{paint: import("./strokes.js").Send}} handlers `paint` resolves once `show` has had the stroke's outcome.
   */
  constructor(host, { paint }) {
    this.#host = host;
    this.#root = host.attachShadow({ mode: "open" });
    this.#painter = new Painter(paint);
    this.#table.append(this.#painter.element, this.#piece, this.#note);
    const sheets = ["../shared/site.css", "preview.css", "painter.css"];
    this.#root.append(...sheets.map((name) => styleSheet(new URL(name, import.meta.url).href)), this.#table);
  }

  /**
   * @param {Shown} shown
   * @param {boolean} [reveals] Whether to scroll to what lies below a grid, such as a briefing, if that has changed.
   */
  show(shown, reveals = false) {
    const isChangedBelow = shown.grid !== null && shown.markup !== this.#markup;
    if (shown.game !== this.#game) this.#dress(shown.game);
    if (shown.markup !== this.#markup) this.#piece.innerHTML = this.#markup = shown.markup;
    this.#piece.querySelectorAll("[tabindex]").forEach((spot) => spot.removeAttribute("tabindex"));
    this.#note.textContent = shown.note;
    this.#host.classList.toggle("has-grid", shown.grid !== null);
    this.#painter.show(shown.grid);
    if (reveals && isChangedBelow) this.#host.scrollTo(0, this.#host.scrollHeight);
  }

  /** @param {string} key Whether the grid paints that field. */
  painted(key) {
    return this.#painter.grid?.fields.includes(key) ?? false;
  }

  /** @param {string} key Whether that field's value can be picked on the grid. */
  pickable(key) {
    return this.#painter.grid?.brushes.some((brush) => brush.picks === key) ?? false;
  }

  /** @param {string} key */
  pick(key) {
    this.#painter.pick(key);
  }

  /** Resolves when every stroke has been answered. */
  settled() {
    return this.#painter.settled();
  }

  /** @param {string} game */
  #dress(game) {
    this.#game = game;
    this.#table.className = `preview game-${game}`;
    const link = styleSheet(`games/${game}/scene.css`);
    link.addEventListener("load", () => link.sheet && moveBodyRules(link.sheet.cssRules));
    this.#root.children[0].after(link);
  }
}
