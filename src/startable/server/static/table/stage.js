// The stage: shows moments one after another at the player's pace, and draws each frame only when its time has come.

import { one, setText } from "../shared/dom.js";
import { drawMarks, fadeMarks, locate } from "./board-marks.js";
import { highlightLines, isOnThisBoard } from "./log.js";
import { isStaged, readingTime } from "./moments.js";
import { board } from "./places.js";
import { play } from "./sounds.js";
import { clearPanel, showInPanel } from "./stage-panel.js";
import { timeFactor, waitsForClicks } from "./stage-preferences.js";
import { reveal } from "./tabs.js";
import { bringIntoView } from "./zoom.js";

/**
 * @typedef {import("./moments.js").Moment} Moment
 * @typedef {object} Cue One entry of the queue.
 * @property {Moment} [moment]
 * @property {(timeFactor: number) => void} [update] Brings the page up to this point. Without it, the page is already past it.
 * @property {boolean} [instant] The player did it, so nothing waits for it.
 * @property {string} [label] Why it is shown, if not because it has just happened.
 * @property {boolean} [recalled] The player asked for this one. It is brought into sight, and its marks stay.
 */

/** Where others would have to wait, a queue longer than this plays faster. */
const UNHURRIED_CUES = 6;
const SHORTEST_SHARE = 0.15;
/** A longer queue is skipped, even during a pause. */
const MAX_CUES = 300;
const MARKS_LINGER_MS = 900;

const panel = one("#stage", HTMLElement);
const status = one("#stage-status", HTMLElement);
const pauseButton = one("#stage-pause", HTMLElement);
const skipButton = one("#stage-skip", HTMLElement);

/** What the page that holds the stage tells it. */
export const situation = {
  /** The game waits for this page, and nobody else does. */
  setsPace: false,
  /** More will happen without this player. */
  watching: false,
  /** The player has a choice in front of them, which the view must not leave. */
  deciding: false,
  /** A replay's own speed. */
  rate: 1,
};
/** Fires "change" when a moment begins or ends, "pause" when the player pauses, and "skip" when they skip. */
export const stageEvents = new EventTarget();

/** @type {Cue[]} */
let queue = [];
/** @type {Cue | null} */
let current = null;
let paused = false;
let timer = 0;

/** Whether the page has yet to draw a frame that it has received. */
export const isBehind = () => queue.some((cue) => cue.update);
export const isPlaying = () => current !== null || queue.length > 0;
export const isPaused = () => paused;
export const showsMuch = () => Boolean(current?.moment && current.moment.weight !== "brief");

const awaitsClick = () => waitsForClicks() && showsMuch() && (queue.length > 0 || situation.watching);
export const waitsForNext = () => !paused && awaitsClick();

/**
 * @param {Cue[]} cues They follow those that are queued, but take the place of a look back.
 * @param {boolean} [atOnce] No frame may be held back for them.
 */
export function enqueue(cues, atOnce = false) {
  if (cues.some((cue) => cue.moment)) queue = queue.filter((cue) => !cue.label);
  queue.push(...cues);
  if ((!timeFactor() && !paused) || document.hidden || queue.length > MAX_CUES) return skip();
  if (atOnce) catchUp();
  if (current || paused || !queue.length) report();
  else advance();
}

/** @param {Cue[]} cues Shows these next, from now, even during a pause. What was on show is cut short. */
export function interpose(cues) {
  queue = [...cues, ...queue.filter((cue) => !cue.label)];
  clearPanel();
  if (cues.length > 1) paused = false;
  advance();
}

/** Draws every frame that is held back. Their moments still play, over the board as it now is. */
export function catchUp() {
  const updates = queue.map((cue) => cue.update);
  queue = queue.filter((cue) => cue.moment).map((cue) => ({ ...cue, update: undefined }));
  for (const update of updates) update?.(0);
}

/** Goes straight to the present. */
export function skip() {
  catchUp();
  const moments = queue.flatMap((cue) => cue.moment ?? []).filter(isStaged);
  if (moments.length) showInPanel(moments, false);
  stop();
}

/** The player has moved, so nothing that is only being told holds up the answer. */
export function cutShort() {
  if (!isBehind()) stop();
}

/** Drops all that is queued, frames too. */
export function stop() {
  clearTimeout(timer);
  [queue, current, paused] = [[], null, false];
  fadeMarks();
  report();
}

function advance() {
  clearTimeout(timer);
  const recalled = current?.recalled;
  do {
    current = queue.shift() ?? null;
    if (current) perform(current);
  } while (current && (!current.moment || current.instant));
  if (current?.moment && !paused && !awaitsClick()) timer = setTimeout(advance, readingTime(current.moment) * pace());
  else if (!current && !recalled) timer = setTimeout(fadeMarks, MARKS_LINGER_MS);
  report();
}

/** The share of its usual time that a moment now gets. One that the player asks for is shown at any speed. */
function pace() {
  const hurry = situation.setsPace || current?.label ? 1 : Math.max(SHORTEST_SHARE, Math.min(1, UNHURRIED_CUES / queue.length));
  return ((timeFactor() || 1) * hurry) / situation.rate;
}

/** @param {Cue} cue */
function perform({ moment, update, label, recalled }) {
  const before = moment && locate(moment);
  update?.(Math.min(1, pace()));
  if (!moment) return;
  showInPanel([moment], true);
  highlightLines(moment.lines);
  if (!moment.secret) play(moment.sound); // others in the room would hear it
  if (!update && !isOnThisBoard(moment)) return fadeMarks();
  const marked = drawMarks(moment, before);
  if (marked && recalled) reveal(marked);
  else if (marked && board.contains(marked) && (label === "Recap" || !situation.deciding)) bringIntoView(marked);
}

function report() {
  const left = queue.filter((cue) => cue.moment).length;
  const goesOn = paused ? "Play" : awaitsClick() ? "Next" : "";
  // The status takes room from the card, so events that simply play on have none.
  const counted = left > 0 && Boolean(goesOn || current?.label);
  setText(status, [paused && "Playback paused", current?.label, counted && `${left} more to show`].filter(Boolean).join(" · "));
  setText(one("span", HTMLElement, pauseButton), goesOn || "Pause");
  pauseButton.setAttribute("aria-label", goesOn === "Next" ? "Next event" : `${goesOn || "Pause"} events`);
  pauseButton.classList.toggle("primary", Boolean(goesOn));
  skipButton.setAttribute("aria-disabled", String(!isPlaying() && !(situation.setsPace && situation.watching)));
  // At other times Escape is left to close what is open.
  if (isPlaying()) skipButton.setAttribute("aria-keyshortcuts", "Escape");
  else skipButton.removeAttribute("aria-keyshortcuts");
  panel.toggleAttribute("data-still", !isPlaying() && !paused && !situation.watching);
  panel.toggleAttribute("data-large", current?.moment?.weight === "major");
  panel.toggleAttribute("data-playing", isPlaying());
  document.body.toggleAttribute("data-showing", isBehind());
  if (!isPlaying() && !paused) highlightLines([]);
  stageEvents.dispatchEvent(new Event("change"));
}

pauseButton.addEventListener("click", () => {
  if (paused || awaitsClick()) {
    paused = false;
    return advance();
  }
  paused = true;
  clearTimeout(timer);
  stageEvents.dispatchEvent(new Event("pause"));
  report();
});
skipButton.addEventListener("click", () => {
  if (skipButton.getAttribute("aria-disabled") === "true") return;
  stageEvents.dispatchEvent(new Event("skip"));
  skip();
});
one("#moment", HTMLElement).addEventListener("click", () => isPlaying() && advance());
