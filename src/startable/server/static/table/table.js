// The live table: which of my seats is showing, and sending that seat's actions and commands.

import { followForAlerts } from "../alerts/at-table.js";
import { forSeat, isRefusal, post, request, STATUS } from "../shared/api.js";
import { copyLink } from "../shared/copy-link.js";
import { closestTarget, create, one, toast, whileBusy } from "../shared/dom.js";
import { markSent } from "../shared/double-click.js";
import { goToTable } from "../shared/go-to-table.js";
import { prefers, saveLessonsRead, savePreference } from "../shared/player-data.js";
import { ensurePlayer } from "../shared/player.js";
import { note, reloadForUpgrade } from "../shared/reload.js";
import { navigate } from "../shared/storage.js";
import { listenForChat } from "./chat.js";
import { Connection } from "./connection.js";
import { applyPatch, confirmed, listen } from "./controls.js";
import "./ending.js";
import { follow } from "./following.js";
import { acceptSeat, offerSeat } from "./handover.js";
import { askForHint, updateHint } from "./hint.js";
import { updateLessons } from "./lessons.js";
import { MoveQueue } from "./move-queue.js";
import { runMoveTimer } from "./move-timer.js";
import { myName, mySeats, offerRecoveryCode, refreshSeats, warnIfNoCookie } from "./my-seats.js";
import { updateNextTable } from "./next-table.js";
import { Pacing } from "./pacing.js";
import { showReactionWindow } from "./reaction-window.js";
import { forgetRoute, setOut, updateRoute } from "./routes.js";
import { show } from "./scene.js";
import { askForSeat, followRequests } from "./seat-requests.js";
import { drawCurtain, emptyPage, rebuildPage } from "./shared-screen.js";
import { play } from "./sounds.js";
import { cutShort, situation, stop } from "./stage.js";
import { updateTool } from "./tools.js";
import { hideTip } from "./tooltip.js";
import { alertToTurn } from "./turn-alerts.js";
import { keepAwake } from "./wake-lock.js";

/** @typedef {import("./scene.js").Frame} Frame */

const FRAME_TIMEOUT_MS = 3000;

const table = document.body.dataset.table ?? "";
const api = `api/tables/${table}`;
const playArea = one(".play-area", HTMLElement);
const settings = one("#settings", HTMLDialogElement);
const singleKeys = one("#single-keys", HTMLInputElement);
const moves = new MoveQueue();
const connection = new Connection(table, onFrame, onRefusal);
const pacing = new Pacing((message) => connection.send(message));

/** @type {Frame | null} The frame that shows. */
let frame = null;
/** @type {Frame | null} The last that has come, which the stage may still hold back. */
let latest = null;
/** @type {number | null} The seat that is showing. */
let seat = null;
/** @type {number | null} The seat that waits behind the curtain. */
let nextSeat = null;
/** Whether that seat's secrets may show: it has the screen to itself, or its player has opened the curtain. */
let mayShowSecrets = false;
/** Whether they have shown. From then on this page is that seat's alone. */
let showedSecrets = false;
/** The last step at which a seat's frame had secrets. An artist may not say so in a spectator's. */
let secretStep = -1;

const isShared = () => mySeats().length > 1;
const holder = () => seat ?? mySeats().at(0) ?? null;

/**
 * @param {number | null} number
 * @param {boolean} [withSecrets]
 */
function sitAs(number, withSecrets = !isShared()) {
  if (showedSecrets) return endAndReload({ handover: true });
  [seat, mayShowSecrets] = [number, withSecrets];
  connection.open(holder(), seat === null);
}

/**
 * @param {import("../shared/reload.js").Note} next
 * @param {number} [delay]
 */
function endAndReload(next, delay) {
  connection.end();
  stop();
  keepAwake(false);
  rebuildPage(next, delay);
}

/**
 * @param {Frame} next
 * @param {boolean} fresh
 */
function onFrame(next, fresh) {
  // A chance to react that passes by itself raises no alert, and causes no handover.
  const waiting = mySeats().filter((mine) => next.due.includes(mine) && !next.bots.includes(mine) && mine !== next.window?.seat);
  const successor = next.prompt === null ? (waiting[0] ?? null) : null;
  const alert = () => alertToTurn(waiting.length > 0);
  followForAlerts({ seated: mySeats().length > 0, myTurn: waiting.length > 0, underWay: next.due.length > 0, over: next.over });
  // A frame that ends a seat's time at the screen is never drawn.
  const passing = isShared() && (successor !== null || !next.secrets);
  if (passing && showedSecrets) return endAndReload({ handover: true }, alert());
  if (next.seat !== null && next.secrets) {
    secretStep = next.step;
    if (passing || !mayShowSecrets) return sitAs(null);
    showedSecrets = true;
  }
  if (!waiting.length) alert();
  latest = next;
  situation.setsPace = next.deadline === null && next.people.length > 0 && next.people.every((person) => mySeats().includes(person));
  follow(next, fresh, () => {
    draw(next, fresh);
    if (next !== latest) return;
    if (waiting.length) alert();
    offerScreen(next, successor);
  });
  pacing.update(situation.setsPace ? next : null, fresh);
}

/**
 * @param {Frame} next
 * @param {number | null} successor The seat at this screen that is due, if the one that shows is not.
 */
function offerScreen(next, successor) {
  const secrets = next.secrets || next.step === secretStep;
  nextSeat = secrets ? successor : null;
  drawCurtain(nextSeat === null ? null : next.names[nextSeat]);
  if (!secrets && isShared()) mayShowSecrets = false;
  if (!secrets && mySeats().length && (successor !== null || seat === null)) sitAs(successor ?? mySeats()[0]);
}

/**
 * @param {Frame} next
 * @param {boolean} fresh
 */
function draw(next, fresh) {
  const newPrompt = next.prompt !== frame?.prompt;
  if (next.over && frame?.over === false) play("end");
  frame = next;
  if (newPrompt) hideTip();
  if (!document.hidden) playArea.style.removeProperty("opacity");
  one("#talk", HTMLElement).hidden = !mySeats().length || next.people.every((person) => mySeats().includes(person));
  applyPatch(() => {
    show(next, !fresh);
    updateRoute(next);
    updateTool(next.tool);
    showReactionWindow(next, mySeats());
  }, newPrompt);
  updateHint(next);

  const playing = next.seat === null ? [] : [" as ", create("bdi", { className: `name seat-${next.seat}`, textContent: next.names[next.seat] })];
  const playingAs = one("#playing-as", HTMLElement);
  if (fresh || playingAs.lastChild?.textContent !== next.names[next.seat ?? -1]) playingAs.replaceChildren(...playing);

  const undo = one("#undo", HTMLElement);
  undo.hidden = next.seat === null || next.over;
  undo.setAttribute("aria-disabled", String(next.undo_obstacle !== null));
  undo.dataset.tip = next.undo_obstacle ?? "Take back your last move.";
  one("#pause", HTMLElement).hidden = !next.can_pause;
  const name = document.querySelector("#my-name");
  if (name instanceof HTMLInputElement && fresh) name.value ||= myName();

  runMoveTimer(next.time_to_move);
  keepAwake(next.deadline !== null && mySeats().length > 0);
  offerRecoveryCode(next);
  updateNextTable(next, mySeats());
  updateLessons(next, isShared());
  playArea.toggleAttribute("data-rapid", next.rapid);
  document.body.toggleAttribute("data-viewer", next.seat !== null);
  document.body.classList.toggle("my-turn", next.prompt !== null);
}

/**
 * @param {number} status
 * @param {string} reason
 */
async function onRefusal(status, reason) {
  if (status === STATUS.notFound) return leaveDeleted();
  if (status === STATUS.outdated && reloadForUpgrade()) return;
  toast(reason);
  if ((status !== STATUS.unauthorized && status !== STATUS.forbidden) || holder() === null) return;
  one("#handover", HTMLDialogElement).close();
  if (showedSecrets) return endAndReload({ handover: true, toast: reason });
  await refreshSeats();
  sitAs(null);
}

function leaveDeleted() {
  connection.end();
  keepAwake(false);
  saveLessonsRead(table, null);
  drawCurtain(null);
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  one("#deleted", HTMLDialogElement).showModal();
}

/** @param {HTMLElement | SVGElement} button */
async function deleteTable(button) {
  if (!(await confirmed(button.dataset.warn))) return;
  await request(api, undefined, undefined, "DELETE");
  connection.end();
  saveLessonsRead(table, null);
  navigate(".");
}

async function acceptOfferedSeat() {
  const taken = await acceptSeat(table).catch(toast);
  if (typeof taken === "number") await sitDown(taken);
}

/** @param {number} taken A seat that the player has just been given. */
async function sitDown(taken) {
  await refreshSeats();
  sitAs(taken);
  warnIfNoCookie();
}

/**
 * Posts for the seat that is showing.
 * @param {string} route
 * @param {object} body
 * @param {number | null} [as] Another seat.
 */
async function submit(route, body, as = holder()) {
  const reply = await post(forSeat(route === "actions" ? `ui/tables/${table}/actions` : `${api}/${route}`, as), body);
  // If the socket does not bring a step that the server has acknowledged, it has died unnoticed.
  setTimeout(() => latest && latest.step < reply.step && connection.reopen(), FRAME_TIMEOUT_MS);
  return reply;
}

/**
 * @param {string[]} actions
 * @param {HTMLElement | SVGElement} choice
 */
async function send(actions, choice) {
  const [seen, mine] = [frame, holder()];
  if (!seen || !(await confirmed(choice.dataset.warn))) return;
  markSent();
  cutShort();
  moves.send(actions, seen, (route, body) => submit(route, body, mine), setOut(choice)).catch((error) => {
    toast(error);
    connection.reopen();
  });
}

/** @param {HTMLElement | SVGElement} spot It may be one that the scene offers in place of the last one chosen. */
async function chooseInstead(spot) {
  const offer = document.querySelector(`[data-instead-at~="${CSS.escape(spot.dataset.key ?? "")}"]`);
  if (!offer || frame?.undo_obstacle !== null) return;
  const mine = holder();
  markSent();
  await moves.replaceLast(`${offer.getAttribute("data-instead")} ${spot.dataset.key}`, frame, (route, body) => submit(route, body, mine));
}

/** @param {HTMLElement | SVGElement} button */
async function command(button) {
  const { command, seat: target, pace, seconds, name, value, warn } = button.dataset;
  if (button.getAttribute("aria-disabled") === "true" || !(await confirmed(warn))) return;
  if (command !== "pace" && command !== "timer") settings.close();
  markSent();
  const mine = holder();
  if (command === "undo") {
    cutShort();
    forgetRoute();
    return frame && moves.undo(frame, (route, body) => submit(route, body, mine));
  }
  const bot = button.closest(".bot-chooser")?.querySelector("select")?.value;
  await submit("commands", { command, pace, name, value, bot, seat: target && Number(target), seconds: seconds && Number(seconds) });
}

/** @param {number} number */
async function claim(number) {
  if (mySeats().length) return; // the page is about to show the seat that it has taken
  const name = one("#my-name", HTMLInputElement).value;
  await ensurePlayer(name);
  await post(`${api}/seats/${number}`, { name });
  await sitDown(number);
}

/** @param {number} number At a shared screen, it need not be the seat that is showing. */
async function hold(number) {
  await submit("commands", { command: "hold" }, number).catch((error) => {
    throw isRefusal(error, STATUS.conflict) ? new Error("That chance to react has passed.") : error;
  });
}

/** @param {string} [suggestion] The label of one that the ending offers. */
async function rematch(suggestion) {
  await goToTable((await post(forSeat(`${api}/commands`, holder()), { command: "rematch", value: suggestion })).rematch);
}

/** @type {Record<string, (button: HTMLElement | SVGElement) => unknown>} */
const BUTTONS = {
  "[data-command]": command,
  "[data-claim]": (button) => whileBusy(one('[data-region="notices"]', HTMLElement), () => claim(Number(button.dataset.claim))),
  "[data-ask]": askForSeat,
  "[data-copy]": copyLink,
  "#board [data-spot]": chooseInstead,
  "#hint": () => askForHint(() => post(forSeat(`${api}/hint`, holder()), {})),
  "#hold": (button) => whileBusy(button, () => hold(Number(button.dataset.seat))),
  "#rematch, [data-suggestion]": (button) => whileBusy(button, () => rematch(button.dataset.suggestion)),
  "#move-seat": (button) => whileBusy(button, () => offerSeat(table, holder())),
  "#delete": deleteTable,
  "#open-settings, #lost-seat": () => settings.showModal(),
  "#open-keys": () => one("#keys", HTMLDialogElement).showModal(),
  "#reveal": () => sitAs(nextSeat, true),
};

document.addEventListener("click", async (event) => {
  // All are found first, since the frame that one brings can turn its element into another button.
  const pressed = Object.entries(BUTTONS).map(([selector, act]) => ({ button: closestTarget(event, selector), act }));
  try {
    for (const { button, act } of pressed) if (button) await act(button);
  } catch (error) {
    toast(error);
  }
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.repeat && closestTarget(event, "#my-name")) one("[data-claim]", HTMLElement).click();
});
document.addEventListener("change", (event) => {
  const chooser = closestTarget(event, "[data-bot-of][data-playing]");
  if (!(chooser instanceof HTMLSelectElement)) return;
  submit("commands", { command: "hand-to-bot", seat: Number(chooser.dataset.botOf), bot: chooser.value }).catch(toast);
});
// Back brings a page out of the browser's cache as it was left, and by then the screen may have been passed on.
addEventListener("pagehide", () => {
  connection.end();
  stop();
  emptyPage();
});
addEventListener("pageshow", ({ persisted }) => persisted && endAndReload({}));
// The screen may also be passed on while this tab is hidden, so hide its secrets until the next frame says whether it was.
document.addEventListener("visibilitychange", () => {
  if (document.hidden && showedSecrets && isShared()) playArea.style.setProperty("opacity", "0");
});
singleKeys.checked = !prefers("no-single-keys");
singleKeys.addEventListener("change", () => savePreference("no-single-keys", !singleKeys.checked));

listen(send);
followRequests(sitDown);
one("#open-settings", HTMLButtonElement).disabled = false;
listenForChat((command, text) => submit("commands", { command, text }));
await refreshSeats();
sitAs(mySeats().length === 1 && !note.handover ? mySeats()[0] : null);
warnIfNoCookie();
addEventListener("hashchange", acceptOfferedSeat);
acceptOfferedSeat();
