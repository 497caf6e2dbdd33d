// The end of a game, as `pages/ending.py` draws it: how it compares with my best result, and the link to a challenge.

import { request } from "../shared/api.js";
import { recordResult } from "../shared/best-results.js";
import { closestTarget, one, toast, whileBusy } from "../shared/dom.js";
import { tokensAt } from "../shared/player-data.js";

const table = document.body.dataset.table ?? "";

/** @param {number} seat */
async function offerChallenge(seat) {
  const dialog = one("#challenge-link", HTMLDialogElement);
  const reply = await request(`ui/tables/${table}/challenge`, undefined, tokensAt(table)[seat]);
  one("div", HTMLElement, dialog).innerHTML = await reply.text();
  dialog.showModal();
}

document.addEventListener("click", (event) => {
  const button = closestTarget(event, "#challenge");
  if (button) whileBusy(button, () => offerChallenge(Number(button.dataset.seat))).catch(toast);
});

// Any frame may draw the end again, without what this browser added to it.
const notices = one('[data-region="notices"]', HTMLElement);
new MutationObserver(() => recordResult(table)).observe(notices, { childList: true, subtree: true });
recordResult(table);
