// The editor's page: it shows the piece that the address names, and keeps the list, the form and the preview in step.

import { Preview } from "../painter/preview.js";
import { request } from "../shared/api.js";
import { closestTarget, one, toast } from "../shared/dom.js";
import { offerActions } from "./actions.js";
import { annotate, linkToGrid, renewNames } from "./annotations.js";
import { Checker } from "./checks.js";
import { Contents } from "./contents.js";
import { Draft } from "./draft.js";
import { add } from "./entries.js";
import { Form } from "./form.js";
import { listMistakes } from "./mistake-list.js";
import { askName } from "./naming.js";
import { overview } from "./overview.js";
import { ownedPieces, pieceHeading } from "./piece-page.js";
import { ask, GAME, load } from "./requests.js";
import { Saver } from "./saving.js";
import { outwards, Schema } from "./schema.js";
import { withArticle } from "./words.js";

const main = one("#editor", HTMLElement);
const heading = one("#heading", HTMLElement);
const sheet = one("#form", HTMLElement);
const previewBox = one("#preview", HTMLElement);
const packName = one("#pack-name", HTMLInputElement);
const undoButton = one("#do-undo", HTMLButtonElement);
const redoButton = one("#do-redo", HTMLButtonElement);
const listButton = one("#show-contents", HTMLButtonElement);

class Editor {
  /** The key of the piece in the form, or "" for the overview. */
  piece = "";

  /**
   * @param {Draft} draft
   * @param {number} revision
   */
  constructor(draft, revision) {
    this.draft = draft;
    this.saver = new Saver(draft, revision);
    this.checker = new Checker(draft, (findings) => this.#showFindings(findings));
    this.preview = new Preview(previewBox, { paint: (stroke) => this.#paint(stroke) });
    this.contents = new Contents(draft, this);
    this.form = new Form(draft, { goTo: (key) => this.goTo(key), onUnfold: () => this.#annotate() });
    draft.addEventListener("changed", () => this.#draw());
    draft.addEventListener("typed", () => this.#drawAroundForm());
    packName.oninput = () => draft.rename(packName.value);
    undoButton.onclick = () => this.#travel("undo");
    redoButton.onclick = () => this.#travel("redo");
    listButton.onclick = () => showContents(listButton.ariaExpanded !== "true");
    one("#to-form", HTMLElement).onclick = () => sheet.scrollIntoView();
    addEventListener("keydown", (event) => this.#onKey(event));
    addEventListener("hashchange", () => this.#open(location.hash.slice(1)));
    sheet.addEventListener("focusin", (event) => this.checker.follow(closestTarget(event, "details[data-key]")?.dataset.key ?? this.piece));
    one("#contents", HTMLElement).addEventListener("click", (event) => closestTarget(event, "a") && showContents(false));
    this.#open(location.hash.slice(1));
  }

  /** @param {string} key Shows a piece, or a field or an entry within one, and moves the focus there. */
  goTo(key) {
    const piece = this.#existingPieceOf(key);
    if (piece !== this.piece) history.pushState(history.state, "", `${location.pathname}#${piece}`);
    this.#open(key);
  }

  /**
   * @param {string} table
   * @param {object} [given]
   */
  async add(table, given) {
    const name = await askName(this.draft, table, `Add ${withArticle(this.draft.schema.nounOf(table))}`);
    if (!name) return;
    try {
      const { starter } = await ask("starter", { document: this.draft.document, key: table });
      this.goTo(add(this.draft, table, name, { ...starter, ...given }));
    } catch (error) {
      toast(error);
    }
  }

  /** Waits for all that is under way, and resolves to the draft's mistakes once it is saved. */
  async settle() {
    await this.preview.settled();
    const [{ mistakes }] = await Promise.all([this.checker.current(), this.saver.flush()]);
    return mistakes;
  }

  /** @param {string} key */
  #existingPieceOf(key) {
    const piece = this.draft.schema.pieceOf(key);
    return this.draft.pieces().includes(piece) ? piece : "";
  }

  /** @param {string} key */
  #open(key) {
    const piece = this.#existingPieceOf(key);
    if (piece !== this.piece) {
      previewBox.classList.add("outdated");
      scrollTo(0, 0);
      previewBox.scrollTo(0, 0);
    }
    this.piece = piece;
    showContents(false);
    this.form.unfold(key);
    this.checker.follow(piece);
    this.#draw();
    const within = outwards(key).filter((each) => each.length > piece.length);
    const target = within.map((each) => document.getElementById(`fold-${each}`) ?? document.getElementById(`field-${each}`)).find(Boolean);
    focusOn(target ?? one("h1", HTMLElement, main));
  }

  #draw() {
    const { draft } = this;
    if (this.#existingPieceOf(this.piece) !== this.piece) this.checker.follow((this.piece = ""));
    const focus = rememberFocus();
    main.classList.toggle("at-overview", !this.piece);
    heading.replaceChildren(...(this.piece ? pieceHeading(draft, this, this.piece) : []));
    sheet.replaceChildren(...(this.piece ? [this.form.draw(this.piece, ownedPieces(draft, this, this.piece))] : overview(draft, this)));
    packName.value = draft.document.name;
    this.#drawAroundForm();
    this.#annotate();
    focus.restore();
  }

  #drawAroundForm() {
    const { draft } = this;
    undoButton.ariaDisabled = String(!draft.canUndo);
    redoButton.ariaDisabled = String(!draft.canRedo);
    document.getElementById("reset")?.toggleAttribute("hidden", draft.status(this.piece) !== "changed");
    document.title = `${draft.document.name} · Workshop`;
    renewNames(draft);
    this.contents.draw(this.piece, this.checker.findings.mistakes);
  }

  #annotate() {
    annotate(this.draft, main, this.checker.findings);
    linkToGrid(sheet, this.preview);
  }

  /** @param {import("./checks.js").Findings} findings */
  #showFindings({ shown, mistakes }) {
    if (shown) {
      const isTyping = sheet.contains(document.activeElement) && !previewBox.classList.contains("outdated");
      this.preview.show(shown, isTyping);
      previewBox.classList.remove("outdated");
    }
    this.#annotate();
    this.contents.draw(this.piece, mistakes);
    listMistakes(this.draft, mistakes, (key) => this.goTo(key));
  }

  /** @param {any} stroke */
  async #paint(stroke) {
    const painted = await ask("paint", { document: this.draft.document, key: this.checker.key, stroke });
    if (Object.keys(painted.changes).length) this.draft.edit(painted.changes);
    await this.checker.current();
    return painted;
  }

  /** @param {"undo" | "redo"} way It shows the piece that it changes. */
  async #travel(way) {
    await this.preview.settled();
    const key = this.draft[way]();
    if (![this.piece, ""].includes(this.#existingPieceOf(key))) this.goTo(key);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const letter = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : event.code.replace("Key", "").toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(letter)) return;
    if (closestTarget(event, "dialog, #contents input")) return;
    event.preventDefault();
    this.#travel(letter === "y" || event.shiftKey ? "redo" : "undo");
  }
}

/** @param {boolean} wanted On a small screen, the list of pieces takes the form's place. */
function showContents(wanted) {
  listButton.ariaExpanded = String(wanted);
  document.body.classList.toggle("showing-contents", wanted);
  if (wanted) one("#contents a", HTMLElement).focus();
}

/** @param {HTMLElement} element A group of controls hands the focus to its last one that adds, or else to its first. */
function focusOn(element) {
  const inner = element.querySelector(".adder:not([hidden])") ?? element.querySelector("input:not([hidden]), select, button");
  (element.role === "group" && inner instanceof HTMLElement ? inner : element).focus();
}

/** Lets the focus outlive a drawing of the form. If its control is gone, the nearest one around gets it. */
function rememberFocus() {
  const active = document.activeElement;
  const isInForm = sheet.contains(active) || heading.contains(active);
  const key = active?.closest("[data-key]")?.getAttribute("data-key") ?? "";
  const ids = [active?.id ?? "", ...outwards(key).flatMap((each) => [`field-${each}`, `fold-${each}`])];
  return {
    restore() {
      if (!isInForm) return;
      const kept = ids.map((id) => document.getElementById(id)).find((element) => element && !element.closest("[hidden]"));
      focusOn(kept ?? one("h1", HTMLElement, main));
    },
  };
}

try {
  const [form, stored] = await Promise.all([request(`ui/games/${GAME}/form`).then((reply) => reply.json()), load()]);
  one("#to-overview", HTMLAnchorElement).href = `${location.pathname}#`;
  offerActions(new Editor(new Draft(new Schema(form), form.pieces, stored.document), stored.revision));
} catch (error) {
  sheet.textContent = `${error instanceof Error ? error.message : error} Reload the page to try again.`;
}
