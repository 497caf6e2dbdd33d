// The guided game: shows each of a game's lessons once, when it first applies, and all that apply on request.

import { forSeat, request } from "../shared/api.js";
import { parseForDevice } from "../shared/device-words.js";
import { all, click, closestTarget, one, setText, toast } from "../shared/dom.js";
import { lessonsRead, saveLessonsRead } from "../shared/player-data.js";
import { headline } from "./focus.js";
import { placeRing } from "./highlight-rings.js";
import { isPlaying, situation, skip, stageEvents } from "./stage.js";
import { closeTab, isBoardCovered, reveal, tabOf } from "./tabs.js";
import { scrollToPart } from "./zoom.js";

/** @typedef {{key: string, title: string, text: string, teaches: string[], look_at: string | null}} Lesson */

/** One click can send several actions. A lesson that came up between them has not been read. */
const MIN_READING_MS = 1500;

const table = document.body.dataset.table ?? "";
const card = one("#coach", HTMLElement);
const ring = one("#coach-ring", HTMLElement);
/** Null in a game without lessons. */
const explain = document.getElementById("explain");
const guidedSwitch = one("#coaching", HTMLInputElement);
const back = one("#lesson-back", HTMLElement);
const next = one("#lesson-next", HTMLElement);
const hint = one("#lesson-hint", HTMLElement);

/** @type {Lesson[]} */
let queue = [];
let index = 0;
/** @type {{seat: number | null, prompt: string | null, over: boolean}} */
let now = { seat: null, prompt: null, over: false };
/** What a seat has been taught can depend on its hand, so seats at one screen each have their own lessons read. */
let reader = "";
let [asking, stale, moved, showAll] = [false, false, false, false];
/** When the lesson on show came up, by performance.now(). */
let shownSince = 0;
/** Whether a lesson opened the tab that is open, and so should close it again. */
let openedTab = false;

/** Fires "change" when a lesson comes or goes. */
export const lessonEvents = new EventTarget();

/** Whether a lesson is still to be read, or may be on its way. */
export const isTeaching = () => asking || queue.length > 0;

/**
 * Call this after each frame.
 * @param {import("./scene.js").Frame} frame
 * @param {boolean} shared Whether several seats use this screen.
 */
export function updateLessons(frame, shared) {
  if (!explain) return;
  reader = shared ? `${frame.seat}:` : "";
  const before = now;
  now = { seat: frame.seat, prompt: frame.prompt, over: frame.over };
  moved ||= before.prompt !== null && before.prompt !== now.prompt;
  explain.hidden = now.seat === null;
  if (now.seat !== before.seat || (now.over && !before.over)) [queue, index] = [[], 0];
  if (guidedSwitch.checked || queue.length) refresh().catch(() => {}); // the next frame asks again
  draw();
}

/** One request at a time, however fast frames come. */
async function refresh() {
  stale = true;
  if (asking) return;
  asking = true;
  card.setAttribute("aria-busy", "true");
  try {
    while (stale && now.seat !== null) {
      stale = false;
      const { seat } = now;
      const applying = parseForDevice(await (await request(forSeat(`ui/tables/${table}/lessons`, seat))).text());
      if (seat === now.seat) rebuildQueue(applying);
    }
  } finally {
    asking = false;
    card.removeAttribute("aria-busy");
    lessonEvents.dispatchEvent(new Event("change"));
  }
}

/** @param {Lesson[]} applying Those that apply now, from which the queue is rebuilt. */
function rebuildQueue(applying) {
  const current = new Map(applying.map((lesson) => [lesson.key, lesson]));
  const showing = queue[index];
  if (showAll) [queue, index] = [applying, Math.max(0, applying.length - 1)];
  else {
    // A move dismisses the lesson that shows, unless it teaches what the player is still doing.
    const seen = !card.hidden && performance.now() - shownSince > MIN_READING_MS;
    const done = Boolean(moved && seen && showing && !(showing.teaches.length && current.has(showing.key)));
    if (done) markRead(showing);
    const unread = queue.slice(index + Number(done)).filter((lesson) => current.has(lesson.key) || !lesson.teaches.length);
    const behind = moved ? [] : queue.slice(0, index);
    const known = new Set([...(lessonsRead(table) ?? []), ...[...behind, ...unread].map(entryOf)]);
    const fresh = guidedSwitch.checked ? applying.filter((lesson) => !known.has(entryOf(lesson))) : [];
    const ahead = [...(moved && !guidedSwitch.checked && done ? [] : unread), ...fresh];
    [queue, index] = ahead.length ? [[...behind, ...ahead].map((lesson) => current.get(lesson.key) ?? lesson), behind.length] : [[], 0];
  }
  moved = showAll = false;
  draw();
}

/** @param {Lesson} lesson */
function entryOf(lesson) {
  return reader + lesson.key;
}

/** @param {Lesson} lesson */
function markRead(lesson) {
  const read = lessonsRead(table);
  if (read && !read.includes(entryOf(lesson))) saveLessonsRead(table, [...read, entryOf(lesson)]);
}

function draw() {
  if (!card.isConnected) return; // the page was emptied while lessons were on their way
  // A lesson waits until what it is about has been shown.
  const lesson = isPlaying() && (card.hidden || card.dataset.lesson !== queue[index]?.key) ? undefined : queue[index];
  const focused = card.contains(document.activeElement);
  const wasHidden = card.hidden;
  card.hidden = !lesson;
  card.toggleAttribute("data-guided", guidedSwitch.checked);
  back.hidden = index === 0;
  hint.hidden = now.prompt === null || !lesson?.teaches.length || one("#hint", HTMLElement).hidden;
  if (lesson) next.setAttribute("aria-keyshortcuts", ">");
  else next.removeAttribute("aria-keyshortcuts");
  setText(one("#lesson-spoken", HTMLElement), lesson ? `Lesson: ${lesson.title}. ${lesson.text}` : "");
  if (lesson) {
    if (wasHidden || card.dataset.lesson !== lesson.key) shownSince = performance.now();
    card.dataset.lesson = lesson.key;
    setText(one("h2", HTMLElement, card), lesson.title);
    setText(one("p", HTMLElement, card), lesson.text);
    setText(one("small", HTMLElement, card), [queue.length > 1 && `${index + 1} of ${queue.length}`, situation.setsPace && situation.watching && "The game waits for you"].filter(Boolean).join(" · "));
    setText(one("span", HTMLElement, next), index + 1 < queue.length ? "Next" : "Got it");
  }
  if (focused && !lesson) headline.focus({ preventScroll: true });
  else if (focused && document.activeElement?.matches("[hidden]")) next.focus();
  pointTo(lesson ? subject() : null);
  lessonEvents.dispatchEvent(new Event("change"));
}

/** @param {Element | null} part Rings it, or the tab that holds it. */
function pointTo(part) {
  placeRing(ring, part, { gap: 3 });
  const holder = part && tabOf(part);
  for (const tab of all("#tabs button")) tab.toggleAttribute("data-taught", tab === holder);
}

function subject() {
  const key = queue[index]?.look_at;
  return key ? document.querySelector(`[data-region]:not(#menus) > [data-key="${CSS.escape(key)}"]`) : null;
}

/** @param {number} pages Marks the lesson that shows as read, and moves so many on. */
function advance(pages) {
  if (queue[index]) markRead(queue[index]);
  index += pages;
  if (index >= queue.length) [queue, index] = [[], 0];
  draw();
  showSubject();
}

function showSubject() {
  const shown = subject();
  if (openedTab && !isBoardCovered()) closeTab();
  openedTab = Boolean(shown && tabOf(shown));
  if (!shown) return;
  reveal(shown);
  scrollToPart(shown);
}

stageEvents.addEventListener("change", () => queue.length && card.hidden && draw());
card.addEventListener("click", (event) => closestTarget(event, "button") || showSubject());
back.addEventListener("click", () => advance(-1));
next.addEventListener("click", () => advance(1));
hint.addEventListener("click", () => {
  advance(1);
  click(one("#hint", HTMLElement));
});
explain?.addEventListener("click", () => {
  showAll = true;
  skip();
  refresh().catch(toast);
});
guidedSwitch.closest("label")?.toggleAttribute("hidden", !explain);
guidedSwitch.checked = lessonsRead(table) !== null;
guidedSwitch.addEventListener("change", () => {
  saveLessonsRead(table, guidedSwitch.checked ? [] : null);
  [queue, index] = [[], 0];
  refresh().catch(toast);
});
