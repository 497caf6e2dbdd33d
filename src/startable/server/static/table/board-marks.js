// Draws a moment's marks: rings, arrows, trails and rising text. They never take a click.

import { create, isShown, one } from "../shared/dom.js";
import { placeRing } from "./highlight-rings.js";
import { board, elementNamed, pointOf, spotsNamedIn } from "./places.js";

/** @typedef {import("./places.js").Point} Point */

const SVG = "http://www.w3.org/2000/svg";
const FADE_MS = 500;
/** In pixels of the screen, whatever the board's scale. */
const SIZES = { ring: 21, stroke: 3.5, head: 13, text: 26 };

const viewport = one("#viewport", HTMLElement);
const layer = add(board, "g", { id: "marks", "aria-hidden": "true" });

/** @type {Element[]} */
let drawn = [];

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function add(parent, tag, attributes) {
  const element = parent.appendChild(document.createElementNS(SVG, tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

export function fadeMarks() {
  for (const element of drawn.splice(0)) {
    element.classList.add("fading");
    setTimeout(() => element.remove(), FADE_MS);
  }
}

/** @param {import("./moments.js").Moment} moment Where its places are now, in case the board is about to lose some. */
export function locate(moment) {
  return new Map(moment.marks.flatMap(([, places]) => places).map((place) => [place, pointOf(place)]));
}

/**
 * A moment with no marks rings the spots that its words name.
 * @param {import("./moments.js").Moment} moment
 * @param {Map<import("./moments.js").Place, Point | null>} [before] From `locate`.
 * @returns {Element | null} What to bring into sight.
 */
export function drawMarks({ marks, lines }, before) {
  fadeMarks();
  const group = add(layer, "g", {});
  const pen = new Pen(group);
  drawn.push(group);
  /** @type {Element | null} */
  let elsewhere = null;
  if (!marks.length) for (const spot of spotsNamedIn(lines.map((line) => line.lastChild?.textContent).join(" "))) pen.ring(pointOf(spot), "");
  for (const [kind, places, text = "", tone = ""] of marks) {
    const points = places.map((place) => pointOf(place) ?? before?.get(place) ?? null);
    if (kind === "ring") for (const point of points) pen.ring(point, tone);
    else if (kind === "arrow") pen.arrow(points, tone);
    else if (kind === "move") pen.trail(points);
    else if (kind === "rise") pen.rise(points[0], text, tone);
    if (kind !== "ring" && kind !== "rise") continue;
    for (const place of places.filter((_, index) => !points[index])) elsewhere = markInPanel(String(place), text, tone) ?? elsewhere;
  }
  return group.childElementCount ? group : elsewhere;
}

/**
 * @param {string} name
 * @param {string} text With none, the place is ringed.
 * @param {string} tone
 */
function markInPanel(name, text, tone) {
  const subject = elementNamed(name);
  if (!subject) return null;
  const box = create("div", { className: `panel-mark ${tone}`, ariaHidden: "true" }, ...(text ? [create("b", { textContent: text })] : []));
  drawn.push(document.body.appendChild(box));
  if (isShown(subject)) placeRing(box, subject, { gap: 3 });
  else box.hidden = true;
  return subject;
}

class Pen {
  /** @type {Map<string, number>} How many texts already rise from each point. */
  #risen = new Map();

  /** @param {Element} group */
  constructor(group) {
    this.group = group;
    /** The board's units in one pixel. */
    this.pixel = 1 / (board.getScreenCTM()?.a || 1);
    group.setAttribute("stroke-width", String(SIZES.stroke * this.pixel));
  }

  /**
   * Draws a shape twice: wide and dark, then in its tone, so that it shows on any board.
   * @param {string} tag
   * @param {string} classes
   * @param {Record<string, string | number>} shape
   */
  #outlined(tag, classes, shape) {
    const both = add(this.group, "g", { class: classes });
    add(both, tag, { ...shape, class: "outline", "stroke-width": 2 * SIZES.stroke * this.pixel });
    add(both, tag, shape);
  }

  /**
   * @param {Point | null} point
   * @param {string} tone
   */
  ring(point, tone) {
    if (point) this.#outlined("circle", `mark-ring ${tone}`, { cx: point.x, cy: point.y, r: Math.max(point.radius + 3 * this.pixel, SIZES.ring * this.pixel) });
  }

  /**
   * It stops short of both ends, which leaves the pieces there in sight.
   * @param {(Point | null)[]} ends
   * @param {string} tone
   */
  arrow([from, to], tone) {
    const length = from && to ? Math.hypot(to.x - from.x, to.y - from.y) : 0;
    if (!from || !to || !length) return;
    const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
    const [gap, head] = [Math.min(14 * this.pixel, length / 5), Math.min(SIZES.head * this.pixel, length / 3)];
    const [x, y] = [to.x - dx * gap, to.y - dy * gap];
    const [left, right] = [1, -1].map((side) => `${x - head * (dx + 0.6 * side * dy)} ${y - head * (dy - 0.6 * side * dx)}`);
    this.#outlined("path", `mark-arrow ${tone}`, { d: `M${from.x + dx * gap} ${from.y + dy * gap}L${x} ${y}M${left}L${x} ${y}L${right}`, pathLength: 1 });
  }

  /** @param {(Point | null)[]} path */
  trail(path) {
    const points = path.flatMap((point) => (point ? [`${point.x},${point.y}`] : []));
    if (points.length > 1) this.#outlined("polyline", "mark-trail", { points: points.join(" "), "stroke-dasharray": `0 ${9 * this.pixel}` });
    this.ring(path.at(-1) ?? null, "");
  }

  /**
   * @param {Point | null} point
   * @param {string} words
   * @param {string} tone
   */
  rise(point, words, tone) {
    if (!point) return;
    const [size, view, key] = [SIZES.text * this.pixel, board.viewBox.baseVal, `${point.x} ${point.y}`];
    const earlier = this.#risen.get(key) ?? 0;
    this.#risen.set(key, earlier + 1);
    const half = 0.42 * size * words.length;
    const x = this.#uncut(Math.max(view.x + half, Math.min(point.x, view.x + view.width - half)), half);
    const y = Math.max(view.y + size * (1 + earlier), point.y - size * (0.7 + earlier));
    add(this.group, "text", { class: `mark-text ${tone}`, x, y, "font-size": size, "stroke-width": size / 5 }).textContent = words;
  }

  /**
   * Where a text's middle goes so that the sides of a zoomed view do not cut it: if any of it would show, all does.
   * @param {number} x
   * @param {number} half Of its width.
   */
  #uncut(x, half) {
    const [sight, origin] = [viewport.getBoundingClientRect(), board.getScreenCTM()?.e ?? 0];
    const [left, right] = [sight.left, sight.right].map((side) => (side - origin) * this.pixel);
    if (x + half < left || x - half > right) return x;
    return Math.max(left + half, Math.min(x, right - half));
  }
}
