// The dialog that starts the draft's run in the lab, follows it, and shows what it found.

import { isRefusal, request, STATUS } from "../shared/api.js";
import { one, setText } from "../shared/dom.js";
import { askWithPassword } from "./requests.js";

const EVERY_MS = 1000;
const RETRY_MS = 3000;

const dialog = one("#comparison", HTMLDialogElement);
const state = one("#run-state", HTMLElement);
const progress = one("#run", HTMLElement);

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * The server gives back the draft's last run if nothing has changed since, so asking again costs no ration.
 * @param {number} games
 */
export async function compare(games) {
  setText(state, "Starting…");
  progress.replaceChildren();
  dialog.showModal();
  try {
    await follow(await start(games));
  } catch (error) {
    setText(state, error instanceof Error ? error.message : String(error));
  }
}

/** @param {number} games One draft's run goes at a time, so this may wait for another player's. */
async function start(games) {
  while (dialog.open) {
    try {
      return (await askWithPassword("runs", { games })).id;
    } catch (error) {
      if (!isRefusal(error, STATUS.conflict)) throw error;
      setText(state, "Another player's draft is in the lab. Yours starts when that is done.");
      await pause(RETRY_MS);
    }
  }
}

/** @param {string} id */
async function follow(id) {
  while (dialog.open) {
    const now = await (await request(`ui/lab/runs/${id}`)).json();
    setText(state, now.going ? "Bots are playing with your pieces and without them. You can close this and go on." : now.state);
    progress.innerHTML = now.progress;
    if (!now.going) return;
    await pause(EVERY_MS);
  }
}
