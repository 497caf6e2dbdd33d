// A replay's timeline: the chart that is also its slider, and where its turns begin.

import { one } from "../shared/dom.js";

/**
 * @typedef {object} Chart What `pages/time_axis.py` draws.
 * @property {string} title
 * @property {string} picture
 * @property {string} legend
 * @property {[number, string[]][]} readings By the step at which they change.
 * @property {string} figures
 * @typedef {object} Outline What `routes/replays.py` sends.
 * @property {number} last
 * @property {[number, string][]} turns Each one's first step, and its name.
 * @property {number[]} idle Steps that show nothing new.
 * @property {Chart} chart
 */

/** A press this near to a marked step goes to it, and one that moves less than this is no drag. */
const NEAR_PIXELS = 14;

const otherChart = one("#other-chart", HTMLElement);
const track = one("#track", HTMLElement);
const scrub = one("#scrub", HTMLInputElement);

/**
 * @template T
 * @param {[number, T][]} changes
 * @param {number} step
 */
function at(changes, step) {
  return changes.filter(([from]) => from <= step).at(-1)?.[1];
}

export class Timeline {
  /** @type {Outline | null} */
  #outline = null;
  /** @type {Set<number>} */
  #idle = new Set();
  /** @type {{chart: Chart, marked: number[]} | null} */
  #review = null;
  #showsReview = false;

  /**
   * @param {(step: number) => void} jump
   * @param {(step: number) => void} jumpToMark
   */
  constructor(jump, jumpToMark) {
    /** @type {number | null} Where a mark was pressed, until the pointer leaves it. */
    let heldAt = null;
    /** @param {number} x */
    const stepAt = (x) => {
      const { left, width } = track.getBoundingClientRect();
      return ((x - left) / width) * this.last;
    };
    // A range's own track ignores a tap on some phones, so the pointer is followed here.
    track.addEventListener("pointerdown", ({ button, pointerId, clientX }) => {
      if (button) return;
      track.setPointerCapture(pointerId);
      const mark = this.#markNear(stepAt(clientX), stepAt(clientX + NEAR_PIXELS) - stepAt(clientX));
      heldAt = mark === undefined ? null : clientX;
      if (mark === undefined) jump(Math.round(stepAt(clientX)));
      else jumpToMark(mark);
    });
    track.addEventListener("pointermove", ({ pointerId, clientX }) => {
      if (!track.hasPointerCapture(pointerId) || (heldAt !== null && Math.abs(clientX - heldAt) < NEAR_PIXELS)) return;
      heldAt = null;
      jump(Math.round(stepAt(clientX)));
    });
    track.addEventListener("click", () => scrub.focus({ preventScroll: true }));
    scrub.addEventListener("input", () => jump(this.step));
  }

  get last() {
    return Number(scrub.max);
  }

  get step() {
    return scrub.valueAsNumber;
  }

  /** The slider keeps it whole and within the game. */
  set step(wanted) {
    scrub.value = String(Math.min(this.last, Math.max(0, wanted)));
    const { step, last } = this;
    const turn = (step && step === last ? "The end" : at(this.#outline?.turns ?? [], step)) ?? "";
    const count = `Step ${step.toLocaleString("en")} of ${last.toLocaleString("en")}`;
    one("#turn", HTMLElement).textContent = turn;
    one("#count", HTMLElement).textContent = count;
    scrub.setAttribute("aria-valuetext", [turn, count].filter(Boolean).join(". "));
    track.style.setProperty("--along", String(step / Math.max(1, last)));
    const figures = at(this.#chart?.readings ?? [], step) ?? [];
    document.querySelectorAll("#legend b").forEach((figure, line) => (figure.textContent = figures[line]));
  }

  /** @param {Outline} outline */
  fill(outline) {
    this.#outline = outline;
    this.#idle = new Set(outline.idle);
    scrub.max = String(outline.last);
    this.#drawChart();
  }

  /**
   * Shows a review's chart in place of the game's own.
   * @param {Chart} chart
   * @param {number[]} marked Its marked steps.
   */
  addReview(chart, marked) {
    this.#review = { chart, marked };
    this.#showsReview = true;
    this.#drawChart();
  }

  switchChart() {
    this.#showsReview = this.#review !== null && !this.#showsReview;
    this.#drawChart();
  }

  get #chart() {
    return (this.#showsReview ? this.#review : this.#outline)?.chart;
  }

  #drawChart() {
    const chart = this.#chart;
    if (!chart) return;
    one("#chart", HTMLElement).innerHTML = chart.picture;
    one("#legend", HTMLElement).innerHTML = chart.legend;
    one("#figures > div", HTMLElement).innerHTML = chart.figures;
    one("#chart-title", HTMLElement).textContent = chart.title;
    one("#open-figures", HTMLElement).hidden = false;
    otherChart.hidden = !this.#review || !this.#outline;
    otherChart.title = `Show: ${(this.#showsReview ? this.#outline : this.#review)?.chart.title}`;
    this.step = scrub.valueAsNumber;
  }

  /**
   * @param {number} step
   * @param {number} within
   */
  #markNear(step, within) {
    const near = (this.#showsReview ? (this.#review?.marked ?? []) : []).filter((mark) => Math.abs(mark - step) <= within);
    return near.sort((a, b) => Math.abs(a - step) - Math.abs(b - step)).at(0);
  }

  /**
   * The nearest step that way in which something happens.
   * @param {number} from
   * @param {1 | -1} way
   */
  neighbour(from, way) {
    let step = from + way;
    while (this.#idle.has(step)) step += way;
    return Math.min(this.last, Math.max(0, step));
  }

  /**
   * The nearest start of a turn that way.
   * @param {number} from
   * @param {1 | -1} way
   */
  turnFrom(from, way) {
    if (!this.#outline) return this.neighbour(from, way);
    const starts = this.#outline.turns.map(([step]) => step);
    return way > 0 ? (starts.find((step) => step > from) ?? this.last) : (starts.filter((step) => step < from).at(-1) ?? 0);
  }
}
