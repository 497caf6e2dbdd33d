// Saves a draft as it is edited. Each save names the revision that it follows, so two tabs never overwrite each other unasked.

import { isRefusal, Refusal, STATUS } from "../shared/api.js";
import { one, setText, toast } from "../shared/dom.js";
import { readJson, remove, write } from "../shared/storage.js";
import { same } from "./draft.js";
import { DRAFT_ID, load, save } from "./requests.js";

const PAUSE_MS = 500;
const RETRY_MS = 3000;
/** What a page had not saved when it was left. */
const UNSAVED = `startable.unsaved-draft.${DRAFT_ID}`;

const status = one("#saved", HTMLElement);
const conflict = one("#conflict", HTMLElement);

export class Saver {
  #timer = 0;
  #queue = Promise.resolve();
  /** What this page has put under UNSAVED, or taken from there. Anything else is another tab's. */
  #kept = "";

  /**
   * @param {import("./draft.js").Draft} draft
   * @param {number} revision
   */
  constructor(draft, revision) {
    this.draft = draft;
    this.revision = revision;
    /** @type {import("./draft.js").Document | null} What the server has. It is null if a save may or may not have arrived. */
    this.saved = draft.document;
    for (const kind of ["typed", "changed"]) draft.addEventListener(kind, () => this.#saveIn(PAUSE_MS));
    addEventListener("focus", () => this.#inTurn(() => this.#catchUp()).catch(() => {})); // the next save finds a conflict anyway
    document.addEventListener("visibilitychange", () => document.hidden && this.#leave());
    addEventListener("pagehide", () => this.#leave());
    one("#take-theirs", HTMLElement).onclick = () => this.#resolve(false).catch(toast);
    one("#keep-mine", HTMLElement).onclick = () => this.#resolve(true).catch(toast);
    this.#recover();
    this.#saveIn(PAUSE_MS);
  }

  get #isSaved() {
    return this.saved === this.draft.document;
  }

  /** Resolves once the server has the draft as it is now. */
  flush() {
    return this.#inTurn(() => this.#save());
  }

  /** @param {() => Promise<void>} work */
  #inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {number} delay */
  #saveIn(delay) {
    clearTimeout(this.#timer);
    if (delay === PAUSE_MS && conflict.hidden) this.#say(this.#isSaved ? "Saved" : "Saving…");
    if (!this.#isSaved) this.#timer = setTimeout(() => this.flush().catch(() => {}), delay); // the status line says why
  }

  async #save() {
    if (!conflict.hidden) throw new Error("First choose which version of this draft to keep.");
    if (this.#isSaved) return;
    const { document } = this.draft;
    try {
      this.revision = await save(this.revision, document);
    } catch (error) {
      this.#failed(error);
      throw error;
    }
    this.saved = document;
    this.#saveIn(PAUSE_MS); // an Undo meanwhile may have led back to what was saved before
    if (this.#isSaved) this.#dropKept();
  }

  /** @param {unknown} error */
  #failed(error) {
    const isFinal = error instanceof Refusal && error.status < 500 && error.status !== 429;
    conflict.hidden = !isRefusal(error, STATUS.conflict);
    this.#say(isFinal ? "Not saved" : "Not saved yet. Trying again…", true);
    this.#keep();
    if (isFinal) return conflict.hidden && toast(error);
    this.saved = null;
    this.#saveIn(RETRY_MS);
  }

  /** Takes in what another tab has saved, unless this one has edits of its own. */
  async #catchUp() {
    if (!this.#isSaved) return;
    const { revision, document } = await load();
    if (revision === this.revision || !this.#isSaved) return;
    [this.revision, this.saved] = [revision, document];
    this.draft.replace(document);
  }

  /** @param {boolean} keepsMine Either way, Undo leads to the other version. */
  async #resolve(keepsMine) {
    const mine = this.draft.document;
    const { revision, document } = await load();
    [this.revision, this.saved, conflict.hidden] = [revision, document, true];
    this.#dropKept();
    this.draft.replace(document);
    if (keepsMine) this.draft.replace(mine);
  }

  #leave() {
    if (this.#isSaved) return this.#dropKept();
    this.#keep();
    this.#saveIn(0);
  }

  #keep() {
    this.#kept = JSON.stringify({ revision: this.revision, document: this.draft.document });
    write(UNSAVED, this.#kept);
  }

  #dropKept() {
    if (JSON.stringify(readJson(UNSAVED)) === this.#kept) remove(UNSAVED);
  }

  #recover() {
    const unsaved = readJson(UNSAVED);
    if (!unsaved || same(unsaved.document, this.saved)) return remove(UNSAVED);
    [this.revision, this.#kept] = [unsaved.revision, JSON.stringify(unsaved)];
    this.draft.replace(unsaved.document);
  }

  /** @param {string} text */
  #say(text, isProblem = false) {
    setText(status, text);
    status.classList.toggle("problem", isProblem);
  }
}
