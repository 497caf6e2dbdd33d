// Sends strokes one at a time and in order, since each is applied to what the one before it left.

/** @typedef {[number, number]} Place */
/** @typedef {"top" | "bottom" | "left" | "right"} Side */
/** @typedef {{brush?: string, places?: Place[], grow?: Side, shrink?: Side}} Stroke */
/** @typedef {(stroke: Stroke) => Promise<{shift: Place}>} Send */

/**
 * Moves places to where they lie now that the grid's origin has moved.
 * @param {Place[]} places
 * @param {Place} shift
 * @returns {Place[]}
 */
export function shifted(places, [across, down]) {
  return places.map(([q, r]) => [q + across, r + down]);
}

export class StrokeQueue {
  /** @type {Stroke[]} Those not yet answered. The first has been sent. */
  waiting = [];
  #done = Promise.resolve();
  #send;
  #answered;

  /**
   * @param {Send} send
   * @param {(shift: Place, refusal: string) => void} answered
   */
  constructor(send, answered) {
    this.#send = send;
    this.#answered = answered;
  }

  /** @param {Stroke} stroke */
  add(stroke) {
    this.waiting.push(stroke);
    this.#done = this.#done.then(() => this.#sendIfWaiting(stroke));
  }

  /** Forgets the strokes that have not been sent. */
  clear() {
    this.waiting = [];
  }

  settled() {
    return this.#done;
  }

  /** @param {Stroke} stroke */
  async #sendIfWaiting(stroke) {
    if (!this.waiting.includes(stroke)) return;
    let shift = /** @type {Place} */ ([0, 0]);
    let refusal = "";
    try {
      ({ shift } = await this.#send(stroke));
    } catch (error) {
      refusal = error instanceof Error ? error.message : String(error);
    }
    if (this.waiting[0] !== stroke) return;
    this.waiting.shift();
    for (const later of this.waiting) later.places &&= shifted(later.places, shift);
    this.#answered(shift, refusal);
  }
}
