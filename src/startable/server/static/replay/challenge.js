// The page of a challenge: one click sets its table.

import { one, toast, whileBusy } from "../shared/dom.js";
import { goToTable } from "../shared/go-to-table.js";
import { postWithPassword } from "../shared/password.js";
import { ensurePlayer, suggestName } from "../shared/player.js";

const form = one("#accept", HTMLFormElement);
const name = one("input", HTMLInputElement, form);

async function accept() {
  await ensurePlayer(name.value);
  const { id } = await postWithPassword(`ui/challenges/${document.body.dataset.challenge}`, { name: name.value });
  await goToTable(id);
}

suggestName(name);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  whileBusy(one("button", HTMLElement, form), accept).catch(toast);
});
