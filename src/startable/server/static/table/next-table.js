// Offers the way to another of my tables that waits for me, once I have nothing to do at this one.
// It asks the server seldom, and after a first answer not at all for a player who has no other game.

import { requestUnasked } from "../shared/api.js";
import { one } from "../shared/dom.js";

/** A turn that comes back sooner than this leaves no time for another table. */
const IDLE_MS = 1500;
const FRESH_MS = 60_000;

const table = document.body.dataset.table ?? "";
const link = one("#next-table", HTMLAnchorElement);

/** @type {{others: number, waiting: string[]} | null} */
let known = null;
let askedAt = -Infinity;
let idle = false;
let timer = 0;

async function offer() {
  if (!idle || document.hidden) return;
  if (known?.others !== 0 && performance.now() - askedAt >= FRESH_MS) {
    askedAt = performance.now();
    const asking = requestUnasked(`ui/next-table?table=${table}`, undefined, undefined, "GET");
    known = await asking.then((reply) => reply.json(), () => known); // the page says by itself when it is offline
  }
  const waiting = known?.waiting ?? [];
  link.hidden = !idle || !waiting.length;
  link.href = `tables/${waiting[0]}`;
  link.textContent = waiting.length > 1 ? `Next table (${waiting.length})` : "Next table";
  if (idle && known?.others) offerAfter(FRESH_MS);
}

/** @param {number} delay */
function offerAfter(delay) {
  clearTimeout(timer);
  timer = setTimeout(offer, delay);
}

/**
 * Call this after each frame. While only bots are due, my turn is about to come back.
 * @param {import("./scene.js").Frame} frame
 * @param {number[]} mine
 */
export function updateNextTable(frame, mine) {
  const people = frame.due.filter((seat) => !frame.bots.includes(seat));
  if (frame.due.length && !people.length) return;
  const free = mine.length > 0 && frame.deadline === null && !people.some((seat) => mine.includes(seat));
  if (free && !idle) offerAfter(IDLE_MS);
  idle = free;
  if (!idle) link.hidden = true;
}

// My other tables may have changed in another tab.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  [known, askedAt] = [null, -Infinity];
  offerAfter(0);
});
