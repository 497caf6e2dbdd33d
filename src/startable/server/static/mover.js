// Sends actions one at a time. Each answers the prompt that the one before it left, so a stale page moves nothing.

/**
 * @typedef {{step: number, prompt: string | null, legal: string[]}} Reply
 * @typedef {(move: {action: string, prompt: string | null}) => Promise<Reply>} Post
 * @typedef {import("./scene.js").Frame} Frame
 */

export class Mover {
  /** @type {Promise<Reply | null>} The reply to the last move, which may still be on its way. */
  #last = Promise.resolve(null);
  #waiting = 0;

  /**
   * A refusal drops all that waits behind it. The body has `data-sending` until the last reply is in.
   * @param {string[]} actions
   * @param {Frame} seen What was showing when the player clicked.
   * @param {Post} post
   */
  async send(actions, seen, post) {
    const mine = (this.#last = this.#last.then((earlier) => play(actions, seen, earlier, post)));
    document.body.dataset.sending = String(++this.#waiting);
    try {
      await mine;
    } catch (error) {
      if (this.#last === mine) this.#last = Promise.resolve(null);
      throw error;
    } finally {
      if (!--this.#waiting) delete document.body.dataset.sending;
    }
  }
}

/**
 * @param {string[]} actions
 * @param {Frame} seen
 * @param {Reply | null} earlier Frames and replies travel apart, so this may be older or newer than `seen`.
 * @param {Post} post
 */
async function play([first, ...rest], seen, earlier, post) {
  const { prompt } = earlier && earlier.step > seen.step ? earlier : seen;
  // A click on a scene that is already answered is a slip, unless the game is played in haste.
  if (prompt === null || (prompt !== seen.prompt && !seen.rapid)) return earlier;
  let reply = await post({ action: first, prompt });
  for (const action of rest) {
    if (!reply.legal.includes(action)) break; // something on the way needs a new decision
    reply = await post({ action, prompt: reply.prompt });
  }
  return reply;
}
