// Has the server check the draft and draw the open piece, after each edit. One request is under way at a time.

import { Refusal } from "../shared/api.js";
import { toast } from "../shared/dom.js";
import { ask } from "./requests.js";

/**
 * @typedef {{key: string, problem: string}} Mistake
 * @typedef {{mistakes: Mistake[], unread: Record<string, string>, shown: any}} Findings
 */

const PAUSE_MS = 200;
const RETRY_MS = 3000;

export class Checker {
  /** @type {Findings} */
  findings = { mistakes: [], unread: {}, shown: null };
  /** The key to draw. */
  key = "";
  /** @type {{document?: object, key?: string}} What the findings are about. */
  #checked = {};
  #queue = Promise.resolve();
  #timer = 0;

  /**
   * @param {import("./draft.js").Draft} draft
   * @param {(findings: Findings) => void} show
   */
  constructor(draft, show) {
    this.draft = draft;
    this.show = show;
    draft.addEventListener("typed", () => this.#checkIn(PAUSE_MS));
    draft.addEventListener("changed", () => this.#checkIn(0));
  }

  /** @param {string} key */
  follow(key) {
    this.key = key;
    this.#checkIn(0);
  }

  /** Resolves to the findings about the draft as it is now. */
  async current() {
    const done = this.#queue.then(() => this.#check());
    this.#queue = done.catch(() => {});
    await done;
    return this.findings;
  }

  get #isCurrent() {
    return this.#checked.document === this.draft.document && this.#checked.key === this.key;
  }

  /** @param {number} delay */
  #checkIn(delay) {
    clearTimeout(this.#timer);
    document.body.toggleAttribute("data-checking", !this.#isCurrent);
    const failed = (/** @type {unknown} */ error) =>
      error instanceof Refusal && error.status < 500 && error.status !== 429 ? toast(error) : this.#checkIn(RETRY_MS);
    this.#timer = setTimeout(() => this.current().catch(failed), delay);
  }

  async #check() {
    if (this.#isCurrent) return;
    const asked = { document: this.draft.document, key: this.key };
    const findings = await ask("check", asked);
    if (asked.key.split(".", 2).join() !== this.key.split(".", 2).join()) findings.shown = null;
    [this.findings, this.#checked] = [findings, asked];
    this.show(findings);
    document.body.toggleAttribute("data-checking", !this.#isCurrent);
  }
}
