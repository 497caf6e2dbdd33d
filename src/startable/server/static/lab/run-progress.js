// Follows one run of the lab until it ends, and cancels it.

import { isRefusal, post, request, STATUS } from "../shared/api.js";
import { one, setText, toast, whileBusy } from "../shared/dom.js";
import { asOperator } from "./operator-key.js";

const EVERY_MS = 1000;

const run = `ui/lab/runs/${document.body.dataset.run}`;
const cancel = one("#cancel", HTMLFormElement);
const state = one("#state", HTMLElement);

/** @param {{going: boolean, state: string, progress: string}} now */
function show(now) {
  if (cancel.hidden) return; // an answer from before the end, which came late
  setText(state, now.state);
  one("#progress", HTMLElement).innerHTML = now.progress;
  cancel.hidden = !now.going;
}

async function follow() {
  while (!cancel.hidden) {
    await new Promise((resolve) => setTimeout(resolve, EVERY_MS));
    try {
      show(await (await request(run)).json());
    } catch (error) {
      // The page then says why the run is gone. After any other error, such as a proxy's during a restart, it goes on.
      if (isRefusal(error, STATUS.notFound)) return location.reload();
      state.textContent = "Waiting for the server";
    }
  }
}

cancel.addEventListener("submit", (event) => {
  event.preventDefault();
  const ask = () => asOperator((key) => post(`${run}/cancel`, {}, key)).then(show);
  whileBusy(one("button", HTMLElement, cancel), ask).catch(toast);
});
follow();
