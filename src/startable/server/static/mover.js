// Sends actions one at a time. Each answers the prompt that the one before it left, so a stale page moves nothing.

/**
 * @typedef {{step: number, prompt: string | null, legal: string[]}} Reply
 * @typedef {(move: {action: string, prompt: string | null}) => Promise<Reply>} Post
 */

export class Mover {
  /** @type {Promise<Reply> | null} The last move sent or waiting. */
  #last = null;
  /** @type {Reply | null} */
  #reply = null;
  /** @type {number | null} */
  #seat = null;

  /**
   * @param {string[]} actions
   * @param {import("./scene.js").Frame} seen What was showing when the player clicked.
   * @param {Post} post
   */
  async send(actions, seen, post) {
    const behind = this.#reply && this.#reply.step > seen.step ? Promise.resolve(this.#reply) : null;
    const earlier = seen.seat === this.#seat ? (this.#last ?? behind) : null;
    // A click on a scene that is already answered is a double click, unless the game is played in haste.
    if (seen.prompt === null || (earlier && !seen.rapid)) return;
    this.#seat = seen.seat;
    const mine = (this.#last = this.#play(actions, earlier ?? Promise.resolve(seen), post));
    try {
      this.#reply = await mine;
    } finally {
      if (this.#last === mine) this.#last = null;
    }
  }

  /**
   * A refusal drops all that waits behind it.
   * @param {string[]} actions
   * @param {Promise<{prompt: string | null}>} earlier
   * @param {Post} post
   */
  async #play([first, ...rest], earlier, post) {
    let reply = await post({ action: first, prompt: (await earlier).prompt });
    for (const action of rest) {
      if (!reply.legal.includes(action)) break; // something on the way needs a new decision
      reply = await post({ action, prompt: reply.prompt });
    }
    return reply;
  }
}
