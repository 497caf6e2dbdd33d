// The count of mistakes in the bar, and the dialog that leads to each.

import { create, one, setText } from "../shared/dom.js";
import { button } from "./controls.js";
import { inFormsWords, trailOf } from "./words.js";

const opener = one("#to-fix", HTMLButtonElement);
const dialog = one("#mistake-list", HTMLDialogElement);

opener.onclick = openMistakes;

export function openMistakes() {
  dialog.showModal();
}

/**
 * @param {import("./draft.js").Draft} draft
 * @param {import("./checks.js").Mistake[]} mistakes
 * @param {(key: string) => void} goTo
 */
export function listMistakes(draft, mistakes, goTo) {
  opener.hidden = !mistakes.length;
  setText(opener, `${mistakes.length} to fix`);
  if (dialog.open) return;
  const items = mistakes.map(({ key, problem }) => {
    const show = button("", () => {
      dialog.close();
      goTo(key);
    });
    show.append(create("b", {}, trailOf(draft, key)), " ", create("span", {}, inFormsWords(draft, key, problem)));
    return create("li", {}, show);
  });
  one("ul", HTMLElement, dialog).replaceChildren(...items);
}
