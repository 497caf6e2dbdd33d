// The page of a challenge: one click sets its table.

import { one, toast, whileBusy } from "./dom.js";
import { keepName, myName } from "./memory.js";
import { postWithPassword } from "./password.js";
import { goToTable } from "./tables.js";

const form = one("#accept", HTMLFormElement);
const name = one("input", HTMLInputElement, form);

async function accept() {
  const { id, tokens } = await postWithPassword(`ui/challenges/${document.body.dataset.challenge}`, { name: name.value });
  keepName(name.value);
  await goToTable(id, tokens);
}

name.value = myName();
form.addEventListener("submit", (event) => {
  event.preventDefault();
  whileBusy(one("button", HTMLElement, form), accept).catch(toast);
});
