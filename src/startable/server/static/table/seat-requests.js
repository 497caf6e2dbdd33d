// Asking for a seat back, and taking it once the table has let this browser in.

import { isRefusal, post, request, requestUnasked, STATUS } from "../shared/api.js";
import { all, one, setText, toast } from "../shared/dom.js";
import { ensurePlayer } from "../shared/player.js";
import { confirmed } from "./controls.js";

/** @typedef {{seat: number, let_in_by: string | null, seconds: number | null}} Standing */

const RETRY_MS = 5000;
/** A sleeping device's timers run late, so a long wait is checked now and then. */
const LONGEST_WAIT_MS = 60_000;

const api = `api/tables/${document.body.dataset.table}`;
const notices = one('[data-region="notices"]', HTMLElement);

/** @type {Standing | null} */
let mine = null;
/** What the page showed of all requests when the server was last asked. */
let checked = "";
let explanation = "";
let timer = 0;
let checks = Promise.resolve();
/** @type {(seat: number) => Promise<void>} */
let sitDown = async () => {};

/** @param {HTMLElement | SVGElement} button */
export async function askForSeat(button) {
  if (!(await confirmed(button.dataset.warn))) return;
  one("#settings", HTMLDialogElement).close();
  await ensurePlayer();
  mine = await post(`${api}/seats/${button.dataset.ask}/request`, {});
  check();
}

/** @param {(seat: number) => Promise<void>} onSeated */
export function followRequests(onSeated) {
  sitDown = onSeated;
  new MutationObserver(() => {
    const shown = all("[data-request]", notices).map(({ dataset }) => `${dataset.request} ${dataset.agreed}`).join("\n");
    if (shown === checked) return explain(); // a frame may have put the spectators' words back
    checked = shown;
    check();
  }).observe(notices, { childList: true, characterData: true, attributeFilter: ["data-agreed"], subtree: true });
}

/** One at a time, so that the seat is taken only once. */
function check() {
  checks = checks.then(update).catch((error) => {
    if (!isRefusal(error, STATUS.unauthorized) && !isRefusal(error, STATUS.notFound)) timer = setTimeout(check, RETRY_MS);
  });
}

async function update() {
  clearTimeout(timer);
  const me = await (await request(`ui/me?table=${document.body.dataset.table}`)).json();
  if (!me) return;
  const before = mine;
  mine = await (await request(`${api}/request`)).json();
  if (mine === null) {
    if (before && me.seats.length) return sitDown(me.seats[0]); // another tab has taken it
    if (before) toast("Your request for the seat was refused. The server's operator can still help you.");
  } else if (mine.seconds !== 0) {
    explanation = wordsFor(mine);
    explain();
    if (mine.seconds !== null) timer = setTimeout(check, Math.min(1000 * mine.seconds, LONGEST_WAIT_MS));
  } else {
    const { seat } = mine;
    await requestUnasked(`${api}/seats/${seat}`, {});
    mine = null;
    await sitDown(seat);
  }
}

function explain() {
  const text = mine && explanation && notices.querySelector(`[data-request="${mine.seat}"] p`);
  if (text) setText(text, explanation);
}

/** @param {Standing} standing */
function wordsFor({ let_in_by: helper, seconds }) {
  const leave = "You can close this page, and come back in this browser.";
  if (seconds === null) {
    return `You have asked for the seat. Another player can let you in. If nobody can, turn to this server's operator, whose page shows your request. ${leave}`;
  }
  const when = new Date(Date.now() + 1000 * seconds).toLocaleString("en", { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
  return `You were let in by ${helper}. Unless someone refuses, the seat is yours on ${when}. ${leave}`;
}
