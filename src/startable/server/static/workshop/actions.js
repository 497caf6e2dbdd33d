// Play, Compare, Print and Download. Each works on the saved draft, once it has no mistakes.

import { one, toast, whileBusy } from "../shared/dom.js";
import { goToTable } from "../shared/go-to-table.js";
import { compare } from "./comparison.js";
import { openMistakes } from "./mistake-list.js";
import { askWithPassword, download } from "./requests.js";

const choices = one("#choices", HTMLDialogElement);

/** @param {string} name */
function chosen(name) {
  return one(`[name="${name}"]`, HTMLSelectElement, choices).value;
}

/** @param {{piece: string, settle: () => Promise<unknown[]>}} editor */
export function offerActions(editor) {
  const actions = {
    async play() {
      const seats = ["human", ...Array(Number(chosen("players")) - 1).fill(chosen("others"))];
      await goToTable((await askWithPassword("table", { seats, key: editor.piece })).id);
    },
    compare: () => compare(Number(chosen("games"))),
    print: () => download(`print/${chosen("paper")}.pdf?only_pack=${chosen("only_pack")}`),
    download: () => download("pack"),
  };
  for (const [id, act] of Object.entries(actions)) {
    const button = document.getElementById(`do-${id}`);
    const actIfSound = async () => ((await editor.settle()).length ? openMistakes() : act());
    button?.addEventListener("click", () => whileBusy(button, actIfSound).catch(toast));
  }
  one("#show-choices", HTMLElement).onclick = () => choices.showModal();
}
