// The guided game: shows each of a game's lessons once, when it first applies, and all that apply on request.

import { request } from "./api.js";
import { click, hit, one, toast } from "./dom.js";
import { headline } from "./focus.js";
import { keepLessonsRead, lessonsRead } from "./memory.js";
import { layRing } from "./rings.js";

/** @typedef {{key: string, title: string, text: string, teaches: string[], look_at: string | null}} Lesson */

/** One click can send several actions. A lesson that came up between them has not been read. */
const GLANCE_MS = 1500;

const table = document.body.dataset.table ?? "";
const card = one("#coach", HTMLElement);
const ring = one("#coach-ring", HTMLElement);
/** A game without lessons has none. */
const explain = document.getElementById("explain");
const coaching = one("#coaching", HTMLInputElement);
const back = one("#lesson-back", HTMLElement);
const next = one("#lesson-next", HTMLElement);
const hint = one("#lesson-hint", HTMLElement);

/** @type {Lesson[]} */
let pile = [];
let place = 0;
/** @type {{token: string | null, prompt: string | null, over: boolean}} With no token, no seat is showing. */
let now = { token: null, prompt: null, over: false };
/** What a seat has been taught can depend on its hand, so seats at one screen each have their own lessons read. */
let reader = "";
let [asking, stale, moved, everything] = [false, false, false, false];
/** When the lesson on show came up, by performance.now(). */
let shownSince = 0;

/**
 * Call this after each frame.
 * @param {import("./scene.js").Frame} frame
 * @param {string | null} token
 * @param {boolean} shared Whether several seats use this screen.
 */
export function coach(frame, token, shared) {
  if (!explain) return;
  reader = shared ? `${frame.seat}:` : "";
  const before = now;
  now = { token: frame.seat === null ? null : token, prompt: frame.prompt, over: frame.over };
  moved ||= before.prompt !== null && before.prompt !== now.prompt;
  explain.hidden = now.token === null;
  if (now.token !== before.token || (now.over && !before.over)) [pile, place] = [[], 0];
  draw();
  if (coaching.checked || pile.length) refresh().catch(() => {}); // the next frame asks again
}

/** One request at a time, however fast frames come. */
async function refresh() {
  stale = true;
  if (asking) return;
  asking = true;
  card.setAttribute("aria-busy", "true");
  try {
    while (stale && now.token !== null) {
      stale = false;
      const { token } = now;
      const applying = await (await request(`ui/tables/${table}/lessons`, undefined, token)).json();
      if (token === now.token) restack(applying);
    }
  } finally {
    asking = false;
    card.removeAttribute("aria-busy");
  }
}

/** @param {Lesson[]} applying */
function restack(applying) {
  const current = new Map(applying.map((lesson) => [lesson.key, lesson]));
  const showing = pile[place];
  if (everything) [pile, place] = [applying, Math.max(0, applying.length - 1)];
  else {
    // Whoever moves has done with the lesson on show, unless it is about what they are still doing.
    const seen = performance.now() - shownSince > GLANCE_MS;
    const done = Boolean(moved && seen && showing && !(showing.teaches.length && current.has(showing.key)));
    if (done) markRead(showing);
    const unread = pile.slice(place + Number(done)).filter((lesson) => current.has(lesson.key) || !lesson.teaches.length);
    const behind = moved ? [] : pile.slice(0, place);
    const known = new Set([...(lessonsRead(table) ?? []), ...[...behind, ...unread].map(entryOf)]);
    const fresh = coaching.checked ? applying.filter((lesson) => !known.has(entryOf(lesson))) : [];
    const ahead = [...(moved && !coaching.checked && done ? [] : unread), ...fresh];
    [pile, place] = ahead.length ? [[...behind, ...ahead].map((lesson) => current.get(lesson.key) ?? lesson), behind.length] : [[], 0];
  }
  moved = everything = false;
  draw();
}

/** @param {Lesson} lesson */
function entryOf(lesson) {
  return reader + lesson.key;
}

/** @param {Lesson} lesson */
function markRead(lesson) {
  const read = lessonsRead(table);
  if (read && !read.includes(entryOf(lesson))) keepLessonsRead(table, [...read, entryOf(lesson)]);
}

/**
 * @param {Element} element
 * @param {string} text
 */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function draw() {
  if (!card.isConnected) return; // the page was emptied while lessons were on their way
  const lesson = pile[place];
  const focused = card.contains(document.activeElement);
  const wasHidden = card.hidden;
  card.hidden = !lesson;
  back.hidden = place === 0;
  hint.hidden = now.prompt === null || !lesson?.teaches.length;
  if (lesson) next.setAttribute("aria-keyshortcuts", ">");
  else next.removeAttribute("aria-keyshortcuts");
  write(one("#lesson-spoken", HTMLElement), lesson ? `Lesson: ${lesson.title}. ${lesson.text}` : "");
  if (lesson) {
    if (wasHidden || card.dataset.lesson !== lesson.key) shownSince = performance.now();
    card.dataset.lesson = lesson.key;
    write(one("h2", HTMLElement, card), lesson.title);
    write(one("p", HTMLElement, card), lesson.text);
    write(one("small", HTMLElement, card), pile.length > 1 ? `${place + 1} of ${pile.length}` : "");
    write(one("span", HTMLElement, next), place + 1 < pile.length ? "Next" : "Got it");
  }
  if (focused && !lesson) headline.focus({ preventScroll: true });
  else if (focused && document.activeElement?.matches("[hidden]")) next.focus();
  document.documentElement.style.setProperty("--coach", `${card.offsetHeight}px`);
  layRing(ring, subject());
}

function subject() {
  const key = pile[place]?.look_at;
  return key ? document.querySelector(`[data-region]:not(#menus) > [data-key="${CSS.escape(key)}"]`) : null;
}

/** @param {number} pages */
function turn(pages) {
  if (pile[place]) markRead(pile[place]);
  place += pages;
  if (place >= pile.length) [pile, place] = [[], 0];
  draw();
  showSubject();
}

function showSubject() {
  subject()?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

card.addEventListener("click", (event) => hit(event, "button") || showSubject());
back.addEventListener("click", () => turn(-1));
next.addEventListener("click", () => turn(1));
hint.addEventListener("click", () => {
  turn(1);
  click(one("#hint", HTMLElement));
});
explain?.addEventListener("click", () => {
  everything = true;
  refresh().catch(toast);
});
coaching.closest("label")?.toggleAttribute("hidden", !explain);
coaching.checked = lessonsRead(table) !== null;
coaching.addEventListener("change", () => {
  keepLessonsRead(table, coaching.checked ? [] : null);
  [pile, place] = [[], 0];
  refresh().catch(toast);
});
