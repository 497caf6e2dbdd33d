// A replay's review: asking for it, showing its summary, and the card of the mistake that is on the board.

import { request, requestUnasked } from "../shared/api.js";
import { parseForDevice } from "../shared/device-words.js";
import { all, one, setText, toast } from "../shared/dom.js";
import { say } from "../table/screen-reader.js";
import { markMoves } from "./move-marks.js";

/**
 * @typedef {{step: number, seat: number, card: string, played: string[], better: string[]}} Mistake
 * @typedef {object} Answer What `routes/reviews.py` sends. All but the state depend on that.
 * @property {"unasked" | "waiting" | "working" | "failed" | "done"} state
 * @property {number | null} progress
 * @property {string} failure
 * @property {import("./timeline.js").Chart} chart
 * @property {string} summary
 * @property {Mistake[]} mistakes In the order of play.
 */

const ASK_AGAIN_MS = 700;

const button = one("#open-review", HTMLElement);
const summary = one("#review", HTMLDialogElement);
const card = one("#coach", HTMLElement);

export class Review {
  /** @type {Mistake[] | null} */
  #mistakes = null;
  #following = false;
  /** Whether the summary should open when it comes. */
  #wanted = false;
  #path;
  #onDone;

  /**
   * Picks up a review that is under way or done, but starts none.
   * @param {string} place The replay's.
   * @param {(chart: import("./timeline.js").Chart, steps: number[]) => void} onDone
   */
  constructor(place, onDone) {
    this.#path = `ui/${place}/review`;
    this.#onDone = onDone;
    this.#follow();
  }

  /** Shows the summary, once there is one. */
  open() {
    if (this.#mistakes) return summary.showModal();
    if (!this.#wanted) say("The review has begun. It will open when it is ready.");
    this.#wanted = true;
    this.#follow();
  }

  /** @param {number} step */
  at(step) {
    return this.#mistakes?.find((mistake) => mistake.step === step);
  }

  /**
   * The nearest mistake that way, round from the last to the first.
   * @param {number} from
   * @param {1 | -1} way
   */
  neighbour(from, way) {
    const inOrder = way > 0 ? (this.#mistakes ?? []) : [...(this.#mistakes ?? [])].reverse();
    return inOrder.find(({ step }) => (step - from) * way > 0) ?? inOrder.at(0);
  }

  /** @param {Mistake | undefined} mistake The one whose step was just drawn, as its player saw it. */
  show(mistake) {
    const isNew = card.hidden || card.dataset.step !== String(mistake?.step);
    if (!mistake && card.contains(document.activeElement)) one("#scrub", HTMLElement).focus({ preventScroll: true });
    card.hidden = !mistake;
    document.body.classList.toggle("on-mistake", !card.hidden);
    for (const mark of all(".review-chart .mistake")) mark.classList.toggle("current", mark.dataset.step === String(mistake?.step));
    if (mistake && isNew) this.#fillCard(mistake);
    // Last, since the card takes room from the board, and a frame ends by panning to its nearest choice.
    queueMicrotask(() => markMoves(mistake?.played, mistake?.better));
  }

  /** @param {Mistake} mistake */
  #fillCard(mistake) {
    const mistakes = this.#mistakes ?? [];
    card.dataset.step = String(mistake.step);
    one("#mistake", HTMLElement).innerHTML = mistake.card;
    setText(one("#mistake-count", HTMLElement), `${mistakes.indexOf(mistake) + 1} of ${mistakes.length}`);
    say(one("#mistake", HTMLElement).innerText);
  }

  async #follow() {
    if (this.#following) return;
    this.#following = true;
    try {
      await this.#askUntilDone();
    } catch (error) {
      if (this.#wanted) toast(error);
    } finally {
      this.#following = this.#wanted = false;
      showProgress(null);
    }
  }

  async #askUntilDone() {
    let started = false;
    for (;;) {
      /** @type {Answer} */
      const answer = parseForDevice(await (await request(this.#path)).text());
      if (answer.state === "done") return this.#fill(answer);
      if (answer.state === "failed" && started) throw new Error(answer.failure);
      if (answer.state === "unasked" || answer.state === "failed") {
        if (!this.#wanted) return;
        await requestUnasked(this.#path, {}); // also after a restart, which forgets it
      }
      started = true;
      showProgress(answer);
      await new Promise((passed) => setTimeout(passed, ASK_AGAIN_MS));
    }
  }

  /** @param {Answer} answer */
  #fill(answer) {
    this.#mistakes = answer.mistakes;
    one("#review > div", HTMLElement).innerHTML = answer.summary;
    this.#onDone(answer.chart, answer.mistakes.map(({ step }) => step));
    if (this.#wanted && !document.querySelector("dialog:modal")) summary.showModal();
  }
}

/** @param {Answer | null} answer */
function showProgress(answer) {
  const share = answer?.progress ?? 0;
  button.classList.toggle("working", answer !== null);
  button.style.setProperty("--done", String(share));
  setText(button, !answer ? "Review" : answer.state === "waiting" ? "In the queue" : `Review: ${Math.round(100 * share)}%`);
}
