// Steps through a finished game.

import { request } from "./api.js";
import { one, toast } from "./dom.js";
import { show } from "./scene.js";

const scrub = one("#scrub", HTMLInputElement);
const viewer = one("#viewer", HTMLSelectElement);
let latest = 0;

async function load() {
  const mine = ++latest;
  const seat = viewer.value && `?seat=${viewer.value}`;
  const frame = await (await request(`ui/tables/${document.body.dataset.table}/frames/${scrub.value}${seat}`)).json();
  if (mine !== latest) return;
  show(frame, true, true);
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
