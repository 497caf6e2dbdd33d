// Steps through a finished game.

import { request } from "./api.js";
import { one, toast } from "./dom.js";
import { show } from "./scene.js";

const scrub = one("#scrub", HTMLInputElement);
const viewer = one("#viewer", HTMLSelectElement);
let loading = false;

function wanted() {
  return `ui/tables/${document.body.dataset.table}/frames/${scrub.value}${viewer.value && `?seat=${viewer.value}`}`;
}

/** One request at a time, however fast the slider moves. */
async function load() {
  if (loading) return;
  loading = true;
  try {
    for (let shown = ""; shown !== wanted(); ) {
      shown = wanted();
      show(await (await request(shown)).json(), true, true);
    }
  } finally {
    loading = false;
  }
}

/** @param {number} steps */
function go(steps) {
  scrub.valueAsNumber += steps;
  load().catch(toast);
}

one("#back", HTMLElement).addEventListener("click", () => go(-1));
one("#forward", HTMLElement).addEventListener("click", () => go(1));
scrub.addEventListener("input", () => go(0));
viewer.addEventListener("change", () => go(0));
go(0);
