// What the stage's panel shows: the latest card, and under it the words of the small things that have followed it.

import { create, one } from "../shared/dom.js";
import { drawBlock, fitCard } from "./moment-card.js";

/** @typedef {import("./moments.js").Moment} Moment */

/** So many moments without a card show together. One more, and the card before them goes. */
const MAX_SMALL = 3;

const box = one("#moment", HTMLElement);

/** @type {Moment | null} */
let large = null;
/** @type {Moment[]} */
let small = [];
/** @type {string[]} */
let names = [];

/** @param {string[]} bySeat For a card that names a seat which its lines do not. */
export function useNames(bySeat) {
  names = bySeat;
}

export function clearPanel() {
  [large, small] = [null, []];
  box.replaceChildren();
}

export const showsSecret = () => [large, ...small].some((moment) => moment?.secret);

/**
 * @param {Moment[]} moments The last is the one that is happening. The others have just gone by.
 * @param {boolean} animated
 */
export function showInPanel(moments, animated) {
  for (const moment of moments) {
    if (moment.card.length || moment.weight === "normal" || moment.weight === "major") [large, small] = [moment, []];
    else if (moment.lines[0].hidden) continue;
    else if (moment.heading) [large, small] = [null, [moment]];
    else [large, small] = [small.length < MAX_SMALL ? large : null, [...small, moment].slice(-MAX_SMALL)];
  }
  const card = create("div", { className: `moment${animated && large === moments.at(-1) ? " entering" : ""}` });
  if (large) card.append(...draw(large));
  const captions = large ? small.filter(({ step }) => step === small.at(-1)?.step).slice(-2) : small;
  card.append(...captions.map((moment) => create("div", { className: "caption" }, ...wordsOf(moment))));
  card.classList.toggle("captioned", captions.length > 0);
  box.replaceChildren(card);
  fit();
}

/** @param {Moment} moment */
function draw(moment) {
  /** @param {number} seat */
  const nameOf = (seat) =>
    [...moment.lines, one("#log", HTMLElement)].flatMap((line) => [...line.querySelectorAll(`.name.seat-${seat}`)].slice(-1))[0]?.cloneNode(true) ??
    create("bdi", { className: `name seat-${seat}`, textContent: names[seat] ?? "" });
  if (!moment.card.length) return wordsOf(moment).map((words, place) => Object.assign(words, { className: place ? "" : "m-title" }));
  const blocks = moment.card.map((block) => drawBlock(block, nameOf));
  return [...(moment.lines[0].querySelector(".badge") ? [moment.lines[0].children[0].cloneNode(true)] : []), ...blocks];
}

/** @param {Moment} moment */
function wordsOf(moment) {
  return moment.lines.map((line) => create("div", {}, ...line.cloneNode(true).childNodes));
}

function fit() {
  const card = box.firstElementChild;
  if (card instanceof HTMLElement) fitCard(card, box);
}

new ResizeObserver(fit).observe(box);
