// The live table: which of my seats is showing, and sending that seat's actions and commands.

import { alertOf } from "./alerts.js";
import { post, request } from "./api.js";
import { coach } from "./coach.js";
import { Connection } from "./connection.js";
import { aroundPatch, confirmed, listen } from "./controls.js";
import { copyLink } from "./copying.js";
import { hit, one, toast } from "./dom.js";
import { acceptSeat, offerSeat } from "./handover.js";
import { askForHint, keepHint } from "./hint.js";
import { forgetTable, keepName, keepToken, keepTokens, keepWish, myName, tokensAt, wishes } from "./memory.js";
import { runMoveTimer } from "./move-timer.js";
import { Mover } from "./mover.js";
import { show } from "./scene.js";
import { goToTable } from "./tables.js";
import { hear, listenForTalk } from "./talk.js";
import { hideTip } from "./tip.js";
import { keepTool } from "./tools.js";

/** @typedef {import("./scene.js").Frame} Frame */

const UNAUTHORIZED = 401;
const NOT_FOUND = 404;
const FRAME_PATIENCE_MS = 3000;

const table = document.body.dataset.table ?? "";
const api = `api/tables/${table}`;
const curtain = one("#curtain", HTMLDialogElement);
const settings = one("#settings", HTMLDialogElement);
const singleKeys = one("#single-keys", HTMLInputElement);
const mover = new Mover();
const connection = new Connection(table, onFrame, onRefusal);

/** @type {Frame | null} */
let frame = null;
/** @type {number | null} The seat whose secrets may show. */
let seat = null;
/** @type {number | null} The seat that waits behind the curtain. */
let nextSeat = null;

/** @type {string | null} The token that the socket was opened with. */
let greeted = null;

/** Whether the last click sent a move or an undo. */
let justMoved = false;

const mySeats = () => tokensAt(table).flatMap((token, number) => (token ? [number] : []));
const holder = () => seat ?? mySeats().at(0) ?? null;
const token = () => tokensAt(table)[holder() ?? -1] ?? null;

/** @param {number | null} number */
function sitAs(number) {
  seat = number;
  greeted = token();
  connection.open(greeted, seat === null);
}

/**
 * @param {Frame} next
 * @param {boolean} fresh
 */
function onFrame(next, fresh) {
  const newPrompt = next.prompt !== frame?.prompt;
  frame = next;
  if (newPrompt) hideTip();
  aroundPatch(() => {
    show(next, fresh);
    keepTool(next.tool);
  }, newPrompt);
  keepHint(next);

  const undo = one("#undo", HTMLElement);
  undo.hidden = next.seat === null || next.over;
  undo.setAttribute("aria-disabled", String(next.undo_obstacle !== null));
  undo.dataset.tip = next.undo_obstacle ?? "Take back your last move.";
  one("#pause", HTMLElement).hidden = !next.can_pause;
  one("#talk", HTMLElement).hidden = !mySeats().length || next.names.length - next.bots.length <= mySeats().length;
  if (!fresh) hear(next.log.length);
  const name = document.querySelector("#my-name");
  if (name instanceof HTMLInputElement && fresh) name.value ||= myName();

  const waiting = mySeats().filter((mine) => next.due.includes(mine) && !next.bots.includes(mine));
  alertOf(waiting.map((mine) => next.names[mine]));
  runMoveTimer(next.time_to_move);
  coach(next, token());
  document.body.toggleAttribute("data-viewer", next.seat !== null);
  document.body.classList.toggle("my-turn", next.prompt !== null);
  passTheScreen(next, waiting);
}

/**
 * With several people at one screen, hides one's secrets before it offers the next's.
 * @param {Frame} now
 * @param {number[]} waiting
 */
function passTheScreen(now, waiting) {
  const next = now.prompt === null && waiting.length ? waiting[0] : null;
  nextSeat = now.secrets ? next : null;
  document.body.classList.toggle("curtained", nextSeat !== null);
  if (nextSeat === null) {
    curtain.close();
    if (next !== null) sitAs(next);
    else if (seat === null && mySeats().length && !now.secrets) sitAs(mySeats()[0]);
    return;
  }
  if (seat !== null) sitAs(null);
  one("#curtain-title", HTMLElement).textContent = `Pass the screen to ${now.names[nextSeat]}`;
  one("#reveal", HTMLElement).textContent = `I am ${now.names[nextSeat]}`;
  if (!curtain.open) curtain.showModal();
}

/**
 * @param {number} status
 * @param {string} reason
 */
function onRefusal(status, reason) {
  if (status === NOT_FOUND) return leaveDeleted();
  toast(reason);
  const lost = holder();
  if (status !== UNAUTHORIZED || lost === null) return;
  one("#handover", HTMLDialogElement).close();
  // Another tab of this browser may be the seat's new home, and they share their memory.
  if (token() === greeted) keepToken(table, lost, null);
  sitAs(null);
}

function leaveDeleted() {
  connection.end();
  forgetTable(table);
  nextSeat = null;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  one("#deleted", HTMLDialogElement).showModal();
}

/** @param {HTMLElement | SVGElement} button */
async function deleteTable(button) {
  if (!(await confirmed(button.dataset.warn))) return;
  await request(api, undefined, token(), "DELETE");
  connection.end();
  forgetTable(table);
  location.assign(document.baseURI);
}

async function arrive() {
  const taken = await acceptSeat(table).catch(toast);
  if (typeof taken === "number") sitAs(taken);
}

/**
 * Posts for the seat that is showing.
 * @param {string} route
 * @param {object} body
 * @param {string | null} [as] A token.
 */
async function submit(route, body, as = token()) {
  const reply = await post(route === "actions" ? `ui/tables/${table}/actions` : `${api}/${route}`, body, as);
  // If the socket does not bring a step that the server has acknowledged, it has died unnoticed.
  setTimeout(() => frame && frame.step < reply.step && connection.reopen(), FRAME_PATIENCE_MS);
  return reply;
}

/**
 * @param {string[]} actions
 * @param {string | undefined} warning
 */
async function send(actions, warning) {
  const [seen, mine] = [frame, token()];
  if (!seen || !(await confirmed(warning))) return;
  justMoved = true;
  mover.send(actions, seen, (route, body) => submit(route, body, mine)).catch((error) => {
    toast(error);
    connection.reopen();
  });
}

/** @param {HTMLElement | SVGElement} button */
async function command(button) {
  const { command, seat: target, pace, seconds, name, value, warn } = button.dataset;
  if (button.getAttribute("aria-disabled") === "true" || !(await confirmed(warn))) return;
  if (command !== "pace" && command !== "timer") settings.close();
  justMoved = command === "undo";
  const mine = token();
  if (command === "undo") return frame && mover.undo(frame, (route, body) => submit(route, body, mine));
  const bot = button.closest(".bot-chooser")?.querySelector("select")?.value;
  await submit("commands", { command, pace, name, value, bot, seat: target && Number(target), seconds: seconds && Number(seconds) });
}

/** @param {number} number */
async function claim(number) {
  const name = one("#my-name", HTMLInputElement).value;
  keepToken(table, number, (await post(`${api}/seats/${number}`, { name })).token);
  keepName(name);
  sitAs(number);
}

async function rematch() {
  goToTable((await post(`${api}/commands`, { command: "rematch" }, token())).rematch, tokensAt(table));
}

/** @type {Record<string, (button: HTMLElement | SVGElement) => unknown>} */
const BUTTONS = {
  "[data-command]": command,
  "[data-claim]": (button) => claim(Number(button.dataset.claim)),
  "[data-copy]": copyLink,
  "#hint": () => askForHint(() => post(`${api}/hint`, {}, token())),
  "#rematch": rematch,
  "#move-seat": () => offerSeat(table, token()),
  "#delete": deleteTable,
  "#open-settings": () => settings.showModal(),
  "#open-keys": () => one("#keys", HTMLDialogElement).showModal(),
  "#reveal": () => sitAs(nextSeat),
};

// The second half of a double click would land on whatever the first half brought up.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && justMoved && !frame?.rapid) event.stopImmediatePropagation();
    else justMoved = false;
  },
  { capture: true },
);
document.addEventListener("click", async (event) => {
  try {
    for (const [selector, act] of Object.entries(BUTTONS)) {
      const button = hit(event, selector);
      if (button) await act(button);
    }
  } catch (error) {
    toast(error);
  }
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && hit(event, "#my-name")) one("[data-claim]", HTMLElement).click();
});
document.addEventListener("change", (event) => {
  const chooser = hit(event, "[data-bot-of][data-playing]");
  if (!(chooser instanceof HTMLSelectElement)) return;
  submit("commands", { command: "hand-to-bot", seat: Number(chooser.dataset.botOf), bot: chooser.value }).catch(toast);
});
curtain.addEventListener("close", () => nextSeat !== null && curtain.showModal());
singleKeys.checked = !wishes("no-single-keys");
singleKeys.addEventListener("change", () => keepWish("no-single-keys", !singleKeys.checked));

listen(send);
one("#open-settings", HTMLButtonElement).disabled = false;
listenForTalk((command, text) => submit("commands", { command, text }));
if (mySeats().length) keepTokens(table, tokensAt(table)); // moves it to the top of the home page's list
sitAs(mySeats().length === 1 ? mySeats()[0] : null);
addEventListener("hashchange", arrive);
arrive();
