// Draws a grid with what lies over it, and finds its cells by point and by direction.

/** @typedef {import("./strokes.js").Place} Place */

/**
 * @typedef {object} Cell
 * @property {Place} place
 * @property {number} x
 * @property {number} y
 * @property {string} [name] A cell without one lies beside the grid.
 * @property {string} [about]
 * @property {number[]} [mistakes]
 */

/**
 * @typedef {object} Brush
 * @property {string} id
 * @property {string} name
 * @property {string} picture
 * @property {string} layer
 * @property {string} about
 * @property {Place[]} chosen
 * @property {string} picks
 */

/**
 * @typedef {object} Grid
 * @property {string[]} fields
 * @property {string} view_box
 * @property {number} size
 * @property {string} outline
 * @property {string} art
 * @property {Cell[]} cells
 * @property {Brush[]} brushes
 * @property {string[]} mistakes
 * @property {string} extent
 */

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string>} attributes
 */
export function createSvg(tag, attributes = {}) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** The pixels from a cell's centre to its corner, when the board is zoomed in. */
const ZOOMED_SIZE = 30;

export class Board {
  element = createSvg("svg", { class: "painter-board", tabindex: "0", role: "application" });
  #room = createSvg("g", { class: "painter-room" });
  #art = createSvg("g", { "aria-hidden": "true" });
  #cells = createSvg("g");
  #wet = createSvg("g", { class: "painter-wet" });
  #chosen = createSvg("g", { class: "painter-chosen" });
  #cursor = createSvg("g", { class: "painter-cursor" });
  /** @type {Grid | null} */
  #grid = null;
  /** @type {Map<string, Cell>} */
  #byPlace = new Map();

  constructor() {
    this.element.append(this.#room, this.#art, this.#cells, this.#wet, this.#chosen, this.#cursor);
  }

  /** @param {Grid} grid */
  draw(grid) {
    if (grid.art !== this.#grid?.art) this.#art.innerHTML = grid.art;
    this.#grid = grid;
    this.#byPlace = new Map(grid.cells.map((cell) => [String(cell.place), cell]));
    this.element.setAttribute("viewBox", grid.view_box);
    const { width, height } = this.element.viewBox.baseVal;
    this.element.style.setProperty("--width", `${(width * ZOOMED_SIZE) / grid.size}px`);
    this.element.style.setProperty("--height", `${(height * ZOOMED_SIZE) / grid.size}px`);
    this.#room.replaceChildren(...grid.cells.filter((cell) => !cell.name).map((cell) => this.#outline(cell)));
    this.#cells.replaceChildren(...grid.cells.filter((cell) => cell.name).map((cell) => this.#drawCell(cell)));
  }

  /** @param {Place | null} place */
  cellAt(place) {
    return this.#byPlace.get(String(place)) ?? null;
  }

  /** @param {{clientX: number, clientY: number}} pointer Its point on the drawing. */
  pointOf({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM()?.inverse());
  }

  /** @param {{x: number, y: number}} point */
  cellUnder({ x, y }) {
    const nearest = this.#nearest((cell) => Math.hypot(cell.x - x, cell.y - y));
    const reach = Math.SQRT2 * (this.#grid?.size ?? 0);
    return nearest && Math.hypot(nearest.x - x, nearest.y - y) <= reach ? nearest : null;
  }

  /**
   * The cells along a line, in order, so that a quick drag leaves no gaps.
   * @param {{x: number, y: number}} from
   * @param {{x: number, y: number}} to
   */
  cellsBetween(from, to) {
    const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / ((this.#grid?.size ?? 1) / 2));
    const along = Array.from({ length: steps }, (_, step) => (step + 1) / steps);
    const points = along.map((share) => ({ x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) }));
    return points.flatMap((point) => this.cellUnder(point) ?? []);
  }

  /**
   * The next cell up or down its column, or in the next column the one nearest to the height `y`.
   * @param {Cell} from
   * @param {Place} direction
   * @param {number} y
   */
  neighbour(from, [across, down], y) {
    const [q, r] = from.place;
    if (down) return this.cellAt([q, r + down]);
    return this.#nearest((cell) => (cell.place[0] === q + across ? Math.abs(cell.y - y - 1) : Infinity));
  }

  /** The cell in the middle, where the keyboard starts. */
  middle() {
    const { x, y, width, height } = this.element.viewBox.baseVal;
    return this.cellUnder({ x: x + width / 2, y: y + height / 2 });
  }

  /** @param {{picture: string, places: Place[]}[]} strokes Those that the server has not drawn yet. */
  showWet(strokes) {
    this.#wet.replaceChildren(...strokes.flatMap(({ picture, places }) => this.#outlines(places, picture)));
  }

  /** @param {Place[]} places */
  showChosen(places) {
    this.#chosen.replaceChildren(...this.#outlines(places));
  }

  /** @param {Place | null} place */
  showCursor(place) {
    this.#cursor.replaceChildren(...this.#outlines(place ? [place] : []));
  }

  revealCursor() {
    this.#cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** Zooms in on the middle, or out again, and returns whether it is zoomed in. */
  toggleZoom() {
    const zoomed = this.element.classList.toggle("zoomed");
    const around = this.element.parentElement;
    around?.scrollTo((around.scrollWidth - around.clientWidth) / 2, (around.scrollHeight - around.clientHeight) / 2);
    return zoomed;
  }

  /** @param {(cell: Cell) => number} distance */
  #nearest(distance) {
    let [best, least] = [/** @type {Cell | null} */ (null), Infinity];
    for (const cell of this.#byPlace.values()) {
      const far = distance(cell);
      if (far < least) [best, least] = [cell, far];
    }
    return best;
  }

  /**
   * @param {Place[]} places
   * @param {string} [picture]
   */
  #outlines(places, picture = "") {
    return places.flatMap((place) => this.cellAt(place) ?? []).map((cell) => this.#outline(cell, picture));
  }

  /**
   * @param {Cell} cell
   * @param {string} [picture]
   */
  #outline(cell, picture = "") {
    const group = createSvg("g", { transform: `translate(${cell.x} ${cell.y})` });
    if (picture) group.innerHTML = picture;
    group.prepend(createSvg("path", { class: "painter-outline", d: this.#grid?.outline ?? "" }));
    return group;
  }

  /** @param {Cell} cell */
  #drawCell(cell) {
    const drawn = this.#outline(cell);
    drawn.classList.add("painter-cell");
    drawn.dataset.cell = cell.name;
    if (cell.mistakes) drawn.append(this.#mistakeMark());
    drawn.classList.toggle("painter-wrong", Boolean(cell.mistakes));
    return drawn;
  }

  #mistakeMark() {
    const size = this.#grid?.size ?? 0;
    const mark = createSvg("g", { transform: `translate(${0.55 * size} ${-0.55 * size}) scale(${size / 24})` });
    mark.append(createSvg("circle", { r: "10" }), createSvg("path", { d: "M0-5V1M0 5v0" }));
    mark.classList.add("painter-mark");
    return mark;
  }
}
