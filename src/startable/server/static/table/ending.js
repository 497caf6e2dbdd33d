// The end of a game, as `pages/ending.py` draws it: its last events, how it compares with my best result, the new ratings, and the link to a challenge.

import { forSeat, request } from "../shared/api.js";
import { closestTarget, create, one, toast, whileBusy } from "../shared/dom.js";
import { loggedMoments } from "./log.js";
import { isStaged } from "./moments.js";

/** The last two events are always told, and earlier ones while all fit in so many characters. */
const [LEAST_EVENTS, MAX_CHARACTERS] = [2, 180];

const table = document.body.dataset.table ?? "";

/** @param {number} seat */
async function offerChallenge(seat) {
  const dialog = one("#challenge-link", HTMLDialogElement);
  const reply = await request(forSeat(`ui/tables/${table}/challenge`, seat));
  one("div", HTMLElement, dialog).innerHTML = await reply.text();
  dialog.showModal();
}

document.addEventListener("click", (event) => {
  const button = closestTarget(event, "#challenge");
  if (button) whileBusy(button, () => offerChallenge(Number(button.dataset.seat))).catch(toast);
});

/** On a small screen the ending hides the stage and the log, so it repeats how the log ends. */
function tellLastEvents() {
  const place = document.querySelector("#last-events:empty");
  if (!place) return;
  const moments = loggedMoments().filter((moment) => isStaged(moment) && !moment.secret);
  const lines = moments.flatMap((moment) => moment.lines.find((line) => !line.hidden) ?? []);
  const told = lines.splice(-LEAST_EVENTS);
  for (const line of lines.reverse()) {
    if ([line, ...told].map(({ textContent }) => textContent).join(" ").length > MAX_CHARACTERS) break;
    told.unshift(line);
  }
  if (told.length) place.append(create("b", { textContent: "Last:" }), ...told.flatMap((line) => [" ", ...line.cloneNode(true).childNodes]));
}

/** @type {Promise<string[]> | null} A badge and a sentence. */
let standing = null;

async function compareWithBest() {
  const notice = document.querySelector("#best:empty");
  if (!(notice instanceof HTMLElement)) return;
  standing ??= request(forSeat(`ui/tables/${table}/best`, Number(notice.dataset.seat))).then((reply) => reply.json(), () => []);
  const [badge, sentence] = await standing;
  if (notice.hasChildNodes() || !sentence) return;
  if (badge) notice.append(create("span", { textContent: badge, className: "badge urgent" }), " ");
  notice.append(sentence);
}

/** @type {Promise<string> | null} */
let ratings = null;

async function showRatings() {
  const place = document.querySelector("#rating-changes:empty");
  if (!place) return;
  ratings ??= request(`ui/tables/${table}/ratings`).then((reply) => reply.text(), () => "");
  const markup = await ratings;
  if (markup && !place.hasChildNodes()) place.innerHTML = markup;
}

function completeEnding() {
  tellLastEvents();
  compareWithBest();
  showRatings();
}

// Any frame may draw the end again, without what this browser added to it.
const notices = one('[data-region="notices"]', HTMLElement);
new MutationObserver(completeEnding).observe(notices, { childList: true, subtree: true });
completeEnding();
