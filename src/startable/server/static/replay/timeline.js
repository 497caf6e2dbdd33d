// A replay's timeline: the chart that is also its slider, and where its turns begin.

import { one } from "../shared/dom.js";

/**
 * @typedef {object} Outline What `routes/replays.py` sends.
 * @property {number} last
 * @property {string} title
 * @property {[number, string][]} turns Each one's first step, and its name.
 * @property {[number, number[]][]} readings By the step at which they change.
 * @property {number[]} idle Steps that show nothing new.
 * @property {string} chart
 * @property {string} legend
 * @property {string} figures
 */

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

  /** @param {(step: number) => void} jump */
  constructor(jump) {
    /** @param {PointerEvent} event */
    const follow = (event) => {
      const { left, width } = track.getBoundingClientRect();
      jump(Math.round(((event.clientX - left) / width) * this.last));
    };
    // A range's own track ignores a tap on some phones, so the pointer is followed here.
    track.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      track.setPointerCapture(event.pointerId);
      follow(event);
    });
    track.addEventListener("pointermove", (event) => track.hasPointerCapture(event.pointerId) && follow(event));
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
    const values = at(this.#outline?.readings ?? [], step) ?? [];
    document.querySelectorAll("#legend b").forEach((figure, line) => {
      figure.textContent = `${values[line]}${figure.getAttribute("data-unit")}`;
    });
  }

  /** @param {Outline} outline */
  fill(outline) {
    this.#outline = outline;
    this.#idle = new Set(outline.idle);
    scrub.max = String(outline.last);
    one("#chart", HTMLElement).innerHTML = outline.chart;
    one("#legend", HTMLElement).innerHTML = outline.legend;
    one("#figures > div", HTMLElement).innerHTML = outline.figures;
    one("#chart-title", HTMLElement).textContent = outline.title;
    one("#open-figures", HTMLElement).hidden = false;
    this.step = scrub.valueAsNumber;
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
