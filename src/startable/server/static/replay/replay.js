// The replay: which step shows and to whom, and the buttons, keys and playback timer that change it.

import { request } from "../shared/api.js";
import { copyLink } from "../shared/copy-link.js";
import { parseForDevice } from "../shared/device-words.js";
import { closestTarget, one, toast } from "../shared/dom.js";
import { whoAmI } from "../shared/player.js";
import { cuesOf } from "../table/cues.js";
import { characterOf } from "../table/keyboard-layout.js";
import { addToLog, loggedMoments, parseLines, replaceLog } from "../table/log.js";
import { isStaged } from "../table/moments.js";
import { show } from "../table/scene.js";
import { say, sayLines } from "../table/screen-reader.js";
import { enqueue, interpose, isPlaying, situation, skip, stageEvents } from "../table/stage.js";
import { clearPanel, useNames } from "../table/stage-panel.js";
import { timeFactor } from "../table/stage-preferences.js";
import { pressTool, updateTool } from "../table/tools.js";
import { offerToPlayOn } from "./play-on.js";
import { Review } from "./review.js";
import { Timeline } from "./timeline.js";

/** @typedef {{step: number, viewer: string, mistake?: import("./review.js").Mistake}} FrameRequest */

/** How long a step stays at 1× speed, if the stage has not shown its lines, and otherwise. */
const TOLD_MS = 900;
const UNTOLD_MS = 250;
/** The server gives 30 frames a second, and Safari allows three changes of address. */
const FRAME_GAP_MS = 40;
const ADDRESS_GAP_MS = 400;

const place = document.body.dataset.replay ?? "";
const viewer = one("#viewer", HTMLSelectElement);
const speed = one("#speed", HTMLSelectElement);
const playButton = one("#play", HTMLElement);
const timeline = new Timeline(jump, (step) => showMistake(review.at(step)));
const review = new Review(place, (chart, marked) => {
  timeline.addReview(chart, marked);
  if (asked) load();
});

let loading = false;
let playing = false;
let playTimer = 0;
let addressTimer = 0;
/** @type {FrameRequest | null} */
let asked = null;

/** @returns {FrameRequest} A mistake shows while the replay rests on it, as its player saw it. */
function wantedFrame() {
  const mistake = review.at(timeline.step);
  return { step: timeline.step, viewer: viewer.value, mistake: !playing && viewer.value === String(mistake?.seat) ? mistake : undefined };
}

/** @param {FrameRequest} drawn */
function isOutdated(drawn) {
  const { step, viewer: as, mistake } = wantedFrame();
  return drawn.step !== step || drawn.viewer !== as || drawn.mistake !== mistake;
}

/** One request at a time, however fast the slider moves. */
async function load() {
  if (loading) return;
  loading = true;
  do {
    const gap = new Promise((passed) => setTimeout(passed, FRAME_GAP_MS));
    const before = asked;
    asked = wantedFrame();
    await draw(asked, before?.viewer === asked.viewer && timeline.neighbour(before.step, 1) === asked.step).catch(fail);
    await gap;
  } while (isOutdated(asked));
  loading = false;
  keepPlaying();
}

/**
 * @param {FrameRequest} wanted
 * @param {boolean} animated
 */
async function draw({ step, viewer: as, mistake }, animated) {
  const query = as && `?seat=${as}${mistake ? "&choices=true" : ""}`;
  const frame = parseForDevice(await (await request(`ui/${place}/frames/${step}${query}`)).text());
  const lines = parseLines(frame.log);
  const news = lines.filter((line) => line.getAttribute("data-at") === String(step));
  for (const line of news) line.classList.add("new");
  skip();
  if (!animated) clearPanel();
  useNames(frame.names);
  replaceLog(lines.filter((line) => !news.includes(line)));
  const cues = cuesOf(frame, news, addToLog, () => {
    show(frame, animated);
    updateTool(mistake ? frame.tool : null);
    review.show(mistake);
    document.body.classList.remove("unshown");
    one("#open-play-on", HTMLElement).setAttribute("aria-disabled", String(frame.over));
  });
  situation.rate = Number(speed.value);
  // Only playback holds a step's board back. A step that the viewer picks is drawn at once.
  enqueue(cues, !(playing && animated));
  // On a phone, a mistake's card would have to wait for the stage.
  if (mistake) skip();
  else if (!playing) sayLines(news);
}

/** @param {Error} error The previous step stays, dimmed, so that it is not taken for this one. */
function fail(error) {
  setPlaying(false);
  document.body.classList.add("unshown");
  one("#headline", HTMLElement).textContent = error.message;
  say(error.message);
}

function address() {
  return `#step=${timeline.step}&as=${viewer.value || "spectator"}`;
}

/** @param {number} step */
function go(step) {
  timeline.step = step;
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(history.state, "", location.pathname + address()), ADDRESS_GAP_MS);
  load();
}

/** @param {number} step Goes there and pauses, as for any step that the viewer picks. */
function jump(step) {
  setPlaying(false);
  go(step);
}

/** @param {import("./review.js").Mistake | undefined} mistake Goes to just before it, and looks as its player did. */
function showMistake(mistake) {
  if (!mistake) return;
  viewer.value = String(mistake.seat);
  jump(mistake.step);
}

function openReview() {
  setPlaying(false);
  review.open();
}

/** @param {boolean} wanted */
function setPlaying(wanted) {
  playing = wanted;
  clearTimeout(playTimer);
  playButton.setAttribute("aria-label", playing ? "Pause" : "Play");
  one("#voice", HTMLElement).setAttribute("aria-live", playing ? "off" : "polite");
}

function keepPlaying() {
  clearTimeout(playTimer);
  if (!playing || loading || isPlaying()) return;
  if (timeline.step === timeline.last) return setPlaying(false);
  const unread = !timeFactor() && document.querySelector("#log .new");
  playTimer = setTimeout(() => go(timeline.neighbour(timeline.step, 1)), (unread ? TOLD_MS : UNTOLD_MS) / Number(speed.value));
}

function showAgain() {
  setPlaying(false);
  interpose(loggedMoments().filter((moment) => moment.step === timeline.step && isStaged(moment)).map((moment) => ({ moment, label: "Recap" })));
}

function playOrPause() {
  setPlaying(!playing);
  if (playing) go(timeline.step === timeline.last ? 0 : timeline.neighbour(timeline.step, 1));
}

function nextViewer() {
  viewer.selectedIndex = (viewer.selectedIndex + 1) % viewer.length;
  go(timeline.step);
}

const me = whoAmI(/^tables\/(.*)/.exec(place)?.[1]).catch(() => null);

/** Goes to the step and viewer in the address. Without one, a player sees their own game as they saw it. */
async function followAddress() {
  const mine = (await me)?.seats.map(String) ?? [];
  const wanted = new URLSearchParams(location.hash.slice(1));
  viewer.value = wanted.get("as")?.replace("spectator", "") ?? (mine.length === 1 ? mine[0] : "all");
  if (viewer.selectedIndex < 0) viewer.value = "all";
  setPlaying(false);
  timeline.step = Number(wanted.get("step")) || 0;
  load();
  if (wanted.has("review")) review.open();
}

/** @param {HTMLElement | SVGElement} button */
function openDialog(button) {
  if (button.getAttribute("aria-disabled") === "true") return toast("The game is over here. Go back a little to play on.");
  setPlaying(false);
  const name = button.dataset.opens;
  if (name === "play-on") offerToPlayOn(place, timeline.step, Number(viewer.value) || 0);
  if (name === "link") {
    const field = one("#link input", HTMLInputElement);
    field.value = field.defaultValue + address();
    one("#link [data-copy]", HTMLElement).textContent = "Copy";
  }
  one(`#${name}`, HTMLDialogElement).showModal();
}

/** @type {Record<string, (button: HTMLElement | SVGElement) => unknown>} */
const BUTTONS = {
  "#turn-back": () => jump(timeline.turnFrom(timeline.step, -1)),
  "#back": () => jump(timeline.neighbour(timeline.step, -1)),
  "#play": playOrPause,
  "#forward": () => jump(timeline.neighbour(timeline.step, 1)),
  "#turn-forward": () => jump(timeline.turnFrom(timeline.step, 1)),
  "#stage-again": showAgain,
  "[data-jump], #log li": (line) => {
    if (getSelection()?.toString()) return;
    line.closest("dialog")?.close();
    jump(Number(line.dataset.jump ?? line.dataset.at));
  },
  "[data-opens]": openDialog,
  "#open-review": openReview,
  "#other-chart": () => timeline.switchChart(),
  "#previous-mistake": () => showMistake(review.neighbour(timeline.step, -1)),
  "#next-mistake": () => showMistake(review.neighbour(timeline.step, 1)),
  "[data-mistake], #review .mistake": (button) => {
    button.closest("dialog")?.close();
    showMistake(review.at(Number(button.dataset.mistake ?? button.dataset.step)));
  },
  "[data-act], [data-ready], [data-menu]": () => asked?.mistake && toast("This is a replay. To play from here, choose Try again."),
  "[data-copy]": (button) => copyLink(button).catch(toast),
  // A scene's own buttons can open one of its panels.
  "[data-tool]": pressTool,
};

/** @type {Record<string, () => unknown>} */
const KEYS = {
  ArrowLeft: () => one("#back", HTMLElement).click(),
  ArrowRight: () => one("#forward", HTMLElement).click(),
  "Shift+ArrowLeft": () => one("#turn-back", HTMLElement).click(),
  "Shift+ArrowRight": () => one("#turn-forward", HTMLElement).click(),
  Home: () => jump(0),
  End: () => jump(timeline.last),
  " ": playOrPause,
  v: nextViewer,
  r: openReview,
  n: () => one("#next-mistake", HTMLElement).click(),
  p: () => one("#previous-mistake", HTMLElement).click(),
  c: () => timeline.switchChart(),
};

document.addEventListener("click", (event) => {
  for (const [selector, act] of Object.entries(BUTTONS)) {
    const button = closestTarget(event, selector);
    if (button) act(button);
  }
});
document.addEventListener(
  "keydown",
  (event) => {
    const key = event.shiftKey && event.key.length > 1 ? `Shift+${event.key}` : characterOf(event);
    const act = KEYS[key.length > 1 ? key : key.toLowerCase()];
    const taken = event.key === " " ? "button, a, summary" : event.key.startsWith("Arrow") ? "[data-spot]" : "dialog";
    if (!act || event.altKey || event.ctrlKey || event.metaKey || closestTarget(event, `${taken}, select, dialog`)) return;
    event.preventDefault();
    act();
  },
  { capture: true },
);
stageEvents.addEventListener("change", keepPlaying);
viewer.addEventListener("change", () => go(timeline.step));
addEventListener("hashchange", followAddress);

followAddress();
request(`ui/${place}/outline`)
  .then(async (reply) => timeline.fill(await reply.json()))
  .catch(toast);
