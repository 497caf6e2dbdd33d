// The dialog that starts the draft's run in the lab, follows it, and shows what it found.

import { isRefusal, request, STATUS } from "../shared/api.js";
import { one, setText, toast } from "../shared/dom.js";
import { askWithPassword, stopComparing } from "./requests.js";

const EVERY_MS = 1000;
const RETRY_MS = 3000;

const dialog = one("#comparison", HTMLDialogElement);
const state = one("#run-state", HTMLElement);
const progress = one("#run", HTMLElement);
const stop = one("#stop-run", HTMLButtonElement);

/** Counts the openings of the dialog, so that an earlier one stops asking. */
let openings = 0;

stop.onclick = () => stopComparing().catch(toast);

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * The server gives back the draft's last run if nothing has changed since, so asking again costs no ration.
 * @param {number} games
 */
export async function compare(games) {
  setText(state, "Starting…");
  progress.replaceChildren();
  stop.hidden = false;
  dialog.showModal();
  const opening = ++openings;
  const isShown = () => dialog.open && opening === openings;
  try {
    await follow(await start(games, isShown), isShown);
  } catch (error) {
    if (isShown()) setText(state, error instanceof Error ? error.message : String(error));
  }
  if (isShown()) stop.hidden = true;
}

/**
 * One draft's run goes at a time, so this may wait in line.
 * @param {number} games
 * @param {() => boolean} isShown
 */
async function start(games, isShown) {
  while (isShown()) {
    try {
      return (await askWithPassword("runs", { games })).id;
    } catch (error) {
      if (!(error instanceof Error && isRefusal(error, STATUS.conflict))) throw error;
      setText(state, `${error.message} Keep this open, and yours starts in its turn.`);
      await pause(RETRY_MS);
      if (!dialog.open) await stopComparing(); // it gives up its place
    }
  }
}

/**
 * @param {string} id
 * @param {() => boolean} isShown
 */
async function follow(id, isShown) {
  while (isShown()) {
    const now = await (await request(`ui/lab/runs/${id}`)).json();
    setText(state, now.going ? "Bots are playing with your pieces and without them. You can close this, and press Compare later for the answer. After an edit it starts anew." : now.state);
    progress.innerHTML = now.progress;
    if (!now.going) return;
    await pause(EVERY_MS);
  }
}
