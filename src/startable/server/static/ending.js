// The end of a game, as `pages/ending.py` draws it: how it stands among my bests, and the link to a challenge.

import { request } from "./api.js";
import { hit, one, toast, whileBusy } from "./dom.js";
import { tokensAt } from "./memory.js";
import { keepScore } from "./scores.js";

const table = document.body.dataset.table ?? "";

/** @param {number} seat */
async function offerChallenge(seat) {
  const dialog = one("#challenge-link", HTMLDialogElement);
  const reply = await request(`ui/tables/${table}/challenge`, undefined, tokensAt(table)[seat]);
  one("div", HTMLElement, dialog).innerHTML = await reply.text();
  dialog.showModal();
}

document.addEventListener("click", (event) => {
  const button = hit(event, "#challenge");
  if (button) whileBusy(button, () => offerChallenge(Number(button.dataset.seat))).catch(toast);
});

// Any frame may draw the end again, without what this browser added to it.
const notices = one('[data-region="notices"]', HTMLElement);
new MutationObserver(() => keepScore(table)).observe(notices, { childList: true, subtree: true });
keepScore(table);
