// The brushes of a grid, by layer, and the one in hand.

import { create } from "../shared/dom.js";
import { createSvg } from "./board.js";

/** @typedef {import("./board.js").Brush} Brush */

export class Palette {
  element = create("div", { className: "painter-palette" });
  #tabs = create("div", { className: "painter-layers", role: "group", ariaLabel: "Layers" });
  #buttons = create("div", { className: "painter-brushes", role: "group", ariaLabel: "Brushes" });
  /** @type {Brush[]} */
  #brushes = [];
  #size = 1;
  #held = { id: "", layer: "" };
  #drawn = "";
  #changed;

  /** @param {() => void} changed Called when the user takes another brush. */
  constructor(changed) {
    this.#changed = changed;
    this.element.append(this.#tabs, this.#buttons);
  }

  get brush() {
    const { id, layer } = this.#held;
    const inLayer = this.#offered().filter((brush) => brush.layer === layer);
    return [...inLayer, ...this.#brushes].find((brush) => brush.id === id) ?? inLayer[0] ?? this.#brushes[0];
  }

  /**
   * @param {Brush[]} brushes
   * @param {number} size
   * @param {boolean} anew They are of another piece.
   */
  show(brushes, size, anew) {
    [this.#brushes, this.#size] = [brushes, size];
    if (anew) this.#held = brushes[0];
    this.#draw();
  }

  /** @param {Brush} brush */
  take(brush) {
    this.#held = { id: brush.id, layer: brush.layer || this.#held.layer };
    this.#draw();
    this.#changed();
  }

  /** A brush that only picks a field's value is offered beside that field. */
  #offered() {
    return this.#brushes.filter((brush) => brush.layer || !brush.picks);
  }

  #draw() {
    const offered = this.#offered();
    const named = [...new Set(offered.map((brush) => brush.layer))];
    const layers = named.length > 1 ? named : [];
    const shown = offered.filter((brush) => !layers.length || brush.layer === this.#held.layer);
    const looks = JSON.stringify([layers, shown.map(({ id, name, picture }) => [id, name, picture])]);
    if (looks !== this.#drawn) this.#replaceButtons(layers, shown);
    this.#drawn = looks;
    layers.forEach((layer, index) => (this.#tabs.children[index].ariaPressed = String(layer === this.#held.layer)));
    shown.forEach((brush, index) => (this.#buttons.children[index].ariaPressed = String(brush === this.brush)));
  }

  /**
   * Buttons stay while they look the same, so that they keep the focus.
   * @param {string[]} layers
   * @param {Brush[]} shown
   */
  #replaceButtons(layers, shown) {
    if (this.#tabs.textContent !== layers.join("")) this.#tabs.replaceChildren(...layers.map((name) => this.#tab(name)));
    this.#buttons.replaceChildren(...shown.map((brush) => this.#button(brush)));
  }

  /** @param {string} layer */
  #tab(layer) {
    const first = () => this.#brushes.find((brush) => brush.layer === layer) ?? this.brush;
    return create("button", { type: "button", onclick: () => this.take(first()) }, layer);
  }

  /** @param {Brush} brush */
  #button(brush) {
    const half = 1.1 * this.#size;
    const picture = createSvg("svg", { viewBox: `${-half} ${-half} ${2 * half} ${2 * half}`, "aria-hidden": "true" });
    picture.innerHTML = brush.picture;
    return create("button", { type: "button", onclick: () => this.take(brush) }, picture, create("span", {}, brush.name));
  }
}
