// Paints a grid by click, drag, touch and keyboard. It knows no game: the server says what a stroke does.

import { create, setText } from "../shared/dom.js";
import { Board } from "./board.js";
import { Palette } from "./palette.js";
import { StrokeQueue, shifted } from "./strokes.js";

/** @typedef {import("./strokes.js").Place} Place */
/** @typedef {import("./board.js").Cell} Cell */

/** @type {Record<string, Place>} */
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const HOW = `${matchMedia("(pointer: coarse)").matches ? "Tap" : "Click"} or drag to paint.`;
const KEYS = "Arrow keys move, Space paints, and Shift with an arrow paints a line.";
/** @type {[import("./strokes.js").Side, string, string][]} */
const SIDES = [
  ["top", "Top", "a row at the top"],
  ["bottom", "Bottom", "a row at the bottom"],
  ["left", "Left", "a column on the left"],
  ["right", "Right", "a column on the right"],
];

export class Painter {
  element = create("section", { className: "painter", ariaLabel: "Painter", hidden: true });
  /** @type {import("./board.js").Grid | null} */
  grid = null;
  #board = new Board();
  #palette = new Palette(() => this.#tell(""));
  #queue;
  #help = create("p", { className: "painter-help" });
  #status = create("p", { className: "painter-status" });
  #spoken = create("p", { className: "unseen", role: "status" });
  #resizer = create("div", { className: "painter-resizer" });
  #mistakes = create("ul", { className: "painter-mistakes", ariaLabel: "Mistakes on the grid" });
  /** @type {Place[] | null} The stroke that is being made. */
  #stroke = null;
  /** @type {{clientX: number, clientY: number} | null} Where the pointer that makes it last was. */
  #pointer = null;
  /** @type {Place | null} */
  #cursor = null;
  /** How far below the cursor lies the line that it zigzags along. Unlike a height, this holds when the grid grows. */
  #toRow = 0;
  #refusal = "";

  /** @param {import("./strokes.js").Send} send */
  constructor(send) {
    this.#queue = new StrokeQueue(send, (shift, refusal) => this.#answered(shift, refusal));
    this.#resizer.append(...SIDES.map((side) => this.#sideButtons(...side)));
    const zoom = create("button", { type: "button", ariaPressed: "false" }, "Zoom");
    zoom.onclick = () => (zoom.ariaPressed = String(this.#board.toggleZoom()));
    const board = this.#board.element;
    board.ariaLabel = `The grid. ${KEYS}`;
    this.element.append(
      this.#palette.element,
      this.#help,
      create("div", { className: "painter-window" }, board),
      this.#status,
      this.#spoken,
      create("div", { className: "painter-tools" }, this.#resizer, zoom),
      this.#mistakes,
    );
    board.addEventListener("pointerdown", (event) => this.#press(event));
    board.addEventListener("pointermove", (event) => this.#drag(event));
    board.addEventListener("pointerup", () => this.#finish());
    board.addEventListener("pointercancel", () => this.#cancel());
    board.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && this.#point(null));
    board.addEventListener("keydown", (event) => this.#keyDown(event));
    board.addEventListener("keyup", (event) => event.key === "Shift" && !this.#pointer && this.#finish());
    board.addEventListener("focus", () => board.matches(":focus-visible") && this.#step(null));
    board.addEventListener("blur", () => this.#finish());
  }

  /** @param {import("./board.js").Grid | null} grid */
  show(grid) {
    const anew = grid?.fields[0] !== this.grid?.fields[0];
    [this.grid, this.element.hidden] = [grid, !grid];
    if (anew) {
      this.#queue.clear();
      [this.#stroke, this.#pointer, this.#cursor, this.#refusal] = [null, null, null, ""];
    }
    if (!grid) return;
    this.#board.draw(grid);
    this.#palette.show(grid.brushes, grid.size, anew);
    this.#resizer.hidden = !grid.extent;
    this.#mistakes.replaceChildren(...grid.mistakes.map((problem) => create("li", {}, problem)));
    this.#refresh();
  }

  /** @param {string} key Takes the brush that picks that field's value. */
  pick(key) {
    const brush = this.grid?.brushes.find((each) => each.picks === key);
    if (!brush) return;
    this.#palette.take(brush);
    this.#board.element.focus({ preventScroll: true });
    this.#board.element.scrollIntoView({ block: "nearest" });
  }

  settled() {
    return this.#queue.settled();
  }

  /**
   * @param {import("./strokes.js").Side} side
   * @param {string} name
   * @param {string} what
   */
  #sideButtons(side, name, what) {
    /** @type {(sign: string, verb: string, stroke: import("./strokes.js").Stroke) => HTMLElement} */
    const button = (sign, verb, stroke) =>
      create("button", { type: "button", ariaLabel: `${verb} ${what}`, onclick: () => this.#send({ ...stroke }) }, sign);
    return create("span", {}, button("−", "Remove", { shrink: side }), name, button("+", "Add", { grow: side }));
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (!event.isPrimary) return this.#cancel(); // a second finger zooms
    const cell = this.#board.cellUnder(this.#board.pointOf(event));
    if (event.button !== 0 || !cell) return;
    this.#board.element.setPointerCapture(event.pointerId);
    [this.#stroke, this.#pointer] = [[cell.place], event];
    this.#point(cell);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    if (!event.isPrimary) return;
    const point = this.#board.pointOf(event);
    if (this.#pointer) {
      this.#board.cellsBetween(this.#board.pointOf(this.#pointer), point).forEach((cell) => this.#extend(cell));
      this.#pointer = event;
    }
    this.#point(this.#board.cellUnder(point));
  }

  /** @param {Cell} cell */
  #extend(cell) {
    this.#stroke ??= [];
    if (!this.#stroke.some((place) => String(place) === String(cell.place))) this.#stroke.push(cell.place);
  }

  #finish() {
    const places = this.#stroke;
    [this.#stroke, this.#pointer] = [null, null];
    if (places) this.#send({ brush: this.#palette.brush.id, places });
  }

  #cancel() {
    [this.#stroke, this.#pointer] = [null, null];
    this.#refresh();
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) this.#step(ARROWS[event.key], event.shiftKey);
    else if (event.key === "Escape" && this.#stroke) this.#cancel();
    else if (event.key === " " || event.key === "Enter") {
      this.#step(null, true);
      this.#finish();
    } else return;
    event.preventDefault();
  }

  /**
   * Moves the keyboard's cursor, and says where it is.
   * @param {Place | null} direction
   * @param {boolean} [painting]
   */
  #step(direction, painting = false) {
    const from = this.#board.cellAt(this.#cursor) ?? this.#board.middle();
    if (!from) return;
    const row = from.y + (Math.abs(this.#toRow) > (this.grid?.size ?? 0) ? 0 : this.#toRow);
    const to = (direction && this.#board.neighbour(from, direction, row)) ?? from;
    if (direction?.[0]) this.#toRow = row - to.y;
    if (painting) [from, to].forEach((cell) => this.#extend(cell));
    this.#point(to);
    this.#board.revealCursor();
    this.#spoken.textContent = this.#describe(to);
  }

  /** @param {Cell | null} cell */
  #point(cell) {
    this.#cursor = cell?.place ?? null;
    this.#refresh();
  }

  /** @param {import("./strokes.js").Stroke} stroke */
  #send(stroke) {
    this.#queue.add(stroke);
    this.#tell("");
  }

  /**
   * @param {Place} shift
   * @param {string} refusal
   */
  #answered(shift, refusal) {
    this.#stroke &&= shifted(this.#stroke, shift);
    this.#cursor &&= shifted([this.#cursor], shift)[0];
    this.#tell(refusal || this.#refusal);
    const cell = this.#board.cellAt(this.#cursor);
    this.#spoken.textContent = refusal || (cell ? this.#describe(cell) : (this.grid?.extent ?? ""));
  }

  /** @param {string} refusal */
  #tell(refusal) {
    this.#refusal = refusal;
    this.#refresh();
  }

  /** @param {Cell} cell */
  #describe(cell) {
    if (!cell.name) return "Beside the map. Paint here to extend it.";
    return [`${cell.name}: ${cell.about}.`, ...(cell.mistakes ?? []).map((index) => this.grid?.mistakes[index])].join(" ");
  }

  #refresh() {
    if (!this.grid) return;
    const { brushes } = this.grid;
    const held = this.#palette.brush;
    const strokes = [...this.#queue.waiting, { brush: held.id, places: this.#stroke ?? [] }];
    const pictureOf = (/** @type {string | undefined} */ id) => brushes.find((brush) => brush.id === id)?.picture ?? "";
    this.#board.showWet(strokes.map(({ brush, places = [] }) => ({ picture: pictureOf(brush), places })));
    this.#board.showChosen(held.chosen);
    this.#board.showCursor(this.#cursor);
    this.element.ariaBusy = String(this.#queue.waiting.length > 0);
    setText(this.#help, this.#refusal || `${held.name}. ${held.about}`);
    this.#help.classList.toggle("problem", Boolean(this.#refusal));
    const cell = this.#board.cellAt(this.#cursor);
    const keys = this.#board.element.matches(":focus-visible") ? ` ${KEYS}` : "";
    setText(this.#status, cell ? this.#describe(cell) + keys : [HOW, this.grid.extent].join(" "));
  }
}
