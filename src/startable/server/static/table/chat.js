// Chat: saying something, and pointing at a space.

import { closestTarget, one, toast } from "../shared/dom.js";

const PING_MS = 2400;
const MAX_SPOT_NAME = 80;

const pointButton = one("#point", HTMLElement);

/** @param {Element} spot Its name is the start of its label, which is the same for every seat. */
function nameOf(spot) {
  return (spot.getAttribute("aria-label") ?? "").split(/[:.\n]/)[0].slice(0, MAX_SPOT_NAME).trim();
}

/** @param {boolean} pointing */
function setPointing(pointing) {
  pointButton.setAttribute("aria-pressed", String(pointing));
  document.body.classList.toggle("pointing", pointing);
}

/**
 * @param {Element} spot
 * @param {Element} line
 */
function ping(spot, line) {
  const { x, y, width, height } = spot.getBoundingClientRect();
  const size = Math.max(40, Math.min(width, height) + 12);
  const ring = document.body.appendChild(document.createElement("div"));
  ring.className = `ping ${line.querySelector(".name")?.classList[1]}`;
  const place = { left: scrollX + x + (width - size) / 2, top: scrollY + y + (height - size) / 2, width: size, height: size };
  for (const [side, pixels] of Object.entries(place)) ring.style.setProperty(side, `${pixels}px`);
  setTimeout(() => ring.remove(), PING_MS);
}

/** @param {number} count How many lines have just been added to the log. */
export function showPings(count) {
  const log = one("#log", HTMLElement);
  for (const line of count ? [...log.querySelectorAll("li")].slice(-count) : []) {
    const spot = [...document.querySelectorAll("[data-spot]")].find((one) => nameOf(one) === line.dataset.pointsAt);
    if (spot) ping(spot, line);
  }
}

/** @param {(command: "say" | "point", text: string) => Promise<unknown>} send */
export function listenForChat(send) {
  const field = one("#talk input", HTMLInputElement);
  one("#talk form", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    const text = field.value;
    if (text.trim()) send("say", text).then(() => field.value === text && (field.value = ""), toast);
  });
  pointButton.addEventListener("click", () => setPointing(!document.body.matches(".pointing")));
  document.addEventListener(
    "click",
    (event) => {
      const spot = closestTarget(event, "[data-spot]");
      if (!spot || !(event.altKey || document.body.matches(".pointing"))) return;
      event.stopPropagation();
      setPointing(false);
      send("point", nameOf(spot)).catch(toast);
    },
    { capture: true },
  );
}
