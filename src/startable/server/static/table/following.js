// How a live table uses the stage: which frames wait for it, what a returning player is shown, and looking back.

import { closestTarget, isTyping, one, setText } from "../shared/dom.js";
import { markSent } from "../shared/double-click.js";
import { fadeMarks } from "./board-marks.js";
import { addToChat } from "./chat.js";
import { cuesOf } from "./cues.js";
import { headline } from "./focus.js";
import { addToLog, listenForPicks, loggedMoments, markMissed, parseLines, replaceLog } from "./log.js";
import { isStaged } from "./moments.js";
import { isPressing } from "./move-timer.js";
import { announceLines, sayLines } from "./screen-reader.js";
import { catchUp, enqueue, interpose, isBehind, isPlaying, showsMuch, situation, skip, stageEvents, waitsForNext } from "./stage.js";
import { clearPanel, showInPanel, showsSecret, useNames } from "./stage-panel.js";
import { offerSpeeds } from "./stage-preferences.js";

/**
 * @typedef {import("./scene.js").Frame} Frame
 * @typedef {import("./moments.js").Moment} Moment
 */

const CONTROLS = "[data-act], [data-ready], [data-menu], [data-tool], #hint, #undo";
const MAX_LOOKED_BACK = 40;
/** After a click has only caught the stage up, the next must wait this long, or it could be aimed at the old position. */
const GUARD_MS = 400;

/** @type {Frame | null} The last that has come. */
let latest = null;
/** @type {Frame | null} The last that has been drawn. */
let drawn = null;
/** The last step that has been shown to its end in a tab that was in sight. */
let watched = -1;
let wasHidden = document.hidden;
/** The player has skipped to their next turn. */
let skipping = false;
let guardEnds = 0;
let askedForNext = false;

/**
 * @param {Frame} frame
 * @param {boolean} fresh It is the first of a connection, and holds the whole log.
 * @param {() => void} draw Is called when the stage has come to it.
 */
export function follow(frame, fresh, draw) {
  const [before, lines] = [latest, parseLines(frame.log.filter((line) => !isRemark(line)))];
  addToChat(frame.log.filter(isRemark), fresh);
  latest = frame;
  useNames(frame.names);

  function drawFrame() {
    drawn = frame;
    situation.deciding = frame.prompt !== null;
    situation.watching = isWatching(frame);
    draw();
  }

  if (fresh || !before) {
    skipping = false;
    const newcomer = !before || (before.seat === null && frame.seat !== null);
    catchUp();
    if (newcomer || document.querySelector("#log .secret")) skip(); // another seat may be showing now
    replaceLog(lines);
    drawFrame();
    return showWhatWasMissed(frame, newcomer ? -1 : wasHidden ? watched : before.step);
  }
  const cues = cuesOf(frame, lines, writeLines, drawFrame);
  const moments = cues.flatMap((cue) => cue.moment ?? []);
  const own = before.prompt !== null && before.prompt !== frame.prompt;
  if (own) markMissed(undefined);
  if (own && moments[0]?.weight === "brief") cues[0].instant = true;
  const needsNoShow = !moments.length || (own && cues.length === moments.length && isSimple(moments));
  enqueue(cues, skipping || isUrgent(frame) || (needsNoShow && !isBehind()));
  if (skipping) skip();
  skipping &&= isWatching(frame);
}

/** @param {Frame} frame */
function isWatching({ prompt, due }) {
  return prompt === null && due.length > 0;
}

/** @param {string} line */
function isRemark(line) {
  return line.startsWith('<li class="said"');
}

/** @param {Element[]} lines */
function writeLines(lines) {
  addToLog(lines);
  announceLines(lines);
}

/** @param {Frame} frame Whether time runs against someone, or the player is in the middle of a decision. */
function isUrgent({ deadline, time_to_move, window, prompt }) {
  return deadline !== null || isPressing(time_to_move) || window !== null || (prompt !== null && prompt === drawn?.prompt);
}

/** @param {Moment[]} moments Whether they are a player's own move with at most one result, which moves nothing. */
function isSimple([move, result, ...more]) {
  if (!result) return true;
  return !more.length && !result.marks.some(([kind]) => kind === "move") && [move, result].some(({ weight }) => weight === "brief");
}

/**
 * For a seat, all since its last move, and that move too if much came of it. For anyone else, the last step.
 * @param {Frame} frame
 */
function recentMoments({ seat, last_move }) {
  const moments = loggedMoments().filter(isStaged);
  const first = seat === null ? (moments.at(-1)?.step ?? 0) : (last_move ?? 0);
  const slight = last_move !== null && moments.filter(({ step }) => step === first).length <= 2;
  return moments.filter(({ step }) => step >= first + Number(slight));
}

/**
 * The board shows the present at once, and the stage tells how it came about.
 * @param {Frame} frame
 * @param {number} seen The last step that this page has shown.
 */
function showWhatWasMissed(frame, seen) {
  const missed = (seen >= 0 && frame.seat === null ? loggedMoments().filter(isStaged) : recentMoments(frame)).filter(({ step }) => step > seen);
  const returning = frame.last_move !== null && !frame.over;
  wasHidden = document.hidden;
  if (seen < 0 || showsSecret()) {
    clearPanel();
    showInPanel(loggedMoments().filter((moment) => isStaged(moment) && !missed.some(({ step }) => step === moment.step)), false);
  }
  if (returning) markMissed(missed[0]?.lines[0]);
  if (returning || seen >= 0) announceLines(missed.flatMap(({ lines }) => lines));
  const label = returning ? "Since your last move" : frame.step > 0 ? "Just now" : "To begin";
  enqueue(missed.slice(-MAX_LOOKED_BACK).map((moment) => ({ moment, label })));
  if (frame.over && seen < 0) skip();
}

/** While events play, it goes back by one. Otherwise it shows all since the player's last move. */
function showAgain() {
  const all = loggedMoments().filter(isStaged);
  const onStage = all.findIndex(({ lines }) => lines[0].matches(".on-stage"));
  const recent = drawn ? recentMoments(drawn) : [];
  const moments = isBehind() ? all.slice(-2) : onStage >= 0 ? all.slice(Math.max(0, onStage - 1)) : recent.length ? recent : all.slice(-1);
  const shown = moments.slice(-MAX_LOOKED_BACK);
  sayLines(shown.flatMap(({ lines }) => lines));
  if (shown.length) interpose(shown.map((moment) => ({ moment, label: "Recap" })));
}

/** @param {Event} event It was aimed at a position that is past, so it only brings the present one. */
function catchUpInstead(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
  if (!isBehind()) return;
  markSent();
  guardEnds = performance.now() + GUARD_MS;
  skip();
}

addEventListener(
  "click",
  (event) => {
    const acts = closestTarget(event, CONTROLS) || (latest?.prompt && closestTarget(event, "[data-spot]"));
    if (acts && (isBehind() || performance.now() < guardEnds)) catchUpInstead(event);
    else if (!isPlaying() && closestTarget(event, ".board")) fadeMarks();
  },
  { capture: true },
);
addEventListener(
  "keydown",
  (event) => {
    const acts = /^[\p{L}\p{N}.,]$/u.test(event.key) && !(event.ctrlKey || event.metaKey || event.altKey);
    if (acts && isBehind() && latest?.prompt && !isTyping() && !document.querySelector("dialog:modal")) catchUpInstead(event);
  },
  { capture: true },
);
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) return;
  wasHidden = true;
  skip();
});
stageEvents.addEventListener("change", () => {
  if (!wasHidden && !isPlaying() && drawn) watched = drawn.step;
  const waits = waitsForNext();
  if (isBehind() && (drawn?.prompt || showsMuch())) {
    // The prompt that shows has been answered, or the card would contradict it.
    setText(headline, waits ? "Press Next to go on, or Skip." : "See what happens next, or skip it.");
    document.body.classList.remove("my-turn");
  } else if (drawn && (waits || askedForNext)) {
    setText(headline, waits ? `${drawn.headline} Press Next to see more.` : drawn.headline);
  }
  askedForNext = waits;
});
stageEvents.addEventListener("skip", () => (skipping = situation.setsPace && latest !== null && isWatching(latest)));
stageEvents.addEventListener("pause", () => (skipping = false));
one("#stage-again", HTMLElement).addEventListener("click", showAgain);
offerSpeeds(one("#stage-speed", HTMLSelectElement), skip);
listenForPicks((moment) => {
  sayLines(moment.lines);
  document.dispatchEvent(new Event("stage:recall"));
  interpose([{ moment, label: "From the log", recalled: true }]);
});
